"""The study's title, as an output of only some of its wells may show it."""

import re
from collections.abc import Collection

from core.study.schema import Study
from core.wells.names import mention

DEFAULT_ENDING = re.compile(r" and [\d,]+ more\b")
"""A study of dropped files is titled after its first well, which may since have been renamed or removed."""


def names_other_well(text: str, study: Study, wells: Collection[str]) -> bool:
    """Whether the text holds the name of a well of the study that is not among `wells`."""
    return any(mention(text, name) == 2 for name in study.names if name not in wells)


def title_for(study: Study, wells: Collection[str]) -> str:
    """The study's title for an output that holds only these wells, or "" if it would give away another's name."""
    is_partial = any(name not in wells for name in study.names)
    gives_away = DEFAULT_ENDING.search(study.title) or names_other_well(study.title, study, wells)
    return "" if is_partial and gives_away else study.title
