"""The logs that a mixture of minerals and fluids gives."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
import numpy as np

from core.base.arrays import Floats
from core.petrophysics.rock.catalogue import COMPONENTS, LOGS, SOLIDS, Catalogue

GAMMA, DENSITY, NEUTRON, SONIC, DEEP, PHOTOELECTRIC, SHEAR = range(len(LOGS))
QUARTZ, CLAY, CALCITE, DOLOMITE, ANHYDRITE, HALITE, COAL, WATER, OIL, GAS = range(len(COMPONENTS))
GAMMA_SHIFT = 12.0
"""Added to gamma ray before its logarithm is taken, so that counting noise in clean rock stays small."""
HIGHEST_OHM_M = 2000.0
"""Many tools read no higher."""
SPEED_TIMES_SLOWNESS = 304.8
"""km/s × µs/ft."""
_SHEAR_LINES = np.array(
    [(0.804, -0.856), (0.75, -0.87), (0.54, -0.06), (0.583, -0.078), (0.55, 0), (0.57, 0), (0.48, 0)]
)
"""Vs against Vp in km/s for each solid, when wet: Greenberg and Castagna's lines, and ratios for the rest."""


@dataclass(frozen=True)
class Mixed:
    """Some rock, sample by sample.

    Attributes
    ----------
    volumes
        The bulk share of each of `COMPONENTS` near the hole, shape (components, samples).
    shale, porosity, saturation
        Shale volume, effective porosity, and its share of water beyond the invaded zone.
    softness
        As in `Mixture`.
    """

    volumes: Floats
    shale: Floats
    porosity: Floats
    saturation: Floats
    softness: Floats


def to_model_scale(logs: Floats) -> Floats:
    """The `LOGS`, shape (logs, samples), on scales where errors add and are about normal. What has none is NaN."""
    scaled = np.array(logs, dtype=float)
    scaled[GAMMA] += GAMMA_SHIFT
    scaled[DEEP] = np.minimum(scaled[DEEP], HIGHEST_OHM_M)
    for row, logarithm in ((GAMMA, np.log), (SONIC, np.log), (SHEAR, np.log), (DEEP, np.log10)):
        scaled[row] = logarithm(np.where(scaled[row] > 0, scaled[row], np.nan))
    return scaled


def from_model_scale(scaled: Floats) -> Floats:
    """The inverse of `to_model_scale`."""
    logs = np.array(scaled, dtype=float)
    logs[[GAMMA, SONIC, SHEAR]] = np.exp(logs[[GAMMA, SONIC, SHEAR]])
    logs[GAMMA] -= GAMMA_SHIFT
    logs[DEEP] = 10 ** logs[DEEP]
    return logs


def log_responses(rock: Mixed, drift: Mapping[str, Floats], catalogue: Catalogue) -> Floats:
    """The `LOGS` of some rock on the model's scale, shape (logs, samples).

    Parameters
    ----------
    drift
        Each of the catalogue's drifts at each sample. Those of gamma ray are natural logarithms of a
        factor, those of resistivity are decades, and the others are in the unit of what they move.
    """
    volumes, numbers = rock.volumes, catalogue.numbers
    gamma, density, neutron, slowness, photoelectric = np.array(
        [msgspec.structs.astuple(catalogue.end_points[name]) for name in COMPONENTS]
    ).T
    pores = volumes[SOLIDS:].sum(axis=0)
    solids = volumes[:SOLIDS] / np.maximum(1 - pores, 1e-6)
    bulk = density @ volumes

    radiation = gamma[CALCITE:SOLIDS] @ solids[CALCITE:] + gamma[QUARTZ] * solids[QUARTZ] * np.exp(drift["sand_gamma"])
    radiation += gamma[CLAY] * solids[CLAY] * np.exp(drift["clay_gamma"])
    radiation += numbers["mud_gamma"] * np.exp(drift["mud_gamma"])

    # The sonic tool reads the flushed zone at grazing incidence, where the pores count as wet but for a trace of gas.
    wet = slowness[:SOLIDS] @ volumes[:SOLIDS] + slowness[WATER] * pores
    wet += (rock.softness + drift["softness"]) * pores**2
    slope, intercept = _SHEAR_LINES.T @ solids
    shear_speed = np.maximum(slope * SPEED_TIMES_SLOWNESS / wet + intercept, 0.3)

    bound = pores - rock.porosity
    in_pores = (rock.porosity * rock.saturation) ** 2 / (numbers["rw"] * 10 ** drift["rw"])
    in_shale = (numbers["shale_conductivity"] * rock.shale + numbers["bound_conductivity"] * bound) * rock.saturation

    return np.array(
        [
            np.log(radiation + GAMMA_SHIFT) + drift["gamma"],
            bulk + drift["density"],
            neutron @ volumes + volumes[CLAY] * drift["clay_neutron"] + drift["neutron"],
            np.log(wet + (slowness[OIL:] - slowness[WATER]) @ volumes[OIL:]),
            drift["resistivity"] - np.log10(in_pores + in_shale + 1 / HIGHEST_OHM_M),
            (photoelectric * density) @ volumes / bulk + drift["photoelectric"],
            np.log(SPEED_TIMES_SLOWNESS / shear_speed),
        ]
    )
