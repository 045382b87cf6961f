"""The depths of core photographs: typed, listed in a table, or written in their files' names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePath

import numpy as np

from core.base.disk import base_name
from core.base.notes import metres_in
from core.files.cells import labels
from core.files.photos.images import SUFFIXES
from core.files.table import Column, Table
from core.files.tables.columns import candidates, find, metres, require, take
from core.files.tables.rows import rows_by_well, with_value
from core.wells.names import name_parts
from core.wells.photos import LONGEST_M, Photo
from core.wells.well import NO_LOGS, Curve, CurveSet, Well

KEY = "photo_depths"
BEYOND_LOGS_M = 50.0
"""A number in a name is a depth only if it lies this near the logs."""

LONGEST_NAMED_M = 100.0
LONGEST_BOX_M = 30.0

_FILE_HEADING = re.compile(r"(?:file|image|photo(?:graph)?|picture)[\s_]*(?:file)?[\s_]*(?:name)?", re.IGNORECASE)
_NO_DEPTH = re.compile(
    r"(?<![a-z])(?:(?:img|dsc[fn]?|pxl|dji|scan)[\s_-]*\d+|(?:box|tray|run)[\s_-]?\d{1,2}(?![\d.,]))"
    r"|(?<!\d)(?:19|20)\d\d(?:[-_]?[01]\d[-_]?[0-3]\d)(?!\d)",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"(?<![\d.,])(\d{1,2},\d{3}(?:\.\d+)?|\d+(?:[.,]\d+)?)\s?(m|ft|feet|')?(?![a-su-z\d])", re.I)
_OF_CORE = {"core", "cores", "corebox", "box", "tray", "slab"}
_NOT_CORE = {"logo", "map", "screenshot", "screen"}
_CORE_FOLDER = re.compile(r"photo|(?<![a-z])cores?(?:[\W\d_]*$|.*(?:image|picture|scan|box))", re.IGNORECASE)


def _file_column(table: Table) -> Column | None:
    """The column that names images, by their endings or by its heading."""
    texts = [each for each in table.columns if each.is_text]
    by_ending = (
        each for each in texts if np.mean([cell.lower().endswith(SUFFIXES) for cell in each.cells[:50]] or [0]) > 0.5
    )
    return next(by_ending, None) or next((each for each in texts if _FILE_HEADING.fullmatch(each.name)), None)


def lists_photos(table: Table) -> bool:
    """Whether a table gives images their tops and bases. One that also names rocks is a description of core."""
    column = _file_column(table)
    if not (column and find(table, "top") and find(table, "base")):
        return False
    return all(each in (column, find(table, "top"), find(table, "base")) for each in candidates(table, "label"))


def read_photo_depths(table: Table) -> list[Well]:
    """The table's wells. Each has, at the top of each photograph, its BASE in metres and the name of its FILE."""
    column = require(table, "label", None if table.answers.columns.get("label") else _file_column(table))
    top, base = (metres(table, require(table, role)) for role in ("top", "base"))
    take(table, "well")
    codes, names = labels(table, column)
    for row in np.flatnonzero((base <= top) | (base - top > LONGEST_M))[:1]:
        raise table.refusal(f"a photograph's base must lie below its top, by {LONGEST_M:g} m at most.", int(row))
    wells = []
    for name, own in rows_by_well(table, with_value(table, top + base, "top or no base") & (codes >= 0), lambda _: 0):
        rows = own[np.argsort(top[own], kind="stable")]
        curves = Curve("BASE", "m", base[rows]), Curve("FILE", "", codes[rows].astype(float), classes=tuple(names))
        listed = CurveSet(top[rows], {each.mnemonic: each for each in curves}, table.depth_unit)
        wells.append(Well(name, NO_LOGS, samples={KEY: listed}))
    return wells


def _name_key(path: str) -> str:
    name = base_name(path).casefold()
    return PurePath(name).stem if name.endswith(SUFFIXES) else name


def listed_depths(well: Well) -> dict[str, tuple[float, float]]:
    """The top and base of each photograph in the well's table of them, by a key for `find_listed`."""
    if (table := well.samples.get(KEY)) is None:
        return {}
    files = table.curves["FILE"]
    rows = zip(files.values, table.depth_m, table.curves["BASE"].values, strict=True)
    return {_name_key(files.classes[int(code)]): (float(top), float(base)) for code, top, base in rows}


def find_listed(listed: Mapping[str, tuple[float, float]], path: str) -> tuple[float, float] | None:
    """A file's depths among `listed_depths`. Its name may have been given its folder's in front, to keep it apart."""
    words = _name_key(path).split(" ")
    return next((listed[key] for start in range(len(words)) if (key := " ".join(words[start:])) in listed), None)


def without_depths(stem: str) -> str:
    """A photograph's name without the numbers that may be depths or a camera's count, to look for its well's in.

    >>> without_depths("204_20_3 2658.5-2661m")
    '_20_3 -m'
    """
    return re.sub(r"\d{3,}(?:[.,]\d+)?", "", _NO_DEPTH.sub("", stem))


def shows_core(path: str, folder: str, *, has_depths: bool) -> bool:
    """Whether an image's name, or its folder's, says that it is of core. `has_depths` says that its name gives some.

    >>> [shows_core(name, "Field", has_depths=False) for name in ("Box3.jpg", "figure.png", "core lab logo.png")]
    [True, False, False]
    """
    words = set(re.findall(r"[a-z]+", PurePath(base_name(path)).stem.casefold()))
    return not words & _NOT_CORE and bool(has_depths or words & _OF_CORE or _CORE_FOLDER.search(folder))


def _without_well(stem: str, well: str) -> str:
    parts = [f"0*{part}" if part.isdigit() else re.escape(part) for part in name_parts(well)]
    pattern = r"(?<![^\W_])" + r"[\W_]*".join(parts) + r"(?![^\W_]|[.,]\d)"
    return re.sub(pattern, " ", stem, count=1, flags=re.IGNORECASE) if parts else stem


def named_depths(path: str, well: str, logs: CurveSet, unit: str | None = None) -> tuple[float, ...]:
    """The top and base in metres that a file's name gives, or its top alone, or nothing.

    With no unit in the name and no `unit` given, it is that of the logs, unless only the other puts it beside them.

    >>> logs = CurveSet(np.array([1000.0, 2500.0]), {})
    >>> named_depths("204_20_6a box 3 2211,5-2214m.jpg", "204/20-6A", logs), named_depths("IMG_2211.jpg", "A", logs)
    ((2211.5, 2214.0), ())
    """
    found = _NUMBER.findall(_NO_DEPTH.sub(" ", _without_well(PurePath(base_name(path)).stem, well)))
    numbers = [float(re.sub(r"(?<=\d),(?=\d{3}(?:\.|$))", "", text).replace(",", ".")) for text, _ in found]
    stated = unit or next(("m" if each.lower() == "m" else "ft" for _, each in reversed(found) if each), None)
    factors = [metres_in(stated)] if stated else dict.fromkeys([metres_in(logs.depth_unit), 1.0, metres_in("ft")])
    first, last = logs.depth_m[[0, -1]] + np.array([-BEYOND_LOGS_M, BEYOND_LOGS_M])
    for factor in factors:
        depths = [number * factor for number in numbers]
        pairs = [pair for pair in pairwise(depths) if first <= pair[0] <= last and 0 < np.diff(pair) <= LONGEST_NAMED_M]
        # A small number by itself is more likely to count the boxes.
        tops = [
            (depth,) for depth, number in zip(depths, numbers, strict=True) if first <= depth <= last and number >= 100
        ]
        if pairs or len(tops) == 1:
            return (pairs or tops)[-1]
    return ()


@dataclass(frozen=True)
class Depths:
    """A photograph's core depths as far as they are known, and where they come from."""

    top_m: float | None
    base_m: float | None
    source: str

    @property
    def span_m(self) -> tuple[float, float] | None:
        """Its top and base, if both are known and make sense."""
        if self.top_m is None or self.base_m is None or not 0 < self.base_m - self.top_m <= LONGEST_M:
            return None
        return self.top_m, self.base_m


def photo_depths(photos: Sequence[Photo], well: Well, units: Mapping[str, str | None]) -> list[Depths]:
    """The depths of each of a well's photographs. What is typed comes first, then the table, then the name.

    One with a top alone is as long as the usual step between tops, but ends at the next top if that is sooner.
    `units` holds the user's answers about the unit of the depths in a name, by path.
    """
    listed, found = listed_depths(well), list[Depths]()
    for photo in photos:
        in_table = find_listed(listed, photo.file)
        given = in_table or named_depths(photo.file, well.name, well.logs, units.get(photo.file))
        top, base = (*given, None, None)[:2]
        if photo.top_m is not None and top is not None and base is not None:
            base += photo.top_m - top
        typed = photo.top_m is not None or photo.base_m is not None
        source = "typed" if typed else "table" if in_table else "name" if given else ""
        top, base = top if photo.top_m is None else photo.top_m, base if photo.base_m is None else photo.base_m
        found.append(Depths(top, base, source))
    tops = np.unique([each.top_m for each in found if each.top_m is not None])
    if steps := sorted(float(step) for step in np.diff(tops) if step <= LONGEST_BOX_M):
        usual = steps[(len(steps) - 1) // 2]
        for place, each in enumerate(found):
            if each.top_m is not None and each.base_m is None:
                base = float(min([each.top_m + usual, *tops[tops > each.top_m][:1]]))
                found[place] = Depths(each.top_m, base, f"{each.source}, base from the other tops")
    return found
