"""One saved study's folder.

`study.toml` is the latest state, and `versions` holds earlier ones too, each under a hash of its text. So a damaged
file shows itself, and no save destroys another.
"""

import hashlib
import re
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from core.base.disk import private_folder, write_whole
from core.base.errors import InputError
from core.migrations.studies import as_begun_today
from core.study.schema import Study
from core.study.toml import LARGEST_STUDY_BYTES, parse_toml, read_study_bytes, study_text
from core.workspace.inbox import Inbox

RECENT_VERSIONS = 200
DAYS_KEPT = 60
"""The last version of a day is kept for this many of the days on which the study was changed."""
VERSION = re.compile(r"[0-9a-f]{12}")
CONTENT_HASH = re.compile(rb"[0-9a-f]{24}(?=/)")
INBOX_LINE = b"# inbox: "
TOO_LARGE = f"A study may be {LARGEST_STUDY_BYTES // 2**20} MB at most. Remove a scenario, or split the study."


@dataclass(frozen=True)
class Trail:
    """The versions that Undo and Redo lead to, the nearest last."""

    past: list[str] = field(default_factory=list)
    future: list[str] = field(default_factory=list)
    present: str = ""


def version_of(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:12]


def saved_text(study: Study, inbox: Inbox | None = None) -> bytes:
    """A study file, with the inbox as a comment on its first line. One too large to read again is refused."""
    first = INBOX_LINE + inbox.model_dump_json().encode() + b"\n" if inbox and inbox != Inbox() else b""
    text = first.replace(b"\x7f", b"\\u007f") + study_text(study).encode()
    if len(text) > LARGEST_STUDY_BYTES:
        raise InputError(TOO_LARGE)
    return text


def file_hashes(text: bytes) -> set[str]:
    """The hashes of the kept files that a saved text names."""
    return {found.decode() for found in CONTENT_HASH.findall(text)}


class Versions:
    """The caller holds the library's lock."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.head = folder, folder / "study.toml"
        self.first = folder.name.rpartition("-")[2]

    def path(self, version: str) -> Path:
        return self.folder / "versions" / f"{version if VERSION.fullmatch(version) else '-'}.toml"

    def exists(self) -> bool:
        return self.head.exists() or any(self.folder.glob("versions/*.toml"))

    def is_whole(self, version: str) -> bool:
        return self.path(version).is_file() and version_of(self.path(version).read_bytes()) == version

    def _newest_first(self) -> list[tuple[float, str]]:
        return sorted(((path.stat().st_mtime, path.stem) for path in self.folder.glob("versions/*.toml")), reverse=True)

    def latest(self) -> Path:
        """The file of the latest state: `study.toml` or, if that is damaged, the newest version that is whole."""
        text = self.head.read_bytes() if self.head.is_file() else b""
        if self.path(version_of(text)).is_file():
            return self.head
        newest = next((self.path(each) for _, each in self._newest_first() if self.is_whole(each)), None)
        # A file cut short between two tables is still valid. One that was edited by hand is taken as it is.
        if newest and not newest.read_bytes().startswith(text):
            with suppress(InputError):
                if as_begun_today(parse_toml(text, self.head.name)):
                    return self.head
        return newest or self.head

    def read(self, path: Path) -> tuple[str, dict[str, Any], Inbox]:
        """The version in one of the folder's files, its study's tables, and its inbox."""
        text, inbox = read_study_bytes(path), Inbox()
        if text.startswith(INBOX_LINE):
            with suppress(ValueError):
                inbox = Inbox.model_validate_json(text.partition(b"\n")[0].removeprefix(INBOX_LINE))
        return version_of(text), parse_toml(text, path.name), inbox

    def began_as(self) -> Study | None:
        """The study's first version, in the present format; None if that is not kept."""
        with suppress(InputError):
            return as_begun_today(self.read(self.path(self.first))[1])
        return None

    def _note_files(self, text: bytes) -> None:
        if not file_hashes(text) <= (known := self._listed_files()):
            self._list_files(known | file_hashes(text))

    def borrow(self, original: "Versions", version: str) -> None:
        """Take over a version of the study that this is a copy of, with its date."""
        self._note_files(original.path(version).read_bytes())
        shutil.copy2(original.path(version), self.path(version))

    def write(self, text: bytes, trail: Trail | None = None) -> str:
        """Save this text as the latest version, and prune old ones."""
        version = version_of(text)
        private_folder(private_folder(self.folder) / "versions")
        self._note_files(text)
        write_whole(self.path(version), text)
        write_whole(self.head, text)
        # The study is saved by now, and the browser must hear so.
        with suppress(OSError):
            if trail:
                steps = Trail(trail.past[-RECENT_VERSIONS:], trail.future[-RECENT_VERSIONS:], version)
                write_whole(self.folder / "undo.json", msgspec.json.encode(steps))
            self._prune(version)
        return version

    def files(self) -> set[str]:
        """The hashes of all the files that the study has ever named."""
        return self._listed_files() | file_hashes(self.head.read_bytes() if self.head.is_file() else b"")

    def _listed_files(self) -> set[str]:
        """The file hashes in `files.json`, which saves reading every version. It is rebuilt if it is missing."""
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode((self.folder / "files.json").read_bytes(), type=set[str])
        hashes = {each for path in self.folder.rglob("*.toml") for each in file_hashes(path.read_bytes())}
        if hashes:
            with suppress(OSError):
                self._list_files(hashes)
        return hashes

    def _list_files(self, hashes: set[str]) -> None:
        write_whole(self.folder / "files.json", msgspec.json.encode(hashes))

    def _saved_trail(self) -> Trail:
        try:
            return msgspec.json.decode((self.folder / "undo.json").read_bytes(), type=Trail)
        except (OSError, msgspec.DecodeError):
            return Trail()

    def trail(self, version: str, *, latest: bool) -> Trail:
        """Where Undo and Redo lead from a version."""
        saved = self._saved_trail()
        steps, future = [*saved.past, saved.present], list[str]()
        if version == saved.present:
            steps, future = saved.past, saved.future
        elif not latest:
            steps = steps[: steps.index(version)] if version in steps else []
        past, future = ([each for each in side if self.path(each).is_file()] for side in (steps, future))
        return Trail(past, future, version)

    def keep_for_link(self, version: str) -> None:
        """Mark this version so that it is never pruned."""
        if self.path(version).is_file():
            self.path(version).with_suffix(".linked").touch(0o600)

    def _prune(self, latest: str) -> None:
        versions = self._newest_first()
        trail, last_of_day = self._saved_trail(), dict[date, str]()
        for time, version in versions:
            last_of_day.setdefault(date.fromtimestamp(time), version)
        kept = {latest, self.first, trail.present, *trail.past, *trail.future, *list(last_of_day.values())[:DAYS_KEPT]}
        for _, version in versions[RECENT_VERSIONS:]:
            if version not in kept and not self.path(version).with_suffix(".linked").exists():
                self.path(version).unlink()
