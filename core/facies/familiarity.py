"""Which samples are unlike anything that was fitted, whatever the algorithm."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Bools, Floats

LANDMARKS = 1000
PROBES = 5000
QUANTILE = 0.99
MARGIN = 1.25
BLOCK_ROWS = 4096


@dataclass(frozen=True)
class Familiar:
    """A thinned copy of the fitted rows, and the distance from them beyond which a sample is unfamiliar."""

    landmarks: Floats
    reach: float


def _distances(matrix: Floats, landmarks: Floats, rank: int) -> Floats:
    """Each row's distance to its nearest landmark (rank 0) or the next (1), over the columns that it has."""
    result = np.empty(len(matrix))
    for start in range(0, len(matrix), BLOCK_ROWS):
        block = matrix[start : start + BLOCK_ROWS]
        have, filled = np.isfinite(block), np.nan_to_num(block)
        squares = (filled**2).sum(axis=1)[:, None] - 2 * filled @ landmarks.T + have @ landmarks.T**2
        result[start : start + BLOCK_ROWS] = np.partition(squares, rank)[:, rank] if rank else squares.min(axis=1)
    return np.sqrt(np.maximum(result, 0))


def learn_familiar(matrix: Floats) -> Familiar:
    """The reach is a quarter more than the distance within which 99% of fitted rows find their second landmark.

    The second, because a row may be a landmark itself.
    """
    landmarks = matrix[:: -(-len(matrix) // LANDMARKS)]
    distances = _distances(matrix[:: -(-len(matrix) // PROBES)], landmarks, rank=1)
    return Familiar(np.ascontiguousarray(landmarks), MARGIN * float(np.quantile(distances, QUANTILE)))


def unfamiliar(matrix: Floats, familiar: Familiar) -> Bools:
    """The rows that lie beyond the reach of every landmark."""
    return _distances(matrix, familiar.landmarks, rank=0) > familiar.reach + 1e-6
