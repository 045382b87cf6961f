"""Sums and means of logs over many windows of depth, from running totals."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.threads import blocks

CACHED_VALUES = 2**15
"""So many running totals stay in the processor's cache."""


@dataclass(frozen=True)
class DepthWindows:
    """The rows from `first` up to `stop`, for each window."""

    first: Ints
    stop: Ints

    @staticmethod
    def between(depth_m: Floats, top_m: Floats, base_m: Floats) -> "DepthWindows":
        return DepthWindows(np.searchsorted(depth_m, top_m - 1e-6), np.searchsorted(depth_m, base_m + 1e-6))

    @staticmethod
    def about(depth_m: Floats, reach_m: float) -> "DepthWindows":
        """A window for each depth, which reaches so far up and down."""
        return DepthWindows.between(depth_m, depth_m - reach_m, depth_m + reach_m)

    @property
    def sizes(self) -> Ints:
        return self.stop - self.first

    def sums(self, values: np.ndarray, out: Floats | None = None) -> Floats:
        """Of each row of `values`, shape (rows, depths). `out` may be `values` itself."""
        out = np.empty((len(values), len(self.first))) if out is None else out
        for rows in blocks(len(values), CACHED_VALUES // (values.shape[1] + 1)):
            totals = np.zeros((rows.stop - rows.start, values.shape[1] + 1))
            np.cumsum(values[rows], axis=1, out=totals[:, 1:])
            np.subtract(totals.take(self.stop, axis=1), totals.take(self.first, axis=1), out=out[rows])
        return out

    def means(self, values: np.ndarray, out: Floats | None = None) -> Floats:
        """As `sums`.

        >>> DepthWindows.about(np.arange(4.0), 1).means(np.array([[0.0, 2, 4, 12]])).tolist()
        [[1.0, 2.0, 6.0, 8.0]]
        """
        sums = self.sums(values, out)
        sums /= self.sizes.astype(float)
        return sums
