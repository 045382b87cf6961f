"""Telling when two spellings name one well."""

import functools
import re
import unicodedata

_COUNTRY = re.compile(r"^(?:no|uk|gb|dk|nl)[\s_]+(?=\d+[/_-]\d)")
_SIDETRACK = re.compile(r"[a-uw-z]|st|sr|[a-d][ht]|[0-9]{1,3}")


def without_accents(text: str) -> str:
    """The text with plain letters in place of accented ones.

    >>> without_accents("Poço, grès")
    'Poco, gres'
    """
    return "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))


@functools.lru_cache(maxsize=65536)
def name_parts(name: str) -> tuple[str, ...]:
    """The words and numbers of a well's name, without case, separators, leading zeros or a country prefix.

    >>> name_parts("NO 15/09-19A")
    ('15', '9', '19', 'a')
    """
    parts = re.findall(r"[0-9]+|[^\W0-9_]+", _COUNTRY.sub("", unicodedata.normalize("NFKC", name).strip().casefold()))
    return tuple(part.lstrip("0") or "0" for part in parts)


def name_key(name: str) -> tuple[str, ...]:
    """What all the spellings of a name have in common."""
    return name_parts(name) or (name.strip(),)


def mention(text: str, name: str) -> int:
    """Whether a file's name mentions a well: 2 if it does, 1 for a sidetrack of that well, and 0 if not.

    >>> [mention(text, "204/20-6") for text in ("core_204_20_6", "204-20-6a_logs", "204-20-61", "1204-20-6")]
    [2, 1, 0, 0]
    """
    parts, wanted = name_parts(text), name_parts(name)
    found = 0
    for start in range(len(parts) - len(wanted) + 1 if wanted else 0):
        if parts[start : start + len(wanted)] == wanted:
            before, after = "".join(parts[start - 1 : start]), "".join(parts[start + len(wanted) :][:1])
            if not (before.isdigit() and len(before) < 4 and wanted[0].isdigit()):
                found = max(found, 1 if _SIDETRACK.fullmatch(after) else 2)
    return found


def same_well(first: str, second: str) -> bool:
    """Whether two names are spellings of one well. A sidetrack is another well.

    >>> same_well("204/20-6A", "204_20_6a"), same_well("16/2-11", "16/2-11 A"), same_well("1/23-4", "12/3-4")
    (True, False, False)
    """
    return name_key(first) == name_key(second)


def unused_name(name: str, taken: list[str]) -> str:
    """The name itself or, if that well exists, the name with a number.

    >>> unused_name("logs", ["Logs", "logs (2)"])
    'logs (3)'
    """
    tries = (name, *(f"{name} ({copy})" for copy in range(2, len(taken) + 3)))
    return next(each for each in tries if not any(same_well(each, other) for other in taken))
