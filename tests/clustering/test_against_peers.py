"""Each algorithm against published values for iris, scikit-learn, SciPy, or a plain loop."""

import itertools

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, is_valid_linkage, linkage
from scipy.stats import multivariate_normal
from sklearn.cluster import Birch, KMeans, SpectralClustering
from sklearn.datasets import load_iris, make_blobs, make_circles
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from core.base.cache import Cache
from core.base.errors import InputError
from core.models.clustering import birch, hmm
from core.models.clustering.dendrogram import dendrogram
from core.models.clustering.forward_backward import smooth
from core.models.clustering.gaussians import Gaussians
from core.models.clustering.map_view import map_errors, map_view
from core.models.clustering.merging import cut, ward_tree
from core.models.fit import fit
from core.models.metrics import bic, scatter
from core.models.settings import ModelSettings
from core.prepare.recipe.samples import Samples

IRIS = load_iris().data


def fitted(matrix, **settings):
    return fit(Samples(matrix), ModelSettings(**settings), Cache())


def wandering(count, columns, seed=0):
    """Synthetic logs: a slow drift with noise on it."""
    random = np.random.default_rng(seed)
    matrix = random.normal(size=(count, columns)).cumsum(axis=0) + random.normal(0, 3, (count, columns))
    return (matrix - matrix.mean(axis=0)) / matrix.std(axis=0)


def test_kmeans_finds_the_best_partition_of_iris():
    labels = fitted(IRIS, k=3).labels
    assert sorted(np.bincount(labels)) == [38, 50, 62]
    assert scatter(IRIS, labels, 3).sse == pytest.approx(78.851441)


@pytest.mark.parametrize("matrix", [wandering(3000, 10), np.random.default_rng(0).standard_t(3, (3000, 4))])
def test_kmeans_is_as_good_as_ten_restarts(matrix):
    ratios = [
        scatter(matrix, fitted(matrix, k=k).labels, k).sse / KMeans(k, n_init=10, random_state=0).fit(matrix).inertia_
        for k in (2, 5, 8, 16, 30)
    ]
    assert np.mean(ratios) < 1.01
    assert max(ratios) < 1.03


def test_kmeans_keeps_a_rare_distinct_rock():
    matrix = np.random.default_rng(0).normal(size=(20_000, 3))
    matrix[700:710] += 60
    labels = fitted(matrix, k=4).labels
    assert np.flatnonzero(labels == labels[700]).tolist() == list(range(700, 710))


@pytest.mark.parametrize(("k", "expected"), [(2, 574.018), (3, 580.839)])
def test_mixture_bic_of_iris(k, expected):
    assert bic(fitted(IRIS, algorithm="gmm", k=k).likelihood, 150) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(("ours", "theirs"), [("full", "full"), ("tied", "tied"), ("diagonal", "diag")])
def test_mixture_is_scikit_learns(ours, theirs):
    matrix, _ = make_blobs(900, 3, centers=3, cluster_std=[1, 2, 3], random_state=2)
    result = fitted(matrix, algorithm="gmm", k=3, covariance=ours)
    peer = GaussianMixture(3, covariance_type=theirs, tol=1e-6, n_init=3, random_state=0).fit(matrix)
    assert result.likelihood.logarithm / 900 == pytest.approx(peer.score(matrix), abs=1e-3)
    assert adjusted_rand_score(result.labels, peer.predict(matrix)) > 0.95

    model, covariances = result.model, result.model.gaussians.covariances
    roots = covariances**-0.5 if ours == "diagonal" else np.linalg.inv(np.linalg.cholesky(covariances)).mT
    peer.weights_, peer.means_ = model.shares, model.origin + model.gaussians.means
    peer.precisions_cholesky_ = roots[0] if ours == "tied" else roots
    assert bic(result.likelihood, 900) == pytest.approx(peer.bic(matrix), rel=1e-12)
    np.testing.assert_allclose(model.memberships(matrix, np.array([0])), peer.predict_proba(matrix), atol=1e-9)


def test_mixture_is_as_likely_as_scikit_learns_over_seeds():
    matrix = wandering(7000, 5)
    ours = [fitted(matrix, algorithm="gmm", k=8, seed=seed).likelihood.logarithm / 7000 for seed in range(3)]
    assert np.mean(ours) >= np.mean(
        [GaussianMixture(8, random_state=seed).fit(matrix).score(matrix) for seed in range(3)]
    )


def test_mixture_separates_long_thin_groups_that_kmeans_cuts_across():
    rock = np.arange(1200) % 3
    matrix = np.random.default_rng(0).normal(size=(1200, 2)) * [10, 0.1] + np.outer(rock, [0, 2])
    assert adjusted_rand_score(rock, fitted(matrix, k=3).labels) < 0.1
    assert adjusted_rand_score(rock, fitted(matrix, algorithm="gmm", k=3).labels) > 0.99


def test_mixture_avoids_full_covariances_with_too_few_rows():
    result = fitted(wandering(92, 45), algorithm="gmm", k=8)
    assert "diagonal" in result.likelihood.model
    assert result.likelihood.parameters == 7 + 2 * 8 * 45
    assert "too few" in result.notes[0]
    forced = fitted(wandering(92, 45), algorithm="gmm", k=8, covariance="full")
    assert forced.likelihood.parameters == 8647
    assert "only repeat k-means" in forced.notes[0]


def test_missing_cells_are_integrated_out():
    means, covariances = np.array([[1.0, 2, 3]]), np.array([[[2, 1, 0.5], [1, 2, 0], [0.5, 0, 1]]])
    found = Gaussians(means, covariances).log_densities(np.array([[0, np.nan, 1], [0, 1, 1], [np.nan] * 3]))
    marginal = multivariate_normal([1, 3], [[2, 0.5], [0.5, 1]]).logpdf([0, 1])
    np.testing.assert_allclose(found[0], [marginal, multivariate_normal(means[0], covariances[0]).logpdf([0, 1, 1]), 0])


def test_ward_on_iris():
    assert sorted(np.bincount(fitted(IRIS, algorithm="ward", k=3).labels)) == [36, 50, 64]
    standardised = (IRIS - IRIS.mean(axis=0)) / IRIS.std(axis=0)
    assert sorted(np.bincount(fitted(standardised, algorithm="ward", k=3).labels)) == [30, 49, 71]


@given(st.integers(2, 700), st.integers(1, 12), st.integers(0, 100))
@example(2500, 4, 0)
def test_ward_tree_is_scipys(count, columns, seed):
    matrix = wandering(count, columns, seed)
    np.testing.assert_allclose(ward_tree(matrix, np.ones(count)), linkage(matrix, "ward"), rtol=1e-7)


def test_weighted_ward_is_ward_on_repeated_rows():
    matrix, sizes = wandering(200, 3), np.random.default_rng(0).integers(1, 6, 200)
    repeated = linkage(np.repeat(matrix, sizes, axis=0), "ward")
    np.testing.assert_allclose(ward_tree(matrix, sizes)[:, 2:], repeated[-199:, 2:])


def test_ward_on_a_grid_of_ties_accounts_for_all_the_scatter():
    grid = np.array(list(itertools.product(range(7), repeat=3)), dtype=float)
    tree = ward_tree(grid, np.ones(len(grid)))
    assert is_valid_linkage(tree)
    for k in (2, 9, 30):
        assert (tree[: len(grid) - k, 2] ** 2).sum() / 2 == pytest.approx(scatter(grid, cut(tree, k), k).sse)


@pytest.mark.parametrize("method", ["ward", "single", "complete", "average"])
def test_each_linkage_cuts_as_scipy_does(method):
    matrix = wandering(500, 4)
    labels = fitted(matrix, algorithm="ward", linkage=method, k=7).labels
    assert adjusted_rand_score(labels, fcluster(linkage(matrix, method), 7, "maxclust")) == 1


def test_dendrogram_of_iris():
    drawn = dendrogram(Samples(IRIS), ModelSettings(algorithm="ward"), Cache(), branches=40)
    np.testing.assert_allclose(drawn.y[:3, 1], [32.447607, 12.300396, 6.399407], atol=1e-6)
    assert (len(drawn.sizes), drawn.sizes.sum()) == (40, 150)
    assert [drawn.k_at(height) for height in (99, 20, 10, 0)] == [2, 2, 3, 30]
    assert all(drawn.k_at(height) == k for k, height in drawn.cuts.items())
    labels = fitted(IRIS, algorithm="ward", k=3).labels
    under = labels[drawn.branch_rows]
    assert np.count_nonzero(np.diff(under)) == 2
    np.testing.assert_array_equal(np.bincount(under, drawn.sizes), np.bincount(labels))
    np.testing.assert_array_equal(labels[drawn.link_rows[2:]], under[drawn.x[2:, 0].astype(int)])


@pytest.mark.parametrize("shape", [(92, 45), (3000, 5)])
def test_birch_really_condenses_and_is_scikit_learns(shape):
    matrix = wandering(*shape)
    summary = birch.summarise(Samples(matrix), 0)
    assert 30 <= len(summary.groups.sizes) < 0.7 * len(matrix)
    peer = Birch(threshold=summary.threshold, n_clusters=None).fit(matrix)
    assert adjusted_rand_score(summary.groups.owners, peer.labels_) == 1


@pytest.mark.parametrize("count", [400, 5000])
def test_spectral_separates_rings(count):
    matrix, ring = make_circles(count, factor=0.4, noise=0.04, random_state=0)
    assert adjusted_rand_score(ring, fitted(matrix, algorithm="spectral", k=2).labels) == 1


def test_spectral_is_scikit_learns_on_the_same_graph():
    matrix, _ = make_blobs(500, 3, centers=4, cluster_std=3.5, random_state=4)
    peer = SpectralClustering(4, affinity="nearest_neighbors", random_state=0).fit_predict(matrix)
    assert adjusted_rand_score(peer, fitted(matrix, algorithm="spectral", k=4).labels) > 0.98


def test_spectral_joins_the_nearest_pieces_of_a_broken_graph():
    matrix, blob = make_blobs(200, centers=[[0, 0], [9, 0], [100, 0], [109, 0]], cluster_std=0.3, random_state=0)
    assert adjusted_rand_score(blob // 2, fitted(matrix, algorithm="spectral", k=2).labels) == 1


def test_map_errors_by_hand():
    weights = np.arange(9.0).reshape(3, 3, 1)
    # 0.25 lies between nodes side by side; 2.25 between the end of one row of the grid and the start of the next.
    assert map_errors(Samples(np.array([[0.25], [2.25]])), weights) == pytest.approx((0.25, 0.5))


def test_the_map_is_ordered_and_quantises_nearly_as_well_as_kmeans():
    matrix = np.random.default_rng(0).uniform(size=(3000, 2)) * [1.3, 1]
    samples, model, cache = Samples(matrix), ModelSettings(algorithm="som", k=5), Cache()
    view = map_view(samples, model, cache)
    assert view.topographic_error < 0.03
    assert view.quantisation_error < 1.08 * KMeans(100, random_state=0).fit(matrix).transform(matrix).min(axis=1).mean()
    assert (np.diff(view.planes[0], axis=1) > 0).all()
    assert view.hits.sum() == 3000
    np.testing.assert_array_equal(view.groups.ravel()[view.best_nodes], fit(samples, model, cache).labels)
    corner = view.planes[:, 0, 0]
    beside = [np.linalg.norm(corner - view.planes[:, 0, 1]), np.linalg.norm(corner - view.planes[:, 1, 0])]
    assert view.u_matrix[0, 0] == pytest.approx(np.mean(beside))


def test_a_map_too_small_for_k_says_so():
    with pytest.raises(InputError, match="raise the map size"):
        fitted(IRIS, algorithm="som", map_size=2, k=5)


@given(st.integers(1, 400), st.sampled_from([0.01, 1.0, 8.0]), st.sampled_from([0, 0.02]), st.integers(0, 100))
def test_smoothing_is_the_plain_forward_backward_pass(count, strength, breaks, seed):
    random = np.random.default_rng(seed)
    evidence, fresh = np.exp(random.normal(0, strength, (count, 3))), random.random(count) < breaks
    fresh[0] = True
    initial, transitions = np.array([0.5, 0.3, 0.2]), 0.99 * np.eye(3) + 0.01 * random.dirichlet([1, 1, 1], 3)
    forward, backward, totals, steps = np.empty((count, 3)), np.ones((count, 3)), np.empty(count), np.zeros((3, 3))
    for row in range(count):
        forward[row] = (initial if fresh[row] else forward[row - 1] @ transitions) * evidence[row]
        totals[row] = forward[row].sum()
        forward[row] /= totals[row]
    for row in np.flatnonzero(~fresh)[::-1]:
        onward = evidence[row] * backward[row] / totals[row]
        backward[row - 1] = transitions @ onward
        steps += np.outer(forward[row - 1], onward) * transitions
    found = smooth(evidence, fresh, initial, transitions)
    np.testing.assert_allclose(found.chances, forward * backward, atol=1e-7)
    np.testing.assert_allclose(found.steps, steps, atol=1e-6)
    np.testing.assert_allclose(found.logarithms, np.log(totals), atol=1e-7)


def noisy_beds():
    rock = np.repeat(np.arange(60) % 3, 50)
    return 2.2 * np.eye(3)[rock] + np.random.default_rng(0).normal(size=(3000, 3)), rock


def test_the_markov_model_finds_beds_where_kmeans_finds_speckle():
    matrix, rock = noisy_beds()
    result = fitted(matrix, algorithm="hmm", k=3)
    assert np.count_nonzero(np.diff(fitted(matrix, k=3).labels)) > 500
    assert np.count_nonzero(np.diff(result.labels)) < 65
    assert adjusted_rand_score(rock, result.labels) > 0.98
    np.testing.assert_allclose(np.diag(result.model.transitions), 0.98, atol=0.005)


def test_the_markov_model_carries_nothing_across_a_gap_and_everything_across_a_block(monkeypatch):
    matrix, _ = noisy_beds()
    model = fitted(matrix, algorithm="hmm", k=3).model
    together = model.memberships(matrix, np.array([0, 1025]))
    apart = np.vstack([model.memberships(part, np.array([0])) for part in (matrix[:1025], matrix[1025:])])
    np.testing.assert_allclose(together, apart, atol=1e-7)
    assert np.abs(together - model.memberships(matrix, np.array([0]))).max() > 1e-3
    monkeypatch.setattr(hmm, "BLOCK_ROWS", 710)
    monkeypatch.setattr(hmm, "MARGIN_ROWS", 100)
    np.testing.assert_allclose(model.memberships(matrix, np.array([0, 1025])), together, atol=1e-7)
