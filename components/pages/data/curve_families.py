"""The part of a file's card in which the user says what a curve measures, and in which unit."""

from typing import Any

from dash import Dash, Input, Output, State, dcc, html, set_props

from components.framework.controls import field, picker
from components.framework.widgets import note
from components.framework.wiring import action, panel, say
from components.pages.data.file_options import NO_COLUMN, Shown, answer_picker
from components.server.lab import Lab, Scene
from core.base.errors import InputError
from core.base.text import counted
from core.commands.remembered import Remembered, with_families
from core.files.contents import Contents
from core.files.inspection import curves_by_heading
from core.files.read import NO_ANSWERS
from core.study.edits import files_of
from core.study.schema import Study
from core.wells.families import FAMILIES, Family
from core.wells.lookup import curve_family
from core.wells.reconcile import USUAL
from core.wells.well import Curve

NOT_KNOWN = "Not recognised"
_MATRIX_UNITS = tuple(f"{unit} {matrix}" for matrix in ("limestone", "sandstone", "dolomite") for unit in ("v/v", "%"))


def _title(curve: Curve) -> str:
    family = curve_family(curve)
    return family.title if family else NOT_KNOWN


def curve_chooser(file: Shown, contents: Contents) -> list[Any]:
    """A choice among the file's curves, beside which `register` draws the chosen one's family and unit."""
    curves = curves_by_heading(contents)
    if not curves or not file.wells:
        return []
    answered = {*file.answers.families, *file.answers.units}
    doubtful = (name for name, curve in curves.items() if name in answered or not curve_family(curve))
    first = next(doubtful, next(iter(curves)))
    options = {name: f"{name}: {_title(curve)}" for name, curve in curves.items()}
    # The card is drawn again after each answer, and the same curve must then be on show.
    kept = {"persistence": f"{file.path} {file.answers.part}", "persistence_type": "memory"}
    chooser = picker("Curve", "files-curve", options, first, **kept)
    return [
        html.H3("What a curve measures"),
        html.Div(
            [
                field(
                    "Curve", "The curve whose meaning or unit you want to check or set.", chooser, name="files-curve"
                ),
                html.Div(id="files-curve-answers", style={"display": "contents"}),
                dcc.Store(id="files-curve-file", data=[file.path, file.kind]),
            ],
            className="files-grid",
        ),
    ]


def _units(family: Family) -> tuple[str, ...]:
    if family.key == "temperature":
        return "°C", "°F", "K"
    usual = USUAL[family.key].units if family.key in USUAL else tuple(filter(None, [family.unit]))
    further = {"neutron": _MATRIX_UNITS, "permeability": ("darcy",), "caliper": ("cm",), "bit": ("cm",)}
    return *usual, *family.tool_units, *further.get(family.key, ())


def _chosen(scene: Scene, about: list[Any], name: str | None) -> tuple[Shown, Curve] | None:
    """The file that the browser names, which must be in the study, and its curve."""
    path, kind = about
    wells = files_of(scene.study).get((path, kind))
    if not wells:
        return None
    file = Shown(path, kind, tuple(wells), scene.study.imports.get(path, NO_ANSWERS))
    contents = file.read(scene)
    curve = curves_by_heading(contents).get(name or "") if isinstance(contents, Contents) else None
    return (file, curve) if curve else None


def _answers(scene: Scene, file: Shown, name: str, curve: Curve) -> list[Any]:
    family, answered = curve_family(curve), name in file.answers.families
    titles = {key: each.title for key, each in FAMILIES.items()} | {NO_COLUMN: NOT_KNOWN}
    meaning = "What the curve measures. This decides its unit, its limits, its track and whether it is clustered."
    automatic = "Automatic" if answered else f"Automatic: {_title(curve)}"
    parts = [answer_picker(file, f"families.{name}", "Measures", meaning, titles, automatic)]
    if family and (units := _units(family)):
        stated = f"Automatic: {curve.unit}" if curve.unit else "None given"
        meaning = "The unit that this curve is really in, if the file's is missing or wrong."
        options, automatic = {unit: unit for unit in units}, "Automatic" if name in file.answers.units else stated
        parts.append(answer_picker(file, f"units.{name}", "Its unit", meaning, options, automatic))
    kept = Remembered.beside(scene.lab.library.files).read().get(name.upper())
    if kept is not None and (not answered or kept == file.answers.families[name]):
        words = f"In files added later, {name} is {FAMILIES[kept].title.lower() if kept else 'not recognised'}. "
        link = "Forget", "Stop setting this in files that are added later. Studies that have it keep it."
    elif answered:
        words = ""
        link = (
            "Use in all files, and remember for later studies",
            f"Say the same of {name} in the study's other files and in any that you add to a study later.",
        )
    else:
        return parts
    button = html.Button(link[0], id="files-curve-remember", className="link", **{"data-help": link[1]})
    return [*parts, html.Div(note(words, button), style={"gridColumn": "1 / -1"})]


def register(app: Dash, lab: Lab) -> None:
    chosen = Input("files-curve", "value"), Input("files-curve-file", "data")

    @panel(app, lab, Output("files-curve-answers", "children"), *chosen, on="data")
    def show(scene: Scene, name: str | None, about: list[Any] | None) -> list[Any]:
        found = _chosen(scene, about, name) if about and not lab.visitor else None
        return _answers(scene, found[0], name, found[1]) if found and name else []

    @action(
        app,
        lab,
        Input("files-curve-remember", "n_clicks"),
        State("files-curve", "value"),
        State("files-curve-file", "data"),
    )
    def remember(scene: Scene, _: int, name: str, about: list[Any]) -> Study | None:
        lab.require_owner("Only the owner of this dashboard can have a curve remembered.")
        if not (found := _chosen(scene, about, name)):
            raise InputError("That curve is no longer in the study.")
        file = found[0]
        remembered, key = Remembered.beside(scene.lab.library.files), name.upper()
        answer = file.answers.families.get(name)
        forget = answer is None or remembered.read().get(key) == answer
        remembered.set(key, None if forget else answer)
        # Giving the store its own value draws the link again.
        set_props("files-curve-file", {"data": [*about]})
        if forget or answer is None:
            say(f"{name} is no longer set in files that are added later.")
            return None
        study = with_families(scene.engine, scene.study, {key: answer})
        others = sum(given != scene.study.imports.get(path) for path, given in study.imports.items())
        also = f", and set in {counted(others, 'more file')}" if others else ""
        say(f"{name} is remembered{also}.")
        return study
