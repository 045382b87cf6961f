"""Gaussian densities, for complete rows and for rows with missing cells, and the memberships they imply."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Bools, Floats, Ints, row_counts
from core.base.threads import blocks, in_parallel
from core.models.clustering.distances import BLOCK_CELLS

LOG_TWO_PI = float(np.log(2 * np.pi))
MISSING_DOUBT = 0.5
"""See `with_doubt`. Each model holds its own copy, so that a change here changes no saved one."""

NEGLIGIBLE = -60.0
"""A log-probability this far below a row's best is raised to it, which keeps slow subnormal numbers out."""


@dataclass(frozen=True)
class Gaussians:
    """`means` (k, d), with `covariances` as full matrices (k, d, d) or as diagonals (k, d). One may serve all k."""

    means: Floats
    covariances: Floats

    def of_columns(self, present: Bools) -> "Gaussians":
        """The marginal distributions of some of the columns."""
        kept = self.covariances[:, present]
        return Gaussians(self.means[:, present], kept[:, :, present] if kept.ndim == 3 else kept)

    def log_densities(self, matrix: Floats) -> Floats:
        """The log density, (k, n), of each row under each Gaussian. NaN cells are integrated out."""
        densities = np.zeros((len(self.means), len(matrix)))
        for rows, present in patterns(matrix):
            if present.any():
                densities[:, rows] = self.of_columns(present).complete_log_densities(matrix[rows][:, present])
        return densities

    def complete_log_densities(self, matrix: Floats) -> Floats:
        """`log_densities` of rows with no NaN, computed in the precision of `matrix`."""
        k, d = self.means.shape
        if self.covariances.ndim == 2:
            scales = np.broadcast_to(self.covariances**-0.5, (k, d))
            origin = np.median(self.means, axis=0)
            linear = (self.means - origin) * scales**2
            constant = np.log(scales).sum(axis=1) - 0.5 * (d * LOG_TWO_PI + (linear * (self.means - origin)).sum(1))
            centred = (matrix - origin).T
            densities = linear @ centred - 0.5 * scales**2 @ centred**2 + constant[:, None]
            return densities.astype(matrix.dtype, copy=False)
        whitening = np.broadcast_to(np.tril(np.linalg.inv(np.linalg.cholesky(self.covariances))), (k, d, d))
        constant = np.log(np.diagonal(whitening, axis1=1, axis2=2)).sum(axis=1) - 0.5 * d * LOG_TWO_PI
        stacked = np.concatenate([whitening, -whitening @ self.means[:, :, None]], axis=2)
        stacked = stacked.reshape(k * d, d + 1).astype(matrix.dtype)
        densities = np.empty((k, len(matrix)), dtype=matrix.dtype)

        def measure(rows: slice) -> None:
            lifted = np.ones((rows.stop - rows.start, d + 1), dtype=matrix.dtype)
            lifted[:, :d] = matrix[rows]
            white = (stacked @ lifted.T).reshape(k, d, -1)
            np.einsum("kdn,kdn->kn", white, white, out=densities[:, rows])

        in_parallel(measure, blocks(len(matrix), BLOCK_CELLS // (k * d)))
        densities *= -0.5
        densities += constant[:, None].astype(matrix.dtype)
        return densities


def patterns(matrix: Floats) -> Iterator[tuple[Ints | slice, Bools]]:
    """The rows that have the same columns present, with those columns."""
    present = np.isfinite(matrix)
    if present.all():
        yield slice(None), np.ones(matrix.shape[1], dtype=bool)
        return
    packed = np.packbits(present, axis=1)
    order = np.lexsort(packed.T)
    for rows in np.split(order, np.flatnonzero((packed[order[1:]] != packed[order[:-1]]).any(axis=1)) + 1):
        yield rows, present[rows[0]]


def normalise(scores: Floats) -> Floats:
    """Turn log scores (k, n) into probabilities, in place. Returns the log of each column's former total."""
    top = scores.max(axis=0)
    scores -= top
    np.exp(np.maximum(scores, NEGLIGIBLE, out=scores), out=scores)
    total = scores.sum(axis=0)
    scores /= total
    return top + np.log(total)


def with_doubt(memberships: Floats, matrix: Floats, missing_doubt: float) -> Floats:
    """Spread part of each row's membership (n, k) evenly: `missing_doubt` times the share of its missing cells.

    Many correlated columns make a Gaussian certain on any subset of them, which real rock does not justify.
    The array that is given may be overwritten.
    """
    doubt = missing_doubt * (row_counts(~np.isfinite(matrix)) / matrix.shape[1])[:, None]
    if doubt.any():
        memberships = memberships.astype(float, copy=False)
        memberships *= 1 - doubt
        memberships += doubt / memberships.shape[1]
    return memberships
