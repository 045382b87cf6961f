"""Shale volume, porosity and saturation, beside the logs and crossplots that their parameters are read from."""

from typing import Any

import numpy as np
from dash import Dash, Output, State, html

from components.framework import controls
from components.framework.plots import Figure, blank, clicked, plot, plot_output
from components.framework.view_choices import chosen, view_segmented
from components.framework.widgets import card, note, with_sidebar
from components.framework.wiring import action, panel, say
from components.pages.reservoir import volume_plots
from components.pages.reservoir.parameters import (
    edited_exception,
    edited_path,
    overruled_keys,
    parameter_controls,
    register_parameters,
)
from components.pages.reservoir.shared import (
    Zoom,
    changing_controls,
    register_controls,
    remarks,
    well_figure,
)
from components.server.lab import Lab, Scene
from components.shared.core_matches import off_depth_warning
from components.shared.tracks.core_zoom import core_zoom
from components.shared.tracks.figure import zoom_input
from core.analysis.reservoir.plugs import pooled_plugs, well_plugs
from core.analysis.reservoir.volumes import check_volumes, well_volumes
from core.drawing.tracks.reservoir import input_tracks, volume_tracks
from core.petrophysics.equations import water_resistivity

PLOT = "volumes-plot"
AWAITS_RW = "There is no saturation until Rw is known. Type it, or use the Pickett plot."
FIGURES = {
    "neutron": volume_plots.neutron_density,
    "pickett": volume_plots.pickett,
    "plugs": volume_plots.against_plugs,
}


def layout(scene: Scene) -> html.Div:
    tracks = card(
        "Logs and volumes",
        plot("volumes-tracks", label="Logs, shale volume, porosity and saturation"),
        html.Div(id="volumes-notes"),
        hint=["the crossplot follows the zoom", core_zoom(scene.engine, scene.study, scene.well)],
        style={"flex": "2 1 0"},
    )
    choice = view_segmented(scene, PLOT, "Crossplot", "Each shows the depths that the tracks do.", volume_plots.PLOTS)
    cloud = card("", choice, plot("volumes-cross", label="Crossplot"), html.Div(id="volumes-words"))
    return with_sidebar(
        [controls.well_picker(scene), changing_controls(scene, "volumes", parameter_controls)], tracks, cloud
    )


def _picked_rw(scene: Scene, rt: float, porosity: float, zoom: Zoom) -> dict[str, Any]:
    """Rw for a water line through this point, and the formation's temperature there if that is known."""
    well = volume_plots.clean_rock(volume_plots.shown(scene, zoom))
    if not well.rows.any():
        return {}
    rw = float(f"{water_resistivity(np.array(rt), np.array(porosity), *map(well.parameter, 'am')):.3g}")
    temperature = well.usual(well.volumes.temperature_c)
    return {"rw": rw, "rw_temperature_c": None if np.isnan(temperature) else round(temperature, 1)}


def register(app: Dash, lab: Lab) -> None:
    register_controls(app, lab, "volumes", parameter_controls)
    register_parameters(app, lab)
    zoomed = zoom_input("volumes-tracks")

    @panel(app, lab, plot_output("volumes-tracks"), Output("volumes-notes", "children"), zoomed, on="study")
    def draw_tracks(scene: Scene, zoom: Zoom) -> tuple[Figure, list[Any]]:
        engine, study = scene.engine, scene.study
        checked, found = check_volumes(engine, study), well_volumes(engine, study, scene.well)
        logs = engine.whole(study, scene.well).logs
        tracks = [
            *input_tracks(logs, found, study.display.scales),
            *volume_tracks(logs.depth_m, found, well_plugs(scene.engine, scene.study, scene.well)[:2]),
        ]
        waiting = note(AWAITS_RW) if found.awaits_rw else None
        return well_figure(scene, tracks, zoom), [*remarks(scene, (*checked, *found.notes)), waiting]

    @panel(app, lab, plot_output("volumes-cross"), Output("volumes-words", "children"), zoomed, on="study")
    def draw_crossplot(scene: Scene, zoom: Zoom) -> tuple[Figure, list[Any]]:
        kind = chosen(scene, PLOT, volume_plots.PLOTS, "neutron")
        well, excepted = volume_plots.shown(scene, zoom), edited_exception(scene) is not None
        if excepted and not well.rows.any():
            return blank("This exception holds at none of these depths. Zoom out, or choose another well."), []
        drawn, words = FIGURES[kind](well)
        words = f"Only the depths of this exception. {words}" if excepted and words else words
        off_depth = off_depth_warning(scene, pooled_plugs(scene.engine, scene.study)) if kind == "plugs" else None
        return drawn, [note(words), off_depth]

    @action(app, lab, clicked("volumes-cross"), State(zoomed.component_id, "data"))
    def pick(scene: Scene, click: dict[str, float], zoom: Zoom) -> dict[str, Any] | None:
        kind, x, y = chosen(scene, PLOT, volume_plots.PLOTS, "neutron"), click["x"], click["y"]
        if kind == "plugs":
            return None
        values = (
            _picked_rw(scene, x, y, zoom)
            if kind == "pickett"
            else {"shale_neutron": round(x, 3), "shale_density": round(y, 3)}
        )
        if values:
            what = f"Rw is now {values['rw']:g} ohm·m." if kind == "pickett" else "The shale point is now there."
            idle = " In this well, an exception overrules it." if values.keys() & overruled_keys(scene) else ""
            say(f"{what}{idle} Undo takes it back.")
        return {f"{edited_path(scene)}.{key}": value for key, value in values.items()}
