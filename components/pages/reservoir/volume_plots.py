"""The crossplots on which the volumes' parameters are judged: neutron–density, Pickett, and logs against plugs."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from components.framework.plots import Figure, axis, blank
from components.pages.reservoir.parameters import edited_exception
from components.pages.reservoir.shared import Zoom, guide
from components.server.lab import Scene
from core.analysis.reservoir.plugs import well_plugs
from core.analysis.reservoir.volumes import facies_codes, well_volumes
from core.base.arrays import Bools, Floats
from core.drawing.screen.crossplot import Cloud, crossplot_figure
from core.drawing.style import ACCENT, INK, MUTED
from core.petrophysics.equations import water_resistivity
from core.petrophysics.volumes import Volumes, exception_rows, readings
from core.wells.resample import resample
from core.wells.runs import cells

PLOTS = {"neutron": "Neutron–density", "pickett": "Pickett", "plugs": "Plugs"}
CLEAN_BELOW = 0.3
LEAST_POROSITY = 0.02
SATURATIONS = (1, 0.5, 0.2)


@dataclass(frozen=True)
class Shown:
    """The well on show, and its `rows` in the study's zone, the tracks' zoom and any exception being edited."""

    scene: Scene
    depth_m: Floats
    logs: dict[str, Floats]
    volumes: Volumes
    rows: Bools

    def usual(self, values: Floats) -> float:
        """The median over these rows, or NaN."""
        known = values[self.rows & np.isfinite(values)]
        return float(np.median(known)) if len(known) else np.nan

    def parameter(self, key: str) -> float:
        return self.usual(self.volumes.used(key))

    def figure(self, kind: str, depth_m: Floats, x: Floats, y: Floats, overlay: list[Any], **axes: Any) -> Figure:
        scene = self.scene
        numbers = scene.engine.facies_log(scene.study, scene.well).numbers_at(depth_m)
        cloud, legend = Cloud(scene.well, depth_m, *cells(depth_m), x, y, numbers), scene.engine.legend(scene.study)
        drawn = crossplot_figure(cloud, legend, scene.unit, scene.per_metre, overlay, uirevision=kind, **axes)
        return drawn | {"layout": drawn["layout"] | {"dragmode": "pan"}}


def shown(scene: Scene, zoom: Zoom) -> Shown:
    well, zone = scene.engine.whole(scene.study, scene.well), scene.engine.zone(scene.study, scene.well)
    logs = well.logs
    rows = zone.holds(logs.depth_m) if zone else np.ones(len(logs.depth_m), dtype=bool)
    if local := edited_exception(scene):
        own = exception_rows(local, well, facies_codes(scene.engine, scene.study, scene.well, logs.depth_m))
        rows = rows & own if (rows & own).any() else own
    if zoom and zoom.get("view") == scene.well:
        rows &= (logs.depth_m >= zoom["top_m"]) & (logs.depth_m <= zoom["base_m"])
    return Shown(scene, logs.depth_m, readings(logs), well_volumes(scene.engine, scene.study, scene.well), rows)


def neutron_density(well: Shown) -> tuple[Figure, str]:
    if not {"neutron", "density"} <= well.logs.keys():
        return blank("This plot needs neutron and density logs. Choose another plot or well."), ""
    matrix = np.array([well.parameter("matrix_neutron"), well.parameter("matrix_density")])
    shale, fluid = (
        (well.parameter("shale_neutron"), well.parameter("shale_density")),
        (1, well.parameter("fluid_density")),
    )
    porosities = np.arange(5) / 10
    mixed = matrix + porosities[:, None] * (fluid - matrix)
    clean = guide(mixed[:, 0], mixed[:, 1], "", INK)
    marks = {"text": ["Matrix", *(f"{each:.0%}" for each in porosities[1:])], "textposition": "top left"}
    marked = {"mode": "lines+markers+text", "marker": {"color": INK, "size": 5}}
    overlay = [clean | marks | marked]
    overlay += (
        [guide([matrix[0], shale[0]], [matrix[1], shale[1]], "Shale", INK, "dash") | marked]
        if np.isfinite(shale).all()
        else []
    )
    axes = {"xaxis": axis("Neutron, v/v", range=[-0.17, 0.6]), "yaxis": axis("Density, g/cm³", range=[2.95, 1.85])}
    x, y = (well.logs[key][well.rows] for key in ("neutron", "density"))
    words = "Clean rock lies along the solid line, and gas above it. Click to put the shale point there."
    return well.figure("neutron", well.depth_m[well.rows], x, y, overlay, **axes), words


def clean_rock(well: Shown) -> Shown:
    """Only the rows that a Pickett plot can use."""
    porous = (well.volumes.porosity > LEAST_POROSITY) & ~(well.volumes.vsh >= CLEAN_BELOW)
    return replace(well, rows=well.rows & porous & (well.logs.get("deep", np.zeros(len(porous))) > 0))


def pickett(well: Shown) -> tuple[Figure, str]:
    well = clean_rock(well)
    if not well.rows.any():
        return blank(
            "A Pickett plot needs clean, porous rock with a deep resistivity. Zoom out, or choose another well."
        ), ""
    rt, porosity, (a, m, n) = well.logs["deep"][well.rows], well.volumes.porosity[well.rows], map(well.parameter, "amn")
    rw, ends = well.usual(well.volumes.rw), np.array([LEAST_POROSITY, 0.5])
    if np.isfinite(rw):
        overlay = [
            guide(a * rw / ends**m / sw**n, ends, f"Sw {sw:g}", ACCENT if sw == 1 else MUTED) for sw in SATURATIONS
        ]
        words = f"Rw is {rw:.3g} ohm·m here. Click to move the water line."
    else:
        guess = float(np.percentile(water_resistivity(rt, porosity, a, m), 10))
        overlay = [guide(a * guess / ends**m, ends, f"Rw {guess:.2g}?", MUTED, "dash")]
        words = (
            "Zoom the tracks to a water leg, and click its points to set Rw. The dashed line is only their low edge."
        )
    low, high = np.log10(np.percentile(rt, [0.2, 99.8]))
    axes = {
        "xaxis": axis("Deep resistivity, ohm·m", type="log", range=[low - 0.8, high + 0.4], dtick=1),
        "yaxis": axis("Porosity", type="log", range=[np.log10(LEAST_POROSITY), -0.2], minorloglabels="complete"),
    }
    drawn = well.figure(f"pickett {well.scene.well}", well.depth_m[well.rows], rt, porosity, overlay, **axes)
    return drawn, f"Rock with a shale volume under {CLEAN_BELOW}. {words}"


def against_plugs(well: Shown) -> tuple[Figure, str]:
    depth, measured, _ = well_plugs(well.scene.engine, well.scene.study, well.scene.well)
    effective, total = (
        resample(well.depth_m, np.where(well.rows, values, np.nan), depth)
        for values in (well.volumes.porosity, well.volumes.total_porosity)
    )
    if np.isfinite(effective + measured).sum() < 2:
        return blank("No plug with a porosity lies beside the log's in these depths. Zoom out, or add plugs."), ""

    def difference(title: str, log: Floats) -> str:
        errors = (log - measured)[np.isfinite(log + measured)]
        return (
            f"{title} differs by {errors.mean():+.3f} on average, with a scatter of {errors.std():.3f}."
            if len(errors)
            else ""
        )

    own = well.scene.study.pay.porosity
    axes = {
        "xaxis": axis("Plug porosity", range=[0, 0.42]),
        "yaxis": axis(own or "Effective porosity", range=[0, 0.42]),
    }
    drawn = well.figure("plugs", depth, measured, effective, [guide([0, 0.38], [0, 0.38], "1:1", INK)], **axes)
    words = difference(own or "the effective porosity", effective), difference("The total", total)
    return drawn, f"Against {np.isfinite(effective + measured).sum():,} plugs, {' '.join(words)}"
