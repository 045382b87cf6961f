"""The Quality, Preparation and Core match tabs, on two small synthetic wells."""

import numpy as np
import pandas as pd
import pytest
import tomli_w

from tests.browser.gestures import settle
from tests.prepare.builders import cored_well, values, write_cored_well

FEET = {"display.depth_unit": "ft"}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """A's core needs +2 m, and it has a spike, a washout and a second run. B's two cored runs need +2 m and −3 m."""
    folder = tmp_path_factory.mktemp("synthetic")
    first, second = write_cored_well(folder, "A", 1, 2.0), write_cored_well(folder, "B", 5, 0, gain=1.5)
    logs = pd.read_csv(folder / "A.csv")
    logs.loc[100, "GR (gAPI)"], logs.loc[[30, 31], "RHOB"] = 900, 0.2
    logs["CALI (in)"] = np.where(logs.index // 10 == 20, 12, 8.6)
    logs["GR_LWD (gAPI)"] = values(cored_well(2, 0), "GR")
    logs.to_csv(folder / "A.csv", index=False)
    deeper = np.arange(1100, 1120, 0.5)
    pd.DataFrame({"DEPTH (m)": deeper, "GR (gAPI)": deeper - 1050}).to_csv(folder / "A2.csv", index=False)
    runs = [cored_well(5, *each).core for each in ((2, 1020, 1045), (-3, 1065, 1090))]
    beds = [bed for run in runs for bed in zip(run.top_m, run.base_m, run.labels, strict=True)]
    pd.DataFrame(beds, columns=["top_m", "base_m", "lithology"]).to_csv(folder / "B_core.csv", index=False)
    (folder / "tops.csv").write_text("formation,top_m\nUpper,1000\nLower,1050\n")
    wells = [first | {"logs": ["A.csv", "A2.csv"], "tops": "tops.csv"}, second | {"tops": "tops.csv"}]
    (folder / "study.toml").write_text(tomli_w.dumps({"format": 2, "wells": wells}))
    return folder / "study.toml"


def steps(browser):
    return browser.study()["prepare"]["steps"]


def drawn(browser, plot, name):
    return browser.until(lambda: next((each for each in browser.traces(plot) if each.get("meta") == name), None), name)


def add(browser, title, effect, chosen=None, typed=None):
    """Add a step through its form, having seen its effect, and give the step that the study then holds."""
    count = len(steps(browser))
    browser.choose("step-add", title)
    browser.shows("#step-title", title)
    for key, option in (chosen or {}).items():
        browser.choose(f"step-{key}", option)
    for key, value in (typed or {}).items():
        if key == "points":
            browser.find('[data-control="step-points"] textarea').send_keys(value)
        else:
            browser.type(f"step-{key}", value)
    browser.shows("#step-effect", effect)
    assert len(steps(browser)) == count
    browser.click("#step-save")
    browser.shows("#step-save", "Save step")
    return steps(browser)[count]


def test_quality_lists_and_draws_the_planted_faults_in_feet(browser, study):
    browser.open(study, page="data/quality", changes=FEET)
    assert drawn(browser, "quality-depth", "spike")["y"] == pytest.approx([1020 / 0.3048])
    assert len(drawn(browser, "quality-depth", "impossible")["y"]) == 2
    browser.shows("#quality-table", "RHOB")
    head, *rows = (line.split("\t") for line in browser.text("#quality-table tr").splitlines())
    density = dict(zip(head, next(row for row in rows if row[0] == "RHOB"), strict=True))
    assert (density["Impossible"], density["Top (ft)"]) == ("2", "3297.2")
    browser.shows("#quality-progress", "click a well")
    browser.click_at("quality-wells", 1, 0)
    browser.until(lambda: "Caliper" not in browser.text("#quality-table") and "RHOB" in browser.text("#quality-table"))
    browser.choose("quality-scope", "All wells")
    browser.until(lambda: len(browser.all("#quality-table tbody tr")) == 6)


def test_a_step_is_previewed_added_edited_switched_off_moved_and_removed_in_feet(browser, study):
    browser.open(study, page="data/preparation", changes=FEET)
    browser.shows("#step-effect", "impossible values were masked: 2 of RHOB")
    add(browser, "Mask spikes", "Masked spikes: 1 of GR")
    shift = add(browser, "Shift curves in depth", "by +10 ft", {"curves": "RHOB"}, {"shift_m": 10})
    assert (shift["well"], shift["curves"], shift["shift_m"]) == ("A", ["RHOB"], 3.048)
    tops = [
        np.nanmin(np.array(drawn(browser, "step-tracks", f"RHOB {when}")["y"], float)) for when in ("before", "after")
    ]
    assert tops[1] - tops[0] == pytest.approx(10, abs=0.5)

    browser.click('[data-verb="open"]')
    browser.shows("#step-title", "Mask spikes")
    browser.type("step-threshold", 0.5)
    browser.shows("#step-effect", "Threshold: must be greater than or equal to 1")
    browser.type("step-threshold", 90)
    browser.shows("#step-effect", "Masked spikes: none")
    browser.click("#step-save")
    browser.until(lambda: (steps(browser)[0]["threshold"], steps(browser)[0]["window_m"]) == (90, 1))

    browser.click('[data-verb="up"]')
    browser.shows("#step-list li:first-child", "Shift curves")
    browser.shows("#step-list li:last-child[aria-current=true]", "Mask spikes")
    browser.click("#step-close")
    browser.shows("#step-effect", "Shifted RHOB")
    browser.click("#step-list .mantine-Switch-body")
    browser.until(lambda: "Shifted RHOB" not in browser.text("#step-effect"))
    assert [step["enabled"] for step in steps(browser)] == [False, True]
    browser.click('[data-verb="remove"]')
    browser.until(lambda: [(step["kind"], step["enabled"]) for step in steps(browser)] == [("despike", True)])


@pytest.mark.thorough
def test_every_other_kind_of_step_can_be_added(browser, study):
    browser.open(study, page="data/preparation")
    add(browser, "Prefer a logging run", "Took GR from run 2")
    drawn(browser, "step-tracks", "GR (run 2)")
    add(browser, "Mask flat lines", "flat lines: none")
    add(browser, "Mask by value or depth", "Masked values: 1 of GR", {"curves": "GR"}, {"above": 500})
    add(browser, "Splice two curves", "Spliced GR_LWD into GR at 1 of", {"source": "GR_LWD"})
    add(browser, "Mask bad hole", "10 of RHOB", typed={"bit_size_in": "8,5"})
    add(browser, "Gain and offset", "GR: × 1.1 +0", typed={"gain": 1.1})
    chart = add(browser, "Correct from a chart", "10 lie off the chart", typed={"points": "8, 1\n11, 1.2"})
    assert chart["points"] == [[8, 1], [11, 1.2]]
    add(browser, "Shift a cored run", "by +1.5 m", typed={"shift_m": 1.5})


def test_normalising_takes_its_targets_from_a_reference_well_and_draws_histograms(browser, study):
    browser.open(study, page="data/preparation")
    low, high = np.percentile(1.5 * values(cored_well(5, 0), "GR"), [5, 95])
    step = add(browser, "Normalise wells", "Normalised GR", {"reference": "B"})
    assert (step["well"], step["low"], step["high"]) == (None, pytest.approx(low, 1e-4), pytest.approx(high, 1e-4))

    def mean(name):
        histogram = drawn(browser, "step-histograms", name)
        return np.average(histogram["x"], weights=histogram["y"])

    browser.until(lambda: mean("A after") == pytest.approx(mean("B before"), rel=0.1))
    assert mean("A before") < 0.75 * mean("B before")


def test_a_core_shift_is_applied_in_one_click_to_a_well_or_a_run(browser, study):
    browser.open(study, page="data/core_match", changes=FEET)
    browser.shows("#match-verdict", "Clear")
    fit = drawn(browser, "match-fit", "All logs")
    assert fit["x"][int(np.argmax(fit["y"]))] == pytest.approx(2 / 0.3048, abs=0.4)
    browser.click("#match-apply")
    browser.shows("#match-apply", "ft is applied")
    assert browser.study()["wells"][0]["core_shift_m"] == pytest.approx(2, abs=0.11)
    browser.click_at("match-fit", -16.4, 50)
    browser.shows("#match-apply", "Apply -16.")
    browser.click("#match-apply")
    browser.until(lambda: browser.study()["wells"][0]["core_shift_m"] == pytest.approx(-5, abs=0.11))

    browser.choose("well", "B")
    browser.shows("#match-verdict", "Doubtful")
    browser.choose(
        "match-run", browser.until(lambda: browser.text("#match-table tbody tr:nth-child(3) td:first-child"))
    )
    browser.shows("#match-apply", "to this run")
    browser.click("#match-apply")
    browser.shows("#match-apply", "is applied")
    (step,) = steps(browser)
    assert (step["well"], step["shift_m"]) == ("B", pytest.approx(-3, abs=0.11))

    browser.go("compare/scorecard")
    browser.shows("#scorecard-shifts", "off the logs' depths in A, B")
    browser.click("#scorecard-shifts button")
    browser.click("#match-all")
    browser.shows("#messages", "shifted in 2 of 2 cored wells, in 1 of them run by run")
    browser.shows("#match-wells", "B\t2 runs clear\tby run")
    assert [well["core_shift_m"] for well in browser.study()["wells"]] == pytest.approx([2, 0], abs=0.11)
    assert [step["shift_m"] for step in steps(browser)] == pytest.approx([2, -3], abs=0.11)

    browser.choose("match-run", "Whole well")
    browser.shows("#match-apply", "to all runs")
    browser.double_click("#match-apply")
    browser.shows("#match-apply", "is applied")
    assert not steps(browser)


def test_shifting_all_cores_names_the_doubtful_well_and_not_the_one_that_needs_no_shift(browser, tmp_path):
    wells = [write_cored_well(tmp_path, "A", 1, 0), write_cored_well(tmp_path, "B", 5, 0)]
    (tmp_path / "B_core.csv").write_text("top_m,base_m,lithology\n1030,1030.5,sandstone\n1030.5,1031,shale\n")
    (tmp_path / "study.toml").write_text(tomli_w.dumps({"format": 2, "wells": wells}))
    browser.open(tmp_path / "study.toml", page="data/core_match")
    browser.click("#match-all")
    browser.shows("#messages", "Some core of B is doubtful")


def test_a_form_keeps_what_was_typed_but_not_another_curves_targets(browser, study):
    saved = [
        {"kind": "despike"},
        {"kind": "flat_lines"},
        {"kind": "normalise", "curve": "GR", "low": 20, "high": 120},
    ]
    browser.open(study, page="data/preparation", changes={"prepare.steps": saved})

    def box(key):
        return browser.find(f'[data-control="step-{key}"] input').get_attribute("value")

    browser.click("#step-list li:nth-child(3) .step-name")
    browser.type("step-high_percentile", 90)
    browser.click("#step-list li:first-child .mantine-Switch-track")
    browser.until(lambda: not steps(browser)[0]["enabled"])
    remove = '#step-list [data-verb="remove"]'
    browser.double_click(remove, between=lambda: browser.until(lambda: len(browser.all(remove)) == 2))
    settle(browser)
    assert [step["kind"] for step in steps(browser)] == ["flat_lines", "normalise"]
    assert (box("high_percentile"), box("high")) == ("90", "120")

    browser.choose("step-curve", "RHOB")
    browser.until(lambda: float(box("high")) < 3)
    browser.double_click("#step-save")
    browser.until(lambda: steps(browser)[1]["curve"] == "RHOB")
    assert len(steps(browser)) == 2
    assert 2 < steps(browser)[1]["low"] < steps(browser)[1]["high"] < 3


def test_a_formula_that_is_saved_straight_after_typing_is_saved_whole(browser, study):
    browser.open(study, page="data/preparation")
    add(browser, "Compute a curve", "", typed={"name": "TWICE", "expression": "2 * GR"})
    browser.shows("#step-save", "Save step")
    settle(browser)
    browser.find('[data-control="step-expression"] input').send_keys(" + 1")
    browser.click("#step-save")
    browser.until(lambda: steps(browser)[-1]["expression"] == "2 * GR + 1")


def test_a_step_that_loses_its_curve_is_switched_off_and_a_form_outlasts_a_change_of_well(browser, study):
    first = {"kind": "formula", "name": "X1", "expression": "GR * 25"}
    second, third = {"kind": "formula", "name": "X2", "expression": "X1 + 1"}, {"kind": "despike", "curves": ["CALI"]}
    browser.open(study, page="data/preparation", changes={"prepare.steps": [first, second, third]})
    browser.click('[data-verb="remove"]')
    browser.shows("#messages", "Step 1 is switched off, since no well has a curve 'X1'.")
    assert [step["enabled"] for step in steps(browser)] == [False, True]

    browser.click('#step-list li:last-child [data-verb="open"]')
    browser.shows("#step-title", "Mask spikes")
    browser.type("step-threshold", 77)
    browser.until(lambda: "77" in browser.run("return sessionStorage.getItem('step-draft') ?? ''"))
    browser.choose("well", "B")
    settle(browser)
    assert browser.find('[data-control="step-threshold"] input').get_attribute("value") == "77"
    browser.click("#step-close")
    browser.shows("#step-title", "What was done")
    browser.click('#step-list li:last-child [data-verb="open"]')
    browser.shows("#step-title", "Mask spikes")
    assert browser.find('[data-control="step-threshold"] input').get_attribute("value") != "77"

    browser.choose("well", "A")
    browser.go("data/files")
    browser.click("button", "Remove well")
    browser.shows("#messages", "Step 2 is switched off")
    browser.go("interpret")
    browser.shows("#status", "samples")
