"""The depth ranges that "Zoom to core" goes through."""

from core.prepare.core_match.shift import cored_runs
from core.wells.depth_axis import Range
from core.wells.well import Well

MARGIN_M = 3.0
MOST_RUNS = 20
LONG_CORE = 0.5
"""A core that spans more than this share of the logs is plain to see without zooming."""


def core_ranges(well: Well) -> list[Range]:
    """A range about each cored run, from the top down. There are none if the core can be seen without zooming."""
    depth = well.logs.depth_m
    runs = sorted(cored_runs(well), key=lambda run: run[0] - run[1])[:MOST_RUNS] if len(depth) else []
    # A few plugs by themselves are too short to zoom to.
    runs = [run for run in runs if run[1] - run[0] >= min(MARGIN_M, runs[0][1] - runs[0][0])]
    if not runs or sum(base - top for top, base in runs) > LONG_CORE * (depth[-1] - depth[0]):
        return []
    return [(top - MARGIN_M, base + MARGIN_M) for top, base in sorted(runs)]
