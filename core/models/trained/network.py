"""A linear discriminant and a neural network, trained by scikit-learn and kept as layers of weights."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.libraries import sklearn_discriminant, sklearn_network
from core.base.threads import check_cancelled
from core.models.clustering.gaussians import normalise

HIDDEN = 48
BATCH_ROWS = 256
RATE = 0.015
ROUNDS = (75, 15, 15, 15)
"""Steps of Adam. The weights after each round are averaged, which evens out the noise of the last steps."""

NEVER = -50.0
"""The score of a class that was not among the labels."""


@dataclass(frozen=True)
class Network:
    """Each layer is a matrix whose last row is its bias. Rectifiers lie between layers, and a softmax at the end."""

    layers: tuple[Floats, ...]

    def chances(self, matrix: Floats) -> Floats:
        """Shape (n, classes)."""
        # A maximum is five times as quick with a row of zeros as with the number.
        signals, zeros = matrix.T, np.zeros(len(matrix), dtype=matrix.dtype)
        for depth, layer in enumerate(each.astype(matrix.dtype) for each in self.layers):
            signals = layer[:-1].T @ (np.maximum(signals, zeros, out=signals) if depth else signals)
            signals += layer[-1][:, None]
        normalise(signals)
        return signals.T


def _layer_for_all_classes(layer: Floats, seen: Ints, classes: int) -> Floats:
    """A last layer with a column for every class. scikit-learn's has one for each class `seen`, or one for two."""
    wide = np.zeros((len(layer), classes))
    wide[-1] = np.where(np.isin(np.arange(classes), seen), 0, NEVER)
    wide[:, seen[-layer.shape[1] :]] = layer
    return wide


def discriminant(matrix: Floats, codes: Ints, classes: int, shrinkage: float) -> Network:
    """Gaussian classes with one covariance, which is shrunk towards a sphere so that a few rows are enough."""
    learner = sklearn_discriminant.LinearDiscriminantAnalysis(solver="lsqr", shrinkage=shrinkage)
    learner.fit(matrix.astype(float), codes)
    layer = np.vstack([learner.coef_.T, learner.intercept_])
    return Network((_layer_for_all_classes(layer, learner.classes_, classes),))


def train_network(matrix: Floats, codes: Ints, classes: int, decay: float, random: np.random.Generator) -> Network:
    """A network with one hidden layer. The weights' `decay` keeps it from overfitting the labelled wells."""
    learner = sklearn_network.MLPClassifier(
        (HIDDEN,),
        alpha=decay * BATCH_ROWS,
        batch_size=BATCH_ROWS,
        learning_rate_init=RATE,
        beta_2=0.99,
        shuffle=False,
        random_state=random.integers(2**31),
    )
    seen, rounds = np.unique(codes), []
    order = np.resize(random.permutation(len(codes)), sum(ROUNDS) * BATCH_ROWS)
    for rows in np.split(order, np.cumsum(ROUNDS[:-1]) * BATCH_ROWS):
        check_cancelled()
        learner.partial_fit(matrix[rows], codes[rows], classes=seen)
        if not learner.n_iter_:
            # scikit-learn swallows Ctrl-C, and the half-trained network would be cached.
            raise KeyboardInterrupt
        rounds.append([np.vstack(layer) for layer in zip(learner.coefs_, learner.intercepts_, strict=True)])
    first, last = (np.mean(layers, axis=0, dtype=float).round(5) for layers in zip(*rounds, strict=True))
    return Network((first, _layer_for_all_classes(last, seen, classes)))
