"""Where `apply` does its tasks: on this machine's cores, or on a Dask cluster."""

import logging
import multiprocessing
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Protocol

from core.base import threads
from core.base.errors import InputError
from core.base.processes import follow_parent
from core.commands.apply.tasks import Task, perform

TASKS_PER_WORKER = 2
CLUSTER_PATIENCE_S = 15
CHECK_EVERY_S = 2


class Workers(Protocol):
    """Something that performs tasks."""

    def room(self) -> int:
        """How many tasks may be under way at once. Memory stays flat because no more than these exist.

        It is asked every few seconds, and refuses if no worker is left.
        """

    def submit(self, task: Task) -> Future[bytes]:
        """Start a task."""

    def result(self, future: Future[bytes], task: Task) -> bytes | None:
        """The finished task's packed outcome, or None if it kills the process that works on it."""


def _start_worker() -> None:
    """Keep to one core, since the others have workers too."""
    follow_parent()
    threads.CORES = 1


def _processes(count: int) -> ProcessPoolExecutor:
    # Windows waits on 61 processes at most.
    count = min(count, 61) if os.name == "nt" else count
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)


class _ThisProcess:
    def room(self) -> int:
        return 1

    def submit(self, task: Task) -> Future[bytes]:
        future = Future[bytes]()
        future.set_result(perform(task))
        return future

    def result(self, future: Future[bytes], task: Task) -> bytes | None:
        return future.result()


class _Cores:
    def __init__(self, count: int) -> None:
        self._count, self._pool = count, _processes(count)

    def room(self) -> int:
        return TASKS_PER_WORKER * self._count

    def submit(self, task: Task) -> Future[bytes]:
        try:
            return self._pool.submit(perform, task)
        except BrokenProcessPool:
            self._pool = _processes(self._count)
            return self._pool.submit(perform, task)

    def result(self, future: Future[bytes], task: Task) -> bytes | None:
        if not isinstance(future.exception(), BrokenProcessPool):
            return future.result()
        # One dead process fails every task under way. Trying each alone shows which was the cause.
        with _processes(1) as alone:
            again = alone.submit(perform, task)
            return None if isinstance(again.exception(), BrokenProcessPool) else again.result()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _perform_on_cluster(task: Task) -> bytes:
    """A cluster's workers are not our processes, so they have their own number of threads."""
    with threads.one_blas_thread():
        return perform(task)


class _Cluster:
    def __init__(self, address: str, stack: ExitStack) -> None:
        if not address.strip():
            raise InputError("--scheduler needs an address, such as tcp://HOST:8786.")
        try:
            import dask
            import distributed
        except ImportError:
            raise InputError("--scheduler needs Dask. Install it with: pip install 'facieslab[cluster]'") from None
        # A lost scheduler gets one message below, in place of Dask's pages of tracebacks.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        stack.enter_context(dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}))
        try:
            client = distributed.Client(address, timeout=CLUSTER_PATIENCE_S, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise InputError(
                f"--scheduler {address}: no Dask scheduler answers there. Check the address, such as tcp://HOST:8786."
            ) from None
        self._client, self._address = stack.enter_context(client), address
        self.room()
        self._executor, self._killed = client.get_executor(pure=False), distributed.KilledWorker

    def room(self) -> int:
        try:
            self._client.wait_for_workers(1, timeout=CLUSTER_PATIENCE_S)
            return TASKS_PER_WORKER * max(sum(self._client.nthreads().values()), 1)
        except TimeoutError:
            raise InputError(
                f"--scheduler {self._address}: it has no workers. Start some with `dask worker`, "
                "then run the same command to resume."
            ) from None
        except Exception as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> InputError:
        return InputError(
            f"--scheduler {self._address}: the cluster failed ({error!r}). Check that it is "
            "running and that its machines have FaciesLab installed, then run the same command to resume."
        )

    def submit(self, task: Task) -> Future[bytes]:
        files = {name: file.read_bytes() if isinstance(file, Path) else file for name, file in task.files.items()}
        return self._executor.submit(_perform_on_cluster, replace(task, files=dict(files)))

    def result(self, future: Future[bytes], task: Task) -> bytes | None:
        try:
            return future.result()
        except self._killed:
            return None
        except InputError:
            raise
        except Exception as error:
            raise self._failure(error) from None


@contextmanager
def start_workers(scheduler: str | None, count: int | None = None) -> Iterator[Workers]:
    """A Dask cluster's workers or, with no address, `count` processes: by default one per core. None is forked."""
    with ExitStack() as stack:
        if scheduler is not None:
            yield _Cluster(scheduler, stack)
        elif count == 1:
            yield _ThisProcess()
        else:
            cores = _Cores(count or threads.CORES)
            stack.callback(cores.close)
            yield cores


def perform_all(workers: Workers, tasks: Iterable[tuple[str, Task]], done: Callable[[str, bytes | None], None]) -> None:
    """Perform keyed tasks, a few at a time, and hand over each outcome as it arrives."""
    waiting, running = iter(tasks), dict[Future[bytes], tuple[str, Task]]()
    while True:
        for key, task in islice(waiting, max(workers.room() - len(running), 0)):
            running[workers.submit(task)] = key, task
        if not running:
            return
        for future in wait(running, CHECK_EVERY_S, FIRST_COMPLETED).done:
            key, task = running.pop(future)
            done(key, workers.result(future, task))
