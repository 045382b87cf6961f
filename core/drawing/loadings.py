"""Where a biplot's arrows and their labels go, on screen and on paper."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.drawing.clouds import facies_limits

MOST_LABELS = 9
LABEL_ROOM = (0.42, 0.13)
"""The width and height that a label needs, where the longest arrow is 1."""


@dataclass(frozen=True)
class Arrows:
    """Each feature's tip, shape (features, 2); the two axes' limits, shape (2, 2); and each label's features."""

    tips: Floats
    limits: Floats
    bundles: list[list[int]]


def bundles(tips: Floats) -> list[list[int]]:
    """Group the arrows whose labels would collide, longest first, so that 45 features need only a few labels."""
    lengths = np.hypot(*tips.T)
    tips = tips / (lengths.max() or 1)
    found: list[list[int]] = []
    for index in np.argsort(-lengths, kind="stable").tolist():
        near = next((each for each in found if (np.abs(tips[index] - tips[each[0]]) < LABEL_ROOM).all()), None)
        if near is None:
            found.append([index])
        else:
            near.append(index)
    return found[:MOST_LABELS]


def arrows(points: Floats, numbers: Ints, loadings: Floats) -> Arrows:
    """Stretch loadings to the size of the cloud, shape (samples, 2), whose samples have these facies numbers."""
    limits = facies_limits(points, numbers)
    tips = loadings * 0.85 * np.abs(limits).max(axis=1).mean()
    limits = np.column_stack([np.minimum(limits[:, 0], tips.min(axis=0)), np.maximum(limits[:, 1], tips.max(axis=0))])
    limits += np.maximum(np.ptp(limits, axis=1), 1e-3)[:, None] * np.array([[-0.12, 0.12], [-0.08, 0.08]])
    return Arrows(tips, limits, bundles(tips / np.ptp(limits, axis=1)))
