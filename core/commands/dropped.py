"""From dropped files, folders and archives to the studies and data files in them."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

import msgspec

from core.base.errors import InputError
from core.base.text import listed
from core.commands.apply.find_wells import SUFFIXES
from core.commands.results_folder import LIST, Written
from core.files.photos import images
from core.files.read import may_hold_well_data
from core.study.sorting import Sorted, sort_files
from core.wells.names import mention
from core.workspace.archives import ARCHIVE_SUFFIXES, holds_study, is_archive, lists_wells, read_archive
from core.workspace.store import FileStore

TAKEN_FROM_FOLDERS = (*SUFFIXES, *images.SUFFIXES, ".toml", LIST)
SENT_FROM_FOLDERS = (*TAKEN_FROM_FOLDERS, *ARCHIVE_SUFFIXES)
UNOPENED_ARCHIVES = (".7z", ".rar")


@dataclass(frozen=True)
class Dropped:
    """A file by its path among all that was dropped, and its copy in the store, or "" if none was made."""

    path: str
    reference: str

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)


@dataclass
class Drop:
    """What a drop held. `problems` are of archives that could not be opened, and `notes` of what was skipped."""

    studies: list[Dropped] = field(default_factory=list)
    data: list[Dropped] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def _is_hidden(path: str) -> bool:
    parts = PurePosixPath(path.removesuffix(LIST)).parts
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in parts)


def _is_wanted(path: str) -> bool:
    return path.lower().endswith(TAKEN_FROM_FOLDERS) and not _is_hidden(path)


def _is_of_another_program(file: Dropped, store: FileStore) -> bool:
    """Whether a TOML or JSON file in a folder is neither a study nor a log."""
    if not (file.folder and file.reference):
        return False
    if not file.path.lower().endswith(".toml"):
        return not may_hold_well_data(store.path(file.reference))
    with store.path(file.reference).open("rb") as stream:
        return not lists_wells(stream)


def _without_results(files: list[Dropped], store: FileStore) -> list[Dropped]:
    """FaciesLab's own results are not data. Their LAS files would be spliced into the wells that they came from."""
    lists = [each for each in files if each.path.endswith(LIST)]
    results = {each.path for each in lists}
    for each in lists:
        with suppress(InputError, msgspec.DecodeError):
            written = msgspec.json.decode(store.path(each.reference).read_bytes(), type=Written)
            results |= {posixpath.join(each.folder, name) for name in written.files}
    return [each for each in files if each.path not in results]


def unpack(dropped: Iterable[Dropped], store: FileStore) -> Drop:
    """Open the plain archives, and tell studies from data. One archive that cannot be opened stops nothing else."""
    drop, files = Drop(), list[Dropped]()
    for each in dropped:
        try:
            if each.path.lower().endswith(UNOPENED_ARCHIVES):
                raise InputError("only zip, tar and gzip archives are opened. Unpack it first.", file=each.path)
            if not (each.reference and is_archive(each.path)):
                files.append(each)
            elif holds_study(archive := store.path(each.reference)):
                drop.studies.append(each)
            else:
                inside = read_archive(archive, store, _is_wanted).items()
                folder = each.folder if len(inside) == 1 and each.path.endswith(".gz") else each.path
                files += [Dropped(posixpath.join(folder, path.lstrip("/")), copy) for path, copy in inside]
        except InputError as error:
            drop.problems.append(str(error))
    files = [each for each in _without_results(files, store) if not (each.folder and _is_hidden(each.path))]
    files = [replace(each, reference="") if _is_of_another_program(each, store) else each for each in files]
    for each in files:
        if each.reference:
            (drop.studies if each.path.lower().endswith(".toml") else drop.data).append(each)
    passed = [each.path for each in files if not each.reference]
    if packed := [path for path in passed if path.lower().endswith((*ARCHIVE_SUFFIXES, *UNOPENED_ARCHIVES))]:
        drop.problems.append(f"An archive inside another is not opened: {listed(packed, 6)}. Unpack it, and drop that.")
    if others := {PurePosixPath(path).suffix.lower() or "no extension" for path in passed if path not in packed}:
        drop.notes.append(f"Files of other types were skipped ({', '.join(sorted(others)[:12])}).")
    return drop


def named_apart(files: Iterable[Dropped], store: FileStore) -> dict[str, str]:
    """Each file's reference, with the name of its folder. Files of one name get their folder's in front of it."""
    files = list(files)
    names = Counter(posixpath.basename(each.path).casefold() for each in files)
    found = {}
    for each in files:
        name, folder = posixpath.basename(each.path), posixpath.basename(each.folder)
        folder = folder.partition(".")[0] if is_archive(folder) else folder
        shared = folder and names[name.casefold()] > 1
        found[store.keep(store.path(each.reference), f"{folder} {name}") if shared else each.reference] = folder
    return found


def placed_by_folder(result: Sorted, folders: Mapping[str, str], root: Path) -> Sorted:
    """Give each table that names no well to the well that its folder is named after, if that has no such table."""
    study, files = result.study, []
    for placed in result.files:
        if study and placed.kind not in (None, "logs") and not placed.wells and not placed.question:
            path, kind = placed.path, placed.kind or "logs"
            wells = [name for name in study.names if mention(folders.get(path, ""), name) == 2]
            if len(wells) == 1:
                again = sort_files([path], root, study, kinds={path: kind}, well=wells[0], yielding=[path])
                if again.files[0].wells == (wells[0],):
                    study, placed = again.study, replace(again.files[0], reason="Its folder is named after the well.")
                elif again.files[0].question:
                    placed = again.files[0]
        files.append(placed)
    return Sorted(study, tuple(files))
