"""The dashboard's own scripts and styles, gathered for one page with no server."""

import base64
import posixpath
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from core.exports.viewer.pool import compressed

ASSETS = Path(__file__).parents[3] / "assets"
ENTRY = "viewer/main.js"
STAND_INS = {"base/server.js": "viewer/server.js", "state/study.js": "viewer/study.js"}
"""The two modules that need a server, and what replaces each."""

STYLES = ("base/frame.css", "plots/plots.css", "plots/section.css", "pages/interpret.css", "viewer/viewer.css")
_IMPORTED = re.compile(r'(?:(?<=from ")|(?<=^import "))\.[^"]+\.js(?=";)', re.MULTILINE)


def modules() -> dict[str, str]:
    """The text of every module that the viewer needs, by its path in `assets`, with its imports named likewise.

    A module in a data URL has no folder, so it cannot import by a relative path. Nothing else is changed.
    """
    found: dict[str, str] = {}

    def gather(path: str) -> str:
        path = posixpath.normpath(path)
        path = STAND_INS.get(path, path)
        if path not in found:
            found[path], folder = "", posixpath.dirname(path)
            source = (ASSETS / path).read_text("utf-8")
            found[path] = _IMPORTED.sub(lambda match: gather(posixpath.join(folder, match[0])), source)
        return path

    gather(ENTRY)
    return found


def import_map() -> dict[str, dict[str, str]]:
    """What lets a browser import those modules from the page itself."""
    urls = {path: base64.b64encode(text.encode()).decode() for path, text in modules().items()}
    return {"imports": {path: f"data:text/javascript;base64,{letters}" for path, letters in urls.items()}}


def styles() -> str:
    return "\n".join((ASSETS / path).read_text("utf-8") for path in STYLES)


@cache
def plotly() -> str:
    """The installed Plotly's script, compressed."""
    return compressed(Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js"))).read_bytes())
