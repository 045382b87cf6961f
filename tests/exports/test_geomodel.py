"""The geomodeller's files, read back by other programs' readers and against a path that is known by trigonometry."""

import io
import re
import shlex

import lasio
import numpy as np
import pandas as pd
import pytest
import xtgeo

from core.engine.paths import path_of
from core.exports.decimals import number_cells
from core.exports.geomodel.holes import placing_notes
from core.exports.las import las_file
from core.exports.package_las import package_las
from core.workspace.scratch import study_to_run
from tests.exports.commands import package, run, table, write_study
from tests.wells import UNITS, planted_logs, study_of, write_core, write_las

HEAD, KB, SLANT = (456_789.12, 6_543_210.98), 25.0, np.sin(np.radians(60))
GRID = f"X.m {HEAD[0]} :\nY.m {HEAD[1]} :\nHZCS. ED50 UTM31 :"


def with_header(path, lines):
    path.write_text(path.read_text("utf-8").replace("~Curve", f"{lines}\n~Curve"), "utf-8")


def field(folder, header=GRID, name="Blåbær 1"):
    """A well that runs due east at 60° from its head, with nested tops; and a well that has no place."""
    with_header(write_las(folder / "A.las", planted_logs()[0], "A"), header)
    write_las(folder / "B.las", planted_logs(1)[0], "B")
    (folder / "survey.csv").write_text("MD,inclination,azimuth\n0,60,90\n2000,60,90\n")
    tops = "formation,top,base\nØvre Gp,1000,1060\nSand; upper,1000,1020\nLower,1060,1100\n"
    (folder / "tops.csv").write_text(tops, "utf-8")
    write_core(folder / "core.csv")
    own = {"name": name, "survey": "survey.csv", "tops": "tops.csv", "core": "core.csv", "elevation_m": KB}
    return write_study(folder, [{"logs": "A.las"} | own, {"logs": "B.las"}], pay={})


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("field")
    run(field(folder), folder / "out")
    return folder / "out"


def petrel_table(text):
    head, _, rows = text.partition("END HEADER")
    columns = head.partition("BEGIN HEADER")[2].strip().splitlines()
    return [dict(zip(columns, shlex.split(row), strict=True)) for row in rows.strip().splitlines()]


def test_xtgeo_reads_the_rms_well_with_its_path_and_discrete_facies_and_zones(out):
    assert [each.name for each in (out / "package/rms").iterdir()] == ["Blåbær 1.rmswell"]
    well = xtgeo.well_from_file(out / "package/rms/Blåbær 1.rmswell", mdlogname="MDepth", zonelogname="ZONE")
    assert (well.name, well.xpos, well.ypos, well.rkb) == ("Blabaer_1", *HEAD, KB)
    logs = well.get_dataframe()
    assert logs.X_UTME.to_numpy() == pytest.approx(HEAD[0] + SLANT * logs.MDepth.to_numpy(), abs=2e-3)
    assert logs.Y_UTMN.to_numpy() == pytest.approx(HEAD[1], abs=2e-3)
    assert logs.Z_TVDSS.to_numpy() == pytest.approx(logs.MDepth.to_numpy() / 2 - KB, abs=2e-3)
    assert [well.isdiscrete(name) for name in ("FACIES", "ZONE", "NET", "VSH_CALC")] == [True, True, True, False]
    assert list(logs.FACIES.map(well.get_logrecord("FACIES"))) == list(planted_logs()[1])
    zones = logs.ZONE.map(well.get_logrecord("ZONE"))
    assert list(zones[[50, 300, 700]]) == ["Sand__upper", "Ovre_Gp", "Lower"]
    np.testing.assert_array_equal(logs.NET, table(out / "properties.csv").net[:900])


def test_petrel_and_resinsight_get_the_same_head_path_and_tops(out):
    def read(name):
        return (out / "package" / name).read_bytes().decode("ascii")

    (head,) = petrel_table(read("petrel/well_heads.txt"))
    assert head["Name"] == "Blabaer 1"
    assert [float(head[key]) for key in ("Surface X", "Surface Y", "Well datum value")] == [*HEAD, KB]
    lower = petrel_table(read("petrel/well_tops.txt"))[-1]
    assert (lower["Well"], lower["Surface"], lower["Type"]) == ("Blabaer 1", "Lower", "Horizon")
    assert [float(lower[key]) for key in ("X", "Z", "MD")] == pytest.approx([HEAD[0] + 1060 * SLANT, -505, 1060], 1e-8)

    trace = pd.read_csv(io.StringIO(read("petrel/Blåbær 1.dev")), sep=" ", comment="#")
    ends = [[0, *HEAD, KB, 0], [2000, HEAD[0] + 2000 * SLANT, HEAD[1], KB - 1000, 1000]]
    np.testing.assert_allclose(trace, ends, atol=2e-3)
    _, name, *rows, end = read("resinsight/well_paths.dev").splitlines()
    assert (name, end) == ("WELLNAME: 'Blabaer 1'", "-999")
    np.testing.assert_array_equal(np.loadtxt(rows), trace[["X", "Y", "Z", "MD"]] * [1, 1, -1, 1])
    heading, *picks = read("resinsight/well_picks.csv").splitlines()
    assert heading.lower().replace(" ", "") == "wellname;unitname;topmd;basemd"
    assert "Blabaer 1;Sand_ upper;1000.0;1020.0" in picks
    assert table(out / "package/heads.csv").x.isna().tolist() == [False, True]


def test_both_las_files_are_plain_ascii_with_one_elevation_and_resinsights_names(out):
    contents = [(out / folder / "Blåbær 1.las").read_bytes() for folder in ("las", "package")]
    assert all(each.isascii() and each.startswith(b"~V") for each in contents)
    facies, whole = (lasio.read(each.decode()) for each in contents)
    assert facies.well.EREF.value == whole.well.EREF.value == KB
    assert facies.well.WELL.value == "Blabaer 1"
    assert whole["TVDRKB"] == pytest.approx(whole.index / 2)
    assert whole["TVDMSL"] == pytest.approx(whole.index / 2 - KB)
    assert whole["X"] == pytest.approx(HEAD[0] + SLANT * whole.index, abs=2e-3)


def test_in_feet_the_depths_change_and_the_map_grid_does_not(tmp_path):
    with study_to_run(field(tmp_path, name="A")) as (study, engine):
        study = engine.resolve(study)
        files = package(engine, study, unit="ft")
        assert "With no location, these have no RMS file and no path file: B." in placing_notes(engine, study)
    well = xtgeo.well_from_file(io.BytesIO(files["package/rms/A.rmswell"]))
    first = well.get_dataframe().iloc[0]
    assert (well.xpos, well.rkb) == pytest.approx((HEAD[0], KB / 0.3048), abs=1e-3)
    assert (first.MDepth, first.Z_TVDSS) == pytest.approx((1000.05 / 0.3048, 475.025 / 0.3048), abs=1e-3)
    assert float(petrel_table(files["package/petrel/well_tops.txt"].decode())[0]["MD"]) == round(1000 / 0.3048, 3)


@pytest.mark.parametrize(
    ("header", "expected", "unit"),
    [
        ("X.ft 2100000 :\nY.ft 400000 :\nHZCS. NAD27 Kansas South :", (2_100_000, 400_000), "ftUS"),
        # On the central meridian of zone 31, the northing is 0.9996 of the arc from the equator.
        ("LATI.deg 60 :\nLONG.deg 3 :", (500_000, 0.9996 * 6_654_072.82), "m"),
    ],
)
def test_the_head_is_in_its_grids_own_unit_or_else_in_utm(tmp_path, header, expected, unit):
    with study_to_run(field(tmp_path, header, "A")) as (study, engine):
        head = table(io.BytesIO(package(engine, engine.resolve(study))["package/heads.csv"])).iloc[0]
    assert (head.x, head.y, head.xy_unit) == (*(pytest.approx(each, abs=0.02) for each in expected), unit)


def test_a_curved_path_is_followed_within_a_centimetre(tmp_path):
    path = field(tmp_path, name="A")
    (tmp_path / "survey.csv").write_text("MD,inclination,azimuth\n0,0,0\n300,0,0\n700,50,30\n1100,85,120\n")
    with study_to_run(path) as (study, engine):
        study = engine.resolve(study)
        rows = table(io.BytesIO(package(engine, study)["package/paths.csv"])).query("well == 'A'")
        depth, true = np.arange(1100.0), path_of(engine, study, "A")
    assert np.interp(depth, rows.depth_m, rows.tvdss_m) == pytest.approx(true.tvdss(depth), abs=0.01)
    assert np.interp(depth, rows.depth_m, rows.x) == pytest.approx(true.xy(depth)[:, 0], abs=0.01)


def test_a_las_file_read_again_has_the_same_matrix_units_and_values(tmp_path):
    logs = planted_logs()[0].assign(TINY=3.5e-7, HUGE=2.5e10, TEMP=80.0)
    with_header(write_las(tmp_path / "first.las", logs, "A", UNITS | {"TEMP": "°C"}), "~Parameter\nMATR. SAND :")
    write_study(tmp_path, [{"logs": "first.las"}])
    with study_to_run(tmp_path / "study.toml") as (study, engine):
        study = engine.resolve(study)
        content, before = package_las(engine, study, "A"), engine.whole(study, "A").logs.curves
    assert not re.search(rb"[eE]", content.partition(b"~A")[2].partition(b"\n")[2])
    (tmp_path / "first.las").write_bytes(content)
    with study_to_run(tmp_path / "study.toml") as (study, engine):
        after = engine.whole(engine.resolve(study), "A").logs.curves
    assert after["NPHI"].matrix == before["NPHI"].matrix == "sandstone"
    for name in logs.columns[1:]:
        assert after[name].unit in (before[name].unit, "degC")
        np.testing.assert_allclose(after[name].values, before[name].values, rtol=1e-7)


def test_facies_names_in_any_script_give_an_ascii_las(tmp_path):
    (tmp_path / "core.csv").write_text("top,base,lithology\n1000,1010,Песчаник\n1010,1020,Kalkstein é\n", "utf-8")
    engine, study = study_of(tmp_path, planted_logs()[0], well={"core": "core.csv"}, model={"k": 3})
    assert "Peschanik" in las_file(engine, study, "A").decode("ascii")


@pytest.mark.parametrize("seed", range(5))
def test_numbers_of_any_size_keep_their_figures_with_no_exponent(seed):
    random = np.random.default_rng(seed)
    values = random.uniform(1, 10, 200) * random.choice([-1, 1], 200) * 10.0 ** random.integers(-8, 15, 200)
    cells = number_cells(values, "-999.25")
    assert all(re.fullmatch(rb" +-?\d+(\.\d+)?", cell) for cell in cells)
    assert cells.astype(float) == pytest.approx(values, rel=1e-7, abs=0)
