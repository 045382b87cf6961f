"""The rock and fluid that the logs read as, with the logs that they would give drawn over the measured ones."""

from typing import Any

import numpy as np
from dash import Dash, Output, html

from components.framework import controls
from components.framework.plots import Figure, plot, plot_output
from components.framework.widgets import card, with_sidebar
from components.framework.wiring import panel
from components.pages.reservoir.contacts import contact_controls, contact_lines, draggable, register_contacts
from components.pages.reservoir.rock_controls import register_rock_controls, rock_controls
from components.pages.reservoir.shared import Zoom, changing_controls, register_controls, remarks
from components.server.lab import Lab, Scene
from components.shared.tracks import top_picking
from components.shared.tracks.core_zoom import core_zoom
from components.shared.tracks.figure import zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.reservoir.fluids import well_fluid
from core.drawing.tracks.core import core_tracks
from core.drawing.tracks.rock import fit_tracks, fluid_track, minerals_track, rock_track, trust_tracks
from core.drawing.tracks.track import Group, Track
from core.petrophysics.rock.broken_logs import broken_notes
from core.petrophysics.rock.inputs import model_logs
from core.petrophysics.rock.reading import RockReading, reconstructed_logs
from core.wells.depth_axis import Range

PLOT = "rock-tracks"


def _controls(scene: Scene) -> list[Any]:
    return [*contact_controls(scene), *rock_controls(scene)]


def layout(scene: Scene) -> html.Div:
    tracks = card(
        "Rock and fluid",
        plot(PLOT, label="Measured and modelled logs, volumes, rock and fluid"),
        top_picking.store(PLOT),
        html.Div(id="rock-notes"),
        hint=["each Model curve is what the volumes would read", core_zoom(scene.engine, scene.study, scene.well)],
    )
    return with_sidebar([controls.well_picker(scene), changing_controls(scene, "rock", _controls)], tracks)


def _home(scene: Scene, reading: RockReading) -> Range | None:
    """The depths of the zone that have volumes. Those of the other tabs would wait for the rock of every well."""
    depth, zone = reading.depth_m, scene.engine.zone(scene.study, scene.well)
    shown = depth[np.isfinite(reading.porosity) & (zone.holds(depth) if zone else True)]
    return (float(shown[0]), float(shown[-1])) if len(shown) > 1 else None


def draw_tracks(scene: Scene, zoom: Zoom) -> tuple[Figure, list[Any]]:
    engine, study, name = scene.engine, scene.study, scene.well
    engine.require_sound(study, name)
    well, reading = engine.whole(study, name), engine.rock(study, name)
    rebuilt = reconstructed_logs(reading, engine.rock_model(study), study.prepare.rock)
    tracks: tuple[Track, ...] = (
        *fit_tracks(well.logs, model_logs(well.logs), rebuilt, study.display.scales),
        *trust_tracks(reading),
        minerals_track(reading),
        rock_track(reading),
        fluid_track(reading, well_fluid(engine, study, name)),
        *core_tracks(engine, study, well.core, "Core"),
    )
    drawn = one_well_figure(scene, [Group(tracks, contact_lines(scene))], zoom, _home(scene, reading))
    return draggable(drawn, PLOT), remarks(scene, broken_notes(reading.depth_m, reading.broken))


def register(app: Dash, lab: Lab) -> None:
    register_controls(app, lab, "rock", _controls)
    register_rock_controls(app, lab)
    register_contacts(app, lab, PLOT)
    panel(app, lab, plot_output(PLOT), Output("rock-notes", "children"), zoom_input(PLOT), on="study")(draw_tracks)
