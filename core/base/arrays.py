"""Names for the array types in signatures."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]


def median(values: Floats) -> float:
    """The median of some finite values. On a few thousand or fewer it is several times as quick as numpy's.

    >>> median(np.array([4.0, 1, 2, 9])), median(np.array([4.0, 1, 2]))
    (3.0, 2.0)
    """
    ordered, middle = np.sort(values), len(values) // 2
    return float(ordered[middle] if len(values) % 2 else (ordered[middle - 1] + ordered[middle]) / 2)


def compact(rows: Ints) -> Ints | slice:
    """Increasing rows as a slice, if they are consecutive. It selects them with no copy, and several times as fast.

    >>> compact(np.array([2, 3, 4])), compact(np.array([2, 4]))
    (slice(2, 5, None), array([2, 4]))
    """
    return slice(int(rows[0]), int(rows[-1]) + 1) if len(rows) and rows[-1] - rows[0] < len(rows) else rows


def row_counts(marks: Bools) -> Ints:
    """How many marks each row of a table has. NumPy's own sum along short rows is several times slower."""
    return (marks @ np.ones(marks.shape[1], dtype=np.float32)).astype(int)
