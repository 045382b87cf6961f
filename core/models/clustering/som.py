"""A Kohonen map, trained in batches from a PCA start. Ward's method, weighted by hits, groups its nodes."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import cached
from core.base.errors import InputError
from core.base.threads import blocks, in_parallel
from core.models.clustering.distances import BLOCK_CELLS, left_factor, nearest, right_factor, summing
from core.models.clustering.merging import cut, ward_tree
from core.models.clustering.prototypes import Prototypes, prototypes
from core.models.clustering.subclusters import sample_notes
from core.models.interface import Fit
from core.prepare.recipe.samples import Samples

EPOCHS = 18
LAST_RADIUS = 0.3
ROWS_PER_NODE = (4, 50)
"""The first epoch and the last see this many rows for each node, if there are so many."""


@dataclass(frozen=True)
class TrainedMap:
    """`weights` (side, side, d), and each row's best node, counted row by row.

    `tree` is Ward's, over the nodes with hits. `leaves` gives each node's leaf: an empty node has its nearest's.
    """

    weights: Floats
    best_nodes: Ints
    tree: Floats
    leaves: Ints

    def groups(self, k: int) -> Ints:
        """The label of each node at k facies."""
        if len(self.tree) + 1 < k:
            raise InputError(
                f"Only {len(self.tree) + 1} nodes of the map hold samples, too few for {k} facies. "
                "Lower k, or raise the map size."
            )
        return cut(self.tree, k)[self.leaves]


def train(matrix: Floats, side: int, seed: int) -> Floats:
    """Node weights (side, side, d).

    In each epoch every node moves to the mean of the rows, weighted by a Gaussian of the distance on the grid to
    each row's best node. The Gaussian's radius shrinks from half the grid; the rows seen grow as it does.
    """
    nodes, columns = side * side, matrix.shape[1]
    counts = np.geomspace(*ROWS_PER_NODE, EPOCHS) * max(nodes, 100)
    drawn = np.random.default_rng(seed).choice(len(matrix), min(len(matrix), round(counts[-1])), replace=False)
    sample = matrix[drawn]
    origin = sample.mean(axis=0)
    left = left_factor(sample - origin, np.float32)
    weights = _plane(left[:, :columns], side)
    apart = np.subtract.outer(np.arange(side), np.arange(side)) ** 2
    for radius, count in zip(np.geomspace(side / 2, LAST_RADIUS, EPOCHS), counts.round().astype(int), strict=True):
        rows = left[:count]
        best = _best(rows, right_factor(weights, np.float32))
        sums = summing(best, nodes, np.ones(len(best), dtype=np.float32)) @ rows
        along = np.exp(-apart / (2 * radius**2))
        spread = (along @ (along @ sums.reshape(side, -1)).reshape(side, side, -1)).reshape(nodes, -1)
        mass = spread[:, columns, None]
        np.divide(spread[:, :columns], mass, out=weights, where=mass > 1e-100)
    return (weights + origin).reshape(side, side, columns)


def _best(left: Floats, right: Floats) -> Ints:
    parts = blocks(len(left), BLOCK_CELLS // right.shape[1])
    return np.concatenate(in_parallel(lambda rows: (left[rows] @ right).argmin(axis=1), parts))


def _plane(centred: Floats, side: int) -> Floats:
    """Nodes spread over the two leading principal components."""
    variances, vectors = np.linalg.eigh((centred.T @ centred).astype(float) / len(centred))
    vectors *= np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(len(vectors))])
    axes = (vectors * np.sqrt(np.abs(variances))).T[::-1]
    steps = np.linspace(-2, 2, side)
    second = axes[1] if len(axes) > 1 else axes[0] / side
    return (steps[None, :, None] * axes[0] + steps[:, None, None] * second).reshape(side * side, -1)


@cached
def trained_map(samples: Samples, *, seed: int, map_size: int) -> TrainedMap:
    """The map that every k shares."""
    weights = train(samples.matrix, map_size, seed)
    nodes = weights.reshape(-1, weights.shape[2])
    best, _ = nearest(samples.matrix, nodes)
    hits = np.bincount(best, minlength=len(nodes))
    leaves, _ = nearest(nodes, nodes[hits > 0])
    leaves[hits > 0] = np.arange((hits > 0).sum())
    return TrainedMap(weights, best, ward_tree(nodes[hits > 0], hits[hits > 0]), leaves)


def fit(samples: Samples, *, k: int, seed: int, map_size: int) -> Fit[Prototypes]:
    """Each row takes the group of its best node."""
    trained = trained_map(samples, seed=seed, map_size=map_size)
    groups = trained.groups(k)
    labels = groups[trained.best_nodes]
    model = prototypes(trained.weights.reshape(len(groups), -1), groups, samples.matrix, labels)
    most = ROWS_PER_NODE[1] * max(len(groups), 100)
    return Fit(labels, model, sample_notes(len(labels), most, "The map was trained"))
