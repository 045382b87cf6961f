import numpy as np
import pandas as pd
import pypdfium2
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from tests.browser.gestures import settle
from tests.wells import planted_logs, write_las


def slanted_wells(folder):
    """Three synthetic wells, 2 km apart, that drop half a metre for each drilled. Their subsea depth is MD / 2 − 25."""
    logs, _ = planted_logs()
    files = []
    for number, name in enumerate("ABC"):
        place = {"TVDSS": logs["DEPTH"] / 2 - 25, "X": 500_000 + 2000 * number, "Y": 6e6 + 0.866 * logs["DEPTH"]}
        files.append(write_las(folder / f"{name}.las", logs.assign(**place), name))
    tops = {"well": np.repeat(list("ABC"), 2), "formation": ["Upper", "Lower"] * 3, "top_m": [1020, 1060] * 3}
    pd.DataFrame(tops).to_csv(folder / "tops.csv", index=False)
    return [*files, folder / "tops.csv"]


def picks(browser, well=0):
    return {pick["formation"]: pick["top_m"] for pick in browser.study()["wells"][well]["top_picks"]}


def tops_drawn(browser, plot):
    return {top["name"]: top["depth_m"] for top in browser.figure(plot, "figure.depth.tops") if top["group"] == 0}


def well_on_map(browser, number):
    browser.until(lambda: browser.figure("well-map", "figure.data[1].symbols"))
    return browser.figure("well-map", f"figure.data[1].places[{number}]")


def test_the_switch_keeps_the_zoom_and_tops_are_picked_in_subsea_depth(browser, tmp_path):
    browser.open(*slanted_wells(tmp_path), changes={"model.k": 3})
    browser.pointer("tracks", (1, 1010), (1.05, 1070))
    Select(browser.find(".depth-reference")).select_by_value("tvdss")
    browser.until(lambda: browser.figure("tracks", "figure.depth.reference") == "tvdss")
    assert browser.figure("tracks", "lab.frameOf(graph).y.range") == pytest.approx([510, 480], abs=0.2)
    browser.pointer("tracks", (1, 500))
    browser.shows("#plot-tracks .readout", "m TVDSS")
    assert float(browser.text("#plot-tracks .readout .depth").split()[0]) == pytest.approx(1050, abs=0.3)

    browser.click(".pick-tops .link")
    for start, end in ((485, 490), (490, 495)):
        settle(browser)
        browser.pointer("tracks", (1, start), (1, end))
        browser.until(lambda end=end: abs(tops_drawn(browser, "tracks")["Upper"] - 2 * (end + 25)) < 0.5)
    assert picks(browser) == {"Upper": pytest.approx(1040, abs=0.5)}
    settle(browser)
    browser.pointer("tracks", (1, 495), (1, 508))
    browser.shows("#messages", "Tops keep their order")

    browser.click_at("tracks", 1, 500)
    browser.find(".top-form input").send_keys("<b>New</b>", Keys.ENTER)
    browser.shows("#plot-tracks .top-names", "<b>New</b>")
    assert picks(browser)["<b>New</b>"] == pytest.approx(1050, abs=0.3)
    browser.until(lambda: browser.find('[aria-label="Top of Lower"]').send_keys(Keys.DELETE) is None)
    browser.until(lambda: "Lower" not in tops_drawn(browser, "tracks"))
    browser.click("#undo")
    browser.until(lambda: "Lower" in tops_drawn(browser, "tracks"))

    browser.go("field/section")
    browser.click(".pick-tops .link")
    settle(browser)
    left = browser.figure("field", "figure.depth.groups[1].left")
    browser.pointer("field", (left + 1, 505), (left + 1, 510))
    assert browser.until(lambda: picks(browser, 1)) == {"Lower": pytest.approx(1070, abs=0.6)}


def test_the_map_lays_out_a_section_and_lassoes_wells_to_predict(browser, tmp_path):
    browser.open(*slanted_wells(tmp_path), page="field/map", changes={"model.k": 3})
    for number in (2, 0):
        browser.click_at("well-map", *well_on_map(browser, number))
    browser.choose("map-drag", "Lasso")
    browser.until(lambda: browser.figure("well-map", "figure.layout.dragmode") == "lasso")
    x, y = well_on_map(browser, 1)
    browser.pointer("well-map", *((x + 500 * np.cos(turn), y + 500 * np.sin(turn)) for turn in np.arange(0, 6.2, 0.7)))
    browser.click("#map-lassoed button", "Predict these")
    browser.until(lambda: [well["role"] for well in browser.study()["wells"]] == ["fit", "predict", "fit"])

    browser.click("#map-route button", "Show the section")
    browser.choose("field.datum", "Lower")
    browser.shows("#save-status", "saved")
    settle(browser)
    browser.visit(browser.driver.current_url)
    assert browser.figure("field", "figure.depth.groups.map(g => [g.title, g.apart, g.shift])") == [
        ["C", "4 km", -1060],
        ["A", "", -1060],
    ]


def test_real_wells_go_from_dropped_files_to_a_printed_subsea_section(browser, real_data, tmp_path):
    folder = browser.driver.downloads(tmp_path / "downloads")

    def printed(kind):
        browser.click(f'.figure-exports [data-export="{kind}.pdf"]')
        file = browser.until(lambda: next((each for each in folder.glob(f"*{kind}.pdf") if each.stat().st_size), None))
        return pypdfium2.PdfDocument(file)[0].get_textpage().get_text_range()

    browser.open(page="field/positions")
    browser.upload(*sorted((real_data / "force" / "las").glob("16_2*")), real_data / "force" / "tops.csv")
    browser.shows("#study-title", "16/2-11 A")
    browser.go("field/map")
    browser.choose("field.zone", "DRAUPNE FM")
    settle(browser)
    assert all(words in printed("map") for words in ("Map: DRAUPNE FM", "16/2-11 A", "16/2-16", "km"))
    browser.go("field/section")
    browser.choose("display.depth_reference", "TVDSS")
    browser.until(lambda: browser.figure("field", "figure.depth.reference") == "tvdss")
    tops = [top for top in browser.figure("field", "figure.depth.tops") if top["name"] == "DRAUPNE FM"]
    # They are over 200 m apart along the hole.
    assert abs(tops[0]["depth_m"] - tops[1]["depth_m"]) > 200 > 50 > abs(tops[0]["depth"] - tops[1]["depth"])
    assert all(words in printed("section") for words in ("Well section: DRAUPNE FM", "TVDSS, m", "Proportions"))
