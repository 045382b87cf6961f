"""Facies profiles: how each variable is distributed within each facies, in real units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.analysis.statistics.variables import Variable, WellReadings
from core.base.arrays import Floats, Ints
from core.base.libraries import ndimage
from core.base.threads import in_parallel
from core.engine.engine import Engine
from core.engine.reads import FACIES
from core.engine.stages import stage
from core.facies.legend import Legend
from core.petrophysics.plug_transforms import permeability_means
from core.stats.ranking import correlation_ratio
from core.study.schema import Study

PERCENTILES = (0, 1, 10, 25, 50, 75, 90, 99, 100)
LEVELS = 64


@dataclass(frozen=True)
class Profile:
    """One variable in each of k facies. A facies with no values has NaN.

    Attributes
    ----------
    other_means
        Shape (k, 2): the geometric and harmonic means of the positive values, where the variable is logarithmic.
    percentiles
        Shape (k, 9), at PERCENTILES.
    levels, density
        Shape (k, 64): the outline of a violin from each facies' 1st to its 99th percentile, with a peak of 1.
    ratio
        The correlation ratio, of the logarithm where the variable is logarithmic.
    """

    variable: Variable
    counts: Ints
    means: Floats
    other_means: Floats
    deviations: Floats
    percentiles: Floats
    levels: Floats
    density: Floats
    ratio: float

    def at(self, percentile: int) -> Floats:
        """Each facies' value at one of PERCENTILES."""
        return self.percentiles[:, PERCENTILES.index(percentile)]


def _on_axis(values: Floats, logarithmic: bool) -> Floats:
    """Values as their axis spaces them. A zero permeability stands at the least positive one."""
    if not logarithmic:
        return values
    positive = values[values > 0]
    return np.log10(np.maximum(values, positive.min() if len(positive) else 1))


def _outline(values: Floats) -> tuple[Floats, Floats]:
    """A Gaussian kernel estimate with Silverman's bandwidth, binned so that millions of values cost little."""
    low, lower, upper, high = np.percentile(values, [1, 25, 75, 99])
    levels = np.linspace(low, high, LEVELS)
    step = (high - low) / (LEVELS - 1)
    if step <= 1e-9 * max(abs(low), abs(high)):
        return levels, np.ones(LEVELS)
    # One bin beyond each end keeps the tails from being counted in the outermost levels.
    counts = np.bincount(np.clip(np.rint((values - low) / step), -1, LEVELS).astype(int) + 1, minlength=LEVELS + 2)
    bandwidth = 0.9 * min(values.std(), (upper - lower) / 1.34 or np.inf) * len(values) ** -0.2
    density = ndimage.gaussian_filter1d(counts[1:-1].astype(float), max(bandwidth / step, 1), mode="reflect")
    return levels, density / (density.max() or 1)


def describe(variable: Variable, values: Floats, numbers: Ints, count: int) -> Profile:
    """The profile of finite values whose facies `numbers` run from 1 to `count`."""
    spaced = _on_axis(values, variable.logarithmic)
    counts = np.bincount(numbers, minlength=count + 1)[1:]
    means, deviations = np.full((2, count), np.nan)
    other_means = np.full((count, 2), np.nan)
    percentiles = np.full((count, len(PERCENTILES)), np.nan)
    levels, density = np.full((2, count, LEVELS), np.nan)
    # NumPy sorts short integers by counting.
    order = np.argsort(numbers.astype(np.int16), kind="stable")
    for facies, rows in enumerate(np.split(order, counts.cumsum()[:-1])):
        if len(rows):
            part = values[rows]
            means[facies], deviations[facies] = part.mean(), part.std(ddof=1) if len(rows) > 1 else np.nan
            other_means[facies] = permeability_means(part) if variable.logarithmic else np.nan
            percentiles[facies] = np.percentile(part, PERCENTILES)
            levels[facies], density[facies] = _outline(spaced[rows])
    ratio = correlation_ratio(spaced, numbers) if len(values) else np.nan
    levels = 10**levels if variable.logarithmic else levels
    return Profile(variable, counts, means, other_means, deviations, percentiles, levels, density, ratio)


@stage(FACIES)
def facies_profiles(engine: Engine, study: Study, variables: Sequence[Variable], wells: Sequence[str]) -> list[Profile]:
    """The profile, over these wells, of each variable that has values in them."""
    count, readings = len(engine.legend(study).facies), [WellReadings(engine, study, name) for name in wells]

    def profile(variable: Variable) -> Profile:
        values, numbers = zip(*(well.by_facies(variable) for well in readings), strict=True)
        return describe(variable, np.concatenate(values), np.concatenate(numbers), count)

    return [each for each in in_parallel(profile, variables) if each.counts.any()]


def profile_table(profiles: Sequence[Profile], legend: Legend) -> pd.DataFrame:
    """A row per variable and facies."""
    shown = {"Min": 0, "P10": 10, "P25": 25, "Median": 50, "P75": 75, "P90": 90, "Max": 100}
    rows = [
        (
            profile.variable.kind,
            profile.variable.title,
            facies.title,
            profile.counts[row],
            profile.means[row],
            *profile.other_means[row],
            profile.deviations[row],
            *(profile.at(percentile)[row] for percentile in shown.values()),
            profile.ratio,
        )
        for profile in profiles
        for row, facies in enumerate(legend.facies)
    ]
    means = "Mean", "Geometric mean", "Harmonic mean"
    return pd.DataFrame(
        rows, columns=["Kind", "Variable", "Facies", "Samples", *means, "SD", *shown, "Correlation ratio"]
    )
