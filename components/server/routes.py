"""The server's plain HTTP routes: uploads, and opening and saving studies."""

import json
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from dash import set_props
from flask import Flask, Response, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import RequestEntityTooLarge

from components.framework.topics import browser_schema
from components.server.access import LOOPBACK
from components.server.gate import UPLOADS, Gate
from components.server.lab import Lab
from components.server.passes import OWNER
from components.server.saving import save_edit
from components.server.wording import shown_text, unit_of
from core.base.disk import disk_trouble
from core.base.errors import InputError
from core.base.nesting import check_json
from core.base.progress import present_count
from core.commands.dropped import SENT_FROM_FOLDERS
from core.workspace.bundle import MOST_MEMBERS
from core.workspace.inbox import Inbox
from core.workspace.library import Saved
from core.workspace.start import Start
from core.workspace.versions import TOO_LARGE, Trail

RECOVERED = "This study's file was damaged, so the last version that is whole was opened."
LOST_VERSION = "The version that this link names is no longer kept, so this is the latest."
GUEST = "This is your own copy of a shared study. Try what you like: its owner's work stays as it is."


class Change(BaseModel):
    """A save: the version that it began from, the new state, and the versions that Undo and Redo lead to."""

    version: str
    study: Any
    inbox: Inbox = Inbox()
    past: list[str] = []
    future: list[str] = []


def as_json(saved: Saved) -> dict[str, Any]:
    """A saved study as the browser holds it."""
    return {
        "id": saved.id,
        "version": saved.version,
        "study": saved.study.model_dump(mode="json"),
        "inbox": saved.inbox.model_dump(mode="json"),
        "past": saved.trail.past,
        "future": saved.trail.future,
        "superseded": saved.superseded,
        "caution": RECOVERED * saved.recovered,
    }


def show_saved(saved: Saved, page: str = "interpret", **place: Any) -> None:
    """From within a callback, show a saved study in place of the tab's own, which stays saved."""
    set_props("opened", {"data": as_json(saved) | {"page": page} | place})


def _register_refusals(server: Flask) -> None:
    """A refusal is an ordinary answer, which the page shows; an HTTP error would also litter the console."""

    @server.before_request
    def refuse_nesting() -> tuple[dict[str, str], int] | None:
        try:
            check_json(b"" if request.path == UPLOADS else request.get_data())
        except InputError as error:
            return {"problem": str(error)}, 200 if request.path.startswith("/api/") else 400
        return None

    @server.errorhandler(InputError)
    def refuse(error: InputError) -> dict[str, str]:
        sent = None if request.path == UPLOADS else request.get_json(silent=True)
        state = sent.get("state", sent) if isinstance(sent, dict) else None
        return {"problem": shown_text(error.note, unit_of(state))}

    @server.errorhandler(RequestEntityTooLarge)
    def refuse_size(error: RequestEntityTooLarge) -> Any:
        return {"problem": TOO_LARGE} if request.path.startswith("/api/") else error

    @server.errorhandler(OSError)
    def report(error: OSError) -> dict[str, Any]:
        return {"problem": disk_trouble(error), "passing": True}


def register(server: Flask, lab: Lab, start: Start, gate: Gate) -> None:
    """`start` is the study that an address with none opens."""
    _register_refusals(server)

    @server.get("/schema.js")
    def schema() -> Response:
        known = browser_schema() | {"fromFolders": SENT_FROM_FOLDERS, "mostFiles": MOST_MEMBERS}
        return Response(f"window.facieslabSchema = {json.dumps(known)};", mimetype="text/javascript")

    @server.get("/starting")
    def starting() -> str:
        return ""

    @server.get("/api/ping")
    def ping() -> dict[str, str]:
        return {}

    @server.get("/api/count")
    def count() -> dict[str, str]:
        """The work may be on a study that a guest was not given."""
        return {"words": "" if lab.visitor else present_count()}

    @server.put(UPLOADS)
    def upload() -> dict[str, str]:
        return {"reference": lab.library.files.receive(request.stream, request.args.get("name", ""))}

    @server.get("/api/open")
    def open_study() -> dict[str, Any]:
        more = {} if lab.visitor == OWNER else {"guest": True, "notice": GUEST}
        if "study" in request.args:
            with suppress(InputError):
                return as_json(lab.library.open(request.args["study"], request.args.get("version"))) | more
            return as_json(lab.library.open(request.args["study"])) | more | {"caution": LOST_VERSION}
        if lab.visitor != OWNER:
            return as_json(lab.library.open(next((each.id for each in lab.library.listing()), "none"))) | more
        saved, notice = start.open()
        return as_json(saved) | {"notice": notice}

    @server.get("/api/link")
    def link() -> dict[str, Any]:
        view = request.args.to_dict()
        saved = lab.library.open(view.get("study", ""), view.get("version"))
        lab.library.versions(saved.id).keep_for_link(saved.version)
        if not gate.access.key:
            return {"link": f"{request.host_url}?{urlencode(view)}", "shared": False}
        host, port = urlsplit(request.host_url).hostname or "", request.environ["SERVER_PORT"]
        host = gate.access.network[0] if host in LOOPBACK else host
        return {"link": gate.shared_link(host, port, saved.id, saved.version, view), "shared": True}

    @server.get("/api/studies/<study_id>/<version>")
    def open_version(study_id: str, version: str) -> dict[str, Any]:
        return as_json(lab.library.open(study_id, version))

    @server.put("/api/studies/<study_id>")
    def save(study_id: str) -> dict[str, Any]:
        try:
            change = Change.model_validate(request.json)
        except ValidationError:
            raise InputError("That change was not understood.") from None
        trail = Trail(change.past, change.future)
        return as_json(save_edit(lab, study_id, change.version, lab.trusted(change.study), change.inbox, trail))
