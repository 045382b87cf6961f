"""A well before and after preparation: overlaid tracks, and histograms for a normalisation."""

from dataclasses import replace
from typing import Any

import numpy as np

from components.framework.plots import Figure, axis, blank, figure, text
from components.server.lab import Scene
from core.analysis.preparation import stages as preparation
from core.base.arrays import Floats
from core.base.lengths import velocity_unit
from core.base.libraries import ndimage
from core.drawing.style import ACCENT, INK, MARK, MUTED
from core.drawing.tracks.classes import Classes, spans_of
from core.drawing.tracks.core import study_rocks
from core.drawing.tracks.curves import Curves
from core.drawing.tracks.lengths import curves_in
from core.drawing.tracks.standard import core_track, line_of, log_tracks
from core.drawing.tracks.track import Track
from core.prepare.steps.outliers import is_logarithmic
from core.prepare.steps.settings import Normalise, Step
from core.study.schema import Study
from core.wells.families import FAMILIES, family_of
from core.wells.lookup import curve_family, curve_of_family, find_curve
from core.wells.runs import cells
from core.wells.splice import copied_from
from core.wells.well import Curve, Well

MOST_CURVES = 5
MOST_WELLS = 24
BINS = 50
BEFORE = "#ff922b"
RUN_COLOURS = ("#1c7ed6", "#e8590c", "#7048e8", "#0c8599")
CHANGES = {"Left out": "#ced4da", "Masked": "#ffc078", "Changed": "#a5d8ff"}
GUIDES = {"bad_hole": ("caliper", "bit", "density_correction"), "depth_shift": ("gamma",), "core_shift": ("gamma",)}
USUAL = ("gamma", "deep", "density", "neutron", "sonic")


def _changes(before: Well, after: Well) -> tuple[dict[str, Floats], Classes]:
    """The old values of each curve that differs, where it does and one sample beyond; and a column that shows where."""
    depth = before.logs.depth_m
    kept = np.isin(depth, after.logs.depth_m)
    codes, changed = np.where(kept, -1, 0), {}
    for name in filter(after.logs.curves.__contains__, before.logs.curves):
        old, new = before.logs.curves[name].values, np.full(len(depth), np.nan)
        new[kept] = after.logs.curves[name].values
        differs = (old != new) & ~(np.isnan(old) & np.isnan(new))
        codes = np.where(differs & kept & (codes != 1), np.where(np.isnan(new), 1, 2), codes)
        if differs.any():
            changed[name] = np.where(ndimage.binary_dilation(differs), old, np.nan)
    top, base = cells(depth)
    spans = [spans_of(top, base, codes == code) for code in range(len(CHANGES))]
    tops, bases = np.concatenate([each.top_m for each in spans]), np.concatenate([each.base_m for each in spans])
    order, kinds = np.argsort(tops), np.repeat(range(len(spans)), [len(each.top_m) for each in spans])
    meaning = "Orange: masked. Blue: given another value. Grey: left out of the study. Ticks mark every masked depth."
    column = Classes(
        "Effect",
        tops[order],
        bases[order],
        kinds[order],
        tuple(CHANGES),
        tuple(CHANGES.values()),
        help=meaning,
        width=0.6,
    )
    return changed, replace(column, edged=spans[1])


def _rank(curve: Curve) -> int:
    """The usual logs come first, since few tracks fit."""
    family, order = curve_family(curve), [*USUAL, *FAMILIES]
    return order.index(family.key) if family else len(order)


def _context(before: Well, step: Step | None) -> list[str]:
    """The curves that a step reads and leaves alone."""
    keys = GUIDES.get(step.kind, ()) if step else ()
    read = [curve.mnemonic for key in keys if (curve := curve_of_family(before.logs, key))]
    return [*read, *filter(None, (getattr(step, key, None) for key in ("source", "against")))]


def before_and_after(scene: Scene, before: Well, after: Well, step: Step | None) -> list[Track]:
    """The curves that changed, each drawn over its old self, beside what the step read and where it acted."""
    scales = scene.study.display.scales
    before, after = (replace(well, logs=curves_in(well.logs, scene.unit)) for well in (before, after))
    changed, effect = _changes(before, after)
    named = [*getattr(step, "curves", ()), *filter(None, [getattr(step, "curve", None)])]
    named += step.created_curves() if step else ()
    names = sorted(changed, key=lambda name: _rank(after.logs.curves[name]))
    names += [curve.mnemonic for name in named if (curve := find_curve(after.logs, name))]
    if not names or step is None:
        names += [curve.mnemonic for key in USUAL if (curve := curve_of_family(after.logs, key))]
    names = [name for name in dict.fromkeys(names or after.logs.curves) if not after.logs.curves[name].classes]
    context = log_tracks([before.logs], [name for name in _context(before, step) if name not in names], scales)
    runs = (
        curves_in(preparation.unmasked(scene.engine, scene.study, scene.well).logs, scene.unit)
        if not step or step.kind == "prefer_run"
        else None
    )
    copies = [(origin[0], curve) for key, curve in runs.curves.items() if (origin := copied_from(key))] if runs else []
    tracks: list[Track] = [*context]
    for name in names:
        if len(tracks) >= MOST_CURVES:
            break
        new = replace(line_of(after.logs, after.logs.curves[name], scales), shaded=False)
        if runs and (own := [curve for spliced, curve in copies if spliced == name][: len(RUN_COLOURS)]):
            lines = zip((line_of(runs, curve, scales) for curve in own), RUN_COLOURS, strict=False)
            tracks.append(
                Curves(tuple(replace(line, colour=colour, scale=new.scale, shaded=False) for line, colour in lines))
            )
        if name in changed:
            old = replace(new, label=f"{name} before", depth_m=before.logs.depth_m, values=changed[name], colour=BEFORE)
            tracks.append(Curves((old, replace(new, label=f"{name} after", colour=INK))))
        else:
            tracks.append(Curves((new,)))
    if before.core and after.core and not np.array_equal(before.core.top_m, after.core.top_m):
        rocks = study_rocks(scene.engine, scene.study, before.core, after.core)
        for well, when in ((before.core, "before"), (after.core, "after")):
            tracks.append(replace(core_track(well, rocks, "Core"), subtitle=when))
    return [*tracks, effect] if len(effect.codes) else tracks


def histograms(scene: Scene, study: Study, index: int, step: Normalise) -> Figure:
    """Each well's distribution before and after the normalisation at `index` of the study, under its two targets."""
    others = [name for name in study.names if name != scene.well]
    names = [*others[:: 1 + len(others) // MOST_WELLS], scene.well]
    family = family_of(step.curve, "")
    unit, factor = velocity_unit(family.unit if family else "", scene.unit)
    samples = [
        {
            name: factor
            * preparation.values_to_normalise(scene.engine, study, name, count, step.curve, step.formations)
            for name in names
        }
        for count in (index, index + 1)
    ]
    if not any(map(len, samples[0].values())):
        return blank(f"No well has values of {step.curve} there. Choose another curve or formation.")
    logarithmic = is_logarithmic(Curve(step.curve, "", np.empty(0)))

    def even(values: Floats) -> Floats:
        return np.log10(values) if logarithmic else values

    ends = [np.percentile(even(each), [0.5, 99.5]) for when in samples for each in when.values() if len(each)]
    edges = np.histogram_bin_edges(ends, BINS)
    middles = (edges[:-1] + edges[1:]) / 2
    traces: list[dict[str, Any]] = []
    for wells, when, side in zip(samples, ("before", "after"), ("y", "y2"), strict=True):
        for name, values in wells.items():
            if len(values):
                pen = {"color": ACCENT, "width": 2.2} if name == scene.well else {"color": MUTED, "width": 1}
                share = 100 * np.histogram(even(values), edges)[0] / len(values)
                traces.append(
                    {"type": "scatter", "mode": "lines", "meta": f"{name} {when}", "yaxis": side, "hoverinfo": "text"}
                    | {"x": (10**middles if logarithmic else middles).tolist(), "y": share.round(2).tolist()}
                    | {"line": pen | {"shape": "hvh"}, "text": text(name)}
                )
    pen = {"color": MARK, "width": 1, "dash": "dash"}
    targets = [
        {"type": "line", "x0": at, "x1": at, "yref": "paper", "y0": 0, "y1": 1, "line": pen}
        for at in (factor * step.low, factor * step.high)
    ]
    title = f"{step.curve} ({unit})" if unit else step.curve
    return figure(
        traces,
        xaxis=axis(title, type="log" if logarithmic else "linear", anchor="y2"),
        yaxis=axis("Before (% of samples)", domain=[0.53, 1], rangemode="tozero"),
        yaxis2=axis("After (% of samples)", domain=[0, 0.47], rangemode="tozero"),
        shapes=targets,
    )
