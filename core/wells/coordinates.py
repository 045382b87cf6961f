"""Curves and columns that say where a hole goes: vertical depth, eastings and northings, latitude and longitude."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.notes import FOOT_M, metres_in
from core.wells.units import factor_between
from core.wells.well import Curve, CurveSet, Survey

STEP_M = 2.0
"""Straight lines between stations this close miss the sharpest dogleg by a few millimetres."""

Datum = Literal["tvd", "tvdss", "unknown"]
"""What vertical depths are counted from: measured depth zero, sea level, or some level that is not known."""

_UNIT = r"(?:M|FT|F)?"
_NAMES = {
    "tvd": rf"(?:DEPTH|DEPT)?(?:TVD|DVER|TRUEVERTICALDEPTH|VERTICALDEPTH)(?:R?KB|RT|DF|BRT|DEPTH|E|\d)?{_UNIT}",
    "tvdss": rf"(?:DEPTH|DEPT)?(?:TVDSS|SSTVD|TVDMSL|TVDLAT|TVDSUBSEA|SUBSEA|Z|ZLOC|ZCOORD|ELEV|ELEVATION)\d?{_UNIT}",
    "unknown": rf"(?:DEPTH|DEPT)?TVD(?:B?ML|B?SF|SB|B?GL|SRD|SD){_UNIT}",
    "east": rf"(?:X|XLOC|XCOORD|XOFFSET|UTMX|UTME|XUTM|EAST|EASTING){_UNIT}",
    "north": rf"(?:Y|YLOC|YCOORD|YOFFSET|UTMY|UTMN|YUTM|NORTH|NORTHING){_UNIT}",
    "latitude": r"LAT|LATI|LATITUDE",
    "longitude": r"LON|LONG|LONGITUDE",
    "inclination": r"DEVI?|DEVIATION|HDEV|SDEV|INCL?|INCLINATION",
    "azimuth": r"HAZI|HAZ|HAZIM|AZIM?|AZIMUTH",
}
_VERTICAL_DEPTH = re.compile(r"\b(?:true )?vert(?:ical|\.)? depth|\btvd(?:ss)?\b")
_ABOUT_VERTICAL_DEPTH = re.compile(
    r"\b(?:error|uncert\w*|thick\w*|diff\w*|increment|shift|target|plan\w*|of|to|at|in)\b"
)
_DESCRIBED_DATUMS: dict[Datum, re.Pattern[str]] = {
    "tvdss": re.compile(r"sub.?sea|sea.?level|\b(?:tvd)?(?:ss|msl)\b"),
    "unknown": re.compile(r"mud.?line|sea.?(?:bed|floor)|ground|seismic"),
}


@dataclass(frozen=True)
class Stations:
    """Values at some measured depths, and what gave them. `remark` says what had to be corrected in them."""

    source: str
    depth_m: Floats
    values: Floats
    remark: str = ""


@dataclass(frozen=True)
class VerticalDepths(Stations):
    """Vertical depths in metres, positive down.

    `either_sign` says that the hole is too level to show which is down. `doubt_m` is by how much they may all be wrong,
    since nothing states the depth of their first station.
    """

    datum: Datum = "tvd"
    either_sign: bool = False
    doubt_m: float = 0.0


def _kind(curve: Curve) -> str:
    """Which of `_NAMES` a curve is, by its mnemonic or else by its description; "" for none."""
    letters, words = re.sub(r"[\W_]", "", curve.mnemonic.upper()), curve.description.lower()
    kind = next((kind for kind, names in _NAMES.items() if re.fullmatch(names, letters)), "")
    described = _VERTICAL_DEPTH.search(words) and not _ABOUT_VERTICAL_DEPTH.search(words)
    if kind == "tvd" or (not kind and described and (not curve.unit or factor_between(curve.unit, "m"))):
        return next((datum for datum, said in _DESCRIBED_DATUMS.items() if said.search(words)), "tvd")
    return kind


def by_kind(logs: CurveSet) -> dict[str, list[Curve]]:
    """The curves that say where the hole goes, under what each says."""
    found: dict[str, list[Curve]] = {kind: [] for kind in _NAMES}
    for curve in logs.curves.values():
        if not curve.classes and " (run " not in curve.mnemonic and (kind := _kind(curve)):
            found[kind].append(curve)
    return found


def _thinned(depth_m: Floats, known: Bools) -> Ints:
    """A known row for every `STEP_M`, and the last."""
    rows = np.flatnonzero(known)
    return np.union1d(rows[np.unique(depth_m[rows] // STEP_M, return_index=True)[1]], rows[-1:])


def _fillers(depth_m: Floats, values: Floats) -> Bools:
    """The zeros that stand for no value. One that the hole could reach from its neighbours is a depth."""
    zero, rows = values == 0, np.flatnonzero(np.isfinite(values) & (values != 0))
    if zero.sum() != 1 or not len(rows):
        return zero
    nearest = rows[np.argmin(np.abs(depth_m[rows] - depth_m[zero]))]
    return zero & (abs(values[nearest]) * FOOT_M > 1.05 * np.abs(depth_m - depth_m[nearest]))


def _factors(curve: Curve, logs: CurveSet) -> list[float]:
    """What may turn the curve into metres, the likeliest first. With no unit it is in that of the depths."""
    return list(dict.fromkeys([factor_between(curve.unit, "m") or metres_in(logs.depth_unit), 1.0, FOOT_M]))


def _slopes(depth_m: Floats, values: Floats) -> Floats:
    """Each over enough hole, where there is that much, for the rounding of a file's depths not to matter."""
    ahead = np.minimum(np.searchsorted(depth_m, depth_m + 10 * STEP_M), len(depth_m) - 1)
    behind = np.flatnonzero(np.r_[True, ahead[1:] > ahead[:-1]] & (ahead > np.arange(len(ahead))))
    return (values[ahead[behind]] - values[behind]) / (depth_m[ahead[behind]] - depth_m[behind])


def vertical_depths(logs: CurveSet, curve: Curve, datum: Datum, source: str) -> VerticalDepths | str:
    """A curve of vertical depth, whatever sign the file gives it; or why it cannot be one, "" if that is plain.

    No hole drops faster than it is drilled, which settles a wrong unit and tells a vertical depth from a namesake.
    """
    rows = _thinned(logs.depth_m, np.isfinite(curve.values) & ~_fillers(logs.depth_m, curve.values))
    depth, values = logs.depth_m[rows], curve.values[rows]
    if len(rows) == 1 and datum == "tvd" and depth[0] > 0:
        depth, values = np.r_[0, depth], np.r_[0, values]
    # One value throughout is a level hole's TVD, but under a name such as ELEV it is the height of the rig.
    if len(depth) < 2 or not (np.ptp(values) or ("TVD" in source and abs(values[0]) < depth[0] and len(depth) > 20)):
        return ""
    slopes, stated = _slopes(depth, values), factor_between(curve.unit, "m")
    steepest, factors = np.quantile(np.abs(slopes), 0.95), _factors(curve, logs)
    possible = [factor for factor in factors if steepest * factor <= 1.05]
    if not possible:
        return f"{source} changes faster than the hole is drilled, and was not used."
    within = [factor for factor in possible if (np.abs(values) * factor <= 1.01 * depth + 5).all()]
    if datum == "tvd":
        possible, datum = (within, datum) if within else (possible, "unknown")
    # A stated unit that is possible gives way only to one in which the hole is vertical to the last digits.
    upright = (each for each in possible if abs(steepest * each - 1) < (0.003 if stated else 0.01))
    factor = next(upright, possible[0])
    steep = slopes[np.abs(slopes) * factor > 0.5]
    sign = np.sign(np.median(steep if len(steep) else values)) or 1
    remark = ""
    if stated and factor != stated:
        remark = f"{source} is labelled {curve.unit}, but can only be in {'m' if factor == 1 else 'ft'}: read so."
    return VerticalDepths(source, depth, values * factor * sign, remark, datum, datum != "tvd" and not len(steep))


def plan_stations(logs: CurveSet, pair: list[Curve], source: str, *, geographic: bool) -> Stations | None:
    """Two curves as east and north in the file's unit, or as longitude and latitude, shape (stations, 2).

    Coordinates of 0, 0 are no place.
    """
    values = np.column_stack([curve.values for curve in pair])
    known = np.isfinite(values).all(axis=1)
    from_head = not geographic and values[known].any() and np.abs(values[known]).max() < 50_000
    rows = _thinned(logs.depth_m, np.asarray(known if from_head else known & values.any(axis=1)))
    if not len(rows) or (geographic and (np.abs(values[rows]) > [360, 90]).any()):
        return None
    return Stations(source, logs.depth_m[rows], values[rows])


def logged_survey(logs: CurveSet, curves: dict[str, list[Curve]]) -> tuple[Survey, str] | None:
    """The hole's angles where the logs have them as curves, and the name of its inclination."""
    for curve in curves["inclination"]:
        to_degrees = factor_between(curve.unit, "deg") if curve.unit else 1.0
        rows = _thinned(logs.depth_m, np.isfinite(curve.values))
        if not to_degrees or len(rows) < 2:
            continue
        inclination = curve.values[rows] * to_degrees
        azimuth = 0 * inclination
        # The dip of beds has some of the same names, and jumps about as no hole can.
        if inclination.min() < 0 or inclination.max() > 130 or np.quantile(np.abs(np.diff(inclination)), 0.8) > 3:
            continue
        for other in curves["azimuth"][:1]:
            if np.isfinite(other.values[rows]).all():
                azimuth = other.values[rows] * (factor_between(other.unit, "deg") or 1)
        return Survey(logs.depth_m[rows], inclination, azimuth), curve.mnemonic
    return None
