"""What each well of a study has in a zone, to be mapped."""

from contextlib import suppress
from dataclasses import dataclass, fields

import numpy as np

from core.analysis.field.depths import axis_in
from core.analysis.field.places import well_places
from core.analysis.field.proportions import lengths_between, zone_passes
from core.analysis.reservoir.pay import pay_settings, well_properties
from core.analysis.reservoir.permeability import PERMEABILITY
from core.base.arrays import Floats
from core.base.errors import InputError
from core.engine.engine import Engine
from core.engine.paths import path_of
from core.engine.reads import FACIES, reads
from core.engine.stages import stage
from core.petrophysics.contacts import ContactKind
from core.petrophysics.pay import Sums, zone_sums
from core.study.schema import Study
from core.wells.depth_axis import Reference
from core.wells.formations import formation_key
from core.wells.ranks import unbounded
from core.wells.runs import united

VERTICAL_SUMS = {f"{key}_vertical_m": f"{key}_m" for key in ("net", "pay", "hydrocarbon")}


@dataclass(frozen=True)
class ZoneInWells:
    """A row for each well, NaN where it is not known.

    Attributes
    ----------
    places_m
        Where the hole is, half-way through the zone. A well that lacks the zone is at its head.
    shares
        Of each facies, in the length of hole that has any, shape (wells, facies).
    covered
        The share of the zone that has a facies.
    thickness_m
        Vertical, of the levels at which the hole is in the zone. A zone with no base has none.
    """

    places_m: Floats
    top_m: Floats
    shares: Floats
    covered: Floats
    thickness_m: Floats


@stage(FACIES)
def zone_in_wells(engine: Engine, study: Study, zone: str) -> ZoneInWells:
    """A formation or, with none named, all that has a facies."""
    count, places = len(engine.legend(study).facies), well_places(engine, study).heads_m.copy()
    shares, (top, covered, thickness) = np.full((len(places), count), np.nan), np.full((3, len(places)), np.nan)
    for row, (name, log) in enumerate(engine.facies(study).wells.items()):
        if not len(passes := zone_passes(engine, study, name, zone)):
            continue
        span = passes[0, 0], passes[-1, 1]
        path, beds = path_of(engine, study, name), log.beds()
        base = span[1] if np.isfinite(span[1]) else beds.base_m.max(initial=span[0])
        passes = passes.clip(max=base)
        lengths = sum(lengths_between(beds, ends, count)[0] for ends in passes) + np.zeros(count)
        top[row], places[row] = span[0], places[row] + path.offset((span[0] + base) / 2)
        if np.isfinite(span[1]):
            levels = np.array([path.vertical(np.linspace(entered, left, 50)) for entered, left in passes])
            upper, lower = united(levels.min(axis=1), levels.max(axis=1))
            thickness[row] = (lower - upper).sum()
        if lengths.sum() > 0:
            shares[row], covered[row] = lengths / lengths.sum(), lengths.sum() / np.diff(passes).sum()
    return ZoneInWells(places, top, shares, covered, thickness)


@stage(FACIES)
def zone_tops(engine: Engine, study: Study, zone: str, reference: Reference) -> Floats:
    """The top of the zone in each well, in metres or milliseconds. It is NaN where a well lacks either."""
    tops = zip(study.names, zone_in_wells(engine, study, zone).top_m, strict=True)
    return np.array(
        [axis.shown(top) if (axis := axis_in(engine, study, name, reference)) else np.nan for name, top in tops]
    )


@stage(FACIES | PERMEABILITY | reads("pay", "contacts"))
def zone_pay(engine: Engine, study: Study, zone: str, names: tuple[str, ...] = ()) -> dict[str, Floats]:
    """Each of the zone's `Sums` in these wells, by default all, and the vertical ones under such as "pay_vertical_m".

    A sum is NaN where the logs do not give it, or nothing ends the zone.
    """

    def of_well(name: str) -> dict[str, float]:
        with suppress(InputError):
            found = well_properties(engine, study, name)
            if (cells := found.zone(zone or None)) and cells.name not in unbounded(found.tops):
                along, vertical = zone_sums(cells, found.rock, pay_settings(engine, study))
                return vars(along) | {key: getattr(vertical, own) for key, own in VERTICAL_SUMS.items()}
        return {}

    wells, keys = [*map(of_well, names or study.names)], (*(each.name for each in fields(Sums)), *VERTICAL_SUMS)
    return {key: np.array([sums.get(key, np.nan) for sums in wells], dtype=float) for key in keys}


def contact_levels(study: Study, zone: str, kinds: tuple[ContactKind, ...]) -> Floats:
    """In each well, the depth below sea level of the shallowest contact of these kinds that holds in the zone."""
    held = [
        each
        for each in study.contacts
        if each.kind in kinds and not (zone and each.formation and formation_key(each.formation) != formation_key(zone))
    ]
    return np.array([min((each.tvdss_m for each in held if each.is_for(name)), default=np.nan) for name in study.names])
