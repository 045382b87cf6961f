"""The VSP page."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from core.analysis.seismic.vsp_results import velocity_model
from core.commands.demo.paper_a import WELL


def trace(browser, plot, name):
    return next(each for each in browser.traces(plot) if each.get("meta") == name)


def rows(browser, table):
    script = "return [...document.querySelectorAll(arguments[0])].map(r => [...r.cells].map(c => c.innerText))"
    return browser.until(lambda: browser.run(script, f'[data-table="{table}"] tbody tr'))


def test_the_survey_shows_rays_angles_and_the_papers_tables(browser):
    browser.open(page="vsp/survey")
    assert len(trace(browser, "vsp-geometry", "receivers")["y"]) == 96
    assert max(trace(browser, "vsp-geometry", "shots")["x"]) == 4032
    rays = np.array([trace(browser, "vsp-geometry", "to the bottom one")[axis] for axis in "xy"], dtype=float)
    ends = np.flatnonzero(np.isnan(rays[0])) - 1
    assert_allclose(rays[:, ends].T - [0, 3825], 0, atol=0.1)
    assert rows(browser, "shots")[30][:2] == ["1310", "4032.0"]
    assert [row[0] for row in rows(browser, "feature ranges")[:3]] == ["Inclination, 31 shots", "VP0", "DELTA"]
    assert min(trace(browser, "vsp-angles", "angles")["z"]) > 2
    browser.choose("angles", "Without the trend")
    browser.until(lambda: min(trace(browser, "vsp-angles", "angles")["z"]) < 0)


def test_the_fit_follows_a_click_and_the_inversions_controls(browser):
    study = browser.open(page="vsp/inversion").study
    vsp = browser.lab.engine.vsp(study, WELL)
    assert {"Sonic", "Drift", "Vp0 band", "δ band", "η band"} <= {
        each.get("meta") for each in browser.traces("vsp-tracks")
    }
    browser.shows("#vsp-depth", "m")
    browser.click_at("vsp-tracks", 1, 3300)
    browser.shows("#vsp-depth", "3300 m")
    browser.shows("#vsp-fit", f"δ {vsp.inversion.values[60, 1]:.3f} ± {vsp.inversion.sd[60, 1]:.3f}")
    assert_allclose(trace(browser, "vsp-slowness", "shots")["y"], 1e6 * vsp.inversion.slowness[60], rtol=1e-5)
    assert browser.find(".fit-window").size["height"] > 50
    browser.choose("vsp.form", "Weak")
    browser.until(lambda: "weak fit" in [each.get("meta") for each in browser.traces("vsp-slowness")])
    browser.type("vsp.window_m", 30)
    browser.shows("#vsp-verdicts", "DELTA is not resolved")
    browser.until(lambda: "not resolved" in [each.get("meta") for each in browser.traces("vsp-tracks")])


def test_the_velocity_model_is_drawn_against_the_initial_one_and_tabulated(browser):
    study = browser.open(page="vsp/model").study
    model = velocity_model(browser.lab.engine, study, WELL)
    assert {"Vp", "Initial Vp", "Vs", "δ", "η", "Layers"} <= {
        each.get("meta") for each in browser.traces("model-tracks")
    }
    assert_allclose([float(row[3]) for row in rows(browser, f"{WELL} velocity model")], model.layers.vp, atol=0.1)
    misfits = {row[0]: float(row[1]) for row in rows(browser, "misfit")}
    assert misfits == pytest.approx({"Facies": model.misfit.rms_ms, "Initial": model.initial_misfit.rms_ms}, abs=0.01)
    browser.type("vsp.thinnest_layer_m", 100)
    browser.until(lambda: len(rows(browser, f"{WELL} velocity model")) <= 12)
    assert min(float(row[1]) - float(row[0]) for row in rows(browser, f"{WELL} velocity model")) > 99.8


def test_a_well_with_no_vsp_says_what_to_do_and_a_subsea_checkshot_asks_for_its_elevation(browser, tmp_path):
    depth = np.arange(1000, 1400, 0.5)
    slowness = 90 + 10 * np.sin(depth / 30)
    pd.DataFrame({"depth_m": depth, "DT (us/ft)": slowness}).to_csv(tmp_path / "sonic.csv", index=False)
    time = 0.45 + np.cumsum(slowness) * 0.5 / 304800
    pd.DataFrame({"TVDSS_m": depth - 25, "OWT_s": time})[::40].to_csv(tmp_path / "checkshot.csv", index=False)
    browser.open(tmp_path / "sonic.csv", page="vsp")
    browser.shows("#page .empty", "has no VSP")
    browser.open(tmp_path / "sonic.csv", tmp_path / "checkshot.csv", page="vsp/inversion")
    browser.shows("#messages", "Give it as Elevation")
    browser.type("wells.0.elevation_m", "25,0")
    browser.shows("#vsp-verdicts", "correlation 1.00")
    assert rows(browser, "vsp")[0][0] == "1000.0"
    browser.go("vsp/survey")
    assert trace(browser, "vsp-times", "times")["y"][0] == 975
