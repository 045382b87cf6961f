"""One well's trouble stops no other, on any tab or in any export."""

from contextlib import suppress

import pytest

from components.pages import PAGES
from components.server.downloads import DOWNLOADS, Asked, made
from components.server.factory import create_app
from components.server.lab import Scene
from core.base.cache import Cache
from core.base.errors import InputError
from core.exports.output import joined
from tests.exports.commands import run, summary, table, write_study
from tests.warm.tab import Tab
from tests.warm.test_warm_equals_cold import PatientJobs, lab_on
from tests.warm.variants import CHOSEN, base_study, write_files

TROUBLES = {
    "a step that fails": {"prepare.steps": [{"kind": "formula", "well": "B", "name": "X", "expression": "NONE + 1"}]},
    "a kept formation that it lacks": {"zone.limits": [{"formations": ["Lower"]}]},
    "no core to put the zone around": {"zone.kind": "core"},
    "a file that is gone": {"wells.1.logs": ["gone.las"]},
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("troubled")
    write_files(folder)
    lab = lab_on(folder, Cache())
    create_app(lab, lab.library.files.adopt(base_study(), folder))
    lab.jobs = PatientJobs()
    return lab


@pytest.mark.parametrize("changes", TROUBLES.values(), ids=TROUBLES)
def test_the_other_wells_keep_their_facies_on_every_tab(lab, changes):
    study = base_study().updated(changes | {"display.also_show": []})
    alone = study.updated({"wells": [study.wells[0]], "prepare.steps": study.prepare.for_well("A").steps})
    assert list(lab.engine.troubles(study)) == ["B"]
    assert not lab.engine.facies_log(study, "B").numbers.any()
    assert lab.engine.facies_log(study, "A").numbers.tolist() == lab.engine.facies_log(alone, "A").numbers.tolist()
    for module in (page.module(tab) for page in PAGES for tab in page.tabs):
        sound, troubled = Scene(lab, study, "A"), Scene(lab, study, "B")
        assert Tab(module.layout(sound), sound).drawn
        with suppress(InputError):
            Tab(module.layout(troubled), troubled)


def test_every_export_is_made(lab):
    more = {key: CHOSEN[key] for key in ("wells.0.head", "wells.0.picks")}
    scene = Scene(lab, base_study().updated({"zone.kind": "core", "display.also_show": []} | more), "A")
    for key in DOWNLOADS:
        if not key.endswith((".png", ".pdf")) and key != "core.svg":
            assert joined(made(scene, Asked(state={}), key)), key


def test_run_notes_a_well_outside_the_zone_and_refuses_a_faulty_one(lab, tmp_path):
    folder = lab.engine.root
    wells = [{"logs": str(folder / "A.las"), "tops": str(folder / "tops.csv")}, {"logs": str(folder / "B.las")}]
    run(write_study(tmp_path, wells, zone={"kind": "formations", "formations": ["Lower"]}), tmp_path / "out")
    found = table(tmp_path / "out/facies.csv").dropna(subset="facies")
    assert (set(found.well), found.depth_m.min()) == ({"A"}, 1030.2)
    assert any(note.startswith("B: it has no tops") for note in summary(tmp_path / "out")["notes"])
    faulty = write_study(tmp_path, wells, prepare={"steps": TROUBLES["a step that fails"]["prepare.steps"]})
    assert "B, formula step" in run(faulty, tmp_path / "again", code=2).error
