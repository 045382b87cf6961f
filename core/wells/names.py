"""Telling when two spellings name one well."""

import re

_COUNTRY = re.compile(r"^(?:no|uk|gb|dk|nl)[\s_]+(?=\d+[/_-]\d)")


def name_parts(name: str) -> tuple[str, ...]:
    """The words and numbers of a well's name, without case, separators, leading zeros or a country prefix.

    >>> name_parts("NO 15/09-19A")
    ('15', '9', '19', 'a')
    """
    parts = re.findall(r"[0-9]+|[^\W0-9_]+", _COUNTRY.sub("", name.strip().casefold()))
    return tuple(part.lstrip("0") or "0" for part in parts)


def same_well(first: str, second: str) -> bool:
    """Whether two names are spellings of one well. A sidetrack is another well.

    >>> same_well("204/20-6A", "204_20_6a"), same_well("16/2-11", "16/2-11 A"), same_well("1/23-4", "12/3-4")
    (True, False, False)
    """
    parts = name_parts(first)
    return parts == name_parts(second) if parts else first.strip() == second.strip()
