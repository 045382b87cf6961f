"""The well sheet on A3 paper: a header on every page, tracks at a true scale, then tables, with a place to sign."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from core.base.arrays import Floats
from core.base.notes import metres_in
from core.drawing.printing import margins
from core.drawing.printing.margins import AXIS, GAP, MARGIN, SMALL, TINY, TITLE, TOPS, PlacedKey
from core.drawing.printing.paper import PNG_DPI, Sheet, rectangles
from core.drawing.printing.text_blocks import LINE, QUIET, SIZE, Block, Row, draw_rows, lines_within, paged_rows
from core.drawing.printing.track_bodies import Frame, draw_body
from core.drawing.printing.track_sheets import LONGEST_PRINT_M, WellSheet, draw_marks
from core.drawing.style import BORDER, INK
from core.wells.path import WellPath

# Lengths are millimetres.
WIDTH, HEIGHT = 297.0, 420.0
ROOM = WIDTH - 2 * MARGIN
HEADER_COLUMNS, HEADER_ROW = 4, 11.0
SUBSEA, WIDEST, SIGNING = 12.0, 20.0, 26.0
SCALES = (200, 500, 1000, 2000, 5000, 10_000, 20_000)
MOST_DETAILED_PAGES, MOST_OVERVIEW_PAGES = 6, 2
LEAST_DETAIL_M = 2.0


@dataclass(frozen=True)
class LogPage:
    """The measured depths that a page spans, at 1:`scale`."""

    top_m: float
    base_m: float
    scale: int
    title: str = ""


@dataclass(frozen=True)
class SignedSheet:
    """All that is printed of one well.

    Attributes
    ----------
    header
        The label and value of each box at the top of every page.
    telling
        Rising measured depths, and the length of core or pay that each stands for. They get the detailed pages.
    """

    well: WellSheet
    path: WellPath
    header: Sequence[tuple[str, str]]
    blocks: Sequence[Block]
    telling: tuple[Floats, Floats]
    author: str = ""

    @property
    def under_header(self) -> float:
        return MARGIN + TITLE + HEADER_ROW * math.ceil(len(self.header) / HEADER_COLUMNS)

    @property
    def above_tracks(self) -> float:
        return self.under_header + 3 + margins.headings_height(self.well.tracks)

    @cached_property
    def keys(self) -> list[PlacedKey]:
        return margins.stacked([each.legend(self.well.top_m, self.well.base_m) for each in self.well.tracks], WIDTH)

    def _steps(self, scale: int) -> tuple[float, float]:
        """The metres between labels, and on a page: a whole number of those, so that pages butt together."""
        step = margins.label_step(1000 / scale, 1 / metres_in(self.well.unit))
        room = HEIGHT - self.above_tracks - 3 - margins.legend_height(self.keys) - MARGIN
        return step, step * max(room // (step * 1000 / scale), 1)

    def _whole(self, scale: int) -> list[LogPage]:
        step, per_page = self._steps(scale)
        first, last = math.floor(self.well.top_m / step + 1e-9) * step, math.ceil(self.well.base_m / step - 1e-9) * step
        # The pages share the depths evenly, so that the last is not a sliver.
        per_page = step * math.ceil((last - first) / step / math.ceil((last - first) / per_page - 1e-9) - 1e-9)
        return [LogPage(top, min(top + per_page, last), scale) for top in np.arange(first, last - step / 2, per_page)]

    def _detailed(self) -> list[LogPage]:
        """The pages at the largest scale that hold most core and pay, from the top down."""
        (step, per_page), (depth, length), held = self._steps(SCALES[0]), self.telling, {}
        at = 0
        while at < len(depth):
            top = math.floor(depth[at] / step) * step
            stop = int(np.searchsorted(depth, top + per_page))
            held[LogPage(top, top + per_page, SCALES[0], "Detail of core or pay")], at = length[at:stop].sum(), stop
        most = sorted((page for page in held if held[page] >= LEAST_DETAIL_M), key=lambda page: -held[page])
        return sorted(most[:MOST_DETAILED_PAGES], key=lambda page: page.top_m)

    def log_pages(self, scale: int | None = None) -> list[LogPage]:
        """All the depths at this scale, unless that would take too much paper.

        Otherwise they are at 1:200 if that takes few pages, or else at a smaller scale and followed by details.
        """
        if scale and self.well.extent[1] - self.well.extent[0] <= LONGEST_PRINT_M * scale:
            return self._whole(scale)
        if len(pages := self._whole(SCALES[0])) <= MOST_DETAILED_PAGES:
            return pages
        fitting = (each for each in map(self._whole, SCALES) if len(each) <= MOST_OVERVIEW_PAGES)
        return [*next(fitting, self._whole(SCALES[-1])), *self._detailed()]


def _headed(signed: SignedSheet, corner: str) -> Sheet:
    sheet, width = Sheet(WIDTH, HEIGHT), ROOM / HEADER_COLUMNS
    margins.draw_title(sheet, WIDTH, signed.well.title, signed.well.subtitle, corner)
    for number, (label, value) in enumerate(signed.header):
        row, column = divmod(number, HEADER_COLUMNS)
        left, top = MARGIN + width * column, MARGIN + TITLE + HEADER_ROW * row
        sheet.fill(rectangles(left, left + width, top, top + HEADER_ROW), "none", edgecolor=BORDER, linewidth=0.5)
        sheet.text(left + 1.5, top + 2.1, label, TINY, QUIET)
        for line, words in enumerate(lines_within(value, width - 3, most=2)):
            sheet.text(left + 1.5, top + 5.2 + (LINE - 0.2) * line, words, SIZE)
    return sheet


def _subsea(frame: Frame, signed: SignedSheet, step: float) -> None:
    """The depth below sea level at each labelled measured depth."""
    unit, depth = signed.well.unit, np.arange(frame.top_m, frame.base_m + step / 2, step)
    right = frame.left - AXIS - 1.5
    frame.sheet.text(right, frame.top - 5.2, f"TVDSS, {unit}", TINY, QUIET, ha="right")
    for y, value in zip(frame.y(depth), signed.path.tvdss(depth) / metres_in(unit), strict=True):
        frame.sheet.text(right, y, f"{value:z.1f}", SMALL, QUIET, ha="right")


def _log_page(signed: SignedSheet, page: LogPage, number: str) -> Figure:
    well, mm_per_m = signed.well, 1000 / page.scale
    corner = page.title, f"1:{page.scale} when printed on A3 at 100%", number
    sheet, has_subsea = _headed(signed, " · ".join(filter(None, corner))), np.isfinite(signed.path.tvdss(page.top_m))
    left = MARGIN + AXIS + (SUBSEA if has_subsea else 0)
    gaps, names = GAP * (len(well.tracks) - 1), TOPS if well.tops or well.contacts else 0
    shares = np.array([track.width for track in well.tracks])
    widths = shares * min((WIDTH - MARGIN - names - left - gaps) / shares.sum(), WIDEST)
    height = (page.base_m - page.top_m) * mm_per_m
    whole = Frame(sheet, left, widths.sum() + gaps, signed.above_tracks, height, page.top_m, page.base_m)
    margins.draw_axis(whole, "MD", well.unit, 1 / metres_in(well.unit))
    if has_subsea:
        _subsea(whole, signed, margins.label_step(mm_per_m, 1 / metres_in(well.unit)))
    for track, width in zip(well.tracks, widths, strict=True):
        frame = replace(whole, left=left, width=width)
        margins.draw_heading(frame, track.heading())
        draw_body(frame, track)
        left += width + GAP
    draw_marks(whole, well)
    margins.draw_legend(sheet, signed.keys, whole.top + height + 3)
    return sheet.figure


def _signing(sheet: Sheet, author: str) -> None:
    top, width = HEIGHT - MARGIN - SIGNING + 6, ROOM / 2
    for column, (label, name) in enumerate((("Interpreted by", author), ("Checked by", ""))):
        left = MARGIN + width * column
        sheet.fill(rectangles(left, left + width, top, HEIGHT - MARGIN), "none", edgecolor=INK, linewidth=0.5)
        for x, words in ((0, label), (0.42, "Signature"), (0.8, "Date")):
            sheet.text(left + 1.5 + width * x, top + 2.5, words, SMALL, QUIET)
        for line, words in enumerate(lines_within(name, 0.4 * width, most=3)):
            sheet.text(left + 1.5, top + 8 + LINE * line, words, SIZE)


def _pages(signed: SignedSheet, scale: int | None) -> Iterator[Figure]:
    logs = signed.log_pages(scale)
    tables: list[list[Row]] = list(paged_rows(signed.blocks, ROOM, HEIGHT - signed.under_header - SIGNING - MARGIN))
    count = len(logs) + len(tables)
    for number, page in enumerate(logs, start=1):
        yield _log_page(signed, page, f"page {number} of {count}")
    for number, rows in enumerate(tables, start=len(logs) + 1):
        sheet = _headed(signed, f"page {number} of {count}")
        draw_rows(sheet, rows, MARGIN, signed.under_header)
        if number == len(logs) + 1:
            _signing(sheet, signed.author)
        yield sheet.figure


def signed_pdf(signed: SignedSheet, scale: int | None = None) -> bytes:
    """The sheet as a PDF file. `scale` is as in `SignedSheet.log_pages`."""
    stream = io.BytesIO()
    about = {"Title": f"{signed.well.title}, well sheet", "Author": signed.author, "Creator": "FaciesLab"}
    with PdfPages(stream, metadata=about | {"CreationDate": None}) as pdf:
        for page in _pages(signed, scale):
            pdf.savefig(page, dpi=PNG_DPI)
    return stream.getvalue()
