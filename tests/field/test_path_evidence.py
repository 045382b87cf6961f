"""One hole of known shape, described in the many ways that files describe holes. All the wells are synthetic."""

import re

import numpy as np
import pandas as pd
import pytest

from core.analysis.field.places import place_at, well_places
from core.base.cache import Cache
from core.base.lengths import in_unit
from core.drawing.tracks.lengths import curve_in
from core.engine.engine import Engine
from core.engine.paths import path_of
from core.files.read import read_file
from core.study.sorting import sort_files
from core.wells import earth
from core.wells.path import well_path
from core.wells.seismic import Checkshot
from core.wells.site import Site
from core.wells.well import Curve, CurveSet, StatedPositions, Survey, Well

FOOT, KB, HEAD = 0.3048, 30.0, np.array([435_000.0, 6_478_000.0])
LOGGED = np.arange(1500, 1900, 1.0)


def hole(md):
    """Vertical to 1000 m, and then a circle of 1000 m towards the east."""
    md = np.asarray(md, dtype=float)
    turned = np.maximum(md - 1000, 0) / 1000
    tvd, east = np.minimum(md, 1000) + 1000 * np.sin(turned), 1000 * (1 - np.cos(turned))
    return pd.DataFrame({"md": md, "inc": np.degrees(turned), "tvd": tvd, "tvdss": tvd - KB, "east": east})


TRUE, STATIONS = hole(LOGGED), hole(np.arange(0, 2001, 25))


def las(header="", well="A-1", depth=LOGGED, **curves):
    listed = "".join(f"{name}.{unit} : {said}\n" for name, (unit, said, _) in curves.items())
    rows = np.column_stack([depth, 60 + 30 * np.sin(depth), *(values for *_, values in curves.values())])
    data = "\n".join(" ".join(f"{value:.4f}" for value in row) for row in rows)
    return f"~V\nVERS. 2.0 :\n~W\nWELL. {well} :\n{header}\n~C\nDEPT.M :\nGR.GAPI :\n{listed}~A\n{data}\n"


def csv(columns):
    return pd.DataFrame(columns).to_csv(index=False, float_format="%.4f")


@pytest.fixture
def dropped(tmp_path):
    def dropped(files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        result = sort_files(list(files), tmp_path)
        assert [each.problem for each in result.files if each.problem] == []
        engine = Engine(Cache(tmp_path / "cache"), tmp_path)
        return engine, engine.resolve(result.study)

    return dropped


@pytest.fixture
def path(dropped):
    def path(table=None, logs=None, typed=None, **more):
        engine, study = dropped({"a.las": logs or las()} | ({"a.csv": table} if table else {}) | more)
        return path_of(engine, study.updated({"wells.0.elevation_m": typed}), "A-1")

    return path


def said(path):
    return " ".join(map(str, path.notes))


S = STATIONS
DEEP = S[S.md >= 1400]
SURVEYS = {
    "radians": {"MD": S.md, "Inc": np.radians(S.inc), "Azi": np.pi / 2},
    "radians, told by the TVD": {"MD": S.md, "Inc": np.radians(S.inc), "Azi": 1.57, "TVD": S.tvd},
    "dips downward": {"Hole": "A-1", "Depth": S.md, "Dip": S.inc - 90, "Azimuth": 90},
    "dips with no sign": {"Depth": S.md, "Dip": 90 - S.inc, "Bearing": 90},
    "an inclination from the horizontal": {"Depth": S.md, "Inclination": 90 - S.inc, "Azimuth": 90},
    "a tie-in": {"MD": DEEP.md, "Inc": DEEP.inc, "Azi": 90, "TVD": DEEP.tvd, "NS": 0.0, "EW": DEEP.east},
    "a tie-in on the first row alone": {
        "MD (ft)": DEEP.md / FOOT,
        "Inc": DEEP.inc,
        "Azi": 90,
        "TVD (ft)": DEEP.tvd.where(DEEP.md == 1400) / FOOT,
        "+N/-S (ft)": (0 * DEEP.md).where(DEEP.md == 1400),
        "+E/-W (ft)": DEEP.east.where(DEEP.md == 1400) / FOOT,
    },
    "offsets and no angles": {"MD": S.md, "TVD": S.tvd, "North": 0.0, "East": S.east},
    "map coordinates and heights": {"MD": S.md, "X": HEAD[0] + S.east, "Y": HEAD[1], "Z": -S.tvdss},
    "points alone": {"X": HEAD[0] + S.east, "Y": HEAD[1], "Z": -S.tvdss},
    "Dutch": {"Diepte (m)": S.md, "Inclinatie": S.inc, "Azimut": 90},
}


@pytest.mark.parametrize("form", SURVEYS)
def test_a_survey_in_any_form_gives_the_hole(path, form):
    found = path(csv(SURVEYS[form]))
    assert found.tvd(LOGGED) == pytest.approx(TRUE.tvd, abs=0.15)
    assert found.offset(LOGGED)[:, 0] == pytest.approx(TRUE.east, abs=0.5)
    assert found.notes == ()


@pytest.mark.parametrize(
    "curves",
    [
        {"TVDE": ("M", "", TRUE.tvd)},
        {"VD1": ("FT", "True Vertical Depth", TRUE.tvd / FOOT)},
        {"ZSS": ("M", "True vertical depth subsea", -TRUE.tvdss)},
        {"TVD": ("M", "Vertical depth below mean sea level", TRUE.tvdss)},
        {"TVD": ("M", "", LOGGED), "TVDSS": ("M", "", TRUE.tvdss)},
        {"TVD": ("M", "", TRUE.tvd / FOOT)},
    ],
)
def test_a_curve_of_vertical_depth_counts_under_any_name(path, curves):
    assert path(logs=las(f"EKB.M {KB} :", **curves)).tvdss(LOGGED) == pytest.approx(TRUE.tvdss, abs=0.01)


@pytest.mark.parametrize(
    "curves",
    [
        {"DEVI": ("DEG", "", TRUE.inc)},
        {"TVDBML": ("M", "", TRUE.tvd - 400)},
        {"X": ("M", "", HEAD[0] + TRUE.east), "Y": ("M", "", HEAD[1] + 0 * LOGGED)},
    ],
)
def test_a_hole_that_is_known_to_deviate_has_its_vertical_thickness(path, curves):
    assert np.ptp(path(logs=las(**curves)).vertical(LOGGED)) == pytest.approx(np.ptp(TRUE.tvd), abs=0.3)


def test_the_hole_above_a_deep_survey_is_not_invented(path):
    found = path(csv({"MD": DEEP.md, "Inc": DEEP.inc, "Azi": 90}), las("EKB.M 30 :"))
    assert np.isnan(found.tvd(1500)) and np.isnan(found.tvdss(1500)) and "tie-in" in found.missing
    assert np.ptp(found.vertical(LOGGED)) == pytest.approx(np.ptp(TRUE.tvd), abs=0.01)
    assert "first station" in said(found)


PICKS = hole([120, 900, 1550, 1700, 1850])
NAMES = ["Seabed", "Upper Fm", "Alder Fm", "Birch Fm", "Cedar Fm"]


def test_the_tops_tie_a_deep_survey_in(path):
    tops = csv({"Formation": NAMES, "MD": PICKS.md, "TVDSS": PICKS.tvdss})
    found = path(csv({"MD": DEEP.md, "Inc": DEEP.inc, "Azi": 90}), **{"tops.csv": tops})
    assert found.tvdss(LOGGED) == pytest.approx(TRUE.tvdss, abs=0.01)


@pytest.mark.parametrize("unit", [1, FOOT])
def test_a_table_of_tops_alone_places_the_well(path, unit):
    depth = "MD (m)" if unit == 1 else "MD (ft)"
    places = {
        "TVD": PICKS.tvd / unit,
        "TVDSS": -PICKS.tvdss / unit,
        "Easting": HEAD[0] + PICKS.east,
        "Northing": HEAD[1],
    }
    found = path(csv({"Formation": NAMES, depth: PICKS.md / unit} | places))
    assert found.tvdss(PICKS.md) == pytest.approx(PICKS.tvdss, abs=0.01)
    assert found.xy(1700) == pytest.approx(HEAD + np.array([PICKS.east[3], 0]), abs=0.01)
    assert (found.elevation_m, found.ground_m) == pytest.approx((KB, KB - 120), abs=0.01)


def test_the_vertical_depths_of_bases_count_too(path):
    top, base = hole([1500, 1700]), hole([1700, 1890])
    columns = {"Zone": NAMES[2:4], "Top MD": top.md, "Base MD": base.md, "Top TVD": top.tvd, "Base TVD": base.tvd}
    assert path(csv(columns)).tvd(1890) == pytest.approx(base.tvd[1], abs=0.01)


def test_a_report_in_us_survey_feet_is_placed_on_its_state_plane(path):
    title = "Geo Datum:,NAD 1927 (NADCON CONUS)\nMap Zone:,Texas Central 4203\n\n"
    columns = {"Measured Depth (usft)": S.md / FOOT, "Inclination (°)": S.inc, "Azimuth (°)": 90}
    found = path(title + csv(columns | {"Map Northing (usft)": 8e5, "Map Easting (usft)": 14e5 + S.east / FOOT}))
    assert found.tvd(LOGGED) == pytest.approx(TRUE.tvd, abs=0.01)
    assert found.xy_m == pytest.approx((14e5 * 1200 / 3937, 8e5 * 1200 / 3937), abs=0.01)
    assert earth.projection_code(found.crs) == 32039


def test_another_source_carries_on_below_a_short_survey(path):
    short = S[S.md <= 1600]
    found = path(csv({"MD": short.md, "Inc": short.inc, "Azi": 90}), las(TVD=("M", "", TRUE.tvd)))
    assert found.tvd(LOGGED) == pytest.approx(TRUE.tvd, abs=0.2)


def test_a_source_that_contradicts_the_survey_is_named(path):
    found = path(csv({"MD": S.md, "Inc": S.inc, "Azi": 90}), las(TVD=("M", "", TRUE.tvd - 40)))
    assert found.tvd(LOGGED) == pytest.approx(TRUE.tvd, abs=0.01)
    assert "The curve TVD differs from that by 40.0 m" in said(found)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("with_tvd", [True, False])
def test_a_level_hole_above_the_sea_keeps_its_sign(path, sign, with_tvd):
    depth = np.arange(600, 1300.0)
    tvd = 350 + np.sin(depth / 90)
    curves = {"TVDSS": ("M", "", sign * (tvd - 600))} | ({"TVD": ("M", "", tvd)} if with_tvd else {})
    assert path(logs=las("EKB.M 600 :", depth=depth, **curves)).tvdss(depth) == pytest.approx(tvd - 600, abs=0.01)


def test_a_typed_elevation_never_puts_the_tvd_over_the_md(path):
    depth = np.arange(400, 900.0)
    logs = las(depth=depth, TVDSS=("M", "", depth - 25))
    found = path(logs=logs, typed=100)
    assert found.tvd(depth) == pytest.approx(depth) and found.elevation_m == pytest.approx(25)
    assert "100.0 m, from the study, was not used" in said(found)


def test_a_typed_elevation_that_is_possible_counts_and_the_wells_own_is_named(path):
    found = path(logs=las(TVD=("M", "", TRUE.tvd), TVDSS=("M", "", TRUE.tvdss)), typed=100)
    assert found.tvdss(LOGGED) == pytest.approx(TRUE.tvd - 100, abs=0.01)
    assert "it is 30.0 m by the curve TVD and the curve TVDSS" in said(found)


@pytest.mark.parametrize(
    ("header", "heads", "ground"),
    [
        ("EKB.M 604 :\nEGL.M 600 :", None, 600),
        ("EKB.FT 82 :\nWD.FT 1000 : Water depth", None, -304.8),
        ("EKB.M 25 :\nEGL.M 110 :", None, -110),
        ("EKB.M 25 :\nEGL.M -110 :", None, -110),
        ("PDAT. GL :\nEPD.M 300 :\nAPD.M 5 :", None, 300),
        ("EKB.M 25 :\nEGL.M 0 :", None, None),
        ("", "Well,KB (m),Water depth (m)\nA-1,25,1500\n", -1500),
        ("", "Well,Latitude,Longitude,Ground elevation (ft)\nA-1,38.5,-98.5,1000\n", 304.8),
        ("", "HoleID,X,Y,Z_collar\nA-1,431200,6400100,350\n", 350),
    ],
)
def test_the_ground_or_sea_bed_is_read(path, header, heads, ground):
    assert path(heads, las(header)).ground_m == (None if ground is None else pytest.approx(ground))


@pytest.mark.parametrize(
    ("header", "place"),
    [
        ("STAT. TX :", (-98.75, 32.25)),
        ("API. 42-501-20130 :", (-98.75, 32.25)),
        ("GDAT. NAD27 :", (-98.75, 32.25)),
        ("X.M 523549 :\nY.M 3568190 :\nHZCS. UTM 14N :", (-98.75, 32.25)),
        ("STAT. Qinghai :\nGDAT. WGS84 :", (98.75, 32.25)),
        ("STAT. MN :\nCTRY. India :", (98.75, 32.25)),
    ],
)
def test_a_longitude_gets_the_sign_that_goes_without_saying(path, header, place):
    assert path(logs=las(f"LATI. 32.25 :\nLONG. 98.75 :\n{header}")).lon_lat == place


def located(code, name, lon_lat, unit="M", factor=1.0):
    x, y = earth.transformed(np.array([lon_lat]), earth.WGS84, code)[0] / factor
    return f"X.{unit} {x:.3f} :\nY.{unit} {y:.3f} :\nHZCS. {name} :\n"


def degrees(lon_lat, datum=""):
    return f"LONG. {lon_lat[0]} :\nLATI. {lon_lat[1]} :\nGDAT. {datum} :\n"


WEST, EAST, KANSAS, NEARBY = (5.84, 58.6), (6.16, 58.6), (-98.5, 38.0), (-98.4, 38.0)


@pytest.mark.parametrize(
    ("first", "second", "apart_m"),
    [
        (located(23031, "ED50 / UTM zone 31N", WEST), located(32632, "EPSG:32632", EAST), 18_605),
        (located(32631, "", WEST) + degrees(WEST), located(32632, "", EAST) + degrees(EAST), 18_605),
        (located(23031, "ED50_UTM31", WEST), degrees(EAST, "WGS 84"), 18_605),
        (located(26778, "NAD27 Kansas South", KANSAS, "FT", earth.US_SURVEY_FOOT_M), degrees(NEARBY), 8783),
        (degrees(KANSAS), degrees((98.4, 38.0)), 8783),
    ],
)
def test_wells_in_different_systems_share_one_map(dropped, first, second, apart_m):
    places = well_places(*dropped({"a.las": las(first), "b.las": las(second, "B-1")}))
    assert np.hypot(*(places.heads_m[1] - places.heads_m[0])) == pytest.approx(apart_m, rel=5e-4)


def test_a_hole_turns_with_its_grid(dropped):
    files = {f"{name}.las": las(located(32631, "UTM 31N", WEST), name) for name in ("B-1", "C-1")}
    files |= {"a.las": las(located(32632, "UTM 32N", EAST)), "A-1.csv": csv({"MD": S.md, "Inc": S.inc, "Azi": 90})}
    engine, study = dropped(files)
    foot = earth.transformed(np.array([EAST]), earth.WGS84, 32632) + np.array([hole([2000]).east[0], 0])
    assert place_at(engine, study, "A-1", 2000) == pytest.approx(earth.transformed(foot, 32632, 32631)[0], abs=0.5)


def test_a_perfectly_level_hole_has_no_vertical_thickness(path):
    assert path(logs=las(TVD=("M", "", 900 + 0 * LOGGED))).tvd(LOGGED) == pytest.approx(900)


def test_a_long_stretch_with_no_station_is_named(path):
    picks = hole([900, 1550, 2000])
    assert "from 1550 m to 1899 m MD" in said(path(csv({"Formation": NAMES[1:4], "MD": picks.md, "TVD": picks.tvd})))


def random_evidence(rng, noise):
    """The well with some of its sources, each over some depths. `noise` spoils them, as a share of the depth."""

    def stretch(step):
        top = rng.choice([0, rng.uniform(0, 1500)])
        return hole(np.arange(top, rng.uniform(top + 2 * step + 1, 2000), step))

    def curves(rows):
        given = {"TVD": rows.tvd, "TVDSS": rng.choice([1, -1]) * rows.tvdss, "X": HEAD[0] + rows.east}
        given = {key: each.to_numpy() for key, each in given.items() if rng.random() < 0.5}
        given |= {"Y": HEAD[1] + 0 * given["X"]} if "X" in given else {}
        spoiled = {
            key: each + noise * rng.normal(size=rng.choice([1, len(each)])) * 1000 for key, each in given.items()
        }
        return CurveSet(rows.md.to_numpy(), {key: Curve(key, "m", each) for key, each in spoiled.items()})

    angles, levels = stretch(30), stretch(45)
    return Well(
        "A-1",
        curves(stretch(1.5)),
        survey=Survey(angles.md.to_numpy(), angles.inc.to_numpy(), np.full(len(angles), 90.0))
        if rng.random() < 0.5
        else None,
        checkshot=Checkshot(levels.md.to_numpy(), levels.md.to_numpy() / 2500, "md", levels.tvdss.to_numpy(), True)
        if rng.random() < 0.3
        else None,
        stated_positions=(StatedPositions("the table of tops", curves(stretch(170))),),
        site=Site(elevation_m=KB) if rng.random() < 0.5 else Site(),
    )


def test_sources_that_agree_give_their_own_depths_and_contradict_nothing():
    for seed in range(150):
        well = random_evidence(np.random.default_rng(seed), 0)
        found = well_path(well)
        assert not re.search("differs|but it is|not used", said(found)), seed
        for given in (well.logs, well.stated_positions[0].curves):
            true = hole(given.depth_m)
            for key in given.curves.keys() & {"TVD", "TVDSS"}:
                assert getattr(found, key.lower())(given.depth_m) == pytest.approx(true[key.lower()], abs=2), seed


def test_sources_that_disagree_still_give_a_path():
    for seed in range(150):
        rng = np.random.default_rng(seed)
        found = well_path(random_evidence(rng, rng.choice([0.001, 0.05, 2])), rng.choice([None, 500]))
        assert (np.diff(found.depth_m) > 0).all() and np.isfinite(found.vertical_m + found.offset_m.T).all(), seed


def test_feet_leave_map_coordinates_alone():
    table = in_unit(pd.DataFrame({"x_m": [435e3], "X, m": [435e3], "max_m": [FOOT]}), "ft")
    assert table.to_dict("records") == [{"x_m": 435e3, "X, m": 435e3, "max_ft": 1}]
    assert [curve_in(Curve(name, "m", HEAD), "ft").unit for name in ("x_loc", "NORTHING", "TVD")] == ["m", "m", "ft"]


def test_the_dips_of_beds_are_no_survey(tmp_path):
    rng = np.random.default_rng(0)
    (tmp_path / "a.csv").write_text(
        csv({"Depth (m)": S.md, "Dip": rng.uniform(0, 40, len(S)), "Azimuth": rng.uniform(0, 360, len(S))})
    )
    assert read_file(tmp_path / "a.csv").kind != "survey"


def test_volves_wells_stand_at_their_picks_from_the_dropped_files(real_data, tmp_path):
    folder = real_data / "volve"
    engine = Engine(Cache(tmp_path), folder)
    study = engine.resolve(sort_files(sorted(each.name for each in folder.iterdir()), folder).study)
    picks = pd.read_csv(folder / "Volve_well_picks_modified.csv")
    assert len(study.names) == 3
    for name in study.names:
        own, found = picks[picks.WELL.str.endswith(name.removeprefix("NO "))], path_of(engine, study, name)
        assert found.tvdss(own.DEPTH) == pytest.approx(-own.TVDSS, abs=0.5), name
        places = [place_at(engine, study, name, depth) for depth in own.DEPTH]
        assert np.array(places) == pytest.approx(own[["EASTING", "NORTHING"]].to_numpy(), abs=3), name
    assert np.ptp(path_of(engine, study, "15/9-F-4").vertical([3249.31, 3423.53])) == pytest.approx(102.3, abs=0.1)
