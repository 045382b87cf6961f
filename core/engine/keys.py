"""The key of a piece of work: a hash of the part of the study that it reads, and of the bytes of that part's files."""

import weakref
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from core.base.cache import content_hash, digest
from core.base.errors import InputError
from core.engine.reads import Reads
from core.files.limits import check_size
from core.study.schema import Study, WellEntry

T = TypeVar("T")


def _one_well(study: Study, name: str) -> Study:
    """The study reduced to one well, with only that well's answers and steps."""
    entry = study.entry(name)
    own: dict[str, Any] = {"wells": (entry,)}
    own["imports"] = {path: study.imports[path] for _, path in entry.files() if path in study.imports}
    if "prepare" in vars(study):
        own["prepare"] = study.prepare.for_well(name)
    return study.model_copy(update=own)


@dataclass
class _Hashes:
    """The hash of each file, for the studies that are made of one tuple of wells."""

    wells: tuple[WellEntry, ...]
    by_path: dict[str, str] = field(default_factory=dict)


class Keys:
    """Each key is worked out once for a Study object, so a study of 200 wells is not hashed again for every well.

    A study and its unchecked copies keep the hashes that its files first had. `Engine.resolve` gives a new object.
    """

    def __init__(self, locate: Callable[[str], Path]) -> None:
        self._locate = locate
        self._known: dict[int, dict[Hashable, Any]] = {}
        self._hashes = weakref.WeakValueDictionary[int, _Hashes]()

    def _once(self, study: Study, name: Hashable, compute: Callable[[], T]) -> T:
        if id(study) not in self._known:
            weakref.finalize(study, self._known.pop, id(study), None)
        known = self._known.setdefault(id(study), {})
        if name not in known:
            known.setdefault(name, compute())
        return known[name]

    def _content(self, path: str) -> str:
        try:
            located = self._locate(path)
            check_size(path, located.stat().st_size)
            return content_hash(located)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or "not a valid path"
            raise InputError(
                f"{cause}. Check the path; in a study it is relative to the study file.", file=path
            ) from None

    def _files(self, study: Study) -> _Hashes:
        return self._once(study, "files", lambda: self._hashes.setdefault(id(study.wells), _Hashes(study.wells)))

    def _derived(self, study: Study, part: Study) -> Study:
        """A part of the study, which sees its files as the study does."""
        self._once(part, "files", lambda: self._files(study))
        return part

    def file(self, study: Study, path: str) -> str:
        """The hash of a file's bytes when this study, or the one that it is a part of, first asked."""
        hashes = self._files(study).by_path
        return hashes.get(path) or hashes.setdefault(path, self._content(path))

    def _readable(self, study: Study, path: str) -> str | None:
        """A file that is missing is refused where it is read, which concerns only the wells that name it."""
        with suppress(InputError):
            return self.file(study, path)
        return None

    def check_unchanged(self, study: Study, path: str) -> None:
        """Refuse a file that was saved again in mid-run, whose new values would be cached under its old hash."""
        if self._content(path) != self.file(study, path):
            raise InputError("the file changed while it was in use. Run this again.", file=path)

    def _about(self, study: Study, well: str | None) -> Study:
        if well is None:
            return study
        return self._once(study, ("well", well), lambda: self._derived(study, _one_well(study, well)))

    def _all_files(self, study: Study) -> str:
        paths = (path for entry in study.wells for _, path in entry.files())
        return self._once(study, "all files", lambda: digest([self._readable(study, path) for path in paths]))

    def key(self, study: Study, declared: Reads, well: str | None = None) -> str:
        """The key of the part of the study that is declared, for one well or for all."""
        about = self._about(study, well)

        def compute() -> str:
            return digest(declared.values_in(about), "wells.logs" in declared.paths and self._all_files(about))

        return self._once(about, ("key", declared), compute)

    def part(self, study: Study, declared: Reads, well: str | None = None) -> Study:
        """The part itself."""
        about = self._about(study, well)
        return self._once(about, ("part", declared), lambda: self._derived(study, declared.part_of(about)))
