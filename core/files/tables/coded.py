"""Lithology and formations that come as columns of a well's logs."""

import numpy as np

from core.files.heading_words import ABOUT_A_LABEL, FORMATION, LITHOLOGY
from core.files.headings import names_one_of
from core.wells.coded_beds import formations_from_codes, marks_bed_tops
from core.wells.families import family_of
from core.wells.lithology import names_lithology
from core.wells.resample import holds_codes
from core.wells.well import Curve, CurveSet, Intervals

MOST_CLASSES = 200


def _coded(logs: CurveSet) -> list[Curve]:
    """The curves that can only be labels: those of text, and those with a row at each bed's top."""
    at_tops = marks_bed_tops(logs)
    return [
        curve
        for curve in logs.curves.values()
        if ((at_tops and holds_codes(curve)) or 0 < len(curve.classes) <= MOST_CLASSES)
        and np.isfinite(curve.values).any()
        and not names_one_of(curve.mnemonic, ABOUT_A_LABEL)
    ]


def lithology_curve(logs: CurveSet) -> str | None:
    """The curve that is plainly the well's lithology, if there is one.

    Numbers at every sample may be another program's result, and so may text with no measurements beside it.
    """
    families = [family_of(curve.mnemonic, curve.unit) for curve in logs.curves.values() if not curve.classes]
    if not marks_bed_tops(logs) and not any(family and family.role == "rock" for family in families):
        return None
    names = [curve.mnemonic for curve in _coded(logs)]
    return next((name for name in names if names_one_of(name, LITHOLOGY) and names_lithology(name)), None)


def formations_in(logs: CurveSet) -> Intervals | None:
    """The formations that the logs name at each depth. Columns of groups and of formations give nested ones."""
    found = [
        formations_from_codes(logs, curve)
        for curve in _coded(logs)
        if names_one_of(curve.mnemonic, FORMATION) and not names_one_of(curve.mnemonic, f"{LITHOLOGY} units?")
    ]
    if not found:
        return None
    top, base = np.concatenate([each.top_m for each in found]), np.concatenate([each.base_m for each in found])
    labels, order = [label for each in found for label in each.labels], np.lexsort((-base, top))
    return Intervals(top[order], base[order], tuple(labels[position] for position in order))
