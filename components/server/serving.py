"""The HTTP server, which serves the page before the dashboard behind it is ready."""

import logging
import math
import socket
import threading
from collections.abc import Iterable
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from dash import Dash
from waitress import create_server
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import Error
from werkzeug.wrappers import Request

from components.server.access import PASS_HEADER, SIGN_IN, Access
from components.server.guard import guard, is_public, refusal
from components.server.page import page_app
from core.base.progress import present_count
from core.files.limits import MOST_BYTES

THREADS = 48
"""A browser keeps six requests in flight, so this many let slow ones wait without holding up other people."""


class Front:
    """The WSGI application. Until it is given the dashboard, it serves what is public, and all else waits."""

    def __init__(self, access: Access) -> None:
        self.doing = "Starting"
        """What the page says meanwhile. Anyone can read it."""
        self._app, self._ready = page_app(), threading.Event()
        self._app.server.get("/starting")(lambda: present_count() or self.doing)
        guard(self._app, access, lambda: refusal(SIGN_IN, 401))

    def open(self, dashboard: Dash) -> None:
        self._app = dashboard
        self._ready.set()

    def refusal_of_body(self, headers: dict[str, str], port: str, path: str, size: float) -> tuple[int, str] | None:
        """The status and reason, if a request's body should not even be received. Nobody has a pass at first."""
        if not self._ready.is_set():
            return 401, SIGN_IN
        gate = self._app.server.extensions["gate"]
        given = gate.pass_in(headers.get(PASS_HEADER.upper().replace("-", "_"), ""), headers.get("COOKIE", ""), port)
        return gate.refusal_of_body(given, port, path, size)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asked = Request(environ, populate_request=False)
        if asked.path == "/schema.js" or not is_public(asked):
            self._ready.wait()
        return self._app.server(environ, start_response)


def _guarded_channel(front: Front, port: str) -> type[HTTPChannel]:
    """Waitress stores a request's whole body before the app sees it. This asks the gate as soon as the headers end."""

    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            size = math.inf if self.chunked else self.content_length
            if size and (refused := front.refusal_of_body(self.headers, port, self.path, size)):
                self.error = Error(refused[1])
                self.error.code, self.error.reason = refused[0], HTTPStatus(refused[0]).phrase
                self.body_rcv, self.expect_continue = None, False

    return type("Channel", (HTTPChannel,), {"parser_class": Parser})


def serve(front: Front, listening: socket.socket) -> Any:
    """A waitress server, at work on threads of its own."""
    # A few queued requests are normal while a slider is dragged.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server: Any = create_server(
        front, sockets=[listening], threads=THREADS, connection_limit=400, max_request_body_size=MOST_BYTES + 1
    )
    server.channel_class = _guarded_channel(front, str(server.effective_port))
    threading.Thread(target=server.run, daemon=True, name="server").start()
    return server
