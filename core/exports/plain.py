"""Words and rows for formats that allow only plain ASCII, such as LAS and the geomodeller's files."""

import io
import re
from collections.abc import Sequence

import numpy as np
from anyascii import anyascii

from core.base.text import one_line
from core.base.threads import blocks

BLOCK_ROWS = 2048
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


def with_rows(header: str, columns: Sequence[np.ndarray], end: bytes = b"\r\n") -> bytes:
    """A file of a header and then lines, from columns of cells that are each of one width."""
    stream = io.BytesIO()
    stream.write(header.encode("ascii"))
    for rows in blocks(len(columns[0]), BLOCK_ROWS):
        stream.write(np.rec.fromarrays([*(each[rows] for each in columns), np.full(rows.stop - rows.start, end)]).data)
    return stream.getvalue()
