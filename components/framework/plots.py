"""The boxes that hold figures. Pages also take the parts of a figure from here."""

from dash import MATCH, Dash, Input, Output, dcc, html

from components.framework.wiring import in_browser
from core.drawing.screen.figures import (
    FONT,
    Figure,
    axis,
    blank,
    figure,
    horizontal_bars,
    packed,
    points,
    scatter_trace,
    strokes,
    text,
)

__all__ = [
    "FONT",
    "Figure",
    "axis",
    "blank",
    "clicked",
    "figure",
    "horizontal_bars",
    "packed",
    "plot",
    "plot_output",
    "points",
    "register",
    "scatter_trace",
    "strokes",
    "text",
]


def plot(name: str, *, height: int | None = None, label: str = "") -> html.Div:
    """A box for a figure, which fills its card unless given a height. Send the figure to `plot_output(name)`."""
    host = html.Div(id=f"plot-{name}", className="plot-host", role="img", **{"aria-label": label or name})
    stores = [dcc.Store(id={kind: name}) for kind in ("plot", "clicked", "lasso", "zoom", "lit")]
    return html.Div([host, *stores], className="plot", style={"flex": "none", "height": height} if height else None)


def plot_output(name: str) -> Output:
    return Output({"plot": name}, "data")


def clicked(name: str) -> Input:
    """Fires on a click in the plot, with {"x", "y"} in axis units, and the "customdata" of a point under the cursor."""
    return Input({"clicked": name}, "data")


def register(app: Dash) -> None:
    app.clientside_callback(in_browser("drawPlot"), Input({"plot": MATCH}, "data"), prevent_initial_call=True)
    app.clientside_callback(in_browser("lightDepths"), Input({"lit": MATCH}, "data"), prevent_initial_call=True)
