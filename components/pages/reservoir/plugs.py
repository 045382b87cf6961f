"""Porosity against permeability in the plugs of all wells, with each class's transform."""

from typing import Any, cast

import numpy as np
from dash import Dash, Output, html

from components.framework.axes import TOP_LEGEND
from components.framework.plots import Figure, axis, blank, figure, plot, plot_output, text
from components.framework.view_choices import chosen, view_segmented, view_select
from components.framework.widgets import card, column, note, table, with_sidebar
from components.framework.wiring import panel
from components.pages.reservoir.shared import guide
from components.server.lab import Lab, Scene
from components.shared.core_matches import off_depth_warning
from components.shared.model_controls import model_controls
from core.analysis.reservoir.plugs import (
    Colouring,
    PooledPlugs,
    plug_classes,
    plug_score,
    pooled_plugs,
    transform_table,
)
from core.base.arrays import Ints
from core.drawing.style import INK, MUTED
from core.drawing.tracks.core import study_rocks
from core.facies.colours import PALETTE
from core.petrophysics.plug_transforms import LEANING_PLUGS, fit_transforms, flow_zone_line, winland_line
from core.wells.lithology import rock_title

NO_CLASS = "None", "rgba(0,0,0,0)"
"""An open circle, since grey is mud."""
COLOURINGS = {"facies": "Facies", "core": "Core description", "zone": "Zone", "well": "Well"}
LINES = {"transforms": "Fits", "fzi": "FZI", "winland": "Winland"}
FLOW_UNITS = {
    "fzi": ("FZI", flow_zone_line, (0.1, 0.3, 1, 3, 10)),
    "winland": ("R35", winland_line, (0.1, 0.5, 2, 10, 30)),
}
NO_PLUGS = (
    "No well has plugs in the zone. Add a table of porosity and permeability on the Files tab, or widen the zone."
)


def layout(scene: Scene) -> html.Div:
    lines = "Each class's own fit, or lines of equal flow zone indicator or Winland pore-throat radius, in µm."
    own = [
        view_select(scene, "plugs-colour", "Colour by", "The classes that get a transform each.", COLOURINGS, "facies"),
        view_segmented(scene, "plugs-lines", "Lines", lines, LINES),
        html.Div(id="plugs-score", className="stack"),
    ]
    cloud = card("Plugs of all wells, at log depth", plot("plugs", label="Porosity against permeability"), grow=True)
    listed = card("Transforms", html.Div(id="plugs-table", className="table reservoir-table"))
    return with_sidebar(model_controls(scene, *own), column(cloud, listed))


def _flow_lines(kind: str, widest: float, highest_md: float) -> list[dict[str, Any]]:
    title, line, values = FLOW_UNITS[kind]
    porosity = np.linspace(0.005, widest, 60)
    curves = ((value, line(value, porosity)) for value in values)
    return [
        guide(porosity[k < highest_md], k[k < highest_md], f"{title} {value:g}", MUTED, "dot") for value, k in curves
    ]


def plug_figure(scene: Scene, plugs: PooledPlugs, classes: Ints, styles: list[tuple[str, str]], lines: str) -> Figure:
    """`styles` are each class's name and colour."""
    both = np.isfinite(plugs.porosity + plugs.log_k)
    if not both.any():
        return blank("No plug has both a porosity and a permeability. Check the plug table's columns on the Files tab.")
    pooled, own = fit_transforms(plugs.porosity, plugs.log_k, classes) or (None, {})
    traces, fits = [], []
    for each in np.unique(classes[both]).tolist():
        rows, (name, colour) = np.flatnonzero(both & (classes == each)), [*styles, NO_CLASS][each]
        places = [text(f"{scene.study.names[plugs.wells[row]]}, {scene.length(plugs.depth_m[row], 2)}") for row in rows]
        traces.append(
            {"type": "scatter", "mode": "markers", "name": text(name), "meta": name, "text": places}
            | {"x": plugs.porosity[rows].tolist(), "y": plugs.permeability_md[rows].tolist()}
            | {
                "marker": {
                    "color": colour,
                    "size": 6,
                    "opacity": 0.8,
                    "line": {"color": MUTED, "width": 0.4 if each >= 0 else 0.8},
                }
            }
            | {"hovertemplate": "%{text}<br>%{x:.3f}, %{y:.3~r} mD<extra></extra>"}
        )
        fits += [(own[each], plugs.porosity[rows], colour, "solid")] if each in own else []
    fits += [(pooled, plugs.porosity[both], INK, "dash")] if pooled else []
    widest, (low, high) = (
        plugs.porosity[both].max() + 0.02,
        (plugs.log_k[both].min() - 0.3, plugs.log_k[both].max() + 0.5),
    )
    overlay = [
        guide(ends, 10 ** (fit.intercept + fit.slope * ends), "", colour, dash)
        for fit, porosity, colour, dash in fits
        for ends in [np.array([porosity.min(), porosity.max()])]
    ]
    overlay = overlay if lines == "transforms" else _flow_lines(lines, widest, 10 ** (high - 0.3))
    return figure(
        [*traces, *(each | {"showlegend": False} for each in overlay)],
        xaxis=axis("Porosity", range=[0, widest + 0.03]),
        yaxis=axis("Permeability, mD", type="log", range=[low, high], dtick=1, exponentformat="none"),
        showlegend=True,
        legend=TOP_LEGEND,
    )


def _score(scene: Scene) -> html.P | None:
    score = plug_score(scene.engine, scene.study)
    return note(score.sentence()) if score else None


def register(app: Dash, lab: Lab) -> None:
    @panel(
        app, lab, plot_output("plugs"), Output("plugs-table", "children"), Output("plugs-score", "children"), on="study"
    )
    def draw(scene: Scene) -> tuple[Figure, Any, Any]:
        plugs, by = pooled_plugs(scene.engine, scene.study), chosen(scene, "plugs-colour", COLOURINGS, "facies")
        if not len(plugs.wells):
            return blank(NO_PLUGS), None, None
        classes, names = plug_classes(scene.engine, scene.study, cast(Colouring, by))
        colours = [PALETTE[n % len(PALETTE)] for n in range(len(names))]
        if by == "facies":
            colours = [each.colour for each in scene.engine.legend(scene.study).facies]
        elif by == "core":
            cores = (scene.engine.whole(scene.study, name).core for name in scene.study.names)
            rocks = study_rocks(scene.engine, scene.study, *cores)
            colours = [next(colour for rock, colour in rocks.items() if rock_title(rock) == name) for name in names]
        styles, lines = list(zip(names, colours, strict=True)), chosen(scene, "plugs-lines", LINES, "transforms")
        caption = f"log₁₀ k = a + b × porosity, on n plugs. The dashed pooled fit counts as {LEANING_PLUGS} more."
        listed = table(transform_table(plugs, classes, names, COLOURINGS[by]), "transforms", caption=caption)
        return (
            plug_figure(scene, plugs, classes, styles, lines),
            listed,
            [_score(scene), off_depth_warning(scene, plugs)],
        )
