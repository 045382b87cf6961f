import io
import json
import zipfile

import lasio
import pandas as pd
import pypdfium2
import pytest
from PIL import Image

from components.server.downloads import OFFERED
from components.server.factory import create_app
from components.server.lab import Lab
from core.commands.opening import open_paths
from tests.exports.commands import run, two_wells


@pytest.fixture
def download(browser, tmp_path):
    """Click a button of the Export menu, and give the file that arrives."""
    folder = browser.driver.downloads(tmp_path / "downloads")

    def click(key, name):
        if not browser.all(".export-menu"):
            browser.click("#export-open")
        browser.click(f'[data-export="{key}"]')
        browser.until(lambda: (folder / name).exists() and (folder / name).stat().st_size, f"{name} never arrived")
        return folder / name

    return click


def test_exports_follow_the_page_and_a_dropped_bundle_opens(browser, download, tmp_path):
    saved = browser.open(two_wells(tmp_path, title="Blåbær/1", scan={"k_max": 3}))
    browser.run("lab.setValue('model.k', 4); lab.setValue('@well', 'B'); lab.zooms.set('B', [2010, 2030])")
    las = lasio.read(download("facies.las", "B facies.las"))
    assert (las.well.WELL.value, "PROB_4" in las.curves) == ("B", True)
    browser.type("author", "Ø <team>")
    assert "Ø <team>" in pypdfium2.PdfDocument(download("sheet.pdf", "B sheet.pdf"))[0].get_textpage().get_text_range()
    printed = pypdfium2.PdfDocument(download("200.pdf", "B 1-200.pdf"))
    assert len(printed) == 1
    assert "2020" in printed[0].get_textpage().get_text_range()

    browser.run("lab.zooms.set('B', [10, 20])")
    browser.click('[data-export="tracks.png"]')
    browser.shows("#messages", "nothing to draw")

    before = browser.study()
    browser.upload(download("bundle.zip", "Blåbær_1 study.zip"))
    browser.until(lambda: browser.run("return lab.state.id") != saved.id)
    assert browser.study() == before


def test_every_button_gives_the_file_that_run_writes(tmp_path):
    path = two_wells(tmp_path, title="Synthetic", scan={"k_max": 4})
    run(path, tmp_path / "out")
    lab = Lab(tmp_path / "home")
    study = open_paths([path], lab.library.files, lab.engine)
    client = create_app(lab, study).server.test_client()
    client.get(f"/?token={lab.token}")
    state = {"study": study.model_dump(mode="json"), "well": "B"}
    files, lacking = {}, {}
    for key in (key for each in OFFERED if each.help for key in each.downloads()):
        with client.post(f"/api/export/{key}", json={"state": state, "depths": [2000, 2020]}) as response:
            if response.headers.get("Content-Disposition", "").startswith("attachment"):
                files[key] = response.data
            else:
                lacking[key.partition(".")[0]] = response.json["problem"].partition(".")[0]
    assert lacking == {"picks": "No facies are picked", "tops": "No well has tops", "map": "No well has a location"}

    for key, name in (("facies.csv",) * 2, ("beds.csv",) * 2, ("model.json",) * 2, ("facies.las", "las/B.las")):
        assert files[key] == (tmp_path / "out" / name).read_bytes()
    with zipfile.ZipFile(io.BytesIO(files["facies.zip"])) as archive:
        assert archive.read("A.las") == (tmp_path / "out/las/A.las").read_bytes()
    scan = pd.read_excel(io.BytesIO(files["tables.xlsx"]), "Scan", engine="openpyxl")
    pd.testing.assert_frame_equal(scan, pd.read_csv(tmp_path / "out/scan.csv"))
    assert files["report.html"].count(b'alt="Logs and results of') == 2
    assert b"Five metrics against k" in files["report.html"]
    assert zipfile.ZipFile(io.BytesIO(files["sheets.zip"])).read("sheet_B.pdf") == files["sheet.pdf"]
    assert b"1:500" in files["500.svg"]
    assert b"B: 799 of 799 samples" in files["biplot.svg"]
    assert all(words in files["density-neutron.svg"] for words in (b"2 wells: 1,699 of 1,699 samples", b"dolomite"))
    assert {Image.open(io.BytesIO(data)).format for key, data in files.items() if key.endswith("png")} == {"PNG"}

    outside = json.loads(json.dumps(state))
    outside["study"]["wells"][0]["logs"] = [str(tmp_path / "A.las")]
    assert "not a file that was added" in client.post("/api/export/bundle.zip", json={"state": outside}).json["problem"]
    assert "not understood" in client.post("/api/export/other", json={"state": state}).json["problem"]
    assert "not understood" in client.post("/api/export/beds.csv", json={"state": {}}).json["problem"]
