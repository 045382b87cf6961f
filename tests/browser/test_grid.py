"""The Grid tab of the Compare page."""

from core.analysis.scoring.checks import checks
from core.commands.demo.paper_a import WELL
from tests.browser.test_readable import clipped

SHORT = {"wells.0.top_m": 2800, "wells.0.base_m": 3200, "scan": {"k_max": 8}, "display.also_show": []}


def columns(browser):
    return [each for each in browser.traces("grid") if each["type"] == "stripes" and each.get("meta") != "Targets"]


def test_one_click_gives_the_papers_32_models_and_another_chooses_one(browser):
    study = browser.open(page="compare/grid", changes=SHORT).study
    browser.shows("#grid-progress", "2 fitted")
    browser.click("#grid-paper")
    browser.shows("#grid-progress", "32 fitted")
    browser.until(lambda: len(columns(browser)) == 32)
    assert [len(set(each["z"])) for each in columns(browser)] == [k for k in (4, 8, 12, 16) for _ in range(4)] * 2
    assert browser.text("#plot-grid .group-title").splitlines()[::7] == ["VSP · k = 4", "Log · k = 16"]
    for path in ("vsp", "log"):
        assert [each["x"] for each in browser.traces(f"grid-{path}")][4] == list(range(2, 9))

    assert not [each for each in clipped(browser) if "plot-grid" in each]

    expected = checks(browser.lab.engine, study, WELL)
    marks = browser.text("#plot-grid .track-head:has(.strong) .track-subtitle").splitlines()
    assert marks[1:] == [f"{expected.depth_share:.0%}", "✓" if expected.targets[0].found else "✗"]
    browser.click("#plot-grid .track-head[data-set]")
    browser.until(lambda: browser.study()["model"]["algorithm"] == "birch")
    assert (browser.study()["model"]["k"], browser.study()["resolution"]["path"]) == (4, "vsp")

    browser.go("vsp")
    browser.go("compare/grid")
    browser.shows("#grid-progress", "32 fitted")


def test_the_recipe_targets_and_an_impossible_k_reach_the_grid(browser):
    browser.open(page="compare/grid", changes=SHORT | {"wells.0.targets": []})
    browser.shows("#grid-progress", "2 fitted")
    before = browser.until(lambda: len(drawn := columns(browser)) == 2 and drawn)
    browser.choose("features.recipe", "Published")
    browser.until(lambda: len(drawn := columns(browser)) == 2 and drawn != before)
    assert "Target" not in browser.text("#grid-table")
    browser.choose("wells.0.targets", "marl")
    browser.shows("#grid-table", "Target at 2826.4 m")
    browser.choose("grid-ks", "30")
    browser.shows("#grid-progress", "3 fitted, 1 failed")


def test_a_model_with_no_k_has_one_column_and_no_score_on_the_core_that_taught_it(browser):
    browser.open(demo="b", page="compare/grid", changes={"model.algorithm": "trained", "display.also_show": []})
    browser.shows("#grid-progress", "1 fitted")
    assert "ARI" not in browser.text("#grid-table")
