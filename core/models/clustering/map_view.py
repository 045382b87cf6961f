"""What a trained Kohonen map shows."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import Cache
from core.base.threads import blocks, in_parallel
from core.models.clustering.distances import BLOCK_CELLS, left_factor, right_factor
from core.models.fit import require_fittable
from core.models.registry import ALGORITHMS
from core.models.settings import ModelSettings
from core.prepare.recipe.samples import Samples


@dataclass(frozen=True)
class MapView:
    """Grids of shape (side, side), and `planes` (d, side, side): each feature's scaled value at each node.

    `u_matrix` is the mean distance from a node to the four beside it. `groups` are the labels of `fit`.
    `best_nodes` gives each fitted row's node, counted row by row.
    """

    u_matrix: Floats
    planes: Floats
    hits: Ints
    groups: Ints
    best_nodes: Ints
    quantisation_error: float
    topographic_error: float


def map_errors(samples: Samples, weights: Floats) -> tuple[float, float]:
    """The mean distance from a row to its best node; and the share of rows whose two best nodes do not touch.

    Nodes touch along a side or at a corner. `weights` is (side, side, d).
    """
    matrix, side, origin = samples.matrix, len(weights), np.median(weights, axis=(0, 1))
    right = right_factor(weights.reshape(side * side, -1) - origin)

    def measure(rows: slice) -> tuple[float, int]:
        table = left_factor(matrix[rows] - origin) @ right
        every, best = np.arange(len(table)), table.argmin(axis=1)
        distance = np.sqrt(np.abs(table[every, best])).sum()
        table[every, best] = np.inf
        apart = np.abs(np.subtract(np.divmod(best, side), np.divmod(table.argmin(axis=1), side))).max(axis=0)
        return distance, (apart > 1).sum()

    distance, torn = np.sum(in_parallel(measure, blocks(len(matrix), BLOCK_CELLS // side**2)), axis=0)
    return float(distance / len(matrix)), float(torn / len(matrix))


def map_view(samples: Samples, settings: ModelSettings, cache: Cache) -> MapView:
    """The map of an algorithm that `has_map`, grouped into `settings.k` facies."""
    require_fittable(samples, settings.k)
    trained = cache.call(ALGORITHMS[settings.algorithm].load().trained_map, samples, **settings.options())
    weights, side = trained.weights, len(trained.weights)
    padded = np.pad(weights, ((1, 1), (1, 1), (0, 0)), constant_values=np.nan)
    beside = np.array([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]])
    errors = cache.call(map_errors, samples, weights)
    return MapView(
        np.nanmean(np.linalg.norm(beside - weights, axis=3), axis=0),
        np.moveaxis(weights, 2, 0),
        np.bincount(trained.best_nodes, minlength=side * side).reshape(side, side),
        trained.groups(settings.k).reshape(side, side),
        trained.best_nodes,
        *errors,
    )
