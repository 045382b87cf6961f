"""The scores against scikit-learn's, and the scorecard against planted answers."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from core.analysis.scoring.against_k import CORE, INFORMATION, KAPPA, STABILITY, measure_at, measure_for
from core.analysis.scoring.scorecard import headline, scorecard, scorecard_summary
from core.drawing.tracks.well import facies_columns
from core.stats.agreement import adjusted_rand, contingency, kappa, nearest_distance, normalised_information
from tests.wells import ROCKS, planted_logs, study_of, write_core

SHARP = {"resolution": {"smoothing_m": 0}}
labellings = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=60).map(np.array)


@given(labellings)
def test_ari_and_nmi_equal_scikit_learns(pairs):
    table = contingency(*pairs.T, (5, 5))
    assert adjusted_rand(table) == pytest.approx(metrics.adjusted_rand_score(*pairs.T), abs=1e-12)
    assert normalised_information(table) == pytest.approx(metrics.normalized_mutual_info_score(*pairs.T), abs=1e-12)


@given(labellings)
def test_kappa_equals_scikit_learns_with_unnamed_answers_counted_wrong(pairs):
    truth, answer = pairs[:, 0] % 4, pairs[:, 1]
    found = kappa(contingency(truth, answer, (4, 5)))
    if len({*truth, *answer}) == 1:
        assert found is None
    else:
        assert found == pytest.approx(metrics.cohen_kappa_score(truth, answer), abs=1e-12)


def test_ari_of_a_basin_does_not_overflow():
    assert adjusted_rand(np.array([[3, 1], [1, 3]], dtype=np.int32) * 10**8) == pytest.approx(0.25, abs=1e-6)


def test_nearest_distance():
    assert nearest_distance(np.array([0.0, 4, 5, 20]), np.array([1.0, 5])).tolist() == [1, 1, 0, 15]
    assert nearest_distance(np.array([3.0]), np.empty(0)).tolist() == [np.inf]


def core_file(folder, name, rocks, top=1000.0):
    tops = top + 10 * np.arange(len(rocks))
    pd.DataFrame({"top": tops, "base": tops + 10, "lithology": rocks}).to_csv(folder / name, index=False)
    return name


def test_facies_that_match_the_core_score_perfectly(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0], well={"core": write_core(tmp_path / "c.csv").name}, **SHARP)
    card = scorecard(engine, study)
    assert (card.ari, card.nmi, card.coverage) == pytest.approx((1, 1, 1))
    assert (card.held_out.kappa, card.held_out.accuracy, card.held_out.commonest_accuracy) == pytest.approx(
        (1, 1, 1 / 3)
    )
    assert "depth blocks" in card.held_out.basis and "in-sample" in card.in_sample.basis
    assert card.held_out.recall == dict.fromkeys(ROCKS, 1)
    assert (card.boundaries.core_to_facies_m, card.boundaries.core_beds, card.boundaries.facies_beds) == (0, 9, 9)
    assert headline(engine.facies_log(study, "A"), engine.prepared(study, "A"), study.scheme) == pytest.approx(1)
    summary = json.loads(json.dumps(scorecard_summary(card), allow_nan=False))
    assert sorted(np.ravel(summary["contingency"]["counts"])) == [0] * 6 + [300] * 3


def test_the_figure_above_a_column_is_the_scorecards_under_a_scheme(tmp_path):
    scheme = {"facies": [{"code": 1, "core": ["sandstone", "limestone"]}, {"code": 2, "core": ["shale"]}]}
    well = {"core": write_core(tmp_path / "c.csv").name}
    engine, study = study_of(tmp_path, planted_logs()[0], well=well, scheme=scheme, model={"k": 3}, **SHARP)
    assert scorecard(engine, study).wells[0].ari == pytest.approx(1)
    assert facies_columns(engine, study, "A")[0].subtitle == "ARI 1.00"


def test_a_shifted_core_shows_as_that_boundary_error(tmp_path):
    well = {"core": write_core(tmp_path / "c.csv").name, "core_shift_m": 1.5}
    card = scorecard(*study_of(tmp_path, planted_logs()[0], well=well, **SHARP))
    assert (card.boundaries.core_to_facies_m, card.boundaries.facies_to_core_m) == pytest.approx((1.5, 1.5))
    assert card.in_sample.accuracy == pytest.approx(1 - 8 * 15 / 885)


def test_a_name_that_only_its_own_core_gives_earns_nothing_held_out(tmp_path):
    """Both wells have the same three rocks, but B's core calls the sandstone "grit"."""
    engine, study = study_of(tmp_path, planted_logs(0)[0], planted_logs(1, rows=600)[0], **SHARP)
    study = study.updated(
        {
            "wells.0.core": core_file(tmp_path, "a.csv", [*ROCKS] * 3),
            "wells.1.core": core_file(tmp_path, "b.csv", ["grit", "limestone", "shale"] * 2),
        }
    )
    card = scorecard(engine, study)
    assert "held-out wells" in card.held_out.basis
    assert card.held_out.recall == {"grit": 0, "limestone": 1, "sandstone": 0, "shale": 1}
    assert card.in_sample.recall == {"grit": 0, "limestone": 1, "sandstone": 1, "shale": 1}
    assert measure_at(engine, study, 3, KAPPA) == pytest.approx(card.held_out.kappa)

    blind = scorecard(engine, study.updated({"wells.1.role": "predict"}))
    assert "predicted" in blind.held_out.basis
    assert (blind.held_out.samples, blind.in_sample.samples) == (600, 900)
    assert (blind.held_out.accuracy, blind.in_sample.accuracy) == pytest.approx((2 / 3, 1))
    assert [(well.fitted, well.accuracy) for well in blind.wells] == [(True, 1), (False, pytest.approx(2 / 3))]

    unnamed = scorecard(engine, study.updated({"wells.1.role": "predict", "wells.0.core": None}))
    assert (unnamed.held_out, unnamed.in_sample, unnamed.ari) == (None, None, pytest.approx(1))


@pytest.mark.parametrize("algorithm", ["kmeans", "trained"])
def test_a_predicted_well_joins_the_held_out_wells_and_is_also_scored_alone(tmp_path, algorithm):
    """The predicted well's core calls the sandstone "grit", which no fitted well can teach."""
    engine, study = study_of(tmp_path, *(planted_logs(seed, rows=600)[0] for seed in range(3)), **SHARP)
    cores = core_file(tmp_path, "a.csv", [*ROCKS] * 2), core_file(tmp_path, "c.csv", ["grit", "limestone", "shale"] * 2)
    changes = {"wells.0.core": cores[0], "wells.1.core": cores[0], "wells.2.core": cores[1], "wells.2.role": "predict"}
    card = scorecard(engine, study.updated(changes | {"model.algorithm": algorithm}))
    assert (card.held_out.samples, card.predicted.samples) == (1800, 600)
    assert (card.held_out.accuracy, card.predicted.accuracy) == pytest.approx((8 / 9, 2 / 3), abs=0.02)


def test_a_meaningless_core_scores_in_sample_only(tmp_path):
    """The logs drift with depth, so the facies are depth slices that can learn any core by heart."""
    depth = 1000.05 + 0.1 * np.arange(2000)
    rocks = np.random.default_rng(0).choice(["x", "y"], 20)
    logs = pd.DataFrame({"DEPTH": depth, "DTC": 140 - (depth - 1000) / 4})
    card = scorecard(*study_of(tmp_path, logs, well={"core": core_file(tmp_path, "c.csv", rocks)}, model={"k": 20}))
    assert card.in_sample.kappa > 0.7
    assert card.held_out.kappa < 0.1


def test_gaps_and_missing_curves_are_counted_apart(tmp_path):
    logs = planted_logs()[0]
    logs.loc[120:179, logs.columns[1:]] = np.nan
    logs.loc[400:499, "NPHI"] = np.nan
    engine, study = study_of(tmp_path, logs, well={"core": write_core(tmp_path / "c.csv").name}, **SHARP)
    card = scorecard(engine, study)
    assert (card.coverage, card.incomplete.samples, card.incomplete.accuracy) == (pytest.approx(840 / 900), 100, 1)
    assert (card.boundaries.core_beds, card.boundaries.facies_beds) == (10, 10)
    strict = scorecard(engine, study.updated({"features.incomplete": False}))
    assert (strict.coverage, strict.incomplete) == (pytest.approx(740 / 900), None)


def test_coarse_facies_are_scored_on_the_same_samples_as_fine_ones(tmp_path):
    well, coarse = {"core": write_core(tmp_path / "c.csv").name}, {"path": "vsp", "step_m": 2, "wavelength_m": 2}
    card = scorecard(*study_of(tmp_path, planted_logs()[0], well=well, resolution=coarse))
    assert card.table.sum() > 850
    assert 0.8 < card.in_sample.accuracy <= 1


def test_a_core_of_one_rock_has_no_ari_or_kappa_and_one_out_of_range_no_scorecard(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0], well={"core": core_file(tmp_path, "c.csv", ["shale"] * 9)})
    card = scorecard(engine, study)
    assert (card.ari, card.nmi, card.held_out.kappa, card.boundaries.core_to_facies_m) == (None,) * 4
    json.dumps(scorecard_summary(card), allow_nan=False)
    assert measure_for(engine, study) == STABILITY
    assert scorecard(engine, study.updated({"wells.0.core": None})) is None
    assert scorecard(engine, study.updated({"wells.0.core_shift_m": 500})) is None


def test_agreement_peaks_at_the_planted_k(tmp_path):
    logs, rock = planted_logs()
    engine, study = study_of(tmp_path, logs, well={"core": write_core(tmp_path / "c.csv").name}, **SHARP)
    assert measure_for(engine, study) == CORE
    assert max(range(2, 7), key=lambda k: measure_at(engine, study, k, CORE)) == 3
    labels = engine.fit(study.updated({"model.k": 5})).labels
    assert measure_at(engine, study, 5, CORE) == pytest.approx(metrics.adjusted_rand_score(rock, labels))
    assert measure_at(engine, study, 5, INFORMATION) == pytest.approx(
        metrics.normalized_mutual_info_score(rock, labels)
    )
