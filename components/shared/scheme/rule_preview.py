"""What the rule in the form would take, in words, by well and on the density–neutron crossplot."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import dash_mantine_components as dmc
import numpy as np
from dash import html

from components.framework.plots import Figure
from components.framework.widgets import note
from components.server.lab import Scene
from components.shared.density_neutron import cloud_of, pooled_figure
from core.analysis.scheme.rule_preview import Preview, in_zone
from core.wells.lithology import rock_title

STYLES = (("Left to the model", "#adb5bd"), ("Taken by the rule", "#e8590c"))
MOST_ROCKS = 4


def preview_figure(scene: Scene, found: Preview | None) -> Figure:
    clouds = []
    for index, name in enumerate(scene.study.names):
        well = scene.engine.whole(scene.study, name)
        cloud, used = cloud_of(name, well.logs), in_zone(scene.engine, scene.study, well)
        numbers = found.wells[index].rows.astype(int) if found else cloud.numbers
        clouds.append(replace(cloud, x=np.where(used, cloud.x, np.nan), numbers=numbers))
    return pooled_figure(scene, clouds, STYLES, all_of=1)


def _against_core(found: Preview, rocks: Sequence[str]) -> list[str]:
    lines, cored = [], found.taken.total()
    if cored:
        most = (f"{count / cored:.0%} {rock_title(rock)}" for rock, count in found.taken.most_common(MOST_ROCKS))
        lines.append(f"{cored:,} of them are cored: {', '.join(most)}.")
    if wanted := sum(found.cored[rock] for rock in rocks):
        share = sum(found.taken[rock] for rock in rocks) / wanted
        lines.append(f"It finds {share:.0%} of the {wanted:,} samples cored as {', '.join(map(rock_title, rocks))}.")
    return lines


def preview_words(scene: Scene, found: Preview, rocks: Sequence[str]) -> list[Any]:
    """`rocks` are the core classes that the rule's facies stands for."""
    if all(each.problem for each in found.wells):
        return [html.P(f"It fits no well: {found.wells[0].problem}", className="warning")]
    samples, thickness = sum(int(w.rows.sum()) for w in found.wells), sum(w.thickness_m for w in found.wells)
    body = [
        [each.well, "lacks a curve" if each.problem else f"{each.beds:,}", scene.length(each.thickness_m)]
        for each in sorted(found.wells, key=lambda each: -each.thickness_m)
        if each.beds or each.problem
    ]
    grid = dmc.Table(data={"head": ["Well", "Beds", "Thickness"], "body": body}, stickyHeader=True)
    return [
        html.B(f"Takes {samples:,} samples, {scene.length(thickness)}."),
        *map(note, _against_core(found, rocks)),
        html.Div(grid, className="table-scroll text-1", tabIndex=0) if body else None,
    ]
