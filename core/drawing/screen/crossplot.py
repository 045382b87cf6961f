"""A well's samples as points coloured by facies."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.base.arrays import Floats, Ints
from core.drawing.clouds import thinned
from core.drawing.screen.figures import Figure, figure, points
from core.drawing.style import MUTED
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


def facies_points(cloud: Cloud, legend: Legend) -> list[tuple[str, str, Ints, int]]:
    """The name and colour of each facies in the cloud, the rows to draw of it, and their size in pixels."""
    rows = np.flatnonzero(np.isfinite(cloud.x + cloud.y))
    rows = rows[thinned(cloud.numbers[rows], MOST_POINTS)]
    return [
        (title, colour, own, 4 if len(rows) > 300 else 7)
        for number, (title, colour) in enumerate(facies_styles(legend))
        if len(own := rows[cloud.numbers[rows] == number])
    ]


def crossplot_figure(
    cloud: Cloud, legend: Legend, unit: str, per_metre: float, overlay: Sequence[dict[str, Any]] = (), **layout: Any
) -> Figure:
    """Points coloured by facies, evenly thinned in depth, with any further traces over them."""
    traces = [
        points(title, colour, cloud.x[rows], cloud.y[rows], cloud.depth_m[rows] * per_metre, "{} " + unit, size=size)
        for title, colour, rows, size in facies_points(cloud, legend)
    ]
    drawn = figure([*traces, *overlay], dragmode="lasso", **layout)
    return drawn | {
        "cloud": {"view": cloud.well, "perMetre": per_metre},
        "config": {"displayModeBar": False, "scrollZoom": True},
    }
