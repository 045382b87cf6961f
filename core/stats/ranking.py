"""How well each log separates the classes. Neither measure depends on how the classes are numbered."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.base.arrays import Floats, Ints
from core.base.libraries import special
from core.base.threads import in_parallel
from core.stats.agreement import contingency

MOST_BINS = 32


def correlation_ratio(values: Floats, labels: Ints) -> float:
    """The square root of the share of a log's variance that lies between the classes; 0 for a constant log.

    >>> correlation_ratio(np.array([1.0, 1.0, 5.0, 5.0]), np.array([0, 0, 1, 1]))
    1.0
    """
    centred = values - values[0]
    centred -= centred.mean()
    between = (np.bincount(labels, centred) ** 2 / np.maximum(np.bincount(labels), 1)).sum()
    return float(np.sqrt(min(between / (centred @ centred or 1), 1)))


def _entropy(counts: Ints) -> float:
    return float(special.entr(counts / counts.sum()).sum())


def information(values: Floats, labels: Ints) -> float:
    """The mutual information of a log and the classes over the classes' entropy: 1 if the log alone gives the class.

    The log is cut into bins of equal count, as many as the square root of the count and 32 at most.
    """
    bins = int(np.clip(np.sqrt(len(values)), 2, MOST_BINS))
    # Equal values share the bin of their middle rank, so that a saturation of 1 in most samples keeps a bin to itself.
    levels, repeats = np.unique(values, return_counts=True)
    bin_of_level = (2 * repeats.cumsum() - repeats) * bins // (2 * len(values))
    edges = levels[1:][np.diff(bin_of_level) > 0]
    counts = contingency(np.searchsorted(edges, values, side="right"), labels, (bins, int(labels.max()) + 1))
    of_classes = _entropy(counts.sum(axis=0))
    shared = of_classes + _entropy(counts.sum(axis=1)) - _entropy(counts.ravel())
    return float(np.clip(shared / of_classes, 0, 1)) if of_classes > 0 else 0.0


def ranking_table(matrix: Floats, labels: Ints, names: Sequence[str]) -> pd.DataFrame:
    """The columns of a matrix, the one that separates the classes best first. NaN and label -1 are ignored."""

    def measured(place: int) -> tuple[str, float, float] | None:
        used = np.isfinite(matrix[:, place]) & (labels >= 0)
        pair = matrix[used, place], labels[used]
        return (names[place], correlation_ratio(*pair), information(*pair)) if used.any() else None

    rows = list(filter(None, in_parallel(measured, range(len(names)))))
    table = pd.DataFrame(rows, columns=["Log", "Correlation ratio", "Information"])
    table = table.sort_values("Correlation ratio", ascending=False, kind="stable", ignore_index=True)
    table.insert(0, "Rank", np.arange(1, len(table) + 1))
    return table
