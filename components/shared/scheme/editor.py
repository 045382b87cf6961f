"""The scheme editor. It works on a draft, which the browser holds until Apply."""

import base64
from typing import Any

import numpy as np
from dash import Dash, Input, State, html

from components.framework.wiring import in_browser
from components.server.lab import Lab, Scene
from components.shared.scheme import dialogs
from components.shared.scheme.dialogs import Form, Reply
from components.shared.scheme.editor_form import NAME, form
from core.analysis.scheme import editing as scheme_editing
from core.base.errors import InputError
from core.engine.reads import FACIES
from core.facies.descriptions import profile_names
from core.facies.draft import Draft
from core.study.schema import Study
from core.study.scheme_file import parse_scheme, scheme_text


def layout() -> html.Div:
    return dialogs.dialog(NAME, "Facies scheme", 1120)


def _shown(scene: Scene, draft: Draft) -> Reply:
    return Reply(form(scene, draft), {"draft": draft.model_dump(mode="json"), "of": scene.key(FACIES)})


def _typed(scene: Scene, sent: Form) -> Draft:
    """The draft, with what its controls hold now."""
    if sent.held["of"] != scene.key(FACIES):
        raise InputError("The facies have changed since this dialog opened. Close it and open it again.")
    draft = Draft.model_validate(sent.held["draft"])
    typed = {row.key: dict(row.fields) for row in draft.rows}
    for identifier, value in sent.fields:
        key, field = identifier["facies"], identifier["field"]
        if key in typed:
            typed[key][field] = ([] if field == "core" else "") if value is None else value
    draft.retype(typed)
    return draft


def _name_from_logs(scene: Scene, draft: Draft) -> None:
    if not draft.loose:
        raise InputError("There are no facies to describe yet.")
    readings, labels = scene.engine.readings(scene.study), scene.engine.fit(scene.study).labels
    place = {cluster: index for index, row in enumerate(draft.rows) for cluster in row.clusters}
    rows = np.array([place[cluster] for cluster in range(len(draft.loose))])[labels[:: readings.stride]]
    for row, name in zip(draft.rows, profile_names(readings.curves, rows, len(draft.rows)), strict=True):
        if row.clusters:
            row.fields = row.fields | {"name": name}


def _edit(scene: Scene, draft: Draft, request: dict[str, Any]) -> None:
    match request["do"]:
        case "move":
            draft.move(int(request["cluster"]), request["to"])
        case "add":
            draft.add()
        case "remove":
            scheme_editing.remove_facies(scene.engine, scene.study, draft, request["key"])
        case "clear":
            needed = scheme_editing.codes_in_use(scene.study)
            for row in [row for row in draft.rows if row.in_scheme and row.was not in needed]:
                draft.remove(row.key)
            draft.afresh = True
        case "from-core":
            scheme_editing.suggest_from_core(scene.engine, scene.study, draft)
        case "suggest":
            _name_from_logs(scene, draft)
        case "lock":
            if not draft.scheme().stands_for_core and not draft.locked:
                draft.keep_all()
            draft.locked = not draft.locked
        case "import":
            scheme = parse_scheme(base64.b64decode(request["contents"].partition(",")[2]), request["name"])
            scheme_editing.import_scheme(scene.engine, scene.study, draft, scheme)


def _net_notice(before: Study, after: Study) -> str:
    was, now = (
        study.pay.by_cut_offs and (study.pay.net_from or not any(each.net for each in study.scheme.facies))
        for study in (before, after)
    )
    if was and not now:
        return "Net reservoir is now the facies ticked as Net. Reservoir, Net and pay can go back to the cut-offs."
    return "No facies is ticked as Net, so net reservoir is now from the cut-offs." if now and not was else ""


def _answer(scene: Scene, request: dict[str, Any], sent: Form) -> Reply:
    if request["do"] == "open":
        return _shown(scene, scheme_editing.draft_of(scene.engine, scene.study))
    if request["do"] == "cancel":
        return Reply(close=True)
    draft = _typed(scene, sent)
    if request["do"] == "apply":
        study = scheme_editing.applied(scene.engine, scene.study, draft)
        return Reply(close=True, study=study, notice=_net_notice(scene.study, study))
    if request["do"] == "export":
        if not any(row.in_scheme for row in draft.rows):
            draft.keep_all()
        return Reply(file=("scheme.toml", scheme_text(draft.scheme(scene.study.scheme.rules))))
    _edit(scene, draft, request)
    return _shown(scene, draft)


def register(app: Dash, lab: Lab) -> None:
    dialogs.register(app, lab, NAME, _answer)
    chosen = Input("facies-import", "contents"), State("facies-import", "filename")
    app.clientside_callback(in_browser("importScheme"), *chosen, prevent_initial_call=True)
