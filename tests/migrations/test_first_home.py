"""A whole home, and a model of each algorithm, as commit 288804c saved them. The wells are synthetic."""

import json
import tomllib
import zipfile
from pathlib import Path

import pandas as pd
import pytest
import tomli_w

from components.server.lab import Lab
from core.analysis.statistics.separability import separability
from core.commands.opening import open_paths
from core.files.contents import Question
from core.migrations.studies import load_study
from core.study.edits import under_present_names
from core.workspace.bundle import read_bundle
from core.workspace.start import Start
from tests.exports.commands import facieslab, table
from tests.wells import planted_logs, write_las

SAMPLE = Path(__file__).parents[1] / "exports/samples/home_1.zip"


@pytest.fixture
def old(tmp_path):
    with zipfile.ZipFile(SAMPLE) as archive:
        archive.extractall(tmp_path)
    return Lab(tmp_path / "home"), json.loads((tmp_path / "expected.json").read_text())


def test_the_study_opens_with_its_wells_edits_and_priors(old):
    lab, expected = old
    lab.library.sweep()
    study = lab.engine.resolve(lab.library.open(expected["id"]).study)
    assert [[each.code, each.name, each.colour] for each in lab.engine.legend(study).facies] == expected["legend"]
    logs = {name: "".join(map(str, lab.engine.facies_log(study, name).numbers)) for name in study.names}
    assert logs == expected["facies"]
    assert separability(lab.engine, study).model.priors.tolist() == [0.75, 0.25]


def test_its_scenarios_find_a_well_that_was_renamed_after_they_were_pinned(old):
    lab, expected = old
    study = lab.library.open(expected["id"]).study
    first, second = (under_present_names(each, study) for each in study.scenarios)
    assert [(each.title, each.names) for each in (first, second)] == [
        (name, study.names) for name in ("Two facies", "Merged")
    ]
    assert second.prepare.steps[0].well == "B renamed"
    assert set(lab.engine.facies_log(first, "B renamed").numbers) == {1, 2}


def test_its_links_hold_and_the_same_command_carries_on(old, tmp_path):
    lab, expected = old
    assert len(lab.library.open(expected["id"], expected["earlier_version"]).study.scenarios) == 1
    start = open_paths(sorted((tmp_path / "originals").iterdir()), lab.library.files, lab.engine)
    assert lab.library.resume(start).id == expected["id"]


def test_an_original_that_changed_before_the_first_start_is_offered_to_it(old, tmp_path):
    lab, expected = old
    named = sorted((tmp_path / "originals").iterdir())
    changed = next(path for path in named if path.suffix == ".las")
    changed.write_bytes(changed.read_bytes() + b"\n")
    saved = Start(lab.own, open_paths(named, lab.library.files, lab.engine), named).open()[0]
    assert (saved.id, [Path(each.replaces).name for each in saved.inbox.waiting]) == (expected["id"], [changed.name])


@pytest.mark.parametrize(
    ("columns", "name", "rows"),
    [
        ({"API": ["42-001-00001", "42-001-00002"]}, "field", 1800),
        ({"Well": ["1", "1"], "Lease": ["Smith", "Jones"]}, "1", 1800),
        ({"Well": ["S 1", "S 1", "J 2"], "UWI": ["4200100001", "4200100002", "4200100003"]}, "S 1", 1800),
        ({"Well": ["A-1", "B-2"]}, "A-1", 900),
    ],
)
def test_a_table_whose_wells_it_merged_keeps_that_reading_and_is_marked(old, tmp_path, columns, name, rows):
    lab, expected = old
    wells = pd.DataFrame(columns).to_dict("records")
    logs = pd.concat(planted_logs(top=1000.0 * n)[0].assign(**well) for n, well in enumerate(wells, start=1))
    logs.rename(columns={"DEPTH": "Depth (m)"}).to_csv(tmp_path / "field.csv", index=False)
    reference, versions = lab.library.files.keep(tmp_path / "field.csv"), lab.library.versions(expected["id"])
    tables = tomllib.loads(versions.path(versions.first).read_text("utf-8"))
    text = tomli_w.dumps(tables | {"wells": [{"name": name, "logs": [reference]}]})
    versions.write(text.encode())
    with zipfile.ZipFile(tmp_path / "bundle.zip", "w") as bundle:
        bundle.writestr("study.toml", text)
        bundle.write(tmp_path / "field.csv", reference)
    saved = lab.library.open(expected["id"])
    for study in (saved.study, read_bundle(tmp_path / "bundle.zip", lab.library.files)):
        assert len(lab.engine.loaded(study, name).logs.depth_m) == rows
    assert bool(saved.inbox.doubtful) == (rows > 900)


@pytest.mark.parametrize("algorithm", ["kmeans", "gmm", "birch", "spectral", "ward", "som", "hmm"])
def test_its_models_still_label_wells(old, tmp_path, algorithm):
    logs, rock = planted_logs(seed=5)
    facieslab(
        "apply", tmp_path / f"models/{algorithm}.json", write_las(tmp_path / "n.las", logs), "--out", tmp_path / "o"
    )
    assert ((table(tmp_path / "o/facies.csv").facies == 1) == (rock == "shale")).mean() > 0.97


@pytest.mark.parametrize(
    ("kind", "text"),
    [("logs", "depth,GR\n10,1\n10.5,2\n11,3\n"), ("tops", "formation,top (m)\nA,10\nB,20\nA,11\nB,21\n")],
)
def test_a_file_that_is_now_asked_about_gets_its_old_reading_as_an_answer(old, tmp_path, kind, text):
    lab, expected = old
    (tmp_path / "a.csv").write_text(text)
    reference, versions = lab.library.files.keep(tmp_path / "a.csv"), lab.library.versions(expected["id"])
    tables = tomllib.loads(versions.path(versions.first).read_text("utf-8"))
    wells = [{"name": "A", "logs": tables["wells"][0]["logs"]} | {kind: reference}]
    versions.write(tomli_w.dumps(tables | {"wells": wells}).encode())
    saved = lab.library.open(expected["id"])
    well = lab.engine.loaded(saved.study, "A")
    assert ((well.tops.top_m if well.tops else well.logs.depth_m)[0], len(saved.inbox.doubtful)) == (10, 1)
    assert reference in saved.study.imports
    typed = load_study({"format": 1, "wells": wells}, "", lab.engine.root).study
    with pytest.raises(Question):
        lab.engine.loaded(typed, "A")
