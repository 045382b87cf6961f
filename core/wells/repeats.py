"""Which wells repeat each other's logs, as a copy or a sidetrack does. Those must be held out of a test together."""

from collections.abc import Sequence

import numpy as np

from core.base.arrays import Floats, Ints
from core.wells.resample import resample

STEP_M = 0.25
WINDOW_STEPS = 160
FEWEST_TURNS = 30
"""Curves with fewer peaks and troughs between them in a window can move alike by chance."""
ALIKE = 0.9
"""In a repeated window the curves rise and fall together at this share of the steps; in other wells, at about half."""


def _directions(depth_m: Floats, curves: Floats) -> dict[int, Floats]:
    """Whether each curve rises (1), falls (-1) or neither (0) at each step, by the number of a window of depth."""
    windows = np.unique(depth_m // (STEP_M * WINDOW_STEPS)).astype(int)
    grid = STEP_M * (WINDOW_STEPS * windows[:, None] + np.arange(WINDOW_STEPS))
    values = np.hstack([np.diff(resample(depth_m, each, grid.ravel()).reshape(grid.shape)) for each in curves.T])
    return dict(zip(windows.tolist(), np.sign(np.nan_to_num(values)).astype(np.float32), strict=True))


def repeat_groups(wells: Sequence[tuple[Floats, Floats]]) -> Ints:
    """For each well, the position of the first well of its group.

    Two wells are in one group if their curves move alike over 40 m at the same measured depths, whatever their units,
    gains and sampling.

    Parameters
    ----------
    wells
        Each well's increasing depths in metres, and its curves at them, shape (depths, curves), with NaN in gaps.
        The columns are the same in every well.
    """
    groups = np.arange(len(wells))
    by_window: dict[int, dict[int, Floats]] = {}
    for position, (depth_m, curves) in enumerate(wells):
        if len(wells) > 1 and len(depth_m) > 1 and curves.size:
            for window, directions in _directions(depth_m, curves).items():
                by_window.setdefault(window, {})[position] = directions
    for found in by_window.values():
        positions, signs = list(found), np.array(list(found.values()))
        moving, turning = np.abs(signs), signs * np.roll(signs, 1, axis=1) < 0
        shared = moving @ moving.T
        alike = (turning @ moving.T >= FEWEST_TURNS) & (shared + signs @ signs.T >= 2 * ALIKE * shared)
        for first, second in np.argwhere(np.triu(alike & alike.T, 1)):
            low, high = sorted((groups[positions[first]], groups[positions[second]]))
            groups[groups == high] = low
    return groups
