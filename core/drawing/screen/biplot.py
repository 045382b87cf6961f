"""The PCA biplot: a well's samples on two components, under the features' loadings."""

from typing import Any

import numpy as np

from core.analysis.statistics.fitted import study_components, unprojected
from core.base.arrays import Floats
from core.drawing.loadings import arrows
from core.drawing.screen.crossplot import Cloud, crossplot_figure
from core.drawing.screen.figures import Figure, axis, blank, strokes, text
from core.drawing.style import INK, MUTED
from core.engine.engine import Engine
from core.facies.legend import Legend
from core.stats.pca import Components
from core.study.schema import Study

LETTER_PX, NARROWEST_PX = 6.6, 255


def projected(engine: Engine, study: Study, name: str, wanted: list[int]) -> tuple[Cloud, Components, list[int]]:
    """A well's samples on the two `wanted` components, counted from 0, or on the last that the study has."""
    features, components = unprojected(engine, study), study_components(engine, study)
    pair = [min(number, len(features.names) - 1) for number in wanted]
    well = features.well(name)
    x, y = ((well.matrix - components.mean) @ components.vectors[:, pair]).T
    numbers = engine.facies_log(study, name).numbers
    return Cloud(name, well.depth_m, well.top_m, well.base_m, x, y, numbers), components, pair


def _label(names: list[str], tip: Floats, across: Floats) -> list[dict[str, Any]]:
    words = ", ".join(names) if len(", ".join(names)) <= 14 else names[0] + (f" +{len(names) - 1}" if names[1:] else "")
    place = {"x": tip[0], "y": tip[1]}
    arrow = {
        "ax": 0,
        "ay": 0,
        "axref": "x",
        "ayref": "y",
        "arrowhead": 2,
        "arrowwidth": 1.2,
        "arrowcolor": INK,
        "text": "",
    }
    label = {"text": f"<b>{text(words)}</b>", "showarrow": False, "font": {"size": 10}, "borderpad": 0}
    label |= {"bgcolor": "rgba(255,255,255,0.7)", "yanchor": "bottom" if tip[1] >= 0 else "top"}
    # It is centred on the tip, unless it would then run off the narrowest plot.
    half = LETTER_PX * len(words) / 2
    left, right = NARROWEST_PX * np.abs(across - tip[0]) / np.ptp(across)
    label["xshift"] = float(max(half - left, 0) - max(half - right, 0))
    if len(names) > 1:
        label["hovertext"] = "<br>".join(text(", ".join(names[n : n + 4])) for n in range(0, len(names), 4))
    return [place | arrow, place | label]


def biplot_figure(
    cloud: Cloud, components: Components, pair: list[int], legend: Legend, unit: str, per_metre: float, key: str
) -> Figure:
    """Samples on two components, under an arrow for each feature's loadings (its correlations with them)."""
    if len(components.names) < 2:
        return blank("A biplot needs two or more curves. Add one.")
    if not np.isfinite(cloud.x).any():
        return blank("No depth of this well has all the curves. Choose fewer, or another well.")
    loadings = components.loadings[:, pair]
    placed = arrows(np.column_stack([cloud.x, cloud.y]), cloud.numbers, loadings)
    tips = placed.tips
    x, y = ([end for tip in along for end in (0, tip, None)] for along in tips.T.tolist())
    words = [f"{text(name)}: {a:.2f}, {b:.2f}" for name, (a, b) in zip(components.names, loadings, strict=True)]
    hover = {"text": [each for at_tip in words for each in ("", at_tip, "")], "hoverinfo": "text"}
    spokes = strokes(x, y, MUTED, 0.7, "loadings") | hover
    labels = [
        part
        for each in placed.bundles
        for part in _label([components.names[n] for n in each], tips[each[0]], placed.limits[0])
    ]
    axes = {
        f"{side}axis": axis(
            f"PC{n + 1} ({components.percent[n]:.0f}% of variance)",
            range=limit.tolist(),
            zeroline=True,
            zerolinecolor="#ced4da",
            automargin=False,
        )
        for side, n, limit in zip("xy", pair, placed.limits, strict=True)
    }
    margin = {"l": 42, "r": 4, "t": 4, "b": 38}
    return crossplot_figure(
        cloud, legend, unit, per_metre, [spokes], annotations=labels, margin=margin, uirevision=f"{key} {pair}", **axes
    )
