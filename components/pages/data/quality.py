"""The Quality tab: where each curve has values, and what is wrong with them."""

from collections.abc import Iterator
from typing import Any

import dash_mantine_components as dmc
import numpy as np
import pandas as pd
from dash import Dash, Input, Output, dcc, html, no_update

from components.framework import controls
from components.framework.plots import Figure, axis, blank, clicked, figure, plot, plot_output, text
from components.framework.view_choices import keep_in_link, linked
from components.framework.widgets import card, column, empty, folded, row, table
from components.framework.wiring import action, panel, poll_again, poller, polling, send_study
from components.pages.data import scale_offers
from components.server.lab import Lab, Scene
from core.analysis.preparation import stages as preparation
from core.drawing.style import ACCENT, INK, MARK
from core.drawing.tracks.lengths import shown_unit
from core.engine.engine import Engine
from core.engine.reads import LOADED
from core.engine.stages import job
from core.prepare.quality import CurveQuality, WellQuality
from core.prepare.steps.settings import SHORTEST_FLAT_M
from core.study.schema import Study
from core.wells.families import FAMILIES

POLL_MS = 700
MOST_WELL_LABELS = 32
FEWEST_COLUMNS = 12
MOST_NOTES = 200
SCROLLING: dict[str, Any] = {"style": {"maxHeight": 110, "overflowY": "auto"}, "tabIndex": 0}
CORE_COLOUR = "#f59f00"
FAULTS = {
    "flat": ("Flat line", {"symbol": "line-ns", "size": 5, "line": {"width": 4, "color": INK}}),
    "spike": ("Spike", {"symbol": "line-ew", "size": 10, "line": {"width": 1.2, "color": INK}}),
    "impossible": ("Impossible", {"symbol": "x-thin", "size": 7, "line": {"width": 1.8, "color": MARK}}),
}
MEANINGS = (
    "Before any mask or step. Uneven: steps over 5% from the usual. Flat: one value for over {flat}. "
    "An empty cell is a check that does not suit the curve."
)


def layout(scene: Scene) -> html.Div:
    several = len(scene.study.wells) > 1
    depths = card(
        "Coverage in depth",
        plot("quality-depth", label="Where each curve has values"),
        hint=html.Div(controls.well_picker(scene), className="inline-field"),
    )
    wells = card(
        "Coverage by well",
        plot("quality-wells", label="Coverage by well and curve family"),
        hint=html.Span(id="quality-progress", className="hint"),
        hidden=not several,
    )
    scopes = {"well": "This well", "all": "All wells"}
    value = linked(scene, "quality-scope", scopes, "well")
    scope = dmc.SegmentedControl(id="quality-scope", data=controls.choices(scopes), value=value, size="xs")
    meaning = "List the curves of the well on show, or of every well."
    tools = [
        controls.link(
            "Mend on the Preparation tab", "Mask spikes, flat lines and bad hole there.", page="data/preparation"
        ),
        html.Div(
            controls.field("Wells", meaning, scope, name="quality-scope"), className="inline-field", hidden=not several
        ),
    ]
    return row(
        column(
            row(depths, wells),
            card(
                "Checks",
                html.Div(id="quality-scales", style={"flex": "none", "maxHeight": 110, "overflowY": "auto"}),
                html.Div(id="quality-notes", style={"flex": "none"}),
                html.Div(id="quality-table", className="table"),
                hint=tools,
                grow=True,
            ),
            poller("quality-poll", POLL_MS),
            dcc.Store(id="quality-checked"),
        )
    )


def _by_role(curves: tuple[CurveQuality, ...]) -> list[CurveQuality]:
    """Rock logs first, in the order of their families; depths, labels and drilling curves last."""
    order = [*(key for key, family in FAMILIES.items() if family.role != "other"), ""]
    return sorted(curves, key=lambda curve: order.index(curve.family) if curve.family in order else len(order))


def quality_table(wells: dict[str, WellQuality], unit: str, per_metre: float) -> pd.DataFrame:
    """A row for each curve of each well, with depths in the user's unit."""

    def length(metres: float | None, decimals: int = 1) -> float:
        return np.nan if metres is None else round(metres * per_metre, decimals)

    rows = [
        {
            "Well": name,
            "Curve": curve.curve,
            "Family": FAMILIES[curve.family].title if curve.family else "",
            "Unit": shown,
            "In the file": curve.file_unit,
            f"Top ({unit})": length(curve.top_m),
            f"Base ({unit})": length(curve.base_m),
            "Coverage (%)": round(100 * curve.coverage, 1),
            "Gaps": curve.gaps,
            f"In gaps ({unit})": length(curve.gaps_m),
            f"Step ({unit})": length(curve.step_m, 4),
            "Uneven (%)": round(100 * curve.uneven, 2),
            f"Flat ({unit})": length(curve.flat_m),
            "Impossible": curve.impossible,
            "Spikes": curve.spikes,
            "P5": factor * curve.low,
            "Median": factor * curve.median,
            "P95": factor * curve.high,
        }
        for name, quality in wells.items()
        for curve in _by_role(quality.curves)
        for shown, factor in [shown_unit(curve.unit, curve.family, unit)]
    ]
    frame = pd.DataFrame(rows).astype({"Impossible": "Int64", "Spikes": "Int64"})
    return frame if len(wells) > 1 else frame.drop(columns="Well")


def _short(name: str) -> str:
    return text(name if len(name) <= 12 else f"{name[:5]}…{name[-6:]}")


def depth_coverage(quality: WellQuality, unit: str, per_metre: float) -> Figure:
    """A bar down each curve's stretches with values, and a mark at each fault."""
    curves = _by_role(quality.curves)
    columns = [(curve.curve, curve.stretches_m, ACCENT) for curve in curves]
    columns += [("Core", quality.core_m, CORE_COLOUR)] if len(quality.core_m) else []
    bars = [(n, name, colour, *ends) for n, (name, at, colour) in enumerate(columns) for ends in at * per_metre]
    if not bars:
        return blank("This well's curves hold no values. Check its files on the Files tab.")
    places, names, colours, tops, bases = zip(*bars, strict=True)
    hover = [
        f"{text(name)}: {top:.1f} to {base:.1f} {unit}" for name, top, base in zip(names, tops, bases, strict=True)
    ]
    traces = [
        {"type": "bar", "meta": "coverage", "x": places, "base": tops, "y": np.subtract(bases, tops).tolist()}
        | {
            "marker": {"color": colours, "opacity": 0.45, "line": {"color": colours, "width": 1}},
            "width": 0.62,
            "showlegend": False,
        }
        | {"hovertext": hover, "hoverinfo": "text"}
    ]
    for kind, (title, marker) in FAULTS.items():
        marks = [(n, at * per_metre) for n, curve in enumerate(curves) for at in curve.marks_m.get(kind, ())]
        if marks:
            x, y = zip(*marks, strict=True)
            points = {"x": x, "y": y, "marker": marker, "hovertemplate": f"{title} at %{{y:.1f}} {unit}<extra></extra>"}
            traces.append({"type": "scatter", "mode": "markers", "meta": kind, "name": title} | points)
    ticks: dict[str, Any] = {
        "tickvals": list(range(len(columns))),
        "ticktext": [_short(name) for name, _, _ in columns],
    }
    return figure(
        traces,
        xaxis=axis(showgrid=False, fixedrange=True, range=[-0.6, max(len(columns), FEWEST_COLUMNS) - 0.4], **ticks),
        yaxis=axis(f"MD ({unit})", autorange="reversed", tickformat="~f"),
        showlegend=len(traces) > 1,
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0},
    )


def well_coverage(wells: dict[str, WellQuality]) -> Figure:
    """For each well and family of measurement, the coverage of its fullest curve."""
    held = {curve.family for quality in wells.values() for curve in quality.curves if curve.values}
    families = [family for key, family in FAMILIES.items() if key in held and family.role != "other"]
    if not families:
        return blank("No curve is of a known family. The table below lists each well's curves.")
    shares, hover = [], []
    for family in families:
        kin = [
            [curve for curve in each.curves if curve.family == family.key and curve.values] for each in wells.values()
        ]
        fullest = [max(curves, key=lambda curve: curve.coverage, default=None) for curves in kin]
        shares.append([curve and round(100 * curve.coverage, 1) for curve in fullest])
        words = [
            f"{curve.curve} covers {curve.coverage:.0%}" if curve else f"{family.title}: none" for curve in fullest
        ]
        hover.append([f"{text(name)}<br>{text(each)}" for name, each in zip(wells, words, strict=True)])
    labelled = range(0, len(wells), 1 + len(wells) // MOST_WELL_LABELS)
    names = list(wells)
    cells = {
        "type": "heatmap",
        "meta": "wells",
        "z": shares,
        "text": hover,
        "hoverinfo": "text",
        "zmin": 0,
        "zmax": 100,
    }
    style = {
        "colorscale": [[0, "#d0ebff"], [1, "#1864ab"]],
        "colorbar": {"thickness": 8, "ticksuffix": "%", "outlinewidth": 0, "xpad": 2},
        "xgap": int(len(wells) < 80),
        "ygap": 1,
    }
    plain: dict[str, Any] = {"showgrid": False, "fixedrange": True, "tickfont": {"size": 10}}
    titles = [family.title for family in families]
    return figure(
        [cells | style],
        xaxis=axis(tickvals=list(labelled), ticktext=[_short(names[n]) for n in labelled], **plain),
        yaxis=axis(tickvals=list(range(len(families))), ticktext=titles, autorange="reversed", **plain),
    )


def _all_wells(scene: Scene, count: int) -> dict[str, WellQuality]:
    return {name: preparation.quality(scene.engine, scene.study, name) for name in scene.study.names[:count]}


@job(LOADED)
def _checks(engine: Engine, study: Study) -> Iterator[WellQuality]:
    return (preparation.quality(engine, study, name) for name in study.names)


def register(app: Dash, lab: Lab) -> None:
    keep_in_link(app, "quality-scope")

    @panel(app, lab, plot_output("quality-depth"), on="data")
    def draw_depths(scene: Scene) -> Figure:
        return depth_coverage(preparation.quality(scene.engine, scene.study, scene.well), scene.unit, scene.per_metre)

    @panel(app, lab, Output("quality-notes", "children"), on="features")
    def show_notes(scene: Scene) -> html.Details | None:
        engine, study = scene.engine, scene.study
        unused = engine.offer(study, scene.well).unused if study.features.curves is None else ()
        # What was assumed in reading a file is on the Files tab.
        notes = [*unused, *(scene.text(note) for note in engine.notes(study, scene.well) if not note.file)]
        listed = html.Ul([html.Li(each) for each in notes[:MOST_NOTES]], className="files-notes", **SCROLLING)
        return folded(f"Converted, masked or left out in this well ({len(notes):,})", listed) if notes else None

    @panel(app, lab, Output("quality-scales", "children"), on="data", urgent=False)
    def show_scales(scene: Scene) -> list[html.P]:
        return scale_offers.offers(scene)

    outputs = plot_output("quality-wells"), Output("quality-progress", "children"), Output("quality-checked", "data")

    @panel(app, lab, *outputs, *polling("quality-poll"), on="data", urgent=False)
    def draw_wells(scene: Scene, ticks: int | None) -> tuple[Any, ...]:
        study, progress = scene.study, scene.follow(_checks, wait_s=0.2)
        found = dict(zip(study.names, progress.items, strict=False))
        working = ["checking", html.Progress(value=str(len(found)), max=str(len(study.wells)))]
        hint = scene.problem(progress) or ("click a well to show it" if progress.done else working)
        drawn = well_coverage(found) if found else no_update
        return drawn, hint, len(found) if progress.done else no_update, poll_again(ticks, not progress.done)

    @panel(
        app,
        lab,
        Output("quality-table", "children"),
        Input("quality-scope", "value"),
        Input("quality-checked", "data"),
        on="data",
    )
    def show_table(scene: Scene, scope: str, checked: int | None) -> html.Div:
        if scope == "all" and not checked:
            return empty("The wells are still being checked.")
        own = {scene.well: preparation.quality(scene.engine, scene.study, scene.well)}
        wells = _all_wells(scene, checked or 0) if scope == "all" else own
        if not any(quality.curves for quality in wells.values()):
            return empty("There are no curves to check. Add logs on the Files tab.")
        caption = MEANINGS.format(flat=scene.length(SHORTEST_FLAT_M, 0))
        return table(quality_table(wells, scene.unit, scene.per_metre), "quality", caption=caption)

    @action(app, lab, clicked("quality-wells"))
    def show_well(scene: Scene, click: dict[str, float]) -> None:
        names = scene.study.names
        send_study(scene.study, scene.study, well=names[min(max(round(click["x"]), 0), len(names) - 1)])
