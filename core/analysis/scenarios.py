"""Scenarios: pinning and restoring them, and how two of them differ in settings and in depth."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from core.arrays import Bools, Floats
from core.facies.column import FaciesColumn
from core.study import Study


def pin(study: Study, name: str) -> Study:
    """The study with its present settings kept as a scenario. A name that is taken gets a number."""
    taken, title, copy = {each.title for each in study.scenarios}, name[:190], 1
    while title in taken:
        copy += 1
        title = f"{name[:190]} ({copy})"
    scenario = study.model_copy(update={"title": title, "scenarios": ()})
    return study.model_copy(update={"scenarios": (*study.scenarios, scenario)})


def restore(study: Study, scenario: Study) -> Study:
    """A scenario's settings, under the study's own title, display and scenarios."""
    return scenario.model_copy(update={"title": study.title, "display": study.display, "scenarios": study.scenarios})


def flat_settings(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each value in nested tables under its dotted key, with a list as one text. What is unset is left out.

    >>> list(flat_settings({"model": {"k": 3, "map_size": None}, "steps": [{"curves": ["GR", "DT"]}]}))
    [('model.k', 3), ('steps[1].curves', 'GR, DT')]
    """
    if isinstance(value, dict):
        for key, part in value.items():
            yield from flat_settings(part, f"{path}.{key}" if path else key)
    elif isinstance(value, list) and any(isinstance(part, dict) for part in value):
        for number, part in enumerate(value, start=1):
            yield from flat_settings(part, f"{path}[{number}]")
    elif value not in (None, []):
        yield path, ", ".join(map(str, value)) if isinstance(value, list) else value


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value)


def setting_differences(studies: Mapping[str, Study]) -> pd.DataFrame:
    """A row for each study key whose value is not the same in all, and a column for each study."""
    settings = {}
    for title, study in studies.items():
        data = study.model_dump(mode="json", exclude={"title", "display", "scenarios"})
        data["wells"] = {well.pop("name"): well for well in data["wells"]}
        settings[title] = {key: _shown(value) for key, value in flat_settings(data)}
    keys = dict.fromkeys(key for each in settings.values() for key in each)
    rows = [[key, *(each.get(key) or "–" for each in settings.values())] for key in keys]
    return pd.DataFrame([row for row in rows if len(set(row[1:])) > 1], columns=["setting", *settings])


@dataclass(frozen=True)
class Flow:
    """Two facies columns of one well, cut into slices in which neither changes and both have a facies.

    `thickness_m` has a row per facies of the first and a column per facies of the second. Facies are paired one to
    one for the most shared thickness, and a slice `differs` if its two facies are not such a pair.
    """

    thickness_m: Floats
    top_m: Floats
    base_m: Floats
    differs: Bools

    @property
    def differing_share(self) -> float:
        thickness = self.base_m - self.top_m
        return float(thickness[self.differs].sum() / thickness.sum()) if len(thickness) else 0.0


def flow(first: FaciesColumn, second: FaciesColumn, counts: tuple[int, int]) -> Flow:
    """How the facies of one column become those of another, at any two resolutions. `counts` are their facies."""
    beds = first.beds(), second.beds()
    edges = np.unique(np.concatenate([ends for each in beds for ends in (each.top_m, each.base_m)]))
    middle = (edges[:-1] + edges[1:]) / 2
    before, after = first.numbers_at(middle) - 1, second.numbers_at(middle) - 1
    both = (before >= 0) & (after >= 0)
    before, after, top, base = before[both], after[both], edges[:-1][both], edges[1:][both]
    thickness = np.zeros(counts)
    np.add.at(thickness, (before, after), base - top)
    paired = np.zeros(counts, dtype=bool)
    paired[linear_sum_assignment(thickness, maximize=True)] = True
    return Flow(thickness, top, base, ~paired[before, after])
