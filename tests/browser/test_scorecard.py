"""The Scorecard tab of the Compare page."""

import numpy as np
import pandas as pd
import pytest

from tests.wells import planted_logs, write_core, write_las

SETTINGS = {"model.k": 3, "resolution.smoothing_m": 0, "scan": {"k_max": 5}}
MARKUP = "<b>grit</b> %{x}"


def wells(folder, *cores):
    """A study file with a synthetic well for each of these cores, or for each None."""
    entries = []
    for seed, (name, core) in enumerate(zip("AB", cores, strict=False)):
        write_las(folder / f"{name}.las", planted_logs(seed)[0], name)
        entries.append(f'[[wells]]\nlogs = ["{name}.las"]\n' + (f'core = "{core.name}"\n' if core else ""))
    (folder / "study.toml").write_text("format = 2\n" + "".join(entries))
    return folder / "study.toml"


def tile(browser, key, words):
    browser.shows(f'[data-score="{key}"]', words)


def cells(browser, how):
    """The contingency table, once it is drawn with this normalisation."""
    browser.until(lambda: browser.figure("scorecard-table", "figure.data[0].meta") == how)
    return np.array(browser.figure("scorecard-table", "figure.data[0].z"))


def test_one_cored_well_is_scored_and_every_control_reaches_the_scores(browser, tmp_path):
    edit = {"facies.name_from_core": False}
    browser.open(wells(tmp_path, write_core(tmp_path / "a.csv")), page="compare/scorecard", changes=SETTINGS | edit)
    tile(browser, "kappa", "1.00\nin-sample 1.00")
    tile(browser, "accuracy", "100%\n33% if all")
    tile(browser, "beds", "9\n9 in the core")
    browser.shows("#scorecard-tiles", "held-out depth blocks")
    browser.shows("#plot-scorecard-table", "F1 Sandstone")
    browser.click("#scorecard-name")
    browser.shows("#plot-scorecard-table", "F1 sandstone")

    browser.shows("#scorecard-k-hint", "click to set k")
    browser.until(lambda: browser.traces("scorecard-k")[0]["x"] == [2, 3, 4, 5])
    ari = next(each["y"] for each in browser.traces("scorecard-k") if each["meta"] == "ARI")
    assert np.argmax(ari) == 1
    browser.click_at("scorecard-k", 5, 0.3)
    tile(browser, "ari", f"{ari[3]:.2f}")
    assert cells(browser, "facies").sum(axis=1) == pytest.approx([100] * 5)
    browser.choose("scorecard-how", "% of rock")
    assert cells(browser, "rock").sum(axis=0) == pytest.approx([100] * 3)
    browser.shows("#scorecard-tools", "a column sums to 100")
    browser.choose("scorecard-how", "Counts")
    assert cells(browser, "count").sum() == 900

    speckled = int(browser.text('[data-score="beds"] b'))
    browser.type("facies.thinnest_bed_m", 3)
    browser.until(lambda: int(browser.text('[data-score="beds"] b')) < speckled / 4)
    browser.click("summary", "Steps of the recipe")
    browser.click('[data-control="features.shale_line"] label')
    browser.until(lambda: browser.study()["features"]["shale_line"] is False)
    browser.choose("display.also_show", "Ward")
    browser.choose("display.also_show", "BIRCH")
    browser.shows("#plot-scorecard-tracks", "Consensus")


def test_a_predicted_well_is_scored_blind_and_its_rock_names_stay_text(browser, tmp_path):
    renamed = write_core(tmp_path / "b.csv")
    pd.read_csv(renamed).replace("sandstone", MARKUP).to_csv(renamed, index=False)
    study = wells(tmp_path, write_core(tmp_path / "a.csv"), renamed)
    browser.open(study, page="compare/scorecard", changes=SETTINGS | {"wells.1.role": "predict"})
    tile(browser, "accuracy", "67%")
    browser.shows("#scorecard-tiles", "blind wells")
    rows = [row.split()[:4] for row in browser.text("#scorecard-wells tbody tr").splitlines()]
    assert rows == [["B", "blind", "0.571", "0.667"], ["A", "in-sample", "1", "1"]]
    held_out = browser.traces("scorecard-recall")[0]
    assert (held_out["meta"], held_out["x"]) == ("Held out", [None, 1, 1, 0])
    browser.shows("#plot-scorecard-recall", MARKUP)
    browser.choose("well", "B")
    browser.shows("#plot-scorecard-tracks", "blind")
    browser.click("#fit-all")
    browser.shows("#scorecard-tiles", "held-out wells")


def test_without_core_the_facies_are_tested_for_stability(browser, tmp_path):
    browser.open(wells(tmp_path, None), page="compare/scorecard", changes=SETTINGS)
    tile(browser, "stability", "1.00")
    assert browser.traces("scorecard-table")[0]["x"] == [1, 1, 1]
    browser.until(lambda: len(browser.traces("scorecard-k")[0]["y"]) == 4)
    curve = browser.traces("scorecard-k")[0]
    assert curve["meta"] == "Stability"
    assert curve["y"][1] == 1 > curve["y"][3]
    assert not browser.find("#scorecard-name").is_displayed()


def test_a_trained_model_shows_blind_scores_and_its_curves_and_no_k(browser, tmp_path):
    renamed = write_core(tmp_path / "b.csv")
    pd.read_csv(renamed).replace("sandstone", "grit").to_csv(renamed, index=False)
    browser.open(wells(tmp_path, write_core(tmp_path / "a.csv"), renamed), page="compare/scorecard", changes=SETTINGS)
    for _ in range(2):
        browser.choose("model.algorithm", "Trained")
        browser.shows("#scorecard-tiles", "trained again without each of 2")
        tile(browser, "recall", "0.50")
        browser.shows("#plot-scorecard-k", "Blind kappa lost")
        browser.shows("#plot-scorecard-tracks", "blind")
        assert not browser.find('[data-control="model.k"]').is_displayed()
        browser.go("interpret")
        browser.shows("#plot-scan", "Facies changed without it")
        browser.shows("#plot-tracks", "in-sample")
        browser.go("statistics/tree")
        browser.shows("#tree-verdict", "come from Trained")
        assert browser.find('[data-control="model.k"]').is_displayed()
        browser.go("interpret")
        browser.choose("model.algorithm", "MRGC")
        browser.shows("#scan-candidates", "k = 3\ncore own")
        assert browser.find('[data-control="model.k"]').is_displayed()
        browser.go("compare/scorecard")
        tile(browser, "ari", "0 is chance")
