"""Paper B's workflow through the engine: on the demo, on iris, and on real wells."""

from functools import cache

import lasio
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris

from core.analysis.scoring.transfer import fitted_alone, standing
from core.analysis.statistics.profiles import facies_profiles
from core.analysis.statistics.separability import separability, separability_tables
from core.analysis.statistics.tables import statistics_tables
from core.analysis.statistics.thickness import tallies, thickness_table
from core.analysis.statistics.variables import WellReadings, study_variables
from core.base.cache import Cache
from core.commands.demo import paper_a, paper_b
from core.commands.demo.paper_b import FITTED, PREDICTED
from core.engine.engine import Engine
from core.models.registry import CLUSTERINGS
from core.study.schema import parse_study
from core.workspace.study_file import read_study


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    path = paper_b.write(tmp_path_factory.mktemp("demo"))
    engine = Engine(Cache(), path.parent)
    return engine, engine.resolve(read_study(path))


@cache
def frame(path):
    with path.open() as stream:
        return lasio.read(stream).df()


def open_study(root, wells, **tables):
    engine = Engine(Cache(), root)
    return engine, engine.resolve(parse_study({"format": 2, "wells": wells, **tables}))


def profiles_by_name(engine, study, wells):
    found = facies_profiles(engine, study, study_variables(engine, study), wells)
    return {profile.variable.name: profile for profile in found}


def gas_facies(engine, study):
    return int(profiles_by_name(engine, study, [FITTED])["SW"].at(50).argmin()) + 1


def test_demo_files_are_shaped_like_the_papers_and_repeat(demo, tmp_path):
    root = demo[0].root
    with (root / "synthetic_b_w1.las").open() as stream:
        las = lasio.read(stream)
    assert "Synthetic" in las.other
    assert [curve.mnemonic for curve in las.curves] == ["DEPT", *paper_b.LOGS, "SW", "VSAN", "VCL", "PHI", "K"]
    assert [las.curves[name].unit for name in ("DT", "NPHI", "CALI")] == ["us/m", "%", "mm"]
    first, second = frame(root / "synthetic_b_w1.las"), frame(root / "synthetic_b_w2.las")
    assert_allclose(first.index, np.linspace(1250, 1400, 1501))
    assert_allclose(second.index, np.linspace(1350, 1500, 1501))
    assert first["SW"].min() < 0.4
    assert 0.8 < second["SW"].min() < 0.9
    paper_b.write(tmp_path)
    assert all((root / file.name).read_bytes() == file.read_bytes() for file in tmp_path.glob("*.*"))


@pytest.mark.parametrize("algorithm", ["ward", "kmeans", "som"])
def test_the_gas_facies_is_found_without_saturation_and_vanishes_in_the_second_well(demo, algorithm):
    engine, study = demo[0], demo[1].updated({"model.algorithm": algorithm})
    gas = gas_facies(engine, study)
    saturation = profiles_by_name(engine, study, [FITTED])["SW"]
    assert saturation.variable.kind == "kept out"
    assert saturation.at(75)[gas - 1] < 0.65
    assert np.delete(saturation.at(25), gas - 1).min() > 0.75
    assert standing(engine, study, PREDICTED).vanished == (gas,)
    assert standing(engine, study, FITTED).vanished == ()

    alone = fitted_alone(engine, study, PREDICTED)
    assert alone.counts.sum() == 1501
    assert alone.counts.sum(axis=0).min() > 100
    assert engine.legend(study).facies[gas - 1].colour not in alone.colours


def test_gas_is_unfamiliar_to_a_model_of_the_well_without_it(demo):
    engine, study = demo[0], demo[1].updated({"wells.0.role": "predict", "wells.1.role": "fit"})
    saturation = frame(engine.root / "synthetic_b_w1.las")["SW"].to_numpy()
    flagged = engine.unfamiliar(study, FITTED)
    assert flagged[saturation < 0.5].mean() > 0.95
    assert flagged[saturation > 0.95].mean() < 0.15
    assert standing(engine, study, FITTED).unfamiliar == pytest.approx(flagged.mean())


def test_profiles_crossplots_and_thickness_equal_the_files(demo):
    engine, study = demo
    logs, numbers = frame(engine.root / "synthetic_b_w1.las"), engine.facies_log(study, FITTED).numbers
    profiles = profiles_by_name(engine, study, [FITTED])
    for name, factor in (("GR", 1), ("DT", 0.3048), ("K", 1), ("VCL", 1)):
        assert_allclose(profiles[name].means, logs[name].groupby(numbers).mean() * factor, rtol=1e-5)
    plugs = pd.read_csv(engine.root / "synthetic_b_w1_plugs.csv")
    rows = np.rint((plugs["depth_m"] - 1250) * 10).astype(int)
    assert_allclose(profiles["CKHG"].at(50), plugs["CKHG (mD)"].groupby(numbers[rows]).median(), rtol=1e-5)
    assert profiles["PC1"].means @ profiles["PC1"].counts == pytest.approx(0, abs=1e-6)

    depth, gamma, permeability = WellReadings(engine, study, FITTED).paired(
        profiles["GR"].variable, profiles["CKHG"].variable
    )
    assert_allclose([depth, gamma, permeability], [plugs["depth_m"], logs["GR"].iloc[rows], plugs["CKHG (mD)"]], 1e-5)

    table = thickness_table(tallies(engine, study, [FITTED]), engine.legend(study), "ft").set_index("Formation")
    assert_allclose(table.loc["Whole well", "Thickness, ft"] * 0.3048, np.bincount(numbers)[1:] * 0.1)
    assert table.loc["Main sandstone", "Thickness, ft"].sum() * 0.3048 == pytest.approx(46)
    assert table.loc["Lower sandstone", "Share, %"].iloc[gas_facies(engine, study) - 1] == 0


@pytest.mark.parametrize(("groups", "count", "least", "most"), [("facies", 3, 0.93, 1), ("formation", 5, 0.2, 0.75)])
def test_facies_are_separable_and_formations_much_less(demo, groups, count, least, most):
    result = separability(demo[0], demo[1].updated({"discriminant.groups": groups, "model.algorithm": "kmeans"}))
    assert result.model.names == ("PC1", "PC2", "PC3")
    assert result.test.shape == (count, count)
    assert result.training.sum() + result.test.sum() in (1500, 1501)  # The last sample lies on a formation base.
    assert least < result.test.trace() / result.test.sum() <= most
    assert_allclose(result.model.priors, result.training.sum(axis=1) / result.training.sum())


def test_every_table_is_made_even_when_the_discriminant_analysis_cannot_be(demo):
    engine, study = demo
    tables = statistics_tables(engine, study.updated({"features.components": 3}))
    assert len(tables) == 17
    assert all(len(table) and len(title) <= 31 for title, table in tables.items())
    assert tables["Eigenvalues"]["Cumulative"].iloc[-1] == pytest.approx(9)
    assert tables["Log ranking"]["Log"].iloc[-1] == "CALI"
    refused = statistics_tables(engine, study.updated({"discriminant.groups": "well"}))
    assert "two groups" in refused["Discriminant model"].iloc[0, 0]


def test_iris_as_a_cored_well_gives_the_reference_discriminant(tmp_path):
    iris = pd.DataFrame(load_iris().data, columns=["SEPL", "SEPW", "PETL", "PETW"])
    iris.rename_axis("depth_m").to_csv(tmp_path / "iris.csv")
    (tmp_path / "core.csv").write_text("top_m,base_m,lithology\n-0.5,49.5,a\n49.5,99.5,b\n99.5,149.5,c\n")
    engine, study = open_study(
        tmp_path,
        [{"logs": "iris.csv", "core": "core.csv"}],
        features={"curves": list(iris), "recipe": "published"},
        discriminant={"groups": "core", "test_percent": 0},
    )
    result = separability(engine, study)
    assert result.training.tolist() == [[50, 0, 0], [0, 48, 2], [0, 1, 49]]
    assert result.point_posteriors[70] == pytest.approx(1 - 0.746772, abs=1e-4)
    functions = separability_tables(result)["Classification functions"]
    assert_allclose(functions["a"][:5], [23.544167, 23.587870, -16.430639, -17.398411, -86.308470], atol=1e-3)


@pytest.mark.parametrize("recipe", ["published", "auto"])
@pytest.mark.parametrize("algorithm", CLUSTERINGS)
def test_a_copy_in_other_names_and_units_gets_the_fitted_wells_facies(demo, algorithm, recipe):
    engine, study = demo
    logs = frame(engine.root / "synthetic_b_w1.las")
    renamed = {
        "DT": "DTCO (us/ft)",
        "NPHI": "TNPH (v/v)",
        "RHOB": "RHOZ (kg/m3)",
        "LLD": "RT (ohm.m)",
        "CALI": "HCAL (in)",
    }
    copy = logs.assign(DT=logs.DT * 0.3048, NPHI=logs.NPHI / 100, RHOB=logs.RHOB * 1000, CALI=logs.CALI / 25.4)
    copy.rename(columns=renamed).rename_axis("depth_m").to_csv(engine.root / "copy.csv")
    well = {"name": "Copy", "logs": ["copy.csv"], "role": "predict"}
    study = study.updated({"wells.1": well, "features.recipe": recipe, "model.algorithm": algorithm, "model.k": 6})
    assert (engine.facies_log(study, "Copy").numbers == engine.facies_log(study, FITTED).numbers).mean() >= 0.97


def test_one_force_well_predicts_another(real_data):
    wells = [
        {"logs": f"las/{name}.las", "role": role, "tops": "tops.csv", "core_curve": "FORCE_2020_LITHOFACIES_LITHOLOGY"}
        for name, role in (("16_2-16", "fit"), ("16_2-11 A", "predict"))
    ]
    engine, study = open_study(real_data / "force", wells, model={"algorithm": "som", "k": 6})
    tables = statistics_tables(engine, study)
    assert tables["Test matrix"]["Correct, %"].iloc[-1] > 80
    assert tables["Thickness"]["Formation"].nunique() > 8
    assert not any("loc" in name or "FORCE" in name for name in tables["Facies profiles"]["Variable"])

    name = study.names[1]
    column, core = engine.facies_log(study, name), engine.prepared(study, name).core
    truth = np.array([*core.labels, ""])[core.index_at(column.depth_m)]
    named = np.array(["", *(facies.lithology for facies in engine.legend(study).facies)])[column.numbers]
    scored = (truth != "") & (named != "")
    assert (truth == named)[scored].mean() > pd.Series(truth[scored]).value_counts(normalize=True).max() + 0.1
    assert fitted_alone(engine, study, name).adjusted_rand > 0.3


def test_volve_facies_tell_reservoir_from_seal_in_curves_they_never_saw(real_data):
    files = sorted(file.name for file in (real_data / "volve").glob("*F-4*"))
    engine, study = open_study(real_data / "volve", [{"logs": files}], model={"k": 4})
    profiles = profiles_by_name(engine, study, study.names)
    saturation, porosity, permeability = (profiles[name] for name in ("SW", "PHIF", "KLOGH"))
    assert {each.variable.kind for each in (saturation, porosity, permeability)} == {"kept out"}
    oil = np.nanargmin(saturation.at(50))
    assert saturation.at(50)[oil] < 0.3 < 0.9 < np.nanmax(saturation.at(50))
    assert porosity.at(50)[oil] > 0.18
    assert permeability.at(50)[oil] > 100 * np.nanmin(permeability.at(50))


def test_a_profile_takes_its_own_curve_or_its_stand_in_and_never_another_input(demo):
    engine, study = demo
    logs = frame(engine.root / "synthetic_b_w1.las")
    other = pd.DataFrame({"GR": logs.GR, "RHOZ (kg/m3)": logs.RHOB * 1000, "PHIT (v/v)": logs.PHI})
    other.rename_axis("depth_m").to_csv(engine.root / "other.csv")
    well = {"name": "Other", "logs": ["other.csv"], "role": "predict"}
    study = study.updated({"wells.1": well, "features": {"curves": ["GR", "RHOB", "NPHI"]}})
    profiles = profiles_by_name(engine, study, ["Other"])
    assert set(profiles) == {"GR", "RHOB", "PHIT"}
    assert np.nanmax(profiles["RHOB"].at(100)) == pytest.approx(logs.RHOB.max())


def test_sonic_velocity_is_not_mistaken_for_the_vsps(tmp_path):
    path = paper_a.write(tmp_path)
    engine = Engine(Cache(), tmp_path)
    study = engine.resolve(read_study(path))
    profiles = profiles_by_name(engine, study, study.names)
    assert_allclose(profiles["VP"].at(100) * profiles["DTP"].at(0), 304800)
    assert profiles["VP_ZO"].counts.sum() <= 96
