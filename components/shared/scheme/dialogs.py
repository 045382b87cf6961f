"""What the scheme's dialogs share.

A dialog's buttons have no callbacks of their own. Each sends a request, with all that the form holds, to a plain route
(`assets/pages/dialogs.js`). So the page can show the effect of a pick or a scheme before Dash hears of it.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import dash_mantine_components as dmc
import flask
import msgspec
from dash import Dash, Input, Output, dcc, html, set_props
from plotly.io.json import to_json_plotly

from components.framework import controls
from components.framework.wiring import edit_of, in_browser
from components.server.lab import Lab, Scene
from components.shared.tracks import live
from core.analysis.scheme.editing import draft_of
from core.engine.edit_checks import checked_edit
from core.study.schema import Study
from core.wells.lithology import rock_kind


@dataclass(frozen=True)
class Form:
    """The `fields` of an open dialog, each a control's id and value, and what the last `Reply` gave it to hold."""

    fields: list[tuple[dict[str, Any], Any]]
    held: Any

    def typed(self, name: str) -> dict[str, Any]:
        """The value of each control that has a `field_id`, by its key."""
        return {identifier[f"{name}-field"]: value for identifier, value in self.fields}


@dataclass(frozen=True)
class Reply:
    """The dialog shows this `form` and keeps what is `held`, or else closes, or else stays as it is.

    `study` is the tab's changed study, and `file` the name and text of a download.
    """

    form: list[Any] | None = None
    held: Any = None
    close: bool = False
    study: Study | None = None
    notice: str = ""
    file: tuple[str, str] | None = None


def dialog(name: str, title: str, size: int) -> html.Div:
    """A closed dialog. Only its own buttons close it, so no stray key or click discards what was typed."""
    problem = html.P(id=f"{name}-problem", className="warning dialog-problem", role="alert")
    body = html.Div(id=f"{name}-form", className="stack dialog-form")
    modal = dmc.Modal(
        [body, problem],
        id=f"{name}-dialog",
        title=title,
        size=size,
        closeOnEscape=False,
        closeOnClickOutside=False,
        closeButtonProps={"aria-label": "Close"},
        yOffset=24,
    )
    return html.Div([modal, *(dcc.Store(id=f"{name}-{part}") for part in ("held", "sent"))], hidden=True)


def _asking(name: str, do: str, details: dict[str, Any]) -> dict[str, str]:
    return {"do": "askDialog", "dialog": name, "request": json.dumps({"do": do} | details)}


def link(name: str, label: str, help_line: str, do: str, more: dict[str, Any] | None = None, **details: Any) -> Any:
    """A link that sends a request. `more` are further properties of it."""
    marks = {f"data-{key}": value for key, value in _asking(name, do, details).items()}
    return html.Button(label, **{"className": "link", "data-help": help_line, **marks, **(more or {})})


def button(name: str, label: str, help_line: str, do: str, **more: Any) -> dmc.Button:
    """A button that sends a request. Its id is the dialog's name and what it does."""
    return controls.button(label, help_line, f"{name}-{do}", data=_asking(name, do, {}), **more)


def _showing(name: str, reply: Reply) -> dict[str, dict[str, Any]]:
    """The props that put a reply's form on show, by their components' ids."""
    if reply.form is None:
        return {}
    stores = {f"{name}-sent": {"data": reply.form}, f"{name}-held": {"data": reply.held}}
    return stores | {f"{name}-dialog": {"opened": True}}


def show(name: str, reply: Reply) -> None:
    """Open the dialog from within an action."""
    for identifier, props in _showing(name, reply).items():
        set_props(identifier, props)


def field_id(name: str, key: str) -> dict[str, str]:
    return {f"{name}-field": key}


@dataclass(frozen=True)
class Choice:
    """The facies that a rule or a pick is to give: the `key` of a row of `draft_of`, or the `name` of a new one."""

    key: int | None = None
    name: str = ""


NO_CHOICE = Choice()


def choice_of(scene: Scene, *, code: int | None = None, name: str = "") -> Choice:
    """The scheme's facies of this code or name, or of the rock that the name tells; else a new one of the name."""
    rows, kind = [row for row in draft_of(scene.engine, scene.study).rows if row.was is not None], rock_kind(name)
    found = [row for row in rows if row.was == code or (name and row.fields["name"].casefold() == name.casefold())]
    found += [row for row in rows if kind and rock_kind(row.fields["name"]) == kind]
    return Choice(found[0].key) if found else Choice(None, name)


def choice_after(before: Scene, after: Scene, choice: Choice) -> Choice:
    """The same choice once the study has been edited, which can renumber the rows."""
    codes = [row.was for row in draft_of(before.engine, before.study).rows if row.key == choice.key]
    return choice_of(after, code=codes[0]) if codes and codes[0] is not None else choice


def facies_fields(scene: Scene, name: str, choice: Choice) -> list[html.Div]:
    """The controls that make a `Choice`."""
    draft = draft_of(scene.engine, scene.study)
    rows = [row for row in draft.rows if row.was is not None or not draft.locked]
    options = {str(row.key): f"{row.fields['code']} {row.fields['name']}" for row in rows}
    listed = controls.picker("Facies", field_id(name, "facies"), options, choice.key, placeholder="choose")
    label = {"aria-label": "Name of a new facies"}
    new = dmc.TextInput(id=field_id(name, "name"), value=choice.name, size="xs", disabled=draft.locked, **label)
    return [
        controls.field("Facies", "The facies that it gives.", listed, name=f"{name}-facies"),
        controls.field("Or a new one", "Type a name to add a facies to the scheme.", new, name=f"{name}-name"),
    ]


def chosen_facies(fields: dict[str, Any]) -> Choice:
    """What the `facies_fields` hold."""
    name = str(fields.get("name") or "").strip()[:200]
    return Choice(None if name or not fields.get("facies") else int(fields["facies"]), name)


def register(app: Dash, lab: Lab, name: str, answer: Callable[[Scene, dict[str, Any], Form], Reply]) -> None:
    """`answer` is given a button's request: what to `do`, and its details. Its `InputError` is shown in the dialog."""
    # A form goes in as a callback's Output, since Dash starts the panels within no other.
    wires = Output(f"{name}-form", "children"), Input(f"{name}-sent", "data")
    app.clientside_callback(in_browser("showForm"), *wires, prevent_initial_call=True)

    @app.server.post(f"/api/dialogs/{name}", endpoint=f"{name}-dialog")
    def serve() -> flask.Response:
        asked = flask.request.json
        with lab.jobs.foreground():
            scene = lab.scene(asked["state"])
            reply = answer(scene, asked["request"], Form(asked["fields"], asked.get("held")))
            parts: dict[str, Any] = {"close": reply.close, "notice": reply.notice, "file": reply.file}
            if reply.study:
                after = replace(scene, study=checked_edit(scene.engine, scene.study, reply.study))
                parts["edit"] = edit_of(scene.study, after.study, asked["state"]["revision"])
                parts["tracks"] = live.answer_with_edit(after, asked.get("live"))
        parts["props"] = msgspec.Raw(to_json_plotly(_showing(name, reply)))
        return flask.Response(msgspec.json.encode(parts), mimetype="application/json")


def keep_one_choice(app: Dash, name: str) -> None:
    """Choosing a listed facies empties the name of a new one, and typing a name empties the choice."""
    wires = [(field_id(name, key), "value") for key in ("facies", "name")]
    outputs, inputs = [Output(*each) for each in wires], [Input(*each) for each in wires]
    app.clientside_callback(in_browser("keepOneChoice"), *outputs, *inputs, prevent_initial_call=True)
