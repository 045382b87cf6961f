"""A well's vertical depths and elevation from all its evidence: ranked, joined, and checked against each other."""

import functools
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Floats
from core.base.notes import Length, Note, warning
from core.wells.coordinates import STEP_M, Datum, VerticalDepths, by_kind, logged_survey, vertical_depths
from core.wells.elevation import RIG_M, UPRIGHT, best_elevation, height_between
from core.wells.stations import AGREEMENT_M, AGREEMENT_SHARE, end_slope, joined_stations, link, overlap
from core.wells.trajectory import positions, starts_slanted
from core.wells.well import CurveSet, Survey, Well

MOST_GUESSED_M, NEAR_HEAD_M = 20.0, 300.0
"""The TVD is not known if a survey starts below `NEAR_HEAD_M`, and the hole above leaves it open by more than this."""

LONGEST_STRAIGHT_M = 300.0
SURVEY = "the deviation survey"
_DATUMS: tuple[Datum, ...] = ("tvd", "tvdss", "unknown")


@dataclass(frozen=True)
class Vertical:
    """`depths` are TVD if their datum says so; None for a hole that nothing describes."""

    depths: VerticalDepths | None
    elevation_m: float | None
    elevation_source: str
    notes: tuple[Note, ...]


def _from_angles(survey: Survey, source: str) -> VerticalDepths:
    """The depths by minimum curvature. They have a datum only if the hole above the first station is plainly known."""
    first = survey.depth_m[0]
    doubt = 0.0 if starts_slanted(survey) else float(first * (1 - np.cos(np.radians(survey.inclination_deg[0]))))
    along = np.union1d(survey.depth_m, np.arange(0, survey.depth_m[-1] + 12 * STEP_M, STEP_M))
    if doubt < 0.1 and first <= NEAR_HEAD_M:
        return VerticalDepths(source, along, positions(survey, along)[:, 2])
    along = along[along >= first]
    return VerticalDepths(source, along, positions(survey, along)[:, 2], datum="unknown", doubt_m=doubt)


def _stated(curves: CurveSet, table: str, notes: list[Note]) -> list[VerticalDepths]:
    """The vertical depths among a table's columns or, with no name of a table, among the logs."""
    found, kinds = [], by_kind(curves)
    for datum in _DATUMS:
        for curve in kinds[datum]:
            source = f"the {curve.mnemonic} of {table}" if table else f"the curve {curve.mnemonic}"
            depths = vertical_depths(curves, curve, datum, source)
            if isinstance(depths, VerticalDepths):
                found.append(depths)
            said = depths if isinstance(depths, str) else depths.remark
            # A curve called Z or ELEV need not be a depth at all.
            if said and (isinstance(depths, VerticalDepths) or "TVD" in curve.mnemonic.upper()):
                notes.append(warning(_capital(said)))
    return found


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _sources(well: Well, notes: list[Note]) -> tuple[list[VerticalDepths], list[VerticalDepths]]:
    """All that gives vertical depths, the best first; and those among them that the logs give."""
    ranked = list[VerticalDepths]()
    tables = {each.table: _stated(each.curves, each.table, notes) for each in well.stated_positions}
    if well.survey is not None and well.survey.measured:
        ranked.append(_from_angles(well.survey, SURVEY))
    ranked += tables.pop(SURVEY, [])
    ranked += (logged := _stated(well.logs, "", notes))
    if angles := logged_survey(well.logs, by_kind(well.logs)):
        ranked.append(_from_angles(angles[0], f"the curve {angles[1]}"))
    if (shots := well.checkshot) and shots.vertical_m is not None and len(shots.depth_m) > 1:
        levels = VerticalDepths("the checkshot", shots.depth_m, shots.vertical_m, datum="tvdss")
        # A checkshot's TVD is often counted from the seismic datum, so any other tie to depth zero comes first.
        alone = not ranked and not any(tables.values()) and end_slope(levels, at_base=False) < UPRIGHT
        ranked.append(levels if shots.subsea else replace(levels, datum="tvd" if alone else "unknown"))
    ranked += [each for found in tables.values() for each in found]
    return [_with_doubt(each) for each in ranked], logged


def _with_doubt(depths: VerticalDepths) -> VerticalDepths:
    if depths.datum != "unknown" or depths.doubt_m:
        return depths
    return replace(depths, doubt_m=float(depths.depth_m[0] * (1 - end_slope(depths, at_base=False))))


def _copies_the_md(depths: VerticalDepths, sources: list[VerticalDepths]) -> bool:
    """Whether a source has the hole exactly vertical where another knows better, as software writes with no survey."""
    if np.ptp(depths.depth_m - depths.values) > 0.01:
        return False
    for other in sources:
        lost = (other.depth_m - other.values)[other.depth_m <= depths.depth_m[-1]]
        within = lost[other.depth_m[: len(lost)] >= depths.depth_m[0]]
        if len(within) and np.ptp(within) > 5 * AGREEMENT_M:
            return True
        if other.datum == depths.datum == "tvd" and lost.max(initial=0) > depths.depth_m[0] - depths.values[0] + RIG_M:
            return True
    return False


def _signed(level: VerticalDepths, others: list[VerticalDepths], elevation_m: float | None) -> VerticalDepths:
    """The depths of a nearly level hole, with the sign that the other evidence calls for."""
    options = level, replace(level, values=-level.values)
    for other in (each for each in others if not each.either_sign):
        differences = [overlap(other, each)[1] for each in options]
        if len(differences[0]):
            misfits = [float(np.ptp(each)) for each in differences]
            if max(misfits) < 1 + 3 * min(misfits) and level.datum == "tvdss" and other.datum != "unknown":
                height = 0.0 if other.datum == "tvdss" else elevation_m
                heights = [float(np.median(each)) for each in differences]
                misfits = [abs(each - height) if height is not None else each < -1 for each in heights]
            return options[int(np.argmin(misfits))]
    if elevation_m is not None and level.datum == "tvdss":
        possible = (each for each in options if 0 < each.values[0] + elevation_m <= each.depth_m[0] + AGREEMENT_M)
        return next(possible, level)
    return level


def _tied(loose: VerticalDepths, sources: list[VerticalDepths]) -> VerticalDepths:
    """Depths that have no datum, on that of the best source that meets them, if that is surer than the head is."""
    links = [(*link(loose, other), other) for other in sources if other.datum != "unknown"]
    if not links or (best := min(links, key=lambda each: each[1]))[1] > max(loose.doubt_m, AGREEMENT_M):
        return loose
    shift, doubt, other = best
    source = loose.source if other.source.endswith(loose.source) else f"{loose.source}, tied to {other.source}"
    return replace(loose, source=source, values=loose.values + shift, datum=other.datum, doubt_m=doubt)


def _contradiction(best: VerticalDepths, other: VerticalDepths) -> Note | None:
    """What to say if another source disagrees with the one in use about the shape of the hole."""
    depth, difference = overlap(other, best)
    if len(depth) and not best.datum == other.datum == "tvd":
        difference = difference - np.median(difference)
    wrong = np.abs(difference) > np.maximum(AGREEMENT_M, AGREEMENT_SHARE * depth)
    if not wrong.any() or wrong.mean() < 0.05:
        return None
    worst = np.argmax(np.abs(difference))
    said = f"Vertical depths are from {best.source}. {_capital(other.source)} differs from that by "
    return warning(said, Length(abs(difference[worst])), " at ", Length(depth[worst]), " MD.")


def vertical_of(well: Well, typed_m: float | None) -> Vertical:
    """The well's vertical depths and elevation. `typed_m` is an elevation that the user gave."""
    notes: list[Note] = []
    sources, logged = _sources(well, notes)
    said = well.site.elevation_m if typed_m is None else typed_m
    sources = [_signed(each, sources, said) if each.either_sign else each for each in sources]
    copies = [each for each in sources if _copies_the_md(each, sources)]
    sources = [each for each in sources if all(each is not copy for copy in copies)]
    sources = [_tied(each, sources) if each.datum == "unknown" else each for each in sources]
    # What was tied across a gap, or not at all, only fills in around the sources that state their depths.
    sources.sort(key=lambda each: each.datum == "unknown" or each.doubt_m > AGREEMENT_M)
    sure = [each for each in sources if each.doubt_m <= AGREEMENT_M]
    height, height_source = best_elevation(well, typed_m, sure, logged, notes)
    if not sources:
        return Vertical(None, height, height_source, tuple(notes))
    notes += list(filter(None, (_contradiction(sources[0], other) for other in [*sources[1:], *copies])))[:1]
    # Another elevation than the files' moves the subsea depths of a well that has a TVD, and never that TVD.
    own = height_between(*([each for each in sure if each.datum == datum] for datum in ("tvd", "tvdss")))
    level = own[0][0] if own else height
    if level is not None:
        sources = [replace(e, values=e.values + level, datum="tvd") if e.datum == "tvdss" else e for e in sources]
    best = functools.reduce(joined_stations, sources)
    if best.datum == "unknown":
        highest = min(sources, key=lambda each: each.depth_m[0])
        best = _untied(best, highest.doubt_m, notes)
    else:
        for each in [each for each in sources if each.doubt_m > AGREEMENT_M][:1]:
            begins = f"Nothing gives the TVD at the first station of {each.source.partition(',')[0]}, at "
            doubt = Length(each.doubt_m, ".0f")
            notes.append(warning(begins, Length(each.depth_m[0]), ". There it may be wrong by ", doubt, "."))
    return Vertical(best, height, height_source, (*notes, *_widest_gap(best, well.logs.depth_m)))


def _widest_gap(depths: VerticalDepths, logged_m: Floats) -> list[Note]:
    """A note of the longest stretch of the logs in which a deviated hole has no station, if that is long."""
    if not len(logged_m) or np.ptp(depths.depth_m - depths.values) < MOST_GUESSED_M:
        return []
    ends = np.clip(np.r_[logged_m[0], depths.depth_m, logged_m[-1]], logged_m[0], logged_m[-1])
    widest = int(np.argmax(np.diff(ends)))
    if ends[widest + 1] - ends[widest] <= LONGEST_STRAIGHT_M:
        return []
    span = Length(ends[widest], ".0f"), " to ", Length(ends[widest + 1], ".0f")
    return [Note.of("Nothing gives the vertical depth from ", *span, " MD, so the hole is taken as straight there.")]


def _untied(depths: VerticalDepths, doubt_m: float, notes: list[Note]) -> VerticalDepths:
    """Depths that nothing ties to a datum. They become TVD if the hole above them can only be nearly vertical."""
    first = float(depths.depth_m[0])
    # The hole is taken to bend evenly from the vertical at its head.
    above = np.arange(0, first, STEP_M)
    turn = np.arccos(1 - min(doubt_m / first, 2)) / first if first > 0 else 0.0
    arc = np.r_[above, first] * np.sinc(turn * np.r_[above, first] / np.pi)
    values = np.r_[arc[:-1], depths.values - depths.values[0] + arc[-1]]
    depths = replace(depths, depth_m=np.r_[above, depths.depth_m], values=values)
    begins = f"The first station of {depths.source} is at ", Length(first), ", in a hole that is already deviated. "
    remedy = "Add the survey above it, or the TVD of its tie-in."
    if doubt_m > MOST_GUESSED_M and first > NEAR_HEAD_M:
        notes.append(warning(*begins, f"Vertical thicknesses are known, but not TVD or subsea depth. {remedy}"))
        return depths
    if doubt_m > AGREEMENT_M:
        notes.append(warning(*begins, "Its TVD may be wrong by ", Length(doubt_m, ".0f"), f". {remedy}"))
    return replace(depths, datum="tvd")
