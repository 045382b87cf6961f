"""Files are parsed once, though sorting them reads each with no kind given and the engine then asks for a kind."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from core.base.cache import Cache
from core.base.errors import InputError
from core.base.progress import with_count
from core.files.contents import Answers, Contents, Kind

Item = TypeVar("Item")


def read_once(
    cache: Cache, content_hash: str, asked: tuple[Kind | None, Answers, str], read: Callable[[], Contents]
) -> Contents:
    """The result of `read`, which is `read_file` of a file with this hash and with the further arguments `asked`."""
    kind, *others = asked

    def unless_guessed() -> Contents:
        guessed = cache.find("read", (content_hash, None, others), Contents) if kind else None
        return guessed if guessed and guessed.kind == kind else read()

    return cache.get("read", (content_hash, kind, others), Contents, unless_guessed, quick=True)


def read_ahead(read: Callable[[Item], object], items: Iterable[Item]) -> None:
    """Fill the cache on all cores. Refusals are left to whoever asks next, and so come in their usual order."""

    def quietly(item: Item) -> None:
        with suppress(InputError):
            read(item)

    with_count("Reading the files", quietly, list(items))
