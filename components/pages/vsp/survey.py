"""The Survey tab: where the shots and receivers are, the angles that they measured, and the tables of both."""

from typing import Any

import numpy as np
from dash import Dash, Output, html

from components.framework.plots import Figure, blank, plot, plot_output
from components.framework.view_choices import chosen, view_segmented
from components.framework.widgets import card, column, row, table, with_sidebar
from components.framework.wiring import panel
from components.pages.vsp import shared
from components.pages.vsp.figures import angle_figure, geometry_figure, time_figure
from components.server.lab import Lab, Scene
from core.analysis.seismic.vsp_results import range_table, shot_table, velocity_model
from core.base.errors import InputError
from core.base.lengths import in_unit
from core.vsp.misfit import complete
from core.vsp.result import VspResult
from core.wells.runs import usual_step
from core.wells.seismic import Layers

ANGLES = {"picked": "As picked", "detrended": "Without the trend"}
SHOT_TITLES = {
    "shot": "Shot",
    "offset_m": "Offset",
    "mean_inclination_deg": "Mean inclination (°)",
    "picks": "Picks",
    "time_error_ms": "± time (ms)",
    "angle_error_deg": "± angle (°)",
}
RANGE_TITLES = {
    "feature": "Feature",
    "unit": "Unit",
    "minimum": "Least",
    "maximum": "Greatest",
    "clustered": "Clustered",
}


def layout(scene: Scene) -> html.Div:
    if not scene.entry.vsp:
        return shared.no_vsp(scene)
    meaning = (
        "Angles fall with depth even in uniform rock. The default recipe clusters what is left without that trend."
    )
    well = scene.engine.loaded(scene.study, scene.well)
    own = [] if well.checkshot else [view_segmented(scene, "angles", "Inclination", meaning, ANGLES)]
    side = shared.sidebar(scene, *own, html.Div(id="vsp-facts", className="stack"))
    geometry = card(
        "Geometry", plot("vsp-geometry", label="Shots, receivers and rays"), hint=html.Span(id="vsp-medium")
    )
    angles = card("Inclination by offset and depth", plot("vsp-angles", label="Inclination by offset and depth"))
    ranges = card("Feature ranges", html.Div(id="vsp-ranges", className="table-box"))
    if well.checkshot:
        return with_sidebar(
            side, geometry, card("Time against depth", plot("vsp-times", label="Time against depth")), ranges
        )
    if not well.walkaway:
        return with_sidebar(side, angles, ranges)
    tables = row(card("Shots", html.Div(id="vsp-shots", className="table-box")), ranges)
    return with_sidebar(side, column(column(row(geometry, angles), flex="3 1 0"), column(tables, flex="2 1 0")))


def _facts(scene: Scene, vsp: VspResult) -> list[Any]:
    depth = vsp.curves.depth_m
    kind = "Walkaway" if vsp.gather else "Checkshot" if vsp.times else "Ready-made attributes"
    lines = [
        f"{len(depth)} levels, {scene.length(usual_step(depth))} apart",
        f"From {scene.length(depth[0], 0)} to {scene.length(depth[-1], 0)}",
    ]
    if vsp.gather:
        far = np.abs(vsp.gather.offset_m).max()
        lines.append(f"Shots: {len(vsp.gather.shots)}, out to {scene.length(far, 0)}")
    return [html.Div([html.B(kind), *map(html.Div, lines)]), *shared.notes(scene, vsp.notes)]


def _medium(scene: Scene) -> tuple[Layers | None, str]:
    """The best medium at hand to draw rays through, and what it is."""
    try:
        model = velocity_model(scene.engine, scene.study, scene.well)
    except InputError:
        # The survey can be shown before there are facies.
        model = None
    initial = scene.engine.prepared(scene.study, scene.well).velocity_model
    if model and model.traced:
        return model.traced, f"through {'the initial' if initial else 'a fitted'} cover and the facies"
    return (complete(initial), "through the initial model") if initial else (None, "straight rays")


def register(app: Dash, lab: Lab) -> None:
    @panel(app, lab, plot_output("vsp-geometry"), Output("vsp-medium", "children"))
    def draw_geometry(scene: Scene) -> tuple[Figure, str]:
        vsp = shared.vsp_of(scene)
        medium, words = _medium(scene)
        offsets, shots = (vsp.gather.offset_m, vsp.gather.shots) if vsp.gather else (np.zeros(1), ("zero-offset",))
        return geometry_figure(offsets, shots, vsp.vertical_m, medium, scene.per_metre, scene.unit), words

    @panel(app, lab, plot_output("vsp-angles"))
    def draw_angles(scene: Scene) -> Figure:
        vsp = shared.vsp_of(scene)
        if not vsp.detrended:
            return blank("This VSP has no inclinations. They come from a walkaway's inclination_deg column.")
        return angle_figure(vsp, scene.per_metre, scene.unit, detrended=chosen(scene, "angles", ANGLES) == "detrended")

    @panel(app, lab, plot_output("vsp-times"), on="features")
    def draw_times(scene: Scene) -> Figure:
        times = shared.vsp_of(scene).times
        return time_figure(times, scene.per_metre, scene.unit) if times else blank("This VSP has no times.")

    @panel(app, lab, Output("vsp-shots", "children"), on="features")
    def show_shots(scene: Scene) -> Any:
        gather = shared.vsp_of(scene).gather
        return gather and table(in_unit(shared.titled(shot_table(gather), SHOT_TITLES), scene.unit).round(2), "shots")

    @panel(app, lab, Output("vsp-facts", "children"), Output("vsp-ranges", "children"), on="features")
    def show_facts(scene: Scene) -> tuple[Any, ...]:
        ranges = range_table(scene.engine, scene.study, scene.well)
        ranges["clustered"] = ranges["clustered"].map({True: "yes", False: "no"})
        return _facts(scene, shared.vsp_of(scene)), table(ranges.rename(columns=RANGE_TITLES), "feature ranges")
