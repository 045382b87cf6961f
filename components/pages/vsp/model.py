"""The Velocity model tab: layers from the chosen facies, against the initial model and the picked times."""

from typing import Any

import numpy as np
import pandas as pd
from dash import Dash, Output, html

from components.framework import controls
from components.framework.plots import Figure, blank, plot, plot_output
from components.framework.widgets import card, column, note, table, with_sidebar
from components.framework.wiring import panel
from components.pages.vsp import shared
from components.pages.vsp.figures import INITIAL_COLOUR, blocky, misfit_figure
from components.server.lab import Lab, Scene
from components.shared.facies_legend import facies_legend
from components.shared.model_controls import algorithm, facies_count
from components.shared.tracks.figure import zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.seismic.vsp_results import velocity_model, velocity_table
from core.base.errors import InputError
from core.base.lengths import in_unit, velocity_unit
from core.drawing.style import ACCENT
from core.drawing.tracks.classes import Classes
from core.drawing.tracks.core import core_tracks
from core.drawing.tracks.curves import Curves, Line
from core.drawing.tracks.standard import fitted_scale
from core.drawing.tracks.track import Group, Track
from core.exports.references import with_reference
from core.facies.legend import Legend
from core.vsp.result import VspResult
from core.vsp.sonic import p_slowness, s_slowness
from core.vsp.velocity_model import VelocityModel, below_source
from core.wells.well import Well

THINNEST_M = (1, 2, 5, 10, 15, 20, 30, 50, 75, 100)
PROPERTIES = {"vp": ("Vp", "m/s"), "vs": ("Vs", "m/s"), "delta": ("δ", ""), "eta": ("η", "")}


def layout(scene: Scene) -> html.Div:
    if not scene.entry.vsp:
        return shared.no_vsp(scene)
    scale = "Find facies at every log sample, or at the receivers."
    thin = "Thinner beds join a neighbour. Seismic waves do not see them."
    side = shared.sidebar(
        scene,
        controls.segmented(scene, "resolution.path", "Resolution", scale, {"log": "Log", "vsp": "VSP"}),
        algorithm(scene),
        facies_count(scene, live=False),
        controls.slider(scene, "vsp.thinnest_layer_m", "Thinnest layer", thin, THINNEST_M, length=True, live=False),
        facies_legend(),
        html.Div(id="model-notes", className="stack"),
    )
    tracks = card("Layers from the facies", plot("model-tracks", label="The velocity model against depth"))
    times = card(
        "Travel-time misfit",
        html.Div(id="model-misfits"),
        plot("model-misfit", label="Misfit of each model"),
        grow=True,
    )
    layers = card("Layers", html.Div(id="model-layers", className="table-box"), grow=True)
    return with_sidebar(side, tracks, column(times, layers, flex="0 0 clamp(440px, 31vw, 680px)"))


def _model(scene: Scene) -> VelocityModel:
    model = velocity_model(scene.engine, scene.study, scene.well)
    if model is None or not len(model.top_m):
        raise InputError(f"No bed of facies in {scene.well} has a sonic or VSP velocity. Widen the depth interval.")
    return model


def _tracks(well: Well, vsp: VspResult, model: VelocityModel, legend: Legend, depth_unit: str) -> list[Track]:
    names, colours = tuple(each.title for each in legend.facies), tuple(each.colour for each in legend.facies)
    tracks: list[Track] = []
    depth, initial = well.logs.depth_m, well.velocity_model
    beside = (depth >= model.top_m[0]) & (depth <= model.base_m[-1])
    slownesses = {"vp": p_slowness(well.logs), "vs": s_slowness(well.logs)}
    along = np.linspace(model.top_m[0], model.base_m[-1], 2000)
    for key, (label, held_in) in PROPERTIES.items():
        unit, factor = velocity_unit(held_in, depth_unit)
        values = factor * getattr(model.layers, key)
        if np.isnan(values).all():
            continue
        given = np.full(len(along), np.nan)
        if initial:
            layer = np.searchsorted(initial.top_m, below_source(well, vsp, along), side="right") - 1
            given = np.where(layer >= 0, factor * getattr(initial, key)[layer], np.nan)
        slowness = slownesses.get(key)
        sonic = [] if slowness is None else [factor / slowness[beside]]
        # Each layer counts many times over, so that the scale's trimming of outliers never cuts one off.
        scale = fitted_scale(np.repeat(values, len(depth) // 50 + 1), given, *sonic)
        lines = [Line("Sonic", unit, depth[beside], each, scale, shared.SONIC_COLOUR, thickness=0.6) for each in sonic]
        if np.isfinite(given).any():
            lines.append(Line(f"Initial {label}", unit, along, given, scale, INITIAL_COLOUR, thickness=1.6))
        lines.append(blocky(label, unit, model.top_m, model.base_m, values, scale, ACCENT))
        tracks.append(Curves(tuple(lines), width=2.8 if unit else 1.8))
    tracks.append(Classes("Layers", model.top_m, model.base_m, model.facies - 1, names, colours, strong=True))
    return tracks


def _misfits(scene: Scene, model: VelocityModel) -> tuple[Any, Figure]:
    named = {name: each for name, each in (("Facies", model.misfit), ("Initial", model.initial_misfit)) if each}
    if not named:
        return [], blank("A misfit needs picked times at receivers beside the layers: a walkaway or a checkshot.")
    rows = [(name, round(each.rms_ms, 2), round(each.within_rms_ms, 2)) for name, each in named.items()]
    frame = pd.DataFrame(rows, columns=["Model", "RMS (ms)", "RMS within shots (ms)"])
    parts = [
        table(
            frame, "misfit", caption="Within shots leaves out each shot's mean delay, which comes from above the logs."
        )
    ]
    if not scene.entry.velocity_model:
        parts.append(note("To compare an initial model, drop a table of top_m, vp and optionally vs, delta, eta."))
    return parts, misfit_figure(named, scene.per_metre, scene.unit)


def register(app: Dash, lab: Lab) -> None:
    @panel(app, lab, plot_output("model-tracks"), zoom_input("model-tracks"))
    def draw_tracks(scene: Scene, zoom: dict[str, Any] | None) -> Figure:
        well = scene.engine.prepared(scene.study, scene.well)
        vsp, model = shared.vsp_of(scene), _model(scene)
        tracks = _tracks(well, vsp, model, scene.engine.legend(scene.study), scene.unit)
        tracks += core_tracks(scene.engine, scene.study, well.core)
        home = float(model.top_m[0]), float(model.base_m[-1])
        return one_well_figure(scene, [Group(tuple(tracks), well.tops)], zoom, home)

    parts = [Output(f"model-{part}", "children") for part in ("notes", "layers", "misfits")]

    @panel(app, lab, *parts, plot_output("model-misfit"))
    def show_model(scene: Scene) -> tuple[Any, ...]:
        model, layers = _model(scene), velocity_table(scene.engine, scene.study, [scene.well])
        titles = {"top_m": "Top", "base_m": "Base"}
        if not np.allclose(layers["top_m"], layers["vertical_top_m"], atol=0.01, rtol=0):
            titles |= {"vertical_top_m": "Vertical top", "vertical_base_m": "Vertical base"}
        measured = {key: each for key, each in PROPERTIES.items() if layers[key].notna().any()}
        titles |= {"facies": "Facies"}
        titles |= {key: f"{label} ({unit})" if unit else label for key, (label, unit) in measured.items()}
        frame = shared.titled(layers, titles)
        frame = with_reference(frame, scene.engine, scene.study, "Top (m)", "Base (m)", well=scene.well)
        shown = table(in_unit(frame, scene.unit), f"{scene.well} velocity model", caption=f"{len(layers)} layers")
        return shared.notes(scene, model.notes), shown, *_misfits(scene, model)
