"""The Interpret page's controls."""

from typing import Any

import numpy as np
from dash import Dash, Output, State, dcc, html, no_update

from components.framework import controls
from components.framework.widgets import folded, note, pair
from components.framework.wiring import panel
from components.server.lab import Lab, Scene
from components.shared import model_controls
from components.shared.facies_legend import facies_legend
from components.shared.zone_picker import zone_controls
from core.base.errors import InputError
from core.prepare.recipe.scaling import recipe_steps
from core.prepare.recipe.selection import FeatureCurve
from core.study.schema import Study
from core.wells.families import FAMILIES
from core.wells.runs import usual_step

SMOOTHING_M = (0, 0.5, 1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20, 30, 45, 65, 100)
WAVELENGTH_M = (5, 10, 15, 20, 30, 45, 60, 80, 100, 130, 160, 200)
WEIGHTS = (0, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4)


def _columns(scene: Scene, study: Study | None = None) -> tuple[FeatureCurve, ...]:
    try:
        return scene.engine.clustered_curves(study or scene.study)
    except InputError:
        # The tracks report this, and the controls must stay so that the user can mend it.
        return ()


def _curves(scene: Scene) -> Any:
    offered = {
        column.name: column
        for name in scene.study.fitted
        for column in scene.engine.offer(scene.study, name).columns
        if not column.family or FAMILIES[column.family].role != "other"
    }
    chosen = [column.name for column in _columns(scene, scene.study.updated_unchecked({"features.curves": None}))]
    return controls.multi(
        scene,
        "features.curves",
        "Curves",
        "The curves that are clustered. Until you change them, they are chosen by family.",
        list(offered),
        default=chosen,
        beside=controls.link("Auto", "Choose the curves by family again.", sets={"features.curves": None}),
    )


def _coarse_matters(scene: Scene) -> bool:
    """Whether to show the choice of resolution outside Advanced: it is in use, or a well has a VSP."""
    return scene.study.resolution.path == "vsp" or any(entry.vsp for entry in scene.study.wells)


def _path(scene: Scene) -> html.Div:
    well, vsp = scene.engine.prepared(scene.study, scene.well), scene.engine.vsp(scene.study, scene.well)
    coarse = usual_step(vsp.curves.depth_m) if vsp else scene.study.resolution.step_m

    def step(metres: float) -> str:
        return f"{np.format_float_positional(metres * scene.per_metre, 2, fractional=False, trim='-')} {scene.unit}"

    paths = {
        "log": f"Log · {step(usual_step(well.logs.depth_m))}",
        "vsp": f"{'VSP' if vsp else 'Coarse'} · {step(coarse)}",
    }
    meaning = "Find facies at every log sample, or at the seismic scale with the logs averaged about each level."
    return controls.segmented(scene, "resolution.path", "Resolution", meaning, paths)


def _resolution(scene: Scene) -> list[Any]:
    path = _path(scene) if _coarse_matters(scene) else None
    if scene.study.resolution.path == "log":
        meaning = f"Savitzky–Golay window. Longer gives thicker beds; 0 is off. Paper A used {scene.length(65, 0)}."
        return [
            path,
            controls.slider(scene, "resolution.smoothing_m", "Smoothing window", meaning, SMOOTHING_M, length=True),
        ]
    meaning = "The logs are averaged over this length about each level: one P wavelength, velocity over frequency."
    return [path, controls.slider(scene, "resolution.wavelength_m", "Wavelength", meaning, WAVELENGTH_M, length=True)]


def _recipe(scene: Scene) -> list[Any]:
    parts = [model_controls.recipe(scene)]
    columns = _columns(scene)
    if scene.study.features.recipe == "published":
        as_logged = {"resolution.smoothing_m": 0, "prepare.mask_impossible": False}
        words = "Complete rows, z-scored. Smoothing, and the mask on impossible values, apply as they are set."
        return [*parts, note(words, controls.link("Turn both off", sets=as_logged))]
    fluid = "Taken out, a sand has one facies above and below a contact. Kept, gas and oil make facies of their own."
    parts.append(
        controls.segmented(scene, "features.fluid", "Hydrocarbon", fluid, {"remove": "Take out", "keep": "Keep"})
    )
    parts += [controls.switch(scene, f"features.{step.key}", step.title, step.help) for step in recipe_steps(columns)]
    if any(column.from_vsp for column in columns):
        meaning = "How much this family of measurements counts against the others; 0 leaves it out."
        for group in dict.fromkeys(column.group for column in columns):
            parts.append(controls.slider(scene, f"features.weights.{group}", f"Weight of {group}", meaning, WEIGHTS))
    return parts


def _options(scene: Scene) -> list[Any]:
    parts = [] if _coarse_matters(scene) else [_path(scene)]
    if scene.study.resolution.path == "vsp":
        parts.append(model_controls.upscaling(scene))
        meaning = "The spacing of the levels in a well with no VSP."
        parts.append(controls.number(scene, "resolution.step_m", "Coarse step", meaning, length=True))
    shown = scene.study.model.algorithm, *scene.study.display.also_show
    return [*parts, *model_controls.algorithm_options(scene, shown)]


# The parts whose options depend on the data or on another control. Each is redrawn only when it would differ.
PARTS = {"zone": zone_controls, "curves": _curves, "resolution": _resolution, "recipe": _recipe, "options": _options}


def layout(scene: Scene) -> list[Any]:
    limit = "Within the zone, this well is used only between these depths. To look closer, zoom the tracks."
    slots = {part: html.Div(id=f"controls-{part}", className="stack") for part in PARTS}
    return [
        controls.well_picker(scene),
        slots["zone"],
        pair(
            controls.number(scene, scene.of_well("top_m"), "Top", limit, length=True, none="all"),
            controls.number(scene, scene.of_well("base_m"), "Base", limit, length=True, none="all"),
        ),
        slots["curves"],
        slots["resolution"],
        model_controls.algorithm(scene),
        model_controls.also_show(scene),
        model_controls.facies_count(scene),
        model_controls.thinnest_bed(scene),
        facies_legend(),
        folded("Recipe", slots["recipe"]),
        folded(
            "Advanced",
            slots["options"],
            controls.number(
                scene,
                "features.components",
                "Principal components",
                "Cluster this many leading components in place of the curves.",
                none="cluster the curves",
            ),
            controls.number(
                scene, "model.seed", "Seed", "The random start. The same seed always gives the same facies."
            ),
        ),
        dcc.Store(id="controls-drawn", data={}),
    ]


def register(app: Dash, lab: Lab) -> None:
    outputs = [Output(f"controls-{part}", "children") for part in PARTS]

    @panel(app, lab, *outputs, Output("controls-drawn", "data"), State("controls-drawn", "data"), on="options")
    def show_parts(scene: Scene, drawn: dict[str, str]) -> list[Any]:
        built = {part: build(scene) for part, build in PARTS.items()}
        forms = {part: controls.form_of(built[part]) for part in PARTS}
        return [*(no_update if forms[part] == drawn.get(part) else built[part] for part in PARTS), forms]
