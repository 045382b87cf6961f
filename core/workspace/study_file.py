"""Reading a study file."""

from pathlib import Path
from typing import Any

from core.migrations.studies import load_study
from core.study.schema import Study
from core.study.toml import parse_toml, read_study_bytes


def read_tables(path: Path) -> dict[str, Any]:
    """The tables of a study file, not yet validated."""
    return parse_toml(read_study_bytes(path), path.name)


def read_study(path: Path) -> Study:
    """A study file whose paths are relative to its own folder."""
    return load_study(read_tables(path), path.name, path.parent).study
