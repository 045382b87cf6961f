"""What the Reservoir page's tabs share: a sidebar that follows the study, notes, and the well's tracks."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from dash import Dash, Output, State, html, no_update

from components.framework import controls
from components.framework.plots import Figure
from components.framework.topics import Topic
from components.framework.wiring import panel
from components.server.lab import Lab, Scene
from components.shared.tracks.one_well import one_well_figure
from core.base.errors import InputError
from core.base.notes import Note
from core.drawing.tracks.core import core_tracks
from core.drawing.tracks.standard import facies_track
from core.drawing.tracks.track import Group, Track
from core.drawing.tracks.well import home_range
from core.study.schema import Study
from core.wells.lookup import curve_family

Builder = Callable[[Scene], list[Any]]
Zoom = dict[str, Any] | None


def changing_controls(scene: Scene, name: str, build: Builder) -> html.Div:
    """Controls that depend on the study. `register_controls` keeps them up to date, and reports any refusal."""
    built = []
    with suppress(InputError):
        built = build(scene)
    return html.Div(built, id=f"{name}-controls", className="stack", **{"data-form": controls.form_of(built)})


def register_controls(app: Dash, lab: Lab, name: str, build: Builder, on: Topic = "study") -> None:
    """They are drawn again only when their form changes, so a slider is not dropped in mid-drag."""
    form = f"{name}-controls", "data-form"

    @panel(app, lab, Output(f"{name}-controls", "children"), Output(*form), State(*form), on=on)
    def draw_controls(scene: Scene, drawn: str | None) -> tuple[Any, Any]:
        built = build(scene)
        return (no_update, no_update) if controls.form_of(built) == drawn else (built, controls.form_of(built))


def own_curve_select(scene: Scene, path: str, label: str, family: str, chosen: str | None, none: str) -> html.Div:
    """A choice among the well's curves of one family, and those of no known family."""
    curves = scene.engine.whole(scene.study, scene.well).logs.curves
    keys = {name: found.key if (found := curve_family(curve)) else None for name, curve in curves.items()}
    names = [name for wanted in (family, None) for name, key in keys.items() if key == wanted]
    meaning = "A curve of your own, used in every well. A well that lacks the name uses its curve of the same kind."
    return controls.select(scene, path, label, meaning, [*names, *filter(None, [chosen])], none=none)


def with_volumes_step(study: Study, **values: Any) -> dict[str, Any]:
    """The change that switches the volumes step on for all wells, with these values. A new one comes last."""
    steps = [step.model_dump(mode="json") for step in study.prepare.steps]
    if all(step["kind"] != "volumes" for step in steps):
        steps.append({"kind": "volumes"})
    next(step for step in steps if step["kind"] == "volumes").update(values, enabled=True, well=None)
    return {"prepare.steps": steps}


def remarks(scene: Scene, notes: Iterable[Note]) -> list[html.P]:
    return [
        html.P(note.words(scene.unit), className="note" if note.severity == "info" else "note warning")
        for note in notes
    ]


def well_figure(scene: Scene, tracks: Sequence[Track], zoom: Zoom) -> Figure:
    """These tracks, then the core and the facies. They open on the depths that the Interpret page does."""
    engine, study = scene.engine, scene.study
    engine.require_sound(study, scene.well)
    well, facies = engine.prepared(study, scene.well), engine.facies_log(study, scene.well)
    columns = (
        *tracks,
        *core_tracks(engine, study, well.core, "Core"),
        facies_track(facies, engine.legend(study), "Facies"),
    )
    home = home_range(engine, study, scene.well)
    return one_well_figure(scene, [Group(columns, well.tops)], zoom, home)


def guide(x: Iterable[float], y: Iterable[float], words: str, colour: str, dash: str = "solid") -> dict[str, Any]:
    """A line on a crossplot, with our own words at its last point."""
    x, y = list(map(float, x)), list(map(float, y))
    label = {
        "text": [""] * (len(x) - 1) + [words],
        "textposition": "top right",
        "textfont": {"size": 10, "color": colour},
    }
    pen = {"line": {"color": colour, "width": 1.2, "dash": dash}, "hoverinfo": "skip"}
    return {"type": "scatter", "mode": "lines+text", "meta": words, "x": x, "y": y} | label | pen
