"""From what is named on the command line, or dropped on the page, to a study."""

import posixpath
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from core.base.disk import base_name, stored_name
from core.base.errors import InputError
from core.base.text import listed
from core.commands.apply.find_wells import SUFFIXES, list_files
from core.commands.demo import paper_a, paper_b
from core.commands.dropped import Dropped, named_apart, placed_by_folder, unpack
from core.commands.remembered import with_remembered
from core.engine.engine import Engine
from core.files import public
from core.files.photos import images
from core.migrations.studies import load_study
from core.study.schema import FORMAT, Study, parse_study
from core.study.sorting import sort_files
from core.workspace.archives import holds_study
from core.workspace.bundle import is_bundle, member_key, read_bundle
from core.workspace.store import FileStore
from core.workspace.study_file import read_study, read_tables

DEMOS = {"a": paper_a.write, "b": paper_b.write}


def titled(study: Study, title: str = "") -> Study:
    """A resolved study with a title: its own, the one given, or one made of its wells' names."""
    return study.model_copy(update={"title": study.title or (title or listed(study.names, 1))[:200]})


def open_study_file(path: Path, store: FileStore, engine: Engine) -> Study:
    """A study file or bundle on this machine, with its data copied into the store."""
    study = read_bundle(path, store) if is_bundle(path) else store.adopt(read_study(path), path.parent)
    return titled(engine.resolve(study), path.stem)


def _demo_files(key: str) -> tuple[str, dict[str, bytes]]:
    """The name of a demo's study, and all its files by name."""
    with tempfile.TemporaryDirectory() as folder:
        study = DEMOS[key](Path(folder))
        return study.name, {each.name: each.read_bytes() for each in Path(folder).iterdir()}


def open_demo(key: str, store: FileStore, engine: Engine) -> Study:
    """A synthetic demo, written as ordinary files and opened like any other study."""
    if key not in DEMOS:
        raise InputError(f"There is no such demo. Choose from: {', '.join(DEMOS)}.")
    study, files = engine.cache.call(_demo_files, key)
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        return open_study_file(Path(folder, study), store, engine)


def open_dropped_study(study_file: Dropped, others: Sequence[Dropped], store: FileStore, engine: Engine) -> Study:
    """An uploaded study. Its paths are never followed: each is matched to a file uploaded with it."""
    copy = store.path(study_file.reference)
    if is_bundle(copy):
        return open_study_file(copy, store, engine)
    opened = load_study(read_tables(copy), copy.name, store.root, partial(_on_uploads, study_file, others))
    return titled(engine.resolve(opened.study), copy.stem)


def _on_uploads(study_file: Dropped, others: Sequence[Dropped], study: Study) -> Study:
    """The study with each of its paths replaced by the reference of a file that was uploaded with it."""
    source = base_name(study_file.reference)
    by_path = {each.path: each.reference for each in others}
    found = {path: by_path.get(member_key(posixpath.join(study_file.folder, path)), "") for path in study.paths()}
    # Files that are dropped one by one come without their folders.
    wanted = {path: stored_name(path).casefold() for path, reference in found.items() if not reference}
    unused = [reference for reference in dict.fromkeys(by_path.values()) if reference not in found.values()]
    by_name = {name: [each for each in unused if base_name(each).casefold() == name] for name in wanted.values()}
    if missing := sorted({base_name(path) for path, name in wanted.items() if not by_name[name]}):
        raise InputError(f"{source} needs {', '.join(missing)}. Drop the study and its files together.")
    if len(by_name) < len(wanted) or any(len(each) > 1 for each in by_name.values()):
        raise InputError(f"{source} names files that differ only in their folder. Drop the folder that holds all.")
    found |= {path: by_name[name][0] for path, name in wanted.items()}
    return study.with_paths(found.__getitem__)


def open_public_wells(store: FileStore, engine: Engine) -> Study:
    """Some public wells, downloaded now unless they were before, with their lithology as the core."""
    paths = public.download_public_wells(store.root.parent / "public")
    wells = [{"logs": store.keep(path), "core_curve": public.LITHOLOGY_CURVE} for path in paths]
    return engine.resolve(parse_study({"format": FORMAT, "title": public.TITLE, "wells": wells}))


def open_paths(paths: Sequence[Path], store: FileStore, engine: Engine, notes: list[str] | None = None) -> Study:
    """One study file or bundle, or any data files, folders and archives.

    A file that is named and cannot be used is refused. One in a folder or archive is left out, with a line in `notes`.
    """
    if any(path.suffix.lower() == ".toml" or holds_study(path) for path in paths):
        if len(paths) > 1:
            raise InputError("Give one study file by itself, or data files with no study.")
        return open_study_file(paths[0], store, engine)
    files, passed_over = list_files(paths, (*SUFFIXES, *images.SUFFIXES))
    names = [file.name if file in paths else f"{file.parent.resolve().name}/{file.name}" for file in files]
    drop = unpack(map(Dropped, names, store.keep_all(files)), store)
    if drop.studies and not drop.problems:
        return open_dropped_study(drop.studies[0], drop.data, store, engine)
    folders = named_apart(drop.data, store)
    result = sort_files(list(folders), store.root, folders=folders, cache=engine.cache)
    result = placed_by_folder(result, folders, store.root)
    refused = [placed.problem for placed in result.files if placed.problem and not folders[placed.path]]
    left_out = [placed.problem for placed in result.files if placed.problem and folders[placed.path]]
    if drop.problems or refused or result.study is None:
        nothing = "No well logs were found. Name log files, or a folder that holds some."
        raise InputError("\n".join([*drop.problems, *refused] or left_out) or nothing)
    if notes is not None:
        notes += [*passed_over, *drop.notes, *(f"Left out: {problem}" for problem in left_out)]
    return titled(engine.resolve(with_remembered(engine, store, result.study, None)))
