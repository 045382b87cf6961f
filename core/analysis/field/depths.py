"""A study's wells in vertical depth and in time."""

from dataclasses import replace

import numpy as np

from core.base.errors import InputError
from core.engine.paths import path_of
from core.engine.reads import WHOLE_WELL, reads
from core.engine.stages import stage
from core.engine.wells import WellEngine
from core.study.schema import Study
from core.vsp.time_depth import TimeDepth, time_depth
from core.wells.depth_axis import MEASURED, TITLES, DepthAxis, Reference

TIMED = WHOLE_WELL | reads("vsp")
NEEDS = {"tvd": "elevation", "tvdss": "elevation", "twt": "checkshot"}
"""What a well lacks when it cannot be shown in a reference."""


@stage(TIMED, one_well=True)
def _timed(engine: WellEngine, study: Study, name: str) -> TimeDepth | None:
    vsp = engine.vsp(study, name)
    return time_depth(engine.whole(study, name), vsp) if vsp else None


def well_times(engine: WellEngine, study: Study, name: str) -> TimeDepth | None:
    """The well's time–depth relation, if it has a checkshot or a walkaway that can be tied."""
    try:
        return _timed(engine, study, name) if study.entry(name).vsp else None
    except InputError:
        return None


def axis_in(engine: WellEngine, study: Study, name: str, reference: Reference) -> DepthAxis | None:
    """The well's depths in this reference, or None if it lacks what that `NEEDS`."""
    if reference == "md":
        return MEASURED
    if reference == "twt":
        times = well_times(engine, study, name)
        return DepthAxis(reference, times.depth_m, times.twt_ms) if times else None
    path = path_of(engine, study, name)
    values = path.tvd_m if reference == "tvd" else path.tvdss_m
    remark = "" if path.source else f"{name} has no survey, and is taken as vertical."
    return None if np.isnan(values[0]) else DepthAxis(reference, path.depth_m, values, remark=remark)


def depth_axis(engine: WellEngine, study: Study, name: str) -> DepthAxis:
    """The well's depths in the study's reference. Where that cannot be, they are measured depths, and it says why."""
    wanted = study.display.depth_reference
    if axis := axis_in(engine, study, name, wanted):
        return axis
    untied = wanted != "twt" and "tie-in" in path_of(engine, study, name).missing
    lacking = "TVD at the start of its survey" if untied else NEEDS[wanted]
    return replace(MEASURED, remark=f"{name} has no {lacking}, so it is shown in MD and not in {TITLES[wanted]}.")
