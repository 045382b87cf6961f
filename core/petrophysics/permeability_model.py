"""A permeability model as plain numbers, and the log that it gives. `core.petrophysics.permeability_fit` learns it."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.petrophysics.equations import between
from core.petrophysics.volumes import DOUBTED, Volumes, readings
from core.stats.regression import Linear
from core.wells.filters import window_mean
from core.wells.well import CurveSet

PermeabilityMethod = Literal["line", "transforms", "regression"]

LOGS = ("density", "porosity", "vsh", "separation", "sonic")
FITTED = (*LOGS, *(f"{name} contrast" for name in LOGS), "curvature")
"""A contrast is a log less its mean over `CONTRAST_M`: tools blur thin beds, and plugs do not."""
COLUMNS = (*FITTED, "mud")
CONTRAST_M = 6.0
USUAL_DENSITY = 2.3
SHALE_LOG_MD = -2.0
MOST_MUD_LOG_MD = 1.5
"""Rock that reads as mudstone flows no better than this, however light it is: that is about its laminae of sand."""
HIGHEST_LOG_MD = 9.0


def log_columns(logs: CurveSet, volumes: Volumes) -> Floats:
    """`COLUMNS` down a whole well, shape (depths, columns). A washout has no density, and sealing rock is all shale."""
    depth_m, found = logs.depth_m, readings(logs)
    density, neutron, sonic = (found.get(key, np.full(len(depth_m), np.nan)) for key in ("density", "neutron", "sonic"))
    density, porosity = np.where(volumes.bad_hole, np.nan, density), volumes.porosity
    vsh = np.where(volumes.sealing > 2 * DOUBTED, 1, volumes.vsh)
    plain = np.column_stack([density, porosity, vsh, neutron - between(density, 2.65, 1.0), sonic])
    plain[(volumes.sealing >= DOUBTED) & (volumes.sealing <= 2 * DOUBTED)] = np.nan
    around = window_mean(depth_m, plain, depth_m, depth_m - CONTRAST_M / 2, depth_m + CONTRAST_M / 2)
    contrasts, curvature = plain - np.where(np.isnan(around), plain, around), (plain[:, 0] - USUAL_DENSITY) ** 2
    return np.column_stack([plain, contrasts, curvature, np.nan_to_num(volumes.mud)])


def column_places(names: tuple[str, ...]) -> list[int]:
    return [COLUMNS.index(name) for name in names]


@dataclass(frozen=True)
class Predictor:
    """log10 k as linear in some of `COLUMNS`, by a facies' own line where it has one.

    P10 and P90 lie `below` and `above` it, in decades.
    """

    method: PermeabilityMethod
    columns: tuple[str, ...]
    line: Linear
    by_facies: tuple[tuple[int, Linear], ...] = ()
    below: float = 0.0
    above: float = 0.0

    def __post_init__(self) -> None:
        widths = {len(line.slopes) for line in (self.line, *(line for _, line in self.by_facies))}
        if not self.columns or not set(self.columns) <= set(FITTED) or widths != {len(self.columns)}:
            raise ValueError("the permeability's slopes do not suit its logs")

    def predict(self, columns: Floats, codes: Ints) -> tuple[Floats, Bools]:
        """The logarithm, and where a log lies beyond the plugs'. All columns but the first are held at their range."""
        own = columns[:, column_places(self.columns)]
        outside = self.line.outside(own)[:, [name in LOGS for name in self.columns]].sum(axis=1) > 0
        own[:, 1:] = np.clip(own[:, 1:], self.line.low[1:], self.line.high[1:])
        log_k = self.line.predict(own)
        for code, line in self.by_facies:
            log_k[codes == code] = line.predict(own[codes == code])
        return log_k, outside


@dataclass(frozen=True)
class Estimate:
    """Permeability in mD at each depth, or NaN. P10 is the low value. `extrapolated` is 1 or 0."""

    value: Floats
    p10: Floats
    p90: Floats
    extrapolated: Floats


@dataclass(frozen=True)
class Score:
    """A method on held-out plugs: R² of the logarithm, and the share of them between P10 and P90."""

    method: PermeabilityMethod
    r_squared: float | None
    within: float | None


@dataclass(frozen=True)
class PermeabilityModel:
    """Each depth uses the first of the `predictors` whose logs it has.

    No value passes `highest`, the plugs' greatest logarithm. Laboratories seldom plug mud, so from the shale volume
    `shaliest` of the plugs up to `tight`, the value falls to that of shale. That is marked as extrapolated, as is
    any facies whose code is not among those `plugged`.
    """

    predictors: tuple[Predictor, ...]
    lowest: float
    highest: float
    shaliest: float
    plugged: tuple[int, ...]
    scores: tuple[Score, ...] = ()
    tight: float = 1.0

    def __post_init__(self) -> None:
        if not (
            self.predictors and self.lowest <= self.highest <= HIGHEST_LOG_MD and 0 <= self.shaliest < self.tight <= 1
        ):
            raise ValueError("the permeability's limits are out of range")

    @property
    def method(self) -> PermeabilityMethod:
        return self.predictors[0].method

    def of_logs_alone(self) -> "PermeabilityModel":
        """What can be worked out before there are facies: this model, but with the line in place of transforms."""
        predictors = tuple(each for each in self.predictors if each.method != "transforms")
        return replace(self, predictors=predictors, plugged=(), scores=())

    def estimate(self, columns: Floats, codes: Ints) -> Estimate:
        log_k, below, above, outside = np.full((4, len(codes)), np.nan)
        for predictor in reversed(self.predictors):
            found, beyond = predictor.predict(columns, codes)
            has = np.isfinite(found)
            log_k[has], below[has], above[has], outside[has] = found[has], predictor.below, predictor.above, beyond[has]
        log_k = np.clip(log_k, self.lowest, self.highest)
        likely = np.nan_to_num(np.clip(between(columns[:, COLUMNS.index("mud")], 0.4, 0.9), 0, 1))
        log_k -= likely * np.maximum(log_k - MOST_MUD_LOG_MD, 0)
        mud = np.nan_to_num(np.clip(between(columns[:, COLUMNS.index("vsh")], self.shaliest, self.tight), 0, 1))
        log_k -= mud * np.maximum(log_k - SHALE_LOG_MD, 0)
        unplugged = (codes >= 0) & ~np.isin(codes, self.plugged)
        outside = np.where(np.isnan(log_k), np.nan, (outside == 1) | (mud > 0) | unplugged)
        return Estimate(10**log_k, 10 ** (log_k - below), 10 ** (log_k + above), outside)
