"""Coal and evaporites, found by what is known of their logs.

A clustering spends its facies where the samples are, so a rock that is one sample in a thousand joins whatever lies
nearest, and for coal that is porous sand. A column that is 1 in such a rock and 0 elsewhere sets it apart.
"""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Bools, Floats
from core.prepare.recipe.positions import position_of
from core.prepare.recipe.sampling import Sampled
from core.prepare.recipe.selection import FeatureCurve
from core.wells.running import running_median

SURROUNDINGS_M = 20.0
SHOULDER_M = 0.48
LEAST_M = 1.5
MOST_SHARE = 0.03


@dataclass(frozen=True)
class Tools:
    """Where the curves are among the sampled columns. `logarithm` says that resistivity is given as its log10."""

    density: int
    neutron: int
    sonic: int | None
    resistivity: int | None
    logarithm: bool

    @property
    def sources(self) -> tuple[int, ...]:
        return tuple(at for at in (self.density, self.neutron, self.sonic, self.resistivity) if at is not None)


def tools_among(columns: tuple[FeatureCurve, ...]) -> Tools | None:
    """None unless density and neutron are both clustered."""
    density, neutron, sonic = (position_of(columns, family) for family in ("density", "neutron", "sonic"))
    resistivity = position_of(columns, "deep", "medium", "shallow")
    if density is None or neutron is None:
        return None
    return Tools(density, neutron, sonic, resistivity, resistivity is not None and columns[resistivity].logarithm)


def _readings(well: Sampled, tools: Tools) -> list[Floats]:
    """Density, neutron, slowness and resistivity; NaN where there is none."""
    places = tools.density, tools.neutron, tools.sonic, tools.resistivity
    found = [np.full(len(well.values), np.nan) if at is None else well.values[:, at] for at in places]
    return [*found[:3], 10 ** np.minimum(found[3], 10) if tools.logarithm else found[3]]


def _coal(well: Sampled, tools: Tools) -> Bools:
    """A thick seam reads as coal outright. A thin one never does, but stands out from the rock around it.

    A washout is light too, but is neither slower nor more resistive than its surroundings.
    """
    depth, (density, neutron, slowness, resistivity) = well.depth_m, _readings(well, tools)
    very_light = (density < 1.75) & ((neutron > 0.4) | (slowness > 110))
    thick = very_light & (resistivity > 5) & ~(slowness < 100)
    if not (density < 2.15).any():
        return thick
    usual = [running_median(depth, each, SURROUNDINGS_M) for each in (density, neutron, slowness, resistivity)]
    lighter, slower = usual[0] - density, slowness - usual[2]
    thin = (density < 2.15) & (lighter > 0.2) & (neutron > np.maximum(usual[1] + 0.03, 0.25))
    slow, resistive = slower > 10, resistivity > np.maximum(1.1 * usual[3], 1.5)
    # With only one of those two logs, the bed must be very light as well.
    thin &= (slow & resistive) | (very_light & ((slow & np.isnan(resistivity)) | (resistive & np.isnan(slowness))))
    seams = depth[thick | thin]
    beside = np.searchsorted(seams, depth + SHOULDER_M) > np.searchsorted(seams, depth - SHOULDER_M)
    return thick | thin | (beside & ((lighter > 0.08) | (slower > 8)))


def _anhydrite(well: Sampled, tools: Tools) -> Bools:
    density, neutron, slowness, _ = _readings(well, tools)
    return (density > 2.87) & (density < 3.1) & (neutron < 0.04) & ~(np.abs(slowness - 52) > 8)


def _halite(well: Sampled, tools: Tools) -> Bools:
    density, neutron, slowness, _ = _readings(well, tools)
    return (np.abs(density - 2.07) < 0.12) & (neutron < 0.04) & (np.abs(slowness - 68) < 6)


ROCKS = {"coal": _coal, "anhydrite": _anhydrite, "halite": _halite}


def marked(well: Sampled, tools: Tools, rock: str) -> Floats:
    """1 where the logs show one of `ROCKS`, 0 where they do not, and NaN without density or neutron."""
    known = np.isfinite(well.values[:, [tools.density, tools.neutron]]).all(axis=1)
    return np.where(known, ROCKS[rock](well, tools), np.nan)


def rare_rocks(wells: list[Sampled], tools: Tools) -> tuple[str, ...]:
    """Those of `ROCKS` that the fitted rows hold `LEAST_M` of, but too little to be sure of a facies unaided."""
    rows = [well.complete_in_zone() for well in wells]
    thickness = np.concatenate([(well.base_m - well.top_m)[each] for well, each in zip(wells, rows, strict=True)])

    def is_rare(rock: str) -> bool:
        found = np.concatenate([ROCKS[rock](well, tools)[each] for well, each in zip(wells, rows, strict=True)])
        return bool(LEAST_M <= thickness[found].sum() <= MOST_SHARE * thickness.sum())

    return tuple(filter(is_rare, ROCKS))
