"""Wells side by side with their tops joined. A few are drawn at a time, however many the study has."""

from typing import Any

import dash_mantine_components as dmc
from dash import Dash, Input, Output, ctx, html

from components.framework import controls
from components.framework.plots import Figure, blank, plot, plot_output
from components.framework.widgets import card, column, folded, pair, row, table, with_sidebar
from components.framework.wiring import action, panel
from components.pages.field import shared
from components.pages.field.proportions import proportion_figure
from components.server.lab import Lab, Scene
from components.shared.model_controls import model_controls
from components.shared.tracks import top_picking
from components.shared.tracks.figure import zoom_input
from core.analysis.field.proportions import section_proportions
from core.analysis.field.section import COUNTS, MOST_NAMED, chosen_formation, section_route, section_window
from core.analysis.field.tops import study_tops
from core.analysis.scoring.transfer import Standing, standing, standing_table
from core.analysis.statistics.variables import study_variables
from core.base.lengths import in_unit
from core.base.text import listed
from core.drawing.screen.tracks import depth_figure
from core.drawing.tracks.section import SPACINGS, TRACKS, study_section, usual_log
from core.facies.legend import Legend

FIRST, LOG = controls.bind("field.first_well", "value"), controls.bind("field.log", "optional")
ZONE, DATUM = controls.bind_with_default("field.zone", None), controls.bind("field.datum", "optional")


def _choices(scene: Scene) -> list[Any]:
    boxes = [dmc.Checkbox(label=label, value=key, size="xs") for key, label in TRACKS.items()]
    tracks = dmc.CheckboxGroup(
        html.Div(boxes, className="boxes"),
        id=controls.bind("field.tracks", "value"),
        value=list(scene.study.field.tracks),
    )
    log = controls.picker("Log", LOG, (), scene.study.field.log, clearable=True, searchable=True)
    flatten = "Hang the wells from one top instead of from their depths."
    spacing = "The gaps between wells: all alike, or in proportion to the distances written over them."
    return [
        shared.reference_switch(scene),
        shared.zone_picker(scene, ZONE),
        shared.formation_picker(scene, DATUM, "Flatten on", flatten, "Nothing: on depth"),
        shared.route_picker(scene),
        controls.segmented(scene, "field.spacing", "Spacing", spacing, SPACINGS),
        folded(
            "Tracks and wells at a time",
            pair(
                controls.field(
                    "Log",
                    "The curve beside each well's facies.",
                    html.Div(log, className="defaulted"),
                    name="field.log",
                ),
                controls.select(
                    scene,
                    "field.wells_at_a_time",
                    "At a time",
                    "How many wells are drawn at once.",
                    {count: str(count) for count in COUNTS},
                    none="auto",
                ),
            ),
            controls.field("Tracks", "What is drawn beside each well's facies.", tracks, name="field.tracks"),
        ),
    ]


def layout(scene: Scene) -> html.Div:
    stepper: dict[str, Any] = {"size": "compact-xs", "data": {"repeats": "true"}}
    scroller = [
        html.Span(id="field-place"),
        controls.button("‹ Back", "The wells before these.", "field-back", **stepper),
        dmc.Slider(
            id=FIRST,
            min=0,
            max=len(scene.study.wells),
            value=scene.study.field.first_well,
            size="sm",
            w=130,
            thumbLabel="First well on show",
        ),
        controls.button("Next ›", "The wells after these.", "field-on", **stepper),
    ]
    moving = {
        "data-help": "Drag, or use the arrow keys, to scroll through the wells.",
        "data-control": "field.first_well",
    }
    drawn = card(
        "Well section",
        html.Div(id="field-remarks", className="finding warning"),
        plot("field", label="Wells side by side"),
        html.P(id="field-captions", className="note"),
        top_picking.store("field"),
        hint=[
            html.Div(id="field-roles", className="hint"),
            html.Div(scroller, id="field-scroller", className="hint field", hidden=True, **moving),
            shared.export_links("section"),
        ],
        grow=True,
    )
    curve = card(
        "Proportions",
        html.P(id="field-proportions-of", className="note"),
        plot("field-proportions", label="Vertical proportion curve"),
        id="field-proportions-card",
        hidden=True,
    )
    standings = card("", html.Div(id="field-table", className="holder"), id="field-table-card")
    return with_sidebar(model_controls(scene, *_choices(scene)), column(row(drawn, curve), standings))


def _vanished(standings: list[Standing], legend: Legend) -> list[str]:
    remarks = [
        f"Vanished, or nearly, in {each.well}: {listed([legend.facies[n - 1].title for n in each.vanished])}."
        for each in standings
        if each.vanished
    ]
    many = [f"Facies have vanished in {len(remarks)} of these wells; the table names them."]
    return remarks if len(remarks) <= MOST_NAMED else many


def register(app: Dash, lab: Lab) -> None:
    top_picking.register(app, lab, "field")
    parts = [Output(f"field-{part}", "children") for part in ("remarks", "captions", "roles", "table", "place")]
    scrolling = Output(FIRST, "max"), Output("field-scroller", "hidden")

    @panel(app, lab, plot_output("field"), *parts, *scrolling, zoom_input("field"), on="study")
    def draw(scene: Scene, zoom: dict[str, Any] | None) -> tuple[Any, ...]:
        engine, study = scene.engine, scene.study
        legend, route, section = engine.legend(study), section_route(engine, study), study_section(engine, study)
        first, count = section_window(study, route)
        names, last = route[first : first + count], max(len(route) - count, 0)
        standings = [standing(engine, study, name) for name in names]
        drawn = blank("None of these wells has that top. Scroll on, or flatten on another.")
        if section.groups:
            drawn = depth_figure(
                section.groups, view=section.view, unit=scene.unit, zoom=zoom, home=section.home, zones=section.zones
            )
        caption = "Unfamiliar samples (?) are unlike anything fitted. Hatched facies come from some of the curves only."
        return (
            top_picking.pickable(drawn, scene, "field", [group.title for group in section.groups]),
            " ".join([*_vanished(standings, legend), *section.remarks]),
            " ".join(section.captions),
            shared.role_links(scene, names),
            table(in_unit(standing_table(standings, legend), scene.unit), "wells", caption=caption),
            section.part,
            max(last, 1),
            not last,
        )

    about = Output("field-proportions-of", "children"), Output("field-proportions-card", "hidden")

    @panel(app, lab, plot_output("field-proportions"), *about, urgent=False)
    def draw_proportions(scene: Scene) -> tuple[Figure, str, bool]:
        engine, study = scene.engine, scene.study
        curve = section_proportions(engine, study)
        if curve is None:
            return blank("Choose a zone."), "", True
        words = f"{chosen_formation(engine, study) or 'The zone'}, {curve.counted}"
        return proportion_figure(curve, engine.legend(study)), words, False

    formations = Output(ZONE, "data"), Output(DATUM, "data")

    @panel(app, lab, *formations, Output(LOG, "data"), Output(LOG, "placeholder"), on="features", urgent=False)
    def offer(scene: Scene) -> tuple[Any, ...]:
        engine, study = scene.engine, scene.study
        logs = [each.name for each in study_variables(engine, study) if each.kind in ("input", "kept out")]
        tops = controls.choices(study_tops(engine, study))
        return tops, tops, controls.choices(logs), usual_log(engine, study)

    @action(app, lab, Input("field-back", "n_clicks"), Input("field-on", "n_clicks"))
    def turn_page(scene: Scene, _back: int, _on: int) -> dict[str, Any]:
        route = section_route(scene.engine, scene.study)
        first, count = section_window(scene.study, route)
        # One well stays in view, so that every join between tops can be seen.
        step = (count - 1) * (1 if ctx.triggered_id == "field-on" else -1)
        return {"field.first_well": max(min(first + step, len(route) - count), 0)}
