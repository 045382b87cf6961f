"""Picking, dragging and removing tops on depth tracks. `assets/plots/tops.js` makes the gestures."""

from collections.abc import Sequence
from typing import Any

from dash import Dash, Input, dcc

from components.framework.plots import Figure
from components.framework.wiring import action
from components.server.lab import Lab, Scene
from core.analysis.field.tops import study_tops
from core.base.errors import InputError
from core.study.schema import WellEntry
from core.study.top_edits import surface_moved, top_placed, top_removed

LONGEST_NAME = 200


def store(plot_name: str) -> dcc.Store:
    """Where the gestures on this plot arrive. Put it beside the plot."""
    return dcc.Store(id=f"{plot_name}-top-picked")


def pickable(drawn: Figure, scene: Scene, plot_name: str, wells: Sequence[str]) -> Figure:
    """A `depth_figure` with a group for each of these wells, on which their tops can be picked."""
    ids = [scene.study.entry(name).id for name in wells]
    offer = {"store": f"{plot_name}-top-picked", "wells": ids, "names": study_tops(scene.engine, scene.study)}
    return drawn | {"topPicking": offer} if "depth" in drawn else drawn


def edited_tops(
    scene: Scene, entry: WellEntry, *, name: str = "", from_m: float | None = None, to_m: float | None = None
) -> dict[str, Any]:
    """The change that puts the named top, or the tops at `from_m`, at `to_m`. With no `to_m` it removes one."""
    filed = scene.engine.loaded(scene.study, entry.name or "").tops
    if from_m is None and (to_m is None or not 0 < len(name.strip()) <= LONGEST_NAME):
        raise InputError(f"A top needs a depth, and a name of up to {LONGEST_NAME} letters.")
    try:
        if to_m is None:
            picks = top_removed(filed, entry.top_picks, from_m or 0.0)
        elif from_m is None:
            picks = top_placed(filed, entry.top_picks, name.strip(), to_m)
        else:
            picks = surface_moved(filed, entry.top_picks, from_m, to_m)
    except InputError as error:
        raise InputError(error.note, well=entry.name or "") from None
    return {f"wells.{scene.study.wells.index(entry)}.top_picks": [pick.model_dump() for pick in picks]}


def register(app: Dash, lab: Lab, plot_name: str) -> None:
    @action(app, lab, Input(f"{plot_name}-top-picked", "data"))
    def pick(scene: Scene, gesture: dict[str, Any]) -> dict[str, Any] | None:
        entry = next((each for each in scene.study.wells if each.id == gesture["well"]), None)
        depths = {key: gesture.get(key) for key in ("from_m", "to_m")}
        return edited_tops(scene, entry, name=gesture.get("name", ""), **depths) if entry else None
