"""Models, a home and a bundle as commits 288804c and a05ac52 saved them, with what those commits made of them.

The wells are synthetic: 1,500 m each, with compaction, a drifting gamma ray, coal, anhydrite, washouts and gaps.
The archive stands for files that users hold, so it is never written again.
"""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from components.server.lab import Lab
from core.analysis.reservoir.pay import study_zones
from core.commands.opening import open_paths
from core.models.trained import context
from core.prepare.recipe import shale_line
from core.workspace.bundle import read_bundle
from core.workspace.start import Start
from tests.exports.commands import facieslab, table

MODELS = [f"{commit}/{name}" for commit in ("288804c", "a05ac52") for name in ("kmeans", "gmm", "hmm")]


@pytest.fixture
def saved(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("drifting_wells.zip")) as archive:
        archive.extractall(tmp_path)
    return tmp_path


def applied(saved, model, out="out"):
    facieslab("apply", saved / f"{model}.json", saved / "C.las", saved / "tops.csv", "--out", saved / out, "--jobs", 1)
    return table(saved / out / "facies.csv")


@pytest.mark.parametrize("model", [*MODELS, "a05ac52/trained"])
def test_a_model_gives_exactly_the_facies_that_it_gave(saved, model):
    found, expected = applied(saved, model), pd.read_csv(saved / f"{model}.csv")
    assert found.facies.fillna(-1).tolist() == expected.facies.fillna(-1).tolist()
    assert found.probability.to_numpy() == pytest.approx(expected.probability.to_numpy(), abs=2e-4, nan_ok=True)


def test_a_model_of_porosity_keeps_its_facies_but_in_coal_and_washouts(saved):
    found, rock = applied(saved, "a05ac52/pay"), table(saved / "out/rock.csv")
    wrong = ((rock.rock == "coal") | (rock.bad_hole == 1)).rolling(9, center=True, min_periods=1).max() == 1
    assert wrong.mean() < 0.12
    assert found.facies[~wrong].tolist() == pd.read_csv(saved / "a05ac52/pay.csv").facies[~wrong].tolist()


def test_a_saved_model_does_not_lean_on_the_constants_of_new_ones(saved, monkeypatch):
    facieslab("run", saved / "a05ac52/bundle.zip", "--out", saved / "new", "--no-report")
    models = "a05ac52/trained", "new/model"
    before = [applied(saved, model, f"before{n}") for n, model in enumerate(models)]
    monkeypatch.setattr(shale_line, "LINE_RULES", replace(shale_line.LINE_RULES, window_m=100.0))
    monkeypatch.setattr(context, "CONSTANTS", replace(context.CONSTANTS, windows_m=(1.0, 2.0, 3.0)))
    for n, model in enumerate(models):
        pd.testing.assert_frame_equal(applied(saved, model, f"after{n}"), before[n])


@pytest.mark.parametrize("kept_in", ["home", "bundle"])
def test_a_study_opens_whole(saved, kept_in):
    lab, expected = Lab(saved / "a05ac52/home"), json.loads((saved / "a05ac52/expected.json").read_text())
    if kept_in == "home":
        study = lab.library.open(expected["id"]).study
    else:
        study = read_bundle(saved / "a05ac52/bundle.zip", lab.library.files)
    study = lab.engine.resolve(study)
    codes = lab.engine.legend(study).exported_codes()
    for name in study.names:
        found, before = np.array(codes)[lab.engine.facies_log(study, name).numbers], np.array(expected["facies"][name])
        # The clusters are fitted again, and the rule's facies is exact.
        assert ((found == 90) == (before == 90)).all()
        assert (found == before).mean() > 0.7
    assert (study.features.fluid, study.prepare.volumes.porosity_method) == ("keep", "density")
    net_m = {f"{row.well} {row.zone}": row.along.net_m for row in study_zones(lab.engine, study)}
    # Coal and washouts were net.
    assert all(0.92 * before < net_m[zone] <= before for zone, before in expected["net_m"].items())
    assert [(each.title, each.model.k) for each in study.scenarios] == [("Five", 5)]
    assert (study.field.zone, study.field.wells_at_a_time, study.field.map_shows) == ("Lower Fm", 2, "net_m")
    assert study.field.route == tuple(each.id for each in reversed(study.wells))
    assert (study.display.blocking, study.view) == ("facies", {"biplot-x": "2"})


def test_a_study_is_migrated_once_and_the_same_command_carries_on(saved):
    lab, expected = Lab(saved / "a05ac52/home"), json.loads((saved / "a05ac52/expected.json").read_text())
    named = [saved / name for name in ("A.las", "B.las", "Synthetic A core.csv", "tops.csv")]
    opened = Start(lab.own, open_paths(named, lab.own.files, lab.engine), named).open()[0]
    assert opened.id == expected["id"]
    assert "format = 2" in lab.own.versions(opened.id).head.read_text("utf-8")
    assert lab.own.save(opened.id, opened.version, opened.study.updated({"model.k": 3})).id == opened.id
    assert lab.own.open(opened.id, expected["first"]).study.model.k == 8
