"""Whether a table that names no depth unit is really in feet, judged against its well's logs."""

import numpy as np

from core.base.arrays import Floats
from core.base.notes import FOOT_M
from core.files.contents import Contents, Question
from core.files.tables.columns import DEPTH_UNITS
from core.wells.well import CurveSet, Well


def _depths_of(well: Well) -> Floats:
    """The depths, in metres, of the one part that a file gave this well."""
    if beds := well.core or well.tops or well.velocity_model:
        return beds.top_m
    part = well.plugs or well.survey or well.walkaway or well.checkshot or well.vsp_attributes
    part = part or next((each.curves for each in well.stated_positions), None)
    return (part or next(iter(well.samples.values()), well.logs)).depth_m


def _share_within(depth_m: Floats, logs: CurveSet) -> float:
    """The share of some depths that lies between the top and the base of the logs."""
    return float(np.mean((depth_m >= logs.depth_m[0]) & (depth_m <= logs.depth_m[-1]))) if len(depth_m) else 0.0


def reach_of(contents: Contents, logs: CurveSet) -> CurveSet:
    """The two ends of a file's logs or, if the file is cut short, of what its header says was logged."""
    ends = [*logs.depth_m[:1], *logs.depth_m[-1:], *filter(None, [contents.promised_m])]
    return CurveSet(np.array([min(ends), max(ends)]), {}, logs.depth_unit)


def reach_of_runs(reaches: list[CurveSet]) -> CurveSet:
    """The two ends of several runs together."""
    ends = np.concatenate([each.depth_m for each in reaches])
    return CurveSet(np.array([ends.min(), ends.max()]), {}, reaches[0].depth_unit)


def fits_as_feet(contents: Contents, well: Well, logs: CurveSet) -> bool:
    """Whether depths that were assumed to be metres run past the logs, and fit them better as feet."""
    depth = _depths_of(well)
    if not contents.depth_assumed or not len(depth) or depth.max() < 1.15 * logs.depth_m[-1]:
        return False
    as_metres, as_feet = _share_within(depth, logs), _share_within(depth * FOOT_M, logs)
    if logs.depth_unit == "ft":
        return as_feet > as_metres
    return as_metres == 0 and as_feet > 0.5 and contents.kind != "logs"


def depth_unit_question(path: str, contents: Contents) -> Question:
    """What is asked about a table that fits its well's logs only as feet."""
    prompt = "its depths have no unit, and fit the well's logs as feet but not as metres. Which are they in?"
    return Question(path, prompt, "depth_unit", DEPTH_UNITS, contents.preview)


def check_depth_unit(path: str, contents: Contents, well: Well, logs: CurveSet) -> None:
    """Ask for the depth unit of such a table."""
    if fits_as_feet(contents, well, logs):
        raise depth_unit_question(path, contents)
