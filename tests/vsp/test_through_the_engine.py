"""From files to facies and a velocity model: the demo, uniform rock, planted layers and real surveys."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import adjusted_rand_score

from core.analysis.scoring.checks import checks
from core.analysis.seismic.vsp_results import range_table, shot_table, velocity_model, velocity_table, vsp_table
from core.base.cache import Cache
from core.commands.demo import paper_a
from core.commands.demo.silurian import RECEIVERS_M
from core.engine.engine import Engine
from core.study.schema import parse_study
from core.vsp.attributes import vsp_attributes
from core.vsp.rays import trace
from core.vsp.settings import VspSettings
from core.vsp.velocity_model import build_model
from core.wells.seismic import Checkshot, Layers
from core.wells.trajectory import true_vertical_depth
from core.workspace.study_file import read_study

WELL = paper_a.WELL


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    path = paper_a.write(tmp_path_factory.mktemp("demo"))
    engine = Engine(Cache(), path.parent)
    return engine, engine.resolve(read_study(path))


def test_the_demo_has_the_papers_shape_and_is_repeatable(demo, tmp_path):
    engine, study = demo
    assert engine.features(study).samples.matrix.shape == (12_751, 45)
    vsp = engine.vsp(study, WELL)
    assert (vsp.gather.time_s.shape, vsp.unresolved) == ((31, 96), ())
    published = engine.resolve(read_study(engine.root / "paper_a_published.toml"))
    assert engine.features(published).samples.matrix.shape == (12_751, 45)
    for path in paper_a.write(tmp_path).parent.glob("*.*"):
        assert path.read_bytes() == (engine.root / path.name).read_bytes()
        assert "synthetic" in (path.name + path.read_text(encoding="utf-8")).lower()


def test_the_default_recipe_follows_the_demos_rock_better_than_the_published_one(demo):
    engine, study = demo
    published = engine.resolve(read_study(engine.root / "paper_a_published.toml"))
    default_ari, published_ari = (
        adjusted_rand_score(engine.core_rows(each).codes, engine.fit(each).labels) for each in (study, published)
    )
    assert default_ari > published_ari + 0.1
    assert [target.found for target in checks(engine, study.updated({"model.k": 12}), WELL).targets] == [True, True]


def test_the_demos_tables(demo):
    engine, study = demo
    table = vsp_table(engine, study)
    assert ",".join(table) == "well,depth_m,vp_zero_offset,vp0,delta,eta,vp0_sd,delta_sd,eta_sd"
    assert len(table.dropna()) == 96
    shots = shot_table(engine.vsp(study, WELL).gather).set_index("shot")
    assert_allclose(shots.loc[["1010", "1310"], ["offset_m", "mean_inclination_deg"]], [[177, 4], [4032, 59]], atol=3)
    ranges = range_table(engine, study, WELL).set_index("feature")
    assert len(ranges) == 15
    assert_allclose(ranges.loc["DTP", ["minimum", "maximum"]].astype(float), [63, 86], atol=5)


def test_the_demos_facies_model_fits_the_picks_better_than_the_initial_model(demo):
    engine, study = demo
    model, table = velocity_model(engine, study, WELL), velocity_table(engine, study)
    assert model.misfit.rms_ms < model.initial_misfit.rms_ms / 2
    assert model.misfit.within_rms_ms < model.initial_misfit.within_rms_ms / 2
    assert_allclose(table.top_m[1:], table.base_m[:-1])
    assert (table.base_m - table.top_m).min() >= study.vsp.thinnest_layer_m - 1e-3
    assert table[["vp", "vs", "delta", "eta"]].notna().all(axis=None)


@pytest.mark.parametrize("path", ["log", "vsp"])
def test_uniform_rock_is_sliced_by_depth_under_the_published_recipe_alone(medium, tmp_path, path):
    random = np.random.default_rng(3)
    paper_a.walkaway_picks(medium(), random, 5e-4, 1.0).to_csv(tmp_path / "picks.csv", index=False)
    depth = np.arange(2400, 3825.1, 0.5)
    sonic = np.array([76.2, 153.4, 151.4]) * (1 + 0.01 * random.normal(size=(len(depth), 3)))
    columns = ["depth_m", "DTP (us/ft)", "DTSX (us/ft)", "DTSY (us/ft)"]
    pd.DataFrame(np.c_[depth, sonic], columns=columns).to_csv(tmp_path / "sonic.csv", index=False)
    engine, shares = Engine(Cache(), tmp_path), {}
    for recipe in ("auto", "published"):
        well = {"name": "Uniform", "logs": "sonic.csv", "vsp": "picks.csv"}
        settings = {"features": {"recipe": recipe}, "resolution": {"path": path}, "model": {"k": 4}}
        study = parse_study({"format": 2, "wells": [well], **settings})
        shares[recipe] = checks(engine, study, "Uniform").depth_share
        assert any(column.from_vsp for column in engine.clustered_curves(study)) == (recipe == "published")
    assert shares["published"] > 0.85
    assert shares["auto"] < 0.45


def planted(medium):
    cover = medium(0.05, 0.10)
    beds = np.array([(2797.5, 4400, 2200, 0.05, 0.10), (3202.5, 3700, 1850, 0.05, 0.10)]).T
    return Layers(*(np.r_[above, below] for above, below in zip(vars(cover).values(), beds, strict=True)))


@pytest.mark.parametrize("initial", [True, False])
def test_planted_layers_come_back_and_predict_the_picks(synthetic_well, medium, initial):
    well = replace(synthetic_well(planted(medium)), velocity_model=medium() if initial else None)
    edges = np.array([2400, 2797.5, 3202.5, 3825])
    model = build_model(well, vsp_attributes(well, VspSettings()), edges[:-1], edges[1:], np.array([1, 2, 1]), 300)
    assert_allclose([model.layers.vp, 2 * model.layers.vs], [[4000, 4400, 3700]] * 2, rtol=0.002)
    assert_allclose([model.layers.delta, model.layers.eta], [[0.05] * 3, [0.10] * 3], atol=0.01)
    assert model.misfit.within_rms_ms < 0.5
    assert model.initial_misfit.within_rms_ms > 3 if initial else model.initial_misfit is None


def test_an_initial_model_of_the_reservoir_alone_is_given_a_cover(synthetic_well, medium):
    reservoir = Layers(*np.array([[2400.0], [4000], [np.nan], [0.05], [0.10]]))
    well = replace(synthetic_well(receivers=RECEIVERS_M[:20]), velocity_model=reservoir)
    model = build_model(well, vsp_attributes(well, VspSettings()), *np.array([[2400], [2700], [1]]), 300)
    assert max(model.initial_misfit.rms_ms, model.misfit.rms_ms) < 1


def test_a_drifting_sonic_is_corrected_and_a_gap_stays_a_gap(synthetic_well, medium):
    time = 1.04 * trace(planted(medium), np.zeros(1), RECEIVERS_M).time_s
    well = replace(synthetic_well(planted(medium)), walkaway=None, checkshot=Checkshot(RECEIVERS_M, time))
    top, base = np.array([2400, 2797.5, 3400]), np.array([2797.5, 3202.5, 3825])
    model = build_model(well, vsp_attributes(well, VspSettings()), top, base, np.array([1, 2, 1]), 300)
    assert_allclose(1.04 * model.layers.vp, [4000, 4400, 3700], rtol=0.001)
    assert_allclose([model.top_m, model.base_m], [top, base])
    assert np.isnan(model.layers.delta).all()
    assert model.misfit.rms_ms < 0.3


def real(real_data, **files):
    engine = Engine(Cache(), real_data)
    study = engine.resolve(parse_study({"format": 2, "wells": [files]}))
    return engine, study, study.names[0]


def assert_clusters_at_both_resolutions(engine, study, name):
    for path in ("log", "vsp"):
        variant = study.updated({"resolution.path": path, "model.k": 4})
        usual = [column.name for column in engine.clustered_curves(variant)]
        assert "VP_ZO" not in usual
        variant = variant.updated({"features.curves": [*usual, "VP_ZO"]})
        column = engine.facies_log(variant, name)
        assert set(column.numbers) - {0} == {1, 2, 3, 4}
        # Uniform layers keep the time through each, so what is left is under 1% of the time through them all.
        model = velocity_model(engine, variant, name)
        through_ms = 1000 * ((model.vertical_base_m - model.layers.top_m) / model.layers.vp).sum()
        assert model.misfit.within_rms_ms < 0.01 * through_ms
    assert np.isin(column.depth_m, engine.vsp(study, name).curves.depth_m).all()


def test_torosa_ties_to_its_sonic_and_clusters(real_data):
    engine, study, name = real(real_data, logs="torosa/Torosa1LDecim.LAS", vsp="torosa/Torosa1_checkshot.csv")
    tie = engine.vsp(study, name).tie
    assert tie.correlation == pytest.approx(0.89, abs=0.015)
    assert tie.median_ratio == pytest.approx(0.988, abs=0.004)
    assert_clusters_at_both_resolutions(engine, study, name)


def test_volve_ties_to_its_sonic_through_its_deviation_survey_and_clusters(real_data):
    files = {"vsp": "volve/volve_checkshot_15_9_19A.txt", "survey": "volve/volve_path_15_9-19_A.txt"}
    engine, study, name = real(real_data, name="15/9-19 A", logs="volve/15_9-19.csv", **files)
    tie, times = engine.vsp(study, name).tie, engine.vsp(study, name).times
    top, base = true_vertical_depth(engine.prepared(study, name).survey, np.array([tie.top_m[0], tie.base_m[-1]]))
    assert_allclose([top, base], [2754.6, 3272], atol=0.2)
    # The reference figures start at the top of the sonic, 2745 m, and the tie at the first level below it.
    head_s = (
        (top - 2745)
        * np.array([tie.sonic_s[0], tie.seismic_s[0]])
        / np.diff(times.vertical_m)[times.depth_m[:-1] == tie.top_m[0]]
    )
    assert_allclose(1000 * (head_s + np.array([tie.sonic_s.sum(), tie.seismic_s.sum()])), [140.0, 144.0], atol=0.4)
    assert_clusters_at_both_resolutions(engine, study, name)
