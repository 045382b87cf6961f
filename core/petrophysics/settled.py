"""The curves that an equation may read: those whose unit is known."""

from core.wells.lookup import curve_of_family
from core.wells.reconcile import UNSETTLED
from core.wells.well import Curve, CurveSet


def settled_curve(logs: CurveSet, *families: str) -> Curve | None:
    """The well's curve of the first of these families that it has in a known unit."""
    found = (curve_of_family(logs, key) for key in families)
    return next((curve for curve in found if curve and curve.unit != UNSETTLED), None)
