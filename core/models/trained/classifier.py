"""Learning facies from core and picks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.errors import InputError
from core.base.threads import in_parallel
from core.models.classify import classes_of
from core.models.interface import Fit
from core.models.settings import MOST_FACIES
from core.models.trained.balance import probe_rows
from core.models.trained.barring import learn_barring, sure_beds
from core.models.trained.blend import draw, learn_blend
from core.models.trained.calibration import best_power
from core.models.trained.context import Standard, learn_standard, with_context
from core.models.trained.folds import Fold, hold_out
from core.models.trained.formations import metres_by_formation
from core.models.trained.model import Trained
from core.petrophysics.rock.kinds import metres_by_family
from core.prepare.recipe.samples import FittedWell, Labels, Samples
from core.wells.repeats import repeat_groups
from core.wells.runs import usual_step

MOST_EXAMPLES = 60_000
MOST_ROWS_KEPT = 400_000
"""The context of so many rows serves both to learn and to classify. To save memory, the rest is worked out twice."""

BLENDS = 3
TRIAL_FOLDS = 4
RARE_POWERS = {"none": 0.0, "some": 0.3, "more": 0.6, "equal": 1.0}
RAREST_SHARE = 1e-3
"""A class that is rarer gets no more weight for it."""

Kept = dict[int, Floats]
"""Some fitted wells `with_context`, by their places."""


@dataclass(frozen=True)
class Rows:
    """Some rows of the fitted wells, well after well. `wells` index those, and `metres` is the rock that each labelled
    row stands for.
    """

    views: Floats
    present: Floats
    sure: Ints
    depth_m: Floats
    codes: Ints
    wells: Ints
    metres: Floats

    def only(self, rows: Ints | slice) -> "Rows":
        return Rows(*(getattr(self, field.name)[rows] for field in fields(self)))

    def by_well(self) -> Iterator["Rows"]:
        edges = np.flatnonzero(np.diff(self.wells, prepend=-1, append=-1))
        return (self.only(slice(*ends)) for ends in pairwise(edges))


def _examples_and_probes(
    wells: tuple[FittedWell, ...], kept: Kept, labels: Labels, standard: Standard, seed: int
) -> tuple[Rows, Rows]:
    """The labelled rows to learn from, and rows spread over the whole of the wells."""
    codes = [labels.along(well) for well in wells]
    rows = np.concatenate([np.flatnonzero(each >= 0) for each in codes])
    numbers = np.repeat(np.arange(len(wells)), [(each >= 0).sum() for each in codes])
    known = np.concatenate([each[each >= 0] for each in codes])
    drawn = draw(known, MOST_EXAMPLES, np.random.default_rng(seed))
    stands_for = np.bincount(known) / np.maximum(np.bincount(known[drawn]), 1)
    rows, numbers = rows[drawn], numbers[drawn]

    def of_well(number: int) -> tuple[Rows, Rows]:
        well, labelled = wells[number].rows, rows[numbers == number]
        at = np.r_[labelled, probe_rows(well.depth_m, standard.constants.probe_m)]
        own, step = codes[number][at], usual_step(well.depth_m) if len(well.depth_m) > 1 else 1.0
        views = np.ascontiguousarray(kept[number][at] if number in kept else with_context(well, standard, at))
        seen = views, well.present[at], sure_beds(well, standard.constants)[at], well.depth_m[at]
        both = Rows(*seen, own, np.full(len(at), number), step * stands_for[own])
        return both.only(slice(len(labelled))), both.only(slice(len(labelled), None))

    def joined(parts: tuple[Rows, ...]) -> Rows:
        return Rows(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Rows)))

    logged = [number for number, well in enumerate(wells) if len(well.rows.depth_m)]
    examples, probes = zip(*in_parallel(of_well, logged), strict=True)
    return joined(examples), joined(probes)


@dataclass(frozen=True)
class _Lessons:
    """What the final model and the trials that calibrate it have in common."""

    wells: tuple[FittedWell, ...]
    examples: Rows
    standard: Standard
    classes: int
    with_tops: bool

    def learn(self, among: Ints, seeds: list[int]) -> Trained:
        """A model of these examples that is not yet calibrated or weighted, with a blend for each seed."""
        rows = self.examples
        wells, depth_m = rows.wells[among], rows.depth_m[among]
        metres = np.eye(self.classes)[rows.codes[among]] * rows.metres[among, None]
        totals = metres.sum(axis=0)
        blends = tuple(in_parallel(lambda seed: learn_blend(rows.views, rows.codes, among, totals, seed), seeds))
        parts = (slice(*ends) for ends in pairwise(np.searchsorted(wells, np.arange(len(self.wells) + 1))))
        formations = metres_by_formation(
            (well.rows.tops, depth_m[own], metres[own])
            for well, own in zip(self.wells, parts, strict=True)
            if self.with_tops
        )
        barring = learn_barring(metres_by_family(rows.sure[among], rows.codes[among], rows.metres[among], self.classes))
        shares = totals / totals.sum()
        return Trained(self.standard, blends, shares, formations, 1.0, np.ones(self.classes), *barring, shares)

    def scores(self, model: Trained, rows: Rows) -> Floats:
        return np.vstack(
            [
                model.scores(part.views, part.present, self.wells[part.wells[0]].rows.tops, part.depth_m)
                for part in rows.by_well()
            ]
        )

    def trial(self, fold: Fold, seed: int) -> tuple[Floats, Ints, Floats] | None:
        """What `best_power` takes, if any held-out row is of a class that is learned. Other rows are left out."""
        codes = self.examples.codes
        held = self.examples.only(np.flatnonzero(fold.held & np.isin(codes, codes[fold.learn])))
        if not len(held.codes):
            return None
        model = self.learn(np.flatnonzero(fold.learn), [seed])
        return model.chances(self.scores(model, held), held.sure), held.codes, held.metres


def _train(
    samples: Samples, standard: Standard, kept: Kept, seed: int, rare_facies: str, formations: str, labels: Labels
) -> Trained:
    if len(labels.classes) > MOST_FACIES:
        raise InputError(
            f"The core has {len(labels.classes)} classes, and at most {MOST_FACIES} can be learned. Group them into "
            "facies in the scheme."
        )
    examples, probes = _examples_and_probes(samples.wells, kept, labels, standard, seed)
    lessons = _Lessons(samples.wells, examples, standard, len(labels.classes), formations == "use")
    labelled, place = np.unique(examples.wells, return_inverse=True)
    groups = repeat_groups([(samples.wells[n].rows.depth_m, samples.wells[n].rows.matrix) for n in labelled])[place]
    folds = hold_out(groups, examples.depth_m, examples.codes, TRIAL_FOLDS)
    seeds = np.random.default_rng(seed).integers(2**31, size=BLENDS).tolist()
    work: list[Callable[[], Any]] = [partial(lessons.learn, np.arange(len(examples.codes)), seeds)]
    work += [partial(lessons.trial, fold, seed) for fold in folds]
    model, *trials = in_parallel(lambda task: task(), work)
    tried = list(filter(None, trials))
    power = best_power(*map(np.concatenate, zip(*tried, strict=True))) if tried else 1.0
    if len(np.unique(groups)) < 2:
        # Another well will be harder than another block of this one.
        power = min(power, 1.0)
    model = replace(model, power=power)
    # The weights take the same power as the probabilities, so that calibration changes no row's facies.
    weights = np.maximum(model.shares, RAREST_SHARE) ** (-RARE_POWERS[rare_facies] * power)
    return replace(model, weights=weights, usual=model.chances(lessons.scores(model, probes)).mean(axis=0))


def train(samples: Samples, *, seed: int, rare_facies: str, formations: str, labels: Labels) -> Trained:
    """The model, calibrated on wells that trial models did not see or, with one labelled well, on blocks of it."""
    return _train(samples, learn_standard(samples), {}, seed, rare_facies, formations, labels)


def fit(samples: Samples, *, seed: int, rare_facies: str, formations: str, labels: Labels) -> Fit[Trained]:
    """Class i is `labels.classes[i]`."""
    standard, wells = learn_standard(samples), samples.wells
    fitted = [number for number, well in enumerate(wells) if well.fitted.any()]
    few = np.compress(np.cumsum([len(wells[number].fitted) for number in fitted]) <= MOST_ROWS_KEPT, fitted).tolist()
    kept = dict(zip(few, in_parallel(lambda number: with_context(wells[number].rows, standard), few), strict=True))
    model = _train(samples, standard, kept, seed, rare_facies, formations, labels)

    def classes(number: int) -> Ints:
        return classes_of(model, model.along_depth(wells[number].rows, views=kept.get(number)))[wells[number].fitted]

    return Fit(np.concatenate(in_parallel(classes, fitted)), model, classes=labels.classes)
