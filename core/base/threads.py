"""The one pool of threads for numeric work, and the way such work learns that it is no longer wanted.

numpy releases the interpreter while it computes, so threads use every core. Work is cut into pieces whose size
does not depend on the number of cores, and BLAS keeps to one thread, so every machine adds in the same order.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from typing import TypeVar

from core.base import libraries
from core.base.errors import Cancelled

Item = TypeVar("Item")
Result = TypeVar("Result")


def never() -> bool:
    """The `cancelled` of work that is always wanted."""
    return False


Cancel = Callable[[], bool]

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_pool = ThreadPoolExecutor(max(CORES - 1, 1), thread_name_prefix="numeric")
_cancelled: ContextVar[Cancel] = ContextVar("cancelled", default=never)


@contextmanager
def cancellable(cancelled: Cancel) -> Iterator[None]:
    """Within this block, numeric work raises `Cancelled` soon after `cancelled()` turns true."""
    token = _cancelled.set(cancelled)
    try:
        yield
    finally:
        _cancelled.reset(token)


def check_cancelled() -> None:
    """Raise `Cancelled` if the enclosing `cancellable` block is no longer wanted."""
    if _cancelled.get()():
        raise Cancelled


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`work` on each item, on all cores, with the results in order.

    The calling thread works too, and never waits for a helper that has not started. So calls may nest, and a
    request from the user is not queued behind a scan.
    """
    waiting = deque((index, partial(work, item)) for index, item in enumerate(items))
    results: dict[int, Result] = {}
    guard = threading.Lock()

    def drain() -> None:
        try:
            while True:
                with guard:
                    if not waiting:
                        return
                    index, task = waiting.popleft()
                check_cancelled()
                results[index] = task()
        finally:
            with guard:
                waiting.clear()

    try:
        helpers = [_pool.submit(copy_context().run, drain) for _ in range(min(CORES, len(waiting)) - 1)]
    except RuntimeError:
        # The pool takes no work once the program is ending.
        raise Cancelled from None
    try:
        drain()
    finally:
        started = [helper for helper in helpers if not helper.cancel()]
        wait(started)
    for helper in started:
        helper.result()
    # A helper that never started stays in the pool's queue for a while, and must keep no arrays alive.
    return [results.pop(index) for index in range(len(results))]


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Keep BLAS to one thread within this block, in a process that is not ours, such as a notebook's."""
    from threadpoolctl import threadpool_limits

    # SciPy brings its own BLAS, which can be limited only once it is loaded.
    _ = libraries.linalg.solve
    with threadpool_limits(1, user_api="blas"):
        yield


def blocks(count: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` that cover `count` rows.

    >>> blocks(5, 3)
    [slice(0, 3, None), slice(3, 5, None)]
    """
    size = max(size, 1)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
