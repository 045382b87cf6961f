import tomllib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.engine.step_checks import check_steps
from core.prepare.steps.settings import STEPS
from core.prepare.zone_settings import ZoneSettings
from core.study.schema import parse_study
from core.study.toml import study_text
from core.wells.runs import runs
from core.wells.well import Survey, Well
from tests.prepare.builders import DEPTH, beds, logs, prepare, values, wavy

GR = wavy(30, 120)
TOPS = beds((1000, 1050, "Upper Gp"), (1010, 1020, "Hugin Fm. Top"), (1050, 1070, "Sele Fm"), (1070, np.inf, "Ty Fm"))
EXAMPLES = {
    "prefer_run": {"well": "A", "run": 2},
    "splice": {"curve": "GR", "source": "GR_LWD"},
    "depth_shift": {"curves": "GR", "shift_m": 1},
    "mask": {"curves": ["GR"], "above": 100},
    "despike": {},
    "flat_lines": {},
    "bad_hole": {"use_caliper": False},
    "formula": {"name": "HALF", "expression": "GR / 2"},
    "gain_offset": {"curve": "GR", "gain": 2},
    "chart": {"curve": "GR", "against": "CALI", "points": [[8, 1], [12, 1.2]]},
    "normalise": {"curve": "GR", "low": 20, "high": 120},
    "core_shift": {"well": "A", "shift_m": 1},
    "volumes": {"parameters": {"rw": 0.05, "local": [{"formation": "Sele Fm", "m": 1.8}]}},
    "rebuild": {"curve": "GR"},
}


def step(kind, **changes):
    return {"kind": kind} | EXAMPLES[kind] | changes


def study(*steps):
    wells = [{"name": name, "logs": "a.las"} for name in ("A", "North-2")]
    return parse_study({"format": 2, "wells": wells, "prepare": {"steps": steps}})


def masked(well, name):
    return np.flatnonzero(np.isnan(values(well, name))).tolist()


def test_every_kind_of_step_survives_the_study_file():
    whole = study(*(step(kind) for kind in STEPS))
    assert parse_study(tomllib.loads(study_text(whole))) == whole


@pytest.mark.parametrize(
    ("given_step", "said"),
    [
        ({"kind": "normalize"}, "Did you mean 'normalise'"),
        ({"curve": "GR"}, "needs a kind"),
        (step("gain_offset", gian=2), "Did you mean 'gain'"),
        (step("gain_offset", gain=0), "flatten"),
        (step("mask", top_m=5, base_m=4), "top must lie above"),
        (step("mask", above=None), "give a limit"),
        (step("chart", points=[[8, 1], [8, 2]]), "two factors at 8"),
        (step("normalise", low=130), "less than high"),
        (step("despike", well="North2x"), "Did you mean 'North-2'"),
        (step("gain_offset", curve="GRR"), "no well has a curve 'GRR'. Did you mean 'GR'"),
        (step("normalise", formations=["Sale Fm"]), "Did you mean 'Sele Fm'"),
    ],
)
def test_a_slip_in_a_step_is_refused_with_its_place(given_step, said):
    with pytest.raises(InputError, match=rf"prepare.steps\[1\].*{said}"):
        check_steps(study(given_step), lambda name: Well(name, logs(GR=GR), tops=TOPS))


def test_a_step_for_one_well_must_name_its_curve_and_leaves_other_wells_alone():
    with pytest.raises(InputError, match=r"no curve 'GR2'. Did you mean 'GR'"):
        prepare(logs(GR=GR), step("gain_offset", well="A", curve="GR2"))
    assert values(prepare(logs(GR=GR), step("gain_offset", well="B")), "GR") == pytest.approx(GR)


def test_a_step_for_all_wells_finds_a_new_wells_curve_by_family_or_says_that_it_passed():
    assert values(prepare(logs(GR_EDTC=GR), step("gain_offset")), "GR_EDTC") == pytest.approx(2 * GR)
    assert "skipped: there is no curve 'GR'" in prepare(logs(RHOB=2.3), step("gain_offset")).notes[-1].text()


def test_steps_apply_in_order_within_their_interval_unless_switched_off():
    steps = step("gain_offset", offset=5, base_m=1010), step("gain_offset", gain=3), step("mask", enabled=False)
    assert values(prepare(logs(GR=GR), *steps), "GR") == pytest.approx(3 * np.where(DEPTH <= 1010, 2 * GR + 5, GR))


@given(st.floats(-5, 5))
def test_a_depth_shift_moves_a_curve_and_its_gap_and_fills_nothing(shift):
    ramp = np.where((DEPTH > 1040) & (DEPTH < 1050), np.nan, DEPTH - 900)
    moved, origin = values(prepare(logs(GR=ramp), step("depth_shift", shift_m=shift)), "GR"), DEPTH - shift
    outside = np.maximum.reduce([1000 - origin, origin - DEPTH[-1], np.minimum(origin - 1040, 1050 - origin)])
    assert np.isnan(moved[outside > 0.002]).all()
    assert moved[outside <= 0] == pytest.approx(origin[outside <= 0] - 900, abs=2e-3)


def test_shifting_a_block_empties_where_it_was_and_never_blends_codes():
    shift = step("depth_shift", curves=["GR", "LITH"], top_m=1010, base_m=1020, shift_m=1.2)
    well = prepare(logs(GR=DEPTH - 900, LITH=DEPTH // 3 % 2 * 10), shift)
    assert DEPTH[masked(well, "GR")].tolist() == [1010, 1010.5, 1011]
    assert values(well, "GR")[[19, 42, 43]] == pytest.approx([109.5, 119.8, 121.5])
    assert set(np.nan_to_num(values(well, "LITH"))) == {0, 10}


@pytest.mark.parametrize(("gaps_only", "expected"), [(True, [80, 100]), (False, [100, 100])])
def test_one_curve_is_spliced_into_another_in_its_unit(gaps_only, expected):
    curves = logs(DT=("us/ft", np.where(DEPTH < 1050, 80, np.nan)), LWD=("us/m", 100 / 0.3048))
    well = prepare(curves, step("splice", curve="DT", source="LWD", gaps_only=gaps_only))
    assert values(well, "DT")[[0, -1]] == pytest.approx(expected)


def test_masks_by_value_and_by_depth():
    assert masked(prepare(logs(GR=GR), step("mask", below=40)), "GR") == np.flatnonzero((GR < 40) | (GR > 100)).tolist()
    assert masked(prepare(logs(GR=GR), step("mask", above=None, base_m=1001)), "GR") == [0, 1, 2]


def test_despiking_takes_planted_spikes_and_leaves_beds_and_their_edges():
    rng = np.random.default_rng(0)
    gamma = np.where(np.arange(2000) // 9 % 7 == 0, 110, 40) + rng.normal(0, 3, 2000)
    gamma[[100, 777, 778]] += 200
    resistivity = np.where(np.arange(2000) < 1500, 1, 500) * rng.lognormal(0, 0.05, 2000)
    resistivity[40] = 30
    well = prepare(logs(np.arange(2000) / 10, GR=gamma, RT=resistivity), step("despike", threshold=8))
    assert masked(well, "GR") == [100, 777, 778]
    assert masked(well, "RT") == [40]


def test_a_long_flat_line_is_masked_and_a_short_one_or_a_bit_size_is_not():
    stuck = GR.copy()
    stuck[20:30], stuck[100:105] = 55, 55
    well = prepare(logs(GR=stuck, BS=8.5), step("flat_lines"))
    assert masked(well, "GR") == list(range(20, 30))
    assert masked(well, "BS") == []


def test_bad_hole_masks_the_pad_tools_by_caliper_and_by_density_correction():
    rows = np.arange(200)
    hole = {"CALI": ("mm", np.where(rows == 7, 300, 220)), "DRHO": ("g/cc", np.where(rows == 9, -0.3, 0.02))}
    curves = logs(GR=GR, RHOB=wavy(2.1, 2.6), BS=("in", 8.5), **hole)
    well = prepare(curves, {"kind": "bad_hole"})
    assert (masked(well, "RHOB"), masked(well, "GR")) == ([7, 9], [])
    assert masked(prepare(curves, step("bad_hole", curves=["GR"])), "GR") == [9]
    assert masked(prepare(curves, {"kind": "bad_hole", "bit_size_in": 12.25}), "RHOB") == [9]
    with pytest.raises(InputError, match=r"no caliper.*too large to be one"):
        prepare(logs(RHOB=2.3, DRHO=("g/cc", wavy(2.2, 2.6))), {"kind": "bad_hole", "well": "A"})


def test_a_chart_is_read_linearly_and_holds_its_end_factor():
    well = prepare(logs(np.arange(4.0), GR=100, CALI=np.array([8, 10, 16, np.nan])), step("chart"))
    assert values(well, "GR") == pytest.approx([100, 110, 120, 100])
    assert "1 lie off the chart" in well.notes[-1].text()


@given(st.floats(0.5, 2), st.floats(0, 40))
def test_normalising_undoes_any_gain_and_offset(gain, offset):
    low, high = np.percentile(GR, [5, 95])
    well = prepare(logs(GR=GR * gain + offset), step("normalise", low=low, high=high))
    assert values(well, "GR") == pytest.approx(GR)


@pytest.mark.parametrize("method", ["stretch", "shift"])
def test_normalising_never_makes_gamma_ray_negative(method):
    shale_with_a_clean_bed = np.r_[np.linspace(10, 95, 6), np.linspace(140, 170, 194)]
    found = values(prepare(logs(GR=("gAPI", shale_with_a_clean_bed)), step("normalise", method=method)), "GR")
    assert found.min() > 0
    assert (np.diff(found) > 0).all()
    assert np.percentile(found, [5, 95]).mean() == pytest.approx(70, abs=0.01)


def test_resistivity_is_normalised_by_ratio_and_a_formation_can_be_the_yardstick():
    low, high = np.percentile(wavy(0, 2)[100:140], [5, 95])
    shift = step("normalise", curve="RT", low=10**low, high=10**high, method="shift", formations=["SELE FORMATION"])
    well = prepare(Well("A", logs(RT=3 * 10 ** wavy(0, 2)), tops=TOPS), shift)
    assert values(well, "RT") == pytest.approx(10 ** wavy(0, 2))


def test_the_interval_cuts_the_logs_and_changes_no_value():
    whole = values(prepare(logs(GR=GR), step("normalise")), "GR")
    assert values(prepare(logs(GR=GR), step("normalise"), entry={"top_m": 1090}), "GR") == pytest.approx(whole[180:])
    with pytest.raises(InputError, match=r"logs run from 1000.0 m to 1099.5 m"):
        prepare(logs(GR=GR), entry={"top_m": 2000})


def test_formations_that_do_not_touch_stay_separate_runs():
    zone = ZoneSettings(kind="formations", formations=["hugin fm", "Ty Fm"])
    well = prepare(Well("A", logs(GR=GR), tops=TOPS), zone=zone)
    depth = well.logs.depth_m
    assert [(depth[start], depth[stop - 1]) for start, stop in runs(depth)] == [(1010, 1019.5), (1070, 1099.5)]


def test_core_and_plugs_move_with_the_wells_shift_or_with_their_runs():
    core = beds((1010, 1012, "s"), (1030, 1033, "sh"))
    well = Well("A", logs(GR=GR), core=core, plugs=logs([1011, 1031], CPOR=np.array([12.0, 25.0])))
    moved = prepare(well, step("core_shift", top_m=1020, shift_m=-2), entry={"core_shift_m": 1.5})
    assert (moved.core.top_m.tolist(), moved.core.base_m.tolist()) == ([1011.5, 1028], [1013.5, 1031])
    assert moved.plugs.depth_m.tolist() == [1012.5, 1029]
    assert moved.plugs.curves["CPOR"].values == pytest.approx([0.12, 0.25])
    with pytest.raises(InputError, match="no core between"):
        prepare(well, step("core_shift", top_m=1050))


def test_a_well_whose_core_was_removed_keeps_its_logs_despite_a_shift_of_a_run():
    well = prepare(Well("A", logs(GR=GR)), step("core_shift", well="A", top_m=1020, shift_m=-2))
    assert values(well, "GR") == pytest.approx(GR)
    assert [note.severity for note in well.notes if "no core or plugs" in str(note)] == ["warning"]


@given(st.floats(1000.5, 1019), st.floats(-25, 25))
def test_shifted_runs_never_leave_beds_over_each_other(edge, shift):
    core = beds(*((1000 + 2 * bed, 1002 + 2 * bed, "ab"[bed % 2]) for bed in range(10)))
    moved = prepare(Well("A", logs(GR=GR), core=core), step("core_shift", top_m=edge, shift_m=shift)).core
    assert (moved.top_m < moved.base_m).all()
    assert (moved.top_m[1:] >= moved.base_m[:-1]).all()
    overlap = max(0, min(edge, 1020 + shift) - max(1000, edge + shift))
    assert (moved.base_m - moved.top_m).sum() == pytest.approx(20 - overlap)


def test_a_survey_gives_a_vertical_depth_curve_unless_switched_off():
    well = Well("A", logs(GR=GR), survey=Survey(np.array([0.0, 10]), np.full(2, 60.0), np.zeros(2)))
    assert values(prepare(well), "TVD") == pytest.approx(DEPTH / 2)
    assert "TVD" not in prepare(well, vertical_depth=False).logs.curves
