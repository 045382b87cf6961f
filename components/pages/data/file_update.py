"""The Files tab's offer to put a corrected file in the place of the one in use."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from dash import html

from components.framework.widgets import note
from components.framework.wiring import say
from components.pages.data.file_detail import clicker
from components.pages.data.file_options import sentence
from components.server.lab import Scene
from components.shared.uploads import send_files
from core.base.errors import InputError
from core.files.contents import shown_path
from core.study.edits import files_of
from core.workspace.corrections import warnings_about, what_differs, with_file_updated
from core.workspace.inbox import Inbox, Waiting, use


def corrections(scene: Scene, inbox: Inbox) -> list[Waiting]:
    """The waiting files that would replace one that is in use."""
    in_use = {path for path, _ in files_of(scene.study)}
    return [each for each in inbox.waiting if each.replaces in in_use and each.path not in in_use]


def offer(scene: Scene, file: Waiting, count: int) -> list[Any]:
    """The contents of the card about one of `count` corrected files."""

    def choice(label: str, help_line: str, act: str) -> html.Button:
        return clicker(label, help_line, {"do": act, "path": file.path, "kind": file.kind}, "files-choice")

    users = [name for (path, _), names in files_of(scene.study).items() if path == file.replaces for name in names]
    whose = users[0] if len(set(users)) == 1 else f"{len(set(users))} wells"
    versions = scene.study, scene.engine.root, file.replaces, file.path, file.kind or "logs"
    choices = [
        choice("Update the file", "Use the new values, and keep all your work. Undo brings back the old.", "update"),
        choice("Keep the old one", "Leave the study as it is.", "remove"),
        choice("It is another file", "Add it as if it had another name.", "add"),
    ]
    if count > 1:
        choices.insert(1, choice(f"Update all {count}", "Do so for every changed file in the list.", "update-all"))
    parts = [
        html.P(f"This differs from the {shown_path(file.replaces)} in use for {whose}. {what_differs(*versions)}"),
        *(
            html.P(sentence(scene.text(replace(each, file=""))), className="warning")
            for each in warnings_about(*versions)
        ),
        html.Div(choices, className="files-choices"),
    ]
    kept = note("The results show the old values until you update. Settings, steps, names, picks and scenarios stay.")
    return [
        html.Header(html.H2(shown_path(file.path)), className="card-head"),
        html.Div([html.Div(parts, className="files-attention"), kept], className="files-body"),
    ]


def update(scene: Scene, inbox: Inbox, files: Sequence[Waiting]) -> None:
    """Put corrected files in place. One that cannot be read stays waiting."""
    study, updated, problems = scene.study, [], []
    for file in files:
        try:
            study = with_file_updated(study, scene.engine.root, file.replaces, file.path)
        except InputError as error:
            problems.append(f"{scene.text(error.note)} The old file stays in use.")
            continue
        inbox.waiting.remove(file)
        inbox.explain(use(file.path, file.kind), "It took the place of an earlier file of its name.")
        updated.append(file)
    if updated:
        send_files(scene, study, inbox, file=(updated[0].path, updated[0].kind))
    names = shown_path(updated[0].path) if len(updated) == 1 else f"{len(updated)} files"
    say("\n".join([f"Updated {names}.", *problems] if updated else problems), "caution" if problems else "notice")
