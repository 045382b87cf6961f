"""Depth tracks as one figure.

All tracks lie side by side on a single pair of axes, so zoom is shared by construction. `assets/plots/tracks.js` paints
them on one canvas, and lays the headers, tops' names and hover over it as HTML.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.base.cache import recent
from core.base.notes import metres_in
from core.drawing.correlation import TRACK_GAP, Correlation, correlate, group_extents
from core.drawing.geometry import depth_bins
from core.drawing.placing import CLIMBS, Placing
from core.drawing.screen.figures import Figure, blank, packed
from core.drawing.screen.traces import Place, Trace, header_of, reading_of, rules, trace_of
from core.drawing.style import BORDER, MUTED
from core.drawing.tracks.track import Group, Track, View, depth_span
from core.wells.depth_axis import MEASURED, DepthAxis, Range

BEYOND_M = 500.0
"""How far past its tracks a script can turn a well's axis into measured depth."""

MOST_STATIONS = 2000
KEPT_TRACKS = 128


def _room_for_names(group: Group) -> float:
    """Where tops' names end, from the group's left: at the right of a logarithmic track, which is mostly empty."""
    roomy = (
        n for n, track in enumerate(group.tracks) if any(row.scale.logarithmic for row in track.heading().scales[:1])
    )
    return sum(track.width + TRACK_GAP for track in group.tracks[: next(roomy, 0) + 1]) - TRACK_GAP


def _top_lines(tops: Correlation, extents: list[Range], scale: float) -> Trace:
    """Dashed lines across each group, and on to the same top in the next."""
    ends = tops.segments(extents)
    x = packed([(start, end, np.nan) for start, end, _, _ in ends])
    y = packed([(start * scale, end * scale, np.nan) for _, _, start, end in ends])
    return {"painted": "line", "meta": "tops", "x": x, "y": y, "colour": MUTED, "width": 0.7, "dash": [4, 3]}


def _zone_fills(tops: Correlation, scale: float) -> list[Trace]:
    return [
        {"painted": "zone", "meta": fill.name, "colour": fill.colour, "x": fill.x, "y": [y * scale for y in fill.y]}
        for fill in tops.fills
    ]


def _axis_table(placing: Placing, scale: float) -> dict[str, Any]:
    """What `assets/plots/depths.js` turns the axis into measured depth by, and back."""
    axis, (top, base) = placing.axis, placing.span_m
    depth = axis.stations(top - BEYOND_M, base + BEYOND_M)
    depth = np.union1d(depth[:: -(-len(depth) // MOST_STATIONS)], [top, base, depth[-1]])
    table = {"depth": packed(depth), "shown": packed(axis.shown(depth) * scale)}
    return {"table": table if axis.reference != "md" or axis.datum else None, "shift": -axis.datum * scale}


@recent(KEPT_TRACKS)
def drawn_track(
    track: Track, view: View, place: Place, axis: DepthAxis, span_m: Range, per_metre: float
) -> tuple[list[Trace], dict[str, Any], list[float], list[float]]:
    """A track's traces, header, grid lines and borders. They are cached, so callers must not change them."""
    drawing, left = track.draw(view), place.left
    traces = [*filter(None, (trace_of(place, shape) for shape in Placing(axis, span_m).place(drawing.shapes)))]
    header = header_of(track.heading(), track.legend(*view.bins[[0, -1]]))
    readings = [reading_of(replace(place, scale=per_metre), each, view) for each in drawing.readings]
    header |= {"left": left, "width": track.width, "readings": readings}
    grid = [left + track.width * position for position in drawing.grid]
    return traces, header, grid, [left, left + track.width] if drawing.framed else []


def depth_figure(
    groups: Sequence[Group],
    *,
    view: str,
    unit: str = "m",
    axis: DepthAxis = MEASURED,
    zoom: dict[str, Any] | None = None,
    home: Range | None = None,
    zones: Mapping[str, str] | None = None,
    whole: bool = False,
) -> Figure:
    """The figure for a `plot` box.

    Parameters
    ----------
    view
        Figures with the same view share their zoom, on every page. For one well it is the well's name.
    axis
        What one well's measured depths are shown as. The zoom and `home` stay in measured depth, unless the groups
        have axes of their own: then they are values of those.
    zoom
        The value of `zoom_input`. Detail is finest there.
    home
        The depths shown until the user zooms; by default, all.
    zones
        The colours with which formations are filled between the groups.
    whole
        Whether to draw every sample, for a page that cannot ask for finer detail.
    """
    span = depth_span(groups)
    if span is None:
        return blank("There is nothing to draw in this depth interval. Widen it, or add a track.")
    home = home or span
    window = (zoom["top_m"], zoom["base_m"]) if zoom and zoom.get("view") == view else home
    section, shown = groups[0].axis is not None, groups[0].axis or axis
    scale, per_metre, extents = shown.scale(unit), 1 / metres_in(unit), group_extents(groups)

    traces, tracks, titles, grid, borders = list[Trace](), [], [], list[float](), list[float]()
    remarks = [axis.remark]
    for number, (group, (left, right)) in enumerate(zip(groups, extents, strict=True)):
        placing = Placing(group.axis, group.span() or (0, 1)) if group.axis else Placing(axis, span)
        finest = placing.axis.depths_within(window, placing.span_m) if section else window
        own = View(depth_bins(placing.span_m, finest), whole)
        about = {"title": group.title, "left": left, "width": right - left, "gap": group.gap, "apart": group.gap_title}
        titles.append(about | {"span": placing.span_m} | _axis_table(placing, scale))
        remarks += [CLIMBS] if placing.doubles_back else []
        for track in group.tracks:
            place = Place(left, track.width, scale)
            shapes, header, upright, frame = drawn_track(track, own, place, placing.axis, placing.span_m, per_metre)
            traces += shapes
            tracks.append(header | {"group": number})
            grid += upright
            borders += frame
            left += track.width + TRACK_GAP

    tops, ends = correlate(groups, axis, zones or {}), np.array(span if section else axis.extent(*span)) * scale
    lines: list[dict[str, Any]] = [
        {"name": line.name, "depth": line.y * scale, "depth_m": line.depth_m, "base": line.base, "group": line.group}
        | {"x": extents[line.group][0] + _room_for_names(groups[line.group]), "run": number}
        for number, run in enumerate(tops.runs)
        for line in run
    ]
    behind = [rules(grid, ends), rules(borders, ends, BORDER), *_zone_fills(tops, scale)]
    depth: dict[str, Any] = {"view": view, "span": span, "home": home, "window": window}
    depth |= {"perMetre": per_metre, "unit": unit}
    depth |= {"section": section, "reference": shown.reference, "scale": scale, "axisUnit": shown.unit(unit)}
    depth |= {"remark": " ".join(dict.fromkeys(filter(None, remarks))), "flattened": bool(shown.datum)}
    depth |= {"across": [-0.02, extents[-1][1] + 0.02], "tracks": tracks, "groups": titles}
    depth |= {"tops": sorted(lines, key=lambda line: (line["group"], line["depth"], -line["base"]))}
    return {"data": [*behind, *traces, _top_lines(tops, extents, scale)], "depth": depth}
