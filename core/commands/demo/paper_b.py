"""The second demo: two synthetic wells shaped like paper B's, one with gas and one with traces of it."""

from collections.abc import Sequence
from pathlib import Path

import lasio
import numpy as np
import pandas as pd
import tomli_w

from core.base.arrays import Ints
from core.commands.demo.miocene import BRINE_OHM_M, ROCKS, STEP_M, Ground, Member, deposit, measure

SEED = 2
LOGS = ("GR", "GRKT", "RHOB", "DT", "NPHI", "LLD", "LLS", "PE", "CALI")
PLUG_STEP = 15
FITTED, PREDICTED = "Synthetic W-1", "Synthetic W-2"

# Each well's top, its members, and the intervals that were cored, in metres.
WELLS = {
    FITTED: (
        1250.0,
        (
            Member("Upper heterolith", 30, sand=0.4, couplet_m=1.8, gas=0.25),
            Member("Seal claystone", 22, sand=0.08, couplet_m=2.7, gas=0.1),
            Member("Main sandstone", 46, sand=0.66, couplet_m=2.4, gas=0.66),
            Member("Middle claystone", 16, sand=0.1, couplet_m=2.4, gas=0.0),
            Member("Lower sandstone", 36, sand=0.72, couplet_m=2.7, gas=0.0),
        ),
        ((1262, 1334), (1342, 1396)),
    ),
    PREDICTED: (
        1350.0,
        (
            Member("Upper heterolith", 38, sand=0.42, couplet_m=1.2, gas=0.08),
            Member("Seal claystone", 26, sand=0.12, couplet_m=1.8, gas=0.08),
            Member("Main sandstone", 36, sand=0.6, couplet_m=1.5, gas=0.15),
            Member("Middle claystone", 21, sand=0.15, couplet_m=1.8, gas=0.06),
            Member("Lower sandstone", 29, sand=0.66, couplet_m=1.8, gas=0.04),
        ),
        ((1396, 1486),),
    ),
}


def write(folder: Path) -> Path:
    """Write the wells' logs, core, plugs and tops, and the study that fits W-1 and predicts W-2. Returns the study."""
    folder.mkdir(parents=True, exist_ok=True)
    entries, tops = [], []
    for number, (name, (top_m, members, cored)) in enumerate(WELLS.items(), start=1):
        random = np.random.default_rng([SEED, number])
        ground = deposit(top_m, members, random)
        stem = f"synthetic_b_w{number}"
        files = {"core": f"{stem}_core.csv", "plugs": f"{stem}_plugs.csv", "tops": "synthetic_b_tops.csv"}
        runs = [np.arange(*np.searchsorted(ground.depth_m, np.subtract(run, STEP_M / 2))) for run in cored]
        _write_logs(folder / f"{stem}.las", name, ground, random)
        _core(name, ground, runs).to_csv(folder / files["core"], index=False)
        _plugs(name, ground, runs, random).to_csv(folder / files["plugs"], index=False)
        edges = top_m + np.cumsum([0, *(member.thickness_m for member in members)])
        tops += [(name, member.name, *edges[at : at + 2]) for at, member in enumerate(members)]
        entries.append({"name": name, "logs": [f"{stem}.las"], "role": "fit" if name == FITTED else "predict", **files})
    pd.DataFrame(tops, columns=["well", "formation", "top_m", "base_m"]).to_csv(folder / files["tops"], index=False)

    study = {
        "format": 2,
        "title": "Synthetic demo B: thin-bedded gas sandstones",
        "wells": entries,
        "features": {"curves": LOGS, "recipe": "published"},
        "model": {"algorithm": "som", "k": 3},
        "prepare": {"volumes": {"rw": BRINE_OHM_M, "saturation_method": "indonesia"}},
        "permeability": {},
        "pay": {},
        "discriminant": {"variables": "components", "components": 3},
        "display": {"also_show": ["ward", "kmeans"]},
    }
    path = folder / "paper_b.toml"
    path.write_text(tomli_w.dumps(study), encoding="utf-8")
    return path


def _write_logs(path: Path, name: str, ground: Ground, random: np.random.Generator) -> None:
    las = lasio.LASFile()
    las.well["WELL"].value = name
    las.well["FLD"].value = "Synthetic"
    las.well["NULL"].value = -999.25
    las.other = "Synthetic logs, computed by FaciesLab from a random bed model. They describe no real well."
    las.append_curve("DEPT", ground.depth_m.round(1), unit="m", descr="Measured depth")
    for mnemonic, (unit, values, description) in measure(ground, random).items():
        las.append_curve(mnemonic, values, unit=unit, descr=f"{description} (synthetic)")
    with path.open("w", encoding="utf-8") as stream:
        las.write(stream, version=2, fmt="%.4f")


def _core(name: str, ground: Ground, runs: Sequence[Ints]) -> pd.DataFrame:
    beds = []
    for run in runs:
        for rows in np.split(run, np.flatnonzero(np.diff(ground.rock[run])) + 1):
            top, base = ground.depth_m[rows[[0, -1]]] + [-STEP_M / 2, STEP_M / 2]
            beds.append((name, round(top, 2), round(base, 2), ROCKS[ground.rock[rows[0]]]))
    return pd.DataFrame(beds, columns=["well", "top_m", "base_m", "lithology"])


def _plugs(name: str, ground: Ground, runs: Sequence[Ints], random: np.random.Generator) -> pd.DataFrame:
    rows = np.concatenate([run[::PLUG_STEP] for run in runs])
    return pd.DataFrame(
        {
            "well": name,
            "depth_m": ground.depth_m[rows].round(1),
            "CPOR (%)": (100 * ground.porosity[rows] + random.normal(0, 1, len(rows))).round(1),
            "CKHG (mD)": (ground.permeability[rows] * random.lognormal(0, 0.5, len(rows))).round(4),
        }
    )
