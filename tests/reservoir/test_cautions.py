"""What is doubtful in a well's properties is said wherever they are handed on, and nothing else is."""

import io

import lasio
import numpy as np
import pandas as pd
import pytest

from core.analysis.reservoir.pay import study_zones, well_properties
from core.base.errors import InputError
from core.exports.reservoir import reservoir_notes
from tests.exports.commands import package
from tests.reservoir.test_pay import OWN, deviated_well, opened
from tests.reservoir.test_permeability import write_plugs
from tests.wells import planted_logs, study_of


def said(engine, study, changes=None):
    return " ".join(map(str, reservoir_notes(engine, study.updated(changes or {}))))


def plugged(folder, shift_m=0.0, rows=slice(None)):
    logs = planted_logs()[0]
    well = {"plugs": write_plugs(folder / "plugs.csv", logs[rows], shift_m=shift_m)}
    return study_of(folder, logs, well=well, permeability={}, pay={})


def test_a_formations_exception_is_missed_in_a_well_with_no_tops(tmp_path):
    engine, study = opened(deviated_well(tmp_path))
    study = study.updated({"prepare.volumes.local": [{"formation": "Upper", "matrix_density": 2.71}]})
    assert "no exception for" not in said(engine, study)
    assert "A: There are no tops, so no exception for Upper" in said(engine, study, {"wells.0.tops": None})


def test_the_depths_of_a_well_with_no_survey_are_not_called_true(tmp_path):
    engine, study = opened(deviated_well(tmp_path))

    def described(study):
        las = lasio.read(io.StringIO(package(engine, study)["package/A.las"].decode()))
        return {las.curves[key].descr.split()[0] for key in ("TVD", "TVDSS")}

    assert described(study) == {"True"}
    assert described(study.updated({"wells.0.survey": None})) == {"Assumed"}
    assert "no survey" in said(engine, study, {"wells.0.survey": None, "pay": None})


def test_rw_is_asked_for_only_when_it_is_missing(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0], pay={})
    assert "until Rw is known" in said(engine, study)
    warm = said(engine, study, {"prepare.volumes.rw": 0.05, "prepare.volumes.rw_temperature_c": 20})
    assert "the formation has none" in warm
    assert "until Rw is known" not in warm


def test_plugs_that_are_off_depth_or_tell_nothing_are_named(tmp_path):
    engine, study = plugged(tmp_path, shift_m=2.4)
    assert "The plugs are clearly off" in said(engine, study)
    matched = said(engine, study, {"wells.0.core_shift_m": 2.4})
    assert "clearly off" not in matched
    assert "tell little" not in matched
    plugs = pd.read_csv(tmp_path / "plugs.csv")
    plugs["CKH (mD)"] = np.random.default_rng(0).permutation(plugs["CKH (mD)"])
    plugs.to_csv(tmp_path / "plugs.csv", index=False)
    assert "tell little" in said(engine, engine.resolve(study), {"wells.0.core_shift_m": 2.4})


def test_kh_in_rock_unlike_the_plugs_is_called_extrapolated(tmp_path):
    assert "extrapolated" not in said(*plugged(tmp_path))
    engine, study = plugged(tmp_path, rows=planted_logs()[1] != "sandstone")
    (whole,) = study_zones(engine, study)
    assert whole.extrapolated_md_m == pytest.approx(whole.along.kh_md_m)
    assert "Whole well 100%" in said(engine, study)


def test_what_measures_something_else_is_no_permeability(tmp_path):
    engine, study = plugged(tmp_path)
    assert "GR holds no permeability" in said(engine, study, {"permeability.curve": "GR"})
    assert np.isnan(study_zones(engine, study.updated({"permeability.curve": "GR"}))[0].along.kh_md_m)
    with pytest.raises(InputError, match="no permeability"):
        said(engine, study, {"permeability.plugs": "CPOR"})


@pytest.mark.parametrize(("expression", "pay_m"), [("SW * SW * 5", 15), ("SW * 100", np.nan)])
def test_an_unclipped_saturation_is_clipped_and_one_in_percent_is_not_taken(tmp_path, expression, pay_m):
    steps = [{"kind": "formula", "name": "MINE", "expression": expression}]
    engine, study = opened(deviated_well(tmp_path, pay=OWN | {"sw": "MINE"}, prepare={"steps": steps}))
    assert study_zones(engine, study)[0].along.pay_m == pytest.approx(pay_m, nan_ok=True)
    assert not (well_properties(engine, study, "A").volumes.sw > 1).any()
