"""Saved studies."""

import re
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from core.base.disk import private_folder
from core.base.errors import InputError
from core.migrations.studies import load_study
from core.study.schema import Study
from core.study.toml import parse_toml
from core.workspace.inbox import Inbox, use
from core.workspace.servers import Servers
from core.workspace.store import FileStore
from core.workspace.versions import Trail, Versions, file_hashes, saved_text, version_of

DEMO_PREFIX = "demo-"
NAME = re.compile(r"[a-z0-9-]{1,80}")


@dataclass(frozen=True)
class Saved:
    """One version of a saved study.

    It is `superseded` if there is a later one, and `recovered` if it stands in for a latest state that was damaged.
    """

    id: str
    version: str
    study: Study
    inbox: Inbox = field(default_factory=Inbox)
    trail: Trail = field(default_factory=Trail, compare=False)
    superseded: bool = False
    recovered: bool = False


@dataclass(frozen=True)
class Listed:
    """A saved study as a list shows it."""

    id: str
    title: str
    wells: int
    saved: datetime


def _prefix(demo: bool) -> str:
    return DEMO_PREFIX if demo else ""


class Shelf:
    """A folder of saved studies, which can name the files of one store."""

    def __init__(self, root: Path, files: FileStore, servers: Servers) -> None:
        self.root, self.files, self.servers = private_folder(root), files, servers

    def versions(self, study_id: str) -> Versions:
        if not NAME.fullmatch(study_id):
            raise InputError("This link does not name a saved study. Choose one under Studies.")
        return Versions(self.root / study_id)

    def every(self) -> list[Versions]:
        """Each study's folder."""
        return [each for each in map(Versions, self.root.iterdir()) if each.exists()]

    def named_files(self) -> set[str]:
        """The hashes of the files that any study names."""
        with self.servers.turn():
            return {file for each in self.every() for file in each.files()}

    def write(self, study_id: str, study: Study, inbox: Inbox | None = None, trail: Trail | None = None) -> Saved:
        """Save a study under this id, whatever is there."""
        inbox = inbox or Inbox()
        text = saved_text(self.files.confine(study), self.files.confine_inbox(inbox))
        with self.servers.turn():
            return Saved(study_id, self.versions(study_id).write(text, trail), study, inbox)

    def create(self, study: Study, inbox: Inbox | None = None, *, demo: bool = False) -> Saved:
        """Save a new study."""
        return self.write(_prefix(demo) + secrets.token_hex(6), study, inbox)

    def begun_as(self, study: Study, *, demo: bool = False) -> str | None:
        """The study whose first version equals this one."""
        text = saved_text(study)
        if self.versions(study_id := _prefix(demo) + version_of(text)).exists():
            return study_id
        for each in self.every():
            with suppress(OSError):
                first = each.path(each.first)
                alike = each.folder.name.startswith(DEMO_PREFIX) == demo
                if alike and file_hashes(first.read_bytes()) == file_hashes(text) and each.began_as() == study:
                    return each.folder.name
        return None

    def resume(self, study: Study, *, demo: bool = False) -> Saved:
        """The saved work that began as this very study, or else a new study. A restart thus carries on."""
        with self.servers.turn():
            if not (found := self.begun_as(study, demo=demo)):
                return self.write(_prefix(demo) + version_of(saved_text(study)), study)
            with suppress(InputError):
                return self.open(found)
            return self.create(study, demo=demo)

    def open(self, study_id: str, version: str | None = None) -> Saved:
        """A version of a study, by default the latest."""
        versions = self.versions(study_id)
        with self.servers.turn():
            if not versions.exists():
                raise InputError("That study is not saved here, or has been deleted. Choose one under Studies.")
            path = latest = versions.latest()
            if version is not None and not (path.is_file() and version_of(path.read_bytes()) == version):
                if not versions.is_whole(version):
                    raise InputError("That version of the study is no longer kept.")
                path = versions.path(version)
            found, tables, inbox = versions.read(path)
            trail, recovered = versions.trail(found, latest=path == latest), path == latest != versions.head
            opened = load_study(tables, path.name, self.files.root, self.files.confine)
            for file, kind, doubt in opened.doubts:
                inbox.explain(use(file, kind), doubt, doubtful=True)
            if opened.migrated and path == latest:
                # A migration can be slow, so its result is kept. On a full disk the study opens all the same.
                with suppress(OSError):
                    found = self.write(study_id, opened.study, inbox, trail).version
            return Saved(study_id, found, opened.study, inbox, trail, path != latest, recovered)

    def save(
        self, study_id: str, based_on: str, study: Study, inbox: Inbox | None = None, trail: Trail | None = None
    ) -> Saved:
        """Save over the version that the change began from. If it was changed or deleted since, save a copy."""
        with self.servers.turn():
            versions = self.versions(study_id)
            latest = versions.latest()
            if latest.is_file() and version_of(latest.read_bytes()) in (based_on, version_of(saved_text(study, inbox))):
                return self.write(study_id, study, inbox, trail)
            copy = self._copy(study_id, study, inbox, trail)
            for step in filter(versions.is_whole, {*trail.past, *trail.future} if trail else ()):
                self.versions(copy.id).borrow(versions, step)
            return copy

    def _copy(self, study_id: str, study: Study, inbox: Inbox | None, trail: Trail | None = None) -> Saved:
        """A copy keeps the prefix of its original's id, which marks a demo or the study that a guest was shown."""
        titled = study.model_copy(update={"title": f"{study.title[:190]} (copy)"})
        return self.write("".join(study_id.rpartition("-")[:2]) + secrets.token_hex(6), titled, inbox, trail)

    def duplicate(self, study_id: str) -> Saved:
        saved = self.open(study_id)
        return self._copy(study_id, saved.study, saved.inbox)

    def rename(self, study_id: str, title: str) -> Saved:
        with self.servers.turn():
            saved = self.open(study_id)
            return self.write(study_id, saved.study.updated({"title": title}), saved.inbox)

    def delete(self, study_id: str) -> None:
        with self.servers.turn():
            shutil.rmtree(self.versions(study_id).folder, ignore_errors=True)

    def listing(self) -> list[Listed]:
        """The saved studies, the most recently saved first. One that this release cannot open is still listed."""
        listed = []
        with self.servers.turn():
            for each in self.every():
                latest = each.latest()
                try:
                    data = parse_toml(latest.read_bytes(), latest.name)
                except (OSError, InputError):
                    data = {}
                saved = datetime.fromtimestamp((latest if latest.exists() else each.folder).stat().st_mtime)
                title = data.get("title", "") if "wells" in data else "Damaged study"
                listed.append(Listed(each.folder.name, title, len(data.get("wells", ())), saved))
        return sorted(listed, key=lambda each: each.saved, reverse=True)


class Library(Shelf):
    """The owner's studies, in a home that also holds their files and the copies that guests were given."""

    def __init__(self, home: Path) -> None:
        super().__init__(private_folder(home) / "studies", FileStore(home / "files"), Servers(home))
        self.guests = private_folder(home / "guests")

    def delete(self, study_id: str) -> None:
        """Guests' copies go too, and so do the files that no other study names."""
        with self.servers.turn():
            own = self.versions(study_id).files()
            super().delete(study_id)
            for copy in self.guests.glob(f"*/{study_id}-*"):
                shutil.rmtree(copy, ignore_errors=True)
            self.files.remove(own - self.named_files())

    def sweep(self) -> bool:
        """Remove the files that no study names, and say whether that could be done.

        Nothing is removed while another dashboard runs, since it may have been given files that it has yet to save.
        """
        with self.servers.turn():
            if alone := self.servers.alone():
                self.files.keep_only(self.named_files())
            return alone
