"""The Photographs tab: each photograph's depths and columns, and describing the core on them."""

from typing import Any

import dash_mantine_components as dmc
from dash import ALL, Dash, Input, State, ctx, dcc, html

from components.framework import controls
from components.framework.plots import Figure, blank, plot, plot_output
from components.framework.view_choices import keep_in_link, linked
from components.framework.widgets import card, column, empty, folded, note, pair, row, with_sidebar
from components.framework.wiring import action, panel
from components.pages.data import photo_boxes
from components.pages.data.photo_boxes import CHOSEN, SCOPE
from components.server.lab import Lab, Scene
from components.shared.core_matches import go_to
from components.shared.tracks.figure import zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.preparation.photo_edits import with_bed_described, without_bed
from core.base.cache import digest
from core.base.disk import base_name
from core.base.errors import InputError
from core.drawing.tracks.core import core_tracks, study_rocks
from core.drawing.tracks.photos import photo_tracks
from core.drawing.tracks.standard import log_tracks
from core.drawing.tracks.track import Group, Track
from core.study.schema import Study
from core.wells.lookup import curve_of_family

ROCK, TOP, BASE = ("photo-rock", "value"), ("photo-top", "value"), ("photo-base", "value")
SCOPES = {"alike": "Like boxes", "one": "This one"}
USUAL_ROCKS = ("sandstone", "siltstone", "mudstone", "limestone", "dolomite")
MARGIN_M = 0.5
LISTED_BEDS = 200


def _without_photographs(scene: Scene) -> html.Div:
    others = [each.name for each in scene.study.wells if each.photos]
    where = f"Choose a well that has, such as {others[0]}, or drop" if others else "Drop"
    words = f"{scene.well} has no core photographs. {where} JPEG, PNG or TIFF files of strips or boxes on this page."
    return with_sidebar([controls.well_picker(scene)], card("", empty(words, go_to("Go to Files", "data/files"))))


def _describing(scene: Scene) -> html.Div:
    """The rock that a drag describes, with boxes for depths in place of a drag, and the list of beds."""
    known = study_rocks(scene.engine, scene.study, scene.engine.loaded_or_empty(scene.study, scene.well).core)
    last = scene.entry.described[-1].rock if scene.entry.described else ""
    typed = scene.state.get("linked", {}).get(ROCK[0])
    rock = dmc.Autocomplete(
        id=ROCK[0],
        data=list(dict.fromkeys([*known, *USUAL_ROCKS])),
        value=typed if isinstance(typed, str) else last,
        placeholder="Type or choose a rock",
        size="xs",
        **{"aria-label": "Rock"},
    )

    def depth(label: str, identifier: str) -> html.Div:
        box = controls.number_box(label, identifier, linked(scene, identifier), unit=scene.unit)
        return controls.field(label, f"The {label.lower()} of the bed, in measured log depth.", box, name=identifier)

    beds = [
        html.Div(
            [
                html.Span(f"{bed.top_m * scene.per_metre:.2f} to {scene.length(bed.base_m, 2)}"),
                html.B(bed.rock),
                html.Button("Remove", id={"photo-bed": digest(bed)}, className="link"),
            ],
            className="photo-bed",
        )
        for bed in scene.entry.described[::-1][:LISTED_BEDS]
    ]
    add = controls.button("Add bed", "Describe the core between these depths as this rock.", "photo-add")
    listed = [note("Described so far, in core depths, the latest first:"), html.Div(beds, className="photo-beds")]
    meaning = "What a drag down the photograph describes. The beds are core like any other, and move with its shift."
    parts = [
        controls.field("Drag down the photograph to describe it as", meaning, rock, name=ROCK[0]),
        folded(
            "List, or type depths", pair(depth("Top", TOP[0]), depth("Base", BASE[0])), add, *(listed if beds else [])
        ),
    ]
    return html.Div(parts, className="stack photo-describing")


def layout(scene: Scene) -> html.Div:
    if not scene.entry.photos:
        return _without_photographs(scene)
    files = {str(number): base_name(each.file) for number, each in enumerate(scene.entry.photos)}
    chooser = controls.picker("Photograph", CHOSEN[0], files, linked(scene, CHOSEN[0], files, "0"))
    scope = dmc.SegmentedControl(
        id=SCOPE[0],
        data=controls.choices(SCOPES),
        value=linked(scene, SCOPE[0], SCOPES, "alike"),
        size="xs",
        fullWidth=True,
    )
    sidebar = [
        controls.well_picker(scene),
        controls.field("Photograph", "The photograph whose depths and columns are on show.", chooser, name=CHOSEN[0]),
        html.Div(id="photo-fields", className="stack"),
        controls.field(
            "Adjust", "Like boxes are this well's photographs of the same proportions.", scope, name=SCOPE[0]
        ),
        html.P(id="photo-alike", className="note"),
        controls.button("Propose again", "Forget the adjustments, and find the columns in the image.", "photo-propose"),
        dcc.Store(id="photo-cropped"),
        dcc.Store(id="photo-dragged"),
    ]
    picture = card("Columns", html.Div(id="photo-picture"), hint="drag around the core to crop", grow=True)
    tracks = plot("photo-tracks", label="Core photographs and logs")
    core = card("The core", _describing(scene), tracks, hint="scroll to zoom", grow=True)
    return with_sidebar(sidebar, row(column(picture), column(core)))


def register(app: Dash, lab: Lab) -> None:
    photo_boxes.register(app, lab)
    for control in (CHOSEN, SCOPE, ROCK, TOP, BASE):
        keep_in_link(app, *control)

    @panel(app, lab, plot_output("photo-tracks"), zoom_input("photo-tracks"))
    def draw(scene: Scene, zoom: Any) -> Figure:
        engine, study = scene.engine, scene.study
        well = engine.whole(study, scene.well)
        if not well.photos:
            return blank("No photograph has depths yet. Type each one's top and base.")
        logs = [curve.mnemonic for key in ("gamma", "density") if (curve := curve_of_family(well.logs, key))]
        tracks: list[Track] = [
            *log_tracks([well.logs], logs, study.display.scales),
            *core_tracks(engine, study, well.core),
        ]
        group = Group((*tracks, *photo_tracks(engine, study, well)), well.tops)
        home = well.photos[0].top_m - MARGIN_M, well.photos[-1].base_m + MARGIN_M
        return one_well_figure(scene, [group], zoom, home, view=f"{scene.well} photographs")

    @action(app, lab, Input("photo-dragged", "data"), State(*ROCK))
    def describe(scene: Scene, dragged: dict[str, float], rock: str | None) -> Study:
        return with_bed_described(
            scene.engine, scene.study, scene.well, dragged["top_m"], dragged["base_m"], rock or ""
        )

    @action(app, lab, Input("photo-add", "n_clicks"), State(*TOP), State(*BASE), State(*ROCK))
    def add(scene: Scene, _: int, top: Any, base: Any, rock: str | None) -> Study:
        if not all(isinstance(each, int | float) for each in (top, base)):
            raise InputError("Type the bed's top and base.")
        ends = top / scene.per_metre, base / scene.per_metre
        return with_bed_described(scene.engine, scene.study, scene.well, *ends, rock or "")

    @action(app, lab, Input({"photo-bed": ALL}, "n_clicks"))
    def remove(scene: Scene, _: Any) -> Study | None:
        bed = next((each for each in scene.entry.described if digest(each) == ctx.triggered_id["photo-bed"]), None)
        return without_bed(scene.study, scene.well, bed) if bed else None
