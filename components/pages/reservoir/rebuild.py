"""Rebuilding a missing or washed-out log from the others."""

from dataclasses import replace
from typing import Any

import numpy as np
from dash import Dash, Input, Output, html

from components.framework import controls
from components.framework.plots import Figure, blank, plot, plot_output
from components.framework.view_choices import chosen, view_select
from components.framework.widgets import card, folded, note, with_sidebar
from components.framework.wiring import action, panel
from components.pages.reservoir.shared import Zoom
from components.server.lab import Lab, Scene
from components.shared.core_matches import go_to
from components.shared.tracks.figure import zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.preparation.rebuilding import rebuildable, rebuilding
from core.base.errors import InputError
from core.base.expressions import parse
from core.drawing.style import MARK
from core.drawing.tracks.curves import Curves, Line
from core.drawing.tracks.lengths import curve_in, curves_in
from core.drawing.tracks.reservoir import UNLIKE, flag_track
from core.drawing.tracks.standard import line_of, log_tracks
from core.drawing.tracks.track import Group, Track
from core.prepare.steps.curve_edits import evaluate
from core.prepare.steps.outliers import is_logarithmic
from core.prepare.steps.rebuild import GAP_M, Rebuilding, Trial, filled
from core.prepare.steps.settings import AddVolumes, Rebuild
from core.wells.lookup import find_curve

POOR_FIT = 0.5


def _curve(scene: Scene) -> str | None:
    names = rebuildable(scene.engine, scene.study)
    return chosen(scene, "rebuild-curve", names, next(iter(names), None))


def layout(scene: Scene) -> html.Div:
    names = rebuildable(scene.engine, scene.study)
    meaning = "Adds a preparation step that fills the log's gaps in every well, and in those that a saved model labels."
    sidebar = [
        controls.well_picker(scene),
        view_select(
            scene, "rebuild-curve", "Log", "The log to predict from the others.", names, next(iter(names), None)
        ),
        html.Div(id="rebuild-words", className="stack"),
        controls.button("Fill its gaps", meaning, "rebuild-add", primary=True),
        note("Measured values stay. To replace a washout, mask it first.", go_to("Preparation", "data/preparation")),
    ]
    return with_sidebar(
        sidebar, card("Measured and synthetic", plot("rebuild-tracks", label="Measured and synthetic log"))
    )


def _others(scene: Scene, curve: str) -> list[Any]:
    """The study's steps, without any that rebuilds this curve in all wells."""
    steps = scene.study.prepare.steps
    return [step for step in steps if not (isinstance(step, Rebuild) and step.curve == curve and step.well is None)]


def _step(curve: str, fit: Rebuilding) -> Rebuild:
    score = None if np.isnan(fit.far.r_squared) else round(fit.far.r_squared, 2)
    return Rebuild(curve=curve, expression=fit.expression, blind_r_squared=score)


def _verdict(where: str, trial: Trial, unit: str) -> html.P:
    words = (
        f"{where}, hidden values come back with an R² of {trial.r_squared:.2f}, and {trial.error:.2g} {unit} of error."
    )
    return html.P(words, className="note" if trial.r_squared >= POOR_FIT else "note warning")


def register(app: Dash, lab: Lab) -> None:
    parts = Output("rebuild-words", "children"), Output("rebuild-add", "disabled"), Output("rebuild-add", "children")

    @panel(app, lab, plot_output("rebuild-tracks"), *parts, zoom_input("rebuild-tracks"), on="study")
    def draw(scene: Scene, zoom: Zoom) -> tuple[Figure, Any, bool, str]:
        name = _curve(scene)
        if name is None:
            return (
                blank("No fitted well has a log that can be rebuilt. Add one on the Files tab."),
                None,
                True,
                "Fill its gaps",
            )
        study = scene.study.updated_unchecked({"prepare.steps": tuple(_others(scene, name))})
        try:
            fit, well = rebuilding(scene.engine, study, name, scene.well), scene.engine.whole(study, scene.well)
        except InputError as error:
            return blank(f"{scene.text(error.note)} Choose another log or well."), None, True, "Fill its gaps"
        logs, scales, old = well.logs, study.display.scales, find_curve(well.logs, name)
        curve, synthetic, flag = filled(logs, name, evaluate(logs, fit.expression))
        unit = "decades" if is_logarithmic(curve) else curve.unit
        logs, synthetic = curves_in(logs, scene.unit), curve_in(replace(curve, values=synthetic.values), scene.unit)
        measured = line_of(logs, curve_in(old or curve, scene.unit), scales)
        colour = MARK if old else measured.colour
        predicted = Line("Synthetic", synthetic.unit, logs.depth_m, synthetic.values, measured.scale, colour)
        tracks: tuple[Track, ...] = (
            *log_tracks([logs], parse(fit.expression).names, scales),
            Curves((measured, predicted) if old else (predicted,), width=4),
            flag_track(
                "Filled", logs.depth_m, flag.values, UNLIKE, "Where the synthetic log fills a gap.", unknown=False
            ),
        )
        words = [
            _verdict(f"In gaps of {scene.length(GAP_M, 0)}", fit.near, unit),
            _verdict("In a well with none" if fit.by_well else "In a gap of a fifth of the well", fit.far, unit),
            note(f"It fills {int(np.nansum(flag.values)):,} depths here from the logs on show, tied to nearby values."),
            folded("Formula", note(fit.expression)),
        ]
        added = _step(name, fit) in scene.study.prepare.steps
        drawn = one_well_figure(scene, [Group(tracks, well.tops)], zoom)
        return drawn, words, added, "Its gaps are filled" if added else "Fill its gaps"

    @action(app, lab, Input("rebuild-add", "n_clicks"))
    def add(scene: Scene, _: int) -> dict[str, Any] | None:
        if (name := _curve(scene)) is None:
            return None
        others = _others(scene, name)
        fit = rebuilding(
            scene.engine, scene.study.updated_unchecked({"prepare.steps": tuple(others)}), name, scene.well
        )
        place = next((n for n, step in enumerate(others) if isinstance(step, AddVolumes)), len(others))
        others.insert(place, _step(name, fit))
        return {"prepare.steps": [step.model_dump() for step in others]}
