"""The Files tab: what each file is and whose, with the means to correct both."""

import time
from pathlib import PurePath
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html, set_props
from pydantic import ValidationError

from components.framework import controls
from components.framework.widgets import card, note, with_sidebar
from components.framework.wiring import action, panel, say
from components.pages.data import curve_families
from components.pages.data.core_curve import core_curve_shared, core_from_curve
from components.pages.data.file_detail import clicker, detail, span
from components.pages.data.file_options import AUTOMATIC, NO_COLUMN, OWN_WELL, Shown
from components.pages.data.file_update import corrections, offer, update
from components.server.lab import Lab, Scene
from components.shared.stranded_steps import with_stranded_steps_off
from components.shared.uploads import FILES_TAB, place, record, send_files, shared_tables, sort_onto, start_study
from core.base.errors import InputError
from core.commands.opening import open_public_wells
from core.files import public
from core.files.contents import Answers, Contents, Question, shown_path
from core.files.inspection import describe
from core.files.kinds import KIND_TITLES
from core.files.read import NO_ANSWERS
from core.study import edits
from core.study.schema import Study
from core.wells.names import unused_name
from core.workspace.guests import AS_SHARED, NO_FILES
from core.workspace.inbox import Inbox, Waiting, use

SUMMARISED_FILES = 60
PICKED, TYPED = ({sort: ALL, "path": ALL, "kind": ALL, "was": ALL} for sort in ("files-picked", "files-typed"))


def layout(scene: Scene) -> html.Div:
    words = [
        html.Strong("Drop files here, or click"),
        html.Span(
            "LAS, DLIS, LIS, RMS, JSON, CSV, Excel, images, or folders and zips. "
            "Logs, core, plugs, photographs, tops, surveys and VSP."
        ),
    ]
    marks = {
        "data-do": "pickFiles",
        "data-help": "Add files to this study. They stay on this machine. Up to 1 GB each.",
    }
    name = dmc.TextInput(
        id={"files-name": scene.well},
        value=scene.well,
        size="xs",
        debounce=True,
        disabled=bool(scene.lab.visitor),
        **{"aria-label": "Its name"},
    )
    removal = clicker(
        "Remove well",
        "Take this well out of the study. Undo brings it back.",
        {"do": "remove-well", "well": scene.well},
    )
    sidebar = [
        html.Button(words, className="files-drop", **marks),
        controls.segmented(
            scene,
            "display.depth_unit",
            "Show depths in",
            "The unit of every depth that you see or type. Each file keeps its own.",
            {"m": "Metres", "ft": "Feet"},
        ),
        controls.well_picker(scene),
        controls.field(
            "Its name",
            "Type another name and press Enter. Tables of many wells are matched to it by name.",
            name,
            beside=removal if len(scene.study.wells) > 1 else None,
            name="files-name",
        ),
        *core_from_curve(scene),
        html.Div(_public_wells(), className="stack files-public"),
        dcc.Store(id="files-click"),
        dcc.Store(id="files-refused"),
    ]
    hint = "click one to see what it holds" if scene.lab.visitor else "click one to check or correct it"
    listing = card("Files", html.Div(id="files-list"), hint=hint, id="files-listing")
    return with_sidebar(sidebar, listing, html.Section(id="files-detail", className="card"))


def _public_wells() -> list[Any]:
    meaning = f"Download {len(public.SHA256)} North Sea wells with lithology from GitHub, about 14 MB, as a new study."
    waiting: dict[str, Any] = {"data-do": "explain", "data-words": "Downloading the public wells…"}
    return [
        controls.button("Open public wells", meaning, "files-public", **waiting),
        note(f"They are from the {public.CREDIT}"),
    ]


def _files(scene: Scene, inbox: Inbox) -> list[Shown]:
    """The waiting files, then those in use, well by well."""
    in_use = edits.files_of(scene.study)
    waiting = [each for each in inbox.waiting if (each.path, each.kind) not in in_use]
    return [
        *(
            Shown(each.path, each.kind, (), each.answers, each.problem, chosen_well=each.well, asked=each.asked)
            for each in waiting
        ),
        *(
            Shown(
                path,
                kind,
                tuple(wells),
                scene.study.imports.get(path, NO_ANSWERS),
                inbox.reasons.get(use(path, kind), ""),
                use(path, kind) in inbox.doubtful,
            )
            for (path, kind), wells in in_use.items()
        ),
    ]


def _photo_spans(scene: Scene) -> dict[str, str]:
    """The depths of each photograph that has some, in the user's unit."""
    found = {}
    for entry in (each for each in scene.study.wells if each.photos):
        for each in scene.engine.loaded_or_empty(scene.study, entry.name or "").photos:
            top, base = each.whole_m
            found[entry.photos[each.number].file] = f"{top * scene.per_metre:.1f} to {scene.length(base)}"
    return found


def _row(
    scene: Scene, file: Shown, *, selected: bool, summarised: bool, corrected: bool, photo_spans: dict[str, str]
) -> html.Button:
    state, pressing, cut = "", not file.wells or file.doubtful, False
    if file.kind == "photos" and file.wells:
        state, pressing = photo_spans.get(file.path, "no depths"), file.path not in photo_spans
    elif summarised and file.wells:
        found = file.read(scene)
        if isinstance(found, Contents):
            many, cut = len(found.wells) > 1, found.promised_m is not None
            state = f"{len(found.wells):,} wells in it" if many else span(scene, describe(found, "")["wells"][0])
            if any(each.severity == "warning" for each in found.notes):
                state, pressing = f"{state}: see its notes", True
        else:
            state, pressing = "needs an answer" if isinstance(found, Question) else "cannot be read", True
    state = (
        "changed"
        if corrected
        else "not added"
        if not file.wells
        else "check it"
        if file.doubtful and pressing
        else state
    )
    state = "cut short" if cut and not corrected else state
    wells = f"{len(file.wells)} wells" if len(file.wells) > 1 else "".join(file.wells)
    cells = [shown_path(file.path), KIND_TITLES[file.kind] if file.kind else "", wells, state]
    return clicker(
        [html.Span(cell) for cell in cells],
        "Show what was found in this file, and correct it.",
        {"do": "select", "path": file.path, "kind": file.kind},
        "files-row pressing" if pressing else "files-row",
        **{"aria-current": "true" if selected else "false"},
    )


def _answered(answers: Answers, key: str, value: str) -> Answers:
    given: Any = {AUTOMATIC: None, NO_COLUMN: ""}.get(value, value.strip() or None)
    given = "" if key.startswith("columns.") and not value else given
    if key == "not_rock" and given:
        given = [label.strip() for label in given.split(",") if label.strip()]
    try:
        return answers.with_answer(key, given)
    except (ValidationError, AttributeError, TypeError):
        advice = " Type a number, such as -999." if key == "null" else ""
        raise InputError(f"'{value}' cannot be used there.{advice}") from None


def _rename(scene: Scene, inbox: Inbox, old: str, name: str) -> None:
    """Rename a well, and give it the tables that know it by its new name."""
    scene.lab.require_owner(AS_SHARED)
    study = edits.with_well_renamed(scene.study, scene.lab.library.files.root, old, name)
    others = [*(each for each in inbox.waiting if each.kind != "logs"), *shared_tables(scene, study)]
    result = sort_onto(scene, study, [], others)
    record(inbox, result, others)
    send_files(scene, result.study or study, inbox, well=name)


def _tell_of_lost_wells(scene: Scene, after: Study | None) -> None:
    if after and (lost := [name for name in scene.study.names if name not in after.names]):
        whose = f"{lost[0]} has" if len(lost) == 1 else f"{len(lost)} wells have"
        say(f"{whose} no logs left, and so left the study with any picks and steps. Undo takes this back.", "caution")


def _correct(scene: Scene, inbox: Inbox, file: Shown, key: str, value: str) -> None:
    """Act on one choice about a file: its kind, its well, its name for the well, or an answer.

    An empty key forgets the answers.
    """
    scene.lab.require_owner(AS_SHARED)
    if key == "@name":
        _rename(scene, inbox, scene.well, value)
        return
    kind, well, answers = file.kind, None, file.answers
    if key in ("@kind", "kind"):
        kind = next((each for each in KIND_TITLES if each == value), kind)
    elif key == "@well":
        well = unused_name(PurePath(file.path).stem, scene.study.names) if value == OWN_WELL else value
    else:
        answers = _answered(answers, key, value) if key else NO_ANSWERS
    if not file.wells or not file.kind or not kind:
        before = next((each for each in inbox.waiting if each.path == file.path), Waiting(path=file.path))
        well = well or (before.well if before.well in scene.study.names else None)
        now = {"kind": kind, "answers": answers, "well": well or "", "replaces": ""}
        place(scene, inbox, [before.model_copy(update=now)], page=FILES_TAB, well=well)
        return
    root = scene.lab.library.files.root
    if well or kind != file.kind:
        stays = file.wells[0] if len(file.wells) == 1 and file.kind != "logs" else None
        result = edits.with_file_moved(scene.study, root, file.path, file.kind, kind, well or stays)
    else:
        result = edits.with_answers(scene.study, root, file.path, kind, answers)
    said = [Waiting(path=path, answers=given) for path, given in (scene.study.imports | {file.path: answers}).items()]
    record(inbox, result, said)
    send_files(scene, result.study, inbox, file=(file.path, kind))
    _tell_of_lost_wells(scene, result.study)


def _named(scene: Scene, inbox: Inbox, path: str, kind: str | None) -> Shown:
    """The file that a browser names, which must be one that the tab lists."""
    file = next((each for each in _files(scene, inbox) if (each.path, each.kind) == (path, kind or None)), None)
    if file is None:
        raise InputError("That file is no longer in the study.")
    return file


def _changed(scene: Scene, shown: list[dict[str, Any]], sort: str) -> None:
    """Act on the control whose value differs from the one that it was drawn with."""
    for control in shown:
        about, value = control["id"], control.get("value")
        value = f"{value:.12g}" if isinstance(value, int | float) else value or ""
        if value != about["was"] and about in ctx.triggered_prop_ids.values():
            inbox = scene.inbox()
            try:
                _correct(scene, inbox, _named(scene, inbox, about["path"], about["kind"]), about[sort], value)
            except InputError:
                # Drawing the card again puts the control back as it was.
                set_props("files-refused", {"data": time.time()})
                raise
            return


def _clicked_file(scene: Scene, act: dict[str, Any]) -> None:
    scene.lab.require_owner(AS_SHARED)
    inbox = scene.inbox()
    file = _named(scene, inbox, act["path"], act["kind"])
    if act["do"] in ("answer", "forget"):
        _correct(scene, inbox, file, act.get("key", ""), act.get("value", ""))
    elif act["do"] == "add":
        place(scene, inbox, [Waiting(path=file.path)], page=FILES_TAB)
    elif act["do"] in ("update", "update-all"):
        offered = corrections(scene, inbox)
        update(scene, inbox, [each for each in offered if act["do"] == "update-all" or each.path == file.path])
    elif act["do"] == "confirm":
        inbox.doubtful = [each for each in inbox.doubtful if each != use(file.path, file.kind)]
        send_files(scene, None, inbox, file=(file.path, file.kind))
    elif act["do"] == "remove":
        inbox.waiting = [each for each in inbox.waiting if (each.path, each.kind) != (file.path, file.kind)]
        study = edits.without_file(scene.study, file.path, file.kind) if file.wells and file.kind else None
        send_files(scene, study, inbox)
        _tell_of_lost_wells(scene, study)


def register(app: Dash, lab: Lab) -> None:
    curve_families.register(app, lab)
    outputs = Output("files-list", "children"), Output("files-detail", "children")

    @panel(app, lab, *outputs, Input("files-refused", "data"), on="data")
    def show(scene: Scene, _: Any) -> tuple[Any, Any]:
        inbox, selected = scene.inbox(), scene.state.get("file")
        files, offered = _files(scene, inbox), {each.path: each for each in corrections(scene, inbox)}
        chosen = min(
            files,
            key=lambda e: (
                [e.path, e.kind] != selected,
                e.path not in offered,
                bool(e.wells),
                scene.well not in e.wells,
            ),
        )
        head = html.Div(
            [html.Span(title) for title in ("File", "What it is", "Well", "Depths")], className="files-row head"
        )
        spans = _photo_spans(scene)
        rows = [
            _row(
                scene,
                each,
                selected=each is chosen,
                summarised=n < SUMMARISED_FILES,
                corrected=each.path in offered,
                photo_spans=spans,
            )
            for n, each in enumerate(files)
        ]
        about = offer(scene, offered[chosen.path], len(offered)) if chosen.path in offered else detail(scene, chosen)
        return [head, *rows], about

    @action(app, lab, Input("files-click", "data"))
    def clicked(scene: Scene, act: dict[str, Any]) -> Study | None:
        if act["do"] == "remove-well":
            return with_stranded_steps_off(scene, edits.without_well(scene.study, act["well"]))
        if act["do"] == "share-core-curve":
            return core_curve_shared(scene)
        _clicked_file(scene, act)
        return None

    @action(app, lab, Input(PICKED, "value"))
    def picked(scene: Scene, _: Any) -> None:
        _changed(scene, ctx.inputs_list[0], "files-picked")

    @action(app, lab, Input(TYPED, "n_submit"), Input(TYPED, "n_blur"), State(TYPED, "value"))
    def typed(scene: Scene, *_: Any) -> None:
        _changed(scene, ctx.states_list[0], "files-typed")

    @action(app, lab, Input({"files-name": ALL}, "value"))
    def renamed(scene: Scene, texts: list[str]) -> None:
        old, name = ctx.triggered_id["files-name"], " ".join("".join(texts).split())
        if name and name != " ".join(old.split()):
            try:
                _rename(scene, scene.inbox(), old, name)
            except InputError:
                set_props({"files-name": old}, {"value": old})
                raise

    @action(app, lab, Input("files-public", "n_clicks"))
    def public_wells(scene: Scene, _: int) -> None:
        lab.require_owner(NO_FILES)
        start_study(scene, open_public_wells(lab.library.files, lab.engine))
        say(f"These wells are from the {public.CREDIT}", "caution")
