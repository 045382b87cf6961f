"""A seeded synthetic well with a dipole sonic, a walkaway VSP and core, written as ordinary files."""

from pathlib import Path

import numpy as np
import pandas as pd
import tomli_w

from core.base.libraries import ndimage
from core.base.notes import FOOT_M
from core.commands.demo.silurian import (
    BASE_M,
    BEDS,
    COVER,
    FORMATIONS,
    RECEIVERS_M,
    SATURATED,
    STEP_M,
    Rock,
    seismic_layers,
    silurian_rock,
)
from core.vsp.rays import trace
from core.wells.seismic import Layers

WELL = "Synthetic A"
SEED = 2016
SONIC_M = (2475.0, 3750.0)
# The published table gives shots 1230 and 1240 the same offset, and so does this.
OFFSETS_M = np.array(
    [
        *(177, 262, 347, 440, 533, 630, 730, 830, 930, 1030, 1130, 1231, 1332, 1430, 1530, 1630),
        *(1730, 1835, 1927, 2077, 2280, 2377, 2479, 2479, 2732, 3034, 3232, 3430, 3630, 3830, 4032),
    ],
    dtype=float,
)
TIME_ERROR_S, ANGLE_ERROR_DEG, SHOT_STATIC_S = 8e-5, 0.35, 1e-3
TOOL_SPAN_M = 0.7
SCALES = {"DTP": {"left": 95, "right": 60}} | {name: {"left": 190, "right": 110} for name in ("DTSX", "DTSY")}

LAS_HEADER = f"""~Version
VERS. 2.0 : CWLS log ASCII standard
WRAP. NO : One line per depth step
~Well
STRT.m {SONIC_M[0]} : Start depth
STOP.m {SONIC_M[1]} : Stop depth
STEP.m {STEP_M} : Step
NULL. -999.25 : Null value
WELL. {WELL} : Well
COMP. FaciesLab demo : Company
FLD . Synthetic : Field
~Curve
DEPT.m : Measured depth
DTP .us/ft : Compressional slowness, synthetic
DTSX.us/ft : Slow shear slowness, synthetic
DTSY.us/ft : Fast shear slowness, synthetic
~Other
Synthetic data made by FaciesLab. It describes no real well.
~ASCII"""


def _write_sonic(path: Path, rock: Rock, random: np.random.Generator) -> None:
    """Slownesses averaged over the tool's span, with noise that is worse in shear and in a few rugose stretches."""
    logged = (rock.depth_m >= SONIC_M[0]) & (rock.depth_m <= SONIC_M[1])
    true = np.array([1 / rock.vp, (1 + rock.shear_splitting / 2) / rock.vs, (1 - rock.shear_splitting / 2) / rock.vs])
    rugosity = ndimage.gaussian_filter1d(random.normal(size=len(rock.depth_m)), 6 / STEP_M)
    noise = ndimage.gaussian_filter1d(random.normal(size=true.shape), 0.12 / STEP_M)
    noise *= (1 + np.maximum(rugosity / rugosity.std() - 1, 0)) / noise.std()
    # The two shear slownesses come from one pass of the tool, and share most of their error.
    error = np.array([[0.007, 0, 0], [0, 0.009, 0.0012], [0, 0.009, -0.0012]]) @ noise
    measured = ndimage.uniform_filter1d(true, round(TOOL_SPAN_M / STEP_M)) * (1 + error) * 1e6 * FOOT_M
    rows = np.c_[rock.depth_m, measured.T][logged]
    table = "%.1f %8.3f %8.3f %8.3f\n" * len(rows) % tuple(rows.ravel().tolist())
    path.write_text(f"{LAS_HEADER}\n{table}", encoding="utf-8", newline="\n")


def walkaway_picks(layers: Layers, random: np.random.Generator, time_s: float, angle_deg: float) -> pd.DataFrame:
    """The demo's shots traced to its receivers, with independent errors of these sizes and a static per shot."""
    offset, depth = np.meshgrid(OFFSETS_M, RECEIVERS_M, indexing="ij")
    arrivals = trace(layers, offset, depth)
    late = random.normal(0, time_s, offset.shape) + random.normal(0, SHOT_STATIC_S, (len(offset), 1))
    return pd.DataFrame(
        {
            "shot": np.repeat(1010 + 10 * np.arange(len(offset)), offset.shape[1]),
            "offset_m": offset.ravel(),
            "depth_m": depth.ravel(),
            "time_s": (arrivals.time_s + late).ravel().round(6),
            "inclination_deg": np.abs(arrivals.inclination_deg + random.normal(0, angle_deg, offset.shape))
            .ravel()
            .round(2),
        }
    )


def _intervals(tops: list[float], names: list[str]) -> pd.DataFrame:
    return pd.DataFrame({"top": tops, "base": [*tops[1:], BASE_M], "name": names})


def _initial_model(layers: Layers) -> pd.DataFrame:
    """What surface seismic would give: the cover, and one rounded isotropic velocity for each formation."""
    tops = np.array([top for _, top in FORMATIONS]).round(-1)
    formation = np.searchsorted(tops, layers.top_m[len(COVER) :], side="right") - 1
    vp = (np.bincount(formation) / np.bincount(formation, 1 / layers.vp[len(COVER) :]) * 1.03).round(-1)
    rows = np.r_[COVER, np.column_stack([tops, vp, (vp / 1.9).round(-1)])]
    return pd.DataFrame(rows, columns=["top_m", "vp", "vs"]).assign(delta=0.0, eta=0.0)


def write(folder: Path) -> Path:
    """Write the well's files and two studies, with the default and the published recipe. Returns the first study."""
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(SEED)
    rock = silurian_rock(random)
    layers = seismic_layers(rock)
    _write_sonic(folder / "synthetic_a_sonic.las", rock, random)
    core = _intervals([top for top, _ in BEDS], [name for _, name in BEDS]).rename(columns={"name": "lithology"})
    tops = _intervals([top for _, top in FORMATIONS], [name for name, _ in FORMATIONS])
    tables = {
        ("vsp", "walkaway"): walkaway_picks(layers, random, TIME_ERROR_S, ANGLE_ERROR_DEG),
        ("core", "core"): core,
        ("tops", "tops"): tops.set_axis(["top_m", "base_m", "formation"], axis=1),
        ("velocity_model", "initial_velocity_model"): _initial_model(layers),
    }
    well = {"name": WELL, "logs": ["synthetic_a_sonic.las"], "targets": [SATURATED]}
    for (key, stem), table in tables.items():
        well[key] = f"synthetic_a_{stem}.csv"
        table.to_csv(folder / f"synthetic_a_{stem}.csv", index=False, lineterminator="\n")
    main = {
        "format": 2,
        "title": "Synthetic demo: walkaway VSP and sonic",
        "wells": [well],
        "model": {"algorithm": "kmeans", "k": 8},
        "display": {"also_show": ["gmm", "birch", "spectral"], "scales": SCALES},
    }
    published = main | {
        "title": "Synthetic demo: walkaway VSP and sonic, published recipe",
        "features": {"recipe": "published"},
        "resolution": {"smoothing_m": 65.0},
    }
    for name, study in (("paper_a.toml", main), ("paper_a_published.toml", published)):
        (folder / name).write_text(tomli_w.dumps(study), encoding="utf-8")
    return folder / "paper_a.toml"
