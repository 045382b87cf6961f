"""Some rows of each well in one matrix."""

from collections.abc import Callable, Sequence

import numpy as np

from core.base.arrays import Bools, Floats
from core.base.threads import in_parallel


def stacked(table_of: Callable[[int], Floats], chosen: Sequence[Bools], width: int) -> Floats:
    """The `chosen` rows of each table, table after table. Each goes straight to its place, so no copy is left over."""
    stops = np.cumsum([0, *(rows.sum() for rows in chosen)])
    matrix = np.empty((stops[-1], width))

    def fill(at: int) -> None:
        table_of(at).take(np.flatnonzero(chosen[at]), axis=0, out=matrix[stops[at] : stops[at + 1]], mode="clip")

    in_parallel(fill, range(len(chosen)))
    return matrix
