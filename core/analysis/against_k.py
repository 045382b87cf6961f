"""The further curve against k: agreement with core or, where there is none, stability."""

from dataclasses import dataclass

import numpy as np

from core.analysis.agreement import contingency
from core.analysis.scorecard import grouping_scores
from core.analysis.stability import stability
from core.clustering.fit import fit
from core.engine import Engine
from core.errors import InputError
from core.study import Study


@dataclass(frozen=True)
class Measure:
    """What the curve shows. Higher is better."""

    key: str
    title: str
    help: str


CORE = Measure("core_ari", "Core ARI", "How far the facies group the fitted depths as the core does: 0 is chance.")
STABILITY = Measure("stability", "Stability", "How far the same facies return when a third of the rock is left out.")


def measure_for(engine: Engine, study: Study) -> Measure:
    """Agreement if the fitted depths hold two rocks or more in core, and otherwise stability."""
    codes = engine.core_rows(study).codes
    return CORE if np.count_nonzero(np.bincount(codes[codes >= 0])) > 1 else STABILITY


def measure_at(engine: Engine, study: Study, k: int, measure: Measure) -> float | None:
    """The measure of the very partition that the scan describes at k, or None where there is none."""
    samples, settings = engine.features(study).samples, study.model.at(k)
    try:
        labels = fit(samples, settings, engine.cache).labels
    except InputError:
        return None
    if measure == CORE:
        core = engine.core_rows(study)
        return grouping_scores(contingency(labels, core.codes, (k, len(core.classes))))[0]
    found = stability(samples, settings, engine.cache)
    return found.mean if found else None
