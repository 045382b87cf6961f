"""A trained model's scores are blind, and any model is scored under the legend's names."""

import json

import numpy as np
import pytest

from core.analysis.scoring.against_k import favoured_ks
from core.analysis.scoring.blind import blind_logs, blind_trials
from core.analysis.scoring.consensus import consensus
from core.analysis.scoring.grid import grid_cells, outcome
from core.analysis.scoring.importance import reliance
from core.analysis.scoring.scorecard import headline, scorecard
from tests.agreement.test_scores import SHARP, core_file
from tests.exports.commands import run, write_study
from tests.wells import ROCKS, planted_logs, study_of, write_core, write_las

TRAINED = {"model": {"algorithm": "trained"}}
SCHEME = [
    {"code": 10, "name": "Clean", "core": ["sandstone", "limestone"]},
    {"code": 20, "name": "Mud", "core": ["shale"]},
]


def unrelated(seed, beds=40):
    """Logs in which every bed is unlike any other, and rocks that have nothing to do with them."""
    random, logs = np.random.default_rng(seed), planted_logs(seed, rows=20 * beds, step=0.5)[0]
    for curve, (low, high) in {"GR": (20, 150), "RHOB": (2.2, 2.6), "NPHI": (0.1, 0.3), "DTC": (60, 120)}.items():
        logs[curve] = np.repeat(random.uniform(low, high, beds), 20) * random.normal(1, 0.002, len(logs))
    return logs, random.choice(["a", "b"], beds)


@pytest.mark.parametrize("wells", [1, 3])
def test_core_that_is_learned_by_heart_earns_nothing_blind(tmp_path, wells):
    entries = []
    for seed, name in enumerate("ABC"[:wells]):
        logs, rocks = unrelated(seed, 60 // wells)
        write_las(tmp_path / f"{name}.las", logs, name)
        entries.append({"logs": f"{name}.las", "core": core_file(tmp_path, f"{name}.csv", rocks)})
    run(write_study(tmp_path, entries, **TRAINED), tmp_path / "out")
    card = json.loads((tmp_path / "out/summary.json").read_text())["scorecard"]
    assert card["in_sample"]["kappa"] > 0.85
    assert card["held_out"]["kappa"] < 0.25
    assert card["ari"] < 0.1
    assert all(well["blind"] and well["kappa"] < 0.5 for well in card["wells"].values())
    assert ("depth blocks" if wells == 1 else "held-out wells") in card["held_out"]["basis"]


def test_a_wells_own_core_and_picks_have_no_part_in_its_blind_log(tmp_path):
    well = {"core": write_core(tmp_path / "a.csv").name}
    engine, study = study_of(
        tmp_path, planted_logs()[0], planted_logs(1)[0], well=well, scheme={"facies": SCHEME}, **TRAINED
    )
    study = study.updated({"wells.1.core": "a.csv"})
    wrong = {"wells.1.core": core_file(tmp_path, "b.csv", list(reversed(ROCKS)) * 3)}
    wrong["wells.1.picks"] = [{"top_m": 1010, "base_m": 1020, "facies": 20}]
    before, after = (blind_logs(engine, s, blind_trials(engine, s)[1]) for s in (study, study.updated(wrong)))
    np.testing.assert_array_equal(before["B"].probability, after["B"].probability)
    assert (before["A"].numbers != after["A"].numbers).mean() > 0.3


def test_no_column_that_learned_from_a_core_is_scored_against_it(tmp_path):
    well = {"core": write_core(tmp_path / "a.csv").name}
    engine, study = study_of(tmp_path, planted_logs()[0], planted_logs(1)[0], well=well, **TRAINED)
    study = study.updated({"wells.1.core": "a.csv", "wells.1.role": "predict"})
    fitted, predicted = (
        headline(engine.facies_log(study, name), engine.prepared(study, name), study.scheme) for name in "AB"
    )
    assert fitted is None and predicted > 0.95
    voted = consensus(engine, study.with_algorithm("kmeans"), "A", ("ward", "trained"))
    assert headline(voted, engine.prepared(study, "A"), study.scheme) is None
    cells = grid_cells(["kmeans", "trained"], [3, 4], ["log"])
    assert [(cell.k, outcome(engine, study, "A", cell).agreement is None) for cell in cells] == [
        (0, True),
        (3, False),
        (4, False),
    ]
    card = scorecard(engine, study)
    assert (card.table.sum(), [each.blind for each in card.wells]) == (900, [False, True])


def test_the_one_curve_that_tells_the_rock_is_the_one_that_matters(tmp_path):
    logs, rocks = unrelated(0)
    logs["RDEP"] = np.repeat(np.where(rocks == "a", 2.0, 20.0), 20)
    engine, study = study_of(tmp_path, logs, well={"core": core_file(tmp_path, "a.csv", rocks)}, **TRAINED)
    for found in (reliance(engine, study), scorecard(engine, study).kappa_lost):
        assert found.names[0] == "RDEP"
        assert found.values[0] > 0.2 > 4 * found.values[1]


def test_three_short_picks_interpret_a_well_with_no_core(tmp_path):
    logs, rock = planted_logs()
    picks = [{"top_m": 1004 + 10 * n, "base_m": 1005 + 10 * n, "facies": n + 1} for n in range(3)]
    scheme = {"facies": [{"code": n + 1, "name": name} for n, name in enumerate(ROCKS)]}
    engine, study = study_of(tmp_path, logs, well={"picks": picks}, scheme=scheme, **TRAINED)
    assert (np.array(list(ROCKS))[engine.facies_log(study, "A").numbers - 1] == rock).mean() > 0.95
    assert scorecard(engine, study) is None


@pytest.mark.parametrize("algorithm", ["kmeans", "trained"])
def test_under_a_scheme_its_facies_are_what_is_scored_and_picks_are_not(tmp_path, algorithm):
    well = {"core": write_core(tmp_path / "a.csv").name}
    well["picks"] = [{"top_m": 1000, "base_m": 1010, "facies": 20, "teaches": False}]
    tables = {"scheme": {"facies": SCHEME}, "model": {"algorithm": algorithm, "k": 3}} | SHARP
    card = scorecard(*study_of(tmp_path, planted_logs()[0], well=well, **tables))
    assert card.classes == ("Clean", "Mud")
    assert card.in_sample.recall == {"Clean": 1, "Mud": 1}
    assert card.held_out.kappa > 0.95


def test_a_scheme_that_joins_clusters_on_the_word_of_the_core_does_not_raise_the_held_out_score(tmp_path):
    logs, rocks = unrelated(1, 24)
    scheme = {"facies": [{"code": 1, "core": ["a"]}, {"code": 2, "core": ["b"]}]}
    engine, study = study_of(tmp_path, logs, well={"core": core_file(tmp_path, "a.csv", rocks)}, model={"k": 20})
    plain, joined = scorecard(engine, study), scorecard(engine, study.updated({"scheme": scheme}))
    assert joined.in_sample.kappa > 0.7
    assert joined.held_out.kappa == pytest.approx(plain.held_out.kappa)


@pytest.mark.parametrize(("name", "accuracy"), [("Reservoir", 1), ("Clean sand", 1), ("Shale", 2 / 3), ("Mud", 2 / 3)])
def test_a_typed_name_is_scored_as_the_rock_that_it_tells_of(tmp_path, name, accuracy):
    edits = {"edits": [{"at": [{"well": "A", "depth_m": 1005}], "name": name}]}
    well = {"core": write_core(tmp_path / "a.csv").name}
    card = scorecard(*study_of(tmp_path, planted_logs()[0], well=well, format=1, facies=edits, **SHARP))
    assert card.wells[0].accuracy == pytest.approx(accuracy)


def test_the_k_that_suits_the_core_is_the_first_candidate(tmp_path):
    logs = planted_logs()[0]
    well = {"core": core_file(tmp_path, "a.csv", ["clean", "clean", "mud"] * 3)}
    engine, study = study_of(tmp_path, logs, well=well, scan={"k_max": 6}, **SHARP)
    first, second, *_ = favoured_ks(engine, study, list(engine.scan(study)))
    assert (first.k, first.best_for, second.k) == (2, ("core_ari",), 3)
