"""A track's shapes on paper."""

import re
from dataclasses import dataclass

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.image import BboxImage
from matplotlib.path import Path
from matplotlib.transforms import Bbox, TransformedBbox

from core.base.arrays import Floats
from core.drawing.placing import Placing
from core.drawing.printing.paper import Sheet, rectangles
from core.drawing.rocks import PATTERNS, TILE
from core.drawing.shapes import Area, Boxes, Dots, Picture, Shape, Stripes, Stroke
from core.drawing.style import BORDER, GRID
from core.drawing.tracks.track import Track, View
from core.wells.depth_axis import MEASURED

FINEST_MM = 0.15
TILE_MM = 2.8


@dataclass(frozen=True)
class Frame:
    """A track's place on a sheet, in millimetres, and the values of the depth axis at its top and base."""

    sheet: Sheet
    left: float
    width: float
    top: float
    height: float
    top_m: float
    base_m: float

    def x(self, position: Floats) -> Floats:
        return self.left + self.width * position

    def y(self, depth_m: Floats) -> Floats:
        return self.top + self.height * (depth_m - self.top_m) / (self.base_m - self.top_m)


def _tile(kind: str) -> Path:
    """A rock's pattern, from the few SVG commands that it is written in, in millimetres."""
    outlines: list[list[Floats]] = []
    for command, numbers in re.findall(r"([Mhvl])([-\d.,]+)", PATTERNS[kind]):
        step = [float(number) for number in numbers.split(",")]
        if command == "M":
            outlines.append([np.array(step)])
        else:
            outlines[-1].append(outlines[-1][-1] + {"h": [*step, 0], "v": [0, *step], "l": step}[command])
    closed = (Path(np.array([*points, points[0]]) * TILE_MM / TILE, closed=True) for points in outlines)
    return Path.make_compound_path(*closed)


def draw_boxes(sheet: Sheet, left: float, right: float, top: Floats, base: Floats, colour: str, kind: str) -> None:
    """Beds of one rock, in its colour and pattern; with no colour, pale hatching."""
    outline = rectangles(left, right, top, base)
    if not colour:
        # It takes two marks, since SVG gives a hatch the opacity of its fill.
        sheet.fill(outline, "white", alpha=0.45)
        sheet.fill(outline, "none", hatch="//////", hatchcolor="white", hatch_linewidth=0.9)
        return
    sheet.fill(outline, colour)
    if not PATTERNS[kind] or not len(top):
        return
    tile = _tile(kind)
    tiles = (Path(tile.vertices + np.array([x, 0]), tile.codes) for x in np.arange(0, right - left, TILE_MM))
    bands = np.arange(top[0], base[-1], TILE_MM)
    bands = bands[np.r_[top, np.inf][np.searchsorted(base, bands, side="right")] < bands + TILE_MM]
    pattern = PathCollection(
        [Path.make_compound_path(*tiles)],
        offsets=np.column_stack([np.full(len(bands), left), bands]),
        offset_transform=sheet.place,
        transform=sheet.in_inches + sheet.figure.dpi_scale_trans,
        facecolors="#3d4349bf",
        linewidths=0,
        snap=False,
    )
    sheet.add(pattern).set_clip_path(outline, sheet.place)


def paint(frame: Frame, shape: Shape) -> None:
    """Put one shape on paper."""
    sheet, right = frame.sheet, frame.left + frame.width
    match shape:
        case Stroke() if len(shape.x):
            sheet.line(frame.x(shape.x), frame.y(shape.depth_m), shape.colour, 0.5 * shape.width, alpha=shape.opacity)
        case Dots():
            dots = {"linestyle": "", "marker": "o", "markersize": 2.2, "markeredgewidth": 0}
            sheet.line(frame.x(shape.x), frame.y(shape.depth_m), shape.colour, 0, **dots)
        case Area():
            outline = Path(np.column_stack([frame.x(shape.x), frame.y(shape.depth_m)]))
            sheet.fill(outline, shape.colour, alpha=shape.opacity if shape.opacity < 1 else None)
        case Boxes():
            left = frame.left + shape.left * frame.width
            draw_boxes(sheet, left, right, frame.y(shape.top_m), frame.y(shape.base_m), shape.colour, shape.pattern)
        case Picture():
            top, base = frame.y(np.array([shape.top_m, shape.base_m]))
            image = BboxImage(TransformedBbox(Bbox([[frame.left, top], [right, base]]), sheet.place), origin="upper")
            image.set_data(shape.pixels)
            sheet.add(image)
        case Stripes():
            edges = frame.y(shape.edges_m)
            for code in np.unique(shape.codes[np.isfinite(shape.codes)]).astype(int):
                here = shape.codes == code
                sheet.fill(rectangles(frame.left, right, edges[:-1][here], edges[1:][here]), shape.colours[code])


def draw_body(frame: Frame, track: Track, placing: Placing | None = None) -> None:
    """Draw a track within its frame, by default against measured depth."""
    placing = placing or Placing(MEASURED, (frame.top_m, frame.base_m))
    depths = placing.axis.depths_within((frame.top_m, frame.base_m), placing.span_m)
    drawing = track.draw(View(np.linspace(*depths, int(frame.height / FINEST_MM) + 2)))
    frame.sheet.clip = frame.left, frame.top, frame.width, frame.height
    grid = frame.x(np.array(drawing.grid))
    frame.sheet.rules((grid, grid), (frame.top, frame.top + frame.height), GRID, 0.5)
    for shape in placing.place(drawing.shapes):
        paint(frame, shape)
    frame.sheet.clip = None
    border = rectangles(frame.left, frame.left + frame.width, frame.top, frame.top + frame.height)
    frame.sheet.fill(border, "none", edgecolor=BORDER, linewidth=0.5)
