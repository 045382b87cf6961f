"""The Statistics and Field pages."""

import io
import threading

import lasio
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from selenium.webdriver import Keys

from components.pages.statistics import principal
from core.commands.demo import paper_b
from core.commands.demo.paper_b import FITTED, LOGS, PREDICTED
from tests.wells import planted_logs, write_las


def table(browser, name):
    """A table as its Copy button gives it."""
    script = "return document.querySelector(arguments[0])?.dataset.copy"
    copied = browser.until(lambda: browser.run(script, f'[data-table="{name}"] [data-copy]'), name)
    return pd.read_csv(io.StringIO(copied), sep="\t")


def drawn(browser, plot, meta):
    return browser.until(lambda: [trace for trace in browser.traces(plot) if trace.get("meta") == meta], meta)


def wells_on_show(browser):
    return browser.text("#plot-field .group-title").split("\n")


@pytest.mark.thorough
def test_paper_b_from_correlations_to_prediction_by_mouse(browser, tmp_path):
    browser.open(paper_b.write(tmp_path), changes={"model.algorithm": "kmeans", "model.k": 5})
    with (tmp_path / "synthetic_b_w1.las").open() as stream:
        logs = lasio.read(stream).df()
    eigenvalues = np.linalg.eigvalsh(logs[list(LOGS)].corr())[::-1]

    browser.go("statistics/principal")
    assert_allclose(table(browser, "eigenvalues")["Eigenvalue"], eigenvalues, atol=1e-5)
    assert_allclose(browser.traces("correlations")[0]["z"], logs[list(LOGS)].corr()["GR"], atol=1e-5)
    browser.shows("#pca-verdict", f"keeps {(eigenvalues > 1).sum()} of 9")
    browser.click_at("scree", 2, 0.4)
    browser.shows("#pca-verdict", "The first 3 are clustered")

    browser.go("statistics/tree")
    browser.click("#tree-verdict button")
    browser.shows("#tree-verdict", "are the study's facies")
    cuts = table(browser, "cuts").set_index("k")
    browser.click_at("tree", 30, cuts["Distance"][3] - cuts["Gap below"][3] / 2)
    browser.until(lambda: len(table(browser, "group sizes")) == 3)
    assert table(browser, "group sizes")["Samples"].sum() == 1501
    assert (browser.study()["model"]["algorithm"], browser.study()["model"]["k"]) == ("ward", 3)

    browser.choose("model.algorithm", "k-means")
    browser.go("statistics/profiles")
    profiles = table(browser, "facies profiles")
    assert set(profiles["Kind"]) == {"input", "component", "kept out", "plug"}
    saturation = profiles[profiles["Variable"] == "SW (v/v)"].set_index("Facies")["Median"]
    gas = saturation.idxmin()
    assert "Gas sandstone" in gas
    assert len(drawn(browser, "profiles", f"SW (v/v) {gas}")[0]["y"]) == 5
    browser.choose("profile-shape", "Violins")
    browser.until(lambda: len(drawn(browser, "profiles", f"SW (v/v) {gas}")[0]["y"]) > 100)
    browser.click("#facies-edit")
    browser.click("#facies-suggest")
    browser.until(
        lambda: "resistive" in " ".join(box.get_attribute("value") for box in browser.all(".facies-form input"))
    )
    browser.click("#facies-apply")
    browser.shows("#profile-table", f"{gas.split()[0]} low GR, porous, resistive")

    browser.go("statistics/crossplots")
    browser.shows("#plot-cross-tracks", "Saturation")
    assert drawn(browser, "cross-tracks", "K") and drawn(browser, "cross-tracks", "VSAN")
    browser.choose("cross-x", "SW (v/v)")
    browser.choose("cross-y", "K (mD)")
    titles = "[figure.layout.xaxis.title.text, figure.layout.yaxis.title.text]"
    browser.until(lambda: browser.figure("cross", titles) == ["SW (v/v)", "K (mD)"])
    browser.pointer("cross", (0.31, 10), (0.65, 10), (0.65, 700), (0.31, 700), (0.31, 11))
    browser.shows("#cross-hint", " lit")
    inside = ((logs["SW"] < 0.65) & logs["K"].between(10, 700)).sum()
    assert int(browser.text("#cross-hint").split()[0]) == pytest.approx(inside, rel=0.05)
    lit = drawn(browser, "cross-tracks", "lit")[0]["y"]
    assert 1301 < min(lit) < max(lit) < 1349

    browser.go("statistics/thickness")
    assert table(browser, "thickness").query("Formation == 'Whole well'")["Thickness, m"].sum() == pytest.approx(300.2)

    browser.go("statistics/discriminant")
    browser.shows(".caveat", "not whether they are true")
    browser.shows("#discriminant-verdict", "depth blocks")
    assert table(browser, "test matrix")["Correct, %"].iloc[-1] > 90
    assert table(browser, "discriminant variables")["Variable"].tolist() == ["PC1", "PC2", "PC3"]
    browser.choose("discriminant.priors", "My own weights")
    browser.type("prior-0", 2)
    browser.until(lambda: table(browser, "classification functions").iloc[-1, 1:].tolist() == [0.5, 0.25, 0.25])

    browser.go("statistics/kohonen")
    browser.click("#map-verdict button")
    browser.shows("#map-verdict", "are the study's facies")
    assert (
        browser.figure(
            "map", "graph._fullData.find(t => t.meta === 'hits').z.flatMap(r => [...r]).reduce((a, b) => a + b)"
        )
        == 1501
    )
    assert drawn(browser, "planes", "PC3")

    browser.go("statistics/ranking")
    ranking = table(browser, "log ranking").groupby("Algorithm")["Log"].agg(list)
    assert len(ranking) == 3
    assert all(order.index("LLD") < order.index("CALI") for order in ranking)

    browser.go("field/section")
    browser.shows("#field-remarks", f"Vanished, or nearly, in {PREDICTED}")
    browser.go("field/prediction")
    browser.shows("#prediction-findings .warning", "low GR, porous, resistive has")
    assert drawn(browser, "prediction", "Alone") and drawn(browser, "prediction", "Predicted")
    assert table(browser, "predicted against alone").iloc[:, 1:].to_numpy().sum() == 1501

    browser.choose("fitted", PREDICTED)
    browser.shows("#plot-prediction", "No well is predicted")
    browser.click("#prediction-hold")
    browser.shows("#fitted-count", "1 of 2")
    browser.click("#fit-all")
    browser.shows("#fitted-count", "2 of 2")
    browser.click('[data-control="fitted"] .mantine-Pill-remove')
    browser.shows("#prediction-findings", f"Carried to {FITTED}")
    assert [well["role"] for well in browser.study()["wells"]] == ["predict", "fit"]
    browser.click("#undo")
    browser.shows('[data-control="fitted"]', FITTED)


def test_the_section_scrolls_joins_tops_and_flattens(browser, tmp_path):
    names = ["<b>A</b>", *"BCDEFG"]
    logs, _ = planted_logs()
    files = [write_las(tmp_path / f"{n}.las", logs, name) for n, name in enumerate(names)]
    spellings = ["Hugin Fm", "HUGIN FORMATION", "Other Fm", *["Hugin Fm"] * 4]
    tops = pd.DataFrame({"well": names, "formation": spellings, "top_m": 1020 + 5 * np.arange(7)})
    tops.to_csv(tmp_path / "tops.csv", index=False)
    browser.open(*files, tmp_path / "tops.csv", page="field", changes={"model.k": 3})

    def lines_of_tops():
        return np.array(drawn(browser, "field", "tops")[0]["y"], dtype=float).reshape(-1, 3)[:, :2].tolist()

    browser.shows("#field-place", "wells 1–4 of 7")
    browser.until(lambda: wells_on_show(browser) == names[:4])
    assert [line for line in lines_of_tops() if line[0] != line[1]] == [[1020, 1025]]

    browser.choose("field.datum", "Hugin Fm")
    browser.shows("#field-remarks", "for want of Hugin Fm: C")
    browser.until(lambda: wells_on_show(browser) == [*names[:2], "D"])
    assert not np.any(lines_of_tops())
    assert_allclose(np.diff([trace["y"][0] for trace in drawn(browser, "field", "Fitted")]), [-5, -10], atol=1e-3)

    browser.click("#field-on")
    browser.until(lambda: wells_on_show(browser) == list("DEFG"))
    browser.find('[data-control="field.first_well"] [role="slider"]').send_keys(Keys.ARROW_LEFT)
    browser.shows("#field-place", "wells 3–6 of 7")
    for name in "GB":
        browser.choose("field.route", name)
    browser.until(lambda: wells_on_show(browser) == ["G", "B"])
    assert table(browser, "wells")["Well"].tolist() == ["G", "B"]
    browser.click("#field-roles button", "Predict these")
    browser.until(lambda: table(browser, "wells")["Role"].tolist() == ["predicted"] * 2)
    assert [well["name"] for well in browser.study()["wells"] if well["role"] == "predict"] == ["B", "G"]


def test_a_slow_panel_shows_progress_and_blocks_no_control(browser, tmp_path, monkeypatch):
    released, asked, components = threading.Event(), [], principal.study_components

    def held(engine, study):
        asked.append(study.model.k)
        released.wait(120)
        return components(engine, study)

    monkeypatch.setattr(principal, "study_components", held)
    write_las(tmp_path / "A.las", planted_logs()[0], "A")
    try:
        browser.open(tmp_path / "A.las", page="statistics/principal")
        browser.find(".card[aria-busy] #plot-scree")
        # These are more requests than a browser has connections, and none is answered.
        for k in range(9, 16):
            browser.type("model.k", k)
            browser.until(lambda k=k: k in asked, f"k = {k} never reached the server")
        browser.go("statistics/thickness")
        browser.find(".plot-host[data-drawn]")
        browser.until(lambda: not browser.all("[aria-busy]"))
    finally:
        released.set()
