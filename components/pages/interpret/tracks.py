"""The Interpret page's depth tracks. The chosen algorithm is drawn at once; the others fill in behind it."""

from collections.abc import Iterator
from typing import Any

from dash import Dash, Input, Output, State, ctx, dcc, html, no_update, set_props

from components.jobs import Progress
from components.lab import Lab, Scene
from components.plots import Figure, plot, plot_output
from components.tracks.figure import depth_figure, zoom_input
from components.tracks.spec import Group
from components.tracks.well import facies_columns, home_range, measured_tracks, variants
from components.wiring import panel, say
from core.cache import digest
from core.clustering.base import Cancel
from core.clustering.settings import MOST_FACIES
from core.errors import InputError
from core.vsp.stages import checks

POLL_MS = 150
AHEAD = (1, -1, 2, -2)


def layout(menu: Any) -> html.Section:
    parts = [
        menu,
        plot("tracks", label="Depth tracks"),
        dcc.Interval(id="tracks-poll", interval=POLL_MS, disabled=True),
        dcc.Store(id="tracks-ready", data=0),
    ]
    return html.Section(parts, className="card interpret-tracks", **{"data-control": "tracks"})


def _follow_columns(scene: Scene) -> Progress:
    """Compute the further algorithms, then the neighbouring values of k. Items say why each algorithm failed, or ""."""
    engine, studies = scene.engine, variants(scene.study)

    def produce(_: Cancel) -> Iterator[str]:
        for k in (scene.study.model.k + step for step in (0, *AHEAD)):
            for study in studies if 2 <= k <= MOST_FACIES else ():
                try:
                    engine.column(study.model_copy(update={"model": study.model.at(k)}), scene.well)
                    yield ""
                except InputError as error:
                    yield str(error)

    return scene.follow("columns", digest([engine.facies_key(study) for study in studies], scene.well), produce)


def _status(scene: Scene) -> str:
    features, fitted = scene.engine.features(scene.study), scene.engine.fit(scene.study)
    rows, width = features.samples.matrix.shape
    wells = len(scene.study.fitted)
    parts = [
        f"{rows:,} samples × {width} features fitted" + (f" in {wells} wells" if len(scene.study.wells) > 1 else "")
    ]
    if scene.entry.role == "predict":
        parts.append("this well is predicted")
    if scene.engine.column(scene.study, scene.well).incomplete.any():
        parts.append("hatched facies come from some of the curves only")
    if scene.entry.vsp:
        parts.append(
            f"depth alone explains {checks(scene.engine, scene.study, scene.well).depth_share:.0%} of the facies"
        )
    own = [note for note in features.notes if note.startswith(f"{scene.well}:")]
    return " · ".join([*parts, *(note.rstrip(".") for note in (*own, *fitted.notes))])


def register(app: Dash, lab: Lab) -> None:
    outputs = plot_output("tracks"), Output("tracks-poll", "disabled")

    @panel(app, lab, *outputs, zoom_input("tracks"), Input("tracks-ready", "data"), on="study")
    def draw(scene: Scene, zoom: dict[str, Any] | None, _: int) -> tuple[Figure, bool]:
        engine, study = scene.engine, scene.study
        tracks = measured_tracks(engine, study, scene.well)
        try:
            engine.column(study, scene.well)
        except InputError as error:
            if ctx.triggered_id is not None:
                raise
            # With no earlier work on screen to keep, the logs alone are better than nothing.
            say(str(error), "problem")
            pending, home = False, None
        else:
            outcomes = _follow_columns(scene).items
            waiting = {
                variant.model.algorithm: outcomes[index] if index < len(outcomes) else ""
                for index, variant in enumerate(variants(study))
                if index and not engine.has_column(variant, scene.well) and outcomes[index : index + 1] != [""]
            }
            tracks += facies_columns(engine, study, scene.well, waiting)
            pending, home = "" in waiting.values(), home_range(engine, study, scene.well)
            set_props("status", {"children": _status(scene)})
        group = Group(tuple(tracks), engine.prepared(study, scene.well).tops)
        return depth_figure([group], view=scene.well, unit=scene.unit, zoom=zoom, home=home), not pending

    @panel(
        app,
        lab,
        Output("tracks-ready", "data"),
        Input("tracks-poll", "n_intervals"),
        State("tracks-ready", "data"),
        on=None,
        urgent=False,
    )
    def notice_columns(scene: Scene, ticks: int | None, seen: Any) -> Any:
        if not ticks:
            return no_update
        done = min(len(_follow_columns(scene).items), len(variants(scene.study)))
        ready = [scene.engine.facies_key(scene.study), scene.study.display.also_show, done]
        return digest(ready) if done > 1 and digest(ready) != seen else no_update
