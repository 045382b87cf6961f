"""Beds and formations from a curve of codes, which has a value at every sample or one at the top of each bed."""

import re
from dataclasses import replace

import numpy as np

from core.base.arrays import Floats
from core.wells.lithology import names_lithology
from core.wells.lookup import curve_family
from core.wells.resample import SAME_DEPTH_M, holds_codes
from core.wells.runs import cells, joined, usual_step
from core.wells.well import Curve, CurveSet, Intervals

COARSEST_LOG_M = 0.7
"""Evenly spaced codes further apart than this, which change at every row, are beds and not samples."""


def _is_position(curve: Curve) -> bool:
    family = curve_family(curve)
    return family is not None and family.key in ("depth", "coordinate")


def _codes_and_measurements(logs: CurveSet) -> tuple[list[Curve], bool]:
    """The curves that could name beds, and whether there are others that say more than where the hole is."""
    curves = [curve for curve in logs.curves.values() if not _is_position(curve)]
    if all(map(holds_codes, curves)):
        return curves, False
    named = [each for each in curves if names_lithology(each.mnemonic) or re.search("(?i)zone|form", each.mnemonic)]
    return list(filter(holds_codes, named)), True


def marks_bed_tops(logs: CurveSet) -> bool:
    """Whether there is a row only where a bed starts, as in the discrete logs that Petrel writes."""
    coded, measured = _codes_and_measurements(logs)
    if not coded or len(logs.depth_m) < 2 or (measured and usual_step(logs.depth_m) <= COARSEST_LOG_M):
        return False
    codes = np.nan_to_num([curve.values for curve in coded], nan=-1e30)
    changes = (codes[:, 1:] != codes[:, :-1]).any(axis=0)
    # The last row may repeat the code above, only to give that bed a base.
    changing = changes[:-1].mean() if len(changes) > 1 else 1.0
    steps = np.diff(logs.depth_m)
    uneven = np.mean(np.abs(steps - np.median(steps)) > 0.02 * np.median(steps))
    if measured:
        # Values for each bed, such as its mean porosity, may stand beside the codes. So may samples of a real log.
        return bool(changing >= 0.9 and uneven > 0.3)
    if uneven > 0.3:
        return bool(changing >= 0.45)
    return bool(changing >= 0.9 and usual_step(logs.depth_m) > COARSEST_LOG_M)


def held_down(beds: CurveSet, depth_m: Floats) -> CurveSet:
    """A log with a row at each bed's top, at other depths. Each value but a position holds down to the next row."""
    row = np.searchsorted(beds.depth_m, depth_m + SAME_DEPTH_M, side="right") - 1
    inside = (row >= 0) & (depth_m <= beds.depth_m[-1] + SAME_DEPTH_M)

    def placed(curve: Curve) -> Curve:
        values = np.interp(depth_m, beds.depth_m, curve.values) if _is_position(curve) else curve.values[row]
        return replace(curve, values=np.where(inside, values, np.nan))

    curves = {name: placed(curve) for name, curve in beds.curves.items()}
    return replace(beds, depth_m=depth_m, curves=curves)


def beds_from_codes(logs: CurveSet, curve: Curve, *, at_tops: bool = False) -> Intervals:
    """A bed for each unbroken stretch of one code, labelled as the file spells it. No bed spans a hole or a null.

    A sample stands for the rock around it or, `at_tops`, for the rock from it down to the next.
    """
    if at_tops:
        codes, top, base = curve.values[:-1], logs.depth_m[:-1], logs.depth_m[1:]
        linked = np.ones(len(codes) - 1, dtype=bool)
    else:
        codes, (top, base), linked = curve.values, cells(logs.depth_m), joined(logs.depth_m)
        # Rounding must not leave a sliver between one bed and the next, nor put one over the other.
        base[:-1][linked] = top[1:][linked]
    same = linked & (codes[:-1] == codes[1:])
    first = np.flatnonzero(np.isfinite(codes) & ~np.r_[False, same])
    last = np.flatnonzero(np.isfinite(codes) & ~np.r_[same, False])
    return Intervals(top[first], base[last], _labels(curve, codes[first]))


def formations_from_codes(logs: CurveSet, curve: Curve) -> Intervals:
    """A formation from the first depth that bears its name to the next that does not. It spans holes in the log."""
    codes = np.nan_to_num(curve.values, nan=np.inf)
    first = np.flatnonzero(np.r_[True, codes[1:] != codes[:-1]])
    top, base = logs.depth_m[first], np.r_[logs.depth_m[first[1:]], np.inf]
    named = np.isfinite(codes[first])
    return Intervals(top[named], base[named], _labels(curve, codes[first][named]))


def _labels(curve: Curve, codes: Floats) -> tuple[str, ...]:
    return tuple(curve.classes[int(code)] if curve.classes else f"{code + 0.0:.12g}" for code in codes)
