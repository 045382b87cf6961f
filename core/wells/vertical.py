"""A well's vertical depths and elevation from all its evidence: ranked, joined, and checked against each other."""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Floats
from core.base.notes import Length, Note, warning
from core.wells.coordinates import STEP_M, Datum, Stations, VerticalDepths, by_kind, logged_survey, vertical_depths
from core.wells.trajectory import positions, starts_slanted
from core.wells.well import CurveSet, Survey, Well

UPRIGHT = np.cos(np.radians(4))
SHALLOW_M = 1500.0
RIG_M = 60.0
"""A hole that is `UPRIGHT` where its subsea depths begin is taken to be vertical above, if they begin no deeper than
`SHALLOW_M` or that makes the elevation no more than a rig's."""

AGREEMENT_M, AGREEMENT_SHARE = 2.0, 0.002
"""Two sources contradict each other if they differ by more than this length, and than this share of the depth."""

WIDEST_GAP_M = 50.0
"""Between stations further apart than this, a straight line is too rough to check another source against."""

MOST_GUESSED_M, NEAR_HEAD_M = 20.0, 300.0
"""The TVD is not known if a survey starts below `NEAR_HEAD_M`, and the hole above leaves it open by more than this."""

SURVEY = "the deviation survey"
TYPED = "the study"
_DATUMS: tuple[Datum, ...] = ("tvd", "tvdss", "unknown")


@dataclass(frozen=True)
class Vertical:
    """`depths` are TVD if their datum says so; None for a hole that nothing describes."""

    depths: VerticalDepths | None
    elevation_m: float | None
    elevation_source: str
    notes: tuple[Note, ...]


def end_slope(known: Stations, *, at_base: bool) -> Floats:
    """How fast the values change along the first or last 20 m of stations."""
    depth, values = (known.depth_m[::-1], known.values[::-1]) if at_base else (known.depth_m, known.values)
    other = min(int(np.searchsorted(np.abs(depth - depth[0]), 10 * STEP_M)), len(depth) - 1)
    return np.clip((values[other] - values[0]) / (depth[other] - depth[0] or np.inf), -1, 1)


def continued(known: Stations, depth_m: Floats) -> Floats:
    """One column's values at any depths. Below the last station the hole runs straight on."""
    beyond = np.maximum(depth_m - known.depth_m[-1], 0)
    return np.interp(depth_m, known.depth_m, known.values) + beyond * end_slope(known, at_base=True)


def _overlap(first: Stations, second: Stations) -> tuple[Floats, Floats]:
    """The depths at which both are well known, and the first's values there less the second's."""

    def known_at(known: Stations, depth_m: Floats) -> Floats:
        below = np.clip(np.searchsorted(known.depth_m, depth_m), 1, len(known.depth_m) - 1)
        upper, lower = known.depth_m[below - 1], known.depth_m[below]
        at_station = np.minimum(np.abs(depth_m - upper), np.abs(depth_m - lower)) < 0.5
        return depth_m[at_station | ((depth_m >= upper) & (depth_m <= lower) & (lower - upper <= WIDEST_GAP_M))]

    sparse, dense = sorted((first, second), key=lambda each: -np.median(np.diff(each.depth_m)))
    depth = known_at(dense, sparse.depth_m)
    return depth, np.interp(depth, first.depth_m, first.values) - np.interp(depth, second.depth_m, second.values)


def _from_angles(survey: Survey, source: str) -> tuple[VerticalDepths, float]:
    """The depths by minimum curvature, and by how much the hole above the first station leaves them open."""
    first = survey.depth_m[0]
    doubt = 0.0 if starts_slanted(survey) else float(first * (1 - np.cos(np.radians(survey.inclination_deg[0]))))
    along = np.union1d(survey.depth_m, np.arange(0, survey.depth_m[-1] + 12 * STEP_M, STEP_M))
    # A hole that is upright and shallow at its first station has not strayed above it. Any other may have.
    tied = doubt < 0.1 and first <= NEAR_HEAD_M
    along = along if tied else along[along >= first]
    return VerticalDepths(source, along, positions(survey, along)[:, 2], datum="tvd" if tied else "unknown"), doubt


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


def _sources(well: Well, notes: list[Note]) -> tuple[list[VerticalDepths], list[VerticalDepths], dict[str, float]]:
    """All that gives vertical depths, the best first; those among them that the logs give; and the doubt of angles."""
    ranked, doubts = list[VerticalDepths](), dict[str, float]()
    tables = {each.table: _stated(each.curves, each.table, notes) for each in well.stated_positions}
    if well.survey is not None and well.survey.measured:
        surveyed, doubts[SURVEY] = _from_angles(well.survey, SURVEY)
        ranked.append(surveyed)
    ranked += tables.pop(SURVEY, [])
    ranked += (logged := _stated(well.logs, "", notes))
    if angles := logged_survey(well.logs, by_kind(well.logs)):
        inclined, doubt = _from_angles(angles[0], f"the curve {angles[1]}")
        ranked.append(inclined)
        doubts[inclined.source] = doubt
    if (shots := well.checkshot) and shots.vertical_m is not None and len(shots.depth_m) > 1:
        # A checkshot's TVD is often counted from the seismic datum.
        datum: Datum = "tvdss" if shots.subsea else "unknown"
        ranked.append(VerticalDepths("the checkshot", shots.depth_m, shots.vertical_m, datum=datum))
    ranked += [each for found in tables.values() for each in found]
    # Software that has no survey writes the measured depth as the vertical one, and any other source knows better.
    if any(np.ptp(each.depth_m - each.values) > 5 * AGREEMENT_M for each in ranked if not each.either_sign):
        ranked.sort(key=lambda each: np.ptp(each.depth_m - each.values) < 0.01 and np.ptp(each.depth_m) > 100)
    return ranked, logged, doubts


def _signed(level: VerticalDepths, others: list[VerticalDepths], elevation_m: float | None) -> VerticalDepths:
    """The depths of a nearly level hole, with the sign that the other evidence calls for."""
    options = level, replace(level, values=-level.values)
    for other in (each for each in others if not each.either_sign):
        differences = [_overlap(other, each)[1] for each in options]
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


def _height_between(tvd: list[VerticalDepths], tvdss: list[VerticalDepths]) -> list[tuple[float, str]]:
    """The elevation that the best overlapping pair of a TVD and a TVDSS gives, if there is such a pair."""
    for first in tvd:
        for second in tvdss:
            if len(difference := _overlap(first, second)[1]):
                return [(float(np.median(difference)), f"{first.source} and {second.source}")]
    return []


def _elevation(
    well: Well, typed_m: float | None, sources: list[VerticalDepths], logged: list[VerticalDepths], notes: list[Note]
) -> tuple[float | None, str]:
    """The best elevation that is possible, and what gave it."""
    tvd, tvdss = ([each for each in sources if each.datum == datum] for datum in ("tvd", "tvdss"))
    own = [each for each in tvdss if any(each.source == other.source for other in logged)]
    stated = [] if typed_m is None else [(typed_m, TYPED)]
    stated += _height_between(tvd, own)
    stated += [] if well.site.elevation_m is None else [(well.site.elevation_m, well.site.elevation_source)]
    stated += _height_between(tvd, [each for each in tvdss if all(each is not other for other in own)])
    if tvdss and not tvd:
        # With any higher elevation, the hole would lie deeper than it is long.
        highest = float(np.quantile(tvdss[0].depth_m - tvdss[0].values, 0.02, method="lower"))
        for height, source in (each for each in stated if each[0] > highest + AGREEMENT_M):
            excess = Length(height - highest)
            said = f", from {source}, was not used: with {tvdss[0].source} it would make the TVD exceed the MD by "
            notes.append(warning("The elevation of ", Length(height), said, excess, "."))
        stated = [each for each in stated if each[0] <= highest + AGREEMENT_M]
    if stated:
        height, source = stated[0]
        for other, its_source in stated[1:]:
            if abs(other - height) > AGREEMENT_M:
                used = "The elevation is ", Length(height), f", from {source}, but it is "
                notes.append(warning(*used, Length(other), f" by {its_source}."))
                break
        return height, source
    for subsea in sorted(tvdss, key=lambda each: each.depth_m[0])[:1]:
        height = float(subsea.depth_m[0] - subsea.values[0])
        if end_slope(subsea, at_base=False) >= UPRIGHT and (subsea.depth_m[0] <= SHALLOW_M or 0 <= height <= RIG_M):
            return height, f"{subsea.source}, taking the hole above it as vertical"
    return None, ""


def _joined(best: VerticalDepths, other: VerticalDepths) -> VerticalDepths:
    """The best source, tied to the other's datum if it has none, and carried on by it beyond its own ends."""
    if best.datum == "unknown" and other.datum != "unknown":
        difference = _overlap(other, best)[1]
        if not len(difference) and other.depth_m[0] <= best.depth_m[0] <= other.depth_m[-1] + WIDEST_GAP_M:
            difference = continued(other, best.depth_m[:1]) - best.values[0]
        if len(difference):
            tied = f"{best.source}, tied to {other.source}"
            best = replace(best, source=tied, values=best.values + difference[0], datum=other.datum)
    above, below = other.depth_m < best.depth_m[0] - STEP_M, other.depth_m > best.depth_m[-1] + STEP_M
    misfit = best.values[[0, -1]] - np.interp(best.depth_m[[0, -1]], other.depth_m, other.values)
    if best.datum == other.datum != "unknown":
        # A straight line between distant stations is the likelier cause of a misfit than their values.
        for end, depth in enumerate(best.depth_m[[0, -1]]):
            near = np.abs(other.depth_m - depth).min() <= WIDEST_GAP_M / 2
            misfit[end] *= near and other.depth_m[0] <= depth <= other.depth_m[-1]
        upper = other.values[above] + misfit[0] * np.maximum(other.depth_m[above], 0) / max(best.depth_m[0], STEP_M)
    else:
        above &= other.depth_m[-1] >= best.depth_m[0]
        below &= other.depth_m[0] <= best.depth_m[-1]
        upper = other.values[above] + misfit[0]
    depth = np.r_[other.depth_m[above], best.depth_m, other.depth_m[below]]
    return replace(best, depth_m=depth, values=np.r_[upper, best.values, other.values[below] + misfit[1]])


def _contradiction(best: VerticalDepths, other: VerticalDepths) -> Note | None:
    """What to say if another source disagrees with the one in use about the shape of the hole."""
    depth, difference = _overlap(other, best)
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
    sources, logged, doubts = _sources(well, notes)
    said = well.site.elevation_m if typed_m is None else typed_m
    sources = [_signed(each, sources, said) if each.either_sign else each for each in sources]
    height, height_source = _elevation(well, typed_m, sources, logged, notes)
    if not sources:
        return Vertical(None, height, height_source, tuple(notes))
    notes += list(filter(None, (_contradiction(sources[0], other) for other in sources[1:])))[:1]
    # Another elevation than the files' moves the subsea depths of a well that has a TVD, and never that TVD.
    own = _height_between(*([each for each in sources if each.datum == datum] for datum in ("tvd", "tvdss")))
    level = own[0][0] if own else height
    if level is not None:
        sources = [replace(e, values=e.values + level, datum="tvd") if e.datum == "tvdss" else e for e in sources]
    best = sources[0]
    for other in sources[1:]:
        best = _joined(best, other)
    if best.datum == "unknown":
        highest = min(sources, key=lambda each: abs(each.depth_m[0] - best.depth_m[0]))
        best = _untied(best, doubts.get(highest.source), notes)
    return Vertical(best, height, height_source, tuple(notes))


def _untied(depths: VerticalDepths, doubt_m: float | None, notes: list[Note]) -> VerticalDepths:
    """Depths that nothing ties to a datum. They become TVD if the hole above them can only be nearly vertical."""
    first, slope = float(depths.depth_m[0]), float(end_slope(depths, at_base=False))
    doubt_m = first * (1 - slope) if doubt_m is None else doubt_m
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
