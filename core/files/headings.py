"""What a column's heading says: its name, its unit and the part that it may play."""

import functools
import re
import unicodedata

from core.files.cells import tidy, unguarded
from core.files.contents import Role
from core.files.heading_words import ROLE_NAMES
from core.wells.families import family_of
from core.wells.names import without_accents
from core.wells.units import factor_between, parse_unit

DEPTH_ROLES: tuple[Role, ...] = ("depth", "top", "base", "tvd", "tvdss")
HEAD_ROLES: tuple[set[Role], ...] = (
    {"x", "y"},
    {"latitude", "longitude"},
    {"well", "elevation"},
    {"well", "ground"},
    {"well", "water_depth"},
)
"""Any of these sets of columns can make a table of well heads."""

LONGEST_HEADING = 200

_DATUM = r"(?:md|tvdss|tvd|ss|a?msl|asl|bsf|brf|b?rkb|b?kb|b?rt|b?df|bgl|ahd?|mv|(?:beneden|tov)(?:maaiveld|mv))"
_LENGTH_WITH_DATUM = re.compile(rf"(m|ft|f|feet|metres|meters|)({_DATUM}{{1,2}})")
_NO_UNIT = re.compile(r"[-_.'\"/]*|unitless|none|unknown|n/?a|nounits?|dimensionless|text", re.IGNORECASE)
_BRACKETED = re.compile(r"(.+?)[\s_]*[(\[]([^()\[\]]+)[)\]]")
_ROLE_UNITS: dict[Role, str] = {
    **dict.fromkeys((*DEPTH_ROLES, "offset"), "m"),
    **dict.fromkeys(("inclination", "azimuth"), "deg"),
    **dict.fromkeys(("vp", "vs"), "m/s"),
    "time": "s",
}


def plain_unit(unit: str) -> str:
    """A unit without its brackets, or "" for the many ways of writing none."""
    unit = unit.strip()
    unit = unit[1:-1].strip() if unit[:1] + unit[-1:] in ("()", "[]") else unit
    return "" if _NO_UNIT.fullmatch(unit) else unit


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:LONGEST_HEADING]).casefold()))


def without_datum(unit: str) -> tuple[str, str]:
    """A depth unit apart from what the depth is measured along or from.

    >>> without_datum("ft MDKB"), without_datum("TVDSS"), without_datum(".1IN")
    (('ft', 'mdkb'), ('', 'tvdss'), ('.1IN', ''))
    """
    letters = _letters(unit)
    # As a length, this is the US survey foot and no slowness.
    if unit.casefold() == "usft":
        return "ftUS", ""
    if re.fullmatch(rf"{_DATUM}{{1,2}}", letters):
        return "", letters
    found = _LENGTH_WITH_DATUM.fullmatch(letters)
    return (found[1], found[2]) if found else (unit, "")


def is_unit(text: str) -> bool:
    """Whether a cell under a column's name is its unit."""
    return bool(parse_unit(text) or parse_unit(without_datum(text)[0])) or text.lower() == "unitless"


def split_heading(heading: str) -> tuple[str, str]:
    """A heading's name, and the unit that it gives in brackets, after a comma or on a line of its own.

    >>> split_heading("GR [gAPI]"), split_heading("Kair\\nmd"), split_heading("POROSITY (HELIUM)")
    (('GR', 'gAPI'), ('Kair', 'md'), ('POROSITY (HELIUM)', ''))
    """
    heading = unguarded(heading.strip())[:LONGEST_HEADING].translate(str.maketrans("（）［］", "()[]"))
    for separator in "\n,":
        name, _, unit = heading.rpartition(separator)
        if name.strip() and is_unit(unit.strip()):
            return tidy(name), tidy(unit)
    heading = re.sub(r"\(['’′]\)$", "(ft)", tidy(heading))
    if found := _BRACKETED.fullmatch(heading):
        name, unit = found.groups()
        strange = heading.endswith("]") and not unit.isdigit()
        if is_unit(unit) or without_datum(unit)[1] or not plain_unit(unit) or "/" in unit or strange:
            return name, unit
        if _letters(name) in ("depth", "dept", "md"):
            return name, unit
    return heading, ""


def _endings(name: str) -> list[tuple[str, str]]:
    """The ways of cutting a name into a stem and a unit: vp_m_s gives (vp, m/s) among others."""
    cuts = [found.start() for found in re.finditer(r"[\s_/.:-]+|(?=%)|(?<=[a-z])(?=M$)|(?i:(?<=[a-z])(?=ft$))", name)]
    endings = [(re.sub(r"[\s_]in$", "", name[:cut]), name[cut:].strip(" _/.:-")) for cut in cuts[-3:] if cut]
    return [(stem, re.sub(r"[\s_]+(?:per[\s_]+)?", "/", ending)) for stem, ending in endings]


@functools.lru_cache(maxsize=16384)
def role_match(name: str, unit: str, role: Role) -> tuple[int, str] | None:
    """How usual the heading is for this role, from 0, and its unit with any in the name; None if it does not fit.

    >>> role_match("receiver_depth_ft", "", "depth")[1], role_match("Depth", "m TVDSS", "depth")
    ('ft', None)
    >>> {role_match(name, "", "depth")[1].lower() for name in ("Depth in ft", "DEPTFT", "DEPT.FT", "Depth..ft.")}
    {'ft'}
    """
    standard = _ROLE_UNITS.get(role)
    patterns, matches = _plain_patterns(ROLE_NAMES[role]), []
    for stem, given in [(name, unit), *((stem, unit or end) for stem, end in _endings(name) if is_unit(end))]:
        length, datum = without_datum(given) if standard == "m" else (given, "")
        if standard and parse_unit(length) and factor_between(length, standard) is None:
            continue
        letters = _letters(stem)
        if role in ("elevation", "ground", "water_depth") and not parse_unit(given):
            length = without_datum(given)[0]
        if standard == "m":
            vertical = re.search("tvdss|tvd|ss|msl", datum)
            letters += vertical[0] if vertical and "tvd" not in letters else ""
            letters = re.sub(r"(?<=..)(?:b?rkb|b?kb|brt|rt|b?df)$", "", letters) if role != "top" else letters
        matches += [(rank, length) for rank, pattern in enumerate(patterns) if pattern.fullmatch(letters)]
    return next((match for match in matches if match[1]), matches[0] if matches else None)


def roles_of(name: str, unit: str) -> set[Role]:
    """Every role that the heading fits."""
    return {role for role in ROLE_NAMES if role_match(name, unit, role)}


@functools.cache
def _plain_patterns(patterns: str) -> list[re.Pattern[str]]:
    """Space-separated patterns, which lose their accents as headings do."""
    return [re.compile(each) for each in without_accents(patterns).split()]


def names_one_of(name: str, patterns: str | re.Pattern[str]) -> bool:
    """Whether a heading is one of some space-separated patterns, or holds a compiled one."""
    if isinstance(patterns, str):
        return any(pattern.fullmatch(_letters(name)) for pattern in _plain_patterns(patterns))
    return bool(patterns.search(_letters(name)))


def unit_in_name(name: str) -> str:
    """The unit that ends a curve's name, if it is one for that curve's family.

    >>> unit_in_name("DT_us_m"), unit_in_name("NPHI %"), unit_in_name("RES_M")
    ('us/m', '%', '')
    """
    for stem, ending in _endings(name):
        family = family_of(stem, "") if parse_unit(ending) else None
        if family and factor_between(ending, family.unit):
            return ending
    return ""
