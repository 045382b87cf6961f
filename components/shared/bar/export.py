"""The Export menu of the top bar."""

from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Output, html

from components.framework.controls import button
from components.server.downloads import OFFERED, answer, viewer_plan
from components.server.lab import Lab
from core.exports.viewer.page import VIEWER


def _row(output: Output) -> html.Div:
    action = "askViewer" if output is VIEWER else "exportFile"
    choices = [
        html.Button(
            each.label, **{"data-do": action, "data-export": key, "aria-label": f"{output.title}: {each.label}"}
        )
        for key, each in output.downloads().items()
    ]
    kind = "export-row well-data" if output.has_well_data else "export-row"
    return html.Div([html.Span(output.title), *choices], className=kind, **{"data-help": output.help})


def layout() -> list[Any]:
    rows = []
    for group in ("Results", "Figures", "To use again"):
        rows += [html.H3(group), *(_row(each) for each in OFFERED if each.help and each.menu == group)]
    opener = button("Export", "Download a report, facies logs, tables, figures, the model or the study.", "export-open")
    well = html.P(["This well, and that of the figures, is ", html.B(className="export-well")], className="note")
    # `assets/pages/export.js` adds the box, since the menu is drawn before there is a study to bind it to.
    marks = {"data-help": "Printed on the well sheets and the report.", "data-control": "author"}
    author = html.Label(html.Span("Author"), className="export-row export-author", **marks)
    # The menu itself takes the focus, since a guest's first button is hidden.
    menu = html.Div([well, author, *rows], className="export-menu", tabIndex=-1, **{"data-autofocus": "true"})
    parts = [dmc.PopoverTarget(opener), dmc.PopoverDropdown(menu)]
    return [dmc.Popover(parts, width=290, position="bottom-end", shadow="md", trapFocus=True, returnFocus=True)]


def register(app: Dash, lab: Lab) -> None:
    @app.server.post("/api/export/<key>")
    def export(key: str) -> Any:
        return answer(lab, key)

    @app.server.post("/api/viewer-plan")
    def plan() -> Any:
        return viewer_plan(lab)
