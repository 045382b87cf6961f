"""How much one file may hold."""

from core.base.errors import InputError

MOST_BYTES = 2**30
MOST_UNPACKED_BYTES = 2**29
MOST_TEXT_BYTES = 2**27
MOST_JSON_BYTES = 2**28
MOST_ROWS = 10_000_000
MOST_COLUMNS = 5_000
MOST_CELLS = 120_000_000
MOST_SHEET_CELLS = 20_000_000
MOST_EMPTY_CELLS = 5_000_000
MOST_PARTS = 500
MOST_WELLS = 20_000
LONGEST_LINE = 2**20


def check_size(file: str, size: int) -> None:
    """Refuse a file of too many bytes."""
    if size > MOST_BYTES:
        raise InputError(
            f"the file is {size / 2**20:,.0f} MB, and the limit is {MOST_BYTES // 2**20:,} MB. "
            "Split it by well or by depth, or export fewer curves.",
            file=file,
        )


def check_json_size(file: str, size: int) -> None:
    """Refuse a JSON log of too many bytes. Unlike the other formats it is parsed whole."""
    if size > MOST_JSON_BYTES:
        raise InputError(
            f"a JSON log may be {MOST_JSON_BYTES // 2**20} MB at most. Export it as LAS or DLIS.", file=file
        )


def check_shape(file: str, rows: int, columns: int, most_cells: int = MOST_CELLS) -> None:
    """Refuse a table as soon as it is known to be too long or too wide."""
    for count, most, what in (
        (columns, MOST_COLUMNS, "columns"),
        (rows, MOST_ROWS, "rows"),
        (rows * columns, most_cells, "cells"),
    ):
        if count > most:
            raise InputError(
                f"a table may have {most:,} {what} at most, and this one has more. "
                "Split it by well or by depth, or export fewer curves.",
                file=file,
            )


def check_empty(file: str, cells: int, filled: int) -> None:
    """Refuse a workbook whose sheets span a great many cells, nearly all empty. Each takes memory when it is read."""
    if cells - 10 * filled > MOST_EMPTY_CELLS:
        raise InputError(
            f"its sheets span {cells:,} cells, of which only {filled:,} are filled. Delete the stray cells far below "
            "or beside the table, which Ctrl+End finds, or save the sheet as CSV.",
            file=file,
        )


def check_text(file: str, size: int) -> None:
    """Refuse a workbook whose cells hold too many bytes of text in all."""
    if size > MOST_TEXT_BYTES:
        raise InputError(
            f"a workbook's cells may hold {MOST_TEXT_BYTES // 2**20} MB of text at most, and this one's hold more. "
            "Delete the columns of long text, or save the sheet as CSV.",
            file=file,
        )


def check_parts(file: str, count: int) -> None:
    """Refuse a file of too many sheets, data sections or frames."""
    if count > MOST_PARTS:
        raise InputError(f"a file may hold {MOST_PARTS} tables at most. Split it into several files.", file=file)
