"""A study's wells on one plane."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats
from core.engine.engine import Engine
from core.engine.paths import PATH, path_of
from core.engine.stages import stage
from core.study.schema import Study
from core.wells.earth import east_north, middle

TRACE_POINTS = 24
LEAST_REACH_M = 5.0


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
        The longitude and latitude that the plane touches, or None where the wells' own projection is used.
    elsewhere
        Wells that have coordinates only of the other kind, or in another projection.
    """

    heads_m: Floats
    traces_m: tuple[Floats, ...]
    origin: tuple[float, float] | None
    elsewhere: tuple[str, ...]


@stage(PATH)
def well_places(engine: Engine, study: Study) -> Places:
    """The wells in projected coordinates or, if more of them can be placed so, in geographic ones."""
    paths = [path_of(engine, study, name) for name in study.names]
    projected = np.array([path.xy_m or (np.nan, np.nan) for path in paths])
    geographic = np.array([path.lon_lat or (np.nan, np.nan) for path in paths])
    # Two projections, such as neighbouring UTM zones, put the same numbers on different places.
    systems = [path.crs for path in paths if path.xy_m and path.crs]
    usual = max(dict.fromkeys(systems), key=systems.count, default="")
    projected[[path.crs not in ("", usual) for path in paths]] = np.nan
    on_globe = np.isfinite(geographic[:, 0])
    heads, origin = projected, None
    if on_globe.sum() > np.isfinite(projected[:, 0]).sum():
        centre = middle(geographic[on_globe])
        heads, origin = east_north(geographic, centre), (float(centre[0]), float(centre[1]))
    traces = []
    for path, head in zip(paths, heads, strict=True):
        offsets = path.offset(np.linspace(0, path.depth_m[-2], TRACE_POINTS))
        traces.append(head + offsets[: TRACE_POINTS if np.abs(offsets).max() > LEAST_REACH_M else 0])
    lost = [
        name
        for name, path, head in zip(study.names, paths, heads, strict=True)
        if np.isnan(head[0]) and "location" not in path.missing
    ]
    return Places(heads, tuple(traces), origin, tuple(lost))


def place_at(engine: Engine, study: Study, name: str, depth_m: float) -> Floats:
    """Where on the plane of `well_places` a well is at this measured depth."""
    return well_places(engine, study).heads_m[study.names.index(name)] + path_of(engine, study, name).offset(depth_m)
