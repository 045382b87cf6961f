"""The feature matrix of a study: every well's rows, scaled with the means and deviations of the fitted wells."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from core.base.arrays import Bools, Floats, Ints, compact, row_counts
from core.base.cache import digest
from core.base.errors import InputError
from core.base.notes import Length, Note, warning
from core.base.threads import in_parallel
from core.prepare.recipe.contrasts import LEAST_RARE_M, describe, rare_metres
from core.prepare.recipe.samples import FittedWell, Samples, WellRows
from core.prepare.recipe.sampling import Sampled
from core.prepare.recipe.scaling import Scaling, fit_scaling, scale, washout_column
from core.prepare.recipe.selection import FeatureCurve
from core.prepare.recipe.settings import FeatureSettings
from core.prepare.recipe.stacking import stacked
from core.prepare.recipe.zone_rows import ZoneRows
from core.prepare.zone import cut_rows
from core.stats.pca import principal_components
from core.wells.runs import touching
from core.wells.well import Intervals

DESCRIBED_ROWS = 20_000


@dataclass(frozen=True)
class Projection:
    """The leading principal components of the scaled matrix: its mean, covariance and unit axes (columns)."""

    mean: Floats
    covariance: Floats
    axes: Floats


@dataclass(frozen=True)
class Transform:
    """All that turns a sampled well into features.

    `unseen` are the rare rocks that the fitted rows lack, so that no cluster can stand for them. `as_logged` says
    that hydrocarbon is left in the logs.
    """

    columns: tuple[FeatureCurve, ...]
    scaling: Scaling
    projection: Projection | None
    incomplete: bool
    washouts: bool
    unseen: tuple[str, ...]
    as_logged: bool

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the matrix's columns."""
        if self.projection is None:
            return self.scaling.names
        return tuple(f"PC{number + 1}" for number in range(self.projection.axes.shape[1]))

    def made_from(self) -> dict[str, list[int]]:
        """For each curve, the matrix's columns that it goes into. A principal component stands for itself."""
        if self.projection is not None:
            return {name: [at] for at, name in enumerate(self.names)}
        derived = list(enumerate(describe(self.scaling.contrasts, self.columns), start=len(self.columns)))
        return {
            column.name: [own, *(at for at, each in derived if own in each.sources)]
            for own, column in enumerate(self.columns)
        }


@dataclass(frozen=True)
class WellFeatures:
    """One well's rows, each standing for the rock from `top_m` to `base_m`.

    `present` is the share of the chosen curves that a row has: 1 for a complete row, 0 for one that gets no facies.
    `rock`, `sure` and `traits` are as in `Sampled`.
    """

    name: str
    fitted: bool
    depth_m: Floats
    top_m: Floats
    base_m: Floats
    matrix: Floats
    present: Floats
    left_out: Bools | None = None
    zones: Ints | None = None
    tops: Intervals | None = None
    rock: Ints | None = None
    sure: Ints | None = None
    traits: Floats | None = None

    @property
    def complete(self) -> Bools:
        """The rows that a fit can take: they have every curve, and are not `left_out`."""
        return self.present == 1 if self.left_out is None else (self.present == 1) & ~self.left_out

    def starts(self, rows: Bools) -> Ints:
        """Among these rows, the position of the first of each run that is unbroken in depth."""
        return np.flatnonzero(~np.r_[False, touching(self.top_m[rows], self.base_m[rows])][: rows.sum()])

    def known_rows(self) -> WellRows:
        """The rows that have enough curves to be classified."""
        rows = compact(np.flatnonzero(self.present > 0))
        starts = self.starts(self.present > 0)
        sure = None if self.sure is None else self.sure[rows]
        traits = None if self.traits is None else self.traits[rows]
        return WellRows(self.depth_m[rows], self.matrix[rows], starts, self.present[rows], self.tops, sure, traits)


@dataclass(frozen=True)
class Readings:
    """The clustered curves in real units, by mnemonic, at every `stride`-th fitted row."""

    curves: dict[str, Floats]
    stride: int


@dataclass(frozen=True)
class Features:
    """The features of every well's zone. `key` is a hash of the rows that are clustered.

    `uncut` holds all the rows of the wells whose zone is only a part of them. `readings` describe the facies.
    The wells are in an order that follows from their logs alone, so the study's order of them changes no result.
    """

    transform: Transform
    wells: tuple[WellFeatures, ...]
    key: str
    notes: tuple[Note, ...]
    uncut: dict[str, WellFeatures]
    readings: Readings
    zones: ZoneRows | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return self.transform.names

    def well(self, name: str) -> WellFeatures:
        return next(well for well in self.wells if well.name == name)

    def whole(self, name: str) -> WellFeatures:
        return self.uncut.get(name) or self.well(name)

    @cached_property
    def fitted_rows(self) -> dict[str, slice]:
        """Where each fitted well's complete rows lie in `samples`, and so in a fit's labels."""
        fitted = [well for well in self.wells if well.fitted]
        stops = np.cumsum([well.complete.sum() for well in fitted]).tolist()
        return {well.name: slice(start, stop) for well, start, stop in zip(fitted, [0, *stops], stops, strict=False)}

    def at_fitted_rows(self, name: Literal["rock", "sure", "traits", "top_m", "base_m"]) -> np.ndarray:
        """One of the wells' arrays, at the rows of `samples`."""
        return np.concatenate([getattr(well, name)[well.complete] for well in self.wells if well.fitted])

    @cached_property
    def samples(self) -> Samples:
        """What is clustered: the complete rows of the fitted wells, well after well."""
        fitted = [well for well in self.wells if well.fitted]
        matrix = stacked(lambda at: fitted[at].matrix, [well.complete for well in fitted], len(self.names))
        starts = np.concatenate([well.starts(well.complete) + self.fitted_rows[well.name].start for well in fitted])
        return Samples(matrix, starts, self.key, tuple(map(self._fitted_well, fitted)), self.zones)

    def _fitted_well(self, zone: WellFeatures) -> FittedWell:
        rows = self.whole(zone.name).known_rows()
        if zone.name in self.uncut:
            inside = np.isin(rows.depth_m, zone.depth_m)
            zone_row = np.where(inside, np.searchsorted(zone.depth_m, rows.depth_m), -1).astype(np.int32)
        else:
            zone_row = np.flatnonzero(zone.present > 0).astype(np.int32)
        return FittedWell(zone.name, rows, zone_row, np.r_[zone.complete, False][zone_row])


def _projection(matrix: Floats, components: int) -> Projection:
    if components > matrix.shape[1]:
        raise InputError(
            f"{components} principal components were asked for, but there are only {matrix.shape[1]} features. "
            "Use fewer components or more curves."
        )
    found = principal_components(matrix, [""] * matrix.shape[1], standardise=False)
    return Projection(found.mean, found.vectors * found.eigenvalues @ found.vectors.T, found.vectors[:, :components])


def _project(matrix: Floats, projection: Projection) -> Floats:
    """Component coordinates. A missing value is replaced by its regression on the columns that are present."""
    centred = matrix - projection.mean
    partial = np.flatnonzero(np.isnan(centred).any(axis=1) & np.isfinite(centred).any(axis=1))
    patterns, which = np.unique(np.isfinite(centred[partial]), axis=0, return_inverse=True)
    for index, have in enumerate(patterns):
        rows = partial[which == index]
        gain = np.linalg.pinv(projection.covariance[np.ix_(have, have)], rcond=1e-6) @ projection.covariance[have]
        centred[np.ix_(rows, ~have)] = centred[np.ix_(rows, have)] @ gain[:, ~have]
    return centred @ projection.axes


def _trusted(well: Sampled, columns: tuple[FeatureCurve, ...], washouts: bool) -> Sampled:
    """The well with no density in its washouts, so that no facies is spent on the hole."""
    density = washout_column(columns) if washouts else None
    if density is None or well.washed is None or not well.washed.any():
        return well
    values = well.values.copy()
    values[well.washed, density] = np.nan
    shown = well.washed & well.zone.holds(well.depth_m) if well.zone else well.washed
    words = " of washed-out hole, where the facies come from the other curves."
    metres = float((well.base_m - well.top_m)[shown].sum())
    note = Note.of("density is set aside over ", Length(metres), words, well=well.name).affecting(metres)
    return replace(well, values=values, notes=(*well.notes, note) if shown.any() else well.notes)


def well_features(well: Sampled, transform: Transform, *, fitted: bool = False) -> WellFeatures:
    """Apply a stored transform to any well."""
    return _features(_trusted(well, transform.columns, transform.washouts), transform, fitted)


def _features(well: Sampled, transform: Transform, fitted: bool) -> WellFeatures:
    matrix = scale(well, transform.scaling)
    present = row_counts(np.isfinite(well.values)) / well.values.shape[1]
    if not transform.incomplete:
        present[present < 1] = 0
    present[row_counts(~np.isnan(matrix)) == 0] = 0
    matrix[present == 0] = np.nan
    if transform.projection is not None:
        matrix = _project(matrix, transform.projection)
    return WellFeatures(
        well.name,
        fitted,
        well.depth_m,
        well.top_m,
        well.base_m,
        matrix,
        present,
        well.left_out,
        tops=well.tops,
        rock=well.rock,
        sure=well.sure,
        traits=well.traits,
    )


def _too_few_rows(wells: list[Sampled], columns: tuple[FeatureCurve, ...]) -> InputError:
    counts = sum(np.isfinite(well.values).sum(axis=0) for well in wells)
    if not any(len(well.depth_m) > 1 for well in wells):
        return InputError(
            "The depth interval holds fewer than two samples at this resolution. Widen it; and at VSP resolution, "
            "check that the receivers lie within the logs."
        )
    scarcest = columns[int(np.argmin(counts))].name
    return InputError(
        f"Fewer than two depths have all the chosen curves. The scarcest is {scarcest}: leave it out, or widen the "
        "depth interval."
    )


def learn_transform(wells: list[Sampled], columns: tuple[FeatureCurve, ...], settings: FeatureSettings) -> Transform:
    """The scaling and the components of the fitted wells' zones."""
    incomplete = settings.recipe == "auto" and settings.incomplete
    washouts = incomplete and settings.washouts
    wells = [_trusted(well, columns, washouts) for well in wells]
    complete = [well.complete_in_zone for well in wells]
    if sum(rows.sum() for rows in complete) < 2:
        raise _too_few_rows([cut_rows(well, well.zone) for well in wells], columns)
    scaling = fit_scaling(wells, columns, settings)
    projection = None
    if settings.components:
        scaled = [scale(well, scaling)[rows] for well, rows in zip(wells, complete, strict=True)]
        projection = _projection(np.vstack(scaled), settings.components)
    set_apart = settings.recipe == "auto" and settings.rare_rocks
    unseen = tuple(rock for rock, metres in rare_metres(wells).items() if set_apart and metres < LEAST_RARE_M)
    return Transform(columns, scaling, projection, incomplete, washouts, unseen, not settings.removes_fluid)


def _fitted_key(well: WellFeatures) -> str:
    return digest(well.matrix[compact(np.flatnonzero(well.complete))], well.starts(well.complete))


def build_features(wells: list[Sampled], fitted: set[str], transform: Transform) -> Features:
    """Every well through the transform. Those named in `fitted` give the rows that are clustered."""
    logged, wells = wells, [_trusted(well, transform.columns, transform.washouts) for well in wells]
    whole = in_parallel(lambda well: _features(well, transform, well.name in fitted), wells)
    made = tuple(cut_rows(each, well.zone) for each, well in zip(whole, wells, strict=True))
    notes = [note for well in wells for note in well.notes]
    for well in made:
        if not well.present.any():
            needed = "any of" if transform.incomplete else "all"
            notes.append(Note.of(warning(f"no depth has {needed} the curves, so it gets no facies."), well=well.name))
        elif well.fitted and not (well.present == 1).any():
            words = "no depth has all the curves, so it is classified but takes no part in the fit."
            notes.append(Note.of(words, well=well.name))
    key = digest(in_parallel(_fitted_key, (well for well in made if well.fitted)))
    uncut = {each.name: each for each, well in zip(whole, wells, strict=True) if well.zone}
    return Features(transform, made, key, tuple(notes), uncut, _readings(logged, made, transform.columns))


def _readings(logged: list[Sampled], made: tuple[WellFeatures, ...], columns: tuple[FeatureCurve, ...]) -> Readings:
    pairs = zip(logged, made, strict=True)
    tables = [(cut_rows(own, own.zone).values, np.flatnonzero(well.complete)) for own, well in pairs if well.fitted]
    starts = np.cumsum([0, *(len(rows) for _, rows in tables)])
    stride = max(-(-int(starts[-1]) // DESCRIBED_ROWS), 1)
    parts = [
        table[compact(rows[-start % stride :: stride])] for (table, rows), start in zip(tables, starts, strict=False)
    ]
    values = (parts[0] if len(parts) == 1 else np.vstack([np.empty((0, len(columns))), *parts])).T
    named = zip(columns, values, strict=True)
    return Readings({column.name: 10**each if column.logarithm else each for column, each in named}, stride)
