"""Many synthetic wells, for the benchmarks of size."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import tomli_w

from core.base.arrays import Floats, Ints

MANY, ROWS, BED_ROWS, K = 200, 15_000, 50, 8
TOP_M, STEP_M, NULL = 500, 0.15, -999.25
FORMATIONS, PLUG_ROWS, CORED_SHARE = 5, 10, 0.1
CURVES = {
    "GR.gAPI": (20, 140),
    "RHOB.g/cm3": (2.1, 2.7),
    "NPHI.v/v": (0.05, 0.4),
    "DTC.us/ft": (55, 120),
    "RDEP.ohm.m": (1, 50),
}


Source = Callable[[int, int], Iterator[tuple[Ints, Floats]]]
"""Given a number of wells and of rows, it yields the rock of each bed and the `CURVES` of each well."""


def invented(count: int, rows: int) -> Iterator[tuple[Ints, Floats]]:
    """Beds drawn from K rocks, with 3% noise."""
    random = np.random.default_rng(0)
    rocks = random.uniform(*np.array(list(CURVES.values())).T, (K, len(CURVES)))
    for _ in range(count):
        beds = random.integers(K, size=rows // BED_ROWS)
        yield beds, rocks[beds.repeat(BED_ROWS)] * random.normal(1, 0.03, (rows, len(CURVES)))


def _written(folder: Path, count: int, rows: int, source: Source = invented) -> Iterator[tuple[Path, Ints, Floats]]:
    """Each well's file, the rock of each bed, and the logs, with depth first."""
    curves = "".join(f"{curve} :\n" for curve in ("DEPT.m", *CURVES))
    for number, (beds, values) in enumerate(source(count, rows)):
        path, logs = folder / f"{number:03}.las", np.column_stack([TOP_M + STEP_M * np.arange(rows), values])
        well = f"~Well\nNULL. {NULL} :\nWELL. Synthetic {path.stem} :\n"
        cells = tuple(np.nan_to_num(logs, nan=NULL).ravel().tolist())
        header = f"~Version\nVERS. 2.0 :\nWRAP. NO :\n{well}~Curve\n{curves}~A\n"
        path.write_text(header + (" ".join(["%10.4f"] * logs.shape[1]) + "\n") * rows % cells)
        yield path, beds, logs


def write_wells(folder: Path) -> list[Path]:
    """The files of `MANY` invented wells."""
    return [path for path, _, _ in _written(folder, MANY, ROWS)]


def write_study(folder: Path, count: int = MANY, rows: int = ROWS, source: Source = invented) -> Path:
    """A study of such wells. One table has the tops of all, one their core, and one their plugs."""
    random, entries = np.random.default_rng(1), []
    tables: dict[str, list[pd.DataFrame]] = {"tops": [], "core": [], "plugs": []}
    for path, beds, logs in _written(folder, count, rows, source):
        cored, name = int(CORED_SHARE * len(beds)), f"Synthetic {path.stem}"
        edges, plugged = logs[::BED_ROWS, 0], logs[: cored * BED_ROWS : PLUG_ROWS]
        porosity = (2.85 - plugged[:, 2]).clip(0.02) / 3
        columns = {
            "tops": {"formation": [f"Unit {n}" for n in range(FORMATIONS)], "top_m": logs[:: rows // FORMATIONS, 0]},
            "core": {
                "top_m": edges[:cored],
                "base_m": edges[1 : cored + 1],
                "lithology": [f"rock {n}" for n in beds[:cored]],
            },
            "plugs": {
                "depth_m": plugged[:, 0],
                "porosity": porosity,
                "permeability_md": 10 ** (15 * porosity - 1 + random.normal(0, 0.3, len(porosity))),
            },
        }
        for kind, table in columns.items():
            tables[kind].append(pd.DataFrame({"well": name} | table))
        entries.append({"logs": [path.name]} | {kind: f"{kind}.csv" for kind in tables})
    for kind, parts in tables.items():
        pd.concat(parts).to_csv(folder / f"{kind}.csv", index=False, float_format="%.4f")
    (study := folder / "basin.toml").write_text(tomli_w.dumps({"format": 2, "wells": entries}))
    return study
