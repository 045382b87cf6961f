"""Several logging runs made into one set of curves."""

from dataclasses import replace

import numpy as np

from core.prepare.reconcile import reconcile
from core.prepare.resample import holds_codes, resample
from core.wells.well import Curve, CurveSet


def splice(runs: list[tuple[str, CurveSet]]) -> tuple[CurveSet, list[str]]:
    """One set of curves from named runs. Where they overlap, the first wins."""
    if len(runs) == 1:
        return runs[0][1], []
    depth = runs[0][1].depth_m
    for _, run in runs[1:]:
        depth = np.union1d(depth, run.depth_m[(run.depth_m < depth[0] - 1e-3) | (run.depth_m > depth[-1] + 1e-3)])
    curves: dict[str, Curve] = {}
    for _, run in runs:
        for name, raw in run.curves.items():
            curve = reconcile(raw)[0]
            values = resample(run.depth_m, curve.values, depth, nearest=holds_codes(curve))
            if name in curves:
                values = np.where(np.isnan(curves[name].values), values, curves[name].values)
            curves[name] = replace(curve, values=values)
    return CurveSet(depth, curves, runs[0][1].depth_unit), []
