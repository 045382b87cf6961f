"""Deviation surveys: measured depth, inclination and azimuth."""

import numpy as np

from core.base.arrays import Floats
from core.files.table import Table
from core.files.tables.columns import degrees, find, metres, require
from core.files.tables.guessing import dip_column
from core.files.tables.rows import rows_by_well, with_value
from core.wells.well import NO_LOGS, Survey, Well


def read_survey(table: Table) -> list[Well]:
    """The table's wells, each with its stations by increasing depth."""
    found = [find(table, "depth"), find(table, "inclination") or dip_column(table), find(table, "azimuth")]
    if not table.headed and len(table.columns) == 3 and not any(found):
        found = list(table.columns)
        table.note("There are no column names. They were read as measured depth, inclination and azimuth.")
    depth = metres(table, require(table, "depth", found[0]), strict=True)
    inclination = degrees(table, require(table, "inclination", found[1]), "inclination", strict=True)
    if table.used["inclination"].casefold().startswith("dip") and np.nanmedian(np.abs(inclination[:3])) > 45:
        table.note(f"{table.used['inclination']} starts steep, so it was read from the horizontal, as in mining.")
        inclination = 90 + inclination if np.nanmedian(inclination) < 0 else 90 - inclination
    azimuth: Floats
    if found[2] is None and (len(table.columns) == 2 or table.answers.columns.get("azimuth") == ""):
        azimuth = np.zeros(len(depth))
        table.note("There is no azimuth, so the well was taken to keep one direction.")
    else:
        azimuth = degrees(table, require(table, "azimuth", found[2]), "azimuth", strict=True)
    for role, values, low, high in (("inclination", inclination, 0, 180), ("azimuth", azimuth, -360, 360)):
        if len(wrong := np.flatnonzero((values < low) | (values > high))):
            raise table.refusal(
                f"an {role} of {values[wrong[0]]:g}° is outside {low}° to {high}°. Check that "
                f"{table.used[role]} is the {role}.",
                wrong[0],
            )
    # A vertical hole has no azimuth, and surveys leave it blank there.
    azimuth = np.where(np.isnan(azimuth) & (inclination == 0), 0, azimuth) % 360
    wells = []
    for name, rows in rows_by_well(table, with_value(table, depth + inclination + azimuth, "depth or no angles")):
        _, first = np.unique(depth[rows], return_index=True)
        if len(first) < len(rows):
            table.note(f"Stations at a repeated depth were left out ({table.places(np.delete(rows, first))}).")
        rows = rows[first]
        wells.append(Well(name, NO_LOGS, survey=Survey(depth[rows], inclination[rows], azimuth[rows])))
    return wells
