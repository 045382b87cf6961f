"""Quantiles of a log over windows of depth, worked out at a few depths and from a few picks, and so quickly."""

import numpy as np

from core.base.arrays import Floats
from core.base.cache import recent

KEPT = 512
"""Learning a recipe and applying it ask for the same levels of each well several times over."""


@recent(KEPT)
def knots_along(depth_m: Floats, spacing_m: float) -> Floats:
    """Depths of the well about so far apart, from its first to its last."""
    stretch = (depth_m - depth_m[0] + 1e-6) // spacing_m
    return np.unique(np.r_[depth_m[np.diff(stretch, prepend=-1) > 0], depth_m[-1]])


def window_quantile(
    depth_m: Floats, values: Floats, centre_m: Floats, window_m: float, quantile: float, picks: int
) -> Floats:
    """A quantile of the window about each centre, from evenly spaced picks; NaN where it holds no value.

    At the ends of the log a window stops moving and keeps its length, so a short log has one level throughout.
    """
    valid = np.isfinite(values)
    if not valid.any():
        return np.full(len(centre_m), np.nan)
    depth_m, values, half = depth_m[valid], values[valid], window_m / 2 + 1e-6
    held = np.maximum(np.minimum(centre_m, depth_m[-1] - window_m / 2), depth_m[0] + window_m / 2)
    start, stop = np.searchsorted(depth_m, held - half), np.searchsorted(depth_m, held + half)
    picked = start[:, None] + (stop - start)[:, None] * np.arange(1, 2 * picks, 2) // (2 * picks)
    found = np.sort(values[np.minimum(picked, len(values) - 1)], axis=1)[:, int(quantile * picks)]
    reached = np.searchsorted(depth_m, centre_m + half) > np.searchsorted(depth_m, centre_m - half)
    return np.where(reached, found, np.nan)


@recent(KEPT)
def _medians(depth_m: Floats, values: Floats, window_m: float) -> tuple[Floats, Floats]:
    knots = knots_along(depth_m, window_m / 8)
    return knots, window_quantile(depth_m, values, knots, window_m, 0.5, 65)


def running_median(depth_m: Floats, values: Floats, window_m: float) -> Floats:
    """The median of the window about every depth.

    >>> running_median(np.arange(9.0), np.array([1.0, 1, 1, 1, 9, 1, 1, 1, 1]), 4).tolist()[3:6]
    [1.0, 1.0, 1.0]
    """
    return np.interp(depth_m, *_medians(depth_m, values, window_m))
