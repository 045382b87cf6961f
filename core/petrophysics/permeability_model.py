"""A permeability model as plain numbers, and the log that it gives. `core.petrophysics.permeability_fit` learns it."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.libraries import ndimage
from core.petrophysics.equations import between
from core.petrophysics.rock.reading import TIGHT
from core.petrophysics.volumes import DOUBTED, Volumes, readings
from core.stats.regression import Linear
from core.wells.filters import window_mean
from core.wells.well import CurveSet

PermeabilityMethod = Literal["line", "transforms", "regression"]

LOGS = ("density", "porosity", "vsh", "separation", "sonic")
FITTED = (*LOGS, *(f"{name} contrast" for name in LOGS), "curvature", "tightness")
"""A contrast is a log less its mean over `CONTRAST_M`: tools blur thin beds, and plugs do not.

Curvature and tightness let the fit bend, since permeability falls faster as the last pore throats close.
"""
COLUMNS = (*FITTED, "mud", "cleanest", "dip")
"""After the fitted logs: the chance that the rock is mudstone or marl; the least shale volume of any porous rock within
`NEARBY_M`; and how far the shale volume dips below that of the mud within that reach."""
MUD_PERCENTILE = 80
CONTRAST_M = 6.0
NEARBY_M = 10.0
USUAL_DENSITY = 2.3
LOW_POROSITY = 0.12
SHALE_LOG_MD = -2.0
HIGHEST_LOG_MD = 9.0


def _signs_of_sand(depth_m: Floats, vsh: Floats, porosity: Floats) -> tuple[Floats, Floats]:
    """The columns "cleanest" and "dip"."""
    step_m = float(np.median(np.diff(depth_m))) if len(depth_m) > 1 else NEARBY_M
    size = 2 * min(round(NEARBY_M / step_m), len(depth_m) // 2) + 1
    porous = np.where((porosity > TIGHT) & np.isfinite(vsh), vsh, 1.0)
    mud_line = ndimage.percentile_filter(np.nan_to_num(vsh), MUD_PERCENTILE, size)
    return ndimage.minimum_filter1d(porous, size), mud_line - vsh


def log_columns(logs: CurveSet, volumes: Volumes) -> Floats:
    """`COLUMNS` down a whole well, shape (depths, columns). A washout has no density, and sealing rock is all shale."""
    depth_m, found = logs.depth_m, readings(logs)
    density, neutron, sonic = (found.get(key, np.full(len(depth_m), np.nan)) for key in ("density", "neutron", "sonic"))
    density, porosity = np.where(volumes.bad_hole, np.nan, density), volumes.porosity
    vsh = np.where(volumes.sealing > 2 * DOUBTED, 1, volumes.vsh)
    plain = np.column_stack([density, porosity, vsh, neutron - between(density, 2.65, 1.0), sonic])
    plain[(volumes.sealing >= DOUBTED) & (volumes.sealing <= 2 * DOUBTED)] = np.nan
    around = window_mean(depth_m, plain, depth_m, depth_m - CONTRAST_M / 2, depth_m + CONTRAST_M / 2)
    contrasts = plain - np.where(np.isnan(around), plain, around)
    bends = (plain[:, 0] - USUAL_DENSITY) ** 2, np.maximum(LOW_POROSITY - plain[:, 1], 0)
    mud = np.nan_to_num(volumes.mud), *_signs_of_sand(depth_m, vsh, porosity)
    return np.column_stack([plain, contrasts, *bends, *mud])


def column_places(names: tuple[str, ...]) -> list[int]:
    return [COLUMNS.index(name) for name in names]


def _ramp(columns: Floats, name: str, ends: tuple[float, float]) -> Floats:
    """0 up to the first end and 1 from the second; 0 where the column has no value."""
    return np.nan_to_num(np.clip(between(columns[:, COLUMNS.index(name)], *ends), 0, 1))


@dataclass(frozen=True)
class Mixture:
    """Shaly rock as laminae of sand in tight mud. Each pair gives the two ends of a linear ramp.

    Attributes
    ----------
    vsh
        The net fraction falls from 1 to 0 over these shale volumes.
    cleanest, dip
        Mudstone is massive, and has no laminae, unless rock this clean is nearby or it dips this far from the mud.
    mud, most_log_md
        Over these chances the rock comes to count as mudstone, whose laminae are held under this permeability. Mud
        is often light, so its density says little of them.
    averaging
        Flow along laminae takes the arithmetic mean of the two rocks.
    """

    vsh: tuple[float, float] = (0.3, 0.95)
    cleanest: tuple[float, float] = (0.25, 0.4)
    dip: tuple[float, float] = (0.12, 0.25)
    mud: tuple[float, float] = (0.3, 0.5)
    most_log_md: float = 2.0
    averaging: Literal["arithmetic", "geometric"] = "arithmetic"

    def __post_init__(self) -> None:
        if not all(0 <= low < high for low, high in (self.vsh, self.cleanest, self.dip, self.mud)):
            raise ValueError("the limits of laminated rock are out of order")

    def net_fraction(self, columns: Floats) -> Floats:
        """The share of each depth's rock that is not mud."""
        no_sign = _ramp(columns, "cleanest", self.cleanest) * (1 - _ramp(columns, "dip", self.dip))
        massive = no_sign * _ramp(columns, "mud", self.mud)
        return (1 - _ramp(columns, "vsh", self.vsh)) * (1 - massive)

    def mixed(self, columns: Floats, sand_log_md: Floats) -> Floats:
        """The permeability in mD of the rock as a whole, given the logarithm of its sand's."""
        sand = sand_log_md - _ramp(columns, "mud", self.mud) * np.maximum(sand_log_md - self.most_log_md, 0)
        net, mud = self.net_fraction(columns), np.minimum(sand, SHALE_LOG_MD)
        if self.averaging == "geometric":
            return 10 ** (net * sand + (1 - net) * mud)
        return net * 10**sand + (1 - net) * 10**mud


@dataclass(frozen=True)
class Scatter:
    """How plugs lie about a prediction, in decades, at some predicted logarithms. Between those it is interpolated.

    P10 is `below` the prediction and P90 `above` it. Adding `to_mean` gives the arithmetic mean.
    """

    at: tuple[float, ...] = (0.0,)
    below: tuple[float, ...] = (0.0,)
    above: tuple[float, ...] = (0.0,)
    to_mean: tuple[float, ...] = (0.0,)

    def __post_init__(self) -> None:
        if not 0 < len(self.at) == len(self.below) == len(self.above) == len(self.to_mean):
            raise ValueError("the permeability's scatter lacks values")

    def about(self, log_k: Floats) -> list[Floats]:
        """`below`, `above` and `to_mean` for each prediction."""
        return [np.interp(log_k, self.at, each) for each in (self.below, self.above, self.to_mean)]


@dataclass(frozen=True)
class Predictor:
    """log10 k of the sand as linear in some of `COLUMNS`, by a facies' own line where it has one."""

    method: PermeabilityMethod
    columns: tuple[str, ...]
    line: Linear
    by_facies: tuple[tuple[int, Linear], ...] = ()
    scatter: Scatter = Scatter()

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
    """Permeability in mD at each depth, or NaN.

    Attributes
    ----------
    value, p10, p90
        What a plug would typically read; and the low and high ends of what it might.
    extrapolated
        1 or 0.
    mean
        The arithmetic mean of such plugs, which is what flows along beds and what kh sums.
    net_fraction
        The share of the rock that is not mud.
    """

    value: Floats
    p10: Floats
    p90: Floats
    extrapolated: Floats
    mean: Floats
    net_fraction: Floats


@dataclass(frozen=True)
class Score:
    """A method on held-out plugs: R² of the logarithm, and the share of them between P10 and P90.

    `kh_ratio` is the predicted kh over that of the plugs, in the median held-out group.
    """

    method: PermeabilityMethod
    r_squared: float | None
    within: float | None
    kh_ratio: float | None = None


@dataclass(frozen=True)
class PermeabilityModel:
    """Each depth uses the first of the `predictors` whose logs it has.

    No value passes `highest`, the plugs' greatest logarithm. Rock whose shale volume is above `shaliest` is marked as
    extrapolated, as is any facies whose code is not among those `plugged`.
    """

    predictors: tuple[Predictor, ...]
    lowest: float
    highest: float
    shaliest: float
    plugged: tuple[int, ...]
    scores: tuple[Score, ...] = ()
    mixture: Mixture = Mixture()

    def __post_init__(self) -> None:
        if not (self.predictors and self.lowest <= self.highest <= HIGHEST_LOG_MD and 0 <= self.shaliest <= 1):
            raise ValueError("the permeability's limits are out of range")

    @property
    def method(self) -> PermeabilityMethod:
        return self.predictors[0].method

    def of_logs_alone(self) -> "PermeabilityModel":
        """What can be worked out before there are facies: this model, but with the line in place of transforms."""
        predictors = tuple(each for each in self.predictors if each.method != "transforms")
        return replace(self, predictors=predictors, plugged=(), scores=())

    def estimate(self, columns: Floats, codes: Ints) -> Estimate:
        """From `COLUMNS` of shape (depths, columns), and each depth's facies code or -1."""
        sand, below, above, to_mean, outside = np.full((5, len(codes)), np.nan)
        for predictor in reversed(self.predictors):
            found, beyond = predictor.predict(columns, codes)
            has = np.isfinite(found)
            sand[has], outside[has] = np.clip(found[has], self.lowest, self.highest), beyond[has]
            below[has], above[has], to_mean[has] = predictor.scatter.about(sand[has])
        value, mean, p90 = (
            self.mixture.mixed(columns, np.minimum(sand + by, self.highest)) for by in (0, to_mean, above)
        )
        unplugged = (codes >= 0) & ~np.isin(codes, self.plugged)
        unlike = (outside == 1) | (columns[:, COLUMNS.index("vsh")] > self.shaliest) | unplugged
        extrapolated, net = np.where(np.isnan(sand), np.nan, [unlike, self.mixture.net_fraction(columns)])
        return Estimate(value, value / 10**below, p90, extrapolated, mean, net)
