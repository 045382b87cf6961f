"""Moving core, plugs, core gamma and photographs from the driller's depths to the logs'."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Floats
from core.base.notes import Length, Note, warning
from core.files.kinds import KINDS
from core.prepare.steps.settings import CoreShift
from core.wells.photos import shifted_spans
from core.wells.resample import within
from core.wells.well import CurveSet, Intervals, Well

RUN_GAP_M = 3.0
"""A longer stretch with no core separates two cored runs. Shorter ones are lost core and preserved samples."""


def shift_core(well: Well, shift_m: float, steps: list[CoreShift]) -> tuple[Well, list[Note]]:
    """The well with its core moved down by `shift_m`, and each step's interval by that step's shift instead."""
    if not shift_m and not steps:
        return well, []
    notes = [Note.of("The core was shifted by ", Length(shift_m, "+.4g"), ".")] if shift_m else []

    def shifts(depth_m: Floats) -> Floats:
        total = np.full(len(depth_m), shift_m)
        for step in steps:
            total[within(depth_m, step.top_m, step.base_m)] = step.shift_m
        return total

    def moved(samples: CurveSet) -> CurveSet:
        depth = samples.depth_m + shifts(samples.depth_m)
        order = np.argsort(depth, kind="stable")
        curves = {name: replace(curve, values=curve.values[order]) for name, curve in samples.curves.items()}
        return replace(samples, depth_m=depth[order], curves=curves)

    core, edges = well.core, [edge for step in steps for edge in (step.top_m, step.base_m) if edge is not None]
    if core is not None:
        core = _split(core, edges)
        core, lost_m = _moved_beds(core, shifts((core.top_m + core.base_m) / 2))
        if lost_m > 0.005:
            notes.append(
                warning("Shifted core runs overlap by ", Length(lost_m, ".2f"), ". The upper run was kept there.")
            )
    samples = {key: moved(each) if KINDS[key].on_core else each for key, each in well.samples.items()}
    photos = shifted_spans(well.photos, edges, shifts)
    return replace(well, core=core, plugs=well.plugs and moved(well.plugs), samples=samples, photos=photos), notes


def cored_runs(well: Well) -> list[tuple[float, float]]:
    """The top and base of each cored run, wide enough to hold the plugs and core gamma at its ends."""
    on_core = (each for key, each in well.samples.items() if KINDS[key].on_core)
    points = [part.depth_m for part in (*on_core, well.plugs) if part is not None]
    tops = np.concatenate([well.core.top_m if well.core else [], [each.top_m for each in well.photos], *points])
    bases = np.concatenate([well.core.base_m if well.core else [], [each.base_m for each in well.photos], *points])
    if not len(tops):
        return []
    order = np.argsort(tops)
    tops, bases = tops[order], np.maximum.accumulate(bases[order])
    breaks = tops[1:] - bases[:-1] > RUN_GAP_M
    ends = zip(np.floor(tops[np.r_[True, breaks]] * 10), np.floor(bases[np.r_[breaks, True]] * 10) + 1, strict=True)
    return [(float(top) / 10, float(base) / 10) for top, base in ends]


def _split(core: Intervals, edges_m: list[float]) -> Intervals:
    """The beds, cut in two wherever an edge falls inside one."""
    for edge in edges_m:
        bed = int(core.index_at(np.array([edge]))[0])
        if bed >= 0 and core.top_m[bed] < edge:
            labels = (*core.labels[: bed + 1], *core.labels[bed:])
            core = Intervals(np.insert(core.top_m, bed + 1, edge), np.insert(core.base_m, bed, edge), labels)
    return core


def _moved_beds(core: Intervals, shifts_m: Floats) -> tuple[Intervals, float]:
    """The beds after their shifts, with none over another, and the length of core that this cost."""
    order = np.argsort(core.top_m + shifts_m, kind="stable")
    top, base = (core.top_m + shifts_m)[order], (core.base_m + shifts_m)[order]
    # The run that started higher keeps its beds whole: a lower one begins where it ends.
    piece = np.cumsum(np.r_[0, np.diff(shifts_m) != 0][: len(top)])[order]
    clear, reached = top.copy(), -np.inf
    for each in dict.fromkeys(piece):
        clear[piece == each] = np.maximum(top[piece == each], reached)
        reached = max(reached, base[piece == each].max())
    kept = np.flatnonzero(clear < base)
    kept = kept[np.argsort(clear[kept], kind="stable")]
    beds = Intervals(clear[kept], base[kept], tuple(core.labels[bed] for bed in order[kept]))
    return beds, float(np.sum(np.minimum(clear, base) - top))
