"""Logs whose unit was converted once too often, or once too seldom, found by what rock can read."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats
from core.base.notes import FOOT_M

FEWEST_VALUES = 20
SLOWNESS_FACTORS = (1 / FOOT_M, FOOT_M, 1 / FOOT_M**2, FOOT_M**2)
FASTEST_ROCK, SLOWEST_MEDIAN, SLOWEST_ROCK = 40.0, 195.0, 235.0
"""In µs/ft. Dolomite is 43.5 and water 189 to 207."""

FASTEST_SHEAR = 65.0
SHEAR_OVER_COMPRESSIONAL = (1.4, 4.2)
SHRUNKEN_NEUTRON = (-0.0015, 0.0105)
"""A hundredth of what a neutron tool can read. A true log's counting noise alone is about as wide as this."""


@dataclass(frozen=True)
class ScaleError:
    """A curve needs multiplying by `factor`. `evidence` says why, and `certain` that no rock could explain it."""

    factor: float
    evidence: str
    certain: bool = True


def scale_error(family: str, values: Floats, beside: Mapping[str, Floats]) -> ScaleError | None:
    """What is wrong with the scale of a log that is said to be in its family's unit, if anything is.

    `beside` holds the well's sound "density" and "sonic", where it has them, at the same rows as `values`.

    >>> round(scale_error("sonic", np.linspace(20, 50, 100), {}).factor, 3)
    3.281
    """
    check = _CHECKS.get(family)
    return check(values, beside) if check and len(values) >= FEWEST_VALUES else None


def _median_where_known(values: Floats | None) -> float | None:
    known = np.empty(0) if values is None else values[np.isfinite(values) & (values > 0)]
    return float(np.median(known)) if len(known) >= FEWEST_VALUES else None


def _over_gardner(slowness: Floats, density: Floats | None) -> float | None:
    """The median ratio of the slowness to that which Gardner's relation gives for the density."""
    return None if density is None else _median_where_known(slowness * (density / 0.23) ** 4 / 1e6)


def suits_density(slowness: Floats, density: Floats) -> bool:
    """Whether a sonic log in µs/ft is about what rock of the density beside it would read."""
    ratio = _over_gardner(slowness, density)
    return ratio is not None and 0.6 < ratio < 1.7


def _sonic(values: Floats, beside: Mapping[str, Floats]) -> ScaleError | None:
    low, quartile, median, high = np.percentile(values, [10, 25, 50, 90])
    fitting = [
        factor
        for factor in SLOWNESS_FACTORS
        if low * factor >= FASTEST_ROCK and median * factor <= SLOWEST_MEDIAN and high * factor <= SLOWEST_ROCK
    ]
    ratio = _over_gardner(values, beside.get("density"))
    if "density" in beside and suits_density(values, beside["density"]):
        return None
    agreeing = [factor for factor in fitting if ratio is not None and 0.7 < ratio * factor < 1.4]
    factor = next(iter(agreeing or fitting), None)
    if factor and low < 0.95 * FASTEST_ROCK:
        evidence = f"is faster than any rock, with a tenth of it under {low:.0f} µs/ft"
        return ScaleError(factor, evidence, certain=bool(agreeing or quartile < FASTEST_ROCK))
    # The soils and weathered rock above the water table are slower than water, but not by this much.
    if factor and median > 2 * SLOWEST_ROCK:
        return ScaleError(factor, f"is slower than any rock, at about {median:.0f} µs/ft", certain=bool(agreeing))
    if agreeing:
        speed = "fast" if agreeing[0] > 1 else "slow"
        return ScaleError(agreeing[0], f"is far too {speed} for the density beside it, at about {median:.0f} µs/ft")
    return None


def _shear(values: Floats, beside: Mapping[str, Floats]) -> ScaleError | None:
    with np.errstate(divide="ignore", invalid="ignore"):
        ratio = _median_where_known(values / beside["sonic"]) if "sonic" in beside else None
    # A ratio near 1 is a compressional log under a shear log's name, which no factor mends.
    if ratio is not None and ratio < 0.9 and ratio / FOOT_M > SHEAR_OVER_COMPRESSIONAL[0]:
        return ScaleError(1 / FOOT_M, "is faster than the compressional wave beside it")
    median = float(np.median(values))
    if ratio is None and FASTEST_SHEAR * FOOT_M < median < FASTEST_SHEAR:
        return ScaleError(1 / FOOT_M, f"is faster than shear in any rock, at about {median:.0f} µs/ft")
    return None


def _may_have_no_pores(beside: Mapping[str, Floats]) -> bool:
    """Whether the other logs are those of tight rock or of salt, in which a neutron log does read nearly zero."""
    density, sonic = (_median_where_known(beside.get(key)) for key in ("density", "sonic"))
    if density is None:
        return sonic is not None and sonic < 72
    if sonic is None:
        return density > 2.58 or bool(np.ptp(np.nanpercentile(beside["density"], [10, 90])) < 0.1 and density < 2.2)
    return sonic < 72 and (density > 2.58 or density < 2.2)


def _neutron(values: Floats, beside: Mapping[str, Floats]) -> ScaleError | None:
    low, median, high = np.percentile(values, [2, 50, 98])
    factor = 100.0 if high > SHRUNKEN_NEUTRON[1] / 100 else 10_000.0
    shrunk = factor / 100
    if low * shrunk < SHRUNKEN_NEUTRON[0] or high * shrunk > SHRUNKEN_NEUTRON[1] or median * factor < 0.02:
        return None
    evidence = f"hardly leaves zero, with a median of {median:.2g}"
    return ScaleError(factor, evidence, certain=factor > 100 or not _may_have_no_pores(beside))


def _density(values: Floats, _: Mapping[str, Floats]) -> ScaleError | None:
    median = float(np.median(values))
    factor = next((each for each in (1e3, 1e6, 1e-6) if 1.5 < median * each < 3.2), None)
    return ScaleError(factor, f"is about {median:.3g} g/cm³, which no rock is") if factor else None


_CHECKS = {
    "sonic": _sonic,
    **dict.fromkeys(("shear", "shear_slow", "shear_fast"), _shear),
    "neutron": _neutron,
    "density": _density,
}
