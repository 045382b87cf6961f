"""The one entry point for reading a file: any format becomes tables, and tables become wells."""

import itertools
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath

from core.base.errors import InputError
from core.base.notes import Note
from core.base.settings import nearest
from core.base.text import listed
from core.files.contents import ALL_PARTS, Answers, Contents, Kind, Question, shown_path
from core.files.formats import workbook
from core.files.formats.binary import is_dlis, read_binary
from core.files.formats.delimited import read_delimited
from core.files.formats.header import site_in
from core.files.formats.json_log import looks_like_json, read_json_log
from core.files.formats.las import las_identity, looks_like_las, read_las
from core.files.formats.rms import looks_like_rms, read_rms
from core.files.formats.text import GARBLED, PADDING, WESTERN, blocks, encoding_of, filled_lines, undecodable
from core.files.headings import plain_unit
from core.files.kinds import KIND_TITLES, KINDS, WHOLE_FILES, WholeFile
from core.files.limits import MOST_ROWS, check_json_size, check_size
from core.files.table import Table, name_uniquely
from core.files.tables.columns import find, named
from core.files.tables.frames import frames_to_splice, on_depths_of
from core.files.tables.guessing import guess_kind, name_hints, named_as, rock_curves
from core.wells.families import RESISTIVITIES, family_of, unit_suits
from core.wells.identity import Identity, distinct_names, group_wells
from core.wells.names import name_parts
from core.wells.splice import splice
from core.wells.units import factor_between, standard_length
from core.wells.well import Well

NO_ANSWERS = Answers()
HEADER_CHARACTERS = 200_000
UNNAMED = "unnamed well"
FORMATS = "LAS, DLIS, LIS, RMS, JSON, CSV or Excel"
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x19]")
_PLAIN_SHEET = re.compile(r"(?:sheet|tabelle|feuil|ark|hoja|run|pass|page|core|data|logs?|table)?[\W_\d]*", re.I)


def read_file(path: Path, kind: Kind | None = None, answers: Answers = NO_ANSWERS, known_as: str = "") -> Contents:
    """What a file holds. With no `kind`, it is worked out from the content.

    Curves keep the file's units and values, and depths are in metres. `known_as` is the path as the study gives it,
    for messages. Raises `Question` where the file can be read in more than one way, and InputError where in none.
    """
    file = shown_path(known_as) or path.name
    try:
        head = _head(path, file)
        if whole := _whole_file(path, file, head, kind):
            return whole.read(path, file, answers)
        tables = _tables(path, file, head, answers)
    except OSError as error:
        raise InputError(f"{error.strerror or 'it cannot be opened'}. Check the path.", file=file) from None
    for table in tables:
        _apply_answers(table, tables)
    guesses = {
        table: _kind_of(replace(table, notes=[], remarks={})) if len(tables) > 1 or not kind else kind
        for table in tables
    }
    kind, chosen = _choose(guesses, kind)
    if answers.depth_unit and len(set(guesses.values()) - {None}) > 1:
        # An answer about a workbook's tops must not rescale the logs on another sheet, which name their own unit.
        for table in chosen:
            table.depth_unit, table.answers = answers.depth_unit, answers.with_answer("depth_unit", None)
    preview = chosen[0].preview()
    try:
        wells, chosen = _read_tables(chosen, kind)
    except Question as question:
        question.kind = kind
        raise
    if answers.well and len(wells) == 1:
        wells = [replace(wells[0], name=answers.well)]

    name, several = PurePath(file).name, len(tables) > 1
    notes = [
        Note.of(note, file=name, place=each.part if several else "") for each in chosen for note in each.all_notes()
    ]
    if others := [table.part for table in tables if table not in chosen]:
        read = ", ".join(f"'{each.part}'" for each in chosen[:6])
        notes.append(Note.of(f"This was read from {read}. The file's other tables are {listed(others, 6)}.", file=name))
    return Contents(
        kind,
        tuple(wells),
        tuple(notes),
        standard_length(chosen[0].depth_unit),
        chosen[0].depth_assumed,
        chosen[0].used,
        preview,
        tuple(table.part for table in tables) if several else (),
        tuple(each for each in KIND_TITLES if each != kind and each in guesses.values()),
        chosen[0].promised and chosen[0].promised * (factor_between(chosen[0].depth_unit, "m") or 1),
    )


def read_identity(path: Path, answers: Answers) -> Identity | None:
    """Which well a LAS file is about, from its header alone; None for another format, or a file that is unreadable."""
    with suppress(OSError), path.open(encoding=answers.encoding or "utf-8", errors="replace") as stream:
        text = stream.read(HEADER_CHARACTERS)
        if looks_like_las(text) and "\0" not in text and "\ufffd" not in text:
            identity = las_identity(text)
            return replace(identity, name=answers.well or identity.name)
    return None


def may_hold_well_data(path: Path) -> bool:
    """Whether a file that lies among others is worth reading. Most JSON files are a program's own."""
    if path.suffix.lower() != ".json":
        return True
    with suppress(OSError), path.open("rb") as stream:
        return bool(re.search(rb'"curves"\s*:\s*\[\s*\{[^{}]*"(?:valueType|quantity|dimensions)"', stream.read(2**20)))
    return False


def _head(path: Path, file: str) -> bytes:
    """The first bytes of a file that is neither empty nor too large."""
    if not path.is_file():
        what = "this is a folder or a device, not a file" if path.exists() else "there is no such file"
        raise InputError(f"{what}. Check the path.", file=file)
    check_size(file, path.stat().st_size)
    with path.open("rb") as stream:
        head = stream.read(4096)
    if not head.strip() and len(head) < 4096:
        raise InputError("the file is empty. Export it again.", file=file)
    return head


def _whole_file(path: Path, file: str, head: bytes, kind: Kind | None) -> WholeFile | None:
    """How to read the file, if it is or should be of a kind that is no table."""
    found = next((key for key, each in WHOLE_FILES.items() if each.recognise(path, head)), None)
    if found and kind not in (None, found):
        wanted, formats = KIND_TITLES[kind].lower(), WHOLE_FILES[found].formats
        raise InputError(f"{formats} files cannot be read as {wanted}. Give a {FORMATS} file.", file=file)
    return WHOLE_FILES.get(kind or found or "")


def _tables(path: Path, file: str, head: bytes, answers: Answers) -> list[Table]:
    """The format is told from the content, since extensions are often wrong."""
    suffix = path.suffix.lower()
    if head.startswith(workbook.SIGNATURES):
        return workbook.read_workbook(path, file, answers)
    if is_dlis(head) or (suffix == ".dlis" and b"\0" in head):
        return read_binary(path, file, answers, "DLIS")
    if suffix in (".lis", ".lti", ".tif", ".nti", ".tap") and b"\0" in head and not head.startswith((b"II*", b"MM")):
        return read_binary(path, file, answers, "LIS")
    encoding = answers.encoding or encoding_of(path)
    if head.startswith((b"LASF", b"%PDF", b"\x1f\x8b")) or (encoding is None and _CONTROL.search(head.rstrip(PADDING))):
        raise InputError(f"this is not a well log or a table. Give a {FORMATS} file, unpacked.", file=file)
    if encoding is None:
        raise undecodable(file, "the text is not in UTF-8, UTF-16 or Windows-1252")

    text = blocks(path, file, encoding)
    first = next(text, (1, ""))
    if encoding == WESTERN and not answers.encoding and (garbled := GARBLED.search(first[1])):
        raise undecodable(file, f"the text is not in UTF-8, and in Windows-1252 it has words such as '{garbled[0]}'")
    if looks_like_json(first[1]):
        check_json_size(file, path.stat().st_size)
        tables = read_json_log(first[1] + "".join(block for _, block in text), file, answers)
    elif looks_like_rms(first[1]):
        tables = [read_rms(itertools.chain([first], text), file, answers)]
    elif looks_like_las(first[1][:HEADER_CHARACTERS]):
        # Each value takes two bytes or more, so a smaller file can have neither too many rows nor too many cells.
        lines = filled_lines(path) if path.stat().st_size > 2 * MOST_ROWS else 0
        tables = read_las(itertools.chain([first], text), file, answers, lines)
    elif suffix == ".las":
        raise InputError(
            "this is not a LAS file, since it has no ~Version, ~Curve or ~A section. "
            "If it is a plain table, rename it to end in .csv.",
            file=file,
        )
    else:
        tables = [read_delimited(itertools.chain([first], text), file, answers, filled_lines(path))]
    if encoding == WESTERN and not answers.encoding:
        for table in tables:
            table.note("The text was read as Windows-1252. If names look wrong, set its encoding.")
    return tables


def _apply_answers(table: Table, tables: list[Table]) -> None:
    if not table.columns:
        raise table.refusal("there are no columns of numbers. Export the file again with its curves.")
    name_uniquely(table)
    for column in table.columns:
        column.unit = plain_unit(column.unit)
    _drop_units_that_are_all_one(table)
    for name, unit in table.answers.units.items():
        if found := named(table, name):
            found.unit = unit
        elif len(tables) == 1:
            known = [column.name for column in table.columns]
            raise table.refusal(f"there is no column '{name}' to give a unit to. {nearest(name, known)}")


def _drop_units_that_are_all_one(table: Table) -> None:
    """Some software writes one unit, usually that of the depths, after every curve."""
    curves = table.columns[1:]
    if len(curves) < 2 or len({column.unit.casefold() for column in curves}) > 1:
        return
    unit, families = curves[0].unit, [family_of(column.name, "") for column in curves]
    unsuited = {family.key for family in families if family and unit_suits(family, unit) is False}
    if len(unsuited - {"conductivity", *RESISTIVITIES}) >= (1 if factor_between(unit, "m") else 2):
        table.note(f"Every curve is labelled {unit}, which cannot be so. Their units were taken from their values.")
        for column, family in zip(curves, families, strict=True):
            column.unit = unit if family and family.key in ("depth", "coordinate") else ""


def _kind_of(table: Table) -> Kind | None:
    sure = (key for key, kind in KINDS.items() if kind.recognise and kind.recognise(table))
    return next(sure, None) or guess_kind(table)


def _choose(guesses: dict[Table, Kind | None], kind: Kind | None) -> tuple[Kind, list[Table]]:
    """The kind to read and the tables that hold it, the one with most in it first."""
    tables = list(guesses)
    first, part = tables[0], tables[0].answers.part
    if part and part != ALL_PARTS and len(tables) > 1:
        answered = [table for table in tables if table.part.casefold() == part.casefold()]
        if not answered:
            known = [table.part for table in tables]
            raise InputError(f"there is no table '{part}' in it. {nearest(part, known)}", file=first.file)
        # One workbook may serve as logs and as tops. The answer is about the kind that the named sheet could be.
        if kind is None or guesses[answered[0]] in (kind, None) or kind not in guesses.values():
            tables = answered
    kind = kind or next((each for each in KIND_TITLES if any(guesses[table] == each for table in tables)), None)
    if kind is None:
        choices = {key: title for key, title in KIND_TITLES.items() if key not in WHOLE_FILES}
        raise tables[0].question("what kind of table is this?", "kind", choices)
    fitting = [table for table in tables if guesses[table] == kind]
    fitting = fitting or [table for table in tables if kind in name_hints(table)] or tables
    if first.indexed:
        return kind, frames_to_splice(fitting) if kind == "logs" else [max(fitting, key=lambda each: len(each.columns))]
    if kind == "logs":
        fitting = [table for table in fitting if rock_curves(table)] or fitting
    if kind == "tops" and any(find(table, "top", "depth") for table in fitting):
        # Beside a sheet of picks, one with no column of depths is a summary of it, unless it is named as tops.
        fitting = [table for table in fitting if find(table, "top", "depth") or named_as(table.part, kind)]
    if len(fitting) > 1:
        unnamed = [table for table in fitting if not table.well and not find(table, "well")]
        by_well = all(
            (re.search(r"\d", each.part) and not _PLAIN_SHEET.fullmatch(each.part.strip("0123456789")))
            or len(name_parts(each.part)) > 2
            for each in unnamed
        )
        if part != ALL_PARTS and not by_well:
            choices = {table.part: table.part for table in fitting} | {ALL_PARTS: "Every sheet, each as a well"}
            raise first.question(
                f"{len(fitting)} sheets could hold the {KIND_TITLES[kind].lower()}. Which?", "part", choices
            )
        for table in unnamed:
            table.well = table.part
            table.note("The sheet's name was taken as the well's.")
    return kind, fitting


def _read_tables(tables: list[Table], kind: Kind) -> tuple[list[Well], list[Table]]:
    """The wells of some tables, with the frames of one well spliced; and the tables that were read."""
    found: list[tuple[Table, Well]] = []
    refusals, read, reader = list[InputError](), list[Table](), KINDS[kind].read
    assert not isinstance(reader, WholeFile)
    for table in tables:
        table.kind = kind
        try:
            wells = reader(table)
        except InputError as refusal:
            # A frame recorded against time does not stop the depth frames beside it from being read.
            asked = isinstance(refusal, Question) and not (read and refusal.key == "columns.depth")
            if not table.indexed or asked:
                raise
            refusals.append(refusal)
            continue
        read.append(table)
        site = site_in(table.header, table.depth_unit)
        for well in wells:
            found.append((table, replace(well, site=table.sites.get(well.name, site).filled_from(well.site))))
    if not read:
        raise refusals[0]
    read[0].notes += [f"Left out: {refusal}" for refusal in refusals[:3]]
    if len(read) == 1:
        return [well for _, well in found], read
    wells = []
    for group in group_wells([Identity(well.name or UNNAMED, well.site) for _, well in found]):
        (table, well), *more = (found[position] for position in group)
        if more and kind != "logs":
            choices = {each.part: each.part for each in (table, *(other for other, _ in more))}
            raise table.question(f"several sheets hold well '{well.name}'. Which is to be read?", "part", choices)
        if more:
            runs = [(each.part, on_depths_of(well.logs, run.logs)) for each, run in more]
            logs, notes = splice([(table.part, well.logs), *runs])
            table.notes += [f"The curves of {', '.join(each.part for each, _ in more)} were spliced in.", *notes]
            well = replace(well, logs=logs)
        wells.append(well)
    names = distinct_names([Identity(well.name, well.site) for well in wells])
    return [replace(well, name=name) for well, name in zip(wells, names, strict=True)], read
