"""The default recipe on synthetic wells whose rocks are known, and on the real ones."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.metrics import adjusted_rand_score, cohen_kappa_score

from core.base.errors import InputError
from core.prepare.recipe.sampling import Sampled
from core.prepare.recipe.scaling import fit_scaling, recipe_steps, scale
from core.prepare.recipe.selection import FeatureCurve
from core.prepare.recipe.settings import FeatureSettings
from tests.wells import study_of

CURVES = ["GR", "RHOB", "NPHI", "DTC", "RDEP"]
# Sand and shale overlap in every curve but gamma ray, so a fault in normalising it cannot hide.
SAND, SHALE, HOT_SHALE = [45, 2.27, 0.25, 97, 2.0], [100, 2.38, 0.36, 104, 1.8], [220, 2.38, 0.36, 104, 1.8]
COAL = [40, 1.4, 0.55, 135, 40]
NOISE = np.array([0.06, 0.02, 0.1, 0.06, 0.15])
COLUMNS = (
    FeatureCurve("GR", "gAPI", "gamma", "logs"),
    FeatureCurve("RHOB", "g/cm³", "density", "logs"),
    FeatureCurve("NPHI", "v/v", "neutron", "logs"),
    FeatureCurve("DTC", "µs/ft", "sonic", "sonic"),
    FeatureCurve("RDEP", "ohm·m", "deep", "logs", logarithm=True),
)


def logs_of(beds, seed=0, bed_m=20, gain=1):
    """Beds at a step of 0.5 m. `LITH` is 1 in sand and 2 in shale."""
    values = np.repeat(np.array(beds, dtype=float), 2 * bed_m, axis=0)
    lithology = np.where(values[:, 0] == SAND[0], 1, 2)
    logs = pd.DataFrame(values * (1 + NOISE * np.random.default_rng(seed).normal(size=values.shape)), columns=CURVES)
    logs.insert(0, "DEPTH", 1000 + 0.5 * np.arange(len(logs)))
    return logs.assign(GR=logs.GR * gain, LITH=lithology)


MIXED = [SAND, SHALE, SHALE] * 10


def predicted_sand(folder, logs, **features):
    """Which rows of a predicted well are called sand, by a model of interbedded sand and shale."""
    tables = {"model": {"k": 4}, "features": {"curves": CURVES} | features}
    engine, study = study_of(folder, logs_of(MIXED, seed=9), logs, well={"core_curve": "LITH"}, **tables)
    study = study.updated({"wells.1.role": "predict"})
    sandy = np.array([facies.lithology == "1" for facies in engine.legend(study).facies])
    return sandy[engine.facies_log(study, "B").numbers - 1]


@pytest.mark.parametrize("curves", [CURVES, ["GR", "DTC", "RDEP"], ["GR"]])
@pytest.mark.parametrize("beds", [2, 40])
def test_a_shale_well_gets_no_sand_and_a_clean_well_no_shale(tmp_path, curves, beds):
    assert predicted_sand(tmp_path, logs_of([SHALE] * beds), curves=curves).mean() < 0.01
    assert predicted_sand(tmp_path, logs_of([SAND] * beds, seed=1), curves=curves).mean() > 0.99


def test_a_shale_well_gets_no_sand_with_a_weak_tool_beside_a_hot_shale_or_without_a_neutron_log(tmp_path):
    assert predicted_sand(tmp_path, logs_of([SHALE] * 30, gain=0.6)).mean() < 0.01
    assert predicted_sand(tmp_path, logs_of([SHALE] * 15 + [HOT_SHALE] * 5 + [SHALE] * 15)).mean() < 0.01
    assert predicted_sand(tmp_path, logs_of([SHALE] * 30).drop(columns="NPHI")).mean() < 0.01


def test_a_thick_sand_within_a_well_stays_sand(tmp_path):
    logs = logs_of([SHALE] * 10 + [SAND] * 30 + [SHALE] * 10)
    assert (predicted_sand(tmp_path, logs) == (logs.LITH == 1)).mean() > 0.98


@pytest.mark.parametrize("gain", [0.5, 2, np.repeat([0.45, 1.3], 1200)], ids=["weak", "strong", "cased above"])
def test_a_badly_calibrated_gamma_ray_is_read_rightly_only_with_the_shale_line(tmp_path, gain):
    logs = logs_of(MIXED * 2, gain=gain)
    assert (predicted_sand(tmp_path, logs, separations=False) == (logs.LITH == 1)).mean() > 0.97
    assert (predicted_sand(tmp_path, logs, separations=False, shale_line=False) == (logs.LITH == 1)).mean() < 0.95


@pytest.mark.parametrize("curves", [CURVES, ["GR", "RHOB"]])
@pytest.mark.parametrize("bed_m", [2, 100])
def test_one_well_alone_gives_back_its_rocks(tmp_path, curves, bed_m):
    silt, lime = [72, 2.45, 0.25, 80, 6], [20, 2.65, 0.05, 55, 100]
    logs = logs_of([SAND, silt, SHALE, lime], bed_m=bed_m)
    logs[CURVES] = (3 * logs.groupby(logs.index // (2 * bed_m))[CURVES].transform("mean") + logs[CURVES]) / 4
    tables = {"model": {"k": 4}, "features": {"curves": curves}, "resolution": {"smoothing_m": 0}}
    engine, study = study_of(tmp_path, logs, **tables)
    assert adjusted_rand_score(logs.index // (2 * bed_m), engine.fit(study).labels) > 0.99


def test_shuffled_labels_change_no_facies_and_a_predicted_well_changes_nothing(tmp_path):
    logs, other = logs_of(MIXED), logs_of(MIXED, seed=1)
    shuffled = logs.assign(LITH=np.random.default_rng(0).permutation(logs.LITH))
    found = []
    for first, second in ((logs, other), (shuffled, other), (logs, other.assign(GR=3 * other.GR))):
        engine, study = study_of(tmp_path, first, second, well={"core_curve": "LITH"}, model={"k": 6})
        study = study.updated({"wells.1.role": "predict"})
        found.append([engine.facies_log(study, name).numbers.tolist() for name in "AB"])
    assert found[0] == found[1]
    assert found[0][0] == found[2][0]


def test_a_spike_takes_a_facies_only_if_extremes_are_not_limited(tmp_path):
    logs = logs_of(MIXED)
    logs.loc[300, "GR"] = 1900
    engine, study = study_of(tmp_path, logs, resolution={"smoothing_m": 0})
    assert np.bincount(engine.fit(study).labels).min() > 100
    assert np.bincount(engine.fit(study.updated({"features.limit_extremes": False})).labels).min() == 1


def test_each_listed_step_does_something_and_without_them_all_the_recipe_is_the_published_one(tmp_path):
    logs = logs_of(MIXED)
    logs.loc[300, "GR"], logs.loc[500:520, "DTC"] = 1900, np.nan
    logs.loc[700:705, CURVES] = COAL
    logs.loc[1000:, CURVES] = logs.loc[1000:, CURVES] * 0.02 + [12, 2.6, 0.03, 52, 200]
    logs["CALI"] = 8.5
    logs.loc[860:880, ["CALI", "RHOB"]] = 13, 1.9
    engine, study = study_of(tmp_path, logs, resolution={"smoothing_m": 0}, features={"fluid": "keep"})

    def matrix(**changes):
        return engine.features(study.updated({f"features.{key}": to for key, to in changes.items()})).wells[0].matrix

    off = {step.key: False for step in recipe_steps(engine.clustered_curves(study))}
    assert " ".join(off) == "logarithm separations shale_line mixed_rocks rare_rocks washouts limit_extremes incomplete"
    for key in off:
        assert not np.array_equal(matrix(**{key: False}), matrix(), equal_nan=True), key
    complete = logs[CURVES].dropna()
    expected = ((complete - complete.mean()) / complete.std(ddof=0)).reindex(logs.index)
    np.testing.assert_allclose(matrix(recipe="published"), expected, atol=1e-9)
    np.testing.assert_allclose(matrix(**off), expected, atol=1e-9)


def test_a_family_of_no_weight_has_no_say_and_an_unknown_one_is_refused(tmp_path):
    engine, study = study_of(tmp_path, logs_of(MIXED), features={"weights": {"sonic": 0}})
    features = engine.features(study)
    silent = [name for name, values in zip(features.names, features.samples.matrix.T, strict=True) if not values.any()]
    assert silent == ["DTC", "RHOB-DTC"]
    with pytest.raises(InputError, match="Did you mean 'sonic'"):
        engine.features(study.updated({"features.weights": {"sonics": 2}}))


@given(
    arrays(float, st.tuples(st.integers(0, 30), st.just(5)), elements=st.floats(0, 300) | st.just(np.nan)),
    st.sampled_from([0.1, 15, 5000]),
    st.sets(st.integers(0, 4), min_size=1).map(sorted),
)
def test_any_well_scales_to_finite_rows_wherever_it_is_complete(values, step, chosen):
    def sampled(rows):
        depth = step * np.arange(len(rows))
        return Sampled("A", depth, depth, depth, rows[:, chosen])

    well, columns = sampled(values), tuple(COLUMNS[at] for at in chosen)
    complete = np.isfinite(well.values).all(axis=1)
    for fitted_wells in [[sampled(np.array([SAND, SHALE], dtype=float))], *([[well]] if complete.sum() > 1 else [])]:
        scaled = scale(well, fit_scaling(fitted_wells, columns, FeatureSettings()))
        assert (np.isfinite(scaled).all(axis=1) == complete).all()


def test_blind_force_wells_agree_better_than_under_z_scores(real_data):
    from benchmarks.agreement import force_wells, notebook, ours

    wells = force_wells(real_data / "force")
    found, baseline = np.full((2, len(wells.rock)), -1)
    for fold in range(4):
        blind = np.arange(20) % 4 == fold
        rows = blind[wells.well]
        found[rows], baseline[rows] = ours(wells, blind, 0, k=16)[rows], notebook(wells, blind, 0, k=16)[rows]
    labelled = wells.rock >= 0
    scored = labelled & wells.complete
    kappa, plain = (cohen_kappa_score(wells.rock[scored], each[scored]) for each in (found, baseline))
    assert kappa > max(plain + 0.05, 0.47)
    assert (found[labelled] >= 0).mean() > 0.97
