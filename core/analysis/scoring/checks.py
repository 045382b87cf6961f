"""Two checks on a column of facies: is it more than slices of depth, and does it find the beds that matter?"""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import recent
from core.engine.engine import Engine
from core.engine.reads import FACIES, reads
from core.engine.stages import stage
from core.study.schema import Study
from core.wells.lithology import rock_title
from core.wells.well import Intervals

SURROUNDINGS = 3.0
"""A target is judged against the rock within this many of its own thicknesses above and below."""

LEAST_MATCH = 0.4


@dataclass(frozen=True)
class Target:
    """A core bed that a model ought to find, and how the model did.

    Attributes
    ----------
    facies
        The facies that best picks the bed out, or 0 if under half of the bed has any facies.
    match
        Their shared thickness over the thickness of either, near the bed: 1 for an exact fit, and 0 if the facies
        also fills most of the surroundings.
    purity
        The share of that facies, in the whole well, that lies in beds of the target's class.
    """

    label: str
    top_m: float
    base_m: float
    facies: int
    match: float
    purity: float

    @property
    def found(self) -> bool:
        return bool(self.facies) and self.match >= LEAST_MATCH


@recent(64)
def depth_share(numbers: Ints) -> float:
    """How much of a partition depth alone explains, from 0 to 1. `numbers` run down the well; 0 is no facies.

    The well is cut into as many slabs as it has facies, at the best possible depths, and each slab takes one facies.
    The result is the share of samples that this gets right, rescaled so that a single slab scores 0. Facies that are
    slices of depth score 1; facies that recur, as rocks do, score less. It is NaN for fewer than two facies.

    >>> depth_share(np.array([1, 1, 2, 2, 3, 3])), round(depth_share(np.array([1, 2] * 50)), 2)
    (1.0, 0.02)
    """
    classes, codes = np.unique(numbers[numbers > 0], return_inverse=True)
    if len(classes) < 2:
        return np.nan
    starts = np.flatnonzero(np.diff(codes, prepend=-1))
    held = np.zeros((len(starts) + 1, len(classes)))
    held[np.arange(1, len(held)), codes[starts]] = np.diff(starts, append=len(codes))
    held = held.cumsum(axis=0)
    best = held.max(axis=1)
    one_slab = best[-1]
    for _ in classes[1:]:
        best = (held + np.maximum.accumulate(best[:, None] - held, axis=0)).max(axis=1)
    return float((best[-1] - one_slab) / (len(codes) - one_slab))


def target_beds(core: Intervals, targets: tuple[str, ...]) -> Intervals:
    """The core's beds of these classes, named in any case or by title. Rows of one class that touch are one bed."""
    wanted = {target.strip().casefold() for target in targets}
    tops: list[float] = []
    bases: list[float] = []
    labels: list[str] = []
    for top, base, label in zip(core.top_m, core.base_m, core.labels, strict=True):
        if wanted.isdisjoint({label.casefold(), rock_title(label).casefold()}):
            continue
        if labels and labels[-1] == label and top <= bases[-1] + 1e-6:
            bases[-1] = base
        else:
            tops.append(top)
            bases.append(base)
            labels.append(label)
    return Intervals(np.array(tops), np.array(bases), tuple(labels))


def judge_targets(beds: Intervals, top_m: Floats, base_m: Floats, numbers: Ints) -> tuple[Target, ...]:
    """Score each target bed against rows of facies that stand for the rock from `top_m` to `base_m`."""
    if not beds.labels or not numbers.any():
        return tuple(Target(*bed, 0, 0.0, 0.0) for bed in zip(beds.labels, beds.top_m, beds.base_m, strict=True))
    edges = np.column_stack([top_m, base_m]).ravel()
    facies = np.unique(numbers[numbers > 0])
    running = [np.repeat(np.r_[0, np.cumsum((base_m - top_m) * (numbers == each))], 2)[1:-1] for each in facies]

    def held(top: Floats, base: Floats) -> Floats:
        """The thickness of each facies (rows) in each interval (columns)."""
        return np.array([np.interp(base, edges, each) - np.interp(top, edges, each) for each in running])

    thickness, labels = beds.base_m - beds.top_m, np.array(beds.labels)
    inside = held(beds.top_m, beds.base_m)
    # Other targets may rightly share the bed's facies, so they are no part of its surroundings.
    near = beds.top_m - SURROUNDINGS * thickness, beds.base_m + SURROUNDINGS * thickness
    ends = np.column_stack([beds.top_m, beds.base_m]).ravel()
    in_targets = np.repeat(np.c_[np.zeros(len(facies)), inside.cumsum(axis=1)], 2, axis=1)[:, 1:-1]
    around = held(*near) - [np.interp(near[1], ends, each) - np.interp(near[0], ends, each) for each in in_targets]
    around = np.maximum(around, 0)
    covered = inside.sum(axis=0)
    match = inside / np.maximum(covered + around, 1e-9)
    # A facies that also fills most of the surroundings does not pick the bed out, however few they are.
    match[around > around.sum(axis=0) / 2 + 1e-6] = 0
    in_class = {label: inside[:, labels == label].sum(axis=1) for label in beds.classes}
    judged = []
    for bed, (label, best) in enumerate(zip(beds.labels, (match + 1e-9 * inside).argmax(axis=0), strict=True)):
        number = int(facies[best]) if covered[bed] >= thickness[bed] / 2 else 0
        purity = float(in_class[label][best] / running[best][-1]) if number else 0.0
        judged.append(
            Target(label, float(beds.top_m[bed]), float(beds.base_m[bed]), number, float(match[best, bed]), purity)
        )
    return tuple(judged)


@dataclass(frozen=True)
class Checks:
    """One well's facies under both checks."""

    depth_share: float
    targets: tuple[Target, ...]


def by_depth_alone(engine: Engine, study: Study, name: str) -> float:
    """The `depth_share` of a well's facies as the rules and the model give them."""
    return depth_share(engine.facies_log(study, name).without_picks().numbers)


@stage(FACIES | reads("wells.targets"))
def checks(engine: Engine, study: Study, name: str) -> Checks:
    """The share of the well's facies that depth alone explains, and its target beds, found or missed."""
    targets = study.entry(name).targets
    column, core = engine.facies_log(study, name).without_picks(), engine.prepared(study, name).core
    judged = judge_targets(target_beds(core, targets), column.top_m, column.base_m, column.numbers) if core else ()
    return Checks(by_depth_alone(engine, study, name), judged)
