"""Porosity against permeability in core plugs: means, transforms, flow units, and how well classes separate them."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.stats.regression import fit_ridge, held_out, r_squared

LEANING_PLUGS = 10
"""The pooled fit counts for as much as this many of a class's own plugs."""
FEWEST_FOR_FIT = 3
RQI_PER_ROOT_MD = 0.0314


def permeability_means(permeability_md: Floats) -> tuple[float, float]:
    """The geometric and harmonic means of the positive values.

    >>> np.round(permeability_means(np.array([1.0, 100.0, np.nan])), 2).tolist()
    [10.0, 1.98]
    """
    positive = permeability_md[permeability_md > 0]
    if not len(positive):
        return np.nan, np.nan
    return float(np.exp(np.log(positive).mean())), float(1 / (1 / positive).mean())


def flow_zone_indicator(porosity: Floats, permeability_md: Floats) -> Floats:
    """In µm: 0.0314 √(k/φ) (1 − φ)/φ."""
    return RQI_PER_ROOT_MD * np.sqrt(permeability_md / porosity) * (1 - porosity) / porosity


def winland_radius(porosity: Floats, permeability_md: Floats) -> Floats:
    """The pore-throat radius R35 in µm: log R35 = 0.732 + 0.588 log k − 0.864 log φ(%)."""
    return 10 ** (0.732 + 0.588 * np.log10(permeability_md) - 0.864 * np.log10(100 * porosity))


def flow_zone_line(indicator_um: float, porosity: Floats) -> Floats:
    """The permeability in mD that has this flow zone indicator at each porosity."""
    return porosity * (indicator_um / RQI_PER_ROOT_MD * porosity / (1 - porosity)) ** 2


def winland_line(r35_um: float, porosity: Floats) -> Floats:
    """The permeability in mD that has this pore-throat radius at each porosity."""
    return 10 ** ((np.log10(r35_um) - 0.732 + 0.864 * np.log10(100 * porosity)) / 0.588)


@dataclass(frozen=True)
class Transform:
    """log10 k = intercept + slope × porosity. `scatter` is the root mean square about it, in decades."""

    intercept: float
    slope: float
    plugs: int
    r_squared: float
    scatter: float

    @property
    def own_weight(self) -> float:
        """How far a class's transform rests on its own plugs rather than on the pooled fit."""
        return self.plugs / (self.plugs + LEANING_PLUGS)


def _judged(intercept: float, slope: float, porosity: Floats, log_k: Floats) -> Transform:
    fitted, enough = intercept + slope * porosity, len(log_k) >= FEWEST_FOR_FIT
    scatter = float(np.sqrt(np.mean((log_k - fitted) ** 2))) if enough else np.nan
    return Transform(intercept, slope, len(log_k), r_squared(log_k, fitted) if enough else np.nan, scatter)


def fit_transforms(porosity: Floats, log_k: Floats, classes: Ints) -> tuple[Transform, dict[int, Transform]] | None:
    """The pooled transform, and that of each class from 0 up that has plugs. None if there are too few for a line.

    A class's line is fitted to its own plugs and to `LEANING_PLUGS` more that lie on the pooled line.
    """
    both = np.isfinite(porosity + log_k)
    porosity, log_k, classes = porosity[both], log_k[both], classes[both]
    if len(log_k) < FEWEST_FOR_FIT or np.ptp(porosity) == 0:
        return None
    line = fit_ridge(porosity[:, None], log_k)
    pooled = np.array([line.intercept, *line.slopes])
    design = np.column_stack([np.ones(len(log_k)), porosity])
    leaning, transforms = LEANING_PLUGS * design.T @ design / len(design), {}
    for each in np.unique(classes[classes >= 0]).tolist():
        own = design[classes == each]
        intercept, slope = np.linalg.solve(own.T @ own + leaning, own.T @ log_k[classes == each] + leaning @ pooled)
        transforms[each] = _judged(float(intercept), float(slope), own[:, 1], log_k[classes == each])
    return _judged(line.intercept, line.slopes[0], porosity, log_k), transforms


def separation(values: Floats, classes: Ints, groups: Ints) -> float:
    """The R² of giving each plug its class's mean among the plugs of the other groups. Classes count from 0.

    The baseline is the other groups' overall mean, so classes that tell nothing score 0 or a little less.
    """
    known = np.isfinite(values) & (classes >= 0)
    values, classes, groups = values[known], classes[known], groups[known]

    def by_class(seen: Bools, unseen: Bools) -> Floats:
        mean, count = values[seen].mean(), classes.max() + 1
        departures = np.bincount(classes[seen], values[seen] - mean, count)
        return mean + (departures / (np.bincount(classes[seen], minlength=count) + 1))[classes[unseen]]

    if len(np.unique(groups)) < 2 or np.ptp(values) == 0:
        return np.nan
    overall = held_out(groups, lambda seen, unseen: np.full(unseen.sum(), values[seen].mean()))
    return float(1 - np.sum((values - held_out(groups, by_class)) ** 2) / np.sum((values - overall) ** 2))
