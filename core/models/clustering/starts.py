"""Where a k-means search starts, among a few hundred weighted points."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.base.arrays import Floats, Ints
from core.models.clustering.distances import left_factor, right_factor

CANDIDATES = 5


@dataclass(frozen=True)
class Weighted:
    """Centred `points` (m, d) that stand for `sizes` (m,) rows each, and what every search among them needs."""

    points: Floats
    sizes: Floats

    @cached_property
    def left(self) -> Floats:
        return left_factor(self.points)

    @cached_property
    def right(self) -> Floats:
        return right_factor(self.points)

    @cached_property
    def single_right(self) -> Floats:
        return self.right.astype(np.float32)

    @cached_property
    def moments(self) -> Floats:
        """`left` times the sizes, (m, d + 2), in single precision. Summed over a cluster, it gives the centre."""
        return (self.left * self.sizes[:, None]).astype(np.float32)


def seeds(among: Weighted, k: int, starts: int, seed: int) -> Ints:
    """Greedy k-means++: (starts, k) indices of points. The first j of each start are a seeding for j centres."""
    random, left, right, sizes = np.random.default_rng(seed), among.left, among.right, among.sizes
    chosen, every = np.empty((starts, k), dtype=np.intp), np.arange(starts)
    chosen[:, 0] = random.choice(len(sizes), starts, p=sizes / sizes.sum())
    squared = np.abs(left[chosen[:, 0]] @ right)
    for step, shares in enumerate(random.random((k - 1, starts, CANDIDATES)), 1):
        mass = (squared * sizes).cumsum(axis=1)
        drawn = np.array([own.searchsorted(share) for own, share in zip(mass, shares * mass[:, -1:], strict=True)])
        trials = (left.take(drawn.ravel(), axis=0) @ right).reshape(starts, CANDIDATES, -1)
        np.minimum(np.abs(trials, out=trials), squared[:, None], out=trials)
        best = (trials @ sizes).argmin(axis=1)
        chosen[:, step], squared = drawn[every, best], trials[every, best]
    return chosen


def relocations(among: Weighted, centres: Floats, count: int, random: np.random.Generator) -> Floats:
    """Starts (count, k, d) that lead out of a local optimum: in each, one centre is moved to a point far from all.

    Of many jumps drawn, these are the ones that cost least before any other centre moves.
    """
    sizes, table = among.sizes, np.abs(left_factor(centres) @ among.right)
    owners, first = table.argmin(axis=0), table.min(axis=0)
    table[owners, np.arange(len(owners))] = np.inf
    mass = (first * sizes).cumsum()
    drawn = np.array(sorted(set(mass.searchsorted(random.random(CANDIDATES * count) * mass[-1]).tolist())))
    offered = among.left[drawn] @ among.right
    kept, orphaned = np.minimum(offered, first), np.minimum(offered, table.min(axis=0), out=offered)
    orphaned -= kept
    orphaned *= sizes
    costs = (kept @ sizes)[:, None] + orphaned @ np.eye(len(centres)).take(owners, axis=0)
    point, centre = np.divmod(costs.argsort(axis=None, kind="stable")[: 4 * count : 4], len(centres))
    starts = centres[None].repeat(len(point), axis=0)
    starts[np.arange(len(point)), centre] = among.points[drawn[point]]
    return starts
