"""What the trained model sees at a depth: the curves there, with any gaps filled in, and how they behave nearby."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from core.base.arrays import Floats, Ints
from core.models.clustering.gaussians import patterns
from core.models.trained.constants import CONSTANTS, Constants
from core.prepare.recipe.samples import Samples, WellRows
from core.prepare.recipe.sampling import TRAITS

WINDOWS = len(CONSTANTS.windows_m)
LEVEL_VIEWS = 1 + WINDOWS
VIEWS = 3 * WINDOWS + 1
LOCAL_VIEWS = (0, LEVEL_VIEWS + WINDOWS)
"""The scores themselves, and their departure from the 5 m mean."""

NETWORK_VIEWS = (0, 1, LEVEL_VIEWS, LEVEL_VIEWS + 2, LOCAL_VIEWS[1], LOCAL_VIEWS[1] + 1)
"""The scores, their 1.5 m mean, their deviations over 1.5 and 30 m, and their departures from the longer means."""

SEEN_TRAITS = ("resistivity",)
"""Labels may tell of the fluid, as "oil sand" does, which the recipe takes out of the logs."""
LEAST_TRAIT_SPREAD = 0.1

ALL = slice(None)


@dataclass(frozen=True)
class Standard:
    """Each column's `centre` and `spread` in the fitted rows, labelled or not, and the columns' `correlation`.

    The last columns are the rock model's `traits`, as places in `TRAITS`.
    """

    centre: Floats
    spread: Floats
    correlation: Floats
    constants: Constants
    traits: tuple[int, ...]

    def filled(self, matrix: Floats) -> Floats:
        """Standard scores. A missing one is its regression on the columns that the row has."""
        scores = np.clip((matrix - self.centre) / self.spread, -self.constants.limit, self.constants.limit)
        lacking = np.flatnonzero(np.isnan(scores @ np.ones(len(self.centre))))
        for rows, have in patterns(scores[lacking]) if len(lacking) else ():
            among = self.correlation[np.ix_(have, have)] + self.constants.ridge * np.eye(have.sum())
            part = scores[lacking[rows]]
            part[:, ~have] = part[:, have] @ np.linalg.solve(among, self.correlation[np.ix_(have, ~have)])
            scores[lacking[rows]] = part
        return scores


def with_traits(well: WellRows, traits: tuple[int, ...]) -> Floats:
    """A well's matrix, and then these of its traits."""
    known = np.full((len(well.matrix), len(TRAITS)), np.nan) if well.traits is None else well.traits
    return np.hstack([well.matrix, known[:, traits]]) if traits else well.matrix


def learn_standard(samples: Samples) -> Standard:
    """From the fitted rows. It takes those of the `SEEN_TRAITS` that most of them have."""
    traits, matrix = tuple(map(TRAITS.index, SEEN_TRAITS)), samples.matrix
    if samples.wells:
        own = np.vstack([with_traits(well.rows, traits)[well.fitted, matrix.shape[1] :] for well in samples.wells])
        known = np.isfinite(own).mean(axis=0) > 0.5
        own, traits = own[:, known], tuple(compress(traits, known))
        matrix = np.hstack([matrix, np.where(np.isnan(own), np.nanmean(own, axis=0), own)])
    centre, spread = matrix.mean(axis=0), matrix.std(axis=0)
    spread = np.where(spread > 1e-9 * spread.max(), spread, 1)
    spread[samples.matrix.shape[1] :] = np.maximum(spread[samples.matrix.shape[1] :], LEAST_TRAIT_SPREAD)
    scores = (matrix - centre) / spread
    return Standard(centre, spread, scores.T @ scores / len(scores), CONSTANTS, traits if samples.wells else ())


class Windows:
    """Means of `values`, shape (n, d), over windows of depth about some `rows`. None reaches across a gap."""

    def __init__(self, depth_m: Floats, starts: Ints, values: Floats, rows: Ints | slice = ALL) -> None:
        lengths = np.diff(starts, append=len(depth_m))
        self._depth_m, self._centre_m = depth_m, depth_m[rows]
        self._first, self._stop = np.repeat(starts, lengths)[rows], np.repeat(starts + lengths, lengths)[rows]
        self._sums = np.zeros((len(values) + 1, values.shape[1]))
        np.cumsum(values, axis=0, out=self._sums[1:])

    def mean(self, above_m: float, below_m: float) -> Floats:
        """The mean from `above_m` above each row to `below_m` below it.

        >>> Windows(np.arange(4.0), np.array([0, 3]), np.array([[0.0], [2], [4], [9]])).mean(1, 1).ravel().tolist()
        [1.0, 2.0, 3.0, 9.0]
        """
        first = np.maximum(np.searchsorted(self._depth_m, self._centre_m - above_m - 1e-4), self._first)
        stop = np.minimum(np.searchsorted(self._depth_m, self._centre_m + below_m + 1e-4), self._stop)
        means = self._sums.take(stop, axis=0)
        means -= self._sums.take(first, axis=0)
        means /= (stop - first).astype(float)[:, None]
        return means


def with_context(well: WellRows, standard: Standard, rows: Ints | slice = ALL) -> Floats:
    """Shape (rows, views, columns). The first view is the standard scores themselves.

    The rest are their mean and deviation over each window, their departures from the longer means, and how
    they change from just above to just below.
    """
    scores = standard.filled(with_traits(well, standard.traits))
    own, width = scores[rows], scores.shape[1]
    windows = Windows(well.depth_m, well.starts, np.hstack([scores, scores**2]), rows)
    # Rows are the last axis in memory, so that each step runs along them.
    views = np.empty((VIEWS, width, len(own)), dtype=np.float32)
    views[0] = own = np.ascontiguousarray(own.T)
    for at, length in enumerate(standard.constants.windows_m):
        mean, square = np.split(np.ascontiguousarray(windows.mean(length / 2, length / 2).T), 2)
        views[1 + at] = mean
        views[LEVEL_VIEWS + at] = np.sqrt(np.maximum(square - mean**2, 0))
        if at:
            views[LOCAL_VIEWS[1] + at - 1] = own - mean
    trend_m = standard.constants.trend_m
    views[-1] = (windows.mean(0, trend_m) - windows.mean(trend_m, 0))[:, :width].T
    return views.transpose(2, 0, 1)
