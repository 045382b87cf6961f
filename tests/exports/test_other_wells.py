"""An output of one well gives away no other."""

import pandas as pd
import pypdfium2
import pytest

from core.analysis.preparation import core_shifts
from core.drawing.printing.figures import well_sheet
from core.exports.las import las_file
from core.exports.notes import every_note
from core.exports.package_las import package_las
from core.exports.registry import request_for
from core.exports.sheet import sheet_pdf
from core.exports.viewer.choices import ViewerChoices
from core.exports.viewer.page import viewer_html
from core.study.scenarios import pin
from core.study.titles import title_for
from tests.exports.test_viewer import Opened
from tests.wells import planted_logs, study_of, write_las


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    """Well A beside the well Secret, which is in the title, a contact, a scenario, a file's name and its rows."""
    folder, (logs, rock) = tmp_path_factory.mktemp("field"), planted_logs(1, rows=450)
    some, tops = logs[rock != "shale"][::5], "tops of A and Secret.csv"
    pd.DataFrame({"depth_m": some.DEPTH, "permeability (mD)": 10 ** (20 - 8 * some.RHOB)}).to_csv(
        folder / "plugs.csv", index=False
    )
    (folder / tops).write_text("well,formation,top_m\nA,Upper,1000\nSecret,Upper,1000\nSecret,Hidden,\n")
    write_las(folder / "other.las", logs, "Secret")
    local = [{"well": "Secret 2", "m": 1.8}, {"well": "Secret", "formation": "Secretive", "m": 1.9}]
    engine, study = study_of(
        folder,
        planted_logs(rows=450)[0],
        title="Secret and 1 more",
        wells=[
            {"logs": ["other.las"], "plugs": "plugs.csv", "tops": tops},
            {"logs": ["A.las"], "tops": tops, "elevation_m": 25},
        ],
        contacts=[{"kind": "oil-water", "tvdss_m": 1000, "wells": ["A", "Secret"]}],
        prepare={"volumes": {"local": local}},
        scan={"k_max": 3},
    )
    return engine, pin(study, "Without Secret")


def test_a_sheet_names_no_other_well_and_keeps_what_bears_on_its_own(field, monkeypatch):
    monkeypatch.setattr(core_shifts, "well_match", lambda _, __, name: core_shifts.WellMatch(name, {}, True, False))
    notes = every_note(*field)
    assert "Secret: The plugs are clearly off the logs' depth." in map(str, notes)
    pages = pypdfium2.PdfDocument(sheet_pdf(*field, "A", notes))
    text = " ".join(word for page in pages for word in page.get_textpage().get_text_range().split())
    assert "secret" not in f"{text} {pages.get_metadata_dict()}".lower()
    for words in ("need a depth shift", "TVDSS (A)", "a file of several wells", "concerning other wells too"):
        assert words in text


def test_nor_do_its_figures_its_las_files_or_its_viewer(field):
    choices = ViewerChoices(wells=("A",), both_resolutions=False)
    viewer = Opened(viewer_html(request_for(*field, viewer=choices)))
    for content in (las_file(*field, "A"), package_las(*field, "A"), viewer.everything):
        assert b"Secret" not in content
    assert "Secret" not in repr(well_sheet(*field, "A"))


def test_a_title_stays_unless_it_gives_a_well_away(field):
    study = field[1]
    assert title_for(study, study.names) == "Secret and 1 more"
    for title, shown in (("North field", "North field"), ("secret", ""), ("Since renamed and 1 more", "")):
        assert title_for(study.updated({"title": title}), ["A"]) == shown
