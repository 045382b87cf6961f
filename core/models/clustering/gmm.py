"""A Gaussian mixture, fitted by expectation and maximisation from the better of two starts."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import cached
from core.base.errors import InputError
from core.base.threads import blocks, check_cancelled, in_parallel
from core.models.clustering import kmeans
from core.models.clustering.agglomeration import Agglomeration, agglomerate
from core.models.clustering.estimation import (
    SHAPES,
    Covariance,
    ample,
    estimate,
    free_parameters,
    thinness_floor,
    variance_floor,
)
from core.models.clustering.gaussians import MISSING_DOUBT, Gaussians, normalise, with_doubt
from core.models.clustering.merging import cut
from core.models.clustering.subclusters import sample_notes, sample_rows
from core.models.interface import Fit, Likelihood
from core.prepare.recipe.samples import Samples

MOST_ROWS = 50_000
TRIAL_ROWS = 3_000
TRIAL_STEPS = 15
FINAL_STEPS = 25
MOST_STEPS = 100
TOLERANCE = 1e-3
BLOCK_ROWS = 2**15


@dataclass(frozen=True)
class Mixture:
    """Each facies' share of the samples and its Gaussian, about `origin`."""

    origin: Floats
    shares: Floats
    gaussians: Gaussians
    missing_doubt: float = MISSING_DOUBT

    def posterior(self, matrix: Floats) -> tuple[Floats, Floats]:
        """Each facies' probability, (k, n), and each row's log-likelihood."""
        scores = self.gaussians.log_densities(matrix - self.origin) + np.log(self.shares)[:, None]
        return scores, normalise(scores)

    def memberships(self, matrix: Floats, starts: Ints) -> Floats:
        """The posterior probabilities."""
        return with_doubt(self.posterior(matrix)[0].T, matrix, self.missing_doubt)


@dataclass(frozen=True)
class Problem:
    """Centred rows, and the kind of Gaussian to fit to them."""

    matrix: Floats
    shape: Covariance
    floor: float

    def expect(self, shares: Floats, gaussians: Gaussians) -> tuple[Floats, float]:
        """Each component's probability for each row, (k, n), and the mean log-likelihood, in single precision."""
        weights = gaussians.complete_log_densities(self.single)
        weights += np.log(shares)[:, None].astype(np.float32)
        return weights, float(normalise(weights).mean(dtype=float))

    @cached_property
    def single(self) -> Floats:
        return self.matrix.astype(np.float32)

    def maximise(self, weights: Floats, steps: int) -> tuple[Floats, Gaussians] | None:
        """EM from these weights (k, n). Gives the last step at which every component was some row's likeliest."""
        before, found = -np.inf, None
        for _ in range(steps):
            check_cancelled()
            estimated = estimate(self.matrix, weights, self.shape, self.floor)
            weights, now = self.expect(*estimated)
            if _all_win(weights):
                found = estimated
            if now - before < TOLERANCE * min(len(self.matrix) / TRIAL_ROWS, 1):
                break
            before = now
        return found


def _all_win(weights: Floats) -> bool:
    return bool((weights == weights.max(axis=0)).any(axis=1).all())


def _best_mixture(problem: Problem, starts: list[Ints], k: int) -> tuple[Floats, Gaussians] | None:
    """Try each starting partition on evenly spaced rows, and finish the likeliest on all."""
    count, columns = problem.matrix.shape
    stride = max(count // max(TRIAL_ROWS, 4 * k * (columns + 1)), 1)

    def trial(labels: Ints) -> tuple[Floats, float]:
        scarce = np.bincount(labels[::stride], minlength=k) <= 2 * columns
        rows = (np.arange(count) % stride == 0) | scarce[labels]
        weights = (labels == np.arange(k)[:, None]).astype(np.float32)
        found = replace(problem, matrix=problem.matrix[rows]).maximise(weights[:, rows], TRIAL_STEPS)
        better, likelihood = problem.expect(*found) if found else (weights, -np.inf)
        return (better, likelihood) if _all_win(better) else (weights, -np.inf)

    for weights, _ in sorted(in_parallel(trial, starts), key=lambda tried: -tried[1]):
        if found := problem.maximise(weights, FINAL_STEPS if stride > 1 else MOST_STEPS):
            return found
    return None


def _too_many(k: int) -> InputError:
    return InputError(f"The mixture leaves one of its {k} facies with no sample. Lower k, or change the seed.")


@cached
def _merged(samples: Samples, seed: int) -> Agglomeration:
    return agglomerate(samples.matrix - samples.matrix.mean(axis=0), seed)


def fit(samples: Samples, *, k: int, seed: int, covariance: Covariance) -> Fit[Mixture]:
    """Each row takes the label of its likeliest component."""
    matrix, shape = samples.matrix, covariance
    count, columns = matrix.shape
    notes = sample_notes(count, MOST_ROWS, "The mixture was fitted")
    if shape == "auto":
        shape = "full" if ample(count, columns, k) else "diagonal"
    if not ample(count, columns, k) and covariance in ("auto", "full"):
        outcome = "Diagonal ones were used." if shape == "diagonal" else "The mixture may only repeat k-means."
        notes += (
            f"{count:,} samples of {columns} features are too few for a full covariance in each facies. {outcome}",
        )

    sample = samples if count <= MOST_ROWS else Samples(matrix[sample_rows(count, MOST_ROWS, seed)])
    origin = sample.matrix.mean(axis=0)
    starts = [kmeans.partition(sample, k, seed)[1]]
    floor = variance_floor(sample.matrix, starts[0], shape)
    if covariance == "auto" and shape == "full":
        floor = max(floor, thinness_floor(sample.matrix, starts[0]))
    problem = Problem(sample.matrix - origin, shape, floor)
    if shape == "full":
        merged = _merged(sample, seed)
        starts += [cut(merged.tree, k)[merged.pieces]] if len(merged.tree) + 1 >= k else []
    found = _best_mixture(problem, starts, k)
    if found is None:
        raise _too_many(k)
    model = Mixture(origin, *found)
    labels = np.empty(count, dtype=np.int32)

    def label(rows: slice) -> float:
        chances, logarithms = model.posterior(matrix[rows])
        labels[rows] = chances.argmax(axis=0)
        return float(logarithms.sum())

    logarithm = sum(in_parallel(label, blocks(count, BLOCK_ROWS)))
    if not np.bincount(labels, minlength=k).all():
        raise _too_many(k)
    name = f"{SHAPES[shape]} Gaussian mixture"
    return Fit(labels, model, notes, Likelihood(name, logarithm, k - 1 + free_parameters(shape, k, columns)))
