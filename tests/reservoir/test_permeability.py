import json
import tomllib
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

from benchmarks import reservoir as benchmark
from core.analysis.preparation.rebuilding import rebuilding
from core.analysis.preparation.stages import core_match
from core.analysis.reservoir.pay import well_properties
from core.analysis.reservoir.permeability import learned_permeability
from core.analysis.reservoir.plugs import plug_classes, plug_score, plug_score_at, pooled_plugs, transform_table
from core.analysis.statistics.profiles import describe
from core.analysis.statistics.variables import Variable
from core.base.cache import Cache
from core.base.errors import InputError
from core.engine.engine import Engine
from core.petrophysics.permeability_fit import Plugs, learn_permeability
from core.petrophysics.permeability_model import COLUMNS
from core.petrophysics.plug_transforms import fit_transforms, flow_zone_line, separation, winland_line
from core.prepare.steps.curve_edits import evaluate
from core.prepare.steps.rebuild import fit_rebuilding
from core.study.schema import parse_study
from core.study.toml import study_text
from core.wells.well import Curve, CurveSet
from tests.exports.commands import facieslab, rows_of, run, table, write_study
from tests.wells import planted_logs, study_of, write_las


def write_plugs(path, logs, seed=0, shift_m=0.0):
    """A plug every 0.3 m, with the porosity of the density log, and log k = -2 + 16 φ with 0.3 decades of noise."""
    random, rows = np.random.default_rng(seed), logs[logs.GR < 90].iloc[::3]
    porosity = np.maximum((2.7 - rows.RHOB) / 1.7 + random.normal(0, 0.003, len(rows)), 0.001)
    k = 10 ** (-2 + 16 * porosity + random.normal(0, 0.3, len(rows)))
    pd.DataFrame({"depth": rows.DEPTH - shift_m, "CPOR (%)": 100 * porosity, "CKH (mD)": k}).to_csv(path, index=False)
    return path.name


def made_plugs(log_k, count=600, seed=0):
    random = np.random.default_rng(seed)
    columns, codes = random.normal(size=(count, len(COLUMNS))), random.integers(1, 4, count)
    columns[:, COLUMNS.index("vsh")] = random.uniform(0, 0.3, count)
    columns[:, COLUMNS.index("mud")] = 0
    values = log_k(dict(zip(COLUMNS, columns.T, strict=True)), codes) + random.normal(0, 0.3, count)
    return Plugs(values, 0.2 - 0.05 * columns[:, 0], columns, codes, np.arange(count) % 6)


def test_flow_zone_and_winland_lines():
    # 100 mD at 20%: RQI = 0.7021 µm, FZI = 2.8085 µm, and R35 = 6.080 µm.
    assert flow_zone_line(2.8085, np.array(0.2)) == pytest.approx(100, rel=1e-3)
    assert winland_line(6.080, np.array(0.2)) == pytest.approx(100, rel=1e-3)


def test_a_facies_with_few_plugs_leans_on_the_pooled_fit():
    porosity = np.random.default_rng(0).uniform(0.05, 0.3, 2002)
    classes = np.r_[np.zeros(1000, int), np.ones(1000, int), 2, 2]
    log_k = np.choose(classes, [15 * porosity - 1, 10 * porosity - 2, np.full(2002, 3)])
    pooled, own = fit_transforms(porosity, log_k, classes)
    line = LinearRegression().fit(porosity[:, None], log_k)
    assert (pooled.intercept, pooled.slope) == pytest.approx((line.intercept_, line.coef_[0]))
    assert pooled.r_squared == pytest.approx(line.score(porosity[:, None], log_k))
    assert (own[0].slope, own[1].slope) == pytest.approx((15, 10), abs=0.05)
    at = porosity[-2:].mean()
    leaning, common = (each.intercept + each.slope * at for each in (own[2], pooled))
    assert common < leaning < (common + 3) / 2


def test_permeability_gets_geometric_and_harmonic_means():
    profile = describe(Variable("plug", "CKH", "mD", logarithmic=True), np.array([1, 100.0]), np.array([1, 1]), 1)
    assert profile.other_means[0] == pytest.approx([10, 200 / 101])


def test_classes_that_only_name_the_groups_separate_nothing():
    groups = np.arange(400) // 50
    values = groups + np.random.default_rng(0).normal(0, 0.1, 400)
    assert separation(values, groups, groups) == pytest.approx(0)
    assert separation(values, groups, np.arange(400) % 5) > 0.98


@pytest.mark.parametrize(
    ("truth", "method"),
    [
        (lambda logs, codes: -logs["density"], "regression"),
        (lambda logs, codes: -logs["density"] + codes, "transforms"),
        (lambda logs, codes: -logs["density"] + logs["sonic"], "regression"),
    ],
)
def test_the_regression_is_chosen_unless_another_method_clearly_beats_it(truth, method):
    model, _ = learn_permeability(made_plugs(truth))
    fresh = made_plugs(truth, count=3000, seed=1)
    found = model.estimate(fresh.columns, fresh.codes)
    assert model.method == method
    assert 0.75 < np.mean((found.p10 < 10**fresh.log_k) & (10**fresh.log_k < found.p90)) < 0.85


def test_a_groups_own_plugs_shape_nothing_in_its_held_out_values():
    plugs = made_plugs(lambda logs, codes: logs["sonic"] + codes)
    for method in ("line", "transforms", "regression"):
        own = plugs.groups == 2
        changed = Plugs(plugs.log_k + 5 * own, plugs.porosity + 0.1 * own, plugs.columns, plugs.codes, plugs.groups)
        before, after = (learn_permeability(each, method)[1] for each in (plugs, changed))
        assert after[own] == pytest.approx(before[own])
        assert after[~own] != pytest.approx(before[~own])


def test_extrapolation_is_marked_and_mud_is_tight():
    model, _ = learn_permeability(made_plugs(lambda logs, codes: 2 - 0.2 * logs["density"] + logs["sonic"]))
    columns = np.zeros((4, len(COLUMNS)))
    columns[:, COLUMNS.index("vsh")] = 0.2, 0.2, 0.95, 0.2
    columns[1, 0], columns[3, COLUMNS.index("sonic")] = 9, np.nan
    found = model.estimate(columns, np.ones(4, int))
    assert found.extrapolated.tolist() == [0, 1, 1, 0]
    assert model.estimate(columns, np.full(4, 9)).extrapolated.all()
    assert found.value[2] <= 0.011
    # Without its sonic a depth falls back on the other logs, whose margins are wider.
    assert found.p90[3] / found.p10[3] > 10 * found.p90[0] / found.p10[0]


def columns_of(**values):
    columns = np.zeros((len(next(iter(values.values()))), len(COLUMNS)))
    for name, each in values.items():
        columns[:, COLUMNS.index(name)] = each
    return columns


def test_laminated_rock_keeps_its_sand_and_massive_mud_is_tight_however_light():
    model, _ = learn_permeability(made_plugs(lambda logs, codes: 2 - 0.5 * logs["density"]), "line")
    # Clean sand; laminae beside a sand; laminae that dip from the mud; massive mud; and very light laminated mud.
    columns = columns_of(
        density=[0, 1, 1, -3, -3],
        vsh=[0.1, 0.625, 0.625, 0.625, 0.625],
        mud=[0, 1, 1, 1, 1],
        cleanest=[0.1, 0.1, 0.6, 0.6, 0.1],
        dip=[0, 0, 0.3, 0, 0],
    )
    found = model.estimate(columns, np.ones(5, int))
    assert found.net_fraction == pytest.approx([1, 0.5, 0.5, 0, 0.5])
    assert found.value == pytest.approx([100, 10**1.5 / 2, 10**1.5 / 2, 0.01, 50], rel=0.1)
    assert max(found.mean[3:].max(), found.p90[3:].max()) < 100


@pytest.mark.parametrize("seed", range(3))
def test_the_mean_sums_to_the_kh_of_fresh_plugs_and_p90_stays_under_the_best_plug(seed):
    def scattered(seed, count):
        random = np.random.default_rng(seed + 100)
        return made_plugs(lambda logs, _: 1 - 0.4 * logs["density"] + random.normal(0, 0.5, count), count, seed)

    plugs, fresh = scattered(seed, 2000), scattered(seed + 10, 20000)
    model, _ = learn_permeability(plugs)
    found, measured = model.estimate(fresh.columns, fresh.codes), np.sum(10**fresh.log_k)
    assert found.value.sum() < 0.5 * measured
    assert found.mean.sum() == pytest.approx(measured, rel=0.25)
    assert model.estimate(10 * fresh.columns, fresh.codes).p90.max() <= 10 ** plugs.log_k.max() * 1.001
    assert model.scores[-1].kh_ratio == pytest.approx(1, rel=0.25)


def test_a_few_wild_plugs_do_not_tilt_the_regression():
    plugs = made_plugs(lambda logs, codes: -logs["density"])
    wild = replace(plugs, log_k=np.where(plugs.columns[:, 0] > 1.9, 4, plugs.log_k))
    line, regression = (
        learn_permeability(wild, each)[0].predictors[0].line.slopes[0] for each in ("line", "regression")
    )
    assert abs(regression + 1) < 0.1 < abs(line + 1)


def test_plugs_alone_match_a_core_score_the_facies_and_suggest_k(tmp_path):
    logs = planted_logs()[0]
    engine, study = study_of(tmp_path, logs, well={"plugs": write_plugs(tmp_path / "plugs.csv", logs, shift_m=2.4)})
    match = core_match(engine, study, "A")
    assert (match.method, match.shift_m, match.doubtful) == ("plug porosity", pytest.approx(2.4, abs=0.15), False)
    matched = study.updated({"wells.0.core_shift_m": 2.4})
    assert plug_score(engine, matched).permeability > 0.9 > plug_score(engine, study).permeability
    assert plug_score_at(engine, matched, 3) > 0.9
    transforms = transform_table(pooled_plugs(engine, matched), *plug_classes(engine, matched, "facies"))
    assert transforms.iloc[-1][["a", "b"]].tolist() == pytest.approx([-2, 16], rel=0.05)


def test_a_predicted_wells_plugs_teach_nothing_and_apply_gives_the_same_log(tmp_path):
    wells = []
    for seed, name in enumerate("AB"):
        logs = planted_logs(seed)[0]
        files = write_las(tmp_path / f"{name}.las", logs, name).name, write_plugs(tmp_path / f"{name}.csv", logs, seed)
        wells.append({"logs": files[0], "plugs": files[1], "role": ("fit", "predict")[seed]})
    tables = {"permeability": {}, "pay": {}, "prepare": {"volumes": {"rw": 0.05}}}
    run(write_study(tmp_path, wells, **tables), tmp_path / "run")
    facieslab("apply", tmp_path / "run/model.json", tmp_path / "B.las", "--out", tmp_path / "applied")
    for file in ("properties.csv", "zones.csv"):
        assert rows_of(tmp_path / "applied" / file, "B") == rows_of(tmp_path / "run" / file, "B") != []
    plugs = table(tmp_path / "run/prepared/plugs.csv").query("well == 'B'")
    both = plugs.merge(table(tmp_path / "run/properties.csv"), on=["well", "depth_m"])
    assert np.log10(both["CKH (mD)"] / both.permeability_md).std() < 0.35

    del wells[1]["plugs"]
    run(write_study(tmp_path, wells, **tables), tmp_path / "without")
    assert rows_of(tmp_path / "without/properties.csv", "B") == rows_of(tmp_path / "run/properties.csv", "B")

    model = json.loads((tmp_path / "run/model.json").read_text())
    model["reservoir"]["model"]["predictors"][0]["columns"] = ["colour"]
    (tmp_path / "damaged.json").write_text(json.dumps(model))
    assert (
        "damaged"
        in facieslab("apply", tmp_path / "damaged.json", tmp_path / "B.las", "--out", tmp_path / "no", code=2).error
    )


def test_permeability_without_plugs_says_what_to_do(tmp_path):
    with pytest.raises(InputError, match="Add plugs"):
        learned_permeability(*study_of(tmp_path, planted_logs()[0]))


def test_a_log_that_a_well_lacks_is_learned_from_the_others(tmp_path):
    lacking = planted_logs(seed=2)[0]
    engine, study = study_of(tmp_path, planted_logs(0)[0], planted_logs(1)[0], lacking.drop(columns=["DTC", "NPHI"]))
    fit = rebuilding(engine, study, "DTC", "C")
    assert fit.by_well
    assert fit.far.r_squared > 0.9
    assert np.abs(evaluate(engine.whole(study, "C").logs, fit.expression) - lacking.DTC).mean() < 4
    filled = study.updated({"prepare.steps": [{"kind": "rebuild", "curve": "DTC", "expression": fit.expression}]})
    curves = engine.whole(filled, "C").logs.curves
    assert (curves["DTC"].unit, set(curves["DTC_SYN_FLAG"].values)) == ("µs/ft", {1})
    assert rebuilding(engine, filled, "DTC", "C") == fit


@pytest.mark.thorough
def test_real_plugs_are_predicted_blind_and_kh_matches_the_median_well(real_data, tmp_path):
    engine = Engine(Cache(), real_data)
    volve, uk = (
        list(benchmark.volve_folds(engine, tmp_path)),
        list(benchmark.well_folds(engine, benchmark.uk_study(engine))),
    )
    for folds in (volve, uk):
        fit, within, _ = benchmark.blind_score(engine, folds)
        assert fit > max(0.55, benchmark.plain_line_score(engine, folds))
        assert 0.74 <= within <= 0.85
    assert 1 / 1.5 < np.divide(*benchmark.blind_kh(engine, volve).sum(axis=1)) < 1.5
    for folds in (uk, benchmark.well_folds(engine, benchmark.costa_study(engine))):
        assert 1 / 1.5 < np.median(np.divide(*benchmark.blind_kh(engine, folds))) < 1.5


def test_volumes_are_near_the_operators_in_volve(real_data):
    found = benchmark.against_operator(Engine(Cache(), real_data))
    assert found["Shale volume"][1] < 0.11
    assert found["Total porosity"][1] < 0.025
    assert found["Saturation"][1] < 0.09


def test_permeability_can_be_clustered_and_is_the_same_log(tmp_path):
    logs = planted_logs()[0]
    plugs = {"plugs": write_plugs(tmp_path / "plugs.csv", logs)}
    engine, study = study_of(tmp_path, logs, well=plugs, permeability={"method": "regression"})
    study = study.updated({"prepare.steps": [{"kind": "volumes"}]})
    step = {"kind": "volumes", "permeability": learned_permeability(engine, study).model.of_logs_alone()}
    study = study.updated({"prepare.steps": [step], "features.curves": ["PERM_CALC", "VSH_CALC", "AI"]})
    assert parse_study(tomllib.loads(study_text(study))) == study
    assert engine.features(study).names == ("log PERM_CALC", "VSH_CALC", "AI")
    shown = well_properties(engine, study, "A").permeability.value
    assert engine.curves(study, "A").curves["PERM_CALC"].values == pytest.approx(shown)


def test_a_log_that_bends_is_rebuilt_by_a_curved_formula_that_scores_as_it_says():
    def well(seed):
        gamma, sonic = np.random.default_rng(seed).uniform([20, 60], [120, 140], (500, 2)).T
        density = 2.9 - sonic / 200 + (gamma - 70) * (sonic - 100) / 1e4
        parts = ("GR", "gAPI", gamma), ("DTC", "µs/ft", sonic), ("RHOB", "g/cm³", density)
        return CurveSet(1000 + np.arange(500.0), {part[0]: Curve(*part) for part in parts})

    wells, new = [well(0), well(1)], well(2)
    assert fit_rebuilding(wells, "RHOB", new, may_curve=False).far.r_squared < 0.8
    fit = fit_rebuilding(wells, "RHOB", new)
    assert fit.far.r_squared > 0.99
    ended = {name: replace(new.curves[name], values=new.curves[name].values.copy()) for name in ("GR", "RHOB")}
    for curve in ended.values():
        curve.values[-20:] = np.nan
    ended["RT"] = Curve("RT", "ohm·m", np.ones(500))
    assert fit_rebuilding(wells, "RHOB", replace(new, curves=new.curves | ended)) == fit
    assert np.abs(evaluate(new, fit.expression) - new.curves["RHOB"].values).mean() < 0.002
