"""A text file as blocks of whole lines, so that a large one is never held twice."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from core.errors import InputError
from core.files.contents import Preview, Question
from core.files.limits import LONGEST_LINE

NARROW, WIDE = ["utf_8", "cp1252"], ["utf_16", "utf_16_le", "utf_16_be"]
OTHER_ENCODINGS = {
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp866": "Cyrillic (DOS)",
    "cp850": "Western (DOS)",
    "mac_roman": "Western (Mac)",
    "gb18030": "Chinese",
    "cp932": "Japanese",
}
BLOCK_CHARACTERS = 2**22
SAMPLE_BYTES = 2**16


def _is_wide(head: bytes) -> bool:
    """Whether text has two bytes to a character, in which case digits and Latin letters each come with a zero."""
    even, odd = head[:200:2].count(0), head[1:200:2].count(0)
    return head[:2] in (BOM_UTF16_LE, BOM_UTF16_BE) or max(even, odd) > 4 * min(even, odd) + 4


def is_text(head: bytes) -> bool:
    """Whether a file's first bytes are free of the control codes that fill binary files."""
    return _is_wide(head) or 20 * len(re.findall(rb"[\x01-\x08\x0e-\x19]", head)) < len(head)


def _beyond_ascii(path: Path) -> bytes:
    """The first lines that are not plain ASCII. Only they tell encodings apart, and the whole file may be large."""
    sample = b""
    with path.open("rb") as stream:
        while len(sample) < SAMPLE_BYTES and (block := stream.read(BLOCK_CHARACTERS) + stream.readline(LONGEST_LINE)):
            if not block.isascii():
                sample += b"\n".join(line for line in block.splitlines() if not line.isascii())
    return sample


def encoding_of(path: Path, file: str, head: bytes) -> str:
    """The encoding of a file that starts with `head`. Text that is valid UTF-8 is never taken for anything else.

    The library's own best guess scores language, and reads a short UTF-8 header such as "RT (Ωm)" as Windows-1252.
    """
    tried, sample = (WIDE, head) if _is_wide(head) else (NARROW, _beyond_ascii(path))
    fitting = charset_normalizer.from_bytes(sample, cp_isolation=tried, threshold=10, preemptive_behaviour=False)
    if not fitting:
        prompt = "the text is not in UTF-8, UTF-16 or Windows-1252. Which encoding is it in?"
        raise Question(file, prompt, "encoding", OTHER_ENCODINGS, Preview())
    return min((match.encoding for match in fitting), key=lambda encoding: encoding == "cp1252")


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
            raise InputError(f"{file}: the text is not in {encoding}. Save it again as UTF-8.") from None
