"""Writes LAS 2.0, with a well's identity and the names of its facies codes."""

from collections.abc import Sequence
from dataclasses import dataclass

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


def _line(mnemonic: str, unit: str = "", value: object = "", description: str = "") -> str:
    return f" {f'{mnemonic}.{unit}':<12} {one_line(str(value)):<24} : {description}"


def _without_colons(text: str) -> str:
    """A parameter's value or a description. Readers disagree on which colon ends a value, so these have none."""
    return one_line(text).replace(":", ";")


def _well_lines(name: str, site: Site, depth: Floats, decimals: int, unit: str) -> list[str]:
    start, stop = (f"{end:.{decimals}f}" for end in depth[[0, -1]])
    even, spacing = np.linspace(depth[0], depth[-1], len(depth), retstep=True)
    # Depths that were rounded for their file are still evenly spaced.
    regular = len(depth) > 1 and np.abs(depth - even).max() < 1e-3 * spacing
    step = f"{spacing:.9g}" if regular else "0"
    blank = {"COMP": "Company", "FLD": "Field", "LOC": "Location", "CTRY": "Country", "SRVC": "Service company"}
    blank |= {"DATE": "Log date", "UWI": "Unique well id"}
    known = {item[0]: item for item in site.las_items(unit.lower())}
    return [
        _line("STRT", unit, start, "First depth"),
        _line("STOP", unit, stop, "Last depth"),
        _line("STEP", unit, step, "Step, or 0 if uneven"),
        _line("NULL", value=NULL, description="Null value"),
        _line("WELL", value=name, description="Well"),
        *(_line(*item) for item in known.values()),
        *(_line(key, description=title) for key, title in blank.items() if key not in known),
    ]


def write_las(
    name: str, site: Site, depth: Floats, unit: str, columns: Sequence[LasCurve], legend: Legend, remark: str
) -> bytes:
    """The file, with `depth` in `unit`. The standard is ASCII, so a byte-order mark tells of any other letters."""
    decimals, coded = _decimals(depth), [facies for facies in legend.facies if facies.coded]
    depth = depth.round(decimals)
    lines = [
        "~Version",
        _line("VERS", value="2.0", description="CWLS log ASCII standard, version 2.0"),
        _line("WRAP", value="NO", description="One line per depth step"),
        "~Well",
        *_well_lines(name, site, depth, decimals, unit.upper()),
        "~Curve",
        _line("DEPT", unit.upper(), description="Measured depth"),
        *(_line(each.mnemonic, each.unit, description=_without_colons(each.description)) for each in columns),
        "~Parameter",
        *(
            _line(f"FACIES_{f.code}", "", _without_colons(f.name) or f.title, f"Code {f.code}, colour {f.colour}")
            for f in coded
        ),
        "~Other",
        remark,
        *(f"Code {f.code} = {one_line(f.name) or f.title}" for f in coded),
        " ".join(["~A DEPT", *(each.mnemonic for each in columns)]),
    ]
    header = "\r\n".join([*lines, ""])
    width = max(len(f"{end:.{decimals}f}") for end in depth[[0, -1]]) + 1
    depths = (f"%{width}.{decimals}f" * len(depth) % tuple(depth.tolist())).encode()
    parts = (depths, *(each.cells.tobytes() for each in columns), b"\r\n" * len(depth))
    data = np.hstack([np.frombuffer(part, np.uint8).reshape(len(depth), -1) for part in parts])
    return header.encode("ascii" if header.isascii() else "utf-8-sig") + data.tobytes()
