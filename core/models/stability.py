"""Whether the same facies come back when a third of the rock is left out. It needs no core.

Whole blocks of depth are left out, since neighbouring samples are near copies and any partition survives losing
every other one.
"""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import Cache
from core.base.errors import InputError
from core.models.by_zone import memberships_in
from core.models.fit import fit
from core.models.registry import ALGORITHMS
from core.models.settings import ModelSettings
from core.prepare.recipe.samples import Samples
from core.stats.agreement import adjusted_rand, contingency

BLOCKS = 30
PARTS = 3
ROUNDS = 2
MOST_ROWS = 20_000


@dataclass(frozen=True)
class Stability:
    """The refits' ARI with the full fit, and for each cluster the mean Jaccard index of its best match in them."""

    mean: float
    least: float
    refits: int
    jaccard: Floats


def _subset(samples: Samples, rows: Ints, stride: int) -> Samples:
    """Increasing rows of the samples. A run breaks where one broke, and where more than the stride is skipped."""
    run = np.searchsorted(samples.starts, rows, side="right")
    starts = np.flatnonzero(np.r_[True, (np.diff(run) > 0) | (np.diff(rows) > stride)])
    return Samples(samples.matrix[rows], starts, zones=samples.zones and samples.zones.of(rows))


def stability(samples: Samples, settings: ModelSettings, cache: Cache) -> Stability | None:
    """Refit without each third of the blocks, twice over, and let each refit label all the rows.

    Past `MOST_ROWS`, rows are thinned evenly first. None if no refit has rows enough for k facies.
    It is also None for a trained model, which is scored against its labels.
    """
    if ALGORITHMS[settings.algorithm].needs_labels:
        return None
    return cache.call(_stability, samples, settings, cache)


def _stability(samples: Samples, settings: ModelSettings, cache: Cache) -> Stability | None:
    stride = -(-len(samples.matrix) // MOST_ROWS)
    rows = np.arange(0, len(samples.matrix), stride)
    full = fit(samples, settings, cache)
    whole, labels = _subset(samples, rows, stride), full.labels[rows]
    block = np.arange(len(rows)) * BLOCKS // len(rows)
    random = np.random.default_rng(settings.seed)
    scores, overlaps = [], []
    for part in (random.permutation(BLOCKS)[block] % PARTS for _ in range(ROUNDS)):
        for left_out in range(PARTS):
            try:
                refit = fit(_subset(samples, rows[part != left_out], stride), settings, cache)
            except InputError:
                continue
            zones = whole.zones.numbers if whole.zones else None
            found = memberships_in(refit.model, whole.matrix, whole.starts, zones).argmax(axis=1)
            table = contingency(labels, found, (full.k, refit.k))
            union = table.sum(axis=1, keepdims=True) + table.sum(axis=0) - table
            scores.append(adjusted_rand(table))
            overlaps.append((table / np.maximum(union, 1)).max(axis=1))
    if not scores:
        return None
    return Stability(float(np.mean(scores)), min(scores), len(scores), np.mean(overlaps, axis=0))
