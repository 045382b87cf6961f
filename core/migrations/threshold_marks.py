"""Coal, evaporites, mud and washouts as a model of format 1 knows them: by fixed limits on the clustered curves.

Such a model learned these marks, so it is given the same ones in a new well, and so keeps its facies.
"""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Bools, Floats
from core.petrophysics.gauge import gauge
from core.petrophysics.rock.kinds import KINDS
from core.prepare.recipe.features import Transform
from core.prepare.recipe.positions import position_of
from core.prepare.recipe.sampling import Sampled
from core.prepare.recipe.scaling import washout_column
from core.prepare.recipe.selection import FeatureCurve
from core.wells.lookup import curve_of_family
from core.wells.running import running_median
from core.wells.well import Curve, CurveSet

SURROUNDINGS_M = 20.0
SHOULDER_M = 0.48


@dataclass(frozen=True)
class Tools:
    """Where the curves are among the sampled columns. `logarithm` says that resistivity is given as its log10."""

    density: int
    neutron: int
    sonic: int | None
    resistivity: int | None
    logarithm: bool


def _tools_among(columns: tuple[FeatureCurve, ...]) -> Tools | None:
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


def _rare(well: Sampled, tools: Tools) -> Floats:
    """1 or 0 for each rock, and NaN without density or neutron."""
    known = np.isfinite(well.values[:, [tools.density, tools.neutron]]).all(axis=1, keepdims=True)
    return np.where(known, np.column_stack([each(well, tools) for each in (_coal, _anhydrite, _halite)]), np.nan)


def _washed_out(well: Sampled, density: int, caliper: Floats) -> Bools:
    """Where the hole is an inch over gauge, and density also reads well below that of the hole in gauge nearby."""
    depth, values, stride = well.depth_m, well.values[:, density], len(well.depth_m) // 1500 + 1
    enlarged = caliper - np.repeat(gauge(depth[::stride], caliper[::stride]), stride)[: len(depth)] > 1.0
    return enlarged & (values < running_median(depth, np.where(enlarged, np.nan, values), 300.0) - 0.15)


def with_threshold_marks(well: Sampled, logs: CurveSet | None, transform: Transform) -> Sampled:
    """The well with those marks. `logs` are its prepared logs, if its rows are theirs."""
    tools, density = _tools_among(transform.columns), washout_column(transform.columns)
    caliper, washed = logs and curve_of_family(logs, "caliper"), np.zeros(len(well.depth_m), dtype=bool)
    if (
        transform.washouts
        and density is not None
        and len(washed)
        and isinstance(caliper, Curve)
        and caliper.unit == "in"
    ):
        washed = _washed_out(well, density, caliper.values)
    if tools is None:
        return replace(well, washed=washed, sure=None)
    washed &= _rare(well, tools)[:, 0] != 1
    bulk, neutron, *_ = _readings(well, tools)
    mud = (neutron - (2.65 - bulk) / (2.65 - 1.0) > 0.15) & (neutron > 0.2)
    trusted = well.values.copy()
    trusted[washed, tools.density] = np.nan
    sure = np.where(mud, KINDS.index("mudstone"), -1)
    return replace(well, washed=washed, sure=sure, rare=_rare(replace(well, values=trusted), tools))
