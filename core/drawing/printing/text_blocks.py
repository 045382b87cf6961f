"""Tables of text on paper, flowed down as many pages as they need. Lengths are millimetres."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from core.base.digits import Grid
from core.base.text import one_line
from core.drawing.printing.paper import Sheet, shortened, text_width
from core.drawing.style import BORDER, GRID, INK

SIZE, TITLE_SIZE = 8.0, 10.5
LINE, PADDING, GUTTER, BETWEEN = 3.5, 1.2, 4.0, 6.0
QUIET = "#5c636a"
MOST_LINES = 20


@dataclass(frozen=True)
class Block:
    """A table under its title and a line of explanation. With no headings, it is a list."""

    title: str
    grid: Grid
    remark: str = ""


@dataclass(frozen=True)
class Row:
    """Cells as their lines, each with its place across the page and whether that is its right end."""

    cells: Sequence[tuple[float, bool, list[str]]]
    size: float = SIZE
    colour: str = INK
    bold: bool = False
    rule: tuple[float, str] | None = None
    above: float = 0.0

    @property
    def height(self) -> float:
        return self.above + PADDING + LINE * max(len(lines) for *_, lines in self.cells)


def _word_width(word: str) -> float:
    return text_width(word, SIZE) + 0.9


def _width(text: str) -> float:
    return sum(map(_word_width, one_line(text).split()))


def lines_within(text: str, width: float, most: int = MOST_LINES) -> list[str]:
    """Text of the usual size, broken between words. What is past `most` lines gives way to an ellipsis."""
    lines, used = list[str](), np.inf
    for word in one_line(text).split():
        if (used := used + _word_width(word)) <= width + 0.01:
            lines[-1] += f" {word}"
        else:
            used = _word_width(word)
            lines.append(word if used <= width + 0.01 else shortened(word, SIZE, width))
    return [*lines[: most - 1], f"{lines[most - 1]} …"] if len(lines) > most else lines or [""]


def _column_widths(grid: Grid, room: float) -> list[float]:
    """Each column is as wide as its cells, and its heading wraps. If they do not fit, the widest share what is left."""
    wanted = [
        max([*(_width(row[at]) for row in grid.rows), *map(_word_width, " ".join(grid.headings[at : at + 1]).split())])
        for at in range(len(grid.numeric))
    ]
    roomy = [max(width, min(_width(" ".join(grid.headings[at : at + 1])), 40)) for at, width in enumerate(wanted)]
    left, limit = room - GUTTER * (len(wanted) - 1), np.inf
    if sum(roomy) <= left:
        return roomy
    for count, width in enumerate(sorted(wanted)):
        if width > (limit := left / (len(wanted) - count)):
            break
        left -= width
    else:
        return [width + left / len(wanted) for width in wanted]
    return [min(width, limit) for width in wanted]


def _rows(block: Block, room: float) -> tuple[list[Row], list[Row]]:
    """The rows that lead a block on each of its pages, and those of its body."""
    grid, widths = block.grid, _column_widths(block.grid, room)
    lefts, whole = np.cumsum([0, *np.add(widths[:-1], GUTTER)]), sum(widths) + GUTTER * (len(widths) - 1)

    def cells(texts: Sequence[str]) -> list[tuple[float, bool, list[str]]]:
        return [
            (left + width if numeric else left, numeric, lines_within(text, width))
            for left, width, numeric, text in zip(lefts, widths, grid.numeric, texts, strict=True)
        ]

    lead = [Row([(0, False, [block.title])], TITLE_SIZE, bold=True, above=BETWEEN)]
    if block.remark:
        lead.append(Row([(0, False, lines_within(block.remark, room))], colour=QUIET))
    if grid.headings:
        lead.append(Row(cells(grid.headings), colour=QUIET, rule=(whole, BORDER)))
    return lead, [Row(cells(row), rule=(whole, GRID)) for row in grid.rows]


def paged_rows(blocks: Iterable[Block], width: float, height: float) -> Iterator[list[Row]]:
    """The rows of each page. A short table is kept whole, and one that runs on repeats its title and headings."""
    page, used = list[Row](), 0.0
    for block in (each for each in blocks if each.grid.rows):
        lead, body = _rows(block, width)
        whole = sum(each.height for each in (*lead, *body))
        if page and height - used < whole < height / 3:
            yield page
            page, used = [], 0.0
        for number, row in enumerate(body):
            added = [row] if number else [*lead, row]
            if page and used + sum(each.height for each in added) > height:
                yield page
                page, used, added = [], 0.0, [*lead, row]
            page += added
            used += sum(each.height for each in added)
    yield page


def draw_rows(sheet: Sheet, rows: Iterable[Row], left: float, top: float) -> None:
    for row in rows:
        weight = "bold" if row.bold else "normal"
        for x, to_right, lines in row.cells:
            for number, words in enumerate(filter(None, lines)):
                y = top + row.above + PADDING / 2 + LINE * (number + 0.5)
                sheet.text(left + x, y, words, row.size, row.colour, ha="right" if to_right else "left", weight=weight)
        top += row.height
        if row.rule:
            sheet.line([left, left + row.rule[0]], [top, top], row.rule[1], 0.5)
