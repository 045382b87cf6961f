"""What a rule would take, before it is added; and rules made from core or from an outline on a crossplot."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from core.analysis.statistics.fitted import fitted_rows, study_components, unprojected
from core.base.arrays import Bools, Floats
from core.base.cache import digest
from core.base.errors import InputError
from core.base.expressions import parse, quoted
from core.engine.engine import Engine
from core.engine.repeats import well_groups
from core.facies.rule_fitting import fitted_condition
from core.facies.rules import curves_for, first_rules, holds
from core.facies.scheme import Rule
from core.prepare.steps.curve_edits import NotApplicable
from core.prepare.steps.surroundings import around
from core.study.schema import Study
from core.wells.runs import cells, runs
from core.wells.well import Well

LEAST_EXPLAINED = 0.75
"""The shale line moves with depth, so in a long well a sum of curves can leave a fifth of a component's variance."""


@dataclass(frozen=True)
class Taken:
    """The log samples of one well's zone that a rule takes. `problem` says why it could not be tried there."""

    well: str
    rows: Bools
    thickness_m: float
    beds: int
    problem: str = ""


@dataclass(frozen=True)
class Preview:
    """Each well's part; and of each core class, how many samples the rule takes, and how many the zones hold."""

    wells: tuple[Taken, ...]
    taken: Counter[str]
    cored: Counter[str]


def in_zone(engine: Engine, study: Study, well: Well) -> Bools:
    """The log samples of a whole well that the study uses."""
    zone = engine.zone(study, well.name)
    return zone.holds(well.logs.depth_m) if zone else np.ones(len(well.logs.depth_m), dtype=bool)


def _rocks(well: Well) -> np.ndarray:
    """The core class at each log sample, or ""."""
    if well.core is None:
        return np.full(len(well.logs.depth_m), "", dtype=object)
    return np.array([*well.core.labels, ""], dtype=object)[well.core.index_at(well.logs.depth_m)]


def preview(engine: Engine, study: Study, rule: Rule, earlier: Sequence[Rule]) -> Preview:
    """What a rule takes in each well, of the samples that the `earlier` rules leave."""
    wells, taken, cored = [], Counter[str](), Counter[str]()
    for name in study.names:
        well = engine.whole(study, name)
        used, rocks, problem = in_zone(engine, study, well), _rocks(well), ""
        try:
            rows = used & holds(well.logs, rule) & (first_rules(well.logs, earlier)[0] < 0)
        except NotApplicable as error:
            rows, problem = np.zeros_like(used), error.note.words()
        top, base = cells(well.logs.depth_m)
        wells.append(Taken(name, rows, float((base - top)[rows].sum()), len(runs(well.logs.depth_m, rows)), problem))
        taken.update(rocks[rows & (rocks != "")])
        cored.update(rocks[used & (rocks != "")])
    return Preview(tuple(wells), taken, cored)


def _tester(well: Well, condition: str, rows: Bools) -> Callable[[str], Bools]:
    """Where this condition, with any numbers, holds among a well's `rows`. Running medians are worked out once."""
    curves, medians = curves_for(well.logs, condition), dict[str, Floats]()

    def remembered(values: Floats) -> Floats:
        if (key := digest(values)) not in medians:
            medians[key] = around(well.logs.depth_m, values)
        return medians[key]

    return lambda text: parse(text).evaluate(curves, len(rows), remembered)[rows] == 1


def fitted_to_core(engine: Engine, study: Study, rule: Rule, earlier: Sequence[Rule], rocks: Sequence[str]) -> str:
    """A rule's condition with its numbers fitted, to find these core classes in the fitted wells and little else.

    It is judged as it will act: within its outline, on the samples that the `earlier` rules leave.
    """
    text, testers, wanted, reached, groups = rule.when or "", [], [], [], []
    for name in study.fitted:
        well = engine.whole(study, name)
        classes = _rocks(well)
        if (rows := in_zone(engine, study, well) & (classes != "")).any():
            with suppress(NotApplicable):
                outlined = holds(well.logs, rule.model_copy(update={"when": None}))
                testers.append(_tester(well, text, rows))
                reached.append((outlined & (first_rules(well.logs, earlier)[0] < 0))[rows])
                wanted.append(np.isin(classes[rows], rocks))
                groups.append(well_groups(engine, study)[name])
    if not any(each.any() for each in wanted):
        raise InputError("No fitted well has both that rock in its core and the condition's curves.")
    free, wells = (
        np.concatenate(reached),
        np.repeat(np.unique(groups, return_inverse=True)[1], [len(each) for each in wanted]),
    )
    return fitted_condition(
        text, lambda tried: free & np.concatenate([each(tried) for each in testers]), np.concatenate(wanted), wells
    )


def component_expression(engine: Engine, study: Study, component: int, well: str) -> str:
    """A principal component, from 0, as a sum of curves. A rule cannot read it as it is, since rules change it.

    The sum is fitted to this well's scores, or to all the fitted wells' if it is not one of them.
    """
    rows, columns = fitted_rows(engine, study), engine.clustered_curves(study)
    components, matrix = study_components(engine, study), unprojected(engine, study).samples.matrix
    own = rows.well == study.fitted.index(well) if well in study.fitted else np.zeros(len(matrix), dtype=bool)
    own = own if own.sum() > len(columns) else np.ones(len(matrix), dtype=bool)
    logs = [index for index, column in enumerate(columns) if not column.from_vsp]
    scores = (matrix[own] - components.mean) @ components.vectors[:, component]
    values = np.column_stack([np.ones(len(scores)), rows.values[own][:, logs]])
    weights = np.linalg.lstsq(values, scores, rcond=None)[0]
    if np.var(scores - values @ weights) > (1 - LEAST_EXPLAINED) * np.var(scores):
        raise InputError(f"PC{component + 1} cannot be written as a sum of the logs. Draw on a plot of two curves.")
    names = [f"log10({quoted(columns[n].name)})" if columns[n].logarithm else quoted(columns[n].name) for n in logs]
    return " ".join([f"{weights[0]:.5g}", *(f"{w:+.5g} * {name}" for w, name in zip(weights[1:], names, strict=True))])
