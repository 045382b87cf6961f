"""The user's private folder, and safe writing within it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from platformdirs import user_data_path


def home() -> Path:
    """The folder that holds the cache and saved studies. `FACIESLAB_HOME` moves it."""
    folder = os.environ.get("FACIESLAB_HOME")
    return Path(folder).expanduser().resolve() if folder else user_data_path("facieslab", appauthor=False)


def private_folder(path: Path) -> Path:
    """Make a folder that only its owner can read."""
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


@contextmanager
def draft(folder: Path) -> Iterator[tuple[IO[bytes], Path]]:
    """An open scratch file and its path, for `publish`. It is removed unless it was published."""
    handle, name = tempfile.mkstemp(dir=folder, prefix=".draft-")
    try:
        with os.fdopen(handle, "wb") as stream:
            yield stream, Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def publish(stream: IO[bytes], scratch: Path, target: Path) -> None:
    """Put a draft in place. A kill or power cut at any moment leaves the old file or the new one, whole."""
    stream.flush()
    os.fsync(stream.fileno())
    stream.close()
    scratch.replace(target)


def write_whole(target: Path, content: bytes) -> None:
    """Replace a file's content, all or nothing."""
    with draft(target.parent) as (stream, scratch):
        stream.write(content)
        publish(stream, scratch, target)
