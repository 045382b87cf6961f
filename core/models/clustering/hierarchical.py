"""Agglomerative clustering: one tree, cut at any k."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import cached
from core.base.errors import InputError
from core.base.libraries import hierarchy
from core.models.clustering.distances import group_means
from core.models.clustering.merging import cut, ward_tree
from core.models.clustering.prototypes import Prototypes, condense, prototypes
from core.models.clustering.subclusters import distinct_rows, subclusters
from core.models.interface import Fit
from core.models.registry import LINKAGE
from core.models.settings import MOST_FACIES
from core.prepare.recipe.samples import Samples

EXACT_WARD_ROWS = 25_000
EXACT_OTHER_ROWS = 5_000
"""SciPy builds the other trees from all pairwise distances: 200 MB at this size."""

SUBCLUSTERS = 2_000
PARTS = 256
ALIKE = 1e-8


@dataclass(frozen=True)
class Tree:
    """A linkage matrix, and the leaf that holds each row. `points` label new samples, each as its `point_leaves`."""

    merges: Floats
    leaves: Ints
    points: Floats
    point_leaves: Ints
    notes: tuple[str, ...] = ()


def exact_merges(matrix: Floats, method: str) -> tuple[Floats, Ints]:
    """The linkage matrix of all rows, and each row's leaf. In Ward's tree equal rows share a leaf."""
    if method != "ward":
        return hierarchy.linkage(matrix, method), np.arange(len(matrix), dtype=np.int32)
    # A filter leaves a stretch of constant values differing by rounding alone, which distances cannot put in order.
    centred = matrix - np.median(matrix, axis=0)
    reach = np.abs(centred).max(axis=1)
    leaves = distinct_rows(np.round(centred / (ALIKE * (np.quantile(reach, 0.9) or reach.max())))).owners
    return ward_tree(*group_means(matrix, leaves, int(leaves.max()) + 1)), leaves


def approximate_tree(matrix: Floats, method: str, seed: int) -> Tree:
    """The tree of subclusters, for more rows than an exact tree can take."""
    groups = subclusters(matrix, SUBCLUSTERS, seed)
    if len(groups.sizes) < 2:
        raise InputError("Nearly all samples have the same values, so they form no tree. Choose curves that vary.")
    merges = ward_tree(groups.centres, groups.sizes) if method == "ward" else hierarchy.linkage(groups.centres, method)
    note = (
        f"The {(LINKAGE.choices or {})[method]} tree is approximate: the {len(matrix):,} samples were first gathered "
        f"into {len(groups.sizes):,} subclusters."
    )
    return Tree(merges, groups.owners, groups.centres, np.arange(len(groups.sizes)), (note,))


@cached
def tree(samples: Samples, *, seed: int, linkage: str) -> Tree:
    """The tree that every k shares."""
    matrix = samples.matrix
    if len(matrix) > (EXACT_WARD_ROWS if linkage == "ward" else EXACT_OTHER_ROWS):
        return approximate_tree(matrix, linkage, seed)
    merges, leaves = exact_merges(matrix, linkage)
    # Cuts are nested, so points that reproduce the finest cut on offer reproduce every other.
    finest, parts = (cut(merges, min(count, len(merges) + 1))[leaves] for count in (MOST_FACIES, PARTS))
    points, rows = condense(matrix, finest, parts)
    return Tree(merges, leaves, points, leaves[rows])


def fit(samples: Samples, *, k: int, seed: int, linkage: str) -> Fit[Prototypes]:
    """Undo the tree's last k − 1 merges."""
    grown = tree(samples, seed=seed, linkage=linkage)
    if len(grown.merges) + 1 < k:
        raise InputError(f"The samples fall into only {len(grown.merges) + 1} distinct groups. Lower k.")
    facies = cut(grown.merges, k)
    labels = facies[grown.leaves]
    return Fit(labels, prototypes(grown.points, facies[grown.point_leaves], samples.matrix, labels), grown.notes)
