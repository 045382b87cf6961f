"""The fitted samples as the statistics see them: their curves, their components and their facies."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.base.arrays import Floats, Ints
from core.engine.engine import Engine
from core.engine.reads import FACIES, FEATURES
from core.engine.stages import stage
from core.facies.descriptions import profile_names
from core.prepare.recipe.features import Features
from core.stats.pca import Components, principal_components
from core.stats.ranking import ranking_table
from core.study.schema import Study


@dataclass(frozen=True)
class FittedRows:
    """The rows that were clustered. `well` is a position in the study's fitted wells.

    `values` holds the curves in real units, or their log10, smoothed or upscaled as they were for the fit.
    """

    well: Ints
    depth_m: Floats
    names: tuple[str, ...]
    values: Floats


@stage(FEATURES)
def fitted_rows(engine: Engine, study: Study) -> FittedRows:
    """The complete rows of the fitted wells, in the order of a fit's labels."""
    features, columns = engine.features(study), engine.clustered_curves(study)
    wells = [features.well(name) for name in study.fitted]
    return FittedRows(
        np.repeat(np.arange(len(wells), dtype=np.int32), [well.complete.sum() for well in wells]),
        np.concatenate([well.depth_m[well.complete] for well in wells]),
        tuple(column.label for column in columns),
        np.vstack([engine.sampled(study, well.name, columns).values[well.complete] for well in wells]),
    )


@stage(FACIES)
def fitted_facies(engine: Engine, study: Study) -> Ints:
    """The facies of each fitted row, from 0, as the tracks show it: after merging and thinning."""
    features = engine.features(study)
    return np.concatenate(
        [engine.facies_log(study, name).numbers[features.well(name).complete] - 1 for name in study.fitted]
    )


def unprojected(engine: Engine, study: Study) -> Features:
    """The scaled curves, also where the study goes on to cluster their components."""
    if study.features.components is None:
        return engine.features(study)
    return engine.features(study.updated_unchecked({"features.components": None}))


@stage(FEATURES)
def study_components(engine: Engine, study: Study, *, standardise: bool = False) -> Components:
    """The components of the fitted rows as the recipe scales and weights them, or of their correlation matrix."""
    features = unprojected(engine, study)
    return principal_components(features.samples.matrix, features.names, standardise=standardise)


def leading_count(components: Components, study: Study) -> int:
    """How many components to describe: those clustered, or else the Kaiser rule's, and at least two."""
    wanted = study.features.components or max(components.kaiser_count, 2)
    return min(wanted, max(int((components.eigenvalues > 0).sum()), 1))


def log_ranking(engine: Engine, study: Study) -> pd.DataFrame:
    """The clustered curves, ranked by how well each alone separates the facies."""
    rows = fitted_rows(engine, study)
    return ranking_table(rows.values, fitted_facies(engine, study), rows.names)


def starting_names(engine: Engine, study: Study) -> tuple[str, ...]:
    """A name for each facies from its profile, such as "low GR, porous, resistive"."""
    readings, legend = engine.readings(study), engine.legend(study)
    facies = legend.numbers[engine.fit(study).labels[:: readings.stride]] - 1
    return profile_names(readings.curves, facies, len(legend.facies))
