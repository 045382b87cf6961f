"""Which keys of the study a piece of work reads, and the study with all its other keys taken away."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar, get_origin

from pydantic import BaseModel

from core.study.labels import sections_in
from core.study.schema import Study

Table = TypeVar("Table", bound=BaseModel)


def _keys_of(table: str) -> list[str]:
    """The keys of one of the study's tables; none for a value that is read whole or not at all."""
    annotation = Study.model_fields[table].annotation
    sections = [] if get_origin(annotation) is dict or table == "scenarios" else sections_in(annotation)
    return [key for section in sections for key in section.model_fields]


def _only(table: Table, values: dict[str, Any]) -> Table:
    copy = object.__new__(type(table))
    copy.__setstate__(table.__getstate__() | {"__dict__": values})
    return copy


@dataclass(frozen=True)
class Reads:
    """A set of paths such as "model.k" and "wells.role". They combine with | and -."""

    paths: frozenset[str]

    def __or__(self, other: "Reads") -> "Reads":
        return Reads(self.paths | other.paths)

    def __sub__(self, other: "Reads") -> "Reads":
        return Reads(self.paths - other.paths)

    @cached_property
    def _tables(self) -> dict[str, tuple[str, ...]]:
        """The keys of each table that is read; none for one that is read whole."""
        tables = {name: tuple(key for key in _KEYS[name] if f"{name}.{key}" in self.paths) for name in _KEYS}
        return {name: keys for name, keys in tables.items() if keys or name in self.paths}

    def values_in(self, study: Study) -> dict[str, Any]:
        """What these keys hold, table by table."""
        tables = {}
        for name, keys in self._tables.items():
            value = tables[name] = getattr(study, name)
            if keys and value:
                chosen = attrgetter(*keys)
                tables[name] = [*map(chosen, value)] if isinstance(value, tuple) else [chosen(value)]
        return tables

    def part_of(self, study: Study) -> Study:
        """The study with these keys alone. Reading any other raises AttributeError, so none can go undeclared."""
        tables = {}
        for name, keys in self._tables.items():
            value = tables[name] = getattr(study, name)
            if keys and value:
                items = value if isinstance(value, tuple) else [value]
                parts = tuple(_only(each, {key: getattr(each, key) for key in keys}) for each in items)
                tables[name] = parts if isinstance(value, tuple) else parts[0]
        return _only(study, tables)


_KEYS = {table: _keys_of(table) for table in Study.model_fields}


def reads(*paths: str) -> Reads:
    """These keys. A table's name stands for all its keys, those that are added later included."""
    found = set()
    for path in paths:
        table, _, key = path.partition(".")
        if key and key not in _KEYS[table]:
            raise KeyError(path)
        found |= {path} if key or not _KEYS[table] else {f"{table}.{each}" for each in _KEYS[table]}
    return Reads(frozenset(found))


_INTERVAL = reads("wells.top_m", "wells.base_m")
LOADED = reads("wells", "imports") - _INTERVAL - reads("wells.id", "wells.role", "wells.targets", "wells.core_shift_m")
LOADED -= reads("wells.top_picks", "wells.picks")
WHOLE_WELL = LOADED | reads("prepare", "wells.core_shift_m", "wells.top_picks")
ROCK = WHOLE_WELL | reads("wells.role")
PREPARED = WHOLE_WELL | _INTERVAL | reads("zone")
OFFERED = PREPARED | reads("wells.role", "vsp", "features")
FEATURES = OFFERED | reads("resolution", "scheme.rules")
PICKS = reads("wells.picks")
TEACHING = PICKS | reads("scheme.facies")
LABELS = FEATURES | TEACHING
MODEL = LABELS | reads("model")
SCAN = (MODEL | reads("scan")) - reads("model.k")
FACIES = MODEL | reads("facies", "scheme", "wells.id")
EVERYTHING = reads(*Study.model_fields)
