"""What is wrong with each curve of a well as loaded, and where it has values."""

from dataclasses import dataclass, field, replace

import numpy as np

from core.base.arrays import Floats
from core.prepare.steps.outliers import flat_lines, spikes
from core.wells.lookup import curve_family
from core.wells.reconcile import impossible, reconcile
from core.wells.runs import cells, joined, runs
from core.wells.splice import copied_from
from core.wells.well import Curve, Well

UNEVEN = 0.05
"""A step that differs from the curve's median step by more than this share of it is uneven."""

MOST_STRETCHES = 60
MOST_MARKS = 100


@dataclass(frozen=True)
class CurveQuality:
    """One curve's checks. A check that does not suit the curve is None, and a curve with no values has NaN depths.

    Attributes
    ----------
    family
        The key of its family, or "".
    coverage
        The share of the well's logged interval in which it has values.
    gaps, gaps_m
        The number and total length of the breaks between its first and last values.
    uneven
        The share of its steps that are uneven.
    low, median, high
        The 5th, 50th and 95th percentiles of its possible values, in `unit`.
    stretches_m
        Top and base of where it has values, shape (stretches, 2). Only the widest gaps separate them.
    marks_m
        Depths spread over each kind of fault: "flat", "impossible" and "spike".
    """

    curve: str
    family: str
    unit: str
    file_unit: str
    values: int
    top_m: float = np.nan
    base_m: float = np.nan
    coverage: float = 0.0
    gaps: int = 0
    gaps_m: float = 0.0
    step_m: float = np.nan
    uneven: float = 0.0
    flat_m: float | None = None
    impossible: int | None = None
    spikes: int | None = None
    low: float = np.nan
    median: float = np.nan
    high: float = np.nan
    stretches_m: Floats = field(default_factory=lambda: np.empty((0, 2)))
    marks_m: dict[str, Floats] = field(default_factory=dict)


@dataclass(frozen=True)
class WellQuality:
    """The checks of every curve, and the stretches that have core."""

    curves: tuple[CurveQuality, ...]
    core_m: Floats


def well_quality(well: Well) -> WellQuality:
    """Check a loaded well's curves, in their families' units and before any mask or step."""
    depth = well.logs.depth_m
    links, (tops, bases) = joined(depth), cells(depth)

    def check(curve: Curve) -> CurveQuality:
        family, known = curve_family(curve), np.isfinite(curve.values)
        identity = curve.mnemonic, family.key if family else "", curve.unit, well.logs.curves[curve.mnemonic].unit
        if not known.any():
            return CurveQuality(*identity, 0)
        starts, stops = runs(depth, known, links).T
        top, base = tops[starts], bases[stops - 1]
        steps = np.diff(depth)[links & known[:-1] & known[1:]]
        step = float(np.median(steps)) if len(steps) else np.nan
        bad = impossible(curve)
        possible = np.where(bad, np.nan, curve.values)
        usable = possible[known & ~bad]
        measured = bool(family and family.role == "rock" and not curve.classes)
        flat = flat_lines(depth, possible) if measured else np.zeros_like(bad)
        spiky = spikes(depth, replace(curve, values=possible)) if measured else np.zeros_like(bad)
        faults = {"flat": depth[flat], "impossible": depth[bad], "spike": depth[spiky]}
        low, median, high = np.percentile(usable, [5, 50, 95]) if len(usable) and not curve.classes else [np.nan] * 3
        return CurveQuality(
            *identity,
            values=int(known.sum()),
            top_m=float(depth[starts[0]]),
            base_m=float(depth[stops[-1] - 1]),
            coverage=float((base - top).sum() / (bases[-1] - tops[0])) if len(depth) > 1 else 1.0,
            gaps=len(starts) - 1,
            gaps_m=float((top[1:] - base[:-1]).sum()),
            step_m=step,
            uneven=float(np.mean(np.abs(steps - step) > UNEVEN * step)) if len(steps) else 0.0,
            flat_m=float((bases - tops)[flat].sum()) if measured else None,
            impossible=int(bad.sum()) if family and family.possible and curve.unit == family.unit else None,
            spikes=int(spiky.sum()) if measured else None,
            low=float(low),
            median=float(median),
            high=float(high),
            stretches_m=_stretches(top, base),
            marks_m={kind: at[:: 1 + len(at) // MOST_MARKS] for kind, at in faults.items()},
        )

    curves = reconcile(well.logs)[0].curves
    core = _stretches(well.core.top_m, well.core.base_m) if well.core and well.core.labels else np.empty((0, 2))
    return WellQuality(tuple(check(curve) for name, curve in curves.items() if not copied_from(name)), core)


def _stretches(top_m: Floats, base_m: Floats) -> Floats:
    gaps = top_m[1:] - base_m[:-1]
    parting = np.zeros(len(gaps), dtype=bool)
    parting[np.argsort(-gaps)[: MOST_STRETCHES - 1]] = True
    parting &= gaps > 0.01
    return np.column_stack([top_m[np.r_[True, parting]], base_m[np.r_[parting, True]]])
