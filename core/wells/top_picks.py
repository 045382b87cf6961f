"""Tops that the interpreter picked, moved or removed, laid over those of the well's file."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from pydantic import Field

from core.base.errors import InputError
from core.base.notes import Length
from core.base.settings import Section
from core.wells.formations import formation_key, formation_rows
from core.wells.ranks import Rank, lies_within, stated_rank
from core.wells.well import Intervals, Well

SAME_SURFACE_M = 0.005
KEEP_ORDER = "Tops keep their order: move the neighbouring top first."
Row = tuple[float, float, str]


class TopPick(Section):
    """A formation's top in one well, in measured depth. With no `top_m`, the file's top is removed.

    `was_m` is the depth in the file, which says which is meant where a well meets a formation twice.
    """

    formation: str = Field(min_length=1, max_length=200, pattern=r"\S")
    top_m: float | None = None
    was_m: float | None = None


def _same(first: float, second: float) -> bool:
    return abs(first - second) <= SAME_SURFACE_M


def row_of(tops: Intervals | None, pick: TopPick) -> int | None:
    """Which of the file's tops a pick is about, if any."""
    if tops is None:
        return None
    rows = formation_rows(tops, pick.formation)
    return min(rows, key=lambda row: abs(tops.top_m[row] - (pick.was_m or 0)), default=None)


def _holds(outer: Row, inner: Row) -> bool:
    """Whether a unit holds another that has the same top."""
    return inner[1] <= outer[1] + SAME_SURFACE_M and not lies_within(outer[2], inner[2])


def _new_tops(rows: list[Row], moves: dict[int, float]) -> list[float]:
    """Each row's top after the moves, in turn. Where a group and its first formation share a top, the formation takes
    the group up with it, and the group takes the formation down.
    """
    tops = [row[0] for row in rows]
    for moved, depth in moves.items():
        for place, row in enumerate(rows):
            if _same(row[0], rows[moved][0]):
                if _holds(row, rows[moved]):
                    tops[place] = min(tops[place], depth)
                if _holds(rows[moved], row):
                    tops[place] = max(tops[place], depth)
    return tops


def _moved(rows: list[Row], moves: dict[int, float]) -> list[Row]:
    """The rows with new tops, by position. A unit ends at the highest of the tops that ended it or have entered it."""
    tops = _new_tops(rows, moves)
    changed = [place for place, row in enumerate(rows) if tops[place] != row[0]]

    def base_of(top: float, base: float, label: str) -> float:
        there = [place for place, row in enumerate(rows) if _same(row[0], base)]
        ending = [place for place in there if not lies_within(rows[place][2], label)] or there
        below = [place for place in changed if rows[place][0] > base and not lies_within(rows[place][2], label)]
        if set(there).isdisjoint(changed):
            return min([base, *(tops[place] for place in below)])
        # A group whose top moves up past this unit takes it in.
        ending = [place for place in there if tops[place] > top and any(tops[n] <= top for n in ending)] or ending
        return min(tops[place] for place in (*ending, *below))

    moved = [(top, base_of(top, base, label), label) for top, (_, base, label) in zip(tops, rows, strict=True)]
    for (top, base, label), before in zip(moved, rows, strict=True):
        if top >= base and (top, base, label) != before:
            raise InputError(
                f"the top of {label}, at ", Length(top), ", would not lie above its base, at ", Length(base), ". ",
                KEEP_ORDER,
            )  # fmt: skip
    return moved


def overlapping(rows: Iterable[Row]) -> set[tuple[str, str]]:
    """The names of each pair of units that state the same rank and share some rock."""
    pairs, open_units = set(), list[tuple[Row, Rank]]()
    for row in sorted(rows):
        if rank := stated_rank(row[2]):
            open_units = [each for each in open_units if each[0][1] > row[0] + SAME_SURFACE_M]
            pairs |= {(min(o[2], row[2]), max(o[2], row[2])) for o, its_rank in open_units if its_rank == rank}
            open_units.append((row, rank))
    return pairs


def rows_of(tops: Intervals | None) -> list[Row]:
    """Each unit's top, base and name."""
    return list(zip(tops.top_m.tolist(), tops.base_m.tolist(), tops.labels, strict=True)) if tops else []


def _without(rows: list[Row], gone: Row) -> list[Row]:
    """The formation above takes over the rock of one that is removed, and the group above a group's formations."""
    rows = [row for row in rows if row is not gone]
    above = [row for row in rows if _same(row[1], gone[0])]
    inside = [row for row in rows if gone[0] - SAME_SURFACE_M <= row[0] < gone[1]]
    if not above or not all(lies_within(row[2], gone[2]) for row in inside):
        return rows
    rank = stated_rank(gone[2])
    bases = {above[-1]: min((row[0] for row in inside), default=gone[1])}
    bases |= {row: gone[1] for row in above if rank and stated_rank(row[2]) == rank}
    return [(row[0], bases.get(row, row[1]), row[2]) for row in rows]


def _with(rows: list[Row], depth: float, name: str) -> list[Row]:
    """A new formation runs to the next surface. It ends the one that it is picked in, unless that holds others.

    Where names state ranks, those decide: it runs past lesser units, ends its equals, and lies within greater ones.
    """
    ending = (row for row in rows if not lies_within(row[2], name))
    below = [edge for top, base, _ in ending for edge in (top, base) if edge > depth + SAME_SURFACE_M]

    def is_cut(row: Row) -> bool:
        holds_others = any(other is not row and row[0] <= other[0] and other[1] <= row[1] for other in rows)
        rank, new = stated_rank(row[2]), stated_rank(name)
        goes_on = rank > new if rank and new else holds_others or (rank or 0) > Rank.FORMATION
        return row[0] + SAME_SURFACE_M < depth < row[1] and not goes_on

    return [
        *((row[0], depth, row[2]) if is_cut(row) else row for row in rows),
        (depth, min(below, default=np.inf), name),
    ]


def picked_tops(tops: Intervals | None, picks: tuple[TopPick, ...]) -> Intervals | None:
    """The file's tops after the picks. Of two picks of one top, the later holds."""
    rows, edits = rows_of(tops), dict[int, float | None]()
    for pick in picks:
        if (row := row_of(tops, pick)) is not None:
            edits.pop(row, None)
            edits[row] = pick.top_m
    new = {formation_key(pick.formation): pick for pick in picks if row_of(tops, pick) is None}
    removed = sorted((row for row, depth in edits.items() if depth is None), reverse=True)
    for row in removed:
        rows = _without(rows, rows[row])
    kept = [row for row in range(len(rows) + len(removed)) if row not in removed]
    rows = _moved(rows, {kept.index(row): depth for row, depth in edits.items() if depth is not None})
    for depth, name in sorted((pick.top_m, pick.formation.strip()) for pick in new.values() if pick.top_m is not None):
        rows = _with(rows, depth, name)
    for first, second in sorted(overlapping(rows) - overlapping(rows_of(tops))):
        raise InputError(f"{first} and {second} would overlap. Move or remove one of their tops first.")
    if not rows:
        return None
    top_m, base_m, labels = zip(*sorted(rows, key=lambda row: (row[0], -row[1])), strict=True)
    return Intervals(np.array(top_m), np.array(base_m), labels)


def with_top_picks(well: Well, picks: tuple[TopPick, ...]) -> Well:
    """The well with its tops as the interpreter has them."""
    try:
        return replace(well, tops=picked_tops(well.tops, picks)) if picks else well
    except InputError as error:
        raise InputError(error.note, well=well.name, place="top_picks") from None
