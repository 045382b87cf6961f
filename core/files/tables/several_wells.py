"""Signs that a table holds several wells, when no heading says which column names them."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from core.base.arrays import Floats, Ints
from core.files.cells import holds_numbers, labels
from core.files.headings import names_one_of, roles_of
from core.files.limits import MOST_WELLS
from core.files.table import Column, Table
from core.wells.families import family_of

Clashes = Callable[[Ints], int]
"""Counts the evidence against these rows of a table being one well's."""

MOST_SUSPECTS = 12
ONE_WELL = {"": "None: it is all one well"}
_WITHIN_A_WELL = (
    r"\w*(?:run|pass|trip|core|box|type|level|rank|orient|direction|flag|qual|comment|remark|interpreter)\w* "
    r"(?:sample|plug)\w* kind source date notes? colou?r tool method"
)
_RANK = re.compile(r"group|formation|member|gp|fm|mbr?|main|repeat|up|down|[hv]|horizontal|vertical", re.IGNORECASE)
_WELL_NAME = re.compile(r"(?=.*\d)(?=.*[^\W\d_]|.*\d[/_-]\d+[/_-]\d).{2,40}|\d{10,14}")
_NOT_A_WELL_NAME = re.compile(r"(?i:run|pass|core|zone|unit|trip|box)\W*\d+|\d{1,4}([/.-])\d\d?\1\d{2,4}\b.*")


def restarts(depth: Floats) -> int:
    """How often the depths turn back against their usual direction."""
    steps = np.diff(depth)
    return int(min((steps < 0).sum(), (steps > 0).sum()))


def _like_wells(names: list[str]) -> bool:
    return all(_WELL_NAME.fullmatch(name) and not _NOT_A_WELL_NAME.fullmatch(name) for name in names)


def holds_well_names(table: Table, column: Column, rows: Ints) -> bool:
    """Whether a column has blocks of rows under names such as A-1 and 15/9-19."""
    found = _few_names(table, column, rows)
    if found is None or roles_of(column.name, column.unit) or 2 * len(found[1]) > len(rows):
        return False
    codes, names = found
    in_blocks = np.count_nonzero(np.diff(codes)) < len(names)
    return bool(in_blocks) and _like_wells(names) and all(re.search(r"[-/_#]", name) for name in names)


def _few_names(table: Table, column: Column, rows: Ints) -> tuple[Ints, list[str]] | None:
    """The rows' codes and their names, if the column could name wells."""
    family = family_of(column.name, column.unit)
    if column.name in table.used.values() or roles_of(column.name, column.unit) - {"label", "well"} or column.unit:
        return None
    if names_one_of(column.name, _WITHIN_A_WELL) or (family and holds_numbers(column)):
        return None
    # Any column with another value in each row would part the rows into sound wells, unless it plainly names them.
    sample = pd.unique(column.cells[rows[:2000]].astype(object))
    if len(sample) > 0.8 * min(len(rows), 2000) and not (column.is_text and _like_wells(list(sample))):
        return None
    codes, names = labels(table, column)
    if not 2 <= len(names) <= MOST_WELLS or all(map(_RANK.fullmatch, names)):
        return None
    if holds_numbers(column) and not all(name.isdecimal() for name in names):
        return None
    # A name may stand on its well's first row only.
    codes = codes[rows]
    return codes[np.maximum.accumulate(np.where(codes >= 0, np.arange(len(codes)), 0))], names


def _explains(depth: Floats, rows: Ints, codes: Ints, clashes: Clashes, whole: int) -> bool:
    """Whether parting the rows by these codes leaves few of the clashes, and not by chance."""
    order = np.argsort(codes, kind="stable")
    groups = np.split(rows[order], np.flatnonzero(np.diff(codes[order])) + 1)
    in_blocks = np.count_nonzero(np.diff(codes)) < len(groups)
    spans = np.array(sorted((depth[group].min(), depth[group].max()) for group in groups))
    crossing = restarts(depth[rows]) > 0 or (spans[1:, 0] < spans[:-1, 1]).any()
    return bool((5 * whole >= len(rows) or (in_blocks and crossing)) and 5 * sum(map(clashes, groups)) <= whole)


def unrecognised_well_column(table: Table, rows: Ints, clashes: Clashes | None) -> Column | None:
    """A column of few names within each of which the depths make sense, as they do not in the whole table.

    It is taken if it alone holds names like those of wells. Otherwise the user is asked.
    """
    depth = table.depth_m
    if depth is None or "well" in table.answers.columns or "offset" in table.used or (table.indexed and table.well):
        return None

    def repeats(some: Ints) -> int:
        steps = np.diff(own := depth[some])
        return 0 if (steps > 0).all() or (steps < 0).all() else restarts(own) + len(own) - len(np.unique(own))

    clashes = clashes or repeats
    if not (whole := clashes(rows)):
        return None
    suspects = []
    for column in sorted(table.columns, key=holds_numbers):
        found = _few_names(table, column, rows)
        if found and _explains(depth, rows, found[0], clashes, whole):
            suspects.append((column, found[1]))
        if len(suspects) == MOST_SUSPECTS:
            break
    likely = [column for column, names in suspects if _like_wells(names) and 2 * len(names) <= len(rows)]
    if len(likely) == 1:
        table.note(
            f"{likely[0].name} was read as the well's name, since the depths start again with each of its names."
        )
        return likely[0]
    if suspects:
        choices = {column.name: f"{column.name}: {', '.join(names[:2])[:40]}…" for column, names in suspects}
        prompt = "the depths repeat or start again, as if there were several wells. Which column names the well?"
        raise table.question(prompt, "columns.well", choices | ONE_WELL)
    return None
