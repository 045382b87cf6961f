"""A fault that pydantic finds in a study, as a refusal that says which key and which well."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from core.base.errors import InputError
from core.base.validation import cause_of


def refusal(error: ValidationError, data: Any, source: str) -> InputError:
    """The first fault in the tables `data`, which came from the file `source` or, with none, from the page."""
    fault = error.errors()[0]
    path = fault["loc"]
    setting = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")
    well = ""
    with suppress(LookupError, TypeError):
        well = (data["wells"][path[1]]["name"] or "") if path[0] == "wells" else ""
    return InputError(cause_of(fault), well=well, file=source, setting=setting)
