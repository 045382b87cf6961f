import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core.analysis.scoring.transfer import matched_colours
from core.analysis.statistics.profiles import describe
from core.analysis.statistics.separability import finest_unit, set_aside
from core.analysis.statistics.thickness import facies_between
from core.analysis.statistics.variables import Variable
from core.base.errors import InputError
from core.facies.beds import find_beds
from core.facies.colours import PALETTE
from core.stats.settings import DiscriminantSettings
from core.wells.well import Intervals


@given(st.integers(0, 999), st.integers(1, 80))
def test_profile_matches_pandas(seed, count):
    random = np.random.default_rng(seed)
    values, numbers = random.normal(size=count).round(1), random.integers(1, 4, count)
    profile = describe(Variable("input", "GR"), values, numbers, 4)
    peer = pd.Series(values).groupby(numbers).describe().reindex([1, 2, 3, 4])
    ours = [profile.means, profile.deviations, *map(profile.at, (0, 25, 50, 75, 100))]
    assert_allclose(np.transpose(ours), peer.iloc[:, 1:], atol=1e-12)
    assert profile.counts.tolist() == peer["count"].fillna(0).tolist()
    assert np.isfinite(profile.density[profile.counts > 0]).all()


def test_violin_of_a_logarithmic_curve_peaks_at_its_modes_and_zeros_still_count():
    random = np.random.default_rng(0)
    values = np.r_[10 ** random.normal(np.repeat([-1, 2], 2000), 0.2), 0]
    profile = describe(Variable("plug", "K", "mD", logarithmic=True), values, np.ones(4001, dtype=int), 1)
    width = np.interp([-1, 0.5, 2], np.log10(profile.levels[0]), profile.density[0])
    assert width[[0, 2]].min() > 0.8
    assert width[1] < 0.05
    assert (profile.counts[0], profile.at(0)[0]) == (4001, 0)


def test_thickness_cuts_beds_at_formation_limits_and_skips_gaps():
    top = np.array([0, 1, 2, 3, 10, 11.0])
    beds = find_beds(top, top + 1, np.array([1, 1, 0, 2, 2, 1]))
    thickness, count = facies_between(beds, 3, np.array([1.5]), np.array([11.0]))
    assert (thickness.tolist(), count.tolist()) == ([0.5, 2, 0], [1, 2, 0])


def test_a_nested_formation_wins_over_its_group():
    tops = Intervals(np.array([0, 2, 6.0]), np.array([6, 4, np.inf]), ("Group", "Formation", "Deep"))
    assert finest_unit(tops, np.array([-1, 1, 3, 5, 99.0])).tolist() == [-1, 0, 1, 0, 2]


def test_default_split_sets_aside_a_quarter_in_whole_depth_blocks():
    well, depth = np.repeat([0, 1], 2000), np.tile(1000 + 0.1 * np.arange(2000), 2)
    tested, sentence = set_aside(well, depth, DiscriminantSettings(), seed=0)
    blocks = tested.reshape(40, 100)
    assert (blocks.all(axis=1) == blocks.any(axis=1)).all()
    assert tested[:2000].mean() == tested[2000:].mean() == 0.25
    assert str(sentence).startswith("10 of 40 depth blocks of 10 m")


def test_blocks_shrink_for_a_short_interval_and_grow_for_a_coarse_one():
    one_well = np.zeros(96, dtype=int)
    for step, length in ((0.1, "0.6 m"), (15, "45 m")):
        tested, sentence = set_aside(one_well, step * np.arange(96), DiscriminantSettings(), seed=0)
        assert tested.mean() == 0.25
        assert length in str(sentence)


def test_random_and_whole_well_splits():
    well, depth = np.repeat([0, 4], 200), np.tile(np.arange(200.0), 2)
    tested, _ = set_aside(well, depth, DiscriminantSettings(split="random"), seed=0)
    assert tested.sum() == 100
    assert np.diff(tested).sum() > 100
    tested, _ = set_aside(well, depth, DiscriminantSettings(split="wells", test_percent=5), seed=0)
    assert sorted([tested[:200].mean(), tested[200:].mean()]) == [0, 1]
    with pytest.raises(InputError, match="two fitted wells"):
        set_aside(well[:200], depth[:200], DiscriminantSettings(split="wells"), seed=0)


def test_a_facies_of_the_lone_well_never_borrows_the_colour_of_an_absent_one():
    colours, agreement = matched_colours(np.array([[0, 40, 0], [35, 0, 25], [0, 0, 0]]), PALETTE[:3])
    assert colours == (PALETTE[1], PALETTE[0], PALETTE[3])
    assert agreement == 0.75
