"""The dashboard's own copies of data files. Its studies can name these and nothing else on the machine."""

import functools
import hashlib
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from core.base.disk import base_name, disk_trouble, draft, is_full, private_folder, publish, stored_name
from core.base.errors import InputError
from core.base.threads import in_parallel
from core.files.limits import check_size
from core.study.schema import Study
from core.workspace.inbox import Inbox

CHUNK_BYTES = 2**20
REFERENCE = re.compile(r"[0-9a-f]{24}/(?!\.\.?$)[^/\\:\x00-\x1f]+")


def _hash_of(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:24]


@functools.lru_cache(maxsize=8192)
def _content_hash(path: Path, *_changes_with_content: int) -> str:
    return _hash_of(path)


def _is_whole(copy: Path) -> bool:
    if not copy.is_file():
        return False
    status = copy.stat()
    return _content_hash(copy, status.st_size, status.st_mtime_ns, status.st_ctime_ns) == copy.parent.name


def whole_copy(root: Path, reference: str) -> Path:
    """Where a kept file is, once it is known to have the bytes that it was added with."""
    if not _is_whole(root / reference):
        raise InputError(
            "FaciesLab's copy of this file is damaged or gone. Drop the file on the page again to repair it.",
            file=base_name(reference),
        )
    return root / reference


class FileStore:
    """Files under `root`, each known by a reference: a hash of its bytes, a slash, and its name."""

    def __init__(self, root: Path) -> None:
        self.root = private_folder(root)

    def receive(self, source: IO[bytes], name: str) -> str:
        """Keep a stream of bytes, a little at a time, and return its reference. It replaces a damaged copy."""
        content, size = hashlib.sha256(), 0
        with draft(self.root) as (stream, scratch):
            while chunk := source.read(CHUNK_BYTES):
                size += len(chunk)
                check_size(name, size)
                content.update(chunk)
                stream.write(chunk)
            reference = f"{content.hexdigest()[:24]}/{stored_name(name)}"
            target = self.root / reference
            if not _is_whole(target):
                private_folder(target.parent)
                publish(stream, scratch, target)
        return reference

    def _known(self, path: Path, name: str = "") -> str:
        """The reference of a file that is here already, or "". It needs no room, so saved work opens on a full disk."""
        with self._refusing(path):
            check_size(path.name, path.stat().st_size)
            reference = f"{_hash_of(path)}/{stored_name(name or path.name)}"
            return reference if _is_whole(self.root / reference) else ""

    def _copy(self, path: Path, name: str = "") -> str:
        with self._refusing(path), path.open("rb") as source:
            return self.receive(source, name or path.name)

    @contextmanager
    def _refusing(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if is_full(error):
                raise InputError(disk_trouble(error), file=self.root) from None
            raise InputError(f"{error.strerror}. Check the path.", file=path) from None

    def keep(self, path: Path, name: str = "") -> str:
        """Copy a file that the user named on the command line. Never pass it a path that came from a browser."""
        return self._known(path, name) or self._copy(path, name)

    def keep_all(self, paths: Sequence[Path]) -> list[str]:
        """`keep` each. They are hashed and copied side by side."""
        return in_parallel(self.keep, paths)

    def adopt(self, study: Study, folder: Path) -> Study:
        """Copy the files of a study whose paths are relative to `folder`, and point the study at the copies."""
        paths = sorted(study.paths())
        references = dict(zip(paths, self.keep_all([folder / path for path in paths]), strict=True))
        return study.with_paths(references.__getitem__)

    def path(self, reference: str) -> Path:
        """Where a kept file is. Anything but a reference is refused."""
        if not REFERENCE.fullmatch(reference):
            raise InputError(f"'{reference}' is not a file that was added to FaciesLab. Drop the file on the page.")
        return self.root / reference

    def confine(self, study: Study) -> Study:
        """The study itself, once it is known to name only references."""
        for reference in study.paths():
            self.path(reference)
        return study

    def confine_inbox(self, inbox: Inbox) -> Inbox:
        """The inbox itself, once it is known to name only references."""
        for file in inbox.waiting:
            self.path(file.path)
        return inbox

    def keep_only(self, hashes: set[str]) -> None:
        """Remove all other files."""
        self.remove({path.name for path in self.root.iterdir()} - hashes)

    def remove(self, hashes: set[str]) -> None:
        for path in [path for path in self.root.iterdir() if path.name in hashes]:
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)
