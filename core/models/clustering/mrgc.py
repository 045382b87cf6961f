"""Multi-resolution graph-based clustering, after Ye and Rabiller (US 6,295,504).

Density is judged by ranks and not distances, so a small tight cluster counts as much as a large loose one. Points
climb to local peaks of it, and the peaks' basins merge across their highest passes until k kernels remain apart.
"""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import cached
from core.base.errors import InputError
from core.base.libraries import csgraph, hierarchy, sparse, spatial
from core.base.threads import blocks, check_cancelled
from core.models.clustering.distances import nearest
from core.models.clustering.prototypes import Prototypes, condense, prototypes
from core.models.clustering.subclusters import sample_notes, sample_rows
from core.models.interface import Fit
from core.models.settings import MOST_FACIES
from core.prepare.recipe.samples import Samples

MOST_ROWS = 3000
ALPHA = 10.0
RANKS = 80
"""Beyond this rank a neighbour adds next to nothing to the neighbouring index."""

ATTRACTING = 5
BORDERING = 10
SUGGESTIONS = 3


@dataclass(frozen=True)
class Graph:
    """What every k shares.

    `points` are in falling order of their kernel representative index, `kri`. `links` (m − 1, 2) join them into a
    tree, in the order of merging.
    """

    points: Floats
    kri: Floats
    links: Ints


def neighbouring_index(neighbours: Ints) -> Floats:
    """From 0 to 1: how early each point comes among the others' `neighbours`, shape (m, ranks), nearest first."""
    weights = np.broadcast_to(np.exp(-np.arange(neighbours.shape[1]) / ALPHA), neighbours.shape)
    sums = np.bincount(neighbours.ravel(), weights.ravel(), len(neighbours))
    return (sums - sums.min()) / (np.ptp(sums) or 1)


def representative_index(points: Floats, index: Floats) -> tuple[Floats, Ints]:
    """Each point's KRI, and the nearest point of higher neighbouring `index`.

    KRI is the point's index, times that neighbour's rank among all of its neighbours, times the distance to it.
    The highest point has no such neighbour, and is the first kernel.
    """
    height = np.argsort(np.argsort(index, kind="stable"))
    kri, higher = np.empty(len(points)), np.empty(len(points), dtype=np.int64)
    for rows in blocks(len(points), 256):
        check_cancelled()
        distances = spatial.distance.cdist(points[rows], points)
        upward = np.where(height > height[rows, None], distances, np.inf)
        higher[rows], reach = upward.argmin(axis=1), upward.min(axis=1)
        kri[rows] = np.maximum(index[rows], 1e-12) * (distances < reach[:, None]).sum(axis=1) * reach
    higher[height.argmax()] = height.argmax()
    return kri, higher


def _links(neighbours: Ints, index: Floats, higher: Ints) -> Ints:
    """The tree along which points merge: first into basins of attraction, then over passes from the highest down."""
    every = np.arange(len(index))
    near, border = neighbours[:, :ATTRACTING], neighbours[:, :BORDERING]
    # A neighbour attracts only a point that is among its own nearest.
    pull = np.where((near[near] == every[:, None, None]).any(axis=2), index[near], 0) - index[:, None]
    drawn = every[pull.max(axis=1) > 0]
    climbs = np.column_stack([drawn, near[drawn, pull[drawn].argmax(axis=1)]])
    passes = np.column_stack([np.repeat(every, border.shape[1]), border.ravel()])
    # The last kind joins islands that have no neighbours in common.
    kinds = climbs, passes, np.column_stack([every, higher])
    pairs = np.vstack([each[np.argsort(-index[each].min(axis=1), kind="stable")] for each in kinds])
    ends = np.sort(pairs, axis=1)
    first = np.unique(ends[:, 0] * len(index) + ends[:, 1], return_index=True)[1]
    tree = csgraph.minimum_spanning_tree(sparse.csr_array((first + 1.0, tuple(ends[first].T)), shape=(len(index),) * 2))
    return pairs[np.sort(tree.data).astype(int) - 1]


@cached
def _graph(samples: Samples, seed: int) -> Graph:
    matrix = samples.matrix
    points = np.unique(matrix[sample_rows(len(matrix), MOST_ROWS, seed)], axis=0)
    if len(points) < MOST_FACIES < len(matrix):
        distinct = np.unique(matrix, axis=0)
        points = distinct[sample_rows(len(distinct), MOST_ROWS, seed)]
    neighbours = np.asarray(spatial.KDTree(points).query(points, min(RANKS + 1, len(points)))[1])[:, 1:]
    index = neighbouring_index(neighbours)
    kri, higher = representative_index(points, index)
    order = np.argsort(-kri, kind="stable")
    links = np.argsort(order)[_links(neighbours, index, higher)]
    return Graph(points[order], kri[order], links)


def suggested_ks(kri: Floats) -> tuple[int, ...]:
    """The numbers of kernels after which the falling KRI drops by the greatest factors, the greatest first.

    >>> suggested_ks(np.array([np.inf, 90, 80, 8, 7, 3, 2.9, 2]))
    (3, 5, 7)
    """
    drops = kri[1:-1][: MOST_FACIES - 1] / np.maximum(kri[2:][: MOST_FACIES - 1], 1e-300)
    return tuple((2 + np.argsort(-drops, kind="stable")[:SUGGESTIONS]).tolist())


def _clusters(graph: Graph, k: int) -> Ints:
    """Each point's kernel, among the first k points. Two sets merge unless each holds a kernel."""
    sets, kernel_of = hierarchy.DisjointSet(range(len(graph.points))), {kernel: kernel for kernel in range(k)}
    for first, second in graph.links.tolist():
        held = [kernel_of[root] for root in (sets[first], sets[second]) if root in kernel_of]
        if len(held) < 2 and sets.merge(first, second) and held:
            kernel_of[sets[first]] = held[0]
    return np.array([kernel_of[sets[point]] for point in range(len(graph.points))])


def fit(samples: Samples, *, k: int, seed: int) -> Fit[Prototypes]:
    """Each row takes the cluster of the nearest of a few points that stand for those clustered."""
    graph = _graph(samples, seed)
    clusters = _clusters(graph, k)
    points, stands_for = condense(graph.points, clusters, clusters)
    labels = clusters[stands_for][nearest(samples.matrix, points)[0]]
    if len(np.unique(labels)) < k:
        raise InputError(f"The samples are too alike to form {k} facies. Lower k, or add curves that vary.")
    model = prototypes(points, clusters[stands_for], samples.matrix, labels)
    notes = sample_notes(len(labels), MOST_ROWS, "MRGC was run")
    return Fit(labels, model, notes, suggested=suggested_ks(graph.kri))
