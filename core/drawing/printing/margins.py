"""What surrounds tracks on paper: the title, headings, the depth axis, tops' names and legends.

Lengths are millimetres, and type sizes points.
"""

import math
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.base.arrays import Floats
from core.drawing.printing.paper import Sheet, shortened, text_width, wrapped
from core.drawing.printing.track_bodies import Frame, draw_boxes
from core.drawing.shapes import Heading, Key, Keys
from core.drawing.style import GRID, MUTED
from core.drawing.tracks.track import Track

A4 = (210.0, 297.0)
MARGIN, TITLE, AXIS, GAP, TOPS = 10.0, 12.0, 11.0, 1.0, 23.0
SCALE_ROW, LEGEND_ROW, LEGEND_TITLE, SWATCH = 6.4, 4.4, 16.0, 5.6
SMALL, TINY = 7.0, 6.0
LEADER, NAME_ROW, WIDEST_WORD = 3.0, 2.4, 45.0
BACKING = {"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.3}
TOP_PEN: dict[str, Any] = {"colour": "#495057", "width": 0.4, "dashes": (6, 5)}
CONTACT_PEN: dict[str, Any] = {"colour": "#1864ab", "width": 1.0}


@dataclass(frozen=True)
class PlacedKey:
    """A legend's title, or one of its entries with its swatch."""

    x: float
    row: int
    words: str
    swatch: Key | None = None


def draw_title(sheet: Sheet, width: float, title: str, subtitle: str, corner: str = "") -> None:
    """The two lines at the top of a page this wide."""
    room = width - 2 * MARGIN
    sheet.text(MARGIN, MARGIN + 1.5, shortened(title, 13, room - text_width(corner, 8) - 4), 12, weight="bold")
    sheet.text(MARGIN + room, MARGIN + 1.5, corner, 8, ha="right")
    sheet.text(MARGIN, MARGIN + 6.8, shortened(subtitle, 8, room), 8, MUTED)


def headings_height(tracks: Iterable[Track]) -> float:
    return max(SCALE_ROW * max((len(track.heading().scales) for track in tracks), default=0), 10)


def draw_heading(frame: Frame, heading: Heading) -> None:
    """A track's header."""
    sheet, middle, right = frame.sheet, frame.left + frame.width / 2, frame.left + frame.width
    if heading.scales:
        for row, line in enumerate(reversed(heading.scales)):
            y = frame.top - 1 - SCALE_ROW * row
            words = f"{line.label} {line.unit}"
            if text_width(words, SMALL) > frame.width:
                words = shortened(line.label, SMALL, frame.width)
            sheet.text(middle, y - 4.2, words, SMALL, line.colour, ha="center", weight="bold")
            sheet.text(frame.left, y - 1.4, f"{line.scale.left:g}", TINY, line.colour)
            sheet.text(right, y - 1.4, f"{line.scale.right:g}", TINY, line.colour, ha="right")
            sheet.line([frame.left, right], [y, y], line.colour, 0.8, linestyle=":" if line.points else "-")
        return
    lines = textwrap.wrap(heading.title, 10, break_long_words=False, max_lines=2, placeholder="…") or [""]
    size = max(min(SMALL, SMALL * frame.width / max(text_width(each, SMALL) + 0.1 for each in lines)), 4.5)
    weight = "bold" if heading.strong else "normal"
    for row, each in enumerate(reversed(lines)):
        sheet.text(
            middle,
            frame.top - 5.2 - 2.7 * row,
            shortened(each, size, frame.width + GAP),
            size,
            ha="center",
            weight=weight,
        )
    sheet.text(middle, frame.top - 2.2, heading.subtitle, TINY, MUTED, ha="center")


def label_step(mm_per_value: float, scale: float) -> float:
    """A step of the axis that puts labels at least 15 mm apart, and is round once multiplied by `scale`."""
    least = 15 / mm_per_value * scale
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * n for n in (1, 2, 5, 10) if power * n >= least) / scale


def draw_axis(frame: Frame, title: str, unit: str, scale: float) -> None:
    """Labels to the left of a frame that spans all the tracks, and rules across it."""
    sheet, step = frame.sheet, label_step(frame.height / (frame.base_m - frame.top_m), scale)
    parts = 4 if f"{step * scale:e}".startswith("2") else 5
    counts = np.arange(math.ceil(frame.top_m / step * parts - 1e-6), math.floor(frame.base_m / step * parts + 1e-6) + 1)
    depth, major = counts * step / parts, counts % parts == 0
    y = frame.y(depth)
    sheet.rules((frame.left, frame.left + frame.width), (y[major], y[major]), GRID, 0.5)
    sheet.rules((frame.left - np.where(major, 1.6, 0.8), frame.left), (y, y), MUTED, 0.5)
    for at, value in zip(y[major], depth[major] * scale, strict=True):
        sheet.text(frame.left - 2.2, at, f"{round(value, 6):.10g}", SMALL, ha="right")
    sheet.text(frame.left - 2.2, frame.top - 5.2, f"{title}, {unit}", SMALL, MUTED, ha="right")


def room_for_names(names: Iterable[str]) -> float:
    """The width that `draw_top_names` needs so as to cut no word of these."""
    widths = [min(text_width(word, TINY), WIDEST_WORD) for name in set(names) for word in name.split()]
    return max(widths) + LEADER + 0.1 if widths else 0.0


def spread(wanted: Floats, heights: Floats, top: float, bottom: float) -> Floats:
    """Where each of some labels begins, in order and near where it is wanted, so that none covers another.

    >>> spread(np.array([10.0, 10, 30]), np.array([2.0, 2, 2]), 0, 31).tolist()
    [9.0, 11.0, 29.0]
    """
    above = np.cumsum(heights) - heights
    lowered, raised = np.maximum.accumulate(wanted - above), np.minimum.accumulate((wanted - above)[::-1])[::-1]
    return above + np.clip((lowered + raised) / 2, top, bottom - heights.sum())


def draw_top_names(frame: Frame, tops: Iterable[tuple[float, str]], room: float) -> None:
    """Names to the right of a frame, each tied to its value. Only if they fill its height are the closest left out."""
    right, bottom = frame.left + frame.width, frame.top + frame.height
    places = ((float(frame.y(np.array(value))), name) for value, name in sorted(tops, key=lambda top: top[0]))
    names = [(at, wrapped(name, TINY, room - LEADER)) for at, name in places if frame.top - 0.1 <= at <= bottom + 0.1]
    while len(names) > 1 and NAME_ROW * sum(len(lines) for _, lines in names) > frame.height + NAME_ROW:
        del names[int(np.diff([at for at, _ in names]).argmin()) + 1]
    wanted, heights = np.array([at for at, _ in names]), np.array([NAME_ROW * len(lines) for _, lines in names])
    for (at, lines), place in zip(names, spread(wanted, heights, frame.top + 1, bottom + 1 + NAME_ROW), strict=True):
        frame.sheet.line([right, right + 0.8, right + LEADER - 0.4], [at, at, place], MUTED, 0.4)
        for row, words in enumerate(lines):
            frame.sheet.text(right + LEADER, place + NAME_ROW * row, words, TINY, bbox=BACKING)


def flowed(legends: Sequence[Keys | None], width: float) -> list[PlacedKey]:
    """The first legend of each kind, flowed into rows on a page this wide."""
    first = {each.kind: each for each in reversed(legends) if each and each.items}
    keys: list[PlacedKey] = []
    for legend in (first[kind] for kind in sorted(first)):
        x, row = MARGIN + LEGEND_TITLE, keys[-1].row + 1 if keys else 0
        keys.append(PlacedKey(MARGIN, row, shortened(legend.title, SMALL, LEGEND_TITLE)))
        for item in legend.items:
            words = shortened(item.words, SMALL, 70)
            needed = SWATCH + 1.2 + text_width(words, SMALL)
            if x + needed > width - MARGIN:
                x, row = MARGIN + LEGEND_TITLE, row + 1
            keys.append(PlacedKey(x, row, words, item))
            x += needed + 2.5
    return keys


def stacked(legends: Sequence[Keys | None], width: float) -> list[PlacedKey]:
    """Each legend on rows of its own. Columns of facies share the first one's, since they share its colours."""
    first = {each.kind if each.kind == "facies" else each.title: each for each in reversed(legends) if each}
    keys: list[PlacedKey] = []
    for legend in reversed(first.values()):
        row = keys[-1].row + 1 if keys else 0
        keys += [replace(key, row=row + key.row) for key in flowed([legend], width)]
    return keys


def legend_height(keys: list[PlacedKey]) -> float:
    return LEGEND_ROW * (keys[-1].row + 1 if keys else 0)


def draw_legend(sheet: Sheet, keys: list[PlacedKey], top: float) -> None:
    for key in keys:
        y = top + LEGEND_ROW * (key.row + 0.5)
        if key.swatch is None:
            sheet.text(key.x, y, key.words, SMALL, MUTED)
            continue
        ends, right, swatch = (np.array([y - 1.5]), np.array([y + 1.5])), key.x + SWATCH, key.swatch
        if swatch.ground:
            draw_boxes(sheet, key.x, right, *ends, swatch.ground, "")
        draw_boxes(sheet, key.x + SWATCH * swatch.left, right, *ends, swatch.colour, swatch.pattern)
        sheet.text(right + 1.2, y, key.words, SMALL)
