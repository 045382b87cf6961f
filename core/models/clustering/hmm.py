"""A hidden Markov model along depth: Gaussian facies that tend to persist from one sample to the next."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.errors import InputError
from core.base.threads import blocks
from core.models.clustering import kmeans
from core.models.clustering.estimation import SHAPES, Covariance, estimate, free_parameters, variance_floor
from core.models.clustering.forward_backward import Smoothed, smooth
from core.models.clustering.gaussians import MISSING_DOUBT, Gaussians, normalise, with_doubt
from core.models.clustering.subclusters import sample_rows
from core.models.interface import Fit, Likelihood
from core.prepare.recipe.samples import Samples

MOST_ROWS = 64_000
SAMPLED_STRETCH = 100
MOST_STEPS = 30
TOLERANCE = 2e-3
BLOCK_ROWS = 2**17
MARGIN_ROWS = 2**11
"""Long input is smoothed in blocks, each with this many rows of its neighbours: far more than the chain remembers."""


@dataclass(frozen=True)
class Chain:
    """Each facies' share and Gaussian, about `origin`; and `transitions` (k, k) from a sample to the one below."""

    origin: Floats
    shares: Floats
    gaussians: Gaussians
    transitions: Floats
    missing_doubt: float = MISSING_DOUBT

    def smoothed(self, matrix: Floats, fresh: Bools) -> tuple[Smoothed, Floats]:
        """The forward–backward pass, and each row's log-likelihood given the rows above it."""
        evidence = self.gaussians.log_densities(matrix - self.origin)
        scales = normalise(evidence)
        result = smooth(np.ascontiguousarray(evidence.T), np.r_[True, fresh[1:]], self.shares, self.transitions)
        return result, result.logarithms + scales

    def by_block(self, matrix: Floats, starts: Ints) -> Iterator[tuple[slice, Floats, float]]:
        """Blocks of rows, each with its probabilities (rows, k) and its part of the log-likelihood."""
        fresh = _first_rows(len(matrix), starts)
        for rows in blocks(len(matrix), BLOCK_ROWS):
            wider = slice(max(rows.start - MARGIN_ROWS, 0), rows.stop + MARGIN_ROWS)
            result, logarithms = self.smoothed(matrix[wider], fresh[wider])
            inner = slice(rows.start - wider.start, rows.stop - wider.start)
            yield rows, result.chances[inner], float(logarithms[inner].sum())

    def memberships(self, matrix: Floats, starts: Ints) -> Floats:
        """Each facies' probability, given the whole run that the row lies in."""
        memberships = np.empty((len(matrix), len(self.shares)))
        for rows, chances, _ in self.by_block(matrix, starts):
            memberships[rows] = chances
        return with_doubt(memberships, matrix, self.missing_doubt)


def _first_rows(count: int, starts: Ints) -> Bools:
    return np.isin(np.arange(count), starts)


def baum_welch(matrix: Floats, fresh: Bools, labels: Ints, k: int, shape: Covariance) -> Chain:
    """EM from a partition. The result is the last step at which every state was some row's likeliest."""
    origin, floor = matrix.mean(axis=0), variance_floor(matrix, labels, shape)
    centred = matrix - origin
    chances: Floats = np.eye(k)[labels]
    steps: Floats = chances[:-1].T @ (chances[1:] * ~fresh[1:, None])
    before, found = -np.inf, None
    for _ in range(MOST_STEPS):
        shares, gaussians = estimate(centred, chances.T, shape, floor)
        # A pseudocount of one step from each facies, spread over all, so that no contact is impossible in another well.
        steps = steps + 1 / k
        chain = Chain(origin, shares, gaussians, steps / steps.sum(axis=1, keepdims=True))
        result, logarithms = chain.smoothed(matrix, fresh)
        chances, steps, now = result.chances, result.steps, logarithms.mean()
        if np.bincount(chances.argmax(axis=1), minlength=k).all():
            found = chain
        if now - before < TOLERANCE:
            break
        before = now
    if found is None:
        raise _too_many(k)
    return found


def _too_many(k: int) -> InputError:
    return InputError(
        f"The hidden Markov model leaves one of its {k} facies with no sample. Lower k, or change the seed."
    )


def fit(samples: Samples, *, k: int, seed: int, covariance: Covariance) -> Fit[Chain]:
    """Each row takes its likeliest state, given its run."""
    matrix = samples.matrix
    count, columns = matrix.shape
    shape = "spherical" if covariance == "auto" else covariance
    start = kmeans.partition(samples, k, seed)[1]

    stretches = np.arange(count) // SAMPLED_STRETCH
    chosen = np.zeros(stretches[-1] + 1, dtype=bool)
    chosen[sample_rows(len(chosen), MOST_ROWS // SAMPLED_STRETCH, seed)] = True
    chosen[stretches[np.unique(start, return_index=True)[1]]] = True
    rows = np.flatnonzero(chosen[stretches])
    fresh = _first_rows(count, samples.starts)[rows] | (np.diff(rows, prepend=-2) > 1)
    model = baum_welch(matrix[rows], fresh, start[rows], k, shape)

    labels, logarithm = np.empty(count, dtype=np.int32), 0.0
    for block, chances, part in model.by_block(matrix, samples.starts):
        labels[block] = chances.argmax(axis=1)
        logarithm += part
    if not np.bincount(labels, minlength=k).all():
        raise _too_many(k)
    note = f"The chain was fitted on {len(rows):,} of the {count:,} samples, in random stretches, then applied to all."
    name = f"{SHAPES[shape]} hidden Markov model"
    likelihood = Likelihood(name, logarithm, k * k - 1 + free_parameters(shape, k, columns))
    return Fit(labels, model, (note,) if len(rows) < count else (), likelihood)
