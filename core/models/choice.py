"""Reading the scan: each metric's optima, the elbow, and the values of k that they favour."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.base.arrays import Floats, Ints
from core.models.scan import ScanRow


@dataclass(frozen=True)
class Metric:
    """How a column of the scan is titled and read."""

    title: str
    best: Literal["elbow", "highest", "lowest"]
    help: str


METRICS = {
    "sse": Metric("SSE", "elbow", "Scatter within the facies. It falls as k grows: look for the elbow."),
    "silhouette": Metric("Silhouette", "highest", "How much nearer samples lie to their own facies than to the next."),
    "davies_bouldin": Metric("Davies–Bouldin", "lowest", "The overlap of each facies with the one most like it."),
    "calinski_harabasz": Metric("Calinski–Harabasz", "highest", "Scatter between the facies over scatter within."),
    "bic": Metric("BIC", "lowest", "Misfit of a Gaussian model, plus a penalty for each of its parameters."),
}
OWN = "own"
REASONS = {"core_ari": "Core ARI", "plugs": "Plug R²", OWN: "the algorithm's own index"}
REASONS |= {key: metric.title for key, metric in METRICS.items()}
"""The title of each score that can favour a value of k."""


@dataclass(frozen=True)
class Optima:
    """A metric's best k (for SSE, the elbow), and the other values of k that beat both their neighbours."""

    best: int | None
    local: tuple[int, ...] = ()


@dataclass(frozen=True)
class Candidate:
    """A value of k, with the `REASONS` for which it is the best and those for which it is a local optimum."""

    k: int
    best_for: tuple[str, ...]
    local_for: tuple[str, ...]


def _curve(rows: Sequence[ScanRow], metric: str) -> tuple[Ints, Floats]:
    known = sorted((row.k, getattr(row, metric)) for row in rows if np.isfinite(getattr(row, metric)))
    return np.array([k for k, _ in known], dtype=int), np.array([value for _, value in known])


def elbow(rows: Sequence[ScanRow]) -> int | None:
    """The k at which SSE lies furthest below the straight line between its ends, or None if it never does."""
    ks, sse = _curve(rows, "sse")
    if len(ks) < 3:
        return None
    sag = np.interp(ks, ks[[0, -1]], sse[[0, -1]]) - sse
    return int(ks[sag.argmax()]) if sag.max() > 1e-9 * sse.max() else None


def optima(rows: Sequence[ScanRow], metric: str) -> Optima:
    """The global and local optima of one of `METRICS`, among the rows that have a value."""
    if METRICS[metric].best == "elbow":
        return Optima(elbow(rows))
    ks, values = _curve(rows, metric)
    return highest(ks, values if METRICS[metric].best == "highest" else -values)


def highest(ks: Ints, merit: Floats) -> Optima:
    """The optima of a score that is better when higher. NaN is ignored."""
    ks, merit = ks[np.isfinite(merit)], merit[np.isfinite(merit)]
    if not len(ks):
        return Optima(None)
    best = int(ks[merit.argmax()])
    peaks = ks[1:-1][(merit[1:-1] > merit[:-2]) & (merit[1:-1] > merit[2:])]
    return Optima(best, tuple(int(k) for k in peaks if k != best))


def candidates(rows: Sequence[ScanRow], against_rock: Mapping[str, Optima] | None = None) -> list[Candidate]:
    """Each k that something favours. `against_rock` holds the optima of any score against core or plugs.

    The best against the rock comes first, then those that the algorithm itself suggests, and then the best
    supported, where a global optimum counts as two local ones and the rock as two metrics. A score that is still
    improving at the last k may go on improving, so that k is not a candidate.
    """
    rock, own = dict(against_rock or {}), next((row.suggested for row in rows if row.suggested), ())
    found = rock | ({OWN: Optima(own[0], own[1:])} if own else {}) | {key: optima(rows, key) for key in METRICS}
    ks = sorted(row.k for row in rows if not row.problem)
    listed = [
        Candidate(
            k,
            tuple(key for key, each in found.items() if each.best == k),
            tuple(key for key, each in found.items() if k in each.local),
        )
        for k in ks[:-1] or ks
    ]

    def rank(each: Candidate) -> tuple[bool, int, int, int]:
        support = sum(1 + (key in rock) for key in (*each.best_for, *each.best_for, *each.local_for))
        return rock.keys().isdisjoint(each.best_for), (*own, each.k).index(each.k), -support, each.k

    return sorted((each for each in listed if each.best_for or each.local_for), key=rank)
