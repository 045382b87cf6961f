"""Controls bound to the study by a dotted path, such as "model.k". They need no callback of their own.

Each has a label and a line of help, which the status bar shows while the control is hovered or focused.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

import dash_mantine_components as dmc
from dash import ALL, MATCH, Dash, Input, Output, html, no_update
from plotly.io.json import to_json_plotly

from components.framework.wiring import in_browser
from components.server.lab import Scene
from core.base.cache import digest

LONGEST_CHOICE = 18
WELL_ON_SHOW = {"setting": "@well", "as": "value"}
"""The id of a list that chooses the well on show."""


def _current(scene: Scene, path: str) -> Any:
    value: Any = scene.study
    for key in path.split("."):
        if isinstance(value, tuple):
            value = value[int(key)]
        else:
            value = value.get(key) if isinstance(value, dict) else getattr(value, key, None)
    return value


def bind(path: str, kind: str) -> dict[str, str]:
    """`kind` tells `assets/state/controls.js` how the control's value maps to the study's."""
    return {"setting": path, "as": kind}


def bind_with_default(path: str, default: Any) -> dict[str, str]:
    """The id for any control whose `value` is that of a study key, and which shows `default` while that is unset."""
    return bind(path, "list:" + quote(json.dumps(default), safe="").replace(".", "%2E"))


def choices(options: Mapping[Any, str] | Sequence[str]) -> list[dict[str, str]]:
    """Mantine's list of options, from labels by value or from plain names."""
    pairs = options.items() if isinstance(options, Mapping) else ((name, name) for name in dict.fromkeys(options))
    return [{"value": str(value), "label": label} for value, label in pairs]


def short_curve_labels(names: Sequence[str]) -> dict[str, str]:
    """Labels for curves in a narrow list. A long name loses its first words, as long as it stays unique.

    >>> short_curve_labels(["GR", "FORCE_2020_LITHOFACIES_LITHOLOGY"])
    {'GR': 'GR', 'FORCE_2020_LITHOFACIES_LITHOLOGY': '…LITHOLOGY'}
    >>> list(short_curve_labels(["FIRST_LONG_RUN_OF_GR", "OTHER_LONG_RUN_OF_GR"]).values())
    ['FIRST_LONG_RUN_OF_GR', 'OTHER_LONG_RUN_OF_GR']
    """

    def end(name: str) -> str:
        last_words = name[-LONGEST_CHOICE:].partition("_")[2]
        return f"…{last_words}" if last_words and len(name) > LONGEST_CHOICE else name

    counts = Counter(map(end, set(names)))
    return {name: end(name) if counts[end(name)] == 1 else name for name in names}


def field(label: str, help_line: str, control: Any, *, beside: Any = None, name: str = "") -> html.Div:
    """A label over any control, with its help. `name` becomes `data-control`, by which tests and tours find it."""
    head = html.Div([html.Span(label, className="field-label"), beside], className="field-head")
    marks = {"data-help": help_line, "data-control": name or label, "aria-label": label, "aria-description": help_line}
    return html.Div([head, control], className="field", role="group", **marks)


def button(
    label: str,
    help_line: str,
    identifier: Any,
    *,
    primary: bool = False,
    data: Mapping[str, str] | None = None,
    **more: Any,
) -> dmc.Button:
    """A button with its help. `data` become data attributes, such as the "do" that `assets/pages/frame.js` acts on."""
    style = {"variant": "filled" if primary else "default", "size": "xs", "data-help": help_line}
    marks = {f"data-{key}": value for key, value in (data or {}).items()}
    return dmc.Button(label, id=identifier, **(style | marks | more))


def link(label: str, help_line: str = "", *, sets: Mapping[str, Any] | None = None, **data: str) -> html.Button:
    """A button that looks like a link. It `sets` study keys with no callback.

    `data` is an `id`, or data attributes as for `button`.
    """
    data |= {"help": help_line, "set": json.dumps(sets) if sets else ""}
    marks = {key if key == "id" else f"data-{key}": value for key, value in data.items() if value}
    return html.Button(label, className="link", **marks)


def picker(
    label: str, identifier: Any, options: Mapping[Any, str] | Sequence[str], value: Any, **more: Any
) -> dmc.Select:
    """A drop-down list that is not bound to the study; wrap it in `field`."""
    data = choices(options)
    style = {"size": "xs", "allowDeselect": False, "searchable": len(data) > 12, "aria-label": label}
    return dmc.Select(id=identifier, data=data, value=None if value is None else str(value), **(style | more))


def well_picker(scene: Scene) -> html.Div:
    """Chooses the well on show, on every page."""
    control = picker("Well", WELL_ON_SHOW, scene.study.names, scene.well)
    return field("Well", "The well on show. Which wells are fitted is set on the Field page.", control, name="well")


def select(
    scene: Scene, path: str, label: str, help_line: str, options: Mapping[Any, str] | Sequence[str], none: str = ""
) -> html.Div:
    """One of some options, whose keys are text or whole numbers. With `none`, it can be cleared and then shows that."""
    whole = any(isinstance(option, int) for option in options)
    identifier = bind(path, "integer" if whole else "optional" if none else "value")
    control = picker(label, identifier, options, _current(scene, path), clearable=bool(none), placeholder=none)
    return field(label, help_line, control, name=path)


def multi(
    scene: Scene,
    path: str,
    label: str,
    help_line: str,
    options: Mapping[str, str] | Sequence[str],
    default: Sequence[str] = (),
    beside: Any = None,
    none: str = "none",
) -> html.Div:
    """Any of some options. `default` is shown while the study's value is None."""
    value = _current(scene, path)
    shown = list(default if value is None else value)
    data = choices(options)
    data += choices([name for name in shown if all(name != option["value"] for option in data)])
    control = dmc.MultiSelect(
        id=bind_with_default(path, list(default)),
        data=data,
        value=shown,
        size="xs",
        searchable=len(data) > 8,
        hidePickedOptions=True,
        nothingFoundMessage="Nothing more to add",
        placeholder=none,
        **{"aria-label": label},
    )
    return field(label, help_line, control, name=path, beside=beside)


def segmented(scene: Scene, path: str, label: str, help_line: str, options: Mapping[str, str]) -> html.Div:
    """One of two or three options, all in view."""
    control = dmc.SegmentedControl(
        id=bind(path, "value"), data=choices(options), value=_current(scene, path), size="xs", fullWidth=True
    )
    return field(label, help_line, control, name=path)


def number_box(label: str, identifier: Any, value: float | None, *, unit: str = "", **more: Any) -> dmc.NumberInput:
    """A box for a number that is not bound to the study; wrap it in `field`. Its value is "" while it is empty.

    What is typed or pasted is read by `assets/pages/number_boxes.js`, on Enter or on leaving the box.
    """
    style = {"size": "xs", "hideControls": True, "aria-label": label, "clampBehavior": "none"}
    if unit:
        style |= {"rightSection": html.Span(unit, className="unit"), "rightSectionWidth": 12 + 6 * len(unit)}
    shown = "" if value is None else value
    return dmc.NumberInput(id=identifier, value=shown, debounce=True, **(style | more))


def _box(scene: Scene, path: str, label: str, *, length: bool, optional: bool, **more: Any) -> dmc.NumberInput:
    value = _current(scene, path)
    if length and value is not None:
        value = round(value * scene.per_metre, 2)
    kind = ("length" if length else "number") + ("?" if optional else "")
    return number_box(label, bind(path, kind), value, unit=scene.unit if length else "", **more)


def number(scene: Scene, path: str, label: str, help_line: str, *, length: bool = False, none: str = "") -> html.Div:
    """A typed number, taken on Enter or on leaving the box.

    A `length` is held in metres and shown in the user's unit. With `none`, the box can be emptied and then shows that.
    """
    box = _box(scene, path, label, length=length, optional=bool(none), placeholder=none)
    return field(label, help_line, box, name=path)


def slider(
    scene: Scene,
    path: str,
    label: str,
    help_line: str,
    stops: Sequence[float],
    *,
    length: bool = False,
    live: bool = True,
) -> html.Div:
    """A slider over `stops`, with a box for any other value. A `live` one edits the study as it is dragged."""
    value = _current(scene, path)
    control = dmc.Slider(
        id=bind(path, "stops:" + " ".join(f"{stop:g}" for stop in stops)),
        min=0,
        max=len(stops) - 1,
        value=min(range(len(stops)), key=lambda index: abs(stops[index] - (1 if value is None else value))),
        updatemode="drag" if live else "mouseup",
        size="sm",
        thumbLabel=label,
    )
    box = _box(scene, path, label, length=length, optional=False, className="slider-box", variant="unstyled")
    return field(label, help_line, control, beside=box, name=path)


def switch(scene: Scene, path: str, label: str, help_line: str) -> html.Div:
    """On or off."""
    control = dmc.Switch(id={"flag": path}, checked=bool(_current(scene, path)), label=label, size="xs")
    return html.Div(control, className="field", **{"data-help": help_line, "data-control": path})


def form_of(components: Any) -> str:
    """A hash of some controls, but not of the values that they are bound to, which they follow by themselves.

    Controls whose form is unchanged need not be drawn again, which would close a list or drop a dragged slider.
    """

    def unbound(props: dict[str, Any]) -> dict[str, Any]:
        bound = isinstance(props.get("id"), dict) and not props["id"].keys().isdisjoint({"setting", "flag"})
        return {key: value for key, value in props.items() if not (bound and key in ("value", "checked"))}

    return digest(json.loads(to_json_plotly(components), object_hook=unbound))


def redrawn(components: Any, before: str | None) -> tuple[Any, Any]:
    """The controls and their `form_of` hash, or `no_update` for both if the hash equals `before`."""
    form = form_of(components)
    return (no_update, no_update) if form == before else (components, form)


def register(app: Dash) -> None:
    """Tie every bound control to the study, both ways, in the browser."""
    for identifier, prop in (({"setting": MATCH, "as": MATCH}, "value"), ({"flag": MATCH}, "checked")):
        app.clientside_callback(in_browser("controlMoved"), Input(identifier, prop), prevent_initial_call=True)
    # Only a callback with an Output runs when its Inputs appear. This one never changes it.
    appeared = Input({"setting": ALL, "as": ALL}, "id"), Input({"flag": ALL}, "id")
    app.clientside_callback(in_browser("controlsAppeared"), Output("frame", "lang"), *appeared)
