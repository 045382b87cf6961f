import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys

from tests.browser.gestures import settle
from tests.wells import UNITS, planted_logs, write_core, write_las


@pytest.fixture
def files(tmp_path):
    logs, _ = planted_logs()
    logs.loc[430:469, list(UNITS)] = np.nan
    logs.loc[800:850, "NPHI"] = 0.57
    return write_las(tmp_path / "a.las", logs, "<b>A</b> %{y}"), write_core(tmp_path / "a_core.csv")


def drawn(browser, name, plot="tracks"):
    return next((trace for trace in browser.traces(plot) if trace["meta"] == name), None)


def stripes(browser, column="k-means"):
    """A facies column's beds as drawn: (top, base, facies from 0)."""
    trace = browser.until(lambda: drawn(browser, column))
    return [
        (top, base, code)
        for top, base, code in zip(trace["y"], trace["y"][1:], trace["z"], strict=False)
        if code is not None
    ]


def facies_count(browser, column="k-means"):
    return len({code for _, _, code in stripes(browser, column)})


def depth_range(browser):
    return sorted(browser.figure("tracks", "lab.frameOf(graph).y.range"))


def test_the_demo_opens_with_every_panel_drawn(browser):
    browser.visit(browser.address)
    browser.shows("#status", "12,751 samples × 45 features")
    assert "synthetic" in browser.text("#study-title").lower()
    browser.until(lambda: drawn(browser, "Consensus"))
    assert [facies_count(browser, title) for title in ("k-means", "Mixture", "BIRCH", "Spectral")] == [8] * 4
    assert "marl" in browser.text(".rock-legend")
    browser.shows("#scan-progress", "click to set k")
    assert [trace["x"] for trace in browser.traces("scan")] == [list(range(2, 31))] * 6
    assert "BIC is of" in browser.text("#scan-note")
    assert len(drawn(browser, "loadings", "biplot")["x"]) == 3 * 45
    assert 3 <= len(browser.text("#plot-biplot .annotation-text").split("\n")) <= 18
    assert browser.run("const page = document.documentElement; return [page.scrollWidth, page.scrollHeight]") == [
        1366,
        768,
    ]


def test_a_force_well_runs_with_its_lithology_curve_picked_as_the_core(browser, real_data):
    browser.open(real_data / "force" / "las" / "16_2-16.las")
    browser.click("button", "Use its lithology curve as core")
    browser.shows(".rock-legend", "Limestone")
    browser.click("#undo")
    browser.shows(".heads", "from logs")
    browser.click("#track-menu-open")
    browser.choose("wells.0.core_curve", "…LITHOLOGY")
    browser.shows(".rock-legend", "Limestone")
    browser.shows("#facies-legend", "Shale")
    browser.shows(".heads", "ARI 0.")
    assert browser.text('[data-control="features.curves"] .mantine-Pill-label').split() == [
        "GR",
        "RHOB",
        "NPHI",
        "DTC",
        "RDEP",
    ]
    density = drawn(browser, "RHOB")
    assert not [y for x, y in zip(density["x"], density["y"], strict=True) if x is not None and 1846 < y < 1874]
    browser.shows("#scan-progress", "click to set k")


def test_each_control_changes_what_is_drawn(browser, files):
    browser.open(*files, changes={"model.k": 3})
    beds = stripes(browser)
    assert [next(code for top, base, code in beds if top < depth < base) for depth in (1005, 1015, 1025)] == [0, 1, 2]
    assert not [bed for bed in beds if bed[0] < 1046.9 and bed[1] > 1043.1]
    column, legend = (
        np.mean(drawn(browser, "k-means")["x"]),
        browser.figure("tracks", "figure.data.findLast(t => t.colours).colours"),
    )
    assert [browser.painted_colour("tracks", column, depth) for depth in (1005, 1015, 1025, 1045)] == [*legend, None]
    assert drawn(browser, "NPHI wrapped")
    assert drawn(browser, "crossover")

    browser.find('[data-control="model.k"] [role=slider]').send_keys(Keys.ARROW_RIGHT * 3)
    browser.until(lambda: facies_count(browser) == 6)
    browser.until(lambda: len(browser.all("#facies-legend > div")) == 6)
    sharp = stripes(browser)
    browser.type("resolution.smoothing_m", "7,5")
    browser.until(lambda: stripes(browser) != sharp)
    assert browser.study()["resolution"]["smoothing_m"] == 7.5
    browser.type("facies.thinnest_bed_m", 2.5)
    browser.until(
        lambda: min(base - top for top, base, _ in stripes(browser)) > 2.49 and drawn(browser, "k-means edge")
    )

    browser.choose("model.algorithm", "BIRCH")
    browser.until(lambda: drawn(browser, "BIRCH") and not drawn(browser, "k-means"))
    browser.choose("display.also_show", "Mixture")
    browser.until(lambda: drawn(browser, "Mixture") and drawn(browser, "Methods agree"))
    browser.click('[data-control="features.curves"] .mantine-Pill-remove')
    browser.until(lambda: browser.study()["features"]["curves"] == ["RHOB", "NPHI", "DTC", "RDEP"])
    browser.until(lambda: "GR" not in str(browser.figure("biplot", "figure.data.at(-1).text")))
    browser.type("model.k", 2)
    browser.click("summary", "Advanced")
    browser.choose("resolution.path", "Coarse · 15 m")
    browser.shows("#status", "6 samples")
    browser.choose("resolution.path", "Log · 0.1 m")
    browser.type("wells.0.top_m", 1050)
    browser.shows("#status", "400 samples")
    assert depth_range(browser) == pytest.approx([1050, 1090], abs=0.1)


def test_a_dragged_k_redraws_on_the_way_and_a_late_answer_is_not_painted(browser, files):
    browser.open(*files, changes={"model.k": 3})
    settle(browser)
    thumb = browser.find('[data-control="model.k"] [role=slider]')
    ActionChains(browser.driver).click_and_hold(thumb).move_by_offset(35, 0).perform()
    browser.until(lambda: facies_count(browser) == browser.study()["model"]["k"] > 5)
    ActionChains(browser.driver).release().perform()

    browser.run("""const send = window.fetch;
        window.fetch = async (url, request) => {
            const answer = await send(url, request);
            const k = url === "api/tracks" && JSON.parse(request.body).state.study.model.k;
            if (k === 20) await new Promise((resolve) => (window.letThrough = resolve));
            return answer;
        };""")
    browser.type("model.k", 20)
    browser.until(lambda: browser.run("return Boolean(window.letThrough)"))
    browser.type("model.k", 14)
    browser.until(lambda: facies_count(browser) == 14)
    browser.driver.execute_async_script("window.letThrough(); setTimeout(arguments[0], 100)")
    assert facies_count(browser) == 14


def test_zoom_hover_lasso_and_the_metric_curves_are_linked(browser, files):
    browser.open(*files, changes={"model.k": 3})
    browser.shows("#scan-progress", "click to set k")
    assert browser.text(".candidate").startswith("k = ")

    browser.pointer("tracks", (1, 1025))
    browser.shows(".readout", "F3 shale")
    assert [
        name for name in ("GR", "RDEP", "RHOB", "NPHI", "DTC", "Lithology") if name not in browser.text(".readout")
    ] == []

    sand = drawn(browser, "F1 sandstone", "biplot")
    (left, right), (low, high) = (np.quantile(sand[side], [0.05, 0.95]) + np.array([-0.4, 0.4]) for side in "xy")
    browser.pointer("biplot", (left, low), (left, high), (right, high), (right, low), (left, low))
    lit = np.array(browser.until(lambda: drawn(browser, "lit"))["y"]).reshape(-1, 2)
    assert (lit[:, 1] - lit[:, 0]).sum() == pytest.approx(30, abs=2)
    assert ((lit.mean(axis=1) - 1000) % 30 < 10.3).all()
    browser.pointer("biplot", (0, 0))
    ActionChains(browser.driver).double_click().perform()
    browser.until(lambda: not drawn(browser, "lit"))

    browser.pointer("tracks", (1, 1021), (1, 1025), (1, 1029))
    zoomed = browser.until(lambda: depth_range(browser)[0] > 1020 and depth_range(browser))
    points = "figure.data.filter(trace => trace.lit).map(trace => trace.meta)"
    browser.until(lambda: browser.figure("biplot", points) == ["F3 shale"])
    browser.click_at("scan", 5, -1.5)
    browser.until(lambda: facies_count(browser) == 5)
    assert browser.find(".marker").get_attribute("data-value") == "5"
    assert depth_range(browser) == zoomed
    browser.choose("biplot-y", "PC3")
    browser.shows("#plot-biplot", "PC3 (")


def test_tracks_are_added_removed_and_rescaled(browser, files):
    browser.open(*files)
    before = np.array(drawn(browser, "GR")["x"], dtype=float)
    browser.click(".scale-name", "GR gAPI")
    browser.until(lambda: browser.find("#scale-right").get_attribute("value") == "150")
    settle(browser)
    browser.type("Right", 300)
    browser.click("#scale-apply")
    browser.shows(".scale", "300")
    assert np.nanmax(np.array(drawn(browser, "GR")["x"], dtype=float)) == pytest.approx(np.nanmax(before) / 2)
    browser.choose("display.tracks", "VP")
    browser.until(lambda: drawn(browser, "VP"))
    browser.click('[data-control="display.tracks"] .mantine-Pill-remove')
    browser.until(lambda: not drawn(browser, "GR"))


def test_facies_are_renamed_and_merged_and_their_names_stay_text(browser, files):
    browser.open(*files, changes={"model.k": 3})
    browser.click("#facies-edit")
    browser.click("#facies-suggest")
    name = browser.find('[aria-label="Name of F1"]')
    browser.until(lambda: "low GR" in name.get_attribute("value"))
    name.send_keys(Keys.CONTROL + "a" + Keys.NULL, "<i>clean</i> %{x}")
    browser.find('[aria-label="Cluster C2"]').send_keys(Keys.ARROW_UP)
    browser.until(lambda: len(browser.all('[data-row="1"] .chip')) == 2)
    browser.click("#facies-apply")
    browser.until(lambda: facies_count(browser) == 2)
    browser.shows("#facies-legend", "<i>clean</i> %{x}")
    browser.until(lambda: not browser.all(".mantine-Modal-overlay"))
    browser.pointer("tracks", (1, 1015))
    browser.shows(".readout", "<i>clean</i> %{x}")
    assert browser.text("#study-title") == "<b>A</b> %{y}"


def test_a_bad_setting_or_file_gets_a_message_and_the_work_stays(browser, files, tmp_path):
    browser.open(*files, changes={"model.k": 3})
    before = stripes(browser)
    browser.type("wells.0.top_m", 5000)
    browser.shows("#messages", "Choose a top and base that include some. That change was taken back.")
    assert stripes(browser) == before
    browser.until(lambda: browser.find('[data-control="wells.0.top_m"] input').get_attribute("value") == "")
    (tmp_path / "bad.las").write_text("~Version\nVERS. 2.0 :\n~Curve\nDEPT.M :\nGR. :\n1 2\n")
    browser.upload(tmp_path / "bad.las")
    browser.shows("#frame", "bad.las")
    browser.go("interpret")
    assert stripes(browser) == before


def test_a_dropped_file_opens_and_a_second_well_can_be_chosen(browser, files, tmp_path):
    browser.open()
    browser.upload(*files)
    browser.until(lambda: browser.text("#study-title") == "<b>A</b> %{y}")
    browser.upload(write_las(tmp_path / "b.las", planted_logs(1, top=2000)[0], "B"))
    browser.until(lambda: len(browser.study()["wells"]) == 2)
    browser.go("interpret")
    browser.choose("well", "B")
    browser.until(lambda: depth_range(browser)[0] > 1999)
    browser.choose("well", "<b>A</b> %{y}")
    browser.until(lambda: depth_range(browser)[1] < 1091)
