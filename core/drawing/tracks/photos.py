"""A well's core photographs as a track."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.base.arrays import Floats
from core.drawing.shapes import Drawing, Heading, Keys, Picture
from core.drawing.style import INK, MARK
from core.drawing.tracks.curves import Curves, Line
from core.drawing.tracks.standard import fitted_scale
from core.drawing.tracks.track import View
from core.engine.engine import Engine
from core.engine.photos import album_of
from core.files.photos.album import OVERVIEW_WIDTH, Album
from core.study.schema import Study
from core.wells.well import Well

WIDTH_PX = 160
TILE_ROWS = 4000
WHOLE_ROWS = 60_000
CLOSE_UP_M = 3.0
"""Only a view of less core than this is drawn from the files themselves, so that few have to be decoded."""


def _even_parts(bins: Floats) -> list[tuple[float, float, float]]:
    """The top, base and bin thickness of each stretch of bins that are about equally thick."""
    steps = np.diff(bins)
    breaks = np.flatnonzero(np.abs(np.diff(np.log(np.maximum(steps, 1e-12)))) > 0.3) + 1
    ends = pairwise([0, *breaks.tolist(), len(steps)])
    return [(float(bins[a]), float(bins[b]), float(bins[b] - bins[a]) / (b - a)) for a, b in ends if bins[b] > bins[a]]


@dataclass(frozen=True)
class Photographs:
    """The photographed core, with a row of pixels for each bin of the view and none for what is not on show."""

    album: Album
    well: str
    subtitle: str = ""
    width: float = 1.5

    def depths(self) -> list[float]:
        return [self.album.spans[0].top_m, self.album.spans[-1].base_m]

    def heading(self) -> Heading:
        return Heading("Core photo", self.subtitle, "Zoom in to see laminae, or hover to see the rock in proportion.")

    def legend(self, top_m: float, base_m: float) -> Keys | None:
        return None

    def _pictures(self, top_m: float, base_m: float, step_m: float, width: int, *, detailed: bool) -> Iterator[Picture]:
        for start, end in self.album.stretches():
            if (rows := round((min(end, base_m) - max(start, top_m)) / step_m, 3)) > 0:
                edges = np.linspace(max(start, top_m), min(end, base_m), int(np.ceil(rows / TILE_ROWS)) + 1)
                for top, base in pairwise(edges.tolist()):
                    size = width, max(round((base - top) / step_m), 1)
                    pixels = np.asarray(self.album.image(top, base, size, detailed=detailed))
                    spans = (each for each in self.album.spans if each.base_m > top and each.top_m < base)
                    shifts = tuple((each.top_m, each.base_m, each.shift_m) for each in spans)
                    yield Picture("Core photo", top, base, pixels, self.well, shifts)

    def draw(self, view: View) -> Drawing:
        if view.whole:
            return Drawing([*self.pictures(WHOLE_ROWS)])
        drawing = Drawing([])
        for top, base, step in _even_parts(view.bins):
            drawing.shapes.extend(self._pictures(top, base, step, WIDTH_PX, detailed=base - top < CLOSE_UP_M))
        return drawing

    def pictures(self, most_rows: int) -> list[Picture]:
        """All of the core, for a page with no server: as finely as its overviews have it, within about `most_rows`."""
        length_m = sum(base - top for top, base in self.album.stretches())
        step = max(length_m / most_rows, 1 / self.album.rows_per_metre())
        return list(self._pictures(-np.inf, np.inf, step, OVERVIEW_WIDTH, detailed=False))


def brightness_track(photographs: Photographs) -> Curves:
    """The curves that Core match takes from the photographs."""
    found = photographs.album.brightness()
    lines = (
        Line(name.capitalize(), "", found.depth_m, curve.values, fitted_scale(curve.values), colour)
        for (name, curve), colour in zip(found.curves.items(), (INK, MARK), strict=True)
    )
    return Curves(tuple(lines))


def photo_tracks(engine: Engine, study: Study, well: Well, subtitle: str = "") -> list[Photographs]:
    """The track of a well's photographs, or none if it has none."""
    album = album_of(engine, study, well)
    return [Photographs(album, well.name, subtitle)] if album else []
