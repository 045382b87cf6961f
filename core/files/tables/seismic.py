"""Borehole seismic tables: walkaway picks, checkshots and layered velocity models."""

import numpy as np

from core.base.arrays import Floats
from core.base.lengths import velocity_in_both
from core.files.cells import holds_numbers, labels, numbers
from core.files.contents import Role
from core.files.heading_words import FIRST_BREAK, ONE_WAY, TWO_WAY
from core.files.headings import names_one_of
from core.files.table import Column, Table
from core.files.tables.columns import degrees, find, metres, named, require, take, unit_for
from core.files.tables.curves import read_curves
from core.files.tables.rows import rows_by_well, with_value
from core.wells.seismic import Checkshot, DepthReference, Layers, Walkaway
from core.wells.site import Site
from core.wells.units import factor_between, standard_length
from core.wells.well import NO_LOGS, Well

LONGEST_TIME_S = 20
SAME_HEIGHT_M = 1.0
SLOWEST_AVERAGE, FASTEST_AVERAGE = 1400, 6000
"""The range of average velocities from the surface down, in m/s."""


def _vertical(table: Table, column: Column, reference: str) -> Floats:
    values = metres(table, column)
    if reference != "md" and (values < 0).sum() > (values > 0).sum():
        table.note(f"{column.name} is negative downward, and its sign was changed.")
        return 0 - values
    return values


def _receiver_depth(table: Table) -> tuple[Floats, DepthReference]:
    """Measured depth where the table has it; otherwise vertical depth."""
    references: dict[Role, DepthReference] = {"depth": "md", "tvd": "tvd", "tvdss": "tvdss"}
    column = find(table, *references)
    role: Role = next((each for each in references if column and column is find(table, each)), "depth")
    column = require(table, role, column)
    reference = table.answers.depth_reference or references[role]
    if reference != "md" or not (table.answers.depth_reference or "md" in (column.name + column.unit).lower()):
        meaning = {"md": "measured depth", "tvd": "true vertical depth", "tvdss": "depth below sea level"}
        table.note(f"{column.name} was read as {meaning[reference]}.")
    return _vertical(table, column, reference), reference


def _one_way_seconds(table: Table, column: Column, distance: Floats, *, picks: bool) -> Floats:
    """Times whose unit and kind come from the heading, or else from the velocity that they imply over `distance`."""
    time = numbers(table, column)
    if not picks and (time < 0).sum() > (time > 0).sum():
        table.note(f"{column.name} is negative downward, and its sign was changed.")
        time = 0 - time
    unit = unit_for(column, "time")
    factor = factor_between(unit, "s")
    if factor is None:
        factor = 0.001 if np.nanmax(time, initial=0) > LONGEST_TIME_S else 1
        table.note(f"{column.name} has no unit of time. From its size it was read as {'s' if factor == 1 else 'ms'}.")
    time = time * factor
    usable = (time > 0) & (distance > 0)
    speed = float(np.median(distance[usable] / time[usable])) if usable.any() else np.nan
    if speed < 100 or speed > 30_000:
        raise table.question(
            f"in {unit or 'that unit'}, {column.name} gives an average velocity of {velocity_in_both(speed)}. "
            "Check the depths; if they are right, which unit are the times in?",
            f"units.{column.name}",
            {"s": "Seconds", "ms": "Milliseconds"},
        )
    heading = f"{column.name} {column.description}"
    way = table.answers.time or (
        "one-way" if names_one_of(heading, ONE_WAY) else "two-way" if names_one_of(heading, TWO_WAY) else None
    )
    if way is None:
        # A first break is one-way by nature, and time_s and time_ms are this product's own headings for one.
        own = names_one_of(column.name + column.unit, "times") or column.name.lower() == "time_ms"
        direct = picks or own or names_one_of(heading, FIRST_BREAK)
        if speed < SLOWEST_AVERAGE or not (direct or 2 * speed > FASTEST_AVERAGE):
            raise table.question(
                f"is {column.name} one-way or two-way time?",
                "time",
                {
                    "one-way": f"One-way: an average velocity of {velocity_in_both(speed)}",
                    "two-way": f"Two-way: an average velocity of {velocity_in_both(2 * speed)}",
                },
            )
        table.note(f"{column.name} was read as one-way time.")
    elif way == "two-way":
        table.note(f"{column.name} is two-way time, and was halved.")
    return time / 2 if way == "two-way" else time


def _walkaway(table: Table) -> list[Well]:
    depth, reference = _receiver_depth(table)
    offset = metres(table, require(table, "offset"), is_depth=False)
    time = inclination = np.full(len(depth), np.nan)
    if column := take(table, "inclination"):
        inclination = degrees(table, column, "inclination")
        if len(wrong := np.flatnonzero(np.abs(inclination) > 180)):
            raise table.refusal(f"{inclination[wrong[0]]:g}° is not an inclination. Correct the cell.", wrong[0])
    if column := (take if column else require)(table, "time"):
        time = _one_way_seconds(table, column, np.hypot(depth, offset), picks=True)
        if len(dead := np.flatnonzero(time <= 0)):
            table.note(f"Times of zero or less were read as missing picks ({table.places(dead)}).")
            time[dead] = np.nan
    shot = take(table, "shot")
    codes, names = labels(table, shot) if shot else (np.full(len(depth), -1), [])
    if (codes < 0).any():
        table.note("Shots with no name are named by their offset.")
    shots = [names[code] if code >= 0 else f"{each:.0f}" for code, each in zip(codes, offset, strict=True)]
    wells = []
    for name, rows in rows_by_well(table, with_value(table, depth + offset, "depth or no offset")):
        own = tuple(shots[row] for row in rows)
        picks = Walkaway(own, offset[rows], depth[rows], time[rows], inclination[rows], reference)
        wells.append(Well(name, NO_LOGS, walkaway=picks))
    return wells


def _checkshot(table: Table) -> list[Well]:
    depth, reference = _receiver_depth(table)
    vertical, subsea = None, reference == "tvdss"
    for role in ("tvd", "tvdss"):
        if reference == "md" and vertical is None and (column := take(table, role)):
            vertical, subsea = _vertical(table, column, role), role == "tvdss"
    if reference == "md" and vertical is None and (column := named(table, "Z")) and holds_numbers(column):
        # Petrel gives the height above sea level, which is negative below it.
        z = metres(table, column)
        vertical, subsea = (0 - z, True) if np.mean(z < 0) > 0.5 else (None, False)
    heights = _heights(table)
    column = require(table, "time")
    time = _one_way_seconds(table, column, depth if vertical is None else vertical, picks=False)
    wells = []
    for name, rows in rows_by_well(table, with_value(table, depth + time, "depth or no time")):
        # The shallowest level may be the datum itself. Below it, a time of zero is a dead receiver.
        if len(dead := rows[(time[rows] <= 0) & (depth[rows] > depth[rows].min())]):
            table.note(f"Levels with a time of zero were left out ({table.places(dead)}).")
            rows = np.setdiff1d(rows, dead)
        levels, first, level = np.unique(depth[rows], return_index=True, return_inverse=True)
        if len(levels) < len(rows):
            table.note(f"Times at a repeated depth were averaged ({table.places(np.delete(rows, first))}).")
        mean = np.bincount(level, time[rows]) / np.bincount(level)
        own = vertical[rows[first]] if vertical is not None and np.isfinite(vertical[rows]).all() else None
        checkshot = Checkshot(levels, mean, reference, own, subsea and (reference != "md" or own is not None))
        height = heights[rows][np.isfinite(heights[rows])]
        known = len(height) and np.ptp(height) < SAME_HEIGHT_M
        site = (
            Site(elevation_m=round(float(np.median(height)), 3), elevation_source="the checkshot") if known else Site()
        )
        wells.append(Well(name, NO_LOGS, checkshot=checkshot, site=site))
    return wells


def _heights(table: Table) -> Floats:
    """The height of depth zero above sea level, from each row that has both TVD and TVDSS."""
    tvd, tvdss = find(table, "tvd"), find(table, "tvdss")
    # TVD from the seismic datum or the ground does not start at depth zero.
    if not tvd or not tvdss or names_one_of(tvd.name, r"\w*(?:srd|sd|gl)"):
        return np.full(len(table.lines), np.nan)
    return _vertical(table, tvd, "tvd") - _vertical(table, tvdss, "tvdss")


def read_vsp(table: Table) -> list[Well]:
    """A walkaway table if there are offsets, a checkshot table if there are times, and otherwise attributes."""
    if find(table, "offset"):
        return _walkaway(table)
    if find(table, "shot") and find(table, "time", "inclination") and len(labels(table, require(table, "shot"))[1]) > 1:
        depth = metres(table, require(table, "depth", find(table, "depth", "tvd", "tvdss")))
        if 2 * len(np.unique(depth)) <= len(depth):
            require(table, "offset")
    if not table.headed or (find(table, "time") and not find(table, "delta", "eta")):
        return _checkshot(table)
    return read_curves(table)


def _speeds(table: Table, column: Column, role: Role) -> Floats:
    values = numbers(table, column, strict=True)
    unit = unit_for(column, role)
    if factor_between(unit, "m/s") is None and np.isfinite(values).any():
        if unit or np.nanmax(values) > 9000 or (np.nanmax(values) > 20 and standard_length(table.depth_unit) == "ft"):
            choices = {each: each for each in ("m/s", "ft/s", "km/s")}
            raise table.question(f"which unit is {column.name} in?", f"units.{column.name}", choices)
        unit = "m/s" if np.nanmax(values) > 20 else "km/s"
        table.note_about(column.name, f"no unit is given, so {unit} was assumed")
    return values * (factor_between(unit, "m/s") or 1)


def read_velocity_model(table: Table) -> list[Well]:
    """The table's wells, each with its layers. Vs, δ and η are NaN where they are not given."""
    # Layers are flat, so a table with both measured and vertical depths, as our own export is, gives the vertical ones.
    vertical = None if "top" in table.answers.columns else find(table, "tvd")
    top = metres(table, require(table, "top", vertical or find(table, "top", "depth")), strict=True)
    nothing = np.full(len(top), np.nan)
    column = (
        next((each for each in table.columns if names_one_of(each.name, r"verticalbase\w*")), None)
        if vertical
        else take(table, "base")
    )
    base = metres(table, column, strict=True) if column else nothing
    vp = _speeds(table, require(table, "vp"), "vp")
    vs = _speeds(table, column, "vs") if (column := take(table, "vs")) else nothing
    delta = numbers(table, column, strict=True) if (column := take(table, "delta")) else nothing
    eta = numbers(table, column, strict=True) if (column := take(table, "eta")) else nothing
    kept = with_value(table, top, "top")
    for wrong, cause in (
        (~(vp > 0), "Vp must be a number above zero"),
        ((vs < 0) | (vs >= vp), "Vs must lie between zero and Vp"),
        (np.fmax(np.abs(delta), np.abs(eta)) >= 1, "δ and η must be fractions between −1 and 1"),
    ):
        if (wrong & kept).any():
            raise table.refusal(f"{cause}. Correct the layer.", int(np.argmax(wrong & kept)))
    wells = []
    for name, rows in rows_by_well(table, kept):
        rows = rows[np.argsort(top[rows], kind="stable")]
        if len(repeated := rows[1:][np.diff(top[rows]) == 0]):
            raise table.refusal("two layers have this top. Delete one.", repeated[0])
        if len(apart := rows[:-1][np.abs(base[rows[:-1]] - top[rows[1:]]) > 0.01]):
            table.note(f"Each layer runs to the next top, though its base says otherwise ({table.places(apart)}).")
        layers = Layers(top[rows], vp[rows], vs[rows], delta[rows], eta[rows])
        wells.append(Well(name, NO_LOGS, velocity_model=layers))
    return wells
