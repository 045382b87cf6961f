"""Where several algorithms agree, and the facies that most of them give."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Ints
from core.engine.engine import Engine
from core.engine.reads import FACIES
from core.engine.stages import stage
from core.facies.log import FaciesLog
from core.facies.voting import match_facies, vote
from core.stats.agreement import contingency
from core.study.schema import Study


@stage(FACIES)
def consensus(engine: Engine, study: Study, name: str, algorithms: tuple[str, ...]) -> FaciesLog:
    """One well's consensus of the study's algorithm and these, in the numbers and colours of the study's legend.

    A facies of the scheme is itself in every algorithm. Any other is matched over the fitted rows of all wells.
    """
    algorithms = tuple(sorted(set(algorithms) - {study.model.algorithm}))

    def fitted_facies(variant: Study) -> tuple[Ints, int]:
        its = engine.legend(variant)
        return its.numbers[engine.fit(variant).labels] - 1, len(its.facies)

    (own, count), legend = fitted_facies(study), engine.legend(study)
    others = []
    for algorithm in algorithms:
        variant = study.with_algorithm(algorithm)
        theirs, their_count = fitted_facies(variant)
        matched = match_facies(contingency(theirs, own, (their_count, count)))
        codes = np.array([each.code if each.in_scheme else -1 for each in engine.legend(variant).facies])
        numbers = np.where(codes >= 0, legend.numbers_of(codes), matched + 1)
        others.append(np.r_[0, numbers][engine.facies_log(variant, name).without_picks().numbers])
    column = engine.facies_log(study, name)
    taught = column.taught or any(engine.facies_log(study.with_algorithm(each), name).taught for each in algorithms)
    voted = vote(replace(column.without_picks(), taught=taught), others, count, study.facies.thinnest_bed_m)
    return voted if column.picked is None else voted.with_picks(np.where(column.picked, column.numbers, 0))
