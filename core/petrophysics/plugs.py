"""One well's plugs as plain arrays: what was measured, and the rock that each stands for."""

import numpy as np

from core.base.arrays import Floats
from core.base.errors import InputError
from core.wells.lookup import curve_of_family
from core.wells.runs import usual_step
from core.wells.units import factor_between, measures_other
from core.wells.well import Curve, CurveSet

REACH_M = (0.15, 0.5)
"""A plug stands for rock as far away as the plugs' usual spacing, within these limits."""


def _permeability(plugs: CurveSet, name: str | None) -> Curve | None:
    if name is None:
        return curve_of_family(plugs, "permeability")
    found = next((curve for key, curve in plugs.curves.items() if key.upper() == name.upper()), None)
    if found and measures_other(found.unit, "mD"):
        raise InputError(f"{name} is in {found.unit}, so it is no permeability.", setting="permeability.plugs")
    return found


def plug_values(plugs: CurveSet, measurement: str | None = None) -> tuple[Floats, Floats]:
    """Each plug's porosity as a fraction and permeability in mD, or NaN. `measurement` names the permeability."""
    curves = curve_of_family(plugs, "porosity"), _permeability(plugs, measurement)
    porosity, permeability = (
        curve.values * (factor_between(curve.unit, unit) or 1) if curve else np.full(len(plugs.depth_m), np.nan)
        for curve, unit in zip(curves, ("v/v", "mD"), strict=True)
    )
    return np.where((porosity >= 0) & (porosity < 1), porosity, np.nan), permeability


def plug_spans(depth_m: Floats) -> tuple[Floats, Floats]:
    """The top and base of the rock that each plug stands for: half-way to its neighbours, but not far into a gap.

    The depths are sorted. Plugs at one depth share its rock equally.

    >>> [each.tolist() for each in plug_spans(np.array([1, 1.25, 1.5, 1.5, 9]))]
    [[0.75, 1.125, 1.375, 1.5625, 8.75], [1.125, 1.375, 1.5625, 1.75, 9.25]]
    """
    depth, first, place, count = np.unique(depth_m, return_index=True, return_inverse=True, return_counts=True)
    reach, middles = np.clip(usual_step(depth), *REACH_M), (depth[1:] + depth[:-1]) / 2
    top = np.maximum(depth - reach, np.r_[-np.inf, middles])
    share = (np.minimum(depth + reach, np.r_[middles, np.inf]) - top) / count
    before = np.arange(len(depth_m)) - first[place]
    return top[place] + before * share[place], top[place] + (before + 1) * share[place]
