"""Rock types from plugs: their limits on a histogram, a stratigraphic Lorenz plot, and their use as core."""

from typing import Any, cast

import numpy as np
from dash import Dash, Input, Output, html

from components.framework import controls
from components.framework.axes import TOP_LEGEND
from components.framework.plots import Figure, axis, blank, clicked, figure, plot, plot_output
from components.framework.view_choices import chosen, view_segmented, view_select
from components.framework.widgets import card, column, note, row, table, with_sidebar
from components.framework.wiring import action, panel
from components.pages.reservoir.plugs import NO_PLUGS
from components.pages.reservoir.shared import changing_controls, guide, register_controls
from components.server.lab import Lab, Scene
from components.shared.core_matches import off_depth_warning
from core.analysis.reservoir.plugs import PooledPlugs, plugs_as_measured
from core.analysis.reservoir.rock_types import USUAL_COUNT, rock_type_table, suggested_types, type_names
from core.analysis.scoring.scorecard import scorecard
from core.base.errors import InputError
from core.drawing.style import INK, MUTED
from core.facies.rock_colours import rock_styles
from core.models.registry import ALGORITHMS
from core.petrophysics.rock_types import INDICATORS, Indicator, RockTypeSettings, indicator_um, stratigraphic_lorenz
from core.wells.lithology import MOST_ROCK_TYPES

KEY = "prepare.rock_types"
SHORT_NAMES = {"fzi": "FZI", "winland": "Winland"}
COUNTS = [str(count) for count in range(2, MOST_ROCK_TYPES + 1)]
STOPS = [float(f"{each:.2g}") for each in np.logspace(-2, 2, 81)]
BINS = 50
BY_HELP = "The flow zone indicator, or Winland's pore-throat radius R35, which suits tight rock better."
NO_PAIRS = "No plug has both a porosity and a permeability. Check the plug table's columns on the Files tab."


def layout(scene: Scene) -> html.Div:
    histogram = plot("rock-types", label="Plugs by their indicator, with the limits of the rock types")
    lorenz = plot("rock-types-lorenz", label="Flow capacity against storage capacity")
    plots = row(
        card("Plugs of all wells", histogram, hint=html.Span(id="rock-types-hint"), grow=True),
        card("Stratigraphic Lorenz plot", lorenz, hint=html.Span(id="rock-types-lorenz-hint"), grow=True),
    )
    listed = card("Rock types", html.Div(id="rock-types-table", className="table reservoir-table"))
    own = changing_controls(scene, "rock-types", _controls), html.Div(id="rock-types-score", className="stack")
    return with_sidebar([controls.well_picker(scene), *own], column(plots, listed))


def _suggested(scene: Scene) -> RockTypeSettings:
    used = scene.study.prepare.rock_types
    by = used.by if used else cast(Indicator, chosen(scene, "rock-types-by", SHORT_NAMES, "fzi"))
    return suggested_types(scene.engine, scene.study, by, int(chosen(scene, "rock-types-count", COUNTS) or USUAL_COUNT))


def _shown(scene: Scene) -> RockTypeSettings:
    """The study's rock types, or else a preview."""
    return scene.study.prepare.rock_types or _suggested(scene)


def _is_trained(scene: Scene) -> bool:
    return ALGORITHMS[scene.study.model.algorithm].needs_labels


def _controls(scene: Scene) -> list[Any]:
    settings = scene.study.prepare.rock_types
    count = view_select(scene, "rock-types-count", "Types to suggest", "How many.", COUNTS, str(USUAL_COUNT))
    if settings is None:
        meaning = "The rock types stand in for the core description: they name clusters, train the model and score it."
        return [
            view_segmented(scene, "rock-types-by", "Class plugs by", BY_HELP, SHORT_NAMES),
            count,
            note("This is a preview. Use the types as core to move their limits, and to carry them to other wells."),
            controls.button("Use as core", meaning, "rock-types-use", primary=True),
        ]
    key, meaning = f"{settings.by}_um", "Where one rock type ends and the next begins. Drag it, or type it."
    limits = [
        controls.slider(scene, f"{KEY}.{key}.{place}", f"Limit {place + 1}, µm", meaning, STOPS, live=False)
        for place in range(len(getattr(settings, key)))
    ]
    links = []
    if not _is_trained(scene):
        meaning = "Makes the facies of every well these rock types, as learned from the logs beside the plugs."
        links.append(controls.link("Train the model on them", meaning, sets={"model.algorithm": "trained"}))
    elif not (scene.study.permeability and scene.study.permeability.method == "transforms"):
        meaning = "Predicts permeability by each rock type's transform. The Permeability tab scores that blind."
        links.append(controls.link("Use their transforms", meaning, sets={"permeability.method": "transforms"}))
    meaning = "Any core description is the wells' core again."
    return [
        controls.segmented(scene, f"{KEY}.by", "Class plugs by", BY_HELP, SHORT_NAMES),
        *limits,
        count,
        controls.button("Suggest limits", "Parts the fitted wells' plugs into tight groups.", "rock-types-use"),
        *links,
        controls.link("Stop using as core", meaning, sets={KEY: None}),
    ]


def _styles(settings: RockTypeSettings) -> list[tuple[str, str]]:
    names = tuple(type_names(settings))
    return list(zip(names, rock_styles(names)[0], strict=True))


def _histogram(plugs: PooledPlugs, settings: RockTypeSettings) -> Figure:
    """The axis holds logarithms, so that the bars are evenly wide."""
    logs = np.log10(indicator_um(settings.by, plugs.porosity, plugs.permeability_md))
    types, limits = settings.types_of(plugs.porosity, plugs.permeability_md), np.log10(settings.limits_um)
    edges = np.histogram_bin_edges(np.r_[logs[types >= 0], limits], BINS)
    bars = [
        {"type": "bar", "name": str(place + 1), "meta": name, "marker": {"color": colour}, "hoverinfo": "skip"}
        | {"x": ((edges[1:] + edges[:-1]) / 2).tolist(), "y": np.histogram(logs[types == place], edges)[0].tolist()}
        for place, (name, colour) in enumerate(_styles(settings))
    ]
    height = 1.08 * np.histogram(logs[types >= 0], edges)[0].max()
    lines = [
        guide([at, at], [0, height], f"{limit:g}", INK, "dash") | {"showlegend": False}
        for at, limit in zip(limits, settings.limits_um, strict=True)
    ]
    ticks = np.outer(10.0 ** np.arange(-4, 5), [1, 3]).ravel()
    marks = {"tickvals": np.log10(ticks).tolist(), "ticktext": [f"{each:g}" for each in ticks]}
    return figure(
        [*bars, *lines],
        xaxis=axis(f"{INDICATORS[settings.by]}, µm", range=[edges[0] - 0.1, edges[-1] + 0.1], **marks),
        yaxis=axis("Plugs", range=[0, 1.08 * height]),
        barmode="stack",
        bargap=0.05,
        showlegend=True,
        legend=TOP_LEGEND | {"traceorder": "normal"},
    )


def _lorenz(scene: Scene, plugs: PooledPlugs, settings: RockTypeSettings) -> tuple[Figure, str]:
    """The plot of the well on show, and its hint."""
    own = plugs.wells == scene.study.names.index(scene.well)
    depth, porosity, permeability = plugs.depth_m[own], plugs.porosity[own], plugs.permeability_md[own]
    if (lorenz := stratigraphic_lorenz(depth, porosity, permeability)) is None:
        return blank("This well has no plugs with a porosity and a permeability. Choose another well."), ""
    types = settings.types_of(porosity, permeability)[lorenz.rows]
    marks = [
        {"type": "scatter", "mode": "markers", "meta": name, "marker": {"color": colour, "size": 6}}
        | {"x": lorenz.storage[1:][rows].tolist(), "y": lorenz.flow[1:][rows].tolist()}
        | {"text": [scene.length(each, 2) for each in depth[lorenz.rows][rows]]}
        | {"hovertemplate": f"{name}, %{{text}}<extra></extra>"}
        for place, (name, colour) in enumerate(_styles(settings))
        if (rows := types == place).any()
    ]
    drawn = figure(
        [guide([0, 1], [0, 1], "", MUTED, "dot"), guide(lorenz.storage, lorenz.flow, "", MUTED), *marks],
        xaxis=axis("Share of φh, from the base up", range=[-0.02, 1.02]),
        yaxis=axis("Share of kh", range=[-0.02, 1.02]),
    )
    return drawn, f"Lorenz coefficient {lorenz.coefficient:.2f}"


def _blind_score(scene: Scene) -> html.P | None:
    scores = scorecard(scene.engine, scene.study) if scene.study.prepare.rock_types else None
    if scores is None or (held := scores.held_out) is None or held.kappa is None:
        return None
    right = f"{held.accuracy:.0%} have the right type, against {held.commonest_accuracy:.0%} for the commonest"
    return note(
        f"Blind kappa is {held.kappa:.2f}. Of {held.samples:,} samples in {held.basis.partition(':')[0]}, {right}."
    )


def _has_pairs(plugs: PooledPlugs) -> bool:
    return bool(np.isfinite(plugs.porosity + plugs.log_k).any())


def register(app: Dash, lab: Lab) -> None:
    register_controls(app, lab, "rock-types", _controls)

    @action(app, lab, Input("rock-types-use", "n_clicks"))
    def use_suggested(scene: Scene, _: int) -> dict[str, Any]:
        if not _has_pairs(plugs_as_measured(scene.engine, scene.study)):
            raise InputError(NO_PAIRS)
        return {KEY: _suggested(scene).model_dump()}

    @action(app, lab, clicked("rock-types"))
    def move_nearest_limit(scene: Scene, point: dict[str, Any]) -> dict[str, Any] | None:
        if (settings := scene.study.prepare.rock_types) is None:
            return None
        limits = settings.limits_um
        limits[np.abs(np.log10(limits) - point["x"]).argmin()] = float(f"{10 ** point['x']:.2g}")
        return {f"{KEY}.{settings.by}_um": limits.tolist()}

    plots = plot_output("rock-types"), plot_output("rock-types-lorenz")
    words = (Output(f"rock-types-{each}", "children") for each in ("hint", "lorenz-hint", "table"))

    @panel(app, lab, *plots, *words, on="study")
    def draw(scene: Scene) -> tuple[Figure, Figure, str, str, Any]:
        plugs = plugs_as_measured(scene.engine, scene.study)
        if not _has_pairs(plugs):
            return blank(NO_PAIRS if len(plugs.wells) else NO_PLUGS), blank(""), "", "", None
        settings, hint = _shown(scene), "click to move the nearest limit" if scene.study.prepare.rock_types else ""
        lorenz, coefficient = _lorenz(scene, plugs, settings)
        listed = table(rock_type_table(plugs, settings), "rock types", caption="log₁₀ k = a + b × porosity.")
        return _histogram(plugs, settings), lorenz, hint, coefficient, listed

    @panel(app, lab, Output("rock-types-score", "children"), on="study", urgent=False)
    def draw_score(scene: Scene) -> list[Any]:
        return [_blind_score(scene), off_depth_warning(scene, plugs_as_measured(scene.engine, scene.study))]
