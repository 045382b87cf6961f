"""Correcting a whole well's bias towards some classes.

Where a well gets far more of a class than the fitted wells do, part of that is its rock and part is calibration.
Removing some of it changes only the rows that were in doubt.
"""

import numpy as np

from core.base.arrays import Floats, Ints
from core.models.trained.constants import Constants

LEAST_SHARE = 1e-6


def probe_rows(depth_m: Floats, probe_m: float) -> Ints:
    """A row in every `probe_m` metres.

    >>> probe_rows(np.arange(2.0, 10), 4).tolist()
    [0, 2, 6]
    """
    return np.flatnonzero(np.diff(depth_m // probe_m, prepend=-np.inf))


def lean(probed: Floats, usual: Floats, constants: Constants) -> Floats:
    """The bias in each class's log score, from the probabilities at a well's probes and their `usual` mean."""
    usual, steady = np.maximum(usual, LEAST_SHARE), constants.steady_probes
    return constants.evening * np.log((probed.sum(axis=0) / usual + steady) / (len(probed) + steady))
