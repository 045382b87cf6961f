"""What a gesture on a well's tops does to its `top_picks`."""

from collections import Counter
from contextlib import suppress

import numpy as np

from core.base.errors import InputError
from core.base.notes import Length
from core.wells.formations import formation_key
from core.wells.ranks import Rank, stated_rank
from core.wells.top_picks import KEEP_ORDER, SAME_SURFACE_M, TopPick, picked_tops, row_of, rows_of
from core.wells.well import Intervals, Well

Picks = tuple[TopPick, ...]
BEYOND_DATA_M = 100.0
"""How far below a well's deepest data a top may lie: logs stop short of the bottom of the hole."""


def _with(filed: Intervals | None, picks: Picks, name: str, now_m: float | None, to_m: float | None) -> Picks:
    """The picks with this top, which now lies at `now_m`, put at a depth or removed. One pick stands for each top."""
    key = formation_key(name)
    earlier = next((each for each in picks if formation_key(each.formation) == key and each.top_m == now_m), None)
    twice = filed is not None and [formation_key(label) for label in filed.labels].count(key) > 1
    was_m = earlier.was_m if earlier else now_m if twice else None
    pick = TopPick(formation=name, top_m=None if to_m is None else round(to_m, 3), was_m=was_m)
    row = row_of(filed, pick)
    others = [each for each in picks if (formation_key(each.formation), row_of(filed, each)) != (key, row)]
    return (*others, pick)


def _without_needless(filed: Intervals | None, picks: Picks) -> Picks:
    """The picks without those that only repeat the file, unless one of them holds a top against another pick."""

    def repeats_file(pick: TopPick) -> bool:
        row = row_of(filed, pick)
        return pick.top_m == (None if filed is None or row is None else filed.top_m[row])

    wanted, fewer = rows_of(picked_tops(filed, picks)), tuple(each for each in picks if not repeats_file(each))
    if wanted == sorted(rows_of(filed), key=lambda row: (row[0], -row[1])):
        return ()
    with suppress(InputError):
        return fewer if rows_of(picked_tops(filed, fewer)) == wanted else picks
    return picks


def _depths(tops: Intervals | None) -> dict[tuple[str, int], float]:
    """Each top by its name and, as a well may meet a formation again, by which time it is."""
    times = Counter[str]()
    depths = {}
    for top, _, name in rows_of(tops):
        times[name] += 1
        depths[name, times[name]] = top
    return depths


def _can_share_a_top(first: str, second: str) -> bool:
    """A name that states no rank is taken for a formation's."""
    return (stated_rank(first) or Rank.FORMATION) != (stated_rank(second) or Rank.FORMATION)


def _in_order(filed: Intervals | None, old: Picks, new: Picks) -> Picks:
    """The new picks, unless they take a top past another, or on to another of its rank."""
    before, after = _depths(picked_tops(filed, old)), _depths(picked_tops(filed, new))
    for moved in (key for key in after if after[key] != before.get(key)):
        for other in (key for key in after if key != moved):
            gap, old_gap = after[moved] - after[other], before.get(moved, np.nan) - before.get(other, np.nan)
            if abs(old_gap) <= SAME_SURFACE_M:
                continue
            where = f"that of {other[0]}, at ", Length(after[other]), ". "
            if abs(gap) <= SAME_SURFACE_M:
                if not _can_share_a_top(moved[0], other[0]):
                    raise InputError(f"the top of {moved[0]} would lie on ", *where, "Move or remove that one first.")
            elif gap * old_gap < 0:
                raise InputError(f"the top of {moved[0]} would pass ", *where, KEEP_ORDER)
    return _without_needless(filed, new)


def _at(tops: Intervals | None, depth_m: float) -> list[tuple[str, float]]:
    rows = np.flatnonzero(np.abs(tops.top_m - depth_m) <= SAME_SURFACE_M) if tops else np.empty(0, int)
    if tops is None or not len(rows):
        raise InputError("That top has moved since it was drawn. Try again.")
    return [(tops.labels[row], float(tops.top_m[row])) for row in rows]


def surface_moved(filed: Intervals | None, picks: Picks, from_m: float, to_m: float) -> Picks:
    """Every top at one depth, as of a group and its first formation, moved to another."""
    moved = picks
    for name, depth in _at(picked_tops(filed, picks), from_m):
        moved = _with(filed, moved, name, depth, to_m)
    return _in_order(filed, picks, moved)


def top_removed(filed: Intervals | None, picks: Picks, at_m: float) -> Picks:
    """The innermost top at a depth removed."""
    return _without_needless(filed, _with(filed, picks, *_at(picked_tops(filed, picks), at_m)[-1], None))


def top_placed(filed: Intervals | None, picks: Picks, name: str, at_m: float) -> Picks:
    """A top put at a depth. If the well has it already, it is moved there."""
    tops = picked_tops(filed, picks)
    row = row_of(tops, TopPick(formation=name, was_m=at_m))
    if tops is None or row is None:
        return _in_order(filed, picks, _with(filed, picks, name.strip(), None, at_m))
    return _in_order(filed, picks, _with(filed, picks, tops.labels[row], float(tops.top_m[row]), at_m))


def require_in_hole(well: Well, pick: TopPick) -> None:
    """Refuse a top above the well's datum or far below all that is known of the well."""
    filed = [depth for row in rows_of(well.tops) for depth in row[:2] if depth < np.inf]
    known = [0.0, *well.logs.depth_m[:1], *well.logs.depth_m[-1:], *filed]
    if well.survey is not None:
        known.append(well.survey.depth_m[-1])
    if pick.top_m is not None and not min(known) <= pick.top_m <= max(known) + BEYOND_DATA_M:
        raise InputError(
            f"the top of {pick.formation}, at ", Length(pick.top_m), ", would lie outside the well, which runs from ",
            Length(min(known)), " to ", Length(max(known)), ". Give its measured depth.", well=well.name,
        )  # fmt: skip
