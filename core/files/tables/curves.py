"""Tables of curves by depth: logs, core gamma, plugs and ready-made VSP attributes."""

import itertools
import re
from dataclasses import replace
from typing import Any

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.settings import nearest
from core.files.cells import holds_numbers, labels, numbers
from core.files.contents import factor_key
from core.files.headings import role_match, unit_in_name
from core.files.table import Column, Table
from core.files.tables.columns import find, length_unit, metres, named, require
from core.files.tables.plugs import plug_curves
from core.files.tables.rows import rows_by_well, with_value
from core.wells.evidence import settle
from core.wells.families import family_of
from core.wells.lookup import curve_family
from core.wells.units import factor_between, parse_unit, standard_length
from core.wells.well import NO_LOGS, Curve, CurveSet, Well

SAME_DEPTH_M = 1e-6
SHORTEST_PASS = 10


def _index(table: Table) -> Column:
    """The column of measured depth. In a log format that is the first, unless the log is not against depth."""
    first, depth = table.columns[0], find(table, "depth", "top")
    if table.indexed and "depth" not in table.answers.columns:
        depthlike = any(role_match(first.name, "", role) for role in ("depth", "top", "tvd", "tvdss"))
        if depthlike or factor_between(length_unit(first) or table.depth_unit, "m"):
            depth = first
        elif depth is None or not find(table, "depth") or not _steady(numbers(table, depth, is_depth=True)):
            if factor_between(first.unit, "s") or re.search("TIM|DATE", first.name.upper()):
                raise table.refusal(
                    f"it is indexed by time ({first.name}), not by depth, and holds no depth log. "
                    "Export the logs against measured depth."
                )
            raise table.question(
                f"it is indexed by {first.name}, which is not a depth. If it holds a depth log, which column is depth?",
                "columns.depth",
                {column.name: column.name for column in table.columns if holds_numbers(column)},
            )
        else:
            table.note(f"The file is indexed by {first.name}. Its rows were placed by {depth.name}.")
    depth = require(table, "depth", depth or find(table, "tvd", "tvdss"))
    if any(role_match(depth.name, depth.unit, role) for role in ("tvd", "tvdss")):
        table.note(f"{depth.name} was taken as measured depth, which is right only in a vertical well.")
    return depth


def _steady(depth: Floats) -> bool:
    steps = np.diff(depth[np.isfinite(depth)])
    return len(steps) > 0 and bool(np.all(steps > 0) or np.all(steps < 0))


def _curve(table: Table, column: Column) -> Curve:
    """The column as a curve. Its cells are given up, so that a large file is not held twice."""
    classes: list[str] = []
    if holds_numbers(column):
        values = numbers(table, column)
    else:
        codes, classes = labels(table, column)
        values = np.where(codes < 0, np.nan, np.argsort(np.argsort(classes))[codes] if classes else np.nan)
        if (family := family_of(column.name, column.unit)) and family.role == "rock":
            table.note(f"{column.name} holds text such as '{classes[0][:40]}', not numbers.")
    column.cells = values
    unit = column.unit or unit_in_name(column.name)
    answered = any(named(table, name) is column for name in table.answers.units)
    return Curve(column.name, unit, values, column.description, tuple(sorted(classes)), unit_answered=answered)


def _settled(table: Table, curves: list[Curve]) -> list[Curve]:
    """The curves with their families. An answer about a curve of another sheet or frame is ignored."""
    spelled = {curve.mnemonic.casefold(): curve.mnemonic for curve in curves}
    answers = {
        spelled[name.casefold()]: key for name, key in table.answers.families.items() if name.casefold() in spelled
    }
    for name in table.answers.families:
        if not table.part and name.casefold() not in spelled and not named(table, name):
            raise table.refusal(
                f"there is no curve '{name}' to give a family to. {nearest(name, list(spelled.values()))}"
            )
    for name in table.answers.factors:
        if not table.part and not named(table, name) and not named(table, name.partition(" in ")[0]):
            raise table.refusal(
                f"there is no curve '{name}' to give a factor to. {nearest(name, list(spelled.values()))}"
            )
    codes = {column.name: column.api_code for column in table.columns}
    curves, remarks = settle(curves, codes, answers, table.neutron_matrix, table.matrix_density)
    for name, remark in remarks.items():
        table.note_about(name, remark)
    return curves


def _check_one_index(table: Table, index: Column, depth: Floats) -> None:
    """Curves pasted side by side, each with depths of its own, must not be put on the first one's."""
    for column in table.columns:
        if column.name.casefold().startswith(index.name.casefold() + ":") and not table.indexed:
            other = numbers(table, column, is_depth=True) * (
                factor_between(length_unit(column) or table.depth_unit, "m") or 1
            )
            if len(differing := np.flatnonzero(np.abs(other - depth) > 0.01)):
                cause = f"two {index.name} columns differ. Put curves with different depths in separate files."
                raise table.refusal(cause, differing[0])


def _snap_repeat_passes(depth: Floats) -> Floats:
    """Depths with a repeat pass moved onto the samples of the pass before, so that the two do not interleave."""
    steps = np.diff(depth)
    heading = np.sign(np.median(steps))
    edges = [0, *(np.flatnonzero(steps * heading < 0) + 1).tolist(), len(depth)]
    passes = [slice(start, stop) for start, stop in itertools.pairwise(edges) if stop - start >= SHORTEST_PASS]
    depth = depth.copy()
    for before, later in itertools.islice(itertools.combinations(passes, 2), 1000):
        earlier = np.sort(depth[before])
        above = np.clip(np.searchsorted(earlier, depth[later]), 1, len(earlier) - 1)
        nearest = earlier[above - (depth[later] - earlier[above - 1] < earlier[above] - depth[later])]
        covered = np.abs(nearest - depth[later]) <= 0.51 * np.median(np.diff(earlier))
        depth[later] = np.where(covered, nearest, depth[later])
    return depth


def _on_increasing_depth(table: Table, depth: Floats, rows: Ints, curves: list[Curve]) -> tuple[Floats, list[Floats]]:
    """One well's rows with each depth once. Where a depth is repeated, each curve takes its first value there."""
    depth = depth[rows]
    steps = np.diff(depth)
    if np.all(steps > SAME_DEPTH_M):
        whole = len(rows) == len(table.lines)
        return depth, [curve.values if whole else curve.values[rows] for curve in curves]
    if np.all(steps < -SAME_DEPTH_M):
        table.note("Depths run from the bottom up, and were turned round.")
        return depth[::-1].copy(), [curve.values[rows[::-1]] for curve in curves]
    if np.ptp(depth) <= SAME_DEPTH_M:
        raise table.refusal(f"every row has the same {table.used['depth']}, so this is not a log against depth.")
    if steps.min() < 0 < steps.max():
        turns = np.flatnonzero(steps * np.sign(np.median(steps)) < 0) + 1
        table.note(f"Depths are out of order ({table.places(rows[turns if len(turns) else [1]])}), and were sorted.")
        depth = _snap_repeat_passes(depth)
    if table.answers.repeats == "last":
        depth, rows = depth[::-1], rows[::-1]
    order = np.argsort(depth, kind="stable")
    depth, rows = depth[order], rows[order]
    new = np.r_[True, np.diff(depth) > SAME_DEPTH_M]
    starts, group = np.flatnonzero(new), np.cumsum(new) - 1
    merged, differing = [], np.zeros(len(rows), bool)
    for curve in curves:
        values = curve.values[rows]
        first = np.minimum.reduceat(np.where(np.isnan(values), len(rows), np.arange(len(rows))), starts)
        merged.append(np.r_[values, np.nan][first])
        differing |= np.abs(values - merged[-1][group]) > 0
    clashes = np.sort(rows[differing])
    if len(clashes) >= max(SHORTEST_PASS, len(rows) / 3) and not table.answers.repeats:
        raise table.question(
            f"{len(clashes):,} of {len(rows):,} rows repeat a depth with other values ({table.places(clashes)}). "
            "If they are other wells, the table needs a well column. Otherwise, which row counts?",
            "repeats",
            {"first": "The first at each depth", "last": "The last at each depth"},
            clashes[0],
        )
    if not new.all():
        kept = f"the {table.answers.repeats or 'first'} value was kept" if len(clashes) else "their values agree"
        table.note(f"Repeated depths were merged, and {kept} ({table.places(np.sort(rows[~new]))}).")
    return depth[starts], merged


_PARTS = {"logs": "logs", "plugs": "plugs", "vsp": "vsp_attributes"}


def read_curves(table: Table) -> list[Well]:
    """The table's wells, with its curves as their logs, plugs, VSP attributes or other `samples`, by its kind."""
    kind = table.kind or "logs"
    if not table.headed:
        raise table.refusal("the columns have no names. Add a first row that names the depth and each curve.")
    index = _index(table)
    depth = metres(table, index)
    if np.nanmax(depth, initial=-1) <= 0 and np.nanmin(depth, initial=0) < 0:
        raise table.refusal(f"{index.name} is negative, like an elevation. Export against measured depth.", 0)
    _check_one_index(table, index, depth)
    groups = rows_by_well(table, with_value(table, depth, "depth"))
    curves = [_curve(table, column) for column in table.columns if column.name not in table.used.values()]
    curves = _settled(table, curves)
    if kind == "plugs":
        curves = list(plug_curves(table, {curve.mnemonic: curve for curve in curves}).values())
    if kind == "core_gamma":
        curves = _with_gamma(table, curves)
    if not curves and not table.indexed:
        raise table.refusal("there are depths but no curves. Check the separator between the columns.")

    wells = []
    for name, rows in groups:
        if kind == "plugs":
            _note_strays(table, depth, rows)
            rows = rows[np.argsort(depth[rows], kind="stable")]
            own_depth, values = depth[rows], [curve.values[rows] for curve in curves]
        else:
            own_depth, values = _on_increasing_depth(table, depth, rows, curves)
        own = {
            curve.mnemonic: _with_factor(table, replace(curve, values=each), name)
            for curve, each in zip(curves, values, strict=True)
            if len(groups) == 1 or np.isfinite(each).any()
        }
        found = CurveSet(own_depth, own, standard_length(table.depth_unit))
        part: dict[str, Any] = {_PARTS[kind]: found} if kind in _PARTS else {"samples": {kind: found}}
        wells.append(replace(Well(name, NO_LOGS), **part))
    return wells


def _with_factor(table: Table, curve: Curve, well: str) -> Curve:
    """The curve times the factor that the user gave it, in this well or in all. Its unit is then beyond doubt."""
    factors = {name.casefold(): factor for name, factor in table.answers.factors.items()}
    factor = factors.get(factor_key(curve.mnemonic, well).casefold(), factors.get(curve.mnemonic.casefold()))
    if factor is None or curve.classes:
        return curve
    if factor != 1:
        table.note_about(curve.mnemonic, f"multiplied by {factor:.6g}, as the study says")
    family = curve_family(curve)
    unit = curve.unit if parse_unit(curve.unit) or not family else family.unit
    return replace(curve, values=curve.values * factor, unit=unit, unit_answered=True)


def _with_gamma(table: Table, curves: list[Curve]) -> list[Curve]:
    """Core gamma's curves, with the total gamma named so that it is recognised."""
    if any(curve.family == "gamma" for curve in curves):
        return curves
    numeric = [curve for curve in curves if not curve.classes]
    likely = [each for each in numeric if any(word in each.mnemonic.upper() for word in ("GR", "GAM", "TOTAL"))]
    if not likely and len(numeric) != 1:
        raise table.refusal("no column is named as gamma ray. Name the column of total gamma GR.")
    gamma = (likely or numeric)[0]
    table.note(f"'{gamma.mnemonic}' was read as the core's gamma ray, and is called GR.")
    return [Curve("GR", "", gamma.values, gamma.mnemonic) if curve is gamma else curve for curve in curves]


def _note_strays(table: Table, depth: Floats, rows: Ints) -> None:
    """Point out a plug far from two neighbours that lie close together: its depth is probably mistyped."""
    before, here, after = depth[rows[:-2]], depth[rows[1:-1]], depth[rows[2:]]
    strays = rows[1:-1][(np.abs(after - before) < 2) & (np.abs(here - before) > 5)]
    if 0 < len(strays) < len(rows) / 10:
        table.note(f"Depths far from those above and below may be mistyped ({table.places(strays)}).")
