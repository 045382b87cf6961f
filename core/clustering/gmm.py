"""A Gaussian mixture, fitted by expectation and maximisation from the k-means partition."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.cache import Cache
from core.clustering import kmeans
from core.clustering.base import Fit, Likelihood, Samples
from core.clustering.estimation import SHAPES, ample, estimate, free_parameters, variance_floor
from core.clustering.gaussians import Gaussians, normalise, with_doubt
from core.clustering.pool import blocks, check_cancelled, in_parallel
from core.clustering.settings import Covariance, ModelSettings
from core.clustering.subclusters import sample_notes, sample_rows
from core.errors import InputError

MOST_ROWS = 50_000
MOST_STEPS = 100
TOLERANCE = 1e-3
BLOCK_ROWS = 2**15


@dataclass(frozen=True)
class Mixture:
    """Each facies' share of the samples and its Gaussian, about `origin`."""

    origin: Floats
    shares: Floats
    gaussians: Gaussians

    def posterior(self, matrix: Floats) -> tuple[Floats, Floats]:
        """Each facies' probability, (k, n), and each row's log-likelihood."""
        scores = self.gaussians.log_densities(matrix - self.origin) + np.log(self.shares)[:, None]
        return scores, normalise(scores)

    def memberships(self, matrix: Floats, starts: Ints) -> Floats:
        """The posterior probabilities."""
        return with_doubt(self.posterior(matrix)[0].T, matrix)


MODEL = Mixture


def maximise(matrix: Floats, labels: Ints, k: int, shape: Covariance) -> Mixture:
    """EM from a partition. The result is the last step at which every component was some row's likeliest."""
    origin, floor = matrix.mean(axis=0), variance_floor(matrix, k)
    centred = matrix - origin
    single = centred.astype(np.float32)
    weights = (labels == np.arange(k)[:, None]).astype(np.float32)
    before, found = -np.inf, None
    for _ in range(MOST_STEPS):
        check_cancelled()
        shares, gaussians = estimate(centred, weights, shape, floor)
        weights = gaussians.complete_log_densities(single)
        weights += np.log(shares)[:, None].astype(np.float32)
        now = normalise(weights).mean(dtype=float)
        if (weights == weights.max(axis=0)).any(axis=1).all():
            found = Mixture(origin, shares, gaussians)
        if now - before < TOLERANCE:
            break
        before = now
    if found is None:
        raise _too_many(k)
    return found


def _too_many(k: int) -> InputError:
    return InputError(f"The mixture leaves one of its {k} facies with no sample. Lower k, or change the seed.")


def fit(samples: Samples, settings: ModelSettings, cache: Cache) -> Fit[Mixture]:
    """Each row takes the label of its likeliest component."""
    matrix, k, shape = samples.matrix, settings.k, settings.covariance
    count, columns = matrix.shape
    notes = sample_notes(count, MOST_ROWS, "The mixture was fitted")
    if shape == "auto":
        shape = "full" if ample(count, columns, k) else "diagonal"
    if not ample(count, columns, k) and settings.covariance in ("auto", "full"):
        outcome = "Diagonal ones were used." if shape == "diagonal" else "The mixture may only repeat k-means."
        notes += (f"{count:,} samples of {columns} features are too few for {k} full covariances. {outcome}",)

    rows = sample_rows(count, MOST_ROWS, settings.seed)
    model = maximise(matrix[rows], kmeans.partition(samples, k, settings.seed, cache)[1][rows], k, shape)
    labels = np.empty(count, dtype=np.int32)

    def label(rows: slice) -> float:
        chances, logarithms = model.posterior(matrix[rows])
        labels[rows] = chances.argmax(axis=0)
        return float(logarithms.sum())

    logarithm = sum(in_parallel(label, blocks(count, BLOCK_ROWS)))
    if not np.bincount(labels, minlength=k).all():
        raise _too_many(k)
    name = f"Gaussian mixture, {SHAPES[shape]} covariance"
    return Fit(labels, model, notes, Likelihood(name, logarithm, k - 1 + free_parameters(shape, k, columns)))
