"""After any one key of the study changes, what was kept from before gives the same as a fresh start."""

import importlib
import inspect
import pkgutil
import re

import msgspec
import numpy as np
import pytest
from pydantic import BaseModel

import core
from components.framework.view_choices import LINKED
from components.pages import PAGES
from components.server.factory import create_app
from components.server.jobs import Jobs
from components.server.lab import Lab, Scene
from core.analysis.scoring.grid import Cell
from core.analysis.statistics.variables import Variable
from core.base.cache import Cache
from core.base.errors import InputError
from core.engine.engine import Engine
from core.engine.reads import FEATURES, reads
from core.engine.stages import JOBS, STAGES, Work
from tests.warm.tab import Tab, topics_touched
from tests.warm.variants import KEYS, base_study, variant, write_files
from tests.wells import planted_logs, study_of

for found in pkgutil.walk_packages(core.__path__, "core."):
    importlib.import_module(found.name)

ONLY_WHEN_TRAINED = re.compile(r"core\.analysis\.(importance|blind)\.|\.(_reliance|_kappa_lost|blind_track)$")


def suited(name, study):
    return study.with_algorithm("trained") if ONLY_WHEN_TRAINED.search(name) else study


def arguments(work, engine, study):
    """A value for each further argument of a stage or job, by its name."""
    known = {
        "name": study.names[0],
        "names": study.names[:1],
        "wells": study.names,
        "algorithms": ("gmm", "ward"),
        "variables": [Variable("input", "GR", "gAPI")],
        "run": None,
        "path": "vsp",
        "measurement": None,
        "k": 3,
        "curve": "RHOB",
        "zone": "Upper",
        "reference": "tvdss",
        "cells": [Cell("log", 4, "gmm"), Cell("vsp", 3, "ward")],
    }
    further = list(inspect.signature(work.function).parameters.values())[2:]
    if any(each.name == "legend" for each in further):
        known["legend"] = engine.legend(study).numbering()
    if any(each.name == "model" for each in further):
        known |= {"model": engine.rock_model(study), "settings": study.prepare.rock}
    return [known[each.name] for each in further if each.default is each.empty]


def plain(value):
    def hook(part):
        if isinstance(part, np.ndarray | np.generic):
            return part.tolist()
        return part.model_dump() if isinstance(part, BaseModel) else list(part)

    return msgspec.msgpack.encode(value, enc_hook=hook)


def results(lab, study):
    """What every stage and job gives, or its refusal."""
    engine, given = lab.engine, {}
    for name, work in STAGES.items():
        module, _, function = work.function.__qualname__.rpartition(".")
        call = getattr(Engine if module else inspect.getmodule(work.function), function)
        asked = suited(name, study)
        try:
            given[name] = plain(call(engine, asked, *arguments(work, engine, study)))
        except InputError as error:
            given[name] = str(error)
    for name, work in JOBS.items():
        scene = Scene(lab, suited(name, study), study.names[0])
        progress = scene.follow(work, *arguments(work, engine, study), wait_s=120)
        assert progress.done
        assert "unexpectedly" not in str(progress.problem), name
        given[name] = plain([progress.items, progress.problem])
    return given


def lab_on(folder, cache):
    lab = Lab(folder / "home")
    lab.engine = Engine(cache, folder)
    return lab


class PatientJobs(Jobs):
    def follow(self, tab, slot, key, produce, wait_s=0):
        return super().follow(tab, slot, key, produce, 120)


@pytest.fixture(scope="module")
def warm(tmp_path_factory):
    """A lab that has worked out everything for the base study, and that study on every tab."""
    folder = tmp_path_factory.mktemp("warm")
    write_files(folder)
    lab = lab_on(folder, Cache())
    create_app(lab, lab.library.files.adopt(base_study(), folder))
    lab.jobs = PatientJobs()
    before = results(lab, base_study())
    assert [name for name, value in before.items() if isinstance(value, str)] == []
    scene = Scene(lab, base_study(), "A")
    modules = [page.module(tab) for page in PAGES for tab in page.tabs]
    return lab, scene, {module: Tab(module.layout(scene), scene) for module in modules}


def in_every_run(key):
    """The keys that have gone stale before, and the last of each table, which is where a new key goes."""
    table = key.rpartition(".")[0]
    return table in ("", "model", "display") or key == [each for each in KEYS if each.rpartition(".")[0] == table][-1]


@pytest.mark.parametrize(
    "key", [key if in_every_run(key) else pytest.param(key, marks=pytest.mark.thorough) for key in KEYS]
)
def test_stages_jobs_and_panels(warm, key):
    lab, before, tabs = warm
    study, cold = variant(key), lab_on(lab.engine.root, Cache())
    cold.jobs = PatientJobs()
    kept, fresh = results(lab, study), results(cold, study)
    assert [name for name in fresh if kept[name] != fresh[name]] == []
    scene = Scene(lab, study, study.names[0])
    topics = topics_touched(before, scene)
    # A new layout draws everything again, and after a refusal the panels rightly keep what they had.
    if "layout" in topics or isinstance(fresh["core.engine.engine.Engine.legend"], str):
        return
    stale = []
    for module, tab in tabs.items():
        shown, wanted = tab.after(scene, topics).drawn, Tab(module.layout(before), Scene(cold, study, scene.well)).drawn
        stale += [name for name in wanted if shown.get(name) != wanted[name]]
    assert stale == []


def test_the_walk_reaches_every_table_and_every_tab_draws(warm):
    assert {"model.linkage", "wells.0.role", "prepare.steps.0.gain", "scan.k_max", "display.scales"} <= set(KEYS)
    assert [module.__name__ for module, tab in warm[2].items() if not tab.drawn] == []


def test_a_link_holds_every_choice_on_every_tab(warm):
    """A control is bound to the study or kept in the address, unless it is part of a form that edits the study."""
    forms = re.compile(r'"(setting|flag|fitted-wells|photo-cut|(files|step|scale|top)-[\w-]+)"')
    controls = {
        name for tab in warm[2].values() for name, props in tab.props.items() if {"value", "checked"} & {*props}
    }
    assert {name.strip('"') for name in controls if not forms.search(name)} - LINKED == set()
    assert '"match-run"' in controls


def test_a_stage_cannot_read_what_it_does_not_declare(tmp_path):
    engine, study = study_of(tmp_path, planted_logs(rows=100)[0])
    for declared in (FEATURES, (FEATURES | reads("model")) - reads("model.k")):
        _, call = Work(lambda engine, study: engine.fit(study), declared).bound(engine, study)
        with pytest.raises(AttributeError):
            call()
