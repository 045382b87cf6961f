"""A track's shapes as `assets/plots/track_brushes.js` paints them, with its header and its hover readings."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.base.arrays import Floats
from core.drawing.rocks import PATTERNS, TILE
from core.drawing.screen.figures import packed
from core.drawing.shapes import Area, Boxes, Dots, Heading, Keys, Names, Picture, Shape, Stripes, Stroke, Values
from core.drawing.style import GRID
from core.drawing.tracks.track import View
from core.wells.runs import usual_step

Trace = dict[str, Any]


@dataclass(frozen=True)
class Place:
    """One track's place on the shared axes. `scale` turns its depths into the unit that is shown."""

    left: float
    width: float
    scale: float

    def shown(self, depth_m: Floats) -> dict[str, str]:
        return packed(depth_m * self.scale)

    def outline(self, shape: Stroke | Dots | Area) -> Trace:
        return {"x": packed(self.left + self.width * shape.x), "y": self.shown(shape.depth_m), "colour": shape.colour}


def trace_of(place: Place, shape: Shape) -> Trace | None:
    """The shape as a trace, or None if it is empty. `across` is its track's place, which is painted again with it."""
    across = [place.left, place.left + place.width]
    match shape:
        case Stroke() if len(shape.x):
            own = {"painted": "line", "width": shape.width, "opacity": shape.opacity} | place.outline(shape)
        case Dots() if len(shape.x):
            own = {"painted": "dots"} | place.outline(shape)
        case Area() if len(shape.x):
            own = {"painted": "area", "opacity": shape.opacity} | place.outline(shape)
        case Boxes() if len(shape.top_m):
            ends = place.shown(np.column_stack([shape.top_m, shape.base_m]).ravel())
            own = {"painted": "boxes", "x": [place.left + place.width * shape.left, across[1]], "y": ends}
            own |= {"colour": shape.colour, "pattern": PATTERNS[shape.pattern], "tile": TILE}
        case Stripes():
            own = {"painted": "stripes", "x": across, "y": place.shown(shape.edges_m), "z": packed(shape.codes)}
            own |= {"colours": shape.colours}
        case Picture():
            own = {"painted": "picture", "x": across, "y": [shape.top_m * place.scale, shape.base_m * place.scale]}
            own |= {"src": shape.data_url(), "well": shape.well, "shifts": shape.shifts}
        case _:
            return None
    return own | {"meta": shape.name, "across": across}


def reading_of(place: Place, reading: Values | Names, view: View) -> dict[str, Any]:
    """What the hover reads. Of a curve it gets a true sample, with its own depth, for about each pixel."""
    if isinstance(reading, Names):
        names = {"label": reading.label, "names": reading.names, "colours": reading.colours}
        return names | {"edges": place.shown(reading.edges_m), "codes": packed(reading.codes)}
    depth = reading.depth_m
    rows = np.flatnonzero(np.isfinite(reading.values)) if reading.points else np.arange(len(depth))
    if not (reading.points or view.whole) and len(depth) > len(view.bins):
        rows = np.unique(np.minimum(np.searchsorted(depth, view.bins), len(depth) - 1))
    about = {"label": reading.label, "unit": reading.unit, "colour": reading.colour, "points": reading.points}
    reach = 0 if reading.points else 0.6 * usual_step(depth[rows]) * place.scale
    return about | {
        "least": reading.least,
        "reach": reach,
        "depth": place.shown(depth[rows]),
        "values": packed(reading.values[rows]),
    }


def header_of(heading: Heading, keys: Keys | None) -> dict[str, Any]:
    """A track's heading, and its legend if that is of rocks."""
    header: dict[str, Any] = {
        "title": heading.title,
        "subtitle": heading.subtitle,
        "help": heading.help,
        "strong": heading.strong,
    }
    if heading.scales:
        header["scales"] = [
            {"label": row.label, "unit": row.unit, "colour": row.colour, "points": row.points}
            | {"left": f"{row.scale.left:g}", "right": f"{row.scale.right:g}"}
            for row in heading.scales
        ]
    if keys and keys.kind == "rocks":
        rocks = (key for key in keys.items if not key.ground)
        header["legend"] = [
            {"name": key.words, "colour": key.colour, "path": PATTERNS[key.pattern], "tile": TILE} for key in rocks
        ]
    return header


def rules(positions: list[float], span: Floats, colour: str = GRID) -> Trace:
    """Upright lines down the whole depth range."""
    return {"painted": "rules", "x": positions, "y": span.tolist(), "colour": colour}
