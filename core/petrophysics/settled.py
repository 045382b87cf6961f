"""The curves that an equation may read: those whose unit is known, and those that stand in for a missing log."""

import numpy as np

from core.base.arrays import Floats
from core.wells.lookup import curve_family, curve_of_family, neutron_on
from core.wells.reconcile import UNSETTLED
from core.wells.units import RESISTIVITY_TIMES_CONDUCTIVITY
from core.wells.well import Curve, CurveSet

STAND_INS = {
    "gamma": ("gamma_kt",),
    "deep": ("medium", "resistivity", "conductivity", "shallow"),
    "shear": ("shear_slow", "shear_fast"),
}
"""The families that serve for each log where a well lacks it, the best first."""


def families_for(key: str, *, invaded: bool) -> tuple[str, ...]:
    """A log's family, then its stand-ins. `invaded` admits shallow resistivity, which tells the rock but not its Sw."""
    return key, *(family for family in STAND_INS.get(key, ()) if invaded or family != "shallow")


def settled_curve(logs: CurveSet, *families: str) -> Curve | None:
    """The well's curve of the first of these families that it has in a known unit."""
    found = (curve_of_family(logs, key) for key in families)
    return next((curve for curve in found if curve and curve.unit != UNSETTLED), None)


def values_as(curve: Curve, key: str) -> Floats:
    """A curve as the log of the family `key`: a conductivity as a resistivity, and neutron on a limestone scale."""
    if key == "deep" and (family := curve_family(curve)) and family.key == "conductivity":
        return RESISTIVITY_TIMES_CONDUCTIVITY / np.where(curve.values > 0, curve.values, np.nan)
    return neutron_on(curve, "limestone") if key == "neutron" else curve.values
