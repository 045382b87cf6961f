"""The page and its scripts. They need nothing of the engine, so a browser can load them while that is imported."""

import mimetypes
import re
from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import dash_mantine_components  # noqa: F401  Dash serves the scripts of the libraries that have been imported.
from dash import Dash, _dash_renderer, html
from flask import Flask, Response, send_file

ASSETS = Path(__file__).parents[2] / "assets"
VIEWER = "viewer"
"""The folder of `ASSETS` that only an exported viewer uses."""

REACT_FOR_MANTINE = "19."
YEAR_S = 365 * 24 * 3600
INDEX = """<!DOCTYPE html>
<html lang="en">
<head>
{%metas%}<meta name="plotly" content="{%plotly%}">
<title>{%title%}</title><link rel="icon" href="assets/favicon.svg">{%css%}
</head>
<body>
<div id="starting" role="status"><h1>FaciesLab</h1><progress></progress><p>Starting</p></div>
{%app_entry%}
<footer>
<script type="module" async src="assets/base/starting.js"></script>
{%config%}{%scripts%}<script defer src="schema.js"></script>{%modules%}{%renderer%}
</footer>
</body>
</html>"""


def _choose_react() -> None:
    """Serve the newest release of Mantine's React that this Dash ships.

    Dash has no public call for that, so one that no longer offers the choice is left with its own default.
    """
    shipped = getattr(_dash_renderer, "_available_react_versions", ())
    if suited := [each for each in shipped if each.startswith(REACT_FOR_MANTINE)]:
        _dash_renderer._set_react_version(max(suited, key=lambda each: list(map(int, re.findall(r"\d+", each)))))


def page_app(on_error: Callable[[Exception], Any] | None = None) -> Dash:
    """A Dash app that serves the page, with nothing in it yet."""
    _choose_react()
    # Some Windows registries call these plain text, and the browser would then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    plotly = distribution("plotly")
    plotly_url = f"/plotly-{plotly.version}.js"
    paths = sorted(path.relative_to(ASSETS).as_posix() for path in ASSETS.rglob("*.js") if path.parent.name != VIEWER)
    modules = "".join(f'<script type="module" src="assets/{path}"></script>' for path in paths)
    app = Dash(
        "facieslab",
        server=Flask("facieslab", static_folder=None),
        title="FaciesLab",
        update_title=None,
        assets_folder=str(ASSETS),
        index_string=INDEX.replace("{%modules%}", modules).replace("{%plotly%}", plotly_url),
        assets_ignore=r"\.js$",
        assets_path_ignore=[f"^{VIEWER}$"],
        suppress_callback_exceptions=True,
        enable_mcp=False,
        shared_storage=None,
        on_error=on_error,
    )
    # Modules run once the document is parsed, and Dash must find their functions.
    app.renderer = 'addEventListener("DOMContentLoaded", () => new DashRenderer());'
    app.layout = html.Div()

    @app.server.get(plotly_url)
    def plotly_script() -> Response:
        return send_file(str(plotly.locate_file("plotly/package_data/plotly.min.js")), max_age=YEAR_S)

    return app
