"""The colour of each kind of rock: sand yellow, shale grey, limestone blue. Core and named facies share them."""

import colorsys
import itertools
from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np

from core.wells.lithology import MOST_ROCK_TYPES, rock_kind, rock_title, rock_type_name

GREY_BELOW = 0.2
"""The saturation under which a colour reads as grey, whatever its hue."""

APART = 70.0
"""The distance in RGB at which two colours are told apart at a glance."""

# Several classes of one kind, such as claystone and mudstone, take its shades in turn.
_SHADES = {
    "sand": ("#f7e463", "#dfa63f", "#fbf3b4", "#c6b84e"),
    "shale": ("#a9afb3", "#dcdfe1", "#7f8b93", "#a39a84", "#8fa398"),
    "mixed": ("#cfc98d", "#b3ad7a"),
    "silt": ("#d9c7a0", "#bfa878"),
    "marl": ("#a8d5bd", "#6fb596"),
    "marly": ("#8fa9a4", "#e0a45c", "#b5c4b1"),
    "limestone": ("#9fc2ea", "#6f9fd8"),
    "chalk": ("#d3ecf7",),
    "dolomite": ("#b9aee6",),
    "salt": ("#c9f0e4",),
    "anhydrite": ("#e5b3e0",),
    "volcanic": ("#e8a9b4",),
    "basement": ("#d98c7a",),
    "coal": ("#212529",),
    "": ("#e0d5c1", "#b8cfd9", "#d9b8c4", "#c4d9b8", "#b8b8d9", "#d9cf9a", "#9ac4c0", "#c9a58f"),
}
_ROCK_TYPES = dict(
    zip(
        map(rock_type_name, range(MOST_ROCK_TYPES)),
        ("#6c7a99", "#6fb7c9", "#a9d18e", "#f5d458", "#ef9548", "#d6534a", "#a83a7a", "#5e3c99"),
        strict=True,
    )
)
"""Cool for the poorest rock type and warmer for each better one, whichever of them a well has."""


def rock_styles(classes: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The colour and the kind of each core class."""
    kinds, seen, colours = tuple(map(rock_kind, classes)), Counter[str](), []
    for label, kind in zip(classes, kinds, strict=True):
        shades = _SHADES[kind] + (_SHADES[""] if kind else ())
        colours.append(_ROCK_TYPES.get(label) or shades[seen[kind] % len(shades)])
        seen[kind] += 1
    return tuple(colours), kinds


def plainest_first(labels: Iterable[str]) -> tuple[str, ...]:
    """Plain sandstone comes before oil-stained sandstone, and so gets the conventional yellow."""
    return tuple(sorted(set(labels), key=lambda label: (len(rock_title(label).split()), label)))


def kind_colour(kind: str) -> str:
    """The conventional colour of a kind of rock."""
    return _SHADES[kind][0]


def _rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def free_shade(colour: str, taken: Collection[str]) -> str:
    """The colour itself or, if it is taken, the nearest shade of it that stands apart from all that are.

    >>> free_shade("#f7e463", ["#a9afb3"]), free_shade("#f7e463", ["#f7e463"]) != "#f7e463"
    ('#f7e463', True)
    """
    if colour not in taken:
        return colour
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in _rgb(colour)))
    lights = np.linspace(0.05, 0.3, 6) if lightness < 0.25 else np.linspace(0.33, 0.88, 12)
    if saturation < GREY_BELOW:
        tints = [(hue, saturation), *((each, 0.14) for each in (0.1, 0.35, 0.6, 0.8))]
    else:
        tints = [((hue + turn) % 1, saturation * part) for turn in (0, -0.03, 0.015) for part in (1, 0.65)]
    made = [colorsys.hls_to_rgb(tint[0], light, tint[1]) for tint, light in itertools.product(tints, lights)]
    shades = np.rint(255 * np.array(made))
    clearance = np.linalg.norm(shades[:, None] - np.array([_rgb(each) for each in taken]), axis=2).min(axis=1)
    drift = np.linalg.norm(shades - _rgb(colour), axis=1)
    best = shades[np.lexsort((drift, -np.minimum(clearance, APART)))[0]]
    return "#" + bytes(best.astype(int).tolist()).hex()
