"""The Files tab, and dropping files on the page."""

import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np

from core.files import public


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

    browser.click(".files-choice", "Two-way: an average velocity of 3,333 m/s")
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
    browser.choose("wells.0.core_curve", public.LITHOLOGY_CURVE)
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
    browser.choose("wells.0.core_curve", public.LITHOLOGY_CURVE)
    browser.click("button", "Use it in the other wells too")
    browser.until(lambda: browser.study()["wells"][1]["core_curve"] == public.LITHOLOGY_CURVE)
