"""Finding spikes and flat lines in a curve. Neither is judged across a gap."""

import numpy as np

from core.base.arrays import Bools, Floats
from core.base.libraries import ndimage
from core.prepare.steps.settings import SHORTEST_FLAT_M, SPIKE_THRESHOLD, SPIKE_WINDOW_M
from core.wells.lookup import curve_family
from core.wells.runs import joined, runs, usual_step
from core.wells.well import Curve

MAD_TO_SD = 1.4826
FEWEST_IN_WINDOW = 5
FEWEST_FLAT = 5
MOST_AT_ONCE = 2**18
"""Windows are compared this many values at a time, so that memory does not grow with their length."""


def is_logarithmic(curve: Curve) -> bool:
    """Whether the curve is compared by ratios, as resistivity is."""
    family = curve_family(curve)
    return bool(family and family.logarithmic)


def even_scale(curve: Curve) -> Floats:
    """The values on the scale on which they are compared: log10 for a logarithmic family, with NaN at 0 and below."""
    return np.log10(np.where(curve.values > 0, curve.values, np.nan)) if is_logarithmic(curve) else curve.values


def spikes(
    depth_m: Floats, curve: Curve, window_m: float = SPIKE_WINDOW_M, threshold: float = SPIKE_THRESHOLD
) -> Bools:
    """Hampel's test: values more than `threshold` robust deviations from the median of the window about them.

    The deviation is that of the window, but no less than a quarter of the whole curve's, so that in quiet rock a
    wiggle is no spike. A step from one bed to the next leaves the median with the bed, and is none either.
    """
    values = even_scale(curve)
    found = np.zeros(len(values), dtype=bool)
    known = values[np.isfinite(values)]
    if len(known) < FEWEST_IN_WINDOW:
        return found
    floor = MAD_TO_SD * np.median(np.abs(known - np.median(known))) / 4 or np.std(known) / 4
    for start, stop in runs(depth_m, np.isfinite(values)):
        run = values[start:stop]
        if len(run) >= FEWEST_IN_WINDOW:
            size = min(max(round(window_m / usual_step(depth_m[start:stop])), FEWEST_IN_WINDOW), len(run) - 1) | 1
            middle = ndimage.median_filter(run, size, mode="mirror")
            suspects = np.flatnonzero(np.abs(run - middle) > threshold * floor)
            windows = np.lib.stride_tricks.sliding_window_view(np.pad(run, size // 2, mode="reflect"), size)
            reach = np.abs(run - middle) / (threshold * MAD_TO_SD)
            for rows in np.array_split(suspects, 1 + len(suspects) * size // MOST_AT_ONCE):
                # The median deviation is under `reach` exactly when more than half of the window is.
                near = np.abs(windows[rows] - middle[rows, None]) < reach[rows, None]
                found[start + rows] = np.count_nonzero(near, axis=1) > size // 2
    return found


def flat_lines(depth_m: Floats, values: Floats, longer_than_m: float = SHORTEST_FLAT_M) -> Bools:
    """Stretches of one repeated value, of five samples or more, that are longer than `longer_than_m`."""
    starts, stops = runs(depth_m, np.isfinite(values), joined(depth_m) & (values[1:] == values[:-1])).T
    flat = (stops - starts >= FEWEST_FLAT) & (depth_m[stops - 1] - depth_m[starts] > longer_than_m)
    found = np.zeros(len(values), dtype=bool)
    found[np.isfinite(values)] = np.repeat(flat, stops - starts)
    return found
