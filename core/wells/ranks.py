"""The rank that a unit's name states, and what follows from it for a unit with no base."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from itertools import compress

import numpy as np

from core.base.notes import Note, warning
from core.wells.formations import PLACEHOLDERS, formation_key
from core.wells.well import Intervals


class Rank(IntEnum):
    """A unit holds those of a lesser rank."""

    MEMBER = 1
    FORMATION = 2
    SUBGROUP = 3
    GROUP = 4
    SUPERGROUP = 5


_WORDS = {
    Rank.MEMBER: r"mbr|mem|membr[eo]|miembro",
    Rank.FORMATION: r"fm|fmn|forma[çc][ãa]o|formaci[óo]n|formasjon(?:en)?",
    Rank.SUBGROUP: r"sub ?(?:gp|group|grupo)",
    Rank.SUPERGROUP: r"super ?(?:gp|group|grupo)",
    Rank.GROUP: r"(?<!sub )(?<!super )(?:gp|grp|grupo|groupe|gruppen?)",
}


@lru_cache(maxsize=4096)
def stated_rank(name: str) -> Rank | None:
    """The least rank that the name states, if it states any.

    >>> [stated_rank(name).name for name in ("SHETLAND GP.", "Brent Group, Ness Fm", "Sherwood Sub-Group")]
    ['GROUP', 'FORMATION', 'SUBGROUP']
    >>> stated_rank("Shetland") is None
    True
    """
    key = formation_key(name)
    return min((rank for rank, words in _WORDS.items() if re.search(rf"\b(?:{words})\b", key)), default=None)


def lies_within(name: str, outer: str) -> bool:
    """Whether the names say that a pick of `name` does not end the unit `outer`.

    A name with no rank could be of any, so it ends every unit. A placeholder is only an unnamed part of a group.
    """
    rank = Rank.FORMATION if formation_key(name) in PLACEHOLDERS else stated_rank(name)
    outer_rank = stated_rank(outer)
    return rank is not None and outer_rank is not None and rank < outer_rank


def end_of(name: str, top_m: float, picks: Iterable[tuple[float, str]]) -> float:
    """The depth of the first of the picks, sorted by depth, that ends a unit with this top; infinite if none does."""
    return next((depth for depth, pick in picks if depth > top_m and not lies_within(pick, name)), np.inf)


def unbounded(tops: Intervals | None) -> dict[str, str]:
    """The units that have no base and run on past other tops, each with the deepest of those.

    A table often names only some groups, so what lies under the last one need not belong to it.
    """
    if tops is None or not tops.labels:
        return {}
    rows = np.flatnonzero(np.isinf(tops.base_m) & (tops.top_m < tops.top_m[-1]))
    return {tops.labels[row]: tops.labels[-1] for row in rows}


def ended_at_next_top(tops: Intervals | None) -> Intervals | None:
    """The units, with each that is `unbounded` ended by the next top. One that shares its top has no thickness left."""
    if tops is None or not unbounded(tops):
        return tops
    base_m = tops.base_m.copy()
    for row in np.flatnonzero(np.isinf(base_m) & (tops.top_m < tops.top_m[-1])):
        within = (tops.top_m == tops.top_m[row]) & np.isfinite(tops.base_m)
        base_m[row] = tops.top_m[row] if within.any() else tops.top_m[tops.top_m > tops.top_m[row]][0]
    kept = base_m > tops.top_m
    return Intervals(tops.top_m[kept], base_m[kept], tuple(compress(tops.labels, kept)))


def unbounded_notes(tops: Intervals | None, names: Iterable[str]) -> list[Note]:
    """A warning for each of these units that is `unbounded`."""
    keys = set(map(formation_key, names))
    return [
        warning(
            f"Nothing ends {name}, so it takes in all below its top, {deepest} too. If that is wrong, pick the top "
            "of the next unit of its rank, or give its base in the table of tops."
        )
        for name, deepest in unbounded(tops).items()
        if formation_key(name) in keys
    ]


def unit_title(name: str, *, is_unbounded: bool) -> str:
    """What to call a unit beside its sums, so that they claim no more than the tops say."""
    return f"{name} and below" if is_unbounded else name
