"""Tables as delimited text with no live formulas, and well names as safe file names."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from typing import IO

import numpy as np
import pandas as pd
from pathvalidate import sanitize_filename

from core.base.text import one_line
from core.base.threads import blocks
from core.exports.decimals import characters, shortest

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
SIGNED_NUMBER = re.compile(r"[+-][0-9]+(\.[0-9]+)?")
LONGEST_STEM_BYTES = 120
CHUNK_BYTES = 2**20
BLOCK_ROWS = 20_000
PAD = b"\xff"
"""A byte that UTF-8 never has."""


def file_stem(name: str) -> str:
    """A name as a file's, valid on any system, and neither hidden nor like an option."""
    # Windows reads a reserved name such as CON up to the first dot, so a name keeps none.
    plain = one_line(name).lstrip(".-=+@~ ").replace(".", "_")
    return sanitize_filename(plain, replacement_text="_", max_len=LONGEST_STEM_BYTES) or "well"


def file_stems(names: Iterable[str]) -> dict[str, str]:
    """For each well, a file name unlike the others, whatever the case.

    >>> file_stems(["16/2-16", "16_2-16", "../up"])
    {'16/2-16': '16_2-16', '16_2-16': '16_2-16 (2)', '../up': '_up'}
    """
    stems, taken = {}, set[str]()
    for name in names:
        unique, copy = file_stem(name), 1
        while unique.casefold() in taken:
            copy += 1
            unique = f"{file_stem(name)} ({copy})"
        taken.add(unique.casefold())
        stems[name] = unique
    return stems


def _text_cell(cell: object, separator: str) -> bytes:
    runs = isinstance(cell, str) and cell.startswith(FORMULA_STARTS) and not SIGNED_NUMBER.fullmatch(cell)
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow([f"'{cell}" if runs else str(cell), ""])
    return line.getvalue().removesuffix(f"{separator}\r\n").encode(errors="replace")


def _lines(table: pd.DataFrame, separator: str) -> bytes:
    """The cells are laid side by side, each column at one width, and then the padding is taken out."""
    columns, rows = [], len(table)
    for _, column in table.items():
        if column.dtype == np.float64 and not np.isinf(values := column.to_numpy()).any():
            columns.append(shortest(values, PAD))
            continue
        codes, distinct = column.factorize()
        words = [*(_text_cell(each, separator) for each in distinct), b""]
        if rows > 1 and rows * max(map(len, words)) > CHUNK_BYTES:
            return _lines(table.iloc[: rows // 2], separator) + _lines(table.iloc[rows // 2 :], separator)
        columns.append(characters(words, PAD).take(codes, axis=0))
    between, end = (np.full((rows, 1), ord(mark), dtype=np.uint8) for mark in (separator, "\n"))
    text = np.hstack([*[part for each in columns for part in (between, each)][1:], end]).ravel()
    return text[text != ord(PAD)].tobytes()


def delimited(table: pd.DataFrame, separator: str = ",", *, heading: bool = True) -> bytes:
    """The table as UTF-8 text. A name that a spreadsheet would take for a formula gets a leading apostrophe.

    >>> delimited(pd.DataFrame({"well": ["=1+1", 'a, "b"'], "shift": [-2.0, np.nan]})).splitlines()
    [b'well,shift', b"'=1+1,-2.0", b'"a, ""b"\"",']
    """
    names = separator.encode().join(_text_cell(name, separator) for name in table.columns) + b"\n" if heading else b""
    return b"".join([names, *(_lines(table.iloc[rows], separator) for rows in blocks(len(table), BLOCK_ROWS))])


def mark_for_excel(name: str, stream: IO[bytes]) -> None:
    """Put a byte-order mark before a CSV file that is not ASCII. Without one, Excel does not read it as UTF-8."""
    stream.seek(0)
    if not name.endswith(".csv") or all(map(bytes.isascii, iter(lambda: stream.read(CHUNK_BYTES), b""))):
        return
    stream.seek(0)
    carried = codecs.BOM_UTF8
    while chunk := stream.read(CHUNK_BYTES):
        stream.seek(-len(chunk), io.SEEK_CUR)
        shifted = carried + chunk
        stream.write(shifted[: len(chunk)])
        carried = shifted[len(chunk) :]
    stream.write(carried)
