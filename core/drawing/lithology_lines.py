"""What the density–neutron crossplot shows under its samples, on screen and on paper."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.drawing.clouds import facies_limits
from core.wells.lookup import ABOVE_LIMESTONE, curve_of_family
from core.wells.well import CurveSet

GRAIN_DENSITY = {"sandstone": 2.65, "limestone": 2.71, "dolomite": 2.87}
MINERALS = {"anhydrite": (-0.01, 2.98), "halite": (-0.02, 2.04)}
POROSITIES = np.linspace(0, 0.4, 5)
USUAL_LIMITS = np.array([(-0.06, 0.7), (1.4, 3.05)])
MARGINS = np.array([(-0.02, 0.02), (-0.05, 0.05)])
DENSITY_TITLE = "Density (g/cm³)"
NO_CURVES = "This crossplot needs a well with both density and neutron porosity."


@dataclass(frozen=True)
class Guide:
    """A rock at each of `POROSITIES`, with water in its pores; or a mineral, as one point.

    Its name stands at the last point, and `anchor` is the side of the name that touches it.
    """

    name: str
    neutron: Floats
    density: Floats
    anchor: str = "left"


def neutron_and_density(logs: CurveSet) -> tuple[Floats, Floats]:
    """A well's two curves; NaN where it lacks one."""
    curves = curve_of_family(logs, "neutron"), curve_of_family(logs, "density")
    neutron, density = (curve.values if curve else np.full(len(logs.depth_m), np.nan) for curve in curves)
    return neutron, density


def axis_ranges(points: Floats, numbers: Ints) -> tuple[list[float], list[float]]:
    """The usual ranges of neutron and, downwards, density, widened to hold a facies such as coal."""
    neutron, density = (facies_limits(points, numbers, USUAL_LIMITS - MARGINS) + MARGINS).tolist()
    return neutron, density[::-1]


def guides_for(logs: CurveSet) -> tuple[str, list[Guide]]:
    """The neutron axis' title and the guides, for the matrix in which this well's neutron log is scaled."""
    neutron = curve_of_family(logs, "neutron")
    matrix = neutron.matrix if neutron and neutron.matrix else "limestone"
    shift = ABOVE_LIMESTONE.get(matrix, 0.0)
    rocks = [
        Guide(
            rock,
            POROSITIES + shift - ABOVE_LIMESTONE.get(rock, 0.0),
            grain - (grain - 1) * POROSITIES,
            "right" if rock == "sandstone" else "left",
        )
        for rock, grain in GRAIN_DENSITY.items()
    ]
    minerals = [Guide(name, np.array([x + shift]), np.array([y])) for name, (x, y) in MINERALS.items()]
    return f"Neutron (v/v); lines for {matrix} units", [*rocks, *minerals]
