"""A fault that pydantic finds in a study, as a refusal that says which key and which well."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from core.base.errors import InputError, InvalidSetting
from core.base.notes import Length, Note


def _bound(fault: Any) -> Note:
    """Pydantic's complaint about a value. A key that ends in `_m` is a length, and so are its bounds."""
    must, given = fault["msg"].replace("Input should", "must"), fault["input"]
    bounds = [value for key, value in fault.get("ctx", {}).items() if key in ("ge", "gt", "le", "lt")]
    if bounds and str(fault["loc"][-1]).endswith("_m") and isinstance(given, int | float) and abs(given) < 1e300:
        return Note.of(must.rpartition(" ")[0], " ", Length(bounds[0], "g"), ", not ", Length(given, "g"), ".")
    return Note.of(f"{must}, not {str(given)[:60]!r}.")


def refusal(error: ValidationError, data: Any, source: str) -> InputError:
    """The first fault in the tables `data`, which came from the file `source` or, with none, from the page."""
    fault = error.errors()[0]
    path = fault["loc"]
    setting = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")
    if fault["type"] == "missing":
        cause = Note.of("this key is required. Add it" + (": format = 2." if setting == "format" else "."))
    elif fault["type"] == "value_error":
        raised = fault["ctx"]["error"]
        cause = raised.note if isinstance(raised, InvalidSetting) else Note.of(str(raised))
    else:
        cause = _bound(fault)
    well = ""
    with suppress(LookupError, TypeError):
        well = (data["wells"][path[1]]["name"] or "") if path[0] == "wells" else ""
    return InputError(cause, well=well, file=source, setting=setting)
