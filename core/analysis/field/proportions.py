"""How much of each facies a zone holds: in each well, and level by level from its top to its base."""

from dataclasses import dataclass

import numpy as np

from core.analysis.field.section import chosen_formation, section_route
from core.base.arrays import Floats
from core.engine.engine import Engine
from core.engine.paths import path_of
from core.engine.reads import FACIES
from core.engine.stages import stage
from core.facies.beds import Beds
from core.study.schema import Study
from core.wells.formations import formation_rows
from core.wells.path import WellPath
from core.wells.runs import thickness_above, united

LAYERS = 40


@dataclass(frozen=True)
class ProportionCurve:
    """The share of each facies in equal layers from a zone's top to its base, shape (layers, facies).

    Each well counts the same. A layer's shares add up to 1, or are NaN where none of the `wells` has a facies.
    """

    shares: Floats
    wells: tuple[str, ...]

    @property
    def counted(self) -> str:
        return "1 well" if len(self.wells) == 1 else f"{len(self.wells)} wells"


def lengths_between(beds: Beds, edges_m: Floats, count: int) -> Floats:
    """The length of each of `count` facies between successive measured depths, shape (intervals, facies)."""
    if not len(beds.number):
        return np.zeros((len(edges_m) - 1, count))
    own = (beds.number == np.arange(1, count + 1)[:, None]) * (beds.base_m - beds.top_m)
    return np.diff([thickness_above(beds.top_m, beds.base_m, each, edges_m) for each in own]).T


def zone_passes(engine: Engine, study: Study, name: str, zone: str) -> Floats:
    """The top and base of each pass through a formation or, with none named, of all that has a facies: (passes, 2)."""
    if zone:
        tops = engine.whole(study, name).tops
        rows = formation_rows(tops, zone)
        return np.column_stack(united(tops.top_m[rows], tops.base_m[rows])) if tops and rows else np.empty((0, 2))
    beds = engine.facies_log(study, name).beds()
    return np.column_stack([beds.top_m[:1], beds.base_m[-1:]])


def _layer_edges(passes: Floats, path: WellPath) -> Floats:
    """The measured depths that divide the passes, laid end to end, into equal layers."""
    along = np.linspace(passes[:, 0], passes[:, 1], 10 * LAYERS).T
    drops = np.diff([path.vertical(each) for each in along])
    # Layers are equal in vertical thickness, unless the hole levels out or climbs within the zone.
    level = np.cumsum(np.pad(drops if (drops > 0).all() else np.diff(along), ((0, 0), (1, 0))))
    return np.interp(np.linspace(0, level[-1], LAYERS + 1), level, along.ravel())


@stage(FACIES)
def proportion_curve(engine: Engine, study: Study, zone: str, names: tuple[str, ...]) -> ProportionCurve:
    """The vertical proportion curve of a zone in those of these wells that have both its top and its base."""
    count, used = len(engine.legend(study).facies), []
    total = np.zeros((LAYERS, count))
    for name in names:
        passes = zone_passes(engine, study, name, zone)
        if not len(passes) or not np.isfinite(passes).all():
            continue
        edges, beds = _layer_edges(passes, path_of(engine, study, name)), engine.facies_log(study, name).beds()
        own = edges.clip(passes[:, :1], passes[:, 1:])
        lengths = np.sum([lengths_between(beds, each, count) for each in own], axis=0)
        if lengths.any():
            total += lengths / np.diff(own).sum(axis=0)[:, None]
            used.append(name)
    sums = total.sum(axis=1, keepdims=True)
    return ProportionCurve(total / np.where(sums > 1e-9, sums, np.nan), tuple(used))


def section_proportions(engine: Engine, study: Study) -> ProportionCurve | None:
    """The curve of the zone on show in all the wells of the section. Whole wells have none."""
    zone = chosen_formation(engine, study)
    if not zone and study.zone.kind == "whole":
        return None
    return proportion_curve(engine, study, zone, tuple(section_route(engine, study)))
