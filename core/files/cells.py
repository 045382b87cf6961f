"""Cells as people type them, turned into numbers and labels."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress

import numpy as np
import pandas as pd

from core.base.arrays import Floats, Ints
from core.files.table import TEXT, Column, Table
from core.wells.units import factor_between, parse_unit

SAMPLE_CELLS = 400
USUAL_NULLS = (-999.25, -999.0, -999.99, -9999.0, -9999.25, -9999.99, -99999.0, -999999.0, -32767.0, -32768.0)
HIGH_NULLS = (999.25, 9999.0, 9999.25, 99999.0)
NULL_REACH = 0.005
TOO_LARGE = 1e29

_BLANK = re.compile(
    r"|[-–—_.?/]+|\*+|[-+]?(?:nan|inf|infinity|1\.#\w+)|\(?null\)?|none|n\.?/?[adm]\.?|nmp|npp|err|missing|#[a-z/0]+[!?]?",
    re.IGNORECASE,
)
_NO_LABEL = re.compile(r"|[-–—?]+|nan|\(?null\)?|n/a|#n/a|#[a-z/0]+[!?]", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?P<limit>[<>≤≥]=?)? ?(?P<sign>[-+]?)"
    r"(?P<digits>[0-9]{1,3}(?:[ '’][0-9]{3})+(?:[.,][0-9]+)?|[.,]?[0-9][0-9.,]{0,40})"
    r"(?:[eEdD](?P<exponent>[-+]?[0-9]{1,3}))? ?(?P<unit>[^-+0-9.,].{0,11})?"
)
RANGE = re.compile(r"([0-9]{2,5}(?:[.,][0-9]{1,4})?) ?(?:-|–|to) ?([0-9]{2,5}(?:[.,][0-9]{1,4})?)")
_SEXAGESIMAL = re.compile(r""" ?[-NSEW]? ?\d{1,3}(?:[°º] ?\d|[ :]\d\d?[ :][\d.]+ ?[NSEW]$|\.\d+°? ?[NSEW]$)""")
_TWO_WAYS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = {
    ".": re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?"),
    ",": re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]*)?"),
}
_MILLIONS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3}){2}")
_DECIMAL = re.compile(r"[0-9]*[.,]?[0-9]*")


def tidy(text: str) -> str:
    """Text with plain single spaces and composed accents, so that equal-looking labels are equal."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").split())


def unguarded(text: str) -> str:
    """A name without the apostrophe that our exports put before one that a spreadsheet would run as a formula."""
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def is_blank(cell: str) -> bool:
    """Whether the cell says that there is no value."""
    return bool(_BLANK.fullmatch(cell))


def _match(cell: str) -> re.Match[str] | None:
    cell = unicodedata.normalize("NFKC", cell[:99]).replace("−", "-").replace("–", "-")
    found = _NUMBER.fullmatch("-" + cell[:-1] if cell.endswith("-") else cell)
    if not found or (found["unit"] and not parse_unit(found["unit"])):
        return None
    digits = re.sub("[ '’]", "", found["digits"])
    return found if any(form.fullmatch(digits) for form in (_DECIMAL, *_GROUPED.values())) else None


def is_number(cell: str) -> bool:
    """Whether the cell is a number in any of the ways that numbers are written.

    >>> [is_number(cell) for cell in ("<.01", "2419,25", "1 234,5 m", "15_9", "2B.3", "1.2.2020")]
    [True, True, True, False, False, False]
    """
    return _match(cell.strip()) is not None


def holds_figures(cells: list[str]) -> bool:
    """Whether a row has a number, a range such as 2000-2001.5 or a latitude, and so may be a row of data."""
    return any(is_number(cell) or RANGE.fullmatch(cell.strip()) or _SEXAGESIMAL.match(cell) for cell in cells[:200])


def _sample(column: Column) -> list[str]:
    filled = np.flatnonzero(column.cells != "")
    return column.cells[filled[:: len(filled) // SAMPLE_CELLS + 1]].tolist()


def holds_numbers(column: Column) -> bool:
    """Whether at least half of the column's filled cells are numbers. An empty column counts as one of numbers."""
    if not column.is_text:
        return True
    filled = [cell for cell in _sample(column) if not is_blank(cell)]
    return 2 * sum(map(is_number, filled)) >= len(filled)


def _proofs(cells: list[str]) -> Counter[str]:
    """How many cells prove each decimal mark, and under "grouped" + mark, that thousands are grouped with it."""
    proofs: Counter[str] = Counter()
    for found in filter(None, map(_match, cells)):
        digits = found["digits"]
        if _TWO_WAYS.fullmatch(digits) and not found["exponent"]:
            continue
        if digits.count(".") + digits.count(",") > 1:
            mark = "." if _GROUPED["."].fullmatch(digits) else ","
            proofs.update((mark, "grouped" + mark))
        else:
            proofs.update(mark for mark in ".," if mark in digits)
    return proofs


def _decimal_mark(table: Table, column: Column, cell: str, row: int, everywhere: Counter[str]) -> str:
    """The decimal mark by which a number such as 1,234 or 1.234 is to be read."""
    if table.answers.decimal:
        return table.answers.decimal
    written = "," if "," in cell else "."
    own = _proofs(_sample(column))
    proofs = own if own["."] or own[","] else everywhere
    mark = "," if proofs[","] > proofs["."] else "."
    if mark == written or table.indexed:
        return written
    if everywhere["grouped" + mark]:
        return mark
    whole, three = re.sub("[^0-9.,]", "", cell).split(written)
    readings = {written: f"{whole}.{three}", ",."[written == ","]: whole + three}
    raise table.question(
        f"{table.places([row])}, {column.name}: is '{cell}' {' or '.join(readings.values())}?",
        "decimal",
        {
            mark: f"{number}: the decimal mark is a {'comma' if mark == ',' else 'point'}"
            for mark, number in readings.items()
        },
        row,
    )


def _value(found: re.Match[str], mark: str) -> float:
    """A matched number. `mark` settles only those that can be read two ways."""
    digits = re.sub("[ '’]", "", found["digits"])
    two_ways = _TWO_WAYS.fullmatch(digits) and not found["exponent"]
    if not two_ways and _DECIMAL.fullmatch(digits):
        mark = "," if "," in digits else "."
    elif not two_ways:
        mark = "." if _GROUPED["."].fullmatch(digits) else ","
    digits = digits.replace("," if mark == "." else ".", "").replace(",", ".")
    return float(f"{found['sign']}{digits}e{found['exponent'] or 0}")


def _parse(table: Table, column: Column) -> tuple[Floats, Ints]:
    cells = column.cells
    if table.proofs is None:
        samples = [cell for each in table.columns if each.is_text for cell in _sample(each)]
        table.proofs = (
            _proofs(samples) if any("," in cell or _MILLIONS.fullmatch(cell) for cell in samples) else Counter()
        )
    commas = table.proofs[","] > table.proofs["."] and table.answers.decimal != "."
    commas = commas or table.answers.decimal == ","
    # Python's float() would take 15_9 for 159.
    if not any((np.strings.find(cells, sign) >= 0).any() for sign in ("_." if commas else "_")):
        plain = np.strings.replace(cells, ",", ".") if commas else cells.copy()
        plain[cells == ""] = "nan"
        with suppress(ValueError), np.errstate(over="ignore"):
            return plain.astype(float), np.empty(0, int)

    codes, distinct = pd.factorize(cells.astype(object))
    values, junk, limited = np.full(len(distinct), np.nan), np.zeros(len(distinct), bool), []
    marks: dict[bool, str] = {}
    units: dict[str, list[int]] = {}
    for code, cell in enumerate(distinct):
        if not commas and cell.replace(".", "", 1).isdecimal():
            values[code] = float(cell)
        elif found := _match(cell):
            if _TWO_WAYS.fullmatch(found["digits"]) and not found["exponent"] and ("," in cell) not in marks:
                row = int(np.argmax(codes == code))
                marks["," in cell] = _decimal_mark(table, column, found["digits"], row, table.proofs)
            values[code] = _value(found, marks.get("," in cell, "."))
            limited += [code] if found["limit"] else []
            if found["unit"]:
                units.setdefault(found["unit"], []).append(code)
        elif cell[:1] + cell[-1:] == "()" and is_number(cell[1:-1]):
            cause = f"{column.name}: '{cell}' may be negative or in doubt. Write it without brackets."
            raise table.refusal(cause, int(np.argmax(codes == code)))
        else:
            junk[code] = not is_blank(cell)
    for unit, typed in units.items():
        if not column.unit and 2 * len(typed) > np.isfinite(values).sum():
            column.unit = unit
    for unit, typed in units.items():
        factor = factor_between(unit, column.unit)
        values[typed] *= np.nan if factor is None else factor
        junk[typed] = factor is None
    if limited:
        rows = np.flatnonzero(np.isin(codes, limited))
        table.note(f"{column.name}: limits such as '{cells[rows[0]]}' were read as that value ({table.places(rows)}).")
    return values[codes], np.flatnonzero(junk[codes])


def _blank_nulls(table: Table, column: Column, values: Floats, is_depth: bool) -> None:
    """Turn the declared null into NaN, and the usual undeclared ones too unless real values come close to them."""
    for null in (table.null, table.answers.null):
        # A depth of 999.25 is a depth.
        if null is not None and not (is_depth and null >= 0):
            values[np.abs(values - null) <= abs(null) * 1e-7] = np.nan
    low, high = np.fmin.reduce(values, initial=0), np.fmax.reduce(values, initial=0)
    if max(-low, high) >= TOO_LARGE:
        huge = np.abs(values) >= TOO_LARGE
        table.note_about(column.name, f"{values[huge][0]:g} was read as missing", np.flatnonzero(huge))
        values[huge] = np.nan
    for null in USUAL_NULLS + (() if is_depth else HIGH_NULLS):
        if low - NULL_REACH <= null <= high + NULL_REACH and (hit := np.abs(values - null) < NULL_REACH).any():
            others = values[~hit]
            near = (others > null / 2) if null > 0 else (np.abs(others - null) < 0.05 * -null)
            if np.isin(others[near].round(2), USUAL_NULLS + HIGH_NULLS).all():
                values[hit] = np.nan
                table.note_about(column.name, f"{null:.9g} was read as missing", np.flatnonzero(hit))


def numbers(table: Table, column: Column, *, is_depth: bool = False, strict: bool = False) -> Floats:
    """The column's values, with NaN for nulls. A cell that is no number is noted, or refused if `strict`."""
    values, junk = _parse(table, column) if column.is_text else (column.cells.copy(), np.empty(0, int))
    if len(junk):
        fault = f"'{column.shown(junk[0])}' is not a number"
        if strict:
            raise table.refusal(f"{column.name}: {fault}. Correct the cell or delete the row.", junk[0])
        table.note(f"{column.name}: {fault}, and was read as missing ({table.places(junk)}).")
    _blank_nulls(table, column, values, is_depth)
    return values


def labels(table: Table, column: Column) -> tuple[Ints, list[str]]:
    """For each row, its position in the column's distinct labels, or -1 where it has none; and those labels."""
    cells = column.cells if column.is_text else column.cells.astype(TEXT)
    codes, distinct = pd.factorize(cells.astype(object))
    nulls = {f"{null:g}" for null in (*USUAL_NULLS, table.null, table.answers.null) if null is not None}
    # A spreadsheet or a LAS file writes the code 65000 as 65000.0.
    names = [re.sub(r"^(-?[0-9]+)[.,]0+$|^(-[0-9]+\.[0-9]*[1-9])0+$", r"\1\2", tidy(cell)) for cell in distinct]
    names = [unguarded(name) for name in names]
    present = [None if name in nulls or _NO_LABEL.fullmatch(name) else name for name in names]
    merged, kept = pd.factorize(np.array(present, dtype=object))
    return merged[codes], list(kept)
