"""Which samples a crossplot draws, and what its axes hold, on screen and on paper. No facies is lost for being rare."""

import numpy as np

from core.base.arrays import Floats, Ints

FEWEST_OF_A_FACIES = 100


def thinned(numbers: Ints, most: int) -> Ints:
    """The rows to draw of samples with these facies numbers: about `most`, evenly spaced, but some of every facies."""
    stride, rows = max(-(-len(numbers) // most), 1), [np.empty(0, dtype=int)]
    for number in np.unique(numbers):
        own = np.flatnonzero(numbers == number)
        rows.append(own[:: min(stride, max(len(own) // FEWEST_OF_A_FACIES, 1))])
    return np.sort(np.concatenate(rows))


def facies_limits(points: Floats, numbers: Ints, least: Floats | None = None) -> Floats:
    """Limits, shape (axes, 2), that hold the bulk of each facies in `points`, shape (samples, axes). 0 is no facies.

    They are never narrower than `least` or, with none given, than all but the few wildest samples, which would squeeze
    the rest into a dot.
    """
    known = np.isfinite(points).all(axis=1)
    points, numbers = points[known], numbers[known]
    if least is None:
        least = np.quantile(points, [0.001, 0.999] if len(points) > 1000 else [0, 1], axis=0).T
    bulks = [np.quantile(points[numbers == each], [0.02, 0.98], axis=0).T for each in np.unique(numbers[numbers > 0])]
    ends = np.hstack([least, *bulks])
    return np.column_stack([ends.min(axis=1), ends.max(axis=1)])
