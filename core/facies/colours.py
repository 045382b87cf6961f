"""Colours that follow the rock.

A reference is clustered by k-means at k = 2, 3, …, and each partition inherits its colours from the one before by
overlap. Any other partition takes the colours of the reference at its own k, by overlap in depth. The result depends
on the study alone, not on the order in which its settings were tried.
"""

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import Cache, cached
from core.models.fit import fit
from core.models.settings import ModelSettings
from core.prepare.recipe.features import Features
from core.prepare.recipe.samples import Samples
from core.stats.agreement import contingency
from core.stats.assignment import best_pairing
from core.wells.runs import cells_at

# Paul Tol's schemes for colour-blind readers, the most distinct first. No thirty colours are all distinct to
# everyone, so hover and the legend also give the facies' number.
PALETTE = (
    *("#4477aa", "#ccbb44", "#228833", "#ee6677", "#66ccee", "#aa3377", "#332288", "#ee8866", "#44bb99", "#663333"),
    *("#ffaabb", "#999933", "#bbbbbb", "#cc3311", "#225555", "#eedd88", "#aa4499", "#bbccee", "#666633", "#cceeff"),
    *("#882255", "#bbcc33", "#222255", "#ee7733", "#ccddaa", "#555555", "#0077bb", "#ffcccc", "#225522", "#997700"),
)
UNLIKE_ROCKS = tuple(PALETTE[slot] for slot in (2, 3, 5, 6, 8, 9, 10, 13, 14, 16, 20, 22, 28))
"""Neither yellow, grey nor light blue: for facies of no known rock, beside those that have a rock's colour."""

REFERENCE_ROWS = 20_000
WELL_SPACING_M = 1e6


def _inherit(labels: Ints, k: int, slots_there: Ints) -> Ints:
    """A palette slot below k for each cluster, so that as many rows as possible keep the slot that they had."""
    overlap = contingency(labels, slots_there, (k, k))
    # The square root lets a small facies that survives whole outbid a sliver of a large one.
    sizes = np.outer(overlap.sum(axis=1), overlap.sum(axis=0))
    return best_pairing(overlap / np.sqrt(np.maximum(sizes, 1)) + overlap / max(len(labels), 1))


@cached
def _reference_slots(samples: Samples, k: int, cache: Cache) -> Ints:
    """The palette slot of each row of the reference at this k."""
    labels = fit(samples, ModelSettings(algorithm="kmeans", k=k), cache).labels
    if k == 2:
        first = samples.matrix[:, 0]
        slots = np.array([0, 1] if first[labels == 0].mean() <= first[labels == 1].mean() else [1, 0])
    else:
        slots = _inherit(labels, k, _reference_slots(samples, k - 1, cache))
    return slots[labels].astype(np.int8)


def _along_wells(features: Features, field: str) -> Floats:
    """A depth of each fitted row on one axis that runs through all the wells."""
    fitted = [well for well in features.wells if well.fitted]
    return np.concatenate([getattr(well, field)[well.complete] + n * WELL_SPACING_M for n, well in enumerate(fitted)])


def colour_slots(features: Features, labels: Ints, k: int, reference: Features, cache: Cache) -> Ints:
    """The palette slot of each cluster. `reference` holds the same wells at the default resolution."""
    samples = reference.samples
    stride = -(-len(samples.matrix) // REFERENCE_ROWS)
    if stride > 1 or samples.zones:
        samples = Samples(np.ascontiguousarray(samples.matrix[::stride]))
    depth = _along_wells(reference, "depth_m")[::stride]
    row = cells_at(_along_wells(features, "top_m"), _along_wells(features, "base_m"), depth)
    shared = row >= 0
    return _inherit(labels[row[shared]], k, _reference_slots(samples, k, cache)[shared])
