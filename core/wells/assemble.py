"""One well put together from the files that its entry in the study names."""

from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import PurePath

import numpy as np

from core.errors import InputError
from core.files.contents import Contents, Kind
from core.prepare.splice import splice
from core.section import nearest
from core.study import WellEntry
from core.wells.names import same_well
from core.wells.runs import cells, joined
from core.wells.well import Curve, CurveSet, Intervals, Well

PARTS = tuple(field.name for field in fields(Well) if field.name not in ("name", "logs", "notes"))


def assemble(entry: WellEntry, read: Callable[[Kind, str], Contents]) -> Well:
    """The entry's well as loaded: its runs spliced and its tables attached, with nothing shifted or masked."""
    name, notes = entry.name or "", []
    runs: list[tuple[str, CurveSet]] = []
    parts = {}
    for kind, path in entry.files():
        contents, file = read(kind, path), PurePath(path).name
        notes += contents.notes
        found = [well for well in contents.wells if len(contents.wells) == 1 or same_well(well.name, name)]
        if not found:
            raise InputError(f"{file} has no well '{name}'. {nearest(name, [well.name for well in contents.wells])}")
        for well in found:
            notes += well.notes
            if kind == "logs":
                runs.append((file, well.logs))
            parts |= {part: getattr(well, part) for part in PARTS if getattr(well, part) is not None}
    logs, spliced = splice(runs)
    if entry.core_curve:
        if entry.core_curve not in logs.curves:
            raise InputError(
                f"{name} has no curve '{entry.core_curve}'. {nearest(entry.core_curve, list(logs.curves))}"
            )
        parts["core"] = beds_from_codes(logs, logs.curves[entry.core_curve])
        logs = replace(logs, curves={key: curve for key, curve in logs.curves.items() if key != entry.core_curve})
    return Well(name, logs, notes=(*notes, *spliced), **parts)


def beds_from_codes(logs: CurveSet, curve: Curve) -> Intervals:
    """A bed for each unbroken stretch of one code. No bed spans a hole or a null."""
    codes, (top, base) = curve.values, cells(logs.depth_m)
    same = joined(logs.depth_m) & (codes[:-1] == codes[1:])
    first = np.flatnonzero(np.isfinite(codes) & ~np.r_[False, same])
    last = np.flatnonzero(np.isfinite(codes) & ~np.r_[same, False])
    labels = [curve.classes[int(code)] if curve.classes else f"{code:.12g}" for code in codes[first]]
    return Intervals(top[first], base[last], tuple(labels))
