"""Work on many wells or files that keeps a count, for a page to show while it waits."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

_under_way: dict[object, tuple[str, int, Collection[object]]] = {}


@contextmanager
def counting(doing: str, total: int, done: Collection[object]) -> Iterator[None]:
    """Within this block, `present_count` gives these words and the size that `done` has reached."""
    _under_way[ticket := object()] = doing, total, done
    try:
        yield
    finally:
        del _under_way[ticket]


def present_count() -> str:
    """How far the latest work in this process is, such as "Reading the files: 7 of 90"; or ""."""
    counts = [f"{doing}: {len(done)} of {total}" for doing, total, done in _under_way.copy().values() if total > 1]
    return counts[-1] if counts else ""
