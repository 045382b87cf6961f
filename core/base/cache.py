"""Results kept by the content of their inputs and the code's version: in memory, and on disk without pickle."""

import functools
import hashlib
import inspect
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace
from typing import Any, ParamSpec, TypeVar, cast, get_type_hints
from weakref import WeakValueDictionary

import cachetools
import diskcache
import msgspec
import numpy as np
import xxhash
from cachetools import LRUCache

from core.base.arrays import Bools, Floats, Ints
from core.base.cache_database import DISK_FAULTS, open_database
from core.base.cache_memory import Held, Memory
from core.base.disk import private_folder
from core.base.packing import Packed, bytes_of, is_array, plain, unpacked
from core.base.threads import check_cancelled

T = TypeVar("T")
P = ParamSpec("P")

INLINE_BYTES = 2**15
HANDED_OVER = "handed over"
SLOW_S, SLOW_BYTES_PER_S = 0.5, 10**7
"""A `quick` result that took this long, or came at less than this rate, is written to disk like any other."""
HANDING_BYTES_PER_S = 2 * 10**8
"""A worker hands over a `quick` result unless it came faster than this, when it is as soon worked out again."""


_waiting: ContextVar[Callable[[], AbstractContextManager[Any]]] = ContextVar("waiting", default=nullcontext)


@contextmanager
def while_waiting(context: Callable[[], AbstractContextManager[Any]]) -> Iterator[None]:
    """Within this block, any wait for a result that another thread is computing happens inside `context()`."""
    token = _waiting.set(context)
    try:
        yield
    finally:
        _waiting.reset(token)


class Keyed:
    """A large value whose `key` is a hash of its content, and stands for it among a cached function's arguments."""

    key: str


@dataclass(frozen=True)
class Observer:
    """A callback through which a cached function reports progress. It is no part of the key."""

    tell: Callable[[int], None]


_in_use: ContextVar["Cache | None"] = ContextVar("cache", default=None)
_signature = functools.cache(inspect.signature)


def full_name(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"


@functools.cache
def result_type(function: Callable[..., Any]) -> Any:
    """The type that a function declares it returns, against which a stored result is decoded."""
    declared = get_type_hints(function)["return"]
    return np.ndarray if declared in (Floats, Ints, Bools) else declared


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """Keep a pure function's results, under all its arguments, whenever a cache is `in_use`."""

    @functools.wraps(function)
    def through_cache(*args: P.args, **named: P.kwargs) -> T:
        cache = _in_use.get()
        return function(*args, **named) if cache is None else cache.call(function, *args, **named)

    return through_cache


def _hashed(value: Any) -> Any:
    """What stands for a value in a hash. A large array's own hash spares a copy of its bytes."""
    if not is_array(value):
        return plain(value)
    data = bytes_of(value)
    return value.dtype.str, value.shape, xxhash.xxh3_128_hexdigest(data) if value.nbytes > INLINE_BYTES else data


def digest(*inputs: Any) -> str:
    """A hash of the content of settings, arrays and plain values."""
    return xxhash.xxh3_128_hexdigest(msgspec.msgpack.encode(inputs, enc_hook=_hashed))


def recent(count: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep a pure function's last results in memory, by the content of its arguments. It is for small, quick ones."""

    def key(*args: Any, **named: Any) -> str:
        return digest([type(each).__name__ for each in args], args, named)

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        return cast(Callable[P, T], cachetools.cached(LRUCache(count), key, threading.Lock())(function))

    return decorate


def file_hash(path: Path) -> str:
    """A hash of a file's bytes."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, xxhash.xxh3_128).hexdigest()


@functools.lru_cache(maxsize=8192)
def _hash_when(path: Path, *_changes_with_content: int) -> str:
    return file_hash(path)


def content_hash(path: Path) -> str:
    """The `file_hash`, worked out again only once the file has changed."""
    status = path.stat()
    return _hash_when(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@functools.cache
def code_version() -> str:
    """A hash of the engine's source and of the versions of the libraries that compute for it."""
    # Windows orders paths otherwise, and Git there ends lines with CRLF. Neither makes it another release.
    paths = sorted(Path(__file__).parents[1].rglob("*.*"), key=lambda path: path.parts)
    sources = [path.read_text("utf-8") for path in paths if path.suffix in (".py", ".toml")]
    libraries = ("numpy", "scipy", "pandas", "scikit-learn", "chardet", "dlisio", "python-calamine")
    return digest(sources, [version(name) for name in libraries])


def _identity(argument: Any) -> Any:
    if isinstance(argument, Keyed):
        return argument.key
    return None if isinstance(argument, Cache | Observer) else argument


def _key(stage: str, inputs: Any) -> str:
    return f"{stage}:{digest(code_version(), inputs)}"


class Cache:
    """Compute each result once, however many threads ask for it. With no usable folder, results stay in memory.

    Results are shared between callers: never write to their arrays.
    """

    def __init__(self, folder: Path | None = None, *, in_worker: bool = False) -> None:
        self._in_worker = in_worker
        self._memory = Memory()
        self._guard = threading.Lock()
        self._computing: WeakValueDictionary[str, Any] = WeakValueDictionary()
        self._disk = None if folder is None else open_database(folder)
        self.folder = None if self._disk is None else Path(self._disk.directory).resolve()

    def __reduce__(self) -> tuple[Callable[[Path | None], "Cache"], tuple[Path | None]]:
        """Sent to a worker, it is that worker's cache on the same folder."""
        return _workers_cache, (self.folder,)

    def call(self, function: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """The result of a pure function, kept under all its arguments."""
        function = inspect.unwrap(function)
        return self.call_by(lambda: function(*args, **named), function, *args, **named)

    def call_by(self, shortcut: Callable[[], T], function: Callable[P, T], /, *args: P.args, **named: P.kwargs) -> T:
        """As `call`, where `shortcut()` is a quicker way to that very result."""
        given = _signature(function).bind(*args, **named).arguments
        inputs = {name: _identity(value) for name, value in given.items()}
        return self.get(full_name(function), inputs, result_type(function), shortcut)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Within this block, `cached` functions keep their results here."""
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    def get(self, stage: str, inputs: Any, kind: type[T], compute: Callable[[], T], *, quick: bool = False) -> T:
        """The result for these inputs. Only `call` and the engine use this, since they derive the inputs.

        A `quick` result is large for the little time that it takes. It goes to disk only when memory is full.
        """
        key = _key(stage, inputs)
        with self._guard:
            if held := self._memory.get(key):
                return held.result
            lock = self._computing.setdefault(key, threading.RLock())
        if not lock.acquire(blocking=False):
            with _waiting.get()():
                lock.acquire()
        try:
            with self._guard:
                if held := self._memory.get(key):
                    return held.result
            check_cancelled()
            with self.in_use():
                held = self._read(key, kind) or self._computed(key, compute, quick)
            with self._guard:
                dropped = self._memory.add(key, held)
        finally:
            lock.release()
        for other, each in dropped:
            if not each.on_disk:
                self._write(other, Packed(each.result))
        return held.result

    def find(self, stage: str, inputs: Any, kind: type[T]) -> T | None:
        """The result for these inputs, if it is in memory or on disk."""
        key = _key(stage, inputs)
        with self._guard:
            held = self._memory.get(key)
        held = held or self._read(key, kind)
        return held.result if held else None

    def holds(self, stage: str, inputs: Any) -> bool:
        """Whether this result is in memory, so that `get` would give it at once."""
        key = _key(stage, inputs)
        with self._guard:
            return self._memory.get(key) is not None

    def clear(self) -> None:
        """Forget every result, and leave no trace of one in the database's free pages or its log."""
        with self._guard:
            self._memory = Memory()
        if self._disk is not None:
            with suppress(*DISK_FAULTS):
                self._disk.clear(retry=True)
                with closing(sqlite3.connect(Path(self._disk.directory, diskcache.core.DBNAME))) as database:
                    database.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")

    def forget_handed_over(self) -> None:
        """Remove the quick results that workers wrote only so that this process could read them."""
        if self._disk is not None:
            with suppress(*DISK_FAULTS):
                self._disk.evict(HANDED_OVER, retry=True)

    def close(self) -> None:
        """Close this thread's connection to the disk."""
        if self._disk is not None:
            self._disk.close()

    def _computed(self, key: str, compute: Callable[[], Any], quick: bool) -> Held:
        start = time.thread_time()
        packed = Packed(result := compute())
        seconds = time.thread_time() - start
        lasting = not quick or seconds >= min(SLOW_S, packed.size / SLOW_BYTES_PER_S)
        on_disk = lasting or (self._in_worker and seconds >= packed.size / HANDING_BYTES_PER_S)
        if on_disk:
            self._write(key, packed, None if lasting else HANDED_OVER)
        return Held.of(result, packed, on_disk=on_disk)

    def _read(self, key: str, kind: type) -> Held | None:
        if self._disk is not None:
            with suppress(*DISK_FAULTS, msgspec.DecodeError):
                if isinstance(stored := self._disk.get(key), bytes):
                    result: Any = unpacked(stored, kind)
                    return Held.of(result, Packed(result), on_disk=True)
        return None

    def _write(self, key: str, packed: Packed, tag: str | None = None) -> None:
        if self._disk is not None:
            with suppress(*DISK_FAULTS):
                # The folder may have been deleted, and diskcache would make it again readable by everyone.
                private_folder(Path(self._disk.directory))
                pieces = packed.pieces()
                if packed.size > INLINE_BYTES:
                    self._disk.set(key, SimpleNamespace(read=lambda _: next(pieces, b"")), read=True, tag=tag)
                else:
                    self._disk.set(key, b"".join(pieces), tag=tag)


@functools.lru_cache(maxsize=1)
def _workers_cache(folder: Path | None) -> Cache:
    return Cache(folder, in_worker=True)
