"""Every table that we write of a well reads back as what it was written from, in metres and in feet."""

import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from core.analysis.seismic.vsp_results import velocity_model, velocity_table, vsp_table
from core.base.cache import Cache
from core.base.lengths import in_unit
from core.engine.engine import Engine
from core.exports.field import corrected_sonic_table, position_table, time_depth_table, tops_table
from core.exports.text import delimited
from core.study.schema import parse_study
from core.wells.units import factor_between
from tests.exports.commands import exported, package
from tests.wells import planted_logs, write_las

NAME = "-A, 1"
FILES = {
    "core": 'top (m),base (m),lithology\n1000,1010.5,"sand, red"\n1010.5,1020,+shale\n1030,1050,Sm\n1050,1060,SM\n',
    "tops": "formation,top (m),base (m)\nViking Gp,1001,1060\nDraupne,1001,1020\nBase Marker,1030,1031\n=Ty,1070,\n",
    "plugs": "depth (m),core no,porosity (%),kair (mD),note\n1001.3,1,21.5,120,ok\n1001.3,1,,0.04,\n1044,2,3,,split\n",
    "survey": "md (m),inc,azi\n0,0,0\n500,20,45\n1200,30,45\n",
    "vsp": "md (m),owt (s)\n"
    + "".join(f"{depth},{0.4 + (depth - 900) / 3800:.5f}\n" for depth in range(900, 1110, 15)),
    "head": "x (m),y (m),kb (m)\n435000,6478000,25\n",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    write_las(folder / "a.las", planted_logs()[0], NAME)
    for kind, text in FILES.items():
        (folder / f"{kind}.csv").write_text(text)
    well = {"logs": ["a.las"], "core_shift_m": 0.7} | {kind: f"{kind}.csv" for kind in FILES}
    engine = Engine(Cache(), folder)
    return engine, engine.resolve(parse_study({"format": 2, "wells": [well], "model": {"k": 3}}))


@pytest.fixture(params=[("m", ","), ("ft", ","), ("ft", "\t")], ids=["metres", "feet", "copied"])
def back(request, read):
    def back(table, kind, name=NAME):
        if not isinstance(table, pd.DataFrame):
            table = pd.read_csv(io.BytesIO(table if isinstance(table, bytes) else b"".join(table)))
        unit, separator = request.param
        contents = read(delimited(in_unit(table, unit), separator).decode())
        assert (contents.kind, [well.name for well in contents.wells]) == (kind, [name])
        return contents.wells[0]

    return back


def assert_same_beds(found, expected):
    assert found.labels == expected.labels
    assert_allclose([found.top_m, found.base_m], [expected.top_m, expected.base_m], atol=1e-3)


def test_core_tops_and_plugs(project, back):
    files, well = package(*project), project[0].whole(project[1], NAME)
    assert_same_beds(back(files["prepared/core.csv"], "core").core, well.core)
    assert_same_beds(back(files["prepared/tops.csv"], "tops").tops, well.tops)
    assert_same_beds(back(tops_table(*project), "tops").tops, well.tops)
    plugs = back(files["prepared/plugs.csv"], "plugs").plugs
    assert_allclose(plugs.depth_m, well.plugs.depth_m, atol=1e-3)
    assert list(plugs.curves) == list(well.plugs.curves)
    for found, expected in zip(plugs.curves.values(), well.plugs.curves.values(), strict=True):
        assert (found.unit, found.classes) == (expected.unit, expected.classes)
        assert_allclose(found.values, expected.values)


def test_facies_beds(project, back):
    table = pd.read_csv(io.BytesIO(exported(*project, "beds.csv")))
    core = back(table, "core").core
    assert core.labels == tuple(map(str, table["facies"]))
    assert_allclose(core.top_m, table["top_m"], atol=1e-3)


def test_time_and_depth(project, back):
    table = time_depth_table(*project)
    well = back(table, "vsp")
    levels = well.checkshot
    assert_allclose(
        [levels.depth_m, levels.vertical_m, 2000 * levels.time_s], table[["depth_m", "tvd_m", "twt_ms"]].T, atol=1e-3
    )
    assert well.site.elevation_m == pytest.approx(25)


def test_corrected_sonic(project, back):
    table = corrected_sonic_table(*project)
    logs = back(table, "logs").logs
    assert_allclose(logs.depth_m, table["depth_m"], atol=1e-3)
    assert {logs.curves[name].unit for name in ("sonic_us_ft", "corrected_sonic_us_ft")} == {"us/ft"}


def test_velocity_model_comes_back_at_its_vertical_depths(project, back):
    table, layers = velocity_table(*project), velocity_model(*project, NAME).layers
    assert (table["top_m"] - table["vertical_top_m"]).min() > 20
    shown = table.rename(columns={"top_m": "Top (m)", "vertical_top_m": "Vertical top (m)", "vp": "Vp (m/s)"})
    found = back(shown, "velocity_model").velocity_model
    assert_allclose([found.top_m, found.vp], [layers.top_m, layers.vp], atol=0.06)


@pytest.mark.parametrize("titles", [{}, {"depth_m": "MD (m)", "vp_zero_offset": "Zero-offset Vp (m/s)"}])
def test_vsp_attributes(project, back, titles):
    table = vsp_table(*project).dropna(axis=1, how="all")
    found = back(table.rename(columns=titles), "vsp").vsp_attributes
    assert_allclose(found.depth_m, table["depth_m"], atol=1e-3)
    velocity = next(iter(found.curves.values()))
    assert_allclose(velocity.values * factor_between(velocity.unit or "m/s", "m/s"), table["vp_zero_offset"])


def test_well_positions(project, back):
    site = back(position_table(*project), "head").site
    assert np.allclose([*site.xy_m, site.elevation_m], [435_000, 6_478_000, 25], rtol=0, atol=1e-3)
