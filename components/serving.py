"""Serving the dashboard."""

import errno
import logging
import threading
import webbrowser
from typing import Any

from dash import Dash
from waitress import create_server

from core.errors import InputError
from core.files.limits import MOST_BYTES

USUAL_PORT = 8050
THREADS = 32


def make_server(app: Dash, port: int | None) -> Any:
    """A waitress server on loopback. With no port given, the usual one if it is free, or else any."""
    # A few queued requests are normal while a slider is dragged.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        return create_server(
            app.server,
            host="127.0.0.1",
            port=USUAL_PORT if port is None else port,
            threads=THREADS,
            max_request_body_size=MOST_BYTES + 1,
        )
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return make_server(app, 0)
        raise InputError(f"Port {port}: {error.strerror}. Choose another with --port.") from None


def serve(app: Dash, port: int | None, *, browser: bool) -> None:
    """Run until interrupted."""
    server = make_server(app, port)
    address = f"http://127.0.0.1:{server.effective_port}/"
    print(f"FaciesLab is at {address} (Ctrl+C stops it)", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()
