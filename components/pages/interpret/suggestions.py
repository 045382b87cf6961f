"""The few things that would most improve a new study, each one click. The line goes when they are done or dismissed."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from dash import ALL, Dash, Input, Output, ctx, html, no_update

from components.framework.controls import button
from components.framework.wiring import action, panel, poll_again, poller, polling
from components.server.lab import Lab, Scene
from core.analysis.preparation.core_shifts import WellMatch, well_match, with_shift
from core.analysis.preparation.first_steps import bad_hole_share, share_around_core
from core.base.errors import InputError
from core.engine.engine import Engine
from core.engine.reads import FEATURES
from core.engine.stages import job
from core.files.kinds import KINDS
from core.prepare.steps.settings import BadHole
from core.study.schema import Study
from core.workspace.library import DEMO_PREFIX

DISMISSED = "suggestions-dismissed"
SMALL_CORE = 0.5
"""The cored zone is suggested if it is less than this share of the fitted depths."""
MUCH_BAD_HOLE = 0.02


def _pending_shifts(engine: Engine, study: Study) -> list[WellMatch]:
    # A lithology curve is on the logs' depths already.
    cored = [each.name or "" for each in study.wells if any(KINDS[kind].on_core for kind, _ in each.files())]
    matches = (well_match(engine, study, name) for name in cored if name not in engine.troubles(study))
    return [each for each in matches if each.pending]


@job(FEATURES)
def _suggestions(engine: Engine, study: Study) -> Iterator[tuple[str, str, str]]:
    """Each is its action's name, its label and its reason."""
    # The first facies wait for these, and nothing here should compete with that.
    with suppress(InputError):
        engine.features(study)
    steps = study.prepare.steps
    limited = any(each.top_m is not None or each.base_m is not None for each in study.wells)
    if study.zone.kind == "whole" and not limited and not any(each.enabled for each in study.zone.limits):
        share = share_around_core(engine, study)
        if share is not None and share < SMALL_CORE:
            reason = f"The rock around the core is {share:.0%} of what is fitted, so most facies go to other rock."
            yield "zone", "Fit the cored zone", reason
    if (
        not any(isinstance(step, BadHole) for step in steps)
        and (share := bad_hole_share(engine, study)) > MUCH_BAD_HOLE
    ):
        yield "hole", "Mask bad hole", f"{share:.0%} of the pad tools' readings are in washed-out or rough hole."
    if shifts := _pending_shifts(engine, study):
        wells = ", ".join(each.well for each in shifts[:6]) + (" and more" if len(shifts) > 6 else "")
        yield "shifts", "Apply the clear core shifts", f"The core is clearly off log depth in {wells}."


def layout() -> list[Any]:
    return [html.Div(id="suggestions", className="suggestions"), poller("suggestions-poll", 500)]


def _followed(scene: Scene, name: str) -> Study:
    study = scene.study
    if name == "zone":
        return study.updated({"zone.kind": "core", "zone.fit_only": True})
    if name == "hole" and not any(isinstance(step, BadHole) for step in study.prepare.steps):
        return study.updated({"prepare.steps": [step.model_dump() for step in (*study.prepare.steps, BadHole())]})
    for match in _pending_shifts(scene.engine, study) if name == "shifts" else ():
        for run, shift_m in match.clear.items():
            study = with_shift(study, match.well, run, shift_m)
    return study


def register(app: Dash, lab: Lab) -> None:
    @panel(app, lab, Output("suggestions", "children"), *polling("suggestions-poll"), on="options", urgent=False)
    def show(scene: Scene, ticks: int | None) -> tuple[Any, Any]:
        if scene.study.view.get(DISMISSED) or scene.saved_as.startswith(DEMO_PREFIX):
            return [], no_update
        progress = scene.follow(_suggestions, wait_s=0.2)
        if not progress.done:
            return no_update, poll_again(ticks)
        offers = [button(label, reason, {"suggestion": name}) for name, label, reason in progress.items]
        marks = {
            "data-set": json.dumps({f"view.{DISMISSED}": True}),
            "data-help": "Do not suggest these for this study.",
        }
        parts = [html.Span("To improve these facies:"), *offers, html.Button("Dismiss", className="link", **marks)]
        return parts if offers else [], no_update

    @action(app, lab, Input({"suggestion": ALL}, "n_clicks"))
    def follow(scene: Scene, _: list[int]) -> Study:
        return _followed(scene, ctx.triggered_id["suggestion"])
