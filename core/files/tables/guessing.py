"""Working out what a table is, from its columns first and its name second."""

import re

import numpy as np

from core.files.cells import holds_numbers, labels, numbers
from core.files.contents import Kind, Role
from core.files.heading_words import FORMATION, LITHOLOGY
from core.files.headings import HEAD_ROLES, names_one_of, roles_of
from core.files.table import Column, Table
from core.files.tables.columns import candidates, find, is_about_labels
from core.files.tables.plugs import plug_heading
from core.wells.families import family_of
from core.wells.lithology import rock_kind

ROCK_NAME = re.compile(
    r"\b(?:\w*stone|sand\w*|shal[ey]|silt\w*|clay|mud|marl|chalk|coal|dolomite|anhydrite|halite|salt|tuff|conglomerate"
    r"|gravel|basalt|granite|chert|sst|lst|clst|sltst|mdst)\b",
    re.IGNORECASE,
)
UNIT_NAME = re.compile(r"\b(?:fm|gp|mbr?|formation|group|member|top|seabed)\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"inc(?:l|lination)?_?\d+|vp0|vp_?zo|vp_?zero_?offset|zero.offset vp|eta|η", re.IGNORECASE)
_NAME_HINTS: dict[Kind, str] = {
    "core_gamma": r"core.?(?:gamma|gr\b)|\bcgr\b",
    "plugs": r"plug|\b[rc]cal?\b|poroperm",
    "tops": r"\btops?\b|picks|marker|formation|zon(?:e|ation)|strat",
    "survey": r"\bdev\b|deviation|survey|path|traject|inclinometry|directional",
    "velocity_model": r"model",
    "vsp": r"vsp|check.?shot|walkaway",
    "core": r"core|lith|litolog|facies|cuttings|testemunho",
}
_MEASURED_ON_CORE = {"gamma", "density", "potassium", "thorium", "uranium", "vp", "vs"}
_OF_PLUGS = r"(?:sample|plug)(?:no|number|id)? \w*(?:helium|kair|plug)\w* core(?:no|nr|number)?"
_NOT_OF_THE_ROCK = re.compile(r"(?:test|perforations?)_data", re.IGNORECASE)
"""Sections of LAS 3.0."""

_HEIGHT = r"(?:z|zcoord|zloc|elev|elevation)(?:m|ft)?"
_OF_A_PATH = rf"{_HEIGHT} (?:d[xyz]|ns|ew|[ne]|dls|dogleg\w*|[xy]offset|station|index|no|column\d+)(?:m|ft)?"
LOG_ROWS = 500


def named_as(name: str, kind: Kind) -> bool:
    """Whether the name of a sheet or a file mentions this kind of table."""
    return bool(re.search(_NAME_HINTS[kind], re.sub(r"[\W_\d]+", " ", name).lower()))


def name_hints(table: Table) -> list[Kind]:
    """The kinds that the sheet's name, or else the file's, mentions."""
    for name in (table.part, re.split(r"[/\\]", table.file)[-1]):
        if hints := [kind for kind in _NAME_HINTS if named_as(name, kind)]:
            return hints
    return []


def rock_curves(table: Table) -> list[Column]:
    """The columns that measure the formation."""
    families = [(column, family_of(column.name, column.unit)) for column in table.columns]
    return [column for column, family in families if family and family.role == "rock" and holds_numbers(column)]


def rock_shares(table: Table) -> list[Column]:
    """The columns of a cuttings description that give each rock's share."""
    found = [each for each in table.columns if ROCK_NAME.fullmatch(re.sub(r"[\s_]*(?:%|pct)$", "", each.name))]
    return found if len(found) > 1 and all(map(holds_numbers, found)) else []


def _beds_or_tops(table: Table, column: Column, hints: list[Kind]) -> Kind:
    if names_one_of(column.name, LITHOLOGY):
        return "core"
    if names_one_of(column.name, FORMATION):
        return "tops"
    if any(names_one_of(each.name, LITHOLOGY) for each in candidates(table, "label")):
        return "core"
    codes, names = labels(table, column)
    if any(UNIT_NAME.search(name) for name in names[:200]) and not names_one_of(column.name, r"\w*desc\w*"):
        return "tops"
    if said := [kind for kind in hints if kind in ("core", "tops")]:
        return said[0]
    rocks = sum(bool(ROCK_NAME.search(name) or rock_kind(name)) for name in names)
    return "core" if 2 * rocks > len(names) or (2 * len(names) <= len(codes) and not find(table, "well")) else "tops"


def _without_names(table: Table, hints: list[Kind]) -> Kind | None:
    words = [column for column in table.columns if not holds_numbers(column)]
    if words and 1 <= len(table.columns) - len(words) <= 2:
        return _beds_or_tops(table, words[-1], hints)
    if len(table.columns) == 3 and not words:
        depth, inclination, azimuth = (numbers(table, column) for column in table.columns)
        angles = np.all((inclination >= 0) & (inclination <= 120) & (azimuth >= 0) & (azimuth <= 360))
        stations = len(depth) > 2 and np.median(np.diff(depth)) >= 3 and inclination[0] < 5 and azimuth.max() > 5
        if angles and ("survey" in hints or stations):
            return "survey"
    return None


def _evenly_sampled(table: Table, depth: Column) -> bool:
    steps = np.diff(numbers(table, depth, is_depth=True)[:2000])
    steps = np.abs(steps[np.isfinite(steps)])
    return len(steps) > 0 and float(np.mean(np.abs(steps - np.median(steps)) <= 0.02 * np.median(steps))) > 0.95


def _like_a_hole(table: Table, dip: Column) -> bool:
    """Whether dips are a hole's, which point down or change slowly from the collar on. Those of beds jump about."""
    depth, azimuth = find(table, "depth"), find(table, "azimuth")
    if not depth or not azimuth or not holds_numbers(dip):
        return False
    along, dips, bearings = (numbers(table, column, is_depth=True) for column in (depth, dip, azimuth))
    if np.mean(dips < 0) > 0.5:
        return True
    onward = np.diff(along) > 0
    steps = np.abs(np.diff(dips))[onward], np.abs((np.diff(bearings) + 180) % 360 - 180)[onward]
    steady = onward.any() and np.quantile(steps[0], 0.9) <= 5 and np.median(steps[1]) <= 5
    return bool(steady and np.nanmin(along) <= 50 and np.median(np.diff(along)[onward]) >= 3)


def dip_column(table: Table) -> Column | None:
    """A column headed Dip that is the hole's and not the beds': by its values, a TVD beside it or the table's name."""
    column = next((each for each in table.columns if names_one_of(each.name, "(?:hole)?dip(?:angle|deg)?")), None)
    said = find(table, "tvd", "tvdss") or "survey" in name_hints(table)
    return column if column and (said or _like_a_hole(table, column)) else None


def gives_positions(table: Table) -> bool:
    """Whether the table is a path with no angles: vertical depths against measured ones, or points in space."""
    vertical = find(table, "tvd", "tvdss") or any(names_one_of(each.name, _HEIGHT) for each in table.columns)
    return bool(vertical and (find(table, "depth") or (find(table, "x") and find(table, "y"))))


def _is_remark(table: Table, column: Column) -> bool:
    if names_one_of(column.name, f"{LITHOLOGY} {FORMATION}"):
        return False
    return is_about_labels(column) or names_one_of(column.name, "notes? tool") or len(labels(table, column)[1]) < 2


def _is_a_path(table: Table, hints: list[Kind]) -> bool:
    """Whether the table gives positions along holes and nothing else."""
    if table.indexed or not gives_positions(table) or "tops" in hints:
        return False
    roles: tuple[Role, ...] = ("well", "uwi", "depth", "tvd", "tvdss", "x", "y", "latitude", "longitude")
    placing = [column for role in roles for column in candidates(table, role)]
    others = [each for each in table.columns if each not in placing and not names_one_of(each.name, _OF_A_PATH)]
    # A remark, or one word throughout, makes it no table of tops.
    others = [each for each in others if holds_numbers(each) or not _is_remark(table, each)]
    well = find(table, "well")
    return not others and len(table.lines) >= 2 * (len(labels(table, well)[1]) if well else 1)


def _lists_heads(table: Table, hints: list[Kind]) -> bool:
    """Whether the table places wells. Tops, surveys and logs may have coordinates too, but at depths."""
    if table.indexed or not any(all(find(table, role) for role in roles) for roles in HEAD_ROLES):
        return False
    well = find(table, "well")
    wells = len(labels(table, well)[1]) if well else 0
    if rock_curves(table) and wells < len(table.lines):
        return False
    if not find(table, "depth", "top", "base", "tvd", "tvdss"):
        # Without coordinates, further columns of numbers may be the tops of formations.
        others = [each for each in table.columns if holds_numbers(each) and not roles_of(each.name, each.unit)]
        return "tops" not in hints and (find(table, "x", "latitude") is not None or len(others) < 2)
    picked = any(names_one_of(each.name, f"{LITHOLOGY} {FORMATION}") for each in candidates(table, "label"))
    return wells == len(table.lines) and not picked and "tops" not in hints and not find(table, "time", "inclination")


def guess_kind(table: Table) -> Kind | None:
    """What the table is, or None if that cannot be told."""
    hints = name_hints(table)
    if table.indexed and _NOT_OF_THE_ROCK.match(table.part):
        return None
    if not table.headed:
        return _without_names(table, hints)

    def has(*roles: Role) -> bool:
        return find(table, *roles) is not None

    rocks = rock_curves(table)
    families = {family.key for column in rocks if (family := family_of(column.name, column.unit))}
    measured = families - {"vp", "vs"}
    label = next((each for each in candidates(table, "label") if not holds_numbers(each)), None)
    label = label or next((each for each in candidates(table, "label") if each is not find(table, "top")), None)
    naming = [*candidates(table, "well"), *candidates(table, "uwi")]
    long = len(table.lines) > LOG_ROWS and (table.indexed or not has("well"))
    if _is_a_path(table, hints):
        return "survey"
    if _lists_heads(table, hints):
        return "head"
    if not has("depth", "top", "base", "tvd", "tvdss"):
        return "logs" if rocks or table.indexed else "tops" if has("well") and "tops" in hints else None
    if has("offset") and has("time", "inclination") and not measured - {"sp"} and not has("azimuth"):
        return "vsp"
    if has("top") and not has("depth") and has("vp") and not measured:
        return "velocity_model"
    if has("top") and has("base") and not has("depth"):
        texts = [each for each in table.columns if not holds_numbers(each) and each not in naming]
        words = label or min(texts, key=is_about_labels, default=None)
        if rock_shares(table) and not label:
            return "core"
        if words and (label or not table.indexed or not rocks):
            return _beds_or_tops(table, words, hints)
        if not rocks and (hinted := [kind for kind in hints if kind in ("core", "tops")]):
            return hinted[0]
        if not rocks and not (table.indexed and not table.part):
            return None
    if any(_ATTRIBUTE.fullmatch(column.name) for column in table.columns) and not measured:
        return "vsp"
    if families == {"gamma"} and ("core_gamma" in hints or "core" in rocks[0].name.lower()):
        return "core_gamma"
    plugs = [each for each in table.columns if plug_heading(each)]
    if plugs and not has("top") and not (table.indexed and "plugs" not in hints and "core" not in hints):
        depth = find(table, "depth")
        sampled = any(names_one_of(each.name, _OF_PLUGS) for each in table.columns)
        said = "plugs" in hints or "core" in hints
        uneven = not (depth and _evenly_sampled(table, depth))
        cored = (sampled or said) and uneven and len(plugs) > 1 and families <= _MEASURED_ON_CORE
        if cored or (len(families) <= 1 and (sampled or (not rocks and (said or uneven)))):
            return "plugs"
    stations = (has("inclination") or dip_column(table) is not None) and has("azimuth")
    if rocks and (measured or not (has("time") or stations)):
        return "logs"
    if label and not names_one_of(label.name, f"{LITHOLOGY} {FORMATION}") and has("time", "inclination"):
        label = None
    if label and (not holds_numbers(label) or not table.indexed) and not (long and table.indexed):
        curves = [each for each in table.columns if (family := family_of(each.name, each.unit)) and family.unit]
        if not curves and (not table.indexed or (len(table.columns) <= 3 and bool(table.part))):
            return _beds_or_tops(table, label, hints)
    if rock_shares(table) and not table.indexed:
        return "core"
    if stations:
        return "survey"
    if has("time") and len(table.columns) <= 12 and find(table, "time") is not (table.indexed and table.columns[0]):
        return "vsp"
    known = [family_of(each.name, each.unit) for each in table.columns]
    texts = [each for each in table.columns if not (holds_numbers(each) or each in naming or is_about_labels(each))]
    unknown = [each for each, family in zip(table.columns, known, strict=True) if holds_numbers(each) and not family]
    unknown = [each for each in unknown if not roles_of(each.name, each.unit)]
    # Words at a few depths, with no measurement beside them, name beds or formations whatever they are headed.
    if texts and not (
        table.indexed
        or long
        or unknown
        or has("azimuth", "inclination")
        or any(family and family.unit for family in known)
    ):
        return _beds_or_tops(table, texts[0], hints)
    placing = all(family and family.key in ("depth", "coordinate") for family in known)
    return "logs" if table.indexed or not placing else None
