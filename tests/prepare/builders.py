"""Small synthetic wells for the tests of preparation."""

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter1d

from core.prepare.pipeline import prepare_well
from core.prepare.steps.settings import PrepareSettings
from core.prepare.zone import WHOLE, cut_well, well_zone
from core.study.schema import WellEntry
from core.wells.well import Curve, CurveSet, Intervals, Well

DEPTH = 1000 + np.arange(200) / 2


def logs(depth=DEPTH, **curves):
    """Each curve is its values, or (unit, values)."""
    given = {name: each if isinstance(each, tuple) else ("", each) for name, each in curves.items()}
    built = {name: Curve(name, unit, np.zeros(len(depth)) + values) for name, (unit, values) in given.items()}
    for array in (curve.values for curve in built.values()):
        array.flags.writeable = False
    return CurveSet(np.asarray(depth, dtype=float), built)


def wavy(low, high, count=200):
    return low + (high - low) * (1 + np.sin(np.arange(count) / 5)) / 2


def beds(*rows):
    top, base, labels = zip(*rows, strict=True)
    return Intervals(np.array(top, dtype=float), np.array(base, dtype=float), labels)


def prepare(well, *steps, entry=None, zone=WHOLE, **settings):
    well = well if isinstance(well, Well) else Well("A", well)
    entry, settings = WellEntry(name=well.name, logs="a.las", **(entry or {})), PrepareSettings(steps=steps, **settings)
    whole = prepare_well(well, settings, entry.core_shift_m)
    return cut_well(whole, well_zone(whole, entry.top_m, entry.base_m, zone)[0])


def values(well, name):
    return well.logs.curves[name].values


def cored_well(seed, shift_m, top_m=1040, base_m=1070):
    """Random beds, noisy logs of them, and a core that needs `shift_m` to reach log depth."""
    rng = np.random.default_rng(seed)
    edges = 1000 + np.cumsum(rng.uniform(0.3, 2.5, 120))
    rocks = np.cumsum(rng.integers(1, 3, 119)) % 3
    depth = np.arange(1005, 1110, 0.15)
    rock = rocks[np.searchsorted(edges, depth) - 1]

    def log(means, noise):
        return gaussian_filter1d(np.array(means)[rock] + rng.normal(0, noise, len(depth)), 1.5)

    curves = logs(depth, GR=("gAPI", log([35, 110, 60], 15)), RHOB=("g/cc", log([2.25, 2.45, 2.65], 0.08)))
    names = np.array(["sand", "shale", "lime"])[rocks]
    cored = [row for row in zip(edges[:-1], edges[1:], names.tolist(), strict=True) if top_m < row[0] < base_m]
    return Well("A", curves, core=beds(*((top - shift_m, base - shift_m, name) for top, base, name in cored)))


def write_cored_well(folder, name, seed, shift_m, gain=1.0):
    """Write a `cored_well` as files, with its gamma ray times `gain`, and give its entry in a study."""
    well = cored_well(seed, shift_m)
    columns = {"DEPTH (m)": well.logs.depth_m, "GR (gAPI)": gain * values(well, "GR"), "RHOB": values(well, "RHOB")}
    pd.DataFrame(columns).to_csv(folder / f"{name}.csv", index=False)
    core = {"top_m": well.core.top_m, "base_m": well.core.base_m, "lithology": well.core.labels}
    pd.DataFrame(core).to_csv(folder / f"{name}_core.csv", index=False)
    return {"name": name, "logs": f"{name}.csv", "core": f"{name}_core.csv"}
