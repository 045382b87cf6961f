"""What every kind of depth track provides. A new kind is one class like those beside this module."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from core.base.arrays import Floats, Ints
from core.drawing import geometry
from core.drawing.shapes import Drawing, Heading, Keys
from core.wells.depth_axis import MEASURED, DepthAxis, Range
from core.wells.well import Intervals

ROWS_BEYOND = 12
"""This many rows are drawn past each end of a view, so that lines run off its edge."""


@dataclass(frozen=True)
class View:
    """The depths to draw, as the edges of bins about as thin as can be seen.

    A `whole` view leaves no sample or bed out, for a page that has no server to ask for finer detail.
    """

    bins: Floats
    whole: bool = False

    def rows(self, depth_m: Floats, curves: list[Floats], *, across_holes: bool = False) -> Ints:
        """The rows to draw, with -1 between runs."""
        start, stop = np.searchsorted(depth_m, self.bins[[0, -1]])
        near = slice(max(start - ROWS_BEYOND, 0), stop + ROWS_BEYOND)
        bins = depth_m[near] if self.whole else self.bins
        rows = geometry.thin(depth_m[near], [each[near] for each in curves], bins, across_holes=across_holes)
        return np.where(rows >= 0, rows + near.start, -1)

    def stripes(self, top_m: Floats, base_m: Floats, codes: Ints) -> tuple[Floats, Floats]:
        """The edges, and the code or NaN, of the stripes that these beds make within the view."""
        first, last = self.bins[[0, -1]]
        shown = (base_m > first) & (top_m < last)
        if not shown.any():
            return np.zeros(1), np.empty(0)
        return geometry.striped(
            top_m[shown].clip(first, last),
            base_m[shown].clip(first, last),
            codes[shown],
            None if self.whole else self.bins,
        )


class Track(Protocol):
    """A track knows nothing of Plotly or of paper."""

    @property
    def width(self) -> float:
        """Its width, where a column of facies has 1."""

    def depths(self) -> list[float]:
        """Some depths that include its shallowest and its deepest."""

    def heading(self) -> Heading: ...

    def legend(self, top_m: float, base_m: float) -> Keys | None:
        """What its colours between these depths mean."""

    def draw(self, view: View) -> Drawing: ...


@dataclass(frozen=True)
class Group:
    """The tracks of one well. Tops of the same name in neighbouring groups are joined.

    In a section each has an `axis` of its own. `gap` is the room after it, and `gap_title` what is written there.
    """

    tracks: tuple[Track, ...]
    tops: Intervals | None = None
    title: str = ""
    axis: DepthAxis | None = None
    gap: float = 0.8
    gap_title: str = ""

    def span(self) -> Range | None:
        """The shallowest and deepest measured depths that the tracks reach."""
        ends = [float(end) for track in self.tracks for end in track.depths()]
        return (min(ends), max(max(ends), min(ends) + 0.1)) if ends else None


def depth_span(groups: Sequence[Group]) -> Range | None:
    """The least and greatest that the tracks reach: on the groups' own axes, or else in measured depth."""
    ends = [(group.axis or MEASURED).extent(*span) for group in groups if (span := group.span())]
    return (min(top for top, _ in ends), max(base for _, base in ends)) if ends else None
