"""What lies between the wells of a section: the joins of their tops, the fill of their zones, and the tops' names.

`x` is in the widths of tracks, and `y` in the values of each well's depth axis.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from core.drawing.tracks.track import Group
from core.wells.depth_axis import DepthAxis, Range
from core.wells.ranks import Rank, stated_rank

TRACK_GAP = 0.1


@dataclass(frozen=True)
class TopLine:
    """One top across one well. `depth_m` is its measured depth, and `base` the value at which its formation ends."""

    name: str
    group: int
    depth_m: float
    y: float
    base: float


@dataclass(frozen=True)
class Fill:
    """A formation between two neighbouring wells."""

    name: str
    colour: str
    x: tuple[float, ...]
    y: tuple[float, ...]

    @property
    def height(self) -> float:
        """Its mean thickness at the two wells."""
        return (self.y[2] + self.y[3] - self.y[0] - self.y[1]) / 2


@dataclass(frozen=True)
class Correlation:
    """Each run is one top through successive wells."""

    runs: list[list[TopLine]]
    fills: list[Fill]

    def segments(self, extents: Sequence[Range]) -> list[tuple[float, float, float, float]]:
        """The lines across the wells and between them, each as its left, its right, and its y at both."""
        across = [(*extents[line.group], line.y, line.y) for run in self.runs for line in run]
        pairs = (pair for run in self.runs for pair in pairwise(run))
        return across + [(extents[one.group][1], extents[other.group][0], one.y, other.y) for one, other in pairs]

    def named_within(self, values: Range, groups: Sequence[Group]) -> list[TopLine]:
        """Where each run is named: after the last well, or else in the widest gap, of those between two values."""

        def room(line: TopLine) -> float:
            return np.inf if line.group == len(groups) - 1 else groups[line.group].gap

        seen = ([line for line in run if values[0] <= line.y <= values[1]] for run in self.runs)
        named = [max(reversed(run), key=room) for run in seen if run]
        return sorted(named, key=lambda line: (line.y, -line.base))


def group_extents(groups: Sequence[Group]) -> list[Range]:
    """Where each group's tracks begin and end."""
    found, left = [], 0.0
    for group in groups:
        right = left + sum(track.width + TRACK_GAP for track in group.tracks) - TRACK_GAP
        found.append((left, right))
        left = right + group.gap
    return found


def _lines(group: Group, number: int, axis: DepthAxis) -> list[TopLine]:
    if group.tops is None:
        return []
    deepest = (group.span() or (0, 0))[1]
    bases = np.where(np.isfinite(group.tops.base_m), group.tops.base_m, np.maximum(deepest, group.tops.top_m))
    rows = zip(group.tops.labels, group.tops.top_m, axis.shown(group.tops.top_m), axis.shown(bases), strict=True)
    lines = [TopLine(name, number, float(depth), float(y), float(base)) for name, depth, y, base in rows]
    return sorted(lines, key=lambda line: (line.depth_m, -line.base))


def _paired_passes(name: str, left: list[TopLine], right: list[TopLine]) -> list[tuple[TopLine, TopLine]]:
    """Two wells' passes through a formation, in order. Those that only one has are not correlated."""
    own, other = ([line for line in side if line.name == name] for side in (left, right))
    return list(zip(own, other, strict=False))


def correlate(groups: Sequence[Group], axis: DepthAxis, colours: Mapping[str, str]) -> Correlation:
    """The tops of these groups, on their own axes or else on this one. Formations with a colour are filled."""
    extents = group_extents(groups)
    by_group = [_lines(group, number, group.axis or axis) for number, group in enumerate(groups)]
    fills, runs = [], {line: [line] for lines in by_group for line in lines}
    for left, right in pairwise(by_group):
        following = {line.name: line for line in reversed(right)}
        for line in left:
            if (other := following.pop(line.name, None)) is None:
                continue
            runs[other] = [*runs.pop(line, []), other]
            if line.name in colours:
                start, end = extents[line.group][1], extents[other.group][0]
                fills += [
                    Fill(line.name, colours[line.name], (start, end, end, start), (a.y, b.y, b.base, a.base))
                    for a, b in _paired_passes(line.name, left, right)
                ]
    # A group goes under the formations within it. Where one fills it, their ranks or else their thicknesses elsewhere
    # tell which is the group.
    thickness = defaultdict[str, float](float)
    for line in chain(*by_group):
        thickness[line.name] += line.base - line.y
    fills.sort(key=lambda fill: (-fill.height, -(stated_rank(fill.name) or Rank.FORMATION), -thickness[fill.name]))
    return Correlation(list(runs.values()), fills)
