"""The grid's models as depth tracks beside the core, and as a table."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from components.framework.plots import Figure
from components.server.lab import Scene
from components.shared.tracks.one_well import one_well_figure
from core.analysis.scoring.checks import Target, target_beds
from core.analysis.scoring.grid import Cell, Outcome
from core.base.errors import InputError
from core.drawing.style import MARK
from core.drawing.tracks.classes import Classes, Spans
from core.drawing.tracks.core import core_tracks
from core.drawing.tracks.curves import Curves
from core.drawing.tracks.standard import facies_track
from core.drawing.tracks.track import Group, Track
from core.drawing.tracks.well import home_range, measured_tracks
from core.models.registry import ALGORITHMS
from core.wells.lithology import rock_title

MARKED_ONE_BY_ONE = 3
FEW_MODELS = 10
"""With no more models than this, the columns are wide enough to say what each figure is."""
Result = Outcome | str | None
"""A model's outcome, or why it has none, or None while it is being fitted."""


def path_titles(scene: Scene) -> dict[str, str]:
    return {"vsp": "VSP" if scene.entry.vsp else "Coarse", "log": "Log"}


def _judged(found: Outcome) -> list[Target]:
    return [target for target in found.checks.targets if target.facies]


def _target_marks(targets: list[Target]) -> str:
    if len(targets) > MARKED_ONE_BY_ONE:
        return f"{sum(target.found for target in targets)}/{len(targets)}"
    return "".join("✓" if target.found else "✗" for target in targets)


def _track(scene: Scene, cell: Cell, result: Result, *, roomy: bool) -> Classes:
    title, study = ALGORITHMS[cell.algorithm].title, scene.study
    if not isinstance(result, Outcome):
        none = np.empty(0)
        return Classes(
            title, none, none, none.astype(int), (), (), subtitle="none" if result else "…", help=result or ""
        )
    targets, share = _judged(result), result.checks.depth_share
    ari, depth = ("ARI ", "depth ") if roomy else ("", "")
    figures = [] if result.agreement is None else [f"{ari}{result.agreement:.2f}"]
    figures += ["–" if np.isnan(share) else f"{depth}{share:.0%}", _target_marks(targets)]
    chosen = cell == Cell(study.resolution.path, study.model.arguments().get("k", 0), study.model.algorithm)
    words = "This is the study's model." if chosen else "Click to make this the study's model."
    track = facies_track(result.column, result.legend, title, "\n".join(figures), help_line=words, strong=chosen)
    found = np.array([(target.top_m, target.base_m) for target in targets if target.found]).reshape(-1, 2)
    return replace(track, edged=Spans(*found.T), edged_note="a target that is found")


def _core(scene: Scene, width: float) -> list[Track]:
    core = scene.engine.prepared(scene.study, scene.well).core
    if not (core and core.labels):
        return []
    tracks: list[Track] = [replace(each, width=width) for each in core_tracks(scene.engine, scene.study, core, "Core")]
    beds = target_beds(core, scene.entry.targets)
    if beds.labels:
        codes = np.array([beds.classes.index(label) for label in beds.labels])
        names = tuple(map(rock_title, beds.classes))
        tracks.append(Classes("Targets", beds.top_m, beds.base_m, codes, names, (MARK,) * len(names), width=0.7))
    return tracks


def grid_figure(
    scene: Scene, cells: Sequence[Cell], results: Sequence[Result], zoom: dict[str, Any] | None, also: dict[str, Any]
) -> Figure:
    """The core, then columns by resolution and k. A click on a heading chooses that model, and `also` sets these."""
    engine, study = scene.engine, scene.study
    core, tops = _core(scene, 1 + len(cells) / 16), engine.prepared(study, scene.well).tops
    # A few columns leave room for logs to read them against.
    logs = (
        [each for each in measured_tracks(engine, study, scene.well) if isinstance(each, Curves)]
        if len(cells) <= FEW_MODELS // 2
        else []
    )
    beside = [*logs[:2], *core]
    groups = [Group(tuple(beside), tops)] if beside else []
    pairs = zip(cells, results, strict=True)
    for (path, k), members in itertools.groupby(pairs, lambda pair: (pair[0].path, pair[0].k)):
        tracks = tuple(_track(scene, cell, result, roomy=len(cells) <= FEW_MODELS) for cell, result in members)
        groups.append(Group(tracks, tops, path_titles(scene)[path] + (f" · k = {k}" if k else "")))
    try:
        home = home_range(engine, study, scene.well)
    except InputError:
        # The study's own resolution may fail where the other works.
        home = None
    drawn = one_well_figure(scene, groups, zoom, home)
    if len(cells) > FEW_MODELS and "depth" in drawn:
        figures = ["ARI with core"] if core else []
        figures += ["share that depth explains", *(["targets found"] if scene.entry.targets else [])]
        drawn["depth"]["remark"] = f"{drawn['depth']['remark']} Under each name: {', '.join(figures)}.".strip()
    usable = [
        cell.changes | also if isinstance(result, Outcome) else None
        for cell, result in zip(cells, results, strict=True)
    ]
    return drawn | {"choices": [None] * len(beside) + usable}


def grid_table(scene: Scene, cells: Sequence[Cell], results: Sequence[Result]) -> pd.DataFrame:
    """A row for each finished model, with the best against core first."""
    rows = []
    for cell, result in zip(cells, results, strict=True):
        if isinstance(result, Outcome):
            targets = _judged(result)
            k = cell.k or len(result.legend.numbers)
            row = {"Scale": path_titles(scene)[cell.path], "k": k, "Algorithm": ALGORITHMS[cell.algorithm].title}
            row |= {"Core ARI": result.agreement, "Depth alone, %": 100 * result.checks.depth_share}
            if len(targets) > MARKED_ONE_BY_ONE:
                row["Targets found"] = f"{sum(target.found for target in targets)} of {len(targets)}"
            else:
                row |= {
                    f"Target at {scene.length(each.top_m)}": "found" if each.found else "missed" for each in targets
                }
            rows.append(row)
    frame = pd.DataFrame(rows).dropna(axis=1, how="all")
    if "Core ARI" in frame:
        return frame.sort_values("Core ARI", ascending=False, kind="stable").round({"Core ARI": 2})
    return frame
