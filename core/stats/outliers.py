"""Which of a few values are unlike the others."""

import numpy as np

from core.base.arrays import Bools, Floats

FEWEST_VALUES = 3
MOST_DEVIATIONS = 3.0
MAD_TO_DEVIATION = 1.4826


def unlike_the_others(values: Floats, least_deviation: float) -> Bools:
    """Those over three deviations from the median. The deviation is from the median absolute one, or the least given.

    >>> unlike_the_others(np.array([2.0, 2.0, 2.1, 3.0, np.nan]), 0.1).tolist()
    [False, False, False, True, False]
    """
    if np.isfinite(values).sum() < FEWEST_VALUES:
        return np.zeros(len(values), dtype=bool)
    distance = np.abs(values - np.nanmedian(values))
    return distance > MOST_DEVIATIONS * max(MAD_TO_DEVIATION * float(np.nanmedian(distance)), least_deviation)
