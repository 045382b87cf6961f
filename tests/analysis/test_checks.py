"""The share that depth alone explains, and target beds."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.scoring.checks import depth_share, judge_targets, target_beds
from core.wells.well import Intervals

CORE = Intervals(np.array([0, 40, 45, 50.0]), np.array([40, 45, 50, 100.0]), ("shale", "Pay", "Pay", "shale"))


@given(st.lists(st.integers(1, 3), min_size=4, max_size=10).filter(lambda numbers: len(set(numbers)) > 1))
def test_depth_share_is_that_of_the_best_cuts(numbers):
    numbers = np.array(numbers)
    best = max(
        sum(np.bincount(slab).max() for slab in np.split(numbers, cuts))
        for cuts in itertools.combinations(range(1, len(numbers)), len(set(numbers)) - 1)
    )
    commonest = np.bincount(numbers).max()
    assert depth_share(np.r_[0, numbers, 0]) == pytest.approx((best - commonest) / (len(numbers) - commonest))


def test_one_facies_has_no_depth_share():
    assert np.isnan(depth_share(np.array([0, 2, 2])))


@pytest.mark.parametrize(
    ("drawn", "match", "found"), [((40, 50), 1, True), ((43, 53), 7 / 13, True), ((30, 70), 0.25, False)]
)
def test_a_target_is_found_when_a_facies_picks_it_out(drawn, match, found):
    top = np.arange(100.0)
    numbers = np.where((top >= drawn[0]) & (top < drawn[1]), 2, 1)
    (target,) = judge_targets(target_beds(CORE, ("pay",)), top, top + 1, numbers)
    assert (target.top_m, target.base_m, target.facies, target.found) == (40, 50, 2, found)
    assert target.match == pytest.approx(match)


def test_a_facies_that_recurs_elsewhere_is_impure_and_a_bed_without_facies_is_not_judged():
    top, beds = np.arange(100.0), target_beds(CORE, ("Pay",))
    (shared,) = judge_targets(beds, top, top + 1, np.where((top // 10 == 4) | (top >= 90), 2, 1))
    assert (shared.found, shared.purity) == (True, 0.5)
    (outside,) = judge_targets(beds, top, top + 1, np.where(top < 42, 1, 0))
    assert (outside.found, outside.facies) == (False, 0)


def test_one_facies_across_close_targets_finds_none_of_them():
    edges, top = np.array([20, 24, 25, 29, 30, 34, 35, 39, 40, 44, 45, 49, 50, 54.0]), np.arange(100.0)
    beds = Intervals(edges[::2], edges[1::2], ("sand",) * 7)
    lumped = judge_targets(beds, top, top + 1, np.where((top >= 20) & (top < 54), 2, 1))
    assert not any(target.found for target in lumped[2:5])
    assert all(target.found for target in judge_targets(beds, top, top + 1, 1 + (beds.index_at(top + 0.5) >= 0)))
