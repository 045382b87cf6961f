"""Work on many wells or files that keeps a count, for a page to show while it waits."""

import itertools
from collections.abc import Callable, Sequence
from typing import TypeVar

from core.base.threads import in_parallel

Item = TypeVar("Item")
Result = TypeVar("Result")

_under_way: dict[object, str] = {}


def with_count(doing: str, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """`in_parallel`, which `present_count` reports on in these words."""
    ticket, numbers = object(), itertools.count(1)

    def counted(item: Item) -> Result:
        _under_way[ticket] = f"{doing}: {next(numbers)} of {len(items)}"
        return work(item)

    try:
        return in_parallel(counted if len(items) > 1 else work, items)
    finally:
        _under_way.pop(ticket, None)


def present_count() -> str:
    """How far the latest work in this process is, such as "Reading the files: 7 of 90"; or ""."""
    return next(reversed(_under_way.copy().values()), "")
