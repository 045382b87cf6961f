"""Measured depths in a table, given in vertical depth or in time too."""

import numpy as np
import pandas as pd

from core.analysis.field.depths import axis_in, well_times
from core.base.arrays import Floats
from core.engine.engine import Engine
from core.study.schema import Study
from core.wells.depth_axis import TITLES, Reference

DECIMALS = 4


def values_in(engine: Engine, study: Study, name: str, reference: Reference, depth_m: Floats) -> Floats:
    """Measured depths of a well in another reference; NaN where that is not known."""
    axis = axis_in(engine, study, name, reference)
    times = well_times(engine, study, name) if reference == "twt" else None
    known = np.isfinite(depth_m) & (depth_m <= (times.deepest_m if times else np.inf))
    return np.where(known, axis.shown(depth_m), np.nan) if axis else np.full(len(depth_m), np.nan)


def with_reference(table: pd.DataFrame, engine: Engine, study: Study, *depths: str, well: str = "") -> pd.DataFrame:
    """The table with each of these columns of measured depth also in the study's reference, at its right end.

    The rows are of one `well`, or else of those that the first column names.
    """
    reference = study.display.depth_reference
    if reference == "md" or table.empty or not depths:
        return table
    unit, added = "ms" if reference == "twt" else "m", np.full((len(table), len(depths)), np.nan)
    owners = pd.Series(well, table.index) if well else table.iloc[:, 0]
    for name, rows in owners.groupby(owners.to_numpy()).indices.items():
        measured = table[list(depths)].to_numpy(float)[rows]
        added[rows] = values_in(engine, study, str(name), reference, measured.ravel()).reshape(measured.shape)
    titles = [
        f"{each[:-2]}_{reference}_{unit}"
        if each.endswith("_m")
        else f"{each.split()[0].rstrip(',')} {TITLES[reference]}, {unit}"
        for each in depths
    ]
    return table.assign(**dict(zip(titles, added.round(DECIMALS).T, strict=True)))
