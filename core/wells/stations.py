"""Values known at stations along a hole: carrying them on, comparing two sources of them, and joining two."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Floats
from core.wells.coordinates import STEP_M, Stations, VerticalDepths

AGREEMENT_M, AGREEMENT_SHARE = 2.0, 0.002
"""Two sources contradict each other if they differ by more than this length, and than this share of the depth."""

WIDEST_GAP_M = 50.0
"""Between stations further apart than this, a straight line is too rough to check another source against."""


def end_slope(known: Stations, *, at_base: bool) -> Floats:
    """How fast the values change along the first or last 20 m of stations."""
    depth, values = (known.depth_m[::-1], known.values[::-1]) if at_base else (known.depth_m, known.values)
    other = min(int(np.searchsorted(np.abs(depth - depth[0]), 10 * STEP_M)), len(depth) - 1)
    return np.clip((values[other] - values[0]) / (depth[other] - depth[0] or np.inf), -1, 1)


def continued(known: Stations, depth_m: Floats) -> Floats:
    """One column's values at any depths. Below the last station the hole runs straight on."""
    beyond = np.maximum(depth_m - known.depth_m[-1], 0)
    return np.interp(depth_m, known.depth_m, known.values) + beyond * end_slope(known, at_base=True)


def overlap(first: Stations, second: Stations) -> tuple[Floats, Floats]:
    """The depths at which both are well known, and the first's values there less the second's."""

    def known_at(known: Stations, depth_m: Floats) -> Floats:
        below = np.clip(np.searchsorted(known.depth_m, depth_m), 1, len(known.depth_m) - 1)
        upper, lower = known.depth_m[below - 1], known.depth_m[below]
        at_station = np.minimum(np.abs(depth_m - upper), np.abs(depth_m - lower)) < 0.5
        return depth_m[at_station | ((depth_m >= upper) & (depth_m <= lower) & (lower - upper <= WIDEST_GAP_M))]

    sparse, dense = sorted((first, second), key=lambda each: -np.median(np.diff(each.depth_m)))
    depth = known_at(dense, sparse.depth_m)
    return depth, np.interp(depth, first.depth_m, first.values) - np.interp(depth, second.depth_m, second.values)


def link(first: Stations, second: Stations) -> tuple[float, float]:
    """What to add to the first's values to meet the second's, and by how much that may be wrong.

    Where they share no depth, the hole is taken to bend evenly from an end of one to the nearest station of the other.
    """
    if len(difference := overlap(second, first)[1]):
        return float(difference[0]), 0.0
    links = []
    for one, other, sign in ((first, second, 1), (second, first, -1)):
        for end in (0, -1):
            near = int(np.argmin(np.abs(other.depth_m - one.depth_m[end])))
            slopes = end_slope(one, at_base=bool(end)), np.gradient(other.values, other.depth_m)[near]
            gap = other.depth_m[near] - one.depth_m[end]
            shift = other.values[near] - one.values[end] - gap * np.mean(slopes)
            links.append((float(sign * shift), float(abs(gap) * (0.01 + np.ptp(slopes) / 2))))
    return min(links, key=lambda each: each[1])


def joined_stations(best: VerticalDepths, other: VerticalDepths) -> VerticalDepths:
    """The best source with the other's stations beyond its ends and in its wide gaps, moved so that the two meet."""
    values = other.values + (0 if best.datum == other.datum != "unknown" else link(other, best)[0])
    shared, misfit = overlap(best, replace(other, values=values))
    below = np.searchsorted(best.depth_m, other.depth_m)
    upper, lower = (np.r_[-np.inf, best.depth_m, np.inf][below + side] for side in (0, 1))
    new = (lower - upper > WIDEST_GAP_M) & (np.minimum(other.depth_m - upper, lower - other.depth_m) > STEP_M)
    # Towards the head the two must agree, since no hole has strayed there.
    values = values + np.interp(other.depth_m, np.r_[0, shared[shared > 0]], np.r_[0, misfit[shared > 0]])
    depth = np.r_[best.depth_m, other.depth_m[new]]
    return replace(best, depth_m=np.sort(depth), values=np.r_[best.values, values[new]][np.argsort(depth)])
