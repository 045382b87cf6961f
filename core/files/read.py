"""The one entry point for reading a file."""

import re
from pathlib import Path

import lasio
import numpy as np
import pandas as pd

from core.errors import InputError
from core.files.contents import Answers, Contents, Kind
from core.wells.seismic import Checkshot, Layers, Walkaway
from core.wells.units import factor_between
from core.wells.well import NO_LOGS, Curve, CurveSet, Intervals, Survey, Well

NO_ANSWERS = Answers()


def read_file(path: Path, kind: Kind | None = None, answers: Answers = NO_ANSWERS) -> Contents:
    """What a file holds. With no `kind`, it is worked out from the content."""
    if not path.is_file():
        raise InputError(f"{path}: there is no such file. Check the path.")
    if path.suffix.lower() == ".las":
        with path.open(encoding="utf-8", errors="replace") as stream:
            las = lasio.read(stream, mnemonic_case="preserve")
        depth = las.curves[0].data * (factor_between(las.curves[0].unit, "m") or 1)
        order = np.argsort(depth)
        curves = {c.mnemonic: Curve(c.mnemonic, c.unit.strip("_"), c.data[order], c.descr) for c in las.curves[1:]}
        name, identifier = (str(las.well[key].value) if key in las.well else "" for key in ("WELL", "UWI"))
        name = identifier if identifier and name.startswith(identifier) else name
        return Contents("logs", (Well(name, CurveSet(depth[order], curves)),))
    table = pd.read_csv(path)
    kind = kind or ("vsp" if "time_s" in table else "logs")
    named = [column for column in table if column.lower() in ("well", "wlbname")]
    groups = [(str(n), t.drop(columns=named)) for n, t in table.groupby(named[0])] if named else [("", table)]
    return Contents(kind, tuple(_well(name, rows, kind) for name, rows in groups))


def _well(name: str, table: pd.DataFrame, kind: Kind) -> Well:
    def column(pattern: str) -> np.ndarray:
        found = [each for each in table if re.search(pattern, each, re.I)]
        return table[found[0]].to_numpy(float) if found else np.full(len(table), np.nan)

    if kind in ("core", "tops"):
        top, base = column("top|start|depth"), column("base|bottom|end")
        base = np.where(np.isnan(base), np.r_[top[1:], np.inf], base)
        labels = table.select_dtypes(exclude="number").iloc[:, 0].astype(str).to_numpy()
        keep = [i for i in np.argsort(top, kind="stable") if labels[i] != "nc"]
        beds = Intervals(top[keep], base[keep], tuple(labels[keep]))
        return Well(name, NO_LOGS, core=beds) if kind == "core" else Well(name, NO_LOGS, tops=beds)
    depth = column("depth|^md|top")
    if kind == "survey":
        return Well(name, NO_LOGS, survey=Survey(depth, column("inc"), column("azi")))
    if kind == "velocity_model":
        layers = Layers(depth, column("vp"), column("vs"), column("delta"), column("^eta"))
        return Well(name, NO_LOGS, velocity_model=layers)
    if kind == "vsp" and "offset_m" in table:
        shots = tuple(table["shot"].astype(str))
        return Well(name, NO_LOGS, walkaway=Walkaway(shots, column("offset"), depth, column("time"), column("incl")))
    if kind == "vsp" and np.isfinite(column("time_s|owt")).any():
        return Well(name, NO_LOGS, checkshot=Checkshot(depth, column("time_s|owt")))
    numbers = table.apply(pd.to_numeric, errors="coerce").replace([-999.0, -999.25], np.nan)
    keep_rows = np.isfinite(numbers.iloc[:, 0].to_numpy(float))
    curves = {each: Curve(each, "", numbers[each].to_numpy(float)[keep_rows]) for each in numbers.columns[1:]}
    logs = CurveSet(numbers.iloc[:, 0].to_numpy(float)[keep_rows], curves)
    return Well(name, NO_LOGS, vsp_attributes=logs) if kind == "vsp" else Well(name, logs)
