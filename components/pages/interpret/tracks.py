"""The Interpret page's depth tracks."""

from typing import Any

from dash import Dash, html

from components.framework.plots import plot
from components.pages.interpret.sidebar import SMOOTHING_M
from components.server.lab import Lab, Scene
from components.shared.tracks import live, top_picking
from components.shared.tracks.one_well import one_well_figure
from core.analysis.preparation.unused_logs import unused_log_notes
from core.analysis.scoring.checks import by_depth_alone
from core.base.errors import InputError
from core.drawing.tracks.track import Group, Track
from core.drawing.tracks.well import facies_columns, first_tracks, home_range, measured_tracks, variants
from core.models.registry import ALGORITHMS
from core.models.settings import MOST_FACIES

MOST_ROWS_AHEAD = 100_000


def layout(menu: Any) -> html.Section:
    parts = [menu, plot("tracks", label="Depth tracks"), top_picking.store("tracks")]
    return html.Section(parts, id="tracks-card", className="card", **{"data-control": "tracks"})


def _status(scene: Scene) -> str:
    engine, study = scene.engine, scene.study
    features = engine.features(study)
    rows, width = features.samples.matrix.shape
    parts = [f"{rows:,} samples × {width} features fitted"]
    if len(study.wells) > 1:
        taking_part = sum(own.stop > own.start for own in features.fitted_rows.values())
        parts[0] += f" in {taking_part} of {len(study.wells)} wells"
    if scene.entry.role == "predict":
        parts.append("this well is predicted")
    if engine.facies_log(study, scene.well).incomplete.any():
        parts.append("hatched facies come from some of the curves only")
    if scene.entry.vsp and (share := by_depth_alone(engine, study, scene.well)) >= 0:
        parts.append(f"depth alone explains {share:.0%} of the facies")
    unused = [note.words() for note in unused_log_notes(engine, study) if note.well in ("", scene.well)]
    own = [*unused, *(scene.text(note) for note in features.notes if note.well == scene.well)]
    return " · ".join([*parts, *(note.rstrip(".") for note in (*own, *engine.fit(study).notes))])


def _windows_ahead(scene: Scene) -> list[float]:
    """The smoothing slider's next stop either way, if the study is small enough to compute them unasked."""
    resolution = scene.study.resolution
    rows = sum(len(well.depth_m) for well in scene.engine.features(scene.study).wells)
    if resolution.path != "log" or rows > MOST_ROWS_AHEAD:
        return []
    wider = [stop for stop in SMOOTHING_M if stop > resolution.smoothing_m]
    return [*wider[:1], *[stop for stop in SMOOTHING_M if stop < resolution.smoothing_m][-1:]]


def _ahead(scene: Scene) -> list[tuple[str, Any, int]]:
    """The settings one or two steps away, each with how many of its columns to fetch."""
    model, every = scene.study.model, len(ALGORITHMS)
    ks = [k for k in (model.k + 1, model.k - 1, model.k + 2, model.k - 2) if 2 <= k <= MOST_FACIES]
    return [
        *(("model.k", k, every) for k in ks),
        *(("resolution.smoothing_m", window, 1) for window in _windows_ahead(scene)),
        *(("model.algorithm", each.model.algorithm, every) for each in variants(scene.study)[1:]),
    ]


def tracks_answer(scene: Scene, zoom: dict[str, Any] | None, columns: int) -> live.Answer:
    """The figure with its first `columns` algorithms and any other that is at hand. `pending` says that some are not.

    If the chosen algorithm gives no facies, the answer has its `fault` and a figure of the logs alone. With no
    `columns`, the figure holds only what waits for no other well.
    """
    engine, study, name = scene.engine, scene.study, scene.well
    if not columns:
        first = Group(tuple(first_tracks(engine, study, name)), engine.prepared(study, name).tops)
        return {"figure": one_well_figure(scene, [first], zoom)}
    tracks: list[Track] = measured_tracks(engine, study, name)
    try:
        engine.facies_log(study, name)
    except InputError as error:
        answer: dict[str, Any] = {"fault": scene.text(error.note)}
        home = None
    else:
        later = [each.model.algorithm for each in variants(study)[columns:] if not engine.has_facies_log(each, name)]
        tracks += facies_columns(engine, study, name, later)
        answer, home = (
            {"pending": bool(later), "status": _status(scene), "ahead": _ahead(scene)},
            home_range(engine, study, name),
        )
    group = Group(tuple(tracks), engine.prepared(study, name).tops)
    drawn = one_well_figure(scene, [group], zoom, home)
    return answer | {"figure": top_picking.pickable(drawn, scene, "tracks", [name])}


def register(app: Dash, lab: Lab) -> None:
    top_picking.register(app, lab, "tracks")
    live.register(app, lab, "tracks", tracks_answer)
