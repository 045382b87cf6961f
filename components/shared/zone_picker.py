"""The one control that chooses the zone of all wells."""

from typing import Any

from components.framework import controls
from components.framework.widgets import pair
from components.server.lab import Scene
from core.analysis.field.tops import study_tops
from core.models.registry import ALGORITHMS
from core.prepare.zone_settings import k_key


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


def zone_controls(scene: Scene) -> list[Any]:
    """The kinds of zone that the wells' files allow, and the settings of the chosen kind. With no choice, nothing."""
    study, kind = scene.study, scene.study.zone.kind
    tops = study_tops(scene.engine, study)
    cored = any(each.is_cored for each in study.wells)
    kinds = {
        "whole": ("Whole well", True),
        "formations": ("Formations", bool(tops)),
        "tops": ("From one top to another", bool(tops)),
        "core": ("Around the core", cored),
    }
    offered = {key: title for key, (title, possible) in kinds.items() if possible or key == kind}
    if len(offered) == 1:
        return []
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
    return parts
