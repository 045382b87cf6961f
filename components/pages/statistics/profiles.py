"""Facies profiles: boxes or violins of each variable, and their table."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from dash import Dash, Output, html

from components.framework.axes import labelled_axis, subplot_grid, subplot_title, suffix
from components.framework.plots import (
    Figure,
    axis,
    blank,
    figure,
    packed,
    plot,
    plot_output,
    scatter_trace,
    strokes,
    text,
)
from components.framework.view_choices import chosen, view_segmented
from components.framework.widgets import card, column, table, with_sidebar
from components.framework.wiring import panel
from components.pages.statistics import pickers
from components.server.lab import Lab, Scene
from components.shared.model_controls import model_controls
from components.shared.rock_photos import typical_rock
from core.analysis.statistics.profiles import Profile, facies_profiles, profile_table
from core.analysis.statistics.variables import KIND_TITLES, Variable, shown_variables
from core.base.arrays import Floats
from core.drawing.style import INK
from core.facies.legend import Facies, Legend

ROW_PX = 175
MOST_PLOTS = 24
MAIN_PLOTS = 8
MAIN_CHECKS = 3
EVERY = "all"
SHAPES = {"box": "Boxes", "violin": "Violins"}
HALF_WIDTH = 0.42
LACKING = {
    "kept out": "These wells have no curve that was kept out of the clustering. Add SW, PHI or K on the Data page.",
    "plug": "These wells have no plugs at depths with a facies. Add a plug table on the Data page.",
}


def layout(scene: Scene) -> html.Div:
    independent = "Curves kept out and plugs are an independent check of the facies."
    together = "The fitted wells together, or any one well."
    own = [
        pickers.late_choice(scene, "profile-kind", "Variables", independent, none="The main ones"),
        pickers.well_choice(scene, "profile-well", "Samples from", together, "Fitted wells"),
        view_segmented(scene, "profile-shape", "Draw as", "Boxes show percentiles; violins the whole shape.", SHAPES),
    ]
    plots = html.Div(plot("profiles", label="Facies profiles"), id="profile-plots", className="tall")
    drawn = card("Facies profiles", html.Div(plots, className="scroller"), hint=html.Span(id="profile-key"), grow=True)
    listed = card("", html.Div(id="profile-table", className="holder"), style={"flex": "0 0 27%", "minHeight": 0})
    cards = [drawn, listed]
    if any(entry.photos for entry in scene.study.wells):
        pieces = html.Div(id="profile-rock", className="typical-rock")
        cards.insert(
            1,
            card("Typical rock", pieces, hint="where the logs are nearest each facies' median", style={"flex": "none"}),
        )
    return with_sidebar(model_controls(scene, *own), column(*cards))


def _shape(profile: Profile, row: int, facies: Facies, violin: bool, floor: float) -> list[dict[str, Any]]:
    """One facies' box or violin, as an outline and its strokes."""
    low, lower, median, upper, high = (max(float(profile.at(each)[row]), floor) for each in (10, 25, 50, 75, 90))
    if violin:
        widths, levels = HALF_WIDTH * profile.density[row], profile.levels[row]
        x, y, reach = np.r_[row - widths, row + widths[::-1]], np.r_[levels, levels[::-1]], 0.15
        stems = [lower, upper, np.nan, np.nan, np.nan]
    else:
        reach = 0.32
        x, y = row + reach * np.array([-1, 1, 1, -1, -1]), np.array([lower, lower, upper, upper, lower])
        stems = [low, lower, np.nan, upper, high]
    figures = ", ".join(f"P{each} {profile.at(each)[row]:.3g}" for each in (10, 50, 90))
    words = f"{text(facies.title)}<br>{figures}<br>{profile.counts[row]:,} samples"
    fill = {"fill": "toself", "fillcolor": f"{facies.colour}a6", "line": {"color": facies.colour, "width": 1}}
    body = scatter_trace(f"{profile.variable.title} {facies.title}", packed(x), packed(y), text=words, hoverinfo="text")
    stems_and_median = packed([row] * 6 + [row - reach, row + reach]), packed([*stems, np.nan, median, median])
    return [body | fill, strokes(*stems_and_median, INK, 1.3)]


def _log_axis(drawn: Floats, floor: float) -> dict[str, Any]:
    """Ticks at each decade or, where what is drawn spans too few of them, at 1, 2 and 5."""
    wide = np.nanmax(drawn) > 300 * max(float(np.nanmin(drawn)), floor)
    return {"type": "log", "dtick": 1 if wide else "D2", "minorloglabels": "complete"}


def plots_across(legend: Legend) -> int:
    """Fewer plots fit side by side when each holds more facies."""
    return 5 if len(legend.facies) <= 4 else 4 if len(legend.facies) <= 8 else 3 if len(legend.facies) <= 12 else 2


def profile_figure(profiles: Sequence[Profile], legend: Legend, *, violin: bool) -> Figure:
    """A small plot for each variable, with a box or violin for each facies."""
    traces, axes, titles = [], {}, []
    for index, profile in enumerate(profiles):
        own = {"xaxis": f"x{suffix(index)}", "yaxis": f"y{suffix(index)}"}
        logarithmic = profile.variable.logarithmic
        floor = float(np.nanmin(profile.levels)) if logarithmic else -np.inf
        for row in np.flatnonzero(profile.counts).tolist():
            traces += [each | own for each in _shape(profile, row, legend.facies[row], violin, floor)]
        labels = [facies.label for facies in legend.facies]
        axes[f"xaxis{suffix(index)}"] = labelled_axis(
            labels, range=[-0.6, len(labels) - 0.4], tickfont={"size": 10}, automargin=False
        )
        drawn = profile.levels if violin else np.r_[profile.at(10), profile.at(90)]
        spacing = _log_axis(drawn, floor) if logarithmic else {}
        axes[f"yaxis{suffix(index)}"] = axis(fixedrange=True, automargin=False, tickfont={"size": 10}) | spacing
        kept_out = " · kept out" if profile.variable.kind == "kept out" else ""
        titles.append(subplot_title(index, f"<b>{text(profile.variable.title)}</b>{kept_out}"))
    across = min(plots_across(legend), max(len(profiles), 2))
    grid = subplot_grid(len(profiles), across, 0.22, 0.32)
    return figure(traces, grid=grid, annotations=titles, margin={"l": 40, "r": 8, "t": 24, "b": 22}, **axes)


def _rank(variable: Variable) -> int:
    """The sort key: interpreted curves and plugs come first, since they say most about a facies."""
    return 0 if variable.interpreted or variable.kind == "plug" else 2 if variable.kind == "kept out" else 1


def main_profiles(profiles: Sequence[Profile]) -> list[Profile]:
    """A screenful: a few interpreted curves and plugs, then the clustered curves. None describes the hole."""

    def of_rock(variable: Variable) -> bool:
        return variable.kind == "input" and variable.role != "hole"

    checks = [each for each in profiles if _rank(each.variable) == 0]
    logs = [each for each in profiles if _rank(each.variable) and of_rock(each.variable)]
    return [*checks[: max(MAIN_CHECKS, MAIN_PLOTS - len(logs))], *logs][:MAIN_PLOTS] or list(profiles[:MAIN_PLOTS])


def register(app: Dash, lab: Lab) -> None:
    parts = Output("profile-plots", "style"), Output("profile-key", "children"), Output("profile-table", "children")

    @panel(app, lab, pickers.options_of("profile-kind"), on="features", urgent=False)
    def offer_variables(scene: Scene) -> list[dict[str, Any]]:
        several = pickers.option_group(
            "Several", {EVERY: "All"} | {str(kind): name for kind, name in KIND_TITLES.items()}
        )
        variables = shown_variables(scene.engine, scene.study)
        return [several, pickers.option_group("One", {each.key: each.title for each in variables})]

    @panel(app, lab, Output("profile-rock", "children"), on="settled", urgent=False)
    def show_rock(scene: Scene) -> Any:
        well = pickers.chosen_well(scene, "profile-well")
        return typical_rock(scene, [well] if well else scene.study.fitted)

    @panel(app, lab, plot_output("profiles"), *parts)
    def draw(scene: Scene) -> tuple[Any, ...]:
        engine, study = scene.engine, scene.study
        offered, well = shown_variables(engine, study), pickers.chosen_well(scene, "profile-well")
        kind = chosen(scene, "profile-kind", [EVERY, *KIND_TITLES, *(each.key for each in offered)])
        shape = chosen(scene, "profile-shape", SHAPES)
        variables = sorted((each for each in offered if kind in (None, EVERY, each.kind, each.key)), key=_rank)
        profiles = facies_profiles(engine, study, variables, [well] if well else study.fitted)
        if not profiles:
            why = LACKING.get(kind or "", "No depth here has both a facies and that variable. Choose another.")
            return blank(why), {}, "", None
        legend, drawn = engine.legend(study), profiles[:MOST_PLOTS] if kind else main_profiles(profiles)
        key = "P1 to P99, with the median and quartiles" if shape == "violin" else "median, quartiles, P10 and P90"
        if len(drawn) < len(profiles):
            key += f" · {len(drawn)} of {len(profiles)}; the others are under Variables"
        caption = "Unsmoothed values. The correlation ratio, 0 to 1, says how well each separates the facies."
        return (
            profile_figure(drawn, legend, violin=shape == "violin"),
            {"minHeight": ROW_PX * math.ceil(len(drawn) / plots_across(legend))},
            key,
            table(profile_table(profiles, legend), "facies profiles", caption=caption),
        )
