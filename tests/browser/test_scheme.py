import io
import tomllib

import pandas as pd
import pytest
from selenium.webdriver import ActionChains, Keys

from tests.browser.gestures import settle
from tests.browser.launch import FIREFOX
from tests.browser.test_export import download  # noqa: F401
from tests.browser.test_interpret import stripes
from tests.facies.schemes import coaly_logs
from tests.wells import write_core, write_las

SELECT_ALL = Keys.CONTROL + "a" + Keys.NULL


@pytest.fixture
def files(tmp_path):
    return write_las(tmp_path / "a.las", coaly_logs(), "A"), write_core(tmp_path / "a_core.csv")


def box(browser, label):
    return browser.find(f'.mantine-Modal-body :is(input, textarea)[aria-label="{label}"]')


def retype(browser, label, words):
    browser.until(lambda: box(browser, label).send_keys(SELECT_ALL, words) is None)


def add_option(browser, label, option):
    browser.run("arguments[0].closest('.mantine-MultiSelect-input').click()", box(browser, label))
    browser.click('[role="option"]', option)
    browser.run("document.activeElement.blur()")


def press(browser, button):
    """Press a button that closes its dialog."""
    browser.click(button)
    browser.until(lambda: not browser.all(".mantine-Modal-overlay"), f"{button} left its dialog open")


def legend(browser):
    return [row.split("\n")[:-1] for row in map(str.strip, (e.text for e in browser.all("#facies-legend > div")))]


def scheme(browser):
    return browser.study()["scheme"]


def hold_answers(browser):
    """Keep each answer to a dialog back until the page's `release()` is called."""
    browser.run("""const plain = window.fetch, held = new Promise(resolve => { window.release = resolve });
        window.fetch = async (url, options) => {
            if (String(url).includes("api/dialogs")) await held;
            return plain(url, options);
        }""")


def pick_by_dragging(browser, top, base, facies, reason=""):
    browser.pointer("tracks", (1, top), (1, (top + base) / 2), (1, base))
    browser.choose("picks-facies", facies)
    box(browser, "Reason").send_keys(reason)
    press(browser, "#picks-save")


def test_clusters_are_dragged_together_and_taken_apart_and_typing_survives_escape(browser, files):
    browser.open(*files, changes={"model.k": 4})
    browser.until(lambda: len(legend(browser)) == 4)
    browser.click("#facies-edit")
    retype(browser, "Name of F1", "Pay")
    retype(browser, "Code of F1", "10")
    box(browser, "Colour of F1").click()
    box(browser, "Colour of F1").send_keys(Keys.ESCAPE)
    chip, row = browser.find('[aria-label="Cluster C3"]'), browser.find('[data-row="1"] .chips')
    box(browser, "Name of F2").click()
    ActionChains(browser.driver, duration=30).click_and_hold(chip).move_to_element(row).release().perform()
    browser.until(lambda: len(browser.all('[data-row="1"] .chip')) == 2)
    press(browser, "#facies-apply")
    browser.until(lambda: len(legend(browser)) == 3 and legend(browser)[-1] == ["F10", "Pay"])

    browser.click("#facies-edit")
    browser.click('[aria-label="Take C3 out"]')
    browser.until(lambda: len(browser.all("[data-row]")) == 4)
    retype(browser, "Colour of F10", "#12")
    retype(browser, "Code of F10", "-4")
    browser.click("#facies-apply")
    browser.shows("#facies-problem", "'Pay': give it a whole number")
    retype(browser, "Code of F10", "11")
    press(browser, "#facies-apply")
    browser.until(lambda: len(legend(browser)) == 4 and legend(browser)[-1] == ["F11", "Pay"])
    browser.click("#undo")
    browser.until(lambda: len(legend(browser)) == 3)


def test_a_locked_scheme_is_exported_and_used_in_another_study(browser, files, tmp_path):
    browser.open(*files, changes={"model.k": 4})
    browser.click("#facies-edit")
    browser.click("#facies-from-core")
    retype(browser, "Name of F30", "Seal")
    browser.click("#facies-lock")
    browser.until(lambda: not box(browser, "Name of F30").is_enabled())
    saved = browser.driver.downloads(tmp_path / "downloads") / "scheme.toml"
    browser.click("#facies-form button", "Export")
    browser.until(lambda: saved.exists() and saved.stat().st_size)
    assert [each["core"] for each in tomllib.loads(saved.read_text())["scheme"]["facies"]][-1] == ["shale"]

    browser.open(*files, changes={"model.k": 6})
    browser.click("#facies-edit")
    browser.find("#facies-import input").send_keys(str(saved))
    browser.find('input[aria-label="Name of F30"][disabled]')
    press(browser, "#facies-apply")
    browser.until(lambda: ["F30", "Seal"] in legend(browser))
    assert scheme(browser)["locked"]


def test_rules_come_from_a_preset_and_from_an_outline(browser, files):
    browser.open(*files, changes={"model.k": 3})
    browser.click("#rules-open")
    browser.click("#rules-form button", "Coal")
    browser.shows("#rules-preview", "Takes 20 samples, 2.0 m")
    browser.find("#plot-rule[data-drawn]")
    browser.double_click("#rules-save")
    browser.shows("#rules-list", "F10 Coal")
    retype(browser, "Condition", "RHOZZ < 2")
    browser.shows("#rules-preview", "there is no curve 'RHOZZ'")
    press(browser, "#rules-close")
    assert len(scheme(browser)["rules"]) == 1
    browser.shows("#status", "880 samples")

    browser.choose("biplot-kind", "Density–neutron")
    browser.shows("#plot-biplot", "dolomite")
    browser.pointer("biplot", (0, 2.5), (0.12, 2.5), (0.12, 2.8), (0, 2.8), (0, 2.52))
    browser.shows("#biplot-hint", "300 lit")
    browser.click("#biplot-rule")
    browser.shows("#rules-preview", "100% limestone")
    retype(browser, "Name of a new facies", "Tight")
    browser.click("#rules-save")
    browser.shows("#rules-list", "inside an outline on RHOB against NPHI")
    browser.click("#rules-list button", "Turn off")
    browser.shows("#rules-list", "Turn on")
    browser.click("#rules-list button", "Change")
    browser.shows("#rules-save", "Save rule")
    retype(browser, "Condition", "RHOB < 1.7")
    browser.click("#rules-save")
    browser.until(lambda: scheme(browser)["rules"][0]["when"] == "RHOB < 1.7")
    assert not scheme(browser)["rules"][0]["enabled"]
    browser.click('[aria-label="Remove rule 1"]')
    browser.until(lambda: [rule["facies"] for rule in scheme(browser)["rules"]] == [20])


def test_a_dialog_that_awaits_an_answer_takes_no_click_and_stays_closed_once_closed(browser, files):
    browser.open(*files, changes={"model.k": 3})
    browser.click("#facies-edit")
    retype(browser, "Name of F1", "Pay")
    hold_answers(browser)
    browser.click("#facies-add")
    browser.find("#facies-form[inert]")
    ActionChains(browser.driver).click(browser.find("#facies-apply")).perform()
    browser.run("release()")
    browser.until(lambda: len(browser.all("[data-row]")) == 4)
    assert browser.run("return document.activeElement.id") == "facies-add"
    assert not scheme(browser)["facies"]

    hold_answers(browser)
    browser.click("#facies-add")
    press(browser, ".mantine-Modal-close")
    browser.run("release()")
    browser.click("#rules-open")
    browser.find("#plot-rule[data-drawn]")
    assert not browser.all("#facies-form")


@pytest.mark.skipif(FIREFOX, reason="only Chromium can be taken offline")
def test_an_open_dialog_outlasts_an_outage_and_nothing_is_undone_behind_it(browser, files):
    browser.open(*files, changes={"model.k": 3})
    browser.type("model.k", 4)
    browser.click("#rules-open")
    browser.find("#plot-rule[data-drawn]")
    browser.find("#rules-close").send_keys(Keys.CONTROL + "z")
    settle(browser)
    browser.driver.set_network_conditions(offline=True, latency=0, throughput=-1)
    try:
        retype(browser, "Condition", "RHOB < 1.9")
        browser.shows("#messages", "cannot be reached")  # The preview has been asked for in vain.
        retype(browser, "Name of a new facies", "Light")
        browser.click("#rules-save")
        browser.shows("#rules-problem", "cannot be reached")
    finally:
        browser.driver.delete_network_conditions()
    browser.until(lambda: not browser.text("#messages"))
    browser.shows("#rules-preview", "Takes 20 samples")
    assert not browser.text("#rules-problem")
    browser.click("#rules-save")
    browser.shows("#rules-list", "Light")
    press(browser, "#rules-close")
    browser.until(lambda: browser.run("return lab.state.redrawn") and len(legend(browser)) == 5)
    browser.driver.errors()


def test_picks_are_dragged_in_feet_listed_and_undone(browser, files):
    browser.open(*files, changes={"model.k": 3, "display.depth_unit": "ft"})
    stripes(browser)
    browser.click("#picks-open")
    pick_by_dragging(browser, 3290, 3300, "3 shale", "<b>cuttings</b>")
    pick_by_dragging(browser, 3400, 3410, "3 shale")
    picks = browser.study()["wells"][0]["picks"]
    assert [pick["top_m"] for pick in picks] == pytest.approx([3290 * 0.3048, 3400 * 0.3048], abs=0.3)
    browser.click("button", "List, or type depths")
    browser.shows("#picks-list", "<b>cuttings</b>")
    browser.double_click("#picks-list button", "Remove")
    browser.until(lambda: len(browser.all("#picks-list .listed")) == 1)
    press(browser, "#picks-close")
    assert browser.study()["wells"][0]["picks"] == picks[1:]
    browser.click("#undo")
    browser.until(lambda: browser.study()["wells"][0]["picks"] == picks)


def test_picks_are_typed_by_tab_into_the_well_on_show_and_marked_outside_the_zone(browser, files, tmp_path):
    other = {"wells.1.picks": [{"top_m": 1010, "base_m": 1012, "facies": 10}], "scheme.facies": [{"code": 10}]}
    second = write_las(tmp_path / "b.las", coaly_logs(), "B")
    browser.open(*files, second, changes={"model.k": 3, "wells.0.top_m": 1030} | other)
    browser.click("#picks-open")
    browser.click("button", "List, or type depths")
    browser.click("#picks-list button", "Change")
    browser.shows("#picks-save", "Save pick")
    box(browser, "Top").send_keys(SELECT_ALL, "1010.25")
    for keys in Keys.TAB, SELECT_ALL + "1012.75", Keys.ESCAPE:
        browser.driver.switch_to.active_element.send_keys(keys)
    browser.click("#picks-save")
    browser.shows("#picks-list", "B, 1010.25 to 1012.75")
    browser.shows("#picks-form", "A pick in A.")
    box(browser, "Top").send_keys("1001", Keys.TAB)
    browser.driver.switch_to.active_element.send_keys("1003", Keys.TAB)
    browser.choose("picks-facies", "10")
    browser.click("#picks-save")
    browser.shows("#picks-list", "A, 1001.00 to 1003.00")
    assert browser.text("#picks-list").count("outside the zone") == 1


@pytest.mark.thorough
def test_the_uk_wells_go_from_dropped_files_to_an_export_under_the_users_codes(browser, real_data, download):  # noqa: F811
    browser.patience_s *= 3
    browser.open(page="data/files")
    browser.upload(*sorted(real_data.glob("ukcs/las/*.las")), *sorted(real_data.glob("ukcs/core/*.csv")))
    browser.until(lambda: sum(bool(well["core"]) for well in browser.study()["wells"]) == 8)
    browser.run("lab.setValue('zone.kind', 'core')")
    browser.go("interpret")
    browser.shows("#facies-legend", "Mudstone")

    browser.click("#facies-edit")
    browser.click("#facies-from-core")
    box(browser, "Name of F60")
    codes = {
        each.get_attribute("value"): each.get_attribute("aria-label")[8:] for each in browser.all("[aria-label^=Name]")
    }
    for rock, into in (("Oil-stained sandstone", "Sandstone"), ("Bad sandstone", "Clay-prone sandstone")):
        add_option(browser, f"Core classes of {codes[into]}", rock)
        browser.click(f'[aria-label="Remove {codes[rock]}"]')
        browser.until(lambda rock=rock: not browser.all(f'[aria-label="Name of {codes[rock]}"]'))
    for code, rock in enumerate(("Sandstone", "Clay-prone sandstone", "Sandy mudstone", "Mudstone"), start=101):
        retype(browser, f"Code of {codes[rock]}", str(code))
    press(browser, "#facies-apply")
    browser.choose("model.algorithm", "Trained")
    browser.until(lambda: [row[0] for row in legend(browser)] == ["F101", "F102", "F103", "F104", "F910"])

    browser.click("#picks-open")
    browser.click("button", "List, or type depths")
    depth = round(sum(browser.figure("tracks", "figure.depth.home")) / 2)
    retype(browser, "Top", str(depth))
    retype(browser, "Base", str(depth + 3))
    browser.choose("picks-facies", "103 Sandy mudstone")
    box(browser, "Reason").send_keys("Seen in cuttings")
    browser.click("#picks-save")
    browser.shows("#picks-list", "Seen in cuttings")
    press(browser, "#picks-close")

    browser.go("compare/scorecard")
    browser.shows(".page", "Facies against core, blind")
    name = f"{browser.study()['title'].replace('/', '_')} facies.csv"
    table = pd.read_csv(io.BytesIO(download("facies.csv", name).read_bytes()))
    assert set(table.facies.dropna()) == {101, 102, 103, 104, 910}
    by_hand = table[table.source == "hand"]
    assert set(by_hand.facies) == {103}
    assert by_hand.depth_m.between(depth, depth + 3).all()
