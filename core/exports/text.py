"""Tables as delimited text that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
import numpy as np
import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
SIGNED_NUMBER = re.compile(r"[+-][0-9]+(\.[0-9]+)?")


def _inert(cell: Any) -> Any:
    runs = isinstance(cell, str) and cell.startswith(FORMULA_STARTS) and not SIGNED_NUMBER.fullmatch(cell)
    return f"'{cell}" if runs else cell


def delimited(table: pd.DataFrame, separator: str = ",") -> str:
    """The table as text. A name that a spreadsheet would take for a formula gets a leading apostrophe.

    >>> delimited(pd.DataFrame({"well": ["=1+1"], "shift": [-2.0]})).split()
    ['well,shift', "'=1+1,-2.0"]
    """
    safe = table.copy()
    for position, kind in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(kind):
            cells = table.iloc[:, position]
            changes = {cell: _inert(cell) for cell in cells.dropna().unique() if _inert(cell) != cell}
            safe.isetitem(position, cells.astype(object).replace(changes) if changes else cells)
    return safe.to_csv(sep=separator, index=False, header=list(map(_inert, table.columns)), lineterminator="\n")


def text_cell(text: str) -> bytes:
    """A name as one CSV cell.

    >>> text_cell('=A1, "B"'), text_cell("")
    (b'"\\'=A1, ""B\"""', b'')
    """
    line = io.StringIO()
    csv.writer(line).writerow([_inert(text), ""])
    return line.getvalue().removesuffix(",\r\n").encode(errors="replace")


def number_cells(values: np.ndarray, missing: bytes = b"") -> list[bytes]:
    """Each number in the fewest digits that read back the same. A JSON encoder does this ten times as fast as pandas.

    >>> number_cells(np.array([0.1, np.nan, 3]))
    [b'0.1', b'', b'3.0']
    """
    return msgspec.json.encode(values.tolist())[1:-1].replace(b"null", missing).split(b",") if len(values) else []


def lines(columns: Sequence[Iterable[bytes]], separator: bytes = b",") -> bytes:
    """Columns of cells as rows of text, as far as the shortest column goes."""
    return b"\n".join([*map(separator.join, zip(*columns, strict=False)), b""])


def heading(names: Iterable[str]) -> bytes:
    """The first line of a CSV file."""
    return b",".join(map(text_cell, names)) + b"\n"
