"""What the lines above a table say: its well, that well's site, its null, its depth unit and its columns."""

import re

from core.files.cells import tidy
from core.files.headings import split_heading
from core.files.table import Item, Table

_WELL = re.compile(
    r"[#\s]*(?:well(?:bore)?|(?:bore)?hole|po[çc]o|pozo)(?:[ _]?name)?\s*[:=\t][\s:=]*([^\t]+)", re.IGNORECASE
)
_NULL = re.compile(r"[#\s]*(?:null|missing|absent)(?: values?)?\s*[:=\t][\s:=]*(-?\d+(?:\.\d+)?)", re.IGNORECASE)
_DEPTH_UNIT = re.compile(
    r"(?:\bdepths?\b\D{0,24}?|^[#\s]*units?[\s:=]+(?=\w+\s*$))\b(feet|ft|metres|meters|m)\b", re.IGNORECASE
)
_LISTED_COLUMN = re.compile(r"[#\s]*(?:col(?:umn|\.)?|#)\s*(\d{1,3})\b[\s:=.)-]*(\S.*)", re.IGNORECASE)
_PETREL_SYSTEM = re.compile(r"GIVEN IN COORDINATE SYSTEM (\S+)")
_SITE_LABELS = {
    "UWI": r"uwi|api(?: number| no\.?)?",
    "X": r"(?:well ?head |surface )?(?:x(?:.coordinate)?|easting)",
    "Y": r"(?:well ?head |surface )?(?:y(?:.coordinate)?|northing)",
    "LATI": r"lat(?:itude)?",
    "LONG": r"lon(?:g|gitude)?",
    "EKB": r"well (?:datum|kb)|(?:r?kb|rt|df)(?: elev(?:ation)?)?|elevation (?:r?kb|rt|df)",
    "EGL": r"(?:gl|ground(?: level)?)(?: elev(?:ation)?)?|elevation gl",
    "WD": r"water depth",
    "HZCS": r"crs|coordinate (?:reference )?system|map zone|projection",
    "GDAT": r"geo(?:detic)? datum",
}
_SITE_ITEM = re.compile(
    r"[#\s]*(?:"
    + "|".join(rf"(?P<{name}>(?:{label})(?: ?\([^()]*\))?)" for name, label in _SITE_LABELS.items())
    + r")\s*[:=]\s*(?P<value>.+)",
    re.IGNORECASE,
)


def read_title(table: Table, rows: list[list[str]]) -> None:
    """Give the table what these rows say, as in "Well: Alder 1" or "Depths in feet"."""
    for cells in rows:
        text = "\t".join(filter(None, cells))[:500]
        if found := _SITE_ITEM.match(text):
            name = next(key for key in _SITE_LABELS if found[key])
            value = re.sub(r"[\t()\[\]]", " ", found["value"])
            unit = split_heading(found[name])[1]
            table.header.setdefault(name, Item(name, unit, tidy(value), ""))
        elif (found := _WELL.match(text)) and (re.match(r"[^\t]*[:=]", text) or text.count("\t") == 1):
            table.well = tidy(found[1])
        elif found := _PETREL_SYSTEM.search(text):
            table.header.setdefault("HZCS", Item("HZCS", "", found[1], ""))
        elif found := _NULL.match(text):
            table.null = float(found[1])
        elif found := _DEPTH_UNIT.search(text):
            table.depth_unit = found[1]


def listed_names(rows: list[list[str]], width: int) -> list[str]:
    """The headings that lines above the table give one at a time, as in "# Column 1: depth (m)"."""
    found = (_LISTED_COLUMN.fullmatch(" ".join(filter(None, cells))[:500]) for cells in rows)
    listed = {int(each[1]): each[2] for each in found if each}
    return [listed.get(number, "") for number in range(1, width + 1)] if listed.keys() >= {1, 2} else []
