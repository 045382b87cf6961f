"""Pinned scenarios side by side: their facies, their settings, how one flows into another, and their scores."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

import dash_mantine_components as dmc
import numpy as np
import pandas as pd
from dash import ALL, Dash, Input, Output, State, ctx, dcc, html

from components.framework import controls
from components.framework.plots import Figure, blank, figure, plot, plot_output, text
from components.framework.view_choices import bound_to_view, chosen, chosen_several, view_select
from components.framework.widgets import card, column, empty, note, table, with_sidebar
from components.framework.wiring import action, panel, say
from components.pages.compare.differences import differences_table
from components.server.lab import Lab, Scene
from components.shared.scenario_choice import SHOWN, pin_and_show
from components.shared.tracks.core_zoom import core_zoom
from components.shared.tracks.figure import zoom_input
from components.shared.tracks.one_well import one_well_figure
from core.analysis.scoring.scorecard import scorecard
from core.base.arrays import Ints
from core.base.errors import InputError
from core.base.text import listed
from core.drawing.style import MARK
from core.drawing.tracks.classes import Classes, spans_of
from core.drawing.tracks.curves import Curves
from core.drawing.tracks.track import Group, Track
from core.drawing.tracks.well import home_range, measured_tracks, scored_track
from core.engine.engine import Engine
from core.facies.flow import Flow, flow
from core.facies.legend import Facies, Legend
from core.study.edits import under_present_names
from core.study.scenarios import restore, same_settings
from core.study.schema import Study
from core.wells.names import unused_name

PRESENT = "Present settings"
BASELINE = "scenario-from"
FIRST_SHOWN = 4
SAFETY_PIN = "Before going back"
LEAST_FLOW = 0.002
"""Flows below this share of the thickness are too thin to draw."""


def layout(scene: Scene) -> html.Div:
    hint = [
        "orange: unlike the baseline",
        core_zoom(scene.engine, scene.study, scene.well),
    ]
    drawn = html.Div(id="scenario-troubles"), plot("scenario-tracks", label="Scenarios against depth")
    tracks = card("Side by side", *drawn, hint=hint, grow=True)
    side = column(
        card("What differs", html.Div(id="scenario-settings", className="table"), style={"maxHeight": "36%"}),
        card(
            "How the facies flow",
            plot("scenario-flow", label="Flow of facies"),
            html.Div(id="scenario-pair", className="note"),
            grow=True,
        ),
        card("Scores", html.Div(id="scenario-scores", className="table"), style={"maxHeight": "30%"}),
        flex="0 0 38%",
    )
    choices = html.Div(id="scenario-list", className="stack"), dcc.Store(id="scenario-list-drawn")
    return with_sidebar([controls.well_picker(scene), *choices], column(tracks), side)


def _studies(scene: Scene) -> dict[str, Study]:
    """The scenarios and the present settings, by id, with the wells under their present names."""
    pinned = (under_present_names(scene.engine.resolve(each), scene.study) for each in scene.study.scenarios)
    return {each.id or "": each for each in pinned} | {"now": scene.study}


def _titles(scene: Scene) -> dict[str, str]:
    """By id, a title unlike the others."""
    titles: dict[str, str] = {}
    for each in scene.study.scenarios:
        title = f"{PRESENT} (pinned)" if each.title == PRESENT else each.title or "Untitled"
        titles[each.id or ""] = unused_name(title, list(titles.values()))
    return titles | {"now": PRESENT}


def _usually_shown(keys: list[str]) -> list[str]:
    """The first scenario, which is the usual baseline however many are pinned after it, and the latest."""
    return [keys[0], *keys[1:][1 - FIRST_SHOWN :]]


def _shown(scene: Scene) -> list[str]:
    """The scenarios that are ticked, in the order of the list."""
    keys = list(_titles(scene))
    ticked = chosen_several(scene, SHOWN, keys, _usually_shown(keys))
    return [key for key in keys if key in ticked]


def _ends(scene: Scene) -> tuple[str, str]:
    """The baseline, and the scenario that it flows into."""
    keys = list(_titles(scene))
    return chosen(scene, BASELINE, keys, keys[0]), chosen(scene, "scenario-to", keys, "now")


def _list(scene: Scene) -> list[Any]:
    titles = _titles(scene)
    rows = []
    for key, title in titles.items():
        acts = [
            html.Button(label, id={"scenario": key, "act": verb}, className="link", **{"data-help": meaning})
            for label, verb, meaning in (
                (
                    "Go back to it",
                    "restore",
                    "Make these the present settings. Those that you have now are pinned first.",
                ),
                ("Remove", "remove", "Unpin this scenario. Undo brings it back."),
            )
        ]
        box = dmc.Checkbox(label=title, value=key, size="xs")
        rows.append(
            html.Div([box, None if key == "now" else html.Div(acts, className="hint", style={"marginLeft": 26})])
        )
    usual = _usually_shown(list(titles))
    group = dmc.CheckboxGroup(html.Div(rows, className="stack"), id=bound_to_view(SHOWN, usual), value=_shown(scene))
    return [
        controls.field("Scenarios", "Tick those to show side by side.", group, name=SHOWN),
        view_select(scene, BASELINE, "Baseline", "The scenario that the others are held against.", titles, usual[0]),
        view_select(
            scene, "scenario-to", "Flows into", "The scenario at the right of the flow diagram.", titles, "now"
        ),
        note("Pin scenario, in the top bar, adds the present settings to this list."),
    ]


def _identities(first: Legend, second: Legend) -> tuple[Ints, Ints]:
    """A number for each facies of two schemes, shared by those of one name or else of one code; -1 outside a scheme."""
    old, new = (Counter(each.name for each in legend.facies if each.in_scheme) for legend in (first, second))
    kept, known = {name for name in old if name and old[name] == new[name] == 1}, dict[str | int, int]()

    def number(facies: Facies) -> int:
        if not facies.in_scheme:
            return -1
        return known.setdefault(facies.name if facies.name in kept else facies.code, len(known))

    return np.array([*map(number, first.facies)]), np.array([*map(number, second.facies)])


def scenario_flow(engine: Engine, first: Study, second: Study, name: str) -> Flow:
    """Clusters are paired by their overlap. A facies of the scheme stays itself when renamed or renumbered."""
    studies = first, second
    logs, legends = [engine.facies_log(each, name) for each in studies], [engine.legend(each) for each in studies]
    change = flow(logs[0], logs[1], (len(legends[0].facies), len(legends[1].facies)))
    middle = (change.top_m + change.base_m) / 2
    before, after = (own[log.numbers_at(middle) - 1] for log, own in zip(logs, _identities(*legends), strict=True))
    return replace(change, differs=np.where((before >= 0) & (after >= 0), before != after, change.differs))


def _differs(change: Flow) -> Classes:
    spans = spans_of(change.top_m, change.base_m, change.differs)
    codes, share = np.zeros(len(spans.top_m), dtype=int), f"{change.differing_share:.0%}"
    return Classes(
        "Differs", spans.top_m, spans.base_m, codes, ("from the baseline",), (MARK,), subtitle=share, width=0.8
    )


def _trouble(scene: Scene, study: Study) -> str:
    """Why a scenario gives the well on show no facies, if it gives none."""
    if scene.well not in study.names:
        return f"It was pinned without {scene.well}."
    try:
        scene.engine.facies_log(study, scene.well)
    except InputError as error:
        return scene.text(error.note)
    return ""


def _usable(scene: Scene, keys: list[str]) -> dict[str, Study]:
    """Those of the named scenarios that give this well facies."""
    return {key: study for key, study in _studies(scene).items() if key in keys and not _trouble(scene, study)}


def flow_figure(change: Flow, legends: tuple[Legend, Legend], per_metre: float, unit: str) -> Figure:
    """A Sankey diagram of thickness, from the facies of one scenario to those of another."""
    source, target = np.nonzero(change.thickness_m > LEAST_FLOW * change.thickness_m.sum())
    facies = [*legends[0].facies, *legends[1].facies]
    nodes = {"label": [text(each.title) for each in facies], "color": [each.colour for each in facies]}
    links: dict[str, Any] = {"source": source.tolist(), "target": (target + len(legends[0].facies)).tolist()}
    links |= {"value": (change.thickness_m[source, target] * per_metre).tolist()}
    links |= {"color": [f"{facies[n].colour}70" for n in source]}
    trace = {"type": "sankey", "node": nodes | {"pad": 11, "thickness": 12, "line": {"width": 0}}, "link": links}
    trace |= {"valueformat": ".1f", "valuesuffix": f" {unit}", "textfont": {"size": 11, "shadow": "none"}}
    return figure([trace], margin={"l": 4, "r": 4, "t": 12, "b": 16}) | {"config": {"displayModeBar": False}}


def _scores(scene: Scene, studies: dict[str, Study]) -> html.Div:
    rows, bases = [], set()
    for key, study in studies.items():
        row: dict[str, Any] = {"Scenario": _titles(scene)[key], "Facies": len(scene.engine.legend(study).facies)}
        row["Beds"] = len(scene.engine.facies_log(study, scene.well).beds().number)
        if found := scorecard(scene.engine, study):
            scores = {"ARI": found.ari, "NMI": found.nmi, "Kappa": found.held_out.kappa if found.held_out else None}
            row |= {name: None if score is None else round(score, 3) for name, score in scores.items()}
            bases |= {found.held_out.basis.partition(":")[0]} if found.held_out else set()
        rows.append(row)
    scored = f" Scores are against every well's core, and kappa comes from {'; '.join(sorted(bases))}." if bases else ""
    caption = f"Beds are counted in this well.{scored}"
    return table(pd.DataFrame(rows), "scenario scores", caption=caption)


def gone_back(study: Study, scenario: Study) -> Study:
    """The scenario restored. Present settings that no scenario holds are pinned first.

    If they were the baseline, the scenario that holds them becomes it.
    """
    holders = [each for each in study.scenarios if same_settings(study, under_present_names(each, study))]
    kept = study if holders else pin_and_show(study, SAFETY_PIN)
    if study.view.get(BASELINE) == "now":
        kept = kept.model_copy(update={"view": kept.view | {BASELINE: (holders or kept.scenarios)[-1].id}})
    return restore(kept, scenario)


def _automatic_curves(engine: Engine, study: Study) -> list[str]:
    try:
        return [] if study.features.curves else [each.name for each in engine.clustered_curves(study)]
    except InputError:
        return []


def register(app: Dash, lab: Lab) -> None:
    list_drawn = "scenario-list-drawn", "data"

    @panel(app, lab, Output("scenario-list", "children"), Output(*list_drawn), State(*list_drawn), on="study")
    def show_list(scene: Scene, before: str | None) -> tuple[Any, Any]:
        return controls.redrawn(_list(scene), before)

    @panel(app, lab, plot_output("scenario-tracks"), zoom_input("scenario-tracks"), on="study")
    def draw_tracks(scene: Scene, zoom: dict[str, Any] | None) -> Figure:
        if not scene.study.scenarios:
            return blank("Nothing is pinned yet. Press Pin scenario in the top bar, change a setting, and come back.")
        base_key = _ends(scene)[0]
        engine, studies = scene.engine, _usable(scene, [*_shown(scene), base_key])
        measured, well = measured_tracks(engine, scene.study, scene.well), engine.prepared(scene.study, scene.well)
        tracks: list[Track] = [*measured[:1], *(each for each in measured[1:] if not isinstance(each, Curves))]
        for key, study in sorted(studies.items(), key=lambda each: each[0] != base_key):
            found = engine.facies_log(study, scene.well), engine.legend(study), engine.prepared(study, scene.well)
            column = scored_track(*found, study.scheme, _titles(scene)[key], strong=key == base_key)
            tracks.append(replace(column, width=1.4))
            if key != base_key and base_key in studies:
                tracks.append(_differs(scenario_flow(engine, studies[base_key], study, scene.well)))
        home = home_range(engine, next(iter(studies.values())), scene.well) if studies else None
        return one_well_figure(scene, [Group(tuple(tracks), well.tops)], zoom, home)

    @panel(app, lab, Output("scenario-troubles", "children"), on="study")
    def show_troubles(scene: Scene) -> list[html.P]:
        wanted = {*_shown(scene), *_ends(scene)}
        troubles = {key: _trouble(scene, study) for key, study in _studies(scene).items() if key in wanted}
        return [
            html.P(f"{_titles(scene)[key]}: {why}", className="note warning") for key, why in troubles.items() if why
        ]

    @panel(app, lab, plot_output("scenario-flow"), Output("scenario-pair", "children"), on="study")
    def draw_flow(scene: Scene) -> tuple[Figure, str]:
        keys = _ends(scene)
        studies = _usable(scene, list(keys))
        if len(studies) < 2:
            choose = "Choose two different scenarios at the left, under Baseline and Flows into."
            return blank(choose if scene.study.scenarios else "It takes two scenarios."), ""
        first, second = (studies[key] for key in keys)
        change = scenario_flow(scene.engine, first, second, scene.well)
        legends = scene.engine.legend(first), scene.engine.legend(second)
        if not change.thickness_m.any():
            return blank("These two scenarios give facies to no common depth of this well."), ""
        return flow_figure(change, legends, scene.per_metre, scene.unit), " → ".join(
            _titles(scene)[key] for key in keys
        )

    @panel(app, lab, Output("scenario-settings", "children"), Output("scenario-scores", "children"), on="study")
    def show_tables(scene: Scene) -> tuple[Any, Any]:
        studies, titles, every = _usable(scene, _shown(scene)), _titles(scene), _studies(scene)
        shown = {titles[key]: every[key] for key in _shown(scene)}
        differences = differences_table(shown, scene.unit, partial(_automatic_curves, scene.engine))
        same = empty("The settings on show are all the same." if len(_shown(scene)) > 1 else "It takes two scenarios.")
        return table(differences, "scenario settings") if len(differences) else same, _scores(scene, studies)

    @action(app, lab, Input({"scenario": ALL, "act": ALL}, "n_clicks"))
    def act(scene: Scene, _: list[int]) -> Study | None:
        study, scenario = scene.study, _studies(scene).get(ctx.triggered_id["scenario"])
        if scenario is None:
            return None
        if ctx.triggered_id["act"] == "restore":
            restored = gone_back(study, scenario)
            pinned = restored.scenarios[len(study.scenarios) :]
            kept = "".join(f" Those that you had are pinned as “{each.title}”." for each in pinned)
            gone = [each.name or "" for each in study.wells if each.id not in {well.id for well in scenario.wells}]
            left = f" It was pinned without {listed(gone)}, which Undo brings back." if gone else ""
            say(f"The settings are now those of “{scenario.title}”.{kept}{left}", "caution" if gone else "notice")
            return restored
        return study.model_copy(update={"scenarios": tuple(each for each in study.scenarios if each.id != scenario.id)})
