"""Words and rows for formats that allow only plain ASCII, such as LAS and the geomodeller's files."""

import re

import numpy as np
from anyascii import anyascii

from core.base.text import one_line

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


def rows_of(*columns: np.ndarray, end: bytes = b"\r\n") -> bytes:
    """Lines of text from columns of cells, each of one width."""
    count = len(columns[0])
    return np.rec.fromarrays([*columns, np.full(count, end)]).tobytes()
