"""The section on paper, with the vertical proportion curve of its zone."""

from dataclasses import replace

import numpy as np
from matplotlib.figure import Figure
from matplotlib.path import Path

from core.analysis.field.proportions import ProportionCurve, section_proportions
from core.base.errors import InputError
from core.drawing.correlation import TRACK_GAP, correlate, group_extents
from core.drawing.placing import CLIMBS, Placing
from core.drawing.printing import margins
from core.drawing.printing.margins import A4, AXIS, MARGIN, SMALL, TINY, TITLE, TOP_PEN
from core.drawing.printing.paper import Sheet, rectangles, shortened
from core.drawing.printing.track_bodies import Frame, draw_body
from core.drawing.shapes import Key, Keys
from core.drawing.style import BORDER, MUTED
from core.drawing.tracks.section import Section, study_section
from core.drawing.tracks.track import depth_span
from core.engine.engine import Engine
from core.facies.legend import Legend
from core.models.settings import method_title
from core.study.schema import Study
from core.wells.depth_axis import MEASURED, Range

# Lengths are millimetres.
NAMES, CURVE, WELL_TITLE, REMARK = 27.0, 30.0, 5.0, 4.0
NARROWEST, WIDEST = 6.0, 16.0


def _proportions(frame: Frame, curve: ProportionCurve, legend: Legend) -> None:
    sheet, middle, right = frame.sheet, frame.left + frame.width / 2, frame.left + frame.width
    edges = frame.y(np.linspace(frame.top_m, frame.base_m, len(curve.shares) + 1))
    reached = frame.x(np.cumsum(np.nan_to_num(curve.shares), axis=1))
    steps = np.repeat(edges, 2)[1:-1]
    for facies, ends in reversed(list(zip(legend.facies, reached.T, strict=True))):
        x, y = np.r_[frame.left, np.repeat(ends, 2), frame.left], np.r_[edges[0], steps, edges[-1]]
        sheet.fill(Path(np.column_stack([x, y])), facies.colour)
    sheet.fill(rectangles(frame.left, right, edges[0], edges[-1]), "none", edgecolor=BORDER, linewidth=0.5)
    sheet.text(middle, frame.top - 11, "Proportions", SMALL, ha="center", weight="bold")
    sheet.text(middle, frame.top - 8, f"{curve.counted}, top to base", TINY, MUTED, ha="center")
    sheet.text(frame.left, frame.top - 2, "0", TINY, MUTED)
    sheet.text(right, frame.top - 2, "100%", TINY, MUTED, ha="right")


def _with_room_for_names(section: Section, values: Range, free: float) -> tuple[Section, float, float]:
    """The section with gaps that hold its tops' names, the width of a track, and that of the names at its right.

    It fills the `free` width if its tracks can stay wide enough, and otherwise needs a wider sheet.
    """
    *inner, last = groups = section.groups
    named = correlate(groups, MEASURED, {}).named_within(values, groups)
    least = margins.room_for_names(line.name for line in named if line.group < len(inner))
    margin = max(NAMES, margins.room_for_names(line.name for line in named if line.group == len(inner)))
    for per_width in np.linspace(WIDEST, NARROWEST, 101).tolist():
        groups = (*(replace(each, gap=max(each.gap, least / per_width)) for each in inner), last)
        if per_width * group_extents(groups)[-1][1] + margin <= free:
            break
    return replace(section, groups=groups), per_width, margin


def _wells(whole: Frame, section: Section, per_width: float, margin: float) -> None:
    """The zones between the wells, each well's tracks, and the tops over both."""
    sheet, groups = whole.sheet, section.groups
    tops, extents = correlate(groups, MEASURED, section.zones), whole.left + per_width * np.array(group_extents(groups))
    box, heads = (whole.left, whole.top, whole.width, whole.height), MARGIN + TITLE + 2
    sheet.clip = box
    for fill in tops.fills:
        sheet.fill(
            Path(np.column_stack([whole.left + per_width * np.array(fill.x), whole.y(np.array(fill.y))])), fill.colour
        )
    sheet.clip = None
    for group, (left, right) in zip(groups, extents, strict=True):
        title = shortened(group.title, 8, right - left + per_width * min(each.gap for each in groups))
        sheet.text((left + right) / 2, heads, title, 8, ha="center", weight="bold")
        sheet.line([left, right], [heads + 2.2] * 2, BORDER, 0.5)
        sheet.text(right + per_width * group.gap / 2, whole.top - 2, group.gap_title, TINY, MUTED, ha="center")
        for track in group.tracks:
            frame = Frame(sheet, left, per_width * track.width, whole.top, whole.height, whole.top_m, whole.base_m)
            margins.draw_heading(frame, track.heading())
            draw_body(frame, track, Placing(group.axis or MEASURED, group.span() or (0, 1)))
            left += per_width * (track.width + TRACK_GAP)
    start, end, first, last = np.reshape(tops.segments(extents.tolist()), (-1, 4)).T
    sheet.clip = box
    sheet.rules((start, end), (whole.y(first), whole.y(last)), **TOP_PEN)
    sheet.clip = None
    named = tops.named_within((whole.top_m, whole.base_m), groups)
    for number, (group, (_, right)) in enumerate(zip(groups, extents, strict=True)):
        room = margin if number == len(groups) - 1 else per_width * group.gap
        frame = Frame(sheet, right, 0, whole.top, whole.height, whole.top_m, whole.base_m)
        margins.draw_top_names(frame, [(line.y, line.name) for line in named if line.group == number], room)


def section_figure(engine: Engine, study: Study, zooms: dict[str, Range] | None = None) -> Figure:
    """The section as the Field page shows it, on A4 or, for many wells, a wider sheet. `zooms` are by view."""
    section, legend, unit = study_section(engine, study), engine.legend(study), study.display.depth_unit
    groups, span = section.groups, depth_span(section.groups)
    if span is None:
        raise InputError("None of the wells on show has anything to draw. Choose other wells, or another top.")
    top, base = (zooms or {}).get(section.view) or section.home or span
    curve, axis = section_proportions(engine, study), groups[0].axis or MEASURED
    fixed = 2 * MARGIN + AXIS + (CURVE + 3 if curve and curve.wells else 0)
    section, per_width, margin = _with_room_for_names(section, (top, base), A4[1] - fixed)
    widths = group_extents(section.groups)[-1][1]
    page = max(A4[1], fixed + per_width * widths + margin)

    legends = [
        track.legend(*own.depths_within((top, base), group.span() or (0, 1)))
        for group in groups
        for track in group.tracks
        if (own := group.axis)
    ]
    rocks = {key: None for each in legends if each and each.kind == "rocks" for key in each.items}
    flags = {key: None for each in legends if each and each.kind == "flags" for key in each.items}
    fills = {
        fill.name for fill in correlate(groups, axis, section.zones).fills if max(fill.y) > top and min(fill.y) < base
    }
    zones = tuple(Key(name, colour) for name, colour in section.zones.items() if name in fills)
    facies = tuple(Key(each.title, each.colour) for each in legend.facies)
    keys = margins.flowed(
        [
            Keys("facies", "Facies", facies),
            Keys("rocks", "Lithology", tuple(rocks)),
            Keys("flags", "Flags, legs", tuple(flags)),
            Keys("zones", "Zones", zones),
        ],
        page,
    )
    climbs = any(Placing(group.axis or MEASURED, group.span() or (0, 1)).doubles_back for group in groups)
    remarks = [*section.captions, *section.remarks, *([CLIMBS] if climbs else [])]

    above = MARGIN + TITLE + WELL_TITLE + margins.headings_height(track for group in groups for track in group.tracks)
    below = 3 + margins.legend_height(keys) + REMARK * len(remarks) + MARGIN
    height = max(A4[0] - above - below, 100)
    sheet = Sheet(page, above + height + below)
    parts = study.title, method_title(study.model), section.part, section.datum and f"flattened on {section.datum}"
    title = f"Well section: {section.zone}" if section.zone else "Well section"
    margins.draw_title(sheet, page, title, " · ".join(filter(None, parts)))
    whole = Frame(sheet, MARGIN + AXIS, per_width * widths, above, height, top, base)
    margins.draw_axis(whole, f"Δ{axis.title}" if section.datum else axis.title, axis.unit(unit), axis.scale(unit))
    _wells(whole, section, per_width, margin)
    if curve and curve.wells:
        _proportions(Frame(sheet, page - MARGIN - CURVE, CURVE, above, height, 0, 1), curve, legend)
    margins.draw_legend(sheet, keys, above + height + 3)
    for row, words in enumerate(remarks):
        y = above + height + 3 + margins.legend_height(keys) + REMARK * (row + 0.5)
        sheet.text(MARGIN, y, shortened(words, SMALL, page - 2 * MARGIN), SMALL, MUTED)
    return sheet.figure
