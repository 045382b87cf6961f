"""Deviation surveys: measured depth with inclination and azimuth, or with the position of the hole."""

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.notes import metres_in, warning
from core.files.table import Column, Table
from core.files.tables.columns import degrees, find, metres, require, unit_for
from core.files.tables.guessing import dip_column, gives_positions
from core.files.tables.positions import position_curves, stated_positions
from core.files.tables.rows import rows_by_well, with_value
from core.wells.coordinates import VerticalDepths, vertical_depths
from core.wells.site import Site
from core.wells.stations import AGREEMENT_M
from core.wells.units import factor_between, standard_length
from core.wells.vertical import SURVEY
from core.wells.well import NO_LOGS, Curve, CurveSet, StatedPositions, Survey, Well

_FROM_HORIZONTAL = "read from the horizontal, as in mining"


def _misfit(depth: Floats, inclination: Floats, vertical: Floats) -> float:
    """By how much, for each metre of hole, the drop that these angles give differs from the table's own."""
    along, drop = np.diff(depth), np.abs(np.diff(vertical))
    steps = (along > 0) & np.isfinite(drop + inclination[1:] + inclination[:-1])
    expected = along * np.abs(np.cos(np.radians((inclination[1:] + inclination[:-1]) / 2)))
    return float(np.abs(drop - expected)[steps].sum() / along[steps].sum()) if steps.any() else np.nan


def _like_radians(inclination: Floats, azimuth: Floats) -> bool:
    """Whether no angle passes a full turn in radians. In degrees, such a hole would never swing 7° east of north."""
    known = azimuth[np.isfinite(azimuth)]
    fine = len(known) > 2 and (known.round(2) != known).any()
    return bool(fine and np.abs(known).max() <= 2 * np.pi + 0.01 and np.nanmax(np.abs(inclination)) <= np.pi)


def _angles(
    table: Table, columns: tuple[Column, Column | None], depth: Floats, vertical: Floats | None
) -> tuple[Floats, Floats]:
    """Inclination from the vertical and azimuth, in degrees. The table's TVD settles how they are given."""
    name, given = columns[0].name, degrees(table, columns[0], "inclination", strict=True)
    azimuth = degrees(table, columns[1], "azimuth", strict=True) if columns[1] else np.zeros(len(depth))
    if not np.isfinite(given).any():
        return given, azimuth
    downward = np.nanmedian(given) < 0
    readings = {"": given, _FROM_HORIZONTAL: 90 + given if downward else 90 - given}
    if not factor_between(unit_for(columns[0], "inclination"), "deg") and np.nanmax(np.abs(given)) <= np.pi:
        readings["read in radians"] = np.degrees(given)
    start, at_head = np.nanmedian(np.abs(given[np.isfinite(given)][:3])), np.nanmin(depth) < 30
    is_dip = name.casefold().startswith("dip")
    if np.nanmax(np.abs(given)) <= 90 and (
        np.nanmedian(given) < -5 or (start > 45 and is_dip) or (start > 80 and at_head)
    ):
        how = _FROM_HORIZONTAL
    else:
        how = "read in radians" if len(readings) > 2 and _like_radians(given, azimuth) else ""
    if vertical is not None:
        misfits = {key: _misfit(depth, each, vertical) for key, each in readings.items()}
        best = min(misfits, key=lambda key: misfits[key])
        how = best if misfits[best] < 0.01 and misfits[how] > 0.001 + 5 * misfits[best] else how
    if how:
        table.note(warning(f"By its values, {name} was {how}."))
    if how == "read in radians" and columns[1] and not factor_between(unit_for(columns[1], "azimuth"), "deg"):
        azimuth = np.degrees(azimuth) if np.nanmax(np.abs(azimuth)) <= 2 * np.pi + 0.01 else azimuth
    return readings[how], azimuth


def _in_metres(table: Table, curve: Curve | None) -> Floats | None:
    if curve is None:
        return None
    return curve.values * (factor_between(curve.unit, "m") or metres_in(standard_length(table.depth_unit)))


def _site(stated: tuple[StatedPositions, ...]) -> Site:
    """The elevation, where the table gives both TVD and TVDSS and they keep one distance apart."""
    for curves in (each.curves for each in stated if {"TVD", "TVDSS"} <= each.curves.curves.keys()):
        tvd, tvdss = (vertical_depths(curves, curves.curves[each.upper()], each, "") for each in ("tvd", "tvdss"))
        if isinstance(tvd, VerticalDepths) and isinstance(tvdss, VerticalDepths) and not tvdss.either_sign:
            _, ours, theirs = np.intersect1d(tvd.depth_m, tvdss.depth_m, return_indices=True)
            heights = tvd.values[ours] - tvdss.values[theirs]
            if len(heights) and np.ptp(heights) < AGREEMENT_M and tvd.datum == "tvd":
                return Site(elevation_m=round(float(np.median(heights)), 3), elevation_source=SURVEY)
    return Site()


def _stations(table: Table, depth: Floats, rows: Ints) -> Ints:
    _, first = np.unique(depth[rows], return_index=True)
    if len(first) < len(rows):
        table.note(f"Stations at a repeated depth were left out ({table.places(np.delete(rows, first))}).")
    return rows[first]


def _angles_between(table: Table, stations: CurveSet) -> Survey:
    """The angles of the straight lines between a path's positions, averaged at each station."""
    datum = "tvd" if "TVD" in stations.curves else "tvdss"
    found = vertical_depths(stations, stations.curves[datum.upper()], datum, table.used[datum])  # type: ignore[arg-type]
    if not isinstance(found, VerticalDepths):
        raise table.refusal(found or f"{table.used[datum]} does not change, so it gives no path. Check the columns.")
    depth = stations.depth_m
    drop = np.interp(depth, found.depth_m, np.gradient(found.values, found.depth_m))
    east, north = (
        np.gradient(stations.curves[key].values, depth) if key in stations.curves else 0 * depth for key in "XY"
    )
    azimuth = np.nan_to_num(np.degrees(np.arctan2(east, north))) % 360
    return Survey(depth, np.degrees(np.arccos(np.clip(drop, -1, 1))), azimuth, measured=False)


def _read_positions(table: Table) -> list[Well]:
    """A path that has no angles. With no measured depth either, that is the length of the lines between its points."""
    column = find(table, "depth")
    depth = metres(table, require(table, "depth", column), strict=True) if column else np.zeros(len(table.lines))
    curves = position_curves(table)
    if not {"TVD", "TVDSS"} & curves.keys():
        require(table, "inclination")
    key = "TVD" if "TVD" in curves else "TVDSS"
    if not column:
        table.depth_unit = table.answers.depth_unit or curves[key].unit or table.depth_unit
        if not table.depth_unit:
            table.depth_unit, table.depth_assumed = "m", True
            table.note("No depth unit is given, so metres were assumed.")
        table.note(warning("There is no measured depth. It was counted along the path, from 0 at its first point."))
    needed = [_in_metres(table, curves[each]) for each in ((key,) if column else (key, "X", "Y"))]
    points, wells = np.column_stack(needed), []  # type: ignore[arg-type]
    table.note("There are no angles, so the hole runs straight between the positions that are given.")
    for name, rows in rows_by_well(table, with_value(table, depth + points.sum(axis=1), "depth or no position")):
        if not column:
            depth[rows[1:]] = np.linalg.norm(np.diff(points[rows], axis=0), axis=1).cumsum()
        stated = stated_positions(table, SURVEY, curves, depth, _stations(table, depth, rows))
        survey = _angles_between(table, stated[0].curves)
        wells.append(Well(name, NO_LOGS, survey=survey, site=_site(stated), stated_positions=stated))
    return wells


def read_survey(table: Table) -> list[Well]:
    """The table's wells, each with its stations by increasing depth."""
    found = [find(table, "depth"), find(table, "inclination") or dip_column(table), find(table, "azimuth")]
    if not table.headed and len(table.columns) == 3 and not any(found):
        found = list(table.columns)
        table.note("There are no column names. They were read as measured depth, inclination and azimuth.")
    if found[1] is None and gives_positions(table):
        return _read_positions(table)
    depth = metres(table, require(table, "depth", found[0]), strict=True)
    leaning = require(table, "inclination", found[1])
    curves = position_curves(table)
    if found[2] is None and (len(table.used) == len(table.columns) or table.answers.columns.get("azimuth") == ""):
        table.note("There is no azimuth, so the well was taken to keep one direction.")
    else:
        found[2] = require(table, "azimuth", found[2])
    vertical = _in_metres(table, curves.get("TVD") or curves.get("TVDSS"))
    inclination, azimuth = _angles(table, (leaning, found[2]), depth, vertical)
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
        rows = _stations(table, depth, rows)
        survey = Survey(depth[rows], inclination[rows], azimuth[rows])
        stated = stated_positions(table, SURVEY, curves, depth, rows)
        wells.append(Well(name, NO_LOGS, survey=survey, site=_site(stated), stated_positions=stated))
    return wells
