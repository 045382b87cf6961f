"""The labels of the study's keys, as the controls show them."""

import re
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from core.study.schema import Study


def sections_in(annotation: Any) -> list[type[BaseModel]]:
    """The tables that a field's type holds, whether optional, in a list or in a union."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [section for part in get_args(annotation) for section in sections_in(part)]


def setting_label(path: str) -> str:
    """The `title` of the key's field or else its name, without a unit of length.

    >>> setting_label("resolution.smoothing_m"), setting_label("wells[2].top_m"), setting_label("wells.0.core_shift_m")
    ('Smoothing window', 'Top', 'Core shift')
    """
    sections: list[type[BaseModel]] = [Study]
    name, field = path, FieldInfo()
    for key in re.findall(r"[^.\[\]]+", path):
        if found := [section.model_fields[key] for section in sections if key in section.model_fields]:
            name, field = key, found[0]
            sections = sections_in(field.annotation)
    return field.title or name.removesuffix("_m").replace("_", " ").capitalize()
