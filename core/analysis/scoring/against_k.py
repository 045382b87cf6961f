"""Further curves against k: agreement with core or, where there is none, with plugs, or else stability.

They describe the very partitions that the scan does: the fitted depths, before thin beds are absorbed or facies merged.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.analysis.reservoir.plugs import has_plugs_to_score, plug_score_at
from core.analysis.scoring.scorecard import grouping_scores
from core.analysis.scoring.scored_rocks import scored_as
from core.base.arrays import Ints
from core.base.errors import InputError
from core.engine.engine import Engine
from core.engine.repeats import well_groups
from core.facies.tally import depth_blocks
from core.models.choice import Candidate, candidates, highest
from core.models.fit import fit
from core.models.scan import ScanRow
from core.models.stability import stability
from core.stats.agreement import contingency, held_out_confusion, kappa
from core.study.schema import Study


@dataclass(frozen=True)
class Measure:
    """What the curve shows. Higher is better."""

    key: str
    title: str
    help: str


CORE = Measure("core_ari", "Core ARI", "How far the facies group the fitted depths as the core does: 0 is chance.")
INFORMATION = Measure("core_nmi", "Core NMI", "The information that facies and core share, from 0 to 1.")
KAPPA = Measure("core_kappa", "Held-out kappa", "How far the named facies beat chance on core that did not name them.")
PLUGS = Measure(
    "plugs", "Plug R²", "How much of the variance of held-out plugs' porosity and log permeability the facies explain."
)
STABILITY = Measure("stability", "Stability", "How far the same facies return when a third of the rock is left out.")


def measure_for(engine: Engine, study: Study) -> Measure:
    """Agreement if the fitted depths hold two rocks or more in core; failing that the plugs, or stability."""
    codes = _rocks(engine, study)[0]
    if np.count_nonzero(np.bincount(codes[codes >= 0])) > 1:
        return CORE
    return PLUGS if has_plugs_to_score(engine, study) else STABILITY


def _rocks(engine: Engine, study: Study) -> tuple[Ints, int]:
    """Each fitted row's core class as the scheme groups them, or -1; and how many there are."""
    core = engine.core_rows(study)
    scored = scored_as(core.classes, study.scheme)
    titles, places = np.unique([scored[label] for label in core.classes], return_inverse=True)
    return np.r_[places, -1][core.codes], len(titles)


def _folds(engine: Engine, study: Study, codes: Ints) -> tuple[Ints, int, bool]:
    """The fold of each cored row, their number, and whether they are one well's depth blocks rather than wells."""
    features = engine.features(study)
    cored = {name: codes[rows] >= 0 for name, rows in features.fitted_rows.items() if codes[rows].max(initial=-1) >= 0}
    groups, fold = np.unique([well_groups(engine, study)[name] for name in cored], return_inverse=True)
    if len(groups) > 1:
        return np.repeat(fold, [rows.sum() for rows in cored.values()]), len(groups), False
    wells = [(features.well(name), rows) for name, rows in cored.items()]
    depth_m = np.concatenate([well.depth_m[well.complete][rows] for well, rows in wells])
    thickness_m = max(float((well.base_m - well.top_m)[well.complete][rows].sum()) for well, rows in wells)
    block, blocks = depth_blocks(len(depth_m), thickness_m)
    return block[np.argsort(np.argsort(depth_m))], blocks, True


def measure_at(engine: Engine, study: Study, k: int, measure: Measure) -> float | None:
    """The measure at k, or None where there is no partition. Those of core need `measure_for` to have found some."""
    samples, settings = engine.features(study).samples, study.model.at(k)
    try:
        labels = fit(samples, settings, engine.cache).labels
    except InputError:
        return None
    if measure == STABILITY:
        found = stability(samples, settings, engine.cache)
        return found.mean if found else None
    if measure == PLUGS:
        return plug_score_at(engine, study.updated_unchecked({"model.k": k}), k)
    (codes, rocks), k = _rocks(engine, study), int(labels.max()) + 1
    if measure == KAPPA:
        cored = codes >= 0
        fold, folds, blocks = _folds(engine, study, codes)
        tables = contingency(fold * k + labels[cored], codes[cored], (folds * k, rocks)).reshape(folds, k, -1)
        return kappa(held_out_confusion(tables, tables, blocks=blocks))
    ari, nmi = grouping_scores(contingency(labels, codes, (k, rocks)))
    return ari if measure == CORE else nmi


def favoured_ks(engine: Engine, study: Study, rows: Sequence[ScanRow]) -> list[Candidate]:
    """The candidates for k of a finished scan, with the word of the core or the plugs."""
    if not rows or (measure := measure_for(engine, study)) == STABILITY:
        return candidates(rows)
    scores = np.array([measure_at(engine, study, row.k, measure) for row in rows], dtype=float)
    return candidates(rows, {measure.key: highest(np.array([row.k for row in rows]), scores)})
