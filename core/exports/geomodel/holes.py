"""Each well's head and hole on one map grid, which all of the geomodeller's files share."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.analysis.field.places import place_at, well_places
from core.base.arrays import Floats
from core.base.text import listed
from core.engine.engine import Engine
from core.engine.paths import PATH, path_of
from core.engine.reads import WHOLE_WELL
from core.engine.stages import stage
from core.study.schema import Study
from core.wells import earth

DECIMALS = 3
PLACE_DIGITS = 11
"""The significant figures that hold a northing to its last decimal."""

STRAIGHT_M = 0.005
"""A path is given by as few stations as keep straight lines between them this close to it."""


@dataclass(frozen=True)
class Grid:
    """The coordinate system's name, or "" if no file gives it; its unit in metres; and what was done to reach it.

    `zone` is the EPSG code of the UTM zone that wells with only longitudes and latitudes are projected into.
    """

    name: str
    unit_m: float = 1.0
    zone: int | None = None
    remarks: tuple[str, ...] = ()

    @property
    def unit(self) -> str:
        return "m" if self.unit_m == 1 else "ftUS" if np.isclose(self.unit_m, earth.US_SURVEY_FOOT_M, 1e-7) else "ft"


@stage(PATH)
def study_grid(engine: Engine, study: Study) -> Grid:
    """The wells' commonest projection, as on the map, in its own unit. Failing that, their UTM zone."""
    places = well_places(engine, study)
    if places.origin:
        zone, south = int((places.origin[0] + 180) // 6) % 60 + 1, places.origin[1] < 0
        code = earth.utm_code(zone, south=south)
        name = f"WGS 84 / UTM zone {zone}{'S' if south else 'N'} (EPSG {code})"
        remark = f"X and Y were projected from longitude and latitude into {name}."
        paths = {well: path_of(engine, study, well) for well in study.names}
        if unsure := [
            well for well, path in paths.items() if path.lon_lat and not earth.datum_code(path.geodetic_datum)
        ]:
            remark += f" No datum is known for {listed(unsure)}: WGS 84 was assumed, which can be 200 m out."
        return Grid(name, zone=code, remarks=(*places.remarks, remark))
    own = [
        (path.crs, engine.loaded_or_empty(study, name).site.xy_unit)
        for name, head in zip(study.names, places.heads_m, strict=True)
        if (path := path_of(engine, study, name)).xy_m and np.allclose(head, path.xy_m, rtol=0)
    ]
    name = next((crs for crs, _ in Counter(crs for crs, _ in own if crs).most_common(1)), "")
    unit = next((unit for crs, unit in own if crs == name), "")
    return Grid(name, earth.grid_unit_m(unit, name) or 1.0, remarks=places.remarks)


def grid_xy(engine: Engine, study: Study, name: str, depth_m: Floats) -> Floats:
    """X and Y in the unit of `study_grid`, shape (depths, 2). They are NaN for a well with no place on it."""
    grid, origin = study_grid(engine, study), well_places(engine, study).origin
    xy = place_at(engine, study, name, depth_m)
    if grid.zone and origin:
        xy = earth.transformed(earth.lon_lat_of(xy, np.array(origin)), earth.WGS84, grid.zone)
    return (xy / grid.unit_m).round(DECIMALS)


def lacking(engine: Engine, study: Study, name: str) -> list[str]:
    """What a well lacks to be placed in a model. A well with no survey is placed, as a vertical one."""
    found = {
        "location": grid_xy(engine, study, name, np.zeros(1))[0, 0],
        "elevation": path_of(engine, study, name).tvdss(0.0),
    }
    return [what for what, value in found.items() if np.isnan(value)]


def total_depth(engine: Engine, study: Study, name: str) -> float:
    """The deepest measured depth of the well's logs, survey and tops."""
    well = engine.whole(study, name)
    parts: tuple[ArrayLike, ...] = (
        well.logs.depth_m,
        well.survey.depth_m if well.survey else [],
        well.tops.top_m if well.tops else [],
    )
    return float(np.concatenate([[0.0], *parts]).max())


def _corners(depth: Floats, points: Floats) -> list[int]:
    """The rows that straight lines must join to pass within `STRAIGHT_M` of all the points (Douglas and Peucker)."""
    kept, spans = {0, len(depth) - 1}, [(0, len(depth) - 1)]
    while spans:
        first, last = spans.pop()
        share = (depth[first:last] - depth[first]) / (depth[last] - depth[first])
        off = np.linalg.norm(points[first:last] - points[first] - np.outer(share, points[last] - points[first]), axis=1)
        if off.max() > STRAIGHT_M:
            kept.add(middle := first + int(off.argmax()))
            spans += [(first, middle), (middle, last)]
    return sorted(kept)


@stage(PATH | WHOLE_WELL, one_well=True)
def stations(engine: Engine, study: Study, name: str) -> Floats:
    """The measured depths that describe the well's path, from its head to its `total_depth`."""
    path, end = path_of(engine, study, name), total_depth(engine, study, name)
    depth = np.union1d(
        path.depth_m[(path.depth_m > 0) & (path.depth_m < end)].round(DECIMALS), [0, round(end, DECIMALS)]
    )
    if len(depth) < 3:
        return depth
    return depth[_corners(depth, np.column_stack([path.offset(depth), path.vertical(depth)]))]


def placing_notes(engine: Engine, study: Study) -> list[str]:
    """What a geomodeller must know of where the wells are."""
    grid, gaps = study_grid(engine, study), {name: lacking(engine, study, name) for name in study.names}
    placed, notes = [name for name in study.names if not gaps[name]], list(grid.remarks)
    if placed and not grid.name:
        notes.append("No file names the coordinate system of X and Y.")
    if upright := [name for name in placed if not path_of(engine, study, name).source]:
        notes.append(f"With no survey, these are written as vertical: {listed(upright, len(upright))}.")
    for what in ("location", "elevation"):
        if names := [name for name in study.names if what in gaps[name]]:
            notes.append(f"With no {what}, these have no RMS file and no path file: {listed(names, len(names))}.")
    return notes
