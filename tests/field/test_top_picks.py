import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.study.top_edits import surface_moved, top_placed, top_removed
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
