"""A well's tracks on paper, with headers, depths, tops and legends: on one page, or at a true scale."""

import io
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from core.base.errors import InputError
from core.drawing.placing import CLIMBS, Placing
from core.drawing.printing import margins
from core.drawing.printing.margins import A4, AXIS, CONTACT_PEN, GAP, MARGIN, TITLE, TOP_PEN, TOPS, PlacedKey
from core.drawing.printing.paper import Sheet
from core.drawing.printing.track_bodies import Frame, draw_body
from core.drawing.tracks.track import Track
from core.wells.depth_axis import MEASURED, DepthAxis, Range
from core.wells.well import Intervals

# Lengths are millimetres.
NARROWEST, WIDEST = 9.5, 22.0
OVERVIEW_HEIGHT = 200.0
LONGEST_PRINT_M = 60


@dataclass(frozen=True)
class WellSheet:
    """What is drawn of one well, and between which measured depths, and against which axis.

    `contacts` are the measured depth and the name of each fluid contact. With `upright`, the tracks are narrowed to A4.
    """

    title: str
    subtitle: str
    tracks: tuple[Track, ...]
    tops: Intervals | None
    top_m: float
    base_m: float
    unit: str = "m"
    axis: DepthAxis = MEASURED
    contacts: tuple[tuple[float, str], ...] = ()
    upright: bool = False

    @cached_property
    def extent(self) -> Range:
        """The values of the axis at the top and the base."""
        return self.axis.extent(self.top_m, self.base_m)

    @cached_property
    def _fixed_width(self) -> float:
        marks = [*(self.tops.top_m if self.tops else ()), *(depth for depth, _ in self.contacts)]
        named = any(self.top_m <= depth <= self.base_m for depth in marks)
        return 2 * MARGIN + AXIS + (TOPS if named else 0) + GAP * (len(self.tracks) - 1)

    @cached_property
    def page(self) -> tuple[float, float]:
        """A4 upright or, for more tracks than fit that, on its side or wider still."""
        least = self._fixed_width + NARROWEST * sum(track.width for track in self.tracks)
        return A4 if self.upright or least <= A4[0] else (max(A4[1], least), A4[0])

    @cached_property
    def widths(self) -> list[float]:
        share = min((self.page[0] - self._fixed_width) / sum(track.width for track in self.tracks), WIDEST)
        return [share * track.width for track in self.tracks]

    @property
    def above(self) -> float:
        """The height of all that lies above the tracks."""
        return MARGIN + TITLE + margins.headings_height(self.tracks)

    @property
    def below(self) -> float:
        return 3 + margins.legend_height(self.keys) + MARGIN

    @cached_property
    def keys(self) -> list[PlacedKey]:
        return margins.stacked([track.legend(self.top_m, self.base_m) for track in self.tracks], self.page[0])


def draw_marks(frame: Frame, well: WellSheet) -> None:
    """The tops and the contacts across a frame that spans all the tracks, with their names beside it."""
    tops = list(zip(well.tops.top_m, well.tops.labels, strict=True)) if well.tops else []
    names: list[tuple[float, str]] = []
    for marks, pen in ((tops, TOP_PEN), (well.contacts, CONTACT_PEN)):
        values = well.axis.shown(np.array([depth for depth, _ in marks], dtype=float))
        y = frame.y(values[(values >= frame.top_m) & (values <= frame.base_m)])
        frame.sheet.rules((frame.left, frame.left + frame.width), (y, y), **pen)
        names += zip(values, (name for _, name in marks), strict=True)
    margins.draw_top_names(frame, names, TOPS + 4)


def _draw(well: WellSheet, top: float, base: float, height: float, corner: str, page_height: float = 0) -> Figure:
    """A sheet between two values of the well's axis."""
    sheet, axis = Sheet(well.page[0], page_height or well.above + height + well.below), well.axis
    placing = Placing(axis, (top, base) if axis.reference == "md" else (well.top_m, well.base_m))
    remarks = well.subtitle, axis.remark, CLIMBS if placing.doubles_back else ""
    margins.draw_title(sheet, well.page[0], well.title, " · ".join(filter(None, remarks)), corner)
    left = MARGIN + AXIS
    whole = Frame(sheet, left, sum(well.widths) + GAP * (len(well.widths) - 1), well.above, height, top, base)
    margins.draw_axis(whole, axis.title, axis.unit(well.unit), axis.scale(well.unit))
    for track, width in zip(well.tracks, well.widths, strict=True):
        frame = Frame(sheet, left, width, well.above, height, top, base)
        margins.draw_heading(frame, track.heading())
        draw_body(frame, track, placing)
        left += width + GAP
    draw_marks(whole, well)
    margins.draw_legend(sheet, well.keys, well.above + height + 3)
    return sheet.figure


def overview(well: WellSheet) -> Figure:
    """The whole depth range on one sheet."""
    return _draw(well, *well.extent, OVERVIEW_HEIGHT, "")


def overview_png(well: WellSheet, dpi: int) -> bytes:
    """The overview as a PNG file of 256 colours, which is far smaller than one in full colour."""
    plain, small = io.BytesIO(), io.BytesIO()
    overview(well).savefig(plain, format="tiff", dpi=dpi)
    image = Image.open(plain).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
    # A palette's colour is the mean of like pixels, which would tint the paper.
    image.putpalette([255 if level > 251 else level for level in image.getpalette() or ()])
    image.save(small, "png")
    return small.getvalue()


def checked_length(well: WellSheet, scale: int) -> float:
    """The length of the tracks at 1:`scale`, in millimetres. One that would take too much paper is refused."""
    length_m = (well.extent[1] - well.extent[0]) / scale
    if length_m > LONGEST_PRINT_M:
        raise InputError(
            f"at 1:{scale} the tracks are {length_m:.0f} m long, and the limit is {LONGEST_PRINT_M} m. "
            "Choose a smaller scale or a shorter depth interval.",
            well=well.title,
        )
    return 1000 * length_m


def _scale_title(well: WellSheet, scale: int) -> str:
    """In time, a millisecond takes the room of a metre."""
    return f"{1000 / scale:g} mm to 1 ms" if well.axis.reference == "twt" else f"1:{scale}"


def strip(well: WellSheet, scale: int) -> Figure:
    """One long sheet at 1:`scale`, for a plotter or a drawing program."""
    return _draw(well, *well.extent, checked_length(well, scale), _scale_title(well, scale))


def _pages(well: WellSheet, scale: int) -> Iterator[Figure]:
    checked_length(well, scale)
    mm_per_m = 1000 / scale
    step = margins.label_step(mm_per_m, well.axis.scale(well.unit))
    # Every page holds a whole number of labelled steps, so that pages butt together.
    per_page = step * max((well.page[1] - well.above - well.below) // (step * mm_per_m), 1)
    first = math.floor(well.extent[0] / step + 1e-9) * step
    count = max(math.ceil((well.extent[1] - first) / per_page - 1e-9), 1)
    for number in range(count):
        top = first + number * per_page
        corner = f"{_scale_title(well, scale)} when printed at 100% · page {number + 1} of {count}"
        yield _draw(well, top, top + per_page, per_page * mm_per_m, corner, well.page[1])


def paged_pdf(well: WellSheet, scale: int) -> bytes:
    """A4 pages at 1:`scale`, each with the headers and legends."""
    # It is slow to import, and most runs write no PDF.
    from matplotlib.backends.backend_pdf import PdfPages

    stream = io.BytesIO()
    with PdfPages(stream, metadata={"Title": well.title, "Creator": "FaciesLab", "CreationDate": None}) as pdf:
        for page in _pages(well, scale):
            pdf.savefig(page)
    return stream.getvalue()
