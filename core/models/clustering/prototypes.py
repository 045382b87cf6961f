"""The model of every algorithm that has no density of its own: a sample takes the facies of the nearest prototype."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.threads import blocks, in_parallel
from core.models.clustering.distances import BLOCK_CELLS, group_means, left_factor, nearest, right_factor
from core.models.clustering.gaussians import MISSING_DOUBT, Gaussians, normalise, patterns, with_doubt
from core.models.clustering.subclusters import sample_rows

SPREAD_ROWS = 2048
RIDGE = 1e-3
COMPLETIONS = 3
FEW_WRONG = 200


@dataclass(frozen=True)
class Prototypes:
    """`points` (m, d), in the order of the `facies` that each stands for.

    The facies' `shares`, `means` (k, d) and pooled covariance `within` (d, d) set how sharply membership falls
    across a boundary, and fill in missing cells, once for each of a row's `completions` likeliest facies.
    """

    points: Floats
    facies: Ints
    shares: Floats
    means: Floats
    within: Floats
    completions: int = COMPLETIONS
    missing_doubt: float = MISSING_DOUBT

    def memberships(self, matrix: Floats, starts: Ints) -> Floats:
        """A Gaussian fall with the distance to each facies' nearest prototype."""
        memberships = np.empty((len(matrix), len(self.shares)))
        for rows, present in patterns(matrix):
            part = matrix[rows]
            memberships[rows] = self._complete(part) if present.all() else self._incomplete(part, present)
        return with_doubt(memberships, matrix, self.missing_doubt)

    def _complete(self, matrix: Floats) -> Floats:
        origin = np.median(self.points, axis=0)
        right = right_factor(self.points - origin)
        firsts = np.searchsorted(self.facies, np.arange(len(self.shares)))
        # The variance along the directions in which facies really scatter. The mean over all columns would make
        # memberships ever more certain as correlated columns are added. With many prototypes to a facies, a rival's
        # nearest is never far, and the same doubt goes with a smaller difference in distance.
        variance = (self.within**2).sum() / self.within.trace() * np.sqrt(len(firsts) / len(self.points))
        memberships = np.empty((len(matrix), len(firsts)))

        def measure(rows: slice) -> None:
            squared = np.minimum.reduceat(left_factor(matrix[rows] - origin) @ right, firsts, axis=1)
            scores = np.ascontiguousarray(squared.T) / (-2 * variance)
            normalise(scores)
            memberships[rows] = scores.T

        in_parallel(measure, blocks(len(matrix), BLOCK_CELLS // sum(self.points.shape)))
        return memberships

    def _incomplete(self, matrix: Floats, present: Bools) -> Floats:
        """Fill in each row once for each of its likeliest facies, by regression, and average the memberships."""
        if not present.any():
            return np.tile(self.shares, (len(matrix), 1))
        known = matrix[:, present]
        chances = Gaussians(self.means, self.within[None]).of_columns(present).complete_log_densities(known)
        chances += np.log(self.shares)[:, None]
        normalise(chances)
        slopes = np.linalg.solve(self.within[present][:, present], self.within[present][:, ~present])
        memberships, filled, every = np.zeros(chances.shape[::-1]), matrix.copy(), np.arange(len(matrix))
        for facies in np.argsort(-chances, axis=0)[: self.completions]:
            filled[:, ~present] = self.means[facies][:, ~present] + (known - self.means[facies][:, present]) @ slopes
            memberships += chances[facies, every, None] * self._complete(filled)
            chances[facies, every] = 0
        return memberships + chances.T


def prototypes(points: Floats, facies: Ints, matrix: Floats, labels: Ints) -> Prototypes:
    """The model in which `points` stand for `facies`, given the fitted rows and their labels."""
    means, sizes = group_means(matrix, labels, int(facies.max()) + 1)
    rows = sample_rows(len(matrix), SPREAD_ROWS, 0)
    residuals = matrix[rows] - means.take(labels[rows], axis=0)
    within = residuals.T @ residuals / len(residuals)
    scatter = max(within.trace(), RIDGE**3 * means.var(axis=0).sum())
    within += RIDGE * scatter / len(within) * np.eye(len(within))
    order = np.argsort(facies, kind="stable")
    return Prototypes(points[order], facies[order], sizes / len(matrix), means, within)


def condense(matrix: Floats, labels: Ints, parts: Ints) -> tuple[Floats, Ints]:
    """Few points that give every row its label by the nearest point, and a row that each stands for.

    `parts` cuts the labelled groups finer. Their means come first; then, as in Hart's condensed nearest-neighbour
    rule, rows that are still labelled wrongly join them.
    """
    points, _ = group_means(matrix, parts, int(parts.max()) + 1)
    stands_for = np.unique(parts, return_index=True)[1]
    found, squared = nearest(matrix, points)
    given, unused = labels[stands_for[found]], np.ones(len(matrix), dtype=bool)
    while len(wrong := np.flatnonzero((given != labels) & unused)):
        added = wrong[:: 8 if len(wrong) > FEW_WRONG else 2]
        found, distances = nearest(matrix, matrix[added])
        given = np.where(distances < squared, labels[added[found]], given)
        squared, unused[added] = np.minimum(squared, distances), False
        points, stands_for = np.vstack([points, matrix[added]]), np.r_[stands_for, added]
    return points, stands_for
