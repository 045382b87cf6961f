"""The JSON Well Log Format: a list of log sets, each with a header, its curves and their rows."""

import re
from typing import Any

import msgspec
import numpy as np

from core.base.errors import InputError
from core.base.text import counted
from core.files.contents import Answers
from core.files.limits import check_parts, check_shape
from core.files.table import TEXT, Column, Item, Table

_HEADER = {"field": "FLD", "country": "CTRY", "operator": "COMP", "serviceCompany": "SRVC", "elevation": "ELEV"}
_NOT_A_NUMBER = re.compile(r"(?<=[\[,\s])(?:NaN|-?Infinity)(?=\s*[\],])")
"""Python writes these, although JSON does not allow them."""

Cell = float | str | bool | list[Any] | None


class _Curve(msgspec.Struct):
    name: str
    unit: str | None = None
    description: str | None = None
    dimensions: int | None = 1


class _LogSet(msgspec.Struct):
    curves: list[_Curve]
    header: dict[str, Any] = {}
    data: list[list[Cell]] = []


def looks_like_json(head: str) -> bool:
    """Whether a text starts as a JSON object, or a list of them, does."""
    return bool(re.match(r'\s*(?:\[\s*)?\{\s*"', head))


def _cells(values: tuple[Cell, ...]) -> np.ndarray:
    if any(isinstance(value, str | list) for value in values):
        return np.strings.strip(np.array(["" if value is None else str(value) for value in values], dtype=TEXT))
    return np.array(values, dtype=float)


def _table(logs: _LogSet, file: str, answers: Answers, part: str) -> Table:
    check_shape(file, len(logs.data), len(logs.curves))
    table = Table(file, answers, [], np.arange(len(logs.data)) + 1, part, "row", indexed=True)
    if wrong := [row for row, cells in enumerate(logs.data) if len(cells) != len(logs.curves)]:
        cause = f"the row has {counted(len(logs.data[wrong[0]]), 'value')} for {len(logs.curves)} curves."
        raise table.refusal(f"{cause} Export the file again.", wrong[0])
    for curve, values in zip(logs.curves, zip(*logs.data, strict=True), strict=True):
        if (curve.dimensions or 1) > 1:
            table.note_about(curve.name, "an array at each depth, which was left out")
        else:
            table.columns.append(Column(curve.name, curve.unit or "", _cells(values), curve.description or ""))
    said = {key: str(value) for key, value in logs.header.items() if isinstance(value, str | int | float)}
    table.well = said.get("wellbore") or said.get("well", "")
    names = {key: _HEADER.get(key, key.upper()) for key in said}
    table.header = {names[key]: Item(names[key], "", value, "") for key, value in said.items()}
    return table


def read_json_log(text: str, file: str, answers: Answers) -> list[Table]:
    """A table for each log set that has rows."""
    try:
        found = msgspec.json.decode(_NOT_A_NUMBER.sub("null", text), type=list[_LogSet] | _LogSet)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            f"this is not in the JSON Well Log Format ({error}). Export it so, or as LAS.", file=file
        ) from None
    sets = [each for each in (found if isinstance(found, list) else [found]) if each.data and each.curves]
    check_parts(file, len(sets))
    if not sets:
        raise InputError(
            "this JSON log holds no rows. Export it with its data inside, not in a binary file.", file=file
        )
    names = [f"{each.header.get('name') or 'Log set'} {number}" for number, each in enumerate(sets, 1)]
    return [_table(each, file, answers, name if len(sets) > 1 else "") for each, name in zip(sets, names, strict=True)]
