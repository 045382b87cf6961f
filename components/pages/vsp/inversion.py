"""The Velocity and anisotropy tab: the VSP's attributes beside the sonic, and the fit behind them at one depth."""

from typing import Any

import dash_mantine_components as dmc
import numpy as np
from dash import Dash, Input, Output, html

from components.framework import controls
from components.framework.plots import Figure, blank, plot, plot_output
from components.framework.view_choices import keep_in_link, linked
from components.framework.widgets import card, column, folded, note, pair, table, with_sidebar
from components.framework.wiring import panel
from components.pages.vsp import shared
from components.pages.vsp.figures import slowness_figure
from components.server.lab import Lab, Scene
from components.shared.tracks.figure import zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.seismic.vsp_results import vsp_table
from core.base.lengths import in_unit, velocity_unit
from core.drawing.style import INK
from core.drawing.tracks.core import core_tracks
from core.drawing.tracks.curves import Curves, Line
from core.drawing.tracks.standard import fitted_scale
from core.drawing.tracks.track import Group, Track
from core.vsp.attributes import INVERTED
from core.vsp.result import VspResult
from core.vsp.sonic import p_slowness
from core.vsp.windows import windows
from core.wells.well import Well

WINDOWS_M = (30, 60, 90, 120, 150, 210, 300, 450, 600, 900, 1500)
INTERVALS_M = (30, 45, 60, 90, 120, 150, 210, 300)
FORMS = {"exact": "Exact VTI", "weak": "Weak"}


def _inversion_controls(scene: Scene) -> list[Any]:
    span = "The span of receivers behind each Vp0, δ and η. Longer is more precise and less sharp."
    form = "The weak form is linear, but underestimates δ and η above about 0.05."
    ratio = "The inversion needs Vs/Vp. An error of 0.05 in it moves δ by about a quarter."
    return [
        controls.slider(scene, "vsp.window_m", "Inversion window", span, WINDOWS_M, length=True, live=False),
        controls.segmented(scene, "vsp.form", "Slowness equation", form, FORMS),
        controls.number(scene, "vsp.vs_vp", "Vs/Vp", ratio, none="from the sonic"),
    ]


def layout(scene: Scene) -> html.Div:
    if not scene.entry.vsp:
        return shared.no_vsp(scene)
    well = scene.engine.loaded(scene.study, scene.well)
    span = "The span of levels behind each zero-offset velocity, and at least a level either side."
    error = "The standard deviation of one pick. Left empty, it is measured from the picks' scatter."
    errors = [controls.number(scene, "vsp.time_error_ms", "± time (ms)", error, none="measured")]
    parts = []
    if well.walkaway:
        parts += _inversion_controls(scene)
        errors.append(controls.number(scene, "vsp.angle_error_deg", "± angle (°)", error, none="measured"))
    if well.walkaway or well.checkshot:
        parts.append(
            controls.slider(scene, "vsp.interval_m", "Zero-offset window", span, INTERVALS_M, length=True, live=False)
        )
        parts.append(folded("Advanced", pair(*errors)))
    side = shared.sidebar(scene, *parts, html.Div(id="vsp-verdicts", className="stack"))
    tracks = card(
        "Beside the sonic",
        plot("vsp-tracks", label="VSP attributes against depth"),
        hint="bands are ±1 standard deviation" if well.walkaway or well.checkshot else None,
    )
    if well.walkaway:
        slider = dmc.Slider(
            id="vsp-level",
            min=0,
            max=1,
            value=linked(scene, "vsp-level", default=0.5),
            step=0.01,
            size="sm",
            updatemode="drag",
            thumbLabel="Depth of the fit",
        )
        meaning = "Where the fit is shown. You can also click the tracks."
        depth = controls.field("Depth", meaning, slider, beside=html.Span(id="vsp-depth"), name="level")
        fit = plot("vsp-slowness", label="Slowness against angle")
        detail = card("Slowness against angle", depth, html.Div(id="vsp-fit"), fit, grow=True)
    else:
        detail = card("By level", html.Div(id="vsp-levels", className="table-box"), grow=True)
    return with_sidebar(side, tracks, column(detail, flex="0 0 clamp(330px, 29vw, 620px)"))


def _tracks(well: Well, vsp: VspResult, depth_unit: str) -> list[Track]:
    curves, slowness = vsp.curves.curves, p_slowness(well.logs)
    unit, factor = velocity_unit("m/s", depth_unit)
    speeds = [factor * curves[name].values for name in ("VP_ZO", "VP0") if name in curves]
    tracks: list[Track] = []
    if speeds:
        beside = (well.logs.depth_m >= vsp.curves.depth_m[0]) & (well.logs.depth_m <= vsp.curves.depth_m[-1])
        scale = fitted_scale(*speeds, *([] if slowness is None else [factor / slowness[beside]]))
        lines = (
            []
            if slowness is None
            else [Line("Sonic", unit, well.logs.depth_m, factor / slowness, scale, shared.SONIC_COLOUR, thickness=0.7)]
        )
        lines += [line for name in ("VP_ZO", "VP0") for line in shared.attribute_lines(vsp, name, scale, depth_unit)]
        tracks.append(Curves(tuple(lines), width=3.6))
    if tie := vsp.tie:
        drift = 1000 * tie.drift_s
        scale = fitted_scale(drift, np.repeat([-1.0, 1.0], 20))
        tracks.append(
            Curves((Line("Drift", "ms", np.r_[tie.top_m[0], tie.base_m], np.r_[0, drift], scale, INK),), width=1.4)
        )
    for name in ("DELTA", "ETA"):
        if name in curves:
            tracks.append(Curves(tuple(shared.attribute_lines(vsp, name, shared.attribute_scale(vsp, name)))))
    return tracks


def _verdicts(scene: Scene, vsp: VspResult) -> list[Any]:
    parts = []
    if tie := vsp.tie:
        seismic, sonic = 1000 * tie.seismic_s.sum(), 1000 * tie.sonic_s.sum()
        words = (
            f"From {scene.length(tie.top_m[0], 0)} to {scene.length(tie.base_m[-1], 0)} MD the VSP takes "
            f"{seismic:.1f} ms one-way and the sonic {sonic:.1f} ms: a drift of {seismic - sonic:+.1f} ms. "
            f"Level to level, the median ratio of their slownesses is {tie.median_ratio:.3f}"
        )
        words += "." if np.isnan(tie.correlation) else f" and their correlation {tie.correlation:.2f}."
        parts.append(html.Div([html.Span("Tie to the sonic", className="field-label"), note(words)]))
    elif vsp.times:
        parts.append(note("No sonic lies beside the receivers, so there is no drift to show."))
    if vsp.inversion:
        parts.append(
            note("δ is the anisotropy near the vertical, and η that at wide angles. Both are 0 in isotropic rock.")
        )
        parts.append(note("The bands hold random errors only. A tool tilted by 1° moves δ by about 0.1."))
    return [*parts, *shared.notes(scene, vsp.notes)]


def _level(vsp: VspResult, share: float) -> int:
    depth = vsp.curves.depth_m
    return int(np.abs(depth - (depth[0] + share * np.ptp(depth))).argmin())


def _fit_words(scene: Scene, vsp: VspResult, level: int) -> list[Any]:
    inversion = vsp.inversion
    if inversion is None or np.isnan(inversion.misfit[level]):
        return []
    parts = []
    for name, value, sd in zip(INVERTED, inversion.values[level], inversion.sd[level], strict=True):
        velocity = f" {value * scene.per_metre:.0f} ± {scene.length(sd, 0)}/s"
        doubtful = vsp.doubtful[name][level]
        words = velocity if name == "VP0" else f" {value:.3f} ± {sd:.3f}"
        if doubtful:
            words += ", not resolved"
        parts.append(html.Span([html.B(shared.SYMBOLS[name]), words], className="warning" if doubtful else ""))
    more = f"Vs/Vp {inversion.vs_vp[level]:.2f} · angles to {np.nanmax(inversion.angle_deg[level]):.0f}° · "
    more += f"misfit {inversion.misfit[level]:.1f} times the picks' error"
    if inversion.at_bound[level]:
        more += " · at a bound"
    return [html.Div(parts, className="fit-values"), note(more)]


def register(app: Dash, lab: Lab) -> None:
    keep_in_link(app, "vsp-level")

    @panel(app, lab, plot_output("vsp-tracks"), Output("vsp-verdicts", "children"), zoom_input("vsp-tracks"))
    def draw_tracks(scene: Scene, zoom: dict[str, Any] | None) -> tuple[Figure, list[Any]]:
        well, vsp = scene.engine.prepared(scene.study, scene.well), shared.vsp_of(scene)
        tracks, (top, base) = _tracks(well, vsp, scene.unit), vsp.curves.depth_m[[0, -1]].tolist()
        if not any(isinstance(track, Curves) for track in tracks):
            return blank("This VSP gives no velocity, δ or η."), _verdicts(scene, vsp)
        tracks += core_tracks(scene.engine, scene.study, well.core)
        drawn = one_well_figure(scene, [Group(tuple(tracks), well.tops)], zoom, (top, base))
        picking = {"pickDepth": {"slider": "vsp-level", "top_m": top, "base_m": base}} if vsp.gather else {}
        return drawn | picking, _verdicts(scene, vsp)

    fit = plot_output("vsp-slowness"), Output("vsp-fit", "children"), Output("vsp-depth", "children")

    @panel(app, lab, *fit, Input("vsp-level", "value"), on="features")
    def draw_fit(scene: Scene, share: float) -> tuple[Any, ...]:
        vsp = shared.vsp_of(scene)
        if not (vsp.gather and vsp.inversion):
            return blank("This walkaway cannot be inverted. The notes at the left say why."), [], ""
        level = _level(vsp, share)
        reach = vsp.curves.depth_m[windows(vsp.vertical_m, scene.study.vsp.window_m)[level]]
        drawn = slowness_figure(vsp.inversion, level, vsp.gather.shots, scene.study.vsp.form, scene.unit)
        drawn["fitWindow"] = {"plot": "vsp-tracks", "top_m": float(reach[0]), "base_m": float(reach[-1])}
        return drawn, _fit_words(scene, vsp, level), scene.length(vsp.curves.depth_m[level], 0)

    @panel(app, lab, Output("vsp-levels", "children"), on="features")
    def show_levels(scene: Scene) -> html.Div:
        levels = vsp_table(scene.engine, scene.study, [scene.well]).dropna(axis=1, how="all")
        titles = {
            "depth_m": "MD",
            "vp_zero_offset": "Zero-offset Vp (m/s)",
            "vp0": "Vp0 (m/s)",
            "delta": "δ",
            "eta": "η",
        }
        frame = shared.titled(levels, {key: titles[key] for key in titles if key in levels})
        return table(in_unit(frame, scene.unit), "vsp")
