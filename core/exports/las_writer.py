"""Writes LAS 2.0, with a well's identity and the names of its facies codes.

lasio writes the header. The data rows are formatted here, several times as fast: see `benchmarks.writing`.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import lasio
import numpy as np

from core.base.arrays import Floats
from core.base.text import one_line
from core.exports.samples import DEPTH_DECIMALS
from core.facies.legend import Legend
from core.wells.site import Site

NULL = "-999.25"


@dataclass(frozen=True)
class LasCurve:
    """A curve as it is written. Its `cells` are bytes of one width, one for each depth, that begin with a space."""

    mnemonic: str
    description: str
    cells: np.ndarray
    unit: str = ""


def number_cells(values: Floats) -> np.ndarray:
    """Eight significant figures, and the null for what is not finite.

    >>> number_cells(np.array([0.25, np.nan])).tolist()
    [b'    0.25', b' -999.25']
    """
    words = np.array((b"%.8g " * len(values) % tuple(np.where(np.isfinite(values), values, float(NULL)))).split())
    return np.char.rjust(words, words.itemsize + 1)


def _decimals(depth: Floats) -> int:
    """The fewest decimals that give the depths as their file had them."""
    return next((n for n in range(1, 10) if np.abs(depth.round(n) - depth).max() < 2e-10), DEPTH_DECIMALS)


def _without_colons(text: str) -> str:
    """A parameter's value or a description. Readers disagree on which colon ends a value, so these have none."""
    return one_line(text).replace(":", ";")


def _step(depth: Floats) -> str:
    """The spacing of the depths, or 0 if it is uneven. Depths that were rounded for their file still count as even."""
    even, spacing = np.linspace(depth[0], depth[-1], len(depth), retstep=True)
    return f"{spacing:.9g}" if len(depth) > 1 and np.abs(depth - even).max() < 1e-3 * spacing else "0"


def _header(
    name: str, site: Site, unit: str, columns: Sequence[LasCurve], legend: Legend, remark: str
) -> lasio.LASFile:
    """The file with no data rows."""
    las, coded = lasio.LASFile(), [facies for facies in legend.facies if facies.coded]
    del las.version["DLM"]  # It belongs to LAS 3.
    las.well["NULL"].value, las.well["WELL"].value = NULL, one_line(name)
    for mnemonic, own_unit, value, description in site.las_items(unit.lower()):
        las.well[mnemonic] = lasio.HeaderItem(mnemonic, own_unit, one_line(value), description)
    las.append_curve("DEPT", [], unit.upper(), "Measured depth")
    for each in columns:
        las.append_curve(each.mnemonic, [], each.unit, _without_colons(each.description))
    for f in coded:
        title, description = _without_colons(f.name) or f.title, f"Code {f.code}, colour {f.colour}"
        las.params.append(lasio.HeaderItem(f"FACIES_{f.code}", "", title, description))
    las.other = "\n".join([remark, *(f"Code {f.code} = {one_line(f.name) or f.title}" for f in coded)])
    return las


def write_las(
    name: str, site: Site, depth: Floats, unit: str, columns: Sequence[LasCurve], legend: Legend, remark: str
) -> bytes:
    """The file, with `depth` in `unit`. The standard is ASCII, so a file with other letters gets a byte-order mark."""
    decimals, stream = _decimals(depth), io.StringIO(newline="\r\n")
    depth = depth.round(decimals)
    _header(name, site, unit, columns, legend, remark).write(
        stream,
        version=2,
        STRT=f"{depth[0]:.{decimals}f}",
        STOP=f"{depth[-1]:.{decimals}f}",
        STEP=_step(depth),
        header_width=0,
        data_section_header=" ".join(["~A DEPT", *(each.mnemonic for each in columns)]),
    )
    header = stream.getvalue()
    width = max(len(f"{end:.{decimals}f}") for end in depth[[0, -1]]) + 1
    depths = (f"%{width}.{decimals}f" * len(depth) % tuple(depth.tolist())).encode()
    parts = (depths, *(each.cells.tobytes() for each in columns), b"\r\n" * len(depth))
    data = np.hstack([np.frombuffer(part, np.uint8).reshape(len(depth), -1) for part in parts])
    return header.encode("ascii" if header.isascii() else "utf-8-sig") + data.tobytes()
