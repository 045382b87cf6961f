"""A well's core description or plugs, from a file for each cored run."""

import re
from dataclasses import replace

import numpy as np

from core.base.arrays import Floats
from core.base.notes import Length, Note, warning
from core.wells.lookup import curve_family
from core.wells.reconcile import reconcile
from core.wells.runs import thickness_above, united
from core.wells.splice import overlay
from core.wells.well import Curve, CurveSet, Intervals, Well

SAME_RUN = 0.5
"""Two files that share more than this share of the smaller one are versions of one run, and not two runs."""

_VERTICAL = re.compile(r"C?KV.*|K?(?:LOG|PERM)[VZ]|KVERT", re.IGNORECASE)


def _shared_m(first: Intervals, second: Intervals) -> float:
    if not first.labels or not second.labels:
        return 0.0
    thickness = first.base_m - first.top_m
    above = (thickness_above(first.top_m, first.base_m, thickness, edge) for edge in (second.base_m, second.top_m))
    return float(np.subtract(*above).sum())


def same_core_run(one: Well, other: Well) -> bool:
    """Whether two files' descriptions are mostly of the same rock."""
    if (first := one.core) is None or (second := other.core) is None:
        return False
    return _shared_m(first, second) > SAME_RUN * min((each.base_m - each.top_m).sum() for each in (first, second))


def _measures(plugs: CurveSet) -> set[tuple[str, bool]]:
    return {_measure(curve) for curve in plugs.curves.values() if _measure(curve)[0]}


def _measure(curve: Curve) -> tuple[str, bool]:
    """What a column of plugs measures, if that is known: its family, and whether it is a vertical permeability."""
    family = curve_family(curve)
    return family.key if family and family.role != "other" else "", bool(_VERTICAL.fullmatch(curve.mnemonic))


def same_plug_run(one: Well, other: Well) -> bool:
    """Whether two files' plugs measure some of the same things at mostly the same depths."""
    if (first := one.plugs) is None or (second := other.plugs) is None:
        return False
    if _measures(first) and _measures(second) and not _measures(first) & _measures(second):
        return False
    # A table of the first and third runs spans the second without holding any of it.
    near = [
        np.mean(np.abs(ours[:, None] - theirs[:: 1 + len(theirs) // 2000]).min(axis=1) < 1)
        for ours, theirs in ((first.depth_m[:2000], second.depth_m), (second.depth_m[:2000], first.depth_m))
    ]
    return bool(max(near) > SAME_RUN)


def _outside(top: float, base: float, taken: tuple[Floats, Floats]) -> list[tuple[float, float]]:
    """The parts of an interval that lie outside some sorted others."""
    inside = (taken[0] < base) & (taken[1] > top)
    pieces = zip([top, *taken[1][inside]], [*taken[0][inside], base], strict=True)
    return [(upper, lower) for upper, lower in pieces if lower - upper > 1e-6]


def joined_core(runs: list[tuple[str, Intervals]]) -> tuple[Intervals, list[Note]]:
    """One description from several files' own. Where they overlap the first counts, and a rock keeps one spelling."""
    core, notes = runs[0][1], []
    for file, run in runs[1:]:
        if (shared := _shared_m(core, run)) > 0.011:
            said = (
                f"{file} describes ",
                Length(shared, ".2f"),
                " of core that an earlier file does. The earlier counts.",
            )
            notes.append(warning(*said))
        spelled = {label.casefold(): label for label in core.labels if len(label) > 2}
        taken = united(core.top_m, core.base_m)
        beds = list(zip(core.top_m, core.base_m, core.labels, strict=True))
        for top, base, label in zip(run.top_m, run.base_m, run.labels, strict=True):
            beds += [(*piece, spelled.get(label.casefold(), label)) for piece in _outside(top, base, taken)]
        beds.sort()
        tops, bases = (np.array([bed[edge] for bed in beds], dtype=float) for edge in (0, 1))
        core = Intervals(tops, bases, tuple(bed[2] for bed in beds))
    return core, notes


def _plug_keys(depth_m: Floats) -> list[tuple[float, int]]:
    """Each plug's depth to a millimetre, and how many at that depth come before it."""
    depth = depth_m.round(3)
    return list(zip(depth.tolist(), (np.arange(len(depth)) - np.searchsorted(depth, depth)).tolist(), strict=True))


def _earlier_name(curve: Curve, earlier: dict[str, Curve], run: CurveSet) -> str:
    """The name under which earlier files have this measurement, or else its own."""
    named = next((name for name in earlier if name.casefold() == curve.mnemonic.casefold()), None)
    lacking = [name for name, each in earlier.items() if _measure(each) == _measure(curve) and name not in run.curves]
    new = [name for name, each in run.curves.items() if _measure(each) == _measure(curve) and name not in earlier]
    return named or (lacking[0] if _measure(curve)[0] and len(lacking) == len(new) == 1 else curve.mnemonic)


def joined_plugs(runs: list[tuple[str, CurveSet]]) -> tuple[CurveSet, list[Note]]:
    """One table of plugs from several files' own. Rows of two files at one depth are one plug, and the first counts."""
    if len(runs) == 1:
        return runs[0][1], []
    keys = sorted({key for _, run in runs for key in _plug_keys(run.depth_m)})
    row_of, depth = {key: row for row, key in enumerate(keys)}, np.empty(len(keys))
    curves, notes = dict[str, Curve](), list[Note]()
    for number, (file, given) in enumerate(runs, 1):
        # Once they are joined, a file in percent and a file in fractions could not be told apart.
        run, converted = reconcile(given)
        notes += [Note.of(f"{file}: ", note) for note in converted]
        rows = [row_of[key] for key in _plug_keys(run.depth_m)]
        depth[rows], earlier = run.depth_m, dict(curves)
        for curve in run.curves.values():
            name, values = _earlier_name(curve, earlier, run), np.full(len(keys), np.nan)
            values[rows] = curve.values
            if (old := curves.get(name)) and (old.unit != curve.unit or bool(old.classes) != bool(curve.classes)):
                name, old = f"{curve.mnemonic}:{number}", None
                notes.append(Note.of(f"{file}: {curve.mnemonic} is unlike the earlier files', and is kept as {name}."))
            elif old and not old.classes and (differing := int((np.abs(old.values - values) > 1e-9).sum())):
                said = f"{file}: {name} differs from an earlier file's at {differing:,} of its depths."
                notes.append(warning(f"{said} The earlier counts."))
            placed = replace(curve, mnemonic=name, values=values)
            curves[name] = overlay(old, placed) if old else placed
    return CurveSet(depth, curves, runs[0][1].depth_unit), notes
