"""MRGC's indices from their definitions, and its own numbers of clusters."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import adjusted_rand_score

from core.base.cache import Cache
from core.models.choice import OWN, Optima, candidates
from core.models.clustering import mrgc
from core.models.scan import scan_rows
from core.models.settings import ModelSettings
from core.prepare.recipe.samples import Samples


def test_the_indices_follow_their_definitions():
    points = np.random.default_rng(0).normal(size=(40, 3))
    distances = cdist(points, points)
    neighbours = distances.argsort(axis=1)[:, 1:].tolist()
    sums = np.array([sum(np.exp(-row.index(x) / 10) for row in neighbours if x in row) for x in range(40)])
    index = mrgc.neighbouring_index(np.array(neighbours))
    np.testing.assert_allclose(index, (sums - sums.min()) / np.ptp(sums))
    kri, _ = mrgc.representative_index(points, index)
    for x, row in enumerate(neighbours):
        higher = [index[x] * rank * distances[x, y] for rank, y in enumerate(row, start=1) if index[y] > index[x]]
        assert kri[x] == pytest.approx(higher[0] if higher else np.inf, abs=1e-9)


@pytest.mark.parametrize("count", [3, 5, 7])
def test_it_suggests_the_planted_number_of_clusters_whatever_their_sizes(count):
    centres = 12 * np.eye(8)[:count]
    matrix, truth = make_blobs([80, 200] * 4, 8, centers=np.resize(centres, (8, 8)), random_state=count)
    samples = Samples(matrix)
    rows = list(scan_rows(samples, ModelSettings(algorithm="mrgc"), range(2, 10), Cache()))
    first = candidates(rows)[0]
    assert (first.k, first.best_for[0]) == (count, OWN)
    assert adjusted_rand_score(truth % count, mrgc.fit(samples, k=count, seed=0).labels) == 1
    assert [each.k for each in candidates(rows, {"core_ari": Optima(8)})[:2]] == [8, count]


def test_a_cluster_may_have_any_shape():
    matrix, truth = make_moons(600, noise=0.05, random_state=0)
    labels = mrgc.fit(Samples(matrix), k=6, seed=0).labels
    assert all(len(set(truth[labels == each])) == 1 for each in range(6))
