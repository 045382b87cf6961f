"""Making a study from files, DataFrames or lasio objects."""

import os
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import lasio
import pandas as pd

from core.base.disk import stored_name
from core.base.errors import InputError
from core.commands.opening import open_demo, open_paths
from core.engine.engine import Engine
from core.files.kinds import KINDS
from core.study.schema import FORMAT, parse_study
from core.workspace.scratch import user_cache
from core.workspace.store import FileStore
from core.workspace.study_file import read_study
from facieslab.folders import Scratch
from facieslab.study import PathLike, Study

Data = Any
"""A path, a pandas DataFrame or a lasio.LASFile."""


def _workspace() -> tuple[Scratch, FileStore, Engine]:
    scratch = Scratch()
    return scratch, FileStore(scratch.path), Engine(user_cache(), scratch.path)


def open_study(source: PathLike | Sequence[PathLike]) -> Study:
    """Open a saved study, or make one of data files as the dashboard does when they are dropped on it.

    Parameters
    ----------
    source
        A study file or a bundle; or any log files, tables, folders and archives. A file in a folder that cannot be
        used is left out, with a warning.
    """
    paths = [Path(each) for each in ([source] if isinstance(source, str | os.PathLike) else source)]
    if len(paths) == 1 and paths[0].suffix.lower() == ".toml":
        engine = Engine(user_cache(), paths[0].resolve().parent)
        return Study(engine.resolve(read_study(paths[0])), engine)
    (scratch, store, engine), notes = _workspace(), list[str]()
    study = Study(open_paths(paths, store, engine, notes), engine, scratch)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return study


def demo(paper: str = "a") -> Study:
    """A synthetic demo: "a" is a well with a walkaway VSP, and "b" is a field of Miocene wells."""
    scratch, store, engine = _workspace()
    return Study(open_demo(paper, store, engine), engine, scratch)


def _writable(las: lasio.LASFile) -> lasio.LASFile:
    """A copy with the header lines that lasio's writer needs. That writer also changes the object that it writes."""
    copy = lasio.LASFile()
    for key in ("STRT", "STOP", "STEP"):
        copy.well[key].unit = ""
    for item in las.well:
        copy.well[item.mnemonic] = lasio.HeaderItem(item.original_mnemonic, item.unit, item.value, item.descr)
    for curve in las.curves:
        copy.append_curve(curve.original_mnemonic, curve.data, curve.unit, curve.descr, curve.value)
    copy.params = las.params
    return copy


def _as_file(data: Data, stem: str, folder: Path) -> str:
    """The path of some data. A DataFrame or a LASFile is written out, so that the same readers check everything."""
    if isinstance(data, str | os.PathLike):
        return Path(data).resolve().as_posix()
    folder = Path(tempfile.mkdtemp(dir=folder))
    if isinstance(data, pd.DataFrame):
        path, indexed = folder / stored_name(f"{stem}.csv"), data.index.name is not None
        if pd.api.types.is_float_dtype(data.index) and not indexed:
            data, indexed = data.rename_axis("depth"), True
        data.to_csv(path, index=indexed, encoding="utf-8")
    elif isinstance(data, lasio.LASFile):
        with (path := folder / stored_name(f"{stem}.las")).open("w", encoding="utf-8") as stream:
            _writable(data).write(stream, version=2.0, fmt="%.15g")
    else:
        raise InputError(f"{stem}: expected a path, a DataFrame or a lasio.LASFile, not {type(data).__name__}.")
    return path.as_posix()


def new_study(wells: Mapping[str, Data | Mapping[str, Any]], settings: Mapping[str, Any] | None = None) -> Study:
    """Make a study of data that is in files or in memory.

    Parameters
    ----------
    wells
        By each well's name, its logs; or the keys of its `[[wells]]` entry, such as
        ``{"logs": las, "core": beds, "role": "predict"}``. Wherever the study file takes a path, this also takes a
        DataFrame or a lasio.LASFile. A DataFrame is read as its CSV file would be, so a heading can give its unit,
        as in "Depth (ft)". Its index is read as a column if it has a name or holds floats.
    settings
        Further keys, as for `Study.updated`.
    """
    (scratch, _, engine), entries = _workspace(), []
    for name, given in wells.items():
        entry = dict(given) if isinstance(given, dict) else {"logs": given}
        for kind in KINDS.keys() & entry.keys():
            several = isinstance(entry[kind], list | tuple)
            files = [
                each | {"file": _as_file(each["file"], name, scratch.path)}
                if isinstance(each, dict)
                else _as_file(each, f"{name} {kind}", scratch.path)
                for each in (entry[kind] if several else [entry[kind]])
            ]
            entry[kind] = files if several else files[0]
        entries.append(entry | {"name": name})
    study = Study(engine.resolve(parse_study({"format": FORMAT, "wells": entries})), engine, scratch)
    return study.updated(settings or {})
