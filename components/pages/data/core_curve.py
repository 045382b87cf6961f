"""The Files tab's offer of a curve of rock codes as a well's core."""

from typing import Any

from dash import html

from components.framework import controls
from components.framework.wiring import say
from components.pages.data.file_detail import clicker
from components.pages.data.file_options import Shown
from components.server.lab import Scene
from components.shared.core_curves import wells_that_could_use
from core.base.text import counted
from core.files.contents import Contents
from core.files.read import NO_ANSWERS
from core.study.schema import Study
from core.wells.lithology import names_lithology


def core_from_curve(scene: Scene) -> list[Any]:
    """The offer of a lithology curve as the core, for a well that has one and no description."""
    coded = [scene.entry.core_curve] if scene.entry.core_curve else []
    for path in () if scene.entry.core else scene.entry.logs:
        found = Shown(path, "logs", (scene.well,), NO_ANSWERS).read(scene)
        coded += filter(names_lithology, found.preview.names if isinstance(found, Contents) else ())
    meaning = (
        "A curve of rock codes can stand in for core. It then names and scores the facies, and is never clustered."
    )
    path, labels = scene.of_well("core_curve"), controls.short_curve_labels(coded)
    parts = [controls.select(scene, path, "Core lithology from a curve", meaning, labels, none="none")] if coded else []
    if scene.entry.core_curve and any(not (entry.core or entry.core_curve) for entry in scene.study.wells):
        meaning = "Make this curve the core of each well that has the curve and no core."
        parts.append(html.Div(clicker("Use it in the other wells too", meaning, {"do": "share-core-curve"})))
    return parts


def core_curve_shared(scene: Scene) -> Study:
    """The study with this well's lithology curve as the core of every well that has the curve and no core."""
    study, curve = scene.study, scene.entry.core_curve
    changes = {f"wells.{place}.core_curve": curve for place in wells_that_could_use(scene, curve or "")}
    more = counted(len(changes), "more well")
    say(f"{curve} is now the core of {more}." if changes else f"No other well without core has {curve}.")
    return study.updated(changes)
