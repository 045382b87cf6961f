"""Columns that tell rock type apart from burial and from the logging tool.

Density, neutron and sonic all follow compaction, so on their own they cut a shale into depth slices. Their
differences follow the minerals, and so does gamma ray once it is read against the shale line.
"""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Bools, Floats
from core.prepare.recipe.positions import position_of
from core.prepare.recipe.rare_rocks import Tools, marked, rare_rocks, tools_among
from core.prepare.recipe.sampling import Sampled
from core.prepare.recipe.selection import FeatureCurve
from core.prepare.recipe.settings import FeatureSettings
from core.prepare.recipe.shale_line import Shale, shale_lines, usual_shale

# Water-filled sandstone: g/cm³, and µs/ft for Wyllie's time average.
MATRIX_DENSITY, FLUID_DENSITY = 2.65, 1.0
MATRIX_SLOWNESS, FLUID_SLOWNESS = 55.5, 189.0

MIXED_SHARES = (0.07, 0.14)
"""Over these shares of rock that is neither sand nor shale, gamma ray gives up its lead."""

MUD_SEPARATION, MUD_NEUTRON = 0.15, 0.2
"""Anhydrite, tight dolomite and basement separate as widely as mud, but hold little water."""

RARE_WEIGHT = 0.68
"""Enough for a marked rock to take a facies once there are about six, and not when there are three."""


@dataclass(frozen=True)
class Contrasts:
    """The positions of the sampled columns that contrasts can come from, and which are made.

    Gamma ray is read against the shale line if there is a `shale`; `separations` adds the two differences. Each of
    `rare_rocks` adds a column that marks it, from the `tools`.
    """

    gamma: int | None = None
    neutron_density: tuple[int, int] | None = None
    density_sonic: tuple[int, int] | None = None
    separations: bool = False
    shale: Shale | None = None
    tools: Tools | None = None
    rare_rocks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contrast:
    """A derived column. It is never scaled by less than `least_spread`, so that uniform rock's noise stays small."""

    name: str
    sources: tuple[int, ...]
    weight: float
    least_spread: float


def possible_contrasts(columns: tuple[FeatureCurve, ...]) -> Contrasts:
    """The contrasts that these columns allow, before anything is learned."""
    density, neutron, sonic = (position_of(columns, family) for family in ("density", "neutron", "sonic"))
    return Contrasts(
        position_of(columns, "gamma", "gamma_kt"),
        None if density is None or neutron is None else (neutron, density),
        None if density is None or sonic is None else (density, sonic),
        tools=tools_among(columns),
    )


def _density_porosity(density: Floats) -> Floats:
    return (MATRIX_DENSITY - density) / (MATRIX_DENSITY - FLUID_DENSITY)


def _separation(well: Sampled, pair: tuple[int, int] | None) -> Floats:
    if pair is None:
        return np.full(len(well.depth_m), np.nan)
    return well.values[:, pair[0]] - _density_porosity(well.values[:, pair[1]])


def plain_mud(well: Sampled, columns: tuple[FeatureCurve, ...]) -> Bools | None:
    """The rows in which neutron reads far over density porosity. None without both curves."""
    pair = possible_contrasts(columns).neutron_density
    return pair and (_separation(well, pair) > MUD_SEPARATION) & (well.values[:, pair[0]] > MUD_NEUTRON)


def _not_clastic(well: Sampled, pair: tuple[int, int], curves: tuple[Floats, Floats, Floats], shale: Shale) -> Bools:
    """Which fitted rows read as neither sand nor shale: they are tight, or clean and yet show a separation."""
    (neutron, density), (_, gamma, separation) = well.values[:, pair].T, curves
    clean = gamma < 0.45 * shale_lines(*curves, shale)[0]
    return (((density > 2.55) & (neutron < 0.15)) | (clean & (separation > 0.08)))[well.complete_in_zone()]


def fit_contrasts(wells: list[Sampled], columns: tuple[FeatureCurve, ...], settings: FeatureSettings) -> Contrasts:
    """The contrasts that the settings ask for, with the fitted wells' usual shale."""
    found = replace(possible_contrasts(columns), separations=settings.separations)
    if found.tools and settings.rare_rocks:
        found = replace(found, rare_rocks=rare_rocks(wells, found.tools))
    if found.gamma is None or not settings.shale_line:
        return replace(found, gamma=None)
    curves = [(well.depth_m, well.values[:, found.gamma], _separation(well, found.neutron_density)) for well in wells]
    shale = usual_shale(curves)
    if shale is None:
        return replace(found, gamma=None)
    if found.neutron_density and settings.mixed_rocks:
        pair = found.neutron_density
        other = [_not_clastic(well, pair, each, shale) for well, each in zip(wells, curves, strict=True)]
        shale = replace(shale, mixed=float(np.interp(np.concatenate(other).mean(), MIXED_SHARES, (0, 1))))
    return replace(found, shale=shale)


def describe(contrasts: Contrasts, columns: tuple[FeatureCurve, ...]) -> list[Contrast]:
    """The derived columns, in the order of `derive`."""
    made = []
    if contrasts.gamma is not None and contrasts.shale:
        name, weight = f"{columns[contrasts.gamma].name}/shale", 2 - contrasts.shale.mixed
        made.append(Contrast(name, (contrasts.gamma,), weight, least_spread=0.15))
    for pair in (contrasts.neutron_density, contrasts.density_sonic):
        if pair and contrasts.separations:
            made.append(Contrast(f"{columns[pair[0]].name}-{columns[pair[1]].name}", pair, weight=1, least_spread=0.05))
    if contrasts.tools:
        sources = contrasts.tools.sources
        made += [Contrast(f"{rock}-like", sources, RARE_WEIGHT, 0.025) for rock in contrasts.rare_rocks]
    return made


def derive(well: Sampled, contrasts: Contrasts) -> list[Floats]:
    """Gamma ray as a share of the shale line; neutron less density porosity; density less sonic porosity; marks."""
    derived: list[Floats] = []
    separation = _separation(well, contrasts.neutron_density)
    if contrasts.gamma is not None and contrasts.shale:
        gamma = well.values[:, contrasts.gamma]
        gamma_line, separation_line = shale_lines(well.depth_m, gamma, separation, contrasts.shale)
        derived.append(gamma / gamma_line)
        separation = separation - separation_line
    if contrasts.neutron_density and contrasts.separations:
        derived.append(separation)
    if contrasts.density_sonic and contrasts.separations:
        density, slowness = well.values[:, contrasts.density_sonic].T
        derived.append(_density_porosity(density) - (slowness - MATRIX_SLOWNESS) / (FLUID_SLOWNESS - MATRIX_SLOWNESS))
    if contrasts.tools:
        derived += [marked(well, contrasts.tools, rock) for rock in contrasts.rare_rocks]
    return derived
