"""Tracks of the rock and fluid that the logs read as, and of how well that reading explains them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from core.base.arrays import Floats, Ints
from core.drawing.shapes import Key, Keys
from core.drawing.style import INK, MARK
from core.drawing.tracks.classes import Classes
from core.drawing.tracks.curves import Curves, Line
from core.drawing.tracks.interpreted import HYDROCARBON, WATER
from core.drawing.tracks.reservoir import FRACTION, UNLIKE, flag_track
from core.drawing.tracks.stack import Stack
from core.drawing.tracks.standard import line_of
from core.facies.beds import find_beds
from core.facies.rock_colours import kind_colour
from core.petrophysics.rock.catalogue import LOGS, ROCKS
from core.petrophysics.rock.kinds import pattern_of, title_of
from core.petrophysics.rock.reading import FLUID_NAMES, VOLUME_NAMES, RockReading
from core.study.schema import Scale
from core.wells.families import FAMILIES
from core.wells.lookup import curve_of_family
from core.wells.runs import cells
from core.wells.well import Curve, CurveSet

OIL, EITHER = "#2f9e44", "#f08c00"
FLUID_COLOURS = (WATER, OIL, HYDROCARBON, EITHER)
VOLUME_COLOURS = (
    *map(kind_colour, ("sand", "shale", "limestone", "dolomite", "anhydrite", "salt", "coal")),
    "#e7f5ff",
    EITHER,
)


def _beds(depth_m: Floats, codes: Ints) -> tuple[Floats, Floats, Ints]:
    """The top, base and code of each run of one code. Code −1 makes none."""
    beds = find_beds(*cells(depth_m), codes + 1)
    return beds.top_m, beds.base_m, beds.number.astype(int) - 1


def rock_track(reading: RockReading) -> Classes:
    """The named rock, drawn as lithology."""
    patterns = tuple(map(pattern_of, ROCKS))
    meaning = "The rock that the logs read as, with no help from core. It is blank where they do not tell."
    style = tuple(map(title_of, ROCKS)), tuple(map(kind_colour, patterns)), patterns
    return Classes("Rock", *_beds(reading.depth_m, reading.rock), *style, subtitle="from logs", help=meaning)


class Fluids(Classes):
    """It has a key of its own, to those fluids that are in view."""

    def legend(self, top_m: float, base_m: float) -> Keys | None:
        shown = np.unique(self.codes[(self.base_m > top_m) & (self.top_m < base_m)])
        keys = tuple(Key(self.names[each], self.colours[each]) for each in shown)
        return Keys("flags", self.title, keys) if keys else None


def fluid_track(reading: RockReading, fluid: Ints) -> Classes:
    """The fluid in reservoir rock, as places in `FLUID_NAMES`."""
    meaning = "Water is blue, oil green and gas red. Orange is hydrocarbon that could be either."
    beds = _beds(reading.depth_m, np.where(reading.reservoir, fluid, -1))
    return Fluids("Fluid", *beds, tuple(map(str.capitalize, FLUID_NAMES)), FLUID_COLOURS, help=meaning, width=0.55)


def minerals_track(reading: RockReading) -> Stack:
    """The volumes of the minerals and fluids that the well has much of anywhere."""
    volumes = reading.bulk_volumes()
    held = np.flatnonzero((volumes > 0.02).any(axis=1)) if np.isfinite(volumes).any() else np.arange(len(volumes))
    names, colours = tuple(VOLUME_NAMES[at].capitalize() for at in held), tuple(VOLUME_COLOURS[at] for at in held)
    meaning = "Shares of the rock. Quartz is yellow, clay grey, calcite blue, water pale and hydrocarbon orange."
    return Stack("Volumes", reading.depth_m, volumes[held].T, names, colours, "from logs", meaning, width=2)


def fit_tracks(logs: CurveSet, measured: Floats, rebuilt: Floats, scales: Mapping[str, Scale]) -> list[Curves]:
    """Each of the `LOGS` that the well has, under what the volumes would read. Both have shape (logs, depths)."""
    tracks = []
    for key, own, modelled in zip(LOGS, measured, rebuilt, strict=True):
        if np.isfinite(own).any():
            name = curve.mnemonic if (curve := curve_of_family(logs, key)) else key.capitalize()
            line = line_of(logs, Curve(name, FAMILIES[key].unit, own), scales)
            model = replace(
                line,
                label="Model",
                values=np.where(np.isnan(own), np.nan, modelled),
                colour=MARK if key == "deep" else INK,
            )
            tracks.append(Curves((line, replace(model, shaded=False, thickness=0.8)), width=1.6))
    return tracks


def trust_tracks(reading: RockReading) -> list[Curves | Classes]:
    """The misfit and the named rock's probability, and the bad hole."""
    lines = (
        Line("Misfit", "", reading.depth_m, reading.misfit, Scale(left=0, right=5), INK),
        Line("Probability", "", reading.depth_m, reading.probability, FRACTION, OIL, thickness=0.7),
    )
    meaning = "Orange is bad hole: density reads the mud there, and gives no porosity."
    return [Curves(lines, width=1.5), flag_track("Hole", reading.depth_m, 1.0 * reading.bad_hole, UNLIKE, meaning)]
