"""The faults that Pydantic finds in settings, in words that a user knows."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from core.base.errors import InputError, InvalidSetting
from core.base.notes import Length, Note

_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text, in quotes",
    "tuple": "a list, in square brackets",
    "list": "a list, in square brackets",
    "dict": "a table of keys",
    "model": "a table of keys",
}
_PATTERNS = {"colour": "a colour such as #4477aa", "id": "up to 40 letters, digits and hyphens", "formation": "a name"}


def cause_of(fault: Any) -> Note:
    """One of a `ValidationError`'s faults, in plain words. A key that ends in `_m` is a length, as are its bounds."""
    kind, given, limits = fault["type"], fault["input"], fault.get("ctx", {})
    key = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "")
    if kind == "missing":
        return Note.of("this key is required. Add it", ": format = 2." if key == "format" else ".")
    if kind == "value_error":
        raised = limits["error"]
        return raised.note if isinstance(raised, InvalidSetting) else Note.of(str(raised))
    if kind == "too_long":
        return Note.of(f"there may be {limits['max_length']:,} at most, not {len(given):,}. Remove some.")
    if kind == "too_short":
        return Note.of(f"there must be at least {limits['min_length']}, not {len(given)}.")
    if kind == "string_too_long":
        return Note.of(f"it may have {limits['max_length']:,} characters at most, not {len(given):,}. Shorten it.")
    if kind == "string_too_short":
        return Note.of("it must not be empty.")
    must = fault["msg"].replace("Input should", "must")
    bounds = [value for name, value in limits.items() if name in ("ge", "gt", "le", "lt")]
    if bounds and key.endswith("_m") and isinstance(given, int | float) and abs(given) < 1e300:
        return Note.of(must.rpartition(" ")[0], " ", Length(bounds[0], "g"), ", not ", Length(given, "g"), ".")
    if kind == "string_pattern_mismatch":
        must = "must be " + _PATTERNS.get(key, "1 to 40 characters, with no space at either end")
    elif wanted := _WANTED.get(kind.partition("_")[0]):
        must = f"must be {wanted}"
    return Note.of(f"{must}, not {str(given)[:60]!r}.")


def form_refusal(error: ValidationError, labels: Mapping[str, str]) -> InputError:
    """The first fault in what was typed into a form, whose controls have these `labels`, by key."""
    fault = error.errors()[0]
    label = next((labels[part] for part in map(str, fault["loc"]) if part in labels), "")
    if fault["type"] == "missing":
        return InputError(f"Fill in “{label}”.")
    cause = cause_of(fault)
    first, *rest = cause.parts
    opening = f"{label}: {first}" if label else str(first)[:1].upper() + str(first)[1:]
    return InputError(opening, *rest, "" if cause.words().endswith((".", "?")) else ".")
