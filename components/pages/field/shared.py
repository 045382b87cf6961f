"""What the Field page's map and section have in common."""

from collections.abc import Sequence

import dash_mantine_components as dmc
from dash import html

from components.framework import controls
from components.server.lab import Scene
from core.wells.depth_axis import TITLES


def formation_picker(scene: Scene, identifier: dict[str, str], label: str, help_line: str, none: str) -> html.Div:
    """One of the study's formations, in stratigraphic order, for a key of the `[field]` table.

    Finding them reads every well, so a panel sends the options.
    """
    name = identifier["setting"]
    value = getattr(scene.study.field, name.removeprefix("field."))
    options = [value] if isinstance(value, str) else []
    control = controls.picker(label, identifier, options, value, clearable=True, searchable=True, placeholder=none)
    return controls.field(label, help_line, html.Div(control, className="defaulted"), name=name)


def zone_picker(scene: Scene, identifier: dict[str, str]) -> html.Div:
    meaning = "The formation that the map sums up and the section opens on. It does not change the fit."
    return formation_picker(scene, identifier, "Zone on show", meaning, "All that has facies")


def route_picker(scene: Scene) -> html.Div:
    names = {entry.id or "": entry.name or "" for entry in scene.study.wells}
    meaning = "Pick wells in the order of your section, here or by clicking on the map. It does not change the fit."
    picker = controls.multi(
        scene, "field.route", "Wells of the section", meaning, names, none="All, in the study's order"
    )
    return html.Div(picker, className="defaulted")


def reference_switch(scene: Scene) -> html.Div:
    meaning = "Measured depth, vertical depth, depth below sea level or two-way time, on every page and in print."
    return controls.segmented(scene, "display.depth_reference", "Depth", meaning, dict(TITLES.items()))


def role_links(scene: Scene, names: Sequence[str]) -> list[html.Button]:
    """Links that fit or predict all these wells, where that changes something and leaves a well to fit."""
    fitted, shown = set(scene.study.fitted), set(names)
    possible = {"fit": shown - fitted, "predict": fitted & shown and fitted - shown}
    links = []
    for role in filter(possible.get, possible):
        changes = {f"wells.{number}.role": role for number, name in enumerate(scene.study.names) if name in shown}
        links.append(controls.link(f"{role.title()} these", f"Give these wells the role '{role}'.", sets=changes))
    return links


def export_links(figure: str) -> dmc.Group:
    """Links that download a figure, such as the "map"."""
    links = [
        html.Button(
            kind.upper(),
            className="link",
            **{"data-do": "exportFile", "data-export": f"{figure}.{kind}"},
            **{
                "data-help": f"Download the {figure} as {kind.upper()}.",
                "aria-label": f"The {figure} as {kind.upper()}",
            },
        )
        for kind in ("pdf", "svg", "png")
    ]
    return dmc.Group(links, gap=8, wrap="nowrap", className="figure-exports")
