"""What a column's heading says: its name, its unit and the part that it may play."""

import functools
import re
import unicodedata

from core.files.cells import tidy
from core.files.contents import Role
from core.wells.families import family_of
from core.wells.units import factor_between, parse_unit

DEPTH_ROLES: tuple[Role, ...] = ("depth", "top", "base", "tvd", "tvdss")
LONGEST_HEADING = 200

_DEPTH = r"(?:depth|dept|md|measureddepth)"
_OF = r"(?:lsu|formation|fm|core|bed|layer|interval|unit|zone|sample|lith\w{0,5})?"
_SENSOR = r"(?:receiver|rec|geophone|level|station|survey|sample|plug|core|hole|bit|drillers?|pick|marker|cuttings?)"
_PICK = r"(?:firstbreak|firstarrival|fb|pick(?:ed)?|travel|arrival|vertical|corrected|observed|transit)"
ONE_WAY = re.compile(r"owt|oneway|1way")
TWO_WAY = re.compile(r"twt|twoway|2way")
FIRST_BREAK = re.compile(rf"{_PICK}")
LITHOLOGY = r"\w*lith\w* \w*facies\w* rock\w* \w*class\w* litolog\w* gestein\w*"
FORMATION = (
    r"lsuname \w*formation\w* fm(?:name)? picks?(?:name)? surface(?:name)? horizon(?:name)? marker(?:name)? "
    r"\w*strat\w* (?:well)?tops?(?:name|n)? zone(?:name)? member group unit(?:name)?"
)

# For each role, patterns for the heading in lower case without unit or punctuation, the most preferred first.
_NAMES: dict[Role, str] = {
    "well": r"wellbore(?:name|id)? wlb(?:wellbore)?name well(?:name|id|identifier|no|number)? uwi borehole(?:name|id)? "
    r"holeid brønn(?:bane)? puits pozo poço",
    "depth": rf"(?:log|loggers?|shifted|corrected|adjusted){_DEPTH} {_DEPTH}(?:log|shifted|corrected) md measureddepth "
    rf"depth dept (?:depthmd|mddepth|measureddepthmd|mdepth|depthmeasured) tdep {_SENSOR}{_DEPTH}(?:md)? "
    rf"{_DEPTH}(?:{_SENSOR}|index|\d) (?:ah|alonghole|measure|meas)d(?:epth)? (?:depth)?(?:interval|range) "
    r"(?:profondeur|prof|tiefe|teufe|dybde|dyp|diepte|profundidade?|glebokosc|głębokosc|глубина|глуб|深度)",
    "top": rf"{_OF}(?:top|start|from|upper|von){_DEPTH}{{0,2}} {_DEPTH}(?:top|start|from) (?:coret|topt|dtop)",
    "base": rf"{_OF}(?:base|bottom|bot|btm|end|to|lower|stop|bis){_DEPTH}{{0,2}} {_DEPTH}(?:base|bottom|bot|end|to) "
    r"(?:coreb|topb|dbot)",
    "label": rf"{LITHOLOGY} {FORMATION} name label code \w*desc\w* cdes",
    "tvd": rf"(?:{_SENSOR}|depth|top)?tvd(?:depth|top)? (?:true|total)?verticaldepth(?:tvd)? tvd(?:srd|sd|gl)",
    "tvdss": rf"(?:{_SENSOR}|depth|top)?(?:tvdss|sstvd|tvdmsl|tvdsubsea|subseatvd|subsea)(?:depth|top)? "
    r"depth(?:ss|msl)",
    "inclination": r"inclination incl? (?:hole|borehole|well)?(?:inclination|deviation|devi?|angle)(?:angle)? "
    r"polari[sz]ation(?:angle|inclination)? (?:psi|drift|hdev)",
    "azimuth": r"azimuth azim? (?:hole|borehole|well|true|grid)?az\w{0,6} (?:hazi|direction|bearing)",
    "shot": r"shot(?:point)?(?:id|no|number|name)? source(?:id|no|number|point)? (?:ffid|sp)",
    "offset": r"offset (?:source|shot|horizontal)(?:receiver)?(?:offset|distance)",
    "time": rf"\w*(?:owt|oneway|1way)\w* \w*(?:twt|twoway|2way)\w* time {_PICK}{{1,2}}(?:time|pick)? tt?",
    "vp": r"vp0? (?:p|pwave|interval|compressional)?vel(?:ocity)?p? (?:vint|v0?)",
    "vs": r"vs0? (?:s|swave|shear)vel(?:ocity)?",
    "delta": r"(?:thomsen)?(?:delta|δ)",
    "eta": r"eta η",
}
_PATTERNS = {role: [re.compile(pattern) for pattern in names.split()] for role, names in _NAMES.items()}
_DATUM = r"(?:md|tvdss|tvd|ss|msl|b?rkb|b?kb|b?rt|b?df|bgl|ahd?)"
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
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:LONGEST_HEADING].casefold())))


def without_datum(unit: str) -> tuple[str, str]:
    """A depth unit apart from what the depth is measured along or from.

    >>> without_datum("ft MDKB"), without_datum("TVDSS"), without_datum(".1IN")
    (('ft', 'mdkb'), ('', 'tvdss'), ('.1IN', ''))
    """
    letters = _letters(unit)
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
    heading = heading.strip()[:LONGEST_HEADING].translate(str.maketrans("（）［］", "()[]"))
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
    matches = []
    for stem, given in [(name, unit), *((stem, unit or end) for stem, end in _endings(name) if is_unit(end))]:
        length, datum = without_datum(given) if standard == "m" else (given, "")
        if standard and parse_unit(length) and factor_between(length, standard) is None:
            continue
        letters = _letters(stem)
        if standard == "m":
            vertical = re.search("tvdss|tvd|ss|msl", datum)
            letters += vertical[0] if vertical and "tvd" not in letters else ""
            letters = re.sub(r"(?<=..)(?:b?rkb|b?kb|brt|rt|b?df)$", "", letters) if role != "top" else letters
        matches += [(rank, length) for rank, pattern in enumerate(_PATTERNS[role]) if pattern.fullmatch(letters)]
    return next((match for match in matches if match[1]), matches[0] if matches else None)


def roles_of(name: str, unit: str) -> set[Role]:
    """Every role that the heading fits."""
    return {role for role in _PATTERNS if role_match(name, unit, role)}


def names_one_of(name: str, patterns: str | re.Pattern[str]) -> bool:
    """Whether a heading is one of some space-separated patterns, or holds a compiled one."""
    if isinstance(patterns, str):
        return any(re.fullmatch(pattern, _letters(name)) for pattern in patterns.split())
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
