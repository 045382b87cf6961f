"""Where a depth series is unbroken. Nothing is filtered, interpolated or drawn from one run to the next."""

import numpy as np

from core.base.arrays import Bools, Floats, Ints

GAP_STEPS = 1.75
"""A step this many times longer than its neighbours is a hole: one dropped sample counts, jitter does not."""

NEIGHBOURS = 11


def usual_step(depth_m: Floats) -> float:
    """The median spacing in metres, or 0 for fewer than two depths."""
    return float(np.median(np.diff(depth_m))) if len(depth_m) > 1 else 0.0


def joined(depth_m: Floats) -> Bools:
    """For each pair of neighbouring depths, whether no hole lies between them.

    A step is judged against those around it, so a well spliced from runs of different spacing has no false holes.
    """
    steps = np.diff(depth_m)
    whole = np.ones(len(steps), dtype=bool)
    if len(steps) > 1 and len(suspects := np.flatnonzero(steps > GAP_STEPS * steps.min())):
        padded = np.pad(steps, NEIGHBOURS // 2, mode="reflect")
        around = np.lib.stride_tricks.sliding_window_view(padded, NEIGHBOURS)[suspects]
        whole[suspects] = steps[suspects] <= GAP_STEPS * np.median(around, axis=1)
    return whole


def runs(depth_m: Floats, valid: Bools | None = None, links: Bools | None = None) -> Ints:
    """Start and stop indices, shape (runs, 2), of the stretches of valid samples with no hole in depth.

    `links` is `joined(depth_m)`, for callers that have it already.

    >>> runs(np.array([0, 1, 2, 3, 4, 9, 10.0]), np.array([1, 1, 0, 1, 1, 1, 1], dtype=bool)).tolist()
    [[0, 2], [3, 5], [5, 7]]
    """
    valid = np.ones(len(depth_m), dtype=bool) if valid is None else valid
    linked = (joined(depth_m) if links is None else links) & valid[:-1] & valid[1:]
    starts = np.flatnonzero(valid & ~np.r_[False, linked][: len(valid)])
    stops = np.flatnonzero(valid & ~np.r_[linked, False][: len(valid)]) + 1
    return np.column_stack([starts, stops])


def cells(depth_m: Floats) -> tuple[Floats, Floats]:
    """The top and base of the rock that each sample stands for: half-way to its neighbours, never into a hole."""
    half = np.diff(depth_m) / 2
    half[~joined(depth_m)] = np.nan
    above, below = np.r_[np.nan, half][: len(depth_m)], np.r_[half, np.nan][: len(depth_m)]
    alone = usual_step(depth_m) / 2
    above, below = np.where(np.isnan(above), below, above), np.where(np.isnan(below), above, below)
    return depth_m - np.nan_to_num(above, nan=alone), depth_m + np.nan_to_num(below, nan=alone)


def touching(top_m: Floats, base_m: Floats) -> Bools:
    """For each pair of neighbouring cells, whether the second begins where the first ends."""
    return top_m[1:] - base_m[:-1] < 1e-6


def cells_at(top_m: Floats, base_m: Floats, depth_m: Floats) -> Ints:
    """The cell that holds each depth, its base included, or -1. Where two cells touch, the lower one."""
    if not len(top_m):
        return np.full(len(depth_m), -1)
    row = np.searchsorted(top_m, depth_m, side="right") - 1
    return np.where((row >= 0) & (depth_m <= base_m[row]), row, -1)


def united(top_m: Floats, base_m: Floats) -> tuple[Floats, Floats]:
    """Intervals that may overlap, as sorted ones that do not.

    >>> united(np.array([5.0, 0, 1]), np.array([6.0, 3, 2]))
    (array([0., 5.]), array([3., 6.]))
    """
    order = np.argsort(top_m)
    top, base = top_m[order], np.maximum.accumulate(base_m[order])
    apart = top[1:] > base[:-1]
    return top[np.r_[True, apart][: len(top)]], base[np.r_[apart, True][: len(top)]]


def thickness_above(top_m: Floats, base_m: Floats, amounts: Floats, depth_m: Floats) -> Floats:
    """The sum of the amounts above each depth. Each is spread evenly over its interval; those are sorted and apart."""
    total = np.cumsum(amounts)
    return np.interp(
        depth_m, np.column_stack([top_m, base_m]).ravel(), np.column_stack([total - amounts, total]).ravel()
    )
