"""The rows of a LAS data section, read a block at a time. Every row must have one value for each curve."""

import csv
import io
import re
from contextlib import suppress

import numpy as np
import pandas as pd

from core.base.arrays import Ints
from core.base.errors import InputError
from core.base.notes import Note
from core.base.text import counted
from core.files.limits import check_shape
from core.files.table import join_chunks, text_columns

_WORD = re.compile(r""""([^"]*)"|'([^']*)'(?!\S)|(\S+)""")
_RUN_ON = re.compile(r"(?<=[0-9])(?=-[0-9]*\.[0-9])")
_DATE_AND_TIME = re.compile(
    r"(?<!\S)(\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4} +\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: [AP]M)?"
    r"|\d\d?:\d\d(?::\d\d)? +\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4})(?!\S)"
)
FEWEST_LOST_ROWS = 4
MOST_QUOTED_LINES = 20


def falls_short(first: float, before: float, last: float, stop: float) -> bool:
    """Whether a log that runs from `first` through `before` to `last` ends well before its header's `stop`."""
    remaining = (stop - last) * np.sign(last - first)
    return bool(remaining > max(FEWEST_LOST_ROWS * abs(last - before), 0.002 * abs(last - first)))


class DataSection:
    """Collects the columns of one data section. `delimiter` is None for spaces."""

    def __init__(self, file: str, width: int, wrapped: bool, delimiter: str | None) -> None:
        self.file, self.width, self.wrapped, self.delimiter = file, width, wrapped, delimiter
        self.notes: list[str | Note] = []
        self._chunks: list[list[np.ndarray]] = []
        self._lines: list[Ints] = []
        self._rows = 0
        self._open: list[str] = []
        self._opened_at = 0
        self._depth_alone: bool | None = None
        self._unended: tuple[int, str] | None = None

    def add(self, first_line: int, text: str) -> None:
        """Take the next whole lines. A short last one with no line end waits, since the file may be cut there."""
        end = text.rfind("\n")
        last, before = text[end + 1 :], text[max(end - 20_000, 0) : max(end, 0)]
        lengths = {len(line.rstrip()) for line in before.split("\n")[-4:]}
        narrower = len(lengths) == 1 and len(last.rstrip()) < min(lengths)
        if last.strip() and '"' not in last and (narrower or len(self._split(last, self.delimiter)) < self.width):
            self._unended, text = (first_line + text.count("\n"), last), text[: end + 1] if end > 0 else ""
        self._add(first_line, text)

    def _add(self, first_line: int, text: str) -> None:
        columns = None if self.wrapped or "#" in text else self._plain(text)
        if columns and len(columns[0]) == text.count("\n") + (not text.endswith("\n")):
            lines = first_line + np.arange(len(columns[0]))
        else:
            filled = [
                (number, line)
                for number, line in enumerate(text.split("\n"), first_line)
                if line.strip() and not line.lstrip().startswith("#")
            ]
            filled = _join_quoted(filled) if '"' in text else filled
            if not self.wrapped and not columns and "#" in text:
                columns = self._plain("\n".join(line for _, line in filled))
            if not columns or len(columns[0]) != len(filled):
                rows = self._unwrap(filled) if self.wrapped else [(n, self._row(n, line)) for n, line in filled]
                columns = [_floats_if_plain(cells) for cells in text_columns([row for _, row in rows])]
                lines = np.array([number for number, _ in rows], dtype=int)
            else:
                lines = np.array([number for number, _ in filled])
        if len(lines):
            self._rows += len(lines)
            check_shape(self.file, self._rows, self.width)
            self._chunks.append(columns)
            self._lines.append(lines)

    def _is_cut(self, stop: float | None) -> bool:
        depths = [chunk[0] for chunk in self._chunks if chunk[0].dtype == float]
        ends = np.concatenate([np.empty(0), *(each[-2:] for each in depths)])[-2:]
        return stop is not None and len(ends) == 2 and falls_short(depths[0][0], ends[0], ends[1], stop)

    def finish(self, stop: float | None) -> tuple[list[np.ndarray], Ints]:
        """Each curve's cells, and the line on which each row starts. `stop` is the last depth that the header gives.

        In a file that is cut short, a last row that may have lost digits or values is left out.
        """
        if not self._is_cut(stop) and self._unended:
            self._add(*self._unended)
        if self._open and not self._is_cut(stop):
            raise self._miscount(self._opened_at, len(self._open))
        return join_chunks(self._chunks), np.concatenate([np.empty(0, int), *self._lines])

    def _plain(self, text: str) -> list[np.ndarray] | None:
        """The columns, if the text is nothing but full rows of plain numbers."""
        if len(text[:200_000].lstrip().partition("\n")[0].split(self.delimiter)) == self.width:
            with suppress(ValueError, OverflowError):
                frame = pd.read_csv(
                    io.BytesIO(text.encode()),
                    sep=self.delimiter or r"\s+",
                    header=None,
                    dtype=float,
                    na_filter=False,
                    quoting=csv.QUOTE_NONE,
                    low_memory=False,
                )
                if frame.shape[1] == self.width:
                    return [column.to_numpy() for _, column in frame.items()]
        return None

    def _split(self, line: str, delimiter: str | None) -> list[str]:
        if delimiter is None:
            quoted = '"' in line or "'" in line
            return ["".join(parts) for parts in _WORD.findall(line)] if quoted else line.split()
        try:
            return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            return [line]

    def _row(self, number: int, line: str) -> list[str]:
        cells = self._split(line, self.delimiter)
        if len(cells) == self.width:
            return cells
        if self.delimiter and len(cells) == self.width + 1 and not cells[-1].strip():
            return cells[:-1]
        if self.delimiter is None and len(parted := _RUN_ON.sub(" ", line).split()) == self.width:
            if not self.notes:
                self.notes.append(f"Numbers that run together were parted at the minus sign, first on line {number}.")
            return parted
        if (
            self.delimiter is None
            and len(stamped := self._split(_DATE_AND_TIME.sub(r'"\1"', line), None)) == self.width
        ):
            return stamped
        # Headers often name the wrong delimiter, or none. A comma is tried only where it cannot be a decimal mark.
        for other in (None, "\t", ";", *("," if "." in line or len(cells) == 1 else "")):
            if len(instead := self._split(line, other)) == self.width:
                return instead
        raise self._miscount(number, len(cells))

    def _unwrap(self, lines: list[tuple[int, str]]) -> list[tuple[int, list[str]]]:
        rows = []
        for number, line in lines:
            cells = self._split(line.rstrip(self.delimiter), self.delimiter)
            if not self._open:
                if self._depth_alone is None:
                    self._depth_alone = len(cells) == 1
                elif self._depth_alone and len(cells) > 1:
                    raise InputError(
                        f"{self.file}, line {number}: a depth should stand alone here, so the wrapped row that starts "
                        f"on line {self._opened_at} has too few or too many values. Correct it, or export unwrapped."
                    )
                self._opened_at = number
            self._open += cells
            if len(self._open) > self.width:
                raise self._miscount(self._opened_at, len(self._open))
            if len(self._open) == self.width:
                rows.append((self._opened_at, self._open))
                self._open = []
        return rows

    def _miscount(self, number: int, count: int) -> InputError:
        return InputError(
            f"{self.file}, line {number}: the row has {counted(count, 'value')} and the header lists "
            f"{self.width} curves, so values cannot be matched to curves. Correct the row or the curve list."
        )


def _join_quoted(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Lines with each that leaves a quotation open joined to those that close it. An inch mark opens nothing."""
    joined, position = [], 0
    while position < len(lines):
        number, line = lines[position]
        count = 1
        if line.count('"') % 2 and re.search(r'(?:^|[\s,;])"[^"]*$', line):
            later = lines[position + 1 : position + MOST_QUOTED_LINES]
            count = next((ahead for ahead, (_, each) in enumerate(later, 2) if each.count('"') % 2), 1)
        joined.append((number, " ".join(each for _, each in lines[position : position + count])))
        position += count
    return joined


def _floats_if_plain(cells: np.ndarray) -> np.ndarray:
    if not (np.strings.find(cells, "_") >= 0).any():
        with suppress(ValueError), np.errstate(over="ignore"):
            return cells.astype(float)
    return cells
