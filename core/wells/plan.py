"""Where a well's head is, and where its hole goes as seen from above."""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Floats
from core.base.notes import FOOT_M, Length, Note, metres_in, warning
from core.wells.coordinates import Stations, by_kind, logged_survey, plan_stations
from core.wells.earth import east_north, grid_unit_m
from core.wells.stations import continued
from core.wells.trajectory import positions
from core.wells.vertical import SURVEY
from core.wells.well import CurveSet, Well

LARGEST_OFFSET_M = 15_000.0
"""Eastings and northings smaller than this, and than the hole is long, are measured from the well head."""

HEAD_SLACK_M = 50.0
DATUM_SLACK_M = 300.0
Place = tuple[float, float]


@dataclass(frozen=True)
class Plan:
    """The hole in metres east and north of the head, shape (stations, 2); and the head, projected and geographic."""

    offsets: Stations | None
    xy_m: Place | None
    lon_lat: Place | None
    notes: tuple[Note, ...]


def _place(first: float | None, second: float | None) -> Place | None:
    return None if first is None or second is None or not (first or second) else (float(first), float(second))


def _at(known: Stations, depth_m: Floats) -> Floats:
    return np.column_stack([continued(replace(known, values=each), depth_m) for each in known.values.T])


def offsets_at(offsets: Stations | None, depth_m: Floats) -> Floats:
    """Metres east and north of the head at any measured depths, shape (depths, 2)."""
    if offsets is None:
        return np.zeros((len(depth_m), 2))
    if offsets.depth_m[0] > 0:
        offsets = replace(offsets, depth_m=np.r_[0, offsets.depth_m], values=np.vstack([[0, 0], offsets.values]))
    return _at(offsets, depth_m)


def coarse(known: Stations) -> Stations:
    """A station for every 30 m, and the last. Over shorter steps, the rounding of coordinates passes for movement."""
    rows = np.union1d(np.unique(known.depth_m // 30, return_index=True)[1], [len(known.depth_m) - 1])
    return replace(known, depth_m=known.depth_m[rows], values=known.values[rows])


def _unit_by_closure(known: Stations, vertical: Stations | None, usual: float) -> float:
    """Metres or feet: whichever makes the sideways and the vertical steps add up to the length of the hole."""
    known = coarse(known)
    along, across = np.diff(known.depth_m), np.hypot(*np.diff(known.values, axis=0).T)
    # Steps that hardly move tell nothing, and a jump in the coordinates is no movement.
    moving = (across > 0.2 * along) & (across < 4 * along)
    if along[moving].sum() < 100:
        return usual
    along, across = along[moving], across[moving]
    if vertical is None:
        return usual if np.median(across * usual / along) <= 1.05 else FOOT_M
    down = np.diff(continued(vertical, known.depth_m))[moving]
    misfits = {unit: np.median(np.abs(np.hypot(across * unit, down) / along - 1)) for unit in (usual, 1.0, FOOT_M)}
    return next((unit for unit, misfit in misfits.items() if misfit < min(0.01, misfits[usual] / 5)), usual)


def _stated(curves: CurveSet, table: str, crs: str, vertical: Stations | None) -> tuple[Stations | None, ...]:
    """A table's eastings and northings in metres, and its longitudes and latitudes. No table means the logs."""
    kinds, found = by_kind(curves), list[Stations | None]()
    for keys in (("east", "north"), ("longitude", "latitude")):
        pair = [curve for key in keys for curve in kinds[key][:1]]
        source = table or f"the curves {' and '.join(curve.mnemonic for curve in pair)}"
        known = plan_stations(curves, pair, source, geographic=keys[0] != "east") if len(pair) == 2 else None
        if known and keys[0] == "east":
            on_grid = np.abs(known.values).max() > 4 * LARGEST_OFFSET_M
            unit = grid_unit_m(pair[0].unit, crs if on_grid else "")
            unit = unit or _unit_by_closure(known, vertical, metres_in(curves.depth_unit))
            known = replace(known, values=known.values * unit)
        found.append(known)
    return tuple(found)


def _is_from_head(known: Stations) -> bool:
    return bool((np.abs(known.values).max(axis=1) < np.minimum(known.depth_m + HEAD_SLACK_M, LARGEST_OFFSET_M)).all())


def _moves(known: Stations) -> bool:
    """Coordinates that never change are those of the head, and say nothing of the hole."""
    return bool(np.ptp(known.values, axis=0).any())


def _tied(surveyed: Stations, tie_in: Stations) -> Stations:
    """Offsets from the survey's angles, moved to pass through those that it states for its tie-in."""
    at = tie_in.depth_m[:1]
    share = np.clip(surveyed.depth_m / at[0], 0, 1) if at[0] > 0 else np.zeros(len(surveyed.depth_m))
    return replace(surveyed, values=surveyed.values + share[:, None] * (tie_in.values[0] - _at(surveyed, at)[0]))


def plan_of(well: Well, vertical: Stations | None, depth_m: Floats) -> Plan:
    """The well seen from above. The logs' coordinates come first, then the survey, then any other table's."""
    site, notes = well.site, list[Note]()
    xy, lon_lat = _place(site.x, site.y), _place(site.longitude, site.latitude)
    if xy:
        unit = grid_unit_m(site.xy_unit, site.crs) or 1.0
        xy = xy[0] * unit, xy[1] * unit
    tables = {"": well.logs} | {each.table: each.curves for each in well.stated_positions}
    stated = {table: _stated(curves, table, site.crs, vertical) for table, curves in tables.items()}
    grids = [grid for grid, _ in stated.values() if grid and not _is_from_head(grid)]
    degrees = [each for _, each in stated.values() if each]

    def shape_in(table: str) -> Stations | None:
        grid, geographic = stated.get(table, (None, None))
        if grid and _moves(grid):
            return grid
        if geographic and _moves(geographic):
            return replace(geographic, values=east_north(geographic.values, np.array(lon_lat or geographic.values[0])))
        return None

    survey = well.survey
    if survey is None and (kinds := by_kind(well.logs))["azimuth"] and (logged := logged_survey(well.logs, kinds)):
        survey = logged[0] if logged[0].azimuth_deg.any() else None
    surveyed = Stations(SURVEY, depth_m, positions(survey, depth_m)[:, 1::-1]) if survey else None
    angles_first = surveyed if well.survey else None
    written = shape_in(SURVEY)
    tie_in = stated.get(SURVEY, (None,))[0]
    if surveyed and well.survey and tie_in and tie_in.depth_m[-1] < well.survey.depth_m[-1] and well.survey.measured:
        written, angles_first = None, _tied(surveyed, tie_in) if _is_from_head(tie_in) else surveyed
    shapes = shape_in(""), written, angles_first, *map(shape_in, list(tables)[1:]), surveyed
    shape = next(filter(None, shapes), None)
    on_grid = any(shape is each for each in grids)
    if grids:
        grid = min(grids, key=lambda each: each.depth_m[0] if _moves(each) else 0)
        travelled = np.zeros(2) if on_grid or not _moves(grid) else offsets_at(shape, grid.depth_m[:1])[0]
        head, reach = grid.values[0] - travelled, grid.depth_m[0] * on_grid
        apart = float(np.hypot(*(head - xy))) if xy else np.inf
        if xy and apart > reach + DATUM_SLACK_M:
            said = f"The well is placed by {grid.source}. The coordinates of its head lie "
            notes.append(warning(said, Length(apart, ",.0f"), " from there, and were not used."))
        # A head that is stated stands if the hole could have run from it to the first of these coordinates.
        if not (on_grid and apart <= reach and reach > HEAD_SLACK_M):
            xy = _place(*head)
    if shape and on_grid and xy:
        shape = replace(shape, values=shape.values - xy)
    if degrees and not lon_lat:
        lon_lat = _place(*degrees[0].values[0])
    return Plan(shape, xy, lon_lat, tuple(notes))
