"""A well's photographs as one column of pixels, at any scale.

Each photograph's columns are joined end to end in a strip. A narrow copy of the strip, its overview, is kept as a JPEG
and serves all but the closest views. For those the file is decoded again, and the last few strips stay in memory.
"""

import base64
import io
import threading
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cachetools
import numpy as np
from PIL import Image

from core.base.arrays import Floats
from core.base.threads import check_cancelled
from core.files.photos.images import decoded, part_of
from core.wells.photos import Layout, PhotoSpan
from core.wells.runs import united
from core.wells.well import Curve, CurveSet

OVERVIEW_WIDTH = 96
DETAIL_WIDTH = 400
LONGEST_JPEG = 60_000
MOST_DETAIL_PIXELS = 4_000_000
KEPT_DETAIL_PIXELS = 6_000_000
BRIGHTNESS, WARMTH = "BRIGHTNESS", "WARMTH"
BRIGHTNESS_STEP_M = 0.02
ROCK_GREYS = 16, 240
"""What is darker or lighter than this is the background, where there is no core."""


def jpeg_of(image: Image.Image, quality: int = 85) -> bytes:
    """The image as a JPEG file, with none of its source's metadata."""
    stream = io.BytesIO()
    Image.frombytes("RGB", image.size, image.tobytes()).save(stream, "JPEG", quality=quality)
    return stream.getvalue()


def data_url(image: Image.Image) -> str:
    """The image as a page can hold it."""
    return "data:image/jpeg;base64," + base64.b64encode(jpeg_of(image)).decode()


def _strip(path: Path, file: str, layout: Layout, width: int, most_rows: int) -> tuple[Image.Image, bool]:
    """The columns end to end, no wider than `width`; and whether the file may hold finer detail."""
    boxes = layout.boxes()
    left, top, right, bottom = boxes[0]
    share = bottom - top if layout.lying else right - left
    with decoded(path, file, shortest_side=round(width / share)) as image:
        size = (right - left) * image.width, (bottom - top) * image.height
        across, along = size[::-1] if layout.lying else size
        scale = min(1.0, width / across)
        wide, rows = max(round(across * scale), 1), max(min(round(along * scale), most_rows // len(boxes)), 1)
        strip = Image.new("RGB", (wide, rows * len(boxes)))
        for number, box in enumerate(boxes):
            column = part_of(image, box, (rows, wide) if layout.lying else (wide, rows))
            strip.paste(column.transpose(Image.Transpose.ROTATE_270) if layout.lying else column, (0, number * rows))
    return strip, wide == width or rows < round(along)


@dataclass(frozen=True)
class Strip:
    """One photograph. `content` is a hash of its file, and `finer` says that the file has more than the overview."""

    path: str
    file: str
    content: str
    layout: Layout
    overview: bytes
    finer: bool


def read_strip(path: str, file: str, content: str, layout: Layout) -> Strip:
    """A photograph with its overview. `file` is its name in a refusal."""
    image, finer = _strip(Path(path), file, layout, OVERVIEW_WIDTH, LONGEST_JPEG)
    return Strip(path, file, content, layout, jpeg_of(image, 90), finer)


@cachetools.cached(
    cachetools.LRUCache(KEPT_DETAIL_PIXELS, getsizeof=lambda image: image.width * image.height),
    key=lambda strip: (strip.content, strip.layout),
    lock=threading.Lock(),
)
def _detail(strip: Strip) -> Image.Image:
    width, height = Image.open(io.BytesIO(strip.overview), formats=("JPEG",)).size
    widest = min(DETAIL_WIDTH, round((MOST_DETAIL_PIXELS * width / height) ** 0.5))
    return _strip(Path(strip.path), strip.file, strip.layout, widest, MOST_DETAIL_PIXELS // widest)[0]


def _source(strip: Strip, rows: float, *, detailed: bool) -> Image.Image:
    """The smallest copy of a strip that has about this many rows in all, or else the largest that is allowed."""
    image = Image.open(io.BytesIO(strip.overview), formats=("JPEG",))
    if detailed and strip.finer and rows > 1.2 * image.height:
        return _detail(strip)
    image.draft("RGB", (max(image.width // 2, 1), max(int(rows), 1)))
    return image


@dataclass(frozen=True)
class Album:
    """Photographs by depth, none over another: each span with its strip."""

    spans: tuple[PhotoSpan, ...]
    strips: tuple[Strip, ...]

    @cached_property
    def _ends(self) -> tuple[Floats, Floats]:
        return np.array([each.top_m for each in self.spans]), np.array([each.base_m for each in self.spans])

    def stretches(self) -> list[tuple[float, float]]:
        """The top and base of each unbroken stretch of photographed core."""
        tops, bases = united(self._ends[0], self._ends[1] + 1e-6)
        return list(zip(tops.tolist(), (bases - 1e-6).tolist(), strict=True))

    def span_at(self, depth_m: float) -> PhotoSpan | None:
        """The span that holds this depth, if any does."""
        return next((each for each in self.spans if each.top_m <= depth_m < each.base_m), None)

    def image(self, top_m: float, base_m: float, size: tuple[int, int], *, detailed: bool = True) -> Image.Image:
        """The core between two depths at this width and height, and black where there is no photograph.

        Unless it is `detailed`, only the overviews are read.
        """
        whole, per_metre = Image.new("RGB", size), size[1] / (base_m - top_m)
        for number in np.flatnonzero((self._ends[1] > top_m) & (self._ends[0] < base_m)):
            check_cancelled()
            span = self.spans[number]
            ends = np.clip([span.top_m, span.base_m], top_m, base_m)
            first, last = np.rint((ends - top_m) * per_metre).astype(int).tolist()
            if last > first:
                start, end = span.whole_m
                source = _source(self.strips[number], (end - start) * per_metre, detailed=detailed)
                rows = np.clip((ends - span.shift_m - start) / (end - start), 0, 1) * source.height
                box = 0, rows[0], source.width, rows[1]
                whole.paste(source.resize((size[0], last - first), Image.Resampling.BILINEAR, box), (0, first))
        return whole

    def rows_per_metre(self) -> float:
        """The finest detail that any overview has."""
        rows = (Image.open(io.BytesIO(each.overview), formats=("JPEG",)).height for each in self.strips)
        return max(count / float(np.ptp(span.whole_m)) for count, span in zip(rows, self.spans, strict=True))

    def around(self, depth_m: float, length_m: float, rows: int) -> Image.Image | None:
        """A piece of core centred on a depth, in its true proportions; None if that depth has no photograph."""
        span = self.span_at(depth_m)
        if span is None:
            return None
        width, height = Image.open(io.BytesIO(self.strips[self.spans.index(span)].overview), formats=("JPEG",)).size
        across_m = float(np.ptp(span.whole_m)) * width / height
        size = int(np.clip(rows * across_m / length_m, rows / 5, rows)), rows
        return self.image(depth_m - length_m / 2, depth_m + length_m / 2, size, detailed=False)

    def brightness(self) -> CurveSet:
        """Two curves of the median colour of the middle of the core, which are NaN where there is no rock.

        BRIGHTNESS runs from 0 for black to 1 for white. WARMTH is red less blue, over the sum of the three colours: it
        tells oil-stained sand from mud that is as dark.
        """
        depths, colours = [np.empty(0)], [np.empty((0, 3))]
        for top, base in self.stretches():
            cells = max(round((base - top) / BRIGHTNESS_STEP_M), 1)
            pixels = np.asarray(self.image(top, base, (24, 4 * cells), detailed=False))[:, 6:18].reshape(cells, -1, 3)
            grey = pixels.mean(axis=2, dtype=np.float32)
            rock = np.mean((grey > ROCK_GREYS[0]) & (grey < ROCK_GREYS[1]), axis=1) > 0.75
            depths.append(top + (np.arange(cells) + 0.5) * (base - top) / cells)
            colours.append(np.where(rock[:, None], np.median(pixels, axis=1), np.nan))
        red, green, blue = np.concatenate(colours).T
        values = {BRIGHTNESS: (red + green + blue) / 765, WARMTH: (red - blue) / (red + green + blue + 1)}
        return CurveSet(np.concatenate(depths), {name: Curve(name, "", each) for name, each in values.items()})
