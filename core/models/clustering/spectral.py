"""Spectral clustering: k-means on the leading eigenvectors of a neighbour graph's normalised Laplacian.

The graph never has more than 2,000 points. Beyond that many rows, its points are subclusters.
"""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats
from core.base.cache import cached
from core.base.errors import InputError
from core.base.libraries import linalg
from core.models.clustering import kmeans
from core.models.clustering.distances import left_factor, right_factor
from core.models.clustering.prototypes import Prototypes, prototypes
from core.models.clustering.subclusters import Subclusters, subclusters
from core.models.interface import Fit
from core.models.settings import MOST_FACIES
from core.prepare.recipe.samples import Samples

EXACT_ROWS = 2_000
SUBCLUSTERS = 1_200
BACKGROUND = 1e-4


@dataclass(frozen=True)
class Embedding:
    """The graph's points, and their `coordinates` (m, up to 30) on its eigenvectors, the smoothest first."""

    groups: Subclusters
    coordinates: Floats


def affinities(points: Floats, neighbours: int) -> Floats:
    """1 between points that are each among the other's nearest, and ½ where only one is. Shape (m, m).

    As in scikit-learn, a point is its own first neighbour; it has at most a quarter of the points as neighbours.
    Every pair also has a faint link that fades with
    distance: where the graph falls into more than k pieces, it is the nearest pieces that share a facies.
    """
    count, centred = min(neighbours, max(len(points) // 4, 2)), points - np.median(points, axis=0)
    squared = np.abs(left_factor(centred) @ right_factor(centred))
    closest = np.argpartition(squared, count - 1, axis=1)[:, :count]
    reach = np.take_along_axis(squared, closest, axis=1).mean() + np.finfo(float).eps * squared.max()
    graph = reach / (reach + squared)
    graph *= BACKGROUND / graph.sum(axis=1).mean()
    graph[np.arange(len(points))[:, None], closest] += 0.5
    graph = graph + graph.T
    np.fill_diagonal(graph, 0)
    return graph


@cached
def embed(samples: Samples, neighbours: int, seed: int) -> Embedding:
    """The eigenvectors of the random-walk Laplacian of the graph of the distinct rows, or of their subclusters."""
    matrix = samples.matrix
    groups = subclusters(matrix, EXACT_ROWS if len(matrix) <= EXACT_ROWS else SUBCLUSTERS, seed)
    count = len(groups.sizes)
    if count < 2:
        raise InputError("Nearly all samples have the same values, so they form no graph. Choose curves that vary.")
    graph = affinities(groups.centres, neighbours)
    scale = graph.sum(axis=1) ** -0.5
    graph *= scale
    graph *= scale[:, None]
    _, vectors = linalg.eigh(graph, subset_by_index=(max(count - MOST_FACIES, 0), count - 1), overwrite_a=True)
    return Embedding(groups, vectors[:, ::-1] * scale[:, None])


def fit(samples: Samples, *, k: int, seed: int, neighbours: int) -> Fit[Prototypes]:
    """Each row takes the facies of the nearest point of the graph."""
    matrix, embedding = samples.matrix, embed(samples, neighbours, seed)
    groups, coordinates = embedding.groups, np.ascontiguousarray(embedding.coordinates[:, :k])
    if len(groups.sizes) < k:
        raise InputError(f"The samples fall into only {len(groups.sizes)} distinct groups. Lower k.")
    search = kmeans.plan_search(coordinates, groups.sizes, seed)
    _, facies = kmeans.assign(coordinates, kmeans.search_centres(search, [k])[0] + search.origin)
    labels = facies[groups.owners]
    note = (
        f"Spectral clustering is approximate: the {len(matrix):,} samples were first gathered into "
        f"{len(groups.sizes):,} subclusters."
    )
    return Fit(labels, prototypes(groups.centres, facies, matrix, labels), (note,) if len(matrix) > EXACT_ROWS else ())
