"""A well's core as a track, with each rock drawn alike in every well and page, and a link that zooms to it."""

import json
from collections.abc import Iterable
from contextlib import suppress

from dash import html

from components.tracks.spec import Classes
from components.tracks.standard import core_track
from core.engine import Engine
from core.errors import InputError
from core.prepare.core_shift import cored_runs
from core.study import Study
from core.wells.lithology import rock_title
from core.wells.well import Intervals

MARGIN_M = 3.0
MOST_RUNS = 20
LONG_CORE = 0.5
"""A core that spans more than this share of the logs is plain to see without zooming."""


def _plainest_first(cores: Iterable[Intervals | None]) -> tuple[str, ...]:
    """Plain sandstone comes before oil-stained sandstone, and so gets the conventional yellow."""
    labels = {label for core in cores if core for label in core.classes}
    return tuple(sorted(labels, key=lambda label: (len(rock_title(label).split()), label)))


def study_rocks(engine: Engine, study: Study, *cores: Intervals | None) -> tuple[str, ...]:
    """The fitted wells' core classes, then any others of these cores. A rock's shade comes from its place here."""
    cored = [each.name or "" for each in study.wells if each.role == "fit" and (each.core or each.core_curve)]

    def compute() -> tuple[str, ...]:
        described = (engine.loaded(study, name).core for name in cored)
        return _plainest_first(described)

    known: tuple[str, ...] = ()
    # Another well's unreadable file is reported where it matters, and must not keep this core from being drawn.
    with suppress(InputError):
        known = engine.cache.get("rocks", [engine.well_key(study, name) for name in cored], tuple[str, ...], compute)
    return tuple(dict.fromkeys([*known, *_plainest_first(cores)]))


def core_tracks(engine: Engine, study: Study, core: Intervals | None, title: str = "Lithology") -> list[Classes]:
    """The core's track, or none if there is no core."""
    return [core_track(core, study_rocks(engine, study, core), title)] if core and core.labels else []


def core_zoom(engine: Engine, study: Study, name: str) -> html.Button | None:
    """A link that zooms the well's tracks to each cored run in turn, where the core is too short to be seen."""
    try:
        well = engine.prepared(study, name)
    except InputError:
        return None
    depth = well.logs.depth_m
    runs = sorted(cored_runs(well), key=lambda run: run[0] - run[1])[:MOST_RUNS] if len(depth) else []
    # A few plugs by themselves are no run worth a click.
    runs = [run for run in runs if run[1] - run[0] >= min(MARGIN_M, runs[0][1] - runs[0][0])]
    if not runs or sum(base - top for top, base in runs) > LONG_CORE * (depth[-1] - depth[0]):
        return None
    ranges = [(top - MARGIN_M, base + MARGIN_M) for top, base in sorted(runs)]
    meaning = "Zoom to each cored run in turn, and then back out."
    marks = {"data-do": "zoomInTurn", "data-view": name, "data-ranges": json.dumps(ranges), "data-help": meaning}
    return html.Button("Zoom to core", className="link", **marks)
