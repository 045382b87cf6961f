"""Tracks of the computed reservoir properties, with their parameters and the plugs drawn on them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.base.arrays import Floats
from core.drawing.shapes import Key, Keys
from core.drawing.style import INK, MARK, MUTED
from core.drawing.tracks.classes import Classes, spans_of
from core.drawing.tracks.curves import Curves, Line
from core.drawing.tracks.interpreted import HYDROCARBON
from core.drawing.tracks.standard import log_tracks
from core.petrophysics.pay_settings import PaySettings
from core.petrophysics.permeability_model import Estimate
from core.petrophysics.volumes import Volumes
from core.study.schema import Scale
from core.wells.lookup import curve_of_family
from core.wells.runs import cells
from core.wells.well import CurveSet

CLEAN, SHALE, PORES, WATER, FLOW = "#e8a600", "#5c6b5c", "#0c8599", "#1c7ed6", "#ae3ec9"
NET, UNKNOWN, UNLIKE, MARGIN = "#f2d14b", "#ced4da", "#ffa94d", "#d0a5dd"
PERMEABILITY = Scale(left=0.001, right=100_000, logarithmic=True)
FRACTION, POROSITY, SATURATION = Scale(left=0, right=1), Scale(left=0.45, right=0), Scale(left=1, right=0)
PARAMETER_LINES = {
    "gamma": (("clean_gr", "Clean", CLEAN), ("shale_gr", "Shale", SHALE)),
    "deep": (("shale_resistivity", "Shale", SHALE),),
}


def input_tracks(logs: CurveSet, volumes: Volumes, scales: Mapping[str, Scale]) -> list[Curves]:
    """Gamma ray with its clean and shale lines, density and neutron, and resistivity with the shale's."""
    tracks = []
    for keys in (("gamma",), ("density", "neutron"), ("deep",)):
        names = [curve.mnemonic for key in keys if (curve := curve_of_family(logs, key))]
        for track in log_tracks([logs], names, scales):
            log = track.lines[0]
            lines = [
                Line(label, log.unit, logs.depth_m, volumes.used(key), log.scale, colour, thickness=1.5)
                for key, label, colour in PARAMETER_LINES.get(keys[0], ())
                if np.isfinite(volumes.used(key)).any()
            ]
            tracks.append(replace(track, lines=(*track.lines, *lines)))
    return tracks


def volume_tracks(
    depth_m: Floats, volumes: Volumes, plugs: tuple[Floats, Floats], cut_offs: PaySettings | None = None
) -> list[Curves]:
    """Those of shale volume, porosity and saturation that are known. `plugs` are depths and porosities."""

    def track(key: str, scale: Scale, *curves: tuple[str, Floats, str], points: bool = False) -> list[Curves]:
        lines = [Line(label, "v/v", depth_m, values, scale, colour) for label, values, colour in curves]
        lines = [line for line in lines if np.isfinite(line.values).any()]
        if lines and points and np.isfinite(plugs[1]).any():
            lines.append(Line("Plugs", "v/v", *plugs, scale, MARK, markers=True))
        if lines and cut_offs and (cut_offs.by_cut_offs or key == "sw_below"):
            ends = depth_m[np.isfinite(lines[0].values)][[0, -1]]
            lines.append(Line("Cut-off", "v/v", ends, np.full(2, getattr(cut_offs, key)), scale, INK))
        return [Curves(tuple(lines))] if lines else []

    total = [] if cut_offs else [("Total", volumes.total_porosity, MUTED)]
    return [
        *track("vsh_below", FRACTION, ("Vsh", volumes.vsh, SHALE)),
        *track("porosity_above", POROSITY, *total, ("Porosity", volumes.porosity, PORES), points=True),
        *track("sw_below", SATURATION, ("Sw", volumes.sw, WATER)),
    ]


class Flags(Classes):
    """A flag's heading names its colour, so only the grey needs a key."""

    def legend(self, top_m: float, base_m: float) -> Keys | None:
        unknown = (self.codes == 1) & (self.base_m > top_m) & (self.top_m < base_m)
        return Keys("flags", "Net, pay", (Key("Unknown", UNKNOWN),)) if unknown.any() else None


def flag_track(
    title: str, depth_m: Floats, flags: Floats, colour: str, meaning: str, *, unknown: bool = True
) -> Classes:
    """The depths at which a flag is 1 and, in grey, those at which it is not known."""
    top, base = cells(depth_m)
    parts = [spans_of(top, base, flags == 1), spans_of(top, base, np.isnan(flags) & unknown)]
    tops, bases = (np.concatenate([getattr(each, end) for each in parts]) for end in ("top_m", "base_m"))
    codes, order = np.repeat([0, 1], [len(each.top_m) for each in parts]), np.argsort(tops)
    names, colours = (title, "Unknown"), (colour, UNKNOWN)
    return Flags(title, tops[order], bases[order], codes[order], names, colours, help=meaning, width=0.8)


def pay_tracks(depth_m: Floats, net: Floats, pay: Floats) -> list[Classes]:
    grey = "Grey rock lacks a value that this needs."
    tracks = [flag_track("Net", depth_m, net, NET, f"Net reservoir is yellow. {grey}")]
    if np.isfinite(pay).any():
        tracks.append(flag_track("Pay", depth_m, pay, HYDROCARBON, f"Pay is red. {grey}"))
    return tracks


def permeability_tracks(depth_m: Floats, k: Estimate, plugs: tuple[Floats, Floats]) -> list[Curves | Classes]:
    """The log between its P10 and P90, with the plugs, and where it extrapolates."""
    parts = (("P10", k.p10, MARGIN, 0.7), ("P90", k.p90, MARGIN, 0.7), ("k", k.value, FLOW, 1.3))
    lines = [
        Line(label, "mD", depth_m, np.maximum(values, PERMEABILITY.left), PERMEABILITY, colour, thickness=pen)
        for label, values, colour, pen in parts
        if np.isfinite(values).any()
    ]
    lines += [Line("Plugs", "mD", *plugs, PERMEABILITY, MARK, markers=True)] if (plugs[1] > 0).any() else []
    meaning = "Orange rock is unlike any that was plugged, so its permeability is extrapolated."
    marks = flag_track("Extrap.", depth_m, k.extrapolated, UNLIKE, meaning, unknown=False)
    return [
        *([Curves(tuple(lines), width=4)] if lines else []),
        *([marks] if np.isfinite(k.extrapolated).any() else []),
    ]
