"""BIRCH: scikit-learn's CF tree with a threshold taken from the data, then Ward's method on its subclusters."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats
from core.base.cache import cached
from core.base.errors import InputError
from core.base.libraries import sklearn_cluster
from core.base.threads import blocks, check_cancelled
from core.models.clustering.merging import cut, ward_tree
from core.models.clustering.prototypes import Prototypes, prototypes
from core.models.clustering.subclusters import Subclusters, around, sample_notes, sample_rows, spread_out
from core.models.interface import Fit
from core.models.settings import MOST_FACIES
from core.prepare.recipe.samples import Samples

MOST_ROWS = 20_000
ROWS_PER_SUBCLUSTER = 3
MOST_WANTED = 200
SHRINK = 0.8
ATTEMPTS = 12


@dataclass(frozen=True)
class Summary:
    """The CF tree's subclusters at this `threshold`, and Ward's tree over them."""

    threshold: float
    groups: Subclusters
    tree: Floats


def subcluster_centres(matrix: Floats, threshold: float) -> Floats:
    """One pass of BIRCH: no subcluster's radius exceeds `threshold`."""
    origin = np.median(matrix, axis=0)
    birch = sklearn_cluster.Birch(threshold=threshold, n_clusters=None, compute_labels=False)
    for rows in blocks(len(matrix), 2000):
        check_cancelled()
        birch.partial_fit(matrix[rows] - origin)
    return birch.subcluster_centers_ + origin


@cached
def summarise(samples: Samples, seed: int) -> Summary:
    """Start from the radius that a few hundred compact groups would have, and shrink it until every k is possible."""
    matrix = samples.matrix
    sample = matrix[sample_rows(len(matrix), MOST_ROWS, seed)]
    trial = spread_out(sample, int(np.clip(len(sample) // ROWS_PER_SUBCLUSTER, 32, MOST_WANTED)), seed)
    radius = np.sqrt(((sample - trial.centres[trial.owners]) ** 2).sum(axis=1).mean())
    threshold = float(max(radius, 1e-6 * np.sqrt(sample.var(axis=0).sum()), 1e-100))
    for attempt in range(ATTEMPTS):
        groups = around(matrix, subcluster_centres(sample, threshold * SHRINK**attempt))
        if len(groups.sizes) >= min(MOST_FACIES, len(trial.sizes)):
            break
    return Summary(threshold * SHRINK**attempt, groups, ward_tree(groups.centres, groups.sizes))


def fit(samples: Samples, *, k: int, seed: int) -> Fit[Prototypes]:
    """Each row takes the facies of the nearest subcluster."""
    matrix = samples.matrix
    summary = summarise(samples, seed)
    count = len(summary.groups.sizes)
    if count < k:
        raise InputError(f"BIRCH finds only {count} distinct subclusters, too few for {k} facies. Lower k.")
    facies = cut(summary.tree, k)
    labels = facies[summary.groups.owners]
    notes = (
        f"BIRCH gathered the samples into {count:,} subclusters, at a threshold of {summary.threshold:.3g}.",
        *sample_notes(len(matrix), MOST_ROWS, "BIRCH was fitted"),
    )
    return Fit(labels, prototypes(summary.groups.centres, facies, matrix, labels), notes)
