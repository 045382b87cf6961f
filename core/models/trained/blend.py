"""A forest, a neural network and a linear discriminant, learned from one draw of the labelled rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.models.trained.context import LEVEL_VIEWS, LOCAL_VIEWS, NETWORK_VIEWS, VIEWS
from core.models.trained.forest import Forest, grow_forest
from core.models.trained.network import Network, discriminant, train_network

MOST_ROWS = 14_000
FOREST_ROWS = 3_400
TREES = 12

FEW_TO_MANY = (2_000, 9_000)
"""Over these numbers of rows, each pair below moves from its first value to its second."""

FOREST_VOTE = (0.3, 0.0)
LINEAR_VOTE = (0.4, 0.0)
SHRINKAGE = (0.4, 0.2)
DECAY = (0.004, 0.008)
NETWORK_TOOL_ERROR = (0.6, 0.35)
"""The offset of a curve, in standard deviations, that the network is trained to ignore."""

FOREST_TOOL_ERROR = 0.35
LINEAR_TOOL_ERROR = 0.5


def _flat(views: Floats) -> Floats:
    return views.reshape(len(views), views.shape[1] * views.shape[2])


@dataclass(frozen=True)
class Blend:
    """The learners and their `votes`, in that order. One that has no vote may be None.

    `drawn_for` is the weight of the labels that one drawn row of each class stood for.
    """

    forest: Forest | None
    linear: Network | None
    network: Network | None
    votes: Floats
    drawn_for: Floats

    def __post_init__(self) -> None:
        if not (self.forest or self.linear or self.network):
            raise ValueError("a blend has no learner")

    def scores(self, views: Floats, doubt: float) -> Floats:
        """Log probabilities (n, classes), up to a constant in each row, of rows from `with_context`."""
        scores = np.log(self.drawn_for).astype(np.float32)
        flat, learners = _flat(views), (self.forest, self.linear, self.network)
        for learner, vote in zip(learners, self.votes.tolist(), strict=True):
            if learner:
                read = _flat(views[:, LOCAL_VIEWS]) if learner is self.linear else flat
                scores = scores + vote * np.log(learner.chances(read) + doubt)
        return scores


def draw(codes: Ints, most: int, random: np.random.Generator) -> Ints:
    """About `most` rows or fewer, in order: all those of the rare classes, and equally many of each common one.

    >>> codes = np.repeat([0, 1], [1000, 5])
    >>> np.bincount(codes[draw(codes, 25, np.random.default_rng(0))]).tolist()
    [20, 5]
    """
    sizes = np.sort(np.bincount(codes))
    cap = max(((most - np.cumsum(sizes) + sizes) // np.arange(len(sizes), 0, -1)).max(), 1)
    kept = [random.permutation(np.flatnonzero(codes == code))[:cap] for code in np.unique(codes)]
    return np.sort(np.concatenate(kept))


def _add_calibration_noise(
    views: Floats, rows: Ints, read: Sequence[int], error: float, random: np.random.Generator
) -> Floats:
    """The `read` views of these rows, flattened, with a random offset of about `error` for each row and curve.

    Like a miscalibrated tool, it moves a curve's levels and not its texture.
    """
    seen = views[rows[:, None], read]
    offsets = error * random.standard_normal((len(rows), views.shape[2]), dtype=np.float32)
    for at in np.flatnonzero(np.less(read, LEVEL_VIEWS)):
        seen[:, at] += offsets
    return _flat(seen)


def _reading_all_views(network: Network, columns: int) -> Network:
    """A network of `NETWORK_VIEWS`, with weights of zero for the others."""
    first, last = network.layers
    wide = np.zeros((VIEWS, columns, first.shape[1]))
    wide[list(NETWORK_VIEWS)] = first[:-1].reshape(len(NETWORK_VIEWS), columns, -1)
    return Network((np.vstack([*wide, first[-1]]), last))


def learn_blend(views: Floats, codes: Ints, among: Ints, totals: Floats, seed: int) -> Blend:
    """Learn from the rows `among`. `totals` is the weight of each class's labels before any were left out."""
    random, classes = np.random.default_rng(seed), len(totals)
    rows = among[draw(codes[among], MOST_ROWS, random)]
    drawn = np.bincount(codes[rows], minlength=classes)
    forest_vote, linear_vote, shrinkage, decay, tool_error = (
        float(np.interp(len(rows), FEW_TO_MANY, pair))
        for pair in (FOREST_VOTE, LINEAR_VOTE, SHRINKAGE, DECAY, NETWORK_TOOL_ERROR)
    )

    def examples(rows: Ints, read: Sequence[int], error: float) -> tuple[Floats, Ints, int]:
        return _add_calibration_noise(views, rows, read, error, random), codes[rows], classes

    repeated = np.tile(rows, max(MOST_ROWS // len(rows), 1))
    network = train_network(*examples(repeated, NETWORK_VIEWS, tool_error), decay, random)
    forest = linear = None
    if forest_vote:
        twice = random.permutation(np.tile(rows, 2))[:FOREST_ROWS]
        forest = grow_forest(*examples(twice, range(VIEWS), FOREST_TOOL_ERROR), TREES, random)
        # A covariance needs at least two rows of each class.
        linear = discriminant(*examples(np.r_[repeated, rows], LOCAL_VIEWS, LINEAR_TOOL_ERROR), shrinkage)
    return Blend(
        forest,
        linear,
        _reading_all_views(network, views.shape[2]),
        np.array([forest_vote, linear_vote, 1 - forest_vote - linear_vote]),
        np.where(drawn > 0, totals / np.maximum(drawn, 1), 1),
    )
