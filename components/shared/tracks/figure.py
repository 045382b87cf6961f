"""What a page needs to ask for depth tracks: the user's zoom, and the well's axis."""

from dash import Input

from components.server.lab import Scene
from core.analysis.field.depths import depth_axis
from core.wells.depth_axis import DepthAxis


def zoom_input(name: str) -> Input:
    """Fires when the user has zoomed the tracks in this plot. Pass its value to `depth_figure` for finer detail."""
    return Input({"zoom": name}, "data")


def well_axis(scene: Scene, name: str = "") -> DepthAxis:
    """The `axis` of a well, by default the one on show, in the study's depth reference."""
    return depth_axis(scene.engine, scene.study, name or scene.well)
