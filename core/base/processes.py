"""Start-up settings for our own processes. It imports nothing slow."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

ONE_BLAS_THREAD = {"OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


@contextmanager
def long_imports() -> Iterator[None]:
    """Pause garbage collection during large imports, and freeze their objects so that no later pass scans them."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def follow_parent() -> None:
    """In a spawned process: leave Ctrl+C to the parent, and do not outlive it."""

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()


def limit_blas_threads() -> None:
    """Keep BLAS to one thread in this process and its children. `core.base.threads` says why.

    It must be called before NumPy is imported, and only by a program of ours: a notebook's settings are its own.
    """
    os.environ.update(ONE_BLAS_THREAD)
