"""Picking the column for a role, and reading it in the role's standard unit."""

import re
import unicodedata

import numpy as np
import pandas as pd

from core.base.arrays import Floats
from core.base.notes import FOOT_M, metres_in
from core.base.settings import nearest
from core.files.cells import holds_numbers, is_blank, numbers
from core.files.contents import Role
from core.files.heading_words import ABOUT_A_LABEL, UNIT_OF
from core.files.headings import DEPTH_ROLES, names_one_of, role_match, roles_of, without_datum
from core.files.table import Column, Table
from core.wells.names import without_accents
from core.wells.units import factor_between

DEEPEST_M = 15_500
DEEP_M = 6_000
"""Few logs reach this in metres, and most do in feet."""

FEWEST_STEPS = 2
DEPTH_UNITS = {"m": "Metres", "ft": "Feet"}
NAMING_ROLES = ("well", "uwi", "label", "shot", "latitude", "longitude")
"""The roles whose cells need not be plain numbers."""

ROLE_TITLES: dict[Role, str] = {
    "well": "well name",
    "depth": "measured depth",
    "top": "top depth",
    "base": "base depth",
    "label": "lithology or formation",
    "tvd": "true vertical depth",
    "tvdss": "depth below sea level",
    "inclination": "inclination",
    "azimuth": "azimuth",
    "shot": "shot",
    "offset": "source offset",
    "time": "time",
    "vp": "Vp",
    "vs": "Vs",
    "delta": "δ",
    "eta": "η",
    "uwi": "UWI or API number",
    "x": "easting",
    "y": "northing",
    "latitude": "latitude",
    "longitude": "longitude",
    "elevation": "elevation of depth zero",
    "ground": "elevation of the ground",
    "water_depth": "water depth",
}


def named(table: Table, name: str) -> Column | None:
    """The column with this name, in any case."""
    return next((column for column in table.columns if column.name.casefold() == name.casefold()), None)


def candidates(table: Table, role: Role) -> list[Column]:
    """The columns that could play a role, the likeliest first. The user's answer leaves one or none."""
    if role in table.answers.columns:
        column = named(table, table.answers.columns[role])
        if column or not table.answers.columns[role]:
            return [column] if column else []
        if not table.part:
            known = [column.name for column in table.columns]
            name = table.answers.columns[role]
            raise table.refusal(f"there is no column '{name}' for the {ROLE_TITLES[role]}. {nearest(name, known)}")
    answered = {name.casefold() for name in table.answers.columns.values()}
    ranked = [
        (found[0], position, column)
        for position, column in enumerate(table.columns)
        if (found := role_match(column.name, column.unit, role))
        and column.name.casefold() not in answered
        and (role in NAMING_ROLES or holds_numbers(column))
        and (not column.is_text or (column.cells != "").any())
        and (role not in ("well", "uwi") or _may_name_wells(column))
        and (role != "label" or not is_about_labels(column))
    ]
    return [column for *_, column in sorted(ranked, key=lambda each: each[:2])]


def _length_in(cell: str) -> float | None:
    return factor_between(without_datum(unicodedata.normalize("NFKC", cell).strip(" ."))[0], "m")


def _states_units(column: Column) -> bool:
    """Whether a column is headed as a unit and holds units of length. Headed Unit alone, it may hold formations."""
    if not column.is_text or not names_one_of(column.name, UNIT_OF):
        return False
    cells = [cell for cell in np.unique(column.cells[:2000])[:20].tolist() if not is_blank(cell)]
    of_depth = names_one_of(column.name, "(?:depth|md|length)(?:units?|o?uom)")
    return bool(cells) and (of_depth or all(map(_length_in, cells)))


def is_about_labels(column: Column) -> bool:
    """Whether a column gives a colour, a source, a unit of length or the like, and so names no rock or formation."""
    return names_one_of(column.name, ABOUT_A_LABEL) or _states_units(column)


def unit_by_row(table: Table, column: Column) -> Floats | None:
    """The metres in each row's unit, where another column states the unit of this one. A blank has the unit above."""

    def stem(name: str) -> str:
        return re.sub(r"[\W_]", "", name.casefold())

    found = []
    for other in table.columns:
        if _states_units(other) and (heading := re.fullmatch(UNIT_OF, stem(without_accents(other.name)))):
            own = bool(heading["of"]) and stem(column.name).startswith(heading["of"])
            depths = roles_of(column.name, "") & set(DEPTH_ROLES) and roles_of(heading["of"], "") & set(DEPTH_ROLES)
            if own or depths or heading["of"] in ("", "length", "measurement"):
                found.append((not own, other))
    if not found:
        return None
    _, other = min(found, key=lambda each: each[0])
    table.used.setdefault(f"unit of {other.name}", other.name)
    factors = {cell: _length_in(cell) for cell in pd.unique(other.cells.astype(object)) if not is_blank(cell)}
    if cell := next((cell for cell, factor in factors.items() if factor is None), ""):
        prompt = f"{other.name} says '{cell[:40]}', which is not a known length. Which unit are the depths in?"
        raise table.question(prompt, "depth_unit", DEPTH_UNITS)
    return pd.Series(other.cells.astype(object)).map(factors).ffill().bfill().to_numpy(dtype=float)


def _may_name_wells(column: Column) -> bool:
    """Numbers headed API may be gamma ray, and those headed HOLE or DH a caliper."""
    if not names_one_of(column.name, "api hole bore [bdw]h wb wlbr? wll? wel") or not holds_numbers(column):
        return True
    return any(re.fullmatch(r"\d{9,14}(?:\.0+)?", str(cell)) for cell in column.cells[:50])


def find(table: Table, *roles: Role) -> Column | None:
    """The likeliest column for the first of the roles that has one, a role that the user answered coming first."""
    answered = sorted(roles, key=lambda role: not table.answers.columns.get(role))
    return next((column for role in answered for column in candidates(table, role)), None)


def take(table: Table, role: Role, column: Column | None = None) -> Column | None:
    """The column for a role, which is recorded as playing it."""
    taken = {name for other, name in table.used.items() if other != role}
    column = column or next((each for each in candidates(table, role) if each.name not in taken), None)
    if column:
        table.used[role] = column.name
    return column


def require(table: Table, role: Role, column: Column | None = None) -> Column:
    """As `take`, but the user is asked when no column is recognised."""
    column = take(table, role, column)
    if column:
        return column
    free = [each for each in table.columns if each.name not in table.used.values()]
    choices = {each.name: each.name for each in free if role in NAMING_ROLES or holds_numbers(each)}
    if not choices:
        raise table.refusal(f"no column holds the {ROLE_TITLES[role]}. Add one, or check what kind of file this is.")
    prompt = f"no column is named as the {ROLE_TITLES[role]}. Which one holds it?"
    raise table.question(prompt, f"columns.{role}", choices)


def unit_for(column: Column, *roles: Role) -> str:
    """The column's unit, from its heading or the end of its name."""
    found = next(filter(None, (role_match(column.name, column.unit, role) for role in roles)), None)
    return found[1] if found else column.unit


def length_unit(column: Column) -> str:
    """The unit of a column of lengths, without a datum such as RKB."""
    return without_datum(unit_for(column, "depth", "top", "base", "tvd", "tvdss", "offset"))[0]


def _step_usual_in_feet(depth: Floats) -> float | None:
    """A log's step, if that is 0.5 or 0.25, as it is in feet. In metres the usual steps are 0.1 and 0.1524."""
    steps = np.abs(np.diff(depth[np.isfinite(depth)][:2000]))
    usual = (0.25, 0.5) if len(steps) >= FEWEST_STEPS else ()
    return next((step for step in usual if np.mean(np.abs(steps - step) < 1e-6) > 0.9), None)


def _check_thousands(table: Table, column: Column, values: Floats) -> None:
    """Ask about depths such as 1.002 among hundreds, or in a table that never stays within ten metres of the top."""
    if table.answers.decimal or table.indexed or not column.is_text or not (values < 10).any():
        return
    pointed = np.flatnonzero(np.strings.find(column.cells[:2000], ".") >= 0)
    cells, others = column.cells[pointed].tolist(), np.delete(values[:2000], pointed)
    others = others[others > 0]
    deep = (others >= 100).all() and (len(others) or table.kind in ("tops", "survey", "vsp", "velocity_model"))
    if deep and cells and all(re.fullmatch(r"[1-9]\.\d{3}", cell) for cell in cells) and values[pointed[0]] < 10:
        whole = cells[0].replace(".", "")
        choices = {".": f"{cells[0]}: the decimal mark is a point", ",": f"{whole}: the decimal mark is a comma"}
        raise table.question(f"{column.name}: is '{cells[0]}' {cells[0]} or {whole}?", "decimal", choices, pointed[0])


def metres(table: Table, column: Column, *, strict: bool = False, is_depth: bool = True) -> Floats:
    """A column of lengths. With no unit of its own it shares that of the table's depths, or is taken as metres."""
    values = numbers(table, column, is_depth=True, strict=strict)
    own, answered = length_unit(column), table.answers.depth_unit
    if not own and not answered and (by_row := unit_by_row(table, column)) is not None:
        own = "ft" if by_row[0] == FOOT_M else "m"
        values *= by_row / metres_in(own)
    if is_depth and (factor_between(own, "m") or 1) <= 1:
        _check_thousands(table, column, values)
    depths = [each for role in ("depth", "top", "base", "tvd", "tvdss") for each in candidates(table, role)]
    shared = next((unit for each in depths if factor_between(unit := length_unit(each), "m")), "")
    if column.name in table.answers.units:
        unit = own
    else:
        unit = (answered or own if is_depth else own or answered) or table.depth_unit or shared
    largest = np.fmax.reduce(np.abs(values), initial=0)
    step = _step_usual_in_feet(values) if is_depth and not unit else None
    like_feet = step is not None
    if step == 0.5 and table.kind == "logs":
        prompt = f"{column.name} has no unit, and its step of 0.5 is usual in feet and in metres. Which unit is it in?"
        raise table.question(prompt, "depth_unit", DEPTH_UNITS)
    if not unit and (largest <= (DEEP_M if like_feet else DEEPEST_M) or not is_depth):
        unit, table.depth_assumed = "m", True
        table.note("No depth unit is given, so metres were assumed.")
        if like_feet:
            table.note(f"Its step is usual in feet. If it is in feet, head the column '{column.name} (ft)'.")
    factor = factor_between(unit, "m")
    if factor is None:
        doubt = f"is in '{unit}', which is not a known length" if unit else f"has no unit and reaches {largest:,.0f}"
        alone = column.name in table.answers.units or not is_depth or (own and table.part)
        key = f"units.{column.name}" if alone else "depth_unit"
        raise table.question(f"{column.name} {doubt}. Which unit is it in?", key, DEPTH_UNITS)
    if is_depth:
        if largest * factor > 2 * DEEPEST_M:
            row = int(np.nanargmax(np.abs(values)))
            cause = f"{column.name} is {column.shown(row)} {unit}, deeper than any well. Correct it or its unit."
            raise table.refusal(cause, row)
        table.depth_unit = unit
    values *= factor
    if is_depth and table.depth_m is None:
        table.depth_m = values
    return values


def degrees(table: Table, column: Column, role: Role, *, strict: bool = False) -> Floats:
    """A column of angles, which are in degrees unless it says otherwise."""
    values = numbers(table, column, strict=strict)
    return values * (factor_between(unit_for(column, role), "deg") or 1)
