"""Pinning the present settings as a named scenario."""

from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, State, html, set_props

from components.framework.controls import button, field
from components.framework.wiring import action, say
from components.server.lab import Lab, Scene
from components.shared.scenario_choice import pin_and_show
from core.drawing.tracks.well import model_title
from core.study.schema import Study


def layout() -> list[Any]:
    name = dmc.TextInput(
        id="pin-name",
        debounce=True,
        size="xs",
        placeholder="named after its settings",
        **{"aria-label": "Name", "data-autofocus": True},
    )
    form = [
        field("Name of the scenario", "What this what-if is called on the Compare page.", name, name="pin-name"),
        button("Pin", "Keep these settings. You can go on changing the study.", "pin-confirm", primary=True),
    ]
    opener = button(
        "Pin scenario", "Keep the present settings under a name, to compare with others or go back to.", "pin-open"
    )
    parts = [dmc.PopoverTarget(opener), dmc.PopoverDropdown(html.Div(form, className="stack"))]
    # A button that is mounted afresh counts its clicks from 0 again, and Dash takes its second press for the first.
    style = {"position": "bottom-end", "shadow": "md", "trapFocus": True, "keepMounted": True}
    return [dmc.Popover(parts, id="pin-menu", width=250, **style)]


def _usual_name(scene: Scene) -> str:
    model, resolution = scene.study.model, scene.study.resolution
    scale = "coarse" if resolution.path == "vsp" else f"{resolution.smoothing_m * scene.per_metre:.3g} {scene.unit}"
    return f"{model_title(model)}, k = {model.k}, {scale}"


def register(app: Dash, lab: Lab) -> None:
    @action(app, lab, Input("pin-confirm", "n_clicks"), Input("pin-name", "n_submit"), State("pin-name", "value"))
    def pin_scenario(scene: Scene, _clicks: int, _submits: int, name: str | None) -> Study:
        study = pin_and_show(scene.study, (name or "").strip() or _usual_name(scene))
        set_props("pin-menu", {"opened": False})
        set_props("pin-name", {"value": ""})
        say(f"Pinned “{study.scenarios[-1].title}”. It is under Compare, Scenarios.")
        return study
