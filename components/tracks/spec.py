"""What a set of depth tracks shows, apart from how it is drawn. Depths are in metres."""

from dataclasses import dataclass

from core.arrays import Floats, Ints
from core.study import Scale
from core.wells.well import Intervals


@dataclass(frozen=True)
class Line:
    """A curve against depth. It breaks at NaN and at holes in depth, and wraps beyond its scale.

    `shaded` fills it from the left; `markers` draws points alone, as for plugs; `spread` is the half-width of a band
    about it. With `across_holes` only NaN breaks it, for unevenly spaced points such as the corners of a blocky model.
    """

    label: str
    unit: str
    depth_m: Floats
    values: Floats
    scale: Scale
    colour: str
    shaded: bool = False
    markers: bool = False
    spread: Floats | None = None
    across_holes: bool = False
    thickness: float = 1.0


@dataclass(frozen=True)
class Curves:
    """A track of lines. With `crossover`, the first two are density and neutron, and the space between is shaded."""

    lines: tuple[Line, ...]
    crossover: bool = False
    width: float = 2.0


@dataclass(frozen=True)
class Spans:
    """Depth intervals, sorted and apart."""

    top_m: Floats
    base_m: Floats


@dataclass(frozen=True)
class Classes:
    """A column of beds, sorted and not overlapping. `codes` index `names` and `colours`.

    With `patterns` (a kind of rock for each name) it is drawn as lithology and gets a legend. `faint` depths are
    hatched, `edged` ones are marked at the column's right edge, and hover gives the note of each.
    """

    title: str
    top_m: Floats
    base_m: Floats
    codes: Ints
    names: tuple[str, ...]
    colours: tuple[str, ...]
    patterns: tuple[str, ...] | None = None
    subtitle: str = ""
    help: str = ""
    strong: bool = False
    faint: Spans | None = None
    faint_note: str = ""
    edged: Spans | None = None
    edged_note: str = ""
    width: float = 1.0


@dataclass(frozen=True)
class Stack:
    """Fractions stacked from the left, shape (depths, names), such as probabilities or volumes. NaN rows are gaps."""

    title: str
    depth_m: Floats
    fractions: Floats
    names: tuple[str, ...]
    colours: tuple[str, ...]
    subtitle: str = ""
    help: str = ""
    width: float = 1.5


Track = Curves | Classes | Stack


@dataclass(frozen=True)
class Group:
    """The tracks of one well. Tops of the same name in neighbouring groups are joined.

    `shift_m` is added to all of its depths, to flatten on a top.
    """

    tracks: tuple[Track, ...]
    tops: Intervals | None = None
    title: str = ""
    shift_m: float = 0.0
