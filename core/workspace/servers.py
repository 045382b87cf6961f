"""Several dashboards on one home: they take turns to change it, and each knows whether it is alone."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from core.base.disk import private_folder


class Servers:
    """This dashboard among the others. Its own lock is held until the process ends, however it ends."""

    def __init__(self, home: Path) -> None:
        self._folder = private_folder(home / "running")
        self._threads = threading.RLock()
        self._processes = FileLock(self._folder / "turn", mode=0o600, thread_local=False)
        self._own = FileLock(self._folder / f"{secrets.token_hex(6)}.lock", mode=0o600, thread_local=False)
        with self.turn():
            self._own.acquire()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Within this block no other thread or dashboard reads or changes the saved studies."""
        with self._threads, self._processes:
            yield

    def alone(self) -> bool:
        """Whether no other dashboard is running. That holds until the `turn` ends."""
        for path in set(self._folder.glob("*.lock")) - {Path(self._own.lock_file)}:
            try:
                with FileLock(path, blocking=False):
                    pass
            except Timeout:
                return False
            path.unlink(missing_ok=True)
        return True
