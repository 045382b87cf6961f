"""The VSP page's figures that are not depth tracks."""

from typing import Any

import numpy as np

from components.framework.axes import TOP_LEGEND
from components.framework.plots import Figure, axis, blank, figure, packed, scatter_trace, text
from core.base.arrays import Floats
from core.base.notes import metres_in
from core.drawing.style import ACCENT, GRID, INK, MARK, MUTED
from core.drawing.tracks.curves import Line
from core.study.schema import Scale
from core.vsp.inversion import Inversion
from core.vsp.misfit import Misfit
from core.vsp.rays import ray_path
from core.vsp.result import VspResult
from core.vsp.settings import Form
from core.vsp.slowness import FORMS
from core.vsp.zero_offset import VerticalTimes
from core.wells.seismic import Layers

RAYS = 12
INITIAL_COLOUR = "#f08c00"


def _line(name: str, x: Any, y: Any, colour: str, width: float = 1.5, **more: Any) -> dict[str, Any]:
    pen = {"color": colour, "width": width} | more.pop("line", {})
    return scatter_trace(name, packed(x), packed(y), hoverinfo="skip", line=pen) | {"name": name} | more


def _bar(title: str) -> dict[str, Any]:
    return {"title": {"text": title, "side": "right"}, "thickness": 9, "outlinewidth": 0, "tickfont": {"size": 10}}


def geometry_figure(
    offset_m: Floats, shots: tuple[str, ...], vertical_m: Floats, medium: Layers | None, per_metre: float, unit: str
) -> Figure:
    """Shots, receivers, and rays to the top and bottom receivers through the medium; with none, straight rays."""
    bottom, reach = 1.04 * vertical_m[-1], max(np.abs(offset_m).max(), 0.2 * vertical_m[-1])
    left, right = min(offset_m.min(), 0) - 0.05 * reach, max(offset_m.max(), 0) + 0.05 * reach
    traces: list[dict[str, Any]] = []
    if medium:
        held = medium.top_m < bottom
        traces.append(
            {"type": "heatmap", "meta": "Vp", "z": packed(medium.vp[held, None] * per_metre)}
            | {"colorbar": _bar(f"Vp ({unit}/s)")}
            | {
                "x": [left * per_metre, right * per_metre],
                "y": packed(np.r_[0, medium.top_m[held][1:], bottom] * per_metre),
            }
            | {
                "colorscale": [[0, "#fff9db"], [0.5, "#c3e6d6"], [1, "#6fa8dc"]],
                "hovertemplate": f"%{{z:.0f}} {unit}/s<extra></extra>",
            }
        )
    drawn = offset_m[np.unique(np.linspace(0, len(offset_m) - 1, RAYS).round().astype(int))]
    for name, depth, colour in (
        ("rays to the top receiver", vertical_m[0], MARK),
        ("to the bottom one", vertical_m[-1], "#364fc7"),
    ):
        paths = [ray_path(medium, offset, depth) if medium else ([offset, 0], [0, depth]) for offset in drawn]
        x, y = (np.concatenate([np.r_[path[n], np.nan] for path in paths]) * per_metre for n in (0, 1))
        traces.append(_line(name, x, y, colour, 0.9))
    receivers = scatter_trace("receivers", packed(0 * vertical_m), packed(vertical_m * per_metre), "markers")
    receivers["marker"] = {"symbol": "square", "size": 5, "color": INK}
    receivers["hovertemplate"] = f"Receiver at %{{y:.1f}} {unit}<extra></extra>"
    sources = scatter_trace("shots", packed(offset_m * per_metre), packed(0 * offset_m), "markers", cliponaxis=False)
    sources |= {"text": [text(shot) for shot in shots], "marker": {"symbol": "triangle-down", "size": 8, "color": INK}}
    sources["hovertemplate"] = f"Shot %{{text}} at %{{x:.0f}} {unit}<extra></extra>"
    well = _line("well", [0, 0], [0, bottom * per_metre], INK, 1)
    traces += [each | {"showlegend": False} for each in (well, receivers, sources)]
    return figure(
        traces,
        xaxis=axis(f"Offset ({unit})", range=[left * per_metre, right * per_metre], showgrid=False),
        yaxis=axis(
            f"Depth below source ({unit})",
            range=[bottom * per_metre, -0.02 * bottom * per_metre],
            tickformat="~f",
            showgrid=False,
        ),
        showlegend=bool(offset_m.any()),
        legend=TOP_LEGEND,
    )


def angle_figure(vsp: VspResult, per_metre: float, unit: str, *, detrended: bool) -> Figure:
    """Inclination by offset and depth, as picked or without its trend. Ready-made angles are shown by name."""
    nothing = np.full(len(vsp.vertical_m), np.nan)
    names = [f"INC_{shot}" for shot in vsp.gather.shots] if vsp.gather else list(vsp.detrended)
    if detrended:
        angles = np.array([vsp.detrended.get(name, nothing) for name in names])
    else:
        angles = (
            vsp.gather.inclination_deg if vsp.gather else np.array([vsp.curves.curves[name].values for name in names])
        )
    limit = float(np.nanquantile(np.abs(angles), 0.99)) or 1.0
    trace: dict[str, Any] = {"type": "heatmap", "meta": "angles", "colorbar": _bar("degrees"), "hoverongaps": False}
    trace |= {"colorscale": "RdBu", "zmin": -limit, "zmax": limit} if detrended else {"colorscale": "Viridis"}
    # Shots fired from one point are set a little apart, so that each keeps a column.
    offsets = vsp.gather and packed((vsp.gather.offset_m + 1e-3 * np.arange(len(names))) * per_metre, "f8")
    trace |= {
        "x": offsets or [text(name) for name in names],
        "y": packed(vsp.curves.depth_m * per_metre),
        "z": packed(angles.T),
    }
    where = f"offset %{{x:.0f}} {unit}" if offsets else "%{x}"
    trace["hovertemplate"] = f"%{{z:.1f}}° at %{{y:.0f}} {unit}, {where}<extra></extra>"
    across = axis(f"Offset ({unit})", showgrid=False) if offsets else axis(type="category", showgrid=False)
    return figure(
        [trace], xaxis=across, yaxis=axis(f"MD ({unit})", autorange="reversed", showgrid=False, tickformat="~f")
    )


def time_figure(times: VerticalTimes, per_metre: float, unit: str) -> Figure:
    """A checkshot's one-way vertical times against depth."""
    trace = scatter_trace("times", packed(1000 * times.time_s), packed(times.vertical_m * per_metre), "markers")
    trace |= {
        "marker": {"color": ACCENT, "size": 4},
        "hovertemplate": f"%{{x:.1f}} ms at %{{y:.1f}} {unit}<extra></extra>",
    }
    depth = axis(f"Depth below source ({unit})", autorange="reversed", tickformat="~f")
    return figure([trace], xaxis=axis("One-way time (ms)"), yaxis=depth)


def slowness_figure(inversion: Inversion, level: int, shots: tuple[str, ...], form: Form, depth_unit: str) -> Figure:
    """One window's points with the fitted curve; below, the same as a departure from an isotropic rock."""
    vp0, delta, eta = inversion.values[level]
    if np.isnan(vp0):
        return blank("This window has too few shots, or too narrow a range of angles. Choose another depth.")
    used = np.isfinite(inversion.slowness[level])
    angle, measured, sd = (
        values[level, used] for values in (inversion.angle_deg, inversion.slowness, inversion.slowness_sd)
    )
    along = np.linspace(0, min(angle.max() + 3, 88), 60)
    fitted = FORMS[form](np.radians(along), vp0, delta, eta, inversion.vs_vp[level])
    isotropic, at_points = np.cos(np.radians(along)) / vp0, np.cos(np.radians(angle)) / vp0
    names = [text(shot) for shot, kept in zip(shots, used, strict=True) if kept]

    def points(name: str, values: Floats, error: Floats, unit: str) -> dict[str, Any]:
        trace = scatter_trace(name, packed(angle), packed(values), "markers", marker={"color": ACCENT, "size": 5})
        bars = {"array": packed(error), "width": 0, "thickness": 1, "color": ACCENT}
        hover = f"Shot %{{text}}: %{{y:.2f}} {unit} at %{{x:.1f}}°<extra></extra>"
        return trace | {"name": name, "text": names, "error_y": bars, "hovertemplate": hover}

    lower: dict[str, Any] = {"yaxis": "y2", "showlegend": False}
    dashed, micro = {"dash": "4px,3px"}, 1e6 * metres_in(depth_unit)
    traces = [
        _line("isotropic", along, micro * isotropic, MUTED, 1, line=dashed),
        _line(f"{form} fit", along, micro * fitted, MARK),
        points("shots", micro * measured, micro * sd, f"µs/{depth_unit}"),
        _line("no departure", along, 0 * along, MUTED, 1, line=dashed, **lower),
        _line("fitted departure", along, 100 * (fitted / isotropic - 1), MARK, **lower),
        points("departures", 100 * (measured / at_points - 1), 100 * sd / at_points, "%") | lower,
    ]
    return figure(
        traces,
        xaxis=axis("Polarisation angle from vertical (°)", anchor="y2", range=[0, along[-1]]),
        yaxis=axis(f"Vertical slowness (µs/{depth_unit})", domain=[0.48, 1]),
        yaxis2=axis("Above isotropic (%)", domain=[0, 0.44]),
        showlegend=True,
        legend=TOP_LEGEND,
    )


def misfit_figure(misfits: dict[str, Misfit], per_metre: float, unit: str) -> Figure:
    """Each model's misfit: by shot for a walkaway, and by depth for a checkshot."""
    traces = []
    by_shot = any(len(misfit.offset_m) > 1 for misfit in misfits.values())
    for (name, misfit), colour in zip(misfits.items(), (ACCENT, INITIAL_COLOUR), strict=False):
        late_ms = 1000 * misfit.residual_s
        x, y = (misfit.offset_m, np.sqrt(np.nanmean(late_ms**2, axis=1))) if by_shot else (misfit.depth_m, late_ms[0])
        hover = f"%{{y:.2f}} ms at %{{x:.0f}} {unit}<extra></extra>"
        style: dict[str, Any] = {
            "mode": "lines+markers",
            "marker": {"size": 4},
            "hoverinfo": "all",
            "hovertemplate": hover,
        }
        traces.append(_line(name, x * per_metre, y, colour, **style))
    titles = ("Offset", "RMS misfit (ms)") if by_shot else ("MD", "Picked − model (ms)")
    times = axis(titles[1], rangemode="tozero", zeroline=True, zerolinecolor=GRID)
    return figure(
        traces, xaxis=axis(f"{titles[0]} ({unit})", tickformat="~f"), yaxis=times, showlegend=True, legend=TOP_LEGEND
    )


def blocky(label: str, unit: str, top_m: Floats, base_m: Floats, values: Floats, scale: Scale, colour: str) -> Line:
    """Layers as a stepped line, broken at their gaps."""
    depth, steps = np.column_stack([top_m + 1e-3, base_m - 1e-3]).ravel(), np.repeat(values, 2)
    gaps = 2 * (np.flatnonzero(top_m[1:] > base_m[:-1] + 1e-3) + 1)
    depth, steps = np.insert(depth, gaps, (depth[gaps - 1] + depth[gaps]) / 2), np.insert(steps, gaps, np.nan)
    return Line(label, unit, depth, steps, scale, colour, across_holes=True, thickness=1.8)
