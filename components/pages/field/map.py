"""The wells on a map, with what each has in a zone. `assets/plots/map.js` paints it."""

from typing import Any

import numpy as np
from dash import Dash, Input, Output, html

from components.framework import controls
from components.framework.plots import Figure, axis, blank, figure, plot, plot_output
from components.framework.view_choices import chosen, view_segmented
from components.framework.widgets import card, with_sidebar
from components.framework.wiring import panel
from components.pages.field import shared
from components.server.lab import Lab, Scene
from components.shared.facies_legend import facies_legend
from components.shared.tracks.figure import zoom_input
from core.analysis.field.section import chosen_route
from core.analysis.field.tops import study_tops
from core.base.text import listed
from core.drawing.map_layout import Medium, lay_out, scale_bar
from core.drawing.well_map import RAMP, SHOWN, WellMap, map_limits, shown_options, study_map

SHOW = controls.bind("field.map_shows", "value")
ZONE = controls.bind("field.zone", "optional")
"""The section's choice under an id of its own, since Dash ties each id to the panels of one tab."""

LETTER_WIDTH = 0.62
"""Of a bold capital or digit, as a share of its height."""

DRAGS = {"pan": "Move", "lasso": "Lasso"}
NOWHERE = (
    "No well has a location. Drop a table of well heads (well, x, y or well, latitude, longitude), or use logs whose "
    "header or curves give coordinates. A well at 0, 0 has none."
)


def layout(scene: Scene) -> html.Div:
    shown = controls.picker("Show", SHOW, SHOWN, scene.study.field.map_shows)
    side = [
        shared.zone_picker(scene, ZONE),
        controls.field("Show", "What each well's symbol says of the zone.", shown, name="field.map_shows"),
        shared.reference_switch(scene),
        view_segmented(scene, "map-drag", "Drag to", "Move the map, or draw round wells to fit or predict.", DRAGS),
        shared.route_picker(scene),
        html.Div(id="map-route", className="hint"),
        facies_legend(),
    ]
    drawn = card(
        "Map",
        html.Div(id="map-remarks", className="finding warning"),
        plot("well-map", label="Map of the wells"),
        html.P(id="map-captions", className="note"),
        hint=[html.Div(id="map-lassoed", className="hint"), shared.export_links("map")],
        grow=True,
    )
    return with_sidebar(side, drawn)


def _laid_out(drawn: WellMap, frame: dict[str, Any] | None) -> dict[str, Any]:
    """The symbols and the scale bar for the frame that the script has reported. Until it has, there are none."""
    if not frame or frame["view"] != drawn.view:
        return {"symbols": []}
    limits, height = np.array([frame["x"], frame["y"]]).T, frame["text"]
    medium = Medium(frame["size"], height, lambda label: LETTER_WIDTH * height * len(label))
    return {"symbols": [*map(vars, lay_out(drawn, limits, medium))], "bar": scale_bar(np.ptp(frame["x"]), drawn.unit)}


def map_figure(scene: Scene, drawn: WellMap, frame: dict[str, Any] | None) -> Figure:
    """Axes for Plotly, and the wells for the script."""
    values, limits, entries = drawn.values, map_limits(drawn), [scene.study.wells[row] for row in drawn.rows]
    wells: dict[str, Any] = {
        "painted": "wells",
        "ids": [entry.id for entry in entries],
        "names": drawn.names,
        "fitted": [entry.role == "fit" for entry in entries],
        "places": drawn.places.round(1).tolist(),
        "traces": [trace.round(1).tolist() for trace in drawn.traces],
        "shares": np.nan_to_num(drawn.shares).round(3).tolist(),
        "facies": [[each.title, each.colour] for each in drawn.facies],
        **_laid_out(drawn, frame),
        "values": values
        and {
            "title": values.title,
            "words": [values.words(each) for each in values.values],
            "ends": [values.words(each) for each in values.limits],
            "ramp": RAMP,
        },
    }
    corners = {"type": "scatter", "mode": "markers", "hoverinfo": "skip", "opacity": 0}
    x, y = (axis(title, tickformat="~f") for title in drawn.axis_titles)
    return figure(
        [corners | {"x": limits[:, 0].tolist(), "y": limits[:, 1].tolist()}, wells],
        xaxis=x,
        yaxis=y | {"scaleanchor": "x"},
        hovermode=False,
        dragmode=chosen(scene, "map-drag", DRAGS, "pan"),
        uirevision=drawn.view,
    ) | {"map": True, "config": {"scrollZoom": True, "displayModeBar": False, "doubleClick": "autosize"}}


def _route_links(scene: Scene) -> list[Any]:
    if not chosen_route(scene.study):
        return ["Click wells to lay out a section."]
    show = controls.link("Show the section", page="field/section")
    return [show, controls.link("Clear", "Take every well off the section's route.", sets={"field.route": []})]


def register(app: Dash, lab: Lab) -> None:
    parts = [Output(f"map-{part}", "children") for part in ("remarks", "captions", "route")]
    parts += [Output(SHOW, "data"), Output(ZONE, "data")]

    @panel(app, lab, plot_output("well-map"), *parts, zoom_input("well-map"), on="study")
    def draw(scene: Scene, frame: dict[str, Any] | None) -> tuple[Any, ...]:
        drawn = study_map(scene.engine, scene.study)
        zones = controls.choices(study_tops(scene.engine, scene.study))
        if drawn is None:
            return blank(NOWHERE), "", "", [], controls.choices(SHOWN), zones
        offered = controls.choices(shown_options(drawn.facies))
        words = " ".join(drawn.remarks), " ".join(drawn.captions)
        return map_figure(scene, drawn, frame), *words, _route_links(scene), offered, zones

    @panel(app, lab, Output("map-lassoed", "children"), Input({"lasso": "well-map"}, "data"), on="data")
    def offer_roles(scene: Scene, ids: list[str] | None) -> list[Any]:
        inside = set(ids or ())
        names = [entry.name or "" for entry in scene.study.wells if entry.id in inside]
        if not names:
            return ["bold names are fitted · scroll to zoom · double-click to go back"]
        roles = {
            f"wells.{n}.role": "fit" if each.id in inside else "predict" for n, each in enumerate(scene.study.wells)
        }
        only = [controls.link("Fit only these", "Fit on these wells, and predict the others.", sets=roles)]
        return [
            f"{listed(names)}:",
            *shared.role_links(scene, names),
            *(only if set(scene.study.fitted) - set(names) else []),
        ]
