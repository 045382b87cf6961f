"""Numbers as the report and the well sheet print them: with no more digits than logs and core can support."""

import math
import re
from dataclasses import dataclass
from typing import Any

import pandas as pd

from core.base.text import cell_text

DECIMALS = (
    (re.compile(r"(HCPT|Hydrocarbon|shift).*, (m|ft)$"), 2),
    (re.compile(r"(, |_| \()(m|ft|%)\)?$"), 1),
    (re.compile(r"^Porosity$"), 3),
    (re.compile(r"N/G|^Sw$|R²| over |^(ARI|NMI|Kappa|Accuracy|Value)$"), 2),
)
"""The decimals of a column, by its heading. Any other has three significant figures, and permeability two."""


def significant(value: float, figures: int) -> str:
    """A number rounded to so many significant figures, with no exponent unless it is tiny.

    >>> significant(123456.7, 2), significant(0.012345, 3), significant(0.0, 3)
    ('120,000', '0.0123', '0')
    """
    rounded = float(f"{value:.{figures}g}")
    return f"{rounded:,.0f}" if abs(rounded) >= 1000 else f"{rounded:zg}"


def number_text(heading: str, value: Any) -> str:
    """One cell of the column with this heading. What is not known is empty.

    >>> [number_text(*each) for each in (("Net, m", 87.4321), ("N/G", 0.8765), ("kh, mD·m", 65432.1))]
    ['87.4', '0.88', '65,000']
    """
    if not isinstance(value, float) or not math.isfinite(value):
        return cell_text(value)
    if "mD" in heading:
        return significant(value, 2)
    decimals = next((count for pattern, count in DECIMALS if pattern.search(heading)), None)
    if decimals is None:
        return f"{value:z.0f}" if value.is_integer() and abs(value) < 1e9 else significant(value, 3)
    return f"{value:z.{decimals}f}"


@dataclass(frozen=True)
class Grid:
    """A table as text. `numeric` columns are set to the right."""

    headings: list[str]
    rows: list[list[str]]
    numeric: list[bool]


def grid_of(table: pd.DataFrame) -> Grid:
    headings = [str(heading) for heading in table.columns]
    rows = [list(map(number_text, headings, row)) for row in table.itertuples(index=False)]
    return Grid(headings, rows, [pd.api.types.is_numeric_dtype(kind) for kind in table.dtypes])
