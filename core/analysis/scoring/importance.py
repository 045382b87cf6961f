"""Which curves matter to a trained model: what changes when each is taken away, with all that is derived from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.scoring.blind import blind_trials, cored_classes
from core.base.arrays import Bools, Ints
from core.base.threads import in_parallel
from core.engine.engine import Engine
from core.engine.reads import MODEL
from core.engine.stages import stage
from core.models.classify import classes_of
from core.models.interface import DepthModel, Model
from core.prepare.recipe.features import Features
from core.stats.agreement import contingency, kappa
from core.study.schema import Study

MOST_ROWS = 12_000
TOPS = "Formation tops"


@dataclass(frozen=True)
class Importance:
    """A figure for each curve, and for the tops if the model uses them, the largest first."""

    names: tuple[str, ...]
    values: tuple[float, ...]


def _ranked(found: dict[str, float]) -> Importance:
    names = sorted(found, key=found.__getitem__, reverse=True)
    return Importance(tuple(names), tuple(float(found[name]) for name in names))


def _thinned(chosen: Iterable[Bools]) -> list[Ints]:
    """The same share of the chosen rows in each well, and about `MOST_ROWS` in all."""
    rows = [np.flatnonzero(each) for each in chosen]
    return [each[:: sum(map(len, rows)) // MOST_ROWS + 1] for each in rows]


def _without_each(features: Features, tried: Sequence[tuple[Model, str, Ints]]) -> tuple[Ints, dict[str, Ints]]:
    """The classes that models give some rows of wells' zones: with all that they read, and without each part."""
    parts = features.transform.made_from()
    if any(getattr(model, "formations", None) for model, _, _ in tried):
        parts[TOPS] = []

    def classify(one: tuple[Model, str, Ints]) -> list[Ints]:
        model, name, rows = one
        assert isinstance(model, DepthModel)
        # The rock and its traits are read from all the logs, and would hide the loss of any one.
        well = replace(features.whole(name).known_rows(), sure=None, traits=None)
        at = np.searchsorted(well.depth_m, features.well(name).depth_m[rows])
        found = [classes_of(model, model.along_depth(well, at))]
        for columns in parts.values():
            matrix = well.matrix.copy()
            matrix[:, columns] = np.nan
            lacking = replace(well, matrix=matrix, tops=well.tops if columns else None)
            found.append(classes_of(model, model.along_depth(lacking, at)))
        return found

    whole, *others = map(np.concatenate, zip(*in_parallel(classify, tried), strict=True))
    return whole, dict(zip(parts, others, strict=True))


@stage(MODEL)
def reliance(engine: Engine, study: Study) -> Importance | None:
    """The share of the fitted rows whose class changes without each curve. None for a clustering."""
    features, model = engine.features(study), engine.model(study)
    if not isinstance(model, DepthModel):
        return None
    chosen = _thinned(features.well(name).complete for name in study.fitted)
    tried = [(model, name, rows) for name, rows in zip(study.fitted, chosen, strict=True) if len(rows)]
    whole, without = _without_each(features, tried)
    return _ranked({name: float((classes != whole).mean()) for name, classes in without.items()})


@stage(MODEL)
def kappa_lost(engine: Engine, study: Study) -> Importance | None:
    """How far kappa on held-out core falls without each curve. None for a clustering, or core of one class."""
    if not isinstance(engine.model(study), DepthModel):
        return None
    held = [(trial.model, *each) for trial in blind_trials(engine, study)[1] for each in trial.held.items()]
    truths = {name: cored_classes(engine, study, name) for _, name, _ in held}
    chosen = _thinned(rows & truths[name][0] & (truths[name][1] >= 0) for _, name, rows in held)
    tried = [(model, name, rows) for (model, name, _), rows in zip(held, chosen, strict=True) if len(rows)]
    truth = np.concatenate([np.empty(0, dtype=int), *(truths[name][1][rows] for _, name, rows in tried)])
    if len(np.unique(truth)) < 2:
        return None
    whole, without = _without_each(engine.features(study), tried)
    count = len(engine.labels(study).classes)

    def score(classes: Ints) -> float:
        return kappa(contingency(truth, classes, (count, count))) or 0.0

    return _ranked({name: score(whole) - score(classes) for name, classes in without.items()})
