"""How panels meet the study.

The browser holds the study as JSON and edits it itself (`assets/state`), so a control needs no round trip before
the panels redraw. It also ticks a store for each topic that an edit touched, and a panel listens to one topic.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Literal

import dash
from dash import ClientsideFunction, Dash, Input, Output, State, ctx, dcc, no_update
from flask import Response, g, has_request_context, request
from plotly.io.json import to_json_plotly

from components.framework.topics import TOPICS, Topic
from components.server.lab import Lab
from components.server.wording import shown_text, unit_of
from core.base.errors import Cancelled, InputError
from core.engine.edit_checks import checked_edit
from core.study.schema import Study

STATE = "state"
PAGE = "page"
Callback = Callable[..., Any]


@dataclass(frozen=True)
class Panel:
    """A registered `panel`."""

    draw: Callback
    wires: tuple[Any, ...]
    topic: Topic | None
    urgent: bool


PANELS: dict[str, Panel] = {}
"""Every panel by its first wire, so that the tests can hold each to its topic."""


def stores() -> list[dcc.Store]:
    """The stores that every page relies on."""
    return [dcc.Store(id=name) for name in (STATE, "edit", "message", *(f"on-{topic}" for topic in TOPICS))]


def poller(name: str, every_ms: int = 300) -> dcc.Interval:
    """A clock for a panel that follows a job. It ticks only when the panel's last answer allowed it to.

    Dash drops an answer that a later request overtakes, so a free-running clock could starve a slow panel.
    """
    return dcc.Interval(id=name, interval=every_ms, max_intervals=0)


def polling(name: str) -> tuple[Output, Input]:
    """The panel's last Output and first Input for its `poller`. Answer the one with `poll_again` of the other."""
    return Output(name, "max_intervals"), Input(name, "n_intervals")


def poll_again(ticks: int | None, wanted: bool = True) -> Any:
    return (ticks or 0) + 1 if wanted else no_update


def in_browser(name: str) -> ClientsideFunction:
    """A function of the `facieslab` namespace in `assets`."""
    return ClientsideFunction("facieslab", name)


def set_props(identifier: Any, props: dict[str, Any]) -> None:
    """Set the props of a component that is no Output, from within a panel or an action."""
    if has_request_context() and "props" in g:
        g.props.append((identifier, props))
    else:
        dash.set_props(identifier, props)


def say(text: str, kind: Literal["problem", "caution", "notice"] = "notice", revision: int | None = None) -> None:
    """Show a plain message. A notice fades, a problem stays until the next edit, a caution until dismissed.

    With a `revision`, it is dropped if the study has changed since. A caution outlasts what the same request says next.
    """
    if has_request_context():
        if "caution" in g and kind != "problem":
            text, kind = f"{text}\n{g.caution}", "caution"
        if kind == "caution":
            g.caution = text
    set_props("message", {"data": {"text": text, "kind": kind, "revision": revision}})


def _differences(old: Any, new: Any, path: list[Any]) -> list[list[Any]]:
    """The smallest set of [path, value] that turns one study into another, so that edits made meanwhile survive."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        return [change for key in new for change in _differences(old[key], new[key], [*path, key])]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and path == ["wells"]:
        return [change for n, well in enumerate(new) for change in _differences(old[n], well, [*path, n])]
    return [] if old == new else [[path, new]]


def edit_of(before: Study, after: Study, revision: int | None) -> dict[str, Any]:
    """A change as `editArrived` in `assets/state/study.js` takes it. `revision` is that of the tab's state `before`."""
    changes = _differences(before.model_dump(mode="json"), after.model_dump(mode="json"), [])
    return {"changes": changes, "revision": revision}


def send_study(before: Study, after: Study, **more: Any) -> None:
    """Change the tab's study from within an action.

    `more` can name a `well`, a `page` ("data/files") or a `file` to go to, and an `inbox` that changes with it.
    """
    set_props("edit", {"data": edit_of(before, after, ctx.states[f"{STATE}.data"].get("revision")) | more})


def _guarded(lab: Lab, state: Any, work: Callable[[Any], Any], turn: AbstractContextManager[None]) -> Any:
    if not state:
        return no_update
    try:
        with turn:
            return work(lab.scene(state))
    except InputError as error:
        say(shown_text(error.note, unit_of(state)), "problem", state.get("revision"))
    except Cancelled:
        pass
    return no_update


def panel(
    app: Dash, lab: Lab, *wires: Any, on: Topic | None = "facies", urgent: bool = True
) -> Callable[[Callback], Callback]:
    """Register `draw(scene, *values)`, called when the panel appears, on its topic, and on its own Inputs.

    `wires` are Outputs, Inputs and States, in that order. If `draw` raises `InputError`, the page shows the message
    and the panel keeps what it had. Background jobs pause for an `urgent` panel; one that polls a job is not urgent.
    The work stops short once the tab has asked the panel for a later state of the study, or has left the page.
    `assets/base/panels.js` makes the request, and drops it likewise, so `draw` only draws. It has no `dash.ctx`.
    """

    def register(draw: Callback) -> Callback:
        name = str(wires[0])
        PANELS[name] = app.server.extensions["panels"][name] = Panel(draw, wires, on, urgent)
        count, topic = sum(isinstance(wire, Output) for wire in wires), [Input(f"on-{on}", "data")] if on else []
        app.clientside_callback(in_browser("drawPanel"), *wires[:count], *topic, *wires[count:], State(STATE, "data"))
        return draw

    return register


def serve_panels(app: Dash, lab: Lab) -> None:
    """Add the route that draws any panel. It answers with what was `drawn`, by the place of its Output."""
    panels = app.server.extensions["panels"] = dict[str, Panel]()

    @app.server.post("/api/panel")
    def serve() -> Response:
        name, state, g.props = request.json["name"], request.json["state"] or {}, []
        asked = panels[name]
        values, others = (request.json["values"][1:], [PAGE]) if asked.topic else (request.json["values"], [])
        overtaken = lab.jobs.overtaken(str(state.get("tab")), name, int(state.get("revision", 0)), *others)
        turn = lab.jobs.drawing(overtaken, urgent=asked.urgent)
        answer = _guarded(lab, state, lambda scene: asked.draw(scene, *values), turn)
        several = answer is not no_update and sum(isinstance(wire, Output) for wire in asked.wires) > 1
        drawn = {str(n): each for n, each in enumerate(answer if several else [answer]) if each is not no_update}
        return Response(to_json_plotly({"drawn": drawn, "props": g.props}), mimetype="application/json")


def _is_gesture(trigger: dict[str, Any]) -> bool:
    """No clicks are no gesture, but a typed 0 is one."""
    return bool(trigger["value"]) or (trigger["value"] == 0 and trigger["prop_id"].endswith(".value"))


def action(app: Dash, lab: Lab, *wires: Any) -> Callable[[Callback], Callback]:
    """Register `act(scene, *values)` for a click or another gesture; `wires` are Inputs, then States.

    It returns a new Study, or changes by dotted path, or None to change nothing; `checked_edit` may refuse them.
    It is not called when its trigger's value is empty, as when a button first appears. Use `dash.set_props` to touch
    other components.
    """

    def register(act: Callback) -> Callback:
        def apply(scene: Any, values: tuple[Any, ...]) -> None:
            result = act(scene, *values)
            if result is not None:
                changed = result if isinstance(result, Study) else scene.study.updated(result)
                send_study(scene.study, checked_edit(scene.engine, scene.study, changed))

        def callback(*values: Any) -> None:
            if any(map(_is_gesture, ctx.triggered)):
                _guarded(lab, values[-1], lambda scene: apply(scene, values[:-1]), lab.jobs.foreground())

        app.callback(*wires, State(STATE, "data"), prevent_initial_call=True)(callback)
        return act

    return register
