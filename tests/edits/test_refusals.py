"""Edits that would break a study, from the notebook's side and from the page's. The wells are synthetic."""

import pytest

import facieslab
from components.server.access import PRIVATE
from core.base.cache import Cache
from core.base.errors import InputError
from core.engine.edit_checks import checked_edit
from core.engine.engine import Engine
from core.study.edits import with_well_renamed, without_well
from core.study.toml import study_text
from tests.dashboard.test_access import dashboard, signed_in
from tests.edits.field import write_field

AI = {"kind": "formula", "name": "AI", "expression": "RHOB * 304800 / DTC"}
COAL = {"scheme.facies": [{"code": 10, "name": "Coal"}]}
OFF = {"prepare.steps.0.enabled": False}


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    engine = Engine(Cache(), folder := tmp_path_factory.mktemp("field"))
    return engine, engine.resolve(write_field(folder))


@pytest.mark.parametrize(
    ("setting", "change", "words"),
    [
        ({"prepare.steps": [AI], "features.curves": ["GR", "AI"]}, OFF, "AI is clustered"),
        ({"prepare.steps": [AI | {"name": "GR_N"}], "features.curves": ["GR_N"]}, OFF, "GR_N is clustered"),
        ({"prepare.steps": [AI, AI | {"name": "X", "expression": "AI / 2"}]}, OFF, "AI is used by step 2"),
        (COAL | {"prepare.steps": [AI], "scheme.rules": [{"facies": 10, "when": "AI < 4000"}]}, OFF, "used by rule 1"),
        ({}, {"prepare.steps": [AI | {"well": "B"}]}, "B, formula step: That would leave the well no facies"),
        ({"wells.0.role": "predict"}, {"wells.1.role": "predict"}, "would leave no facies: Every well"),
        ({"wells.0.core": None}, {"model.algorithm": "trained"}, "pick a few beds"),
        ({}, {"wells.0.top_picks": [{"formation": "New", "top_m": -50}]}, "outside the well"),
        ({}, {"wells.0.top_picks": [{"formation": "D Fm", "top_m": 99_999}]}, "outside the well"),
        ({}, {"wells.0.top_picks": [{"formation": "New Fm", "top_m": 1065}]}, "D Fm and New Fm would overlap"),
    ],
)
def test_an_edit_that_would_break_the_study_is_refused(field, setting, change, words):
    engine, study = field
    study = checked_edit(engine, study, study.updated(setting))
    with pytest.raises(InputError, match=words):
        checked_edit(engine, study, study.updated(change))


def test_a_broken_study_can_be_mended_a_step_at_a_time(field):
    engine, study = field
    study = study.updated({"features.curves": ["NONE"], "features.components": 12})
    for change in ({"features.components": None}, {"features.curves": None}):
        study = checked_edit(engine, study, study.updated(change))
    assert len(engine.legend(study).facies) == 3


def test_the_notebook_is_refused_alike(tmp_path):
    (tmp_path / "study.toml").write_text(study_text(write_field(tmp_path)))
    study = facieslab.open_study(tmp_path / "study.toml").updated({"prepare.steps": [AI], "features.curves": ["AI"]})
    with pytest.raises(InputError, match="AI is clustered"):
        study.updated(OFF)


def test_a_controls_edit_is_refused_when_it_is_saved_but_undo_never_is(tmp_path):
    lab, app = dashboard(tmp_path, PRIVATE)
    client = signed_in(lab, app)

    def save(opened, study):
        return client.put(f"/api/studies/{opened['id']}", json=opened | {"study": study.model_dump(mode="json")}).json

    sound = lab.library.open(client.get("/api/open").json["id"]).study
    broken = lab.library.create(sound.updated({"features.curves": ["NONE"]}))
    mended = save({"id": broken.id, "version": broken.version}, sound)
    assert "That would leave no facies" in save(mended, sound.updated({"features.components": 12}))["problem"]
    assert lab.library.open(broken.id).study == sound
    assert save(mended, broken.study)["version"] == broken.version


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (COAL | {"scheme.rules": [{"facies": 10, "when": "GR < 1"}] * 101}, "there may be 100 at most, not 101."),
        ({"scheme.facies": [{"code": code} for code in range(101)]}, "there may be 100 at most, not 101."),
        ({"wells.0.top_picks": [{"formation": "A"}] * 1001}, "there may be 1,000 at most, not 1,001."),
        ({"title": "x" * 201}, "it may have 200 characters at most, not 201."),
        ({"wells.0.logs": []}, "there must be at least 1, not 0."),
        ({"wells.0.name": ""}, "it must not be empty."),
        ({"scheme.facies": [{"code": 1, "colour": "red"}]}, "must be a colour such as #4477aa, not 'red'."),
        ({"model.k": "many"}, "must be a whole number, not 'many'."),
        ({"zone.formations": 3}, "must be a list, in square brackets, not '3'."),
    ],
)
def test_limits_are_refused_in_plain_words(field, change, words):
    with pytest.raises(InputError) as refused:
        field[1].updated(change)
    assert words in str(refused.value)


def test_contacts_follow_their_wells(field):
    engine, study = field
    contacts = [{"kind": "oil-water", "tvdss_m": 1000, "wells": wells} for wells in ([], ["B"], ["A", "b"])]
    study = study.updated({"contacts": contacts, "wells.1.tops": None})
    renamed = with_well_renamed(study, engine.root, "B", "North")
    assert [each.wells for each in renamed.contacts] == [(), ("North",), ("A", "North")]
    assert [each.wells for each in without_well(study, "B").contacts] == [(), ("A",)]
