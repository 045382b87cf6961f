"""The base of every table in a study file."""

import difflib
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator


def nearest(word: str, known: list[str]) -> str:
    """A sentence that suggests the known word nearest to a mistyped one, or lists them all.

    >>> nearest("algoritm", ["algorithm", "k"])
    "Did you mean 'algorithm'?"
    """
    by_case = {each.lower(): each for each in known}
    close = difflib.get_close_matches(word.lower(), list(by_case), n=1, cutoff=0.5)
    return f"Did you mean '{by_case[close[0]]}'?" if close else f"Choose from: {', '.join(known)}."


class Section(BaseModel):
    """Frozen, validated settings in which an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        known = cls.model_fields
        for key in data if isinstance(data, dict) else ():
            if key not in known:
                raise ValueError(f"unknown key '{key}'. {nearest(str(key), list(known))}")
        return data
