"""One predicted well: its facies and their probabilities, beside the facies that it gives when fitted alone."""

import json
from typing import Any

import pandas as pd
from dash import Dash, Input, Output, dcc, html

from components.framework import controls
from components.framework.plots import Figure, blank, plot, plot_output
from components.framework.widgets import card, note, swatch, table, with_sidebar
from components.framework.wiring import action, panel, send_study
from components.server.lab import Lab, Scene
from components.shared.model_controls import model_controls
from components.shared.tracks.core_zoom import core_zoom
from components.shared.tracks.figure import zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.scoring.transfer import Alone, Standing, alone_table, fitted_alone, fitted_shares, standing
from core.base.errors import InputError
from core.drawing.tracks import trust
from core.drawing.tracks.classes import Classes
from core.drawing.tracks.curves import Curves
from core.drawing.tracks.interpreted import saturation_tracks
from core.drawing.tracks.track import Group, Track
from core.drawing.tracks.well import home_range, measured_tracks

NOTHING_PREDICTED = "No well is predicted. A predicted well gets its facies from a model that never saw it."
MANY_UNFAMILIAR = 0.1


def _picker(scene: Scene) -> html.Div:
    meaning = "The well that the model is carried to. It is the well on show on every page, and the one exported."
    control = controls.picker("Predicted well", controls.WELL_ON_SHOW, _predicted_names(scene), scene.well)
    return controls.field("Predicted well", meaning, control, name="prediction-well")


def layout(scene: Scene) -> html.Div:
    picker = html.Div(id="prediction-picker")
    offer = html.Div(id="prediction-offer", className="prediction-offer")
    tracks = card(
        "", html.Div(id="prediction-zoom"), plot("prediction", label="Predicted facies"), offer, style={"flex": "3 1 0"}
    )
    side = html.Div(id="prediction-findings", className="column", style={"flex": "2 1 0"})
    return with_sidebar([picker, *model_controls(scene), dcc.Store(id="prediction-instead")], tracks, side)


def _predicted_names(scene: Scene) -> list[str]:
    return [name for name in scene.study.names if name not in scene.study.fitted]


def _predicted(scene: Scene) -> str | None:
    """The well on show if it is predicted, or else the first that is."""
    names = _predicted_names(scene)
    return next((name for name in (scene.well, *names) if name in names), None)


def _offer(scene: Scene) -> Any:
    """A button that gives the study a predicted well."""
    if len(scene.study.wells) == 1:
        meaning = "Add the logs of a second well."
        return controls.button("Add another well", meaning, "prediction-add", primary=True, data={"do": "pickFiles"})
    change = {"set": json.dumps({scene.of_well("role"): "predict"})}
    meaning = "Take this well out of the fitted wells, and label it with the model of the others."
    return controls.button(
        f"Predict {scene.well} from the other wells", meaning, "prediction-hold", primary=True, data=change
    )


def _alone(scene: Scene, name: str) -> Alone | str:
    """The well fitted by itself, or why it cannot be."""
    try:
        return fitted_alone(scene.engine, scene.study, name)
    except InputError as error:
        return scene.text(error.note)


def _tracks(scene: Scene, name: str) -> list[Track]:
    measured = measured_tracks(scene.engine, scene.study, name)
    saturation = saturation_tracks(scene.engine.prepared(scene.study, name).logs)
    logs = [track for track in measured if isinstance(track, Curves)][: 2 - len(saturation)]
    tracks = [*logs, *saturation, *(track for track in measured if isinstance(track, Classes))]
    if isinstance(alone := _alone(scene, name), Alone):
        beds, meaning = alone.column.beds(), "This well scaled and clustered by itself, with the same algorithm and k."
        tracks.append(
            Classes("Alone", beds.top_m, beds.base_m, beds.number - 1, alone.titles, alone.colours, help=meaning)
        )
    return [
        *tracks,
        trust.given_facies(scene.engine, scene.study, name),
        trust.probabilities(scene.engine, scene.study, name),
        trust.unfamiliar(scene.engine, scene.study, name),
    ]


def _transfer(scene: Scene, found: Standing) -> html.Section:
    legend, shares = scene.engine.legend(scene.study), fitted_shares(scene.engine, scene.study)
    lines = [
        html.P(
            [
                swatch(legend.facies[n - 1].colour),
                html.B(f" {legend.facies[n - 1].title} has {'all but ' if found.shares[n - 1] else ''}vanished:"),
                f" {shares[n - 1]:.1%} of the fitted samples, {found.shares[n - 1]:.1%} here.",
            ],
            className="finding warning",
        )
        for n in found.vanished
    ]
    meaning = "Either that rock or fluid is not here, or this well's logs read differently."
    lines.append(note(meaning) if lines else html.P("No facies has vanished.", className="finding"))
    words = f"{found.unfamiliar:.1%} of the samples are unlike anything fitted."
    if found.unfamiliar > MANY_UNFAMILIAR:
        words += " Fit on more wells, or normalise the curves on the Data page."
    lines.append(
        html.P(f"{words} The chosen facies' mean probability is {found.probability:.2f}.", className="finding")
    )
    titles = [facies.title for facies in legend.facies]
    frame = pd.DataFrame({"Facies": titles, "Fitted wells, %": 100 * shares, "This well, %": 100 * found.shares})
    return card(f"Carried to {found.well}", *lines, table(frame, "facies shares"))


def _comparison(scene: Scene, alone: Alone | str) -> html.Section:
    title = "Beside the well fitted alone"
    if isinstance(alone, str):
        return card(title, html.P(f"It cannot be fitted alone. {alone}", className="finding"))
    key = [html.Span([swatch(colour), f" {name}"]) for name, colour in zip(alone.titles, alone.colours, strict=True)]
    words = (
        f"{alone.agreement:.0%} of the samples agree when the facies are best matched (ARI {alone.adjusted_rand:.2f})."
    )
    return card(
        title,
        html.P(words, className="finding"),
        html.Div(key, className="key"),
        note("A colour is shared only where the two are largely the same rock."),
        table(
            alone_table(alone, scene.engine.legend(scene.study)),
            "predicted against alone",
            caption="Samples with all the curves.",
        ),
    )


def register(app: Dash, lab: Lab) -> None:
    parts = (Output(f"prediction-{part}", "children") for part in ("picker", "offer"))

    @panel(app, lab, *parts, Output("prediction-instead", "data"), on="data")
    def offer_wells(scene: Scene) -> tuple[Any, ...]:
        name = _predicted(scene)
        if name == scene.well:
            return _picker(scene), None, None
        return None, None if name else _offer(scene), name

    @action(app, lab, Input("prediction-instead", "data"))
    def show_instead(scene: Scene, name: str) -> None:
        send_study(scene.study, scene.study, well=name)

    @panel(app, lab, Output("prediction-zoom", "children"), on="data")
    def offer_zoom(scene: Scene) -> html.Button | None:
        name = _predicted(scene)
        return core_zoom(scene.engine, scene.study, name) if name else None

    @panel(app, lab, plot_output("prediction"), zoom_input("prediction"), on="study")
    def draw(scene: Scene, zoom: dict[str, Any] | None) -> Figure:
        name = _predicted(scene)
        if name is None:
            return blank(NOTHING_PREDICTED)
        home = home_range(scene.engine, scene.study, name)
        group = Group(tuple(_tracks(scene, name)), scene.engine.prepared(scene.study, name).tops)
        return one_well_figure(scene, [group], zoom, home, well=name)

    @panel(app, lab, Output("prediction-findings", "children"))
    def report(scene: Scene) -> list[html.Section]:
        name = _predicted(scene)
        if name is None:
            return []
        found = standing(scene.engine, scene.study, name)
        if not found.samples:
            words = "No depth has the curves that the model needs. Choose curves that this well has, on Interpret."
            return [card(f"Carried to {name}", html.P(words, className="finding warning"))]
        return [_transfer(scene, found), _comparison(scene, _alone(scene, name))]
