"""The Preparation tab: the study's steps, a form for the one that is open, and the well before and after it."""

import time
from collections import Counter
from functools import partial
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, no_update

from components.framework import controls
from components.framework.plots import Figure, blank, plot, plot_output
from components.framework.widgets import card, note, pair, with_sidebar
from components.framework.wiring import action, panel, set_props
from components.pages.data.step_form import (
    TARGETS_OF,
    TYPED,
    field_id,
    form,
    lacking,
    reference_of,
    starting_values,
    step_from,
)
from components.pages.data.step_preview import before_and_after, histograms
from components.pages.data.step_words import KINDS, summary
from components.server.lab import Lab, Scene
from components.shared.stranded_steps import with_stranded_steps_off
from components.shared.tracks.figure import zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.preparation import stages as preparation
from core.base.cache import digest
from core.base.errors import InputError
from core.drawing.tracks.track import Group
from core.engine.step_checks import check_steps
from core.prepare.steps.settings import Normalise, Step
from core.study.schema import Study
from core.wells.well import Well

Opened = dict[str, Any] | None
"""The step in the form: its "kind", and its "index" and "id" in the study, which are None while it is new."""

SWITCHES = {
    "splice_runs": ("Splice runs", "Join a well's log files into one curve each. Where they overlap the first wins."),
    "mask_impossible": (
        "Mask impossible values",
        "Mask values that no rock could give, such as a density below 1, and flat padding at the ends of a log.",
    ),
    "vertical_depth": ("TVD from the survey", "Add a TVD curve, by minimum curvature, to each well with a survey."),
}
VERBS = {"up": ("↑", "Run this step earlier."), "remove": ("✕", "Remove this step.")}


def layout(scene: Scene) -> html.Div:
    titles = {kind: title for kind, (title, _) in KINDS.items()}
    adder = controls.picker("Add a step", "step-add", titles, None, placeholder="choose a kind", maxDropdownHeight=400)
    sidebar = [
        controls.well_picker(scene),
        *(controls.switch(scene, f"prepare.{key}", *words) for key, words in SWITCHES.items()),
        controls.field("Add a step", "Its effect is shown before you add it.", adder, name="step-add"),
        html.Ol(id="step-list", className="step-list"),
        dcc.Store(id="step-opened", storage_type="session"),
        dcc.Store(id="step-draft", storage_type="session"),
        dcc.Store(id="step-form-drawn"),
    ]
    buttons = pair(
        controls.button("Add step", "Put this step into the study.", "step-save", primary=True),
        controls.button("Close", "Leave the step as it is in the study, and show the whole preparation.", "step-close"),
    )
    editor = [
        html.H2(id="step-title"),
        html.Div(id="step-form", className="stack"),
        html.Div(id="step-effect", className="stack", role="status"),
        html.Div(buttons, id="step-buttons", hidden=True),
    ]
    return with_sidebar(
        sidebar,
        html.Section(editor, className="card sidebar step-editor"),
        card("Before and after", plot("step-tracks", label="Tracks before and after"), hint="drag or scroll to zoom"),
        card(
            "Histograms",
            plot("step-histograms", label="Histograms before and after"),
            hint="blue: this well · dashed: targets",
            id="step-histogram-card",
            hidden=True,
        ),
    )


def _step_ids(study: Study) -> list[str]:
    """For each step, a name that stays while it is moved or switched off, or others are removed."""
    hashes = [digest(step.model_dump(mode="json", exclude={"enabled"}))[:8] for step in study.prepare.steps]
    return [f"{each}-{hashes[:index].count(each)}" for index, each in enumerate(hashes)]


def _place(scene: Scene, opened: Opened) -> tuple[str, int]:
    """The open step's kind and its position, which for a new one is the end; ("", 0) if none is open any more."""
    steps, ids = scene.study.prepare.steps, _step_ids(scene.study)
    if opened and opened.get("study") == scene.saved_as and opened["kind"] in KINDS:
        index = ids.index(opened["id"]) if opened.get("id") in ids else opened["index"]
        if index is None or (index < len(steps) and steps[index].kind == opened["kind"]):
            return opened["kind"], len(steps) if index is None else index
    return "", 0


def _open(scene: Scene, kind: str = "", index: int | None = None, step_id: str | None = None) -> None:
    opened = {"kind": kind, "index": index, "id": step_id, "study": scene.saved_as, "at": time.time()}
    set_props("step-opened", {"data": opened})


def _with_step(study: Study, index: int, step: Step) -> Study:
    steps = study.prepare.steps
    return study.updated({"prepare.steps": [each.model_dump() for each in (*steps[:index], step, *steps[index + 1 :])]})


def _item(scene: Scene, index: int, step_id: str, current: bool) -> html.Li:
    def button(verb: str, children: Any, meaning: str, **more: Any) -> html.Button:
        marks = {"data-help": meaning, "data-verb": verb}
        return html.Button(children, id={"step-do": verb, "step": step_id}, **marks, **more)

    step = scene.study.prepare.steps[index]
    title = KINDS[step.kind][0]
    flag = {"flag": f"prepare.steps.{index}.enabled"}
    switch = dmc.Switch(id=flag, checked=step.enabled, size="xs", **{"aria-label": f"{title} is on"})
    words = [html.B(title), html.Span(summary(scene, step), className="note")]
    tools = [
        button(verb, sign, meaning, className="link", **{"aria-label": meaning})
        for verb, (sign, meaning) in VERBS.items()
        if index or verb != "up"
    ]
    parts = [
        html.Div(switch, **{"data-help": "Switch this step off without losing it."}),
        button("open", words, "Edit this step, and see the well before and after it.", className="step-name"),
        *tools,
    ]
    return html.Li(parts, **{"aria-current": str(current).lower()})


def _typed(ids_and_values: tuple[Any, ...]) -> dict[str, Any]:
    values, flags, value_ids, flag_ids = ids_and_values
    keys = [*(each["step-field"] for each in value_ids), *(each["step-flag"] for each in flag_ids)]
    return dict(zip(keys, [*values, *flags], strict=True))


def _tracks(scene: Scene, before: Well, after: Well, step: Step | None, zoom: Any) -> Figure:
    group = Group(tuple(before_and_after(scene, before, after, step)), after.tops)
    return one_well_figure(scene, [group], zoom)


def _notes(scene: Scene, before: Well, after: Well) -> list[html.P]:
    added = Counter(after.notes) - Counter(before.notes)
    return [html.P(scene.text(each)) for each in added]


def _whole_preparation(scene: Scene, zoom: Any) -> tuple[Figure, list[Any]]:
    before = preparation.unmasked(scene.engine, scene.study, scene.well)
    after = scene.engine.prepared(scene.study, scene.well)
    done = _notes(scene, before, after) or [html.P("Nothing was converted, masked or shifted.")]
    return _tracks(scene, before, after, None, zoom), done


def _one_step(scene: Scene, index: int, step: Step, zoom: Any) -> tuple[Figure, list[Any], Any]:
    """The tracks, the words and the histograms for a step, as if it were switched on and saved."""
    study = _with_step(scene.study, index, step.model_copy(update={"enabled": True}))
    name = next((name for name in (scene.well, *study.names) if step.acts_on(name)), scene.well)
    scene = Scene(scene.lab, study, name)
    before, after = preparation.around_step(scene.engine, study, name, index)
    words = [html.B(f"In {name}"), *_notes(scene, before, after)]
    words += (
        [] if step.enabled else [html.P("This step is switched off. This is what it would do.", className="warning")]
    )
    drawn = histograms(scene, study, index, step) if isinstance(step, Normalise) else no_update
    return _tracks(scene, before, after, step, zoom), words, drawn


def register(app: Dash, lab: Lab) -> None:
    opened = "step-opened", "data"
    fields = (field_id(ALL), "value"), ({"step-flag": ALL}, "checked")
    field_ids = [State(identifier, "id") for identifier, _ in fields]
    shown = [Output(f"step-{part}", "children") for part in ("list", "title", "form", "save")]

    form_drawn = "step-form-drawn", "data"

    @panel(
        app,
        lab,
        *shown,
        Output("step-buttons", "hidden"),
        Output(*form_drawn),
        Input(*opened),
        State(*form_drawn),
        State("step-draft", "data"),
        on="data",
    )
    def show_steps(scene: Scene, open_step: Opened, before: str | None, draft: Opened) -> tuple[Any, ...]:
        steps, ids, (kind, index) = scene.study.prepare.steps, _step_ids(scene.study), _place(scene, open_step)
        items = [_item(scene, n, step_id, bool(kind) and n == index) for n, step_id in enumerate(ids)]
        listed = items or [html.Li(note("No steps yet. They run in the order listed."))]
        if not kind:
            return listed, "What was done to this well", [], no_update, True, None
        saved = index < len(steps)
        title, meaning = KINDS[kind]
        if not saved and (why := lacking(scene, kind)):
            return listed, title, [html.P(why, className="warning")], no_update, True, None
        # While the step itself is as it was, its form keeps what has been typed.
        subject = ids[index] if saved else kind
        if subject == before:
            return listed, no_update, no_update, no_update, False, no_update
        values = steps[index].model_dump() if saved else starting_values(scene, kind)
        # Another well lays the page out afresh, and the form takes up what was being typed.
        if before is None and draft and draft["of"] == [open_step, ids]:
            values = draft["values"]
        parts = html.Div([note(meaning), *form(scene, kind, values)], className="stack", key=subject)
        return listed, title, parts, "Save step" if saved else "Add step", False, subject

    drawn = plot_output("step-tracks"), Output("step-effect", "children"), plot_output("step-histograms")
    inputs = *(Input(*each) for each in fields), Input("step-title", "children"), zoom_input("step-tracks")

    @panel(app, lab, *drawn, Output("step-histogram-card", "hidden"), *inputs, *field_ids, State(*opened))
    def preview(scene: Scene, values: Any, flags: Any, _: str, zoom: Any, *states: Any) -> tuple[Any, ...]:
        kind, index = _place(scene, states[2])
        typed = _typed((values, flags, *states[:2]))
        try:
            if not kind or not typed:
                return *_whole_preparation(scene, zoom), no_update, True
            step = step_from(scene, kind, index, typed)
            draft = {"of": [states[2], _step_ids(scene.study)], "values": step.model_dump(mode="json")}
            set_props("step-draft", {"data": draft})
            if isinstance(step, Normalise):
                _show_targets(step, typed)
            return *_one_step(scene, index, step, zoom), kind != "normalise"
        except InputError as error:
            problem = html.P(scene.text(error.note), className="warning")
            well = preparation.unmasked(scene.engine, scene.study, scene.well)
            waiting = blank("The histograms appear once the step is complete.")
            return _tracks(scene, well, well, None, zoom), problem, waiting, kind != "normalise"

    @action(app, lab, Input("step-add", "value"))
    def add(scene: Scene, kind: str) -> None:
        _open(scene, kind)
        set_props("step-add", {"value": None})

    @action(app, lab, Input("step-close", "n_clicks"))
    def close(scene: Scene, _: int) -> None:
        _open(scene)

    @action(app, lab, Input("step-save", "n_clicks"), *(State(*each) for each in fields), *field_ids, State(*opened))
    def save(scene: Scene, _: int, *states: Any) -> Study | None:
        kind, index = _place(scene, states[4])
        if not kind:
            return None
        step = step_from(scene, kind, index, _typed(states[:4]))
        study = _with_step(scene.study, index, step)
        check_steps(study, partial(scene.engine.loaded, study))
        for name in filter(step.acts_on, study.names):
            scene.engine.prepared(study, name)
        _open(scene, kind, index, _step_ids(study)[index])
        return study

    @action(app, lab, Input({"step-do": ALL, "step": ALL}, "n_clicks"), State(*opened))
    def act_on_step(scene: Scene, _: list[int], open_step: Opened) -> Study | None:
        verb, step_id, ids = ctx.triggered_id["step-do"], ctx.triggered_id["step"], _step_ids(scene.study)
        if step_id not in ids:
            return None
        steps, index = [step.model_dump() for step in scene.study.prepare.steps], ids.index(step_id)
        if verb == "open":
            _open(scene, steps[index]["kind"], index, step_id)
            return None
        if verb == "remove" and _place(scene, open_step) == (steps[index]["kind"], index):
            _open(scene)
        moved = steps.pop(index)
        if verb == "up":
            steps.insert(max(index - 1, 0), moved)
        return with_stranded_steps_off(scene, scene.study.updated({"prepare.steps": steps}))


def _show_targets(step: Normalise, typed: dict[str, Any]) -> None:
    """Targets that come from a reference well are shown in their boxes, which cannot then be typed in."""
    reference = reference_of(typed)
    taken = reference != TYPED
    for key, value in (("reference", reference), (TARGETS_OF, step.curve)):
        if typed[key] != value:
            set_props(field_id(key), {"value": value})
    for key, target in (("low", step.low), ("high", step.high)):
        set_props(field_id(key), {"readOnly": taken} | ({"value": target} if taken and typed[key] != target else {}))
