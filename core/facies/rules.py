"""Where a scheme's rules hold. They read the prepared logs, before any smoothing."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.errors import InputError
from core.base.expressions import parse
from core.base.libraries import matplotlib_path
from core.facies.scheme import Polygon, Rule
from core.models.settings import MOST_FACIES
from core.prepare.derived import with_derived
from core.prepare.recipe.sampling import Sampled
from core.prepare.steps.curve_edits import NotApplicable, evaluate, named_curves
from core.prepare.steps.surroundings import around
from core.stats.agreement import contingency
from core.wells.lookup import find_curve
from core.wells.runs import cells_at
from core.wells.well import CurveSet

NO_CODE = -1
SLIVER = 0.05
"""Rules cover the wells if they leave less than this share of the rows, and too few for the most clusters."""


def _inside(logs: CurveSet, polygon: Polygon) -> Bools:
    def as_drawn(points: Floats) -> Floats:
        logarithmic = np.array([polygon.log_x, polygon.log_y])
        return np.where(logarithmic, np.log10(np.where(points > 0, points, np.nan)), points)

    samples = as_drawn(np.column_stack([evaluate(logs, polygon.x), evaluate(logs, polygon.y)]))
    outline = matplotlib_path.Path(as_drawn(np.array(polygon.points)))
    return outline.contains_points(samples) & np.isfinite(samples).all(axis=1)


def curves_for(logs: CurveSet, condition: str) -> dict[str, Floats]:
    """The curves that a condition names. The well may lack those that it tests with `missing`, but not all."""
    parsed, logs = parse(condition), with_derived(logs)
    lacking = {name for name in parsed.optional if find_curve(logs, name) is None}
    lacking = lacking if len(lacking) < len(parsed.names) else set()
    blank = np.full(len(logs.depth_m), np.nan)
    return dict.fromkeys(lacking, blank) | named_curves(logs, (name for name in parsed.names if name not in lacking))


def holds(logs: CurveSet, rule: Rule) -> Bools:
    """The depths at which a rule holds; not those where a missing value leaves it open.

    Raises `NotApplicable` if the well lacks a curve that it needs.
    """
    found = np.ones(len(logs.depth_m), dtype=bool)
    if rule.when is not None:
        found = parse(rule.when).evaluate(curves_for(logs, rule.when), len(found), partial(around, logs.depth_m)) == 1
    return found if rule.polygon is None else found & _inside(logs, rule.polygon)


def first_rules(logs: CurveSet, rules: Sequence[Rule]) -> tuple[Ints, dict[int, str]]:
    """The index of the first rule that holds at each depth, or -1; and why each skipped rule was skipped."""
    first, passed_over = np.full(len(logs.depth_m), -1), {}
    for index, rule in enumerate(rules):
        try:
            if rule.enabled:
                first[(first < 0) & holds(logs, rule)] = index
        except NotApplicable as error:
            passed_over[index] = error.note.words()
    return first, passed_over


def ruled_codes(logs: CurveSet, rules: Sequence[Rule], top_m: Floats, base_m: Floats) -> Ints:
    """The code that the rules give to each of these cells, or -1. It must fill over half of a cell's log samples."""
    codes = np.full(len(top_m), NO_CODE)
    if not rules or not len(top_m):
        return codes
    by_sample = np.array([*(rule.facies for rule in rules), NO_CODE])[first_rules(logs, rules)[0]]
    cell = cells_at(top_m, base_m, logs.depth_m)
    by_sample, cell = by_sample[cell >= 0], cell[cell >= 0]
    samples = np.bincount(cell, minlength=len(top_m))
    for code in np.unique(by_sample[by_sample != NO_CODE]):
        codes[2 * np.bincount(cell[by_sample == code], minlength=len(top_m)) > samples] = code
    return codes


def left_to_fit(wells: list[Sampled], fitted: Collection[str]) -> list[Sampled]:
    """The wells as they are or, if the rules leave next to nothing to fit, with no row left out of the fit.

    That is so under a scheme of cut-offs. The model then serves the depths at which no rule can be tested.
    """
    own = [well for well in wells if well.name in fitted]
    if all(well.left_out is None for well in own):
        return wells
    left = sum(well.complete_in_zone.sum() for well in own)
    if left > MOST_FACIES or left > SLIVER * sum(replace(well, left_out=None).complete_in_zone.sum() for well in own):
        return wells
    return [replace(well, left_out=None) for well in wells]


def codes_from_rules(labels: Ints, k: int, ruled: Ints) -> list[int | None]:
    """For each of k classes, the code that the rules give most of its fitted rows, if any.

    >>> codes_from_rules(np.array([0, 0, 0, 1]), 3, np.array([10, 20, 20, NO_CODE]))
    [20, None, None]
    """
    codes, place = np.unique(np.r_[NO_CODE, ruled], return_inverse=True)
    commonest = codes[contingency(labels, place[1:], (k, len(codes))).argmax(axis=1)]
    return [None if code == NO_CODE else code for code in commonest.tolist()]


def require_rules_apply(wells: Iterable[CurveSet], rules: Sequence[Rule]) -> None:
    """Refuse a rule that names a curve which no well has, and so is most likely mistyped."""
    for index, reason in rules_fitting_none(wells, rules).items():
        raise InputError(f"Rule {index + 1} fits no well: {reason}")


def rules_fitting_none(wells: Iterable[CurveSet], rules: Sequence[Rule]) -> dict[int, str]:
    """The index of each rule that every well passes over, with the first well's reason."""
    reasons: dict[int, str] | None = None
    for logs in wells:
        own = first_rules(logs, rules)[1]
        reasons = own if reasons is None else {index: reasons[index] for index in reasons if index in own}
        if not reasons:
            break
    return reasons or {}
