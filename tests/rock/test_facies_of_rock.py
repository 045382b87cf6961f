import json

import numpy as np
import pandas as pd
import pytest

from benchmarks import rock as benchmark
from core.analysis.reservoir.fluids import suggested_contacts
from core.analysis.reservoir.pay import study_zones, well_properties
from core.analysis.reservoir.rock_calibration import calibrate_on_core, calibrate_on_plugs
from core.base.errors import InputError
from core.drawing.tracks.well import home_range, measured_tracks
from core.exports.model_file import model_text, parse_model
from core.petrophysics.contacts import EITHER, WATER
from core.study.toml import study_text
from tests.exports.commands import facieslab, table
from tests.rock.beds import UNITS, logs_of
from tests.wells import study_of, write_las

COLUMN = ("mud", "gas sand", "oil sand", "water sand", "mud", "limestone")


def opened(folder, *logs, **more):
    return study_of(folder, *logs, units=UNITS, **more)


def write_core(folder, beds, metres=20):
    tops = 2000 + metres * np.arange(len(beds))
    pd.DataFrame({"top": tops, "base": tops + metres, "lithology": beds}).to_csv(folder / "core.csv", index=False)
    return {"core": "core.csv"}


def commonest_names(engine, study, name, beds):
    titles = np.array(["", *(each.name for each in engine.legend(study).facies)])
    return pd.Series(titles[engine.facies_log(study, name).numbers]).groupby(beds).agg(lambda each: each.mode()[0])


def test_with_no_core_the_facies_are_rocks_and_a_sand_is_one_facies_across_its_contacts(tmp_path):
    logs, beds = logs_of(*COLUMN)
    engine, study = opened(tmp_path, logs)
    names = commonest_names(engine, study, "A", beds)
    assert set(names[["gas sand", "oil sand", "water sand"]]) == {"Sandstone"}
    assert names[["mud", "limestone"]].tolist() == ["Mudstone", "Limestone"]
    assert all(each.from_logs and not each.lithology for each in engine.legend(study).facies)
    assert [each.title for each in measured_tracks(engine, study, "A")[-2:]] == ["Rock", "Fluid"]
    kept = commonest_names(engine, study.updated({"features.fluid": "keep", "model.k": 5}), "A", beds)
    assert kept["gas sand"] != kept["water sand"]


def test_contacts_are_suggested_and_part_gas_pay_from_oil_pay(tmp_path):
    tables = {"well": {"elevation_m": 25}, "prepare": {"volumes": {"rw": 0.05}}, "pay": {}}
    engine, study = opened(tmp_path, logs_of(*COLUMN)[0], **tables)
    found = {each.kind: each.tvdss_m for each in suggested_contacts(engine, study)}
    assert found == pytest.approx({"gas-oil": 2015, "oil-water": 2035}, abs=0.5)
    (whole,) = study_zones(engine, study)
    assert (whole.gas_pay_m, whole.oil_pay_m) == pytest.approx((20, 20), abs=0.5)
    typed = [{"kind": "gas-oil", "tvdss_m": 2005}, {"kind": "oil-water", "tvdss_m": 2030}]
    (whole,) = study_zones(engine, study.updated({"contacts": typed}))
    assert (whole.gas_pay_m, whole.oil_pay_m, whole.along.pay_m) == pytest.approx((10, 25, 35), abs=0.5)


def test_pay_of_low_contrast_is_not_shown_as_water(tmp_path):
    logs, beds = logs_of("mud", "water sand", "mud")
    engine, study = opened(tmp_path, logs, prepare={"volumes": {"rw": 0.005}})
    assert (engine.rock(study, "A").fluid[beds == "water sand"] == WATER).all()
    assert (well_properties(engine, study, "A").fluid[beds == "water sand"] == EITHER).all()


def test_a_trained_model_gives_rock_that_it_never_saw_a_facies_of_its_own_also_in_apply(tmp_path):
    logs, beds = logs_of("mud", "water sand", "mud", "water sand", "halite", "mud")
    core = write_core(tmp_path, ["shale", "sand"] * 2)
    engine, study = opened(tmp_path, logs, well=core, model={"algorithm": "trained"})
    assert commonest_names(engine, study, "A", beds).to_dict() == {
        "halite": "Halite",
        "mud": "shale",
        "water sand": "sand",
    }
    (tmp_path / "model.json").write_bytes(model_text(engine, study))
    other, beds = logs_of("mud", "coal", "limestone", "halite", "water sand", seed=1)
    write_las(tmp_path / "new.las", other.drop(columns="NPHI"), "New", UNITS)
    facieslab("apply", tmp_path / "model.json", tmp_path / "new.las", "--out", tmp_path / "out", "--jobs", 1)
    names = table(tmp_path / "out/facies.csv").name.groupby(beds).agg(lambda each: each.mode()[0])
    assert names[["coal", "halite", "limestone", "water sand"]].tolist() == ["Coal", "Halite", "Limestone", "sand"]
    rock = table(tmp_path / "out/rock.csv")
    assert list(rock)[:7] == ["well", "depth_m", "rock", "probability", "fluid", "bad_hole", "misfit"]
    assert (rock.rock[beds == "halite"] == "halite").all()


def test_picks_of_chalk_do_not_make_sandstone_chalk(tmp_path):
    logs, beds = logs_of("mud", "chalk", "mud", "water sand")
    picks = [{"top_m": 2002, "base_m": 2018, "facies": 1}, {"top_m": 2022, "base_m": 2038, "facies": 2}]
    scheme = {"facies": [{"code": 1, "name": "Shale"}, {"code": 2, "name": "Chalk"}]}
    engine, study = opened(tmp_path, logs, well={"picks": picks}, scheme=scheme, model={"algorithm": "trained"})
    assert commonest_names(engine, study, "A", beds).tolist() == ["Chalk", "Shale", "Sandstone"]


def test_core_s_name_is_not_exported_for_rock_that_is_unlike_the_cored(tmp_path):
    logs, beds = logs_of("mud", "oil sand", "mud", "oil sand", "cement")
    core = write_core(tmp_path, ["shale", "oil sand"] * 2)
    _, study = opened(tmp_path, logs, well=core, model={"k": 2})
    (tmp_path / "study.toml").write_text(study_text(study))
    facieslab("run", tmp_path / "study.toml", "--out", tmp_path / "out", "--no-report")
    oily = table(tmp_path / "out/facies.csv").lithology == "oil sand"
    assert oily[beds == "oil sand"].mean() > 0.95
    assert oily[beds == "cement"].mean() < 0.05


def test_the_tracks_open_on_salt_that_has_no_neutron(tmp_path):
    logs, beds = logs_of(*COLUMN, "halite")
    engine, study = opened(tmp_path, logs.assign(NPHI=logs.NPHI.mask(beds == "halite")))
    assert home_range(engine, study, "A") == pytest.approx((2000, 2140), abs=0.5)
    assert commonest_names(engine, study, "A", beds)["halite"] == "Halite"


@pytest.mark.parametrize("algorithm", ["kmeans", "mrgc", "gmm", "hmm"])
def test_the_order_of_the_wells_changes_no_facies(tmp_path, algorithm):
    wells = [logs_of(*np.random.default_rng(seed).permutation(COLUMN), metres=8, seed=seed)[0] for seed in range(3)]
    engine, study = opened(tmp_path, *wells, model={"algorithm": algorithm, "k": 7})
    turned = study.updated({"wells": [each.model_dump() for each in reversed(study.wells)]})
    other = type(engine)(type(engine.cache)(), tmp_path)
    for name in study.names:
        np.testing.assert_array_equal(engine.facies_log(study, name).numbers, other.facies_log(turned, name).numbers)


def test_a_well_of_one_radioactive_sand_takes_its_levels_from_its_neighbours(tmp_path):
    wells = [logs_of(*["mud", "water sand"] * 8, seed=seed)[0] for seed in range(3)] + [logs_of("water sand")[0]]
    engine, study = opened(tmp_path, *(each.assign(GR=each.GR + 35) for each in wells))
    alone = study.updated({"wells": [study.wells[3].model_dump()]})
    neighbour = np.quantile(engine.rock(study, "A").shale, 0.25)
    together, apart = (abs(engine.rock(each, "D").shale.mean() - neighbour) for each in (study, alone))
    assert together < min(apart, 0.04)


def test_plugs_calibrate_the_grain_density_and_core_the_odds(tmp_path):
    logs, beds = logs_of("mud", "water sand", "mud", "limestone")
    plugs = pd.DataFrame({"depth_m": logs.DEPTH[beds == "water sand"][::3], "porosity (%)": 28.0})
    plugs.to_csv(tmp_path / "plugs.csv", index=False)
    engine, study = opened(tmp_path, logs, well={"plugs": "plugs.csv"})
    found = calibrate_on_plugs(engine, study)
    assert found.settings.end_points["quartz"].density > 2.68
    assert found.after < found.before / 2
    with pytest.raises(InputError, match="10 m of logged core"):
        calibrate_on_core(engine, study)
    core = write_core(tmp_path, ["shale", "sandstone", "shale", "limestone"])
    logs.loc[beds == "limestone", ["GR", "DTC"]] += [14, 13]
    engine, study = opened(tmp_path, logs[["DEPTH", "GR", "DTC"]], well=core)
    found = calibrate_on_core(engine, study)
    assert found.settings.odds["limestone"] > 1
    assert found.after > found.before


def test_a_model_with_a_facies_deleted_is_refused(tmp_path):
    scheme = {"facies": [{"code": code, "name": f"Rock {code}"} for code in (1, 2, 3, 4, 5)]}
    data = json.loads(model_text(*opened(tmp_path, logs_of(*COLUMN)[0], scheme=scheme)))
    for at in range(len(data["facies"])):
        with pytest.raises(InputError, match="a facies has been deleted"):
            parse_model(json.dumps(data | {"facies": data["facies"][:at] + data["facies"][at + 1 :]}).encode(), "m")


def test_real_wells_are_named_and_their_salt_is_not_net(real_data):
    pattern, keys, labels = benchmark.BASINS["GEOLINK"]
    basin = benchmark.basin_of(real_data, benchmark.entries_of(real_data, pattern, keys))
    assert float(benchmark.naming(basin, labels).split()[0]) > 0.75
    assert float(benchmark.net_shares(basin, labels, {}).split("%")[0]) < 1
