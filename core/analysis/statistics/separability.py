"""The discriminant analysis of a study: its groups, its variables, and the split into training and test samples."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.analysis.field.tops import common_tops
from core.analysis.statistics.fitted import (
    FittedRows,
    fitted_facies,
    fitted_rows,
    leading_count,
    study_components,
    unprojected,
)
from core.base.arrays import Bools, Floats, Ints
from core.base.errors import InputError
from core.base.notes import Length, Note
from core.base.text import listed
from core.engine.engine import Engine
from core.engine.reads import FACIES, reads
from core.engine.stages import stage
from core.stats import discriminant_tables as tables
from core.stats.agreement import contingency
from core.stats.discriminant import Discriminant, fit_discriminant
from core.stats.settings import DiscriminantSettings
from core.study.schema import Study
from core.wells.lithology import rock_title
from core.wells.well import Intervals

BLOCK_M = 10.0
FEWEST_BLOCKS = 16
FEWEST_BLOCK_SAMPLES = 3
MOST_GROUPS = 200
PLOTTED = 2500


@dataclass(frozen=True)
class Separability:
    """A discriminant model with its classification matrices, observed by predicted, over all of `group_names`.

    `points` holds up to 2,500 evenly spaced samples on the first two roots, with their groups, whether each was a test
    sample, and the posterior probability of its own group. `split` says in words how those were set aside. `headings`
    are the groups' names, or the numbers of facies, for where there is little room.
    """

    model: Discriminant
    group_names: tuple[str, ...]
    headings: tuple[str, ...]
    group_ids: tuple[str, ...]
    training: Ints
    test: Ints
    split: Note
    points: Floats
    point_groups: Ints
    point_tested: Bools
    point_posteriors: Floats


def _evenly(count: int, share: float) -> Bools:
    """This share of `count` items, spread evenly among them.

    >>> _evenly(8, 0.25).astype(int).tolist()
    [0, 1, 0, 0, 0, 1, 0, 0]
    """
    return np.diff(np.floor(np.arange(count + 1) * share + 0.5)) > 0


def set_aside(well: Ints, depth_m: Floats, settings: DiscriminantSettings, seed: int) -> tuple[Bools, str | Note]:
    """Which samples test the model, and a sentence that says how they were chosen. Depths increase within a well."""
    share = settings.test_percent / 100
    if not share:
        return np.zeros(len(well), dtype=bool), "No sample is set aside, so nothing tests the model."
    if settings.split == "random":
        tested = np.random.default_rng(seed).permutation(_evenly(len(well), share))
        return (
            tested,
            "Test samples are drawn at random. Their neighbours trained the model, so the score is optimistic.",
        )
    firsts = np.flatnonzero(np.r_[True, np.diff(well) != 0])
    position = np.cumsum(np.r_[False, np.diff(well) != 0])
    if settings.split == "wells":
        if len(firsts) < 2:
            raise InputError("A test on whole wells needs two fitted wells or more. Split by depth blocks instead.")
        chosen = _evenly(len(firsts), max(share, 1 / len(firsts)))
        return chosen[position], f"{chosen.sum()} of {len(firsts)} wells are set aside whole for the test."
    steps = np.diff(depth_m)[np.diff(well) == 0]
    step = float(np.median(steps)) if len(steps) else 1.0
    length = settings.block_m or max(min(BLOCK_M, step * len(well) / FEWEST_BLOCKS), FEWEST_BLOCK_SAMPLES * step)
    # Counted from the top of the first sample's cell, so that no sample sits on an edge.
    within_well = (depth_m - depth_m[firsts][position] + step / 2) // length
    block = np.cumsum(np.r_[False, (np.diff(within_well) != 0) | (np.diff(well) != 0)])
    chosen = _evenly(block[-1] + 1, share)
    return chosen[block], Note.of(
        f"{chosen.sum()} of {len(chosen)} depth blocks of ", Length(length, ".3g"), " are set aside for the test."
    )


def finest_unit(tops: Intervals, depth_m: Floats) -> Ints:
    """For each depth, the thinnest of the possibly nested intervals that holds it, or -1."""
    index = np.full(len(depth_m), -1)
    for unit in np.argsort(tops.top_m - tops.base_m, kind="stable"):
        index[slice(*np.searchsorted(depth_m, [tops.top_m[unit], tops.base_m[unit]]))] = unit
    return index


def _groups(engine: Engine, study: Study, rows: FittedRows) -> tuple[Ints, tuple[str, ...]]:
    """The group of each fitted row, or -1, and the groups' names."""
    kind = study.discriminant.groups
    if kind == "facies":
        return fitted_facies(engine, study), tuple(facies.title for facies in engine.legend(study).facies)
    if kind == "well":
        return rows.well, tuple(study.fitted)
    if kind == "core":
        core = engine.core_rows(study)
        codes, names = core.codes, [rock_title(label) for label in core.classes]
    else:
        codes, known = np.full(len(rows.well), -1), dict[str, int]()
        spans = engine.features(study).fitted_rows
        # Rock under a placeholder, such as "No formal name", counts with the group that holds it.
        named = common_tops([engine.prepared(study, name).tops for name in spans])
        for span, tops in zip(spans.values(), named, strict=True):
            if tops:
                units = [known.setdefault(label, len(known)) for label in tops.labels]
                codes[span] = np.array([*units, -1])[finest_unit(tops, rows.depth_m[span])]
        names = list(known)
    met = np.unique(codes[codes >= 0])
    if not len(met):
        needed = "a core description" if kind == "core" else "formation tops"
        raise InputError(f"No fitted sample lies within {needed}. Add one on the Data page, or choose other groups.")
    return np.where(codes >= 0, np.searchsorted(met, codes), -1), tuple(names[code] for code in met)


def _group_ids(engine: Engine, study: Study, names: tuple[str, ...]) -> tuple[str, ...]:
    """The key of each group's prior. Facies and wells can be renamed, so their keys are their ids."""
    if study.discriminant.groups == "facies":
        return tuple(facies.id for facies in engine.legend(study).facies)
    return tuple(f"well-{study.entry(name).id}" for name in names) if study.discriminant.groups == "well" else names


def prior_weights(settings: DiscriminantSettings, ids: tuple[str, ...], names: tuple[str, ...]) -> list[float]:
    """The user's weight for each group."""
    given = settings.user_priors
    return [given.get(key, given.get(name, 1)) for key, name in zip(ids, names, strict=True)]


def _variables(engine: Engine, study: Study, rows: FittedRows) -> tuple[Floats, tuple[str, ...]]:
    if study.discriminant.variables == "curves":
        return rows.values, rows.names
    components = study_components(engine, study)
    count = study.discriminant.components or leading_count(components, study)
    count = min(count, max(int((components.eigenvalues > 0).sum()), 1))
    return components.coordinates(unprojected(engine, study).samples.matrix, count), tuple(components.labels[:count])


@stage(FACIES | reads("discriminant", "wells.id"))
def separability(engine: Engine, study: Study) -> Separability:
    """How well linear boundaries separate the study's groups. It does not show that the groups are real."""
    rows = fitted_rows(engine, study)
    labels, group_names = _groups(engine, study, rows)
    if len(group_names) > MOST_GROUPS:
        raise InputError(f"There are {len(group_names)} groups, and {MOST_GROUPS} is the most. Choose others.")
    matrix, names = _variables(engine, study, rows)
    known = labels >= 0
    matrix, labels = matrix[known], labels[known]
    tested, split = set_aside(rows.well[known], rows.depth_m[known], study.discriminant, study.model.seed)
    ids = _group_ids(engine, study, group_names)
    priors = dict(zip(group_names, prior_weights(study.discriminant, ids, group_names), strict=True))
    settings = study.discriminant.model_copy(update={"user_priors": priors})
    model = fit_discriminant(matrix[~tested], labels[~tested], names, group_names, settings)
    predicted = np.concatenate([model.classify(block) for block in np.array_split(matrix, len(matrix) // 2**14 + 1)])
    training, test = (contingency(labels[part], predicted[part], (len(group_names),) * 2) for part in (~tested, tested))
    shown = slice(None, None, -(-len(labels) // PLOTTED))
    points = model.canonical(matrix[shown])[:, :2]
    own = (model.posteriors(matrix[shown]) * (labels[shown, None] == model.groups)).sum(axis=1)
    headings = tuple(name.split()[0] if study.discriminant.groups == "facies" else name for name in group_names)
    return Separability(
        model, group_names, headings, ids, training, test, Note.of(split), points, labels[shown], tested[shown], own
    )


def separability_notes(result: Separability, unit: str = "m") -> list[str]:
    """What was set aside or left out, each reason once."""
    notes, by_reason = [result.split.text(unit)], dict[str, list[str]]()
    for name, reason in result.model.left_out.items():
        by_reason.setdefault(reason, []).append(name)
    for reason, names in by_reason.items():
        notes.append(f"{listed(names)} {'is left out: it' if len(names) == 1 else 'are left out: each'} {reason}.")
    counts = result.training.sum(axis=1)
    if untrained := [name for name, count in zip(result.group_names, counts, strict=True) if not count]:
        verb, pronoun = ("has", "it") if len(untrained) == 1 else ("have", "them")
        notes.append(f"{listed(untrained)} {verb} no training sample, so the model cannot choose {pronoun}.")
    return notes


def separability_tables(result: Separability) -> dict[str, pd.DataFrame]:
    """Every table of the analysis, by title."""
    model, names, headings = result.model, result.group_names, result.headings
    return {
        "Training matrix": tables.classification_table(result.training, names, headings),
        "Test matrix": tables.classification_table(result.test, names, headings),
        "Discriminant model": tables.overall_table(model),
        "Discriminant variables": tables.variable_table(model),
        "Discriminant roots": tables.root_table(model),
        "Standardised coefficients": tables.standardised_table(model),
        "Raw coefficients": tables.raw_table(model),
        "Structure coefficients": tables.structure_table(model),
        "Classification functions": tables.function_table(model, headings),
        "Group distances": tables.distance_table(model, names, headings),
    }
