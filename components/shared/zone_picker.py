"""The one control that chooses the zone of all wells."""

import json
from typing import Any

from dash import html

from components.framework import controls
from components.framework.widgets import note, pair
from components.server.lab import Scene
from core.analysis.field.tops import study_tops
from core.engine.repeats import is_cored
from core.models.registry import ALGORITHMS
from core.prepare.zone_settings import k_key
from core.wells.formations import formation_key


def _model_for_each(scene: Scene) -> list[Any]:
    if ALGORITHMS[scene.study.model.algorithm].needs_labels:
        return []
    meaning = "Cluster each formation by itself. The clusters of all make one log, and one scheme can join them."
    counts = [
        controls.number(
            scene,
            f"zone.k.{k_key(name)}",
            f"k in {name}",
            "This formation's own number of clusters.",
            none="as k below",
        )
        for name in scene.study.zone.modelled_apart
    ]
    return [controls.switch(scene, "zone.separate", "A model for each formation", meaning), *counts]


def _limits(scene: Scene) -> list[Any]:
    """A switch for each limit that the study file gave the zone."""
    return [
        controls.switch(
            scene,
            f"zone.limits.{index}.enabled",
            f"Only {', '.join(limit.formations)} in {limit.well or 'every well'}",
            "Narrows the zone to these formations.",
        )
        for index, limit in enumerate(scene.study.zone.limits)
    ]


def _lost_names(scene: Scene, tops: list[str]) -> list[Any]:
    """A link that clears what another kind of zone names and no well has any more. That kind is refused until then."""
    zone, known = scene.study.zone, set(map(formation_key, tops))
    changes: dict[str, Any] = {}
    if zone.kind != "formations" and zone.formations and known.isdisjoint(map(formation_key, zone.formations)):
        changes["zone.formations"] = []
    for key, name in (("zone.from_top", zone.from_top), ("zone.to_top", zone.to_top)):
        if zone.kind != "tops" and name and formation_key(name) not in known:
            changes[key] = None
    if not (changes and tops):
        return []
    marks = {"data-set": json.dumps(changes), "data-help": "Clear those names, to choose others."}
    return [note("An earlier zone names tops that are gone. ", html.Button("Clear", className="link", **marks))]


def zone_controls(scene: Scene) -> list[Any]:
    """The kinds of zone that the wells' files allow, and the settings of the chosen kind. With no choice, nothing."""
    study, kind = scene.study, scene.study.zone.kind
    tops = study_tops(scene.engine, study)
    cored = any(is_cored(scene.engine, study, name) for name in study.names)
    kinds = {
        "whole": ("Whole well", True),
        "formations": ("Formations", bool(tops)),
        "tops": ("From one top to another", bool(tops)),
        "core": ("Around the core", cored),
    }
    offered = {key: title for key, (title, possible) in kinds.items() if possible or key == kind}
    if len(offered) == 1:
        return _limits(scene)
    meaning = "The part of every well that is fitted and shown. A reservoir fitted by itself gets more of the facies."
    parts = [controls.select(scene, "zone.kind", "Zone", meaning, offered)]
    if kind == "formations":
        parts.append(
            controls.multi(scene, "zone.formations", "Formations", "A well that has none of them gets no facies.", tops)
        )
        parts += _model_for_each(scene) if len(study.zone.formations) > 1 else []
    elif kind == "tops":
        ends = ("from_top", "From top", "The zone starts at this top."), ("to_top", "To top", "It ends at this one.")
        names = [*tops, *filter(None, (study.zone.from_top, study.zone.to_top))]
        parts.append(
            pair(
                *(
                    controls.select(scene, f"zone.{key}", label, words, names, none="log's end")
                    for key, label, words in ends
                )
            )
        )
    elif kind == "core":
        meaning = "How much rock above the first core and below the last is fitted too."
        parts.append(controls.number(scene, "zone.margin_m", "Margin about the core", meaning, length=True))
    if kind != "whole":
        meaning = "Fit the model on the zone, and still label, show, sum and export the rock around it."
        parts.append(controls.switch(scene, "zone.fit_only", "Keep the rest of the well", meaning))
    return [*parts, *_lost_names(scene, tops), *_limits(scene)]
