"""What happens to files that are dropped on the page."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dash import Dash, Input

from components.framework.wiring import action, say, send_study
from components.server.lab import Lab, Scene
from components.server.routes import show_saved
from components.shared.stranded_steps import with_stranded_steps_off
from core.base.errors import InputError
from core.base.text import counted
from core.commands.dropped import Drop, Dropped, named_apart, placed_by_folder, unpack
from core.commands.opening import open_dropped_study, titled
from core.commands.remembered import with_remembered
from core.engine.edit_checks import checked_edit
from core.files.contents import shown_path
from core.files.kinds import KIND_TITLES
from core.files.read import NO_ANSWERS
from core.study.edits import files_of
from core.study.schema import Study
from core.study.sorting import Placed, Sorted, sort_files
from core.workspace.corrections import as_correction
from core.workspace.guests import NO_FILES
from core.workspace.inbox import Inbox, Waiting, use
from core.workspace.library import DEMO_PREFIX

FILES_TAB = "data/files"
PHOTOS_TAB = "data/photos"
LISTED_FILES = 6


def start_study(scene: Scene, study: Study, page: str = "interpret", inbox: Inbox | None = None, **place: Any) -> None:
    """Save a new study and show it in place of the tab's own, which stays saved."""
    show_saved(scene.lab.library.create(titled(study), inbox), page, **place)


def send_files(scene: Scene, study: Study | None, inbox: Inbox, **place: Any) -> None:
    """Change the tab's study and its inbox in one step, which Undo takes back together."""
    after = checked_edit(scene.engine, scene.study, with_stranded_steps_off(scene, study)) if study else scene.study
    send_study(scene.study, after, inbox=inbox.model_dump(mode="json"), **place)


def shared_tables(scene: Scene, study: Study) -> list[Waiting]:
    """The study's tables of many wells, which may have rows for a well that is new or has a new name."""
    found = []
    for path, kind in files_of(study):
        try:
            if kind != "logs" and len(scene.engine.contents(study, kind, path).wells) > 1:
                # Tops that only place one well's hole may be the tops of another.
                as_kind = None if kind == "positions" else kind
                found.append(Waiting(path=path, kind=as_kind, answers=study.imports.get(path, NO_ANSWERS)))
        except InputError:
            continue
    return found


def sort_onto(
    scene: Scene, study: Study | None, files: Sequence[Waiting], others: Sequence[Waiting], well: str | None = None
) -> Sorted:
    """Place `files`, and then whichever of `others` now find an empty place. Only `files` can displace a table."""
    store, own = scene.lab.library.files, {file.path for file in files}
    every = [*(other for other in others if other.path not in own and not other.replaces), *files]
    result = sort_files(
        [file.path for file in every],
        store.root,
        study,
        kinds={file.path: file.kind for file in every if file.kind},
        answers={file.path: file.answers for file in every if file.answers != NO_ANSWERS},
        well=well,
        yielding={file.path for file in every} - own,
        folders={file.path: file.folder for file in every if not (file.kind or well)},
        cache=scene.engine.cache,
    )
    result = placed_by_folder(result, {file.path: file.folder for file in every}, store.root)
    return replace(result, study=result.study and with_remembered(scene.engine, store, result.study, study))


def record(inbox: Inbox, result: Sorted, said: Sequence[Waiting], *, afresh: bool = False) -> None:
    """Bring the inbox up to date with what became of some files. `said` holds the user's answers about them."""
    known = {file.path: file for file in said}
    in_use = files_of(result.study) if result.study else {}
    settled = {placed.path for placed in result.files}
    inbox.waiting = [file for file in inbox.waiting if file.path not in settled]
    for placed in result.files:
        if placed.problem and (placed.path, placed.kind) not in in_use:
            problem = placed.question.prompt if placed.question else placed.problem
            problem = problem.removeprefix(shown_path(placed.path)).lstrip(":, ")
            now: dict[str, Any] = {"kind": placed.kind, "problem": problem, "afresh": afresh}
            now["asked"] = placed.question.key if placed.question else ""
            inbox.waiting.append(known.get(placed.path, Waiting(path=placed.path)).model_copy(update=now))
        elif placed.reason:
            inbox.explain(use(placed.path, placed.kind), placed.reason, doubtful=placed.doubtful)


def _in_use(scene: Scene, files: Sequence[Waiting]) -> list[Waiting]:
    """The files that the study has already. Sorting them afresh would undo the user's corrections.

    A workbook of which only some tables are in use is not among them.
    """
    uses, found = files_of(scene.study), []
    for file in files:
        kinds = [kind for path, kind in uses if path == file.path]
        with suppress(InputError):
            if kinds and set(scene.engine.contents(scene.study, kinds[0], file.path).other_kinds) <= set(kinds):
                found.append(file)
    return found


def place(
    scene: Scene,
    inbox: Inbox,
    files: Sequence[Waiting],
    *,
    page: str,
    well: str | None = None,
    drop: Drop | None = None,
) -> None:
    """Sort files into the tab's study or a new one, and show the Files tab if any needs attention, or else `page`.

    Files that have just come in a `drop` may be corrected versions of those in use. They wait for the user's word.
    """
    # Real wells are never mixed into a synthetic demo unasked.
    demo = scene.saved_as.startswith(DEMO_PREFIX)
    afresh = well not in scene.study.names and (demo or any(file.afresh for file in files))
    again = _in_use(scene, files) if drop and not afresh else []
    if drop and not afresh:
        files = [as_correction(scene.study, scene.engine.root, file) for file in files if file not in again]
    corrected, files = [file for file in files if file.replaces], [file for file in files if not file.replaces]
    others = [file for file in inbox.waiting if demo or file.afresh == afresh]
    others = [] if well else others if afresh else [*others, *shared_tables(scene, scene.study)]
    result = sort_onto(scene, None if afresh else scene.study, files, others, well)
    if afresh and result.study:
        inbox = Inbox()
    record(inbox, result, [*others, *files], afresh=afresh and result.study is None)
    inbox.add(corrected)

    own = [placed for placed in result.files if any(placed.path == file.path for file in files)]
    # A file that cannot be read at all is only reported, so that the work on screen stays.
    pressing = [Placed(file.path, file.kind) for file in corrected]
    pressing += [each for each in own if each.question or (each.problem and each.kind)]
    pressing += [each for each in own if each.doubtful]
    shown = next(((each.path, each.kind) for each in (*pressing, *own)), None)
    placed = [each for each in own if each.wells]
    page = FILES_TAB if pressing else page
    if result.study and afresh:
        start_study(scene, result.study, page, inbox, file=shown)
    else:
        first = placed[0].wells[0] if placed else None
        send_files(scene, result.study, inbox, well=first, page=page if placed or pressing else None, file=shown)

    refused = [
        *(drop.problems if drop else ()),
        *(each.problem for each in own if each.problem and each not in pressing),
    ]
    lines = [*refused[:LISTED_FILES], *_account(placed, len(pressing))]
    if again:
        lines.append(f"{shown_path(again[0].path)} is" if len(again) == 1 else f"{len(again)} of the files are")
        lines[-1] += " in the study already."
    # Not a "problem", which the edit that comes with it would dismiss.
    say("\n".join([*lines, *(drop.notes if drop else ())]), "caution" if refused else "notice")


def _account(added: Sequence[Placed], pressing: int) -> list[str]:
    lines = []
    if pressing:
        lines.append(f"{pressing} files need a look." if pressing > 1 else "This file needs a look.")
    if pressing or len(added) > LISTED_FILES:
        count = len({placed.path for placed in added})
        return [f"Added {counted(count, 'file')}, listed under Data, Files.", *lines] if added else lines
    for placed in added:
        wells = placed.wells[0] if len(placed.wells) == 1 else f"{len(placed.wells)} wells"
        lines.append(f"Added {shown_path(placed.path)} to {wells}: {KIND_TITLES[placed.kind or 'logs']}.")
    return lines


def _open_studies(scene: Scene, drop: Drop) -> None:
    """Save each dropped study and show the first, with any loose files that came with it and that it does not name."""
    lab, studies, problems = scene.lab, [], list(drop.problems)
    for each in drop.studies:
        try:
            studies.append(open_dropped_study(each, drop.data, lab.library.files, lab.engine))
        except InputError as error:
            problems.append(scene.text(error.note))
    if not studies:
        raise InputError("\n".join(problems[:LISTED_FILES]))
    for study in studies[1:]:
        lab.library.create(study)
    named, inbox = {path for study in studies for path in study.paths()}, Inbox()
    spare = [each for each in drop.data if each.reference not in named]
    loose = [as_correction(studies[0], lab.engine.root, Waiting(path=e.reference)) for e in spare if not e.folder]
    result = sort_onto(scene, studies[0], [file for file in loose if not file.replaces], [])
    record(inbox, result, loose)
    inbox.add(file for file in loose if file.replaces)
    start_study(scene, result.study or studies[0], FILES_TAB if inbox.waiting else "interpret", inbox)
    lines = [
        "Opened the study." if len(studies) == 1 else f"Opened the first of {len(studies)} studies. Studies lists all.",
        *_account([each for each in result.files if each.wells], len(inbox.waiting)),
    ]
    if len(spare) > len(loose):
        lines.append("Files in the folder that the study does not name were left out.")
    say("\n".join([*problems[:LISTED_FILES], *lines]), "caution" if problems else "notice")


def register(app: Dash, lab: Lab) -> None:
    @action(app, lab, Input("dropped", "data"))
    def receive(scene: Scene, dropped: dict[str, Any]) -> None:
        lab.require_owner(NO_FILES)
        store = lab.library.files
        files = [Dropped(str(each["path"]), str(each["reference"])) for each in dropped["files"]]
        for reference in filter(None, (each.reference for each in files)):
            store.path(reference)
        drop = unpack(files, store)
        drop.problems += map(str, dropped["problems"])
        if drop.studies:
            _open_studies(scene, drop)
        elif drop.data:
            afresh, folders = bool(dropped.get("afresh")), named_apart(drop.data, store)
            waiting = [Waiting(path=reference, afresh=afresh, folder=folder) for reference, folder in folders.items()]
            page = FILES_TAB if dropped.get("page") in ("data", FILES_TAB) else "interpret"
            page = PHOTOS_TAB if dropped.get("page") == PHOTOS_TAB else page
            place(scene, scene.inbox(), waiting, page=page, drop=drop)
        else:
            raise InputError(
                "\n".join(drop.problems[:LISTED_FILES] or ["No data files were found there.", *drop.notes])
            )
