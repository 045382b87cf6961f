"""The Files tab, and dropping files on the page."""

import hashlib
import re
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np

from core.files import public
from core.files.kinds import KIND_TITLES


def las(well):
    rng = np.random.default_rng(0)
    rows = "".join(
        f"{1000 + row / 2} {rng.uniform(20, 120):.1f} {rng.uniform(2, 2.6):.2f} {65000 if row % 40 < 20 else 30000}\n"
        for row in range(200)
    )
    curves = f"DEPT.M :\nGR.GAPI :\nRHOB.G/C3 :\n{public.LITHOLOGY_CURVE}. :"
    return f"~V\nVERS. 2.0 :\n~W\nWELL. {well} :\n~C\n{curves}\n~A\n{rows}"


def written(folder, files):
    for name, content in files.items():
        (folder / name).write_text(content)
    return [folder / name for name in files]


def select(browser, name):
    browser.click(".files-row span", name)
    browser.shows("#files-detail h2", name)


def test_dropped_files_are_sorted_asked_about_and_corrected(browser, tmp_path):
    files = {
        "a.las": las("204/20-6A"),
        "b.las": las("Birch 2"),
        "204_20_6a.csv": "top,base,lithology\n1000,1010,<b>sand</b>\n1010,1020,x\n",
        "times.csv": "MD,Time (ms)\n1000,600\n1050,630\n1100,660\n",
        "picks.csv": "well,formation,md\nBirch 2,Hugin,1010\nAlder 1,Hugin,1020\n",
    }
    browser.open(page="data/files")
    browser.upload(*written(tmp_path, files))
    browser.shows("#files-detail", "one-way or two-way")
    browser.shows(".files-preview", "630")
    assert [well["name"] for well in browser.study()["wells"]] == ["204/20-6A", "Birch 2"]

    browser.click(".files-choice", "Two-way: an average velocity of 3,333 m/s (10,936 ft/s)")
    browser.shows("#files-detail", "Choose the well")
    browser.choose("files-@well", "Birch 2")
    reference = browser.until(lambda: browser.study()["wells"][1]["vsp"])
    assert browser.study()["imports"][reference]["time"] == "two-way"

    select(browser, "204_20_6a.csv")
    browser.shows("#files-detail", "metres were assumed")
    browser.shows("#files-detail .table", "<b>sand</b>")
    browser.choose("files-depth_unit", "Feet")
    browser.shows("#files-list", "304.8 to 310.9 m")
    browser.click("#files-detail summary")
    browser.type("files-not_rock", "x")
    browser.shows("#files-list", "304.8 to 307.8 m")
    browser.click("#files-detail .link", "Forget my answers")
    browser.shows("#files-list", "1000.0 to 1020.0 m")
    browser.click("#files-detail .link", "Remove")
    browser.until(lambda: browser.study()["wells"][0]["core"] is None)

    browser.choose("well", "204/20-6A")
    browser.choose("wells.0.core_curve", "…LITHOLOGY")
    browser.until(lambda: browser.study()["wells"][0]["core_curve"])
    browser.choose("display.depth_unit", "Feet")
    browser.shows("#files-list", "3280.8 to 3607.3 ft")
    browser.type("files-name", "Alder 1")
    assert browser.until(lambda: browser.study()["wells"][0]["tops"]).endswith("picks.csv")

    # Undo draws the tab again, which must not repeat the click.
    browser.until(lambda: browser.find('[data-control="files-name"] input').get_attribute("id").count("Alder 1"))
    browser.click(".link", "Remove well")
    browser.until(lambda: "a.las" not in browser.text("#files-list") and "b.las" in browser.text("#files-list"))
    browser.click("#undo")
    select(browser, "a.las")
    assert [well["name"] for well in browser.study()["wells"]] == ["Alder 1", "Birch 2"]


def test_a_table_waits_for_its_logs_and_a_bad_file_changes_nothing(browser, tmp_path):
    bad, core, logs = written(
        tmp_path, {"bad.las": "nothing", "core.csv": "top,base,lithology\n1000,1010,sand\n", "a.las": las("Alder 1")}
    )
    browser.open(page="data/files")
    before = browser.study()
    browser.upload(bad)
    browser.shows("#messages", "bad.las: this is not a LAS file")
    browser.upload(core)
    browser.shows("#files-detail", "Add the well's logs too")
    assert browser.study() == before
    browser.upload(logs)
    browser.shows("#messages", "Added a.las to Alder 1")
    browser.until(lambda: [well["core"][-8:] for well in browser.study()["wells"]] == ["core.csv"])
    browser.until(lambda: browser.study()["title"] == "Alder 1")


def test_public_wells_open_with_their_credit(browser, tmp_path, monkeypatch):
    (path,) = written(tmp_path, {"1_2-3.las": las("1/2-3")})
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    monkeypatch.setattr(public, "UPSTREAM", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setattr(public, "SHA256", {path.name: hashlib.sha256(path.read_bytes()).hexdigest()})
    try:
        browser.open(page="data/files")
        path.rename(withheld := path.with_suffix(".withheld"))
        browser.click("#files-public")
        browser.shows("#messages", "answered 404")
        withheld.rename(path)
        browser.click("#files-public")
        browser.shows("#messages", "Bormann")
        browser.until(lambda: browser.study()["title"] == public.TITLE)
        assert [(each["name"], each["core_curve"]) for each in browser.study()["wells"]] == [
            ("1/2-3", public.LITHOLOGY_CURVE)
        ]
    finally:
        server.shutdown()
        server.server_close()


def test_a_well_is_found_in_a_table_of_many_and_shares_its_lithology_curve(browser, tmp_path):
    picks = "well,formation,md\nNO 15/9-11,Hugin,1010\nNO 15/9-19 A,Hugin,1020\n"
    browser.open(page="data/files")
    browser.upload(*written(tmp_path, {"a.las": las("Discovery"), "b.las": las("Birch 2"), "picks.csv": picks}))
    browser.shows("#files-detail", "Which well is Discovery?")
    browser.choose("files-@name", "NO 15/9-19 A")
    browser.until(lambda: browser.study()["wells"][0]["tops"])
    assert browser.study()["wells"][0]["name"] == "NO 15/9-19 A"

    browser.shows("#files-detail", "The table names the well")
    browser.choose("wells.0.core_curve", "…LITHOLOGY")
    browser.click("button", "Use it in the other wells too")
    browser.until(lambda: browser.study()["wells"][1]["core_curve"] == public.LITHOLOGY_CURVE)


def saved(browser):
    browser.until(lambda: browser.text("#save-status") == "saved")


def test_waiting_files_and_marks_are_undone_and_saved_with_the_study(browser, tmp_path):
    files = {
        "a.las": las("Alder 1"),
        "b.las": las("Birch 2"),
        "Alder 1 core.csv": "top,base,lithology\n1000,1010,sand\n",
        "Birch 2 core.csv": "top,base,lithology\n1000,1010,sand\n",
        "Birch 2 core again.csv": "top,base,lithology\n1000,1012,sand\n",
        "stray.csv": "top,base,lithology\n1000,1010,shale\n",
        "stray too.csv": "top,base,lithology\n1000,1010,coal\n",
    }
    paths = written(tmp_path, files)
    study = browser.open(*paths[:4], page="data/files")
    browser.upload(*paths[4:])
    browser.until(lambda: browser.text("#files-list").count("not added") == 2)
    select(browser, "stray.csv")
    browser.double_click("#files-detail .link", "Remove")
    browser.until(lambda: "stray.csv" not in browser.text("#files-list"))
    saved(browser)
    assert "stray too.csv" in browser.text("#files-list")
    browser.click("#undo")
    browser.shows("#files-list", "stray.csv")

    # As a survey it cannot be read, so it waits. That must not outlive the undo, and come back at a rename.
    select(browser, "Alder 1 core.csv")
    browser.choose("files-@kind", KIND_TITLES["survey"])
    browser.until(lambda: browser.text("#files-list").count("not added") == 3)
    browser.click("#undo")
    browser.until(lambda: browser.text("#files-list").count("not added") == 2)
    browser.choose("well", "Alder 1")
    browser.until(lambda: "Alder 1" in browser.find('[data-control="files-name"] input').get_attribute("id"))
    browser.type("files-name", "Alder 9")
    browser.shows("#files-list", "Alder 9")
    assert browser.study()["wells"][0]["core"] and browser.text("#files-list").count("not added") == 2

    saved(browser)
    browser.run("sessionStorage.clear(); localStorage.clear()")
    browser.visit(f"{browser.address}?study={study.id}&page=data/files")
    browser.shows("#files-list", "check it")
    assert browser.text("#files-list").count("not added") == 2


DROP_FOLDER = """
const [name, files, loose] = arguments;
const file = (folder) => ([each, text]) =>
  ({isFile: true, name: each, fullPath: `${folder}/${each}`, file: (give) => give(new File([text], each))});
const batches = Object.entries(files).map((each) => [file(`/${name}`)(each)]);
const reader = {readEntries: (give) => give(batches.shift() ?? [])};
const folder = {isDirectory: true, name, fullPath: `/${name}`, createReader: () => reader};
const items = [folder, ...Object.entries(loose).map(file(""))].map((entry) => ({webkitGetAsEntry: () => entry}));
document.dispatchEvent(Object.assign(new Event("drop"), {dataTransfer: {types: ["Files"], items, files: []}}));
"""


def test_archives_and_folders_open_and_a_corrected_log_is_offered_each_time(browser, tmp_path):
    first, second, broken = written(tmp_path, {"a.las": las("Alder 1"), "b.las": las("Birch 2"), "cut.zip": "PK"})
    with zipfile.ZipFile(tmp_path / "more.zip", "w") as archive:
        archive.writestr("logs/c.las", las("Cedar 3"))
    browser.open(first, page="data/files", changes={"model.k": 3})
    browser.upload(second, tmp_path / "more.zip", broken)
    browser.shows("#messages", "cut.zip: this is not a zip")
    browser.shows("#files-list", "Cedar 3")
    # WebDriver cannot drag a folder in, so the page is given the entries that a browser would give it.
    folder = {"core.csv": "top,base,lithology\n1000,1010,sand\n", "scan.pdf": "x"}
    browser.run(DROP_FOLDER, "Birch 2", folder, {"d.las": las("Dogwood 4")})
    browser.shows("#messages", "skipped (.pdf)")
    browser.until(lambda: [bool(well["core"]) for well in browser.study()["wells"]] == [False, True, False, False])

    for value in ("501.0", "502.0"):
        before = browser.study()["wells"][0]["logs"]
        first.write_text(re.sub(r"(?m)^(1000.0) \S+", rf"\1 {value}", las("Alder 1")))
        browser.upload(first)
        browser.shows("#files-detail", "Changed: GR.")
        assert browser.study()["wells"][0]["logs"] == before
        browser.double_click(".files-choice", "Update the file")
        browser.shows("#files-detail .table", value[:3])
        assert (len(browser.study()["wells"][0]["logs"]), browser.study()["model"]["k"]) == (1, 3)
    browser.choose("well", "Alder 1")
    browser.until(lambda: "Alder 1" in browser.find('[data-control="files-name"] input').get_attribute("id"))
    browser.type("files-name", "Renamed")
    browser.shows("#files-list", "Renamed")
    browser.upload(first)
    browser.shows("#messages", "a.las is in the study already")
    assert len(browser.study()["wells"]) == 4
