"""Making one log of the several frames or data sections in a DLIS, LIS or LAS 3.0 file."""

import re
from dataclasses import replace

import numpy as np

from core.files.table import Table
from core.files.tables.columns import length_unit
from core.files.tables.guessing import rock_curves
from core.wells.families import family_of
from core.wells.resample import holds_codes, resample
from core.wells.units import factor_between
from core.wells.well import CurveSet

MAIN_SHARE = 0.8
"""A pass that covers less than this share of the longest one is a repeat, or a short further run."""

_REPEAT = re.compile(r"repeat|(?<![a-z])(?:rpt|rep)(?![a-z])", re.IGNORECASE)


def _span_m(table: Table) -> float:
    index = table.columns[0]
    depth = np.empty(0) if index.is_text else index.cells[index.cells > 0]
    return float(np.ptp(depth)) * (factor_between(length_unit(index), "m") or 0) if len(depth) else 0.0


def _measures_hole(table: Table) -> bool:
    """Whether a frame has what is needed to judge the logs: caliper, bit size or density correction."""
    families = (family_of(column.name, column.unit) for column in table.columns[1:])
    return any(family and family.role == "hole" for family in families)


def frames_to_splice(tables: list[Table]) -> list[Table]:
    """The frames worth reading, in the order in which they count where they overlap: the main pass comes first."""
    rocks = {table: len(rock_curves(table)) for table in tables}
    if not any(rocks.values()):
        return [max(tables, key=lambda table: len(table.columns))]
    spans = {table: _span_m(table) for table in tables if rocks[table] or _measures_hole(table)}
    longest = max(span for table, span in spans.items() if rocks[table])

    def rank(table: Table) -> tuple[float, ...]:
        short = spans[table] < MAIN_SHARE * longest
        repeat = bool(_REPEAT.search(table.part))
        fullness = -rocks[table], -len(table.columns), -round(spans[table])
        return not rocks[table], repeat, -spans[table] if short else -np.inf, *fullness

    return sorted(spans, key=rank)


def on_depths_of(main: CurveSet, other: CurveSet) -> CurveSet:
    """A frame that lies within the main one takes its depths, so that the main curves stay as they were recorded."""
    if other.depth_m[0] < main.depth_m[0] - 1 or other.depth_m[-1] > main.depth_m[-1] + 1:
        return other
    curves = {
        name: replace(curve, values=resample(other.depth_m, curve.values, main.depth_m, nearest=holds_codes(curve)))
        for name, curve in other.curves.items()
    }
    return replace(main, curves=curves)
