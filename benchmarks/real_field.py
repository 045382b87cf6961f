"""A basin of real logs: the FORCE and GEOLINK wells over and over, each time under new names and slightly changed."""

import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import tomli_w

NULL = -999.25
LOGS = ("GR", "RHOB", "NPHI", "DTC", "RDEP")
SHIFT_M, GAIN = 1.7, 0.002


def real_files() -> list[Path]:
    """The 28 wells, or none without FACIESLAB_DATA."""
    folder = os.environ.get("FACIESLAB_DATA")
    patterns = ("force/las/*.las", "geolink/*.las") if folder else ()
    return [path for pattern in patterns for path in sorted(Path(folder or "").glob(pattern))]


def parsed(path: Path) -> pd.DataFrame:
    """The data of a LAS file, by pandas alone."""
    with path.open("rb") as stream:
        next(line for line in stream if line.startswith(b"~A"))
        return pd.read_csv(stream, sep=r"\s+", header=None)


def _write(path: Path, header: str, name: str, table: np.ndarray) -> Path:
    """In the style of the real files: twelve characters to a value."""
    header = re.sub(r"(?m)^(WELL|UWI)\..*:", rf"\1. {name} :", header)
    for key, depth in (("STRT", table[0, 0]), ("STOP", table[-1, 0])):
        header = re.sub(rf"(?m)^{key}.*:", f"{key}.m {depth:.6f} :", header)
    with path.open("w") as stream:
        stream.write(header + "~Ascii\n")
        for part in np.array_split(table, len(table) // 20_000 + 1):
            stream.write((" %12.10g" * table.shape[1] + "\n") * len(part) % tuple(part.ravel().tolist()))
    return path


def _changed(table: np.ndarray, header: str, turn: int) -> np.ndarray:
    """Each log is scaled and the well is moved down, so that no cache can match it to an earlier one."""
    names = re.findall(r"(?m)^(\w+) *\.", header.partition("~Curve")[2])
    gains = np.where(np.isin(names, LOGS), 1 + GAIN * turn, 1)
    table = np.where(table == NULL, NULL, table * gains)
    table[:, np.isin(names, ("DEPT", "DEPTH_MD"))] += (
        SHIFT_M * turn * (table[:, np.isin(names, ("DEPT", "DEPTH_MD"))] != NULL)
    )
    return table


def _source(path: Path) -> tuple[str, np.ndarray]:
    return path.read_text(errors="replace").partition("~A")[0], parsed(path).to_numpy(float)


def write_wells(folder: Path, count: int) -> list[Path]:
    sources, written = [_source(path) for path in real_files()[:count]], []
    for number in range(count):
        turn, place = divmod(number, len(sources))
        header, table = sources[place]
        name = f"Copy {number + 1:03}"
        written.append(_write(folder / f"{name}.las", header, name, _changed(table, header, turn + 1)))
    return written


def write_long_well(folder: Path, rows: int) -> Path:
    """One well's logs at as many rows, as a finer tool would give them."""
    header, table = _source(real_files()[1])
    fine = table[np.arange(rows) * len(table) // rows]
    fine = np.where(fine == NULL, NULL, _noisy(fine, header))
    fine[:, 0] = np.linspace(table[0, 0], table[-1, 0], rows)
    header = re.sub(r"(?m)^STEP.*:", "STEP.m 0 :", header)
    return _write(folder / "Long.las", header, "Long", fine)


def _noisy(table: np.ndarray, header: str) -> np.ndarray:
    names = re.findall(r"(?m)^(\w+) *\.", header.partition("~Curve")[2])
    return table * np.where(np.isin(names, LOGS), np.random.default_rng(0).normal(1, GAIN, table.shape), 1)


def write_study(path: Path, wells: list[Path]) -> Path:
    path.write_text(tomli_w.dumps({"format": 2, "wells": [{"logs": [each.name]} for each in wells]}))
    return path
