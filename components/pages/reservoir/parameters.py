"""The controls for the volumes' parameters: the study's own, or those of one exception to them."""

from typing import Any

from dash import Dash, Input, html

from components.framework import controls
from components.framework.view_choices import chosen, view_select
from components.framework.widgets import folded, note, pair
from components.framework.wiring import action
from components.pages.reservoir.shared import own_curve_select, with_volumes_step
from components.server.lab import Lab, Scene
from core.analysis.reservoir.volumes import well_volumes
from core.petrophysics.volume_settings import (
    CLASSICAL,
    DEFAULTS,
    LocalParameters,
    given_values,
    overlaid,
    well_exceptions,
    with_methods,
)
from core.prepare.steps.settings import AddVolumes
from core.study.schema import Study

EDITED, EVERYWHERE = "volumes-exception", "all"
METHODS = {
    "shale_method": {
        "model": "Rock and fluid model",
        "combined": "GR with neutron–density",
        "linear": "Gamma ray, linear",
        "larionov_tertiary": "Larionov, Tertiary rocks",
        "larionov_older": "Larionov, older rocks",
        "neutron_density": "Neutron–density",
        "least": "Lesser of GR and neutron–density",
    },
    "porosity_method": {
        "model": "Rock and fluid model",
        "density": "Density",
        "neutron_density": "Neutron–density",
        "sonic": "Sonic (Wyllie)",
    },
    "saturation_method": {"archie": "Archie", "simandoux": "Simandoux", "indonesia": "Indonesia"},
}
PICKED, CLEANEST = (f"Left empty, it is read from the {end} fifth of each well." for end in ("shaliest", "cleanest"))
WORDS = {
    "shale_method": (
        "Shale volume from",
        "The model weighs every log. Of the classical methods, linear gives the most shale, and Larionov less.",
    ),
    "clean_gr": (
        "Clean GR",
        "What rock with no shale reads. For the classical methods; left empty, each well's 5th percentile.",
    ),
    "shale_gr": (
        "Shale GR",
        "What pure shale reads. For the classical methods; left empty, each well's 95th percentile.",
    ),
    "porosity_method": (
        "Porosity from",
        "The model allows for minerals, gas and bad hole. The others take one matrix.",
    ),
    "matrix_density": ("Matrix, g/cm³", "Grain density: 2.65 for quartz, 2.71 for calcite, 2.87 for dolomite."),
    "fluid_density": ("Fluid, g/cm³", "The density of the fluid that the tool sees: about 1 for mud filtrate."),
    "saturation_method": ("Saturation by", "Archie is for clean rock. The other two allow for the shale's conduction."),
    "rw": ("Rw, ohm·m", "The formation water's resistivity. Type it, or click the water line on the Pickett plot."),
    "rw_temperature_c": (
        "at °C",
        "The temperature of that Rw. Where the box says formation, Rw is not corrected.",
    ),
    "a": ("a", "Archie's tortuosity factor."),
    "m": ("m", "The cementation exponent: the slope of the water line on the Pickett plot."),
    "n": ("n", "The saturation exponent."),
    "temperature_c": ("Formation, °C", "One temperature for all depths. It overrules the gradient and any log."),
    "gradient_c_km": ("Gradient, °C/km", "With vertical depth. Left empty, the well's temperature log is used."),
    "surface_temperature_c": ("Surface, °C", "At the ground or sea bed. Left empty, 15 on land and 5 at sea."),
    "ground_depth_m": (
        "Ground, TVD",
        "The depth of the ground or sea bed, where the gradient starts. Left empty, the well's files give it.",
    ),
    "clean_density": ("Clean, g/cm³", f"The clean rock's density. {CLEANEST}"),
    "clean_neutron": ("Clean neutron", f"The clean rock's neutron porosity, as a fraction. {CLEANEST}"),
    "shale_density": ("Shale, g/cm³", f"The shale's density. {PICKED}"),
    "shale_neutron": ("Shale neutron", f"The shale's neutron porosity, as a fraction. {PICKED}"),
    "shale_resistivity": ("Shale, ohm·m", f"The shale's resistivity. {PICKED}"),
    "shale_slowness": ("Shale, µs/ft", f"The shale's slowness. {PICKED}"),
    "matrix_neutron": (
        "Matrix neutron",
        "What the grains read: −0.04 for quartz and 0 for calcite, on a limestone scale.",
    ),
    "matrix_slowness": ("Matrix, µs/ft", "The grains' slowness: 55.5 for sandstone, 47.6 for limestone."),
    "fluid_slowness": ("Fluid, µs/ft", "The pore fluid's slowness."),
}
USUAL = ("shale_method", "clean_gr shale_gr", "porosity_method", "matrix_density fluid_density", "saturation_method")
WATER = ("rw rw_temperature_c", "a m n")
ADVANCED = (
    *("temperature_c gradient_c_km", "surface_temperature_c ground_depth_m", "shale_density shale_neutron"),
    *("shale_resistivity shale_slowness", "clean_density clean_neutron", "matrix_slowness fluid_slowness"),
    "matrix_neutron",
)
OWN = {"vsh": ("Shale volume", "clay"), "porosity": ("Porosity", "porosity"), "sw": ("Saturation", "saturation")}


def _title(number: int, local: LocalParameters) -> str:
    parts = local.well, local.formation, None if local.facies is None else f"F{local.facies}"
    return f"{number}: {', '.join(filter(None, parts)) or 'everywhere'}"


def _places(study: Study) -> dict[str, str]:
    titles = {str(n): _title(n + 1, local) for n, local in enumerate(study.prepare.volumes.local)}
    return {EVERYWHERE: "The whole study"} | titles


def _edited(scene: Scene) -> int | None:
    """Which exception the controls show; None for the study's own parameters."""
    place = chosen(scene, EDITED, _places(scene.study), EVERYWHERE)
    return None if place == EVERYWHERE else int(place)


def edited_exception(scene: Scene) -> LocalParameters | None:
    """The exception that the controls show, if any."""
    return None if (place := _edited(scene)) is None else scene.study.prepare.volumes.local[place]


def overruled_keys(scene: Scene) -> list[str]:
    """The parameters on show that a later exception replaces in all of the well on show."""
    first = 0 if (place := _edited(scene)) is None else place + 1
    return list(well_exceptions(scene.study.prepare.volumes.local[first:], scene.well))


def edited_path(scene: Scene) -> str:
    """The dotted path of the parameters that the controls show."""
    return "prepare.volumes" + ("" if (place := _edited(scene)) is None else f".local.{place}")


def _where(scene: Scene, path: str, local: LocalParameters) -> list[Any]:
    tops, legend = scene.engine.whole(scene.study, scene.well).tops, scene.engine.legend(scene.study)
    facies = {each.code: each.title for each in legend.facies if each.coded}
    facies |= {} if local.facies is None or local.facies in facies else {local.facies: f"F{local.facies}"}
    options: dict[str, Any] = {
        "well": [*scene.study.names, *filter(None, [local.well])],
        "formation": [*(tops.labels if tops else ()), *filter(None, [local.formation])],
        "facies": facies,
    }
    meaning = "The exception holds where its well, formation and facies all do. A later exception wins."
    return [controls.select(scene, f"{path}.{key}", key.title(), meaning, options[key], none="any") for key in options]


def own_curve_controls(scene: Scene) -> list[Any]:
    """The user's own curves are named in the study's `[pay]`."""
    pay = scene.study.pay
    return [own_curve_select(scene, f"pay.{key}", *OWN[key], getattr(pay, key), "computed") for key in OWN]


def parameter_controls(scene: Scene) -> list[Any]:
    """An empty box shows, in grey, the value that holds in its place."""
    study, path, place = scene.study, edited_path(scene), _edited(scene)
    settings = study.prepare.volumes
    others = [each for number, each in enumerate(settings.local) if number != place]
    outer = overlaid({} if place is None else given_values(settings), well_exceptions(others, scene.well))
    own = given_values(settings if place is None else settings.local[place])
    methods = with_methods(outer | {key: value for key, value in own.items() if key not in METHODS})
    behind: dict[str, Any] = (
        DEFAULTS
        | well_volumes(scene.engine, study, scene.well).picks
        | {key: methods[key] for key in METHODS if key in methods}
    )
    behind |= {key: value for key, value in outer.items() if key in overlaid(outer, own)}
    overruled = [WORDS[key][0] for key in overruled_keys(scene)]

    def control(key: str) -> html.Div:
        if key in METHODS:
            return controls.select(
                scene, f"{path}.{key}", *WORDS[key], METHODS[key], none=METHODS[key][str(behind[key])]
            )
        length = key == "ground_depth_m"
        unset = {"rw": "unknown", "rw_temperature_c": "formation"}.get(key, "none")
        none = f"{behind[key] * (scene.per_metre if length else 1):g}" if key in behind else unset
        if any(
            key in keys and methods[method] == "model" and method not in own for method, (_, keys) in CLASSICAL.items()
        ):
            none = "model"
        return controls.number(scene, f"{path}.{key}", *WORDS[key], none=none, length=length)

    def rows(lines: tuple[str, ...]) -> list[Any]:
        return [pair(*map(control, line.split())) for line in lines]

    which = "The study's own parameters, or an exception to them for one well, formation or facies."
    add = controls.button("Add an exception", "Other parameters for one well, formation or facies.", "volumes-add")
    remove = controls.button("Remove this exception", "The study's own parameters then hold there.", "volumes-remove")
    added = any(isinstance(step, AddVolumes) and step.enabled for step in study.prepare.steps)
    as_curves = "Adds a preparation step that makes VSH_CALC, PHIT_CALC, PHIE_CALC and SW_CALC, to draw or cluster."
    return [
        view_select(scene, EDITED, "Parameters of", which, _places(study), EVERYWHERE) if settings.local else None,
        *([] if place is None else _where(scene, path, settings.local[place])),
        note(f"In {scene.well}, an exception overrules: {'; '.join(overruled)}.") if overruled else None,
        *rows((*USUAL, *WATER)),
        add,
        None if place is None else remove,
        folded("Use my own curves", *own_curve_controls(scene)),
        folded("Advanced", *rows(ADVANCED)),
        controls.button("They are curves" if added else "Add as curves", as_curves, "volumes-curves", disabled=added),
    ]


def register_parameters(app: Dash, lab: Lab) -> None:
    def with_exceptions(scene: Scene, local: list[LocalParameters], shown: str) -> dict[str, Any]:
        return {"prepare.volumes.local": [each.model_dump() for each in local], f"view.{EDITED}": shown}

    @action(app, lab, Input("volumes-add", "n_clicks"))
    def add(scene: Scene, _: int) -> dict[str, Any]:
        local = scene.study.prepare.volumes.local
        return with_exceptions(scene, [*local, LocalParameters(well=scene.well)], str(len(local)))

    @action(app, lab, Input("volumes-remove", "n_clicks"))
    def remove(scene: Scene, _: int) -> dict[str, Any]:
        kept = [each for n, each in enumerate(scene.study.prepare.volumes.local) if n != _edited(scene)]
        return with_exceptions(scene, kept, EVERYWHERE)

    @action(app, lab, Input("volumes-curves", "n_clicks"))
    def add_curves(scene: Scene, _: int) -> dict[str, Any]:
        return with_volumes_step(scene.study)
