"""What reading a file gives, what a reader may ask, and what the user may answer."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, field_validator

from core.base.errors import InputError
from core.base.notes import Note
from core.base.settings import Section, nearest
from core.wells.families import FAMILIES
from core.wells.identity import Identity
from core.wells.names import name_key
from core.wells.seismic import DepthReference
from core.wells.units import factor_between
from core.wells.well import Well

Kind = str
"""What a file is to a well: a key of `core.files.kinds.KINDS`."""

Role = Literal[
    "well", "depth", "top", "base", "label", "tvd", "tvdss", "inclination", "azimuth", "shot", "offset", "time",
    "vp", "vs", "delta", "eta", "uwi", "x", "y", "latitude", "longitude", "elevation", "ground", "water_depth",
]  # fmt: skip
"""The part that a column plays in a table."""

ALL_PARTS = "*"


def shown_path(path: str) -> str:
    """A study's path without the folder, named by a hash, in which the dashboard keeps its copy of a file."""
    return re.sub(r"^[0-9a-f]{24}/", "", path)


def factor_key(mnemonic: str, well: str) -> str:
    """The key among `Answers.factors` of one well's curve, in a table of several wells."""
    return f"{mnemonic} in {well}"


class Answers(Section):
    """The user's answers about one file, kept in the study under `[imports."path"]`. Each overrules the file.

    Attributes
    ----------
    part
        The sheet, LAS data section or DLIS frame to read; "*" reads all of them.
    columns
        The name of the column that plays each role; "" says that none does.
    units
        Units by column name.
    families
        The key of the family that a curve belongs to, by column name; "" says that it belongs to none.
    factors
        What to multiply a curve's values by, by column name or `factor_key`; 1 says that they are right as they are.
    decimal
        The decimal mark of numbers such as 1,234 that can be read two ways.
    depth_marks
        Which part of its bed a depth marks, in a description with a single depth column.
    repeats
        Which row counts where logs give one depth different values.
    not_rock
        Further labels that mean "no core".
    """

    well: str | None = Field(default=None, min_length=1)
    part: str | None = None
    columns: dict[Role, str] = Field(default_factory=dict)
    depth_unit: str | None = None
    units: dict[str, str] = Field(default_factory=dict)
    families: dict[str, str] = Field(default_factory=dict)
    factors: dict[str, Annotated[float, Field(gt=0, allow_inf_nan=False)]] = Field(default_factory=dict)
    null: float | None = None
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None
    depth_reference: DepthReference | None = None
    depth_marks: Literal["top", "middle", "base"] | None = None
    time: Literal["one-way", "two-way"] | None = None
    repeats: Literal["first", "last"] | None = None
    not_rock: tuple[str, ...] = ()

    @field_validator("depth_unit")
    @classmethod
    def _a_length(cls, unit: str | None) -> str | None:
        if unit is not None and factor_between(unit, "m") is None:
            raise ValueError(f"'{unit}' is not a unit of length. Use m or ft")
        return unit

    @field_validator("families")
    @classmethod
    def _known_families(cls, families: dict[str, str]) -> dict[str, str]:
        for key in families.values():
            if key and key not in FAMILIES:
                raise ValueError(f"'{key}' is not a curve family. {nearest(key, list(FAMILIES))}")
        return families

    @field_validator("encoding")
    @classmethod
    def _a_text_encoding(cls, encoding: str | None) -> str | None:
        try:
            "text".encode("utf-8" if encoding is None else encoding)
        except (LookupError, ValueError):
            raise ValueError(f"'{encoding}' is not a text encoding. Use a name such as utf-8 or cp1251") from None
        return encoding

    def with_answer(self, key: str, value: object) -> "Answers":
        """A copy that answers `key`, which is a field or an entry such as `units.COLUMN`. None takes an answer back.

        >>> Answers().with_answer("units.RES 2.5", "ohm.m").units
        {'RES 2.5': 'ohm.m'}
        """
        name, dotted, entry = key.partition(".")
        if dotted:
            value = {each: given for each, given in (getattr(self, name) | {entry: value}).items() if given is not None}
        kept = self.model_dump(exclude={name})
        return Answers.model_validate(kept if value is None else kept | {name: value})


@dataclass(frozen=True)
class Preview:
    """A table's column names and units, and a few rows as the file has them."""

    names: tuple[str, ...] = ()
    units: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


class Question(InputError):
    """The file can be read in more than one way. `choices` maps each answer to `key` to its wording.

    The key "kind" is answered by reading the file as that kind; the others by `Answers.with_answer`.
    """

    kind: Kind | None = None
    """What the file was taken to be, if that had been settled."""

    def __init__(self, path: str, prompt: str, key: str, choices: dict[str, str], preview: Preview) -> None:
        self.path, self.prompt, self.key, self.choices, self.preview = path, prompt, key, choices, preview
        quoted = [json.dumps(choice, ensure_ascii=False) for choice in (path, *choices)]
        offered = " or ".join(quoted[1:9]) + (" or another" if len(quoted) > 9 else "")
        name, dotted, entry = key.partition(".")
        spelled = f'{name}."{entry}"' if dotted and not entry.isidentifier() else key
        if key == "kind":
            remedy = f"in a study's [[wells]], by naming it as {offered}"
        else:
            remedy = f"in a study, under [imports.{quoted[0]}] with {spelled} = {offered}"
        super().__init__(f"{prompt} Answer in the dashboard, under Data, Files; or {remedy}.", file=path)

    def __reduce__(self) -> tuple[type["Question"], tuple[object, ...]]:
        """Lets a worker process hand the question back."""
        return Question, (self.path, self.prompt, self.key, self.choices, self.preview)


@dataclass(frozen=True)
class Contents:
    """A file's wells, each with only this file's part filled in, and what was found and assumed.

    A well's name is empty when the file does not give one.

    Attributes
    ----------
    depth_unit, depth_assumed
        The unit in which depths were read, and whether that was a guess because the file names none.
    columns
        The column that played each role.
    parts
        The names of the file's sheets, data sections or frames, where it has several.
    other_kinds
        What else the file holds, in other parts.
    promised_m
        The depth that the header of a log says it reaches, if the file is cut short of that.
    """

    kind: Kind
    wells: tuple[Well, ...]
    notes: tuple[Note, ...] = ()
    depth_unit: str = "m"
    depth_assumed: bool = False
    columns: dict[str, str] = field(default_factory=dict)
    preview: Preview = Preview()
    parts: tuple[str, ...] = ()
    other_kinds: tuple[Kind, ...] = ()
    promised_m: float | None = None

    @cached_property
    def names(self) -> list[str]:
        """The wells' names, each once."""
        return list(dict.fromkeys(well.name for well in self.wells))

    @cached_property
    def _places(self) -> dict[object, list[int]]:
        places: dict[object, list[int]] = {}
        for place, well in enumerate(self.wells):
            for key in {name_key(well.name), *Identity(well.name, well.site).keys}:
                places.setdefault(key, []).append(place)
        return places

    def wells_under(self, keys: Iterable[object]) -> list[Well]:
        """The wells that have one of these as their `name_key` or among their `Identity.keys`, in the file's order."""
        return [self.wells[place] for place in sorted({place for key in keys for place in self._places.get(key, ())})]
