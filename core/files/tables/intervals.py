"""Tables of labelled depth intervals: core and cuttings descriptions, and what they share with tops."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.notes import Length, Note
from core.files.cells import holds_numbers, labels, numbers
from core.files.contents import Kind
from core.files.heading_words import FORMATION, LITHOLOGY
from core.files.headings import names_one_of, roles_of
from core.files.table import Column, Table
from core.files.tables.columns import candidates, find, is_about_labels, metres, require, take
from core.files.tables.guessing import ROCK_NAME, UNIT_NAME, rock_shares
from core.files.tables.rows import rows_by_well, with_value
from core.wells.lithology import rock_kind
from core.wells.runs import cells, joined
from core.wells.well import NO_LOGS, Intervals, Well

_NOT_ROCK = re.compile(
    r"n[./]?c|(?:no|lost|missing) (?:core|recovery|samples?|returns?|data)|core (?:loss|lost|gap|missing)"
    r"|not (?:cored|recovered|described|logged|sampled)|nocore|uncored|unrecovered|missing|gap|lost|loss|none|na"
    r"|preserved(?: samples?| core)?|removed|undef(?:ined)?|sem (?:recupera[çc][ãa]o|testemunho)"
    r"|sin (?:recuperaci[óo]n|n[úu]cleo)"
    r"|kernverlies|geen kern|kernverlust|kjernetap|нет керна"
)
_THICKNESS = re.compile(
    r"(?:(?:bed[ _]?)?thick(?:ness)?|espessura|espesor|[ée]paisseur|mächtigkeit|dikte|"
    r"tykkelse|мощность|толщина|厚度)"
    r"(?:[ _](?P<unit>[cm]?m|ft|in))?",
    re.IGNORECASE,
)
_COLOUR_OR_RANK = re.compile(
    r"#[0-9a-f]{6,8}|(?:rgba?)?\(?\d{1,3}(?:[, ]+\d{1,3}){2,3}\)?|\d[\d.]*(?:y?r|g?y|b?g|p?b) ?\d/\d"
    r"|(?:(?:very|light|dark|pale|medium|lt|dk|gr[ae]y|black|white|red|brown|green|yellow|orange|blue|pink|purple|olive"
    r"|tan|buff|beige|cream)(?:d?ish)?[ /-]*(?:to )?){1,5}|(?:sub|super)?group|formation|member|bed|gp|fm|mbr?",
    re.IGNORECASE,
)
ROUNDING_M = 0.011
LARGEST_OVERLAP_M = 0.5


def _names_of_kind(names: list[str], kind: Kind) -> bool:
    """Whether most of some labels are plainly rocks, for a core, or formations, for tops."""
    known = (
        ROCK_NAME.search(name) or rock_kind(name) if kind == "core" else UNIT_NAME.search(name) for name in names[:200]
    )
    return 2 * sum(map(bool, known)) > len(names[:200])


def _names_nothing(table: Table, column: Column, kind: Kind) -> bool:
    """Whether a column's values cannot be the labels: they are colours or ranks, or one word throughout a well."""
    codes, names = labels(table, column)
    if all(map(is_not_rock, names)) or all(_COLOUR_OR_RANK.fullmatch(name) for name in names[:200]):
        return True
    well = find(table, "well")
    repeated = len(names) == 1 and np.count_nonzero(codes >= 0) > (len(labels(table, well)[1]) if well else 1)
    return bool(repeated) and not (kind == "core" and _names_of_kind(names, kind))


def label_column(table: Table, kind: Kind) -> Column:
    """The column of rocks for a core, or of formations for tops: by its heading, unless its values contradict that."""
    if table.answers.columns.get("label") and (answered := find(table, "label")):
        return require(table, "label", answered)
    own, other = (LITHOLOGY, FORMATION) if kind == "core" else (FORMATION, LITHOLOGY)
    free = [column for column in table.columns if column.name not in table.used.values()]
    free = [column for column in free if column is not find(table, "uwi")]
    found = [column for column in candidates(table, "label") if column in free]
    empty = [column for column in found if _names_nothing(table, column, kind)]
    found.sort(
        key=lambda each: (
            each in empty,
            not names_one_of(each.name, own),
            names_one_of(each.name, other),
            holds_numbers(each),
        )
    )
    words = [column for column in free if not holds_numbers(column)]
    if len(empty) == len(found):
        unheaded = [each for each in words if each not in found and not is_about_labels(each)]
        unheaded = [each for each in unheaded if not _names_nothing(table, each, kind)]
        named = [each for each in unheaded if _names_of_kind(labels(table, each)[1], kind)]
        found = [*(named if len(named) == 1 else unheaded if len(unheaded) == 1 and not found else []), *found]
    if len(found) > 1:
        table.note(f"The labels were read from {found[0].name}, not {' or '.join(each.name for each in found[1:4])}.")
    only = words if len(words) == 1 else free if len(free) == 1 and _holds_codes(table, free[0]) else []
    return require(table, "label", next(iter(found or only), None))


def _holds_codes(table: Table, column: Column) -> bool:
    """Whether a column of numbers could be labels, and not a thickness, a recovery or some other measurement."""
    codes = labels(table, column)[1]
    counted = names_one_of(column.name, r"\w*(?:no|nr|number) (?:core|box|run|sample|recovery|length)\w*")
    return not (column.unit or counted or _THICKNESS.fullmatch(column.name)) and all(map(str.isdecimal, codes))


def _depth_columns(table: Table) -> tuple[Column, Column | None]:
    """The column of tops, or the only depth; and that of bases, if there is one."""
    top, base = find(table, "top", "depth"), find(table, "base")
    if not table.headed:
        numeric = [column for column in table.columns if holds_numbers(column)]
        words = [column for column in table.columns if column not in numeric]
        if len(words) == 2 and "well" not in table.answers.columns:
            words[0].name = "Well"
        if top is None and len(numeric) <= 2:
            top, base = (*numeric, None, None)[:2]
            table.note("There are no column names. The numbers were read as " + ("top and base." if base else "tops."))
    if top is None and base is not None and not find(table, "tvd", "tvdss"):
        return require(table, "base", base), None
    if top is None and (vertical := find(table, "tvd", "tvdss")):
        raise table.question(
            f"{vertical.name} is vertical depth, and these depths must be measured depth. Add a column of measured "
            "depth or, if the well is vertical and the datum the same, say which column to use.",
            "columns.top",
            {vertical.name: vertical.name},
        )
    return require(table, "top", top), take(table, "base", base)


def _thickness_column(table: Table) -> Column | None:
    """The column of bed thickness, which stands in for one of tops or of bases."""
    for column in table.columns:
        if (found := _THICKNESS.fullmatch(column.name)) and holds_numbers(column):
            column.unit = column.unit or found["unit"] or ""
            return column
    return None


def edges(table: Table) -> tuple[Floats, Floats | None]:
    """Each row's top and base in metres, from any two of top, base and thickness; or its one depth, and None."""
    first, second = _depth_columns(table)
    depth, roles = metres(table, first, strict=True), set(table.used)
    if second:
        base = metres(table, second, strict=True)
        if len(zero := np.flatnonzero((base == 0) & (depth > 0))):
            table.note(f"A base of 0 was read as no base ({table.places(zero)}).")
            base[zero] = np.nan
        return depth, base
    if thick := _thickness_column(table):
        take(table, "base" if "top" in roles else "top", thick)
        thickness = metres(table, thick, strict=True, is_depth=False)
        return (depth, depth + thickness) if "top" in roles else (depth - thickness, depth)
    for column in table.columns:
        if column.name not in table.used.values() and (edge := _other_edge(table, column, first)):
            table.note(f"{column.name} was read as the {edge} of each bed, since it meets the next bed's depth.")
            table.used |= {edge: column.name, "top" if edge == "base" else "base": first.name}
            other = metres(table, column, strict=True)
            return (depth, other) if edge == "base" else (other, depth)
    return depth, None


def _other_edge(table: Table, column: Column, known: Column) -> str:
    """Whether a column with an unknown heading holds each bed's "top" or its "base", by the beds that touch."""
    if not holds_numbers(column) or roles_of(column.name, column.unit) or len(table.lines) < 2:
        return ""
    quiet = replace(table, notes=[], remarks={})
    values, depth = numbers(quiet, column), numbers(quiet, known, is_depth=True)
    if np.mean(values > depth) > 0.9 and np.mean(values[:-1] == depth[1:]) >= 0.5:
        return "base"
    return "top" if np.mean(values < depth) > 0.9 and np.mean(values[1:] == depth[:-1]) >= 0.5 else ""


def _spelling(label: str) -> str:
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFKC", label).casefold()).strip(" .")


def _style(label: str) -> tuple[bool, ...]:
    return label.isupper(), label.islower(), label.endswith("."), unicodedata.is_normalized("NFKC", label)


def is_not_rock(label: str) -> bool:
    """Whether a label says that there is no core.

    >>> is_not_rock("No core."), is_not_rock("nc"), is_not_rock("Sandstone")
    (True, True, False)
    """
    return bool(_NOT_ROCK.fullmatch(_spelling(label)))


def _rocks(table: Table) -> tuple[Ints, list[str]]:
    """Each row's rock, or -1 where there is no core. Spellings that differ in case or a full stop are one rock."""
    if (shares := rock_shares(table)) and not find(table, "label"):
        table.note("Each sample was given the rock with the largest share.")
        amounts = np.nan_to_num([numbers(table, column) for column in shares])
        names = [re.sub(r"[\s_]*(?:%|pct)$", "", column.name) for column in shares]
        return np.where(amounts.max(axis=0) > 0, amounts.argmax(axis=0), -1), names
    codes, names = labels(table, label_column(table, "core"))
    counts, not_rock = Counter(codes.tolist()), set(map(_spelling, table.answers.not_rock))
    styles = Counter(map(_style, names))
    usual: dict[str, int] = {}
    merged = np.full(len(names) + 1, -1)
    for code in sorted(range(len(names)), key=lambda code: (-counts[code], -styles[_style(names[code])])):
        spelling = _spelling(names[code])
        if is_not_rock(spelling) or spelling in not_rock:
            table.note(
                f"'{names[code]}' is not a rock, and was left out ({table.places(np.flatnonzero(codes == code))})."
            )
            continue
        # In short codes such as Sm and SM, case tells facies apart.
        merged[code] = usual.setdefault(spelling if len(spelling) > 2 else names[code].rstrip("."), code)
        if merged[code] != code:
            table.note(f"'{names[code]}' was read as '{names[merged[code]]}'.")
    if counts[-1]:
        table.note(f"Rows with no lithology were left out ({table.places(np.flatnonzero(codes < 0))}).")
    return merged[codes], names


def check_order(table: Table, top: Floats, base: Floats) -> None:
    """Refuse a base that lies above its top."""
    if len(inverted := np.flatnonzero(base < top)):
        row = inverted[0]
        excess = Length(top[row] - base[row], ".4g")
        raise table.refusal(Note.of("the base lies ", excess, " above the top. Correct the depths."), row)


def _beds_from_samples(table: Table, depth: Floats, codes: Ints) -> tuple[Floats, Floats]:
    """Tops and bases for increasing depths that come without the other end of their bed."""
    steps = np.diff(depth)
    regular = len(steps) > 2 and np.mean(np.isclose(steps, np.median(steps), rtol=0.02)) > 0.8
    # A discrete log changes rock at every row, and its last row has none: it only ends the bed above.
    discrete = codes[-1] < 0 and bool((codes[1:] != codes[:-1]).all())
    topped = discrete or ("top" in table.used and find(table, "top") is not None)
    marks = table.answers.depth_marks or (
        "base" if "top" not in table.used else "top" if topped or not regular else "middle"
    )
    table.note(f"There is one depth to a row, which was read as the {marks} of its bed.")
    if marks == "middle":
        return cells(depth)
    usual = np.median(steps) if regular else np.nan
    thickness = np.where(joined(depth), steps, usual) if regular else steps
    if not regular and not discrete:
        table.note(f"The {'last' if marks == 'top' else 'first'} bed has no thickness, and was left out.")
    return (depth, depth + np.r_[thickness, usual]) if marks == "top" else (depth - np.r_[usual, thickness], depth)


def _without_overlaps(table: Table, rows: Ints, top: Floats, base: Floats, codes: Ints, names: list[str]) -> Intervals:
    """Beds sorted by top. A slight overlap goes to the lower bed, and a larger one between two rocks is refused."""
    beds: list[tuple[float, float, int, int]] = []
    trimmed = []
    for position in np.lexsort((base, top)):
        bed = (top[position], base[position], codes[position], rows[position])
        if beds and bed[0] < beds[-1][1]:
            above = beds.pop()
            overlap = above[1] - bed[0]
            if above[2] == bed[2]:
                bed = (above[0], max(above[1], bed[1]), *bed[2:])
            elif overlap <= ROUNDING_M or (overlap <= LARGEST_OVERLAP_M and above[0] < bed[0] and above[1] < bed[1]):
                beds += [(above[0], bed[0], *above[2:])] if above[0] < bed[0] else []
                trimmed += [bed[3]] if overlap > ROUNDING_M else []
            else:
                raise table.refusal(
                    Note.of(
                        f"'{names[bed[2]]}' overlaps '{names[above[2]]}' on {table.places([above[3]])} by ",
                        Length(min(above[1], bed[1]) - bed[0], ".3g"),
                        ", and a depth can have only one rock. Correct the depths or, if these are different wells, "
                        "add a well column.",
                    ),
                    bed[3],
                )
        beds.append(bed)
    if trimmed:
        table.note(f"Beds that start a little inside the one above were given the overlap ({table.places(trimmed)}).")
    return Intervals(
        np.array([bed[0] for bed in beds]), np.array([bed[1] for bed in beds]), tuple(names[bed[2]] for bed in beds)
    )


def read_core(table: Table) -> list[Well]:
    """The table's wells, each with its described beds. Stretches with no core are gaps."""
    top, given = edges(table)
    base = top if given is None else given
    take(table, "well")
    codes, names = _rocks(table)
    check_order(table, top, base)

    def overlaps(rows: Ints) -> int:
        rows = rows[np.argsort(top[rows], kind="stable")]
        return int(np.sum(top[rows[1:]] < np.maximum.accumulate(base[rows[:-1]]) - ROUNDING_M))

    kept = with_value(table, top + base, "depth" if given is None else "top or no base")
    wells = []
    for name, rows in rows_by_well(table, kept, None if given is None else overlaps):
        own_top, own_base = top[rows], base[rows]
        if given is None:
            depth, first, inverse = np.unique(own_top, return_index=True, return_inverse=True)
            own_top, own_base = (edge[inverse] for edge in _beds_from_samples(table, depth, codes[rows[first]]))
        elif len(thin := rows[(own_top == own_base) & (codes[rows] >= 0)]):
            table.note(f"Beds of no thickness were left out ({table.places(thin)}).")
        rock = (codes[rows] >= 0) & (own_base > own_top)
        beds = _without_overlaps(table, rows[rock], own_top[rock], own_base[rock], codes[rows[rock]], names)
        wells.append(Well(name, NO_LOGS, core=beds))
    if not any(well.core and well.core.labels for well in wells):
        raise table.refusal("no row gives a rock with a top and a base. Check the columns and the kind of file.")
    return wells
