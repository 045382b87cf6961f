"""The density–neutron crossplot of all the wells, under the lines of sandstone, limestone and dolomite."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from components.framework.plots import Figure, axis, blank, figure, points
from components.server.lab import Scene
from core.drawing import lithology_lines as lines
from core.drawing.clouds import FEWEST_OF_A_FACIES
from core.drawing.screen.crossplot import Cloud
from core.drawing.style import INK
from core.wells.runs import cells
from core.wells.well import CurveSet

X, Y = "NPHI", "RHOB"
"""What an expression calls the two axes in any well."""

MOST_POINTS = 6000


def cloud_of(name: str, logs: CurveSet) -> Cloud:
    """A well's neutron and density at the depths of these logs, with no facies yet. NaN where it lacks one."""
    x, y = lines.neutron_and_density(logs)
    return Cloud(name, logs.depth_m, *cells(logs.depth_m), x, y, np.zeros(len(x), dtype=int))


def _guide(guide: lines.Guide) -> tuple[dict[str, Any], dict[str, Any]]:
    """A guide's trace and its label."""
    x, y = guide.neutron.tolist(), guide.density.tolist()
    words = [f"{guide.name}, {porosity:.0%} porosity" for porosity in lines.POROSITIES] if x[1:] else [guide.name]
    trace = {"type": "scatter", "mode": "lines+markers", "meta": guide.name, "x": x, "y": y, "text": words}
    trace |= {"hoverinfo": "text", "marker": {"size": 4, "color": INK}, "line": {"color": INK, "width": 0.8}}
    label = {"x": x[-1], "y": y[-1], "text": guide.name, "xanchor": guide.anchor, "showarrow": False}
    return trace, label | {"font": {"size": 10}, "bgcolor": "rgba(255,255,255,0.7)", "borderpad": 1}


def pooled_figure(
    scene: Scene, clouds: Sequence[Cloud], styles: Sequence[tuple[str, str]], *, all_of: int | None = None
) -> Figure:
    """The wells' samples, evenly thinned, in the name and colour that their `numbers` index.

    Those numbered `all_of` are thinned by themselves, so that a rare rock is seen.
    """
    known = [np.isfinite(cloud.x + cloud.y) for cloud in clouds]
    counts = np.bincount(np.concatenate([c.numbers[k] for c, k in zip(clouds, known, strict=True)]), None, len(styles))
    if not counts.any():
        return blank(lines.NO_CURVES)
    traces, shown = [], []
    for number in np.argsort(-counts, kind="stable").tolist():
        name, colour = styles[number]
        stride = -(-int(counts[number] if number == all_of else counts.sum()) // MOST_POINTS)
        stride = max(min(stride, int(counts[number]) // FEWEST_OF_A_FACIES), 1)
        for cloud, both in zip(clouds, known, strict=True):
            if len(own := np.flatnonzero(both & (cloud.numbers == number))[::stride]):
                place = cloud.x[own], cloud.y[own], cloud.depth_m[own] * scene.per_metre
                traces.append(points(name, colour, *place, f"{{}} {scene.unit} in {cloud.well}", size=3))
                shown.append(np.column_stack([*place[:2], cloud.numbers[own]]))
    title, guides = lines.guides_for(scene.engine.whole(scene.study, scene.well).logs)
    drawn, labels = zip(*map(_guide, guides), strict=True)
    pooled = np.vstack(shown)
    across, down = lines.axis_ranges(pooled[:, :2], pooled[:, 2].astype(int))
    return figure(
        [*traces, *drawn],
        annotations=list(labels),
        margin={"l": 42, "r": 4, "t": 4, "b": 38},
        uirevision="density-neutron",
        xaxis=axis(title, range=across, automargin=False),
        yaxis=axis(lines.DENSITY_TITLE, range=down, automargin=False),
    ) | {"config": {"displayModeBar": False, "scrollZoom": True}}
