import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.scheme.editing import applied, draft_of
from core.facies.beds import absorb_thin_beds, find_beds
from core.models.registry import CLUSTERINGS
from tests.facies.schemes import LIME, SAND, SHALE, edited, facies_at, merged
from tests.wells import planted_logs, study_of


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    return study_of(tmp_path_factory.mktemp("wells"), planted_logs()[0])


COARSE = {"resolution.path": "vsp", "resolution.step_m": 2.5, "resolution.wavelength_m": 1}


@pytest.mark.parametrize(
    "changes",
    [*({"model.algorithm": key} for key in CLUSTERINGS), {"model.seed": 7}, {"resolution.smoothing_m": 2}, COARSE],
)
def test_colours_and_given_names_follow_the_rock(planted, changes):
    engine, study = planted
    study = edited(engine, study, SAND, name="Reservoir")
    before, after = (facies_at(engine, each, SAND, LIME, SHALE) for each in (study, study.updated(changes)))
    assert [each.colour for each in after] == [each.colour for each in before]
    assert [each.name == "Reservoir" for each in after] == [True, False, False]


def test_one_more_facies_adds_one_colour_and_leaves_most_of_the_rock_as_it_was(planted):
    engine, study = planted
    depths = 1000.05 + 0.1 * np.arange(900)
    colours = [
        np.array([f.colour for f in facies_at(engine, study.updated({"model.k": k}), *depths)]) for k in (2, 3, 4, 5)
    ]
    for fewer, more in itertools.pairwise(colours):
        assert len(set(more) - set(fewer)) == 1
        assert (fewer == more).mean() > 0.6


def test_facies_can_be_merged_reordered_and_recoloured(planted):
    engine, study = planted
    study = merged(engine, edited(engine, study, SAND, name="Clean", colour="#010203", code=40), LIME, into=SAND)
    sand, lime, shale = facies_at(engine, study, SAND, LIME, SHALE)
    assert sand == lime
    assert (shale.number, sand.number, sand.name, sand.colour) == (1, 2, "Clean", "#010203")
    assert sand.share == pytest.approx(2 / 3, abs=0.02)
    np.testing.assert_allclose(engine.memberships(study, "A").sum(axis=1), 1)


def test_a_name_hidden_at_a_lower_k_comes_back(planted):
    engine, study = planted
    for depth, name in zip((SAND, LIME, SHALE), "abc", strict=True):
        study = edited(engine, study, depth, name=name)
    fewer = study.updated({"model.k": 2})
    back = applied(engine, fewer, draft_of(engine, fewer)).updated({"model.k": 3})
    assert len({each.name for each in facies_at(engine, back, SAND, LIME, SHALE)} & {"a", "b", "c"}) == 3


def test_a_thin_bed_joins_the_neighbour_that_it_resembles():
    numbers = np.array([1] * 5 + [2] + [3] * 9)
    memberships = np.eye(3)[numbers - 1]
    memberships[5] = 0.3, 0.6, 0.1
    assert absorb_thin_beds(np.arange(15.0), np.arange(1.0, 16), numbers, memberships, 2).tolist() == [1] * 6 + [3] * 9


@given(st.lists(st.integers(0, 3), min_size=1, max_size=60), st.integers(1, 8))
def test_thinning_leaves_no_thin_bed_with_a_neighbour_and_touches_no_thick_one(numbers, thinnest):
    numbers = np.array(numbers)
    top = np.arange(len(numbers), dtype=float)
    result = absorb_thin_beds(top, top + 1, numbers, np.eye(4)[numbers, 1:], thinnest)
    np.testing.assert_array_equal(result == 0, numbers == 0)
    beds, padded = find_beds(top, top + 1, result), np.r_[result, 0]
    thin = beds.base_m - beds.top_m < thinnest
    assert not (padded[beds.start[thin] - 1] + padded[beds.stop[thin]]).any()
    before = find_beds(top, top + 1, numbers)
    for start, stop in zip(before.start, before.stop, strict=True):
        assert stop - start < thinnest or (result[start:stop] == numbers[start]).all()
