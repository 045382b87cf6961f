"""A track's shapes moved from measured depth onto the depth axis.

A hole that climbs passes the same level twice. Its curves double back, and the beds that it passes again are drawn in
the right half of their column, so that neither pass hides the other.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Floats
from core.drawing.shapes import Area, Boxes, Dots, Picture, Shape, Stripes, Stroke
from core.wells.depth_axis import DepthAxis, Range
from core.wells.runs import united

LEAST_CLIMB = 0.05
"""In metres or milliseconds. Less is the rounding of coordinates."""

CLIMBS = "The hole climbs: beds at a level that it passes again are in the right half of their column."


@dataclass(frozen=True)
class Placing:
    """A depth axis, and the measured depths that are drawn against it."""

    axis: DepthAxis
    span_m: Range

    @cached_property
    def _course(self) -> tuple[Floats, Floats, Floats]:
        """Stations, their values, and the value that the first pass has reached at each."""
        depth = self.axis.stations(*self.span_m)
        values = self.axis.shown(depth)
        rising = values[0] - values.min() > values.max() - values[0]
        return depth, values, (np.minimum if rising else np.maximum).accumulate(values)

    @cached_property
    def doubles_back(self) -> bool:
        _, values, reached = self._course
        return bool(np.abs(values - reached).max() > LEAST_CLIMB)

    def _first_pass(self, depth_m: Floats) -> Floats:
        depth, _, reached = self._course
        return np.interp(depth_m, depth, reached) if self.doubles_back else self.axis.shown(depth_m)

    def _again(self, top_m: Floats, base_m: Floats) -> tuple[Floats, Floats]:
        """The axis ranges of these beds, where the hole passes their level a second time."""
        depth, values, reached = self._course
        cuts = np.unique(np.r_[depth, top_m, base_m])
        middle = (cuts[:-1] + cuts[1:]) / 2
        bed = np.searchsorted(top_m, middle) - 1
        again = (bed >= 0) & (middle < base_m[bed]) & (np.interp(middle, depth, np.abs(values - reached)) > 0)
        ends = np.sort([self.axis.shown(cuts[:-1][again]), self.axis.shown(cuts[1:][again])], axis=0)
        return united(*ends)

    def shapes(self, shape: Shape) -> Iterator[Shape]:
        """The shape with values of the axis in place of its measured depths."""
        match shape:
            case Stroke() | Dots():
                yield replace(shape, depth_m=self.axis.shown(shape.depth_m))
            case Area():
                yield replace(shape, depth_m=self._first_pass(shape.depth_m))
            case Boxes():
                ends = np.sort([self._first_pass(shape.top_m), self._first_pass(shape.base_m)], axis=0)
                order = np.argsort(ends[0])
                yield replace(shape, top_m=ends[0][order], base_m=ends[1][order])
            case Stripes():
                yield replace(shape, edges_m=self._first_pass(shape.edges_m))
            case Picture():
                rows = len(shape.pixels)
                edges = self._first_pass(np.linspace(shape.top_m, shape.base_m, rows + 1))
                way = 1 if edges[-1] >= edges[0] else -1
                edges, pixels = edges[::way], shape.pixels[::way]
                if edges[-1] > edges[0]:
                    middles = edges[0] + (np.arange(rows) + 0.5) * (edges[-1] - edges[0]) / rows
                    taken = np.clip(np.searchsorted(edges, middles) - 1, 0, rows - 1)
                    yield replace(shape, top_m=float(edges[0]), base_m=float(edges[-1]), pixels=pixels[taken])

    def repeats(self, shape: Shape) -> Iterator[Boxes]:
        """The shape's beds where the hole passes their level again."""
        if isinstance(shape, Boxes) and len(shape.top_m):
            top, base = self._again(shape.top_m, shape.base_m)
            yield replace(shape, top_m=top, base_m=base, left=max(shape.left, 0.5))
        if isinstance(shape, Stripes):
            for code in np.unique(shape.codes[np.isfinite(shape.codes)]).astype(int):
                here = shape.codes == code
                top, base = self._again(shape.edges_m[:-1][here], shape.edges_m[1:][here])
                yield Boxes(f"{shape.name} again", top, base, shape.colours[code], left=0.5)

    def place(self, shapes: list[Shape]) -> list[Shape]:
        """A track's shapes on the axis, from back to front."""
        again = [each for shape in shapes for each in self.repeats(shape)] if self.doubles_back else []
        return [*(each for shape in shapes for each in self.shapes(shape)), *again]
