"""The height of a well's measured depth zero above sea level, from all that bears on it."""

import itertools

import numpy as np

from core.base.notes import Length, Note, warning
from core.wells.coordinates import VerticalDepths
from core.wells.stations import AGREEMENT_M, end_slope, link, overlap
from core.wells.well import Well

TYPED = "the study"
UPRIGHT = np.cos(np.radians(4))
SHALLOW_M = 1500.0
RIG_M = 60.0
"""A hole that is `UPRIGHT` where its subsea depths begin is taken to be vertical above, if they begin no deeper than
`SHALLOW_M` or that makes the elevation no more than a rig's."""


def height_between(tvd: list[VerticalDepths], tvdss: list[VerticalDepths]) -> list[tuple[float, str]]:
    """The elevation that the best pair of a TVD and a TVDSS gives, if there is such a pair."""
    pairs = [(first, second) for first in tvd for second in tvdss]
    heights = (np.median(each) if len(each) else None for _, each in itertools.starmap(overlap, pairs))
    # A pair that shares no depth will do if one takes over about where the other ends.
    bridged = (shift if doubt < AGREEMENT_M / 2 else None for shift, doubt in (link(*pair[::-1]) for pair in pairs))
    for height, (first, second) in zip(itertools.chain(heights, bridged), pairs * 2, strict=True):
        if height is not None:
            table = "".join(second.source.partition(" of ")[1:])
            return [(float(height), f"{first.source.removesuffix(table)} and {second.source}")]
    return []


def best_elevation(
    well: Well, typed_m: float | None, sources: list[VerticalDepths], logged: list[VerticalDepths], notes: list[Note]
) -> tuple[float | None, str]:
    """The best elevation that is possible, and what gave it."""
    tvd, tvdss = ([each for each in sources if each.datum == datum] for datum in ("tvd", "tvdss"))
    own = [each for each in tvdss if any(each.source == other.source for other in logged)]
    stated = [] if typed_m is None else [(typed_m, TYPED)]
    stated += height_between(tvd, own)
    stated += [] if well.site.elevation_m is None else [(well.site.elevation_m, well.site.elevation_source)]
    stated += height_between(tvd, [each for each in tvdss if all(each is not other for other in own)])
    if tvdss and not tvd:
        # With any higher elevation, the hole would lie deeper than it is long.
        highest = float(np.quantile(tvdss[0].depth_m - tvdss[0].values, 0.02, method="lower"))
        for height, source in (each for each in stated if each[0] > highest + AGREEMENT_M):
            excess = Length(height - highest)
            said = f", from {source}, was not used: with {tvdss[0].source} it would make the TVD exceed the MD by "
            notes.append(warning("The elevation of ", Length(height), said, excess, "."))
        stated = [each for each in stated if each[0] <= highest + AGREEMENT_M]
    if stated:
        height, source = stated[0]
        for other, its_source in stated[1:]:
            if abs(other - height) > AGREEMENT_M:
                used = "The elevation is ", Length(height), f", from {source}, but it is "
                notes.append(warning(*used, Length(other), f" by {its_source}."))
                break
        return height, source
    for subsea in sorted(tvdss, key=lambda each: each.depth_m[0])[:1]:
        height = float(subsea.depth_m[0] - subsea.values[0])
        if end_slope(subsea, at_base=False) >= UPRIGHT and (subsea.depth_m[0] <= SHALLOW_M or 0 <= height <= RIG_M):
            return height, f"{subsea.source}, taking the hole above it as vertical"
    return None, ""
