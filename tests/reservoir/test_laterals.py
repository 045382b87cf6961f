"""Vertical sums in a hole that crosses the same levels again and again. The wells are synthetic."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.petrophysics.pay import zone_cells
from core.wells.path import well_path
from core.wells.well import NO_LOGS, Intervals, Well


def path_through(levels):
    """A hole with a station at each of these vertical depths, 100 m apart along it."""
    levels = np.array(levels, dtype=float)
    return replace(
        well_path(Well("A", NO_LOGS)), depth_m=100.0 * np.arange(len(levels)), tvd_m=levels, vertical_m=levels
    )


def test_the_crossings_of_a_level_share_it():
    (whole,) = zone_cells(np.arange(400) + 0.5, None, None, path_through([0, 50, 44, 50, 50]))
    assert whole.gross_vertical_m == pytest.approx(50)
    assert whole.vertical_m.reshape(4, 100).sum(axis=1) == pytest.approx([44 + 2, 2, 2, 0])


def test_a_formation_that_is_entered_twice_counts_its_levels_once():
    tops = Intervals(np.array([0, 100, 300, 500.0]), np.array([100, 300, 500, 600.0]), ("Cap", "Sand", "Cap", "Sand"))
    zones = zone_cells(np.arange(600) + 0.5, tops, None, path_through([0, 50, 56, 50, 47, 50, 54]))
    assert [zone.gross_vertical_m for zone in zones] == pytest.approx([56, 50, 6])


@given(st.lists(st.integers(0, 90), min_size=2, max_size=12))
def test_the_samples_of_any_hole_add_up_to_its_height(levels):
    (whole,) = zone_cells(np.arange(5, 100 * (len(levels) - 1), 10.0), None, None, path_through(levels))
    assert [whole.gross_vertical_m, whole.vertical_m.sum()] == pytest.approx([np.ptp(levels)] * 2)
