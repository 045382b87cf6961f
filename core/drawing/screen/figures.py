"""What all figures share: their look, safe text and compact arrays.

Figures are plain dicts, which cost far less to build than `plotly.graph_objects`. `assets/plots` draws them.
"""

import base64
import html as markup
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.drawing.style import GRID, INK

Figure = dict[str, Any]

FONT = "Inter, system-ui, sans-serif"


def text(words: object) -> str:
    """Users' words for a title, label or trace name, which Plotly would read as markup.

    Keep them out of a hovertemplate, where `%{…}` is expanded: pass them through `meta`, `text` or `customdata`.
    """
    return markup.escape(str(words), quote=False)


def packed(values: ArrayLike, dtype: str = "f4") -> dict[str, str]:
    """A numeric array in Plotly's binary form. NaN breaks a line."""
    array = np.ascontiguousarray(values, dtype=f"<{dtype}")
    shape = {"shape": ",".join(map(str, array.shape))} if array.ndim > 1 else {}
    return {"dtype": dtype, "bdata": base64.b64encode(array.tobytes()).decode(), **shape}


def points(
    name: str, colour: str, x: ArrayLike, y: ArrayLike, values: ArrayLike, reads: str, **style: float
) -> dict[str, Any]:
    """A cloud of points, which `assets/plots/painter.js` paints. Hover shows the name, and a point's value in `reads`.

    `style` can give the `size` in pixels, the value's `decimals`, and whether the points are `hollow`.
    """
    place = {"x": packed(x), "y": packed(y), "customdata": packed(values)}
    return (
        {"painted": "points", "meta": name, "colour": colour, "reads": reads, "size": 4, "decimals": 1} | place | style
    )


def scatter_trace(name: str, x: Any, y: Any, mode: str = "lines", **more: Any) -> dict[str, Any]:
    """A Plotly trace of lines or markers. `name` is its `meta`, which a hovertemplate can show, and is escaped."""
    return {"type": "scatter", "mode": mode, "meta": text(name), "x": x, "y": y} | more


def horizontal_bars(name: str, lengths: Sequence[float], colour: str, **more: Any) -> dict[str, Any]:
    """A Plotly trace of bars, at heights 0, 1, 2, … unless `y` is given. `name` is as for `scatter_trace`."""
    place = {"x": list(lengths), "y": list(range(len(lengths)))}
    return {"type": "bar", "orientation": "h", "meta": text(name), "marker": {"color": colour}} | place | more


def strokes(x: Any, y: Any, colour: str, width: float, name: str = "") -> dict[str, Any]:
    """Plain lines that hover ignores, separated by None or NaN."""
    return scatter_trace(name, x, y, hoverinfo="skip", line={"color": colour, "width": width})


def axis(title: str = "", **more: Any) -> dict[str, Any]:
    """An axis in the house style. The title is escaped."""
    style = {"gridcolor": GRID, "zeroline": False, "automargin": True, "tickfont": {"size": 11}}
    return style | {"title": {"text": text(title), "standoff": 6, "font": {"size": 12}}} | more


def figure(data: list[dict[str, Any]], **layout: Any) -> Figure:
    """Traces and a layout in the house style."""
    style = {
        "font": {"family": FONT, "size": 12, "color": INK},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "showlegend": False,
        "hovermode": "closest",
        "xaxis": axis(),
        "yaxis": axis(),
    }
    return {"data": data, "layout": style | layout}


def blank(words: str) -> Figure:
    """What a plot shows when it has nothing to draw: why, and what to do next."""
    return {"blank": words}
