"""Which of a study's cored wells are held out of a test together."""

import numpy as np

from core.engine.reads import PREPARED
from core.engine.stages import stage
from core.engine.wells import WellEngine
from core.study.schema import Study
from core.wells.lookup import curve_of_family
from core.wells.repeats import repeat_groups
from core.wells.well import CurveSet

COMPARED = ("gamma", "gamma_kt", "density", "neutron", "sonic", "deep", "medium", "resistivity", "photoelectric", "sp")


def _compared(logs: CurveSet) -> np.ndarray:
    curves, blank = (curve_of_family(logs, key) for key in COMPARED), np.full(len(logs.depth_m), np.nan)
    return np.column_stack([curve.values if curve else blank for curve in curves])


@stage(PREPARED)
def well_groups(engine: WellEngine, study: Study) -> dict[str, int]:
    """A number for each well. Cored wells that repeat each other's logs in the zone share theirs."""
    groups = {name: place for place, name in enumerate(study.names)}
    cored = [name for name, entry in zip(study.names, study.wells, strict=True) if entry.is_cored]
    if len(cored) < 2:
        return groups
    logs = [engine.prepared(study, name).logs for name in cored]
    firsts = repeat_groups([(each.depth_m, _compared(each)) for each in logs])
    return groups | {name: groups[cored[first]] for name, first in zip(cored, firsts, strict=True)}
