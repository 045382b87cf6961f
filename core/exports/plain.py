"""Words and numbers for formats that allow only plain ASCII, such as LAS and the geomodeller's files."""

import re

import numpy as np
from anyascii import anyascii

from core.base.arrays import Floats
from core.base.text import one_line

MOST_DECIMALS = 16
_SIGNS = str.maketrans({"µ": "u", "μ": "u", "·": ".", "°": "deg", "Ω": "ohm", "\u2126": "ohm", "‰": "ppk"})


def plain_text(text: str) -> str:
    """One line, with each letter as its nearest in ASCII.

    >>> plain_text("Blåbær\\nГК")
    'Blabaer GK'
    """
    return one_line(anyascii(one_line(text).translate(_SIGNS)))


def plain_unit(unit: str) -> str:
    """A unit with no space or colon, either of which would end it, and no leading dot.

    >>> [plain_unit(each) for each in ("µs/ft", "Ω·m", "g/cm³", "°C", ".1 in")]
    ['us/ft', 'ohm.m', 'g/cm3', 'degC', '0.1in']
    """
    return re.sub(r"^\.(?=\d)", "0.", re.sub(r"[\s:]", "", plain_text(unit))).lstrip(".")


def plain_number(value: float, digits: int = 10) -> str:
    """A number to so many significant figures, with no exponent.

    >>> plain_number(1.5e-7), plain_number(2.5e12)
    ('0.00000015', '2500000000000')
    """
    return np.format_float_positional(float(f"{value:.{digits}g}"), MOST_DECIMALS, trim="-")


def number_cells(values: Floats, null: str, digits: int = 8) -> np.ndarray:
    """Numbers as bytes of one width that begin with a space, with the `null` for what is not finite.

    >>> number_cells(np.array([0.25, np.nan, 1e-5]), "-999").tolist()
    [b'    0.25', b'    -999', b' 0.00001']
    """
    values = np.where(np.isfinite(values), values, float(null))
    text = f"%.{digits}g ".encode() * len(values) % tuple(values.tolist())
    words = text.split()
    if b"e" in text:
        words = [plain_number(float(word), digits).encode() if b"e" in word else word for word in words]
    cells = np.array(words)
    return np.char.rjust(cells, cells.itemsize + 1)


def rows_of(*columns: np.ndarray, end: bytes = b"\r\n") -> bytes:
    """Lines of text from columns of cells, each of one width."""
    count = len(columns[0])
    parts = (*(each.tobytes() for each in columns), end * count)
    return np.hstack([np.frombuffer(part, np.uint8).reshape(count, -1) for part in parts]).tobytes()
