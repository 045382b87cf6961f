"""Paper A's sonic attributes, from whichever slownesses a well has."""

import numpy as np

from core.base.arrays import Floats
from core.wells.lookup import curve_of_family
from core.wells.reconcile import UNSETTLED
from core.wells.well import Curve, CurveSet

VELOCITY_TIMES_SLOWNESS = 304_800.0
"""m/s × µs/ft."""

SLOWNESS_FAMILIES = ("sonic", "shear", "shear_slow", "shear_fast")
ATTRIBUTES = ("VP", "VS", "VSX", "VSY", "VPVS", "VR", "PR", "ANI")


def slownesses(logs: CurveSet) -> dict[str, Curve]:
    """The prepared slowness curves by family. A slow and fast pair stands in for the plain shear."""
    found = {
        key: curve for key in SLOWNESS_FAMILIES if (curve := curve_of_family(logs, key)) and curve.unit != UNSETTLED
    }
    if "shear_slow" in found and "shear_fast" in found:
        found.pop("shear", None)
    return found


def poisson_ratio(velocity_ratio: Floats) -> Floats:
    """Poisson's ratio from Vp/Vs; NaN where the ratio is too low for a solid (2/√3).

    >>> poisson_ratio(np.array([1.7, 2.1])).round(4).tolist()
    [0.2354, 0.3534]
    """
    square = np.where(velocity_ratio**2 > 4 / 3, velocity_ratio**2, np.nan)
    return (square - 2) / (2 * square - 2)


def sonic_attributes(logs: CurveSet) -> dict[str, Curve]:
    """Velocities, their ratios and shear anisotropy. With three slownesses these make the paper's ten columns.

    X is the slow shear and Y the fast. The paper lists Vp/Vsx twice, once as Vr, and so do we.
    """
    slowness = {key: np.where(curve.values > 0, curve.values, np.nan) for key, curve in slownesses(logs).items()}
    compressional = slowness.pop("sonic", None)
    made = []
    if compressional is not None:
        made.append(Curve("VP", "m/s", VELOCITY_TIMES_SLOWNESS / compressional, "Compressional velocity"))
    dipole = "shear_slow" in slowness and "shear_fast" in slowness
    shear = next(iter(slowness.values()), None)
    if shear is not None:
        made.append(Curve("VSX" if dipole else "VS", "m/s", VELOCITY_TIMES_SLOWNESS / shear, "Shear velocity"))
        if dipole:
            made.append(Curve("VSY", "m/s", VELOCITY_TIMES_SLOWNESS / slowness["shear_fast"], "Fast shear velocity"))
        if compressional is not None:
            ratio = shear / compressional
            made.append(Curve("VPVS", "", ratio, "Vp/Vs"))
            if dipole:
                made.append(Curve("VR", "", ratio, "Lithology identifier"))
            made.append(Curve("PR", "", poisson_ratio(ratio), "Poisson's ratio"))
        if dipole:
            fast = slowness["shear_fast"]
            made.append(Curve("ANI", "", 2 * (shear - fast) / (shear + fast), "Shear anisotropy"))
    return {curve.mnemonic: curve for curve in made}
