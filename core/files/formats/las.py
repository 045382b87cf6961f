"""LAS 1.2, 2.0 and 3.0: its sections and header lines. Every header value stays text until it is needed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from core.base.errors import InputError
from core.base.notes import warning
from core.files.cells import HIGH_NULLS, USUAL_NULLS, is_number, tidy
from core.files.contents import Answers
from core.files.formats.header import site_in
from core.files.formats.las_data import DataSection, falls_short
from core.files.limits import check_parts, check_shape
from core.files.table import Column, Item, Table
from core.wells.identity import Identity
from core.wells.names import mention
from core.wells.units import factor_between, parse_unit

_TITLE = re.compile(r"^[ \t]*~(.*)\n?", re.MULTILINE)
_ITEM = re.compile(r"(?P<name>[^.:]*)\.(?P<unit>[^\s:]*)(?P<rest>.*)")
_DOTTED_NAME = re.compile(
    r"(?!(?i:WELL|WBN|UWI)\. )(?P<name>[^\s:]+(?=\s+\.)|[^:]*?[^\s:]\.(?=\.[^\d\s]))\s*\.(?P<unit>[^\s:]*)(?P<rest>.*)"
)
_LABEL = re.compile(
    r"(?:well(?:bore)?|uwi|unique well id\w*(?: \(uwi\))?|api|(?:service )?company|field|location|county|state|province"
    r"|country|licen[cs]e|latitude|longitude)(?: name| number)?|name",
    re.IGNORECASE,
)
_COLON = re.compile(r":(?![0-5]\d)|(?<!\d):")
_NO_NAME = re.compile(r"|unknown|none|n/?a|-?999[.\d]*|-+", re.IGNORECASE)
_DELIMITERS = {"COMMA": ",", "TAB": "\t"}
_NOT_PARAMETERS = ("VERS", "WRAP", "DLM", "STRT", "STOP", "NULL", "WELL", "WBN")
LONGEST_HEADER_LINE = 2000
MOST_HEADER_ITEMS = 10_000


def parse_item(line: str) -> Item:
    """One header line in its four parts.

    >>> parse_item("DEPTH..1IN   : Index {F}")
    Item(name='DEPTH', unit='.1IN', value='', description='Index')
    >>> parse_item("I. Res..OHM-M : Induction").name, parse_item("RES_2.5 .OHMM :").name
    ('I. Res.', 'RES_2.5')
    """
    line = tidy(line[:LONGEST_HEADER_LINE])
    found = _DOTTED_NAME.fullmatch(line) or _ITEM.fullmatch(line)
    name, unit, rest = (
        found.group("name", "unit", "rest") if found else (line.split(":")[0], "", line.partition(":")[2])
    )
    colon = re.search(" :", rest) or _COLON.search(rest)
    value, description = (rest[: colon.start()], rest[colon.end() :]) if colon else (rest, "")
    return Item(name.strip().lstrip("."), unit, value.strip(), re.sub(r"\{[^{}]*\}", "", description).strip())


def looks_like_las(head: str) -> bool:
    """Whether the start of a text has a LAS section title."""
    return any(re.match(r"[vwca]|log", title, re.IGNORECASE) for title in _TITLE.findall(head))


def _pieces(blocks: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str | None, str]]:
    """Stretches of whole lines, each with its first line number and the title of the section that it opens, if any."""
    for line, block in blocks:
        title, start = None, 0
        tilde = block.find("~")
        while tilde >= 0:
            found = _TITLE.match(block, block.rfind("\n", 0, tilde) + 1)
            if found:
                text = block[start : found.start()]
                yield line, title, text
                line, title, start = line + text.count("\n") + 1, found[1], found.end()
            tilde = block.find("~", block.find("\n", tilde) + 1 or len(block))
        yield line, title, block[start:]


def _section(title: str) -> tuple[str, str]:
    """What a section is, such as well, definition or data, and the key that ties data to their definition."""
    name, _, association = title.strip().casefold().partition("|")
    word = next(iter(name.split()), "")
    if "_definition" in word:
        return "definition", word
    if "_data" in word and not word.startswith(("well", "param", "version", "curve", "other")):
        return "data", association.strip() or re.sub(r"\[\d+\]", "", word.replace("_data", "_definition"))
    if word.startswith("log_parameter"):
        return "parameters", ""
    if "_parameter" in word or title[:1].isspace():
        return "other", ""
    roles = {"v": "version", "w": "well", "p": "parameters", "c": "definition", "a": "data"}
    return roles.get(word[:1], "other"), "log_definition"


def _opens_with_numbers(text: str, width: int) -> bool:
    first = next((line.split() for line in text.split("\n", 20) if line.strip()), [])
    return len(first) == width > 1 and all(map(is_number, first))


def read_las(blocks: Iterable[tuple[int, str]], file: str, answers: Answers, line_count: int) -> list[Table]:
    """A table for each data section that has rows."""
    header: dict[str, Item] = {}
    definitions: dict[str, list[Item]] = {}
    sections: list[tuple[str, list[Item], dict[str, Item], DataSection]] = []
    role, key = "other", ""
    for line, title, text in _pieces(blocks):
        if title is not None:
            role, key = _section(title)
            # Some software drops the A and writes only the column names after the tilde.
            if title[:1].isspace() and _opens_with_numbers(text, len(definitions.get("log_definition", []))):
                role, key = "data", "log_definition"
            if role == "definition":
                definitions[key] = []
            elif role == "well":
                header = {name: item for name, item in header.items() if name in ("VERS", "WRAP", "DLM")}
            elif role == "data":
                curves = list(definitions.get(key) or definitions.get("log_definition") or [])
                if not curves:
                    raise InputError(
                        f"{file}, line {line - 1}: the data have no ~Curve section above them to name the columns "
                        "and their units. Export the file again with its header."
                    )
                check_parts(file, len(sections) + 1)
                wrapped = _value(header, "WRAP").upper().startswith("Y")
                if not sections and key == "log_definition":
                    check_shape(file, (line_count - line + 1) // (len(curves) if wrapped else 1), len(curves))
                data = DataSection(file, len(curves), wrapped, _DELIMITERS.get(_value(header, "DLM").upper()))
                sections.append(((title.split("|")[0].split() or ["A"])[0], curves, header, data))
        if role == "data":
            sections[-1][3].add(line, text)
        elif role != "other":
            _add_items(file, line, text, definitions[key] if role == "definition" else header, role)

    if not sections:
        raise InputError("there is no ~A section, so the file has no data. Export it again in full.", file=file)
    titles = [title for title, *_ in sections]
    tables = []
    for number, (title, curves, own_header, data) in enumerate(sections, 1):
        cells, lines = data.finish(_stop(own_header))
        if len(lines):
            columns = [_column(item, each) for item, each in zip(curves, cells, strict=True)]
            alone = len(sections) == 1 and _holds_logs(title)
            part = "" if alone else f"{title} {number}" if titles.count(title) > 1 else title
            tables.append(Table(file, answers, columns, lines, part, indexed=True, notes=data.notes))
            _apply_header(tables[-1], own_header)
    if not tables:
        raise InputError("the ~A section has no rows. Export the file again with its data.", file=file)
    return tables


def _holds_logs(title: str) -> bool:
    return "_data" not in title.lower() or title.lower().startswith(("log", "a"))


def _add_items(file: str, first: int, text: str, items: list[Item] | dict[str, Item], role: str) -> None:
    for number, line in enumerate(text.split("\n"), first):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if isinstance(items, dict):
            if number - first > MOST_HEADER_ITEMS or len(items) > MOST_HEADER_ITEMS:
                return
            item = parse_item(line)
            name = item.name.upper()
            if role == "well":
                item = _value_first(item, old=_value(items, "VERS").startswith("1"))
            known = name in items and (items[name].value or role != "parameters")
            if not known and not (role == "parameters" and name in _NOT_PARAMETERS):
                items[name] = item
        elif all(map(is_number, line.split()[:50])):
            raise InputError(
                f"{file}, line {number}: numbers follow the curve names with no ~A section to start the data. "
                "Add a line that says ~A above this one."
            )
        elif re.search(r"[.:]", line) or (len(line.split()) <= 2 and re.search(r"\w", line)):
            items.append(parse_item(line))
            check_shape(file, 0, len(items))


def _value(header: dict[str, Item], name: str) -> str:
    """The value of an item that has no unit, so that "NULL.-999.25" and "WELL.Alder 1" are read too."""
    return f"{header[name].unit} {header[name].value}".strip() if name in header else ""


def _column(item: Item, cells: np.ndarray) -> Column:
    # "MD. M" and "DEPT.0.1 in" put the unit, or some of it, where the value belongs.
    spilled = item.unit + item.value
    unit = spilled if parse_unit(spilled) and not parse_unit(item.unit) else item.unit
    return Column(item.name, unit, cells, item.description, item.value)


def _value_first(item: Item, *, old: bool) -> Item:
    """LAS 1.2 writes the label first and the value after the colon; later versions do the reverse."""
    unit = item.unit if parse_unit(item.unit) and item.name.upper() not in ("WELL", "WBN", "UWI", "API") else ""
    value = item.value if unit else f"{item.unit} {item.value}".strip()
    labelled = _LABEL.fullmatch(value)
    if labelled or (old and not value):
        return replace(item, unit=unit, value="" if _LABEL.fullmatch(item.description) else item.description)
    return item


def _name(header: dict[str, Item], mnemonic: str) -> str:
    return "" if _NO_NAME.fullmatch(value := _value(header, mnemonic)) else value


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def las_identity(text: str) -> Identity:
    """The well that the start of a file names."""
    header: dict[str, Item] = {}
    for line, title, piece in _pieces([(1, text)]):
        role = _section(title)[0] if title is not None else "other"
        if role == "data":
            break
        if role in ("version", "well", "parameters"):
            _add_items("", line, piece, header, role)
    return Identity(_well_name(header), site_in(header, ""))


def _well_name(header: dict[str, Item]) -> str:
    well, identifier = _name(header, "WBN") or _name(header, "WELL"), _name(header, "UWI")
    # Petrel appends the prospect to the official name, which is then the UWI.
    appended = well.startswith(identifier + " ") and mention(well, identifier) == 2
    return identifier if appended else well or identifier


def _apply_header(table: Table, header: dict[str, Item]) -> None:
    table.well, table.header = _well_name(header), header
    table.null = _number(header["NULL"].value or header["NULL"].unit) if "NULL" in header else None
    index, start = table.columns[0], header.get("STRT", Item("STRT", "", "", ""))
    if index.is_text or not _holds_logs(table.part):
        return
    units = (header[name].unit for name in ("STRT", "STOP", "STEP") if name in header)
    table.depth_unit = next((unit for unit in units if factor_between(unit, "m")), "")
    if table.part:
        return
    if factor_between(start.unit, index.unit) not in (1, None) and not table.answers.depth_unit:
        conflict = f"STRT is in {start.unit} but {index.name} is in {index.unit}"
        if _number(start.value) in (index.cells[0], index.cells[-1]) and table.depth_unit:
            choices = {unit: unit for unit in (index.unit, start.unit)}
            raise table.question(f"{conflict}, for the same number. Which unit are depths in?", "depth_unit", choices)
        table.note(f"{conflict}. The curve's unit was used.")
    elif (stop := _stop(header)) is not None and len(index.cells) > 1:
        before, last = index.cells[-2:]
        if falls_short(index.cells[0], before, last, stop):
            table.promised = stop
            said = f"The file is cut short: its data end at {last:.10g}, but its header's STOP is {stop:.10g}."
            table.note(warning(f"{said} Copy or export it again."))
        elif min(abs(stop - last), abs(stop - index.cells[0])) > 2 * abs(last - before):
            table.note(f"STOP is {stop:.10g} but the data end at {last:.10g}.")


def _stop(header: dict[str, Item]) -> float | None:
    """The last depth, if the header knows it. Software that does not writes a null or 0."""
    stop = _number(header["STOP"].value) if "STOP" in header else None
    null = _number(_value(header, "NULL"))
    return stop if stop and stop != null and stop not in USUAL_NULLS + HIGH_NULLS else None
