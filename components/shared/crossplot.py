"""Crossplots linked to depth tracks: a lasso lights up depths, and a depth zoom lights up points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from dash import Input, Output

from components.framework.plots import Figure, figure, packed, points
from core.base.arrays import Floats, Ints
from core.base.libraries import matplotlib_path
from core.drawing.clouds import thinned
from core.drawing.style import MUTED
from core.drawing.tracks.classes import spans_of
from core.facies.legend import Legend

MOST_POINTS = 4000


@dataclass(frozen=True)
class Cloud:
    """One well's samples in a crossplot: their cells, their coordinates and their facies numbers (0 for none)."""

    well: str
    depth_m: Floats
    top_m: Floats
    base_m: Floats
    x: Floats
    y: Floats
    numbers: Ints


def facies_styles(legend: Legend) -> list[tuple[str, str]]:
    """The name and colour of each facies number, from 0."""
    return [("No facies", MUTED), *((facies.title, facies.colour) for facies in legend.facies)]


def crossplot_figure(
    cloud: Cloud, legend: Legend, unit: str, per_metre: float, overlay: Sequence[dict[str, Any]] = (), **layout: Any
) -> Figure:
    """Points coloured by facies, evenly thinned in depth, with any further traces over them."""
    rows = np.flatnonzero(np.isfinite(cloud.x + cloud.y))
    rows = rows[thinned(cloud.numbers[rows], MOST_POINTS)]
    traces = []
    for number, (title, colour) in enumerate(facies_styles(legend)):
        own = rows[cloud.numbers[rows] == number]
        if len(own):
            depths, size = cloud.depth_m[own] * per_metre, 4 if len(rows) > 300 else 7
            traces.append(points(title, colour, cloud.x[own], cloud.y[own], depths, "{} " + unit, size=size))
    drawn = figure([*traces, *overlay], dragmode="lasso", **layout)
    return drawn | {
        "cloud": {"view": cloud.well, "perMetre": per_metre},
        "config": {"displayModeBar": False, "scrollZoom": True},
    }


def lasso_input(name: str) -> Input:
    """Fires when the user draws or clears a lasso in this plot."""
    return Input({"lasso": name}, "data")


def lit_output(name: str) -> Output:
    """Where to send `lassoed` for the tracks in this plot."""
    return Output({"lit": name}, "data")


def lassoed(cloud: Cloud, lasso: dict[str, list[float]] | None) -> dict[str, Any] | None:
    """The depths of every sample inside the lasso, whether or not thinning drew it."""
    if not lasso:
        return None
    outline = matplotlib_path.Path(np.column_stack([lasso["x"], lasso["y"]]))
    inside = outline.contains_points(np.column_stack([cloud.x, cloud.y]))
    spans = spans_of(cloud.top_m, cloud.base_m, inside)
    return {
        "view": cloud.well,
        "top_m": packed(spans.top_m),
        "base_m": packed(spans.base_m),
        "samples": int(inside.sum()),
    }
