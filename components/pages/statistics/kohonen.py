"""The Kohonen map: its facies, U-matrix, hits and component planes."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from dash import Dash, Output, html

from components.framework.axes import subplot_grid, subplot_title, suffix
from components.framework.plots import Figure, figure, packed, plot, plot_output, strokes, text
from components.framework.widgets import card, column, note, table_tools, with_sidebar
from components.framework.wiring import panel
from components.pages.statistics.algorithm_on_show import adoption, sidebar, with_algorithm
from components.server.lab import Lab, Scene
from core.base.arrays import Ints
from core.facies.legend import Legend
from core.models.clustering.map_view import MapView, map_view
from core.study.schema import Study

MOST_NUMBERED = 12
PLANES_ACROSS = 5
PLANE_ROW_PX = 130
BORDER = "#1a1b1e"
"""Not INK, which the dark theme turns white: the maps under it stay pale."""
GREYS = [[0, "#f1f3f5"], [1, "#495057"]]
BLUES = [[0, "#f1f3f5"], [1, "#4dabf7"]]
LOW_TO_HIGH = [[0, "#2f6fb0"], [0.5, "#f1f3f5"], [1, "#d9603b"]]


def _with_map(study: Study) -> Study:
    return with_algorithm(study, lambda algorithm: algorithm.has_map)


def layout(scene: Scene) -> html.Div:
    maps = card(
        "Kohonen map",
        html.Div(id="map-verdict", className="finding"),
        plot("map", label="Facies, U-matrix and hits of the map"),
        hint=html.Div(id="map-tools"),
        grow=True,
    )
    planes = card(
        "Component planes",
        note(
            "Each curve across the same map, from blue (low) to orange (high). Planes that look alike are correlated."
        ),
        html.Div(
            html.Div(plot("planes", label="Component planes"), id="map-planes", className="tall"), className="scroller"
        ),
        grow=True,
    )
    return with_sidebar(sidebar(scene, _with_map(scene.study)), column(maps, planes))


def _borders(numbers: Ints) -> dict[str, Any]:
    """Lines between neighbouring nodes of different facies."""
    down = [(c + 0.5, c + 0.5, r - 0.5, r + 0.5) for r, c in np.argwhere(np.diff(numbers, axis=1)).tolist()]
    across = [(c - 0.5, c + 0.5, r + 0.5, r + 0.5) for r, c in np.argwhere(np.diff(numbers, axis=0)).tolist()]
    x, y = ([end for line in down + across for end in (*line[at : at + 2], None)] for at in (0, 2))
    return strokes(x, y, BORDER, 1.4)


def _maps(cells: Sequence[dict[str, Any]], titles: Sequence[str], numbers: Ints, across: int, top_px: int) -> Figure:
    """Square heatmaps in a grid, each with the borders between facies."""
    traces, axes, side, borders = [], {}, len(numbers), _borders(numbers)
    for index, trace in enumerate(cells):
        own = {"xaxis": f"x{suffix(index)}", "yaxis": f"y{suffix(index)}"}
        traces += [{"type": "heatmap", "showscale": False} | trace | own, borders | own]
        hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
        axes[f"xaxis{suffix(index)}"] = hidden | {"range": [-0.5, side - 0.5]}
        axes[f"yaxis{suffix(index)}"] = hidden | {"range": [side - 0.5, -0.5], "scaleanchor": own["xaxis"]}
    grid = subplot_grid(len(cells), across, 0.1, 0.2)
    annotations = [subplot_title(index, title) for index, title in enumerate(titles)]
    return figure(traces, grid=grid, annotations=annotations, margin={"l": 4, "r": 4, "t": top_px, "b": 4}, **axes)


def map_figure(view: MapView, legend: Legend) -> Figure:
    """The nodes' facies, the U-matrix and the hits."""
    numbers, count = legend.numbers[view.groups], len(legend.facies)
    steps = [[(n + end) / count, facies.colour] for n, facies in enumerate(legend.facies) for end in (0, 1)]
    facies = {"meta": "facies", "z": packed(numbers), "zmin": 0.5, "zmax": count + 0.5, "colorscale": steps}
    facies |= {"hovertext": [[text(legend.facies[n - 1].title) for n in row] for row in numbers], "hoverinfo": "text"}
    distances = {"meta": "U-matrix", "z": packed(view.u_matrix), "colorscale": GREYS}
    hits = {"meta": "hits", "z": packed(view.hits), "zmin": 0, "colorscale": BLUES}
    if len(numbers) <= MOST_NUMBERED:
        codes = [[legend.facies[n - 1].label.removeprefix("F") for n in row] for row in numbers]
        facies |= {"text": codes, "texttemplate": "%{text}", "textfont": {"size": 9}}
    if len(numbers) <= MOST_NUMBERED and view.hits.max() < 1000:
        hits |= {"texttemplate": "%{z}", "textfont": {"size": 9}}
    cells: list[dict[str, Any]] = [
        facies,
        distances | {"hovertemplate": "%{z:.2f} from its neighbours<extra></extra>"},
        hits | {"hovertemplate": "%{z:,} samples<extra></extra>"},
    ]
    titles = [
        "<b>Facies</b> of each node",
        "<b>U-matrix</b>: dark ridges separate unlike rocks",
        "<b>Hits</b>: samples at each node",
    ]
    return _maps(cells, titles, numbers, 3, 22)


def planes_figure(view: MapView, names: Sequence[str], legend: Legend) -> Figure:
    """Each feature's scaled value at each node."""
    style = {"colorscale": LOW_TO_HIGH, "hovertemplate": "%{meta}, scaled: %{z:.2f}<extra></extra>"}
    cells = [{"meta": text(name), "z": packed(plane)} | style for name, plane in zip(names, view.planes, strict=True)]
    return _maps(cells, [text(name) for name in names], legend.numbers[view.groups], _planes_across(len(names)), 20)


def _planes_across(count: int) -> int:
    return min(count, PLANES_ACROSS) if count <= 2 * PLANES_ACROSS else 8


def node_table(view: MapView, names: Sequence[str], legend: Legend) -> pd.DataFrame:
    """A row per node, with its scaled weights."""
    rows, columns = np.indices(view.hits.shape).reshape(2, -1) + 1
    titles = [legend.facies[number - 1].title for number in legend.numbers[view.groups].ravel()]
    nodes = {"Row": rows, "Column": columns, "Facies": titles, "Hits": view.hits.ravel(), "U": view.u_matrix.ravel()}
    return pd.concat([pd.DataFrame(nodes), pd.DataFrame(view.planes.reshape(len(names), -1).T, columns=names)], axis=1)


def register(app: Dash, lab: Lab) -> None:
    parts = Output("map-planes", "style"), Output("map-verdict", "children"), Output("map-tools", "children")

    @panel(app, lab, plot_output("map"), plot_output("planes"), *parts)
    def draw(scene: Scene) -> tuple[Any, ...]:
        engine, study = scene.engine, _with_map(scene.study)
        features, legend = engine.features(study), engine.legend(study)
        view, names = map_view(features.samples, study.model, engine.cache), features.names
        errors = [
            (
                f"Quantisation error {view.quantisation_error:.3g}",
                "The mean distance from a sample to its node, in scaled units.",
            ),
            (
                f"Topographic error {view.topographic_error:.1%}",
                "The share of samples whose two nearest nodes do not touch.",
            ),
        ]
        verdict = [
            "Each square is a node, a typical sample; neighbours are alike. ",
            *(
                part
                for words, meaning in errors
                for part in (html.Abbr(words, title=meaning, **{"data-help": meaning}), ". ")
            ),
            *adoption(scene.study, study),
        ]
        return (
            map_figure(view, legend),
            planes_figure(view, names, legend),
            {"minHeight": PLANE_ROW_PX * math.ceil(len(names) / _planes_across(len(names)))},
            verdict,
            table_tools(node_table(view, names, legend), "map nodes", "Table of the nodes"),
        )
