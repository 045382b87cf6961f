"""Net and pay: the cut-offs, what they flag, the sums by zone, and how much those depend on the choices made."""

from typing import Any

import dash_mantine_components as dmc
import numpy as np
from dash import Dash, Output, html

from components.framework import controls
from components.framework.axes import TOP_LEGEND, suffix
from components.framework.plots import Figure, axis, blank, figure, plot, plot_output
from components.framework.view_choices import chosen, view_segmented, view_select
from components.framework.widgets import card, column, folded, note, row, table, with_sidebar
from components.framework.wiring import panel
from components.pages.reservoir.parameters import own_curve_controls
from components.pages.reservoir.shared import (
    Zoom,
    changing_controls,
    register_controls,
    remarks,
    well_figure,
)
from components.server.lab import Lab, Scene
from components.shared.tracks import live
from components.shared.tracks.core_zoom import core_zoom
from core.analysis.reservoir.flow_capacity import FLOW_TITLES, flow_table
from core.analysis.reservoir.pay import (
    CUT_OFFS,
    ZoneRow,
    cut_off_words,
    left_out_notes,
    net_facies,
    pay_notes,
    pay_settings,
    scenario_ranges,
    sensitivity,
    study_zones,
    summed_pay,
    well_properties,
    zone_rows,
)
from core.analysis.reservoir.plugs import well_plugs
from core.base.lengths import in_unit
from core.base.notes import Note
from core.drawing.style import INK
from core.drawing.tracks.interpreted import HYDROCARBON
from core.drawing.tracks.reservoir import CLEAN, pay_tracks, volume_tracks
from core.drawing.tracks.track import Track
from core.exports.references import with_reference
from core.exports.reservoir import TOP, core_table, sums_table
from core.petrophysics.pay_settings import PaySettings
from core.wells.ranks import unbounded

SLIDERS = {
    "porosity_above": ("Porosity above", "Net rock has more porosity than this, as a fraction."),
    "vsh_below": ("Shale volume below", "Net rock has less shale than this, as a fraction."),
    "sw_below": ("Sw below", "Pay is net rock with a water saturation under this, as a fraction."),
}
NET_SOURCES = {"cutoffs": "Cut-offs", "facies": "Facies"}
MEASURES = {"along": "Along hole", "vertical": "Vertical"}
SHOWN_FLOWS = [FLOW_TITLES[key] for key in ("core_kh_md_m", "cored_kh_md_m", "thin_sand_m")]
TABLES = {"well": "This well", "all": "All wells", "scenarios": "Range over scenarios"}


def layout(scene: Scene) -> html.Div:
    tracks = card(
        "Cut-offs and flags",
        plot("pay-tracks", label="Shale volume, porosity, saturation, net and pay"),
        hint=core_zoom(scene.engine, scene.study, scene.well),
        style={"flex": "2.2 1 0"},
    )
    curves = card(
        "Sensitivity", plot("pay-sensitivity", label="Net and pay against each cut-off"), hint=html.Span(id="pay-of")
    )
    sums = card("", html.Div(id="pay-table", className="table reservoir-table"), html.Div(id="pay-notes"))
    return with_sidebar(
        [controls.well_picker(scene), changing_controls(scene, "pay", _controls)], column(row(tracks, curves), sums)
    )


def _zones(scene: Scene) -> list[str]:
    tops = scene.engine.whole(scene.study, scene.well).tops
    return list(tops.labels) if tops else []


def _controls(scene: Scene) -> list[Any]:
    settings = summed_pay(scene.engine, scene.study) or scene.study.pay
    how = "Net is the rock that passes the first two cut-offs, or the facies that the scheme marks as net."
    usual = "facies" if net_facies(scene.engine, scene.study) else "cutoffs"
    source = dmc.SegmentedControl(
        id=controls.bind_with_default("pay.net_from", usual),
        data=controls.choices(NET_SOURCES),
        value=settings.net_from,
        size="xs",
        fullWidth=True,
    )
    own: list[Any] = [
        controls.field("Net from", how, source, name="pay.net_from"),
        *(
            controls.slider(
                scene, f"pay.{key}", *SLIDERS[key], (np.arange(round(100 * CUT_OFFS[key]) + 1) / 100).tolist()
            )
            for key in _in_use(settings)
        ),
    ]
    which = "The sums of this well, of every well, or their range over the pinned scenarios."
    zone = "The formation whose net and pay are plotted against each cut-off."
    return [
        *own,
        view_select(scene, "pay-table", "Table", which, TABLES, "well"),
        view_segmented(scene, "pay-measure", "Thickness", "A well with no survey is taken to be vertical.", MEASURES),
        view_select(scene, "pay-zone", "Sensitivity of", zone, _zones(scene), none="All formations")
        if _zones(scene)
        else None,
        folded("Use my own curves", *own_curve_controls(scene)),
    ]


def _in_use(settings: PaySettings) -> list[str]:
    return list(CUT_OFFS) if settings.by_cut_offs else ["sw_below"]


def _sensitivity_figure(scene: Scene) -> tuple[Figure, str]:
    found, settings = well_properties(scene.engine, scene.study, scene.well), pay_settings(scene.engine, scene.study)
    zone = found.zone(chosen(scene, "pay-zone", _zones(scene)))
    if zone is None:
        return blank("The well has no logs there. Choose another formation."), ""
    curves = {key: sensitivity(found, zone, settings, key, vertical=_is_vertical(scene)) for key in _in_use(settings)}
    curves = {key: each for key, each in curves.items() if np.isfinite(each[2 if key == "sw_below" else 1]).any()}
    if not curves:
        return blank("No cut-off acts here, since the curves that they need are unknown. See the Volumes tab."), ""
    traces, rules, axes = list[Any](), [], {}
    for place, (key, (values, *thicknesses)) in enumerate(curves.items()):
        on = {"xaxis": f"x{suffix(place)}", "yaxis": f"y{suffix(place)}", "showlegend": place == 0}
        traces += [
            {"type": "scatter", "mode": "lines", "name": name, "meta": f"{name} {key}", "line": {"color": colour}}
            | {"x": values.tolist(), "y": (thickness * scene.per_metre).round(2).tolist()}
            | {"hovertemplate": f"{name}: %{{y:.1f}} {scene.unit} at %{{x:.2f}}<extra></extra>"}
            | on
            for name, colour, thickness in zip(("Net", "Pay"), (CLEAN, HYDROCARBON), thicknesses, strict=True)
            if np.isfinite(thickness).any() and (name, key) != ("Net", "sw_below")
        ]
        at, pen = getattr(settings, key), {"color": INK, "width": 1, "dash": "dot"}
        rules.append(
            {
                "type": "line",
                "xref": on["xaxis"],
                "yref": f"{on['yaxis']} domain",
                "x0": at,
                "x1": at,
                "y0": 0,
                "y1": 1,
                "line": pen,
            }
        )
        axes[f"xaxis{suffix(place)}"] = axis(SLIDERS[key][0], fixedrange=True)
        axes[f"yaxis{suffix(place)}"] = axis(scene.unit, fixedrange=True, rangemode="tozero")
    title = f"{zone.name} to the next top" if zone.name in unbounded(found.tops) else zone.name
    grid = {"rows": len(curves), "columns": 1, "pattern": "independent", "ygap": 0.42}
    return figure(traces, grid=grid, shapes=rules, showlegend=True, legend=TOP_LEGEND, **axes), title


def _is_vertical(scene: Scene) -> bool:
    return chosen(scene, "pay-measure", MEASURES) == "vertical"


def _table(scene: Scene, own: list[ZoneRow]) -> html.Div | html.P:
    engine, study, which = scene.engine, scene.study, chosen(scene, "pay-table", TABLES, "well")
    vertical = _is_vertical(scene)
    measure = "Vertical" if vertical else "Along the hole"
    if which == "scenarios":
        if not study.scenarios:
            return note("No scenario is pinned. Pin one in the top bar, change a setting, and the range shows here.")
        ranges, failed = scenario_ranges(engine, study, scene.well, vertical=vertical)
        caption = f"{measure}: the least and most over the present settings and the pinned scenarios."
        caption += f" Left out, as they give no sums for this well: {', '.join(failed)}." if failed else ""
        return table(in_unit(ranges, scene.unit), "net and pay range", caption=caption)
    rows = study_zones(engine, study) if which == "all" else own
    caption = f"{measure}. {cut_off_words(engine, study)} "
    caption += "N/G is net over the gross that is decided. Porosity, Sw and kh are of the net."
    if not rows:
        return note("This well has no logs in the zone. Choose another well or zone.")
    cored = core_table(rows).iloc[:, 2:].dropna(axis="columns", how="all")
    if "Core N/G" in cored:
        caption += " Core N/G counts only sandstones, or the core classes of the net facies."
    if not vertical:
        flows = flow_table(engine, study, None if which == "all" else [scene.well])[SHOWN_FLOWS]
        cored = flows.dropna(axis="columns", how="all").join(cored)
    sums = in_unit(with_reference(sums_table(rows, vertical=vertical).join(cored), engine, study, TOP), scene.unit)
    return table(sums if which == "all" else sums.drop(columns="Well"), "net and pay", caption=caption)


def _tracks(scene: Scene, zoom: Zoom, _columns: int) -> live.Answer:
    engine, study = scene.engine, scene.study
    found = well_properties(engine, study, scene.well)
    settings = summed_pay(engine, study)
    depth, inside = found.depth_m, found.in_zone
    tracks: list[Track] = [
        *volume_tracks(depth, found.volumes, well_plugs(engine, study, scene.well)[:2], settings),
        *pay_tracks(depth[inside], *(each[inside] for each in found.flags(settings))),
    ]
    return {"figure": well_figure(scene, tracks, zoom)}


def register(app: Dash, lab: Lab) -> None:
    register_controls(app, lab, "pay", _controls, on="options")

    live.register(app, lab, "pay-tracks", _tracks)
    words = Output("pay-of", "children"), Output("pay-table", "children"), Output("pay-notes", "children")

    # One panel, so that a dragged cut-off costs one request, which `assets/pages/reservoir.js` paces.
    @panel(app, lab, plot_output("pay-sensitivity"), *words, on="study")
    def draw(scene: Scene) -> tuple[Any, ...]:
        if summed_pay(scene.engine, scene.study) is None:
            why = remarks(scene, left_out_notes(scene.engine, scene.study))
            return blank("No rock is net until a facies is."), "", None, why
        found = well_properties(scene.engine, scene.study, scene.well)
        rows = zone_rows(scene.engine, scene.study, scene.well)
        notes = pay_notes(found, rows, vertical=_is_vertical(scene))
        if chosen(scene, "pay-table", TABLES, "well") == "all":
            notes = [Note.of(f"{scene.well}: ", each) for each in notes]
        notes = [*left_out_notes(scene.engine, scene.study), *notes]
        return *_sensitivity_figure(scene), _table(scene, rows), remarks(scene, notes)
