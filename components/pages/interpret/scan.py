"""The "Choosing k" card. Its scan runs in the background and is cancelled when the settings change.

A trained model has no k, and the card shows which curves it relies on.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from dash import Dash, Output, State, dcc, html, no_update

from components.framework.controls import link
from components.framework.plots import blank, plot, plot_output
from components.framework.widgets import card
from components.framework.wiring import panel, poll_again, poller, polling
from components.server.lab import Lab, Scene
from components.shared.importance_figure import importance_figure
from core.analysis.scoring.against_k import CORE, STABILITY, Measure, measure_at, measure_for
from core.analysis.scoring.importance import Importance, reliance
from core.drawing.metrics import metric_curves
from core.drawing.screen.scan import further_curve, scan_figure
from core.engine.engine import Engine
from core.engine.reads import MODEL, SCAN
from core.engine.stages import job
from core.models.choice import METRICS, OWN, REASONS, Candidate, candidates
from core.models.registry import ALGORITHMS
from core.models.scan import ScanRow
from core.study.schema import Study

MOST_CANDIDATES = 4
TRAINED = "trained "
SHORT = {"sse": "elbow", "silhouette": "Sil", "davies_bouldin": "DB", "calinski_harabasz": "CH", "bic": "BIC"}
SHORT |= {"core_ari": "core", "plugs": "plugs", OWN: "own"}


@dataclass
class _Scan:
    """What the job has so far. It yields this once and then fills it in."""

    ks: range
    measure: Measure
    share: float = 0.0
    rows: list[ScanRow] = field(default_factory=list)
    further: list[float] = field(default_factory=list)


@job(SCAN)
def _scan(engine: Engine, study: Study) -> Iterator[_Scan]:
    found = _Scan(engine.scan_range(study), measure_for(engine, study))
    yield found
    for row in engine.scan(study, lambda share: setattr(found, "share", share)):
        found.rows.append(row)
    for k in found.ks:
        score = measure_at(engine, study, k, found.measure)
        found.further.append(np.nan if score is None else score)


@job(MODEL)
def _reliance(engine: Engine, study: Study) -> Iterator[Importance]:
    if found := reliance(engine, study):
        yield found


def layout() -> html.Section:
    return card(
        html.Span("Choosing k", id="scan-title"),
        plot("scan", label="Metrics against k"),
        html.Div(id="scan-candidates", className="candidates"),
        html.P(id="scan-note", className="note"),
        poller("scan-poll"),
        dcc.Store(id="scan-drawn"),
        hint=html.Span(id="scan-progress", className="hint"),
        grow=True,
        **{"data-control": "scan"},
    )


def _candidate(each: Candidate) -> html.Button:
    marks = [html.B(f"{SHORT[key]} ") for key in each.best_for] + [f"{SHORT[key]} " for key in each.local_for]
    reasons = [
        f"{verdict} {', '.join(REASONS[key] for key in keys)}"
        for verdict, keys in (("best for", each.best_for), ("a local optimum of", each.local_for))
        if keys
    ]
    data = {"data-set": json.dumps({"model.k": each.k}), "data-help": f"k = {each.k} is {' and '.join(reasons)}."}
    return html.Button([html.B(f"k = {each.k}"), html.Span(marks)], className="candidate", **data)


def _note(rows: list[ScanRow], measure: Measure) -> list[Any]:
    models = " or ".join(dict.fromkeys(row.bic_model for row in rows if row.bic_model))
    failed = [row for row in rows if row.problem]
    sentences = (sentence for row in rows for sentence in re.split(r"(?<=\.) ", row.note))
    words = [f"BIC is of {models}." if models else "", *dict.fromkeys(sentences)]
    words += [f"No result at k = {failed[0].k}: {failed[0].problem}"] if failed else []
    meanings = "\n".join(f"{each.title}: {each.help}" for each in METRICS.values())
    meanings += f"\n{measure.title}: {measure.help}"
    key = html.Span("● best ○ local · ", className="warning")
    return [key, " ".join(filter(None, words)), link("Explain", do="explain", words=meanings)]


def _trained(scene: Scene, ticks: int | None, drawn: str | None) -> tuple[Any, ...]:
    """The card's outputs for a model that has no k."""
    progress = scene.follow(_reliance, wait_s=0.03)
    state, again = TRAINED + scene.stamp(progress), poll_again(ticks, not progress.done)
    if state == drawn:
        return *[no_update] * 5, again
    if not progress.items:
        return blank(scene.problem(progress) or "Training…"), [], [], "", state, again
    blind = link("Blind scores", page="compare/scorecard")
    words = "Correlated curves stand in for each other, so each may matter little alone. "
    return (
        importance_figure(progress.items[0], "Facies changed without it", ".0%"),
        [],
        [words, blind],
        "",
        state,
        again,
    )


def register(app: Dash, lab: Lab) -> None:
    outputs = (
        plot_output("scan"),
        *(Output(f"scan-{part}", "children") for part in ("candidates", "note", "progress")),
        Output("scan-drawn", "data"),
    )

    @panel(app, lab, Output("scan-title", "children"), on="scan")
    def show_title(scene: Scene) -> str:
        return "Curves that matter" if ALGORITHMS[scene.study.model.algorithm].needs_labels else "Choosing k"

    @panel(app, lab, *outputs, *polling("scan-poll"), State("scan-drawn", "data"), on="scan", urgent=False)
    def draw(scene: Scene, ticks: int | None, drawn: str | None) -> tuple[Any, ...]:
        if ALGORITHMS[scene.study.model.algorithm].needs_labels:
            return _trained(scene, ticks, drawn)
        progress = scene.follow(_scan, wait_s=0.03)
        found = progress.items[0] if progress.items else _Scan(range(2, 3), CORE)
        rows, further = list(found.rows), np.array(found.further)
        hint = "click to set k" if progress.done else ["scanning", html.Progress(value=f"{found.share:.2f}", max="1")]
        state = scene.stamp(progress, len(rows), len(further))
        if progress.problem and drawn and not drawn.startswith(TRAINED):
            return *[no_update] * 3, "for the last settings that worked", no_update, no_update
        if scene.problem(progress) or not found.ks:
            why = scene.problem(progress) or "There are too few samples to compare values of k."
            return blank(why), [], [], "", None, no_update
        if state == drawn or not progress.items:
            return *[no_update] * 3, hint, no_update, poll_again(ticks, not progress.done)
        curves = [*metric_curves(rows), further_curve(found.measure, found.ks, further)]
        against_rock = {} if found.measure == STABILITY else {found.measure.key: curves[-1].optima}
        listed = [_candidate(each) for each in candidates(rows, against_rock)[:MOST_CANDIDATES]]
        return (
            scan_figure(curves, found.ks),
            listed,
            _note(rows, found.measure),
            hint,
            state,
            poll_again(ticks, not progress.done),
        )
