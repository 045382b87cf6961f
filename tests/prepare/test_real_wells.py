import numpy as np
import pandas as pd
import pytest

from core.analysis.preparation import stages as preparation
from core.base.cache import Cache
from core.engine.engine import Engine
from core.study.schema import parse_study
from core.wells.lookup import curve_of_family
from core.wells.names import same_well
from core.wells.reconcile import UNSETTLED

VOLVE_PICKS = "volve/Volve_well_picks_modified.csv"
OTHERS = [
    {
        "name": "15/9-19 A",
        "logs": "volve/15_9-19.csv",
        "plugs": "volve/15_9-19A-CORE.csv",
        "tops": VOLVE_PICKS,
        "survey": "volve/volve_path_15_9-19_A.txt",
        "vsp": "volve/volve_checkshot_15_9_19A.txt",
    },
    {"name": "15/9-F-4", "logs": ["volve/15_9-F-4_INPUT.las", "volve/15_9-F-4_OUTPUT.las"], "tops": VOLVE_PICKS},
    {"name": "15/9-19 SR", "logs": "volve/15-9-19_SR_COMP.LAS", "tops": "volve/15_9_19_SR_TOPS_NPD.csv"},
    {"name": "Torosa-1", "logs": "torosa/Torosa1LDecim.LAS", "survey": "torosa/Torosa1_dev.txt"},
]


@pytest.fixture(scope="module")
def field(real_data):
    def beside(folder, name):
        files = (real_data / "ukcs" / folder).iterdir()
        return next((str(file) for file in files if same_well(file.stem.removesuffix("_logs"), name)), None)

    names = [file.stem for file in (real_data / "ukcs/core").iterdir()]
    folders = {"logs": "las", "core": "core", "plugs": "plugs"}
    uk = [{"name": name} | {key: beside(folder, name) for key, folder in folders.items()} for name in names]
    force = [
        {"logs": str(file), "core_curve": "FORCE_2020_LITHOFACIES_LITHOLOGY", "tops": "force/tops.csv"}
        for file in (real_data / "force/las").iterdir()
    ]
    engine = Engine(Cache(), real_data)
    return engine, engine.resolve(parse_study({"format": 2, "wells": [*uk, *force, *OTHERS]}))


def test_every_well_loads_with_its_core_plugs_tops_and_survey_in_common_units(field):
    engine, study = field
    assert len(study.wells) == 32
    for entry in study.wells:
        well = engine.prepared(study, entry.name)
        asked = [entry.core or entry.core_curve, entry.plugs, entry.tops, entry.survey]
        loaded = [well.core, well.plugs, well.tops, well.survey]
        assert [part is not None for part in loaded] == [bool(part) for part in asked], entry.name
        assert UNSETTLED not in {curve.unit for curve in well.logs.curves.values()}, entry.name
        assert 0.1 < np.nanmedian(curve_of_family(well.logs, "neutron").values) < 0.6, entry.name


def test_measured_and_interpreted_files_share_one_index(field):
    engine, study = field
    well, measured = engine.prepared(study, "15/9-F-4"), engine.contents(study, "logs", OTHERS[1]["logs"][0]).wells[0]
    assert {"GR", "RHOB", "SW", "PHIF", "KLOGH"} <= set(well.logs.curves)
    assert np.array_equal(well.logs.depth_m, measured.logs.depth_m)


def test_vertical_depth_agrees_with_the_operators_picks(field):
    engine, study = field
    logs = engine.prepared(study, "15/9-19 A").logs
    picks = pd.read_csv(engine.root / VOLVE_PICKS).query("WELL == 'NO 15/9-19 A' and DEPTH > 3510")
    found = np.interp(picks["DEPTH"], logs.depth_m, logs.curves["TVD"].values)
    assert len(found) > 4
    assert found == pytest.approx(picks["TVD"].to_numpy(), abs=0.1)


@pytest.mark.parametrize(("name", "shift"), [("204-20-6a", 1.2), ("204-19-3a", 1.0)])
def test_known_core_shifts_are_found(field, name, shift):
    match = preparation.core_match(*field, name)
    assert match.shift_m == pytest.approx(shift, abs=0.2)
    assert not match.doubtful


@pytest.mark.parametrize("name", ["204-20a-7", "204-20-3", "204-20-1Z"])
def test_cores_on_which_the_logs_disagree_are_doubtful(field, name):
    engine, study = field
    described = study.updated({f"wells.{study.names.index(name)}.plugs": None})
    assert preparation.core_match(engine, described, name).verdict().startswith("Doubtful")


@pytest.mark.parametrize("name", ["204-20a-7", "204-20-2", "204-20-1Z", "15/9-19 A"])
def test_plugs_settle_a_core_where_their_porosity_follows_the_density(field, name):
    match, well = preparation.core_match(*field, name), field[0].whole(field[1], name)
    density = curve_of_family(well.logs, "density").values
    beside = pd.Series(np.interp(well.plugs.depth_m + match.shift_m, well.logs.depth_m, density))
    assert not match.doubtful
    assert beside.corr(pd.Series(well.plugs.curves["CPOR"].values)) < -0.5


@pytest.mark.parametrize("name", ["204-20-3", "204-24a-6"])
def test_runs_whose_plugs_need_different_shifts_are_not_moved_as_one(field, name):
    assert preparation.core_match(*field, name).doubt == "runs"
