"""A study's wells on one plane."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Floats
from core.base.text import listed
from core.engine.engine import Engine
from core.engine.paths import PATH, path_of
from core.engine.stages import stage
from core.study.schema import Study
from core.wells import earth
from core.wells.path import WellPath

TRACE_POINTS = 24
LEAST_REACH_M = 5.0
MOST_DISTORTION = 0.01
"""A projection that stretches the distances between the wells by more than this share is not used for them."""

_NOWHERE = (np.nan, np.nan)


@dataclass(frozen=True)
class Places:
    """Where the study's wells are, in its order.

    Attributes
    ----------
    heads_m
        East and north, shape (wells, 2); NaN for a well that has no place on this plane.
    traces_m
        For each well, its hole seen from above; no points for one that stays under its head.
    origin
        The longitude and latitude at the plane's centre, or None where the wells' own projection is used.
    elsewhere
        Wells whose coordinates cannot be converted to the others'.
    turns
        For each well, the angle in radians, anticlockwise, from its own grid's north to the plane's.
    remarks
        What was converted or corrected.
    """

    heads_m: Floats
    traces_m: tuple[Floats, ...]
    origin: tuple[float, float] | None
    elsewhere: tuple[str, ...]
    turns: Floats
    remarks: tuple[str, ...] = ()


def _turned(offsets: Floats, angle: float) -> Floats:
    return offsets @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _with_signs_of_the_others(paths: list[WellPath]) -> list[WellPath]:
    """A well that lies a continent from the others, and among them once it is given their signs, lacks a minus."""
    given = np.array([path.lon_lat for path in paths if path.lon_lat]).reshape(-1, 2)
    signed = given[(given < 0).any(axis=1)]

    def mended(path: WellPath) -> WellPath:
        for other in signed if path.lon_lat else ():
            place = np.where(other < 0, -np.abs(path.lon_lat or _NOWHERE), path.lon_lat or _NOWHERE)
            if np.abs(place - other).max() < 2 and np.abs((place - path.lon_lat + 180) % 360 - 180).max() > 20:
                return replace(path, lon_lat=(float(place[0]), float(place[1])))
        return path

    return [mended(path) for path in paths] if len(signed) < len(given) else paths


def _projection_of(path: WellPath) -> int | None:
    """The EPSG code of the well's eastings and northings: as named, or as its longitude and latitude show."""
    if path.xy_m is None:
        return None
    named = earth.projection_code(path.crs, south=bool(path.lon_lat and path.lon_lat[1] < 0))
    return named or (earth.utm_zone_of(path.xy_m, path.lon_lat) if path.lon_lat else None)


def _on_globe(path: WellPath, code: int | None) -> Floats:
    """The head's longitude and latitude on WGS 84, and those of a point to its grid east; shape (2, 2)."""
    if path.xy_m and code and (path.crs or not path.lon_lat):
        return earth.transformed(np.array(path.xy_m) + np.array([[0, 0], [100, 0]]), code, earth.WGS84)
    place, datum = np.array([path.lon_lat or _NOWHERE, _NOWHERE]), earth.datum_code(path.geodetic_datum)
    if path.xy_m and code:
        beside = earth.transformed(np.array(path.xy_m) + np.array([[0, 0], [100, 0]]), code, earth.WGS84)
        place[1] = place[0] + beside[1] - beside[0]
    return earth.transformed(place, datum, earth.WGS84) if path.lon_lat and datum not in (None, earth.WGS84) else place


def _keeps_distances(plane_m: Floats, lon_lat: Floats) -> bool:
    """Whether the wells that have both lie as far apart on the plane as on the globe."""
    both = np.isfinite(plane_m + lon_lat).all(axis=1)
    if both.sum() < 2:
        return True
    true = np.hypot(*earth.east_north(lon_lat[both], lon_lat[both][0]).T)
    misfit = np.abs(np.hypot(*(plane_m[both] - plane_m[both][0]).T) - true)
    return bool((misfit <= earth.SAME_PLACE_M + MOST_DISTORTION * true).all())


def _projected(paths: list[WellPath], codes: list[int | None], globe: Floats) -> tuple[Floats, list[int]]:
    """The wells as `globe` has them, in the commonest projection; and those of them that were converted to it."""
    given = np.array([path.xy_m or _NOWHERE for path in paths])
    named = [
        (earth.projection_code(path.crs) and code) or "".join(filter(str.isalnum, path.crs.upper()))
        for path, code in zip(paths, codes, strict=True)
    ]
    systems = [name or code for name, code, path in zip(named, codes, paths, strict=True) if path.xy_m]
    # A named system is preferred to a zone that was worked out, whose datum is not known.
    counts = Counter(filter(None, systems))
    usual = max(counts, key=lambda system: (system in named, counts[system]), default=None)
    plane, converted = np.stack([given, given + np.array([100, 0])], axis=1), []
    target = earth.transformed(globe.reshape(-1, 2), earth.WGS84, usual) if isinstance(usual, int) else None
    for place, (path, name) in enumerate(zip(paths, named, strict=True)):
        there = np.full((2, 2), np.nan) if target is None else target[2 * place : 2 * place + 2]
        elsewhere = np.hypot(*(there[0] - given[place])) > earth.SAME_PLACE_M
        if not path.xy_m or (name != usual if name else elsewhere):
            plane[place] = there
            converted += [place] if np.isfinite(there[0, 0]) else []
    return plane, converted


@stage(PATH)
def well_places(engine: Engine, study: Study) -> Places:
    """The wells in their commonest projection or, if that places fewer or distorts them, on a plane in their midst."""
    given = [path_of(engine, study, name) for name in study.names]
    paths, names = _with_signs_of_the_others(given), study.names
    remarks = []
    if mended := [name for name, old, new in zip(names, given, paths, strict=True) if old is not new]:
        remarks.append(f"Given the other wells' signs of longitude and latitude: {listed(mended)}.")
    codes = [_projection_of(path) for path in paths]
    globe = np.array([_on_globe(path, code) for path, code in zip(paths, codes, strict=True)])
    plane, converted = _projected(paths, codes, globe)
    on_globe, origin = np.isfinite(globe[:, 0, 0]), None
    if on_globe.sum() > np.isfinite(plane[:, 0, 0]).sum() or not _keeps_distances(plane[:, 0], globe[:, 0]):
        centre = earth.middle(globe[on_globe, 0])
        plane = earth.east_north(globe.reshape(-1, 2), centre).reshape(-1, 2, 2)
        origin = float(centre[0]), float(centre[1])
    elif converted:
        remarks.append(f"Converted to the other wells' projection: {listed([names[place] for place in converted])}.")
    heads, east = plane[:, 0], plane[:, 1] - plane[:, 0]
    turns, traces = np.nan_to_num(np.arctan2(east[:, 1], east[:, 0])), []
    for path, head, turn in zip(paths, heads, turns, strict=True):
        offsets = _turned(path.offset(np.linspace(0, path.depth_m[-2], TRACE_POINTS)), turn)
        traces.append(head + offsets[: TRACE_POINTS if np.abs(offsets).max() > LEAST_REACH_M else 0])
    lost = [
        name
        for name, path, head in zip(names, paths, heads, strict=True)
        if np.isnan(head[0]) and "location" not in path.missing
    ]
    return Places(heads, tuple(traces), origin, tuple(lost), turns, tuple(remarks))


def place_at(engine: Engine, study: Study, name: str, depth_m: float | Floats) -> Floats:
    """Where on the plane of `well_places` a well is at this measured depth."""
    places, position = well_places(engine, study), study.names.index(name)
    return places.heads_m[position] + _turned(path_of(engine, study, name).offset(depth_m), places.turns[position])
