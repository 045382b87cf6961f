import pytest

from core.drawing.tracks.core import study_rocks
from core.wells.lithology import rock_title
from tests.browser.gestures import settle
from tests.reservoir.test_pay import deviated_well


def cell(browser, zone, heading):
    rows = [line.split("\t") for line in browser.text('[data-table="net and pay"] tr').splitlines()]
    return next((row[rows[0].index(heading)] for row in rows if row[0] == zone and heading in rows[0]), None)


def test_a_cut_off_changes_the_sums_and_a_wrong_one_loses_nothing(browser, tmp_path):
    browser.open(deviated_well(tmp_path), page="reservoir/pay")
    browser.until(lambda: cell(browser, "Upper", "Net, m") == "17")
    browser.shows("#pay-table", "Core N/G counts only sandstones")
    # As in a drag that never rests.
    browser.run("window.drag = setInterval(() => lab.setValue('pay.porosity_above', 0.21 + Math.random() / 20), 20)")
    browser.until(lambda: cell(browser, "Upper", "Net, m") == "8")
    browser.run("clearInterval(window.drag)")
    browser.choose("pay-measure", "Vertical")
    browser.until(lambda: cell(browser, "Upper", "Net, m") == "4")
    browser.type("pay.porosity_above", 25)
    browser.shows("#messages", "For 25%, write 0.25")
    assert cell(browser, "Upper", "Net, m") == "4"


def test_under_the_sums_of_all_wells_a_note_names_its_well(browser, tmp_path):
    browser.open(deviated_well(tmp_path), page="reservoir/pay")
    first = browser.until(lambda: browser.text("#pay-notes p")).splitlines()[0]
    browser.choose("pay-table", "All wells")
    browser.shows("#pay-notes", f"{browser.study()['wells'][0]['name']}: {first}")


def test_plugs_take_the_cores_colours_and_those_beside_no_description_are_open(browser, real_data):
    files = (real_data / "ukcs" / each for each in ("las/204-20-3_logs.las", "core/204-20-3.csv", "plugs/204_20_3.csv"))
    browser.open(*files, page="reservoir/plugs", changes={"zone.kind": "core", "view.plugs-colour": "core"})
    colours = dict(browser.figure("plugs", "figure.data.filter(t => t.marker).map(t => [t.meta, t.marker.color])"))
    rocks = study_rocks(browser.lab.engine, browser.lab.trusted(browser.study()))
    assert colours.pop("None") == "rgba(0,0,0,0)"
    assert len(colours) > 2
    assert colours.items() <= {rock_title(rock): colour for rock, colour in rocks.items()}.items()


def test_the_controls_stay_when_the_well_changes(browser):
    browser.open(demo="b", page="reservoir/permeability")
    browser.find("#permeability-curve")
    browser.choose("well", "Synthetic W-2")
    browser.shows("#permeability-notes", "took no part in the fit")
    settle(browser)
    assert browser.all("#permeability-curve")


def test_a_click_on_the_pickett_plot_sets_rw_for_the_exception_on_show(browser):
    browser.open(demo="b", page="reservoir/volumes", changes={"view.volumes-plot": "pickett"})
    browser.click("#volumes-add")
    browser.find("#volumes-remove")
    settle(browser)
    browser.click_at("volumes-cross", 2.5, 0.2)
    volumes = browser.until(lambda: (found := browser.study()["prepare"]["volumes"])["local"][0]["rw"] and found)
    assert (volumes["local"][0]["rw"], volumes["rw"]) == (pytest.approx(0.1, rel=0.1), 0.075)
    browser.type("prepare.volumes.local.0.clean_gr", 31)
    browser.choose("volumes-exception", "The whole study")
    browser.find('[data-control="prepare.volumes.clean_gr"] input[placeholder="31"]')
    browser.choose("volumes-exception", "1: Synthetic W-1")
    browser.click("#volumes-remove")
    browser.until(lambda: browser.study()["prepare"]["volumes"]["local"] == [])


def test_the_pickett_plot_of_a_formations_exception_takes_its_own_m(browser):
    local = {"prepare.volumes.local": [{"formation": "Main sandstone", "m": 1.5}], "view.volumes-exception": "0"}
    browser.open(demo="b", page="reservoir/volumes", changes={"view.volumes-plot": "pickett"} | local)
    browser.shows("#volumes-words", "Only the depths of this exception")
    settle(browser)
    browser.click_at("volumes-cross", 2.5, 0.2)
    rw = browser.until(lambda: browser.study()["prepare"]["volumes"]["local"][0]["rw"])
    assert rw == pytest.approx(2.5 * 0.2**1.5, rel=0.1)
    browser.shows("#volumes-words", f"Rw is {rw:g}")


def test_net_from_facies_with_none_marked_clears_the_sums(browser, tmp_path):
    browser.open(deviated_well(tmp_path), page="reservoir/pay")
    browser.until(lambda: cell(browser, "Upper", "Net, m") == "17")
    browser.choose("pay.net_from", "Facies")
    browser.shows("#pay-notes", "marked as net")
    assert not browser.text("#pay-table")


def test_the_scorecard_says_when_its_plugs_are_off_depth(browser, real_data):
    files = real_data / "ukcs/las/204-20-6a_logs.las", real_data / "ukcs/plugs/204_20_6A.csv"
    interval = {"wells.0.top_m": 2150, "wells.0.base_m": 2230, "scan": {"k_max": 3}}
    browser.open(*files, page="compare/scorecard", changes=interval)
    browser.shows(".page", "clearly off the logs' depth")
    browser.open(*files, page="compare/scorecard", changes=interval | {"wells.0.core_shift_m": 1.2})
    browser.shows(".page", "Of the variance")
    assert "clearly off" not in browser.text(".page")
