"""Tables as text: parted by commas, semicolons, tabs, bars or spaces."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from core.base.errors import InputError
from core.files.cells import holds_figures, is_blank, is_number
from core.files.contents import Answers
from core.files.formats.layout import HEAD_ROWS, Row, table_from_rows
from core.files.limits import check_shape
from core.files.table import Table

DELIMITERS = "\t;|,"
SAMPLE_LINES = 40
_WORD = re.compile(r'"([^"]*)"|(\S+(?: (?:\([^()]{0,20}\)|\[[^\[\]]{0,20}\]))?)')
_COMMENT = re.compile(r"\s*(?:%+|!+|//)\s*")
_SINGLY_QUOTED = re.compile(r"(?<![^\s,;#])'([^']{1,200})'(?![^\s,;])")
_TITLE = re.compile(r"[^\W\d][^\d,;\t:]{0,40}:[,;\t]")
_DECORATION = re.compile(r"```\w*|\"?sep=.\"?|(?=.*(?:---|===))[-=+|:#\s]+")


def read_delimited(blocks: Iterable[tuple[int, str]], file: str, answers: Answers, line_count: int) -> Table:
    """The one table of a text file."""
    lines: Iterator[str] = (line for _, block in blocks for line in io.StringIO(block))
    head = ["\n" if _DECORATION.fullmatch(line.strip()) else line for line in itertools.islice(lines, HEAD_ROWS)]
    head = [_with_usual_marks(line) for line in head]
    _join_listed_names(head)
    lines = itertools.chain(head, lines)
    if len(head) < HEAD_ROWS and all(line.startswith("#") for line in head if line.strip()):
        # A table copied out of a LAS header keeps its comment marks.
        head = [line.removeprefix("#").lstrip() or "\n" for line in head]
        lines = iter(head)
    sample = [line for line in head if not line.startswith("#") and re.search(r"\d", line)][-SAMPLE_LINES:]
    sample = [line for line in sample if not _TITLE.match(line)] or sample
    for mark in DELIMITERS:
        check_shape(file, 0, sample[-1].count(mark) if sample else 0)
    delimiter = _delimiter(sample)
    check_shape(file, 0, len(sample[-1].split()) if sample and not delimiter else 0)
    rows = _split_at(delimiter, lines, file) if delimiter else _split_at_spaces(head, sample, lines)
    table = table_from_rows(rows, file, answers, lines=line_count)
    if table is None:
        raise InputError(
            "no table was found. It needs a row of column names and, below it, rows with a depth in each.", file=file
        )
    return table


def _with_usual_marks(line: str) -> str:
    """A comment or heading as MATLAB, Fortran or C writes it, with # for its mark and double quotation marks."""
    # In "%Sand,%Shale" the sign is part of the names.
    if (mark := _COMMENT.match(line)) and not re.search(r"[,;\t]\s*%\s*\w", line):
        line = "# " + line[mark.end() :]
    if "'" in line and not holds_figures(re.split(r"[\s,;]+", line)):
        line = _SINGLY_QUOTED.sub(r'"\1"', line)
    return line


def _join_listed_names(head: list[str]) -> None:
    """Petrel lists the columns one to a line, between BEGIN HEADER and END HEADER. They become a row of names."""
    marks = [line.strip().upper() for line in head]
    if "BEGIN HEADER" in marks and "END HEADER" in marks[marks.index("BEGIN HEADER") :]:
        begin = marks.index("BEGIN HEADER")
        end = marks.index("END HEADER", begin)
        names = " ".join(f'"{line.strip().rpartition(",")[2]}"' for line in head[begin + 1 : end] if line.strip())
        head[: end + 1] = [line if line.startswith("#") else "\n" for line in head[:end]] + [names + "\n"]


def _delimiter(sample: list[str]) -> str | None:
    """The delimiter that sets the most numbers apart, or None for spaces."""
    scores = {}
    for mark in DELIMITERS:
        rows = [line.replace('"', "").split(mark)[:200] for line in sample]
        counts = [sum(holds_figures([cell]) for cell in row) for row in rows if len(row) > 1]
        if 2 * sum(map(bool, counts)) >= len(sample) > 0:
            # Cutting 1000,5;2,31 at its commas also leaves numbers, but fewer, and scraps such as "5;2".
            scraps = sum(bool(re.search(r"\d[;\t|]|[;\t|]-?\d", cell.strip())) for row in rows for cell in row)
            scores[mark] = sum(counts) - scraps
    best = max(scores, key=lambda mark: scores[mark], default=None)
    words = [line.split() for line in sample]
    spaced = sum(len(row) > 1 and all(is_number(word) and word[-1] != "," for word in row[:200]) for row in words)
    return None if best == "," and 2 * spaced > len(sample) else best


def _split_at(delimiter: str, lines: Iterator[str], file: str) -> Iterator[Row]:
    # A quotation mark in a comment opens nothing.
    lines = (line.replace('"', "") if line.startswith("# ") else line for line in lines)
    reader, number = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if reader.line_num - number > 1 and any(_holds_rows(cell, delimiter, len(cells)) for cell in cells):
                raise csv.Error
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise InputError(f"{file}, line {number}: a quotation mark opens here and is not closed. Remove it.") from None


def _holds_rows(cell: str, delimiter: str, width: int) -> bool:
    """Whether a quoted cell has swallowed the rows after it."""
    rows = [line.split(delimiter) for line in cell.split("\n")[1:]]
    return any(len(row) >= max(width, 2) and holds_figures(row) for row in rows)


def _words(line: str) -> list[str]:
    return ["".join(parts) for parts in _WORD.findall(line)] if re.search(r'["(\[]', line) else line.split()


def _wide_gaps(line: str) -> list[str]:
    return re.split(r"\s{2,}|\t", line.strip())


def _phrases(line: str) -> list[str]:
    """Numbers, and the runs of words between them: UTSIRA FM 846."""
    groups = itertools.groupby(_words(line), key=lambda word: is_number(word) or is_blank(word))
    return [cell for numeric, words in groups for cell in (list(words) if numeric else [" ".join(words)])]


def _split_at_spaces(head: list[str], sample: list[str], lines: Iterator[str]) -> Iterator[Row]:
    """Rows cut in the way that gives most of them one length, and one that a row of names has too."""
    ways: list[Callable[[str], list[str]]] = [_words, _wide_gaps, _phrases]
    wordy = [line.lstrip().removeprefix("#") for line in head if not holds_figures(line.split())]
    named_widths = {len(way(line)) for line in wordy[-3:] for way in ways}

    def merit(split: Callable[[str], list[str]]) -> tuple[int, bool, int, int]:
        rows = [row for line in sample if holds_figures(row := split(line))]
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        numbers = sum(is_number(cell) for row in rows for cell in row[:200])
        return count * (width > 1), width in named_widths, numbers, -width

    split = max(ways, key=merit)
    width = -merit(split)[-1]
    for number, line in enumerate(lines, 1):
        if number <= HEAD_ROWS and not holds_figures(line.split()):
            heading = line.lstrip().removeprefix("#")
            yield number, next((row for way in ways if len(row := way(heading)) == width), [line])
        else:
            yield number, [line] if line.startswith("# ") else split(line)
