"""What a small edit does not work out again."""

import pytest

from core.engine import engine as engine_module
from core.engine import wells
from tests.wells import planted_logs, study_of

SCHEME = {"scheme.facies": [{"code": 10, "name": "Coal", "colour": "#000000"}]}


def counted(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or real(*args))
    return calls


@pytest.fixture
def drawn(tmp_path):
    engine, study = study_of(tmp_path, planted_logs(rows=300)[0])
    study = study.updated(SCHEME)
    return engine, study, engine.facies_log(study, study.names[0])


def test_a_pick_or_a_colour_neither_names_nor_classifies_again(drawn, monkeypatch):
    engine, study, log = drawn
    again = [counted(monkeypatch, engine_module, name) for name in ("name_classes", "label_well")]
    pick = {"top_m": float(log.depth_m[5]), "base_m": float(log.depth_m[9]), "facies": 10}
    edited = study.updated({"wells.0.picks": [pick], "scheme.facies.0.colour": "#ff0000"})
    numbers, coal = engine.facies_log(edited, log.name).numbers, engine.legend(edited).facies[-1]
    assert (coal.colour, (numbers == coal.number).nonzero()[0].tolist()) == ("#ff0000", [5, 6, 7, 8])
    assert again == [[], []]


def test_a_new_window_samples_the_well_once(drawn, monkeypatch):
    engine, study, log = drawn
    sampled = counted(monkeypatch, wells, "sample_well")
    engine.facies_log(study.updated({"resolution.smoothing_m": 7}), log.name)
    assert len(sampled) == 1


def test_an_edit_that_leaves_the_logs_alone_does_not_read_the_rock_again(drawn, monkeypatch):
    engine, study, log = drawn
    again = [counted(monkeypatch, wells, name) for name in ("own_drifts", "read_rock")]
    engine.facies_log(study.updated({"prepare.volumes.rw": 0.2, "wells.0.core_shift_m": 1.0}), log.name)
    assert list(map(len, again)) == [0, 0]
    engine.facies_log(study.updated({"prepare.rock.odds": {"coal": 2.0}}), log.name)
    assert list(map(len, again)) == [0, 1]
