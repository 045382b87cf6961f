"""Drawing many wells' pages on all cores. Matplotlib holds the interpreter while it draws, so threads would not help.

The processes are loky's. They are not forked and, unlike the standard library's, do not run the user's script again.
"""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TypeVar

import psutil

from core.base import threads

Result = TypeVar("Result")

SECONDS_PER_WORKER = 3.0
"""A process takes a second or two to start, so each must have at least this much drawing to do."""
MOST_WORKERS = 8


def _start_worker(parent_id: int) -> None:
    """Leave Ctrl+C to the parent, and do not outlive it."""

    def leave_with_parent() -> None:
        try:
            psutil.Process(parent_id).wait()
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()


def drawn_in_workers(jobs: Iterable[Callable[[], Result]], expected_s: float) -> Iterator[Result]:
    """The result of each job, in order. Jobs are taken a few at a time, so memory does not grow with their number.

    Parameters
    ----------
    jobs
        They can be pickled, and need no engine.
    expected_s
        Roughly how long all of them take on one core. Short work is done in this process.
    """
    count = min(threads.CORES, MOST_WORKERS, int(expected_s / SECONDS_PER_WORKER))
    if count < 2:
        yield from (job() for job in jobs)
        return
    from joblib.externals.loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, initializer=_start_worker, initargs=(os.getpid(),))
    running = deque[Future[Result]]()
    try:
        for job in jobs:
            threads.check_cancelled()
            running.append(pool.submit(job))
            if len(running) > 2 * count:
                yield running.popleft().result()
        yield from (each.result() for each in running)
    finally:
        pool.shutdown(kill_workers=True)
