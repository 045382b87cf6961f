"""The study file."""

import tomllib
from pathlib import Path
from typing import Any

import tomli_w

from core.base.errors import InputError
from core.base.nesting import check_toml
from core.study.schema import Study

LARGEST_STUDY_BYTES = 16 * 2**20


def read_study_bytes(path: Path) -> bytes:
    """The content of a study file. Raises InputError if it cannot be read or is too large."""
    try:
        if path.stat().st_size > LARGEST_STUDY_BYTES:
            raise InputError(f"a study file may be {LARGEST_STUDY_BYTES // 2**20} MB at most.", file=path.name)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{error.strerror}. Check the path.", file=path) from None


def parse_toml(text: bytes, file: str) -> dict[str, Any]:
    """The tables of a TOML file. Raises InputError for any that is not valid, or is built to exhaust the parser."""
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    check_toml(text, file)
    try:
        return tomllib.loads(text.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("a study file must be UTF-8 text. Save it again as UTF-8.", file=file) from None
    except ValueError as error:
        raise InputError(f"{error}. Correct the TOML there; write paths with / and not \\.", file=file) from None


def study_text(study: Study) -> str:
    """The study as TOML, with its defaults written out so that a later release's defaults cannot change it."""
    return tomli_w.dumps(study.model_dump(mode="json", exclude_none=True))
