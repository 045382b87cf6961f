"""Proposing where the columns of core are in a photograph.

The box is told from a plain page around it. Its dividers are the edges that run along most of its length, as no bed
does, and the proposal is the greatest number of equal columns that has such an edge between each two.
"""

import functools
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.base.arrays import Bools, Floats
from core.base.errors import InputError
from core.files.contents import Answers, Contents
from core.files.photos.images import decoded, part_of
from core.wells.photos import Crop, Layout
from core.wells.units import standard_length
from core.wells.well import NO_LOGS, Well

SIDE = 500
"""Images are examined at this many pixels each way."""

STRIP_SHAPE = 12.0
"""An image this many times longer than it is wide is one column."""

STOUTEST_COLUMN = 2.5
"""The least length of a column, in its own widths."""

MOST_PROPOSED = 12
PAGE_TOLERANCE = 14
LEAST_BOX = 0.4
"""The least share of an image's length that a box can have."""

LEAST_EDGE = 4.0
"""A divider's edge is this many grey levels at least, and `CLEAR_EDGE` times what is usual within the core."""
CLEAR_EDGE = 3.0

WHOLE: Crop = (0.0, 0.0, 1.0, 1.0)


@dataclass(frozen=True)
class Proposal:
    """An image's layout, and its width over its height."""

    layout: Layout
    shape: float


def _extent(filled: Bools, shortest: int) -> tuple[int, int]:
    """From the start of the first long run of True to the end of the last. Short ones are lettering and rulers."""
    ends = np.flatnonzero(np.diff(filled, prepend=False, append=False)).reshape(-1, 2)
    long = ends[ends[:, 1] - ends[:, 0] >= shortest]
    return (int(long[0, 0]), int(long[-1, 1])) if len(long) else (0, len(filled))


def _box(pixels: Floats) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of what lies on a plain page, or of the whole image if there is no such page."""
    border = np.hstack([pixels[:, 0], pixels[:, -1], pixels[:, :, 0], pixels[:, :, -1]])
    page = np.median(border, axis=1, keepdims=True)
    if np.mean(np.abs(border - page).max(axis=0) <= PAGE_TOLERANCE) < 0.9:
        return 0, 0, SIDE, SIDE
    marked = np.abs(pixels - page[:, None]).max(axis=0) > PAGE_TOLERANCE
    across = marked.mean(axis=1)
    top, bottom = _extent(across > 0.3 * across.max(), SIDE // 20)
    down = marked[top:bottom].mean(axis=0)
    left, right = _extent(down > 0.3 * down.max(), SIDE // 30)
    return (left, top, right, bottom) if max(bottom - top, right - left) >= LEAST_BOX * SIDE else (0, 0, SIDE, SIDE)


@functools.cache
def _trials(count: int) -> tuple[Floats, Floats]:
    """The ways to lay out `count` columns across a box, as fractions of its width.

    Gives the start, end and gap of each, shape (3, trials), and its dividers' sides, shape (2, trials, dividers).
    """
    rims, gaps = np.arange(0, 0.081, 0.005), np.arange(0, 0.41, 0.02)
    trials = np.reshape(np.meshgrid(rims, 1 - rims, gaps, indexing="ij"), (3, -1))
    start, end, gap = trials[:, :, None]
    spacing = (end - start) / (count - gap)
    after = start + spacing * np.arange(1, count)
    return trials, np.array([after - gap * spacing, after])


def _fitted(edges: Floats, count: int, least: float) -> Floats | None:
    """The start, end and gap of the best fit of `count` columns to a profile of edges.

    None if the edge of any of its dividers is weaker than `least`.
    """
    trials, dividers = _trials(count)
    place = (np.arange(len(edges)) + 0.5) / len(edges)
    # Most counts are ruled out at once, by a divider that has no such edge anywhere near it.
    strong, pixel = place[edges >= least], 1 / len(edges)
    if not all(((strong >= each.min() - pixel) & (strong <= each.max() + pixel)).any() for each in dividers.T):
        return None
    sides, (start, end, gap) = np.interp(dividers, place, edges), trials
    # Of fits that are as good, the one that leaves out least is taken.
    best = np.argmax(np.sqrt(sides).mean(axis=(0, 2)) * (end - start - 0.2 * gap))
    return trials[:, best] if sides[:, best].max(axis=0).min() >= least else None


def _upright(pixels: Floats, shape: float, columns: int | None) -> tuple[Layout, bool]:
    """The layout of upright columns, and whether dividers were seen. `pixels` has shape (colours, rows, columns)."""
    left, top, right, bottom = _box(pixels)
    found = Layout(columns or 1, (left / SIDE, top / SIDE, right / SIDE, bottom / SIDE))
    inside = np.pad(pixels[:, top:bottom, left:right], ((0, 0), (0, 0), (2, 2)), mode="edge")
    # A divider may wander by a few pixels along its length.
    steps = np.abs(inside[:, :, 2:] - inside[:, :, :-2]).max(axis=0)
    edges = np.median(np.maximum(np.maximum(steps[:, :-2], steps[:, 1:-1]), steps[:, 2:]), axis=0)
    least = max(LEAST_EDGE, CLEAR_EDGE * float(np.median(edges)))
    length = (bottom - top) / ((right - left) * shape)
    counts = [columns] if columns else [n for n in range(MOST_PROPOSED, 1, -1) if n * length >= STOUTEST_COLUMN]
    for count in (each for each in counts if each > 1):
        if (fit := _fitted(edges, count, least)) is not None:
            start, end, gap = fit.tolist()
            first, last = (round((left + (right - left) * each) / SIDE, 3) for each in (start, end))
            return Layout(count, (first, top / SIDE, last, bottom / SIDE), round(gap, 2)), True
    return found, False


def _lying(pixels: Floats, shape: float, columns: int | None) -> tuple[Layout, bool]:
    layout, seen = _upright(pixels.transpose(0, 2, 1), 1 / shape, columns)
    top, left, bottom, right = layout.crop
    return replace(layout, crop=(left, top, right, bottom), lying=True), seen


@functools.lru_cache(maxsize=8192)
def _proposed(path: Path, file: str, columns: int | None, lying: bool | None, *_changes_with_content: int) -> Proposal:
    with decoded(path, file, shortest_side=SIDE) as image:
        shape = image.width / image.height
        strip = max(shape, 1 / shape) >= STRIP_SHAPE and columns is None
        if strip or columns == 1:
            return Proposal(Layout(lying=shape >= STOUTEST_COLUMN if lying is None else lying), shape)
        pixels = np.array(part_of(image, WHOLE, (SIDE, SIDE)).split(), dtype=np.float32)
    layout, seen = (_lying if lying else _upright)(pixels, shape, columns)
    if not seen and lying is None and shape > 1:
        turned, seen = _lying(pixels, shape, columns)
        layout = turned if seen or (columns is None and shape >= STOUTEST_COLUMN) else layout
    return Proposal(replace(layout, crop=WHOLE) if layout.columns == 1 else layout, shape)


def propose(path: Path, file: str, columns: int | None = None, lying: bool | None = None) -> Proposal:
    """The layout that an image seems to have, given the number of its `columns` and whether they are `lying`, if known.

    Raises InputError, naming `file`, if the image is too large or damaged.
    """
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"{error.strerror}. Check the path.", file=file) from None
    return _proposed(path, file, columns, lying, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def read_photo(path: Path, file: str, answers: Answers) -> Contents:
    """A photograph as one of a study's files. It is decoded, so that a damaged one is refused when it is added."""
    propose(path, file)
    unit = standard_length(answers.depth_unit or "m")
    return Contents("photos", (Well("", NO_LOGS),), depth_unit=unit, depth_assumed=not answers.depth_unit)
