"""The scan over k, the choice of k, and the pool that they run on."""

import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm
from sklearn.datasets import load_iris, make_blobs
from sklearn.metrics import calinski_harabasz_score, davies_bouldin_score, silhouette_score

from core.base import threads
from core.base.cache import Cache
from core.base.errors import Cancelled
from core.base.threads import cancellable
from core.models import scan
from core.models.choice import Candidate, Optima, candidates, elbow, optima
from core.models.fit import fit
from core.models.metrics import scatter
from core.models.registry import CLUSTERINGS
from core.models.scan import ScanRow, scan_rows
from core.models.settings import ModelSettings
from core.models.silhouette import silhouettes
from core.prepare.recipe.samples import Samples

BLOBS = Samples(make_blobs(700, 6, centers=5, cluster_std=2, random_state=0)[0])


def test_metrics_of_iris():
    matrix, species = load_iris(return_X_y=True)
    measured = scatter(matrix, species, 3)
    found = (silhouettes(matrix, [species])[0], measured.davies_bouldin, measured.calinski_harabasz)
    assert found == pytest.approx((0.503477, 0.751371, 487.3309), rel=3e-6)
    (row,) = scan_rows(Samples(matrix), ModelSettings(), [3], Cache())
    found = (row.sse, row.silhouette, row.davies_bouldin, row.calinski_harabasz)
    assert found == pytest.approx((78.851441, 0.552819, 0.661972, 561.6278), rel=3e-6)


@pytest.mark.parametrize("algorithm", CLUSTERINGS)
def test_a_row_is_scikit_learns_measure_of_the_partition_fitted_alone(algorithm):
    matrix, model = BLOBS.matrix, ModelSettings(algorithm=algorithm)
    rows = {row.k: row for row in scan_rows(BLOBS, model, range(12, 1, -1), Cache())}
    assert list(rows) == list(range(12, 1, -1))
    for k in (2, 7, 12):
        labels = fit(BLOBS, model.at(k), Cache()).labels
        sse = sum(((matrix[labels == each] - matrix[labels == each].mean(axis=0)) ** 2).sum() for each in range(k))
        assert rows[k].sse == pytest.approx(sse, rel=1e-12)
        assert rows[k].silhouette == pytest.approx(silhouette_score(matrix, labels), abs=1e-5)
        assert rows[k].davies_bouldin == pytest.approx(davies_bouldin_score(matrix, labels))
        assert rows[k].calinski_harabasz == pytest.approx(calinski_harabasz_score(matrix, labels))


@given(st.integers(35, 1200), st.integers(1, 29), st.integers(0, 100))
def test_silhouettes_of_unrelated_labellings(count, many, seed):
    random = np.random.default_rng(seed)
    matrix = random.normal(size=(count, 3)).round(1) + 1000
    labellings = [random.integers(0, k, count) for k in range(31 - many, 31)]
    found = silhouettes(matrix, labellings)
    for index in {0, seed % many}:
        assert found[index] == pytest.approx(silhouette_score(matrix - 1000, labellings[index]), abs=1e-4)


def test_silhouette_of_tight_groups_far_apart():
    random = np.random.default_rng(0)
    labels = np.arange(600) % 4
    matrix = np.array([0, 0.01, 100, 100.01])[labels, None] + random.normal(0, 0.003, (600, 3))
    assert silhouettes(matrix, [labels])[0] == pytest.approx(silhouette_score(matrix, labels), abs=1e-6)


def test_the_bic_says_whose_it_is():
    (row,) = scan_rows(BLOBS, ModelSettings(), [5], Cache())
    labels, matrix = fit(BLOBS, ModelSettings(k=5), Cache()).labels, BLOBS.matrix
    means = np.array([matrix[labels == each].mean(axis=0) for each in range(5)])
    logarithm = norm(means[labels], np.sqrt(row.sse / matrix.size)).logpdf(matrix).sum()
    logarithm += np.log(np.bincount(labels)[labels] / 700).sum()
    assert row.bic == pytest.approx(-2 * logarithm + (4 + 5 * 6 + 1) * np.log(700))
    assert "spherical" in row.bic_model
    (row,) = scan_rows(Samples(load_iris().data), ModelSettings(algorithm="gmm"), [2], Cache())
    assert (round(row.bic, 2), row.bic_model) == (574.02, "full-covariance Gaussian mixture")


def test_a_sampled_silhouette_says_so(monkeypatch):
    (exact,) = scan_rows(BLOBS, ModelSettings(), [5], Cache())
    monkeypatch.setattr(scan, "EXACT_SILHOUETTE_ROWS", 500)
    monkeypatch.setattr(scan, "SILHOUETTE_SAMPLE", 400)
    (sampled,) = scan_rows(BLOBS, ModelSettings(), [5], Cache())
    assert (exact.note, sampled.note) == ("", "The silhouette is that of a random 400 of the 700 samples.")
    assert 0 < abs(sampled.silhouette - exact.silhouette) < 0.02
    assert sampled.sse == exact.sse


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_a_k_that_cannot_be_fitted_spoils_no_other(tmp_path):
    samples = Samples(np.repeat(np.array([[0.0], [1], [5], [7]]), 10, axis=0))
    for cache in (Cache(tmp_path), Cache(tmp_path)):
        rows = list(scan_rows(samples, ModelSettings(), [5, 2, 4, 6], cache))
        assert [bool(row.problem) for row in rows] == [True, False, False, True]
        assert np.isnan(rows[0].silhouette)
        assert (rows[1].sse, rows[2].sse, rows[2].silhouette) == pytest.approx((25, 0, 1))
        assert optima(rows, "silhouette").best == 4


def test_a_slow_scan_yields_early_reports_progress_and_stops_when_cancelled():
    stop, shares = threading.Event(), []
    rows = scan_rows(BLOBS, ModelSettings(algorithm="gmm"), range(2, 31), Cache(), shares.append)
    assert next(rows).k == 2
    assert len(shares) > 3
    assert 0 < max(shares) < 0.25
    stop.set()
    with pytest.raises(Cancelled), cancellable(stop.is_set):
        list(rows)


def test_cancelling_in_mid_fit_leaves_the_cache_sound():
    cache, model, asked = Cache(), ModelSettings(algorithm="ward"), iter(range(10**6))
    with pytest.raises(Cancelled), cancellable(lambda: next(asked) > 12):
        list(scan_rows(BLOBS, model, [2, 3, 4], cache))
    shares = []
    rows = list(scan_rows(BLOBS, model, [2, 3, 4], cache, progress=shares.append))
    assert rows == list(scan_rows(BLOBS, model, [2, 3, 4], Cache()))
    assert shares[-1] == 1


def test_every_metric_finds_planted_groups():
    matrix = np.repeat(10 * np.eye(6), 60, axis=0) + np.random.default_rng(0).normal(size=(360, 6))
    rows = list(scan_rows(Samples(matrix), ModelSettings(), range(2, 21), Cache()))
    assert candidates(rows)[0] == Candidate(6, ("sse", "silhouette", "davies_bouldin", "calinski_harabasz", "bic"), ())


def test_optima_and_candidates_by_hand():
    columns = zip([100, 40, 20, 18, 16, 15], [0.5, 0.3, 0.4, 0.2, 0.3, 0.1], [9, 8, 7, 6, 5, 4], strict=True)
    rows = [ScanRow(k, sse, silhouette, bic=bic) for k, (sse, silhouette, bic) in enumerate(columns, 2)]
    assert optima(rows, "silhouette") == Optima(2, (4, 6))
    assert optima(rows, "bic") == Optima(7)
    assert optima(rows, "davies_bouldin") == Optima(None)
    assert elbow(rows[::-1]) == 4
    assert elbow([ScanRow(k, 50 - k) for k in range(2, 9)]) is None
    expected = [(4, ("sse",), ("silhouette",)), (2, ("silhouette",), ()), (6, (), ("silhouette",))]
    assert candidates(rows) == [Candidate(*each) for each in expected]
    assert candidates([]) == []


def test_parallel_work_nests_keeps_order_and_passes_on_errors(monkeypatch):
    monkeypatch.setattr(threads, "CORES", 4)
    nested = threads.in_parallel(lambda row: threads.in_parallel(lambda cell: 10 * row + cell, range(10)), range(10))
    assert np.ravel(nested).tolist() == list(range(100))
    with pytest.raises(ZeroDivisionError):
        threads.in_parallel(lambda value: 1 / value, range(-20, 20))


def test_parallel_work_runs_on_two_threads_at_once(monkeypatch):
    monkeypatch.setattr(threads, "CORES", 2)
    meeting = threading.Barrier(2, timeout=30)
    assert sorted(threads.in_parallel(lambda _: meeting.wait(), range(2))) == [0, 1]
