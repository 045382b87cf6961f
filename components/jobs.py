"""Long work on the app's own threads: shared between tabs, dropped when outdated, and paused for a user's click."""

import functools
import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from core.clustering.base import Cancel
from core.clustering.pool import cancellable
from core.errors import Cancelled, InputError

ABANDONED_S = 15.0
"""Work that no tab has asked after for this long is dropped: its page was closed."""

LONGEST_PAUSE_S = 0.5
KEPT_JOBS = 64


@dataclass(frozen=True)
class Progress:
    """What a job has yielded so far. `problem` says why it stopped short, if it did."""

    items: list[Any]
    done: bool
    problem: str = ""


@dataclass
class _Job:
    items: list[Any] = field(default_factory=list)
    finished: threading.Event = field(default_factory=threading.Event)
    problem: str = ""
    followers: dict[tuple[str, str], float] = field(default_factory=dict)
    dropped: bool = False


class Jobs:
    """Each job has a thread, so that one person's long job never queues another's."""

    def __init__(self) -> None:
        self._jobs: dict[tuple[str, str], _Job] = {}
        self._state = threading.Condition()
        self._waiting_users = 0

    @contextmanager
    def foreground(self) -> Iterator[None]:
        """Mark work that a user is waiting for. Jobs pause at their next check until it is done."""
        with self._state:
            self._waiting_users += 1
        try:
            yield
        finally:
            with self._state:
                self._waiting_users -= 1
                self._state.notify_all()

    def follow(
        self, tab: str, slot: str, key: str, produce: Callable[[Cancel], Iterable[Any]], wait_s: float = 0
    ) -> Progress:
        """Start the job with this key unless it is running or done, and report on it, waiting up to `wait_s`.

        A tab follows one job in each `slot`; asking for another key drops the last, unless another tab follows it.
        `produce` yields results, and should call the function that it is given often: it says whether to stop.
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

    def leave(self, tab: str, slot: str) -> None:
        """Stop following whatever job the tab has in this slot."""
        with self._state:
            for job in self._jobs.values():
                job.followers.pop((tab, slot), None)

    def _unwanted(self, job: _Job) -> bool:
        with self._state:
            self._state.wait_for(lambda: not self._waiting_users, LONGEST_PAUSE_S)
            job.dropped |= all(time.monotonic() - asked > ABANDONED_S for asked in job.followers.values())
            return job.dropped

    def _run(self, job: _Job, produce: Callable[[Cancel], Iterable[Any]]) -> None:
        unwanted = functools.partial(self._unwanted, job)
        try:
            with cancellable(unwanted):
                for item in () if unwanted() else produce(unwanted):
                    job.items.append(item)
                    if unwanted():
                        break
        except Cancelled:
            job.dropped = True
        except InputError as error:
            job.problem = str(error)
        except Exception:
            logging.getLogger(__name__).exception("A background job failed")
            job.problem = "This failed unexpectedly. The terminal that runs FaciesLab has the details."
        finally:
            job.finished.set()
