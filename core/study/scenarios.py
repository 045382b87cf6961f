"""Scenarios: pinning and restoring them."""

from collections.abc import Iterator
from typing import Any

from core.study.schema import Study

NOT_SETTINGS = {"id", "title", "author", "display", "field", "view", "scenarios"}


def pin(study: Study, name: str) -> Study:
    """The study with its present settings kept as a scenario. A name that is taken gets a number."""
    taken, title, copy = {each.title for each in study.scenarios}, name[:190], 1
    while title in taken:
        copy += 1
        title = f"{name[:190]} ({copy})"
    scenario = study.model_copy(update={"id": None, "title": title, "view": {}, "scenarios": ()})
    return study.model_copy(update={"scenarios": (*study.scenarios, scenario)}).identified()


def restore(study: Study, scenario: Study) -> Study:
    """A scenario's settings, under the study's own title, display and scenarios."""
    return scenario.model_copy(update={key: getattr(study, key) for key in NOT_SETTINGS})


def same_settings(first: Study, second: Study) -> bool:
    return restore(first, second) == first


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
