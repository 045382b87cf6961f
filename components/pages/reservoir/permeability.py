"""The permeability log, and how each way of predicting it does on plugs that it has not seen."""

from typing import Any

import numpy as np
from dash import Dash, Input, Output, html

from components.framework import controls
from components.framework.plots import Figure, axis, blank, figure, plot, plot_output, points
from components.framework.widgets import card, column, folded, note, table, with_sidebar
from components.framework.wiring import action, panel
from components.pages.reservoir.shared import (
    Zoom,
    changing_controls,
    guide,
    own_curve_select,
    register_controls,
    remarks,
    well_figure,
    with_volumes_step,
)
from components.server.lab import Lab, Scene
from components.shared.core_matches import off_depth_warning
from components.shared.tracks.core_zoom import core_zoom
from components.shared.tracks.figure import zoom_input
from core.analysis.reservoir.permeability import (
    Learned,
    learned_permeability,
    method_table,
    permeability_log,
    poor_fit_notes,
)
from core.analysis.reservoir.plugs import pooled_plugs, well_plugs
from core.analysis.reservoir.volumes import well_volumes
from core.base.errors import InputError
from core.drawing.style import ACCENT, INK, MUTED
from core.drawing.tracks.reservoir import permeability_tracks, volume_tracks
from core.petrophysics.permeability_fit import METHOD_TITLES
from core.petrophysics.permeability_model import Estimate
from core.prepare.steps.settings import PERMEABILITY_CURVE, AddVolumes
from core.stats.regression import r_squared
from core.wells.lookup import curve_family
from core.wells.resample import resample


def layout(scene: Scene) -> html.Div:
    tracks = card(
        "Permeability log",
        plot("permeability-tracks", label="Permeability with P10 and P90"),
        html.Div(id="permeability-notes"),
        hint=["P10 is the low value", core_zoom(scene.engine, scene.study, scene.well)],
        style={"flex": "1.7 1 0"},
    )
    blind = card("Held-out plugs", plot("permeability-blind", label="Predicted against measured"), grow=True)
    methods = card("Methods", html.Div(id="permeability-methods", className="stack"))
    return with_sidebar(
        [controls.well_picker(scene), changing_controls(scene, "permeability", _controls)],
        tracks,
        column(blind, methods),
    )


def _controls(scene: Scene) -> list[Any]:
    settings = scene.study.permeability
    plugs = scene.engine.whole(scene.study, scene.well).plugs
    measured = [
        name
        for name, curve in (plugs.curves if plugs else {}).items()
        if (family := curve_family(curve)) and family.key == "permeability"
    ]
    methods = {"auto": "The best on held-out plugs"} | {str(key): title for key, title in METHOD_TITLES.items()}
    how = "The regression is used unless another method clearly beats it on plugs that it has not seen."
    which = "The plug measurement that is predicted. By default it is the horizontal permeability."
    return [
        controls.select(scene, "permeability.method", "Permeability from", how, methods),
        own_curve_select(scene, "permeability.curve", "Or my own curve", "permeability", settings.curve, "none"),
        folded(
            "Advanced",
            controls.select(
                scene,
                "permeability.plugs",
                "Plug measurement",
                which,
                [*measured, *filter(None, [settings.plugs])],
                "usual",
            ),
        ),
        _curve_button(scene),
    ]


def _curve_button(scene: Scene) -> Any:
    """The step holds a copy of the model, which a change to the plugs or the parameters outdates."""
    if (learned := _learned(scene)[0]) is None:
        return None
    steps = (step for step in scene.study.prepare.steps if isinstance(step, AddVolumes) and step.enabled)
    held = next((step.permeability for step in steps), None)
    same = held == learned.model.of_logs_alone()
    words = "It is a curve" if same else f"Update {PERMEABILITY_CURVE}" if held else "Add as a curve"
    meaning = f"Makes {PERMEABILITY_CURVE}, to cluster or use in formulas. It cannot use the facies' transforms."
    return controls.button(words, meaning, "permeability-curve", disabled=same)


def _learned(scene: Scene) -> tuple[Learned | None, str]:
    """The model, or why there is none."""
    settings = scene.study.permeability
    if settings.curve:
        return None, f"{settings.curve} is used as it is, so nothing is predicted. Clear it to predict from the plugs."
    try:
        return learned_permeability(scene.engine, scene.study), ""
    except InputError as error:
        return None, scene.text(error.note)


def _blind_figure(scene: Scene, learned: Learned) -> Figure:
    plugs = pooled_plugs(scene.engine, scene.study)
    both, own = np.isfinite(learned.blind), plugs.wells == scene.study.names.index(scene.well)
    if not both.any():
        return blank("There are too few plugs to hold any out. Add more.")
    clouds = [
        points(name, colour, 10 ** learned.blind[rows], plugs.permeability_md[rows], depths, "{} " + scene.unit, size=5)
        for name, colour, rows in (("Other wells", "#adb5bd", both & ~own), (scene.well, ACCENT, both & own))
        for depths in [plugs.depth_m[rows] * scene.per_metre]
        if rows.any()
    ]
    ends, first = np.array([plugs.log_k[both].min() - 0.3, plugs.log_k[both].max() + 0.3]), learned.model.predictors[0]
    lines = [guide(10**ends, 10**ends, "", INK)]
    along = np.union1d(ends, first.scatter.at)
    below, above, _ = first.scatter.about(along)
    lines += [guide(10**along, 10 ** (along + by), "", MUTED, "dot") for by in (-below, above)]
    scale = {"type": "log", "range": ends.tolist(), "dtick": 1, "exponentformat": "none"}
    return figure([*clouds, *lines], xaxis=axis("Predicted, mD", **scale), yaxis=axis("Measured, mD", **scale))


def _own_test(scene: Scene, depth_m: Any, estimate: Estimate) -> html.P | None:
    """Scored on plugs that were not used in training."""
    at, _, measured = well_plugs(scene.engine, scene.study, scene.well)
    fit = r_squared(np.log10(measured), np.log10(resample(depth_m, np.maximum(estimate.value, 1e-6), at)))
    if scene.entry.role == "fit" or np.isnan(fit):
        return None
    return note(f"This well's plugs took no part in the fit. Against them, R² of log permeability is {fit:.2f}.")


def register(app: Dash, lab: Lab) -> None:
    register_controls(app, lab, "permeability", _controls)

    @action(app, lab, Input("permeability-curve", "n_clicks"))
    def add_curve(scene: Scene, _: int) -> dict[str, Any]:
        # The step's own volumes are those that it must learn from.
        stepped = scene.study.updated(with_volumes_step(scene.study))
        model = learned_permeability(scene.engine, stepped).model.of_logs_alone()
        return with_volumes_step(scene.study, permeability=model)

    notes = Output("permeability-notes", "children")

    @panel(app, lab, plot_output("permeability-tracks"), notes, zoom_input("permeability-tracks"), on="study")
    def draw_tracks(scene: Scene, zoom: Zoom) -> tuple[Figure, list[Any]]:
        engine, study, (learned, _) = scene.engine, scene.study, _learned(scene)
        depth, (at, porosity, measured) = (
            engine.whole(study, scene.well).logs.depth_m,
            well_plugs(scene.engine, scene.study, scene.well),
        )
        estimate, said = permeability_log(engine, study, scene.well, learned.model if learned else None)
        volumes = volume_tracks(depth, well_volumes(engine, study, scene.well), (at, porosity))[:2]
        drawn = well_figure(scene, [*volumes, *permeability_tracks(depth, estimate, (at, measured))], zoom)
        return drawn, [*remarks(scene, said), _own_test(scene, depth, estimate)]

    @panel(app, lab, plot_output("permeability-blind"), Output("permeability-methods", "children"), on="study")
    def draw_scores(scene: Scene) -> tuple[Figure, Any]:
        learned, why = _learned(scene)
        if learned is None:
            return blank(why), None
        listed = table(
            method_table(learned), "permeability methods", caption=f"Each {learned.held_out} is left out in turn."
        )
        poor = remarks(scene, poor_fit_notes(learned.model))
        off_depth = off_depth_warning(scene, pooled_plugs(scene.engine, scene.study))
        return _blind_figure(scene, learned), [listed, *poor, off_depth]
