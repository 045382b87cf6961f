"""One photograph on the Photographs tab: its depths, and its columns drawn over it."""

from functools import partial
from pathlib import Path
from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, Output, State, ctx, html

from components.framework import controls
from components.framework.widgets import note, pair
from components.framework.wiring import action, panel
from components.server.lab import Lab, Scene
from core.analysis.preparation.photo_edits import PROPOSED, with_layout
from core.base.cache import recent
from core.base.disk import base_name
from core.engine.photos import depths_of, layouts, like_boxes, proposals
from core.files.photos.album import data_url
from core.files.photos.columns import WHOLE
from core.files.photos.depths import Depths
from core.files.photos.images import decoded, part_of
from core.study.schema import Study
from core.wells.photos import Layout

CHOSEN, SCOPE = ("photo-chosen", "value"), ("photo-scope", "value")
PREVIEW_PX = 900
SIDES = ("Left edge", "Top edge", "Right edge", "Bottom edge")
SOURCES = {"typed": "Typed", "table": "From the table", "name": "From the file's name"}


def _number(scene: Scene, chosen: Any) -> int:
    """The place of the chosen photograph, or of the first if that is gone."""
    return next((place for place in range(len(scene.entry.photos)) if str(place) == chosen), 0)


@recent(8)
def _preview(path: str, _content: str, shape: float) -> str:
    size = (
        (PREVIEW_PX, max(round(PREVIEW_PX / shape), 1))
        if shape > 1
        else (max(round(PREVIEW_PX * shape), 1), PREVIEW_PX)
    )
    with decoded(Path(path), base_name(path), shortest_side=min(size)) as image:
        return data_url(part_of(image, WHOLE, size))


def _picture(scene: Scene, number: int, layout: Layout, shape: float) -> html.Div:
    """The photograph with a frame around each column."""
    # A strip is shown wider than it is, or it would be a hairline.
    path, shape = scene.entry.photos[number].file, min(max(shape, 0.15), 6)
    source = _preview(str(scene.engine.locate(path)), scene.engine.keys.file(scene.study, path), shape)
    frames = [
        html.Span(
            str(place),
            className="photo-column",
            style={"inset": " ".join(f"{100 * each:.2f}%" for each in (top, 1 - right, 1 - bottom, left))},
        )
        for place, (left, top, right, bottom) in enumerate(layout.boxes(), start=1)
    ]
    image = html.Img(src=source, alt=base_name(path), draggable="false")
    return html.Div([image, *frames], className="photo-frame", style={"--shape": f"{shape:.4f}"})


def _depth_fields(scene: Scene, number: int, depths: Depths) -> list[Any]:
    def box(key: str, label: str, meaning: str, found_m: float | None) -> html.Div:
        shown = "unknown" if found_m is None else f"{found_m * scene.per_metre:.2f}"
        path = scene.of_well(f"photos.{number}.{key}")
        return controls.number(
            scene, path, label, f"The core depth of {meaning}, before any shift.", length=True, none=shown
        )

    source, _, more = depths.source.partition(",")
    said = f"{SOURCES[source]}{',' if more else ''}{more}." if depths.span_m else ""
    top = box("top_m", "Top", "the start of the first column", depths.top_m)
    base = box("base_m", "Base", "the end of the last column", depths.base_m)
    missing = html.P("Type its top and base, or drop a table of file, top and base.", className="note warning")
    return [pair(top, base), note(said) if said else missing]


def _values(layout: Layout) -> dict[str, Any]:
    """What the layout's controls show."""
    crop = {side: round(100 * each, 1) for side, each in zip(SIDES, layout.crop, strict=True)}
    way = "lying" if layout.lying else "upright"
    return crop | {"Columns": layout.columns, "Gap": round(100 * layout.gap, 1), "Core runs": way}


def _layout_fields(layout: Layout) -> list[Any]:
    values = _values(layout)

    def box(label: str, meaning: str, unit: str = "%") -> html.Div:
        control = controls.number_box(label, {"photo-cut": label}, values[label], unit=unit)
        return controls.field(label, meaning, control, name=f"photo-{label.lower().replace(' ', '-')}")

    sides = [box(side, f"The {side.lower()} of the core, from the image's top left corner.") for side in SIDES]
    ways = controls.choices({"upright": "Down", "lying": "Across"})
    way = dmc.SegmentedControl(
        id={"photo-cut": "Core runs"}, data=ways, value=values["Core runs"], size="xs", fullWidth=True
    )
    gap = box("Gap", "The room between two columns, as a share of their spacing.")
    return [
        pair(box("Columns", "How many columns of core the box holds.", ""), gap),
        pair(sides[0], sides[2]),
        pair(sides[1], sides[3]),
        controls.field("Core runs", "Down columns from the left, or across rows from the top.", way, name="photo-way"),
    ]


def _changes(layout: Layout, label: str, value: Any) -> dict[str, Any]:
    """The layout keys that a control's new value sets."""
    if label == "Core runs":
        return {"lying": value == "lying"}
    if label == "Columns":
        return {"columns": value}
    if label == "Gap":
        return {"gap": value / 100}
    return {"crop": [value / 100 if side == label else each for side, each in zip(SIDES, layout.crop, strict=True)]}


def register(app: Dash, lab: Lab) -> None:
    outputs = [Output(f"photo-{name}", "children") for name in ("fields", "picture", "alike")]

    @panel(app, lab, *outputs, Input(*CHOSEN), on="data")
    def show(scene: Scene, chosen: str) -> tuple[Any, ...]:
        engine, study, name, number = scene.engine, scene.study, scene.well, _number(scene, chosen)
        found, layout = proposals(engine, study, name), layouts(engine, study, name)[number]
        depths = depths_of(engine.loaded(study, name), scene.entry, partial(engine.contents, study))[number]
        alike = len(like_boxes(found, number))
        said = f"{alike} photographs have these proportions." if alike > 1 else "No other has these proportions."
        fields = [*_depth_fields(scene, number, depths), *_layout_fields(layout)]
        return fields, _picture(scene, number, layout, found[number].shape), said

    def changed(scene: Scene, changes: dict[str, Any], chosen: str, scope: str) -> Study:
        return with_layout(scene.engine, scene.study, scene.well, _number(scene, chosen), changes, alone=scope == "one")

    @action(app, lab, Input({"photo-cut": ALL}, "value"), State(*CHOSEN), State(*SCOPE))
    def adjust(scene: Scene, _: Any, chosen: str, scope: str) -> Study | None:
        # All the controls fire together when they are drawn.
        if len(ctx.triggered) != 1 or not scene.entry.photos:
            return None
        layout = layouts(scene.engine, scene.study, scene.well)[_number(scene, chosen)]
        label, value = ctx.triggered_id["photo-cut"], ctx.triggered[0]["value"]
        return (
            None if value == _values(layout)[label] else changed(scene, _changes(layout, label, value), chosen, scope)
        )

    @action(app, lab, Input("photo-cropped", "data"), State(*CHOSEN), State(*SCOPE))
    def crop(scene: Scene, dragged: dict[str, Any], chosen: str, scope: str) -> Study:
        return changed(scene, {"crop": dragged["crop"]}, chosen, scope)

    @action(app, lab, Input("photo-propose", "n_clicks"), State(*CHOSEN), State(*SCOPE))
    def propose_again(scene: Scene, _: int, chosen: str, scope: str) -> Study:
        return changed(scene, PROPOSED, chosen, scope)
