"""One well's tracks, in the scene's unit and depth reference."""

from collections.abc import Sequence
from typing import Any

from components.framework.plots import Figure
from components.server.lab import Scene
from components.shared.tracks.figure import well_axis
from core.drawing.screen.tracks import depth_figure
from core.drawing.tracks.track import Group
from core.wells.depth_axis import Range


def one_well_figure(
    scene: Scene,
    groups: Sequence[Group],
    zoom: dict[str, Any] | None,
    home: Range | None = None,
    *,
    well: str = "",
    view: str = "",
) -> Figure:
    """The `depth_figure` of a `well`, by default the one on show. It shares the well's zoom unless it has a `view`."""
    name = well or scene.well
    return depth_figure(groups, view=view or name, unit=scene.unit, axis=well_axis(scene, name), zoom=zoom, home=home)
