"""Trying a trained model on core that it has not learned."""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Bools, Ints
from core.engine.engine import Engine
from core.engine.repeats import well_groups
from core.facies.coring import core_codes
from core.facies.log import FaciesLog, label_well
from core.facies.teaching import training_class
from core.models.fit import retrain
from core.models.interface import Model
from core.models.trained.folds import hold_out
from core.prepare.zone import cut_rows
from core.study.schema import Study

MOST_SINGLY = 8
"""Up to this many cored wells are held out one at a time."""

WELL_FOLDS = 4
BLOCKS = 5


@dataclass(frozen=True)
class Trial:
    """A model, and by well the rows of the zone that it can be scored on, as none of their labels shaped it."""

    model: Model
    held: dict[str, Bools]


def cored_classes(engine: Engine, study: Study, name: str) -> tuple[Bools, Ints]:
    """The rows of a well's zone that have core and curves, and the model's class for each row's core, or -1."""
    well, core, classes = (
        engine.features(study).well(name),
        engine.whole(study, name).core,
        engine.labels(study).classes,
    )
    rocks = core.classes if core else ()
    codes, taught = core_codes(well, core, rocks), [training_class(study.scheme, rock) for rock in rocks]
    of_rock = np.array([*(classes.index(each) if each in classes else -1 for each in taught), -1])
    return (codes >= 0) & (well.present > 0), of_rock[codes]


def _refits(engine: Engine, study: Study, cored: dict[str, Bools]) -> list[Trial]:
    features, labels = engine.features(study), engine.labels(study)
    # Picks among the core are hidden with it.
    rows = {name: np.flatnonzero(each | (labels.by_well[name] >= 0)) for name, each in cored.items()}
    wells = np.repeat(np.arange(len(rows)), [len(each) for each in rows.values()])
    depth_m = np.concatenate([features.well(name).depth_m[at] for name, at in rows.items()])
    codes = np.concatenate([labels.by_well[name][at] for name, at in rows.items()])
    groups = np.array([well_groups(engine, study)[name] for name in rows])
    count = len(set(groups))
    most = BLOCKS if count == 1 else MOST_SINGLY if count <= MOST_SINGLY else WELL_FOLDS
    trials = []
    for fold in hold_out(groups[wells], depth_m, codes, most):
        known, held = dict(labels.by_well), {}
        for number, (name, at) in enumerate(rows.items()):
            known[name] = known[name].copy()
            known[name][at[~fold.learn[wells == number]]] = -1
            if len(own := at[fold.held[wells == number]]):
                every = np.arange(len(known[name]))
                held[name] = (every >= own[0]) & (every <= own[-1]) | (count > 1)
        if (rest := replace(labels, by_well=known)).has_labels(features.samples):
            trials.append(Trial(retrain(features.samples, study.model, engine.cache, rest), held))
    return trials


def blind_wells(engine: Engine, study: Study) -> list[str]:
    """The predicted wells, but for those that repeat the logs of a fitted well with core."""
    groups = well_groups(engine, study)
    seen = {groups[name] for name in study.fitted}
    return [name for name in study.names if groups[name] not in seen]


def held_together(wells: int, groups: int) -> str:
    """What to add to the description of a test in which so many wells form so many groups."""
    return "; wells that repeat each other's logs count as one" if groups < wells else ""


def blind_trials(engine: Engine, study: Study) -> tuple[str, list[Trial]]:
    """A test in every well that can be held out whole or, with none, in depth blocks: in words, and its trials.

    There are none without core.
    """
    model = engine.model(study)
    cored = {name: rows for name in study.names if (rows := cored_classes(engine, study, name)[0]).any()}
    predicted = {name: np.ones_like(cored[name]) for name in blind_wells(engine, study) if name in cored}
    fitted = {name: rows for name, rows in cored.items() if name in study.fitted}
    count = len({well_groups(engine, study)[name] for name in fitted})
    if predicted and count < 2:
        words = f"blind wells: the model is trained in the fitted wells and scored in {len(predicted)} predicted"
        return words, [Trial(model, predicted)]
    trials = _refits(engine, study, fitted) if fitted else []
    if count == 1:
        words = f"held-out depth blocks: the model is trained again without each of {len(trials)} in turn"
    else:
        left_out = f"each of {count}" if len(trials) == count else f"each quarter of the {count}"
        words = f"held-out wells: the model is trained again without {left_out} in turn"
    if predicted:
        words, trials = f"{words}, and is also scored in {len(predicted)} predicted", [*trials, Trial(model, predicted)]
    return words + held_together(len(cored), count + len(predicted)), trials


def blind_logs(engine: Engine, study: Study, trials: list[Trial]) -> dict[str, FaciesLog]:
    """For each well that was held out, the automatic log that its trials give; with no facies where none held it."""
    features, legend, logs = engine.features(study), engine.legend(study), dict[str, FaciesLog]()
    for trial in trials:
        for name, held in trial.held.items():
            thinnest_m, ruled = study.facies.thinnest_bed_m, engine.ruled(study, name)
            whole = label_well(features.whole(name), trial.model, legend, thinnest_m, ruled)
            log = cut_rows(whole, engine.zone(study, name))
            so_far = logs.get(name) or replace(log, numbers=np.zeros_like(log.numbers))
            logs[name] = replace(
                so_far,
                numbers=np.where(held, log.numbers, so_far.numbers),
                probability=np.where(held, log.probability, so_far.probability),
            )
    return logs
