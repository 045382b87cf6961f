"""Longitude, latitude and map projections, through pyproj."""

import functools
import re
from typing import Any

import numpy as np

from core.base.arrays import Floats
from core.base.libraries import pyproj
from core.base.notes import FOOT_M
from core.wells.units import factor_between

WGS84 = 4326
US_SURVEY_FOOT_M = 1200 / 3937
SAME_PLACE_M = 1000.0
"""Geodetic datums put the same coordinates up to a few hundred metres apart."""

_DATUMS = {
    "WGS 84": r"wgs\W?(?:19)?84",
    "ED50": r"ed\W?(?:19)?50|european datum\W+(?:of )?1950",
    "ETRS89": r"etrs\W?(?:19)?89|euref\W?89",
    "NAD27": r"nad\W?(?:19)?27|north american datum\W+(?:of )?1927",
    "NAD83": r"nad\W?(?:19)?83|north american datum\W+(?:of )?1983",
    "GDA94": r"gda\W?(?:19)?94",
    "GDA2020": r"gda\W?2020",
    "AGD66": r"agd\W?(?:19)?66",
    "AGD84": r"agd\W?(?:19)?84",
    "SAD69": r"sad\W?(?:19)?69",
    "SIRGAS 2000": r"sirgas(?:\W?2000)?",
}
_UTM = re.compile(r"(utm|mga|amg)\W*(?:zone\W*)?(\d\d?)(?!\d)\W?(north|south|[c-x](?![a-z]))?")
_FILLERS = {
    "zone",
    "state",
    "plane",
    "stateplane",
    "spcs",
    "ftus",
    "us",
    "ft",
    "feet",
    "foot",
    "survey",
    "nadcon",
    "conus",
}


def east_north(lon_lat: Floats, origin: Floats) -> Floats:
    """Metres east and north of `origin`, with each place at its true distance and bearing. Both are in degrees.

    >>> east_north(np.array([[0.01, 0.0], [0.0, 0.01]]), np.zeros(2)).round().tolist()
    [[1113.0, 0.0], [0.0, 1106.0]]
    """
    plane = pyproj.Proj(proj="aeqd", lon_0=float(origin[0]), lat_0=float(origin[1]), ellps="WGS84")
    found = np.column_stack(plane(*lon_lat.T))
    return np.where(np.isfinite(found), found, np.nan)


def lon_lat_of(east_north_m: Floats, origin: Floats) -> Floats:
    """The inverse of `east_north`."""
    plane = pyproj.Proj(proj="aeqd", lon_0=float(origin[0]), lat_0=float(origin[1]), ellps="WGS84")
    found = np.column_stack(plane(*east_north_m.T, inverse=True))
    return np.where(np.isfinite(found), found, np.nan)


def middle(lon_lat: Floats) -> Floats:
    """The longitude and latitude in the midst of some places, which may lie on both sides of the date line."""
    turned = np.exp(1j * np.radians(lon_lat[:, 0])).mean()
    return np.array([np.degrees(np.angle(turned)), lon_lat[:, 1].mean()])


def _words(name: str) -> frozenset[str]:
    """A system's name without what differs from one spelling of it to the next."""
    name = name.lower().replace("_", " ")
    for datum, spellings in _DATUMS.items():
        name = re.sub(spellings, f" {datum.lower().replace(' ', '')} ", name)
    # The number after a state plane's name is its FIPS code.
    name = re.sub(r"(?:fips\W*)?\b\d{3,4}\W*$", "", name) if "nad" in name else name
    return frozenset(re.findall(r"[a-z0-9]+", name)) - _FILLERS


@functools.cache
def _codes_by_name(kind: str) -> dict[frozenset[str], list[int]]:
    found: dict[frozenset[str], list[int]] = {}
    for each in pyproj.database.query_crs_info("EPSG", [kind]):
        found.setdefault(_words(each.name), []).append(int(each.code))
    return found


def _by_code(name: str) -> Any:
    code = re.search(r"epsg\D{0,4}(\d{4,5})(?!\d)|^(\d{4,5})(?:\.0)?$", name.lower().strip())
    try:
        return pyproj.CRS.from_epsg(code[1] or code[2]) if code else None
    except pyproj.exceptions.CRSError:
        return None


def _datum_in(name: str) -> str:
    return next((datum for datum, spelled in _DATUMS.items() if re.search(spelled, name.lower().replace("_", " "))), "")


@functools.lru_cache(maxsize=256)
def datum_code(name: str) -> int | None:
    """The EPSG code of the longitudes and latitudes of a geodetic datum, as a header spells it; None if unknown.

    >>> datum_code("North American Datum 1927"), datum_code("local")
    (4267, None)
    """
    if not name:
        return None
    if coded := _by_code(name):
        return coded.geodetic_crs and coded.geodetic_crs.to_epsg()
    return next(iter(_codes_by_name("GEOGRAPHIC_2D_CRS").get(_words(_datum_in(name) or name), [])), None)


def utm_code(zone: int, *, south: bool) -> int:
    """The EPSG code of a UTM zone on WGS 84."""
    return (32700 if south else 32600) + zone


@functools.lru_cache(maxsize=256)
def projection_code(name: str, *, south: bool = False) -> int | None:
    """The EPSG code of a map projection, as a header spells it; None if that cannot be told.

    `south` gives the hemisphere of a UTM zone whose name does not. A zone with no known datum is on WGS 84.

    >>> [projection_code(name) for name in ("ED50 UTM31", "EPSG:28350", "NAD 27 Kansas South Zone", "Mine grid")]
    [23031, 28350, 26778, None]
    """
    if not name:
        return None
    if (coded := _by_code(name)) and coded.is_projected:
        return coded.to_epsg()
    codes = _codes_by_name("PROJECTED_CRS")
    if (utm := _UTM.search(name.lower().replace("_", " "))) and 1 <= (zone := int(utm[2])) <= 60:
        # The letter is a hemisphere, or a band of latitude: C to M lie south of the equator.
        south = utm[1] != "utm" or (utm[3][0] in "cdefghjklms" if utm[3] else south)
        spellings = f"UTM {zone}{'S' if south else 'N'}", f"MGA {zone}", f"AMG {zone}"
        named = (code for each in spellings for code in codes.get(_words(f"{_datum_in(name)} {each}"), ()))
        return next(named, utm_code(zone, south=south))
    # One state plane has a version in metres and one in feet, with the same origin.
    in_feet = bool(re.search(r"ft|feet|foot", name.lower()))
    return min(codes.get(_words(name), ()), key=lambda code: (axis_unit_m(code) != 1) != in_feet, default=None)


@functools.lru_cache(maxsize=256)
def axis_unit_m(code: int) -> float:
    """The length in metres of the unit that a projection counts in."""
    return float(pyproj.CRS.from_epsg(code).axis_info[0].unit_conversion_factor)


def grid_unit_m(unit: str, projection: str) -> float | None:
    """The length in metres of the unit of some eastings and northings; None if neither they nor their projection say.

    The US survey foot is 2 parts in a million longer than the foot, which is metres at a state plane's distances.

    >>> [round(grid_unit_m(*given), 7) for given in (("ft", "NAD27 Kansas South"), ("ftUS", ""), ("ft", ""))]
    [0.3048006, 0.3048006, 0.3048]
    """
    stated = factor_between(unit, "m")
    if stated not in (None, FOOT_M):
        return stated
    if "us" in unit.lower():
        return US_SURVEY_FOOT_M
    own = axis_unit_m(code) if (code := projection_code(projection)) else None
    if stated and own in (1, None):
        return US_SURVEY_FOOT_M if _datum_in(projection) == "NAD27" else stated
    return own


@functools.lru_cache(maxsize=256)
def _transformer(source: int, target: int) -> Any:
    # PROJ can be set to fetch a datum's grid, which would tell a server where the wells are.
    pyproj.network.set_network_enabled(False)
    return pyproj.Transformer.from_crs(source, target, always_xy=True)


def transformed(places: Floats, source: int, target: int) -> Floats:
    """Places, shape (places, 2), from one EPSG system into another: in metres, or as longitude and latitude."""
    before, after = (axis_unit_m(code) if _is_projected(code) else 1 for code in (source, target))
    found = np.column_stack(_transformer(source, target).transform(*(places / before).T)) * after
    return np.where(np.isfinite(found), found, np.nan)


@functools.lru_cache(maxsize=256)
def _is_projected(code: int) -> bool:
    return bool(pyproj.CRS.from_epsg(code).is_projected)


def utm_zone_of(xy_m: tuple[float, float], lon_lat: tuple[float, float]) -> int | None:
    """The EPSG code of the UTM zone in which these are one place, if there is one. A survey may overstep its zone."""
    own = int((lon_lat[0] + 180) // 6)
    for zone in (own, own - 1, own + 1):
        code = utm_code(zone % 60 + 1, south=lon_lat[1] < 0)
        if np.hypot(*(transformed(np.array([lon_lat]), WGS84, code)[0] - xy_m)) < SAME_PLACE_M:
            return code
    return None


def is_used_at(code: int, longitude: float, latitude: float) -> bool:
    """Whether a place lies within a few degrees of where a coordinate system is meant for."""
    west, south, east, north = pyproj.CRS.from_epsg(code).area_of_use.bounds
    width = (east - west) % 360 or 360
    return bool(south - 3 <= latitude <= north + 3 and (longitude - west + 3) % 360 <= width + 6)
