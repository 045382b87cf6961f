"""Fluid contacts: those that the logs suggest, and the study's own, typed or dragged on the tracks."""

from typing import Any

import numpy as np
from dash import Dash, Input, html

from components.framework import controls
from components.framework.plots import Figure
from components.framework.widgets import note, pair
from components.framework.wiring import action
from components.server.lab import Lab, Scene
from core.analysis.field.tops import study_tops
from core.analysis.reservoir.fluids import contact_depths, suggested_contacts
from core.base.errors import InputError
from core.base.text import listed
from core.engine.paths import path_of
from core.petrophysics.contacts import SAME_CONTACT_M, Contact
from core.wells.well import Intervals

KINDS = {"gas-oil": "Gas–oil", "oil-water": "Oil–water", "gas-water": "Gas–water"}
MOST_SUGGESTED = 4
NO_ELEVATION = "This well has no elevation, so no contact can be placed in it. Give one on the Field page."


def _own(scene: Scene, at: int, kept: list[dict[str, Any]]) -> list[Any]:
    path, contact = f"contacts.{at}", scene.study.contacts[at]
    remove = controls.link(
        "Remove", "Take this contact out of the study.", sets={"contacts": kept[:at] + kept[at + 1 :]}
    )
    formations = [*study_tops(scene.engine, scene.study), *filter(None, [contact.formation])]
    return [
        pair(
            controls.select(scene, f"{path}.kind", "Contact", "The fluids above and below it.", KINDS),
            controls.number(scene, f"{path}.tvdss_m", "TVDSS", "Its vertical depth below sea level.", length=True),
        ),
        controls.multi(
            scene, f"{path}.wells", "In wells", "The wells that share it.", scene.study.names, beside=remove, none="all"
        ),
        controls.select(
            scene, f"{path}.formation", "In formation", "The reservoir that has it.", formations, none="any"
        )
        if formations
        else None,
    ]


def contact_controls(scene: Scene) -> list[Any]:
    """The study's contacts, and a link to take each that the logs suggest."""
    study, kept = scene.study, [each.model_dump() for each in scene.study.contacts]
    new = [
        each
        for each in suggested_contacts(scene.engine, study)
        if not any(
            own.kind == each.kind and abs(own.tvdss_m - each.tvdss_m) <= SAME_CONTACT_M for own in study.contacts
        )
    ]
    offers = [
        controls.link(
            f"Use {KINDS[each.kind].lower()} at {scene.length(each.tvdss_m, 1)}",
            f"The logs of {listed(each.wells)} show this contact, below sea level.",
            sets={"contacts": [*kept, each.model_dump()]},
        )
        for each in new[:MOST_SUGGESTED]
    ]
    depth = scene.engine.whole(study, scene.well).logs.depth_m
    deepest = path_of(scene.engine, study, scene.well).tvdss(depth[-1:])
    if np.isfinite(deepest).any():
        added = [*kept, Contact(kind="oil-water", tvdss_m=round(float(deepest[0]))).model_dump()]
        last = controls.link(
            "Add a contact", "It parts gas pay from oil pay, and ends pay below it.", sets={"contacts": added}
        )
    else:
        last = note(NO_ELEVATION)
    own = [part for at in range(len(kept)) for part in _own(scene, at, kept)]
    return [html.Span("Fluid contacts", className="field-label"), *own, *offers, last]


def contact_lines(scene: Scene) -> Intervals | None:
    """The contacts that the well on show crosses, in the form of tops."""
    crossed = sorted((md, at) for at, md in contact_depths(scene.engine, scene.study, scene.well).items())
    depth = np.array([md for md, _ in crossed])
    titles = tuple(KINDS[scene.study.contacts[at].kind] for _, at in crossed)
    return Intervals(depth, np.r_[depth[1:], np.inf], titles) if crossed else None


def draggable(drawn: Figure, plot_name: str) -> Figure:
    """A figure with the `contact_lines`, on which they can be added, moved and removed as tops are elsewhere."""
    offer = {"store": f"{plot_name}-top-picked", "wells": [""], "names": list(KINDS.values()), "noun": "contact"}
    return drawn | {"topPicking": offer} if "depth" in drawn else drawn


def _edited(scene: Scene, name: str, from_m: float | None, to_m: float | None) -> list[Contact]:
    contacts, path = list(scene.study.contacts), path_of(scene.engine, scene.study, scene.well)
    level = None if to_m is None else round(float(path.tvdss(to_m)), 2)
    if level is not None and np.isnan(level):
        raise InputError(NO_ELEVATION)
    if from_m is None:
        kind = "-".join(name.lower().replace("–", " ").replace("-", " ").replace("/", " ").split())
        if kind not in KINDS:
            raise InputError("A contact is gas–oil, oil–water or gas–water.")
        return [*contacts, Contact.model_validate({"kind": kind, "tvdss_m": level})]
    moved = {at for at, md in contact_depths(scene.engine, scene.study, scene.well).items() if abs(md - from_m) < 0.01}
    return [
        each.model_copy(update={"tvdss_m": level}) if at in moved else each
        for at, each in enumerate(contacts)
        if level is not None or at not in moved
    ]


def register_contacts(app: Dash, lab: Lab, plot_name: str) -> None:
    @action(app, lab, Input(f"{plot_name}-top-picked", "data"))
    def pick(scene: Scene, gesture: dict[str, Any]) -> dict[str, Any]:
        contacts = _edited(scene, gesture.get("name", ""), gesture.get("from_m"), gesture.get("to_m"))
        return {"contacts": [each.model_dump() for each in contacts]}
