"""A copy or a sidetrack of a well is held out with it."""

import itertools

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter1d

from core.analysis.scoring.against_k import KAPPA, measure_at
from core.analysis.scoring.scorecard import scorecard
from core.base.cache import Cache
from core.engine.engine import Engine
from core.engine.repeats import well_groups
from core.study.schema import parse_study
from core.wells.repeats import repeat_groups
from tests.wells import planted_logs, write_core, write_las


def synthetic(seed):
    noise = np.random.default_rng(seed).normal(size=(2000, 3))
    return 1000 + 0.1524 * np.arange(2000), gaussian_filter1d(noise, 1.5, axis=0)


def test_a_copy_is_known_through_rounding_gain_and_resampling():
    (depth, curves), other = synthetic(0), synthetic(1)
    fine = np.arange(1010, 1200, 0.1)
    resampled = np.column_stack([np.interp(fine, depth, each) for each in curves.T])
    sidetrack = np.where(depth[:, None] < 1090, curves, synthetic(2)[1])
    wells = [other, (depth, curves), (depth, (40 * curves + 70).round(1)), (fine, resampled), (depth, sidetrack)]
    assert repeat_groups([*wells, synthetic(3)]).tolist() == [0, 1, 1, 1, 1, 5]


def test_wells_with_the_same_beds_are_not_copies():
    wells = [planted_logs(seed)[0].to_numpy() for seed in range(20)]
    assert repeat_groups([(each[:, 0], each[:, 1:]) for each in wells]).tolist() == list(range(20))


def cards(folder, algorithm, seeds, **last):
    """Each seed's well has its rocks under other names, so that only a copy can tell them."""
    wells = []
    for number, seed in enumerate(seeds):
        write_las(folder / f"{number}.las", planted_logs(seed)[0], f"W{number}")
        write_core(folder / f"core{seed}.csv", top=1000.0 - 10 * seed)
        wells.append({"logs": f"{number}.las", "core": f"core{seed}.csv"})
    wells[-1] |= last
    engine = Engine(Cache(), folder)
    study = engine.resolve(parse_study({"format": 2, "wells": wells, "model": {"algorithm": algorithm, "k": 3}}))
    return engine, study, scorecard(engine, study)


@pytest.mark.parametrize(("algorithm", "role"), list(itertools.product(["kmeans", "trained"], ["fit", "predict"])))
def test_a_copy_does_not_lift_the_blind_score(tmp_path, algorithm, role):
    engine, study, card = cards(tmp_path, algorithm, [0, 1, 0], role=role)
    assert card.held_out.accuracy < 0.1
    assert "count as one" in card.held_out.basis
    assert card.predicted is None
    assert card.held_out.samples == 900 + 800
    if algorithm == "kmeans":
        assert measure_at(engine, study, 3, KAPPA) < 0


@pytest.mark.parametrize("algorithm", ["kmeans", "trained"])
def test_a_well_and_its_copy_alone_are_tested_in_depth_blocks(tmp_path, algorithm):
    card = cards(tmp_path, algorithm, [0, 0])[2]
    assert card.held_out.basis.startswith("held-out depth blocks")
    assert card.held_out.accuracy > 0.9


def test_of_the_real_wells_only_a_copy_is_grouped(real_data):
    files = sorted(path.name for path in (real_data / "force/las").glob("*.las"))
    wells = [{"logs": name} for name in files] + [{"logs": files[3], "name": "Copy"}]
    engine = Engine(Cache(), real_data / "force/las")
    wells = [each | {"core_curve": "FORCE_2020_LITHOFACIES_LITHOLOGY"} for each in wells]
    groups = well_groups(engine, engine.resolve(parse_study({"format": 2, "wells": wells})))
    assert len(set(groups.values())) == len(files)
    assert groups["Copy"] == groups["16/8-1"]
