"""The PCA biplot of the matrix that is clustered, or the density–neutron crossplot, linked to the tracks."""

from dataclasses import replace
from typing import Any

import numpy as np
from dash import Dash, Output, State, html

from components.framework.controls import choices, picker
from components.framework.plots import Figure, axis, blank, plot, plot_output, strokes, text
from components.framework.view_choices import bound_to_view, chosen
from components.framework.widgets import card
from components.framework.wiring import action, panel
from components.server.lab import Lab, Scene
from components.shared import density_neutron
from components.shared.crossplot import Cloud, crossplot_figure, facies_styles, lasso_input, lassoed, lit_output
from components.shared.scheme.outlines import lasso_hint, offer_rule, outline_store, outline_wanted
from core.analysis.statistics.fitted import study_components, unprojected
from core.analysis.statistics.variables import Variable
from core.base.arrays import Floats
from core.drawing.loadings import arrows
from core.drawing.style import INK, MUTED
from core.engine.reads import FEATURES
from core.facies.legend import Legend
from core.stats.pca import Components

LETTER_PX, NARROWEST_PX = 6.6, 255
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


def _label(names: list[str], tip: Floats, across: Floats) -> list[dict[str, Any]]:
    words = ", ".join(names) if len(", ".join(names)) <= 14 else names[0] + (f" +{len(names) - 1}" if names[1:] else "")
    place = {"x": tip[0], "y": tip[1]}
    arrow = {
        "ax": 0,
        "ay": 0,
        "axref": "x",
        "ayref": "y",
        "arrowhead": 2,
        "arrowwidth": 1.2,
        "arrowcolor": INK,
        "text": "",
    }
    label = {"text": f"<b>{text(words)}</b>", "showarrow": False, "font": {"size": 10}, "borderpad": 0}
    label |= {"bgcolor": "rgba(255,255,255,0.7)", "yanchor": "bottom" if tip[1] >= 0 else "top"}
    # It is centred on the tip, unless it would then run off the narrowest plot.
    half = LETTER_PX * len(words) / 2
    left, right = NARROWEST_PX * np.abs(across - tip[0]) / np.ptp(across)
    label["xshift"] = float(max(half - left, 0) - max(half - right, 0))
    if len(names) > 1:
        label["hovertext"] = "<br>".join(text(", ".join(names[n : n + 4])) for n in range(0, len(names), 4))
    return [place | arrow, place | label]


def biplot_figure(
    cloud: Cloud, components: Components, pair: list[int], legend: Legend, unit: str, per_metre: float, key: str
) -> Figure:
    """Samples on two components, under an arrow for each feature's loadings (its correlations with them)."""
    loadings = components.loadings[:, pair]
    placed = arrows(np.column_stack([cloud.x, cloud.y]), cloud.numbers, loadings)
    tips = placed.tips
    x, y = ([end for tip in along for end in (0, tip, None)] for along in tips.T.tolist())
    words = [f"{text(name)}: {a:.2f}, {b:.2f}" for name, (a, b) in zip(components.names, loadings, strict=True)]
    hover = {"text": [each for at_tip in words for each in ("", at_tip, "")], "hoverinfo": "text"}
    spokes = strokes(x, y, MUTED, 0.7, "loadings") | hover
    labels = [
        part
        for each in placed.bundles
        for part in _label([components.names[n] for n in each], tips[each[0]], placed.limits[0])
    ]
    axes = {
        f"{side}axis": axis(
            f"PC{n + 1} ({components.percent[n]:.0f}% of variance)",
            range=limit.tolist(),
            zeroline=True,
            zerolinecolor="#ced4da",
            automargin=False,
        )
        for side, n, limit in zip("xy", pair, placed.limits, strict=True)
    }
    margin = {"l": 42, "r": 4, "t": 4, "b": 38}
    return crossplot_figure(
        cloud, legend, unit, per_metre, [spokes], annotations=labels, margin=margin, uirevision=f"{key} {pair}", **axes
    )


def _is_pca(scene: Scene) -> bool:
    return chosen(scene, KIND, KINDS, DEFAULTS[KIND]) == "pca"


def _projected(scene: Scene) -> tuple[Cloud, Components, list[int]]:
    engine, study = scene.engine, scene.study
    features, components = unprojected(engine, study), study_components(engine, study)
    pair = [min(int(chosen(scene, side, COMPONENTS, DEFAULTS[side])), len(features.names)) - 1 for side in SIDES]
    well = features.well(scene.well)
    x, y = ((well.matrix - components.mean) @ components.vectors[:, pair]).T
    numbers = engine.facies_log(study, scene.well).numbers
    return Cloud(scene.well, well.depth_m, well.top_m, well.base_m, x, y, numbers), components, pair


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
    if len(components.names) < 2:
        return blank("A biplot needs two or more curves. Add one.")
    if not np.isfinite(cloud.x).any():
        return blank("No depth of this well has all the curves. Choose fewer, or another well.")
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
