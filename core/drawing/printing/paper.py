"""Matplotlib in the house style, and a sheet that is drawn on in millimetres. No browser or window is needed."""

import io
import warnings
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, get_font_names
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from core.base.arrays import Floats
from core.base.text import one_line
from core.drawing.style import BORDER, GRID, INK, MUTED

Format = Literal["svg", "png", "pdf"]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""

INCH_MM = 25.4
POINT_MM = INCH_MM / 72
PNG_DPI = 200
FONTS = [*[name for name in ("Arial", "Liberation Sans", "Inter") if name in get_font_names()][:1], "DejaVu Sans"]

# The user's own matplotlibrc is set aside, and no text is read as mathematics or TeX.
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "font.family": [*FONTS, "sans-serif"],
    "font.size": 8,
    "svg.fonttype": "none",
    "svg.hashsalt": "facieslab",
    "pdf.fonttype": 42,
    "text.color": INK,
    "axes.edgecolor": BORDER,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
}
# A letter that no font here has is drawn as a box in a PNG or PDF. An SVG keeps it.
warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from font")


def use_style() -> None:
    """Set Matplotlib's defaults to ours. A notebook calls this within `rc_context`, so that its own come back."""
    matplotlib.rcdefaults()
    matplotlib.rcParams.update(STYLE)


use_style()


def figure_bytes(figure: Figure, kind: Format) -> bytes:
    """The figure as a file, with no date in it, so that the same study gives the same bytes."""
    stream = io.BytesIO()
    options: dict[Format, dict[str, Any]] = {
        "svg": {"metadata": {"Date": None}},
        "png": {"pil_kwargs": {"compress_level": 3}},
        "pdf": {"metadata": {"Creator": "FaciesLab", "CreationDate": None}},
    }
    figure.savefig(stream, format=kind, dpi=PNG_DPI, **options[kind])
    return stream.getvalue()


@lru_cache(maxsize=8192)
def text_width(text: str, size: float) -> float:
    """Millimetres, with room for a viewer that lacks the font."""
    font = FontProperties(size=size)
    return 1.06 * POINT_MM * text_to_path.get_text_width_height_descent(one_line(text), font, ismath=False)[0]


def shortened(text: str, size: float, width_mm: float) -> str:
    """The text, cut with an ellipsis if it is wider than this."""
    text = whole = one_line(text)[:400]
    while text and (width := text_width(text if text == whole else f"{text}…", size)) > width_mm:
        text = text[: min(len(text) - 1, int(len(text) * width_mm / width) + 1)]
    return text if text == whole else text.rstrip() + "…"


def wrapped(text: str, size: float, width_mm: float) -> list[str]:
    """The text as lines within this width, broken between words. Only a word that is itself too wide is cut."""
    lines: list[str] = []
    for word in one_line(text)[:400].split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= width_mm:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, size, width_mm))
    return lines


class Sheet:
    """Paper, measured from its top left corner. Marks lie over those made before them, and are cut off at `clip`."""

    def __init__(self, width_mm: float, height_mm: float) -> None:
        self.figure = Figure(figsize=(width_mm / INCH_MM, height_mm / INCH_MM))
        self.in_inches = Affine2D().scale(1 / INCH_MM, -1 / INCH_MM)
        self.place = self.in_inches + Affine2D().translate(0, height_mm / INCH_MM) + self.figure.dpi_scale_trans
        self.clip: Box | None = None

    def add(self, artist: Any) -> Any:
        artist.set_zorder(1)
        if self.clip:
            artist.set_clip_box(TransformedBbox(Bbox.from_bounds(*self.clip), self.place))
        self.figure.artists.append(artist)
        artist.set_figure(self.figure)
        return artist

    def line(
        self, x: Sequence[float] | Floats, y: Sequence[float] | Floats, colour: str, width: float, **style: Any
    ) -> None:
        """A line, `width` points thick, that breaks at NaN."""
        self.add(Line2D(x, y, color=colour, linewidth=width, solid_capstyle="butt", transform=self.place, **style))

    def rules(self, x: tuple[Any, Any], y: tuple[Any, Any], colour: str, width: float, **style: Any) -> None:
        """Separate straight lines from (x[0], y[0]) to (x[1], y[1]), each of which is a number or an array."""
        ends = np.broadcast_arrays(*map(np.atleast_1d, (*x, np.nan, *y, np.nan)))
        if ends[0].size:
            self.line(np.column_stack(ends[:3]).ravel(), np.column_stack(ends[3:]).ravel(), colour, width, **style)

    def fill(self, outline: Path, colour: str, **style: Any) -> None:
        if len(outline):
            self.add(
                PathPatch(outline, **{"facecolor": colour, "linewidth": 0, "snap": False} | style, transform=self.place)
            )

    def text(self, x: float, y: float, words: str, size: float, colour: str = INK, **style: Any) -> None:
        """One line of text, centred on `y`."""
        self.figure.text(
            x, y, one_line(words), size=size, color=colour, va="center_baseline", transform=self.place, **style
        )


def rectangles(left: float, right: float, top: Floats | float, base: Floats | float) -> Path:
    """The outline of a rectangle for each top and base."""
    top, base = np.atleast_1d(top, base)
    x, y = np.tile([left, right, right, left, left], len(top)), np.column_stack([top, top, base, base, top]).ravel()
    return Path(np.column_stack([x, y]), np.tile([Path.MOVETO, *[Path.LINETO] * 3, Path.CLOSEPOLY], len(top)))
