"""The course of a hole from its deviation survey, by minimum curvature.

The hole is a circular arc between stations. It is vertical at the depth reference unless the survey starts there or
`starts_slanted`, and runs straight on below the last station.
"""

import numpy as np

from core.base.arrays import Floats
from core.wells.well import Survey


def starts_slanted(survey: Survey) -> bool:
    """Whether the first station is too near the head for the hole to have built its angle, as in a mine's holes."""
    return bool(
        len(survey.depth_m) and survey.depth_m[0] <= 60 and survey.inclination_deg[0] > survey.depth_m[0] / 3 + 5
    )


def _stations(survey: Survey) -> tuple[Floats, Floats]:
    """Measured depths and unit tangents (north, east, down), shape (stations, 3), from the depth reference down."""
    depth, first = np.unique(survey.depth_m, return_index=True)
    inclination, azimuth = np.radians(survey.inclination_deg[first]), np.radians(survey.azimuth_deg[first])
    tangents = np.column_stack(
        [np.sin(inclination) * np.cos(azimuth), np.sin(inclination) * np.sin(azimuth), np.cos(inclination)]
    )
    if not len(depth) or depth[0] > 0:
        return np.r_[0.0, depth], np.vstack([tangents[0] if starts_slanted(survey) else [0.0, 0.0, 1.0], tangents])
    return depth, tangents


def _chord(start: Floats, end: Floats, length_m: Floats) -> Floats:
    """How far north, east and down arcs with these end tangents and lengths go."""
    half_dogleg = np.arcsin(np.minimum(np.linalg.norm(end - start, axis=-1) / 2, 1))
    return (start + end) * (length_m / 2 * np.sinc(half_dogleg / np.pi) / np.cos(half_dogleg))[..., None]


def _follow(survey: Survey, depth_m: Floats) -> tuple[Floats, Floats]:
    """The position (north, east, down) and the tangent at each measured depth."""
    stations, tangents = _stations(survey)
    position = np.cumsum([[0, 0, stations[0]], *_chord(tangents[:-1], tangents[1:], np.diff(stations))], axis=0)
    above = np.maximum(np.searchsorted(stations, depth_m, side="right") - 1, 0)
    below = np.minimum(above + 1, len(stations) - 1)
    along = depth_m - stations[above]
    share = np.clip(along / np.where(below > above, stations[below] - stations[above], np.inf), 0, 1)[..., None]
    start, end = tangents[above], tangents[below]
    turn = 2 * np.arcsin(np.minimum(np.linalg.norm(end - start, axis=-1, keepdims=True) / 2, 1)) / np.pi
    here = ((1 - share) * np.sinc((1 - share) * turn) * start + share * np.sinc(share * turn) * end) / np.sinc(turn)
    return position[above] + _chord(start, here, along), here


def positions(survey: Survey, depth_m: Floats) -> Floats:
    """Metres north of, east of and below the depth reference at each measured depth, shape (depths, 3)."""
    return _follow(survey, np.asarray(depth_m, dtype=float))[0]


def true_vertical_depth(survey: Survey, depth_m: Floats) -> Floats:
    """Metres below the depth reference at each measured depth.

    >>> slant = Survey(np.array([0.0, 100.0]), np.array([60.0, 60.0]), np.zeros(2))
    >>> true_vertical_depth(slant, np.array([50.0, 200.0])).round(6).tolist()
    [25.0, 100.0]
    """
    return positions(survey, depth_m)[..., 2]


def inclination_at(survey: Survey, depth_m: Floats) -> Floats:
    """The hole's angle from vertical, in degrees, at each measured depth."""
    tangent = _follow(survey, np.asarray(depth_m, dtype=float))[1]
    return np.degrees(np.arctan2(np.hypot(tangent[..., 0], tangent[..., 1]), tangent[..., 2]))
