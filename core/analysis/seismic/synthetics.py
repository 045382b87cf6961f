"""A well's synthetic seismograms: one from its logs, and one from its facies."""

from dataclasses import dataclass

import numpy as np

from core.analysis.field.depths import well_times
from core.base.arrays import Floats, Ints
from core.base.errors import InputError
from core.base.notes import Note, notes_of
from core.engine.engine import Engine
from core.engine.reads import FACIES, reads
from core.engine.stages import stage
from core.facies.beds import Beds
from core.study.schema import Study
from core.vsp.sonic import means_between
from core.vsp.synthetic import STEP_MS, reflectivity, seismogram, tuning_ms
from core.vsp.time_depth import corrected_slowness
from core.wells.lookup import curve_of_family
from core.wells.path import first_reached
from core.wells.runs import cells, touching

BLOCKS = {"bed": "Each bed", "facies": "Each facies"}


@dataclass(frozen=True)
class BlockedBeds:
    """Beds of facies, each with one slowness (s/m) and density, and the reflection at its top."""

    top_m: Floats
    base_m: Floats
    number: Ints
    slowness: Floats
    density: Floats
    thickness_ms: Floats
    reflection: Floats


@dataclass(frozen=True)
class Synthetics:
    """Two traces on one even grid of two-way times, with the measured depth of each time. A gap is NaN.

    `correlation` is theirs where both are known, and `tuning_ms` the thinnest bed that the wavelet resolves.
    """

    twt_ms: Floats
    depth_m: Floats
    of_logs: Floats
    of_facies: Floats
    beds: BlockedBeds
    correlation: float
    tuning_ms: float
    notes: tuple[Note, ...]


def _facies_means(beds: Beds, values: Floats) -> Floats:
    """For each bed that has a value, the mean by thickness of its facies."""
    weights = (beds.base_m - beds.top_m) * np.isfinite(values)
    totals, lengths = (
        np.bincount(beds.number, each)[beds.number] for each in (weights * np.nan_to_num(values), weights)
    )
    return totals / np.where(weights > 0, lengths, np.nan)


@stage(FACIES | reads("display.wavelet_hz"))
def synthetics(engine: Engine, study: Study, name: str, by_facies: bool = False) -> Synthetics:
    """The seismograms of a well that has a sonic and times. Where the hole climbs, only its first pass counts.

    Each bed has the means of its own logs or, `by_facies`, those of all the well's beds of its facies.
    """
    well, vsp, times = engine.whole(study, name), engine.vsp(study, name), well_times(engine, study, name)
    if vsp is None or times is None:
        raise InputError("it has no times. Add a checkshot: a table of depth and time.", well=name)
    slowness, depth = corrected_slowness(well, vsp, study.vsp.window_m), well.logs.depth_m
    if slowness is None or np.isfinite(slowness).sum() < 2:
        raise InputError("it has no sonic log, which a synthetic seismogram is made from. Add one.", well=name)
    twt, frequency = times.at(depth), study.display.wavelet_hz
    slowness = np.where(twt >= np.maximum.accumulate(twt), slowness, np.nan)
    curve = curve_of_family(well.logs, "density")
    density = curve.values if curve else np.full(len(depth), np.nan)
    timed = twt[np.isfinite(slowness)]
    grid = np.arange(timed[0], timed[-1] + 2 * STEP_MS, STEP_MS)
    along = np.nan_to_num(first_reached(times.depth_m, times.twt_ms, grid), nan=depth[-1])

    def trace(top_m: Floats, base_m: Floats, slow: Floats, dense: Floats) -> tuple[Floats, Floats]:
        if not len(top_m):
            return np.full(len(grid), np.nan), np.empty(0)
        coefficients = reflectivity(slow, dense, touching(top_m, base_m))
        at = times.at(top_m[1:]).clip(grid[0], grid[-1])
        layer = np.searchsorted(top_m, along, side="right") - 1
        known = (layer >= 0) & (along <= base_m[layer] + 1e-6) & np.isfinite(slow[layer])
        return np.where(known, seismogram(grid, at, coefficients, frequency), np.nan), np.r_[0, coefficients]

    of_logs, _ = trace(*cells(depth), slowness, density)
    found = engine.facies_log(study, name).beds()
    ends = found.top_m, found.base_m
    means = [means_between(depth, each, *ends) for each in (slowness, density)]
    means = [_facies_means(found, each) for each in means] if by_facies else means
    of_facies, reflection = trace(*ends, *means)
    of_facies[np.isnan(of_logs)] = np.nan
    beds = BlockedBeds(*ends, found.number, means[0], means[1], times.at(ends[1]) - times.at(ends[0]), reflection)

    both = np.isfinite(of_facies)
    varied = both.sum() > 2 and min(of_logs[both].std(), of_facies[both].std()) > 1e-9
    correlation = float(np.corrcoef(of_logs[both], of_facies[both])[0, 1]) if varied else np.nan
    notes: list[str | Note] = list(times.notes)
    if (lacking := np.isnan(density[np.isfinite(slowness)]).mean()) > 0.01:
        notes.append(
            f"{lacking:.0%} of the sonic has no density beside it. There, velocity alone gives the reflections."
        )
    return Synthetics(grid, along, of_logs, of_facies, beds, correlation, tuning_ms(frequency), notes_of(notes))


def shown_synthetics(engine: Engine, study: Study, name: str) -> Synthetics:
    """The seismograms, blocked as `display.blocking` says."""
    return synthetics(engine, study, name, study.display.blocking == "facies")
