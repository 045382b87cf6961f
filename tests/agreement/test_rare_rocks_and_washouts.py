"""The steps of the default recipe that keep rare rocks, bad hole and carbonates out of the wrong facies."""

import numpy as np
import pytest

from tests.agreement.test_recipe import COAL, CURVES, MIXED, SAND, SHALE, logs_of
from tests.exports.test_one_path import check_apply_repeats_run
from tests.wells import study_of, write_las

SHARP = {"resolution": {"smoothing_m": 0}}
ANHYDRITE, HALITE, DOLOMITE = [12, 2.95, 0.0, 51, 900], [8, 2.05, 0.0, 67, 900], [35, 2.75, 0.13, 52, 80]


def with_a_bed_of(rock):
    logs = logs_of(MIXED * 3)
    logs.loc[730:735, CURVES] = rock
    return logs


def washed_out():
    """A synthetic well with 80 m of washout, through sand and shale, in which density reads the mud."""
    logs = logs_of(MIXED).assign(CALI=8.6)
    logs.loc[400:559, "CALI"] = 13.0
    logs.loc[400:559, "RHOB"] -= 0.6
    return logs


@pytest.mark.parametrize(("name", "rock"), [("coal", COAL), ("anhydrite", ANHYDRITE), ("halite", HALITE)])
def test_three_metres_in_eighteen_hundred_take_a_facies_of_their_own(tmp_path, name, rock):
    engine, study = study_of(tmp_path, with_a_bed_of(rock), model={"k": 6}, **SHARP)
    assert engine.features(study).names[-1] == f"{name}-like"
    numbers = engine.facies_log(study, "A").numbers
    assert np.flatnonzero(numbers == numbers[730]).tolist() == list(range(730, 736))


def test_sand_and_shale_gas_sand_and_a_washout_are_marked_as_nothing(tmp_path):
    logs = washed_out()
    logs.loc[10:20, CURVES] = [35, 1.95, 0.08, 125, 200]
    engine, study = study_of(tmp_path, logs, features={"washouts": False})
    assert not any(name.endswith("-like") for name in engine.features(study).names)


def test_no_facies_is_spent_on_a_washout_and_its_rock_is_still_told(tmp_path):
    logs = washed_out()
    engine, study = study_of(tmp_path, logs, **SHARP)

    def most_washed(variant):
        return (logs.CALI > 12).groupby(engine.facies_log(variant, "A").numbers).mean().max()

    assert most_washed(study) < 0.3 < 0.9 < most_washed(study.updated({"features.washouts": False}))
    log = engine.facies_log(study.updated({"model.k": 2}), "A")
    assert (log.numbers == logs.LITH)[400:560].mean() > 0.97
    assert np.flatnonzero(log.incomplete).tolist() == list(range(400, 560))
    assert any("80.0 m of washed-out hole" in str(note) for note in engine.features(study).notes)


def test_a_wider_bit_above_lighter_rock_is_no_washout(tmp_path):
    logs = logs_of(MIXED).assign(CALI=np.repeat([12.3, 8.6], 600))
    logs.loc[:599, "RHOB"] -= 0.25
    engine, study = study_of(tmp_path, logs)
    assert engine.features(study).well("A").complete.all()


def test_a_saved_model_repeats_both_steps(tmp_path):
    logs = washed_out().drop(columns="LITH")
    logs.loc[730:735, CURVES] = COAL
    check_apply_repeats_run(tmp_path, write_las(tmp_path / "A.las", logs, "A"), {}, model={"k": 6})


def test_among_carbonates_gamma_ray_gives_up_its_lead_and_dolomite_sets_no_shale_line(tmp_path):
    dolomitic = [[50, 2.62, 0.19, 60, 30], DOLOMITE] * 10
    engine, study = study_of(tmp_path, logs_of([SAND, SHALE, SHALE, DOLOMITE] * 8), logs_of(dolomitic, seed=1))
    features = engine.features(study.updated({"wells.1.role": "predict"}))
    scaling, at = features.transform.scaling, features.names.index("GR/shale")
    assert scaling.weight[at] == 1
    assert (features.well("B").matrix[:, at] * scaling.spread[at] + scaling.centre[at]).max() < 0.65
    engine, study = study_of(tmp_path, logs_of(MIXED))
    assert engine.features(study).transform.scaling.weight[at] == 2


def test_under_a_fifth_of_the_force_coal_is_called_sandstone(real_data):
    from benchmarks.agreement import force_wells

    wells = force_wells(real_data / "force")
    coal = wells.complete & (wells.rock == wells.classes.index("90000"))

    def called_sandstone(changes):
        study, called = wells.study.updated({"model.k": 16} | changes), []
        rocks = np.array(["", *(facies.lithology for facies in wells.engine.legend(study).facies)])
        for index in np.unique(wells.well[coal]):
            log = wells.engine.facies_log(study, study.names[index])
            called += rocks[log.numbers_at(wells.depth_m[coal & (wells.well == index)])].tolist()
        return called.count("30000") / len(called)

    assert called_sandstone({}) < 0.2 < 0.3 < called_sandstone({"features.rare_rocks": False})
