"""Adding, removing and rescaling tracks, and choosing a coded curve as the core."""

from contextlib import suppress
from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, State, html

from components.framework import controls
from components.framework.widgets import pair
from components.framework.wiring import action, panel
from components.server.lab import Lab, Scene
from components.shared.core_curves import wells_that_could_use
from components.shared.tracks.core_zoom import core_zoom
from core.base.errors import InputError
from core.drawing.tracks.lengths import curves_in, kept_value
from core.drawing.tracks.results import RESULT_PREFIX
from core.drawing.tracks.standard import scale_for
from core.drawing.tracks.well import PLUG_PREFIX, curve_sources, shown_curves, track_choices
from core.wells.lithology import names_lithology
from core.wells.resample import holds_codes
from core.wells.well import Curve


def _core_offer(scene: Scene) -> html.Button | None:
    """In a well with no core, a link that takes its curve of rock codes as the core. It has to read every well."""
    if scene.entry.is_described:
        return None
    with suppress(InputError):
        for name in filter(names_lithology, scene.engine.prepared(scene.study, scene.well).logs.curves):
            places = wells_that_could_use(scene, name)
            label = (
                "Use its lithology curve as core"
                if len(places) < 2
                else f"Use the lithology curve as core in {len(places)} wells"
            )
            meaning = f"Show {name} as the core of each well that has it, to name and score the facies."
            return controls.link(label, meaning, sets={f"wells.{place}.core_curve": name for place in places})
    return None


def layout(scene: Scene) -> html.Header:
    opener = controls.link(
        "Tracks and core", "Add, remove or rescale tracks, or take the core from a curve.", id="track-menu-open"
    )
    body = dmc.PopoverDropdown(html.Div(id="track-menu-body", className="stack"))
    menu = dmc.Popover(
        [dmc.PopoverTarget(opener), body],
        id="track-menu",
        width=300,
        position="bottom-end",
        shadow="md",
        keepMounted=True,
    )
    hint = html.Span("drag or scroll to zoom · double-click to go back", className="hint")
    zoom = core_zoom(scene.engine, scene.study, scene.well) if scene.entry.is_described else None
    return html.Header(
        [hint, html.Div([zoom, html.Span(id="core-offer"), menu], className="hint")],
        className="card-head",
    )


def _curve(scene: Scene, name: str) -> Curve | None:
    plugs = scene.engine.prepared(scene.study, scene.well).plugs
    sources = [
        *curve_sources(scene.engine, scene.study, scene.well),
        *([curves_in(plugs, scene.unit)] if plugs else []),
    ]
    return next((source.curves[name] for source in sources if name in source.curves), None)


def _core_choice(scene: Scene) -> list[Any]:
    if scene.entry.core:
        return []
    curves = scene.engine.prepared(scene.study, scene.well).logs.curves
    coded = [*filter(None, [scene.entry.core_curve]), *(name for name, curve in curves.items() if holds_codes(curve))]
    meaning = "A coded curve of the logs to show and score as the core. It is never clustered."
    control = controls.select(
        scene,
        scene.of_well("core_curve"),
        "Core lithology from a curve",
        meaning,
        controls.short_curve_labels(coded),
        none="none",
    )
    return [control] if coded else []


def _body(scene: Scene) -> list[Any]:
    offered, shown = (
        track_choices(scene.engine, scene.study, scene.well),
        shown_curves(scene.engine, scene.study.updated_unchecked({"display.tracks": None}), scene.well),
    )
    curves = [name.removeprefix(PLUG_PREFIX) for name in offered if not name.startswith(RESULT_PREFIX)]
    ends = [
        controls.field(
            side,
            f"The value at the track's {side.lower()} edge. Values beyond the scale wrap.",
            controls.number_box(side, f"scale-{side.lower()}", None),
        )
        for side in ("Left", "Right")
    ]
    first = shown[0].removeprefix(PLUG_PREFIX) if shown else None
    return [
        controls.multi(
            scene,
            "display.tracks",
            "Tracks",
            "The curves on show. Related curves share a track.",
            offered,
            default=shown,
        ),
        controls.field(
            "Scale of",
            "The curve to rescale. A click on a curve's header chooses it too.",
            controls.picker("Scale of", "scale-curve", curves, first),
        ),
        pair(*ends),
        dmc.Switch(id="scale-log", label="Logarithmic", size="xs"),
        pair(
            controls.button("Apply scale", "Draw the curve at this scale, in every well.", "scale-apply", primary=True),
            controls.button("Usual scale", "Go back to the conventional scale.", "scale-reset"),
        ),
        *_core_choice(scene),
    ]


def register(app: Dash, lab: Lab) -> None:
    @panel(app, lab, Output("track-menu-body", "children"), Output("core-offer", "children"), on="features")
    def show_menu(scene: Scene) -> tuple[list[Any], html.Button | None]:
        return _body(scene), _core_offer(scene)

    boxes = ("scale-left", "value"), ("scale-right", "value"), ("scale-log", "checked")

    @panel(app, lab, *(Output(*box) for box in boxes), Input("scale-curve", "value"), on="options")
    def show_scale(scene: Scene, name: str | None) -> tuple[Any, ...]:
        curve = _curve(scene, name or "")
        scale = curve and scale_for(curve, scene.study.display.scales)
        return (scale.left, scale.right, scale.logarithmic) if scale else ("", "", False)

    @action(app, lab, Input("scale-apply", "n_clicks"), State("scale-curve", "value"), *(State(*box) for box in boxes))
    def rescale(scene: Scene, _: int, name: str | None, left: Any, right: Any, logarithmic: bool) -> dict[str, Any]:
        if not name or left in ("", None) or right in ("", None):
            raise InputError("Choose a curve, and give both ends of its scale.")
        if curve := _curve(scene, name):
            left, right = (kept_value(end, curve) if isinstance(end, int | float) else end for end in (left, right))
        scale = {"left": left, "right": right, "logarithmic": bool(logarithmic)}
        return {"display.scales": scene.study.display.scales | {name: scale}}

    @action(app, lab, Input("scale-reset", "n_clicks"), State("scale-curve", "value"))
    def reset(scene: Scene, _: int, name: str | None) -> dict[str, Any]:
        return {"display.scales": {key: scale for key, scale in scene.study.display.scales.items() if key != name}}
