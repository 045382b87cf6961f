"""One well's chosen curves at the depths where facies are found."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Bools, Floats, Ints, compact, row_counts
from core.base.cache import recent
from core.base.notes import Note, notes_of
from core.petrophysics.sonic import VELOCITY_TIMES_SLOWNESS, slownesses
from core.prepare.derived import with_derived
from core.prepare.recipe.matching import gather
from core.prepare.recipe.selection import FeatureCurve
from core.prepare.recipe.settings import ResolutionSettings
from core.prepare.zone import Zone
from core.vsp.attributes import VspResult
from core.vsp.backus import backus
from core.wells.filters import coarse_depths, covered, interpolate, smooth, window_mean
from core.wells.lookup import curve_of_family
from core.wells.runs import cells
from core.wells.well import CurveSet, Intervals

TRAITS = ("shale", "porosity", "total porosity", "hydrocarbon", "sandstone", "carbonate", "resistivity")
"""Volumes, the saturation of hydrocarbon, the chances of two kinds of rock, and log10 resistivity as logged.

The last is NaN unless a clustered resistivity has had the hydrocarbon taken out.
"""

_from_receivers = recent(4)(interpolate)
"""A new smoothing window does not change it."""


@dataclass(frozen=True)
class Sampled:
    """A row per depth and a column per chosen curve, in real units (or their log10); NaN where a curve has no value.

    Each row stands for the rock from `top_m` to `base_m`. Rows that do not touch have a gap between them. The rows
    are those of the whole well, of which the study uses the `zone`.

    Attributes
    ----------
    rock, sure
        The rock that the logs name, as a place in `ROCKS`; and its place in `KINDS` where they are sure of it; or −1.
    washed
        Where density reads the mud in a washout.
    rare
        1 or 0 for each of the `RARE` rocks, shape (rows, 3).
    traits
        The `TRAITS`, shape (rows, traits).
    """

    name: str
    depth_m: Floats
    top_m: Floats
    base_m: Floats
    values: Floats
    notes: tuple[Note, ...] = ()
    tops: Intervals | None = None
    zone: Zone | None = None
    left_out: Bools | None = None
    rock: Ints | None = None
    sure: Ints | None = None
    washed: Bools | None = None
    rare: Floats | None = None
    traits: Floats | None = None

    @cached_property
    def complete_in_zone(self) -> Bools:
        """The rows that a fit can learn from: not those that are `left_out`, since a rule gives their facies."""
        complete = row_counts(np.isfinite(self.values)) == self.values.shape[1]
        if self.left_out is not None:
            complete &= ~self.left_out
        return complete if self.zone is None else complete & self.zone.holds(self.depth_m)


def _backus_sonic(logs: CurveSet, depth_m: Floats, top_m: Floats, base_m: Floats) -> CurveSet:
    """Slownesses of the Backus average for vertical travel, and their attributes. With no density it is constant."""

    def mean(values: Floats) -> Floats:
        return window_mean(logs.depth_m, values[:, None], depth_m, top_m, base_m)[:, 0]

    density = curve_of_family(logs, "density")
    curves = {}
    for curve in slownesses(logs).values():
        # For vertical travel the shear modulus averages just as the compressional one does.
        speed = backus(VELOCITY_TIMES_SLOWNESS / curve.values, None, density.values if density else None, mean).vp
        curves[curve.mnemonic] = replace(curve, values=VELOCITY_TIMES_SLOWNESS / speed)
    return with_derived(CurveSet(depth_m, curves))


def sample_well(
    name: str, logs: CurveSet, vsp: VspResult | None, columns: tuple[FeatureCurve, ...], resolution: ResolutionSettings
) -> Sampled:
    """Take a well's prepared logs, with their sonic attributes, and its VSP along the study's resolution path."""
    from_vsp = np.array([column.from_vsp for column in columns])
    log_columns = [column for column in columns if not column.from_vsp]
    fine, notes = gather(logs, log_columns, {})
    receivers = vsp.curves if vsp else CurveSet(np.empty(0), {})
    seismic, lacking = gather(
        receivers, [column for column in columns if column.from_vsp], vsp.detrended if vsp else {}
    )
    notes += lacking if vsp or not lacking else ["has no VSP"]

    if vsp and from_vsp.all() and {column.name for column in columns} <= set(vsp.unresolved):
        notes.append("no clustered curve varies more than its noise, so these facies say nothing about the rock")

    if resolution.path == "log" or not len(logs.depth_m):
        depth = logs.depth_m
        top, base = cells(depth)
        from_logs = smooth(depth, fine, resolution.smoothing_m)
    else:
        depth = receivers.depth_m if vsp else coarse_depths(logs.depth_m, resolution.step_m)
        depth = depth[(depth >= logs.depth_m[0] - 1e-6) & (depth <= logs.depth_m[-1] + 1e-6)]
        top, base = cells(depth)
        half = resolution.wavelength_m / 2
        window = (top, base) if resolution.upscaling == "block" else (depth - half, depth + half)
        from_logs = window_mean(logs.depth_m, fine, depth, *window)
        if resolution.upscaling == "backus":
            elastic, _ = gather(_backus_sonic(logs, depth, *window), log_columns, {})
            from_logs = np.where([column.group == "sonic" for column in log_columns], elastic, from_logs)
            if not curve_of_family(logs, "density"):
                notes.append("has no density log, so the Backus average takes density as constant")
        if log_columns:
            first, last = covered(logs.depth_m, np.isfinite(fine).sum(axis=1) > 0, depth)
            top, base = np.fmax(top, first), np.fmin(base, last)

    values = np.empty((len(depth), len(columns)))
    values[:, compact(np.flatnonzero(~from_vsp))] = from_logs
    if from_vsp.any():
        values[:, compact(np.flatnonzero(from_vsp))] = _from_receivers(receivers.depth_m, seismic, depth)
    if log_columns:
        # A hole in every log is a gap, even where the VSP's attributes run on across it.
        values[row_counts(~np.isnan(from_logs)) == 0] = np.nan
    return Sampled(name, depth, top, base, values, notes_of((f"{note}." for note in notes), well=name))
