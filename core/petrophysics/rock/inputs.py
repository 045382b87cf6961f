"""A well's logs as the model takes them, and what its caliper says of the hole."""

import numpy as np

from core.base.arrays import Floats
from core.base.cache import recent
from core.petrophysics.gauge import gauge
from core.petrophysics.rock.calibration import first_rows
from core.petrophysics.rock.catalogue import LOGS, Catalogue
from core.petrophysics.settled import families_for, settled_curve, values_as
from core.wells.families import FAMILIES
from core.wells.lookup import curve_of_family, curves_of_family
from core.wells.reconcile import UNSETTLED
from core.wells.running import KEPT
from core.wells.well import Curve, CurveSet

SHALE_API = 110.0
GAUGE_ROWS = 1500
_gauge = recent(KEPT)(gauge)


def _values(curve: Curve, key: str) -> Floats | None:
    """A curve in its family's unit. Gamma ray in a tool's own unit is scaled so that its 90th percentile is shale's."""
    if key == "gamma" and curve.unit not in ("", FAMILIES[key].unit):
        level = np.nanpercentile(curve.values, 90)
        return curve.values * SHALE_API / level if level > 0 else None
    return None if curve.unit == UNSETTLED or curve.classes else values_as(curve, key)


def model_logs(logs: CurveSet) -> Floats:
    """The `LOGS` in their usual units, shape (logs, depths). The gaps of each are filled from curves of its kind."""
    found = np.full((len(LOGS), len(logs.depth_m)), np.nan)
    for row, key in zip(found, LOGS, strict=True):
        for family in families_for(key, invaded=True):
            best = curve_of_family(logs, family)
            for curve in sorted(curves_of_family(logs, family), key=lambda each: each is not best):
                if (values := _values(curve, key)) is not None:
                    np.copyto(row, values, where=np.isnan(row))
    return found


def _reading(logs: CurveSet, key: str) -> Floats:
    curve = settled_curve(logs, key)
    return curve.values if curve else np.full(len(logs.depth_m), np.nan)


def caving_odds(logs: CurveSet, catalogue: Catalogue) -> Floats:
    """The odds at each depth that the pad tools have left the wall, before their readings are seen."""
    numbers, depth, caliper = catalogue.numbers, logs.depth_m, _reading(logs, "caliper")
    odds = np.full(len(depth), numbers["caving_unknown"])
    if np.isfinite(caliper).any():
        # The gauge changes seldom, so a few of the rows are enough to find it.
        stride = len(depth) // GAUGE_ROWS + 1
        over = caliper - np.repeat(_gauge(depth[::stride], caliper[::stride]), stride)[: len(depth)]
        inches = numbers["in_gauge_in"], numbers["caved_in"]
        known = np.exp(np.interp(over, inches, np.log([numbers["caving_in_gauge"], numbers["caving_caved"]])))
        np.copyto(odds, known, where=np.isfinite(over))
    correction = np.abs(_reading(logs, "density_correction"))
    limits = numbers["good_correction"], numbers["bad_correction"]
    # A curve that is large throughout is not a correction in g/cm³.
    if np.isfinite(correction).any() and np.nanmedian(correction) < limits[1]:
        odds = np.fmax(odds, np.interp(correction, limits, (0, numbers["caving_caved"])))
    return odds


@recent(KEPT)
def _local_range(depth_m: Floats, gamma: Floats, reach_m: float) -> tuple[Floats, Floats]:
    """Some of the depths, and the low and high gamma ray about each."""
    knots = depth_m[first_rows(depth_m, reach_m / 4)]
    return knots, np.array([np.percentile(gamma[abs(depth_m - knot) < reach_m], [3, 90]) for knot in knots])


def mud_odds(depth_m: Floats, gamma: Floats, numbers: dict[str, float]) -> Floats:
    """A factor on the odds of mud from where gamma ray lies in its local range, as one reads a log by eye."""
    rows, reach_m = np.flatnonzero(np.isfinite(gamma)), numbers["gamma_range_m"]
    if not len(rows):
        return np.ones(len(gamma))
    rows = rows[first_rows(depth_m[rows], numbers["probe_m"])]
    knots, ends = _local_range(depth_m[rows], gamma[rows], reach_m)
    low, high = (np.maximum(np.interp(depth_m, knots, each), 1) for each in ends.T)
    above = np.clip(np.nan_to_num(2 * gamma / (low + high) - 1) / 0.2, -1, 1)
    # A narrow range may be that of mud alone, whose cleaner half is no sand.
    holds_sand = np.interp(high / low, (numbers["mud_gamma_ratio"], numbers["sand_gamma_ratio"]), (0, 1))
    return np.exp(numbers["gamma_range_weight"] * above * np.where(above > 0, 1, holds_sand))
