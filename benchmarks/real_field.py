"""A basin of real logs: the FORCE and GEOLINK wells over and over, each time under new names and slightly changed."""

import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import tomli_w

from core.base.arrays import Bools, Floats

NULL = -999.25
LOGS, DEPTHS = ("GR", "RHOB", "NPHI", "DTC", "RDEP"), ("DEPT", "DEPTH_MD")
SHIFT_M, GAIN = 1.7, 0.002


def real_files() -> list[Path]:
    """The 28 wells, or none without FACIESLAB_DATA."""
    folder = os.environ.get("FACIESLAB_DATA")
    patterns = ("force/las/*.las", "geolink/*.las")
    return [path for pattern in patterns for path in sorted(Path(folder).glob(pattern))] if folder else []


def parsed(path: Path) -> pd.DataFrame:
    """The data of a LAS file, by pandas alone."""
    with path.open("rb") as stream:
        next(line for line in stream if line.startswith(b"~A"))
        return pd.read_csv(stream, sep=r"\s+", header=None)


def _source(path: Path) -> tuple[str, Floats]:
    return path.read_text(errors="replace").partition("~A")[0], parsed(path).to_numpy(float)


def _columns(header: str, names: tuple[str, ...]) -> Bools:
    return np.isin(re.findall(r"(?m)^(\w+) *\.", header.partition("~Curve")[2]), names)


def _write(path: Path, header: str, table: Floats) -> Path:
    """In the style of the real files, with twelve characters to a value. The well is named after the file."""
    header = re.sub(r"(?m)^(WELL|UWI)\..*:", rf"\1. {path.stem} :", header)
    for key, depth in (("STRT", table[0, 0]), ("STOP", table[-1, 0])):
        header = re.sub(rf"(?m)^{key}.*:", f"{key}.m {depth:.6f} :", header)
    with path.open("w") as stream:
        stream.write(header + "~Ascii\n")
        for part in np.array_split(table, len(table) // 20_000 + 1):
            stream.write((" %12.10g" * table.shape[1] + "\n") * len(part) % tuple(part.ravel().tolist()))
    return path


def write_wells(folder: Path, count: int) -> list[Path]:
    """Each time round, the logs are scaled and the well is moved down, so that no cache can match an earlier one."""
    sources, written = [_source(path) for path in real_files()[:count]], []
    for number in range(count):
        (header, table), turn = sources[number % len(sources)], number // len(sources) + 1
        changed = table * (1 + GAIN * turn * _columns(header, LOGS)) + SHIFT_M * turn * _columns(header, DEPTHS)
        written.append(_write(folder / f"Copy {number + 1:03}.las", header, np.where(table == NULL, NULL, changed)))
    return written


def write_long_well(folder: Path, rows: int) -> Path:
    """One well's 19 curves at as many rows, as a finer tool would give them."""
    header, table = _source(real_files()[1])
    fine = table[np.arange(rows) * len(table) // rows]
    noise = np.random.default_rng(0).normal(1, GAIN, fine.shape)
    fine = np.where((fine != NULL) & _columns(header, LOGS), fine * noise, fine)
    fine[:, 0] = np.linspace(table[0, 0], table[-1, 0], rows)
    return _write(folder / "Long.las", re.sub(r"(?m)^STEP.*:", "STEP.m 0 :", header), fine)


def write_study(path: Path, wells: list[Path]) -> Path:
    path.write_text(tomli_w.dumps({"format": 2, "wells": [{"logs": [each.name]} for each in wells]}))
    return path
