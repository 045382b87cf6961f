"""Oversized inputs are refused in a process of their own, whose memory is capped and then measured."""

import json
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from core.base.errors import InputError
from core.base.nesting import check_json
from core.study.toml import parse_toml

ROOT = Path(__file__).parents[2]
MOST_MB = 500
REFUSE = """
import json, re, resource, sys
from pathlib import Path
from core.base.errors import InputError
from core.files.read import read_file
from core.workspace.study_file import read_study

def megabytes(name):
    return int(re.search(name + r":\\s+(\\d+)", Path("/proc/self/status").read_text())[1]) // 1024

resource.setrlimit(resource.RLIMIT_AS, ((megabytes("VmSize") + int(sys.argv[1])) * 2**20,) * 2)
said = {}
for path in map(Path, sys.argv[2:]):
    try:
        (read_study if path.suffix == ".toml" else read_file)(path)
    except InputError as error:
        said[path.name] = str(error)
print(json.dumps([said, megabytes("VmHWM")]))
"""


def workbook(path, rows, string="a"):
    """A valid workbook with these row elements and one shared string."""
    with xlsxwriter.Workbook(plain := path.with_suffix(".plain")) as book:
        book.add_worksheet().write(0, 0, string)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
            target.writestr(name, sheet if name.endswith("sheet1.xml") else source.read(name))
    plain.unlink()


def old_workbook(path, cells):
    """An .xls container with one shared string of 32,000 characters, used in the cells at these rows and columns."""

    def record(kind, body):
        return struct.pack("<HH", kind, len(body)) + body

    stream = record(0xFC, struct.pack("<IIHB", 1, 1, 32_000, 0) + b"x" * 8000) + record(0x3C, b"\0" + b"x" * 8000) * 3
    stream += b"".join(record(0xFD, struct.pack("<HHHI", row, column, 0, 0)) for row, column in cells)
    sectors = len(stream) // 512 + 1
    tables = sectors // 127 + 1
    chain = [*range(1, sectors), -2, -2, *[-3] * tables]
    head = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16) + struct.pack("<5H6x", 62, 3, 0xFFFE, 9, 6)
    head += struct.pack("<9i", 0, tables, sectors, 0, 4096, -2, 0, -2, 0)
    head += struct.pack(f"<{tables}i", *range(sectors + 1, sectors + 1 + tables))
    entries = b"".join(
        struct.pack("<64sHBB3i36xiQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, -1, -1, child, start, size)
        for name, kind, child, start, size in (("Root Entry", 5, 1, -2, 0), ("Workbook", 2, -1, 0, len(stream)))
    )
    table = struct.pack(f"<{len(chain)}i", *chain).ljust(512 * tables, b"\xff")
    path.write_bytes(head.ljust(512, b"\xff") + stream.ljust(512 * sectors, b"\0") + entries.ljust(512, b"\0") + table)


@pytest.mark.skipif(sys.platform != "linux", reason="memory is capped and measured as Linux does it")
def test_oversized_inputs_are_refused_within_the_cap(tmp_path):
    cell, number = '<c r="A{0}" t="s"><v>0</v></c>', "<c><v>1</v></c>"
    workbook(
        tmp_path / "string.xlsx", "".join(f"<row>{cell.format(n + 1)}</row>" for n in range(150_000)), "x" * 32_000
    )
    workbook(tmp_path / "unplaced.xlsx", f'<row r="1">{number}</row><row r="1048576">{number * 110}</row>')
    workbook(tmp_path / "skipped.xlsx", f"<row>{'<c/>' * 4000}{number}</row>{'<row/>' * 30_000}<row>{number}</row>")
    old_workbook(tmp_path / "string.xls", [(n // 3, n % 3) for n in range(150_000)])
    old_workbook(tmp_path / "stray.xls", [(0, 0), (65_535, 255)])
    workbook(tmp_path / "stray.xlsx", f'<row>{number * 15}</row><row r="1048576">{number}</row>')
    (tmp_path / "dotted.toml").write_text("a" + ".a" * 30_000 + " = 1")
    (tmp_path / "quoted.toml").write_text("[a" + ' . "]"' * 30_000 + "]")
    (tmp_path / "keys.toml").write_text("".join(f"k{n}.a.b.c.d.e.f.g.h.i.j = 1\n" for n in range(100_000)))
    (tmp_path / "deep.toml").write_text("a = " + "[" * 5000 + "]" * 5000)
    (tmp_path / "inline.toml").write_text("a = " + "{a = " * 5000)
    (tmp_path / "long.csv").write_bytes(b"depth,GR\r\n" + b"1,2\r\n" * 11_000_000)
    (tmp_path / "long.las").write_bytes(b"~V\nWRAP. NO :\n~C\nDEPT.M :\nGR. :\n~A\n" + b"1 2\n" * 10_000_001)
    (tmp_path / "wide.txt").write_bytes((b"1 " * 400_000 + b"\n") * 40)
    expected = {"string": "MB of text", "unplaced": "cells at most", "skipped": "cells at most", "long": "rows at most"}
    expected |= {"dotted": "dotted parts", "quoted": "dotted parts", "keys": "tables and lists", "wide": "columns at"}
    expected |= {"deep": "nested", "inline": "nested", "stray": "stray cells"}
    paths = sorted(tmp_path.iterdir())
    command = [sys.executable, "-c", REFUSE, str(MOST_MB), *map(str, paths)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=180, check=False)
    assert done.returncode == 0, done.stderr
    said, megabytes = json.loads(done.stdout)
    assert [path.name for path in paths if expected[path.stem] not in said.get(path.name, "")] == []
    assert megabytes < MOST_MB


def test_brackets_and_dots_in_text_and_numbers_count_for_nothing():
    marks = "[{." * 100
    text = (
        f'a = \'{marks}\' # {marks}\nb = "\\"{marks}"\nc = \'\'\'\n{marks}\'\'\'\nd = """{marks}"""\ne = {[1.5] * 99}'
    )
    assert parse_toml(text.encode(), "a.toml")["b"] == '"' + marks
    check_json(json.dumps({"a": '"' + marks, "b": [[1]] * 1000}).encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["[" * 100_000, '{"a":' * 100, "[" + "[]," * 400_000], ids=["deep", "objects", "many"])
def test_json_that_would_exhaust_the_parser_is_refused(text, encoding):
    with pytest.raises(InputError, match=r"nested|at most"):
        check_json(text.encode(encoding))


def test_a_study_may_end_its_lines_in_any_way():
    assert parse_toml(b"a = 1 # one\rb = 2\r\nc = 3\n", "a.toml") == {"a": 1, "b": 2, "c": 3}


def test_a_number_too_long_for_python_is_a_refusal():
    with pytest.raises(InputError, match=r"a\.toml"):
        parse_toml(b"a = " + b"1" * 5000, "a.toml")
