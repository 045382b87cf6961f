"""Formations as a prior on facies: chalk is likelier in a formation where chalk has been seen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from core.base.arrays import Floats
from core.models.trained.constants import Constants
from core.wells.formations import PLACEHOLDERS, formation_key
from core.wells.well import Intervals

_key = lru_cache(maxsize=1024)(formation_key)


def _units(tops: Intervals | None, depth_m: Floats) -> Iterator[tuple[str, slice]]:
    """Each named unit and its rows, the thickest first, so that a group comes before its formations."""
    if tops is None:
        return
    firsts, stops = np.searchsorted(depth_m, [tops.top_m, tops.base_m]).tolist()
    for at in np.argsort(tops.top_m - tops.base_m, kind="stable").tolist():
        if firsts[at] < stops[at] and (key := _key(tops.labels[at])) not in PLACEHOLDERS:
            yield key, slice(firsts[at], stops[at])


def metres_by_formation(wells: Iterable[tuple[Intervals | None, Floats, Floats]]) -> dict[str, Floats]:
    """The thickness of each class in each formation, from each well's tops, depths and metres (rows, classes)."""
    found = defaultdict(list)
    for tops, depth_m, metres in wells:
        for key, rows in _units(tops, depth_m):
            if (own := metres[rows].sum(axis=0)).any():
                found[key].append(own)
    return {key: np.sum(parts, axis=0).round(3) for key, parts in found.items()}


def formation_scores(
    known: dict[str, Floats], shares: Floats, tops: Intervals, depth_m: Floats, constants: Constants
) -> Floats:
    """The logarithm of how much likelier each class is at each depth than overall; 0 outside the `known` formations."""
    units = [(known[key], rows.start, rows.stop) for key, rows in _units(tops, depth_m) if key in known]
    edges = np.unique([0, len(depth_m), *(edge for _, *ends in units for edge in ends)])
    local = np.tile(shares, (len(edges) - 1, 1))
    for metres, *ends in units:
        parts = slice(*edges.searchsorted(ends))
        local[parts] = (metres + constants.convincing_m * local[parts]) / (metres.sum() + constants.convincing_m)
    surprise = constants.surprise
    scores = constants.formation_strength * np.log((1 - surprise) * local / np.maximum(shares, 1e-12) + surprise)
    return np.repeat(scores.T.astype(np.float32), np.diff(edges), axis=1).T
