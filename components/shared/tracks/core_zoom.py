"""A link that zooms a well's tracks to its core."""

import json

from dash import html

from components.framework.controls import link
from core.base.errors import InputError
from core.engine.engine import Engine
from core.prepare.core_match.shift import cored_runs
from core.study.schema import Study

MARGIN_M = 3.0
MOST_RUNS = 20
LONG_CORE = 0.5
"""A core that spans more than this share of the logs is plain to see without zooming."""


def core_zoom(engine: Engine, study: Study, name: str) -> html.Button | None:
    """A link that zooms the well's tracks to each cored run in turn, where the core is too short to be seen."""
    try:
        well = engine.prepared(study, name)
    except InputError:
        return None
    depth = well.logs.depth_m
    runs = sorted(cored_runs(well), key=lambda run: run[0] - run[1])[:MOST_RUNS] if len(depth) else []
    # A few plugs by themselves are too short to zoom to.
    runs = [run for run in runs if run[1] - run[0] >= min(MARGIN_M, runs[0][1] - runs[0][0])]
    if not runs or sum(base - top for top, base in runs) > LONG_CORE * (depth[-1] - depth[0]):
        return None
    ranges = [(top - MARGIN_M, base + MARGIN_M) for top, base in sorted(runs)]
    meaning = "Zoom to each cored run in turn, and then back out."
    return link("Zoom to core", meaning, do="zoomInTurn", view=name, ranges=json.dumps(ranges))
