"""A tab's own choices, such as a crossplot's axes. They are kept in `study.view`, and so in its link.

A panel on the "facies" topic, or a later one, reads them with `chosen`. A choice that is no longer on offer, such as a
well that was removed, gives way to the default.

A passing choice that means nothing in another well, such as a clicked depth, is kept in the address alone.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, html

from components.framework.controls import bind_with_default, choices, field, picker
from components.framework.wiring import in_browser
from components.server.lab import Scene

Options = Mapping[str, str] | Sequence[str]


def chosen(scene: Scene, name: str, options: Options, default: str | None = None) -> Any:
    """The option that was chosen under this name, or the default."""
    value = scene.study.view.get(name)
    return value if isinstance(value, str) and value in options else default


def chosen_several(scene: Scene, name: str, options: Options, default: Sequence[str] = ()) -> list[str]:
    """The options that were chosen under this name, in the order of choosing, or the default."""
    values = scene.study.view.get(name)
    return [value for value in values if value in options] if isinstance(values, tuple) else list(default)


LINKED: set[str] = set()
"""The ids given to `keep_in_link`, so that the tests can find a control that no link holds."""


def keep_in_link(app: Dash, identifier: str, prop: str = "value") -> None:
    """Keep this prop of a component in the address while its tab and well are on show."""
    LINKED.add(identifier)
    app.clientside_callback(in_browser("linkChoice"), Input(identifier, prop), prevent_initial_call=True)


def linked(scene: Scene, identifier: str, options: Options | None = None, default: Any = None) -> Any:
    """What the address holds for a component that is kept in it: one of the options or, with none given, a number."""
    value = scene.state.get("linked", {}).get(identifier)
    valid = isinstance(value, int | float) if options is None else isinstance(value, str) and value in options
    return value if valid else default


def bound_to_view(name: str, default: Any) -> dict[str, str]:
    """The id for any control whose `value` is the choice of this name, which has no dot in it."""
    return bind_with_default(f"view.{name}", default)


def view_select(
    scene: Scene, name: str, label: str, help_line: str, options: Options, default: str | None = None, none: str = ""
) -> html.Div:
    """One of some options. With `none`, it can be cleared and then shows that."""
    value, clearing = chosen(scene, name, options, default), {"clearable": bool(none), "placeholder": none}
    return field(label, help_line, picker(label, bound_to_view(name, default), options, value, **clearing), name=name)


def view_segmented(scene: Scene, name: str, label: str, help_line: str, options: Mapping[str, str]) -> html.Div:
    """Two or three ways of looking at a result, the first by default."""
    first = next(iter(options))
    value, data = chosen(scene, name, options, first), choices(options)
    control = dmc.SegmentedControl(id=bound_to_view(name, first), data=data, value=value, size="xs", fullWidth=True)
    return field(label, help_line, control, name=name)


def view_multi(
    scene: Scene,
    name: str,
    label: str,
    help_line: str,
    options: Options,
    default: Sequence[str] = (),
    none: str = "none",
) -> html.Div:
    """Any of some options."""
    control = dmc.MultiSelect(
        id=bound_to_view(name, list(default)),
        data=choices(options),
        value=chosen_several(scene, name, options, default),
        size="xs",
        searchable=len(options) > 8,
        hidePickedOptions=True,
        nothingFoundMessage="Nothing more to add",
        placeholder=none,
        **{"aria-label": label},
    )
    return field(label, help_line, control, name=name)
