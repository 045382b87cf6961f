"""The form that every format is read into, before anything is made of its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.dtypes import StringDType

from core.base.arrays import Floats, Ints
from core.base.errors import InputError
from core.base.notes import Note
from core.base.text import listed
from core.files.contents import Answers, Kind, Preview, Question
from core.wells.site import Site

TEXT = StringDType()
PREVIEW_ROWS = 8


@dataclass(frozen=True)
class Item:
    """A line of a file's header. LAS writes it MNEM.UNIT VALUE : DESCRIPTION."""

    name: str
    unit: str
    value: str
    description: str


@dataclass(eq=False)
class Column:
    """A column's heading and its cells, which are floats or, until they are parsed, text."""

    name: str
    unit: str
    cells: np.ndarray
    description: str = ""
    api_code: str = ""

    @property
    def is_text(self) -> bool:
        return self.cells.dtype == TEXT

    def shown(self, row: int) -> str:
        """One cell as the user would recognise it."""
        cell = self.cells[row]
        return cell[:60] if self.is_text else "" if np.isnan(cell) else f"{cell:.12g}"


@dataclass(eq=False)
class Table:
    """One sheet, data section or frame, and what has been found out about it so far.

    Attributes
    ----------
    file, part
        The file as the user knows it, and the table's name within it where there may be several.
    lines, line_word
        Where each row is in the file, and what such a place is called.
    indexed
        Whether the format makes the first column the index, as LAS, DLIS and LIS do.
    headed
        False when the file has no column names and they were made up.
    well, null, depth_unit
        What the file's header says.
    header
        The well's and the parameters' items of a LAS, DLIS or LIS file, by mnemonic in upper case.
    sites
        What the table's own columns say of each well that it names.
    promised
        The depth that the header says the log reaches, in the file's unit, if the rows end well short of it.
    kind, depth_m
        What it is being read as, and each row's depth once that has been read.
    remarks
        For each thing noted about columns, those columns and where in them.
    used
        The column that was given each role.
    proofs
        How many cells prove each decimal mark, once they have been counted.
    """

    file: str
    answers: Answers
    columns: list[Column]
    lines: Ints
    part: str = ""
    line_word: str = "line"
    indexed: bool = False
    headed: bool = True
    well: str = ""
    header: dict[str, Item] = field(default_factory=dict)
    sites: dict[str, Site] = field(default_factory=dict)
    null: float | None = None
    depth_unit: str = ""
    depth_assumed: bool = False
    promised: float | None = None
    kind: Kind | None = None
    depth_m: Floats | None = None
    notes: list[str | Note] = field(default_factory=list)
    remarks: dict[str, dict[str, str]] = field(default_factory=dict)
    used: dict[str, str] = field(default_factory=dict)
    proofs: Counter[str] | None = None

    @property
    def neutron_matrix(self) -> str:
        """The rock that the header says neutron porosity is scaled for, as it spells it."""
        said = (self.header[name].value for name in ("MATR", "NMAT", "NEUM", "MATRIX") if name in self.header)
        return next(filter(None, said), "")

    @property
    def matrix_density(self) -> float | None:
        """The density in g/cm³ that the header says density porosity is worked out with."""
        said = (self.header[name].value for name in ("MDEN", "RHOMA", "RHOM", "DMAT", "MATD") if name in self.header)
        figures = (re.fullmatch(r"([23])[.,]?(\d{1,3})[.\d]*", value) for value in said)
        return next((float(f"{found[1]}.{found[2]}") for found in figures if found), None)

    def note(self, text: str | Note) -> None:
        """Record something found or assumed, once."""
        if text not in self.notes:
            self.notes.append(text)

    def note_about(self, column: str, text: str, rows: Ints | None = None) -> None:
        """Record something that may hold for many columns, which then share one note."""
        self.remarks.setdefault(text, {})[column] = "" if rows is None else self.places(rows)

    def all_notes(self) -> list[str | Note]:
        """Everything found or assumed, as sentences."""
        notes = list(self.notes)
        for text, columns in self.remarks.items():
            (first, place), *others = columns.items()
            names = listed(list(columns), 20)
            where = f" ({f'in {first}, ' if others else ''}{place})" if place else ""
            notes.append(f"{names}: {text}{where}.")
        return notes

    def places(self, rows: Sequence[int] | Ints) -> str:
        """Where some rows are: "line 7", or "lines 7, 9, 12 and 4 more"."""
        lines = listed(self.lines[np.asarray(rows, dtype=int)].tolist())
        return f"{self.line_word}{'s' if len(rows) > 1 else ''} {lines}"

    def refusal(self, cause: str | Note, row: int | None = None) -> InputError:
        """An error that names the file, the part and the line."""
        place = [self.part and f"'{self.part}'", "" if row is None else self.places([row])]
        return InputError(cause, file=self.file, place=", ".join(filter(None, place)))

    def question(self, prompt: str, key: str, choices: dict[str, str], row: int = 0) -> Question:
        """A question for the user, with a preview from `row` on."""
        prompt = f"in '{self.part}', {prompt}" if self.part and key != "part" else prompt
        return Question(self.file, prompt, key, choices, self.preview(row))

    def preview(self, first: int = 0) -> Preview:
        rows = range(first, min(first + PREVIEW_ROWS, len(self.lines)))
        return Preview(
            tuple(column.name for column in self.columns),
            tuple(column.unit for column in self.columns),
            tuple(tuple(column.shown(row) for column in self.columns) for row in rows),
        )


def text_columns(rows: Sequence[Sequence[str]]) -> list[np.ndarray]:
    """Rows of equal length turned into an array of trimmed text for each column."""
    return [np.strings.strip(np.array(cells, dtype=TEXT)) for cells in zip(*rows, strict=True)]


def join_chunks(chunks: list[list[np.ndarray]]) -> list[np.ndarray]:
    """Each column out of consecutive chunks of columns. The chunks are emptied on the way, to spare memory."""
    columns = []
    while chunks and chunks[0]:
        pieces = [chunk.pop() for chunk in chunks]
        if any(piece.dtype == TEXT for piece in pieces):
            pieces = [piece.astype(TEXT, copy=False) for piece in pieces]
        columns.append(np.concatenate(pieces))
    return columns[::-1]


def name_uniquely(table: Table) -> None:
    """Give nameless columns a name, and number the repeats of a name: GR, GR:2."""
    taken = {column.name.casefold() for column in table.columns}
    copies: dict[str, int] = {}
    for position, column in enumerate(table.columns, 1):
        name = column.name = column.name or f"Column {position}"
        copies[name.casefold()] = copies.get(name.casefold(), 0) + 1
        if (copy := copies[name.casefold()]) > 1:
            while f"{name}:{copy}".casefold() in taken:
                copy += 1
            column.name = f"{name}:{copy}"
            taken.add(column.name.casefold())
            table.note(f"{name} is repeated: column {position} is called {column.name}.")
