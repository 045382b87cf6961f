"""How a model carries over to another well: what vanished, what is unfamiliar, and what the well gives alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.analysis.statistics.fitted import fitted_facies, starting_names
from core.base.arrays import Floats, Ints
from core.base.errors import InputError
from core.base.libraries import optimize
from core.engine.engine import Engine
from core.engine.reads import FACIES
from core.engine.stages import stage
from core.facies.colours import PALETTE
from core.facies.legend import Legend
from core.facies.log import RULE, FaciesLog
from core.facies.rules import first_rules
from core.stats.agreement import adjusted_rand, contingency
from core.study.schema import Study

VANISHED_SHARE = 0.03
VANISHED_RATIO = 0.1
SAME_ROCK = 1 / 3
"""Two facies are drawn in one colour if they have at least this share of their joint samples in common."""


@dataclass(frozen=True)
class Standing:
    """One well under the study's model. Shares are fractions of its samples that have a facies."""

    well: str
    fitted: bool
    samples: int
    shares: Floats
    probability: float
    unfamiliar: float
    incomplete: float
    vanished: tuple[int, ...]


@dataclass(frozen=True)
class Alone:
    """A well fitted by itself, beside the facies that the study gives it.

    `counts` has a row per facies of the study and a column per facies of the well alone. `colours` are the study's
    where the two are largely the same rock. `agreement` is the share of samples alike under the best one-to-one match.
    Only the samples that the well alone was fitted on are counted.
    """

    column: FaciesLog
    titles: tuple[str, ...]
    colours: tuple[str, ...]
    counts: Ints
    agreement: float
    adjusted_rand: float


def vanished_facies(shares: Floats, fitted_shares: Floats) -> tuple[int, ...]:
    """The numbers of the facies that hold under 3% of a well, and under a tenth of their share of the fitted samples.

    >>> vanished_facies(np.array([0.993, 0.002, 0.005]), np.array([0.79, 0.2, 0.01]))
    (2,)
    """
    return tuple((np.flatnonzero(shares < np.minimum(VANISHED_SHARE, VANISHED_RATIO * fitted_shares)) + 1).tolist())


@stage(FACIES)
def standing(engine: Engine, study: Study, name: str) -> Standing:
    """How sure and how familiar a well's facies are. Only a predicted well can have vanished facies."""
    column, count = engine.facies_log(study, name), len(engine.legend(study).facies)
    known = column.numbers > 0
    if not known.any():
        return Standing(name, column.fitted, 0, np.zeros(count), np.nan, np.nan, np.nan, ())
    shares = np.bincount(column.numbers[known] - 1, minlength=count) / known.sum()
    vanished = () if column.fitted else vanished_facies(shares, fitted_shares(engine, study))
    # A facies that only picks give was never the model's to lose.
    ruled, legend = study.scheme.ruled_codes, engine.legend(study)
    vanished = tuple(n for n in vanished if n in legend.numbers or legend.facies[n - 1].code in ruled)
    probability, unfamiliar, incomplete = (
        float(each[known].mean()) for each in (column.probability, engine.unfamiliar(study, name), column.incomplete)
    )
    return Standing(name, column.fitted, int(known.sum()), shares, probability, unfamiliar, incomplete, vanished)


@stage(FACIES)
def fitted_shares(engine: Engine, study: Study) -> Floats:
    """Each facies' share of the fitted samples, after thinning, which can remove a facies from every well.

    The samples that a rule took out of the fit count too, as they do in the well that is set beside them.
    """
    logs = (engine.facies_log(study, name) for name in study.fitted if study.scheme.rules)
    facies = np.concatenate([fitted_facies(engine, study), *(log.numbers[log.source == RULE] - 1 for log in logs)])
    return np.bincount(facies, minlength=len(engine.legend(study).facies)) / len(facies)


def standing_table(standings: Sequence[Standing], legend: Legend) -> pd.DataFrame:
    """A row per well."""
    rows = [
        (
            each.well,
            "fitted" if each.fitted else "predicted",
            each.samples,
            each.probability,
            100 * each.unfamiliar,
            100 * each.incomplete,
            ", ".join(legend.facies[number - 1].title for number in each.vanished),
            *(100 * each.shares),
        )
        for each in standings
    ]
    headings = ["Well", "Role", "Samples", "Mean probability", "Unfamiliar, %", "Curve missing, %", "Vanished"]
    return pd.DataFrame(rows, columns=[*headings, *(f"{facies.label}, %" for facies in legend.facies)])


def alone_study(engine: Engine, study: Study, name: str) -> Study:
    """The study of one well by itself, on those of the clustered curves that it has."""
    columns = engine.clustered_curves(study)
    present = np.isfinite(engine.sampled(study, name, columns).values).sum(axis=0)
    curves = tuple(column.name for column, has in zip(columns, present, strict=True) if has)
    if not curves:
        raise InputError(f"{name} has none of the clustered curves, so it cannot be fitted alone.")
    components = study.features.components and min(study.features.components, len(curves))
    passed_over = first_rules(engine.whole(study, name).logs, study.scheme.rules)[1]
    rules = tuple(rule for index, rule in enumerate(study.scheme.rules) if index not in passed_over)
    return study.model_copy(
        update={
            "wells": (study.entry(name).model_copy(update={"role": "fit"}),),
            "scheme": study.scheme.model_copy(update={"assignments": (), "rules": rules}),
            "prepare": study.prepare.for_well(name),
            "features": study.features.model_copy(update={"curves": curves, "components": components}),
            "zone": study.zone.model_copy(update={"limits": tuple(study.zone.limits_in(name))}),
        }
    )


def matched_colours(counts: Ints, colours: Sequence[str]) -> tuple[tuple[str, ...], float]:
    """A colour for each column of `counts`, given those of its rows, and the share of samples that the match joins."""
    rows, columns = optimize.linear_sum_assignment(counts, maximize=True)
    union = counts.sum(axis=1)[:, None] + counts.sum(axis=0) - counts
    same = {
        column: colours[row]
        for row, column in zip(rows, columns, strict=True)
        if counts[row, column] >= SAME_ROCK * max(union[row, column], 1)
    }
    spare = iter(sorted(PALETTE, key=lambda colour: colour in colours))
    matched = tuple(same.get(column) or next(spare) for column in range(counts.shape[1]))
    return matched, float(counts[rows, columns].sum() / max(counts.sum(), 1))


@stage(FACIES)
def fitted_alone(engine: Engine, study: Study, name: str) -> Alone:
    """The well scaled and clustered by itself, with the study's algorithm and k."""
    own = alone_study(engine, study, name)
    column, given, legend = engine.facies_log(own, name), engine.facies_log(study, name), engine.legend(study)
    # A facies that holds none of the fitted rows, such as a rule's, has no logs to describe it.
    described = zip(engine.legend(own).facies, starting_names(engine, own), strict=True)
    names = [words if facies.share else facies.name for facies, words in described]
    theirs = np.r_[np.where(column.incomplete, 0, column.numbers), 0][column.rows_at(given.depth_m)]
    both = (given.numbers > 0) & (theirs > 0)
    counts = contingency(given.numbers[both] - 1, theirs[both] - 1, (len(legend.facies), len(names)))
    colours, agreement = matched_colours(counts, [facies.colour for facies in legend.facies])
    titles = tuple(f"A{number} {words}" for number, words in enumerate(names, start=1))
    return Alone(column, titles, colours, counts, agreement, adjusted_rand(counts))


def alone_table(alone: Alone, legend: Legend) -> pd.DataFrame:
    """Samples by the study's facies (rows) and by the facies of the well alone (columns)."""
    table = pd.DataFrame(alone.counts, columns=[title.split()[0] for title in alone.titles])
    table.insert(0, "Predicted", [facies.title for facies in legend.facies])
    return table
