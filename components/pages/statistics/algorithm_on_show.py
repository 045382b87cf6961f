"""Showing the dendrogram and the Kohonen map even when another algorithm gives the study's facies."""

from collections.abc import Callable
from typing import Any

from dash import html

from components.framework.controls import link
from components.server.lab import Scene
from components.shared.model_controls import algorithm_options, model_controls
from core.models.registry import ALGORITHMS, Algorithm
from core.study.schema import Study


def with_algorithm(study: Study, suits: Callable[[Algorithm], bool]) -> Study:
    """The study itself if its algorithm suits, or else the same with the first algorithm that does."""
    key = next(key for key in (study.model.algorithm, *ALGORITHMS) if suits(ALGORITHMS[key]))
    # One tree or map stands for all the rows, even where the study has a model for each zone.
    return study.updated_unchecked({"model.algorithm": key, "zone.separate": False})


def sidebar(scene: Scene, shown: Study) -> list[Any]:
    """The model's controls with the options of the algorithm on show."""
    return model_controls(scene, *algorithm_options(scene, [shown.model.algorithm]), always_k=True)


def adoption(study: Study, shown: Study) -> list[Any]:
    """Says whether the groups on show are the study's facies, and offers to make them so."""
    if study.zone.modelled_apart:
        return ["These groups are of all the zones together, and are not the study's facies. "]
    if shown.model.algorithm == study.model.algorithm:
        return ["Its groups are the study's facies. "]
    return [
        html.Span(
            f"These groups are not the study's facies, which come from {ALGORITHMS[study.model.algorithm].title}. ",
            className="borrowed",
        ),
        link("Use these groups instead", sets={"model.algorithm": shown.model.algorithm}),
    ]
