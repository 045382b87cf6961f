"""A user's own curve that stands in for a computed one."""

from typing import Literal

import numpy as np

from core.base.arrays import Floats
from core.base.notes import Note, warning
from core.petrophysics.volume_settings import OwnCurve
from core.wells.lookup import find_curve
from core.wells.units import factor_between, measures_other
from core.wells.well import CurveSet

LARGEST_FRACTION = 1.5
"""A curve whose values pass this holds no fractions."""


def _holds_fractions(values: Floats, key: str) -> bool:
    """Judged by the upper values, but for saturation by the lower: an unclipped one runs far past 1 in tight rock."""
    positive = values[values > 0]
    return not len(positive) or bool(np.percentile(positive, 10 if key == "sw" else 90) <= LARGEST_FRACTION)


def own_curve(logs: CurveSet, name: str, key: OwnCurve | Literal["permeability"]) -> tuple[Floats, list[Note]]:
    """The user's curve, in mD or as a fraction, and what to say of it. Falls back to a curve of the same family."""
    curve, nothing = find_curve(logs, name), np.full(len(logs.depth_m), np.nan)
    if curve is None or curve.classes or np.isnan(curve.values).all():
        return nothing, [warning(f"There is no curve {name}, so what needs it is left unknown.")]
    unit, what, most = ("mD", "permeability", None) if key == "permeability" else ("v/v", "fractions", 1)
    values = curve.values * (factor_between(curve.unit, unit) or 1)
    if measures_other(curve.unit, unit) or (most and not _holds_fractions(values, key)):
        remedy = "Give its unit on the Files tab or in its formula, or choose another curve"
        return nothing, [warning(f"{curve.mnemonic} holds no {what}, so what needs it is left unknown. {remedy}.")]
    stood_in = [] if curve.mnemonic.upper() == name.upper() else [Note.of(f"{curve.mnemonic} stands in for {name}.")]
    return np.clip(values, 0, most), stood_in
