"""A text file as blocks of whole lines, so that a large one is never held twice."""

from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from core.errors import InputError
from core.files.limits import LONGEST_LINE

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
BLOCK_CHARACTERS = 2**22


def encoding_of(path: Path, file: str, given: str | None) -> tuple[str, list[str]]:
    """The file's encoding, and a note if it is a guess that could garble names."""
    if given:
        return given, []
    best = charset_normalizer.from_path(path, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    if best is None:
        raise InputError(f"{file}: this is not text in UTF-8, UTF-16 or Windows-1252. Save it as LAS or CSV in UTF-8.")
    guessed = ["The text was read as Windows-1252. If names look wrong, set its encoding."]
    return best.encoding, guessed if best.encoding == "cp1252" else []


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
