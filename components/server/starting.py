"""The order of a start: the address, then the page, and then the engine and the wells, while the browser loads.

Each step imports what it needs itself, since imports are most of the wait.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from components.server.access import PRIVATE, shared_access
from components.server.listening import announce, listen
from components.server.passes import new_token
from core.base.processes import long_imports
from core.workspace.home import home


def run_dashboard(files: Sequence[Path], port: int | None, *, browser: bool, share: bool) -> None:
    """Serve these files, or else the demo, until interrupted."""
    for path in files:
        # A mistyped name is refused before a browser is opened for it.
        path.stat()
    access, token = shared_access() if share else PRIVATE, new_token()
    listening = listen(port, access)
    port = listening.getsockname()[1]
    ticket = new_token() if browser else None
    announce(port, token, ticket)

    with long_imports():
        from components.server.serving import Front, serve

        front = Front(access)
        server = serve(front, listening)
        from components.server.factory import create_app
        from components.server.lab import Lab
        from core.base.disk import is_full
        from core.base.errors import InputError
        from core.commands.opening import open_demo, open_paths

    front.doing = "Reading the files" if files else "Making the synthetic demo"
    try:
        lab, notes = Lab(home(), token), list[str]()
    except OSError as error:
        remedy = "Make room there" if is_full(error) else "Set FACIESLAB_HOME to a folder that you can write to"
        raise InputError(f"Studies cannot be saved in {home()}: {error.strerror}. {remedy}.") from None
    store = lab.library.files
    study = open_paths(files, store, lab.engine, notes) if files else open_demo("a", store, lab.engine)
    app = create_app(lab, study, access, demo=not files, named=files)
    gate, start = app.server.extensions["gate"], app.server.extensions["start"]
    if ticket:
        gate.admit_once(ticket)
    front.open(app)
    if share:
        print("Each of these links gives a colleague a copy of this one study, until FaciesLab stops:")
        print(*(f"  {gate.shared_link(host, port, start.id, None)}" for host in access.network), sep="\n")
        print("The connection is not encrypted, so share only on a network that you trust.")
    print("".join(f"{note}\n" for note in notes), end="", flush=True)

    with suppress(KeyboardInterrupt):
        lab.work_ahead(start.open()[0].study)
        while True:
            # Unlike a wait for a thread, this hears Ctrl+C on Windows.
            time.sleep(3600)
    server.task_dispatcher.shutdown()
    lab.tidy()
