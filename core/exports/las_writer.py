"""Writes LAS 2.0 in plain ASCII, with a well's identity and the names of its facies codes.

lasio writes the header. The data rows are formatted here, several times as fast: see `benchmarks.writing`.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass

import lasio
import numpy as np

from core.base.arrays import Floats
from core.exports.decimals import fixed_cells, plain_number
from core.exports.plain import plain_text, plain_unit, with_rows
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
    neutron_matrix: str = ""


def _decimals(depth: Floats) -> int:
    """The fewest decimals that give the depths as their file had them."""
    return next((n for n in range(1, 10) if np.abs(depth.round(n) - depth).max() < 2e-10), DEPTH_DECIMALS)


def _without_colons(text: str) -> str:
    """A parameter's value or a description. Readers disagree on which colon ends a value, so these have none."""
    return plain_text(text).replace(":", ";")


def _step(depth: Floats) -> str:
    """The spacing of the depths, or 0 if it is uneven. Depths that were rounded for their file still count as even."""
    even, spacing = np.linspace(depth[0], depth[-1], len(depth), retstep=True)
    return plain_number(spacing, 9) if len(depth) > 1 and np.abs(depth - even).max() < 1e-3 * spacing else "0"


def _header(
    name: str, site: Site, unit: str, columns: Sequence[LasCurve], legend: Legend, remark: str
) -> lasio.LASFile:
    """The file with no data rows."""
    las, coded = lasio.LASFile(), [facies for facies in legend.facies if facies.coded]
    del las.version["DLM"]  # It belongs to LAS 3.
    las.well["NULL"].value, las.well["WELL"].value = NULL, plain_text(name)
    for mnemonic, own_unit, value, description in site.las_items(unit.lower()):
        las.well[mnemonic] = lasio.HeaderItem(mnemonic, plain_unit(own_unit), plain_text(value), description)
    las.append_curve("DEPT", [], unit.upper(), "Measured depth")
    for each in columns:
        las.append_curve(each.mnemonic, [], plain_unit(each.unit), _without_colons(each.description))
    for f in coded:
        title, description = _without_colons(f.name) or plain_text(f.title), f"Code {f.code}, colour {f.colour}"
        las.params.append(lasio.HeaderItem(f"FACIES_{f.code}", "", title, description))
    if len(matrices := {each.neutron_matrix for each in columns} - {""}) == 1:
        las.params.append(lasio.HeaderItem("MATR", "", matrices.pop().upper(), "Neutron matrix"))
    las.other = "\n".join(
        [plain_text(remark), *(f"Code {f.code} = {plain_text(f.name) or plain_text(f.title)}" for f in coded)]
    )
    return las


def write_las(
    name: str, site: Site, depth: Floats, unit: str, columns: Sequence[LasCurve], legend: Legend, remark: str
) -> bytes:
    """The file, with `depth` in `unit`."""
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
    return with_rows(stream.getvalue(), [fixed_cells(depth, decimals), *(each.cells for each in columns)])
