"""Names and numbers as people read them."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd


def one_line(text: str) -> str:
    """A name with spaces in place of line breaks and other control characters.

    >>> one_line("a\\n~b\\x00")
    'a ~b'
    """
    return "".join(letter if letter.isprintable() else " " for letter in text).strip()


def listed(names: Sequence[object], most: int = 3) -> str:
    """The first few names, and how many more there are.

    >>> listed(["A", "B"]), listed(list("ABCDE"))
    ('A, B', 'A, B, C and 2 more')
    """
    return ", ".join(map(str, names[:most])) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def counted(count: int, noun: str) -> str:
    """A number with its noun, whose plural must end in a plain s.

    >>> counted(1, "well"), counted(1200, "more row")
    ('1 well', '1,200 more rows')
    """
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def cell_text(value: Any, *, percent: bool = False) -> str:
    """A table cell as people read it: four significant figures, but never fewer than the whole part.

    A `percent` has one decimal, so that its column lines up.

    >>> [cell_text(value) for value in (0.123456, 2513.26, 3, float("nan"), 1.2e-9, -0.0)]
    ['0.1235', '2513.3', '3', '', '1.2e-09', '0']
    """
    if isinstance(value, float) and percent and math.isfinite(value):
        return "<0.1" if 0 < value < 0.05 else f"{value:z.1f}"
    if isinstance(value, float) and 0 < value < 1e-12:
        return "<1e-12"
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.1f}" if 1000 <= abs(value) < 1e9 else f"{value:z.4g}"
    return "" if value is None or value is pd.NA else str(value)
