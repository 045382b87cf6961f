"""The Grid tab: algorithms × k × resolution beside the core. Models are fitted in the background and fill in."""

import json
from collections.abc import Iterator
from typing import Any

from dash import Dash, Output, State, dcc, html, no_update

from components.framework import controls
from components.framework.plots import blank, plot, plot_output
from components.framework.view_choices import chosen_several, view_multi
from components.framework.widgets import card, column, folded, note, row, table, with_sidebar
from components.framework.wiring import panel, poll_again, poller, polling
from components.pages.compare.grid_figure import grid_figure, grid_table, path_titles
from components.server.lab import Lab, Scene
from components.shared import model_controls
from components.shared.tracks.core_zoom import core_zoom
from components.shared.tracks.figure import zoom_input
from core.analysis.scoring.grid import PAPER_MODELS, PATHS, Cell, Outcome, grid_cells, outcome
from core.base.notes import Note
from core.drawing.metrics import metric_curves
from core.drawing.screen.scan import scan_figure
from core.engine.engine import Engine
from core.engine.reads import FACIES, SCAN, reads
from core.engine.stages import job
from core.models.registry import ALGORITHMS
from core.models.scan import ScanRow
from core.models.settings import MOST_FACIES
from core.study.schema import Study
from core.wells.lithology import rock_title

POLL_MS = 400
PAPER_SMOOTHING_M = 65.0
PICKERS = {
    "grid-algorithms": ("Algorithms", "A column for each."),
    "grid-ks": ("Numbers of facies, k", "A group of columns for each."),
    "grid-paths": ("Resolutions", "The seismic scale, the logs' own, or both."),
}
PAPER = {"features.recipe": "published", "resolution.smoothing_m": PAPER_SMOOTHING_M}


def _paths(scene: Scene) -> list[str]:
    """The resolutions that suit the study: the seismic scale only where there is seismic, or it is in use."""
    seismic = scene.study.resolution.path == "vsp" or any(entry.vsp for entry in scene.study.wells)
    return list(PATHS) if seismic else ["log"]


def _offered(scene: Scene) -> dict[str, tuple[dict[str, str], list[str]]]:
    """For each of `PICKERS`, its options and its default."""
    model, algorithms = scene.study.model, {key: each.title for key, each in ALGORITHMS.items()}
    return {
        "grid-algorithms": (algorithms, list(dict.fromkeys([model.algorithm, *scene.study.display.also_show]))),
        "grid-ks": ({str(k): str(k) for k in range(2, MOST_FACIES + 1)}, [str(model.k)]),
        "grid-paths": ({path: path_titles(scene)[path] for path in _paths(scene)}, _paths(scene)),
    }


def _chosen(scene: Scene) -> dict[str, list[str]]:
    lists = {name: chosen_several(scene, name, *offer) for name, offer in _offered(scene).items()}
    return lists if "vsp" in _paths(scene) else lists | {"grid-paths": ["log"]}


def _targets(scene: Scene) -> Any:
    core = scene.engine.loaded(scene.study, scene.well).core
    if not core:
        return note("With a core description, beds can be marked as targets and each model is scored against it.")
    meaning = "Core classes that a model ought to pick out, such as saturated beds."
    classes = {label: rock_title(label) for label in core.classes}
    return controls.multi(scene, scene.of_well("targets"), "Targets", meaning, classes)


def _recipe(scene: Scene) -> list[Any]:
    paper = {
        "data-set": json.dumps(PAPER),
        "data-help": f"The published recipe, with the paper's smoothing of {scene.length(PAPER_SMOOTHING_M, 0)}.",
    }
    smoothing = "The Savitzky–Golay window at log resolution; 0 is off."
    wavelength = "The length over which logs are averaged at the coarse resolution."
    coarse = (
        controls.number(scene, "resolution.wavelength_m", "Wavelength", wavelength, length=True),
        model_controls.upscaling(scene),
    )
    return [
        model_controls.recipe(scene),
        folded(
            "Advanced",
            controls.number(scene, "resolution.smoothing_m", "Smoothing window", smoothing, length=True),
            *(coarse if "vsp" in _paths(scene) else ()),
            html.Button("Use the paper's recipe and smoothing", className="link", **paper),
        ),
    ]


def layout(scene: Scene) -> html.Div:
    study, paths = scene.study, path_titles(scene)
    meaning = "Four algorithms, k = 4, 8, 12 and 16, and both resolutions, as paper A compared them."
    choice = {"set": json.dumps(PAPER_MODELS)}
    paper = controls.button(
        "The paper's 32 models", meaning, "grid-paper", primary=True, data=choice, style={"flex": "none"}
    )
    side = [
        controls.well_picker(scene),
        paper if "vsp" in _paths(scene) else None,
        html.Div(id="grid-pickers", className="stack"),
        _targets(scene),
        html.Div(zoom) if (zoom := core_zoom(scene.engine, study, scene.well)) else None,
        *_recipe(scene),
        note(
            "Under each name: agreement with core (ARI, 1 is perfect); the share that depth alone explains (100% is "
            "mere slices of depth); and each target, ✓ found or ✗ missed. Click a name to use that model."
        ),
    ]
    stores: list[Any] = [poller(f"grid-{name}-poll", POLL_MS) for name in ("models", *_paths(scene))]
    stores += [dcc.Store(id=f"grid-{name}-drawn") for name in ("pickers", "models", *_paths(scene))]
    models = card("", plot("grid", label="Facies of each model beside the core"), *stores, grow=True)
    scans = [
        card(
            f"Metrics, {paths[path].replace('Log', 'log').replace('Coarse', 'coarse')} scale",
            plot(f"grid-{path}", label="Metrics against k"),
            hint=html.Span(id=f"grid-{path}-hint"),
        )
        for path in _paths(scene)
    ]
    scores = card(
        "Models",
        html.Div(id="grid-table", className="table-box"),
        hint=html.Span(id="grid-progress", className="hint"),
        style={"flex": "1.45 1 0"},
    )
    return with_sidebar(side, column(models, column(row(*scans, scores), flex="0 0 clamp(200px, 27vh, 320px)")))


@job(SCAN - reads("resolution.path"))
def _scan(engine: Engine, study: Study, path: str) -> Iterator[tuple[range, ScanRow]]:
    study = study.updated_unchecked({"resolution.path": path})
    return ((engine.scan_range(study), each) for each in engine.scan(study))


@job((FACIES | reads("wells.targets")) - reads("resolution.path", "model.k", "model.algorithm"))
def _outcomes(engine: Engine, study: Study, name: str, cells: list[Cell]) -> Iterator[Outcome | Note]:
    return (outcome(engine, study, name, cell) for cell in cells)


def _register_scan(app: Dash, lab: Lab, path: str) -> None:
    name = f"grid-{path}"
    outputs = plot_output(name), Output(f"{name}-hint", "children"), Output(f"{name}-drawn", "data")
    poll = polling(f"{name}-poll")

    @panel(app, lab, *outputs, *poll, State(f"{name}-drawn", "data"), on="scan", urgent=False)
    def draw(scene: Scene, ticks: int | None, drawn: str | None) -> tuple[Any, ...]:
        progress = scene.follow(_scan, path, slot=path, wait_s=0.03)
        title = ALGORITHMS[scene.study.model.algorithm].title
        if ALGORITHMS[scene.study.model.algorithm].chooses_k:
            return blank("This model has no k to choose."), title, None, no_update
        if progress.done and not progress.items:
            return (
                blank(scene.problem(progress) or "There are too few samples to compare values of k."),
                title,
                None,
                no_update,
            )
        state, hint = scene.stamp(progress), title if progress.done else "scanning…"
        if state == drawn or not progress.items:
            return no_update, hint, no_update, poll_again(ticks, not progress.done)
        curves = metric_curves([each for _, each in progress.items])
        return scan_figure(curves, progress.items[0][0]), hint, state, poll_again(ticks, not progress.done)


def register(app: Dash, lab: Lab) -> None:
    for path in PATHS:
        _register_scan(app, lab, path)

    pickers_drawn = "grid-pickers-drawn", "data"

    @panel(app, lab, Output("grid-pickers", "children"), Output(*pickers_drawn), State(*pickers_drawn), on="study")
    def show_pickers(scene: Scene, before: str | None) -> tuple[Any, Any]:
        offers = {name: offer for name, offer in _offered(scene).items() if len(offer[0]) > 1}
        pickers = [view_multi(scene, name, *PICKERS[name], *offer) for name, offer in offers.items()]
        return controls.redrawn(pickers, before)

    outputs = plot_output("grid"), Output("grid-table", "children"), Output("grid-progress", "children")
    drawn_before, (allowed, tick) = ("grid-models-drawn", "data"), polling("grid-models-poll")
    inputs = zoom_input("grid"), tick

    @panel(app, lab, *outputs, Output(*drawn_before), allowed, *inputs, State(*drawn_before), on="study", urgent=False)
    def draw(scene: Scene, zoom: Any, ticks: int | None, drawn: str | None) -> tuple[Any, ...]:
        lists = _chosen(scene)
        cells = grid_cells(lists["grid-algorithms"], [int(k) for k in lists["grid-ks"]], lists["grid-paths"])
        if not cells:
            return blank("Choose at least one algorithm, one k and one resolution."), [], "", None, no_update
        progress = scene.follow(_outcomes, scene.well, cells, wait_s=0.1)
        count = len(progress.items)
        bar = [f"{count} of {len(cells)}", html.Progress(value=str(count), max=str(len(cells)))]
        hint = scene.problem(progress) or (f"{count} fitted" if progress.done else bar)
        state = scene.stamp(progress, cells, zoom)
        if state == drawn:
            return no_update, no_update, hint, no_update, poll_again(ticks, not progress.done)
        results: list[Any] = [scene.text(each) if isinstance(each, Note) else each for each in progress.items]
        results += [None] * (len(cells) - count)
        problems = [result for result in results if isinstance(result, str)]
        if len(problems) == len(cells):
            return blank(problems[0]), [], "", state, no_update
        if progress.done and problems:
            hint = html.Span(f"{count - len(problems)} fitted, {len(problems)} failed", title=problems[0])
        scores = table(grid_table(scene, cells, results), "models")
        # Choosing a model changes the defaults of the lists, so it also keeps the lists as they are.
        kept = {f"view.{name}": values for name, values in lists.items()}
        return grid_figure(scene, cells, results, zoom, kept), scores, hint, state, poll_again(ticks, not progress.done)
