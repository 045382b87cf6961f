"""RMS ASCII well files: a list of logs, and then rows of X, Y, depth below sea level and each log's value."""

import itertools
import re
from collections.abc import Iterable

import numpy as np

from core.base.errors import InputError
from core.base.notes import warning
from core.files.cells import is_number
from core.files.contents import Answers
from core.files.formats.las_data import DataSection
from core.files.headings import role_match
from core.files.limits import check_shape
from core.files.table import TEXT, Column, Item, Table
from core.wells.units import parse_unit

NULL = -999.0
_START = re.compile(
    r"\s*\d+\.\d+[ \t]*\n[^\n]*\n[ \t]*(?P<well>[^\n]{1,200}?)[ \t]+(?P<x>-?[\d.]+)[ \t]+(?P<y>-?[\d.]+)"
    r"(?:[ \t]+(?P<height>-?[\d.]+))?[ \t]*\n[ \t]*(?P<count>\d{1,9})[ \t]*\n"
)


def looks_like_rms(head: str) -> bool:
    """Whether a text starts with a version, a kind of well, the well's name and place, and a count of logs."""
    return bool(_START.match(head[:1000]))


def _column(line: str, cells: np.ndarray) -> Column:
    """A log is listed as `NAME UNIT lin`, or as `NAME DISC` and then each code with its name."""
    name, kind, *rest = *line.split(), "", ""
    if kind.upper() != "DISC":
        return Column(name, kind if parse_unit(kind) else "", cells)
    words = filter(None, re.split(r"(?:^| )(-?\d+)(?= )", " ".join(rest).strip()))
    names = {float(code): label.strip() for code, label in zip(words, words, strict=False) if is_number(code)}
    if not names or cells.dtype == TEXT:
        return Column(name, "", cells)
    codes, rows = np.unique(cells, return_inverse=True)
    labels = [names.get(code, "" if code <= NULL else f"{code:g}") for code in codes.tolist()]
    return Column(name, "", np.array(labels, dtype=TEXT)[rows])


def read_rms(blocks: Iterable[tuple[int, str]], file: str, answers: Answers) -> Table:
    """The file's one table, with measured depth first."""
    blocks = iter(blocks)
    text = next(blocks)[1]
    start = _START.match(text)
    assert start is not None
    count = int(start["count"])
    check_shape(file, 0, count)
    *listed, rows = text[start.end() :].split("\n", count)
    data = DataSection(file, 3 + count, wrapped=False, delimiter=None)
    for line, block in itertools.chain([(start[0].count("\n") + count + 1, rows)], blocks):
        data.add(line, block)
    cells, lines = data.finish(None)
    if len(listed) < count or not len(lines) or any(each.dtype == TEXT for each in cells[:3]):
        raise InputError("this RMS well file has no rows of X, Y and Z. Export it again in full.", file=file)
    columns = [Column(name, "", each) for name, each in zip(("X", "Y", "TVDSS"), cells, strict=False)]
    columns += [_column(line, each) for line, each in zip(listed, cells[3:], strict=True)]
    table = Table(
        file, answers, columns, lines, indexed=True, well=start["well"].strip('"'), null=NULL, notes=data.notes
    )
    said = {"X": start["x"], "Y": start["y"], "EKB": start["height"] or ""}
    table.header = {name: Item(name, "", value, "") for name, value in said.items()}
    depth = next((each for each in columns[3:] if role_match(each.name, "", "depth")), None)
    if depth is None and "depth" not in answers.columns:
        points = np.column_stack(cells[:3])
        along = np.r_[0, np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()]
        depth = Column("MD", "", along + points[0, 2] + float(start["height"] or 0))
        table.note(warning("This RMS file has no measured depth. It was counted along the path, as if vertical above."))
    if depth is not None:
        table.columns = [depth, *(each for each in columns if each is not depth)]
    # The format names no unit. A project on a UTM grid is in metres.
    if (
        160_000 < cells[0][0] < 840_000
        and cells[1][0] > 1_000_000
        and not (answers.depth_unit or (depth and depth.unit))
    ):
        table.depth_unit, table.depth_assumed = "m", True
        table.note("An RMS file names no unit. Its coordinates are like UTM's, so metres were assumed.")
    return table
