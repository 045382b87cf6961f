"""A text file as blocks of whole lines, so that a large one is never held twice."""

import re
from collections.abc import Iterator
from pathlib import Path

import chardet
import numpy as np

from core.base.errors import InputError
from core.files.contents import Preview, Question
from core.files.limits import LONGEST_LINE

WESTERN = "Windows-1252"
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
"""A log file has too few words for other code pages to be told from these, so the user names them."""

GARBLED = re.compile(r"[À-ÖØ-öø-ÿ]{4,20}")
"""No Western word has so many accented letters in a row."""

CODE_PAGES = {
    "cp1251": "Cyrillic (Windows)",
    "cp866": "Cyrillic (DOS)",
    "cp1250": "Central European (Windows)",
    "cp1252": "Western (Windows)",
    "cp850": "Western (DOS)",
    "mac_roman": "Western (Mac)",
    "gb18030": "Chinese",
    "cp932": "Japanese",
}
BLOCK_CHARACTERS = 2**22
SAMPLE_BYTES = 2**25
PADDING = b"\0\x1a"


def encoding_of(path: Path) -> str | None:
    """A file's encoding, or None if it is not text in one of the usual ones."""
    with path.open("rb") as stream:
        sample = stream.read(min(SAMPLE_BYTES, path.stat().st_size)).rstrip(PADDING)
    found = chardet.detect(sample, include_encodings=ENCODINGS, max_bytes=SAMPLE_BYTES)["encoding"]
    return "utf-8" if found == "ascii" else found


def filled_lines(path: Path) -> int:
    """How many lines hold anything, so that a file of too many rows is refused before one is read."""
    count, ended = 0, b"\n"
    with path.open("rb") as stream:
        while block := stream.read(BLOCK_CHARACTERS):
            marks = ended + block.translate(None, b"\0 \t,;").replace(b"\r", b"\n")
            ends = np.frombuffer(marks, np.uint8) == ord("\n")
            count, ended = count + int(np.count_nonzero(ends[:-1] & ~ends[1:])), marks[-1:]
    return count


def undecodable(file: str, cause: str) -> Question:
    """The question of which encoding a text is in."""
    return Question(file, f"{cause}. Which encoding is it in?", "encoding", CODE_PAGES, Preview())


def blocks(path: Path, file: str, encoding: str) -> Iterator[tuple[int, str]]:
    """Each block's first line number, and its text with every kind of line end as a line feed."""
    line = 1
    with path.open(encoding=encoding) as stream:
        try:
            while block := stream.read(BLOCK_CHARACTERS):
                rest = stream.readline(LONGEST_LINE)
                if len(rest) == LONGEST_LINE:
                    line += block.count("\n")
                    raise InputError(f"{file}, line {line}: the line is over 1 MB long. Save one row to a line.")
                # Ctrl-Z ends files from DOS, and tape copies are padded with NUL.
                block = (block + rest).replace("\x1a", "").replace("\0", " ")
                yield line, block.removeprefix("\ufeff")
                line += block.count("\n")
        except UnicodeError:
            raise undecodable(file, f"the text is not in {encoding}") from None
