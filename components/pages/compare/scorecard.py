"""The Scorecard tab: how far the facies agree with the core or, with no core, how stable they are."""

from collections.abc import Iterator
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, State, dcc, html, no_update

from components.framework import controls
from components.framework.plots import Figure, blank, plot, plot_output
from components.framework.view_choices import bound_to_view, chosen
from components.framework.widgets import card, column, folded, note, row, table, table_tools, with_sidebar
from components.framework.wiring import action, panel, poll_again, poller, polling
from components.pages.compare import scorecard_figures as figures
from components.pages.compare import scorecard_words as words
from components.pages.compare.scorecard_tracks import blind_track, consensus_tracks, own_tracks
from components.server.lab import Lab, Scene
from components.shared.core_matches import follow_matches, off_depth_warning
from components.shared.importance_figure import importance_figure
from components.shared.model_controls import also_show, model_controls, recipe, thinnest_bed
from components.shared.tracks.core_zoom import core_zoom
from components.shared.tracks.figure import zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.reservoir.plugs import PlugScore, has_plugs_to_score, plug_score, pooled_plugs
from core.analysis.scheme.editing import is_trained
from core.analysis.scoring.against_k import CORE, INFORMATION, KAPPA, PLUGS, STABILITY, measure_at, measure_for
from core.analysis.scoring.importance import Importance, kappa_lost
from core.analysis.scoring.scorecard import Scorecard, scorecard
from core.drawing.tracks.track import Group
from core.drawing.tracks.well import home_range
from core.engine.engine import Engine
from core.engine.reads import FACIES, MODEL, SCAN
from core.engine.stages import job
from core.models.stability import Stability, stability
from core.prepare.recipe.scaling import recipe_steps
from core.study.schema import Study

HEAD_LINES, ROW_LINES = 10, 1.2
"""The heights of the matrix's heading and of a row, in sizes of the small type, which grows in a presentation."""

SHORT = {KAPPA: "Kappa", CORE: "ARI", INFORMATION: "NMI", PLUGS: "Plugs"}
HOW = "scorecard-how"
NORMALISING = {"facies": "% of facies", "rock": "% of rock", "count": "Counts"}


def layout(scene: Scene) -> html.Div:
    naming = "Name each facies after its commonest rock in the core, in place of any names typed."
    offer: dict[str, Any] = {"id": "scorecard-naming", "hidden": True, "style": {"flex": "none"}}
    side = [
        controls.well_picker(scene),
        *model_controls(
            scene,
            thinnest_bed(scene),
            recipe(scene),
            folded("Steps of the recipe", html.Div(id="scorecard-steps", className="stack")),
            also_show(scene),
        ),
        html.Div(controls.button("Name facies from core", naming, "scorecard-name", fullWidth=True), **offer),
    ]
    data, value = controls.choices(NORMALISING), chosen(scene, HOW, NORMALISING, "facies")
    how = dmc.SegmentedControl(id=bound_to_view(HOW, "facies"), data=data, value=value, size="xs")
    marks = {"data-help": "How the table is normalised.", "data-control": HOW, "aria-label": "Normalise"}
    polls: list[Any] = [poller(f"scorecard-{name}-poll") for name in ("scores", "k", "tracks", "shifts")]
    polls += [dcc.Store(id=f"scorecard-{name}-drawn") for name in ("steps", "k", "tracks")]
    matrix = card(
        html.Span("Facies against core", id="scorecard-title"),
        html.Div(id="scorecard-tools"),
        html.Div(
            html.Div(plot("scorecard-table", label="Facies against core"), id="scorecard-rows", className="tall"),
            className="scroller",
        ),
        hint=html.Div(how, id="scorecard-normalising", role="group", **marks),
        style={"flex": "1.3 1 0"},
    )
    recall = card(
        "Recall by rock",
        plot("scorecard-recall", label="Recall by rock"),
        hint="bars held out · ◇ in-sample",
        grow=True,
        id="scorecard-recall",
    )
    scan = card(
        html.Span("Against k", id="scorecard-k-title"),
        plot("scorecard-k", label="Scores against k"),
        hint=html.Span(id="scorecard-k-hint", className="hint"),
        grow=True,
    )
    scores = column(
        card("", html.Div(id="scorecard-tiles"), html.Div(id="scorecard-shifts"), *polls),
        row(matrix, column(recall, scan)),
        card("", id="scorecard-wells", hidden=True),
    )
    depths = plot("scorecard-tracks", label="Core and facies by depth")
    tracks = card(scene.well, depths, hint=core_zoom(scene.engine, scene.study, scene.well), id="scorecard-depths")
    return with_sidebar(side, scores, tracks)


def _poll(name: str) -> tuple[Any, ...]:
    """The wires of a panel that follows a job: what it has drawn, and a timer that it winds one tick at a time."""
    drawn = f"scorecard-{name}-drawn"
    return Output(drawn, "data"), *polling(f"scorecard-{name}-poll"), State(drawn, "data")


@job(MODEL)
def _stability(engine: Engine, study: Study) -> Iterator[Stability | None]:
    yield stability(engine.features(study).samples, study.model, engine.cache)


@job(SCAN)
def _scores_by_k(engine: Engine, study: Study) -> Iterator[tuple[range, dict[str, float | None]]]:
    """Each item is the range of k, and one k's scores by title."""
    ks, wanted = (
        engine.scan_range(study),
        [KAPPA, CORE, INFORMATION] if measure_for(engine, study) == CORE else [STABILITY],
    )
    wanted += [PLUGS] if has_plugs_to_score(engine, study) else []
    for k in ks:
        yield ks, {SHORT.get(each, each.title): measure_at(engine, study, k, each) for each in wanted}


@job(FACIES)
def _scores(engine: Engine, study: Study) -> Iterator[tuple[Scorecard | None, PlugScore | None]]:
    yield scorecard(engine, study), plug_score(engine, study)


@job(MODEL)
def _kappa_lost(engine: Engine, study: Study) -> Iterator[Importance | None]:
    yield kappa_lost(engine, study)


def _without_core(tiles: list[Any], title: str, drawing: Figure, again: Any = no_update) -> tuple[Any, ...]:
    return tiles, title, [], [], drawing, no_update, True, True, True, again


def _stability_scores(scene: Scene, plugs: list[Any], ticks: int | None) -> tuple[Any, ...]:
    progress = scene.follow(_stability, wait_s=0.3)
    if stable := progress.items[0] if progress.items else None:
        bars = figures.stability_figure(stable, scene.engine.legend(scene.study))
        return _without_core([*words.stability_tiles(stable), *plugs], "Stability by facies", bars)
    waiting = (scene.problem(progress) or "There are too few samples to refit.") if progress.done else "Refitting…"
    again = poll_again(ticks, not progress.done)
    return _without_core([note(waiting), *plugs], "Stability by facies", blank(waiting), again)


def _register_scores(app: Dash, lab: Lab) -> None:
    outputs = (
        *(Output(f"scorecard-{name}", "children") for name in ("tiles", "title", "tools", "wells")),
        *(plot_output(f"scorecard-{name}") for name in ("table", "recall")),
        *(Output(f"scorecard-{name}", "hidden") for name in ("normalising", "recall", "wells")),
    )

    @panel(app, lab, *outputs, *polling("scorecard-scores-poll"))
    def draw(scene: Scene, ticks: int | None) -> tuple[Any, ...]:
        trained, title = is_trained(scene.study), "Facies against core"
        if trained:
            progress = scene.follow(_scores, wait_s=0.3)
            if not progress.items:
                waiting = scene.problem(progress) or "Training again without the held-out core…"
                return _without_core(
                    [note(waiting)], title, blank("The scores will follow."), poll_again(ticks, not progress.done)
                )
            found, by_plugs = progress.items[0]
        else:
            found, by_plugs = scorecard(scene.engine, scene.study), plug_score(scene.engine, scene.study)
        legend, plugs = scene.engine.legend(scene.study), words.plug_line(by_plugs)
        plugs += filter(None, [off_depth_warning(scene, pooled_plugs(scene.engine, scene.study))] if by_plugs else [])
        if found is None and trained:
            lacking = "The model has learned from picks alone, and there is no core to score it on."
            return _without_core([note(lacking), *plugs], title, blank("Drop a core description on the page."))
        if found is None:
            return _stability_scores(scene, plugs, ticks)
        how = chosen(scene, HOW, NORMALISING, "facies")
        rocks = int(found.table.any(axis=0).sum())
        caption = figures.NORMALISED[how]
        if rocks > figures.MOST_ROCKS:
            caption += f" The thickest {figures.MOST_ROCKS} of {rocks} rocks; copy for all."
        return (
            [*words.core_tiles(scene, found), *plugs],
            f"{title}, blind" if trained else title,
            table_tools(words.contingency_table(found, legend, how), "contingency", caption),
            table(words.wells_table(scene, found), "scores by well", caption="By well, under the legend's names."),
            figures.contingency_figure(found, legend, how) if rocks else blank("No core could be held out."),
            figures.recall_figure(found) if found.held_out else blank("There is no held-out core with a name."),
            False,
            False,
            len(scene.study.wells) < 2,
            no_update,
        )


def _curves_that_matter(scene: Scene, ticks: int | None, drawn: str | None) -> tuple[Any, ...]:
    progress = scene.follow(_kappa_lost, wait_s=0.05)
    state, again = scene.stamp(progress), poll_again(ticks, not progress.done)
    if state == drawn:
        return no_update, no_update, no_update, again
    if progress.items and progress.items[0]:
        return importance_figure(progress.items[0], "Blind kappa lost without it", ".3~f"), "", state, again
    lacking = scene.problem(progress) or "It takes held-out core of two facies to tell."
    return blank(lacking if progress.done else "Training…"), "", state, again


def register(app: Dash, lab: Lab) -> None:
    _register_scores(app, lab)
    hint = Output("scorecard-k-hint", "children")

    @panel(app, lab, Output("scorecard-k-title", "children"), on="scan")
    def show_title(scene: Scene) -> str:
        return "Curves that matter" if is_trained(scene.study) else "Against k"

    @panel(app, lab, plot_output("scorecard-k"), hint, *_poll("k"), on="scan", urgent=False)
    def draw_scan(scene: Scene, ticks: int | None, drawn: str | None) -> tuple[Any, ...]:
        if is_trained(scene.study):
            return _curves_that_matter(scene, ticks, drawn)
        progress = scene.follow(_scores_by_k, wait_s=0.05)
        if progress.done and not progress.items:
            return (
                blank(scene.problem(progress) or "There are too few samples to compare values of k."),
                "",
                None,
                no_update,
            )
        state = scene.stamp(progress)
        doing = "fitted depths · click to set k" if progress.done else "scanning…"
        if state == drawn or not progress.items:
            return no_update, doing, no_update, poll_again(ticks, not progress.done)
        ks, first = progress.items[0]
        curves = {title: [scores[title] for _, scores in progress.items] for title in first}
        return figures.against_k_figure(curves, ks), doing, state, poll_again(ticks, not progress.done)

    *outputs, tick, drawn_before = _poll("tracks")
    wires = plot_output("scorecard-tracks"), *outputs, tick, zoom_input("scorecard-tracks"), drawn_before

    @panel(app, lab, *wires, on="study", urgent=False)
    def draw_tracks(scene: Scene, ticks: int | None, zoom: Any, drawn: str | None) -> tuple[Any, ...]:
        progress = scene.follow(consensus_tracks, scene.well, wait_s=0.05)
        blind = scene.follow(blind_track, scene.well, wait_s=0.05)
        state = scene.stamp(progress, zoom, len(blind.items))
        again = poll_again(ticks, not (progress.done and blind.done))
        if state == drawn:
            return no_update, no_update, again
        tracks = (*own_tracks(scene), *(track for item in (*blind.items, *progress.items) for track in item))
        core = scene.engine.prepared(scene.study, scene.well).core
        cored = (float(core.top_m[0]), float(core.base_m[-1])) if core and core.labels else None
        home = cored or home_range(scene.engine, scene.study, scene.well)
        drawing = one_well_figure(scene, [Group(tracks)], zoom, home)
        return drawing, state, again

    @panel(app, lab, Output("scorecard-shifts", "children"), *polling("scorecard-shifts-poll"), on="data", urgent=False)
    def warn_of_shifts(scene: Scene, ticks: int | None) -> tuple[Any, Any]:
        # A lithology curve is on the logs' depths already.
        progress = follow_matches(scene, [entry.name or "" for entry in scene.study.wells if entry.core])
        off = [each.well for each in progress.items if each.pending] if progress.done else []
        return words.unshifted(off), poll_again(ticks, not progress.done)

    @panel(app, lab, Output("scorecard-rows", "style"))
    def make_room(scene: Scene) -> dict[str, str]:
        lines = HEAD_LINES + ROW_LINES * len(scene.engine.legend(scene.study).facies)
        return {"minHeight": f"calc({lines:g} * var(--small))"}

    steps = Output("scorecard-steps", "children"), Output("scorecard-steps-drawn", "data")

    @panel(app, lab, *steps, State("scorecard-steps-drawn", "data"), on="features")
    def list_steps(scene: Scene, drawn: list[str] | None) -> tuple[Any, Any]:
        listed = (
            recipe_steps(scene.engine.clustered_curves(scene.study)) if scene.study.features.recipe == "auto" else []
        )
        if [step.key for step in listed] == drawn:
            return no_update, no_update
        switches = [controls.switch(scene, f"features.{step.key}", step.title, step.help) for step in listed]
        return switches or note("Complete rows, z-scored, and nothing else."), [step.key for step in listed]

    @panel(app, lab, Output("scorecard-naming", "hidden"))
    def offer_naming(scene: Scene) -> bool:
        return not (scene.engine.core_rows(scene.study).codes >= 0).any()

    @action(app, lab, Input("scorecard-name", "n_clicks"))
    def name_from_core(scene: Scene, _: int) -> dict[str, Any]:
        return {"facies.name_from_core": True}
