import numpy as np
import pandas as pd
import pytest

from core.analysis.preparation import stages as preparation
from core.base.cache import Cache
from core.engine.engine import Engine
from core.prepare.steps.settings import Normalise
from core.study.schema import parse_study
from tests.prepare.builders import write_cored_well


@pytest.fixture
def field(tmp_path):
    wells = [write_cored_well(tmp_path, "A", 1, 2.0), write_cored_well(tmp_path, "B", 1, 24.0, gain=1.5)]
    return Engine(Cache(tmp_path / "cache"), tmp_path), parse_study({"format": 2, "wells": wells})


def test_the_suggested_shift_is_the_same_once_applied_or_with_the_well_cut(field):
    engine, study = field
    suggested = preparation.core_match(engine, study, "A").shift_m
    assert suggested == pytest.approx(2, abs=0.11)
    later = study.updated({"wells.0.core_shift_m": suggested, "wells.0.base_m": 1020})
    assert preparation.core_match(Engine(Cache(engine.root / "cache"), engine.root), later, "A").shift_m == suggested


def test_a_rough_large_shift_is_refined(field):
    engine, study = field
    match = preparation.core_match(engine, study.updated({"wells.1.core_shift_m": 20}), "B")
    assert match.shift_m == pytest.approx(24, abs=0.11)


def test_normalising_to_a_reference_well_makes_a_miscalibrated_copy_equal_it(field):
    engine, study = field
    low, high = preparation.normalising_target(engine, study, ["A"], 0, Normalise(curve="GR", low=0, high=1))
    study = study.updated({"prepare.steps": [{"kind": "normalise", "curve": "GR", "low": low, "high": high}]})
    reference, before = (preparation.around_step(engine, study, name, 0)[0].logs.curves["GR"].values for name in "AB")
    assert before == pytest.approx(1.5 * reference)
    assert engine.prepared(study, "B").logs.curves["GR"].values == pytest.approx(reference, abs=0.01)


def test_quality_is_kept_on_disk_and_no_setting_makes_it_run_again(field, monkeypatch):
    engine, study = field
    first = preparation.quality(engine, study, "A")
    monkeypatch.setattr(preparation, "well_quality", None)
    changed = study.updated({"wells.0.top_m": 1050, "prepare.steps": [{"kind": "despike"}]})
    again = preparation.quality(Engine(Cache(engine.root / "cache"), engine.root), changed, "A")
    assert [curve.values for curve in again.curves] == [len(pd.read_csv(engine.root / "A.csv"))] * 2
    assert np.array_equal(again.core_m, first.core_m)
