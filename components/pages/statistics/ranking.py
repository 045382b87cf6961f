"""The logs ranked by how well they separate the facies, for each algorithm on show."""

from collections.abc import Mapping
from itertools import chain, cycle
from typing import Any

import pandas as pd
from dash import Dash, Output, html

from components.framework.axes import TOP_LEGEND, downward_axis
from components.framework.plots import Figure, axis, figure, horizontal_bars, plot, plot_output, text
from components.framework.widgets import card, column, note, table, with_sidebar
from components.framework.wiring import panel, say
from components.server.lab import Lab, Scene
from components.shared.model_controls import also_show, model_controls
from core.analysis.statistics.fitted import log_ranking
from core.base.errors import InputError
from core.drawing.style import ACCENT
from core.drawing.tracks.well import model_title, variants

MOST_LOGS = 16
OTHERS = ("#adb5bd", "#495057", "#a5d8ff", "#f2a65a", "#b197fc", "#8ce99a")
MEASURES = {
    "Correlation ratio": "How far apart the facies lie on this log: 0 not at all, 1 with no spread inside each.",
    "Information": "How much of the facies this log alone tells: 0 nothing, 1 everything.",
}
PLOTS = ("ranking-ratio", "ranking-information")


def layout(scene: Scene) -> html.Div:
    figures = [
        card(title, note(meaning), plot(name, label=title), grow=True)
        for name, (title, meaning) in zip(PLOTS, MEASURES.items(), strict=True)
    ]
    listed = card("Log ranking", html.Div(id="ranking-table", className="holder"))
    return with_sidebar(model_controls(scene, also_show(scene)), column(*figures), listed)


def ranking_figure(rankings: Mapping[str, pd.DataFrame], measure: str) -> Figure:
    """Bars for the logs that rank highest under the first algorithm."""
    first = next(iter(rankings.values()))
    logs = first.sort_values(measure, ascending=False, kind="stable")["Log"].head(MOST_LOGS).tolist()
    hover = {"hovertext": list(map(text, logs)), "hovertemplate": "%{hovertext}, %{meta}: %{x:.2f}<extra></extra>"}
    bars = [
        horizontal_bars(title, ranking.set_index("Log")[measure][logs].tolist(), colour) | {"name": title} | hover
        for (title, ranking), colour in zip(rankings.items(), chain([ACCENT], cycle(OTHERS)), strict=False)
    ]
    axes = {"xaxis": axis(range=[0, 1.01], fixedrange=True), "yaxis": downward_axis(logs)}
    return figure(bars, showlegend=len(bars) > 1, legend=TOP_LEGEND, bargap=0.25, **axes)


def register(app: Dash, lab: Lab) -> None:
    @panel(app, lab, *map(plot_output, PLOTS), Output("ranking-table", "children"), on="study")
    def draw(scene: Scene) -> tuple[Any, ...]:
        rankings = {model_title(scene.study.model): log_ranking(scene.engine, scene.study)}
        for study in variants(scene.study)[1:]:
            try:
                rankings[model_title(study.model)] = log_ranking(scene.engine, study)
            except InputError as error:
                say(f"{model_title(study.model)} is not shown. {scene.text(error.note)}")
        whole = pd.concat(rankings, names=["Algorithm"]).reset_index(level=0)
        caption = "Logs that all score near 1 probably repeat one another."
        figures = (ranking_figure(rankings, measure) for measure in MEASURES)
        return *figures, table(whole, "log ranking", caption=caption)
