"""What reading a file gives, and what the user may tell the reader."""

from dataclasses import dataclass
from typing import Literal

from core.section import Section
from core.wells.well import Well

Kind = Literal["logs", "core", "core_gamma", "plugs", "tops", "survey", "vsp", "velocity_model"]
"""What a file is to a well. Each is also the key that names the file in a study's `[[wells]]`."""


class Answers(Section):
    """The user's answers about one file, kept in the study under `[imports."path"]`."""

    depth_unit: str | None = None


@dataclass(frozen=True)
class Contents:
    """A file's wells, each with only this file's part filled in, and what was found and assumed.

    A well's name is empty when the file does not give one.
    """

    kind: Kind
    wells: tuple[Well, ...]
    notes: tuple[str, ...] = ()
