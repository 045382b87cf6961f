"""The tracks of the well sheet: the logs, then what is computed from them, and last the facies beside the core."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.analysis.reservoir.pay import Properties, summed_pay, well_properties
from core.analysis.reservoir.plugs import well_plugs
from core.base.arrays import Bools
from core.drawing.style import BORDER, MUTED
from core.drawing.tracks.core import core_tracks
from core.drawing.tracks.curves import Curves
from core.drawing.tracks.photos import photo_tracks
from core.drawing.tracks.reservoir import flag_track, pay_tracks, permeability_tracks, volume_tracks
from core.drawing.tracks.rock import fluid_track, minerals_track, rock_track
from core.drawing.tracks.standard import facies_track, log_tracks
from core.drawing.tracks.track import Track
from core.engine.engine import Engine
from core.prepare.recipe.overlap import nearest_log
from core.study.schema import Study
from core.wells.depth_axis import Range
from core.wells.lookup import curve_of_family
from core.wells.well import CurveSet

MAIN_LOGS = ("gamma", "deep", "density", "neutron")
FURTHER_LOGS = ("caliper", "bit", "medium", "shallow", "sonic")
BEYOND_ZONE_M = 5.0


def _curves(logs: CurveSet, *, full: bool) -> list[str]:
    """The usual logs. Short of room, the sonic is drawn only in a well that lacks one of the others."""
    main = [curve for key in MAIN_LOGS if (curve := nearest_log(logs, key))]
    further = FURTHER_LOGS if full else ("sonic",) if len(main) < len(MAIN_LOGS) else ()
    found = [*main, *filter(None, (curve_of_family(logs, key) for key in further))]
    return list(dict.fromkeys(each.mnemonic for each in found or list(logs.curves.values())[:3] if not each.classes))


def _with_raw(track: Curves, raw: CurveSet) -> Curves:
    """The track with, in grey, the measured values of each log that a preparation step changed."""
    changed = [
        replace(line, label=f"{line.label} raw", depth_m=raw.depth_m, values=curve.values, colour=BORDER, shaded=False)
        for line in track.lines
        if (curve := raw.curves.get(line.label)) and not np.array_equal(curve.values, line.values, equal_nan=True)
    ]
    return replace(track, lines=(*track.lines, *changed))


def _log_tracks(engine: Engine, study: Study, name: str, *, full: bool) -> list[Curves]:
    logs = engine.whole(study, name).logs
    tracks = log_tracks([logs], _curves(logs, full=full), study.display.scales)
    if full and study.prepare.for_well(name).steps:
        raw = engine.whole(study.updated_unchecked({"prepare.steps": ()}), name).logs
        tracks = [_with_raw(track, raw) for track in tracks]
    return [replace(track, width=2 if track.crossover else 1.7) for track in tracks]


def _labelled(track: Curves, *, full: bool) -> Curves:
    """The track with each cut-off's value in its label, and saying which percentile is low. Only `full` has those."""
    percentiles = {"P10": "Low, P10", "P90": "High, P90"}
    lines = [
        replace(line, label=f"Cut-off {line.values[0]:g}", unit="")
        if line.label == "Cut-off"
        else replace(line, label=percentiles.get(line.label, line.label))
        for line in track.lines
        if full or line.label not in percentiles
    ]
    return replace(track, lines=tuple(lines))


def _result_tracks(engine: Engine, study: Study, found: Properties, *, full: bool) -> list[Track]:
    depth, rows, pay = found.depth_m, found.in_zone, summed_pay(engine, study)
    at, porosity, permeability = well_plugs(engine, study, found.name)
    reading = engine.rock(study, found.name)
    volumes = {each.lines[0].label: each for each in volume_tracks(depth, found.volumes, (at, porosity), pay)}
    if full and "Porosity" in volumes and not study.pay.porosity:
        own = volumes["Porosity"].lines
        total = replace(own[0], label="Total", values=found.volumes.total_porosity, colour=MUTED, thickness=0.7)
        volumes["Porosity"] = replace(volumes["Porosity"], lines=(total, *own))
    flow = permeability_tracks(depth, found.permeability, (at, permeability))
    net, paying = found.flags(pay)
    wanted = [
        minerals_track(reading) if np.isfinite(reading.porosity).any() else None,
        volumes.pop("Vsh", None) if full else None,
        *(track for label, track in volumes.items() if label not in ("Vsh", "Sw")),
        *(flow if full else flow[:1]),
        volumes.get("Sw"),
        fluid_track(reading, found.fluid) if (found.fluid >= 0).any() else None,
        None if rows.all() else flag_track("Zone", depth, 1.0 * rows, MUTED, "Only the grey depths are summed."),
        *(pay_tracks(depth[rows], net[rows], paying[rows]) if np.isfinite(net[rows]).any() else ()),
    ]
    widths = {"Vsh": 1.3, "Sw": 1.4, "Volumes": 1.5}
    tracks: list[Track] = []
    for track in filter(None, wanted):
        heading = track.heading()
        usual = 1.9 if heading.scales else 0.55
        track = _labelled(track, full=full) if isinstance(track, Curves) else track
        tracks.append(replace(track, width=widths.get(heading.title or heading.scales[0].label, usual)))
    return tracks


def sheet_tracks(engine: Engine, study: Study, name: str, *, full: bool = True) -> tuple[Track, ...]:
    """Those that the well has. Without `full` they are fewer, so that they fit the width of A4."""
    found, core = well_properties(engine, study, name), engine.whole(study, name).core
    facies = facies_track(engine.facies_log(study, name), engine.legend(study), "Facies", strong=True)
    beside: Sequence[Track] = core_tracks(engine, study, core, "Core") or [rock_track(engine.rock(study, name))]
    return (
        *_log_tracks(engine, study, name, full=full),
        *_result_tracks(engine, study, found, full=full),
        facies,
        *beside,
        *photo_tracks(engine, study, engine.whole(study, name)),
    )


def sheet_depths(engine: Engine, study: Study, name: str) -> Range | None:
    """The part of the zone that has a porosity, or else a facies, and a little beyond. None if there is none."""
    found = well_properties(engine, study, name)
    depth = found.depth_m
    for known in (np.isfinite(found.volumes.porosity), engine.facies_log(study, name).numbers_at(depth) > 0):
        if len(held := depth[known & found.in_zone]) > 1:
            return float(max(held[0] - BEYOND_ZONE_M, depth[0])), float(min(held[-1] + BEYOND_ZONE_M, depth[-1]))
    return None


def cored_rows(engine: Engine, study: Study, name: str) -> Bools:
    """The depths of the logs that are in the zone and have described core or a plug."""
    found, core = well_properties(engine, study, name), engine.whole(study, name).core
    depth, at = found.depth_m, well_plugs(engine, study, name)[0]
    rows = core.index_at(depth) >= 0 if core else np.zeros(len(depth), dtype=bool)
    rows[np.searchsorted(depth, at[(at >= depth[0]) & (at <= depth[-1])])] = True
    return rows & found.in_zone


def pay_rows(engine: Engine, study: Study, name: str) -> Bools:
    """The depths of the logs that are in the zone and are pay."""
    found = well_properties(engine, study, name)
    return (found.flags(summed_pay(engine, study))[1] == 1) & found.in_zone
