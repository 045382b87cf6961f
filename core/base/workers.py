"""Other processes that share a basin's wells with this one. Threads cannot: a well is too many small steps of NumPy.

They hand back no result. They fill the cache on disk or write files, and whatever one fails at is done here instead.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from core.base import threads
from core.base.cache import Cache, code_version
from core.base.errors import InputError
from core.base.processes import ONE_BLAS_THREAD, long_imports
from core.base.progress import counting

Item = TypeVar("Item")

MOST_WORKERS = 3
"""Each holds its own copy of the study's features."""
WORTH_STARTING_S, WORTH_SHARING_S = 1.2, 0.1
"""How much work must be left for a worker to be started, and for one that is running to be used."""
FEWEST_TO_SHARE = 2
IDLE_S = 20
START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class _Worker:
    """One process, which is started when first needed and ends by itself when idle, or when this one does."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = threading.Lock()

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def is_worth(self, left_s: float) -> bool:
        return left_s > (WORTH_SHARING_S if self.running else WORTH_STARTING_S)

    def _ask(self, *request: Any) -> bool:
        """Whether the worker did it."""
        with suppress(OSError, ValueError):
            if (process := self._process) and process.stdin and process.stdout:
                pickle.dump((code_version(), *request), process.stdin)
                process.stdin.flush()
                return process.stdout.read(1) == b"y"
        return False

    def ready_for(self, task: bytes) -> bool:
        """Wait until it has started, and has imported what the task needs."""
        with self._turn, suppress(OSError):
            if not self.running:
                self.stop()
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", START, *sys.path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | ONE_BLAS_THREAD,
                )
            return self._ask(task, [])
        return False

    def did(self, task: bytes, item: Any) -> bool:
        with self._turn:
            return self._ask(task, [item])

    def stop(self) -> None:
        if process := self._process:
            with suppress(OSError), process:
                process.kill()


_workers = [_Worker() for _ in range(MOST_WORKERS)]
_folders_used: set[Path] = set()


@atexit.register
def stop_workers() -> None:
    """End the workers, and remove from disk what they put there only to hand it over."""
    for worker in _workers:
        worker.stop()
    while _folders_used:
        if (folder := _folders_used.pop()).exists():
            Cache(folder).forget_handed_over()


class _Lanes:
    """The items, dealt out in turn. So each process gets the same wells every time, and has them in its memory."""

    def __init__(self, count: int, lanes: int) -> None:
        self._lanes, self._guard = [deque(range(lane, count, lanes)) for lane in range(lanes)], threading.Lock()

    def take(self, lane: int) -> int | None:
        """The lane's next place or, once it has none, the last of the longest lane."""
        with self._guard:
            own, longest = self._lanes[lane], max(self._lanes, key=len)
            return own.popleft() if own else longest.pop() if longest else None

    def close(self) -> None:
        with self._guard:
            for lane in self._lanes:
                lane.clear()


def share_out(cache: Cache, doing: str, task: Callable[[Item], object], items: Sequence[Item]) -> None:
    """Do a task for each item, for the sake of what it leaves in the cache or in files. The task must pickle.

    `doing` is the words of its count.
    """
    workers = _workers[: threads.CORES - 1]
    lanes, done, times = _Lanes(len(items), len(workers) + 1), set[int](), list[float]()

    def do(place: int) -> None:
        threads.check_cancelled()
        start = time.perf_counter()
        task(items[place])
        times.append(time.perf_counter() - start)
        done.add(place)

    def feed(worker: _Worker, lane: int, packed: bytes, busy: threading.Lock) -> None:
        if worker.ready_for(packed):
            with busy:
                while worker.running and (place := lanes.take(lane)) is not None:
                    if worker.did(packed, items[place]):
                        done.add(place)

    feeding: list[threading.Lock] = []
    with counting(doing, len(items), done):
        try:
            while (place := lanes.take(0)) is not None:
                do(place)
                # The first item also works out whatever all share, and the workers find that on disk.
                left_s = sum(times[1:]) / max(len(times) - 1, 1) * (len(items) - len(done))
                if cache.folder and workers and not feeding and workers[0].is_worth(left_s):
                    _folders_used.add(cache.folder)
                    for lane, worker in enumerate(workers, start=1):
                        feeding.append(threading.Lock())
                        arguments = worker, lane, pickle.dumps(task), feeding[-1]
                        threading.Thread(target=feed, args=arguments, daemon=True, name="feeder").start()
        finally:
            lanes.close()
            # A worker that is still starting is not waited for.
            for busy in feeding:
                with busy:
                    pass
        for place in sorted(set(range(len(items))) - done):
            do(place)


def _quietly(task: Callable[[Item], object], item: Item) -> None:
    with suppress(InputError):
        task(item)


def work_ahead(cache: Cache, doing: str, task: Callable[[Item], object], items: Sequence[Item]) -> None:
    """`share_out` a cached task. Refusals are left to whoever asks next, and so come in their usual order."""
    if len(items) > FEWEST_TO_SHARE:
        share_out(cache, doing, partial(_quietly, task), items)


@lru_cache(maxsize=2)
def _unpacked(task: bytes) -> Callable[[Any], object]:
    with long_imports():
        return pickle.loads(task)


def serve() -> None:
    """A worker's whole life. It reads only what the process that started it has written."""
    requests, answers, sys.stdout = SimpleQueue[Any](), sys.stdout.buffer, sys.stderr
    threads.CORES = 1

    def listen() -> None:
        with suppress(EOFError):
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    with suppress(Empty):
        while (request := requests.get(timeout=IDLE_S))[0] == code_version():
            try:
                task = _unpacked(request[1])
                for item in request[2]:
                    task(item)
                answers.write(b"y")
            except Exception:
                # The other process meets the same fault, and can report it.
                answers.write(b"n")
            answers.flush()
    os._exit(0)
