"""Time against depth, and synthetic seismograms beside the facies."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from dash import Dash, Output, html

from components.framework import controls
from components.framework.plots import Figure, axis, blank, figure, plot, plot_output, scatter_trace
from components.framework.widgets import card, column, note, table, with_sidebar
from components.framework.wiring import panel
from components.pages.field.shared import export_links, reference_switch
from components.pages.vsp import shared
from components.server.lab import Lab, Scene
from components.shared.facies_legend import facies_legend
from components.shared.model_controls import facies_count
from components.shared.tracks.figure import well_axis, zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.field.depths import well_times
from core.analysis.seismic.synthetics import BLOCKS, Synthetics, shown_synthetics
from core.base.errors import InputError
from core.base.lengths import in_unit
from core.drawing.style import ACCENT, INK
from core.drawing.tracks.track import Group
from core.drawing.tracks.well import home_range
from core.drawing.tracks.wiggles import tie_tracks
from core.exports.references import with_reference
from core.wells.depth_axis import MEASURED

FREQUENCIES_HZ = (10, 15, 20, 25, 30, 40, 50, 60, 80, 100)
CURVE_POINTS = 400


def layout(scene: Scene) -> html.Div:
    if not scene.entry.vsp:
        return shared.no_vsp(scene)
    meaning = "The peak frequency of the Ricker wavelet. Take that of your seismic at this depth."
    blocks = "The second trace gives each bed its own mean sonic and density, or the means of its facies."
    side = shared.sidebar(
        scene,
        reference_switch(scene),
        controls.slider(scene, "display.wavelet_hz", "Wavelet, Hz", meaning, FREQUENCIES_HZ, live=False),
        controls.segmented(scene, "display.blocking", "One value for", blocks, BLOCKS),
        facies_count(scene, live=False),
        facies_legend(),
        html.Div(id="time-notes", className="stack"),
    )
    tracks = card(
        "Synthetic seismograms",
        plot("time-tracks", label="Seismograms beside the facies"),
        hint=export_links("synthetic"),
    )
    download = partial(controls.link, do="exportFile")
    files = [
        download("Table", "Two-way time at every level and log depth of each well, as CSV.", export="time_depth.csv"),
        download(
            "Corrected sonic", "The sonic of each well, corrected for drift, as CSV.", export="corrected_sonic.csv"
        ),
    ]
    times = card("Time and depth", plot("time-depth", label="Two-way time against depth"), hint=files, grow=True)
    beds = card("Beds, the most visible first", html.Div(id="time-beds", className="holder"), grow=True)
    return with_sidebar(side, tracks, column(times, beds, flex="0 0 clamp(360px, 28vw, 600px)"))


def _time_figure(scene: Scene) -> Figure:
    times = well_times(scene.engine, scene.study, scene.well)
    if times is None:
        return blank(f"{scene.well} has no vertical times. Drop a checkshot: a table of depth and time.")
    shown = well_axis(scene)
    shown = MEASURED if shown.reference == "twt" else shown

    def trace(name: str, depth_m: np.ndarray, **style: Any) -> dict[str, Any]:
        x, y = times.at(depth_m).round(2).tolist(), (shown.shown(depth_m) * scene.per_metre).round(2).tolist()
        return scatter_trace(name, x, y, hovertemplate="%{meta}: %{x} ms at %{y}<extra></extra>", **style)

    curve = np.union1d(np.linspace(times.levels_m[0], times.deepest_m, CURVE_POINTS), times.levels_m)
    return figure(
        [
            trace("Time", curve, mode="lines", line={"color": ACCENT, "width": 1.5}),
            trace("Level", times.levels_m, mode="markers", marker={"color": INK, "size": 3}),
        ],
        xaxis=axis("Two-way time, ms", tickformat="~f"),
        yaxis=axis(f"{shown.title}, {scene.unit}", autorange="reversed", tickformat="~f"),
    )


def _bed_table(scene: Scene, found: Synthetics) -> html.Div:
    beds, facies = found.beds, scene.engine.legend(scene.study).facies
    # Below the tuning thickness, the echo of a bed fades about in step with its thickness.
    visible = np.abs(beds.reflection) * np.minimum(np.abs(beds.thickness_ms) / found.tuning_ms, 1)
    frame = pd.DataFrame(
        {
            "Facies": [facies[number - 1].label for number in beds.number],
            "Top MD, m": beds.top_m.round(2),
            "Reflection": beds.reflection.round(3),
            "Thickness, ms": beds.thickness_ms.round(1),
        }
    ).iloc[np.argsort(-visible, kind="stable")]
    frame = with_reference(frame, scene.engine, scene.study, "Top MD, m", well=scene.well)
    return table(in_unit(frame, scene.unit), f"{scene.well} reflections")


def _resolution(scene: Scene, found: Synthetics) -> str:
    beds = found.beds
    timed = np.isfinite(beds.slowness)
    if not timed.any():
        return "No bed of facies has a sonic. Widen the zone."
    metres = found.tuning_ms / 2000 / np.average(beds.slowness[timed], weights=(beds.base_m - beds.top_m)[timed])
    thick = np.sum(beds.thickness_ms[timed] >= found.tuning_ms)
    return (
        f"The tuning thickness is {found.tuning_ms:.1f} ms, about {scene.length(float(metres), 0)}. "
        f"{thick:,} of the {timed.sum():,} beds are thicker."
    )


def register(app: Dash, lab: Lab) -> None:
    parts = [Output(f"time-{part}", "children") for part in ("notes", "beds")]

    @panel(app, lab, plot_output("time-tracks"), *parts, zoom_input("time-tracks"), on="study")
    def draw_tracks(scene: Scene, zoom: dict[str, Any] | None) -> tuple[Any, ...]:
        engine, study, name = scene.engine, scene.study, scene.well
        try:
            found = shown_synthetics(engine, study, name)
        except InputError as error:
            return blank(scene.text(error.note)), [], []
        group = Group(tie_tracks(engine, study, name), engine.whole(study, name).tops)
        drawn = one_well_figure(scene, [group], zoom, home_range(engine, study, name))
        return drawn, [note(_resolution(scene, found)), *shared.notes(scene, found.notes)], _bed_table(scene, found)

    @panel(app, lab, plot_output("time-depth"), on="features")
    def draw_times(scene: Scene) -> Figure:
        return _time_figure(scene)
