"""Synthetic wells of named beds, with textbook readings that the catalogue had no part in."""

import numpy as np
import pandas as pd

from core.petrophysics.rock.catalogue import standard_catalogue
from core.petrophysics.rock.levels import Levels
from core.petrophysics.rock.reading import RockModel, read_rock
from core.petrophysics.rock.settings import RockSettings
from core.wells.well import Curve, CurveSet, Well

UNITS = {"GR": "gAPI", "RHOB": "g/cm³", "NPHI": "v/v", "DTC": "µs/ft", "RDEP": "ohm·m", "PEF": "b/e", "CALI": "in"}
NOISE = np.array([0.04, 0.004, 0, 0.012, 0.04, 0.03, 0.003])
BEDS = {
    "mud": (115, 2.42, 0.35, 102, 2, 3.2, 8.6),
    "washed mud": (105, 1.85, 0.46, 108, 2, 3.2, 14),
    "water sand": (35, 2.24, 0.21, 88, 0.9, 1.9, 8.5),
    "oil sand": (35, 2.2, 0.2, 89, 30, 1.9, 8.5),
    "gas sand": (35, 2.07, 0.09, 98, 60, 1.7, 8.5),
    "cement": (30, 2.62, 0.03, 58, 30, 2.8, 8.5),
    "limestone": (15, 2.49, 0.13, 65, 4, 5.0, 8.5),
    "chalk": (12, 2.3, 0.24, 84, 1.2, 4.9, 8.5),
    "dolomite": (15, 2.59, 0.18, 62, 4, 3.1, 8.5),
    "anhydrite": (10, 2.96, 0.0, 51, 900, 5.0, 8.5),
    "halite": (8, 2.05, -0.01, 67, 1500, 4.6, 8.7),
    "coal": (35, 1.45, 0.55, 125, 80, 0.5, 8.6),
}
STEP_M = 0.2


def logs_of(*beds, metres=20, top_m=2000.0, seed=0):
    """The logs of these beds in turn, and each row's bed."""
    names = np.repeat(beds, round(metres / STEP_M))
    noise = np.random.default_rng(seed).normal(size=(len(names), len(UNITS)))
    logs = pd.DataFrame(np.array([BEDS[name] for name in names]) * (1 + NOISE * noise), columns=list(UNITS))
    logs["NPHI"] += 0.008 * noise[:, 2]
    logs.insert(0, "DEPTH", np.round(top_m + STEP_M * (np.arange(len(names)) + 0.5), 3))
    return logs, names


def well_of(logs, tops=None):
    curves = {name: Curve(name, UNITS[name], logs[name].to_numpy()) for name in logs.columns[1:]}
    return Well("Synthetic", CurveSet(logs.DEPTH.to_numpy(), curves), tops=tops)


def reading_of(logs, tops=None, **settings):
    return read_rock(well_of(logs, tops), RockModel(standard_catalogue(), Levels()), RockSettings(**settings), tops)
