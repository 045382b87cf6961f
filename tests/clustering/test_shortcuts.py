"""Each quick way to a result, against the plain way."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from core.base.cache import Cache
from core.models.clustering import kmeans, subclusters
from core.models.clustering.distances import group_means
from core.models.clustering.neighbourhoods import worth_sorting
from core.models.fit import fit
from core.models.scan import scan_rows
from core.models.settings import ModelSettings
from core.prepare.recipe.samples import Samples

RANDOM = np.random.default_rng(0)
DRIFT = RANDOM.normal(size=(3000, 20)).cumsum(axis=0)
NOISE = RANDOM.normal(size=(3000, 20))


@pytest.mark.parametrize("matrix", [DRIFT, NOISE, DRIFT + 1e5, np.vstack([DRIFT, DRIFT[:200], 1e4 * NOISE[:3]])])
def test_ruling_seeds_out_changes_no_subcluster(matrix, monkeypatch):
    assert worth_sorting(matrix, 300)
    quick = subclusters.spread_out(matrix, 300, 0)
    monkeypatch.setattr(subclusters, "worth_sorting", lambda *_: False)
    np.testing.assert_array_equal(quick.owners, subclusters.spread_out(matrix, 300, 0).owners)


def test_no_seed_is_ruled_out_where_most_rows_are_tied():
    assert not worth_sorting(np.repeat(DRIFT[:100], 30, axis=0), 300)


def test_group_means_are_weighted_averages_and_zero_where_unused():
    labels, weights = np.arange(3000) % 3 * 2, 1 + np.arange(3000) % 7
    means, sizes = group_means(DRIFT, labels, 5, weights)
    for label in (0, 2, 4):
        np.testing.assert_allclose(means[label], np.average(DRIFT, axis=0, weights=weights * (labels == label)))
        assert sizes[label] == weights[labels == label].sum()
    assert not means[[1, 3]].any()


@pytest.mark.parametrize("matrix", [DRIFT[:1000], NOISE[:1000, :3], NOISE[:40, :2]])
def test_the_scan_leaves_in_the_cache_exactly_the_fits_made_alone(matrix, monkeypatch):
    samples, settings, scanned, alone = Samples(matrix), ModelSettings(), Cache(), Cache()
    fits = {k: fit(samples, settings.at(k), alone) for k in (2, 3, 5, 8, 13, 29, 30)}
    list(scan_rows(samples, settings, fits, scanned))
    monkeypatch.delattr(kmeans, "best_of")
    for k, expected in fits.items():
        kept = fit(samples, settings.at(k), scanned)
        np.testing.assert_array_equal(kept.labels, expected.labels)
        np.testing.assert_array_equal(kept.model.points, expected.model.points)


def test_kmeans_imports_no_scipy():
    script = """
import sys, numpy
from core.models.clustering import kmeans
rows = numpy.random.default_rng(0).normal(size=(900, 3))
kmeans.fit(kmeans.Samples(rows), k=4, seed=0).model.memberships(rows, numpy.zeros(1, int))
assert "scipy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
