"""Which of a study's cored wells are held out of a test together."""

import numpy as np

from core.base.arrays import Bools, Floats
from core.engine.reads import PREPARED, WHOLE_WELL, reads
from core.engine.stages import stage
from core.engine.wells import WellEngine
from core.study.schema import Study
from core.wells.lookup import curve_of_family
from core.wells.repeats import repeat_groups
from core.wells.resample import resample
from core.wells.well import CurveSet, Well

COMPARED = ("gamma", "gamma_kt", "density", "neutron", "sonic", "deep", "medium", "resistivity", "photoelectric", "sp")
SAME_READING = 0.01
"""The share by which rounding can part a reading from its copy."""


def _compared(logs: CurveSet) -> Floats:
    curves, blank = (curve_of_family(logs, key) for key in COMPARED), np.full(len(logs.depth_m), np.nan)
    return np.column_stack([curve.values if curve else blank for curve in curves])


@stage(WHOLE_WELL)
def is_cored(engine: WellEngine, study: Study, name: str) -> bool:
    """Whether a well has anything from core: a file of it, or plugs among the curves of its logs."""
    return study.entry(name).is_cored or engine.whole(study, name).plugs is not None


@stage(PREPARED)
def well_groups(engine: WellEngine, study: Study) -> dict[str, int]:
    """A number for each well, by name. Cored wells that repeat each other's logs in the zone share theirs."""
    groups = {name: place for place, name in enumerate(sorted(study.names))}
    cored = [name for name in groups if is_cored(engine, study, name)]
    if len(cored) < 2:
        return groups
    logs = [engine.prepared(study, name).logs for name in cored]
    firsts = repeat_groups([(each.depth_m, _compared(each)) for each in logs])
    return groups | {name: groups[cored[first]] for name, first in zip(cored, firsts, strict=True)}


def _same_rows(well: Well, earlier: Well) -> Bools:
    """The log samples at which an earlier well has core and the same readings."""
    depth, own = well.logs.depth_m, _compared(well.logs)
    theirs = np.column_stack([resample(earlier.logs.depth_m, each, depth) for each in _compared(earlier.logs).T])
    shared = np.isfinite(own + theirs)
    close = np.abs(own - theirs) <= SAME_READING * np.abs(own)
    cored = earlier.core.index_at(depth) >= 0 if earlier.core else False
    return np.asarray((close | ~shared).all(axis=1) & shared.any(axis=1) & cored)


@stage(PREPARED | reads("wells.role"))
def repeated_rows(engine: WellEngine, study: Study) -> dict[str, Bools]:
    """By well, the log samples of its zone that are scored in another well already. Fitted wells keep theirs."""
    groups, found = well_groups(engine, study), dict[str, Bools]()
    earlier: dict[int, list[str]] = {}
    for name in sorted(study.names, key=lambda name: (study.entry(name).role != "fit", name)):
        if others := earlier.setdefault(groups[name], []):
            well = engine.prepared(study, name)
            found[name] = np.any([_same_rows(well, engine.prepared(study, other)) for other in others], axis=0)
        others.append(name)
    return found
