"""Which rows of a table belong to which well."""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

from core.base.arrays import Bools, Floats, Ints
from core.files.cells import holds_numbers, labels
from core.files.headings import names_one_of
from core.files.limits import MOST_WELLS
from core.files.table import Column, Table
from core.files.tables.columns import find, named, take
from core.files.tables.several_wells import Clashes, unrecognised_well_column
from core.wells.identity import Identity, distinct_names, group_wells
from core.wells.site import Site

_AROUND_THE_WELL = {
    "lease": r"lease(?:name)? platform pad",
    "field": r"field(?:name)? campo площадь месторождение",
    "site": r"site",
}
"""Columns that tell apart wells with a short name such as 1 or A."""


def _filled_down(table: Table, codes: Ints, kept: Bools, wells: int) -> Ints:
    """Merged cells leave a well's name on its first row only."""
    if not len(unnamed := np.flatnonzero((codes < 0) & kept)):
        return codes
    above = np.maximum.accumulate(np.where(codes >= 0, np.arange(len(codes)), -1))
    if above[unnamed[0]] < 0 and wells > 1:
        raise table.refusal(f"{table.used['well']} is empty. Give the row its well's name.", unnamed[0])
    table.note(f"Rows with no well name were given that of the row above ({table.places(unnamed)}).")
    return np.where(above < 0, 0, codes[above])


def _names(table: Table, column: Column) -> tuple[Ints, list[str]]:
    """A column of names or identifiers. A spreadsheet rounds long ones to 4.2001E+13, and so makes many wells one."""
    codes, names = labels(table, column)
    for code, name in enumerate(names):
        if found := re.fullmatch(r"(\d)[.,](\d+)E\+?(\d\d)", name, re.IGNORECASE):
            if len(found[2]) < min(int(found[3]), 11):
                cause = f"{column.name}: '{name}' has lost digits in a spreadsheet. Save the column again as text."
                raise table.refusal(cause, int(np.argmax(codes == code)))
            names[code] = f"{float(name.replace(',', '.')):.0f}"
    return codes, names


def _identities(table: Table, column: Column) -> tuple[Ints, list[Identity]]:
    """For each row, its position among the different ways in which the table names a well, or -1; and those ways."""
    numbered = find(table, "uwi")
    if numbered and numbered is not column:
        take(table, "uwi", numbered)
    said = {"name": _names(table, column)} | ({"uwi": _names(table, numbered)} if numbered else {})
    rows = np.flatnonzero(np.any([codes >= 0 for codes, _ in said.values()], axis=0))
    for key, patterns in _AROUND_THE_WELL.items():
        headed = (each for each in table.columns if names_one_of(each.name, patterns) and not table.indexed)
        if found := next((each for each in headed if key == "site" or not holds_numbers(each)), None):
            said[key] = labels(table, found)
    ways = np.zeros(len(rows), dtype=int)
    for codes, texts in said.values():
        ways = pd.factorize(ways * (len(texts) + 1) + codes[rows] + 1)[0]
    identities = []
    for row in rows[np.unique(ways, return_index=True)[1][: MOST_WELLS + 1]]:
        own = defaultdict(str, {key: texts[codes[row]] for key, (codes, texts) in said.items() if codes[row] >= 0})
        # Ocean drilling letters the holes of each site.
        name = own["site"] + own["name"] if len(own["name"]) == 1 and own["name"].isalpha() else own["name"]
        site = Site(uwi=own["uwi"], lease=own["lease"] or own["site"], field=own["field"])
        identities.append(Identity(name or own["uwi"], site))
    positions = np.full(len(table.lines), -1)
    positions[rows] = ways
    return positions, identities


def rows_by_well(table: Table, kept: Bools, clashes: Clashes | None = None) -> list[tuple[str, Ints]]:
    """Each well's name and its kept rows, in the file's order. Spellings of one name are one well.

    `clashes` counts the evidence against some rows being one well's. By default that is depths that repeat or restart.
    """
    if not kept.any():
        raise table.refusal("no row has the values that this kind of table needs. Check the file and its kind.")
    column = find(table, "well") or named(table, table.used.get("well", ""))
    column = take(table, "well", column or unrecognised_well_column(table, np.flatnonzero(kept), clashes))
    codes, identities = _identities(table, column) if column else (np.empty(0, int), [])
    if not identities:
        return [(table.well, np.flatnonzero(kept))]
    if len(identities) > MOST_WELLS:
        raise table.refusal(f"a table may hold {MOST_WELLS:,} wells at most. Split it, or check the well column.")
    groups = group_wells(identities)
    wells = [max((identities[code] for code in group), key=lambda each: bool(each.site.uwi)) for group in groups]
    names, merged = distinct_names(wells), np.full(len(identities) + 1, -1)
    for number, group in enumerate(groups):
        merged[group] = number
    table.sites = {name: well.site for name, well in zip(names, wells, strict=True)}
    renamed = [(each.name, names[merged[code]]) for code, each in enumerate(identities)]
    for spelled, name in [pair for pair in renamed if pair[0] != pair[1]][:5]:
        table.note(f"'{spelled}' was read as well '{name}'.")
    codes = _filled_down(table, merged[codes], kept, len(groups))
    rows = np.flatnonzero(kept)
    rows = rows[np.argsort(codes[rows], kind="stable")]
    return [(names[codes[each[0]]], each) for each in np.split(rows, np.flatnonzero(np.diff(codes[rows])) + 1)]


def with_value(table: Table, values: Floats, what: str) -> Bools:
    """The rows that have a value. The others are noted as left out."""
    present = np.isfinite(values)
    if not present.all():
        table.note(f"Rows with no {what} were left out ({table.places(np.flatnonzero(~present))}).")
    return present
