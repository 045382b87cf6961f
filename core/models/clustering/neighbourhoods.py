"""Finding the rows that new seeds come closer to, without measuring from every row to every seed.

A new seed can take a row from its owner only if it is less than twice as far from that owner as the row is. Rows that
lie together have few owners, so most new seeds are ruled out for all of them at once.
"""

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.threads import blocks, in_parallel
from core.models.clustering.distances import least_in_rows, left_factor, median_point, right_factor

BLOCK_ROWS = 1024
LEAST_COLUMNS = 16
ROWS_PER_SEED = 8
LEAST_SEEDS = 256
ROUNDING = 1e-12


def worth_sorting(matrix: Floats, seeds: int) -> bool:
    """Whether `Neighbourhoods` saves time for so many seeds, and its rounding decides no tie between repeated rows."""
    count, columns = matrix.shape
    large = columns >= LEAST_COLUMNS and count >= ROWS_PER_SEED * seeds and seeds >= LEAST_SEEDS
    return large and 2 * np.count_nonzero(np.diff(np.sort(matrix @ np.ones(columns)))) > count


class Neighbourhoods:
    """The rows of `matrix` (n, d) in blocks that lie together. `owners` (n,) index the nearest of `seeds` (m, d)."""

    def __init__(self, matrix: Floats, seeds: Floats, owners: Ints) -> None:
        self._origin, order = median_point(seeds), np.argsort(owners.astype(np.int16), kind="stable")
        ends = np.bincount(owners).cumsum().tolist()
        self._blocks = [
            order[start:stop][part]
            for start, stop in zip([0, *ends], ends, strict=False)
            for part in blocks(stop - start, BLOCK_ROWS)
        ]
        self._block_of = np.empty(len(matrix), dtype=np.intp)
        for number, rows in enumerate(self._blocks):
            self._block_of[rows] = number
        self._left = in_parallel(lambda rows: left_factor(matrix.take(rows, axis=0) - self._origin), self._blocks)

    def nearest(self, new: Floats, seeds: Floats, owners: Ints, squared: Floats) -> tuple[Ints, Floats]:
        """For each row, the index of the nearest of `new` (b, d) and the squared distance to it.

        Row i now lies `squared[i]` from `seeds[owners[i]]`. Where none of `new` is closer, the distance given may be
        too large, or infinite.
        """
        left, right = left_factor(seeds - self._origin), right_factor(new - self._origin)
        reach, owns = np.zeros(len(seeds)), np.zeros((len(self._blocks), len(seeds)), dtype=np.float32)
        np.maximum.at(reach, owners, squared)
        owns.ravel()[self._block_of * len(seeds) + owners] = 1
        threats = left @ right <= (4 * reach + ROUNDING * (left[:, -1] + reach))[:, None]
        wanted = owns @ threats.astype(np.float32) > 0
        index, distances = np.zeros(len(owners), dtype=np.int32), np.full(len(owners), np.inf)

        def search(block: int) -> None:
            rows, columns = self._blocks[block], wanted[block].nonzero()[0]
            best, distances[rows] = least_in_rows(self._left[block] @ right.take(columns, axis=1))
            index[rows] = columns[best]

        in_parallel(search, np.flatnonzero(wanted.any(axis=1)).tolist())
        return index, np.maximum(distances, 0, out=distances)
