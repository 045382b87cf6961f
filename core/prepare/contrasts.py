"""Columns that tell rock type apart from burial and from the logging tool.

Density, neutron and sonic all follow compaction, so on their own they cut a shale into depth slices. Their
differences follow the minerals, and so does gamma ray once it is read against the shale line.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.prepare.sampling import Sampled
from core.prepare.selection import Column
from core.prepare.settings import FeatureSettings
from core.prepare.shale_line import Shale, shale_lines, usual_shale
from core.wells.families import FAMILIES

# Water-filled sandstone: g/cm³, and µs/ft for Wyllie's time average.
MATRIX_DENSITY, FLUID_DENSITY = 2.65, 1.0
MATRIX_SLOWNESS, FLUID_SLOWNESS = 55.5, 189.0


@dataclass(frozen=True)
class Contrasts:
    """The positions of the sampled columns that the contrasts come from. A contrast that is not made has None."""

    gamma: int | None = None
    neutron_density: tuple[int, int] | None = None
    density_sonic: tuple[int, int] | None = None
    shale: Shale | None = None


@dataclass(frozen=True)
class Contrast:
    """A derived column. It is never scaled by less than `least_spread`, so that uniform rock's noise stays small."""

    name: str
    sources: tuple[int, ...]
    weight: float
    least_spread: float


def _position(columns: tuple[Column, ...], *families: str) -> int | None:
    """The first column of the first of these families that is in its family's unit. Any unit serves for a ratio."""
    for key in families:
        for index, column in enumerate(columns):
            if column.family == key and (key.startswith("gamma") or column.unit == FAMILIES[key].unit):
                return index
    return None


def possible_contrasts(columns: tuple[Column, ...]) -> Contrasts:
    """The contrasts that these columns allow, before anything is learned."""
    density, neutron, sonic = (_position(columns, family) for family in ("density", "neutron", "sonic"))
    return Contrasts(
        _position(columns, "gamma", "gamma_kt"),
        None if density is None or neutron is None else (neutron, density),
        None if density is None or sonic is None else (density, sonic),
    )


def _density_porosity(density: Floats) -> Floats:
    return (MATRIX_DENSITY - density) / (MATRIX_DENSITY - FLUID_DENSITY)


def _separation(well: Sampled, pair: tuple[int, int] | None) -> Floats:
    if pair is None:
        return np.full(len(well.depth_m), np.nan)
    return well.values[:, pair[0]] - _density_porosity(well.values[:, pair[1]])


def fit_contrasts(wells: list[Sampled], columns: tuple[Column, ...], settings: FeatureSettings) -> Contrasts:
    """The contrasts that the settings ask for, with the fitted wells' usual shale."""
    possible = possible_contrasts(columns)
    pairs = (possible.neutron_density, possible.density_sonic) if settings.separations else (None, None)
    shale = None
    if settings.shale_line and possible.gamma is not None:
        shale = usual_shale(
            [(well.depth_m, well.values[:, possible.gamma], _separation(well, pairs[0])) for well in wells]
        )
    return Contrasts(possible.gamma if shale else None, *pairs, shale)


def describe(contrasts: Contrasts, columns: tuple[Column, ...]) -> list[Contrast]:
    """The derived columns, in the order of `derive`."""
    made = []
    if contrasts.gamma is not None:
        made.append(Contrast(f"{columns[contrasts.gamma].name}/shale", (contrasts.gamma,), 2.0, 0.15))
    for pair in (contrasts.neutron_density, contrasts.density_sonic):
        if pair is not None:
            made.append(Contrast(f"{columns[pair[0]].name}-{columns[pair[1]].name}", pair, 1.0, 0.05))
    return made


def derive(well: Sampled, contrasts: Contrasts) -> list[Floats]:
    """Gamma ray as a share of the shale line; neutron less density porosity; density less sonic porosity."""
    derived, separation = [], _separation(well, contrasts.neutron_density)
    if contrasts.gamma is not None and contrasts.shale is not None:
        gamma = well.values[:, contrasts.gamma]
        gamma_line, separation_line = shale_lines(well.depth_m, gamma, separation, contrasts.shale)
        derived.append(gamma / gamma_line)
        separation = separation - separation_line
    if contrasts.neutron_density is not None:
        derived.append(separation)
    if contrasts.density_sonic is not None:
        density, slowness = well.values[:, contrasts.density_sonic].T
        derived.append(_density_porosity(density) - (slowness - MATRIX_SLOWNESS) / (FLUID_SLOWNESS - MATRIX_SLOWNESS))
    return derived
