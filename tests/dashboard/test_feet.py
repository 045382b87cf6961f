"""With the switch at feet, all that the page shows or downloads is in feet."""

import io
import re
import zipfile
from dataclasses import replace

import lasio
import numpy as np
import pandas as pd
import pytest

from components.framework.wiring import PANELS
from components.pages.data.step_form import form
from components.pages.data.step_preview import before_and_after
from components.server.downloads import Asked, made
from components.server.factory import create_app
from components.server.lab import Lab, Scene
from components.server.wording import READS_METRES
from components.shared.scheme import outlines
from core.analysis.seismic.vsp_results import velocity_table
from core.analysis.statistics.variables import Variable, WellReadings
from core.base.lengths import in_unit
from core.base.notes import FOOT_M
from core.commands.opening import open_demo, open_paths
from core.drawing.tracks.well import measured_tracks
from core.exports.output import joined
from core.wells.lookup import curve_of_family
from tests.exports.commands import exported
from tests.wells import planted_logs, write_las

METRIC = re.compile(r"(_m|, m|\(m\))$")


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    """A well from 3000 m down, at 60° from 0 m on, with coded core."""
    folder = tmp_path_factory.mktemp("feet")
    write_las(folder / "a.las", planted_logs(top=2999.95)[0], "A")
    tops = 2999.95 + 10 * np.arange(9)
    pd.DataFrame({"top_m": tops, "base_m": tops + 10, "lithology": [30000, 70000, 65000] * 3}).to_csv(
        folder / "core.csv", index=False
    )
    (folder / "survey.csv").write_text("md_m,inclination,azimuth\n0,60,0\n4000,60,0\n", encoding="utf-8")
    lab = Lab(folder / "home")
    study = open_paths([folder / name for name in ("a.las", "core.csv", "survey.csv")], lab.library.files, lab.engine)
    changes = {"model.k": 3, "scan": {"k_max": 3}, "display.depth_unit": "ft", "wells.0.targets": ["65000"]}
    return Scene(lab, study.updated(changes), "A")


def download(scene, key):
    return io.BytesIO(joined(made(scene, Asked(state={}), key)))


def test_beds_samples_and_las_are_in_feet(scene):
    first = 3000 / FOOT_M
    assert pd.read_csv(download(scene, "facies.csv"))["depth_ft"][0] == pytest.approx(first)
    assert pd.read_csv(download(scene, "beds.csv"))["top_ft"][0] == pytest.approx(first, abs=0.2)
    las = lasio.read(io.StringIO(download(scene, "facies.las").read().decode()))
    assert (las.index_unit, las.index[0]) == ("FT", pytest.approx(first, abs=1e-3))
    assert exported(scene.engine, scene.study, "facies.csv").startswith(b"well,depth_m,")


def test_the_packages_las_has_its_elevation_and_velocities_in_feet(scene):
    package = download(replace(scene, study=scene.study.updated({"wells.0.elevation_m": 30.48})), "package.zip")
    las = lasio.read(io.StringIO(zipfile.ZipFile(package).read("package/A.las").decode()))
    assert (las.well.EREF.unit, las.well.EREF.value, las.curves.VP.unit) == ("ft", 100, "ft/s")


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_no_sheet_is_in_metres(scene):
    sheets = pd.read_excel(download(scene, "tables.xlsx"), sheet_name=None, engine="calamine")
    names = [*(name for sheet in sheets.values() for name in sheet.columns), *sheets["Scores"]["Score"]]
    # Map coordinates are no depths, and stay in the metres of their grid.
    assert {name for name in names if METRIC.search(str(name))} == {"x_m", "y_m"}
    assert sheets["Targets"]["Top, ft"][0] == pytest.approx(3019.95 / FOOT_M)
    settings = dict(sheets["Settings"].to_numpy())
    assert not [key for key in settings if METRIC.search(key)]
    assert settings["resolution.smoothing_ft"] == pytest.approx(1 / FOOT_M)


def test_the_report_is_in_feet_and_names_its_rocks(scene):
    page = download(scene, "report.html").read().decode()
    results = re.sub(r"<style.*?</style>|<[^>]*>", "\n", page.partition('id="settings"')[0], flags=re.DOTALL)
    assert "Shale" in results
    assert not re.findall(r".*\b65000\b.*|.*, m\n", results)


def test_a_vertical_depth_curve_is_drawn_in_feet(scene):
    study = scene.study.updated({"prepare.vertical_depth": True, "display.tracks": ["TVD"]})
    line = measured_tracks(scene.engine, study, "A")[0].lines[0]
    assert (line.unit, line.values[0]) == ("ft", pytest.approx(1500 / FOOT_M))


def test_velocities_are_drawn_in_feet_on_a_scale_that_means_the_same_in_metres(scene):
    study = scene.study.updated({"display.tracks": ["VP"], "display.scales": {"VP": {"left": 1524, "right": 6096}}})
    feet, metres = (
        measured_tracks(scene.engine, study.updated({"display.depth_unit": unit}), "A")[0].lines[0]
        for unit in ("ft", "m")
    )
    assert (feet.unit, feet.scale.left, feet.scale.right) == ("ft/s", 5000, 20000)
    assert (metres.unit, metres.scale.left, metres.scale.right) == ("m/s", 1524, 6096)
    sonic = curve_of_family(scene.engine.curves(study, "A"), "sonic")
    assert feet.values == pytest.approx(1e6 / sonic.values)


def test_a_lasso_on_velocities_in_feet_makes_a_rule_in_metres(scene, monkeypatch):
    offered = {}
    monkeypatch.setattr(outlines.dialogs, "show", lambda _, reply: offered.update(reply.held))
    variables = [Variable("input", name, unit, depth_unit="ft") for name, unit in (("VP", "m/s"), ("GR", "gAPI"))]
    values, _ = WellReadings(scene.engine, scene.study, "A").by_facies(variables[0])
    assert values == pytest.approx(scene.engine.curves(scene.study, "A").curves["VP"].values / FOOT_M)
    outlines.offer_rule(scene, variables, {"x": [5000, 10000, 10000], "y": [0, 0, 90]})
    assert offered["polygon"]["points"] == [[1524, 0], [3048, 0], [3048, 90]]


def test_a_step_is_previewed_in_feet_and_its_formula_says_that_it_reads_metres(scene):
    step = {"kind": "formula", "name": "V", "expression": "3048 + 0 * GR", "unit": "m/s"}
    study = scene.study.updated({"prepare.steps": [step]})
    before, after = (scene.engine.whole(each, "A") for each in (scene.study, study))
    line = before_and_after(scene, before, after, study.prepare.steps[0])[0].lines[0]
    assert (line.unit, line.values[0]) == ("ft/s", pytest.approx(10000))
    assert READS_METRES in str(form(scene, "formula", step))


def test_no_panel_of_a_walkaway_shows_metres(tmp_path):
    lab = Lab(tmp_path)
    study = open_demo("a", lab.library.files, lab.engine).updated({"display.depth_unit": "ft"})
    scene = Scene(
        lab, study.updated({"model.algorithm": "kmeans", "wells.0.top_m": 2800, "wells.0.base_m": 3200}), study.names[0]
    )
    create_app(lab, study)
    given = {"draw_tracks": [None], "draw_fit": [0.5]}
    panels = [each.draw for each in PANELS.values() if ".vsp." in each.draw.__module__]
    shown = " ".join(str(draw(scene, *given.get(draw.__name__, []))) for draw in panels)
    assert "ft/s" in shown
    assert not re.findall(r".{20}(?:\bm/s|µs/m|\(m\)|\d m\b)", shown)
    layers = velocity_table(scene.engine, scene.study)
    assert in_unit(layers, "ft")["vp (ft/s)"].to_numpy() == pytest.approx(layers["vp"].to_numpy() / FOOT_M)


def test_a_top_typed_in_feet_keeps_the_sample_at_that_depth(scene):
    study = scene.study.updated({"wells.0.top_m": np.nextafter(10000 / scene.per_metre, np.inf)})
    assert scene.engine.facies_log(study, "A").depth_m[0] == pytest.approx(3048)
