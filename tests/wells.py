"""Synthetic wells with planted facies, written as ordinary files."""

import numpy as np
import pandas as pd

from core.base.cache import Cache
from core.engine.engine import Engine
from core.migrations.studies import load_study

ROCKS = {
    "sandstone": {"GR": 30, "RHOB": 2.2, "NPHI": 0.18, "DTC": 85, "RDEP": 40},
    "limestone": {"GR": 55, "RHOB": 2.65, "NPHI": 0.05, "DTC": 55, "RDEP": 300},
    "shale": {"GR": 120, "RHOB": 2.45, "NPHI": 0.36, "DTC": 105, "RDEP": 1.5},
}
UNITS = {"GR": "gAPI", "RHOB": "g/cm3", "NPHI": "v/v", "DTC": "us/ft", "RDEP": "ohm.m"}
BED_M = 10


def planted_logs(seed=0, rows=900, step=0.1, top=1000.0):
    """Logs of 10 m beds of sandstone, limestone and shale in turn, with 3% noise, and each row's rock."""
    random = np.random.default_rng(seed)
    depth = np.round(top + step / 2 + step * np.arange(rows), 4)
    rock = np.array(list(ROCKS))[((depth - top) // BED_M).astype(int) % len(ROCKS)]
    curves = {name: np.array([ROCKS[each][name] for each in rock]) for name in UNITS}
    noisy = {
        name: values * (1 + random.normal(0, 0.01 if name == "RHOB" else 0.03, rows)) for name, values in curves.items()
    }
    return pd.DataFrame({"DEPTH": depth, **noisy}), rock


def write_las(path, logs, name="Synthetic", units=UNITS):
    curves = "\n".join(f"{column}.{'m' if column == 'DEPTH' else units.get(column, '')} :" for column in logs)
    header = (
        f"~Version\nVERS. 2.0 :\nWRAP. NO :\n~Well\nNULL. -999.25 :\nWELL. {name} : Well\n~Curve\n{curves}\n~ASCII\n"
    )
    path.write_text(header + logs.to_csv(sep=" ", header=False, index=False, na_rep="-999.25"), encoding="utf-8")
    return path


def write_core(path, beds=9, top=1000.0):
    tops = top + BED_M * np.arange(beds)
    rocks = [list(ROCKS)[n % len(ROCKS)] for n in range(beds)]
    pd.DataFrame({"top": tops, "base": tops + BED_M, "lithology": rocks}).to_csv(path, index=False)
    return path


def study_of(folder, *logs, units=UNITS, well=None, **tables):
    """An engine and a resolved study of these logs, as wells A, B, … `well` adds keys to the first."""
    wells = [
        {"logs": [write_las(folder / f"{name}.las", each, name, units).name]}
        for name, each in zip("ABCD", logs, strict=False)
    ]
    wells[0] |= well or {}
    engine = Engine(Cache(), folder)
    return engine, engine.resolve(
        load_study({"format": 2, "wells": wells, "model": {"k": 3}} | tables, "", folder).study
    )
