"""Where the map's symbols and names go, for the screen and for paper alike.

Lengths are in the unit of the `Medium`, pixels or millimetres, from the top left corner of the map's frame.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats
from core.drawing.well_map import WellMap

MOST_NAMED, RINGS, AROUND = 120, 6, 12


@dataclass(frozen=True)
class Medium:
    """The width and height of the frame, the height of a line of text, and a function that gives a label's width."""

    size: tuple[float, float]
    text_height: float
    text_width: Callable[[str], float]


@dataclass(frozen=True)
class Symbol:
    """A well's disc, `shift` away from its place, with each slice's colour and share.

    `side` is 1 for a label at the right, -1 at the left, and 0 where there is no room for one.
    """

    shift: tuple[float, float]
    radius: float
    slices: list[tuple[str, float]]
    label: str
    side: int


def scale_bar(width: float, unit: str) -> tuple[float, str]:
    """The longest round distance within a quarter of the map's width, in the map's unit, and its title.

    >>> scale_bar(13_600, "m"), scale_bar(13_600, "ft"), scale_bar(120_000, "ft")
    ((2000.0, '2 km'), (2000.0, '2000 ft'), (26400.0, '5 mi'))
    """
    most, (long, per) = width / 4, ("mi", 5280.0) if unit == "ft" else ("km", 1000.0)
    name, size = (long, per) if most >= per else (unit, 1.0)
    power = 10.0 ** math.floor(math.log10(most / size))
    count = power * next(each for each in (5, 2, 1) if each * power <= most / size)
    return count * size, f"{count:g} {name}"


def place_symbols(spots: Floats, radii: Floats, labels: list[str], medium: Medium) -> tuple[Floats, list[int]]:
    """For each spot, the shortest shift at which its symbol and label cover no other, and the label's side."""
    step, side = np.repeat(np.arange(RINGS * AROUND + 1), 2), np.tile([1, -1], RINGS * AROUND + 1)
    ways = np.ceil(step / AROUND)[:, None] * np.column_stack([f(2 * np.pi * step / AROUND) for f in (np.cos, np.sin)])
    height, shifts, sides = medium.text_height, np.zeros_like(spots), [0] * len(spots)
    taken = np.hstack([spots - height / 5, spots + height / 5])
    for number, (spot, radius, label) in enumerate(zip(spots, radii, labels, strict=True)):
        tried, half = ways * (radius + height), max(radius, height / 2) + height / 10
        text = np.outer(side, (medium.text_width(label) + height / 3, 0))
        low, high = spot + tried - half + text.clip(max=0), spot + tried + half + text.clip(min=0)
        others = np.delete(taken, number, axis=0)
        covers = ((low[:, None] < others[:, 2:]) & (others[:, :2] < high[:, None])).all(axis=2).any(axis=1)
        for free in np.flatnonzero(((low >= 0) & (high <= medium.size)).all(axis=1) & ~covers)[:1]:
            taken = np.vstack([taken, np.r_[low[free], high[free]]])
            shifts[number], sides[number] = tried[free], int(side[free])
    return shifts, sides


def lay_out(drawn: WellMap, limits: Floats, medium: Medium) -> list[Symbol]:
    """Each well's symbol, in a frame that shows `limits`: the least and the greatest east and north, shape (2, 2)."""
    spots = (drawn.places - (limits[0, 0], limits[1, 1])) / np.ptp(limits, axis=0) * medium.size * (1, -1)
    seen, labels, height = ((spots >= 0) & (spots <= medium.size)).all(axis=1), drawn.names, medium.text_height
    if values := drawn.values:
        slices = [[(colour, 1.0)] if colour else [] for colour in values.colours()]
        labels = [": ".join(filter(None, each)) for each in zip(labels, map(values.words, values.values), strict=True)]
    else:
        colours = [each.colour for each in drawn.facies]
        slices = [[each for each in zip(colours, row, strict=True) if each[1] > 0] for row in drawn.shares.tolist()]
    roomy = 0.17 * math.sqrt(math.prod(medium.size) / max(seen.sum(), 1))
    radii = np.clip(roomy, height / 4, height * np.where(list(map(bool, slices)), 0.7 if values else 1.4, 0.33))
    shifts, sides, rows = np.zeros_like(spots), np.zeros(len(spots), dtype=int), np.flatnonzero(seen)
    if len(rows) <= MOST_NAMED:
        shifts[rows], sides[rows] = place_symbols(spots[rows], radii[rows], [labels[row] for row in rows], medium)
    parts = zip(map(tuple, shifts.round(2).tolist()), radii.tolist(), slices, labels, sides.tolist(), strict=True)
    return [Symbol(*each) for each in parts]
