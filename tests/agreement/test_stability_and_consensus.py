import numpy as np
import pytest

from core.analysis.scoring.consensus import consensus
from core.base.cache import Cache
from core.facies.log import FaciesLog
from core.facies.voting import vote
from core.models.settings import ModelSettings
from core.models.stability import stability
from core.prepare.recipe.samples import Samples
from tests.wells import planted_logs, study_of


def test_recurring_rocks_are_stable_and_an_arbitrary_cut_of_one_is_not():
    random = np.random.default_rng(0)
    noise = random.normal(size=(1800, 6))
    rocks = Samples(noise + 10 * np.eye(6)[np.arange(1800) // 20 % 3])
    found = stability(rocks, ModelSettings(k=3), Cache())
    assert (found.mean, found.least, found.refits, *found.jaccard) == pytest.approx((1, 1, 6, 1, 1, 1))
    assert stability(Samples(noise), ModelSettings(k=3), Cache()).mean < 0.6


def test_a_facies_of_one_bed_is_the_unstable_one():
    """Leaving out scattered rows would never lose it."""
    rock = np.arange(1800) // 20 % 2
    rock[600:660] = 2
    samples = Samples(np.random.default_rng(0).normal(size=(1800, 3)) + 12 * np.eye(3)[rock])
    assert stability(samples, ModelSettings(k=3), Cache()).jaccard.min() == pytest.approx(2 / 3, abs=0.05)


def test_too_few_rows_have_no_stability():
    assert stability(Samples(np.arange(8.0)[:, None]), ModelSettings(k=8), Cache()) is None


def column_of(numbers):
    depth, numbers = np.arange(len(numbers), dtype=float), np.array(numbers)
    return FaciesLog("A", True, depth, depth - 0.5, depth + 0.5, numbers, depth * 0, numbers < 0, numbers)


def test_the_majority_wins_a_tie_goes_to_the_chosen_algorithm_and_a_gap_stays():
    others = [np.array([1, 2, 2, 0, 1]), np.array([1, 2, 1, 0, 3])]
    voted = vote(column_of([1, 1, 3, 0, 3]), others, 3, 0)
    assert voted.numbers.tolist() == [1, 2, 3, 0, 3]
    assert voted.probability == pytest.approx([1, 2 / 3, 1 / 3, np.nan, 2 / 3], nan_ok=True)


def test_the_consensus_keeps_to_the_thinnest_bed():
    others = [np.array([1, 1, 1, 2, 2, 2, 2]), np.array([2, 2, 2, 2, 1, 1, 1])]
    assert vote(column_of([1] * 7), others, 2, 0).numbers.tolist() == [1, 1, 1, 2, 1, 1, 1]
    assert vote(column_of([1] * 7), others, 2, 2).numbers.tolist() == [1] * 7


def test_algorithms_agree_on_planted_rocks_and_differ_where_k_is_too_high(tmp_path):
    engine, study = study_of(tmp_path, planted_logs(0)[0], planted_logs(1)[0], resolution={"smoothing_m": 0})
    study = study.updated({"wells.1.role": "predict"})
    for name in "AB":
        voted = consensus(engine, study, name, ("gmm", "ward"))
        assert (voted.numbers == engine.facies_log(study, name).numbers).all()
        assert (voted.probability == 1).all()
    assert consensus(engine, study.updated({"model.k": 7}), "A", ("gmm", "ward")).probability.mean() < 0.95
