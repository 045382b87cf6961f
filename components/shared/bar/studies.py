"""The list of saved studies: open, rename, duplicate and delete them, or start a demo afresh.

`assets/pages/studies.js` keeps the renames and clicks in order.
"""

from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, ctx, dcc, html, set_props
from flask import request

from components.framework.controls import button
from components.framework.widgets import note
from components.framework.wiring import action
from components.server.lab import Lab, Scene
from components.server.routes import show_saved
from core.base.text import counted
from core.commands.opening import open_demo
from core.workspace.library import Listed

DEMO_TITLES = {"a": "Demo A: VSP and sonic", "b": "Demo B: two wells of logs"}


def layout() -> list[Any]:
    dialog = dmc.Modal(html.Div(id="studies-list", className="stack"), id="studies-dialog", title="Studies", size=720)
    return [
        button("Studies", "Open, rename, duplicate or delete saved studies, or start a demo.", "studies-open"),
        dialog,
        dcc.Store(id="studies-click"),
    ]


def _row(study: Listed, *, is_open: bool, doomed: bool) -> html.Div:
    def act(label: str, verb: str, style: str = "link") -> html.Button:
        return html.Button(
            label, className=style, **{"data-do": "studyClicked", "data-study": study.id, "data-act": verb}
        )

    if doomed:
        acts = [html.Span("For good?", className="warning"), act("Yes, delete", "destroy"), act("Keep", "keep")]
    elif is_open:
        acts = [html.B("on show"), act("Duplicate", "duplicate")]
    else:
        acts = [act("Open", "open"), act("Duplicate", "duplicate"), act("Delete", "delete")]
    title = dmc.TextInput(value=study.title, size="xs", inputProps={"maxLength": 200}, **{"aria-label": "Title"})
    facts = f"{counted(study.wells, 'well')} · {study.saved:%d %b %Y, %H:%M}"
    parts = [title, note(facts), html.Div(acts, className="hint")]
    return html.Div(parts, className="study-row", key=study.id, **{"data-study": study.id})


def _show_list(scene: Scene, doomed: str = "") -> None:
    rows = [
        _row(replace(each, title=scene.study.title), is_open=True, doomed=False)
        if each.id == scene.saved_as
        else _row(each, is_open=False, doomed=each.id == doomed)
        for each in scene.lab.library.listing()
    ]
    demos = [
        button(title, "Start afresh on these synthetic wells.", {"demo": key}) for key, title in DEMO_TITLES.items()
    ]
    new = button(
        "New study from files",
        "Pick logs and tables, a study with its files, or a bundle.",
        "studies-new",
        data={"do": "pickFiles", "afresh": "yes"},
    )
    parts = [
        dmc.Group([new, *demos], gap="xs", className="studies-new"),
        note("Studies save themselves as you work. Type over a title to rename it."),
        *rows,
    ]
    set_props("studies-list", {"children": parts})


def register(app: Dash, lab: Lab) -> None:
    @action(app, lab, Input("studies-open", "n_clicks"))
    def open_list(scene: Scene, _: int) -> None:
        _show_list(scene)
        set_props("studies-dialog", {"opened": True})

    @action(app, lab, Input({"demo": ALL}, "n_clicks"))
    def start_demo(scene: Scene, _: list[int]) -> None:
        show_saved(lab.library.create(open_demo(ctx.triggered_id["demo"], lab.library.files, lab.engine), demo=True))

    @action(app, lab, Input("studies-click", "data"))
    def act(scene: Scene, click: dict[str, str]) -> None:
        study_id, verb = click["study"], click["act"]
        if verb == "duplicate":
            lab.library.duplicate(study_id)
        elif verb == "destroy":
            lab.delete(study_id)
        _show_list(scene, doomed=study_id if verb == "delete" else "")

    @app.server.put("/api/titles/<study_id>")
    def rename(study_id: str) -> dict[str, str]:
        return {"version": lab.library.rename(study_id, str(request.json["title"])).version}
