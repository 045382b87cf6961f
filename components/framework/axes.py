"""Labelled axes, level lines and subplot titles, which figures on several pages share."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from components.framework.plots import axis, text
from core.base.arrays import Floats
from core.drawing.style import MUTED

TOP_LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 11}, "traceorder": "normal"}
LONGEST_LABEL = 34
LETTER_PX, LINE_PX = 7.5, 13
"""About what a letter of a small bold label takes."""


def labelled_axis(labels: Sequence[str], **more: Any) -> dict[str, Any]:
    """An axis with a label at each whole number, so that labels may repeat or look like numbers."""
    short = [label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1]}…" for label in labels]
    ticks = {"tickvals": list(range(len(labels))), "ticktext": list(map(text, short)), "ticks": "", "showgrid": False}
    return axis(fixedrange=True) | ticks | more


def downward_axis(labels: Sequence[str], **more: Any) -> dict[str, Any]:
    """A labelled vertical axis with the first label on top."""
    return labelled_axis(labels, range=[len(labels) - 0.5, -0.5], ticklabelstandoff=4, **more)


def non_overlapping_labels(words: Sequence[str], places_px: Floats) -> list[int]:
    """Which of some small bold labels, centred on these places, can be shown. Of two that overlap, the first is kept.

    >>> non_overlapping_labels(["Hod", "Tor", "Sele"], np.array([[0, 0], [15, 5], [15, 40]]))
    [0, 2]
    """
    halves = np.array([[LETTER_PX * len(each), LINE_PX] for each in words]) / 2
    kept: list[int] = []
    for index, place in enumerate(places_px):
        if not (np.abs(places_px[kept] - place) < halves[kept] + halves[index]).all(axis=1).any():
            kept.append(index)
    return kept


def level_line(height: float, words: str, colour: str = MUTED) -> dict[str, Any]:
    """A dashed line across a plot, labelled at its right end."""
    label = {"text": text(words), "textposition": "end", "font": {"size": 11, "color": colour}}
    place = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": height, "y1": height}
    return place | {"line": {"color": colour, "width": 1.3, "dash": "dash"}, "label": label}


def subplot_grid(count: int, across: int, xgap: float, ygap: float) -> dict[str, Any]:
    """Rows of subplots, each with axes of its own."""
    return {"rows": math.ceil(count / across), "columns": across, "pattern": "independent", "xgap": xgap, "ygap": ygap}


def suffix(index: int) -> str:
    """What Plotly appends to the names of a subplot's axes: nothing, 2, 3, …"""
    return str(index + 1) if index else ""


def subplot_title(index: int, words: str) -> dict[str, Any]:
    """A title over a subplot, as an annotation. The words must be escaped already."""
    place = {"xref": f"x{suffix(index)} domain", "yref": f"y{suffix(index)} domain", "x": 0.5, "y": 1}
    return place | {"text": words, "yanchor": "bottom", "showarrow": False, "font": {"size": 12}}
