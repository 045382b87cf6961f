"""Impedances and dynamic elastic moduli, from density and velocities."""

import numpy as np

from core.wells.lookup import curve_of_family
from core.wells.reconcile import UNSETTLED
from core.wells.well import Curve, CurveSet

ATTRIBUTES = ("AI", "SI", "GMOD", "KMOD", "YMOD")
IMPEDANCE_UNIT = "m/s·g/cm³"
GPA = 1e-6
"""Gigapascals in a g/cm³ × (m/s)²."""


def elastic_attributes(logs: CurveSet) -> dict[str, Curve]:
    """Those that the logs allow. A bulk modulus of zero or less is no rock's, and is left out with Young's."""
    density, vp, vs = (
        curve.values if (curve := curve_of_family(logs, key)) and curve.unit != UNSETTLED else None
        for key in ("density", "vp", "vs")
    )
    made = []
    if density is not None and vp is not None:
        made.append(Curve("AI", IMPEDANCE_UNIT, density * vp, "Acoustic impedance"))
    if density is not None and vs is not None:
        shear = GPA * density * vs**2
        made += [
            Curve("SI", IMPEDANCE_UNIT, density * vs, "Shear impedance"),
            Curve("GMOD", "GPa", shear, "Shear modulus"),
        ]
        if vp is not None:
            bulk = GPA * density * vp**2 - 4 / 3 * shear
            bulk = np.where(bulk > 0, bulk, np.nan)
            young = 9 * bulk * shear / (3 * bulk + shear)
            made += [Curve("KMOD", "GPa", bulk, "Bulk modulus"), Curve("YMOD", "GPa", young, "Young's modulus")]
    return {curve.mnemonic: curve for curve in made}
