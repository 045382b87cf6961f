"""Where a well's hole is at each measured depth, from whatever the well has that says so."""

import re
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from core.base.arrays import Floats
from core.base.notes import Note
from core.wells.coordinates import Stations, VerticalDepths
from core.wells.plan import Place, coarse, offsets_at, plan_of
from core.wells.stations import continued, end_slope
from core.wells.vertical import vertical_of
from core.wells.well import Well

FAR_M = 20_000.0
_GROUND = re.compile(
    r"(?:top\W+)?(?:sea\W?(?:bed|floor|bottom)|mud\W?line|water\W?bottom|ground(?:\W?level)?)(?:\W+top)?"
)


@dataclass(frozen=True)
class WellPath:
    """A hole as straight lines between stations. What is not known is NaN or None.

    Attributes
    ----------
    depth_m, tvd_m, tvdss_m
        Of each station: along the hole, below measured depth zero, and below sea level.
    vertical_m
        Each station's depth below some level. It is always known, and so serves for vertical thickness.
    offset_m
        East and north of the head, shape (stations, 2).
    xy_m, lon_lat
        The head, in projected and in geographic coordinates.
    source, elevation_source
        What gave the vertical depths and the elevation, in words. With no `source`, the hole is taken as vertical.
    ground_m
        The height of the ground above sea level; offshore, that of the sea bed, which is negative.
    crs, geodetic_datum
        The projection of `xy_m` and the datum of `lon_lat`, as the files name them, if they do.
    notes
        Where the evidence disagrees, and what was corrected or could not be used.
    """

    depth_m: Floats
    tvd_m: Floats
    tvdss_m: Floats
    vertical_m: Floats
    offset_m: Floats
    xy_m: Place | None
    lon_lat: Place | None
    elevation_m: float | None
    source: str
    elevation_source: str
    crs: str
    ground_m: float | None = None
    geodetic_datum: str = ""
    notes: tuple[Note, ...] = ()

    def _at(self, values: Floats, depth_m: ArrayLike) -> Floats:
        return np.interp(np.asarray(depth_m, dtype=float), self.depth_m, values, left=np.nan, right=np.nan)

    def tvd(self, depth_m: ArrayLike) -> Floats:
        """Metres below measured depth zero."""
        return self._at(self.tvd_m, depth_m)

    def tvdss(self, depth_m: ArrayLike) -> Floats:
        """Metres below sea level, positive down."""
        return self._at(self.tvdss_m, depth_m)

    def vertical(self, depth_m: ArrayLike) -> Floats:
        return self._at(self.vertical_m, depth_m)

    def offset(self, depth_m: ArrayLike) -> Floats:
        """Metres east and north of the head, shape (depths, 2)."""
        return np.stack([self._at(each, depth_m) for each in self.offset_m.T], axis=-1)

    def xy(self, depth_m: ArrayLike) -> Floats:
        """Easting and northing in metres, shape (depths, 2)."""
        return self.offset(depth_m) + (self.xy_m or (np.nan, np.nan))

    @property
    def missing(self) -> tuple[str, ...]:
        """Which of "elevation", "trajectory", "tie-in" and "location" nothing gives."""
        known = {
            "elevation": self.elevation_m is not None,
            "trajectory": self.source,
            "tie-in": np.isfinite(self.tvd_m[0]) or np.isfinite(self.tvdss_m[0]),
            "location": self.xy_m or self.lon_lat,
        }
        return tuple(name for name, has in known.items() if not has)


def first_reached(depth_m: Floats, values: Floats, wanted: ArrayLike) -> Floats:
    """The measured depth at which values, known at stations, first rise to each wanted one; NaN if they never do.

    >>> first_reached(np.arange(4.0), np.array([0, 10, 5, 25.0]), [5, 15, 30]).tolist()
    [0.5, 2.5, nan]
    """
    wanted = np.asarray(wanted, dtype=float)
    lower = np.clip(np.searchsorted(np.maximum.accumulate(values), wanted), 1, len(values) - 1)
    with np.errstate(divide="ignore", invalid="ignore"):
        share = (wanted - values[lower - 1]) / (values[lower] - values[lower - 1])
    return np.where((share >= 0) & (share <= 1), depth_m[lower - 1] + share * np.diff(depth_m)[lower - 1], np.nan)


def _downward(known: VerticalDepths, depth_m: Floats) -> Floats:
    """Vertical depths. Above the first station the hole runs straight to the head, or else as it runs there."""
    to_head = known.datum != "tvdss"
    if to_head and known.depth_m[0] > 0:
        known = replace(known, depth_m=np.r_[0, known.depth_m], values=np.r_[0, known.values])
    slope = 1.0 if to_head else end_slope(known, at_base=False)
    return continued(known, depth_m) + np.minimum(depth_m - known.depth_m[0], 0) * slope


def _from_plan(offsets: Stations | None) -> VerticalDepths | None:
    """The vertical depths of a hole of which only the sideways movement is known: the rest of its length is down."""
    if offsets is None or len(offsets.depth_m) < 2:
        return None
    depth = np.union1d(coarse(offsets).depth_m, [0])
    along, across = np.diff(depth), np.hypot(*np.diff(offsets_at(offsets, depth), axis=0).T)
    if (across > 1.05 * along + 2).any():
        return None
    down = np.sqrt(np.maximum(along**2 - across**2, 0))
    return VerticalDepths(f"the eastings and northings of {offsets.source}", depth, depth[0] + np.r_[0, down.cumsum()])


def names_the_ground(pick: str) -> bool:
    """Whether a top is the sea bed or the ground."""
    return bool(_GROUND.fullmatch(pick.lower().replace("_", " ")))


def _ground(well: Well, path: WellPath) -> float | None:
    """The height of the ground or sea bed: as a header or a table of heads states it, or else where it is picked."""
    if well.site.ground_m is not None:
        return well.site.ground_m
    picks = zip(well.tops.labels, well.tops.top_m, strict=True) if well.tops else ()
    heights = (-float(path.tvdss(top)) for name, top in picks if names_the_ground(name))
    return next((round(height, 4) for height in heights if np.isfinite(height)), None)


def well_path(well: Well, elevation_m: float | None = None) -> WellPath:
    """The path of a well. An elevation that is given here, or typed in the study, comes before what its files say."""
    found = vertical_of(well, well.typed_elevation_m if elevation_m is None else elevation_m)
    known = found.depths
    stations = known.depth_m if known else well.logs.depth_m[:: max(len(well.logs.depth_m) // 200, 1)]
    depth = np.union1d(stations, [-FAR_M, 0, FAR_M])
    plan = plan_of(well, known, depth)
    if known is None and (known := _from_plan(plan.offsets)):
        depth = np.union1d(depth, known.depth_m)
    vertical, unknown = _downward(known, depth) if known else depth, np.full(len(depth), np.nan)
    datum, level = known.datum if known else "tvd", np.nan if found.elevation_m is None else found.elevation_m
    tvd = vertical if datum == "tvd" else unknown
    path = WellPath(
        depth_m=depth,
        tvd_m=tvd,
        tvdss_m=vertical if datum == "tvdss" else tvd - level,
        vertical_m=vertical,
        offset_m=offsets_at(plan.offsets, depth),
        xy_m=plan.xy_m,
        lon_lat=plan.lon_lat,
        elevation_m=found.elevation_m,
        source=known.source if known else "",
        elevation_source=found.elevation_source,
        crs=well.site.crs,
        geodetic_datum=well.site.geodetic_datum,
        notes=(*found.notes, *plan.notes),
    )
    return replace(path, ground_m=_ground(well, path))
