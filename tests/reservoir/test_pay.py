import io
import re

import lasio
import numpy as np
import pandas as pd
import pytest

from core.analysis.reservoir.pay import (
    pay_notes,
    pay_settings,
    scenario_ranges,
    sensitivity,
    study_zones,
    well_properties,
)
from core.analysis.statistics.thickness import tallies
from core.base.cache import Cache
from core.base.errors import InputError
from core.commands.demo import paper_b
from core.engine.engine import Engine
from core.exports.reservoir import reservoir_tables
from core.petrophysics.pay import Rock, against_cut_off, flags, zone_cells, zone_sums
from core.petrophysics.pay_settings import PaySettings
from core.study.scenarios import pin
from core.wells.path import well_path
from core.wells.well import CurveSet, Intervals, Survey, Well
from core.workspace.study_file import read_study
from tests.exports.commands import facieslab, package, run, table, write_study
from tests.wells import UNITS, planted_logs, study_of, write_core, write_las

OWN = {"porosity": "PHIE", "vsh": "VSH", "sw": "SW"}


def deviated_well(folder, washed_out=(0, 0), **tables):
    """90 m at 60° from vertical: sandstone from 1000, 1030 and 1060 m, 10 m of each.

    The first holds oil, and 2 m of it has no porosity. The second holds water, and 1 m of it has no rows. The third
    holds oil, and 3 m of it has no saturation.
    """
    logs, rock = planted_logs()
    depth, sand = logs.DEPTH, rock == "sandstone"
    logs["VSH"] = np.where(rock == "shale", 0.8, 0.1)
    logs["PHIE"] = np.where(sand, np.where(depth < 1010, 30, 20), 5.0)
    logs["SW"] = np.where(sand & ~depth.between(1030, 1040), 0.2, 1)
    logs["PERM"] = np.where(depth < 1010, 100, 10.0)
    logs.loc[depth.between(1002, 1004), "PHIE"] = np.nan
    logs.loc[depth.between(1060, 1063), "SW"] = np.nan
    logs.loc[depth.between(*washed_out), ["PHIE", "SW"]] = np.nan
    units = UNITS | {"VSH": "v/v", "PHIE": "%", "SW": "v/v", "PERM": "mD"}
    path = write_las(folder / "A.las", logs[~depth.between(1035, 1036)], "A", units)
    path.write_text(path.read_text().replace("~Curve", "UWI. 42-123 : Id\nLATI.deg 58.5 :\nLONG.deg 1.9 :\n~Curve"))
    (folder / "survey.csv").write_text("MD,inclination,azimuth\n0,60,0\n2000,60,0\n")
    (folder / "tops.csv").write_text("formation,top\nUpper,1000\nLower,1050\n")
    write_core(folder / "core.csv", beds=4, top=999.0)
    well = {"logs": "A.las", "survey": "survey.csv", "tops": "tops.csv", "core": "core.csv", "core_shift_m": 1}
    return write_study(
        folder, [well | {"elevation_m": 25}], **({"pay": OWN, "permeability": {"curve": "PERM"}} | tables)
    )


def opened(path):
    engine = Engine(Cache(), path.parent)
    return engine, engine.resolve(read_study(path))


def test_the_notes_on_vertical_sums_are_vertical_and_say_when_there_is_no_survey(tmp_path):
    engine, study = opened(deviated_well(tmp_path))

    def said(study):
        found, rows = well_properties(engine, study, "A"), study_zones(engine, study)
        return " ".join(map(str, pay_notes(found, rows, vertical=True)))

    assert "1.5 m of 45.0 m" in said(study)
    assert "no survey" not in said(study)
    assert "no survey" in said(study.updated({"wells.0.survey": None}))


def test_sums_match_a_hand_calculation_on_a_deviated_well_with_gaps(tmp_path):
    run(deviated_well(tmp_path), tmp_path / "out")
    upper, lower = table(tmp_path / "out/zones.csv").to_dict("records")
    assert upper == pytest.approx(
        upper
        | {"zone": "Upper", "top_m": 1000, "base_m": 1050, "gross_m": 50, "net_m": 17, "pay_m": 8, "unknown_m": 3}
        | {"net_to_gross": 17 / 47, "porosity": (8 * 0.3 + 9 * 0.2) / 17, "sw": (2.4 * 0.2 + 1.8) / 4.2}
        | {"kh_md_m": 890, "gross_vertical_m": 25, "net_vertical_m": 8.5, "pay_vertical_m": 4, "kh_vertical_md_m": 445}
        | {"core_m": 40, "core_net_to_gross": 0.5, "cored_net_to_gross": 17 / 37},
        abs=1e-5,
    )
    expected = {"base_m": 1090, "gross_m": 40, "net_m": 10, "pay_m": 7, "unknown_m": 0, "pay_unknown_m": 3, "sw": 0.2}
    assert {key: lower[key] for key in expected} == pytest.approx(expected)

    properties = table(tmp_path / "out/properties.csv").set_index("depth_m")
    assert properties.loc[1000.05, ["tvd_m", "tvdss_m", "porosity", "net", "pay"]].tolist() == [
        500.025,
        475.025,
        0.3,
        1,
        1,
    ]
    assert properties.loc[1003.05, ["porosity", "net", "pay", "permeability_p10_md"]].isna().all()
    assert table(tmp_path / "out/prepared/core.csv").iloc[0].tolist() == ["A", 1000, 1010, "sandstone"]
    assert (tmp_path / "out/prepared/tops.csv").read_text().split()[2] == "A,Lower,1050.0,"


def test_the_package_las_keeps_the_wells_identity_and_holds_the_results(tmp_path):
    files = package(*opened(deviated_well(tmp_path)))
    las = lasio.read(io.StringIO(files["package/A.las"].decode()))
    assert (las.well.UWI.value, las.well.LATI.value, las.well.EREF.value) == ("42-123", 58.5, 25)
    first = las.df().iloc[0]
    assert first[["TVDSS", "NET", "PAY", "PERM", "PERM_SRC", "PHIE"]].tolist() == [475.025, 1, 1, 100, 100, 0.3]
    assert np.isnan(las.df().NET.iloc[25])
    assert set(las["FACIES"]) == set(pd.read_csv(io.BytesIO(files["package/codes.csv"])).code)


def test_the_studys_interval_cuts_the_zones(tmp_path):
    engine, study = opened(deviated_well(tmp_path))
    whole, upper, lower = study_zones(engine, study.updated({"wells.0.top_m": 1005, "wells.0.base_m": 1065}))
    found = [(row.top_m, row.base_m, row.along.net_m) for row in (whole, upper, lower)]
    assert np.ravel(found) == pytest.approx([1005, 1065, 19, 1005, 1050, 14, 1050, 1065, 5])
    assert (whole.zone, study_zones(engine, study)[0].zone) == ("Study zone", "Whole well")


@pytest.mark.parametrize(("top", "base"), [(1020.03, 1050.08), (1020.07, 1050.01), (1020.05, 1050.05), (1020, 1050)])
def test_a_zone_of_one_formation_has_its_gross_and_no_sliver_of_its_neighbours(tmp_path, top, base):
    path = deviated_well(tmp_path)
    (tmp_path / "tops.csv").write_text(f"formation,top\nSeal,1000\nSand,{top}\nFloor,{base}\n")
    engine, study = opened(path)
    for zone in {"kind": "formations", "formations": ["Sand"]}, {"kind": "tops", "from_top": "Sand", "to_top": "Floor"}:
        zoned = study.updated({"zone": zone})
        rows = study_zones(engine, zoned)
        assert [row.zone for row in rows] == ["Study zone", "Sand"]
        assert [row.along.gross_m for row in rows] == pytest.approx([base - top] * 2)
        assert [each.formation for each in tallies(engine, zoned, ("A",))] == [None, "Sand"]
        assert engine.prepared(zoned, "A").logs.depth_m[-1] < base
        picked = {"scheme.facies": [{"code": 7, "net": True}], "pay.net_from": "facies"}
        picked |= {"wells.0.picks": [{"top_m": 1000, "base_m": 1090, "facies": 7}]}
        assert study_zones(engine, zoned.updated(picked))[0].along.net_m == pytest.approx(base - top - 1)


def test_washed_out_mud_stays_non_net_and_a_note_says_so(tmp_path):
    mud = planted_logs()[0].DEPTH[planted_logs()[1] == "shale"].iloc[0] - 0.05
    engine, study = opened(deviated_well(tmp_path, washed_out=(mud, mud + 10)))
    rows = study_zones(engine, study)
    whole = rows[0].along
    assert (whole.unknown_m, whole.incomplete_m, whole.net_to_gross) == pytest.approx((3, 10, 27 / 87))
    assert (whole.pay_m, whole.pay_unknown_m) == pytest.approx((15, 6))
    said = " ".join(map(str, pay_notes(well_properties(engine, study, "A"), rows)))
    assert re.search(r"10(\.0)? m lacks a porosity.* is non-net.*between 0.30 and 0.33.* 6(\.0)? m could be pay", said)


def test_a_well_with_no_porosity_has_no_net_rather_than_none(tmp_path):
    (whole,) = study_zones(*study_of(tmp_path, planted_logs()[0][["DEPTH", "GR", "RDEP"]], pay={}))
    assert np.isnan([whole.along.net_m, whole.along.net_to_gross]).all()
    assert (whole.along.incomplete_m, whole.along.unknown_m) == pytest.approx((30, 60), abs=1)


def test_rock_that_is_not_net_is_not_pay_though_it_has_no_saturation():
    unknown, net = np.full(4, np.nan), np.array([0, 1, 1, np.nan])
    settings, sw = PaySettings(net_from="facies"), np.array([np.nan, np.nan, 0.2, 0.2])
    np.testing.assert_equal(flags(Rock(unknown, unknown, sw, unknown, net), settings)[1], [0, np.nan, 1, np.nan])
    assert np.isnan(flags(Rock(unknown, unknown, unknown, unknown, net), settings)[1]).all()


def test_sensitivity_and_the_range_over_scenarios(tmp_path):
    engine, study = opened(deviated_well(tmp_path))
    found = well_properties(engine, study, "A")
    values, net, _ = sensitivity(found, found.zone("upper"), study.pay, "porosity_above")
    assert np.interp([0.02, 0.1, 0.25, 0.35], values, net) == pytest.approx([37, 17, 8, 0])
    assert sensitivity(found, found.zone("upper"), study.pay, "porosity_above", vertical=True)[1] == pytest.approx(
        net / 2
    )
    renamed = pin(study, "Usual").updated({"pay.porosity_above": 0.25})
    ranges, failed = scenario_ranges(engine, renamed, "A", vertical=False)
    assert ranges.set_index("Zone").loc["Upper", ["Least net, m", "Most net, m"]].tolist() == pytest.approx([8, 17])
    assert not failed


def test_net_can_be_the_schemes_net_facies(tmp_path):
    facies = [{"code": 10, "name": "Sand", "net": True}, {"code": 20, "name": "Rest"}]
    rules = [{"facies": 10, "when": "GR < 42"}, {"facies": 20, "when": "GR > 90"}]
    engine, study = study_of(tmp_path, planted_logs()[0], pay={"net_from": "facies"})
    with pytest.raises(InputError, match="marked as net"):
        pay_settings(engine, study)
    (whole,) = study_zones(engine, study.updated({"scheme": {"facies": facies, "rules": rules}}))
    assert (whole.along.net_m, whole.along.unknown_m) == pytest.approx((30, 30), abs=0.5)


@pytest.mark.parametrize(
    ("pay", "said"), [({"porosity_above": 10}, "For 10%, write 0.1"), ({"porosity": "PHIX"}, "Did you mean 'PHIE'")]
)
def test_a_cut_off_that_cannot_work_gets_a_plain_message(tmp_path, pay, said):
    assert said in run(deviated_well(tmp_path, pay=pay), tmp_path / "out", code=2).error


def test_with_no_rw_there_is_net_but_no_pay(tmp_path):
    (whole,) = study_zones(*study_of(tmp_path, planted_logs()[0], pay={}))
    assert whole.along.net_m == pytest.approx(30)
    assert np.isnan([whole.along.pay_m, whole.along.sw]).all()


def test_the_package_says_why_it_has_no_tvdss(tmp_path):
    assert b"elevation is not known" in package(*study_of(tmp_path, planted_logs()[0]))["package/notes.csv"]


@pytest.mark.parametrize("seed", range(8))
def test_zones_add_up_to_the_well_whatever_its_gaps_and_path(seed):
    random = np.random.default_rng(seed)
    depth = np.delete(1000 + 0.2 * np.arange(400), np.arange(20) + random.integers(10, 300))
    values = random.uniform(0, 0.6, (5, len(depth)))
    rock = Rock(*np.where(random.random(values.shape) < 0.1, np.nan, values))
    edges = np.r_[999.9, np.sort(random.uniform(1001, 1079, 3))]
    tops = Intervals(edges, np.r_[edges[1:], np.inf], ("A", "B", "A", "C"))
    inclination = random.uniform(60, 110)
    survey, climbs = Survey(np.array([0, 1000, 1080.0]), np.array([0, 70, inclination]), np.zeros(3)), inclination > 90
    zones = zone_cells(depth, tops, None, well_path(Well("", CurveSet(depth, {}), survey=survey)))
    for vertical in (False, True):
        whole, *parts = (zone_sums(zone, rock, PaySettings())[vertical] for zone in zones)
        # A hole that climbs meets a level in two formations, and the whole well counts it once.
        for key in () if vertical and climbs else ("gross_m", "net_m", "pay_m", "unknown_m", "kh_md_m"):
            assert sum(getattr(part, key) for part in parts) == pytest.approx(getattr(whole, key), abs=1e-4)
        assert 0 < whole.pay_m < whole.net_m < whole.gross_m - whole.unknown_m
    values = np.array([0, 0.1, np.nanmax(rock.porosity), 1])
    for key in ("porosity_above", "vsh_below", "sw_below"):
        one_by_one = (flags(rock, PaySettings(**{key: value})) for value in values)
        expected = np.array([np.nan_to_num(each) @ zones[0].along_m for each in one_by_one]).T
        assert np.array(against_cut_off(zones[0], rock, PaySettings(), key, values)) == pytest.approx(expected)


def test_demo_b_finds_its_gas_as_pay(tmp_path):
    engine, study = opened(paper_b.write(tmp_path))
    found, core = well_properties(engine, study, paper_b.FITTED), engine.whole(study, paper_b.FITTED).core
    rock, pay = np.array([*core.labels, ""])[core.index_at(found.depth_m)], found.flags(study.pay)[1]
    assert pay[rock == "Gas sandstone"].mean() > 0.6
    assert pay[(rock != "Gas sandstone") & (rock != "")].mean() < 0.02
    assert study_zones(engine, study, [paper_b.PREDICTED])[0].along.pay_m < 1


def test_the_package_in_feet(tmp_path):
    files = package(*opened(deviated_well(tmp_path)), "ft")
    zones, properties = (pd.read_csv(io.BytesIO(files[name])) for name in ("zones.csv", "properties.csv"))
    assert zones.loc[0, ["net_ft", "kh_md_ft"]].tolist() == pytest.approx([17 / 0.3048, 890 / 0.3048])
    las = lasio.read(io.StringIO(files["package/A.las"].decode()))
    assert [properties.tvdss_ft[0], las["TVDSS"][0]] == pytest.approx([475.025 / 0.3048] * 2)
    assert files["prepared/tops.csv"].startswith(b"well,formation,top_ft,base_ft\nA,Upper,3280.8398")


def test_a_pick_that_a_wells_exception_overrules_is_not_reported_as_used(tmp_path):
    logs, prepare = planted_logs()[0], {"volumes": {"local": [{"well": "A", "clean_gr": 20}]}}
    picked = reservoir_tables(*study_of(tmp_path, logs, logs, pay={}, prepare=prepare))["Picked parameters"]
    assert (picked.clean_gr.isna().tolist(), picked.shale_gr.isna().tolist()) == ([True, False], [False, False])


def test_apply_sums_the_models_zone_beside_the_shifted_core_as_run_does(tmp_path):
    study = deviated_well(tmp_path, zone={"kind": "formations", "formations": ["Upper"]})
    run(study, tmp_path / "run")
    files = [tmp_path / name for name in ("A.las", "survey.csv", "tops.csv", "core.csv")]
    facieslab("apply", tmp_path / "run/model.json", *files, "--out", tmp_path / "all")
    assert (tmp_path / "all/zones.csv").read_text() == (tmp_path / "run/zones.csv").read_text()
    assert table(tmp_path / "all/zones.csv")[["zone", "core_m"]].to_numpy().tolist() == [["Upper", 40]]
    assert "summed in the zone of the model's study" in (tmp_path / "all/summary.json").read_text()
    facieslab("apply", tmp_path / "run/model.json", files[0], "--out", tmp_path / "bare")
    assert table(tmp_path / "bare/zones.csv").empty
    assert "not summed: it has no tops" in (tmp_path / "bare/summary.json").read_text()


def test_own_curves_act_on_the_volumes_step_for_as_long_as_they_are_named(tmp_path):
    prepare = {"steps": [{"kind": "volumes"}], "volumes": {"rw": 0.05}}
    engine, study = opened(deviated_well(tmp_path, pay={"porosity": "PHIE"}, prepare=prepare))
    for each in (
        study,
        study.updated({"pay": None}),
        study.updated({"pay.porosity": "PHIT_CALC"}).updated({"pay": {}}),
    ):
        curve = engine.curves(each, "A").curves["SW_CALC"]
        np.testing.assert_array_equal(curve.values, well_properties(engine, each, "A").volumes.sw)


def test_apply_finds_a_renamed_wells_core_by_the_name_in_its_logs(tmp_path):
    logs = [write_las(tmp_path / f"{name}.las", planted_logs()[0], name) for name in ("Alder-1", "Birch-2")]
    write_core(tmp_path / "Alder-1 core.csv")
    run(write_study(tmp_path, [{"name": "Discovery", "logs": "Alder-1.las"}], pay={}), tmp_path / "run")
    facieslab("apply", tmp_path / "run/model.json", *logs, tmp_path / "Alder-1 core.csv", "--out", tmp_path / "out")
    assert table(tmp_path / "out/zones.csv").query("core_m > 0").well.tolist() == ["Discovery"]


def test_an_exception_for_a_coal_facies_takes_it_out_of_net(tmp_path):
    logs = planted_logs()[0]
    logs.loc[logs.DEPTH.between(1004, 1005), ["RHOB", "NPHI"]] = 1.95, 0.4
    scheme = {"facies": [{"code": 90, "name": "Coal"}], "rules": [{"facies": 90, "when": "RHOB < 2"}]}
    engine, study = study_of(tmp_path, logs, pay={}, scheme=scheme)
    excepted = study.updated({"prepare.volumes.local": [{"facies": 90, "matrix_density": 1.3}]})
    before, after = (study_zones(engine, each)[0].along for each in (study, excepted))
    assert (before.net_m + before.unknown_m - after.net_m, after.unknown_m) == pytest.approx((1, 0), abs=0.01)
