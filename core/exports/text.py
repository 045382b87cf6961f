"""Tables as delimited text that a spreadsheet will not run."""

from typing import Any

import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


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
