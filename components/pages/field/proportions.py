"""The vertical proportion curve beside the section."""

import numpy as np

from components.framework.plots import Figure, axis, blank, figure, text
from core.analysis.field.proportions import ProportionCurve
from core.facies.legend import Legend


def proportion_figure(curve: ProportionCurve, legend: Legend) -> Figure:
    """A bar for each layer, from the zone's top down."""
    if not curve.wells:
        return blank("None of these wells has facies in that zone, with its top and its base.")
    layers = len(curve.shares)
    bars = [
        {
            "type": "bar",
            "orientation": "h",
            "meta": text(facies.title),
            "x": np.nan_to_num(100 * shares).round(2).tolist(),
            "y": ((np.arange(layers) + 0.5) / layers).tolist(),
            "marker": {"color": facies.colour, "line": {"width": 0}},
            "hovertemplate": "%{meta}: %{x:.0f}%<extra></extra>",
        }
        for facies, shares in zip(legend.facies, curve.shares.T, strict=True)
    ]
    return figure(
        bars,
        barmode="stack",
        bargap=0,
        xaxis=axis("Share, %", range=[0, 100], fixedrange=True, tickvals=[0, 50, 100]),
        yaxis=axis(range=[1, 0], fixedrange=True, tickvals=[0, 1], ticktext=["Top", "Base"], showgrid=False),
    ) | {"config": {"displayModeBar": False}}
