"""Where several algorithms agree, and the facies that most of them give."""

from dataclasses import replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from core.analysis.agreement import contingency
from core.arrays import Ints
from core.engine import Engine
from core.facies.beds import absorb_thin_beds
from core.facies.column import FaciesColumn
from core.study import Study


def match_facies(overlap: Ints) -> Ints:
    """For each row's facies the column's that it stands for: one to one for most overlap, and any left over by most.

    >>> match_facies(np.array([[1, 9], [8, 0], [0, 3]])).tolist()
    [1, 0, 1]
    """
    matched = overlap.argmax(axis=1)
    rows, columns = linear_sum_assignment(overlap, maximize=True)
    matched[rows] = columns
    return matched


def vote(own: FaciesColumn, others: list[Ints], facies_count: int, thinnest_m: float) -> FaciesColumn:
    """The commonest facies at each row of `own` and of the `others`, which are numbered alike. A tie goes to `own`.

    Its `probability` is the share of the columns that give that facies.
    """
    rows = np.arange(len(own.numbers))
    votes = np.zeros((len(rows), facies_count + 1))
    for numbers in (own.numbers, *others):
        votes[rows, numbers] += 1
    best = votes.argmax(axis=1)
    unthinned = np.where(votes[rows, own.numbers] == votes[rows, best], own.numbers, best).astype(own.numbers.dtype)
    votes /= 1 + len(others)
    numbers = absorb_thin_beds(own.top_m, own.base_m, unthinned, votes[:, 1:], thinnest_m) if thinnest_m else unthinned
    share = np.where(numbers > 0, votes[rows, numbers], np.nan)
    return replace(own, numbers=numbers, probability=share, unthinned=unthinned)


def consensus(engine: Engine, study: Study, name: str, algorithms: tuple[str, ...]) -> FaciesColumn:
    """One well's consensus of the study's algorithm and these, in the numbers and colours of the study's legend.

    Facies are matched between algorithms over the fitted rows of all wells, so a number means the same in each.
    """
    algorithms = tuple(sorted(set(algorithms) - {study.model.algorithm}))

    def fitted_facies(variant: Study) -> tuple[Ints, int]:
        legend = engine.legend(variant)
        return legend.numbers[engine.fit(variant).labels] - 1, len(legend.facies)

    def compute() -> FaciesColumn:
        own, count = fitted_facies(study)
        others = []
        for algorithm in algorithms:
            variant = study.changed({"model.algorithm": algorithm})
            theirs, their_count = fitted_facies(variant)
            matched = match_facies(contingency(theirs, own, (their_count, count)))
            others.append(np.r_[0, matched + 1][engine.column(variant, name).numbers])
        return vote(engine.column(study, name), others, count, study.facies.thinnest_bed_m)

    return engine.cache.get("consensus", (engine.facies_key(study), name, algorithms), FaciesColumn, compute)
