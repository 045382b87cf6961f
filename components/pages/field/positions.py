"""Where each well is and what is missing to say so, and the tops of the well on show."""

import json
from typing import Any

import dash_mantine_components as dmc
import pandas as pd
from dash import Dash, Input, Output, State, html

from components.framework import controls
from components.framework.widgets import card, column, empty, note, table, with_sidebar
from components.framework.wiring import action, panel
from components.server.lab import Lab, Scene
from components.shared.tracks.top_picking import edited_tops
from core.analysis.field.places import well_places
from core.analysis.field.tops import study_tops
from core.base.errors import InputError
from core.base.lengths import in_unit
from core.base.notes import Note
from core.base.text import listed
from core.engine.paths import path_of
from core.exports.field import position_table, tops_table
from core.wells.top_picks import TopPick

MOST_DOUBTS = 3
ASKS = {
    "elevation": "No elevation, so no subsea depth: {}. Choose the well and type it, or drop a table of well heads.",
    "trajectory": "No survey or coordinate curves, so taken as vertical: {}. Drop a survey (MD, inclination, azimuth).",
    "tie-in": "The survey starts deep, so there is no TVD: {}. Drop the whole survey, or one with a TVD column.",
    "location": "No location, so not on the map: {}. Drop a table of well heads (well, x, y or latitude, longitude).",
}
TITLES = {
    "well": "Well",
    "elevation_m": "Elevation, m",
    "elevation_from": "Elevation from",
    "trajectory_from": "Trajectory from",
    "x_m": "X, m",
    "y_m": "Y, m",
    "latitude": "Latitude",
    "longitude": "Longitude",
    "ground_m": "Ground or sea bed, m",
    "formation": "Formation",
    "top_m": "Top MD, m",
    "base_m": "Base MD, m",
    "top_tvd_m": "Top TVD, m",
    "top_tvdss_m": "Top TVDSS, m",
    "top_twt_ms": "Top TWT, ms",
    "source": "Source",
}


def layout(scene: Scene) -> html.Div:
    found = path_of(scene.engine, scene.study, scene.well).elevation_m
    meaning = "The height above sea level of this well's measured depth zero. Empty, it is taken from the files."
    known = "not in the files" if found is None else f"{found * scene.per_metre:.2f}"
    name = dmc.Autocomplete(id="top-name", data=[], value="", size="xs", **{"aria-label": "Top"})
    depth = controls.number_box("Measured depth", "top-depth", None, unit=scene.unit)
    side = [
        controls.well_picker(scene),
        controls.number(scene, scene.of_well("elevation_m"), "Elevation", meaning, length=True, none=known),
        controls.field("Top", "A formation of this or another well, or a new name.", name, name="top-name"),
        controls.field("Measured depth", "Where the top is in this well.", depth, name="top-depth"),
        controls.button("Set the top", "Add the top, or move it if the well has it.", "top-set", primary=True),
        note("Tops can also be dragged: choose Pick tops under the tracks or the section."),
        html.Div(id="top-picks", className="stack"),
    ]
    wells = card("Positions", html.Div(id="positions-missing"), html.Div(id="positions", className="holder"), grow=True)
    return with_sidebar(
        side, column(wells, card(f"Tops of {scene.well}", html.Div(id="positions-tops", className="holder"), grow=True))
    )


def _shown(scene: Scene, frame: pd.DataFrame, name: str) -> html.Div:
    return table(in_unit(frame.dropna(axis=1, how="all").rename(columns=TITLES), scene.unit), name)


def _pick_row(scene: Scene, pick: TopPick) -> html.P:
    others = [each.model_dump() for each in scene.entry.top_picks if each is not pick]
    marks = {
        "data-set": json.dumps({scene.of_well("top_picks"): others}),
        "data-help": "Go back to what the file says.",
    }
    words = f"{pick.formation}: {'removed' if pick.top_m is None else scene.length(pick.top_m, 2)}"
    return note(words, html.Button("Take back", className="link", **marks))


def register(app: Dash, lab: Lab) -> None:
    @panel(app, lab, Output("positions", "children"), Output("positions-missing", "children"), on="features")
    def show_positions(scene: Scene) -> tuple[Any, ...]:
        paths = {name: path_of(scene.engine, scene.study, name) for name in scene.study.names}
        missing = {name: path.missing for name, path in paths.items()}
        lacking = {words: [name for name in missing if key in missing[name]] for key, words in ASKS.items()}
        asks = [
            html.P(words.format(listed(names)), className="finding warning")
            for words, names in lacking.items()
            if names
        ]
        doubts = [Note.of(each, well=name) for name, path in paths.items() for each in path.notes]
        doubts.sort(key=lambda each: (each.well != scene.well, each.severity != "warning"))
        asks += [
            html.P(scene.text(each), className="finding warning" if each.severity == "warning" else "note")
            for each in doubts[:MOST_DOUBTS]
        ]
        asks += (
            [note(f"{len(doubts) - MOST_DOUBTS} more: choose a well to see its own.")] if doubts[MOST_DOUBTS:] else []
        )
        asks += map(note, well_places(scene.engine, scene.study).remarks)
        positions = position_table(scene.engine, scene.study)
        degrees = {key: positions[key].map("{:.6f}".format, na_action="ignore") for key in ("latitude", "longitude")}
        return _shown(scene, positions.assign(**degrees), "well positions"), asks

    @panel(app, lab, Output("top-name", "data"), on="data", urgent=False)
    def offer_names(scene: Scene) -> list[str]:
        return study_tops(scene.engine, scene.study)

    @panel(app, lab, Output("top-picks", "children"), on="data")
    def show_picks(scene: Scene) -> list[html.P]:
        return [_pick_row(scene, pick) for pick in scene.entry.top_picks]

    @panel(app, lab, Output("positions-tops", "children"), on="features")
    def show_tops(scene: Scene) -> html.Div:
        tops = tops_table(scene.engine, scene.study, [scene.well])
        if tops.empty:
            return empty(f"{scene.well} has no tops. Drop a table of them, or set one on the left.")
        return _shown(scene, tops, f"{scene.well} tops")

    @action(app, lab, Input("top-set", "n_clicks"), State("top-name", "value"), State("top-depth", "value"))
    def set_top(scene: Scene, _: int, name: str | None, depth: Any) -> dict[str, Any]:
        if not isinstance(depth, int | float):
            raise InputError(f"Type the top's measured depth, in {scene.unit}.")
        return edited_tops(scene, scene.entry, name=name or "", to_m=depth / scene.per_metre)
