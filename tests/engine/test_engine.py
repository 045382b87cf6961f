import subprocess
import sys

import numpy as np
import pytest
from sklearn import metrics
from sklearn.preprocessing import StandardScaler

from core.base.cache import Cache
from core.base.errors import InputError
from core.commands.demo import paper_a
from core.engine.engine import Engine
from core.models.registry import ALGORITHMS
from core.workspace.study_file import read_study
from tests.wells import UNITS, planted_logs, study_of, write_core, write_las

PUBLISHED = {"recipe": "published"}


def test_planted_rocks_are_found_numbered_by_gamma_ray_and_named_from_core(tmp_path):
    logs, rock = planted_logs()
    engine, study = study_of(tmp_path, logs, well={"core": write_core(tmp_path / "core.csv").name})
    legend = engine.legend(study)
    assert [facies.lithology for facies in legend.facies] == ["sandstone", "limestone", "shale"]
    named = np.array([facies.lithology for facies in legend.facies])[engine.facies_log(study, "A").numbers - 1]
    assert (named == rock).mean() > 0.98


def test_the_published_recipe_is_the_z_score_of_complete_rows(tmp_path):
    logs, _ = planted_logs()
    logs.loc[100:150, "RHOB"] = np.nan
    logs.loc[7, "GR"] = -40
    engine, study = study_of(tmp_path, logs, features=PUBLISHED)
    expected = StandardScaler().fit_transform(logs.dropna()[list(UNITS)])
    np.testing.assert_allclose(engine.features(study).samples.matrix, expected, atol=1e-9)
    assert not engine.facies_log(study, "A").numbers[100:151].any()


def test_only_measurements_of_rock_are_chosen_unasked(tmp_path):
    logs, rock = planted_logs()
    decoys = {
        "DEPTH_MD": logs.DEPTH,
        "x_loc": logs.DEPTH * 2,
        "ROP": logs.GR / 3,
        "CALI": 8 + logs.NPHI,
        "SW": logs.NPHI,
    }
    logs = logs.assign(**decoys, LITHOLOGY=(rock == "shale") * 1.0, SAND_FLAG=(rock == "sandstone") * 1.0)
    engine, study = study_of(tmp_path, logs)
    assert [column.label for column in engine.clustered_curves(study)] == ["GR", "RHOB", "NPHI", "DTC", "log RDEP"]


def test_a_curve_that_is_all_but_empty_does_not_cost_the_well_its_rows(tmp_path):
    logs, _ = planted_logs()
    logs.loc[20:, "DTC"] = np.nan
    engine, study = study_of(tmp_path, logs)
    assert len(engine.features(study).samples.matrix) == len(logs)


def test_a_predicted_well_changes_nothing_and_is_matched_by_family_and_unit(tmp_path):
    logs, _ = planted_logs()
    engine, alone = study_of(tmp_path, logs)
    foreign = logs.assign(DTC=logs.DTC / 0.3048, NPHI=logs.NPHI * 100).rename(columns={"DTC": "AC", "NPHI": "NEU"})
    write_las(tmp_path / "b.las", foreign, "B", UNITS | {"AC": "us/m", "NEU": "%"})
    both = alone.updated({"wells": [alone.wells[0].model_dump(), {"name": "B", "logs": ["b.las"], "role": "predict"}]})
    assert engine.features(both).key == engine.features(alone).key
    np.testing.assert_array_equal(engine.facies_log(both, "B").numbers, engine.facies_log(alone, "A").numbers)
    assert not engine.unfamiliar(both, "B").mean() > 0.02


@pytest.mark.parametrize("algorithm", list(ALGORITHMS))
def test_a_well_logged_by_slightly_different_tools_is_predicted_rightly(tmp_path, algorithm):
    other, rock = planted_logs(1)
    other = other.assign(GR=other.GR * 1.1, NPHI=other.NPHI + 0.01)
    model, core = {"algorithm": algorithm, "k": 5}, {"core": write_core(tmp_path / "core.csv").name}
    engine, study = study_of(tmp_path, planted_logs()[0], other, well=core, model=model)
    study = study.updated({"wells.1.role": "predict"})
    named = np.array([facies.lithology for facies in engine.legend(study).facies])
    assert (named[engine.facies_log(study, "B").numbers - 1] == rock).mean() > 0.93


def test_rock_unlike_anything_fitted_is_flagged(tmp_path):
    other, _ = planted_logs(1)
    other.loc[400:449, ["RHOB", "NPHI", "DTC"]] = 1.3, 0.6, 135
    engine, study = study_of(tmp_path, planted_logs()[0], other)
    flagged = engine.unfamiliar(study.updated({"wells.1.role": "predict"}), "B")
    assert flagged[405:445].all()
    assert flagged[:390].mean() < 0.03


@pytest.mark.parametrize("path", ["log", "vsp"])
@pytest.mark.parametrize("hole", ["nulls", "rows"])
def test_no_facies_bed_enters_a_gap(tmp_path, path, hole):
    logs, _ = planted_logs()
    logs.loc[330:469, list(UNITS)] = np.nan
    resolution = {"path": path, "smoothing_m": 10, "step_m": 5, "wavelength_m": 8}
    engine, study = study_of(tmp_path, logs if hole == "nulls" else logs.dropna(), resolution=resolution)
    beds = engine.facies_log(study.updated({"facies.thinnest_bed_m": 4}), "A").beds()
    assert len(beds.number) > 3
    assert not ((beds.base_m > 1033.001) & (beds.top_m < 1046.999)).any()


@pytest.mark.parametrize("components", [None, 2])
def test_rows_that_lack_curves_are_classified_marked_and_less_certain(tmp_path, components):
    logs, _ = planted_logs()
    logs.loc[300:599, ["RHOB", "NPHI", "DTC"]] = np.nan
    engine, study = study_of(tmp_path, logs, features={"components": components})
    column = engine.facies_log(study, "A")
    assert np.flatnonzero(column.incomplete).tolist() == list(range(300, 600))
    assert (column.numbers[300:600] == column.numbers[:300]).mean() > 0.95
    assert column.probability[300:600].mean() < column.probability[:300].mean()


def test_an_edited_file_is_read_again(tmp_path):
    logs, _ = planted_logs()
    engine, study = study_of(tmp_path, logs)
    before = engine.features(study).key
    write_las(tmp_path / "A.las", logs.assign(GR=logs.GR[::-1].to_numpy()), "A")
    assert engine.features(engine.resolve(study)).key != before


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"features.curves": ["GR", "RHOBB"]}, "Did you mean 'RHOB'"),
        ({"features.curves": []}, "at least one"),
        ({"wells.0.role": "predict"}, "role 'fit'"),
        ({"wells.0.top_m": 5000.0}, "logs run from 1000"),
        ({"wells.0.logs": ["absent.las"]}, "absent.las"),
        ({"resolution.path": "vsp", "model.k": 12}, "12"),
        ({"features.components": 20}, "fewer components"),
    ],
)
def test_an_impossible_setting_is_refused_plainly(tmp_path, changes, words):
    engine, study = study_of(tmp_path, planted_logs()[0])
    with pytest.raises(InputError, match=words):
        engine.facies(study.updated(changes))


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    path = paper_a.write(tmp_path_factory.mktemp("demo"))
    engine = Engine(Cache(), path.parent)
    return engine, engine.resolve(read_study(path))


def test_the_demo_has_the_papers_shape_on_both_paths(demo):
    engine, study = demo
    assert engine.features(study).samples.matrix.shape == (12_751, 45)
    coarse = engine.features(study.updated({"resolution.path": "vsp"}))
    assert coarse.samples.matrix.shape == (86, 45)
    assert set(coarse.wells[0].depth_m) <= set(engine.vsp(study, study.names[0]).curves.depth_m)


@pytest.mark.parametrize("algorithm", ["kmeans", "gmm", "birch", "spectral"])
def test_a_row_of_the_scan_is_scikit_learns_verdict_on_the_facies_shown(demo, algorithm):
    engine, study = demo
    study = study.updated({"resolution.path": "vsp", "model.algorithm": algorithm, "scan": {"k_max": 8}})
    row, matrix = list(engine.scan(study))[-1], engine.features(study).samples.matrix
    shown = engine.facies_log(study, study.names[0]).numbers
    assert (row.k, len(set(shown))) == (8, 8)
    assert row.silhouette == pytest.approx(metrics.silhouette_score(matrix, shown), abs=1e-5)
    assert row.davies_bouldin == pytest.approx(metrics.davies_bouldin_score(matrix, shown))
    assert row.calinski_harabasz == pytest.approx(metrics.calinski_harabasz_score(matrix, shown))


def test_the_engine_needs_neither_dash_nor_plotly():
    code = (
        "import importlib, pkgutil, sys, core\n"
        "for found in pkgutil.walk_packages(core.__path__, 'core.'): importlib.import_module(found.name)\n"
        "print([name for name in ('dash', 'plotly', 'components', 'core.engine.engine') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "['core.engine.engine']"
