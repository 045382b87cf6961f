"""From a loaded well to a prepared one."""

from dataclasses import replace

import numpy as np

from core.errors import InputError
from core.prepare.reconcile import reconcile
from core.prepare.steps import PrepareSettings
from core.study import WellEntry
from core.wells.families import family_of
from core.wells.well import CurveSet, Well


def prepare_well(well: Well, entry: WellEntry, settings: PrepareSettings) -> Well:
    """The well with units reconciled, steps applied, core shifted and logs cut to the study's interval."""
    notes, curves, depth = list(well.notes), {}, well.logs.depth_m
    keep = (depth >= (-np.inf if entry.top_m is None else entry.top_m)) & (
        depth <= (np.inf if entry.base_m is None else entry.base_m)
    )
    if not keep.any():
        raise InputError(f"{well.name}: the logs run from {depth[0]:g} to {depth[-1]:g} m. Choose an interval there.")
    for name, raw in well.logs.curves.items():
        curve, note = reconcile(raw)
        notes += [note] if note else []
        values, family = curve.values[keep], family_of(name, curve.unit)
        if settings.mask_impossible and family and family.possible:
            values = np.where((values < family.possible[0]) | (values > family.possible[1]), np.nan, values)
        curves[name] = replace(curve, values=values)
    shift = entry.core_shift_m
    return replace(
        well,
        logs=CurveSet(depth[keep], curves, well.logs.depth_unit),
        core=well.core and replace(well.core, top_m=well.core.top_m + shift, base_m=well.core.base_m + shift),
        plugs=well.plugs and replace(well.plugs, depth_m=well.plugs.depth_m + shift),
        core_gamma=well.core_gamma and replace(well.core_gamma, depth_m=well.core_gamma.depth_m + shift),
        notes=tuple(notes),
    )
