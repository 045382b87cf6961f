"""Labelling more wells with a saved model."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from core.base.threads import one_blas_thread
from core.commands.apply import command
from core.commands.results_folder import results_in
from facieslab.folders import Scratch
from facieslab.study import PathLike, Study

_TEXT = dict.fromkeys(("well", "name", "lithology", "zone"), "str")


def _read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, dtype=_TEXT, encoding="utf-8-sig", keep_default_na=False, na_values=[""])


def apply_model(
    model: PathLike, wells: Study | PathLike | Sequence[PathLike], out: PathLike | None = None
) -> dict[str, pd.DataFrame]:
    """Label wells as `facieslab apply` does, in this process. A well that cannot be labelled gives a warning.

    Parameters
    ----------
    model
        A model.json, from `Study.save_model`, `facieslab run` or the Export menu.
    wells
        Log files, tables and folders; or a study, of which only the wells are used.
    out
        A folder in which to keep all that the command writes.

    Returns
    -------
    Each table by its file's name, such as "facies" and "beds". Depths are in metres.
    """
    scratch = Scratch()
    if isinstance(wells, Study):
        wells.save(listed := scratch.path / "wells.toml")
        wells = listed
    paths = [Path(each) for each in ([wells] if isinstance(wells, str | os.PathLike) else wells)]
    folder = Path(out) if out else scratch.path / "results"
    with one_blas_thread():
        done = command.apply_model(Path(model), paths, folder, jobs=1)
    for line in (*done.notes, *done.problems):
        warnings.warn(line, stacklevel=2)
    return {path.stem: _read(path) for path in sorted(results_in(folder)) if path.suffix == ".csv"}
