"""The engine's stages that serve preparation: quality, core matching, and a well before and after a step."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Floats
from core.base.errors import InputError
from core.engine.engine import Engine
from core.engine.photos import album_of
from core.engine.reads import LOADED, WHOLE_WELL
from core.engine.stages import stage
from core.prepare.core_match.search import REACH_M, CoreMatch, match_core
from core.prepare.quality import WellQuality, well_quality
from core.prepare.steps.curve_edits import NotApplicable, named_curve, normalising_values
from core.prepare.steps.outliers import is_logarithmic
from core.prepare.steps.settings import CoreShift, Normalise, PrepareSettings, Step
from core.prepare.zone import WHOLE
from core.study.schema import Study
from core.wells.reconcile import reconcile
from core.wells.well import Well


@stage(LOADED, one_well=True)
def quality(engine: Engine, study: Study, name: str) -> WellQuality:
    """The checks of a well's curves."""
    return well_quality(engine.loaded(study, name))


def unshifted(engine: Engine, study: Study, name: str) -> Well:
    """The whole well with its logs prepared, and its core at the depths that the files give."""
    return engine.prepared(_for_matching(study, name, 0.0), name)


def core_match(engine: Engine, study: Study, name: str, run: tuple[float, float] | None = None) -> CoreMatch | None:
    """The match of a well's core, or of the run between two core depths, to all its logs.

    Shifts are values for `core_shift_m`, whatever it is now. They lie within `REACH_M` of zero or, if the present
    shift does not, of that.
    """
    present = study.entry(name).core_shift_m
    centre = present if abs(present) > REACH_M else 0.0
    return _match_about(engine, _for_matching(study, name, centre), name, run)


@stage(WHOLE_WELL, one_well=True)
def _match_about(engine: Engine, study: Study, name: str, run: tuple[float, float] | None) -> CoreMatch | None:
    centre = study.entry(name).core_shift_m
    well = engine.whole(study, name)
    if album := album_of(engine, study, well):
        well = replace(well, samples=well.samples | {"photos": album.brightness()})
    match = match_core(well, *(np.add(run, centre) if run else ()))
    return match and replace(
        match,
        shifts_m=match.shifts_m + centre,
        shift_m=round(match.shift_m + centre, 3),
        rival_m=None if match.rival_m is None else match.rival_m + centre,
    )


def around_step(engine: Engine, study: Study, name: str, index: int) -> tuple[Well, Well]:
    """The whole well just before and just after the study's step at `index`."""
    before, after = (_after_steps(engine, study, name, index, more) for more in ((), (study.prepare.steps[index],)))
    return before, after


def unmasked(engine: Engine, study: Study, name: str) -> Well:
    """The whole well in its families' units and otherwise as loaded, with each run's own curves beside the spliced."""
    well = engine.loaded(study, name)
    return replace(well, logs=reconcile(well.logs)[0])


def values_to_normalise(
    engine: Engine, study: Study, name: str, count: int, curve: str, formations: tuple[str, ...]
) -> Floats:
    """A well's values of a curve as a normalisation after `count` steps sees them, in the curve's unit."""
    well = _after_steps(engine, study, name, count, ())
    try:
        found = named_curve(well.logs, curve, by_family=True)
        values = normalising_values(well, found, formations)
    except NotApplicable:
        return np.empty(0)
    return 10**values if is_logarithmic(found) else values


def normalising_target(
    engine: Engine, study: Study, references: list[str], count: int, step: Normalise
) -> tuple[float, float]:
    """`low` and `high` for the step: the median, over the reference wells, of each of its two percentiles."""
    samples = (values_to_normalise(engine, study, name, count, step.curve, step.formations) for name in references)
    found = [np.percentile(each, [step.low_percentile, step.high_percentile]) for each in samples if len(each)]
    if not found:
        raise InputError(f"The reference well has no values of {step.curve} there. Choose another.")
    low, high = np.median(found, axis=0)
    return float(f"{low:.5g}"), float(f"{high:.5g}")


def _after_steps(engine: Engine, study: Study, name: str, count: int, more: tuple[Step, ...]) -> Well:
    settings = study.prepare.model_copy(update={"steps": (*study.prepare.steps[:count], *more)})
    return engine.prepared(_whole_well(study, name, settings, study.entry(name).core_shift_m), name)


def _for_matching(study: Study, name: str, core_shift_m: float) -> Study:
    steps = tuple(step for step in study.prepare.steps if not isinstance(step, CoreShift))
    settings = study.prepare.model_copy(update={"steps": steps, "rock_types": None})
    return _whole_well(study, name, settings, core_shift_m)


def _whole_well(study: Study, name: str, settings: PrepareSettings, core_shift_m: float) -> Study:
    entry = study.entry(name).model_copy(update={"top_m": None, "base_m": None, "core_shift_m": core_shift_m})
    return study.model_copy(update={"wells": (entry,), "prepare": settings, "zone": WHOLE})
