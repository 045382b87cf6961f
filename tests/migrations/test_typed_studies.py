"""A study that a person typed is never dated by the keys that it has."""

from itertools import combinations

import pytest
from pydantic import BaseModel

from core.base.errors import InputError
from core.migrations.studies import load_study
from core.study.schema import Study
from tests.wells import planted_logs, study_of

LEAST = {"wells": [{"logs": ["a.las"]}], "pay": {}, "permeability": {}, "scan": {}}


def typed(tmp_path, version, **tables):
    return load_study({"format": version} | LEAST | tables, "s.toml", tmp_path).study


def tables_of(study):
    return [name for name in Study.model_fields if isinstance(getattr(study, name), BaseModel)]


@pytest.mark.parametrize("version", [1, 2])
def test_typing_defaults_changes_nothing_be_it_one_key_most_of_a_table_or_all(tmp_path, version):
    plain = typed(tmp_path, version)
    assert len(tables_of(plain)) > 10
    for name in tables_of(plain):
        defaults = getattr(plain, name).model_dump(mode="json", exclude_none=True)
        nested = [
            {key: {inner: own}}
            for key, table in defaults.items()
            if isinstance(table, dict)
            for inner, own in table.items()
        ]
        sizes = {1, *range(max(len(defaults) - 4, 1), len(defaults) + 1)}
        chosen = [{key: defaults[key] for key in keys} for size in sizes for keys in combinations(defaults, size)]
        for table in (*nested, *chosen):
            assert typed(tmp_path, version, **{name: table}) == plain, (name, table)
    for key, value in plain.wells[0].model_dump(mode="json", exclude_none=True).items():
        assert typed(tmp_path, version, wells=[LEAST["wells"][0] | {key: value}]) == plain, key


def at(*depths):
    return [{"well": "A", "depth_m": depth} for depth in depths]


EDITS = [{"at": at(1005, 1015), "name": "Clean", "colour": "#123456"}, {"at": at(1025), "position": 1}]


def test_edits_become_a_scheme_with_their_names_merges_and_order(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0], format=1, facies={"edits": EDITS})
    legend = engine.legend(study)
    assert [(each.code, each.in_scheme) for each in legend.facies] == [(1, True), (2, True)]
    assert (legend.facies[1].name, legend.facies[1].colour) == ("Clean", "#123456")
    assert engine.facies_log(study, "A").numbers[[50, 150, 250, 350]].tolist() == [2, 2, 1, 2]


def test_edits_are_kept_in_a_study_that_cannot_be_fitted_as_it_stands(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0], format=1, facies={"edits": EDITS}, features={"curves": []})
    study = study.updated({"features.curves": None})
    numbers = engine.facies_log(study, "A").numbers[[50, 150, 350]]
    assert {engine.legend(study).facies[number - 1].name for number in numbers} == {"Clean"}


@pytest.mark.parametrize("facies", [{"edits": [{"at": []}]}, {"edits": 3}, "text"])
def test_faulty_edits_are_refused_by_their_key(tmp_path, facies):
    with pytest.raises(InputError, match=r"s\.toml: facies"):
        typed(tmp_path, 1, facies=facies)
