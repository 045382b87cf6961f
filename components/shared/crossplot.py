"""Crossplots linked to depth tracks: a lasso lights up depths, and a depth zoom lights up points."""

from typing import Any

import numpy as np
from dash import Input, Output

from components.framework.plots import packed
from core.base.libraries import matplotlib_path
from core.drawing.screen.crossplot import Cloud
from core.drawing.tracks.classes import spans_of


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
