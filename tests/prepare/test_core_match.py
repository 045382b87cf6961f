from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.prepare.core_match.search import match_core
from core.prepare.core_match.shift import cored_runs
from core.wells.well import Intervals, Well
from tests.prepare.builders import beds, cored_well, logs, values


@settings(max_examples=20)
@given(st.integers(0, 1000), st.floats(-9, 9))
def test_a_planted_shift_is_found_by_lithology(seed, shift):
    match = match_core(cored_well(seed, shift))
    assert match.shift_m == pytest.approx(shift, abs=0.11)
    assert (match.method, match.doubt) == ("lithology", "")


def with_core_gamma(well, shift, sign=1):
    depth = np.arange(1040, 1060, 0.1)
    counts = 20 + sign * np.interp(depth + shift, well.logs.depth_m, values(well, "GR")) / 8
    return replace(
        well, samples={"core_gamma": logs(depth, TOTAL=("cps", counts + np.random.default_rng(0).normal(0, 1, 200)))}
    )


def test_core_gamma_is_preferred_whatever_its_scale_and_must_rise_with_the_log():
    match = match_core(with_core_gamma(cored_well(1, 0), -3.4))
    assert (match.method, match.doubt) == ("core gamma", "")
    assert match.shift_m == pytest.approx(-3.4, abs=0.06)
    assert match_core(with_core_gamma(cored_well(1, 0), -3.4, sign=-1)).doubtful


def test_a_core_from_another_well_is_seldom_called_clear():
    wrong = [replace(cored_well(seed, 0), core=cored_well(seed + 100, 0).core) for seed in range(100)]
    assert sum(match_core(well).doubtful for well in wrong) >= 85


def test_cyclic_beds_are_ambiguous_and_the_rival_is_named():
    depth = np.arange(1000, 1100, 0.1)
    core = beds(*((1040 + 2 * bed, 1042 + 2 * bed, "ab"[bed % 2]) for bed in range(10)))
    match = match_core(Well("A", logs(depth, GR=70 + 30 * np.sin(np.pi * depth / 2)), core=core))
    assert match.doubt == "rival"
    assert f"{match.rival_m:+.2f} m fits nearly as well" in match.verdict()
    assert f"{match.rival_m / 0.3048:+.2f} ft" in match.verdict("ft")


def test_a_shift_just_past_the_range_is_doubtful():
    assert match_core(cored_well(3, 10.2)).doubt == "edge"


def test_each_cored_run_has_its_own_shift():
    upper, lower = cored_well(5, 2, 1020, 1045), cored_well(5, -3, 1065, 1090).core
    top, base = np.r_[upper.core.top_m, lower.top_m], np.r_[upper.core.base_m, lower.base_m]
    well = replace(upper, core=Intervals(top, base, upper.core.labels + lower.labels))
    assert [match_core(well, *run).shift_m for run in cored_runs(well)] == pytest.approx([2, -3], abs=0.11)
    assert match_core(well).doubtful


def test_nothing_is_suggested_where_there_is_nothing_to_match():
    well = cored_well(0, 0)
    assert match_core(replace(well, core=None)) is None
    assert match_core(replace(well, core=beds((1040, 1060, "shale")))) is None
    assert match_core(replace(well, core=beds((40, 50, "a"), (50, 60, "b")))) is None
    assert match_core(replace(well, logs=logs(well.logs.depth_m, CALI=9))) is None
