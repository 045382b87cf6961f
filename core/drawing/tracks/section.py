"""The section that a study's choices describe, for the Field page and for paper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress, cycle

import numpy as np

from core.analysis.field.coordinate_system import coordinate_words
from core.analysis.field.depths import NEEDS, axis_in
from core.analysis.field.places import place_at
from core.analysis.field.section import chosen_formation, section_route, section_window, spelled_formation
from core.analysis.field.tops import common_tops, formation_span, study_tops
from core.base.notes import metres_in
from core.base.text import listed
from core.drawing.tracks import trust
from core.drawing.tracks.core import study_rocks
from core.drawing.tracks.curves import Curves
from core.drawing.tracks.lengths import curve_in
from core.drawing.tracks.section_pay import reservoir_captions, reservoir_tracks
from core.drawing.tracks.standard import core_track, line_of
from core.drawing.tracks.track import Group, Track
from core.drawing.tracks.well import home_range
from core.engine.engine import Engine
from core.study.schema import Study
from core.wells.depth_axis import MEASURED, TITLES, DepthAxis, Range
from core.wells.formations import top_depth
from core.wells.lookup import curve_of_family, find_curve
from core.wells.well import Intervals

TRACKS = {"log": "Log", "core": "Lithology", "probability": "Probability", "unfamiliar": "Unfamiliar"}
TRACKS |= {"pay": "Net and pay", "contacts": "Contacts"}
SPACINGS = {"even": "Even", "distance": "By distance"}
ZONE_COLOURS = ("#dbe9f6", "#fbe5d0", "#dcefd8", "#ecdff2", "#fbf3c9", "#d5eeee", "#f8dde1", "#e6e2d6", "#dfe0f7")
GAP, LEAST_GAP = 2.0, 0.9
"""Between wells, in the width of a column of facies."""

ZONE_MARGIN = 0.04
ZONE_EDGE_M = 0.5
"""A zone ends with a log sample, which may be this far from the top that bounds it."""


@dataclass(frozen=True)
class Section:
    """Wells side by side. `home` is in the values of their axes, and `view` names that axis for the zoom.

    `part` says which wells these are of a longer route.
    The `captions` give the cut-offs, pay, contacts and coordinates.
    """

    groups: tuple[Group, ...]
    home: Range | None
    zones: dict[str, str]
    zone: str
    datum: str
    view: str
    part: str
    remarks: tuple[str, ...]
    captions: tuple[str, ...] = ()


def usual_log(engine: Engine, study: Study) -> str:
    """The gamma ray of the first fitted well, or else the first curve that is clustered."""
    gamma = curve_of_family(engine.whole(study, study.fitted[0]).logs, "gamma")
    return gamma.mnemonic if gamma else engine.clustered_curves(study)[0].name


def _tracks(engine: Engine, study: Study, names: Sequence[str]) -> list[tuple[Track, ...]]:
    shown = study.field.tracks
    log, cores = (
        study.field.log or usual_log(engine, study),
        [engine.prepared(study, name).core for name in names],
    )
    rocks, scale, found, narrow = study_rocks(engine, study, *cores), None, [], len(names) > 2
    for name, core in zip(names, cores, strict=True):
        tracks: list[Track] = []
        logs = engine.curves(study, name)
        if "log" in shown and (curve := find_curve(logs, log)):
            line = line_of(logs, curve_in(curve, study.display.depth_unit), study.display.scales)
            scale = scale or line.scale
            tracks.append(Curves((replace(line, scale=scale),), width=1.7))
        if "core" in shown and core and core.labels:
            tracks.append(core_track(core, rocks, "Lith." if narrow else "Lithology"))
        tracks.append(replace(trust.given_facies(engine, study, name), width=1.3))
        tracks += reservoir_tracks(engine, study, name)
        if "probability" in shown:
            tracks.append(trust.probabilities(engine, study, name, "Prob." if narrow else "Probability"))
        if "unfamiliar" in shown and name not in study.fitted:
            tracks.append(trust.unfamiliar(engine, study, name, *(("?", 0.3) if narrow else ("Unfamiliar", 0.9))))
        found.append(tuple(tracks))
    return found


def _axes(engine: Engine, study: Study, names: Sequence[str], datum: str) -> tuple[dict[str, DepthAxis], list[str]]:
    """The axis of each well that can be drawn, and what is to be said of the others."""
    wanted, remarks = study.display.depth_reference, []
    axes = {name: axis for name in names if (axis := axis_in(engine, study, name, wanted))}
    if not axes:
        remarks.append(f"Shown in MD, not in {TITLES[wanted]}: there is no {NEEDS[wanted]} for {listed(names)}.")
        axes = dict.fromkeys(names, MEASURED)
    elif lacking := [name for name in names if name not in axes]:
        remarks.append(f"Not drawn, having no {NEEDS[wanted]}: {listed(lacking)}.")
    if assumed := [name for name, axis in axes.items() if axis.remark]:
        remarks.append(f"Taken as vertical, having no survey: {listed(assumed)}.")
    if datum:
        tops = {name: top_depth(engine.whole(study, name).tops, datum) for name in axes}
        axes = {name: axes[name].flattened(top) for name, top in tops.items() if top is not None}
        if lacking := [name for name in tops if name not in axes]:
            remarks.append(f"Not drawn, for want of {datum}: {listed(lacking)}.")
    return axes, remarks


def distance_title(metres: float, unit: str) -> str:
    """A distance over the ground, in the unit of depths or, if long, in kilometres or miles.

    >>> distance_title(812, "m"), distance_title(12_340, "m"), distance_title(3218.688, "ft")
    ('812 m', '12.3 km', '2 mi')
    """
    long, long_m = ("mi", 1609.344) if unit == "ft" else ("km", 1000.0)
    if metres < long_m:
        return f"{metres / metres_in(unit):.0f} {unit}"
    return f"{float(f'{metres / long_m:.3g}'):g} {long}"


def spaced(distances_m: Sequence[float], room: float) -> list[float]:
    """Gaps that share the room in proportion to the distances, but leave the closest wells `LEAST_GAP`."""
    total = sum(distances_m) or 1.0
    return [max(room * distance / total, LEAST_GAP) for distance in distances_m]


def _tops_in_zone(engine: Engine, study: Study, name: str) -> Intervals | None:
    """The well's formations that lie in the study's zone, and those that begin where it ends."""
    tops, zone = engine.whole(study, name).tops, engine.zone(study, name)
    if tops is None or zone is None:
        return tops
    kept = (tops.top_m < zone.base_m[-1] + ZONE_EDGE_M) & (tops.base_m > zone.top_m[0] + ZONE_EDGE_M)
    return Intervals(tops.top_m[kept], tops.base_m[kept], tuple(compress(tops.labels, kept)))


def _interval(engine: Engine, study: Study, group: Group, zone: str) -> Range | None:
    """The measured depths of a well that the section opens on."""
    if not zone:
        return home_range(engine, study, group.title)
    span = formation_span(group.tops, zone)
    return span and (span[0], span[1] if np.isfinite(span[1]) else max(span[0], (group.span() or span)[-1]))


def _zone_colours(order: Sequence[str], groups: Sequence[Group], zone: str) -> dict[str, str]:
    """The fill of each formation or, where a zone is chosen, of that and the formations within it."""
    within, beyond = {zone}, set[str]()
    for tops in (group.tops for group in groups if group.tops):
        if span := formation_span(tops, zone):
            inside = (tops.top_m >= span[0]) & (tops.base_m <= span[1])
            around = (tops.top_m <= span[0]) & (tops.base_m >= span[1])
            within |= set(compress(tops.labels, inside & ~around))
            beyond |= set(compress(tops.labels, around & ~inside))
    # A unit with the zone's very top and base may be its group, so it counts only if it is a part of it somewhere.
    return {name: colour for name, colour in zip(order, cycle(ZONE_COLOURS)) if name in within - beyond or not zone}


def study_section(engine: Engine, study: Study) -> Section:
    """The wells on show, on the study's depth reference."""
    route, order = section_route(engine, study), study_tops(engine, study)
    first, count = section_window(study, route)
    zone, datum = chosen_formation(engine, study), spelled_formation(engine, study, study.field.datum)
    axes, remarks = _axes(engine, study, route[first : first + count], datum)
    tops = common_tops([_tops_in_zone(engine, study, name) for name in axes], order)
    parts = zip(_tracks(engine, study, list(axes)), tops, axes, axes.values(), strict=True)
    groups = [Group(*each, gap=GAP) for each in parts]
    intervals = [_interval(engine, study, group, zone) for group in groups]

    middles = [float(np.mean(each)) if each and np.isfinite(each[1]) else 0.0 for each in intervals]
    places = np.array([place_at(engine, study, *each) for each in zip(axes, middles, strict=True)]).reshape(-1, 2)
    distances = np.linalg.norm(np.diff(places, axis=0), axis=1).tolist()
    gaps = [GAP] * len(distances)
    if study.field.spacing == "distance":
        if unplaced := [name for name, place in zip(axes, places, strict=True) if np.isnan(place[0])]:
            remarks.append(f"Spaced evenly, since these have no location: {listed(unplaced)}.")
        else:
            gaps = spaced(distances, 1.5 * sum(gaps))
    for number, (gap, distance) in enumerate(zip(gaps, distances, strict=True)):
        title = "" if np.isnan(distance) else distance_title(distance, study.display.depth_unit)
        groups[number] = replace(groups[number], gap=gap, gap_title=title)

    ends = [
        axis.extent(*each) for axis, each in zip(axes.values(), intervals, strict=True) if each and np.isfinite(each[1])
    ]
    home = (min(top for top, _ in ends), max(base for _, base in ends)) if ends else None
    if home and zone:
        home = home[0] - ZONE_MARGIN * (home[1] - home[0]), home[1] + ZONE_MARGIN * (home[1] - home[0])
    part = f"wells {first + 1}–{first + count} of {len(route)}" if count < len(route) else ""
    view = f"section: {next(iter(axes.values()), MEASURED).reference}, {datum}, {zone}"
    captions = reservoir_captions(engine, study, list(axes), zone) if axes else []
    if np.isfinite(distances).any():
        captions.append(coordinate_words(engine, study))
    colours = _zone_colours(order, groups, zone)
    return Section(tuple(groups), home, colours, zone, datum, view, part, tuple(remarks), tuple(captions))
