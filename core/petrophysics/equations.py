"""The textbook equations of log analysis. Volumes are fractions, and resistivities are in ohm·m."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats

ARPS_C = 21.5
HALVINGS = 30


def between(reading: Floats, zero: float, one: float) -> Floats:
    """How far a reading lies from one end point to another: the gamma ray index, and density or Wyllie porosity.

    >>> between(np.array([2.32]), 2.65, 1.0).round(3).tolist()
    [0.2]
    """
    return (reading - zero) / (one - zero)


def larionov_tertiary(index: Floats) -> Floats:
    """Shale volume of young, unconsolidated rock from the gamma ray index."""
    return 0.083 * (2 ** (3.7 * index) - 1)


def larionov_older(index: Floats) -> Floats:
    """Shale volume of consolidated rock from the gamma ray index."""
    return 0.33 * (2 ** (2 * index) - 1)


def neutron_density_porosity(neutron: Floats, density: Floats) -> Floats:
    """The mean of two porosities or, where they cross over as in gas, their root mean square."""
    return np.where(neutron < density, np.sqrt((np.maximum(neutron, 0) ** 2 + density**2) / 2), (neutron + density) / 2)


def resistivity_at(resistivity: float, measured_c: float, wanted_c: Floats) -> Floats:
    """A brine's resistivity at another temperature, by Arps's equation.

    >>> resistivity_at(0.2, 25, np.array([71.5])).tolist()
    [0.1]
    """
    return resistivity * (measured_c + ARPS_C) / (wanted_c + ARPS_C)


@dataclass(frozen=True)
class Electrical:
    """The water's resistivity at formation temperature, and Archie's constants."""

    rw: Floats | float
    a: Floats | float = 1.0
    m: Floats | float = 2.0
    n: Floats | float = 2.0

    def wet_conductivity(self, porosity: Floats) -> Floats:
        """1/Ro: that of clean rock full of water."""
        return porosity**self.m / (self.a * self.rw)


def archie(rt: Floats, porosity: Floats, rock: Electrical) -> Floats:
    """Water saturation of clean rock, at most 1."""
    return np.maximum(rt * rock.wet_conductivity(porosity), 1) ** (-1 / rock.n)


def simandoux(rt: Floats, porosity: Floats, vsh: Floats, rsh: Floats | float, rock: Electrical) -> Floats:
    """The Sw, at most 1, for which 1/Rt = φ^m Sw^n / (a Rw) + Vsh Sw / Rsh. It is found by bisection, for any n."""
    sand, shale = rt * rock.wet_conductivity(porosity), rt * vsh / rsh
    found, charged = np.where(np.isnan(sand + shale), np.nan, 1.0), sand + shale > 1
    sand, shale, n = (each[charged] for each in np.broadcast_arrays(sand, shale, rock.n))
    sw = np.full(len(sand), 0.5)
    for halving in range(2, HALVINGS):
        sw += ((sand * sw**n + shale * sw < 1) - 0.5) * 2 ** (1 - halving)
    found[charged] = sw
    return found


def indonesia(rt: Floats, porosity: Floats, vsh: Floats, rsh: Floats | float, rock: Electrical) -> Floats:
    """Water saturation of shaly sand by Poupon and Leveaux's equation, at most 1."""
    root = vsh ** (1 - vsh / 2) / np.sqrt(rsh) + np.sqrt(rock.wet_conductivity(porosity))
    return np.maximum(rt * root**2, 1) ** (-1 / rock.n)


def water_resistivity(rt: Floats, porosity: Floats, a: float, m: float) -> Floats:
    """The Rw that would make clean rock with these readings full of water: the water line of a Pickett plot."""
    return rt * porosity**m / a
