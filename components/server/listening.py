"""Taking a port and sending the user to it. This imports little, so that it is done before the long imports."""

import socket
import threading
import webbrowser

from components.server.access import PRIVATE, Access
from core.base.errors import InputError

USUAL_PORT = 8050


def listen(port: int | None, access: Access = PRIVATE) -> socket.socket:
    """With no port given, the usual one if it is free, or else any. Only a shared dashboard listens beyond loopback."""
    try:
        # Waitress's own socket would share a port that is in use on Windows.
        return socket.create_server(("0.0.0.0" if access.key else "127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0, access)
        raise InputError(f"Port {port}: {error.strerror}. Choose another with --port.") from None


def announce(port: int, token: str, ticket: str | None) -> None:
    """Print the owner's address and, given a one-use `ticket`, open a browser.

    The browser gets no token, since any account on the machine can read its command line.
    """
    address = f"http://127.0.0.1:{port}/?token="
    print(f"FaciesLab is at {address}{token} (Ctrl+C stops it)")
    print("That address opens all your studies: keep it to yourself.", flush=True)
    if ticket:
        threading.Thread(target=webbrowser.open, args=(address + ticket,), daemon=True).start()
