"""What the core says of the fitted rows, and of which clusters it has seen enough to name them."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.prepare.recipe.features import Features, WellFeatures
from core.stats.agreement import contingency
from core.wells.well import Intervals

FEWEST_CORED = 20
FARTHEST_OFF = 0.75
"""How far the mean of a cluster's cored rows may lie from that of all its rows, in the cluster's own spreads."""

TAIL = 0.04
"""A cluster is unlike a rock if its median lies in this tail of the rock's cored rows, on over a tenth of features."""

MOST_ROWS = 2000


@dataclass(frozen=True)
class CoreRows:
    """The core class of each fitted row, as an index into `classes`, or -1."""

    classes: tuple[str, ...]
    codes: Ints


def core_codes(well: WellFeatures, core: Intervals | None, classes: tuple[str, ...]) -> Ints:
    """Give each row the class that fills most of its cell, where core fills at least half of it; otherwise -1."""
    top, base = well.top_m, well.base_m
    if core is None or not core.labels:
        return np.full(len(top), -1, dtype=np.int32)
    edges, labels = np.column_stack([core.top_m, core.base_m]).ravel(), np.array(core.labels)
    held = np.zeros((len(core.classes), len(top)))
    for index, label in enumerate(core.classes):
        thickness = np.cumsum(np.where(labels == label, core.base_m - core.top_m, 0))
        above = np.column_stack([np.r_[0, thickness[:-1]], thickness]).ravel()
        held[index] = np.interp(base, edges, above) - np.interp(top, edges, above)
    position = np.array([classes.index(label) for label in core.classes], dtype=np.int32)
    return np.where(held.sum(axis=0) > (base - top) / 2 - 1e-9, position[held.argmax(axis=0)], -1)


def core_classes(cores: dict[str, Intervals | None]) -> tuple[str, ...]:
    return tuple(sorted({label for core in cores.values() if core for label in core.classes}))


def core_rows(features: Features, cores: dict[str, Intervals | None]) -> CoreRows:
    """The `core_codes` of the fitted rows."""
    classes, wells = core_classes(cores), map(features.well, features.fitted_rows)
    return CoreRows(classes, np.concatenate([core_codes(w, cores[w.name], classes)[w.complete] for w in wells]))


def _some(matrix: Floats, chosen: np.ndarray) -> Floats:
    rows = np.flatnonzero(chosen)
    return matrix[rows[:: -(-len(rows) // MOST_ROWS)]]


def _speaks_for(cluster: Floats, cored: Floats, rock: Floats) -> bool:
    """Whether a cluster's cored rows are typical of it, and it is typical of the rock that most of them are."""
    off = np.square(cored.mean(axis=0) - cluster.mean(axis=0)).sum()
    low, high = np.quantile(rock, [TAIL, 1 - TAIL], axis=0)
    middle = np.median(cluster, axis=0)
    unlike = (middle < low) | (middle > high)
    return bool(off <= FARTHEST_OFF**2 * cluster.var(axis=0).sum() and unlike.mean() <= 0.1)


def represented_rocks(matrix: Floats, labels: Ints, k: int, codes: Ints, rocks: int) -> tuple[Ints, Floats]:
    """The commonest rock of each cluster, or -1 where the core does not represent it; and its share of the cored rows.

    A cluster that is mostly cored, and mostly as one rock, is that rock. Any other takes more evidence, since core is
    cut in the reservoir, and thin beds and depth errors leave a few of its samples in every kind of log response.
    """
    found, shares = np.full(k, -1), np.zeros(k)
    counts, sizes = contingency(labels, codes, (k, rocks)), np.bincount(labels, minlength=k)
    for cluster in np.flatnonzero(counts.any(axis=1)):
        rock, cored = counts[cluster].argmax(), counts[cluster].sum()
        shares[cluster], mostly_cored = counts[cluster, rock] / cored, 2 * cored >= sizes[cluster]
        if mostly_cored and shares[cluster] >= 0.5:
            found[cluster] = rock
        elif mostly_cored or cored >= FEWEST_CORED:
            own = labels == cluster
            if _speaks_for(_some(matrix, own), _some(matrix, own & (codes >= 0)), _some(matrix, codes == rock)):
                found[cluster] = rock
    return found, shares
