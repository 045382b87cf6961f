"""Choices of a well or a variable, which are kept in the study's view."""

from collections.abc import Mapping, Sequence
from typing import Any

from dash import Output, html

from components.framework import controls
from components.framework.view_choices import bound_to_view, chosen, view_select
from components.server.lab import Scene
from core.analysis.statistics.variables import KIND_TITLES, Variable


def _wells(scene: Scene) -> dict[str, str]:
    return {entry.id or "": entry.name or "" for entry in scene.study.wells}


def well_choice(scene: Scene, name: str, label: str, help_line: str, none: str) -> html.Div:
    """One well, which stays chosen when it is renamed, or `none`."""
    field = view_select(scene, name, label, help_line, _wells(scene), none=none)
    return html.Div(field, className="defaulted", hidden=len(scene.study.wells) == 1)


def chosen_well(scene: Scene, name: str) -> str | None:
    wells = _wells(scene)
    return wells.get(chosen(scene, name, wells))


def late_choice(scene: Scene, name: str, label: str, help_line: str, none: str = "") -> html.Div:
    """A list whose options take work to find. A panel sends them to `options_of(name)`."""
    kept = scene.study.view.get(name)
    kept = kept if isinstance(kept, str) else None
    style = {"placeholder": none, "clearable": True, "searchable": True}
    options = {kept: kept.rpartition(":")[2]} if kept else {}
    control = controls.picker(label, bound_to_view(name, None), options, kept, **style)
    return controls.field(label, help_line, html.Div(control, className="defaulted"), name=name)


def options_of(name: str, prop: str = "data") -> Output:
    return Output(bound_to_view(name, None), prop)


def option_group(title: str, options: Mapping[Any, str]) -> dict[str, Any]:
    return {"group": title, "items": controls.choices(options)}


def variable_groups(variables: Sequence[Variable]) -> list[dict[str, Any]]:
    """Variables as options, under their kinds."""
    return [
        option_group(title, {each.key: each.title for each in variables if each.kind == kind})
        for kind, title in KIND_TITLES.items()
    ]
