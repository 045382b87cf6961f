"""What a table of tops or a survey says, beside its measured depths, of where the hole is."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.errors import InputError
from core.files.cells import holds_numbers, labels, numbers
from core.files.contents import Role
from core.files.headings import names_one_of, role_match, without_datum
from core.files.table import Column, Table
from core.files.tables.columns import candidates, find, metres, require, take, unit_for
from core.files.tables.heads import angles_in
from core.files.tables.rows import rows_by_well, with_value
from core.wells.path import names_the_ground, well_path
from core.wells.site import Site
from core.wells.units import factor_between, standard_length
from core.wells.well import NO_LOGS, Curve, CurveSet, StatedPositions, Well

_UNIT = r"(?:m|ft|usft)?"
_OTHER_HEADINGS: dict[Role, str] = {
    "tvdss": rf"(?:z|zcoord|zloc|elev|elevation){_UNIT}",
    "x": rf"(?:(?:map|grid)(?:x|easting)|ew|eastwest|dx|xoffset|(?:local|offset)e(?:ast)?|e(?:ast)?offset|e){_UNIT}",
    "y": rf"(?:(?:map|grid)(?:y|northing)|ns|northsouth|dy|yoffset|(?:local|offset)n(?:orth)?|n(?:orth)?offset)"
    rf"{_UNIT} n{_UNIT}",
}
_CURVES: dict[Role, str] = {"tvd": "TVD", "tvdss": "TVDSS", "x": "X", "y": "Y", "latitude": "LAT", "longitude": "LON"}


def _has_compass_points(column: Column) -> bool:
    return column.is_text and any(cell[-1:] in "NSEW" for cell in column.cells[:200].tolist() if cell[:1].isdigit())


def position_columns(table: Table, role: Role) -> list[Column]:
    """The columns that could give this part of a position, the likeliest first."""
    found = candidates(table, role)
    if role in _OTHER_HEADINGS and role not in table.answers.columns:
        named = (each for each in table.columns if names_one_of(each.name, _OTHER_HEADINGS[role]))
        found += [each for each in named if holds_numbers(each) and each not in found]
    # Offsets such as 4.1 S carry their sign in a letter, and the survey's angles say the same.
    found = [each for each in found if role not in ("x", "y") or not _has_compass_points(each)]
    return [each for each in found if table.used.get(role) == each.name or each.name not in table.used.values()]


def _curve(table: Table, column: Column, role: Role) -> Curve:
    if role in ("latitude", "longitude"):
        return Curve(_CURVES[role], "deg", angles_in(table, column, role))
    unit = without_datum(unit_for(column, role))[0]
    if not unit and not role_match(column.name, column.unit, role):
        unit = next((each for each in ("usft", "ft", "m") if column.name.lower().endswith(f"_{each}")), "")
    # The description tells a TVD below the ground or a seismic datum from one below depth zero.
    elsewhere = role == "tvd" and names_one_of(column.name, r"tvd(?:srd|sd|gl)")
    values = numbers(table, column, is_depth=True)
    return Curve(_CURVES[role], unit if factor_between(unit, "m") else "", values, "below ground" if elsewhere else "")


def position_curves(table: Table) -> dict[str, Curve]:
    """The table's TVD, TVDSS, X, Y, LAT and LON, row by row. A column that cannot be read is only noted."""
    found = {}
    for role, name in _CURVES.items():
        columns, curves = position_columns(table, role), []
        for column in columns[:3]:
            with suppress(InputError):
                curves.append((column, _curve(replace(table, notes=[], remarks={}), column, role)))
        # Of a survey's two pairs of coordinates, that on the map says more than the offsets from the head.
        if role in ("x", "y"):
            curves.sort(key=lambda each: np.fmax.reduce(np.abs(each[1].values), initial=0) < 60_000)
        if curves:
            table.used[role], found[name] = curves[0][0].name, curves[0][1]
        elif columns:
            table.note(f"{columns[0].name} could not be read, so it does not help to place the hole.")
    return found


def with_bases(table: Table, curves: dict[str, Curve]) -> dict[str, Curve]:
    """`position_curves` with each row again below, for its base: from columns such as Base TVD, or else empty."""

    def at_bases(curve: Curve) -> Floats:
        name = curve.mnemonic.lower()
        headed = f"(?:base|bottom|bot|btm){name}{_UNIT} {name}(?:base|bottom|bot|btm){_UNIT}"
        for column in (each for each in table.columns if names_one_of(each.name, headed)):
            with suppress(InputError):
                factor = factor_between(without_datum(column.unit)[0], curve.unit) or 1
                return numbers(replace(table, notes=[], remarks={}), column, is_depth=True) * factor
        return np.full(len(curve.values), np.nan)

    return {name: replace(curve, values=np.r_[curve.values, at_bases(curve)]) for name, curve in curves.items()}


def stated_positions(
    table: Table, title: str, curves: dict[str, Curve], depth_m: Floats, rows: Ints
) -> tuple[StatedPositions, ...]:
    """One well's rows of `position_curves`, by increasing depth; nothing if the table has no such columns."""
    rows = rows[np.isfinite(depth_m[rows])]
    fullness = sum((np.isfinite(curve.values[rows]) for curve in curves.values()), np.zeros(len(rows)))
    if not fullness.any():
        return ()
    rows, fullness = rows[fullness > 0], fullness[fullness > 0]
    rows = rows[np.lexsort((-fullness, depth_m[rows]))]
    rows = rows[np.unique(depth_m[rows], return_index=True)[1]]
    own = {name: replace(curve, values=curve.values[rows]) for name, curve in curves.items()}
    return (StatedPositions(title, CurveSet(depth_m[rows], own, standard_length(table.depth_unit))),)


def read_positions(table: Table) -> list[Well]:
    """The table's wells, each with where its hole is at some measured depths. Of tops, only the sea bed is kept."""
    depth = metres(table, require(table, "depth", find(table, "depth", "top")), strict=True)
    take(table, "well")
    curves = position_curves(table)
    if not curves:
        raise table.refusal(
            "no column holds a TVD, a TVDSS or coordinates. Add one, or check what kind of file this is."
        )
    picks = take(table, "label")
    codes, names = labels(table, picks) if picks else (np.full(len(depth), -1), [])
    at_ground = np.isin(codes, [code for code, name in enumerate(names) if names_the_ground(name)])
    wells = []
    for name, rows in rows_by_well(table, with_value(table, depth, "depth")):
        stated = stated_positions(table, "the table of positions", curves, depth, rows)
        well = Well(name, NO_LOGS, stated_positions=stated)
        for height in 0 - well_path(well).tvdss(depth[rows[at_ground[rows]][:1]]) if at_ground[rows].any() else ():
            well = replace(well, site=Site(ground_m=round(float(height), 4) if np.isfinite(height) else None))
        wells.append(well)
    return wells
