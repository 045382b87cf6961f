"""The study that a dashboard starts on: the saved work on the files named, even if they have changed since."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from core.base.cache import digest, file_hash
from core.base.disk import base_name, write_whole
from core.base.errors import InputError
from core.study.schema import Study
from core.workspace.archives import holds_study
from core.workspace.inbox import Waiting
from core.workspace.library import Library, Saved
from core.workspace.versions import Versions

RESUMED = "Carrying on from your saved work. Studies lists the rest, and can start afresh."
EDITED = "The study file has changed, so this is a new study. Your work on its earlier form is under Studies."


class Origin(msgspec.Struct):
    """What was last named to open a study: a hash of the paths, one of the study file if any, and the files' copies."""

    paths: str = ""
    settings: str = ""
    files: set[str] = set()


def _origin_of(versions: Versions) -> Origin:
    try:
        return msgspec.json.decode((versions.folder / "origin.json").read_bytes(), type=Origin)
    except (OSError, msgspec.DecodeError):
        return Origin()


def _layout(study: Study) -> list[tuple[str | None, list[tuple[str, str]]]]:
    return [(entry.name, [(kind, base_name(path)) for kind, path in entry.files()]) for entry in study.wells]


class Start:
    """`study` is what the paths that were `named` give today."""

    def __init__(self, library: Library, study: Study, named: Sequence[Path] = (), *, demo: bool = False) -> None:
        self._library, self._study, self._demo = library, study, demo
        studies = [file_hash(path) for path in named if path.suffix.lower() == ".toml" or holds_study(path)]
        self._origin = Origin(digest(sorted(str(path.resolve()) for path in named)), "".join(studies), study.paths())
        self._edited = False
        with library.servers.turn():
            self.id = self._find().id if named else library.resume(study, demo=demo).id

    def _find(self) -> Saved:
        library, saved = self._library, None
        origins = {each.id: _origin_of(library.versions(each.id)) for each in library.listing()}
        begun = library.begun_as(self._study)
        if not begun and all(origin.paths != self._origin.paths for origin in origins.values()):
            origins |= {key: self._likely_origin(key) for key, origin in origins.items() if not origin.paths}
        earlier = {key: origin for key, origin in origins.items() if origin.paths == self._origin.paths}
        alike = (key for key, origin in earlier.items() if origin.settings == self._origin.settings)
        if found := begun or next(alike, None):
            with suppress(InputError):
                saved = library.open(found)
        self._edited = bool(earlier) and not found
        saved = saved or library.resume(self._study)
        known = origins.get(saved.id, Origin())
        if _origin_of(library.versions(saved.id)) != self._origin:
            if changed := known.files and self._origin.files - known.files - saved.study.paths():
                saved = self._offer(saved, changed)
            write_whole(library.versions(saved.id).folder / "origin.json", msgspec.json.encode(self._origin))
        return saved

    def _likely_origin(self, study_id: str) -> Origin:
        """For a study with no record of its paths: today's, if it began with the same wells in files of the same names.

        A well that is only called after its file, such as logs.csv, could be any.
        """
        began, today = self._library.versions(study_id).began_as(), self._study
        if began is None or _layout(began) != _layout(today):
            return Origin()
        told = began.paths() & today.paths() or all(each.name != Path(each.logs[0]).stem for each in today.wells)
        same = began.with_paths(base_name) == today.with_paths(base_name)
        if told and (same or not self._origin.settings):
            return Origin(self._origin.paths, self._origin.settings, began.paths())
        return Origin()

    def _offer(self, saved: Saved, changed: set[str]) -> Saved:
        """Put new and changed files in the inbox, for the user to decide on."""
        in_use = {path: {entry.id} for entry in saved.study.wells for _, path in entry.files()}
        wells = {path: {entry.id} for entry in self._study.wells for _, path in entry.files()}
        kinds = {path: kind for entry in self._study.wells for kind, path in entry.files()}
        for path in sorted(changed & kinds.keys()):
            namesakes = [old for old in in_use if base_name(old) == base_name(path) and old not in self._origin.files]
            old = max(namesakes, key=lambda each: in_use[each] == wells[path], default="")
            problem = "" if old else "it is new since FaciesLab last started. Choose its well to add it."
            saved.inbox.add([Waiting(path=path, kind=kinds[path], replaces=old, problem=problem)])
        return self._library.write(saved.id, saved.study, saved.inbox)

    def open(self) -> tuple[Saved, str]:
        """The study's latest version, and what to tell the user of it. If it was deleted, the most recent other."""
        try:
            saved = self._library.open(self.id)
        except InputError:
            for other in self._library.listing():
                with suppress(InputError):
                    return self._library.open(other.id), ""
            saved = self._library.resume(self._study, demo=self._demo)
            self.id = saved.id
        if saved.study != self._study:
            return saved, RESUMED
        return saved, EDITED if self._edited else ""
