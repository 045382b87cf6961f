"""The settings in which scenarios differ, under their labels and in the user's unit.

It walks the study's schema, so a key that is added there is listed with no change here.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
from pydantic import BaseModel

from components.pages.data.step_words import KEYS, KINDS
from core.base.cache import digest
from core.base.disk import base_name
from core.base.notes import Length, metres_in
from core.facies.scheme import Pick, Rule, SchemeFacies
from core.models.registry import ALGORITHMS
from core.prepare.steps.settings import BaseStep
from core.study.labels import setting_label
from core.study.scenarios import NOT_SETTINGS
from core.study.schema import Study, WellEntry
from core.wells.lithology import rock_title
from core.wells.photos import DescribedBed, Photo
from core.wells.top_picks import TopPick

UNSET, AUTOMATIC = "–", "automatic"
CURVES = ("features", "curves")
FOUND_IN_THE_DATA = {"elevation_m", "bit_size_in", "porosity", "vsh", "sw", "curve", "colour", "pattern"}
"""Keys that FaciesLab works out itself while they are unset, as it does all of a file's reading and the VSP's."""
UNHEADED = {"wells", "model", "resolution", "features", "facies", "prepare", "scheme"}
"""Tables whose keys' labels say enough by themselves."""
LABELS = {"enabled": "Switched on", "imports": "Reading", "vsp": "VSP", "incomplete": "Classify incomplete rows"}
WORDS = {
    "algorithm": {key: algorithm.title for key, algorithm in ALGORITHMS.items()},
    "recipe": {"auto": "Default", "published": "Published"},
    "path": {"log": "Log", "vsp": "Coarse"},
    "role": {"fit": "fitted", "predict": "predicted"},
}
OPAQUE = {"assignments": "Clusters placed by hand", "polygon": "Polygon"}
"""Keys whose numbers mean nothing to a reader, who is told only that they differ."""

Key = tuple[Any, ...]


@dataclass(frozen=True)
class _Row:
    """A value. `within` is the well, step or other item that it belongs to, which some scenarios may lack."""

    key: Key
    within: Key
    label: str
    text: str


def _text(name: str, value: Any, unit: str) -> str:
    if isinstance(value, tuple):
        return ", ".join(_text(name, part, unit) for part in value) or UNSET
    if value is None or isinstance(value, bool):
        return {None: UNSET, True: "on", False: "off"}[value]
    if isinstance(value, float):
        return f"{round(value / metres_in(unit), 3):.8g} {unit}" if name.endswith("_m") else f"{value:.7g}"
    if name in ("core", "targets"):
        return rock_title(value)
    return WORDS.get(name, {}).get(value) or str(value) or UNSET


def _item(item: BaseModel, noun: str, number: int, unit: str) -> tuple[Any, str, str]:
    """What tells an item of a list from the others, its label, and what stands for it where some scenarios lack it."""
    match item:
        case WellEntry():
            return item.id or item.name, item.name or "", WORDS["role"][item.role]
        case BaseStep():
            parts = [*(item.created_curves() or item.named_curves())]
            parts += [Length(shift, "+.2f").text(unit)] if (shift := getattr(item, "shift_m", None)) else []
            named = ", ".join(parts)
            return (item.kind, item.well), " in ".join(filter(None, [KINDS[item.kind][0], item.well])), named or "yes"
        case SchemeFacies():
            return item.code, f"F{item.code}", item.name or "yes"
        case Rule():
            return item.facies, f"Rule for F{item.facies}", item.when or "polygon"
        case Pick():
            depths = " to ".join(Length(each).text(unit) for each in (item.top_m, item.base_m))
            return (item.top_m, item.base_m), f"Pick, {depths}", f"F{item.facies}"
        case Photo():
            return item.file, f"Photograph {base_name(item.file)}", "yes"
        case DescribedBed():
            depths = " to ".join(Length(each).text(unit) for each in (item.top_m, item.base_m))
            return (item.top_m, item.base_m), f"Described, {depths}", item.rock
        case TopPick():
            return (
                item.formation,
                f"Top of {item.formation}",
                "removed" if item.top_m is None else Length(item.top_m).text(unit),
            )
    return number, f"{noun} {number}", "yes"


def _fields(table: BaseModel, key: Key, within: Key, heads: tuple[str, ...], unit: str) -> Iterator[_Row]:
    skipped = NOT_SETTINGS if isinstance(table, Study) else {"id", "name"} if isinstance(table, WellEntry) else set()
    for name, field in type(table).model_fields.items():
        if name not in skipped:
            label = KEYS[name][0] if isinstance(table, BaseStep) and name in KEYS else LABELS.get(name)
            yield from _rows(
                getattr(table, name), (*key, name), within, heads, label or field.title or setting_label(name), unit
            )


def _items(
    items: tuple[BaseModel, ...], key: Key, within: Key, heads: tuple[str, ...], label: str, unit: str
) -> Iterator[_Row]:
    seen = Counter[Any]()
    for number, item in enumerate(items, start=1):
        identity, title, text = _item(item, label, number, unit)
        seen[identity] += 1
        own, title = (*key, identity, seen[identity]), title if seen[identity] == 1 else f"{title} ({seen[identity]})"
        yield _Row(own, within, ": ".join([*heads, title]), text)
        yield from _fields(item, own, own, (*heads, title), unit)


def _rows(value: Any, key: Key, within: Key, heads: tuple[str, ...], label: str, unit: str) -> Iterator[_Row]:
    name = next(part for part in reversed(key) if isinstance(part, str))
    if name in OPAQUE and value:
        yield _Row(key, within, ": ".join([*heads, OPAQUE[name]]), f"version {digest(repr(value))[:4]}")
    elif isinstance(value, BaseModel):
        yield from _fields(value, key, within, heads if len(key) == 1 and name in UNHEADED else (*heads, label), unit)
    elif isinstance(value, dict):
        for entry, part in value.items():
            yield from _rows(part, (*key, (entry,)), within, (*heads, label), str(entry), unit)
    elif isinstance(value, tuple) and value and isinstance(value[0], BaseModel):
        yield from _items(value, key, within, heads, label, unit)
    elif (text := _text(name, value, unit)) != UNSET:
        yield _Row(key, within, ": ".join(dict.fromkeys([*heads, label])), text)


def _with_file_names(studies: Mapping[str, Study]) -> list[Study]:
    """A file is shown by its name, with the start of its hash where two files share one."""
    names = Counter(map(base_name, {path for study in studies.values() for path in study.paths()}))

    def shown(path: str) -> str:
        name = base_name(path)
        return f"{name} ({path[:6]})" if names[name] > 1 else name

    return [study.with_paths(shown) for study in studies.values()]


def _orders(found: list[dict[Key, _Row]]) -> Iterator[list[str]]:
    """A row for the steps, and one for the rules, if those that all scenarios have are not in one order."""
    for key, label in ((("prepare", "steps"), "Order of the steps"), (("scheme", "rules"), "Order of the rules")):
        shared = [
            [row.label for row in rows.values() if row.key[:-2] == key and all(row.key in each for each in found)]
            for rows in found
        ]
        if any(order != shared[0] for order in shared):
            yield [label, *map(", ".join, shared)]


def _unset_text(key: Key) -> str:
    """What stands for a key that a scenario leaves unset."""
    tables = key[0] in ("imports", "vsp") or key[-2:-1] == ("parameters",)
    return AUTOMATIC if tables or key == CURVES or key[-1] in FOUND_IN_THE_DATA else UNSET


def differences_table(
    studies: Mapping[str, Study], unit: str = "m", automatic_curves: Callable[[Study], list[str]] = lambda _: []
) -> pd.DataFrame:
    """A row for each setting that is not the same in all the studies, and a column for each, under its title.

    `automatic_curves` gives the curves that were chosen for a study that names none.
    """
    found = [{row.key: row for row in _fields(study, (), (), (), unit)} for study in _with_file_names(studies)]
    for rows, study in zip(found, studies.values(), strict=True):
        if curves := automatic_curves(study):
            rows[CURVES] = _Row(CURVES, (), setting_label("curves"), f"{AUTOMATIC}: {', '.join(curves)}")
    every = {key: row for rows in found for key, row in rows.items()}
    items, table = {row.within for row in every.values()}, []
    for key, row in every.items():
        holders = [rows for rows in found if not row.within or row.within in rows]
        texts = [rows[key].text if key in rows else _unset_text(key) if rows in holders else UNSET for rows in found]
        # An item is listed where it is lacking, and its keys where they differ among those that have it.
        states = {key in rows if key in items else key in rows and rows[key].text for rows in holders}
        if len(states) > 1:
            table.append([row.label, *texts])
    return pd.DataFrame([*table, *_orders(found)], columns=["Setting", *studies])
