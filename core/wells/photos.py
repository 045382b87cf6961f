"""Core photographs as a study names them, where they lie in a well, and the beds that are described on them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

import numpy as np
from pydantic import Field, model_validator

from core.base.arrays import Floats
from core.base.errors import InvalidSetting
from core.base.notes import Length
from core.base.settings import Section

MOST_COLUMNS = 20
LONGEST_M = 500.0
SLIVER_M = 1e-4

Crop = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of an image's width and height from its top left corner."""


def _require_order(top_m: float, base_m: float) -> None:
    if top_m >= base_m:
        raise InvalidSetting("the top (", Length(top_m, "g"), ") must lie above the base (", Length(base_m, "g"), ").")


class Photo(Section):
    """One photograph of core. What is left unset is taken from a table of depths, the file's name and the image.

    Attributes
    ----------
    top_m, base_m
        Core depths, before any shift, of the start of its first column and the end of its last.
    columns, crop, gap, lying
        As in `Layout`.
    """

    file: str = Field(min_length=1)
    top_m: float | None = None
    base_m: float | None = None
    columns: int | None = Field(None, ge=1, le=MOST_COLUMNS)
    crop: Crop | None = None
    gap: float | None = Field(None, ge=0, le=0.8)
    lying: bool | None = None

    @model_validator(mode="wrap")
    @classmethod
    def _from_a_path(cls, data: Any, handler: Callable[[Any], Self]) -> Self:
        return handler({"file": data} if isinstance(data, str) else data)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.top_m is not None and self.base_m is not None:
            _require_order(self.top_m, self.base_m)
            if self.base_m - self.top_m > LONGEST_M:
                raise InvalidSetting("a photograph may show ", Length(LONGEST_M, ".0f"), " of core at most.")
        if self.crop:
            left, top, right, bottom = self.crop
            if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
                raise ValueError("the crop must lie inside the image, with left before right and top above bottom")
        return self

    @property
    def is_adjusted(self) -> bool:
        """Whether the study says anything of its layout."""
        return (self.columns, self.crop, self.gap, self.lying) != (None, None, None, None)


class DescribedBed(Section):
    """A bed that the user described on a photograph, in core depths before any shift."""

    top_m: float
    base_m: float
    rock: str = Field(min_length=1, max_length=80)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        _require_order(self.top_m, self.base_m)
        return self


@dataclass(frozen=True)
class Layout:
    """Where the core is in an image: equal columns within `crop`, each read downwards, from the left.

    `gap` is the room between two columns as a fraction of their spacing. `lying` columns run from left to right, and
    follow one another downwards.
    """

    columns: int = 1
    crop: Crop = (0.0, 0.0, 1.0, 1.0)
    gap: float = 0.0
    lying: bool = False

    def boxes(self) -> list[Crop]:
        """Each column's part of the image, in order of depth.

        >>> Layout(2, (0.0, 0.25, 1.0, 0.75)).boxes()
        [(0.0, 0.25, 0.5, 0.75), (0.5, 0.25, 1.0, 0.75)]
        """
        left, top, right, bottom = self.crop
        start, end = (top, bottom) if self.lying else (left, right)
        spacing = (end - start) / (self.columns - self.gap)
        sides = [(start + n * spacing, min(start + (n + 1 - self.gap) * spacing, end)) for n in range(self.columns)]
        return [(left, near, right, far) if self.lying else (near, top, far, bottom) for near, far in sides]


@dataclass(frozen=True)
class PhotoSpan:
    """The depths at which all or part of a photograph lies.

    Attributes
    ----------
    number
        Its place among the well's `photos`.
    whole_m
        The core depths of the whole photograph.
    shift_m
        What has been added to core depths to give `top_m` and `base_m`.
    """

    number: int
    top_m: float
    base_m: float
    whole_m: tuple[float, float]
    shift_m: float = 0.0


def without_overlaps(spans: Iterable[PhotoSpan]) -> tuple[PhotoSpan, ...]:
    """The spans by depth. Where two overlap, the one that starts higher is kept."""
    kept, reached = [], -np.inf
    for span in sorted(spans, key=lambda each: each.top_m):
        if span.base_m - max(span.top_m, reached) > SLIVER_M:
            kept.append(replace(span, top_m=max(span.top_m, reached)))
            reached = span.base_m
    return tuple(kept)


def shifted_spans(
    spans: Iterable[PhotoSpan], edges_m: list[float], shifts: Callable[[Floats], Floats]
) -> tuple[PhotoSpan, ...]:
    """The spans cut at the edges of cored runs, and each part moved by what `shifts` gives for its middle."""
    moved = []
    for span in spans:
        cuts = sorted({span.top_m, span.base_m, *(edge for edge in edges_m if span.top_m < edge < span.base_m)})
        for top, base in pairwise(cuts):
            shift = float(shifts(np.array([(top + base) / 2]))[0])
            moved.append(replace(span, top_m=top + shift, base_m=base + shift, shift_m=span.shift_m + shift))
    return without_overlaps(moved)
