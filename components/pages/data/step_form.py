"""The form that edits one preparation step, and the step that a filled form describes."""

import re
from typing import Any, cast

import dash_mantine_components as dmc
from dash import dcc, html
from pydantic import ValidationError

from components.framework import controls
from components.framework.widgets import note, pair
from components.pages.data.step_words import KEYS
from components.server.lab import Scene
from components.server.wording import READS_METRES
from core.analysis.preparation import stages as preparation
from core.base.errors import InputError
from core.base.validation import form_refusal
from core.drawing.tracks.lengths import curve_in
from core.prepare.core_match.shift import cored_runs
from core.prepare.pipeline import VERTICAL_DEPTH
from core.prepare.steps.settings import STEPS, Normalise, Step
from core.wells.formations import formation_key
from core.wells.lookup import curve_of_family
from core.wells.names import same_well
from core.wells.splice import copied_from
from core.wells.well import Well

# A well may have any name, so the choices that are not wells are told apart by a prefix that those all lack.
WELL, ALL_WELLS, TYPED = "well:", "all", "typed"
TARGETS_OF = "targets_of"
"""A hidden field of a normalising step: the curve that the numbers in its boxes belong to."""
MOST_WELLS_FOR_NAMES = 30
PAIRS = (
    ("top_m", "base_m"),
    ("below", "above"),
    ("window_m", "threshold"),
    ("washout_in", "bit_size_in"),
    ("gain", "offset"),
    ("low", "high"),
    ("low_percentile", "high_percentile"),
)
CURVE_VALUES = ("below", "offset", "low", "points")
"""The fields that take values of a curve."""
UNCHOSEN = {"despike": "all rock logs", "flat_lines": "all rock logs", "bad_hole": "the pad tools", "prefer_run": "all"}


def field_id(key: Any) -> dict[str, Any]:
    return {"step-field": key}


def _keys(kind: str) -> list[str]:
    held = {*STEPS[kind].model_fields, *(["reference"] if kind == "normalise" else [])}
    return [key for key in KEYS if key in held]


def _runs(scene: Scene) -> dict[int, str]:
    curves = scene.engine.loaded(scene.study, scene.well).logs.curves
    found = {origin[1]: curve.description for name, curve in curves.items() if (origin := copied_from(name))}
    return {run: f"{run}: {file}" for run, file in sorted(found.items())}


def _formations(scene: Scene) -> list[str]:
    names = dict.fromkeys([scene.well, *scene.study.names[:MOST_WELLS_FOR_NAMES]])
    tops = [
        scene.engine.loaded(scene.study, name).tops
        for name in names
        if scene.study.entry(name).tops or name == scene.well
    ]
    found: dict[str, str] = {}
    picked = (pick.formation for entry in scene.study.wells for pick in entry.top_picks if pick.top_m is not None)
    for label in (*(label for each in tops if each for label in each.labels), *picked):
        found.setdefault(formation_key(label), label)
    return list(found.values())


def lacking(scene: Scene, kind: str) -> str:
    """Why the well on show can have no new step of this kind, and what to do; or ""."""
    well = scene.engine.loaded(scene.study, scene.well)
    if kind == "prefer_run" and not _runs(scene):
        return "No curve of this well is in two runs. Give it further log files on the Files tab."
    if kind == "core_shift" and not cored_runs(well):
        return "This well has no core or plugs. Add them on the Files tab."
    return ""


def starting_values(scene: Scene, kind: str) -> dict[str, Any]:
    """A new step's values: its defaults, and the likeliest curves of the well on show."""
    well = scene.engine.loaded(scene.study, scene.well)
    gamma, caliper = (
        curve and curve.mnemonic for curve in (curve_of_family(well.logs, key) for key in ("gamma", "caliper"))
    )
    values = {key: each.default for key, each in STEPS[kind].model_fields.items() if not each.is_required()}
    for_all = kind in ("despike", "flat_lines", "bad_hole", "normalise", "formula")
    values |= {"well": None if for_all else scene.well, "curve": gamma, "against": caliper, "reference": ALL_WELLS}
    if kind == "core_shift":
        top, base = cored_runs(well)[0]
        values |= {"top_m": top, "base_m": base, "shift_m": scene.entry.core_shift_m}
    return values | ({"run": max(_runs(scene))} if kind == "prefer_run" else {})


def _shown(scene: Scene, key: str, value: Any) -> Any:
    return round(value * scene.per_metre, 3) if key.endswith("_m") and value is not None else value


def _control(scene: Scene, kind: str, key: str, value: Any, curves: list[str]) -> Any:
    label, identifier = KEYS[key][0], field_id(key)
    style: dict[str, Any] = {"id": identifier, "size": "xs", "aria-label": label}
    wells = {WELL + name: name for name in scene.study.names}
    match key:
        case "well":
            everywhere = {} if STEPS[kind].model_fields["well"].is_required() else {ALL_WELLS: "All wells"}
            name = next((name for name in scene.study.names if value and same_well(name, value)), value)
            own = {WELL + name: name} if name else {}
            return controls.picker(label, identifier, everywhere | wells | own, WELL + name if name else ALL_WELLS)
        case "reference":
            options = {TYPED: "The numbers below", ALL_WELLS: "Median of the fitted wells"} | wells
            return controls.picker(label, identifier, options, value or TYPED)
        case "curve" | "source" | "against":
            return controls.picker(label, identifier, [*curves, *filter(None, [value])], value, placeholder="choose")
        case "run":
            return controls.picker(label, identifier, {value: str(value)} | _runs(scene), value)
        case "method":
            data = controls.choices({"stretch": "Stretch", "shift": "Shift"})
            return dmc.SegmentedControl(data=data, value=value, fullWidth=True, **style)
        case "curves" | "formations":
            chosen = list(value or ())
            data = controls.choices([*(curves if key == "curves" else _formations(scene)), *chosen])
            unchosen = "the whole well" if kind == "normalise" else UNCHOSEN.get(kind, "choose")
            return dmc.MultiSelect(
                data=data, value=chosen, placeholder=unchosen, searchable=True, hidePickedOptions=True, **style
            )
        case "name" | "expression" | "unit":
            example = {"name": "AI", "expression": "RHOB * 304800 / DTC", "unit": "none"}[key]
            return dmc.TextInput(value=value or "", placeholder=example, debounce=400, **style)
        case "points":
            lines = "\n".join(f"{at:.12g}, {factor:.12g}" for at, factor in value or ())
            return dmc.Textarea(
                value=lines, placeholder="8.5, 1.0\n12, 1.2", autosize=True, minRows=4, maxRows=9, **style
            )
    unit = scene.unit if key.endswith("_m") else ""
    placeholder = {"top_m": "all", "base_m": "all", "bit_size_in": "automatic"}.get(key, "")
    return controls.number_box(label, identifier, _shown(scene, key, value), unit=unit, placeholder=placeholder)


def _follows_feet(well: Well) -> bool:
    """Whether the tracks show some curve of the well in another unit than a step reads it in."""
    return bool(well.survey) or any(curve_in(curve, "ft") is not curve for curve in well.logs.curves.values())


def form(scene: Scene, kind: str, values: dict[str, Any]) -> list[Any]:
    """The fields of a step of this kind, filled with these values."""
    well = scene.engine.loaded(scene.study, scene.well)
    steps = [step for step in scene.study.prepare.steps if step.acts_on(scene.well)]
    curves = [name for name in well.logs.curves if not copied_from(name)] + ([VERTICAL_DEPTH] if well.survey else [])
    curves += [name for step in steps for name in step.created_curves()]
    fields = {}
    for key in _keys(kind):
        label, meaning = KEYS[key]
        if isinstance(values.get(key), bool):
            flag = dmc.Switch(id={"step-flag": key}, checked=values[key], label=label, size="xs")
            fields[key] = html.Div(flag, className="field", **{"data-help": meaning, "data-control": f"step-{key}"})
        else:
            control = _control(scene, kind, key, values.get(key), curves)
            fields[key] = controls.field(label, meaning, control, name=f"step-{key}")
    has_values = not fields.keys().isdisjoint(CURVE_VALUES)
    for first, second in PAIRS:
        if first in fields:
            fields[first] = pair(fields[first], fields.pop(second))
    if scene.unit == "ft" and ("expression" in fields or (has_values and _follows_feet(well))):
        fields["units"] = note(READS_METRES)
    if kind == "normalise":
        fields[TARGETS_OF] = html.Div(dcc.Input(id=field_id(TARGETS_OF), value=values["curve"] or ""), hidden=True)
    return list(fields.values())


def reference_of(typed: dict[str, Any]) -> str:
    """Where a form's targets come from. Numbers that were meant for one curve are never carried to another."""
    reference: str = typed.get("reference", TYPED)
    stale = reference == TYPED and typed.get(TARGETS_OF) and typed[TARGETS_OF] != typed["curve"]
    return ALL_WELLS if stale else reference


def chart_points(lines: str) -> list[tuple[float, float]]:
    """The points of a typed or pasted chart. A first line of headings is skipped.

    >>> chart_points("CALI\\tfactor\\n8,5\\t1\\n10; 1,1\\n12, 1.2\\n14,1.3")
    [(8.5, 1.0), (10.0, 1.1), (12.0, 1.2), (14.0, 1.3)]
    """
    points = []
    for number, line in enumerate(lines.strip().splitlines(), start=1):
        cells = re.split(r"\s*;\s*|,?\s+", line.strip(" \t;,"))
        cells = cells if len(cells) > 1 else cells[0].split(",")
        if not line.strip(" \t;,") or (number == 1 and line.strip()[0].isalpha()):
            continue
        if any(re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", cell) for cell in cells):
            raise InputError(
                f"Chart, line {number}: '{line}' can be read two ways. Use a decimal point, and no commas."
            )
        try:
            at, factor = (float(cell.replace(",", ".")) for cell in cells)
        except ValueError:
            raise InputError(f"Chart, line {number}: '{line}' is not two numbers. Write it as 8.5, 1.05.") from None
        points.append((at, factor))
    return points


def step_from(scene: Scene, kind: str, index: int, typed: dict[str, Any]) -> Step:
    """The step that a form describes, to stand at `index` in the study's list."""
    steps = scene.study.prepare.steps
    saved = steps[index].model_dump() if index < len(steps) else starting_values(scene, kind)
    data = {"kind": kind} | {key: saved[key] for key in ("enabled", "parameters", "permeability") if key in saved}
    for key, value in typed.items():
        if key in ("reference", TARGETS_OF) or value in (None, "", []):
            continue
        if key == "well":
            value = None if value == ALL_WELLS else value.removeprefix(WELL)
        elif key == "points":
            value = chart_points(value)
        elif key.endswith("_m"):
            value = _number(key, value)
            # A length that was not touched keeps its exact value through the trip to feet and back.
            value = saved[key] if value == _shown(scene, key, saved.get(key)) else round(value / scene.per_metre, 6)
        data[key] = value
    if (reference := reference_of(typed)) != TYPED:
        draft = _validated(data | {"low": 0, "high": 1})
        assert isinstance(draft, Normalise)
        names = scene.study.fitted if reference == ALL_WELLS else [reference.removeprefix(WELL)]
        data["low"], data["high"] = preparation.normalising_target(scene.engine, scene.study, list(names), index, draft)
    return _validated(data)


def _number(key: str, value: Any) -> float:
    try:
        return float(value)
    except ValueError:
        raise InputError(f"{KEYS[key][0]}: '{value}' is not a number.") from None


def _validated(data: dict[str, Any]) -> Step:
    try:
        return cast(Step, STEPS[data["kind"]].model_validate(data))
    except ValidationError as error:
        raise form_refusal(error, {key: words[0] for key, words in KEYS.items()}) from None
