"""The controls that several pages share: the fitted wells, the algorithm and its options, k, and the recipe."""

from collections.abc import Iterable, Sequence
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, html

from components.framework import controls
from components.framework.wiring import action, panel
from components.server.lab import Lab, Scene
from components.shared.facies_legend import facies_legend
from core.models.registry import ALGORITHMS
from core.models.settings import MOST_FACIES

TITLES = {key: algorithm.title for key, algorithm in ALGORITHMS.items()}
THINNEST_M = (0, 0.2, 0.3, 0.5, 1, 1.5, 2, 3, 5, 10, 15, 30)
UPSCALINGS = {"mean": "Mean over a wavelength", "backus": "Backus average", "block": "Blocks between levels"}


def _roles(scene: Scene, fitted: Sequence[str]) -> dict[str, str]:
    return {f"wells.{n}.role": "fit" if name in fitted else "predict" for n, name in enumerate(scene.study.names)}


def fitted_wells(scene: Scene) -> html.Div:
    """Chooses which wells are fitted; the rest are predicted."""
    control = dmc.MultiSelect(
        id="fitted-wells",
        data=controls.choices(scene.study.names),
        value=list(scene.study.fitted),
        size="xs",
        searchable=len(scene.study.wells) > 8,
        hidePickedOptions=True,
        placeholder="Choose at least one",
        className="defaulted",
        nothingFoundMessage="Nothing more to add",
        **{"aria-label": "Fitted wells"},
    )
    every = controls.link("All", "Fit on every well.", id="fit-all")
    meaning = "The scaling, the model and the statistics come from these wells. The others are predicted."
    alone = controls.link("One", f"Fit on {scene.well} alone.", sets=_roles(scene, [scene.well]))
    beside = html.Span([html.Span(id="fitted-count"), alone, every], className="hint")
    field = controls.field("Fitted wells", meaning, control, beside=beside, name="fitted")
    field.hidden = len(scene.study.wells) == 1
    return field


def algorithm(scene: Scene) -> html.Div:
    return controls.select(
        scene,
        "model.algorithm",
        "Algorithm",
        "How samples are clustered; or Trained, which learns the facies from core and picks.",
        TITLES,
    )


def facies_count(scene: Scene, *, live: bool = True, always: bool = False) -> html.Div:
    """The slider for k. It is hidden while no algorithm on show takes a k, unless `always` is set."""
    stops = range(2, MOST_FACIES + 1)
    slider = controls.slider(scene, "model.k", "Number of facies, k", "How many facies to find.", stops, live=live)
    return slider if always else html.Div(slider, id="facies-count", hidden=not _needs_k(scene))


def _needs_k(scene: Scene) -> bool:
    """Whether any algorithm on show takes a number of facies."""
    return not all(ALGORITHMS[key].chooses_k for key in (scene.study.model.algorithm, *scene.study.display.also_show))


def algorithm_options(scene: Scene, algorithms: Iterable[str]) -> list[html.Div]:
    """The settings of these algorithms, each once."""
    options = {option.name: option for key in algorithms for option in ALGORITHMS[key].options}
    return [
        controls.select(scene, f"model.{name}", option.label, option.help, option.choices)
        if option.choices
        else controls.number(scene, f"model.{name}", option.label, option.help)
        for name, option in options.items()
    ]


def thinnest_bed(scene: Scene) -> html.Div:
    meaning = "Thinner beds go to a neighbour, and a dark tick marks each. 0 is off."
    return controls.slider(scene, "facies.thinnest_bed_m", "Thinnest bed", meaning, THINNEST_M, length=True)


def recipe(scene: Scene) -> html.Div:
    meaning = (
        "Default scales, weights and corrects the curves, in steps that can be switched off. "
        "Published z-scores the complete rows as they are, as the papers did."
    )
    options = {"auto": "Default", "published": "Published"}
    return controls.segmented(scene, "features.recipe", "Recipe", meaning, options)


def upscaling(scene: Scene) -> html.Div:
    meaning = "How logs are brought to the seismic scale. Backus averages the sonic as a long wave would see it."
    return controls.select(scene, "resolution.upscaling", "Upscaling", meaning, UPSCALINGS)


def model_controls(scene: Scene, *own: Any, always_k: bool = False) -> list[Any]:
    """A sidebar: the model's controls, the tab's own, and the legend."""
    return [fitted_wells(scene), algorithm(scene), facies_count(scene, always=always_k), *own, facies_legend()]


def also_show(scene: Scene) -> html.Div:
    """Chooses further algorithms to compare."""
    meaning = "Further algorithms, drawn beside the chosen one in matched colours."
    return controls.multi(scene, "display.also_show", "Also show", meaning, TITLES)


def register(app: Dash, lab: Lab) -> None:
    @action(app, lab, Input("fitted-wells", "value"))
    def choose(scene: Scene, fitted: list[str]) -> dict[str, str] | None:
        return None if set(fitted) == set(scene.study.fitted) else _roles(scene, fitted)

    @panel(app, lab, Output("facies-count", "hidden"), on="options")
    def hide_unused_k(scene: Scene) -> bool:
        return not _needs_k(scene)

    @action(app, lab, Input("fit-all", "n_clicks"))
    def choose_all(scene: Scene, _: int) -> dict[str, str]:
        return _roles(scene, scene.study.names)

    @panel(app, lab, Output("fitted-wells", "value"), Output("fitted-count", "children"), on="data")
    def follow_study(scene: Scene) -> tuple[list[str], str]:
        return list(scene.study.fitted), f"{len(scene.study.fitted)} of {len(scene.study.wells)}"
