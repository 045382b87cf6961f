"""Ridge regression as plain numbers, and its score on groups that were held out."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Bools, Floats, Ints

MOST_FOLDS = 10
HUBER_LIMIT = 2.0
"""In median misfits: the usual 1.345 standard deviations."""
HUBER_ROUNDS = 5


@dataclass(frozen=True)
class Linear:
    """intercept + columns · slopes. `low` and `high` are the range of each column that it was fitted on."""

    intercept: float
    slopes: tuple[float, ...]
    low: tuple[float, ...]
    high: tuple[float, ...]

    def __post_init__(self) -> None:
        if not len(self.slopes) == len(self.low) == len(self.high):
            raise ValueError("expected a slope and a range for each column")

    def predict(self, columns: Floats) -> Floats:
        """A value for each row of shape (rows, columns); NaN where a column is."""
        return self.intercept + columns @ np.array(self.slopes)

    def outside(self, columns: Floats) -> Bools:
        """For each row and column, whether the value lies beyond those fitted."""
        return (columns < np.array(self.low)) | (columns > np.array(self.high))


def fit_ridge(columns: Floats, target: Floats, penalty: float = 0.0, weights: Floats | None = None) -> Linear:
    """Least squares on finite rows. The penalty is per row, on the slopes of standardised columns but the first's."""
    centre, spread = np.average(columns, axis=0, weights=weights), columns.std(axis=0)
    spread = np.where(spread > 1e-9, spread, np.inf)
    scaled = (columns - centre) / spread
    weighted = scaled.T if weights is None else scaled.T * weights / weights.mean()
    shrinking = np.diag(np.r_[0, np.full(columns.shape[1] - 1, penalty)] + 1e-9)
    slopes = np.linalg.solve(weighted @ scaled / len(target) + shrinking, weighted @ target / len(target)) / spread
    low, high = (tuple(ends.tolist()) for ends in (columns.min(axis=0), columns.max(axis=0)))
    return Linear(float(np.average(target, weights=weights) - centre @ slopes), tuple(slopes.tolist()), low, high)


def fit_robust_ridge(columns: Floats, target: Floats, penalty: float) -> Linear:
    """`fit_ridge` under Huber's loss, so that a few wild rows do not tilt the fit."""
    line = fit_ridge(columns, target, penalty)
    for _ in range(HUBER_ROUNDS):
        misfit = np.abs(target - line.predict(columns)) + 1e-9
        line = fit_ridge(columns, target, penalty, np.minimum(1, HUBER_LIMIT * np.median(misfit) / misfit))
    return line


def held_out(groups: Ints, predict: Callable[[Bools, Bools], Floats]) -> Floats:
    """Each row's value from `predict(rows to learn from, rows to predict)`, with its whole group left out."""
    folds = np.unique(groups, return_inverse=True)[1] % MOST_FOLDS
    predicted = np.full(len(groups), np.nan)
    for fold in np.unique(folds) if folds.any() else ():
        predicted[folds == fold] = predict(folds != fold, folds == fold)
    return predicted


def r_squared(measured: Floats, predicted: Floats) -> float:
    """The share of variance explained, over the rows that have both; NaN if those do not vary.

    >>> r_squared(np.array([1.0, 2, 3, 9]), np.array([1.0, 2, 4, np.nan]))
    0.5
    """
    both = np.isfinite(measured + predicted)
    if both.sum() < 2 or np.ptp(measured[both]) == 0:
        return np.nan
    return float(1 - np.mean((measured - predicted)[both] ** 2) / measured[both].var())
