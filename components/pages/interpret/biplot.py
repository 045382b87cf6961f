"""The PCA biplot of the matrix that is clustered, or the density–neutron crossplot, linked to the tracks."""

from dataclasses import replace
from typing import Any

from dash import Dash, Output, State, html

from components.framework.controls import choices, picker
from components.framework.plots import Figure, plot, plot_output
from components.framework.view_choices import bound_to_view, chosen
from components.framework.widgets import card
from components.framework.wiring import action, panel
from components.server.lab import Lab, Scene
from components.shared import density_neutron
from components.shared.crossplot import lasso_input, lassoed, lit_output
from components.shared.scheme.outlines import lasso_hint, offer_rule, outline_store, outline_wanted
from core.analysis.statistics.fitted import unprojected
from core.analysis.statistics.variables import Variable
from core.drawing.screen.biplot import biplot_figure, projected
from core.drawing.screen.crossplot import Cloud, facies_styles
from core.engine.reads import FEATURES
from core.stats.pca import Components

COMPONENTS = {str(number): f"PC{number}" for number in range(1, 11)}
KINDS = {"pca": "PCA biplot", "density-neutron": "Density–neutron"}
KIND, SIDES = "biplot-kind", ("biplot-x", "biplot-y")
DEFAULTS = {KIND: "pca", "biplot-x": "1", "biplot-y": "2"}


def _bound(name: str) -> dict[str, str]:
    return bound_to_view(name, DEFAULTS[name])


def layout() -> html.Section:
    pickers = [
        html.Div(
            picker(f"Component on the {name[-1]} axis", _bound(name), COMPONENTS, DEFAULTS[name]),
            **{"data-help": f"The principal component on the {name[-1]} axis.", "data-control": name},
        )
        for name in SIDES
    ]
    kind = html.Div(
        picker("Crossplot", _bound(KIND), KINDS, DEFAULTS[KIND], variant="unstyled", comboboxProps={"width": 170}),
        **{
            "data-help": "This well on its principal components, or all wells on density and neutron.",
            "data-control": KIND,
        },
    )
    meaning = "Draw round points to light up their depths, or to make a rule. Scroll to zoom; double-click to clear."
    lasso = html.Span("lasso", id="biplot-hint", className="hint", **{"data-help": meaning})
    return card(
        kind,
        plot("biplot", label="Crossplot"),
        outline_store("biplot"),
        hint=[lasso, html.Div(pickers, id="biplot-axes", className="hint")],
        grow=True,
        **{"data-control": "biplot"},
    )


def _is_pca(scene: Scene) -> bool:
    return chosen(scene, KIND, KINDS, DEFAULTS[KIND]) == "pca"


def _projected(scene: Scene) -> tuple[Cloud, Components, list[int]]:
    wanted = [int(chosen(scene, side, COMPONENTS, DEFAULTS[side])) - 1 for side in SIDES]
    return projected(scene.engine, scene.study, scene.well, wanted)


def _pooled(scene: Scene, name: str) -> Cloud:
    cloud = density_neutron.cloud_of(name, scene.engine.prepared(scene.study, name).logs)
    return replace(cloud, numbers=scene.engine.facies_log(scene.study, name).numbers_at(cloud.depth_m))


def _figure(scene: Scene) -> Figure:
    legend = scene.engine.legend(scene.study)
    if not _is_pca(scene):
        clouds = [_pooled(scene, name) for name in scene.study.names]
        drawn = density_neutron.pooled_figure(scene, clouds, facies_styles(legend))
        # The points are of all wells, so no depth zoom lights them.
        lassoing = {"cloud": {"view": "", "perMetre": 1}, "layout": drawn.get("layout", {}) | {"dragmode": "lasso"}}
        return drawn | lassoing
    cloud, components, pair = _projected(scene)
    return biplot_figure(cloud, components, pair, legend, scene.unit, scene.per_metre, scene.key(FEATURES))


def register(app: Dash, lab: Lab) -> None:
    @panel(app, lab, plot_output("biplot"), Output("biplot-axes", "hidden"), on="settled", urgent=False)
    def draw(scene: Scene) -> tuple[Figure, bool]:
        return _figure(scene), not _is_pca(scene)

    @panel(app, lab, *(Output(_bound(side), "data") for side in SIDES), on="options", urgent=False)
    def offer_components(scene: Scene) -> list[Any]:
        count = len(unprojected(scene.engine, scene.study).names)
        return [choices(COMPONENTS)[: max(count, 2)]] * 2

    @panel(app, lab, lit_output("tracks"), Output("biplot-hint", "children"), lasso_input("biplot"), on=None)
    def light_depths(scene: Scene, lasso: dict[str, list[float]] | None) -> tuple[Any, Any]:
        lit = lassoed(_projected(scene)[0] if _is_pca(scene) else _pooled(scene, scene.well), lasso) if lasso else None
        return lit, lasso_hint("biplot", f"{lit['samples']:,} lit") if lit else "lasso"

    @action(app, lab, outline_wanted("biplot"), State({"lasso": "biplot"}, "data"))
    def make_rule(scene: Scene, _: Any, lasso: dict[str, list[float]] | None) -> None:
        variables = [Variable("input", name) for name in (density_neutron.X, density_neutron.Y)]
        if _is_pca(scene):
            variables = [Variable("component", f"PC{n + 1}") for n in _projected(scene)[2]]
        offer_rule(scene, variables, lasso)
