"""A corrected version of a file that a study uses: recognising one, and putting it in the old one's place."""

from pathlib import Path

import numpy as np

from core.base.disk import base_name
from core.base.errors import InputError
from core.base.notes import Note
from core.files.contents import Contents, Kind
from core.files.read import NO_ANSWERS, read_file
from core.study.edits import files_of
from core.study.schema import Study
from core.wells.names import mention, same_well
from core.workspace.inbox import Waiting


def _read(study: Study, root: Path, path: str, kind: Kind, like: str) -> Contents:
    return read_file(root / path, kind, study.imports.get(like, NO_ANSWERS), path)


def _well_names(study: Study, root: Path, path: str, kind: Kind, like: str) -> list[str]:
    try:
        return [well.name for well in _read(study, root, path, kind, like).wells if well.name]
    except InputError:
        return []


def as_correction(study: Study, root: Path, file: Waiting) -> Waiting:
    """The file, marked as replacing the one in use that has its name, unless it is plainly of another well."""
    in_use = files_of(study)
    if any(path == file.path for path, _ in in_use):
        return file
    for (old, kind), users in in_use.items():
        if base_name(old).casefold() == base_name(file.path).casefold():
            names, before = (_well_names(study, root, path, kind, old) for path in (file.path, old))
            by_folder = {name for name in study.names if mention(file.folder, name) == 2}
            same = not names or any(same_well(name, other) for name in names for other in (*before, *users))
            if same and (not by_folder or by_folder & set(users)):
                return file.model_copy(update={"kind": kind, "replaces": old})
    return file


def with_file_updated(study: Study, root: Path, old: str, new: str) -> Study:
    """The study and its scenarios with a new file in an old one's place, and the same answers about it."""
    for path, kind in files_of(study):
        if path == old:
            _read(study, root, new, kind, old)
    return study.with_paths(lambda path: new if path == old else path)


def warnings_about(study: Study, root: Path, old: str, new: str, kind: Kind) -> list[Note]:
    """Warnings about a new version of a file, such as that it is cut short or cannot be read."""
    try:
        return [note for note in _read(study, root, new, kind, old).notes if note.severity == "warning"]
    except InputError as error:
        return [error.note]


def what_differs(study: Study, root: Path, old: str, new: str, kind: Kind) -> str:
    """A sentence on how two versions of a well's logs differ, or "" for another kind of file or an unreadable one."""
    try:
        versions = [_read(study, root, path, kind, old).wells for path in (old, new)] if kind == "logs" else []
    except InputError:
        return ""
    if [len(wells) for wells in versions] != [1, 1]:
        return ""
    before, after = (wells[0].logs for wells in versions)
    _, rows, new_rows = np.intersect1d(before.depth_m, after.depth_m, return_indices=True)
    changed = [
        name
        for name, curve in after.curves.items()
        if (was := before.curves.get(name))
        and (was.unit != curve.unit or not np.array_equal(was.values[rows], curve.values[new_rows], equal_nan=True))
    ]
    parts = {
        "Changed": changed,
        "New": [name for name in after.curves if name not in before.curves],
        "Gone": [name for name in before.curves if name not in after.curves],
    }
    said = [f"{title}: {', '.join(names)}." for title, names in parts.items() if names]
    if not np.array_equal(before.depth_m, after.depth_m):
        said.append(f"Its depths differ: {len(after.depth_m):,} rows, where there were {len(before.depth_m):,}.")
    return " ".join(said) or "Its curves are the same as before."
