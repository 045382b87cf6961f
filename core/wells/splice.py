"""Several logging runs made into one set of curves."""

import re
from dataclasses import replace

import numpy as np

from core.base.arrays import Floats
from core.base.notes import Note
from core.wells.families import FAMILIES, RESISTIVITIES
from core.wells.lookup import curve_family, curve_of_family, neutron_on
from core.wells.reconcile import reconcile
from core.wells.resample import SAME_DEPTH_M, holds_codes, resample
from core.wells.runs import runs, usual_step
from core.wells.units import factor_between
from core.wells.well import Curve, CurveSet

FINER = 0.98
"""A run's depths displace an earlier run's only if its step is smaller than this share of theirs."""

_RUN_COPY = re.compile(r"(.+) \(run (\d+)\)")


def run_copy(mnemonic: str, run: int) -> str:
    """The name under which a loaded well keeps one run's own values of a spliced curve."""
    return f"{mnemonic} (run {run})"


def copied_from(name: str) -> tuple[str, int] | None:
    """The spliced curve and the run that a `run_copy` name stands for; None for any other curve."""
    match = _RUN_COPY.fullmatch(name)
    return (match[1], int(match[2])) if match else None


def splice(logged: list[tuple[str, CurveSet]]) -> tuple[CurveSet, list[str | Note]]:
    """One set of curves from runs and their files' names, and notes of how it was made.

    The first run with a value at a depth gives it. Each run's own values of a spliced curve are kept beside it.
    """
    if len(logged) == 1:
        return logged[0][1], []
    depth = _common_depths([run for _, run in logged])
    parts: dict[str, list[tuple[int, Curve]]] = {}
    curves: dict[str, Curve] = {}
    notes: list[str | Note] = []
    for number, (file, raw) in enumerate(logged, start=1):
        # Units are settled run by run: once spliced, a percent run and a fraction run could not be told apart.
        run, unit_notes = reconcile(raw)
        notes += [Note.of(f"{file}: ", note) for note in unit_notes]
        placed = _on_depths(run, depth)
        if _between_samples(run.depth_m, depth):
            notes.append(f"{file} was resampled to the depths of a run with a finer or equal step.")
        continued = _continuations(CurveSet(depth, curves), placed)
        notes += [f"{file}: {own} continues {name} under that name." for own, name in continued.items()]
        by_case = {name.upper(): name for name in curves}
        for own, curve in placed.curves.items():
            name = continued.get(own, own if own in curves else by_case.get(own.upper(), own))
            if name in curves and not _alike(curves[name], curve):
                differs = (
                    "in the earlier runs' unit" if _same_measure(curves[name], curve) else "what it is in earlier runs"
                )
                notes.append(f"{file}: {own} is not {differs}, and is kept apart as {own}:{number}.")
                name = f"{own}:{number}"
            if name in curves and (matrices := _two_matrices(curves[name], curve)):
                notes.append(f"{file}: {own} was moved from a {matrices[1]} matrix to {matrices[0]}, by rule of thumb.")
                curve = replace(curve, values=neutron_on(curve, matrices[0]), matrix=curves[name].matrix)
            curve = replace(curve, mnemonic=name)
            curves[name] = overlay(curves[name], curve) if name in curves else curve
            parts.setdefault(name, []).append((number, replace(curve, description=file)))
    spliced = {
        name: each
        for name, each in parts.items()
        if not all(np.array_equal(part.values, curves[name].values, equal_nan=True) for _, part in each)
    }
    for name, each in spliced.items():
        curves |= {run_copy(name, run): replace(curve, mnemonic=run_copy(name, run)) for run, curve in each}
    if spliced:
        order = ", ".join(f"{number} {file}" for number, (file, _) in enumerate(logged, start=1))
        notes.append(f"Runs were spliced for {', '.join(spliced)}. Where they overlap the first wins: {order}.")
    return CurveSet(depth, curves, logged[0][1].depth_unit), notes


def overlay(upper: Curve, lower: Curve) -> Curve:
    """`upper` with its gaps filled from `lower`, which is on the same depths and in the same unit."""
    classes = tuple(dict.fromkeys((*upper.classes, *lower.classes)))
    filling = lower.values
    if lower.classes:
        codes = np.array([*(classes.index(label) for label in lower.classes), np.nan])
        filling = codes[np.nan_to_num(lower.values, nan=-1).astype(int)]
    return replace(upper, values=np.where(np.isnan(upper.values), filling, upper.values), classes=classes)


def _common_depths(logged: list[CurveSet]) -> Floats:
    """At each depth, the samples of the finest run that reaches it. What no run reaches stays a hole."""
    waiting, depth = [run.depth_m for run in logged if len(run.depth_m)], np.empty(0)
    while waiting:
        steps = [usual_step(each) or np.inf for each in waiting]
        chosen = next(index for index, step in enumerate(steps) if step * FINER <= min(steps))
        more = waiting.pop(chosen)
        if len(depth):
            margin = max(usual_step(depth) / 4, SAME_DEPTH_M)
            starts, stops = runs(depth).T
            above = np.searchsorted(depth[starts] - margin, more, side="right") - 1
            more = more[(above < 0) | (more > depth[stops - 1][above] + margin)]
        depth = np.union1d(depth, more)
    return depth


def _between_samples(own_m: Floats, depth_m: Floats) -> bool:
    return bool((np.abs(resample(own_m, own_m, depth_m, nearest=True) - depth_m) > SAME_DEPTH_M).any())


def _on_depths(run: CurveSet, depth_m: Floats) -> CurveSet:
    def placed(curve: Curve) -> Curve:
        return replace(curve, values=resample(run.depth_m, curve.values, depth_m, nearest=holds_codes(curve)))

    return CurveSet(depth_m, {name: placed(curve) for name, curve in run.curves.items()})


def _continuations(earlier: CurveSet, run: CurveSet) -> dict[str, str]:
    """The run's curves that carry an earlier curve on to new depths under another mnemonic, as RHOZ does RHOB."""
    found = {}
    for family in FAMILIES.values():
        if family.role in ("rock", "hole"):
            old, new = curve_of_family(earlier, family.key), curve_of_family(run, family.key)
            if old and new and _alike(old, new) and old.mnemonic not in run.curves:
                fresh = np.isnan(old.values[np.isfinite(new.values)]).mean() > 0.5
                if fresh and new.mnemonic.upper() not in map(str.upper, earlier.curves):
                    found[new.mnemonic] = old.mnemonic
    return found


def _same_measure(first: Curve, second: Curve) -> bool:
    """RM can be the mud's resistivity in one run and the rock's in the next."""
    families = {family.key for curve in (first, second) if (family := curve_family(curve))}
    return len(families) <= 1 or families <= set(RESISTIVITIES)


def _alike(first: Curve, second: Curve) -> bool:
    units = {first.unit.casefold(), second.unit.casefold()} - {""}
    same_unit = len(units) <= 1 or factor_between(first.unit, second.unit) == 1
    same_unit &= first.family != "porosity" or first.matrix == second.matrix
    return bool(first.classes) == bool(second.classes) and same_unit and _same_measure(first, second)


def _two_matrices(first: Curve, second: Curve) -> tuple[str, str] | None:
    """The matrices of two runs of neutron porosity, if they are known to differ."""
    known = first.matrix and second.matrix and first.unit == "v/v"
    return (first.matrix, second.matrix) if known and first.matrix != second.matrix else None
