import colorsys

import numpy as np
import pandas as pd
import pytest

from core.analysis.scheme.notes import rocks_without_facies
from core.base.cache import Cache
from core.engine.engine import Engine
from core.facies.coring import represented_rocks
from core.facies.rock_colours import free_shade
from core.study.schema import parse_study
from core.wells.lithology import rock_kind
from tests.facies.schemes import LIME, SAND, SHALE, facies_at
from tests.wells import planted_logs, study_of, write_core


def hue_and_saturation(colour):
    hue, _, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    return 360 * hue, saturation


@pytest.mark.parametrize(("stray", "expected"), [(0, [0, -1]), (12, [0, -1]), (25, [0, -1]), (600, [0, 0])])
def test_stray_cored_samples_do_not_name_a_cluster_that_is_unlike_their_rock(stray, expected):
    labels = np.repeat([0, 1], 1000)
    matrix = np.random.default_rng(0).normal(size=(2000, 3)) + 6 * labels[:, None]
    codes = np.where(np.r_[np.arange(1000) < 900, np.arange(1000) < stray], 0, -1)
    assert represented_rocks(matrix, labels, 2, codes, 1)[0].tolist() == expected


def test_core_from_one_edge_of_a_cluster_does_not_name_it():
    matrix = np.random.default_rng(0).normal(size=(2000, 2))
    edge, spread = np.where(matrix[:, 0] > 1.5, 0, -1), np.where(np.arange(2000) < 60, 0, -1)
    assert [represented_rocks(matrix, np.zeros(2000, int), 1, each, 1)[0][0] for each in (edge, spread)] == [-1, 0]


def test_a_facies_that_core_barely_touches_is_described_and_its_rock_is_said_to_have_none(tmp_path):
    beds = {
        "top": [1000, 1020.5, 1030],
        "base": [1010, 1021.5, 1030.4],
        "lithology": ["sandstone", "sandstone", "tuff"],
    }
    pd.DataFrame(beds).to_csv(tmp_path / "core.csv", index=False)
    engine, study = study_of(tmp_path, planted_logs()[0], well={"core": "core.csv"})
    sand, shale = facies_at(engine, study, SAND, SHALE)
    assert (sand.lithology, shale.lithology) == ("sandstone", "")
    assert (shale.name, shale.from_logs, sand.from_logs) == ("Mudstone", True, False)
    assert rocks_without_facies(engine, study) == ("tuff",)


def test_a_facies_that_is_nearly_as_much_a_rarer_rock_of_another_family_is_exported_as_neither(tmp_path):
    beds = {"top": [1000, 1003.8, 1007], "base": [1003.8, 1007, 1010], "lithology": ["sandstone", "chalk", "tuff"]}
    pd.DataFrame(beds).to_csv(tmp_path / "core.csv", index=False)
    (facies,) = facies_at(*study_of(tmp_path, planted_logs(rows=300)[0], well={"core": "core.csv"}), SAND)
    assert (facies.name, facies.lithology) == ("Mixed: sandstone, chalk", "")


@pytest.mark.parametrize("k", [3, 9])
def test_named_facies_take_distinct_shades_of_their_rocks(tmp_path, k):
    write_core(tmp_path / "core.csv")
    engine, study = study_of(tmp_path, planted_logs()[0], well={"core": "core.csv"}, model={"k": k})
    sand, lime, shale = (hue_and_saturation(each.colour) for each in facies_at(engine, study, SAND, LIME, SHALE))
    assert 35 < sand[0] < 65
    assert 195 < lime[0] < 225
    assert shale[1] < 0.2
    assert len({each.colour for each in engine.legend(study).facies}) == k


def test_thirty_shades_of_one_rock_all_differ():
    shades = []
    for _ in range(30):
        shades.append(free_shade("#a9afb3", shades))
    assert len(set(shades)) == 30


@pytest.mark.parametrize("k", [8, 16])
def test_in_the_uk_wells_neither_overburden_mud_nor_cemented_rock_is_called_reservoir_sand(real_data, k):
    engine = Engine(Cache(), real_data / "ukcs")
    cores = {path.stem.lower(): f"core/{path.name}" for path in engine.root.glob("core/*.csv")}
    logs = sorted(path.name for path in engine.root.glob("las/*.las"))
    wells = [{"logs": f"las/{name}", "core": cores[name.removesuffix("_logs.las").lower()]} for name in logs]
    study = engine.resolve(parse_study({"format": 2, "wells": wells, "model": {"k": k}}))
    readings, legend = engine.readings(study), engine.legend(study)
    numbers = legend.numbers[engine.fit(study).labels][:: readings.stride]
    sands = [each for each in legend.facies if rock_kind(each.lithology) == "sand"]
    assert sands
    for facies in sands:
        density, neutron = (np.median(readings.curves[name][numbers == facies.number]) for name in ("DENS", "NEUT"))
        assert density < 2.5, facies
        assert neutron < 0.38, facies


def test_no_two_clusters_share_a_description(tmp_path):
    engine, study = study_of(tmp_path, planted_logs()[0], model={"k": 9})
    assert len({facies.name for facies in engine.legend(study).facies}) == 9
