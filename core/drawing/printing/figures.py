"""A study's figures for paper: a well's tracks, the metric curves, the biplot and the density–neutron crossplot."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch
from matplotlib.ticker import FuncFormatter, MaxNLocator

from core.analysis.field.depths import depth_axis
from core.analysis.statistics.fitted import study_components, unprojected
from core.base.arrays import Floats, Ints
from core.base.errors import InputError
from core.drawing import lithology_lines as lines
from core.drawing.clouds import thinned
from core.drawing.loadings import arrows
from core.drawing.metrics import metric_curves
from core.drawing.printing.paper import INCH_MM, shortened
from core.drawing.printing.track_sheets import WellSheet
from core.drawing.style import ACCENT, BORDER, INK, MARK, MUTED
from core.drawing.tracks.track import Group, depth_span
from core.drawing.tracks.well import facies_columns, measured_tracks
from core.engine.engine import Engine
from core.facies.legend import Legend
from core.models.scan import ScanRow
from core.models.settings import method_title
from core.study.schema import Study
from core.study.titles import title_for

WIDTH_IN = 180 / INCH_MM
MOST_POINTS = 4000
BACKING = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 1}


def well_sheet(engine: Engine, study: Study, name: str, depths: tuple[float, float] | None = None) -> WellSheet:
    """The tracks of the Interpret page between these depths, by default all that have a facies."""
    tracks = (*measured_tracks(engine, study, name), *facies_columns(engine, study, name))
    span = depth_span([Group(tracks)])
    beds = engine.facies_log(study, name).beds()
    top, base = depths or ((beds.top_m[0], beds.base_m[-1]) if len(beds.number) else span or (0, 0))
    if span is None or top >= min(base, span[1]) or base <= span[0]:
        raise InputError(f"{name} has nothing to draw at these depths. Zoom out, or add a track.")
    role = "fitted" if study.entry(name).role == "fit" else "predicted"
    title = title_for(study, [name])
    parts = [title if title != name else "", method_title(study.model), f"{role} well"]
    tops, unit = engine.prepared(study, name).tops, study.display.depth_unit
    ends = max(top, span[0]), min(base, span[1])
    return WellSheet(name, " · ".join(filter(None, parts)), tracks, tops, *ends, unit, depth_axis(engine, study, name))


def _dot(colour: str, marker: str = "o", *, filled: bool = True) -> Line2D:
    face = colour if filled else "white"
    return Line2D([], [], linestyle="", marker=marker, markersize=5, color=colour, markerfacecolor=face)


def metrics_figure(rows: Sequence[ScanRow], study: Study) -> Figure:
    """The five metrics against k, with their optima and the study's own k marked."""
    figure = Figure(figsize=(WIDTH_IN, 4.1))
    panels = figure.subplots(
        2, 3, gridspec_kw={"left": 0.075, "right": 0.985, "top": 0.93, "bottom": 0.1, "wspace": 0.33, "hspace": 0.5}
    ).ravel()
    for panel, curve in zip(panels, metric_curves(rows), strict=False):
        ks = np.array(curve.ks)
        panel.axvline(study.model.k, color=ACCENT, linewidth=4, alpha=0.2)
        panel.plot(ks, curve.values, color=INK, linewidth=0.8, marker="o", markersize=1.8)
        best, local = ks == curve.optima.best, np.isin(ks, curve.optima.local)
        panel.plot(ks[local], curve.values[local], "o", color=MARK, markerfacecolor="white", markersize=4.5)
        panel.plot(ks[best], curve.values[best], "D" if curve.best_is == "elbow" else "o", color=MARK, markersize=5.5)
        panel.text(0, 1.06, curve.title, transform=panel.transAxes, weight="bold")
        panel.set_xlabel("k", labelpad=1)
        panel.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        panel.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        panel.yaxis.set_major_formatter(FuncFormatter(_compact))
        panel.tick_params(labelsize=7, length=2)
        panel.grid(axis="y")
    keys = {
        "best": _dot(MARK),
        "elbow": _dot(MARK, "D"),
        "local optimum": _dot(MARK, filled=False),
        f"chosen, k = {study.model.k}": Line2D([], [], color=ACCENT, linewidth=4, alpha=0.2),
    }
    panels[-1].legend(list(keys.values()), list(keys), loc="upper left", frameon=False, borderaxespad=0)
    panels[-1].text(0.03, 0.02, "↑ higher is better\n↓ lower is better", color=MUTED, transform=panels[-1].transAxes)
    panels[-1].set_axis_off()
    return figure


def _compact(value: float, _: int | None = None) -> str:
    return (
        f"{value / 1e6:.4g}M" if abs(value) >= 1e6 else f"{value / 1e3:.4g}k" if abs(value) >= 1e3 else f"{value:.4g}"
    )


def _facies_cloud(points: Floats, numbers: Ints, legend: Legend, wells: Sequence[str]) -> tuple[Figure, Axes]:
    """Some of these wells' samples, coloured by their facies' `numbers`, beside the legend."""
    count, rows = len(points), thinned(numbers, MOST_POINTS)
    points, numbers = points[rows], numbers[rows]
    figure = Figure(figsize=(WIDTH_IN, 4.9))
    panel = figure.add_axes((0.075, 0.095, 0.66, 0.84))
    for facies in sorted(legend.facies, key=lambda facies: -facies.share):
        panel.plot(
            *points[numbers == facies.number].T, "o", color=facies.colour, markersize=2.6, markeredgewidth=0, alpha=0.7
        )
    panel.tick_params(labelsize=7, length=2)
    whose = shortened(wells[0], 8, 70) if len(wells) == 1 else f"{len(wells)} wells"
    panel.text(0, 1.025, f"{whose}: {len(points):,} of {count:,} samples", transform=panel.transAxes, color=MUTED)
    panel.legend(
        [_dot(facies.colour) for facies in legend.facies],
        [shortened(facies.title, 7, 40) for facies in legend.facies],
        loc="upper left",
        bbox_to_anchor=(1.01, 1),
        frameon=False,
        fontsize=7,
        handletextpad=0.1,
        labelspacing=0.45 if len(legend.facies) < 25 else 0.3,
        borderaxespad=0,
    )
    return figure, panel


def biplot_figure(engine: Engine, study: Study, names: Sequence[str], pair: Sequence[int] = (0, 1)) -> Figure:
    """Samples of these wells on two components, counted from 0, under an arrow for each feature's loadings."""
    components, features, legend = study_components(engine, study), unprojected(engine, study), engine.legend(study)
    pair = [min(number, len(components.names) - 1) for number in pair]
    wells = [features.well(name) for name in names]
    count = sum(int(well.complete.sum()) for well in wells)
    if len(components.names) < 2 or not count:
        raise InputError("A biplot needs depths with two or more curves. Add a curve, or choose another well.")
    logs = (engine.facies_log(study, name) for name in names)
    numbers = np.concatenate([log.numbers[well.complete] for log, well in zip(logs, wells, strict=True)])
    points = np.vstack([(well.matrix[well.complete] - components.mean) @ components.vectors[:, pair] for well in wells])

    figure, panel = _facies_cloud(points, numbers, legend, names)
    placed = arrows(points, numbers, components.loadings[:, pair])
    tips, limits = placed.tips, placed.limits
    panel.plot(*np.column_stack([0 * tips, tips, np.nan * tips]).reshape(-1, 2).T, color=MUTED, linewidth=0.4)
    for bundle in placed.bundles:
        (x, y), labels = tips[bundle[0]], [shortened(components.names[index], 7, 30) for index in bundle]
        words = "\n".join(labels) if len(labels) <= 3 else f"{labels[0]} +{len(labels) - 1}"
        arrow = {"arrowstyle": "-|>", "mutation_scale": 7, "shrinkA": 0, "shrinkB": 0, "linewidth": 0.9, "zorder": 3}
        panel.add_patch(FancyArrowPatch((0, 0), (x, y), color=INK, **arrow))  # type: ignore[arg-type]
        panel.text(x, y, words, size=7, weight="bold", ha="center", va="bottom" if y >= 0 else "top", bbox=BACKING)
    titles = [f"PC{number + 1} ({components.percent[number]:.0f}% of variance)" for number in pair]
    panel.set(xlim=limits[0], ylim=limits[1], xlabel=titles[0], ylabel=titles[1])
    panel.axhline(0, color=BORDER, linewidth=0.6, zorder=1)
    panel.axvline(0, color=BORDER, linewidth=0.6, zorder=1)
    return figure


def density_neutron_figure(engine: Engine, study: Study, matrix_of: str) -> Figure:
    """All the wells' samples, under lithology lines for the neutron matrix of the well `matrix_of`."""
    samples = {}
    for name in study.names:
        logs = engine.prepared(study, name).logs
        own = np.column_stack(
            [*lines.neutron_and_density(logs), engine.facies_log(study, name).numbers_at(logs.depth_m)]
        )
        if len(own := own[np.isfinite(own).all(axis=1) & (own[:, 2] > 0)]):
            samples[name] = own
    if not samples:
        raise InputError(lines.NO_CURVES)
    pooled = np.vstack(list(samples.values()))
    points, numbers = pooled[:, :2], pooled[:, 2].astype(int)
    figure, panel = _facies_cloud(points, numbers, engine.legend(study), list(samples))
    title, guides = lines.guides_for(engine.whole(study, matrix_of).logs)
    for each in guides:
        panel.plot(each.neutron, each.density, color=INK, linewidth=0.6, marker="o", markersize=2)
        place = each.neutron[-1] + (0.006 if each.anchor == "left" else -0.006), each.density[-1]
        panel.text(*place, each.name, size=7, ha=each.anchor, va="center", bbox=BACKING)
    across, down = lines.axis_ranges(points, numbers)
    panel.set(xlim=across, ylim=down, xlabel=title, ylabel=lines.DENSITY_TITLE)
    return figure
