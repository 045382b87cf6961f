"""The shapes that a track yields, which the screen and the printed page both paint.

`x` runs from 0 at a track's left edge to 1 at its right. Depths are in metres, and NaN breaks a line.
"""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from PIL import Image

from core.base.arrays import Floats
from core.files.photos.album import data_url
from core.study.schema import Scale


@dataclass(frozen=True)
class Stroke:
    """A line. A `width` of 1 is the usual pen."""

    name: str
    x: Floats
    depth_m: Floats
    colour: str
    width: float = 1.0
    opacity: float = 1.0


@dataclass(frozen=True)
class Dots:
    name: str
    x: Floats
    depth_m: Floats
    colour: str


@dataclass(frozen=True)
class Area:
    """One closed outline."""

    name: str
    x: Floats
    depth_m: Floats
    colour: str
    opacity: float = 1.0


@dataclass(frozen=True)
class Boxes:
    """Depth intervals from `left` to the right edge, in a colour and a rock's pattern; with no colour, hatched."""

    name: str
    top_m: Floats
    base_m: Floats
    colour: str
    pattern: str = ""
    left: float = 0.0


@dataclass(frozen=True)
class Stripes:
    """Bands across the track between successive edges. Each has the colour of its code, or none for NaN."""

    name: str
    edges_m: Floats
    codes: Floats
    colours: tuple[str, ...]


@dataclass(frozen=True)
class Picture:
    """RGB bytes of shape (rows, columns, 3) across the track, in equal rows from `top_m` to `base_m`.

    For the hover it names its `well`, and has the measured top, base and core shift of each photograph in it.
    """

    name: str
    top_m: float
    base_m: float
    pixels: np.ndarray
    well: str = ""
    shifts: tuple[tuple[float, float, float], ...] = ()

    def data_url(self) -> str:
        """The pixels as a JPEG that a page can hold."""
        return data_url(Image.fromarray(self.pixels))


Shape = Stroke | Dots | Area | Boxes | Stripes | Picture


@dataclass(frozen=True)
class Values:
    """Numbers for the hover, which skips values under `least`, and `points` far from the pointer."""

    label: str
    unit: str
    colour: str
    depth_m: Floats
    values: Floats
    points: bool = False
    least: float | None = None


@dataclass(frozen=True)
class Names:
    """Names for the hover to read, by the code of each interval. With no `label`, the name is shown as a remark."""

    label: str
    edges_m: Floats
    codes: Floats
    names: tuple[str, ...]
    colours: tuple[str, ...] = ()


@dataclass(frozen=True)
class Drawing:
    """A track's shapes from back to front, what the hover reads, and where its grid lines fall."""

    shapes: list[Shape]
    readings: list[Values | Names] = field(default_factory=list)
    grid: list[float] = field(default_factory=list)
    framed: bool = True


@dataclass(frozen=True)
class ScaleRow:
    label: str
    unit: str
    colour: str
    scale: Scale
    points: bool = False


@dataclass(frozen=True)
class Heading:
    """A track's header: a title, or a row for each scale."""

    title: str = ""
    subtitle: str = ""
    help: str = ""
    strong: bool = False
    scales: tuple[ScaleRow, ...] = ()


@dataclass(frozen=True)
class Key:
    """An entry of a legend: a swatch as `Boxes` would draw it, over the colour `ground`."""

    words: str
    colour: str
    pattern: str = ""
    left: float = 0.0
    ground: str = ""


@dataclass(frozen=True)
class Keys:
    """A track's legend. A figure shows one of each `kind`. On screen the facies have a legend of their own."""

    kind: Literal["facies", "rocks", "flags", "shares", "zones"]
    title: str
    items: tuple[Key, ...]
