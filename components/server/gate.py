"""Who the server answers: its owner, who was given the printed address, and guests who followed a shared link."""

import math
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from flask import Response, g, jsonify, redirect, request
from itsdangerous import BadData, URLSafeSerializer
from werkzeug.http import parse_cookie
from werkzeug.wrappers import Response as AnyResponse

from components.server.access import PASS_HEADER, SIGN_IN, Access
from components.server.guard import refusal
from components.server.lab import Lab
from components.server.passes import OWNER, Passes, same
from core.base.errors import InputError
from core.workspace.guests import NO_FILES

UPLOADS = "/api/files"
LARGEST_REQUEST_BYTES = 32 * 2**20
"""For anything but an upload."""
SIGNING_IN = "/api/sign-in"
TICKET_S = 120
"""Long enough for a browser's first start on a slow machine."""
DELETED_STUDY = "The study of this link has been deleted. Ask its owner for a new link."


@dataclass(frozen=True)
class _Admission:
    """A visitor's pass and the address to go on to. With the owner's token comes the key for their browser."""

    pass_: str
    address: str
    key: str = ""


class _NotAdmittedError(Exception):
    def __init__(self, words: str, status: int) -> None:
        self.words, self.status = words, status


class Gate:
    """Tells the owner, guests and strangers apart, and makes the links that let the first two in."""

    def __init__(self, lab: Lab, access: Access) -> None:
        self.access, self._lab = access, lab
        self._passes = Passes(lab.secret, access.key)
        self._links = URLSafeSerializer(access.key or secrets.token_hex())
        self._tickets: dict[str, float] = {}

    def admit_once(self, ticket: str) -> None:
        """Take this in place of the owner's token, once, and only within `TICKET_S` from now."""
        self._tickets[ticket] = time.monotonic() + TICKET_S

    def shared_link(
        self, host: str, port: int | str, study_id: str, version: str | None, view: Mapping[str, str] | None = None
    ) -> str:
        """An address that gives its holder a copy of one version of a study, or of its latest, and nothing else."""
        token = self._links.dumps([self._lab.visitor, study_id, version])
        return f"http://{host}:{port}/?{urlencode({**(view or {}), 'token': token})}"

    def _cookie_name(self, port: str) -> str:
        return f"facieslab-{self._passes.home}-{port}"

    def pass_in(self, header: str, cookie_header: str, port: str) -> str:
        """A page sends its pass in a header, and a script in a cookie."""
        return header or parse_cookie(cookie_header).get(self._cookie_name(port), "")

    def refusal_of_body(self, given: str, port: str, path: str, size: float) -> tuple[int, str] | None:
        """The status and reason, if the body of a request with this pass should not even be received."""
        visitor = self._passes.holder(given, port)
        if visitor is None:
            return 401, SIGN_IN
        if visitor != OWNER and (path == UPLOADS or size > LARGEST_REQUEST_BYTES):
            return 403, NO_FILES
        return None

    def _admit(self, given: str, port: str) -> _Admission:
        """Follow the request's token, if it has one, to the same address without it."""
        query, key = request.args.to_dict(), ""
        token = query.pop("token", "")
        if same(token, self._lab.token) or time.monotonic() < self._tickets.pop(token, -math.inf):
            given, key = self._passes.for_owner(port), self._passes.browser_key(port)
        elif token:
            is_owner = self._passes.holder(given, port) == OWNER
            try:
                sharer, study_id, version = self._links.loads(token)
                given = given if is_owner else self._passes.for_guest(given)
                query.pop("version", None)
                query |= self._lab.hand_over(sharer, self._visitor(given, port), study_id, version)
            except BadData:
                given = given if is_owner else ""
            except InputError:
                raise _NotAdmittedError(DELETED_STUDY, 404) from None
        self._visitor(given, port)
        return _Admission(given, f"/?{urlencode(query)}" if query else "/", key)

    def _visitor(self, given: str, port: str) -> str:
        if (visitor := self._passes.holder(given, port)) is None:
            raise _NotAdmittedError(SIGN_IN, 401)
        return visitor

    def _sign_in_page(self, given: str, port: str) -> Response:
        if request.method != "POST":
            return jsonify(home=self._passes.home, challenge=self._passes.challenge)
        try:
            entry = self._admit(given, port)
        except _NotAdmittedError as error:
            return jsonify(problem=error.words)
        return jsonify({"pass": entry.pass_, "address": entry.address, "key": entry.key, "home": self._passes.home})

    def _sign_in_script(self, given: str, port: str) -> AnyResponse:
        try:
            entry = self._admit(given, port)
        except _NotAdmittedError as error:
            return refusal(error.words, error.status)
        response = redirect(entry.address)
        response.set_cookie(self._cookie_name(port), entry.pass_, httponly=True, samesite="Lax")
        return response

    def check(self) -> AnyResponse | None:
        """Let the present request through, or answer it."""
        port = request.environ["SERVER_PORT"]
        given = self.pass_in(request.headers.get(PASS_HEADER, ""), request.headers.get("Cookie", ""), port)
        if request.path == SIGNING_IN:
            return self._sign_in_page(given, port)
        if request.path == "/" and "token" in request.args:
            return self._sign_in_script(given, port)
        if refused := self.refusal_of_body(given, port, request.path, 0):
            return refusal(refused[1], refused[0])
        if request.path != UPLOADS:
            request.max_content_length = LARGEST_REQUEST_BYTES
        g.visitor = self._visitor(given, port)
        return None
