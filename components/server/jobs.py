"""Long work on the app's own threads: shared between tabs, dropped when outdated, and paused for a user's click."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from core.base.cache import while_waiting
from core.base.errors import Cancelled, InputError
from core.base.notes import Note
from core.base.threads import Cancel, cancellable, check_cancelled, never

ABANDONED_S = 15.0
"""Work that no tab has polled for this long is dropped: its page was closed."""

LONGEST_PAUSE_S = 1.0
"""Background work gives way to a request for this long, so that one person's long wait stalls nobody else."""

KEPT_JOBS = 64


@dataclass(frozen=True)
class Progress:
    """What a job has yielded so far. `problem` says why it stopped short, if it did."""

    items: list[Any]
    done: bool
    problem: Note | None = None


@dataclass
class _Job:
    items: list[Any] = field(default_factory=list)
    finished: threading.Event = field(default_factory=threading.Event)
    problem: Note | None = None
    followers: dict[tuple[str, str], float] = field(default_factory=dict)
    dropped: bool = False


class Jobs:
    """Each job has a thread, so that one person's long job never queues another's."""

    def __init__(self) -> None:
        self._jobs: dict[tuple[str, str], _Job] = {}
        self._state = threading.Condition()
        self._running: dict[object, float] = {}
        self._latest: LRUCache[tuple[str, str], int] = LRUCache(4096)

    @contextmanager
    def _counted(self, request: object, since: float | None) -> Iterator[None]:
        """Within this block the request counts as running since that time or, with None, as not running."""

        def count(start: float | None) -> None:
            with self._state:
                self._running.pop(request, None)
                self._running.update({} if start is None else {request: start})
                self._state.notify_all()

        before = self._running.get(request)
        count(since)
        try:
            yield
        finally:
            count(before)

    @contextmanager
    def foreground(self, unwanted: Cancel = never) -> Iterator[None]:
        """Work that a user is waiting for. Background work pauses for it, unless it is waiting on that very work."""
        request = object()
        with (
            self._counted(request, time.monotonic()),
            while_waiting(lambda: self._counted(request, None)),
            cancellable(unwanted),
        ):
            yield

    @contextmanager
    def drawing(self, unwanted: Cancel, *, urgent: bool) -> Iterator[None]:
        """A panel's work. If `urgent`, it starts in the foreground. Once it has proved slow, it is background work."""
        start = time.monotonic()

        def test() -> bool:
            return self._give_way(unwanted) if time.monotonic() - start > LONGEST_PAUSE_S else unwanted()

        with self.foreground(test) if urgent else cancellable(test):
            yield

    @contextmanager
    def background(self, unwanted: Cancel) -> Iterator[None]:
        """Work that gives way to the foreground at each of its checks."""
        with cancellable(lambda: self._give_way(unwanted)):
            check_cancelled()
            yield

    def _give_way(self, unwanted: Cancel) -> bool:
        with self._state:
            while not unwanted():
                left = max(self._running.values(), default=-math.inf) + LONGEST_PAUSE_S - time.monotonic()
                if left <= 0:
                    return False
                self._state.wait(left)
        return True

    def follow(
        self, tab: str, slot: str, key: str, produce: Callable[[], Iterable[Any]], wait_s: float = 0
    ) -> Progress:
        """Start the job with this key unless it is running or done, and report on it, waiting up to `wait_s`.

        A tab follows one job in each `slot`; asking for another key drops the last, unless another tab follows it.
        `produce` yields results. It is stopped between them, and wherever it calls `check_cancelled`.
        """
        with self._state:
            for other in self._jobs.values():
                other.followers.pop((tab, slot), None)
            job = self._jobs.pop((slot, key), None)
            fresh = job is None or job.dropped
            job = job if job and not fresh else _Job()
            self._jobs[slot, key] = job
            job.followers[tab, slot] = time.monotonic()
            for old in list(self._jobs)[:-KEPT_JOBS]:
                if self._jobs[old].finished.is_set():
                    del self._jobs[old]
        if fresh:
            threading.Thread(target=self._run, args=(job, produce), daemon=True, name=slot).start()
        done = job.finished.wait(wait_s) and not job.dropped
        return Progress(list(job.items), done, job.problem)

    def overtaken(self, tab: str, panel: str, revision: int, *others: str) -> Cancel:
        """Note a panel's request, and return a test of whether it or one of the `others` has had a later one."""
        with self._state:
            self._latest[tab, panel] = max(revision, self._latest.get((tab, panel), 0))

        def test() -> bool:
            with self._state:
                return any(self._latest.get((tab, each), 0) > revision for each in (panel, *others))

        return test

    def _run(self, job: _Job, produce: Callable[[], Iterable[Any]]) -> None:
        def abandoned() -> bool:
            job.dropped |= all(time.monotonic() - asked > ABANDONED_S for asked in job.followers.values())
            return job.dropped

        try:
            with self.background(abandoned):
                for item in produce():
                    job.items.append(item)
                    check_cancelled()
        except Cancelled:
            job.dropped = True
        except InputError as error:
            job.problem = error.note
        except Exception:
            logging.getLogger(__name__).exception("A background job failed")
            job.problem = Note.of("This failed unexpectedly. The terminal that runs FaciesLab has the details.")
        finally:
            job.finished.set()
