"""Metric curves against k, one under another, with their optima marked."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.analysis.scoring.against_k import STABILITY, Measure
from core.base.arrays import Floats
from core.drawing.metrics import MetricCurve
from core.drawing.screen.figures import Figure, axis, figure, text
from core.drawing.style import ACCENT, GRID, MARK
from core.models.choice import Optima, highest

BAND = 0.7


def further_curve(measure: Measure, ks: range, scores: Floats) -> MetricCurve:
    """The curve of agreement with core or plugs, or of stability, as far as it has `scores`."""
    found = highest(np.array(ks), scores) if len(scores) == len(ks) else Optima(None)
    return MetricCurve(
        f"{measure.title} ↑",
        list(ks[: len(scores)]),
        scores,
        Optima(found.best) if measure == STABILITY else found,
        ACCENT,
    )


def scan_figure(curves: Sequence[MetricCurve], ks: range) -> Figure:
    """Each curve is stretched to its own band, so that only its shape shows; hover gives its values. A click sets k."""
    traces: list[dict[str, Any]] = []
    for band, curve in enumerate(curves):
        known = curve.values[np.isfinite(curve.values)]
        low, height = (known.min(), np.ptp(known) or 1) if len(known) else (0, 1)
        best, local = (np.isin(curve.ks, marked) for marked in ([curve.optima.best or 0], curve.optima.local))
        traces.append(
            {"type": "scatter", "mode": "lines+markers", "meta": text(curve.title), "x": curve.ks}
            | {"y": (BAND * ((curve.values - low) / height - 0.5) - band).tolist(), "customdata": curve.values.tolist()}
            | {"text": np.where(best, f" ({curve.best_is})", np.where(local, " (local optimum)", "")).tolist()}
            | {"line": {"color": curve.colour, "width": 1}}
            | {"hovertemplate": "k = %{x}<br>%{meta} %{customdata:,.4~r}%{text}<extra></extra>"}
            | {
                "marker": {
                    "size": np.where(best, 9, np.where(local, 7, 3)).tolist(),
                    "symbol": np.where(
                        best & (curve.best_is == "elbow"), "diamond", np.where(local, "circle-open", "circle")
                    ).tolist(),
                    "color": np.where(best | local, MARK, curve.colour).tolist(),
                    "opacity": 1,
                    "line": {"width": np.where(local, 1.5, 0).tolist()},
                }
            }
        )
    titles: dict[str, Any] = {
        "tickvals": [-band for band in range(len(curves))],
        "ticktext": [text(curve.title) for curve in curves],
    }
    drawn = figure(
        traces,
        xaxis=axis(
            range=[ks.start - 0.7, ks.stop - 0.3],
            fixedrange=True,
            dtick=4 if len(ks) > 16 else 2 if len(ks) > 8 else 1,
            tickangle=0,
            gridcolor=GRID,
            automargin=False,
        ),
        yaxis=axis(range=[0.5 - len(curves), 0.5], fixedrange=True, showgrid=False, automargin=False, **titles),
        margin={"l": 118, "r": 2, "t": 2, "b": 18},
        dragmode=False,
    )
    return drawn | {
        "marker": {"setting": "model.k", "least": ks.start, "most": ks.stop - 1},
        "config": {"displayModeBar": False},
    }
