"""Bars of how much each curve matters to a trained model."""

from components.framework.axes import downward_axis
from components.framework.plots import Figure, axis, figure, horizontal_bars, text
from core.analysis.scoring.importance import Importance
from core.drawing.style import ACCENT

MOST_BARS = 12


def importance_figure(found: Importance, measure: str, form: str) -> Figure:
    """`measure` titles the axis, and `form` is the d3 format of its numbers."""
    names, values = found.names[:MOST_BARS], found.values[:MOST_BARS]
    hover = f"Without %{{customdata}}: %{{x:{form}}}<extra></extra>"
    bars = horizontal_bars(measure, values, ACCENT, width=0.6, customdata=list(map(text, names)), hovertemplate=hover)
    across = axis(measure, tickformat=form, nticks=5, tickangle=0, rangemode="tozero", fixedrange=True)
    return figure([bars], xaxis=across, yaxis=downward_axis(list(names))) | {"config": {"displayModeBar": False}}
