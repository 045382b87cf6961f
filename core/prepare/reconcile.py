"""Curves brought to their family's unit."""

from dataclasses import replace

from core.wells.families import family_of
from core.wells.units import factor_between
from core.wells.well import Curve


def reconcile(curve: Curve) -> tuple[Curve, str]:
    """The curve in its family's unit, and a note of what was done."""
    family = family_of(curve.mnemonic, curve.unit)
    factor = factor_between(curve.unit, family.unit) if family and not curve.classes else None
    if not family or factor is None:
        return curve, ""
    if factor == 1:
        return replace(curve, unit=family.unit), ""
    note = f"{curve.mnemonic}: converted from {curve.unit} to {family.unit}."
    return replace(curve, unit=family.unit, values=curve.values * factor), note
