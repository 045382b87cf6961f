"""Notes that say the same of several wells, gathered so that each is said once and the weightiest comes first."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.base.notes import Length, Note
from core.base.text import listed

MOST_WELLS_NAMED, MOST_FILES_NAMED = 12, 3
NUMBER = re.compile(r"(?<![\w.])[+-]?\d[\d,.]*")
FIRST_CLAUSE = re.compile(r"(?:\S+ ){3,}?\S+?(?=[:.,] | \(|\.?$)")
"""At least four words, up to a comma, a colon, a full stop or a bracket. What follows is the detail."""


@dataclass(frozen=True)
class LikeNotes:
    """Notes of one kind, the one that affects most rock first."""

    notes: tuple[Note, ...]

    @property
    def affects_m(self) -> float | None:
        """The length of hole that they bear on, over all their wells; None if none of them tells."""
        known = [note.affects_m for note in self.notes if note.affects_m is not None]
        return sum(known) if known else None

    @property
    def is_warning(self) -> bool:
        return any(note.severity != "info" for note in self.notes)

    @property
    def wells(self) -> list[str]:
        return list(dict.fromkeys(note.well for note in self.notes if note.well))

    def text(self, unit: str = "m", most_wells: int = MOST_WELLS_NAMED) -> str:
        """The first note, with the wells of which the same is true, and then those of which something like it is."""
        first = self.notes[0]
        if len(self.notes) == 1:
            return first.text(unit)
        same = [note for note in self.notes if note.words() == first.words()]
        wells = listed(list(dict.fromkeys(note.well for note in same)), most_wells)
        files = list(dict.fromkeys(note.file for note in same if note.file))
        place = first.place if len(same) == 1 else ""
        said = replace(
            first,
            well=wells,
            file=listed(files) if len(files) <= MOST_FILES_NAMED else f"{len(files)} files",
            place=place,
        ).text(unit)
        others = list(dict.fromkeys(_with_length(note, unit) for note in self.notes if note.words() != first.words()))
        return f"{said} Similar in {listed(others, most_wells)}." if others else said


def _with_length(note: Note, unit: str) -> str:
    """A note's well, with the length that the note is about if it has one."""
    lengths = [part for part in note.parts if isinstance(part, Length)]
    own = [each for each in lengths if each.metres == note.affects_m or len(lengths) == 1]
    return f"{note.well} ({own[0].text(unit)})" if own else note.well


def _kind(note: Note) -> str:
    words = NUMBER.sub("#", "".join(part if isinstance(part, str) else "#" for part in note.parts))
    return clause[0] if (clause := FIRST_CLAUSE.match(words)) else words


def gathered(notes: Iterable[Note]) -> list[LikeNotes]:
    """The notes by kind, ranked by the length of hole that they affect. Of the rest, warnings come first.

    Notes are alike if they begin with the same words, whatever their numbers. Two such of one well stay apart.

    >>> gaps = [Note.of(Length(m), " has no density.", well=well).affecting(m) for well, m in (("A", 2), ("B", 30))]
    >>> [each.text() for each in gathered([Note.of("No survey.", well="A"), Note.of("No survey.", well="B"), *gaps])]
    ['B: 30.0 m has no density. Similar in A (2.0 m).', 'A, B: No survey.']
    """
    kinds, wordings = defaultdict[object, list[Note]](list), defaultdict[tuple[str, str], dict[str, int]](dict)
    for note in dict.fromkeys(notes):
        if note.well and not note.setting:
            said = wordings[note.well, kind := _kind(note)]
            kinds[kind, said.setdefault(note.words(), len(said))].append(note)
        else:
            kinds[note].append(note)
    found = [LikeNotes(tuple(sorted(own, key=lambda note: -(note.affects_m or 0)))) for own in kinds.values()]
    return sorted(found, key=lambda each: (-(each.affects_m or 0), not each.is_warning))
