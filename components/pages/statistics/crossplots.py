"""A crossplot of any two variables, linked to tracks of the interpretation and of each algorithm's facies."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from dash import Dash, Output, State, html

from components.framework import controls
from components.framework.plots import Figure, axis, blank, plot, plot_output
from components.framework.view_choices import chosen
from components.framework.widgets import card, pair, with_sidebar
from components.framework.wiring import action, panel
from components.pages.statistics.pickers import late_choice, options_of, variable_groups
from components.server.lab import Lab, Scene
from components.shared.crossplot import lasso_input, lassoed, lit_output
from components.shared.model_controls import also_show, model_controls
from components.shared.scheme.outlines import lasso_hint, offer_rule, outline_store, outline_wanted
from components.shared.tracks.core_zoom import core_zoom
from components.shared.tracks.figure import zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.statistics.variables import Variable, WellReadings, shown_variables
from core.base.arrays import Floats, Ints
from core.drawing.clouds import facies_limits
from core.drawing.screen.crossplot import Cloud, crossplot_figure
from core.drawing.tracks.core import core_tracks
from core.drawing.tracks.interpreted import interpreted_tracks
from core.drawing.tracks.standard import log_tracks
from core.drawing.tracks.track import Group, Track
from core.drawing.tracks.well import curve_sources, facies_columns, home_range, shown_curves
from core.engine.reads import FEATURES
from core.wells.runs import cells

SIDES = ("cross-x", "cross-y")
PLUG_HALF_M = 0.1
USUAL_PAIRS = (("neutron", "density"), ("gamma", "deep"), ("sonic", "density"))


def layout(scene: Scene) -> html.Div:
    meaning = "Any curve, component or plug measurement."
    pickers = pair(late_choice(scene, "cross-x", "Across", meaning), late_choice(scene, "cross-y", "Up", meaning))
    tracks = card(
        "Interpretation and facies",
        plot("cross-tracks", label="Depth tracks"),
        hint=["zoom to light up points", core_zoom(scene.engine, scene.study, scene.well)],
        style={"flex": "7 1 0"},
    )
    cloud = card(
        "Crossplot",
        pickers,
        plot("cross", label="Crossplot"),
        outline_store("cross"),
        hint=html.Span(id="cross-hint", className="hint"),
        style={"flex": "4 1 0"},
    )
    return with_sidebar([controls.well_picker(scene), *model_controls(scene, also_show(scene))], tracks, cloud)


def _usual(scene: Scene) -> list[Variable]:
    """A usual pair of logs, or else the first two variables."""
    variables = shown_variables(scene.engine, scene.study)
    logs = [each for each in reversed(variables) if each.kind in ("input", "kept out")]
    by_family = {each.family: each for each in logs}
    pairs = ([by_family[key] for key in keys] for keys in USUAL_PAIRS if by_family.keys() >= set(keys))
    return next(pairs, list(variables[:2]))


def _picked(scene: Scene) -> list[Variable]:
    by_key = {each.key: each for each in shown_variables(scene.engine, scene.study)}
    return [
        by_key[chosen(scene, side, list(by_key), usual.key)] for side, usual in zip(SIDES, _usual(scene), strict=True)
    ]


def _cloud(scene: Scene, variables: Sequence[Variable]) -> Cloud:
    well = WellReadings(scene.engine, scene.study, scene.well)
    depth, x, y = well.paired(*variables)
    plugs = any(each.kind == "plug" for each in variables)
    top, base = (depth - PLUG_HALF_M, depth + PLUG_HALF_M) if plugs else cells(depth)
    x, y = (
        np.where(values > 0, values, np.nan) if each.logarithmic else values
        for each, values in zip(variables, (x, y), strict=True)
    )
    return Cloud(scene.well, depth, top, base, x, y, well.column.numbers_at(depth))


def _on_screen(variable: Variable, values: Any) -> Floats:
    return np.log10(values) if variable.logarithmic else values


def _axis(variable: Variable, values: Floats, numbers: Ints) -> dict[str, Any]:
    """An axis that holds every facies, and all but the wildest samples."""
    (ends,) = facies_limits(_on_screen(variable, values)[:, None], numbers)
    ends = ends + (np.ptp(ends) or 1) * np.array([-0.05, 0.05])
    return axis(
        variable.title, type="log" if variable.logarithmic else "linear", range=ends.tolist(), minorloglabels="complete"
    )


def _tracks(scene: Scene) -> list[Track]:
    engine, study = scene.engine, scene.study
    well, scales = engine.prepared(study, scene.well), study.display.scales
    interpreted = interpreted_tracks(well, scales)
    logs = log_tracks(curve_sources(engine, study, scene.well), shown_curves(engine, study, scene.well), scales)
    core = core_tracks(engine, study, well.core)
    return [*logs[: max(3 - len(interpreted), 1)], *interpreted, *core, *facies_columns(engine, study, scene.well)]


def register(app: Dash, lab: Lab) -> None:
    @panel(app, lab, plot_output("cross-tracks"), zoom_input("cross-tracks"), on="study")
    def draw_tracks(scene: Scene, zoom: dict[str, Any] | None) -> Figure:
        home = home_range(scene.engine, scene.study, scene.well)
        group = Group(tuple(_tracks(scene)), scene.engine.prepared(scene.study, scene.well).tops)
        return one_well_figure(scene, [group], zoom, home)

    @panel(app, lab, *(options_of(side, part) for part in ("data", "placeholder") for side in SIDES), on="features")
    def offer_variables(scene: Scene) -> list[Any]:
        groups = variable_groups(shown_variables(scene.engine, scene.study))
        return [groups, groups, *(each.title for each in _usual(scene))]

    @panel(app, lab, plot_output("cross"))
    def draw(scene: Scene) -> Figure:
        across, up = variables = _picked(scene)
        cloud = _cloud(scene, variables)
        both = np.isfinite(cloud.x + cloud.y)
        if not both.any():
            return blank(
                f"No depth of {scene.well} has both {across.title} and {up.title}. Choose others, or another well."
            )
        x, y, numbers = cloud.x[both], cloud.y[both], cloud.numbers[both]
        axes: dict[str, Any] = {"xaxis": _axis(across, x, numbers), "yaxis": _axis(up, y, numbers)}
        if up.family == "density":
            axes["yaxis"]["range"].reverse()
        revision = f"{across.key} {up.key} {across.factor} {up.factor} {scene.key(FEATURES)}"
        return crossplot_figure(
            cloud, scene.engine.legend(scene.study), scene.unit, scene.per_metre, uirevision=revision, **axes
        )

    @panel(app, lab, lit_output("cross-tracks"), Output("cross-hint", "children"), lasso_input("cross"), on=None)
    def light_depths(scene: Scene, lasso: dict[str, list[float]] | None) -> tuple[Any, Any]:
        lit = None
        if lasso:
            across, up = variables = _picked(scene)
            cloud = _cloud(scene, variables)
            # The lasso's edges are straight on the screen, and so on a logarithmic axis not in the values.
            cloud = replace(cloud, x=_on_screen(across, cloud.x), y=_on_screen(up, cloud.y))
            lit = lassoed(cloud, {"x": list(_on_screen(across, lasso["x"])), "y": list(_on_screen(up, lasso["y"]))})
        if lit is None:
            return None, "lasso to find in depth"
        return lit, lasso_hint("cross", f"{lit['samples']:,} lit · double-click to clear")

    @action(app, lab, outline_wanted("cross"), State({"lasso": "cross"}, "data"))
    def make_rule(scene: Scene, _: Any, lasso: dict[str, list[float]] | None) -> None:
        offer_rule(scene, _picked(scene), lasso)
