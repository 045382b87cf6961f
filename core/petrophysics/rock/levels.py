"""The levels that a study's wells share, such as the gamma ray of a formation's shale and of its clean sand.

Each well's drifts keep to these where its own logs cannot tell them, so neighbouring wells agree.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from core.base.arrays import Bools, Floats
from core.petrophysics.rock.calibration import Drifts
from core.petrophysics.rock.catalogue import Catalogue
from core.wells.formations import PLACEHOLDERS, formation_key
from core.wells.well import Intervals

MOST_WEIGHT = 3.0
"""However much one well says of a level, it counts as this many times what was assumed beforehand."""
DECIMALS = 3


@dataclass(frozen=True)
class Levels:
    """The level of each drift in units of its spread: overall, and by formation. Empty stands for zeros."""

    overall: tuple[float, ...] = ()
    by_formation: dict[str, tuple[float, ...]] = field(default_factory=dict)

    def at(self, depth_m: Floats, tops: Intervals | None, count: int) -> Floats:
        """Shape (count, depths). A formation's levels come before its group's."""
        levels = np.tile(self.overall or np.zeros(count), (len(depth_m), 1))
        for key, rows in _units(tops, depth_m):
            levels[rows] = self.by_formation.get(key, levels[rows])
        return levels.T


def _units(tops: Intervals | None, depth_m: Floats) -> Iterator[tuple[str, Bools]]:
    """Each named unit and its depths, the thickest first."""
    for at in np.argsort(tops.top_m - tops.base_m, kind="stable").tolist() if tops else ():
        assert tops is not None
        if (key := formation_key(tops.labels[at])) not in PLACEHOLDERS:
            yield key, (depth_m >= tops.top_m[at]) & (depth_m < tops.base_m[at])


def _pooled(parts: list[tuple[Floats, Floats]], otherwise: Floats, shared: Floats) -> tuple[float, ...]:
    """The mean of wells' values at some knots, under their weights. The sums are exact, so the order has no effect."""
    totals = np.array([weights.sum(axis=1) for _, weights in parts]) + 1e-9
    means = np.array([(values * weights).sum(axis=1) for values, weights in parts]) / totals
    weights = 1 / (1 / totals + 1 / MOST_WEIGHT)
    pull, weight = (np.array([math.fsum(each) for each in table.T]) for table in (weights * means, weights))
    return tuple(((shared * pull + otherwise) / (weight + 1)).round(DECIMALS).tolist())


def learn_levels(wells: Iterable[tuple[Drifts, Intervals | None]], catalogue: Catalogue) -> Levels:
    """The levels of wells whose drifts were found each by itself."""
    shared = np.array([each.shared for each in catalogue.drifts.values()])
    whole, units = [], defaultdict(list)
    for drifts, tops in wells:
        whole.append((drifts.values, drifts.weights))
        for key, knots in _units(tops, drifts.depth_m):
            if knots.any():
                units[key].append((drifts.values[:, knots], drifts.weights[:, knots]))
    if not whole:
        return Levels()
    overall = _pooled(whole, np.zeros(len(shared)), shared)
    return Levels(overall, {key: _pooled(units[key], np.array(overall), shared) for key in sorted(units)})
