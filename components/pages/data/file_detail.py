"""One file on the Files tab: its question if it has one, how it is read, and what was found in it."""

import json
from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
import pandas as pd
from dash import html

from components.framework.widgets import folded, note, table
from components.pages.data.curve_families import curve_chooser
from components.pages.data.file_options import Shown, options_for, placement, sentence
from components.server.lab import Scene
from components.shared.core_matches import go_to
from core.base.errors import InputError
from core.base.text import counted
from core.files.contents import Contents, Preview, Question, shown_path
from core.files.inspection import describe
from core.files.read import NO_ANSWERS
from core.wells.names import same_well
from core.workspace.guests import AS_SHARED

PREVIEW_COLUMNS = 40


def clicker(label: Any, help_line: str, act: dict[str, Any], class_name: str = "link", **more: Any) -> html.Button:
    """A button whose click reaches the tab's one callback for clicks, as `act`."""
    marks = {"data-do": "filesClicked", "data-act": json.dumps(act), "data-help": help_line}
    return html.Button(label, className=class_name, **(marks | more))


def _own_words(file: Shown, message: str) -> str:
    return message.removeprefix(shown_path(file.path)).lstrip(":, ")


def _preview(preview: Preview) -> Any:
    head = [f"{name} ({unit})" if unit else name for name, unit in zip(preview.names, preview.units, strict=True)]
    data = {"head": head[:PREVIEW_COLUMNS], "body": [list(row[:PREVIEW_COLUMNS]) for row in preview.rows]}
    return html.Div(dmc.Table(data=data), className="table-scroll files-preview", tabIndex=0) if head else None


def _question(file: Shown, question: Question) -> html.Div:
    buttons = [
        clicker(
            words,
            "Read the file this way. The answer is kept in the study.",
            {"do": "answer", "path": file.path, "kind": file.kind, "key": question.key, "value": value},
            "files-choice",
        )
        for value, words in list(question.choices.items())[:PREVIEW_COLUMNS]
    ]
    parts = [
        html.P(sentence(question.prompt)),
        html.Div(buttons, className="files-choices"),
        _preview(question.preview),
    ]
    return html.Div(parts, className="files-attention")


def span(scene: Scene, well: dict[str, Any]) -> str:
    """The depths that a well of an inspection covers, in the user's unit."""
    return f"{well['top_m'] * scene.per_metre:.1f} to {scene.length(well['base_m'])}" if well["rows"] else ""


def _found(scene: Scene, file: Shown, contents: Contents) -> list[Any]:
    """A table of what the file holds for the well on show, or else for its first."""
    wells = describe(contents, "")["wells"]
    own = next((well for well in wells if same_well(well["name"], scene.well)), wells[0])
    rows = f"{counted(own['rows'], 'row')}, {span(scene, own)}"
    summary = "its head" if contents.kind == "head" else rows
    if len(wells) > 1:
        summary = f"{len(wells):,} wells, {len(file.wells):,} of them in this study. For {own['name']}: {summary}"
    if contents.kind == "head":
        frame = pd.DataFrame(own.get("site", {}).items(), columns=["What", "Value"])
    elif own.get("labels"):
        frame = pd.DataFrame(own["labels"].items(), columns=["Label", "Intervals"])
    else:
        titles = {
            "mnemonic": "Curve",
            "measures": "Measures",
            "unit": "Unit",
            "valid": "Values",
            "min": "Min",
            "max": "Max",
        }
        frame = (
            pd.DataFrame(own["curves"], columns=list(titles))
            .astype({"min": float, "max": float})
            .rename(columns=titles)
        )
    return [html.H3("Found"), table(frame, f"{shown_path(file.path)} contents", caption=summary)]


def _assumed(scene: Scene, contents: Contents) -> list[Any]:
    assumed = [html.Li(scene.text(replace(each, file=""))) for each in contents.notes[:50]]
    return [
        html.H3("Assumed and noted"),
        html.Ul(assumed, className="files-notes") if assumed else note("Nothing: the file says all that is needed."),
    ]


def _for_a_guest(scene: Scene, file: Shown, contents: Contents | None) -> list[Any]:
    """The card with no controls and no raw rows, and with none of a table's wells but the study's own."""
    body: list[Any] = [note(AS_SHARED)]
    if contents:
        own = [well for well in contents.wells if any(same_well(well.name, name) for name in file.wells)]
        if wells := contents.wells if len(contents.wells) == 1 else tuple(own):
            body += _found(scene, file, replace(contents, wells=wells))
    return [html.Header(html.H2(shown_path(file.path)), className="card-head"), html.Div(body, className="files-body")]


def detail(scene: Scene, file: Shown) -> list[Any]:
    """The contents of the card about one file."""
    result = file.read(scene)
    contents = result if isinstance(result, Contents) else None
    if scene.lab.visitor:
        return _for_a_guest(scene, file, contents)
    preview = result.preview if isinstance(result, Contents | Question) else Preview()
    if isinstance(result, Question):
        notice = _question(file, result)
    elif contents and (question := file.unit_question(scene, contents)):
        notice = _question(file, question)
    elif isinstance(result, InputError):
        notice = html.P(sentence(_own_words(file, str(result))), className="files-attention")
    else:
        pressing = file.doubtful or not file.wells
        notice = (
            html.P(sentence(file.remark), className="files-attention" if pressing else "note") if file.remark else None
        )
    about = {"path": file.path, "kind": file.kind}
    links = [clicker("Remove", "Take this file out of the study. Undo brings it back.", {"do": "remove", **about})]
    if file.doubtful:
        links.insert(0, clicker("It is right", "Stop pointing this file out.", {"do": "confirm", **about}))
    if file.answers != NO_ANSWERS:
        links.insert(0, clicker("Forget my answers", "Read the file as it was first read.", {"do": "forget", **about}))
    header = html.Header([html.H2(shown_path(file.path)), html.Div(links, className="hint")], className="card-head")
    if file.kind == "photos" or (contents and contents.kind == "photos"):
        further = note("Its depths and columns are under ", go_to("Photographs", "data/photos"), ".")
        placed = html.Div(placement(scene, file, contents), className="files-grid")
        return [header, html.Div([notice, placed, further if file.wells else None], className="files-body")]
    options = options_for(file, contents, preview)
    how = folded("Columns and more", html.Div(options, className="files-grid"))
    how.open = (
        file.answers.model_copy(update={"depth_unit": None, "families": {}, "units": {}, "factors": {}}) != NO_ANSWERS
    )
    body = [
        notice,
        html.Div(placement(scene, file, contents), className="files-grid"),
        how if options else None,
        *(
            [*_assumed(scene, contents), *curve_chooser(file, contents), *_found(scene, file, contents)]
            if contents
            else []
        ),
        *([html.H3("First rows"), _preview(preview)] if contents else []),
    ]
    return [header, html.Div(body, className="files-body")]
