"""A seismic trace as a track, and the tracks that tie a well's facies to the seismic."""

from dataclasses import dataclass

import numpy as np

from core.analysis.seismic.synthetics import shown_synthetics
from core.base.arrays import Floats
from core.base.notes import FOOT_M
from core.drawing import geometry
from core.drawing.shapes import Area, Drawing, Heading, Shape, Stroke, Values
from core.drawing.style import ACCENT, INK, MUTED
from core.drawing.tracks.classes import Classes
from core.drawing.tracks.curves import Curves, Line
from core.drawing.tracks.standard import facies_track, fitted_scale, log_tracks
from core.drawing.tracks.track import Track, View
from core.engine.engine import Engine
from core.study.schema import Study
from core.vsp.sonic import p_slowness
from core.vsp.time_depth import corrected_slowness
from core.wells.lookup import curve_of_family

COPIES = (0.2, 0.4, 0.6, 0.8)
SWING = 0.19


@dataclass(frozen=True)
class Wiggles:
    """One trace drawn several times, with its peaks filled. `largest` is the amplitude that reaches the next copy."""

    title: str
    subtitle: str
    help: str
    depth_m: Floats
    values: Floats
    largest: float
    width: float = 2.0

    def depths(self) -> list[float]:
        known = self.depth_m[np.isfinite(self.values)]
        return [known[0], known[-1]] if len(known) else []

    def heading(self) -> Heading:
        return Heading(self.title, self.subtitle, self.help)

    def legend(self, top_m: float, base_m: float) -> None:
        return None

    def draw(self, view: View) -> Drawing:
        rows = view.rows(self.depth_m, [self.values], across_holes=True)
        swing = SWING * geometry.taken(self.values, rows) / self.largest
        swing, depth = geometry.with_crossings([swing], swing, geometry.taken(self.depth_m, rows))
        shapes: list[Shape] = []
        for middle in COPIES:
            peaks = geometry.between(middle + 0 * swing, middle + np.maximum(swing, 0), depth)
            shapes += [Area(f"{self.title} peaks", *peaks, INK), Stroke(self.title, middle + swing, depth, INK, 0.7)]
        return Drawing(shapes, [Values(self.title, "", INK, self.depth_m, self.values)])


def _sonic_track(engine: Engine, study: Study, name: str) -> list[Track]:
    well, vsp = engine.whole(study, name), engine.vsp(study, name)
    logged, corrected = p_slowness(well.logs), corrected_slowness(well, vsp, study.vsp.window_m) if vsp else None
    if logged is None or corrected is None:
        return []
    pens = {"Sonic": (1e6 * FOOT_M * logged, MUTED), "Corrected": (1e6 * FOOT_M * corrected, ACCENT)}
    fitted = fitted_scale(*(values for values, _ in pens.values()))
    scale = fitted.model_copy(update={"left": fitted.right, "right": fitted.left})
    return [Curves(tuple(Line(label, "µs/ft", well.logs.depth_m, v, scale, pen) for label, (v, pen) in pens.items()))]


def tie_tracks(engine: Engine, study: Study, name: str) -> tuple[Track, ...]:
    """Sonic and density, the facies, the beds that are resolved, and the two seismograms at one gain."""
    found, logs = shown_synthetics(engine, study, name), engine.whole(study, name).logs
    density, beds = curve_of_family(logs, "density"), found.beds
    largest = float(np.nanmax(np.abs(np.r_[found.of_logs, found.of_facies, 1e-6])))
    thick = beds.thickness_ms >= found.tuning_ms
    meaning = "Beds thicker than the tuning thickness, whose top and base are separate reflections."
    resolved = beds.top_m[thick], beds.base_m[thick], np.zeros(thick.sum(), dtype=int)
    polarity = "A filled peak is a rise in impedance."
    wavelet = f"Ricker, {study.display.wavelet_hz:g} Hz"
    match = "" if np.isnan(found.correlation) else f"correlation {found.correlation:.2f}"
    return (
        *_sonic_track(engine, study, name),
        *log_tracks([logs], [density.mnemonic] if density else [], study.display.scales),
        Wiggles(
            "From the logs",
            wavelet,
            f"From every sample of sonic and density. {polarity}",
            found.depth_m,
            found.of_logs,
            largest,
        ),
        facies_track(engine.facies_log(study, name), engine.legend(study), "Facies", strong=True),
        Wiggles(
            "From the facies",
            match,
            f"From one sonic and density for each bed of facies. {polarity}",
            found.depth_m,
            found.of_facies,
            largest,
        ),
        Classes("Resolved", *resolved, ("thicker than tuning",), (MUTED,), help=meaning, width=0.8),
    )
