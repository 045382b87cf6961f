from contextlib import suppress
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.cache import Cache
from core.base.errors import InputError
from core.engine.engine import Engine
from core.study.schema import parse_study
from core.study.top_edits import surface_moved, top_placed, top_removed
from core.wells.formations import top_depth
from core.wells.top_picks import picked_tops
from core.wells.well import Intervals


def intervals(*rows):
    top, base, labels = zip(*rows, strict=True)
    return Intervals(np.array(top, dtype=float), np.array(base, dtype=float), labels)


def rows(filed, picks):
    tops = picked_tops(filed, picks)
    return list(zip(tops.top_m.tolist(), tops.base_m.tolist(), tops.labels, strict=True))


NESTED = intervals((0, 100, "Cover"), (100, 300, "Viking Gp"), (100, 200, "Draupne"), (200, 300, "Heather"))


def test_a_dragged_surface_takes_its_group_and_the_base_above():
    picks = surface_moved(NESTED, (), 100, 120)
    assert rows(NESTED, picks) == [
        (0, 120, "Cover"),
        (120, 300, "Viking Gp"),
        (120, 200, "Draupne"),
        (200, 300, "Heather"),
    ]
    assert len(again := surface_moved(NESTED, picks, 120, 90)) == 2
    assert surface_moved(NESTED, again, 90, 100) == ()


def test_a_top_cannot_pass_its_neighbour():
    with pytest.raises(InputError, match="would not lie above its base"):
        picked_tops(NESTED, surface_moved(NESTED, (), 200, 90))


def test_a_new_top_ends_its_formation_but_not_the_group():
    picks = top_placed(NESTED, (), "Sand", 250)
    assert rows(NESTED, picks)[1:] == [
        (100, 300, "Viking Gp"),
        (100, 200, "Draupne"),
        (200, 250, "Heather"),
        (250, 300, "Sand"),
    ]
    assert top_removed(NESTED, picks, 250) == ()


def test_the_formation_above_takes_over_a_removed_one():
    assert rows(NESTED, top_removed(NESTED, (), 200))[2:] == [(100, 300, "Draupne")]


def test_only_the_dragged_pass_of_a_repeated_formation_moves():
    twice = intervals((0, 10, "Sele"), (10, 20, "Hermod"), (20, 30, "Sele"))
    picks = surface_moved(twice, surface_moved(twice, (), 20, 25), 25, 12)
    assert rows(twice, picks) == [(0, 10, "Sele"), (10, 12, "Hermod"), (12, 30, "Sele")]


@given(
    st.dictionaries(st.sampled_from("ABCDEF"), st.integers(0, 1000), min_size=1).filter(
        lambda d: len(set(d.values())) == len(d)
    )
)
def test_tops_picked_in_any_order_tile_a_well_that_had_none(depths):
    picks = ()
    for name, depth in depths.items():
        picks = top_placed(None, picks, name, depth)
    names = sorted(depths, key=depths.get)
    tops = [depths[name] for name in names]
    assert rows(None, picks) == list(zip(tops, [*tops[1:], np.inf], names, strict=True))


def test_a_moved_top_moves_the_zone(field):
    engine, study = field
    study = study.updated({"zone.kind": "formations", "zone.formations": ["Middle"]})
    moved = study.updated({"wells.0.top_picks": [{"formation": "middle", "top_m": 1045}]})
    assert [engine.facies_log(each, "A").top_m[0] for each in (study, moved)] == pytest.approx([1030, 1045])


RANKED = intervals(
    (0, 100, "Cover Gp"), (0, 60, "Sola Fm"), (60, 100, "Asgard Fm"),
    (100, 300, "Viking Gp"), (100, 200, "Draupne Fm"), (200, 300, "Heather Fm"),
)  # fmt: skip


def test_a_typed_formation_takes_its_group_up_and_a_group_its_formation_down():
    up = top_placed(RANKED, (), "Draupne Fm", 75)
    assert rows(RANKED, up)[2:5] == [(60, 75, "Asgard Fm"), (75, 300, "Viking Gp"), (75, 200, "Draupne Fm")]
    down = top_placed(RANKED, up, "Viking Gp", 120)
    assert rows(RANKED, down)[2:5] == [(60, 120, "Asgard Fm"), (120, 300, "Viking Gp"), (120, 200, "Draupne Fm")]
    assert top_placed(RANKED, down, "Draupne Fm", 100) == ()


@pytest.mark.parametrize(("name", "depth"), [("Draupne Fm", 50), ("Viking Gp", 50), ("Viking Gp", 210), ("Sand", 150)])
def test_no_top_jumps_another(name, depth):
    with pytest.raises(InputError, match="Tops keep their order"):
        top_placed(RANKED, top_placed(RANKED, (), "Sand", 250), name, depth)


def test_a_top_that_moves_up_across_a_gap_ends_the_formation_above():
    apart = intervals((0, 50, "A Fm"), (70, 100, "B Fm"))
    assert rows(apart, top_placed(apart, (), "B Fm", 40)) == [(0, 40, "A Fm"), (40, 100, "B Fm")]


def test_a_real_wells_formations_add_up_after_a_typed_top(real_data):
    engine = Engine(Cache(), real_data / "force")
    study = engine.resolve(parse_study({"format": 2, "wells": [{"logs": "las/31_5-4 S.las", "tops": "tops.csv"}]}))
    filed = engine.loaded(study, study.names[0]).tops

    def formations_m(picks):
        return sum(base - top for top, base, name in rows(filed, picks) if "GP" not in name and base < np.inf)

    depth = top_depth(filed, "DRAUPNE FM")
    assert formations_m(top_placed(filed, (), "DRAUPNE FM", depth - 1)) == pytest.approx(formations_m(()))
    with pytest.raises(InputError, match="Tops keep their order"):
        top_placed(filed, (), "DRAUPNE FM", 1490)


GESTURE = st.tuples(
    st.sampled_from(["type", "type", "drag", "remove"]),
    st.sampled_from([*RANKED.labels, "Sand", "New Fm", "New Gp", "New Mbr"]),
    st.integers(0, 16).map(lambda step: 20 * step),
)


@settings(max_examples=150)
@given(st.lists(GESTURE, min_size=6, max_size=16))
def test_no_gestures_reorder_tops_or_overlap_units_of_one_rank(gestures):
    picks = ()
    for verb, name, depth in gestures:
        old = {label: top for top, _, label in rows(RANKED, picks)}
        with suppress(InputError):
            if verb == "type" or name not in old:
                picks = top_placed(RANKED, picks, name, depth)
                assert (depth, name) in [(top, label) for top, _, label in rows(RANKED, picks)]
            elif verb == "drag":
                picks = surface_moved(RANKED, picks, old[name], depth)
            elif len(old) > 1:
                picks = top_removed(RANKED, picks, old[name])
        new = {label: top for top, _, label in rows(RANKED, picks)}
        assert all(new[a] <= new[b] for a, b in permutations(old.keys() & new.keys(), 2) if old[a] < old[b])
        for (_, base, first), (top, _, second) in combinations(rows(RANKED, picks), 2):
            assert first[-2:] != second[-2:] or base <= top
