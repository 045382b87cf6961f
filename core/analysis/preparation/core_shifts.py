"""The core shifts that a study has, and those that Core match clearly suggests."""

from dataclasses import dataclass

import numpy as np

from core.analysis.preparation import stages as preparation
from core.analysis.reservoir.plugs import PooledPlugs, wells_of
from core.base.notes import Note, warning
from core.base.text import counted
from core.engine.engine import Engine
from core.engine.repeats import is_cored
from core.prepare.core_match.search import CoreMatch
from core.prepare.core_match.shift import cored_runs
from core.prepare.steps.settings import CoreShift
from core.study.schema import Study

MOST_WELLS_CHECKED = 20
Run = tuple[float, float]
"""The top and base of a cored run, in the core's own depths. Where one is asked for, None is the whole well."""

MOST_RUNS = 20
NEAR_M = 0.3
"""A shift within this of the best counts as applied, since the logs resolve no finer."""


@dataclass(frozen=True)
class WellMatch:
    """The shifts that are `clear`: the whole well's or else its runs'.

    It is `pending` if the study lacks one of them, and `doubtful` if some of the core has no clear shift.
    """

    well: str
    clear: dict[Run | None, float]
    pending: bool
    doubtful: bool

    @property
    def verdict(self) -> str:
        if not self.clear:
            return "doubtful"
        return "clear" if None in self.clear else f"{counted(len(self.clear), 'run')} clear"


def cored_wells(engine: Engine, study: Study) -> list[str]:
    return [name for name in study.names if is_cored(engine, study, name)]


def longest_runs(engine: Engine, study: Study, name: str) -> list[Run]:
    """The longest cored runs, by depth."""
    runs = cored_runs(engine.loaded(study, name))
    return sorted(sorted(runs, key=lambda run: run[0] - run[1])[:MOST_RUNS])


def own_steps(study: Study, name: str) -> list[CoreShift]:
    """The steps that shift runs of this well."""
    return [step for step in study.prepare.for_well(name).steps if isinstance(step, CoreShift)]


def present_shift(study: Study, name: str, run: Run | None) -> float:
    """The shift that the middle of a run has now."""
    middle = np.mean(run) if run else np.nan
    steps = own_steps(study, name)
    own = [step.shift_m for step in steps if (step.top_m or -np.inf) <= middle <= (step.base_m or np.inf)]
    return own[-1] if own else study.entry(name).core_shift_m


def common_shift(study: Study, name: str, run: Run | None) -> float | None:
    """The shift that a run or all of the well's core has now; None if its runs have different ones."""
    shift_m = present_shift(study, name, run)
    return None if run is None and any(step.shift_m != shift_m for step in own_steps(study, name)) else shift_m


def with_shift(study: Study, name: str, run: Run | None, shift_m: float, *, every_run: bool = False) -> Study:
    """The study with this shift in place of the one that the run had.

    Runs that have shifts of their own keep them under a shift of the whole well, unless it is for `every_run`.
    """
    replaced = [step for step in own_steps(study, name) if (step.top_m, step.base_m) == run or (every_run and not run)]
    steps = [step.model_dump() for step in study.prepare.steps if step not in replaced]
    if run is None:
        return study.updated({f"wells.{study.names.index(name)}.core_shift_m": shift_m, "prepare.steps": steps})
    new = CoreShift(well=name, top_m=run[0], base_m=run[1], shift_m=shift_m)
    return study.updated({"prepare.steps": [*steps, new.model_dump()]})


def well_match(engine: Engine, study: Study, name: str) -> WellMatch:
    """A well's clear shifts. Runs that are off by different amounts blur the whole well's match, so each is tried."""
    whole, runs = preparation.core_match(engine, study, name), longest_runs(engine, study, name)
    tried: dict[Run | None, CoreMatch | None] = {None: whole}
    if len(runs) > 1 and (whole is None or whole.doubtful):
        tried = {run: preparation.core_match(engine, study, name, run) for run in runs}
    clear = {run: match.shift_m for run, match in tried.items() if match and not match.doubtful}
    pending = any(abs(shift_m - present_shift(study, name, run)) > NEAR_M for run, shift_m in clear.items())
    return WellMatch(name, clear, pending, len(clear) < len(tried))


def off_depth_wells(engine: Engine, study: Study, plugs: PooledPlugs) -> list[str]:
    """The wells whose plugs clearly need a depth shift."""
    plugged = [name for name, _ in wells_of(plugs, study)][:MOST_WELLS_CHECKED]
    return [name for name in plugged if well_match(engine, study, name).pending]


def off_depth_notes(engine: Engine, study: Study, plugs: PooledPlugs) -> list[Note]:
    """A warning on each of those wells. If one is fitted, every well's permeability is in doubt, which a last says."""
    names = off_depth_wells(engine, study, plugs)
    notes = [Note.of(warning("The plugs are clearly off the logs' depth."), well=name) for name in names]
    if set(names) & set(study.fitted):
        notes.append(warning("Some of the plugs that permeability is fitted to need a depth shift."))
    return notes
