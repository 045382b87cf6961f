"""One well put together from the files that its entry in the study names."""

from collections.abc import Callable
from dataclasses import replace
from itertools import compress
from pathlib import PurePath
from typing import Any

import numpy as np

from core.base.errors import InputError
from core.base.notes import Length, Note, notes_of, warning
from core.base.settings import nearest
from core.engine.photos import with_photographs
from core.files.contents import Contents, Kind
from core.files.tables.coded import MOST_CLASSES, formations_in
from core.files.tables.depth_fit import check_depth_unit, reach_of, reach_of_runs
from core.files.tables.intervals import is_not_rock
from core.study.schema import WellEntry
from core.wells.coded_beds import beds_from_codes, held_down, marks_bed_tops
from core.wells.core_runs import joined_core, joined_plugs
from core.wells.density_porosity import with_density
from core.wells.hemisphere import with_signs
from core.wells.identity import Identity
from core.wells.logged_plugs import plugs_in
from core.wells.names import name_key, same_well
from core.wells.resample import within
from core.wells.site import NO_SITE
from core.wells.splice import copied_from, overlay, splice
from core.wells.well import Curve, CurveSet, Intervals, Well

PARTS = ("tops", "survey", "walkaway", "checkshot", "vsp_attributes", "velocity_model")


def assemble(entry: WellEntry, read: Callable[[Kind, str], Contents]) -> Well:
    """The entry's well as loaded: its runs spliced and its tables attached, with nothing shifted or masked."""
    name = entry.name or ""
    # A well that the user has renamed is still matched to other files by its logs' name and UWI.
    known_as: list[Identity] = []
    notes: list[str | Note] = []
    runs: list[tuple[str, CurveSet]] = []
    reaches: list[CurveSet] = []
    parts: dict[str, Any] = {}
    cores, plugs = list[tuple[str, Intervals]](), list[tuple[str, CurveSet]]()
    site, samples = NO_SITE, dict[str, CurveSet]()
    for kind, path in entry.files():
        contents, file = read(kind, path), PurePath(path).name
        held = contents.names
        found = _own(contents, Identity(name, site), known_as)
        if not found and len(held) == 1:
            found = list(contents.wells)
            if any(each.differs_from(Identity(held[0], found[0].site)) for each in known_as):
                other = Identity(held[0], found[0].site).told_apart()
                notes.append(warning(f"{file} is for another well, '{other}', but the study gives it to '{name}'."))
            elif held[0] and (kind != "logs" or any(each.name for each in known_as)):
                notes.append(f"{file} names well '{held[0]}', and is used for '{name}' because the study says so.")
        if not found:
            absent = f"{file} has no rows for well '{name}'. {nearest(name, held)}"
            if kind == "logs":
                raise InputError(absent)
            notes.append(Note((absent,), of_several=True))
            continue
        notes += [replace(note, of_several=len(held) > 1) for note in contents.notes]
        for well in found:
            notes += well.notes
            site = well.site.filled_from(site) if kind == "head" else site.filled_from(well.site)
            parts |= {part: getattr(well, part) for part in PARTS if getattr(well, part) is not None}
            cores += [(file, well.core)] if well.core else []
            if well.plugs:
                # In a log file, a computed porosity must not pass for the plugs'.
                plugs.append((file, (plugs_in(well.plugs) if path in entry.logs else None) or well.plugs))
            samples |= well.samples
            parts["stated_positions"] = (*parts.get("stated_positions", ()), *well.stated_positions)
            if kind == "logs":
                runs.append((file, well.logs))
                reaches.append(reach_of(contents, well.logs))
                known_as.append(Identity(well.name, well.site))
            else:
                check_depth_unit(path, contents, well, reach_of_runs(reaches))
    logs, spliced = _spliced(runs)
    logs, made = with_density(logs)
    spliced += made
    if cores:
        parts["core"], overlaps = joined_core(cores)
        notes += overlaps
    if not plugs:
        plugs = [(file, logged) for file, run in runs if (logged := plugs_in(run))]
        notes += [f"{file}: {', '.join(each.curves)} were taken as core plugs." for file, each in plugs]
    if plugs:
        parts["plugs"], joining = joined_plugs(plugs)
        notes += joining
    if (core := parts.get("core")) and core.labels and not within(logs.depth_m, core.top_m[0], core.base_m[-1]).any():
        cut = any(each.depth_m[0] <= core.base_m[-1] and core.top_m[0] <= each.depth_m[-1] for each in reaches)
        advice = "The logs are cut short there." if cut else "Check its depth unit, and that it is this well's."
        span = Length(core.top_m[0]), " to ", Length(core.base_m[-1])
        notes.append(warning("The core, from ", *span, f", lies outside the logs. {advice}"))
    at_tops = [run for _, run in runs if marks_bed_tops(run)]
    if "tops" not in parts and (tops := next(filter(None, map(formations_in, [*at_tops, logs])), None)):
        parts["tops"] = tops
        notes.append("The formations were read from the logs, which name them at each depth.")
    if entry.core_curve:
        coded = _coded_curve(logs, entry.core_curve, name)
        source = next((run for run in at_tops if coded.mnemonic in run.curves), logs)
        beds = beds_from_codes(
            source, source.curves[coded.mnemonic], at_tops=source is not logs or marks_bed_tops(logs)
        )
        rock = np.array([not (coded.classes and is_not_rock(label)) for label in beds.labels], dtype=bool)
        parts["core"] = Intervals(beds.top_m[rock], beds.base_m[rock], tuple(compress(beds.labels, rock)))
        others = {key: curve for key, curve in logs.curves.items() if (copied_from(key) or [key])[0] != coded.mnemonic}
        logs = replace(logs, curves=others)
    parts |= {"site": with_signs(site), "samples": samples, "typed_elevation_m": entry.elevation_m}
    return with_photographs(Well(name, logs, notes=notes_of([*notes, *spliced]), **parts), entry, read)


def _own(contents: Contents, entry: Identity, known_as: list[Identity]) -> list[Well]:
    """Those of a file's wells that are this one: by the study's name for it, or else by its logs' name or UWI."""
    named = [well for well in contents.wells_under([name_key(entry.name)]) if same_well(well.name, entry.name)]
    if found := [well for well in named if not entry.differs_from(Identity(well.name, well.site))]:
        return found
    keys = {key for each in known_as for key in each.keys}
    others = ((well, Identity(well.name, well.site)) for well in contents.wells_under(keys))
    found = [well for well, other in others if other.keys & keys and any(each.is_same(other) for each in known_as)]
    return found if len({well.name for well in found}) == 1 else []


def _spliced(runs: list[tuple[str, CurveSet]]) -> tuple[CurveSet, list[str | Note]]:
    """The runs as one. A log with a row at each bed's top takes the others' depths, and adds none of its own."""
    beds = [(file, run) for file, run in runs if marks_bed_tops(run)]
    sampled = [(file, run) for file, run in runs if not marks_bed_tops(run)]
    logs, notes = splice(sampled or beds)
    for file, run in beds if sampled else ():
        held = held_down(run, logs.depth_m).curves
        held |= {name: overlay(logs.curves[name], curve) for name, curve in held.items() if name in logs.curves}
        logs = replace(logs, curves=logs.curves | held)
        notes.append(f"{file} has a row at the top of each bed, so each value holds down to the next row.")
    return logs, notes


def _coded_curve(logs: CurveSet, mnemonic: str, well: str) -> Curve:
    curve = logs.curves.get(mnemonic) or {key.upper(): each for key, each in logs.curves.items()}.get(mnemonic.upper())
    if curve is None:
        raise InputError(
            f"there is no curve '{mnemonic}'. {nearest(mnemonic, list(logs.curves))}", well=well, place="core_curve"
        )
    count = len(np.unique(curve.values[np.isfinite(curve.values)]))
    if count > MOST_CLASSES:
        raise InputError(
            f"{curve.mnemonic} has {count:,} different values, and a core may have "
            f"{MOST_CLASSES} classes at most. Choose a curve of lithology codes.",
            well=well,
            place="core_curve",
        )
    return curve
