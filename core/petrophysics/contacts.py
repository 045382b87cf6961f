"""Fluid contacts: the study's `[[contacts]]`, what they say of each depth, and those that the logs suggest."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

import numpy as np
from pydantic import Field

from core.base.arrays import Floats, Ints
from core.base.settings import Section
from core.petrophysics.rock.reading import FLUID_NAMES, POROUS_ROCKS, UNKNOWN, RockReading
from core.wells.formations import in_formations
from core.wells.names import same_well
from core.wells.runs import cells
from core.wells.well import Intervals
from core.wells.windows import DepthWindows

ContactKind = Literal["gas-oil", "oil-water", "gas-water"]
WATER, OIL, GAS, EITHER = range(len(FLUID_NAMES))
LEAST_POROSITY = 0.1
LEAST_LEG_M = 5.0
"""So much porous rock of one fluid makes a leg."""
WIDEST_GAP_M = 15.0
"""Legs that are further apart show only that there is hydrocarbon down to some depth."""
SAME_CONTACT_M = 10.0


class Contact(Section):
    """A level, in metres below sea level, between two fluids. `wells` and `formation` narrow where it holds."""

    kind: ContactKind
    tvdss_m: float = Field(ge=-9000, le=15000, title="Depth below sea level")
    wells: tuple[str, ...] = ()
    formation: str | None = None

    def is_for(self, well: str) -> bool:
        return not self.wells or any(same_well(each, well) for each in self.wells)


def legs_at(contacts: Iterable[Contact], well: str, depth_m: Floats, tvdss_m: Floats, tops: Intervals | None) -> Ints:
    """The fluid that the contacts allow at each depth, as a place in `FLUID_NAMES`, or `UNKNOWN` where none holds.

    A depth has the upper fluid of the next contact below it or, under them all, the lower fluid of the deepest.

    >>> given = [Contact(kind="gas-oil", tvdss_m=10), Contact(kind="oil-water", tvdss_m=20)]
    >>> [FLUID_NAMES[each] for each in legs_at(given, "A", np.arange(3.0), np.array([5.0, 15, 25]), None)]
    ['gas', 'oil', 'water']
    """
    legs, settled = np.full(len(depth_m), UNKNOWN, dtype=np.int8), np.isnan(tvdss_m)
    for contact in sorted((each for each in contacts if each.is_for(well)), key=lambda each: each.tvdss_m):
        rows = ~settled
        if contact.formation:
            rows &= in_formations(depth_m, tops, (contact.formation,)) if tops else False
        above = tvdss_m < contact.tvdss_m
        legs[rows] = np.where(above, *map(FLUID_NAMES.index, contact.kind.split("-")))[rows]
        settled |= rows & above
    return legs


def fluid_under(fluid: Ints, legs: Ints) -> Ints:
    """The logs' fluid, with their hydrocarbon taken as that of its leg."""
    return np.where((fluid > WATER) & (legs != UNKNOWN), legs, fluid)


def contacts_in(reading: RockReading, tvdss_m: Floats) -> list[tuple[ContactKind, float]]:
    """The contacts that one well's logs show: where a leg of one fluid lies directly on a leg of a heavier one."""
    porous = reading.is_one_of(*POROUS_ROCKS) & (reading.porosity > LEAST_POROSITY) & (reading.fluid != UNKNOWN)
    rows = np.flatnonzero(porous & np.isfinite(tvdss_m))
    if len(rows) < 2:
        return []
    top, base = cells(reading.depth_m)
    along = np.cumsum((base - top)[rows])
    water, oil, gas, _ = DepthWindows.about(along, LEAST_LEG_M / 2).means(
        reading.fluid[rows] == np.arange(len(FLUID_NAMES))[:, None]
    )
    fluid = np.select([water > 0.5, gas > oil], [WATER, GAS], OIL)
    starts = np.flatnonzero(np.diff(fluid, prepend=-1))
    legs = [
        (first, stop - 1)
        for first, stop in zip(starts, [*starts[1:], len(rows)], strict=True)
        if along[stop - 1] - along[first] >= LEAST_LEG_M
    ]
    kinds: dict[tuple[int, int], ContactKind] = {
        (GAS, OIL): "gas-oil",
        (OIL, WATER): "oil-water",
        (GAS, WATER): "gas-water",
    }
    found = []
    for (_, last), (first, _) in pairwise(legs):
        upper, lower = tvdss_m[rows[np.array([last, first])]]
        if (kind := kinds.get((fluid[last], fluid[first]))) and 0 <= lower - upper <= WIDEST_GAP_M:
            found.append((kind, float(upper + lower) / 2))
    return found


def shared_contacts(by_well: dict[str, Sequence[tuple[ContactKind, float]]]) -> list[Contact]:
    """Wells' own contacts, joined where they are of one kind and at about one level. The best supported come first."""
    groups: list[list[tuple[ContactKind, float, str]]] = []
    for own in sorted((kind, depth, well) for well, found in by_well.items() for kind, depth in found):
        if groups and groups[-1][0][0] == own[0] and own[1] - groups[-1][0][1] <= SAME_CONTACT_M:
            groups[-1].append(own)
        else:
            groups.append([own])
    return [
        Contact(
            kind=group[0][0],
            tvdss_m=round(float(np.median([depth for _, depth, _ in group])), 1),
            wells=tuple(sorted({well for *_, well in group})),
        )
        for group in sorted(groups, key=len, reverse=True)
    ]
