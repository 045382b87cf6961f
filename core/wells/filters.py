"""Moving curves between the log's resolution and the seismic's. Nothing is extrapolated, and no gap is crossed."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.libraries import splines
from core.wells.runs import cells, joined, runs, usual_step

POLYNOMIAL_ORDER = 3
EVEN_WITHIN = 0.1
"""A run is evenly sampled if no step differs from the usual one by more than this fraction."""

DROPOUT_M = 1.0
"""A masked spike or two does not end an averaging window: holes up to this long only lose their weight."""


def _column_runs(depth_m: Floats, values: Floats) -> Iterator[tuple[slice, slice | list[int]]]:
    """Each unbroken run of rows, with the columns that share it."""
    finite = np.isfinite(values)
    alike = defaultdict(list)
    for column in range(values.shape[1]):
        alike[finite[:, column].tobytes()].append(column)
    links = joined(depth_m)
    for columns in alike.values():
        for start, stop in runs(depth_m, finite[:, columns[0]], links):
            # A slice is copied several times as fast as a list of columns.
            yield slice(start, stop), columns if len(alike) > 1 else slice(None)


def savitzky_golay(block: Floats, length: int) -> Floats:
    """Each column's least-squares cubic in a window of an odd length. Near an end, that of the end's window serves."""
    half = length // 2
    basis = np.linalg.qr(np.vander(np.linspace(-1, 1, length), POLYNOMIAL_ORDER + 1, increasing=True))[0]
    weights, filtered = basis @ basis[half], np.empty(block.shape)
    for column, curve in enumerate(block.T):
        filtered[half:-half, column] = np.correlate(curve, weights)
    filtered[:half] = basis[:half] @ (basis.T @ block[:length])
    filtered[-half:] = basis[-half:] @ (basis.T @ block[-length:])
    return filtered


def _linear(depth_m: Floats, block: Floats, target_m: Floats) -> Floats:
    return np.column_stack([np.interp(target_m, depth_m, curve) for curve in block.T])


def smooth(depth_m: Floats, values: Floats, window_m: float) -> Floats:
    """Savitzky–Golay filter of order 3 on each column of `values`, shape (depths, curves).

    The window is the nearest odd number of samples, cut to the length of each run. Under five samples a cubic
    passes through every point, so nothing changes.
    """
    smoothed = values.copy()
    for rows, columns in _column_runs(depth_m, values) if window_m > 0 else ():
        # Filtering departures from one value keeps a constant curve exactly constant.
        level = values[rows.start, columns]
        depth, block = depth_m[rows], values[rows, columns] - level
        if len(depth) <= POLYNOMIAL_ORDER + 1:
            continue
        step = usual_step(depth)
        even = np.abs(np.diff(depth) - step).max() <= EVEN_WITHIN * step
        grid = depth if even else np.linspace(depth[0], depth[-1], round((depth[-1] - depth[0]) / step) + 1)
        length = min(2 * int(window_m / step / 2 + 1e-6) + 1, len(grid) - 1 + len(grid) % 2)
        if length <= POLYNOMIAL_ORDER + 1:
            continue
        filtered = savitzky_golay(block if even else _linear(depth, block, grid), length)
        smoothed[rows, columns] = level + (filtered if even else _linear(grid, filtered, depth))
    return smoothed


def interpolate(depth_m: Floats, values: Floats, target_m: Floats) -> Floats:
    """Cubic interpolation of each column at increasing target depths; NaN outside each run of values."""
    result = np.full((len(target_m), values.shape[1]), np.nan)
    for rows, columns in _column_runs(depth_m, values):
        depth = depth_m[rows]
        inside = slice(*np.searchsorted(target_m, [depth[0] - 1e-6, depth[-1] + 1e-6]))
        block = values[rows, columns]
        result[inside, columns] = splines.CubicSpline(depth, block)(target_m[inside]) if len(depth) > 1 else block
    return result


def covered(depth_m: Floats, valid: Bools, target_m: Floats) -> tuple[Floats, Floats]:
    """The top and base of the stretch of valid samples around each target depth; NaN where it lies in none."""
    spans = runs(depth_m, valid)
    if not len(spans):
        return np.full(len(target_m), np.nan), np.full(len(target_m), np.nan)
    top, base = depth_m[spans[:, 0]], depth_m[spans[:, 1] - 1]
    apart = top[1:] - base[:-1] > DROPOUT_M
    top, base = top[np.r_[True, apart]], base[np.r_[apart, True]]
    index = np.searchsorted(top, target_m + 1e-6) - 1
    inside = (index >= 0) & (target_m <= base[index] + 1e-6)
    return np.where(inside, top[index], np.nan), np.where(inside, base[index], np.nan)


def window_mean(depth_m: Floats, values: Floats, target_m: Floats, top_m: Floats, base_m: Floats) -> Floats:
    """Thickness-weighted mean of each column between `top_m` and `base_m`, about each target depth.

    A window stops at a gap. It gives NaN if the target lies in a gap, or if less than a quarter of it has values.
    """
    cell_top, cell_base = cells(depth_m)
    result = np.full((len(target_m), values.shape[1]), np.nan)
    for column, curve in enumerate(values.T):
        valid = np.isfinite(curve)
        first, last = covered(depth_m, valid, target_m)
        inside = np.isfinite(first)
        if not inside.any():
            continue
        start: Ints = np.searchsorted(depth_m, np.maximum(top_m, first)[inside] - 1e-6)
        stop: Ints = np.searchsorted(depth_m, np.minimum(base_m, last)[inside] + 1e-6)
        weight = np.where(valid, cell_base - cell_top, 0)
        # Summing departures from one value keeps a constant curve exactly constant.
        level = curve[valid][0]
        total = np.r_[0, np.cumsum(np.where(valid, curve - level, 0) * weight)]
        thickness = np.r_[0, np.cumsum(weight)]
        held = thickness[stop] - thickness[start]
        enough = held >= np.minimum((base_m - top_m)[inside], np.ptp(depth_m)) / 4
        result[inside, column] = level + (total[stop] - total[start]) / np.where(enough & (held > 0), held, np.nan)
    return result


def coarse_depths(depth_m: Floats, step_m: float) -> Floats:
    """The multiples of the step that lie within the log."""
    return step_m * np.arange(np.ceil(depth_m[0] / step_m - 1e-9), np.floor(depth_m[-1] / step_m + 1e-9) + 1)
