"""Well heads: where each well stands, and how high its depth zero is."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from core.base.arrays import Floats
from core.files.angles import degrees_in
from core.files.cells import is_blank, is_number, labels, numbers
from core.files.contents import Role
from core.files.formats.header import HIGHEST_M, LOWEST_M, ground_under
from core.files.headings import names_one_of, without_datum
from core.files.table import Column, Table
from core.files.tables.columns import DEPTH_UNITS, ROLE_TITLES, find, require, take, unit_by_row, unit_for
from core.files.tables.rows import rows_by_well
from core.wells.hemisphere import with_signs
from core.wells.site import Site
from core.wells.units import factor_between
from core.wells.well import NO_LOGS, Well

_TEXT = {
    "crs": r"crs coord(?:inate)?(?:ref(?:erence)?)?sys(?:tem)? projection epsg(?:code)? (?:wlb)?utmzone",
    "geodetic_datum": r"(?:wlb)?geodeticdatum",
    "field": r"(?:wlb)?field(?:name)? campo",
    "company": r"(?:wlb)?(?:drilling)?operator company",
    "state": r"state|province",
    "country": r"country",
    "lease": r"lease(?:name)?",
}


def _pair(table: Table, first: Role, second: Role) -> tuple[Column, Column] | None:
    return (require(table, first), require(table, second)) if find(table, first, second) else None


def angles_in(table: Table, column: Column, role: Role) -> Floats:
    """A column of latitudes or of longitudes, in decimal degrees."""
    most = 90 if role == "latitude" else 360
    codes, texts = labels(table, column)
    if all(is_blank(text) or (is_number(text) and not re.search("[NSEW]$", text.upper())) for text in texts):
        codes, values = pd.factorize(numbers(table, column))
        texts = [f"{value:.10f}".rstrip("0").rstrip(".") for value in values]
    angles = [np.nan if is_blank(text) else degrees_in(text, most) for text in texts]
    if None in angles:
        code = angles.index(None)
        cause = (
            f"{column.name}: '{texts[code][:40]}' is not a {ROLE_TITLES[role]}. Write it as 58.44 or 58° 26' 24\" N."
        )
        raise table.refusal(cause, int(np.argmax(codes == code)))
    values = np.array([*angles, np.nan], dtype=float)[codes]
    return np.where(values > 180, values - 360, values)


def _unit(table: Table, column: Column, role: Role) -> str:
    unit = without_datum(unit_for(column, role))[0]
    if unit and not factor_between(unit, "m"):
        prompt = f"{column.name} is in '{unit}', which is not a known length. Which unit is it in?"
        raise table.question(prompt, f"units.{column.name}", DEPTH_UNITS)
    return unit


def _heights(table: Table, column: Column, role: Role, xy_unit: str) -> Floats:
    values = numbers(table, column, strict=role == "elevation")
    unit = table.answers.depth_unit or _unit(table, column, role)
    if not unit and (by_row := unit_by_row(table, column)) is not None:
        unit, values = "m", values * by_row
    unit = unit or table.depth_unit
    if not unit and (factor_between(xy_unit, "m") or 1) != 1:
        raise table.question(f"{column.name} has no unit. Which is it in?", "depth_unit", DEPTH_UNITS)
    if not unit:
        unit, table.depth_assumed = "m", True
        table.note(f"{column.name} has no unit, so metres were assumed.")
    table.depth_unit, values = unit, values * (factor_between(unit, "m") or 1)
    if role == "elevation" and len(wrong := np.flatnonzero((values < LOWEST_M) | (values > HIGHEST_M))):
        cause = f"{column.name} is {column.shown(wrong[0])} {unit}, and no rig stands at that height above sea level."
        raise table.refusal(f"{cause} Correct it or its unit.", wrong[0])
    return values


def _texts(table: Table, patterns: str) -> list[str]:
    column = next((each for each in table.columns if names_one_of(each.name, patterns)), None)
    codes, texts = labels(table, column) if column else (np.full(len(table.lines), -1), [])
    prefix = re.search("utm|epsg", column.name.lower()) if column else None
    texts = [f"{prefix[0].upper()} {text}" if prefix and text[0].isdigit() else text for text in texts]
    return [texts[code] if code >= 0 else "" for code in codes]


def read_heads(table: Table) -> list[Well]:
    """The table's wells, each with its site. A well at 0, 0 has no location."""
    x = y = north = east = elevation = np.full(len(table.lines), np.nan)
    unit = ""
    if pair := _pair(table, "x", "y"):
        x, y = (numbers(table, column, is_depth=True, strict=True) for column in pair)
        unit = "" if factor_between(pair[0].unit, "deg") else _unit(table, pair[0], "x") or _unit(table, pair[1], "y")
        if factor_between(pair[0].unit, "deg") or (not unit and _like_degrees(x, y)):
            table.note(f"{pair[0].name} and {pair[1].name} were read as longitude and latitude.")
            x, y, east, north = north, east, x, y
    if pair := _pair(table, "latitude", "longitude"):
        north, east = angles_in(table, pair[0], "latitude"), angles_in(table, pair[1], "longitude")
    has_place = bool(table.used)
    grounded = take(table, "ground"), take(table, "water_depth")
    height = take(table, "elevation") if table.used else require(table, "elevation")
    if not height and "elevation" not in table.answers.columns and has_place:
        height = take(table, "elevation", next((each for each in table.columns if names_one_of(each.name, "z")), None))
    if height:
        elevation = _heights(table, height, "elevation", unit)
    ground = _heights(table, grounded[0], "ground", unit) if grounded[0] else np.full(len(table.lines), np.nan)
    if grounded[1]:
        water = np.abs(_heights(table, grounded[1], "water_depth", unit))
        ground = np.where(water > 0, -water, ground)
    elif height and not grounded[0] and "collar" in height.name.lower():
        ground = elevation
    projected, geographic = np.abs(x) + np.abs(y) > 0, np.abs(north) + np.abs(east) > 0
    if has_place and len(nowhere := np.flatnonzero(~projected & ~geographic)):
        table.note(f"Wells at 0, 0 or with no coordinates have no location ({table.places(nowhere)}).")
    if not find(table, "well") and len(table.lines) > 1:
        require(
            table, "well", next((each for each in table.columns if names_one_of(each.name, "name nome nombre")), None)
        )
    texts = {name: _texts(table, patterns) for name, patterns in _TEXT.items()}

    def site_at(row: int) -> Site:
        site = replace(Site(), **{name: column[row] for name, column in texts.items()})  # type: ignore[arg-type]
        if site.crs and site.geodetic_datum not in site.crs and not site.crs.startswith("EPSG"):
            site = replace(site, crs=f"{site.geodetic_datum} {site.crs}")
        if projected[row]:
            site = replace(site, x=float(x[row]), y=float(y[row]), xy_unit=unit)
        if geographic[row]:
            site = replace(site, latitude=float(north[row]), longitude=float(east[row]))
        if height and np.isfinite(elevation[row]):
            site = replace(site, elevation_m=float(elevation[row]), elevation_source=height.name)
        if np.isfinite(ground[row]) and ground[row]:
            site = replace(site, ground_m=ground_under(float(ground[row]), site.elevation_m))
        return with_signs(site)

    wells = []
    for name, rows in rows_by_well(table, np.ones(len(table.lines), dtype=bool)):
        site = site_at(rows[0])
        if other := next((row for row in rows[1:] if site_at(row) != site), None):
            cause = f"well '{name}' is also on {table.places(rows[:1])}, with other values. Keep one row for each well."
            raise table.refusal(cause, other)
        wells.append(Well(name, NO_LOGS, site=site))
    return wells


def _like_degrees(x: Floats, y: Floats) -> bool:
    """Whether coordinates with no unit are too small for a grid, and have the decimals of degrees."""
    known = np.isfinite(x + y)
    x, y = x[known], y[known]
    return bool(known.any() and np.abs(x).max() <= 180 and np.abs(y).max() <= 90 and (x.round(1) != x).any())
