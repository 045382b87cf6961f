"""Where a command unpacks a bundle. The wells in it are confidential, so it goes even if the command is killed."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from core.base.cache import Cache
from core.base.disk import private_folder
from core.engine.engine import Engine
from core.study.schema import Study
from core.workspace.bundle import is_bundle, read_bundle
from core.workspace.home import home
from core.workspace.store import FileStore
from core.workspace.study_file import read_study

PREFIX = ".bundle-"
REMOVE_WHEN_ORPHANED = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


def sweep_scratch(parent: Path) -> None:
    """Remove the scratch folders that no command is using, as a power cut leaves them."""
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):
            # A command takes its lock before it unpacks anything.
            if any(path.is_dir() for path in folder.iterdir()):
                with FileLock(folder / "lock", blocking=False):
                    pass
                shutil.rmtree(folder)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """An empty private folder: in the home or, if that cannot be written, among the system's temporary files."""
    try:
        folder = Path(tempfile.mkdtemp(prefix=PREFIX, dir=private_folder(home())))
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix=PREFIX))
    sweep_scratch(folder.parent)
    with ExitStack() as stack:
        # Its input ends when this process does, however that happens.
        remover = [sys.executable, "-I", "-S", "-c", REMOVE_WHEN_ORPHANED, str(folder)]
        # It has a session of its own or, on Windows, a console, so neither Ctrl+C nor a closed terminal ends it.
        console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        stack.enter_context(
            subprocess.Popen(remover, stdin=subprocess.PIPE, start_new_session=True, creationflags=console)
        )
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        stack.enter_context(FileLock(folder / "lock"))
        yield private_folder(folder / "files")


def user_cache() -> Cache:
    """The cache in the user's home or, if that cannot be written, one in memory."""
    with suppress(OSError):
        private_folder(home())
    return Cache(home() / "cache")


@contextmanager
def study_to_run(path: Path) -> Iterator[tuple[Study, Engine]]:
    """A study file or bundle, not yet resolved, and an engine for it. The home need not be writable."""
    cache = user_cache()
    if not is_bundle(path):
        yield read_study(path), Engine(cache, path.parent)
        return
    with scratch_folder() as folder:
        yield read_bundle(path, FileStore(folder)), Engine(cache, folder)
