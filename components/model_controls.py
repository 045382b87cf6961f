"""The controls that the Statistics and Field pages share: the fitted wells, the algorithm, k and the legend."""

from collections.abc import Mapping, Sequence
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, html

from components import controls
from components.facies_legend import facies_legend
from components.lab import Lab, Scene
from components.wiring import action, panel
from core.clustering.registry import ALGORITHMS
from core.clustering.settings import MOST_FACIES

TITLES = {key: algorithm.title for key, algorithm in ALGORITHMS.items()}
REMEMBERED: dict[str, Any] = {"persistence": True, "persistence_type": "memory"}
"""Keeps a control's value while the user is on another tab or well."""


def fitted_wells(scene: Scene) -> html.Div:
    """Chooses which wells are fitted; the rest are predicted."""
    control = dmc.MultiSelect(
        id="fitted-wells",
        data=controls.choices(scene.study.names),
        value=list(scene.study.fitted),
        size="xs",
        searchable=len(scene.study.wells) > 8,
        clearable=len(scene.study.wells) > 2,
        hidePickedOptions=True,
        placeholder="Choose at least one",
        className="defaulted",
        nothingFoundMessage="Nothing more to add",
        **{"aria-label": "Fitted wells"},
    )
    every = html.Button("All", id="fit-all", className="link", **{"data-help": "Fit on every well."})
    meaning = "The scaling, the model and the statistics come from these wells. The others are predicted."
    return controls.field("Fitted wells", meaning, control, beside=every, name="fitted")


def model_controls(scene: Scene, *own: Any) -> list[Any]:
    """A sidebar: the model's controls and its legend, then the tab's own controls."""
    return [
        fitted_wells(scene),
        controls.select(scene, "model.algorithm", "Algorithm", "How samples are grouped into facies.", TITLES),
        controls.slider(scene, "model.k", "Number of facies, k", "How many facies to find.", range(2, MOST_FACIES + 1)),
        *own,
        facies_legend(),
    ]


def also_show(scene: Scene) -> html.Div:
    """Chooses further algorithms to compare."""
    return controls.multi(scene, "display.also_show", "Also show", "Further algorithms, for comparison.", TITLES)


def view_choice(name: str, label: str, help_line: str, options: Mapping[str, str]) -> html.Div:
    """Two or three ways of looking at a result, the first by default. It changes nothing in the study."""
    data = controls.choices(options)
    control = dmc.SegmentedControl(id=name, data=data, value=data[0]["value"], size="xs", fullWidth=True, **REMEMBERED)
    return controls.field(label, help_line, control, name=name)


def view_picker(
    name: str, label: str, help_line: str, options: Mapping[str, str] | Sequence[str] = (), none: str = ""
) -> html.Div:
    """A drop-down list that changes nothing in the study. It starts empty, and then shows its default, `none`."""
    control = controls.picker(
        label, name, options, None, placeholder=none, clearable=True, searchable=True, **REMEMBERED
    )
    return controls.field(label, help_line, html.Div(control, className="defaulted"), name=name)


def register(app: Dash, lab: Lab) -> None:
    def roles(scene: Scene, fitted: Sequence[str]) -> dict[str, str]:
        return {f"wells.{n}.role": "fit" if name in fitted else "predict" for n, name in enumerate(scene.study.names)}

    @action(app, lab, Input("fitted-wells", "value"))
    def choose(scene: Scene, fitted: list[str]) -> dict[str, str] | None:
        return None if set(fitted) == set(scene.study.fitted) else roles(scene, fitted)

    @action(app, lab, Input("fit-all", "n_clicks"))
    def choose_all(scene: Scene, _: int) -> dict[str, str]:
        return roles(scene, scene.study.names)

    @panel(app, lab, Output("fitted-wells", "value"), on="data")
    def follow_study(scene: Scene) -> list[str]:
        return list(scene.study.fitted)
