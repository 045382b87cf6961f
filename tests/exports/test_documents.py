import base64
import csv
import re
from xml.etree import ElementTree

import lasio
import numpy as np
import openpyxl
import pandas as pd
import pypdfium2
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from core.base.errors import InputError
from core.drawing.printing.figures import well_sheet
from core.drawing.printing.track_sheets import paged_pdf
from core.exports.registry import request_for
from core.exports.report import MOST_WELLS_DRAWN, wells_to_draw
from core.exports.text import file_stems
from core.study.schema import parse_study
from tests.exports.commands import contents, facieslab, summary, table, two_wells, write_study
from tests.wells import planted_logs, study_of, write_core, write_las

SVG = "{http://www.w3.org/2000/svg}"
POINT_MM = 25.4 / 72


def texts(svg):
    return {each.text: each for each in ElementTree.fromstring(svg).iter(f"{SVG}text")}


def test_the_workbook_holds_the_same_values_as_the_csv_files(results):
    book = pd.read_excel(results / "tables.xlsx", sheet_name=None, engine="openpyxl")
    for sheet, file in (("Samples", "facies.csv"), ("Beds", "beds.csv"), ("Scan", "scan.csv")):
        pd.testing.assert_frame_equal(book[sheet], table(results / file), check_dtype=False, rtol=1e-12)
    assert book["Scores"].Value[0] == pytest.approx(summary(results)["scorecard"]["ari"])
    assert book["Eigenvalues"].Eigenvalue.tolist() == pytest.approx(table(results / "pca.csv").eigenvalue.tolist())
    assert book["Notes"].Note.tolist() == summary(results)["notes"]
    assert dict(book["Settings"].to_numpy())["model.k"] == 3
    assert {"Facies", "Loadings", "Facies profiles", "Thickness", "Files", "Versions"} <= set(book)


def test_a_sheet_that_is_too_long_points_to_its_csv_file(tmp_path, monkeypatch):
    monkeypatch.setattr("core.exports.table_output.MOST_SHEET_ROWS", 100)
    found = request_for(*study_of(tmp_path, planted_logs()[0])).sheets()
    assert "900 rows" in found["Samples"].iloc[0, 0]
    assert "facies.csv" in found["Samples"].iloc[0, 0]
    assert "top_m" in found["Beds"]


def test_the_report_is_whole_and_needs_nothing_else(results):
    text = (results / "report.html").read_text("utf-8")
    page, found = BeautifulSoup(text, "html.parser"), summary(results)
    assert {"What was found", "Methods", "Notes", "Wells", "Appendix"} <= {h.text for h in page("h2")}
    assert [item.span.text for item in page.select("#ranked li")] == found["notes"]
    shown = page.find("td", string="Adjusted Rand index").find_next("td").text
    assert float(shown) == pytest.approx(found["scorecard"]["ari"], abs=0.005)
    assert [row("td")[1].text for row in page.select("#legend tbody tr")] == [each["name"] for each in found["facies"]]
    assert f"numpy {np.__version__}" in page.text
    assert all(tag.get("src", tag.get("href")).startswith(("data:", "#")) for tag in page.select("[src], [href]"))
    assert not page("script")
    assert "url(" not in text
    assert str(results.parent) not in text
    images = [base64.b64decode(image["src"].partition(",")[2]) for image in page("img") if "svg" in image["src"][:20]]
    names = ("section", "metrics", "biplot")
    assert images == [(results / f"figures/{name}.svg").read_bytes() for name in names]


def test_each_figure_is_there_as_svg_and_png(results):
    percent = table(results / "pca.csv").percent
    wanted = {"tracks_A": "GR gAPI", "metrics": "chosen, k = 3", "biplot": f"PC1 ({percent[0]:.0f}% of variance)"}
    for name, words in wanted.items():
        assert words in texts((results / f"figures/{name}.svg").read_bytes())
        with Image.open(results / f"figures/{name}.png") as image:
            assert image.width > 1200
            colours = {colour for _, colour in image.convert("RGB").getcolors(2**24)}
        assert (
            name == "metrics" or {ImageColor.getrgb(each["colour"]) for each in summary(results)["facies"]} <= colours
        )


def place(page, words, skip=0):
    """The middle of some text on a PDF page, in millimetres from its top left corner."""
    text = page.get_textpage()
    start, count = list(iter(text.search(words, match_whole_word=True).get_next, None))[skip]
    left, bottom, _, top = text.get_charbox(start)
    right = text.get_charbox(start + count - 1)[2]
    return (left + right) / 2 * POINT_MM, (page.get_height() - (bottom + top) / 2) * POINT_MM


def test_a_printed_page_is_at_true_scale_with_each_facies_at_its_depth(results):
    document = pypdfium2.PdfDocument(results / "figures/1-200_B.pdf")
    page = document[0]
    assert np.array(page.get_size()) * POINT_MM == pytest.approx([210, 297])
    assert place(page, "2030")[1] - place(page, "2010")[1] == pytest.approx(20_000 / 200, abs=0.1)
    assert f"page {len(document)} of {len(document)}" in document[len(document) - 1].get_textpage().get_text_range()

    pixels = np.array(page.render(scale=4 * POINT_MM).to_pil().convert("RGB"))
    legend = np.array([(255, 255, 255), *(ImageColor.getrgb(each["colour"]) for each in summary(results)["facies"])])
    facies = table(results / "facies.csv").query("well == 'B'").set_index("depth_m").facies
    x, y = place(page, "k-means", skip=1)[0], place(page, "2010")[1]
    for depth in (2002.05, 2009.05, 2011.05, 2021.05, 2038.05, 2042.05):
        pixel = pixels[round(4 * (y + (depth - 2010) * 5)), round(4 * x)]
        assert pixel.tolist() == legend[facies.get(depth, 0)].tolist(), depth


def test_the_long_strip_is_at_true_scale(results):
    svg = (results / "figures/1-200_A.svg").read_bytes()
    root, labels = ElementTree.fromstring(svg), texts(svg)
    assert root.get("height") == f"{root.get('viewBox').split()[3]}pt"
    assert (float(labels["1080"].get("y")) - float(labels["1010"].get("y"))) * POINT_MM == pytest.approx(350, abs=0.01)


def test_a_print_in_feet_is_at_true_scale_and_an_endless_one_is_refused(tmp_path):
    engine, study = study_of(tmp_path, planted_logs(step=2)[0], display={"depth_unit": "ft"})
    page = pypdfium2.PdfDocument(paged_pdf(well_sheet(engine, study, "A", (1010, 1060)), 500))[0]
    assert place(page, "3450")[1] - place(page, "3350")[1] == pytest.approx(100 * 304.8 / 500, abs=0.1)
    with pytest.raises(InputError, match="smaller scale"):
        paged_pdf(well_sheet(engine, study, "A"), 20)
    with pytest.raises(InputError, match="nothing to draw"):
        well_sheet(engine, study, "A", (10, 20))


def test_a_named_well_is_drawn_and_its_short_core_closer(tmp_path):
    study = two_wells(tmp_path)
    write_core(tmp_path / "core.csv", beds=2)
    assert "no well 'C'" in facieslab("run", study, "--out", tmp_path / "out", "--well", "C", code=2).error
    facieslab("run", study, "--out", tmp_path / "out", "--well", "A")
    drawn = {path.stem for path in (tmp_path / "out/figures").iterdir()}
    assert drawn == {"sheet_A", "tracks_A", "core_A", "reservoir_A", "biplot", "section"}
    depths = [
        int(words)
        for words in texts((tmp_path / "out/figures/core_A.svg").read_bytes())
        if re.fullmatch(r"10\d\d", words)
    ]
    assert (min(depths), max(depths)) == (1000, 1020)
    assert "1 of the 2 wells are drawn" in (tmp_path / "out/report.html").read_text("utf-8")


def test_of_many_wells_a_few_are_drawn_cored_and_predicted_among_them():
    wells = [{"name": f"W{n}", "logs": "a.las"} for n in range(50)]
    wells[30]["core"], wells[40]["role"] = "core.csv", "predict"
    drawn = wells_to_draw(parse_study({"format": 2, "wells": wells}), "W20")
    assert len(drawn) == MOST_WELLS_DRAWN
    assert {"W20", "W30", "W40"} <= set(drawn)


def test_names_that_look_like_formulas_markup_or_paths_stay_text(tmp_path):
    well, title = "../../=Ø<b>$x_{$", "</title><script>alert(1)</script>{{ 7*7 }}"
    names = ['=HYPERLINK("x","y")', "<r><t>x</t></r>", "a: b\n~A $\\frac$"]
    write_las(tmp_path / "a.las", planted_logs()[0].rename(columns={"RDEP": "@SUM(A1)"}))
    edits = [{"at": [{"well": well, "depth_m": 1005.0 + 10 * n}], "name": name} for n, name in enumerate(names)]
    curves = {"curves": ["GR", "RHOB", "@SUM(A1)"]}
    study = write_study(
        tmp_path, [{"logs": "a.las", "name": well}], format=1, title=title, facies={"edits": edits}, features=curves
    )
    out = tmp_path / "one/two/out"
    facieslab("run", study, "--out", out, "--features")
    assert all(name.startswith("two/out/") for name in contents(tmp_path / "one"))

    for path in out.glob("*.csv"):
        with path.open(encoding="utf-8", newline="") as stream:
            cells = {cell for row in csv.reader(stream) for cell in row}
        assert not [cell for cell in cells if re.match(r"[=+@]|-\D", cell)]
    assert set(table(out / "beds.csv").name) == {f"'{names[0]}", *names[1:]}

    book = openpyxl.load_workbook(out / "tables.xlsx")
    assert [cell.value for cell in book["Facies"]["B"][1:]] == names
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f" or cell.hyperlink]

    las = lasio.read(next(out.glob("las/*.las")))
    assert las.well.WELL.value == well.replace("Ø", "O")
    assert [las.params[f"FACIES_{n}"].value for n in (1, 2, 3)] == [*names[:2], "a; b ~A $\\frac$"]
    assert las.data.shape == (900, 9)

    page = BeautifulSoup((out / "report.html").read_text("utf-8"), "html.parser")
    assert page.h1.text == title
    assert not page(["script", "r"])
    drawn = texts(next(out.glob("figures/tracks_*.svg")).read_bytes())
    assert {well, f"F1 {names[0]}", f"F2 {names[1]}", "F3 a: b ~A $\\frac$"} <= set(drawn)


@given(st.lists(st.text() | st.sampled_from(["CON", "con.1", "a", "A", "a (2)", "..", "x" * 300]), unique=True))
def test_any_names_give_distinct_plain_file_names(names):
    stems = list(file_stems(names).values())
    assert len({stem.casefold() for stem in stems}) == len(names)
    for stem in stems:
        assert 0 < len(stem.encode()) < 200
        assert not re.search(r'[/\\:*?"<>|\x00-\x1f]|^[.-]|^con(\.|$)', stem, re.I)
