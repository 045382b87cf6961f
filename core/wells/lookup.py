"""Finding a well's curves by family or by another well's name for them."""

import re

import numpy as np

from core.base.arrays import Floats
from core.wells.families import FAMILIES, Family, family_of, preference
from core.wells.well import Curve, CurveSet

WELL_COVERED = 0.5
NEARLY_AS_FULL = 0.8
"""A curve with fewer values than this share of its family's fullest comes after those that have more."""

ABOVE_LIMESTONE = {"limestone": 0.0, "sandstone": 0.04, "dolomite": -0.06}
"""How much more a neutron porosity reads on each matrix, by rule of thumb. The true chart depends on the tool."""

_QUANTITIES = {
    "porosity": {
        "effective": r"PHI_?E|POR_?E|EPOR|PIG[EN]|KPEF|EFF",
        "total": r"PHI_?T|POR_?T|TPOR|KPO|TOT",
        "neutron and density": r"PHI_?ND|PXND|PHIX",
        "density": r"PHI_?D|DPH|DP[OLR][RSL]|HDPH|DLDPL|POR[DZ]|KPGGK",
        "sonic": r"PHI_?S|SPHI|SPOR|SPR[LS]|PORA|KPAK",
        "magnetic resonance": r"TCMR|MRP|MPH[EIS]|MSIG",
    },
    "saturation": {"effective": r"SW_?E", "total": r"SW_?T"},
    "clay": {"clay": r"CL"},
    "permeability": {"vertical": r"KV|KLOGV|PERM_?[VZ]"},
}
"""The different quantities within a family of computed curves, by what their mnemonics hold."""


def curve_family(curve: Curve) -> Family | None:
    """What a curve measures: as settled when it was read or, for a computed curve, by its mnemonic and unit."""
    return family_of(curve.mnemonic, curve.unit) if curve.family is None else FAMILIES.get(curve.family)


def curves_of_family(logs: CurveSet, key: str) -> list[Curve]:
    """A family's curves that have values. Those in its own unit come first, then the full ones, then the most usual."""
    family = FAMILIES.get(key)
    if family is None:
        return []
    own = [curve for curve in logs.curves.values() if curve_family(curve) is family and not curve.classes]
    counts = {curve.mnemonic: np.count_nonzero(np.isfinite(curve.values)) for curve in own}
    full = NEARLY_AS_FULL * max(counts.values(), default=0)
    return sorted(
        (curve for curve in own if counts[curve.mnemonic]),
        key=lambda curve: (
            curve.unit != family.unit,
            counts[curve.mnemonic] < full,
            preference(curve.mnemonic, family),
        ),
    )


def _quantity(mnemonic: str, family: Family) -> str:
    patterns = _QUANTITIES.get(family.key, {})
    return next((name for name, pattern in patterns.items() if re.search(pattern, mnemonic.upper())), "")


def curve_of_family(logs: CurveSet, key: str) -> Curve | None:
    """The first of `curves_of_family` that has at least half as many values as the fullest."""
    curves = curves_of_family(logs, key)
    counts = [np.isfinite(curve.values).sum() for curve in curves]
    return next((each for each, count in zip(curves, counts, strict=True) if count >= WELL_COVERED * max(counts)), None)


def find_curve(logs: CurveSet, mnemonic: str) -> Curve | None:
    """The curve with this mnemonic in any case; failing that, the well's curve of the same family and quantity.

    Total porosity, for one, is not taken for effective porosity.
    """
    if mnemonic in logs.curves:
        return logs.curves[mnemonic]
    for name, curve in logs.curves.items():
        if name.upper() == mnemonic.upper():
            return curve
    family = family_of(mnemonic, "")
    if family is None or family.role == "other":
        return None
    wanted = _quantity(mnemonic, family)
    alike = {name: curve for name, curve in logs.curves.items() if _quantity(name, family) == wanted}
    return curve_of_family(CurveSet(logs.depth_m, alike), family.key)


def neutron_on(curve: Curve, matrix: str) -> Floats:
    """A prepared neutron porosity as it would read on another matrix. One that is not stated is limestone."""
    return curve.values + (ABOVE_LIMESTONE.get(matrix, 0.0) - ABOVE_LIMESTONE.get(curve.matrix, 0.0))
