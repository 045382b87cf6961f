"""What the user should be told, as data. It becomes words, in the user's unit, only where it is shown or written."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

FOOT_M = 0.3048

Severity = Literal["info", "warning", "error"]


def metres_in(depth_unit: str) -> float:
    """The length of the unit that depths are shown in: a foot for "ft", and otherwise a metre."""
    return FOOT_M if depth_unit == "ft" else 1.0


@dataclass(frozen=True)
class Length:
    """A depth or thickness within a note. `spec` formats its number."""

    metres: float
    spec: str = ".1f"

    def __post_init__(self) -> None:
        object.__setattr__(self, "metres", float(self.metres))

    def text(self, unit: str) -> str:
        return f"{self.metres / metres_in(unit):{self.spec}} {unit}"


@dataclass(frozen=True)
class Note:
    """Words and lengths, and what they are about.

    Attributes
    ----------
    place
        Where in the file or the work, such as "line 7" or "mask step".
    setting
        The study key at fault, as in "wells[1].top_m".
    of_several
        Whether it is about a file of several wells, and so can quote another well's name or cell.
    affects_m, span_m
        The length of hole whose results it bears on, and the measured depths that this lies between, if they are
        known. Notes are ranked by the part of it that is in the study's zone.

    >>> Note.of("The core was shifted by ", Length(3.048, "+.4g"), ".", well="A").text("ft")
    'A: The core was shifted by +10 ft.'
    """

    parts: tuple[str | Length, ...]
    well: str = ""
    file: str = ""
    place: str = ""
    setting: str = ""
    severity: Severity = "info"
    of_several: bool = False
    affects_m: float | None = None
    span_m: tuple[float, float] | None = None

    @staticmethod
    def of(*parts: "Part", **about: Any) -> "Note":
        """Join text, lengths and notes. A note among them also gives any subject that `about` lacks."""
        flat: list[str | Length] = []
        base = Note(())
        for part in parts:
            if isinstance(part, Note):
                flat += part.parts
                base = part
            else:
                flat.append(part)
        changes: dict[str, Any] = {key: str(value) for key, value in about.items()}
        return replace(base, parts=tuple(flat), **changes)

    def affecting(self, metres: float, between: tuple[float, float] | None = None) -> "Note":
        """The note, with the length of hole that it bears on."""
        return replace(self, affects_m=float(metres), span_m=between)

    def words(self, unit: str = "m") -> str:
        """The message alone, without its well, file or setting."""
        return "".join(part if isinstance(part, str) else part.text(unit) for part in self.parts)

    def text(self, unit: str = "m") -> str:
        """All of it, as the commands write it. A setting is named by its study key, which shows the well."""
        well = "" if self.setting else self.well
        subjects = (well, self.file) if self.file else ("", well)
        where = subjects[0], ", ".join(filter(None, (subjects[1], self.place))), self.setting
        return ": ".join([*filter(None, where), self.words(unit)])

    def __str__(self) -> str:
        return self.text()


Part = str | Length | Note


def notes_of(items: Iterable[str | Note], **about: Any) -> tuple[Note, ...]:
    """These sentences and notes as notes with the same subject, without repeats."""
    return tuple(dict.fromkeys(Note.of(item, **about) for item in items))


def warning(*parts: Part) -> Note:
    """A note with the severity "warning": a result is in doubt."""
    return Note.of(*parts, severity="warning")
