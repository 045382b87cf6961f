"""From a lasso on a crossplot to a rule."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from dash import Input, dcc, html

from components.framework import controls
from components.server.lab import Scene
from components.shared.scheme import dialogs, rules
from core.analysis.scheme.rule_preview import component_expression
from core.analysis.statistics.variables import Variable
from core.base.errors import InputError
from core.base.expressions import LONGEST, quoted
from core.facies.scheme import Polygon

MOST_CORNERS = 200


def outline_store(plot: str) -> dcc.Store:
    """Goes beside a crossplot whose hint can be a `lasso_hint`."""
    return dcc.Store(id=f"{plot}-outline")


def outline_wanted(plot: str) -> Input:
    """Fires when the user asks to make a rule of this plot's lasso."""
    return Input(f"{plot}-outline", "data")


def lasso_hint(plot: str, words: str) -> list[Any]:
    """What a crossplot says while it has a lasso: some words, and the link that makes a rule of it."""
    meaning = "Make a facies of the samples inside this outline, in every well."
    return [
        html.Span(words),
        controls.link("Make rule", meaning, id=f"{plot}-rule", do="askOutline", store=f"{plot}-outline"),
    ]


def expression_of(scene: Scene, variable: Variable) -> str:
    """What a rule must read to place a sample on this axis."""
    if variable.kind == "plug":
        raise InputError("A rule reads the logs, and plugs are at a few depths only. Draw on a plot of two curves.")
    if variable.kind != "component":
        return quoted(variable.name)
    text = component_expression(scene.engine, scene.study, int(variable.name.removeprefix("PC")) - 1, scene.well)
    if len(text) > LONGEST:
        raise InputError(f"{variable.name} is a sum of too many curves for a rule. Draw on a plot of two curves.")
    return text


def offer_rule(scene: Scene, variables: Sequence[Variable], lasso: dict[str, list[float]] | None) -> None:
    """Open the rules dialog on the lasso that was drawn on a plot of these two variables."""
    if not lasso or len(lasso["x"]) < 3:
        raise InputError("Draw round some points first.")
    corners = np.column_stack([lasso["x"], lasso["y"]]) / [each.factor for each in variables]
    rounded = [[float(f"{value:.5g}") for value in each] for each in corners[:: -(-len(corners) // MOST_CORNERS)]]
    x, y = (expression_of(scene, each) for each in variables)
    log_x, log_y = (each.logarithmic for each in variables)
    polygon = Polygon(x=x, y=y, points=tuple((a, b) for a, b in rounded), log_x=log_x, log_y=log_y)
    dialogs.show(rules.NAME, rules.shown(scene, polygon=polygon))
