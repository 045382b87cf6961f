"""Calibrating probabilities, so that they match how often the model is right."""

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.libraries import optimize

POWERS = (0.25, 2.5)
RESTRAINT_M = 15.0
"""Draws the power about halfway back to 1 with 200 m of core, whose trials are weaker than the final model."""

BINS = 10


def calibration_error(stated: Floats, right: Bools) -> float:
    """The mean gap between the stated probability and the share that is right, in ten equal bins of probability.

    >>> round(calibration_error(np.array([0.95, 0.95, 0.5, 0.5]), np.array([True, False, True, False])), 3)
    0.225
    """
    bins = np.minimum((stated * BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, stated - right)).sum() / len(stated))


def best_power(chances: Floats, codes: Ints, metres: Floats) -> float:
    """The power of the probabilities at which held-out rows' likeliest classes are right as often as they say.

    `metres` is the rock that each row stands for. With only a little, the power stays near 1.
    """
    right = chances.argmax(axis=1) == codes
    below_best = np.log(np.maximum(chances / chances.max(axis=1, keepdims=True), 1e-100)).T.copy()

    def cost(power: float) -> float:
        gap = np.average(1 / np.exp(power * below_best).sum(axis=0) - right, weights=metres)
        return float(metres.sum() * gap**2 + RESTRAINT_M * np.log(power) ** 2)

    return round(float(optimize.minimize_scalar(cost, bounds=POWERS, options={"xatol": 0.01}).x), 3)
