"""What the page asks and offers about a table's unit, a log's scale and a curve of lithology."""

import numpy as np


def las(well, sonic=1.0):
    wave = np.sin(np.arange(200) / 7)
    rows = "".join(
        f"{1000 + row / 5:.1f} {70 + 40 * each:.1f} {sonic * (160 + 15 * each):.2f} {65000 if each > 0 else 30000}\n"
        for row, each in enumerate(wave)
    )
    return f"~V\nVERS. 2.0 :\n~W\nWELL. {well} :\n~C\nDEPT.M :\nGR.GAPI :\nDT.US/F :\nLITHOLOGY. :\n~A\n{rows}"


def test_a_factor_a_core_curve_and_a_tables_unit_each_take_one_click(browser, tmp_path):
    for well, sonic in (("Alder", 0.3048), ("Birch", 1), ("Cedar", 1)):
        (tmp_path / f"{well}.las").write_text(las(well, sonic))
    browser.open(*sorted(tmp_path.glob("*.las")))
    browser.click("button", "Use the lithology curve as core in 3 wells")
    browser.until(lambda: all(well["core_curve"] == "LITHOLOGY" for well in browser.study()["wells"]))

    browser.go("data/quality")
    browser.shows("#quality-scales", "Alder: DT has a median of")
    browser.click("#quality-scales button", "Multiply by 3.2808")
    browser.until(lambda: not browser.text("#quality-scales"))
    assert [answers["factors"] for answers in browser.study()["imports"].values()] == [{"DT": 3.2808399}]
    browser.click("#undo")
    browser.shows("#quality-scales", "Multiply by")

    browser.go("data/files")
    (tmp_path / "tops.csv").write_text("formation,top\nUpper,3290\nLower,3350\n")
    browser.upload(tmp_path / "tops.csv")
    browser.shows("#files-detail", "Choose the well")
    browser.choose("files-@well", "Birch")
    browser.shows("#files-detail", "fit the well's logs as feet")
    browser.click(".files-choice", "Feet")
    reference = browser.until(lambda: browser.study()["wells"][1]["tops"])
    assert browser.study()["imports"][reference]["depth_unit"] == "ft"
