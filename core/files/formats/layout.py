"""Finding the table in rows of cells: its title rows, column names, units and data."""

import itertools
import re
from collections.abc import Iterator

import numpy as np

from core.base.errors import InputError
from core.base.text import counted, listed
from core.files.cells import RANGE, holds_figures, is_blank, is_number, tidy
from core.files.contents import Answers
from core.files.formats.titles import listed_names, read_title
from core.files.headings import DEPTH_ROLES, HEAD_ROLES, is_unit, role_match, roles_of, split_heading
from core.files.limits import check_shape
from core.files.table import TEXT, Column, Table, join_chunks, text_columns
from core.wells.families import family_of

Row = tuple[int, list[str]]
"""A row's line number and its cells."""

HEAD_ROWS = 400
BATCH_CELLS = 500_000
MOST_HEADING_ROWS = 4
_SUMMARY = re.compile(r"(?:grand )?totals?|sum|average|mean|median|min(?:imum)?|max(?:imum)?|count|```", re.IGNORECASE)
_NEXT_WELL = re.compile(r"well\b.{0,20}$", re.IGNORECASE)
_LABELLED = re.compile(r"[^\W\d][^:]{0,60}:")


def _header_score(cells: list[str]) -> tuple[int, int] | None:
    """How many cells are known column names, and how many are filled; None unless they name a depth or a place."""
    names = [cell for cell in cells if cell]
    if len(names) < 2 or 2 * sum(map(is_number, names[:50])) >= len(names[:50]):
        return None
    headings = [split_heading(name.lstrip("# ")) for name in names]
    roles = [roles_of(name, unit) for name, unit in headings]
    found = set().union(*roles)
    if found.isdisjoint(DEPTH_ROLES) and not any(found >= each for each in HEAD_ROLES):
        return None
    known = sum(bool(each or family_of(*heading)) for each, heading in zip(roles, headings, strict=True))
    return known, len(names)


def _find_header(head: list[Row]) -> tuple[int | None, int] | None:
    """The positions of the row of names, if there is one, and of the first row of data."""
    numeric = [holds_figures(cells) for _, cells in head]
    best, best_score = None, (0, 0)
    for position, (_, cells) in enumerate(head):
        if sum(numeric[max(position - 30, 0) : position]) >= 30 and best is not None:
            break
        score = _header_score(cells) if any(numeric[position + 1 : position + 2 + MOST_HEADING_ROWS]) else None
        # A row of data may happen to hold a word such as "top".
        if score and score > best_score and not (best is not None and numeric[position]):
            best, best_score = position, score
    if best is not None:
        return best, numeric.index(True, best + 1)
    widths = [sum(map(bool, cells)) for _, cells in head]
    usual = np.median([width for width, is_data in zip(widths, numeric, strict=True) if is_data] or [0])
    data = [
        position
        for position, (_, cells) in enumerate(head)
        if numeric[position] and widths[position] >= max(2, usual - 1) and not cells[0].startswith("#")
    ]
    if not data:
        return None
    # The first rows of data may have gaps.
    while (
        data[0]
        and numeric[data[0] - 1]
        and len(head[data[0] - 1][1]) == len(head[data[0]][1])
        and widths[data[0] - 1] > 2
        and not head[data[0] - 1][1][0].startswith("#")
    ):
        data[0] -= 1
    above = [position for position in range(max(data[0] - 2, 0), data[0]) if not numeric[position]]
    named = [position for position in above if widths[position] >= max(2, usual - 1)]
    named = [position for position in named if not _is_units_row(head[position][1])] or named
    return (named[-1] if named else None), data[0]


def _is_units_row(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell and not is_blank(cell)]
    return any(map(is_unit, filled)) and (3 * sum(map(is_unit, filled)) >= len(filled) or is_unit(filled[0]))


def table_from_rows(rows: Iterator[Row], file: str, answers: Answers, sheet: str = "", lines: int = 0) -> Table | None:
    """The table among these rows, or None if none has numbers. `lines` is how many are filled, where that is known."""
    rows = (row for row in rows if "".join(row[1]).strip())
    head = []
    for number, cells in itertools.islice(rows, HEAD_ROWS):
        check_shape(file, 0, len(cells))
        head.append((number, [cell.strip() for cell in cells]))
    _join_two_row_heading(head)
    found = _find_header(head)
    if found is None:
        return None
    header, first = found
    check_shape(file, lines - head[first][0] + 1, len(head[first][1]))
    names = [""] * len(head[first][1]) if header is None else head[header][1]
    names = [
        re.sub(r"^#\s*(?=\w)|(?<=[)\]])\s*#$", "", name)
        for name in (names[1:] if _marks_comment(names, head[first][1]) else names)
    ]
    if header is None:
        names = listed_names([cells for _, cells in head[:first]], len(names)) or names
    table = Table(file, answers, [], np.empty(0, int), sheet, "row" if sheet else "line", headed=any(names))
    read_title(table, [cells for _, cells in head[: first if header is None else header]])

    units, remarks = [""] * len(names), [""] * len(names)
    for position in range(first if header is None else header + 1, first):
        cells = (head[position][1] + units)[: len(names)]
        if _is_units_row(cells):
            units = cells
        elif any(roles_of(*split_heading(name)) & {"label", "well"} and cells[at] for at, name in enumerate(names)):
            first = position
            break
        elif not cells[0].startswith("#"):
            remarks = [f"{remark} {cell}" for remark, cell in zip(remarks, cells, strict=True)]

    cells_by_column = _read_data(table, names, head[first][1], itertools.chain(head[first:], rows))
    if not cells_by_column:
        return None
    for heading, unit, remark, values in zip(names, units, remarks, cells_by_column, strict=True):
        if heading or (values != "").any():
            name, own_unit = split_heading(heading)
            table.columns.append(Column(name, own_unit or tidy(unit), values, tidy(remark)))
    _stack_blocks(table)
    _split_ranges(table)
    return table


def _join_two_row_heading(head: list[Row]) -> None:
    """A heading over two rows becomes one row: Depth (m), merged over Top and Base, gives Top (m) and Base (m)."""
    first = next((position for position, (_, cells) in enumerate(head) if holds_figures(cells) and position > 1), 0)
    for position in range(max(first - MOST_HEADING_ROWS, 0), first - 1):
        upper, lower = (
            list(each)
            for each in zip(*itertools.zip_longest(head[position][1], head[position + 1][1], fillvalue=""), strict=True)
        )
        spanning = [
            at for at in range(len(upper) - 1) if upper[at] and not upper[at + 1] and lower[at] and lower[at + 1]
        ]
        titled = upper[0].startswith("#") or any(re.search("[:=]", cell) for cell in upper)
        if not spanning or titled or holds_figures(upper) or _is_units_row(lower) or _is_units_row(upper):
            continue
        # A title above a whole row of names stands alone in its row, and names no column.
        if sum(map(bool, upper)) == 1 and not roles_of(*split_heading(upper[spanning[0]])):
            continue
        groups: Iterator[str] = itertools.accumulate(upper, lambda left, own: own or left)
        joined = [_under(group, name, own=bool(own)) for group, name, own in zip(groups, lower, upper, strict=True)]
        # A unit that several columns share counts as much as a further name.
        shared = any(split_heading(upper[at])[1] for at in spanning)
        score, alone = _header_score(joined), _header_score(lower) or (0, 0)
        if score and score[0] + shared > alone[0]:
            head[position : position + 2] = [(head[position + 1][0], joined)]
            return


def _under(group: str, heading: str, *, own: bool) -> str:
    """A column's heading, given the one that spans it. `own` says that the span starts at this column."""
    if not heading or is_unit(heading):
        return f"{group} ({heading})" if heading else group * own
    (above, shared), (name, unit) = split_heading(group), split_heading(heading)
    known = roles_of(name, unit) & set(DEPTH_ROLES) if roles_of(above, shared) & set(DEPTH_ROLES) else None
    if known is not None and not known:
        return heading
    if not (known or roles_of(name, unit) - {"time"} or family_of(name, unit)):
        name = f"{above} {name}".strip()
    return f"{name} ({unit or shared})" if unit or shared else name


def _marks_comment(names: list[str], data: list[str]) -> bool:
    """Whether the row of names starts with a # that heads no column."""
    return names[0] == "#" and len(names) == len(data) + 1


def _heads_another(cells: list[str], numeric: list[int]) -> bool:
    """Whether a row of words, set apart from the rows above, is the heading of a table of other things."""
    words = {cells[at].strip() for at in numeric if at < len(cells) and not is_blank(cells[at].strip())}
    if _is_units_row(cells) or any(cell.rstrip().endswith(":") for cell in cells):
        return False
    return bool(words) and _header_score([cell.strip() for cell in cells]) is not None


def _is_prose_or_units(cells: list[str], numeric: list[int]) -> bool:
    """Whether a row is one sentence in a column of numbers, or the units under a repeated heading."""
    filled = [at for at, cell in enumerate(cells[:200]) if cell.strip()]
    if len(filled) == 1 and filled[0] in numeric:
        return len(re.findall(r"[^\W\d_]{2,}", cells[filled[0]])) >= 3
    return len(filled) > 1 and all(is_unit(cells[at].strip()) for at in filled)


def _block_size(headings: list[tuple[str, str]]) -> int:
    """How many columns each block has, in a table printed as blocks side by side under the same names; or else 0."""
    # Spreadsheets number repeated names. Only in a survey is MD.1 sure to be MD again, and not another run's depth.
    surveyed = any("inclination" in roles_of(*heading) for heading in headings[:50])
    keys = [
        (re.sub(r"[ ._]?\(?\d\)?$" if surveyed else "$", "", name).casefold(), unit.casefold())
        for name, unit in headings
    ]
    filled = [key for key in keys if key[0]]
    size = filled.index(filled[0], 1) if filled and filled.count(filled[0]) > 1 else 0
    return size if size > 1 and filled == filled[:size] * (len(filled) // size) else 0


def _read_data(table: Table, names: list[str], first: list[str], rows: Iterator[Row]) -> list[np.ndarray]:
    """Each column's cells, without comments, totals and repeats of the header. A row that does not fit is refused."""
    width = len(names)
    # Cells may be left off the end of a row only where they hold remarks or nothing.
    needed = max((position + 1 for position, cell in enumerate(first[:width]) if is_number(cell)), default=0)
    # The last of several blocks side by side may be the shorter.
    needed = min(needed, _block_size([split_heading(name) for name in names]) or needed)
    numeric = [position for position, cell in enumerate(first[:width]) if is_number(cell)]
    known = set(filter(None, names))
    names_wells = any("well" in roles_of(*split_heading(name)) for name in known)
    led_by_depth = not roles_of(*split_heading(names[0])).isdisjoint(DEPTH_ROLES) and is_number(first[0])
    figures = sum(map(is_number, first[:200]))
    chunks, lines, batch, skipped = [], list[int](), [], []
    footer = 0
    for number, cells in rows:
        opening = cells[0].strip()
        if footer and [cell.strip() for cell in cells] != names:
            continue
        footer = 0
        if len(cells) != width or not opening[:1].isdigit():
            opening = opening or next(cell.strip() for cell in cells if cell.strip())
            if opening.startswith("#") and not is_blank(opening) and (len(cells) != width or not holds_figures(cells)):
                continue
            if _SUMMARY.fullmatch(opening.rstrip(":")) or (opening in names and [c.strip() for c in cells] == names):
                skipped.append(number)
                continue
            titled = not names_wells and _NEXT_WELL.match(opening)
            if (titled or (opening in known and len(known.intersection(cells)) > 1)) and not holds_figures(cells[1:]):
                raise InputError(
                    f"{table.file}, {table.line_word} {number}: another table starts here, with other columns or for "
                    "another well. Put each table in its own file or sheet, or join them under one row of names."
                )
            if lines and number > lines[-1] + 1 and not holds_figures(cells) and _heads_another(cells, numeric):
                footer = number
                table.note(
                    f"Another table, with other columns, starts on {table.line_word} {number}, and was left out."
                )
                continue
            remark = _LABELLED.match(opening) and sum(map(is_number, cells[:200])) <= opening.endswith(":")
            remark = remark or (any(cell.rstrip().endswith(":") for cell in cells) and not holds_figures(cells))
            worded = led_by_depth and re.match(r"[^\W\d_]{3}", cells[0].strip()) and not is_blank(opening)
            if (
                remark
                or _is_prose_or_units(cells, numeric)
                or (worded and sum(map(is_number, cells[:200])) < figures)
                or (len(cells) < needed and not holds_figures(cells))
            ):
                skipped.append(number)
                continue
            if len(cells) < needed or "".join(cells[width:]).strip():
                place = f"{table.file}, {table.line_word} {number}"
                raise InputError(
                    f"{place}: the row has {counted(len(cells), 'cell')} and the table has {width} "
                    "columns, so values cannot be matched to columns. Look for a missing or an extra separator."
                )
            cells = (cells + [""] * width)[:width]
        batch.append(cells)
        lines.append(number)
        if len(batch) * width >= BATCH_CELLS:
            check_shape(table.file, len(lines), width)
            chunks.append(text_columns(batch))
            batch = []
    if skipped:
        table.note(f"Totals, remarks and repeated headings were left out ({table.line_word} {listed(skipped)}).")
    check_shape(table.file, len(lines), width)
    table.lines = np.array(lines, dtype=int)
    return join_chunks([*chunks, text_columns(batch)] if batch else chunks)


def _stack_blocks(table: Table) -> None:
    """A table printed in blocks side by side, each under the same names, becomes one block."""
    headings = [(column.name, column.unit) for column in table.columns]
    if all(name for name, _ in headings) and (size := _block_size(headings)):
        blocks = len(headings) // size
        stacked = [
            np.stack([column.cells for column in table.columns[position::size]], axis=1).ravel()
            for position in range(size)
        ]
        filled = np.any([cells != "" for cells in stacked], axis=0)
        table.columns = [Column(*heading, cells[filled]) for heading, cells in zip(headings, stacked, strict=False)]
        table.lines = np.repeat(table.lines, blocks)[filled]
        table.note(f"The table is printed in {blocks} blocks side by side, which were read as one.")


def _split_ranges(table: Table) -> None:
    """A column of depths written as 2000-2001.5 becomes one of tops and one of bases."""
    for position, column in enumerate(table.columns):
        match = role_match(column.name, column.unit, "depth")
        if match and RANGE.fullmatch(column.cells[0]):
            ends = [found.groups() if (found := RANGE.fullmatch(cell)) else (cell, "") for cell in column.cells]
            table.columns[position : position + 1] = [
                Column(name, match[1], np.array(cells, dtype=TEXT))
                for name, cells in zip(("Top", "Base"), zip(*ends, strict=True), strict=True)
            ]
            return
