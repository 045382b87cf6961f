"""A clustering for each zone, joined into one model whose classes are all of theirs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.errors import InputError
from core.models.interface import Fit, Model, ModelType
from core.models.settings import MOST_FACIES
from core.prepare.recipe.samples import Samples
from core.prepare.recipe.zone_rows import ZoneRows


def _starts_among(rows: Ints, starts: Ints) -> Ints:
    """Where runs begin among some rows: where one began, and wherever a row was skipped."""
    return np.flatnonzero(np.isin(rows, starts) | (np.diff(rows, prepend=-2) > 1))


@dataclass(frozen=True)
class ZoneModels(Generic[ModelType]):
    """Each zone's model, and its number of classes. A zone's classes follow those of the zone before."""

    zones: tuple[ModelType, ...]
    counts: tuple[int, ...]

    def memberships(self, matrix: Floats, starts: Ints) -> Floats:
        """For rows that may lie in any of the zones."""
        return np.hstack([model.memberships(matrix, starts) for model in self.zones]) / len(self.zones)


def memberships_in(model: Model, matrix: Floats, starts: Ints, zones: Ints | None) -> Floats:
    """A model's memberships. Where it has a model for each zone, a row belongs only to the classes of its own."""
    if zones is None or not isinstance(model, ZoneModels):
        return model.memberships(matrix, starts)
    memberships, ends = np.zeros((len(matrix), sum(model.counts))), np.cumsum([0, *model.counts])
    for number, own in enumerate(model.zones):
        if len(rows := np.flatnonzero(zones == number)):
            memberships[rows, ends[number] : ends[number + 1]] = own.memberships(
                matrix[rows], _starts_among(rows, starts)
            )
    return memberships


def fit_by_zone(samples: Samples, zones: ZoneRows, fit_one: Callable[[Samples, int | None], Fit]) -> Fit:
    """`fit_one` on each zone's rows, with that zone's own k if it has one."""
    labels, fits = np.zeros(len(samples.matrix), dtype=np.int32), list[Fit]()
    for number, (name, k) in enumerate(zip(zones.names, zones.ks, strict=True)):
        rows = np.flatnonzero(zones.numbers == number)
        if not len(rows):
            raise InputError(f"No fitted depth in {name} has all the curves, so it can have no model. Leave it out.")
        try:
            fitted = fit_one(Samples(samples.matrix[rows], _starts_among(rows, samples.starts)), k)
        except InputError as error:
            raise InputError(error.note, place=name) from None
        labels[rows] = fitted.labels + sum(each.k for each in fits)
        fits.append(fitted)
        if sum(each.k for each in fits) > MOST_FACIES:
            raise InputError(f"The {len(zones.names)} zones may have {MOST_FACIES} clusters between them. Lower k.")
    notes = (f"{name}: {note}" for name, each in zip(zones.names, fits, strict=True) for note in each.notes)
    return Fit(labels, ZoneModels(tuple(each.model for each in fits), tuple(each.k for each in fits)), tuple(notes))
