"""Tables of formation tops."""

import re
from itertools import pairwise

import numpy as np

from core.base.arrays import Floats, Ints
from core.files.cells import holds_numbers, labels
from core.files.headings import roles_of
from core.files.table import TEXT, Column, Table
from core.files.tables.columns import candidates, find, require, take
from core.files.tables.intervals import check_order, edges, label_column
from core.files.tables.positions import position_curves, stated_positions, with_bases
from core.files.tables.rows import rows_by_well, with_value
from core.files.tables.several_wells import ONE_WELL, holds_well_names, restarts
from core.wells.ranks import end_of, stated_rank
from core.wells.well import NO_LOGS, Intervals, Well

_EDGE = re.compile(r"(?:(top|base)[ _]+(?:of )?)?(.+?)(?:[ _]+(top|base))?", re.IGNORECASE)
_NO_ZONE = re.compile(r"undef(?:ined)?|none|no ?zone|unassigned|\(?blank\)?", re.IGNORECASE)
_BY_RANK = (
    "A unit with no base runs down to the next pick, passing those whose names give a lesser rank. So a group holds "
    "the formations under it, even those of a group that the table leaves out."
)
_OF_THE_WELL = {"well", "uwi", "x", "y", "latitude", "longitude", "elevation", "ground", "water_depth"}


def _formations(top: Floats, base: Floats, picks: list[str]) -> Intervals:
    """Formations from picks sorted by depth. One with no base runs to its "Base" pick, or else to the next pick
    that is not of a lesser rank.

    A pick with no name ends the formation above it, and starts none.
    """
    following = np.r_[top, np.inf][np.searchsorted(top, top, side="right")]
    open_ended = np.isnan(base)
    ends = np.where(open_ended, following, base)
    opened: dict[str, int] = {}
    kept: dict[int, str] = {}
    closed: set[int] = set()
    for position, pick in enumerate(picks):
        if not (found := _EDGE.fullmatch(pick)):
            continue
        before, name, after = found.groups("")
        if "base" not in (before + after).lower():
            above = next(reversed(kept), None)
            # A zone log names its zone again at every sample.
            if (
                above is not None
                and kept[above] == name
                and open_ended[above]
                and open_ended[position]
                and ends[above] >= top[position]
            ):
                ends[above] = ends[position]
                continue
            opened[name.casefold()], kept[position] = position, name
        elif name.casefold() in opened and not base[position] > top[position]:
            closed.add(opened[name.casefold()])
            ends[opened.pop(name.casefold())] = top[position]
        else:
            closed.add(position)
            kept[position] = pick
    # A zone log says of every depth which unit it lies in, so there none runs on past another.
    is_zone_log = 2 * sum(first == second for first, second in pairwise(picks)) > len(picks)
    for position, name in kept.items():
        if open_ended[position] and position not in closed and not is_zone_log and stated_rank(name):
            first = int(np.searchsorted(top, ends[position]))
            ends[position] = end_of(name, top[position], ((top[row], picks[row]) for row in range(first, len(top))))
    return Intervals(top[list(kept)], ends[list(kept)], tuple(kept.values()))


def _stack_formation_columns(table: Table) -> None:
    """A table with a row for each well and a column for each formation becomes one with a row for each pick."""
    well = find(table, "well")
    picks = [column for column in table.columns if not roles_of(column.name, column.unit) & _OF_THE_WELL]
    if (
        well
        and picks
        and not find(table, "top", "depth", "base", "tvd", "tvdss", "label")
        and all(map(holds_numbers, picks))
    ):
        depths = np.stack([column.cells.astype(TEXT) for column in picks], axis=1).ravel()
        names = np.tile(np.array([column.name for column in picks], dtype=TEXT), len(table.lines))
        numbered = [each for each in candidates(table, "uwi")[:1] if each is not well]
        filled = depths != ""
        table.columns = [
            Column(well.name, "", np.repeat(well.cells, len(picks))[filled]),
            *(Column(each.name, "", np.repeat(each.cells, len(picks))[filled]) for each in numbered),
            Column("Formation", "", names[filled]),
            Column("Top", picks[0].unit, depths[filled]),
        ]
        table.lines = np.repeat(table.lines, len(picks))[filled]
        table.note("Each column was read as the top of the formation that it is named after.")


def read_tops(table: Table) -> list[Well]:
    """The table's wells, each with its formations, which may nest. The deepest has no base unless one is given."""
    _stack_formation_columns(table)
    top, given = edges(table)
    if "top" not in table.used:
        table.used.clear()
        require(table, "top")
    # Software that knows only picks writes each one's top again as its base.
    base = np.full(len(top), np.nan) if given is None or not (given != top)[np.isfinite(given)].any() else given
    take(table, "well")
    codes, names = labels(table, label_column(table, "tops"))
    names = [*("" if _NO_ZONE.fullmatch(name) else name for name in names), ""]
    has_name = np.array(list(map(bool, names)))[codes]
    check_order(table, top, base)
    if np.nanmax(top, initial=-1) <= 0 and np.nanmin(top, initial=0) < 0:
        raise table.refusal(f"{table.used['top']} is negative, like an elevation. Give tops in measured depth.", 0)
    if np.isnan(base[np.isfinite(top)]).any():
        ranked = len(set(map(stated_rank, names)) - {None}) > 1
        table.note(_BY_RANK if ranked else "A formation with no base runs down to the next pick.")
    kept = with_value(table, top, "depth")
    if not (kept & has_name).any():
        raise table.refusal("no row gives a formation with a top. Check the columns and the kind of file.")
    if len(nameless := np.flatnonzero(kept & ~has_name)):
        table.note(f"A row with no formation name ends the formation above it ({table.places(nameless)}).")

    steps = np.abs(np.diff(top[kept]))
    sampled = (
        len(steps) > 1 and np.mean(np.isclose(steps, np.median(steps), rtol=0.02)) > 0.6 and np.median(steps) <= 10
    )

    def repeats(rows: Ints) -> int:
        """Formations that come round again, and depths that start again."""
        own = codes[rows[has_name[rows]]]
        picks = np.count_nonzero(np.diff(own)) + bool(len(own)) if sampled else len(own)
        return int(picks - len(np.unique(own))) + restarts(top[rows])

    groups = rows_by_well(table, kept, repeats)
    if "well" not in table.used and "well" not in table.answers.columns:
        _check_one_well(table, np.flatnonzero(kept & has_name), top, codes, sampled=bool(sampled))
    wells, positions = [], with_bases(table, position_curves(table))
    for name, rows in groups:
        rows = rows[np.argsort(top[rows], kind="stable")]
        tops = _formations(top[rows], base[rows], [names[code] for code in codes[rows]])
        stated = stated_positions(table, "the table of tops", positions, np.r_[top, base], np.r_[rows, rows + len(top)])
        wells.append(Well(name, NO_LOGS, tops=tops, stated_positions=stated))
    return wells


def _check_one_well(table: Table, rows: Ints, top: Floats, codes: Ints, *, sampled: bool) -> None:
    """A fault repeats a few formations, further down. Several wells repeat most of them, at any depth."""
    free = [column for column in table.columns if column.name not in table.used.values()]
    turns = restarts(top[rows])
    if turns > sampled * len(rows) / 100 and 3 * (len(rows) - len(np.unique(codes[rows]))) >= len(rows):
        doubt = "most formations are picked again and again, as in several wells"
    elif free := [column for column in free if holds_well_names(table, column, rows)]:
        doubt = f"{free[0].name} seems to name several wells"
    else:
        return
    choices = {column.name: column.name for column in free} | ONE_WELL
    raise table.question(f"{doubt}. Which column names the well?", "columns.well", choices)
