"""The Core match tab: the fit of the core to the logs against shift, and one click to apply a shift."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from dash import Dash, Input, Output, State, ctx, dcc, html

from components.framework import controls
from components.framework.plots import Figure, axis, blank, clicked, figure, plot, plot_output, text
from components.framework.view_choices import keep_in_link, linked
from components.framework.widgets import card, column, empty, note, row, table, with_sidebar
from components.framework.wiring import STATE, action, panel, poll_again, poller, polling, say
from components.server.lab import Lab, Scene
from components.shared.core_matches import follow_matches
from components.shared.tracks.figure import zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.preparation import stages as preparation
from core.analysis.preparation.core_shifts import (
    Run,
    WellMatch,
    common_shift,
    cored_wells,
    longest_runs,
    own_steps,
    present_shift,
    well_match,
    with_shift,
)
from core.base.text import listed
from core.drawing.style import ACCENT, INK, MARK
from core.drawing.tracks.core import study_rocks
from core.drawing.tracks.curves import Curves, Line
from core.drawing.tracks.photos import brightness_track, photo_tracks
from core.drawing.tracks.standard import core_track, fitted_scale, line_of, log_tracks, plug_track
from core.drawing.tracks.track import Group, Track
from core.prepare.core_match.search import STEP_M, CoreMatch, core_gamma_curve
from core.prepare.core_match.shift import shift_core
from core.study.schema import Study
from core.wells.lookup import curve_of_family
from core.wells.well import Well

WHOLE = "whole"
MARGIN_M = 3.0
NO_MATCH = (
    "No match is possible here: it needs logs beside {} of core with two rocks, a core gamma, photographs or 12 plugs."
)


@dataclass(frozen=True)
class _Choice:
    """The core on show (one run, or None for all), its match, and the shift that the button would apply."""

    run: Run | None
    match: CoreMatch | None
    shift_m: float


def _run_title(scene: Scene, run: Run | None) -> str:
    return f"{run[0] * scene.per_metre:.1f}–{scene.length(run[1])}" if run else "Whole well"


def _signed(scene: Scene, shift_m: float) -> str:
    return f"{round(shift_m * scene.per_metre, 2) + 0.0:+.2f} {scene.unit}"


def layout(scene: Scene) -> html.Div:
    runs, cored = longest_runs(scene.engine, scene.study, scene.well), cored_wells(scene.engine, scene.study)
    if not runs:
        others = [name for name in cored if name != scene.well]
        where = f"Choose a well that has, such as {others[0]}, or add" if others else "Add"
        files = controls.link("Go to Files", page="data/files")
        words = (
            f"{scene.well} has no core. {where} a core description, core gamma, plugs or photographs on the Files tab."
        )
        return with_sidebar([controls.well_picker(scene)], card("", empty(words, files)))
    parts = {WHOLE: "Whole well"} | {str(n): _run_title(scene, run) for n, run in enumerate(runs) if len(runs) > 1}
    meaning = (
        "Match all of the core at once, or one cored run: each trip of the core barrel can be off by its own amount."
    )
    present = "Added to the depths of the core and all that comes from it. A run with its own shift keeps that."
    everywhere = "Shift each well whose match is clear and, in the others, each run whose match is. The rest stay."
    part = linked(scene, "match-run", parts, WHOLE)
    sidebar = [
        controls.well_picker(scene),
        controls.field("Core", meaning, controls.picker("Core", "match-run", parts, part), name="match-run"),
        html.P(id="match-verdict", role="status"),
        controls.button("Apply", "Move the core by this shift. Undo takes it back.", "match-apply", primary=True),
        note("Click the plot to try another shift.") if scene.well in cored else None,
        controls.number(scene, scene.of_well("core_shift_m"), "The well's core shift", present, length=True),
        html.Div(
            [
                controls.button("Apply all clear shifts", everywhere, "match-all", fullWidth=True),
                html.Div(id="match-wells", className="table"),
                poller("match-poll"),
            ],
            className="stack",
            hidden=len(cored) < 2 and (len(runs) < 2 or scene.well not in cored),
        ),
        dcc.Store(id="match-shift", data=linked(scene, "match-shift")),
    ]
    fit = card("Fit against shift", plot("match-fit", label="Fit against core shift"), grow=True)
    listed = card("Cored runs", html.Div(id="match-table", className="table match-table"))
    tracks = card("Core beside the logs", plot("match-tracks", label="Core and logs"), hint="drag or scroll to zoom")
    return with_sidebar(sidebar, row(column(fit, listed), tracks))


def _choice(scene: Scene, part: str, shift_m: float | None) -> _Choice:
    run = None if part == WHOLE else longest_runs(scene.engine, scene.study, scene.well)[int(part)]
    match = preparation.core_match(scene.engine, scene.study, scene.well, run)
    suggested = match.shift_m if match else present_shift(scene.study, scene.well, run)
    return _Choice(run, match, suggested if shift_m is None else shift_m)


def _is_applied(scene: Scene, choice: _Choice) -> bool:
    present = common_shift(scene.study, scene.well, choice.run)
    return present is not None and abs(present - choice.shift_m) < 1e-6


def fit_figure(scene: Scene, well: Well, choice: _Choice) -> Figure:
    """The fit of each log and of all together, with the chosen shift and the present one marked."""
    if choice.match is None:
        return blank(NO_MATCH.format(scene.length(2)))
    match, present = choice.match, common_shift(scene.study, scene.well, choice.run)
    shifts = (match.shifts_m * scene.per_metre).round(3).tolist()

    def trace(name: str, fit: np.ndarray, pen: dict[str, Any], **more: Any) -> dict[str, Any]:
        hover = f"%{{fullData.name}}: %{{y:.0f}}% at %{{x:+.2f}} {scene.unit}<extra></extra>"
        points = {"x": shifts, "y": (100 * fit).round(2).tolist(), "line": pen, "hovertemplate": hover}
        return {"type": "scatter", "mode": "lines", "name": text(name), "meta": name} | points | more

    def rule(shift_m: float, words: str, colour: str, dash: str, other_m: float) -> dict[str, Any]:
        at, across = shift_m * scene.per_metre, (shift_m - match.shifts_m[0]) / np.ptp(match.shifts_m)
        rightward = across < 0.25 or (across < 0.75 and shift_m >= other_m)
        label = {"text": f" {words} ", "textposition": "end", "textangle": 0, "font": {"color": colour}}
        label |= {"yanchor": "top", "xanchor": "left" if rightward else "right"}
        place = {"type": "line", "x0": at, "x1": at, "yref": "paper", "y0": 0, "y1": 1}
        return place | {"line": {"color": colour, "width": 1.5, "dash": dash}, "label": label}

    colours = {name: line_of(well.logs, well.logs.curves[name], {}).colour for name in match.by_curve}
    each = [
        trace(name, fit, {"color": colours[name], "width": 1}, opacity=0.55) for name, fit in match.by_curve.items()
    ]
    overall = trace("All logs" if len(each) > 1 else next(iter(colours)), match.fit, {"color": INK, "width": 2.5})
    same = _is_applied(scene, choice)
    words = f"{_signed(scene, choice.shift_m)}{', applied' if same else ''}"
    rules = [rule(choice.shift_m, words, MARK, "solid", present or 0)]
    rules += [] if same or present is None else [rule(present, "now", ACCENT, "dot", choice.shift_m)]
    explained = axis("Variance explained (%)", range=[-2, 106], fixedrange=True)
    explained["title"]["text"] += f"<br>by the {match.method}"
    return figure(
        [*(each if len(each) > 1 else []), overall],
        xaxis=axis(f"Core shift, down positive ({scene.unit})", range=[shifts[0], shifts[-1]], fixedrange=True),
        yaxis=explained,
        shapes=rules,
        showlegend=True,
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0},
    )


def _tracks(scene: Scene, well: Well, choice: _Choice, zoom: Any) -> Figure:
    study, scales = (
        with_shift(scene.study, scene.well, choice.run, choice.shift_m, every_run=True),
        scene.study.display.scales,
    )
    moved = shift_core(well, study.entry(scene.well).core_shift_m, own_steps(study, scene.well))[0]
    logs = [curve.mnemonic for key in ("gamma", "density", "neutron") if (curve := curve_of_family(well.logs, key))]
    logs = logs or (list(choice.match.by_curve) if choice.match else [])
    measured = log_tracks([well.logs], logs, scales)
    if moved.core_gamma and measured and (gamma := core_gamma_curve(moved.core_gamma)):
        line = Line("Core gamma", gamma.unit, moved.core_gamma.depth_m, gamma.values, fitted_scale(gamma.values), MARK)
        measured[0] = Curves((*measured[0].lines, line))
    cores: list[Track] = []
    if well.core and moved.core and well.core.labels:
        rocks = study_rocks(scene.engine, scene.study, well.core)
        for core, words in ((well.core, "as given"), (moved.core, _signed(scene, choice.shift_m))):
            cores.append(replace(core_track(core, rocks, "Core"), subtitle=words))
    photographs = photo_tracks(scene.engine, scene.study, moved, _signed(scene, choice.shift_m))
    if photographs and choice.match and choice.match.method.startswith("photograph"):
        measured.insert(0, brightness_track(photographs[0]))
    tracks = [*cores, *photographs, *measured]
    if moved.plugs and (porosity := curve_of_family(moved.plugs, "porosity")):
        tracks.append(plug_track(moved.plugs, porosity, scales))
    top, base = choice.run or max(longest_runs(scene.engine, scene.study, scene.well), key=lambda run: run[1] - run[0])
    if well.core and len(described := np.flatnonzero((well.core.base_m > top) & (well.core.top_m < base))):
        top, base = float(well.core.top_m[described[0]]), float(well.core.base_m[described[-1]])
    home = top + min(choice.shift_m, 0) - MARGIN_M, base + max(choice.shift_m, 0) + MARGIN_M
    view = f"{scene.well} core {choice.run}"
    return one_well_figure(scene, [Group(tuple(tracks), well.tops)], zoom, home, view=view)


def _runs_table(scene: Scene) -> pd.DataFrame:
    runs, rows = longest_runs(scene.engine, scene.study, scene.well), []
    for run in [None, *(runs if len(runs) > 1 else [])]:
        match = preparation.core_match(scene.engine, scene.study, scene.well, run)
        applied = common_shift(scene.study, scene.well, run)
        rows.append(
            {
                "Core": _run_title(scene, run),
                "Match": "none" if match is None else "doubtful" if match.doubtful else "clear",
                f"Best shift ({scene.unit})": round(match.shift_m * scene.per_metre, 2) if match else np.nan,
                "Fit (%)": round(100 * float(match.fit.max()), 0) if match else np.nan,
                f"Applied ({scene.unit})": np.nan if applied is None else round(applied * scene.per_metre, 2),
            }
        )
    return pd.DataFrame(rows)


def _wells_table(scene: Scene, found: Sequence[WellMatch]) -> pd.DataFrame:
    def applied(name: str) -> str:
        shift_m = scene.study.entry(name).core_shift_m
        return "by run" if own_steps(scene.study, name) else _signed(scene, shift_m) if shift_m else "none"

    rows = [(each.well, each.verdict, applied(each.well)) for each in found]
    return pd.DataFrame(rows, columns=["Well", "Match", "Applied"])


def register(app: Dash, lab: Lab) -> None:
    part, tried = ("match-run", "value"), ("match-shift", "data")
    keep_in_link(app, *part)
    keep_in_link(app, *tried)

    @app.callback(Output(*tried), Input(*part), clicked("match-fit"), State(STATE, "data"), prevent_initial_call=True)
    def try_shift(_: str, click: dict[str, float] | None, state: dict[str, Any]) -> float | None:
        if not click or ctx.triggered_id == part[0]:
            return None
        return round(round(click["x"] / lab.scene(state).per_metre / STEP_M) * STEP_M, 2)

    words = [Output("match-verdict", key) for key in ("children", "className")]
    button = [Output("match-apply", key) for key in ("children", "disabled", "variant")]

    @panel(app, lab, plot_output("match-fit"), *words, *button, Input(*part), Input(*tried), on="data")
    def draw_fit(scene: Scene, chosen: str, shift_m: float | None) -> tuple[Any, ...]:
        choice = _choice(scene, chosen, shift_m)
        match, done = choice.match, _is_applied(scene, choice)
        verdict = match.verdict(scene.study.display.depth_unit) if match else "Type a shift below if you know it."
        verdict = re.sub(r"(?<=\d) (?=(?:m|ft)\b)", "\N{NO-BREAK SPACE}", verdict)
        shift = _signed(scene, choice.shift_m)
        target = "this run" if choice.run else "all runs" if own_steps(scene.study, scene.well) else "the well"
        label = f"{shift} is applied" if done else f"Apply {shift} to {target}"
        drawn = fit_figure(scene, preparation.unshifted(scene.engine, scene.study, scene.well), choice)
        clear = match is not None and not match.doubtful
        return drawn, verdict, "verdict" if clear else "verdict warning", label, done, "filled" if clear else "default"

    @panel(app, lab, plot_output("match-tracks"), Input(*part), Input(*tried), zoom_input("match-tracks"))
    def draw_tracks(scene: Scene, chosen: str, shift_m: float | None, zoom: Any) -> Figure:
        return _tracks(
            scene, preparation.unshifted(scene.engine, scene.study, scene.well), _choice(scene, chosen, shift_m), zoom
        )

    @panel(app, lab, Output("match-table", "children"), on="data", urgent=False)
    def show_runs(scene: Scene) -> html.Div:
        return table(_runs_table(scene), "core match", caption="Depths are the core's own, before any shift.")

    @panel(app, lab, Output("match-wells", "children"), *polling("match-poll"), on="data", urgent=False)
    def show_wells(scene: Scene, ticks: int | None) -> tuple[Any, Any]:
        progress = follow_matches(scene, cored_wells(scene.engine, scene.study))
        caption = "" if progress.done else "Matching…"
        shown = table(_wells_table(scene, progress.items), "core shifts", caption=caption)
        return note(scene.problem(progress)) if progress.problem else shown, poll_again(ticks, not progress.done)

    @action(app, lab, Input("match-apply", "n_clicks"), State(*part), State(*tried))
    def apply(scene: Scene, _: int, chosen: str, shift_m: float | None) -> Study:
        choice = _choice(scene, chosen, shift_m)
        return with_shift(scene.study, scene.well, choice.run, choice.shift_m, every_run=True)

    @action(app, lab, Input("match-all", "n_clicks"))
    def apply_all(scene: Scene, _: int) -> Study:
        study = scene.study
        matches = [well_match(scene.engine, study, name) for name in cored_wells(scene.engine, study)]
        for match in matches:
            for run, shift_m in match.clear.items():
                study = with_shift(study, match.well, run, shift_m)
        by_run = [bool(own_steps(study, match.well)) for match in matches]
        shifted = sum(
            runs or bool(study.entry(match.well).core_shift_m) for match, runs in zip(matches, by_run, strict=True)
        )
        more = f", in {sum(by_run)} of them run by run" if any(by_run) else ""
        doubtful = [match.well for match in matches if match.doubtful]
        left = f" Some core of {listed(doubtful)} is doubtful: judge it by eye." if doubtful else ""
        say(f"The core is now shifted in {shifted} of {len(matches)} cored wells{more}.{left}")
        return study
