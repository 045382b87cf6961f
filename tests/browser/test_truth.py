"""What the page says is so."""

import codecs

import lasio
import numpy as np
from selenium.webdriver import Keys

from core.commands.demo.paper_b import FITTED, PREDICTED
from tests.browser.gestures import settle
from tests.browser.test_statistics import table
from tests.wells import planted_logs, write_las

QUICK = {"model.algorithm": "kmeans", "scan": {"k_max": 3}}


def test_the_hover_gives_the_files_own_sample_when_the_curves_are_thinned(browser, real_data):
    path = real_data / "force" / "las" / "16_2-16.las"
    with path.open() as stream:
        logs = lasio.read(stream).df()
    browser.open(path, changes=QUICK | {"display.tracks": ["GR", "DTC"]})
    for depth in (1774.7, 1610.0, 2050.0):
        browser.pointer("tracks", (0.1, depth))

        def true_reading(depth=depth):
            lines = browser.text("#plot-tracks .readout").split("\n")
            if "DTC" not in lines or abs((named := float(lines[0].split()[0])) - depth) > 5:
                return False
            sample = logs["DTC"].iloc[np.abs(logs.index - named).argmin()]
            return abs(float(lines[lines.index("DTC") + 1].split()[0]) - sample) < 0.06

        browser.until(true_reading, f"the reading at {depth} m")


def test_a_plot_that_is_loading_says_so_and_the_tracks_list_follows_undo(browser):
    browser.open(demo="b", changes=QUICK)
    settle(browser)
    waiting = """const host = Object.assign(document.createElement('div'), {className: 'plot-host'});
        document.body.append(host); const words = getComputedStyle(host, '::after').content;
        host.remove(); return words"""
    assert "Working" in browser.run(waiting)

    def listed():
        return browser.text('[data-control="display.tracks"] .mantine-Pill-label').split("\n")

    browser.click("#track-menu-open")
    usual = browser.until(lambda: listed()[0] and listed())
    for _ in range(2):
        browser.click('[data-control="display.tracks"] .mantine-Pill-remove')
        browser.until(lambda: listed() == usual[1:] and browser.study()["display"]["tracks"] == usual[1:])
        browser.run("lab.undo()")
        browser.until(lambda: listed() == usual and browser.study()["display"].get("tracks") is None)


def test_the_legend_says_when_its_shares_count_depths_beyond_those_on_show(browser, tmp_path):
    logs = planted_logs()[0]
    logs.loc[:299, "RHOB"] = np.nan
    browser.open(write_las(tmp_path / "a.las", logs), changes=QUICK | {"model.k": 3})
    assert browser.figure("tracks", "figure.depth.home")[0] > 1029
    browser.shows("#facies-remarks", "Shares cover 1000 to 1090 m.")
    browser.type("wells.0.top_m", 1030)
    browser.until(lambda: "Shares cover" not in browser.text("#facies-remarks"))


def test_components_of_equal_weights_are_not_offered_for_clustering(browser):
    browser.open(demo="b", page="statistics/principal", changes=QUICK | {"features.recipe": "auto"})
    for _ in range(2):
        browser.choose("pca-basis", "Equal weights")
        browser.shows("#pca-verdict", "and not these")
        assert "Cluster on" not in browser.text("#pca-verdict button")
        browser.click("#pca-verdict button")
        browser.shows("#pca-verdict button", "Cluster on")


def test_the_discriminant_words_its_groups_rightly_and_takes_a_prior_of_nought(browser):
    changes = {"discriminant.groups": "core", "discriminant.priors": "user"}
    browser.open(demo="b", page="statistics/discriminant", changes=QUICK | changes)
    browser.shows(".caveat", "described apart from the logs")
    browser.type("prior-0", 0)
    browser.until(lambda: table(browser, "classification functions").iloc[-1, 1] == 0)
    assert not table(browser, "training matrix").iloc[:, 2].any()
    browser.type("prior-0", Keys.TAB)
    browser.until(lambda: table(browser, "classification functions").iloc[-1, 1] > 0)
    settle(browser)
    before = browser.study()["discriminant"]
    browser.type("prior-0", 8)
    browser.until(lambda: browser.study()["discriminant"] != before)
    settle(browser)
    browser.click("#undo")
    settle(browser)
    assert browser.study()["discriminant"] == before


def test_the_predicted_well_on_screen_is_the_one_that_is_exported(browser):
    browser.open(demo="b", changes=QUICK)
    assert browser.run("return lab.state.well") == FITTED
    browser.go("field/prediction")
    browser.shows("#prediction-findings", f"Carried to {PREDICTED}")
    browser.until(lambda: browser.run("return lab.state.well") == PREDICTED)
    browser.click("#export-open")
    browser.shows(".export-menu", PREDICTED)


def test_a_tour_ends_when_another_study_opens_and_leaves_one_copy(browser):
    own = browser.open(demo="b", changes=QUICK | {"title": "My own"})
    for _ in range(2):
        browser.click("#view-open")
        browser.click('[data-tour="b"]')
        browser.shows("#tour", "1 of")
        browser.click("#tour-next")
        browser.shows("#tour", "2 of")
        browser.click("#studies-open")
        browser.click(f'#studies-list [data-study="{own.id}"][data-act="open"]')
        browser.until(lambda: browser.study()["title"] == "My own" and not browser.text("#tour"))
    titles = [each.title for each in browser.lab.library.listing()]
    assert sum(title.startswith("Tour: ") and "B" in title for title in titles) == 1


def test_what_needs_seismic_waits_for_it(browser):
    browser.open(demo="b", changes=QUICK)
    assert not browser.find('[data-control="resolution.path"]').is_displayed()
    assert "VSP" not in browser.text("#pages")
    browser.go("compare/grid")
    browser.shows("#grid-progress", "fitted")
    assert not browser.all('#grid-paper, #plot-grid-vsp, [data-control="grid-paths"]')


def test_a_downloaded_table_keeps_its_letters_in_excel(browser, tmp_path):
    changes = {"title": "Study", "wells.0.name": "Våle", "display.depth_unit": "ft"}
    browser.open(demo="b", changes=QUICK | changes)
    file = browser.driver.downloads(tmp_path) / "Study beds.csv"
    browser.click("#export-open")
    browser.double_click('[data-export="beds.csv"]')
    content = browser.until(lambda: file.exists() and file.read_bytes())
    assert content.startswith(codecs.BOM_UTF8 + b"well,top_ft,")
    assert "\nVåle," in content.decode()
