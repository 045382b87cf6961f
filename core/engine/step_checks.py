"""Checks of the preparation steps against all the wells of a study."""

from collections.abc import Callable
from typing import NamedTuple

from core.base.errors import InputError
from core.base.settings import nearest
from core.prepare.derived import DERIVED_GROUPS
from core.prepare.pipeline import VERTICAL_DEPTH
from core.prepare.steps.settings import BaseStep
from core.study.schema import Study, WellEntry
from core.wells.formations import formation_key
from core.wells.lookup import find_curve
from core.wells.well import Well


class Fault(NamedTuple):
    cause: str
    remedy: str


def _fault(study: Study, step: BaseStep, created: set[str], loaded: Callable[[str], Well]) -> Fault | None:
    """What the step names that the study lacks, if anything. `created` are the curves that earlier steps make."""
    names = list(filter(step.acts_on, study.names))
    if not names:
        return Fault(f"the study has no well '{step.well}'", nearest(step.well or "", study.names))
    for curve in step.named_curves() if step.well is None else ():
        if curve.upper() not in created and not any(_has_curve(loaded(name), curve, step) for name in names):
            known = sorted({each for name in names for each in _curve_names(loaded(name))})
            return Fault(f"no well has a curve '{curve}'", nearest(curve, known))
    return _formation_fault(study, names, getattr(step, "formations", ()), loaded)


def _formation_fault(
    study: Study, names: list[str], formations: tuple[str, ...], loaded: Callable[[str], Well]
) -> Fault | None:
    if formations:
        known = sorted({label for name in names for label in _formation_names(loaded(name), study.entry(name))})
        if not known:
            return Fault(f"{names[0]} has no tops", "Give it some, or switch this off.")
        for formation in formations:
            if formation_key(formation) not in map(formation_key, known):
                return Fault(f"there is no formation '{formation}'", nearest(formation, known))
    return None


def step_faults(study: Study, loaded: Callable[[str], Well]) -> dict[int, Fault]:
    """By its number, from 1, why each step that names a well, curve or formation that the study lacks cannot run.

    `prepare_well` sees one well, and cannot tell a slip in a step for all wells from a curve that this well lacks.
    """
    created, faults = set(DERIVED_GROUPS), {}
    for number, step in enumerate(study.prepare.steps, start=1):
        if step.enabled and (fault := _fault(study, step, created, loaded)):
            faults[number] = fault
        elif step.enabled:
            created |= {name.upper() for name in step.created_curves()}
    return faults


def check_steps(study: Study, loaded: Callable[[str], Well]) -> None:
    """Refuse the first of the `step_faults`, or a limit of the zone that names an unknown well or formation."""
    for number, fault in step_faults(study, loaded).items():
        raise InputError(f"{fault.cause}. {fault.remedy}", setting=f"prepare.steps[{number}]")
    for number, limit in enumerate(study.zone.limits, start=1):
        names = [name for name in study.names if limit in study.zone.limits_in(name)]
        no_well = Fault(f"the study has no well '{limit.well}'", nearest(limit.well or "", study.names))
        if limit.enabled and (found := _formation_fault(study, names, limit.formations, loaded) if names else no_well):
            raise InputError(f"{found.cause}. {found.remedy}", setting=f"zone.limits[{number}]")


def _formation_names(well: Well, entry: WellEntry) -> list[str]:
    picked = [pick.formation for pick in entry.top_picks if pick.top_m is not None]
    return [*(well.tops.labels if well.tops else ()), *picked]


def _curve_names(well: Well) -> list[str]:
    return [*well.logs.curves, *([VERTICAL_DEPTH] if well.survey else [])]


def _has_curve(well: Well, name: str, step: BaseStep) -> bool:
    """A step that changes a curve must spell it as some well does. One that creates a curve can match by family."""
    spelled = name.upper() in map(str.upper, _curve_names(well))
    return spelled or bool(step.created_curves() and find_curve(well.logs, name))
