"""Assignments that follow the body of rock.

When clusters are put in facies, every cluster of that fit is kept as depths spread evenly through its rock. A cluster
of any other fit is then made up of known shares of those bodies, and goes where most of its rock went.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Final, Literal

import numpy as np

from core.base.arrays import Floats, Ints
from core.facies.scheme import Assignment, Body
from core.prepare.recipe.features import Features

DEPTHS_OF_BODY = 60
APART: Final = "apart"
SILENCE_WEIGHT = 0.5
"""Rock that nobody assigned counts for this much, so a facies keeps a cluster of which it has a third."""

Verdict = int | Literal["apart"] | None
"""A facies' code, or that a cluster is kept out of the scheme, or that nothing was said of it."""


def bodies_of(features: Features, labels: Ints, k: int, ids: Mapping[str, str]) -> tuple[Body, ...]:
    """Each cluster as a body of which nothing is said yet. `ids` are the wells', by name."""
    wells = [features.well(name) for name in features.fitted_rows]
    depth_m = np.concatenate([well.depth_m[well.complete] for well in wells]).round(4)
    well_of = np.repeat(np.arange(len(wells)), [well.complete.sum() for well in wells])
    bodies = []
    for cluster in range(k):
        rows = np.flatnonzero(labels == cluster)
        count = min(len(rows), DEPTHS_OF_BODY)
        kept = rows[(2 * np.arange(count) + 1) * len(rows) // max(2 * count, 1)]
        depths = {ids[wells[n].name]: tuple(depth_m[kept[well_of[kept] == n]].tolist()) for n in set(well_of[kept])}
        bodies.append(Body(share=round(len(rows) / len(labels), 7), depths_m=depths))
    return tuple(bodies)


def verdict_of(body: Body) -> Verdict:
    return APART if body.apart else body.facies


def _judged(body: Body, verdict: Verdict) -> Body:
    return body.model_copy(update={"facies": verdict if isinstance(verdict, int) else None, "apart": verdict == APART})


def recoded(assignments: Sequence[Assignment], codes: Mapping[int, int]) -> tuple[Assignment, ...]:
    """The assignments under new codes, by old. What was said of a facies that has no new code is forgotten."""
    changed = (
        Assignment(bodies=tuple(b if b.facies is None else _judged(b, codes.get(b.facies)) for b in each.bodies))
        for each in assignments
    )
    return tuple(each for each in changed if any(verdict_of(body) is not None for body in each.bodies))


def with_verdicts(
    assignments: Sequence[Assignment], bodies: Sequence[Body], verdicts: Mapping[int, Verdict]
) -> tuple[Assignment, ...]:
    """The assignments with these verdicts on today's clusters, whose `bodies` they index. Other fits' are kept."""
    if not verdicts:
        return tuple(assignments)
    same = [each for each in assignments if [b.depths_m for b in each.bodies] == [b.depths_m for b in bodies]]
    earlier = same[-1].bodies if same else bodies
    judged = tuple(_judged(body, verdicts[n]) if n in verdicts else body for n, body in enumerate(earlier))
    return (*(each for each in assignments if each not in same), Assignment(bodies=judged))


def _overlap(bodies: Sequence[Body], clusters_at: Callable[[str, Floats], Ints], k: int) -> Floats:
    """The share of all the rock that each cluster (rows) has in common with each body (columns)."""
    overlap = np.zeros((k, len(bodies)))
    for well in dict.fromkeys(well for body in bodies for well in body.depths_m):
        depths = [body.depths_m.get(well, ()) for body in bodies]
        owner, found = np.repeat(np.arange(len(bodies)), list(map(len, depths))), clusters_at(well, np.hstack(depths))
        np.add.at(overlap, (found[found >= 0], owner[found >= 0]), 1)
    return overlap * [body.share / max(sum(map(len, body.depths_m.values())), 1) for body in bodies]


def verdicts_on(assignments: Sequence[Assignment], clusters_at: Callable[[str, Floats], Ints], k: int) -> list[Verdict]:
    """What the assignments say of each of k clusters. `clusters_at` gives them at depths of a well id, or -1.

    Where assignments disagree, the one made on the body most like the cluster holds, and of equals the later. So what
    was said at one k is found again at that k, whatever was said at another since.
    """
    verdicts: list[Verdict] = [None] * k
    likeness = np.zeros(k)
    for assignment in assignments:
        overlap, said = _overlap(assignment.bodies, clusters_at, k), list(map(verdict_of, assignment.bodies))
        union = overlap.sum(axis=1)[:, None] + overlap.sum(axis=0) - overlap
        for cluster in np.flatnonzero(overlap.any(axis=1)).tolist():
            votes: dict[Verdict, float] = defaultdict(float)
            for verdict, share in zip(said, overlap[cluster], strict=True):
                votes[verdict] += share if verdict is not None else SILENCE_WEIGHT * share
            winner = max(votes, key=votes.__getitem__)
            own = np.array([verdict == winner for verdict in said])
            alike = (overlap[cluster, own] / union[cluster, own]).max()
            if winner is not None and alike >= likeness[cluster] - 1e-9:
                verdicts[cluster], likeness[cluster] = winner, alike
    return verdicts
