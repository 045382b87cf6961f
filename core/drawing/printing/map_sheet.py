"""The map of wells on paper. Lengths are millimetres."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from core.base.arrays import Floats
from core.base.errors import InputError
from core.drawing.map_layout import Medium, Symbol, lay_out, scale_bar
from core.drawing.printing import margins
from core.drawing.printing.margins import A4, MARGIN, SMALL, TINY, TITLE
from core.drawing.printing.paper import Sheet, rectangles, shortened, text_width
from core.drawing.shapes import Key, Keys
from core.drawing.style import ACCENT, BORDER, GRID, INK, MUTED
from core.drawing.well_map import MapValues, WellMap, map_limits, study_map
from core.engine.engine import Engine
from core.models.settings import method_title
from core.study.schema import Study
from core.wells.depth_axis import Range

LEFT, FOOT, ROW = MARGIN + 17, 11.0, 4.4
TEXT_HEIGHT, LONGEST_NAME = 2.6, 40.0


def _slice(centre: Floats, radius: float, first: float = 0, last: float = 1) -> Path:
    """A disc, or its slice between two shares of a turn clockwise from the top."""
    angles = 2 * np.pi * np.linspace(first, last, int(40 * (last - first)) + 2)
    rim = centre + radius * np.column_stack([np.sin(angles), -np.cos(angles)])
    return Path(np.vstack([rim, centre, rim[0]] if last - first < 1 else [rim, rim[0]]), closed=True)


def _marks(sheet: Sheet, points: Floats, colour: str, marker: str) -> None:
    sheet.line(points[:, 0], points[:, 1], colour, 0, linestyle="", marker=marker, markersize=1.8, markeredgewidth=0)


def _symbols(sheet: Sheet, symbols: list[Symbol], spots: Floats, fitted: list[bool]) -> None:
    centres, slices = spots + [each.shift for each in symbols], defaultdict(list)
    if any(each.side for each in symbols):
        sheet.rules((spots[:, 0], centres[:, 0]), (spots[:, 1], centres[:, 1]), MUTED, 0.4)
        _marks(sheet, spots, INK, "o")
    for each, centre, bold in zip(symbols, centres, fitted, strict=True):
        for (colour, share), end in zip(each.slices, np.cumsum([share for _, share in each.slices]), strict=True):
            slices[colour].append(_slice(centre, each.radius, end - share, end))
        if each.side:
            style = {"ha": "left" if each.side > 0 else "right", "weight": "bold" if bold else "normal"}
            sheet.text(centre[0] + each.side * (each.radius + 0.8), centre[1], each.label, TINY, INK, **style)
    for colour, outlines in slices.items():
        sheet.fill(Path.make_compound_path(*outlines), colour)
    rims = Path.make_compound_path(*(_slice(at, each.radius) for at, each in zip(centres, symbols, strict=True)))
    sheet.fill(rims, "none", edgecolor=INK, linewidth=0.4 if max(each.radius for each in symbols) > 1 else 0.1)


def _colour_key(sheet: Sheet, values: MapValues, y: float) -> None:
    left = MARGIN + text_width(values.title, SMALL) + 14
    sheet.text(MARGIN, y, values.title, SMALL, MUTED)
    if np.isnan(values.values).all():
        sheet.text(left - 10, y, "No well has a value in this zone.", SMALL)
        return
    for step, colour in enumerate(MapValues("", np.linspace(*values.limits, 40), 0).colours()):
        sheet.fill(rectangles(left + step, left + 40, y - 1.5, y + 1.5), colour)
    sheet.text(left - 1, y, values.words(values.limits[0]), SMALL, ha="right")
    sheet.text(left + 41, y, values.words(values.limits[1]), SMALL)


def _frame(sheet: Sheet, drawn: WellMap, box: Floats, corner: Floats, scale: float) -> None:
    """The grid and its labels, the scale bar and the north arrow. `corner` is the coordinates at the lower left."""
    (left, top), (right, low) = box
    for side, ends in enumerate(np.array([corner, corner + (box[1] - box[0]) / scale]).T):
        ticks = np.array(MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(*ends))
        for tick in ticks[(ticks >= ends[0]) & (ticks <= ends[1])]:
            along = (tick - ends[0]) * scale
            if side:
                sheet.line([left, right], [low - along] * 2, GRID, 0.5)
                sheet.text(left - 1, low - along, f"{tick + 0:.10g}", TINY, ha="right")
            else:
                sheet.line([left + along] * 2, [top, low], GRID, 0.5)
                sheet.text(left + along, low + 2.5, f"{tick + 0:.10g}", TINY, ha="center")
    sheet.fill(rectangles(left, right, top, low), "none", edgecolor=BORDER, linewidth=0.6)
    sheet.text((left + right) / 2, low + 6.5, drawn.axis_titles[0], SMALL, MUTED, ha="center")
    sheet.text(
        MARGIN + 1,
        (top + low) / 2,
        drawn.axis_titles[1],
        SMALL,
        MUTED,
        ha="center",
        rotation=90,
        rotation_mode="anchor",
    )
    length, title = scale_bar((right - left) / scale, drawn.unit)
    sheet.line(left + 4 + length * scale * np.array([0, 0, 1, 1]), low - np.array([5.2, 4, 4, 5.2]), INK, 1)
    sheet.text(left + 5.2, low - 6.2, title, SMALL)
    sheet.text(right - 3, top + 4, "↑ N", 9, ha="right")


def map_figure(
    engine: Engine, study: Study, zooms: dict[str, Range] | None = None, page: tuple[float, float] | None = None
) -> Figure:
    """The map as the Field page shows it. `zooms` are by view. The `page`, in millimetres, is by default A4."""
    drawn = study_map(engine, study)
    if drawn is None:
        raise InputError("No well has a location. Drop a table of well heads: well, x, y or well, latitude, longitude.")
    zoomed = [(zooms or {}).get(f"map {side}: {drawn.view}") for side in "xy"]
    limits = np.array(zoomed).T if all(zoomed) else map_limits(drawn)
    size = limits[1] - limits[0]
    width, height = page or (A4 if size[1] > size[0] else A4[::-1])
    facies = Keys("facies", "Facies", tuple(Key(each.title, each.colour) for each in drawn.facies))
    keys = [] if drawn.values else margins.flowed([facies], width)
    remarks = [*drawn.captions, *drawn.remarks]
    if len(study.fitted) < len(study.wells):
        remarks.append("Wells in bold were fitted, and the others predicted.")
    key_height = margins.legend_height(keys) or ROW
    box = np.array([[LEFT, MARGIN + TITLE], [width - MARGIN, height - MARGIN - FOOT - key_height - ROW * len(remarks)]])
    scale = float(((box[1] - box[0]) / size).min())
    corner = limits.mean(axis=0) - (box[1] - box[0]) / scale / 2

    def on_paper(points: Floats) -> Floats:
        return (points - corner) * (scale, -scale) + (box[0, 0], box[1, 1])

    sheet, spots = Sheet(width, height), on_paper(drawn.places)
    title = f"Map: {drawn.zone}" if drawn.zone else "Map"
    margins.draw_title(sheet, width, title, " · ".join(filter(None, (study.title, method_title(study.model)))))
    _frame(sheet, drawn, box, corner, scale)
    sheet.clip = (*box[0], *(box[1] - box[0]))
    if traces := [on_paper(trace) for trace in drawn.traces if len(trace)]:
        x, y = np.vstack([np.vstack([trace, [np.nan] * 2]) for trace in traces]).T
        sheet.line(x, y, MUTED, 0.8)
        _marks(sheet, np.array([trace[0] for trace in traces]), MUTED, "s")
    sheet.line(spots[drawn.route, 0], spots[drawn.route, 1], ACCENT, 1.2)
    medium = Medium(tuple(box[1] - box[0]), TEXT_HEIGHT, lambda label: 1.08 * text_width(label, TINY))
    named = replace(drawn, names=[shortened(name, TINY, LONGEST_NAME) for name in drawn.names])
    symbols = lay_out(named, np.array([corner, corner + (box[1] - box[0]) / scale]), medium)
    _symbols(sheet, symbols, spots, [study.wells[row].role == "fit" for row in drawn.rows])
    sheet.clip = None
    below = box[1, 1] + FOOT
    margins.draw_legend(sheet, keys, below)
    if drawn.values:
        _colour_key(sheet, drawn.values, below + ROW / 2)
    for row, words in enumerate(remarks):
        sheet.text(
            MARGIN, below + key_height + ROW * (row + 0.5), shortened(words, SMALL, width - 2 * MARGIN), SMALL, MUTED
        )
    return sheet.figure
