"""A tornado chart on paper."""

import numpy as np
from matplotlib.figure import Figure

from core.drawing.printing.figures import WIDTH_IN
from core.drawing.printing.paper import shortened
from core.drawing.style import INK
from core.drawing.tornado import ENDS, Tornado


def tornado_figure(drawn: Tornado, title: str) -> Figure:
    """A pair of bars for each source of error, from the base to the sum under that error alone."""
    figure = Figure(figsize=(WIDTH_IN, 1.3 + 0.22 * len(drawn.labels)), layout="constrained")
    axes, base = figure.subplots(), drawn.spread.base
    axes.use_sticky_edges = False
    for name, ends in drawn.ends.items():
        axes.barh(drawn.labels, np.subtract(ends, base), 0.6, base, color=ENDS[name], alpha=0.85, label=name)
    axes.axvline(base, color=INK, linewidth=0.8)
    axes.invert_yaxis()
    axes.set_xlabel(drawn.axis_title)
    axes.set_title(f"{shortened(title, 8, 110)}\nAll errors together: {drawn.summary}", loc="left", size=8)
    axes.grid(axis="x")
    figure.legend(loc="outside right center", frameon=False)
    return figure
