"""The vertical proportion curve beside the section."""

import numpy as np

from components.framework.plots import Figure, axis, blank, figure, horizontal_bars
from core.analysis.field.proportions import ProportionCurve
from core.facies.legend import Legend


def proportion_figure(curve: ProportionCurve, legend: Legend) -> Figure:
    """A bar for each layer, from the zone's top down."""
    if not curve.wells:
        return blank("None of these wells has facies in that zone, with its top and its base.")
    middles = ((np.arange(len(curve.shares)) + 0.5) / len(curve.shares)).tolist()
    percents, hover = np.nan_to_num(100 * curve.shares.T).round(2).tolist(), "%{meta}: %{x:.0f}%<extra></extra>"
    bars = [
        horizontal_bars(facies.title, own, facies.colour, y=middles, hovertemplate=hover)
        for facies, own in zip(legend.facies, percents, strict=True)
    ]
    return figure(
        bars,
        barmode="stack",
        bargap=0,
        xaxis=axis("Share, %", range=[0, 100], fixedrange=True, tickvals=[0, 50, 100]),
        yaxis=axis(range=[1, 0], fixedrange=True, tickvals=[0, 1], ticktext=["Top", "Base"], showgrid=False),
    ) | {"config": {"displayModeBar": False}}
