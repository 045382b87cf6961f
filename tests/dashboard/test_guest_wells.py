"""A guest's copy gives the shared wells' rows of a table, and no other well's."""

import pytest
from flask import g
from plotly.io.json import to_json_plotly

from components.pages.data import files
from components.server.factory import create_app
from components.server.lab import Lab
from core.base.errors import InputError
from core.commands.opening import open_paths
from core.exports.notes import study_notes
from core.study.edits import with_well_renamed
from core.study.scenarios import pin
from tests.dashboard.test_access import SHARED, following, link_to, signed_in
from tests.warm.tab import Tab
from tests.wells import planted_logs, write_las

TOPS = "well,formation,md (m)\nTight-9,Hidden Fm.,1011\ntight 9,Secret Fm.,1044\nA,Upper,1000\nA,Lower,1040\n"


@pytest.fixture
def shared(tmp_path):
    """The dashboard, a guest, and their copy of a study of two wells, one of which is in a field's table of tops."""
    (tmp_path / "tops.csv").write_text(TOPS)
    logs = [write_las(tmp_path / f"{name}.las", planted_logs(seed)[0], name) for seed, name in enumerate("AB")]
    lab = Lab(tmp_path / "home")
    study = pin(open_paths([*logs, tmp_path / "tops.csv"], lab.library.files, lab.engine), "Before")
    app = create_app(lab, with_well_renamed(study, lab.engine.root, "B", "Birch"), SHARED)
    owner = signed_in(lab, app)
    return lab, *following(app, link_to(owner, owner.get("/api/open").json))


def with_wells(copy, *wells, **more):
    return copy | {"study": copy["study"] | {"wells": wells} | more}


def test_a_guest_cannot_turn_a_well_to_other_rows(shared):
    _, guest, copy = shared
    first, second = copy["study"]["wells"]
    renamed = with_wells(copy, first | {"name": "Tight-9"}, second)
    for state in (
        renamed,
        with_wells(copy, first, second, first | {"name": "Tight-9", "id": None}),
        with_wells(copy, first | {"name": None}),
        with_wells(copy, first | {"plugs": first["tops"]}),
        with_wells(copy, first, imports={first["tops"]: {"columns": {"well": ""}}}),
        with_wells(copy, first, scenarios=[renamed["study"] | {"scenarios": []}]),
    ):
        for answer in (
            guest.post("/api/export/beds.csv", json={"state": state}),
            guest.put(f"/api/studies/{copy['id']}", json=state),
        ):
            assert b"as its owner set them" in answer.data


def test_a_guest_can_leave_out_a_well_and_have_it_back_later(shared):
    lab, guest, copy = shared
    fewer = with_wells(copy, copy["study"]["wells"][1] | {"top_m": 1010}, scenarios=[])
    version = guest.put(f"/api/studies/{copy['id']}", json=fewer).json["version"]
    lab.delete("some-other-study")
    assert guest.put(f"/api/studies/{copy['id']}", json=copy | {"version": version}).json["study"] == copy["study"]


def test_the_files_tab_shows_a_guest_no_other_well(shared):
    lab, guest, copy = shared
    path = copy["study"]["wells"][0]["tops"]

    def shown(**state):
        scene = lab.scene(copy | {"file": [path, "tops"]} | state)
        return to_json_plotly(Tab(files.layout(scene), scene).props)

    assert "Hidden Fm." in shown()
    with guest:
        guest.get("/api/ping")
        assert g.visitor
        for well in ("A", "Birch"):
            page = shown(well=well)
            assert "Upper" in page
            assert not [word for word in ("Tight-9", "Hidden", "Secret") if word in page]
        with pytest.raises(InputError, match="no files can be added"):
            lab.scene(copy | {"inbox": {"waiting": [{"path": path}]}}).inbox()


def test_a_guests_report_quotes_no_other_well(shared):
    lab, guest, copy = shared
    scene = lab.scene(copy)
    assert any("Tight-9" in note for note in study_notes(scene.engine, scene.study))
    report = guest.post("/api/export/report.html", json={"state": copy})
    assert b"Upper" in report.data
    assert b"Tight-9" not in report.data
