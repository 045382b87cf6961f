"""The controls of the model of rock and fluid: the rocks allowed, the end points, and their calibration."""

from typing import Any

from dash import Dash, Input

from components.framework import controls
from components.framework.view_choices import chosen, view_select
from components.framework.widgets import folded, note, pair
from components.framework.wiring import action, say
from components.server.lab import Lab, Scene
from core.analysis.reservoir.plugs import has_plugs
from core.analysis.reservoir.rock_calibration import calibrate_on_core, calibrate_on_plugs
from core.petrophysics.rock.catalogue import COMPONENTS, ROCKS
from core.petrophysics.rock.kinds import title_of
from core.petrophysics.rock.settings import OPTIONAL_MINERALS, RockSettings

PATH = "prepare.rock"
ROCK_TITLES: dict[str, str] = {rock: title_of(rock) for rock in ROCKS}
READINGS = {
    "density": "Density, g/cm³",
    "neutron": "Neutron, v/v",
    "sonic": "Sonic, µs/ft",
    "gamma": "GR, API",
    "photoelectric": "PE, b/e",
}


def _formations(scene: Scene) -> list[Any]:
    given, tops = scene.study.prepare.rock.formations, scene.engine.whole(scene.study, scene.well).tops
    kept, parts = [each.model_dump() for each in given], []
    for at, each in enumerate(given):
        remove = controls.link("Remove", sets={f"{PATH}.formations": kept[:at] + kept[at + 1 :]})
        meaning = "The only rocks that this formation can hold, in every well."
        parts.append(
            controls.multi(scene, f"{PATH}.formations.{at}.rocks", each.formation, meaning, ROCK_TITLES, beside=remove)
        )
    if free := [
        name for name in dict.fromkeys(tops.labels if tops else ()) if all(name != each.formation for each in given)
    ]:
        new = {"formation": chosen(scene, "rock-formation", free, free[0]), "rocks": scene.study.prepare.rock.rocks}
        meaning = "A formation that is to have a list of rocks of its own."
        parts.append(view_select(scene, "rock-formation", "Formation", meaning, free, free[0]))
        parts.append(controls.link("Limit its rocks", meaning, sets={f"{PATH}.formations": [*kept, new]}))
    return parts


def _end_points(scene: Scene) -> list[Any]:
    titles: dict[str, str] = {name: name.capitalize() for name in COMPONENTS}
    name = chosen(scene, "rock-component", titles, "quartz")
    usual = next(each for key, each in scene.engine.catalogue.end_points.items() if key == name)
    meaning = f"What the log reads in pure {name}. Neutron is on a limestone scale."
    boxes = [
        controls.number(scene, f"{PATH}.end_points.{name}.{key}", title, meaning, none=f"{getattr(usual, key):g}")
        for key, title in READINGS.items()
    ]
    which = view_select(
        scene, "rock-component", "Of", "The mineral or fluid whose readings are shown.", titles, "quartz"
    )
    return [pair(which, boxes[0]), pair(*boxes[1:3]), pair(*boxes[3:])]


def rock_controls(scene: Scene) -> list[Any]:
    """Everything is folded away, since the model needs no setting."""
    settings, wells = scene.study.prepare.rock, [each for each in scene.study.wells if each.role == "fit"]
    minerals = {name: name.capitalize() for name in OPTIONAL_MINERALS}
    odds = ", ".join(f"{rock} × {factor:g}" for rock, factor in settings.odds.items())
    plugs = "Fit the grain densities to the porosity of the fitted wells' plugs."
    core = "Fit how common each rock is to the fitted wells' core. Scores against that core are then not quite blind."
    return [
        folded(
            "Rocks and minerals",
            controls.multi(scene, f"{PATH}.rocks", "Rocks allowed", "The rocks that the wells can hold.", ROCK_TITLES),
            controls.multi(scene, f"{PATH}.without", "Minerals left out", "Their rocks go too.", minerals),
            *_formations(scene),
        ),
        folded("End points", *_end_points(scene)),
        folded(
            "Calibrate",
            pair(
                controls.button("On plugs", plugs, "rock-on-plugs", disabled=not has_plugs(scene.engine, scene.study)),
                controls.button("On core", core, "rock-on-core", disabled=not any(each.is_described for each in wells)),
            ),
            note(f"Odds: {odds}.") if odds else None,
        ),
        controls.link(
            "Back to the usual model",
            "Drop every change to the rocks and end points.",
            sets={PATH: RockSettings().model_dump()},
        ),
    ]


def register_rock_controls(app: Dash, lab: Lab) -> None:
    @action(app, lab, Input("rock-on-plugs", "n_clicks"))
    def on_plugs(scene: Scene, _: int) -> dict[str, Any]:
        found = calibrate_on_plugs(scene.engine, scene.study)
        say(f"The mean error on those plugs was {found.before:.3f} and is {found.after:.3f}. Undo takes it back.")
        return {PATH: found.settings.model_dump()}

    @action(app, lab, Input("rock-on-core", "n_clicks"))
    def on_core(scene: Scene, _: int) -> dict[str, Any]:
        found = calibrate_on_core(scene.engine, scene.study)
        say(f"Agreement with that core was {found.before:.0%} and is {found.after:.0%}. Undo takes it back.")
        return {PATH: found.settings.model_dump()}
