"""What sorting needs to know of a file."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.base.cache import Cache, content_hash, full_name
from core.files.contents import Answers, Contents, Kind
from core.files.read import read_file
from core.files.read_once import read_once
from core.files.tables.coded import lithology_curve
from core.files.tables.depth_fit import reach_of
from core.wells.well import Well

FileToRead = tuple[Path, Kind | None, Answers, str]
"""The arguments of `read_file`."""


class Outline(NamedTuple):
    """A file's contents, of whose logs only the end depths are kept; and each well's curve of lithology."""

    contents: Contents
    lithology: dict[str, str | None]


def _outline(contents: Contents) -> Outline:
    if contents.kind != "logs":
        return Outline(contents, {})
    ends = tuple(Well(each.name, reach_of(contents, each.logs), site=each.site) for each in contents.wells)
    return Outline(replace(contents, wells=ends), {each.name: lithology_curve(each.logs) for each in contents.wells})


def outline_of(cache: Cache | None, file: FileToRead) -> Outline:
    """The cache also keeps all that was read, for the engine."""
    path, read = file[0], partial(read_file, *file)
    with suppress(OSError):
        if cache and path.is_file():
            key = content_hash(path), file[1:]
            return cache.get(full_name(outline_of), key, Outline, lambda: _outline(read_once(cache, *key, read)))
    return _outline(read())
