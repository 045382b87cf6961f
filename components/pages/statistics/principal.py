"""Correlations and principal components, and the choice to cluster on the components."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from dash import Dash, Output, html

from components.framework import controls
from components.framework.axes import downward_axis, labelled_axis, level_line
from components.framework.plots import Figure, axis, clicked, figure, packed, plot, plot_output, text
from components.framework.view_choices import chosen, view_segmented
from components.framework.widgets import card, column, note, table, table_tools, with_sidebar
from components.framework.wiring import action, panel, say
from components.server.lab import Lab, Scene
from components.shared import model_controls
from core.analysis.statistics.fitted import study_components
from core.analysis.statistics.tables import component_tables
from core.base.arrays import Floats
from core.drawing.style import ACCENT, INK, MARK
from core.stats.pca import Components

BASES = {"clustered": "As clustered", "correlation": "Equal weights"}
NOT_CLUSTERED = "Clustering uses the components as the recipe weights the curves, and not these. "
NOTABLE = 0.3
MOST_NUMBERED = 13
MOST_COMPONENTS = 12
PALE = "rgba(134,142,150,0.07)"
DIVERGING = [
    [0, "#5a9bd5"],
    [(1 - NOTABLE) / 2, "rgba(90,155,213,0.2)"],
    [(1 - NOTABLE) / 2, PALE],
    [(1 + NOTABLE) / 2, PALE],
    [(1 + NOTABLE) / 2, "rgba(238,136,102,0.2)"],
    [1, "#ee8866"],
]


def layout(scene: Scene) -> html.Div:
    own = [
        controls.number(
            scene,
            "features.components",
            "Cluster on components",
            "How many leading components to cluster in place of the curves. Empty clusters the curves.",
            none="no: on the curves",
        ),
        view_segmented(
            scene,
            "pca-basis",
            "Components of",
            "The curves as the recipe weights them for clustering, or with equal weights. Under the published recipe "
            "the two are the same.",
            BASES,
        ),
    ]
    correlations = card(
        "Correlations",
        note(
            f"Orange curves rise together; blue ones oppose. Below {NOTABLE} is left pale. ", html.Span(id="pca-added")
        ),
        plot("correlations", label="Correlation matrix"),
        hint=html.Div(id="pca-correlation-tools"),
        grow=True,
    )
    loadings = card(
        "Loadings",
        note("The correlation of each curve with each component: what the component measures."),
        plot("loadings", label="Loadings"),
        hint=html.Div(id="pca-loading-tools"),
        grow=True,
    )
    scree = card(
        "Scree plot",
        html.Div(id="pca-verdict", className="finding"),
        plot("scree", label="Scree plot"),
        hint=html.Span(id="pca-scree-hint"),
        grow=True,
    )
    eigenvalues = card("Eigenvalues", html.Div(id="pca-eigenvalues", className="holder"), grow=True)
    return with_sidebar(
        model_controls.model_controls(scene, *own),
        column(correlations, loadings, flex="5 1 0"),
        column(scree, eigenvalues, flex="4 1 0"),
    )


def correlation_figure(values: Floats, rows: Sequence[str], columns: Sequence[str]) -> Figure:
    """A matrix of correlations, with the numbers in its cells where they fit."""
    roomy = max(values.shape) <= MOST_NUMBERED
    cells = {
        "type": "heatmap",
        "z": packed(values),
        "zmin": -1,
        "zmax": 1,
        "colorscale": DIVERGING,
        "showscale": not roomy,
    }
    cells |= {
        "text": [[text(f"{row} and {other}") for other in columns] for row in rows],
        "xgap": int(roomy),
        "ygap": int(roomy),
    }
    cells |= {"hovertemplate": "%{text}: %{z:.2f}<extra></extra>", "hoverongaps": False, "colorbar": {"thickness": 8}}
    if roomy:
        cells |= {"texttemplate": "%{z:.2f}", "textfont": {"size": 11, "color": INK}}
    across, down = labelled_axis(columns, side="top", tickfont={"size": 10}), downward_axis(rows)
    for ticks in (across, down):
        stride = -(-len(ticks["tickvals"]) // 18)
        ticks |= {"tickvals": ticks["tickvals"][::stride], "ticktext": ticks["ticktext"][::stride]}
    return figure([cells], xaxis=across, yaxis=down)


def scree_figure(components: Components, marked: int) -> Figure:
    """The leading eigenvalues against the Kaiser level, with the first `marked` in colour."""
    count = min(len(components.names), max(MOST_COMPONENTS, marked))
    bars = {"type": "bar", "meta": "eigenvalues", "x": list(range(count)), "y": components.eigenvalues[:count].tolist()}
    bars |= {"marker": {"color": [ACCENT if n < marked else "#adb5bd" for n in range(count)]}}
    bars |= {"text": [f"{share:.0f}%" for share in components.percent[:count]]}
    bars |= {"textposition": ["outside" if share >= 2 else "none" for share in components.percent[:count]]}
    bars |= {"hovertemplate": "%{y:.3f}, or %{text} of the variance<extra></extra>", "cliponaxis": False}
    level = components.kaiser_level
    return figure(
        [bars],
        xaxis=labelled_axis(components.labels[:count]),
        yaxis=axis("Eigenvalue", fixedrange=True, range=[0, 1.12 * (components.eigenvalues[0] or 1)]),
        shapes=[level_line(level, f"Kaiser rule: the mean, {level:.3g}", MARK)],
    )


def _on_show(scene: Scene) -> tuple[Components, bool]:
    """The components on show, and whether they are those that the study would cluster on."""
    own = study_components(scene.engine, scene.study)
    if chosen(scene, "pca-basis", BASES) != "correlation":
        return own, True
    equal = study_components(scene.engine, scene.study, standardise=True)
    return equal, np.allclose(equal.loadings, own.loadings, atol=1e-4)


def _verdict(components: Components, clustered: int | None, *, usable: bool) -> list[Any]:
    kept = components.kaiser_count
    share = components.percent[:kept].sum()
    words = f"The Kaiser rule keeps {kept} of {len(components.names)}, with {share:.0f}% of the variance. "
    if not usable:
        return [words, NOT_CLUSTERED, controls.link("Show those", sets={"view.pca-basis": "clustered"})]
    if clustered:
        words += f"The first {clustered} are clustered. "
    label, count = ("Cluster on the curves", None) if clustered else ("Cluster on these", kept)
    meaning = "The Kaiser rule keeps the components that hold more variance than an average curve."
    return [words, controls.link(label, meaning, sets={"features.components": count})]


def _added(scene: Scene, names: Sequence[str]) -> str:
    """A sentence that names the features which the recipe derives from the curves."""
    curves = {column.label for column in scene.engine.clustered_curves(scene.study)}
    added = [
        f"{name} (against the nearby shale)" if name.endswith("/shale") else f"{name} (their separation)"
        for name in names
        if name not in curves
    ]
    return f"The recipe adds {', '.join(added)}." if added else ""


def register(app: Dash, lab: Lab) -> None:
    plots = map(plot_output, ("correlations", "loadings", "scree"))
    names = "correlation-tools", "loading-tools", "eigenvalues", "verdict", "added", "scree-hint"
    parts = (Output(f"pca-{part}", "children") for part in names)

    @panel(app, lab, *plots, *parts)
    def draw(scene: Scene) -> tuple[Any, ...]:
        components, usable = _on_show(scene)
        tables, clustered = component_tables(components), scene.study.features.components if usable else None
        leading = components.labels[:MOST_COMPONENTS]
        return (
            correlation_figure(components.correlation, components.names, components.names),
            correlation_figure(components.loadings[:, : len(leading)], components.names, leading),
            scree_figure(components, clustered or components.kaiser_count),
            table_tools(tables["Correlations"], "correlations"),
            table_tools(tables["Loadings"], "loadings"),
            table(tables["Eigenvalues"], "eigenvalues"),
            _verdict(components, clustered, usable=usable),
            _added(scene, components.names),
            "click a bar to cluster up to it" if usable else "",
        )

    @action(app, lab, clicked("scree"))
    def cluster_on_components(scene: Scene, click: dict[str, float]) -> dict[str, int] | None:
        components, usable = _on_show(scene)
        if not usable:
            say(f"{NOT_CLUSTERED}Choose “{BASES['clustered']}” first.")
            return None
        return {"features.components": int(np.clip(round(click["x"]) + 1, 1, len(components.names)))}
