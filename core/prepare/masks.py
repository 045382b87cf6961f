"""The masks that need no step: impossible values, and flat padding at the ends of a log."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Bools, Floats
from core.base.notes import Length, Note, Part, warning
from core.prepare.steps.outliers import flat_lines
from core.wells.lookup import curve_family
from core.wells.reconcile import impossible, impossible_in_plugs
from core.wells.runs import runs
from core.wells.splice import copied_from, overlay
from core.wells.well import Curve, CurveSet

SHORTEST_PADDING_M = 1.0
FEWEST_READINGS = 3
MOST_LISTED = 5


def padding(depth_m: Floats, values: Floats) -> Bools:
    """Flat lines that reach an end of the log, or a gap in it, where the tool was not yet or no longer reading.

    A log that is blocked or made of layers is flat by nature, and has none.
    """
    found = np.zeros(len(values), dtype=bool)
    known, repeated = np.isfinite(values), values[1:] == values[:-1]
    if not repeated.any():
        return found
    flat = flat_lines(depth_m, values, SHORTEST_PADDING_M)
    live = known & ~flat
    if not flat.any() or (repeated & live[1:]).sum() > 0.8 * live.sum():
        return found
    # Resampling leaves an odd value or two at the edge of padding, and they are no reading either.
    reading = np.zeros_like(live)
    for start, stop in runs(depth_m, live, np.ones(len(live) - 1, dtype=bool)):
        reading[start:stop] = stop - start >= FEWEST_READINGS
    for start, stop in runs(depth_m, known):
        rows = start + np.flatnonzero(reading[start:stop])
        for end in (slice(start, rows[0]), slice(rows[-1] + 1, stop)) if len(rows) else [slice(start, stop)]:
            found[end] = flat[end].any()
    return found if reading.any() and (flat & ~found).sum() <= live.sum() else np.zeros_like(found)


def masked_logs(logs: CurveSet) -> tuple[CurveSet, list[Note]]:
    """The logs without impossible values and padding. Where one run of a spliced curve has those, the next shows."""
    curves, counts, padded = dict(logs.curves), dict[str, int](), dict[str, int]()
    copies: dict[str, list[str]] = {}
    for name in logs.curves:
        if origin := copied_from(name):
            copies.setdefault(origin[0], []).append(name)
    for name, curve in logs.curves.items():
        family, bad = curve_family(curve), impossible(curve)
        values = np.where(bad, np.nan, curve.values) if bad.any() else curve.values
        measured = family and family.role == "rock" and not curve.classes
        flat = padding(logs.depth_m, values) if measured else np.zeros_like(bad)
        if bad.any() or flat.any():
            curves[name] = replace(curve, values=np.where(flat, np.nan, values))
        if not _is_whole_of(curve, [logs.curves[each] for each in copies.get(name, [])]):
            counts[name], padded[name] = int(bad.sum()), int(flat.sum())
    for name in copies.keys() & curves.keys() - counts.keys():
        if any(curves[each] is not logs.curves[each] for each in copies[name]):
            curves[name] = replace(logs.curves[name], values=_spliced([curves[each] for each in copies[name]]).values)
    notes = [
        Note.of(f"{what}: {', '.join(f'{count:,} of {name}' for name, count in found.items() if count)}.")
        for what, found in (
            ("Flat padding, one value repeated at an end of the log, was masked", padded),
            ("Physically impossible values were masked", counts),
        )
        if any(found.values())
    ]
    return replace(logs, curves=curves), notes


def _spliced(copies: list[Curve]) -> Curve:
    whole = copies[0]
    for later in copies[1:]:
        whole = overlay(whole, later)
    return whole


def _is_whole_of(curve: Curve, copies: list[Curve]) -> bool:
    """Whether the curve is these runs spliced. With splicing off it is the first run alone."""
    return bool(copies) and np.array_equal(_spliced(copies).values, curve.values, equal_nan=True)


def masked_plugs(plugs: CurveSet) -> tuple[CurveSet, list[Note]]:
    """The plugs without the measurements that no rock could give, and a warning that names each."""
    curves, notes = dict(plugs.curves), []
    for name, curve in plugs.curves.items():
        rows = np.flatnonzero(bad := impossible_in_plugs(curve))
        if len(rows):
            curves[name] = replace(curve, values=np.where(bad, np.nan, curve.values))
            gain, unit = (100, "%") if curve.unit == "v/v" else (1, f" {curve.unit}")
            listed: list[Part] = []
            for row in rows[:MOST_LISTED]:
                listed += [
                    ", " if listed else "",
                    f"{gain * curve.values[row]:.4g}{unit} at ",
                    Length(plugs.depth_m[row], ".2f"),
                ]
            more = f" and {len(rows) - MOST_LISTED:,} more" if len(rows) > MOST_LISTED else ""
            notes.append(warning(f"Plugs: impossible values of {name} were left out: ", *listed, f"{more}."))
    return replace(plugs, curves=curves), notes
