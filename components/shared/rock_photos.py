"""Pieces of photographed core: for the hover and a click in a crossplot, and as the typical rock of each facies."""

from collections.abc import Sequence
from itertools import groupby

from dash import Dash, html
from flask import request

from components.framework.widgets import note, swatch
from components.server.lab import Lab, Scene
from core.analysis.statistics.typical_rock import PIECE_M, typical_pieces
from core.engine.photos import album_of
from core.files.photos.album import data_url

HOVER_M = 0.3
HOVER_ROWS = 260


def typical_rock(scene: Scene, wells: Sequence[str]) -> list[html.Div] | html.P:
    """A few pieces of each facies that has photographs in these wells."""
    legend, groups = scene.engine.legend(scene.study), []
    for number, pieces in groupby(typical_pieces(scene.engine, scene.study, wells), key=lambda each: each.number):
        facies, figures = legend.facies[number - 1], []
        for piece in pieces:
            words = f"{facies.title} in {piece.well} at {scene.length(piece.depth_m)}"
            image = html.Img(src=piece.image, alt=words, title=words)
            figures.append(html.Figure([image, html.Figcaption(f"{piece.depth_m * scene.per_metre:.1f}")]))
        title = html.Div([swatch(facies.colour), facies.title], className="typical-title", title=facies.title)
        groups.append(html.Div([title, html.Div(figures, className="typical-pieces")], className="typical-facies"))
    return groups or note(f"No facies here has {scene.length(PIECE_M, 1)} of photographed core.")


def register(app: Dash, lab: Lab) -> None:
    @app.server.post("/api/rock-photo")
    def rock_photo() -> dict[str, str]:
        """The rock at `depth_m` in `well`, which is a core depth if `unshifted`. The image is "" if there is none."""
        asked = request.json
        scene, name = lab.scene(asked["state"]), str(asked["well"])
        well = (scene.engine.loaded if asked.get("unshifted") else scene.engine.whole)(scene.study, name)
        album = album_of(scene.engine, scene.study, well)
        image = album and album.around(float(asked["depth_m"]), HOVER_M, HOVER_ROWS)
        return {"image": data_url(image) if image else ""}
