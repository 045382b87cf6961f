"""Files are parsed once, though sorting them reads each with no kind given and the engine then asks for a kind."""

from collections.abc import Callable

from core.base.cache import Cache
from core.files.contents import Answers, Contents, Kind


def read_once(
    cache: Cache, content_hash: str, asked: tuple[Kind | None, Answers, str], read: Callable[[], Contents]
) -> Contents:
    """The result of `read`, which is `read_file` of a file with this hash and with the further arguments `asked`."""
    kind, *others = asked

    def unless_guessed() -> Contents:
        guessed = cache.find("read", (content_hash, None, others), Contents) if kind else None
        return guessed if guessed and guessed.kind == kind else read()

    return cache.get("read", (content_hash, kind, others), Contents, unless_guessed, quick=True)
