"""Columns that tell rock type apart from burial and from the logging tool.

Density, neutron and sonic all follow compaction, so on their own they cut a shale into depth slices. Their
differences follow the minerals, and so does gamma ray once it is read against the shale line.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.base.arrays import Bools, Floats
from core.petrophysics.rock.catalogue import ROCKS
from core.petrophysics.rock.kinds import RARE
from core.prepare.recipe.positions import position_of
from core.prepare.recipe.sampling import TRAITS, Sampled
from core.prepare.recipe.selection import FeatureCurve
from core.prepare.recipe.settings import FeatureSettings
from core.prepare.recipe.shale_line import Shale, shale_lines, usual_shale

# Water-filled sandstone: g/cm³, and µs/ft for Wyllie's time average.
MATRIX_DENSITY, FLUID_DENSITY = 2.65, 1.0
MATRIX_SLOWNESS, FLUID_SLOWNESS = 55.5, 189.0

MIXED_SHARES = (0.07, 0.14)
"""Over these shares of rock that is neither sand nor shale, gamma ray gives up its lead."""

NOT_CLASTIC = ("limestone", "dolomite", "anhydrite", "halite", "crystalline")
COMMON_ROCKS, COMMON_WEIGHT = ("sandstone", "carbonate"), 1.2
"""Where the rocks are mixed, the chance of each of these is a column, so that clean rocks do not share a facies."""
FEWEST_TO_MARK = 3
"""The rock is read from all the logs, so a user who clusters fewer curves than this gets no columns from it."""
LEAST_RARE_M = 1.5
MOST_RARE_SHARE = 0.03
"""A rock that is commoner than this is sure of a facies unaided."""
RARE_WEIGHT = 0.68
"""Enough for a marked rock to take a facies once there are about six, and not when there are three."""


@dataclass(frozen=True)
class Contrasts:
    """The positions of the sampled columns that contrasts can come from, and which are made.

    Gamma ray is read against the shale line if there is a `shale`; `separations` adds the two differences. Each of
    `rare_rocks` adds a column that marks it, which counts as made of the columns `marked_from`. So do the
    `COMMON_ROCKS`, if they have a `common_weight`.
    """

    gamma: int | None = None
    neutron_density: tuple[int, int] | None = None
    density_sonic: tuple[int, int] | None = None
    separations: bool = False
    shale: Shale | None = None
    marked_from: tuple[int, ...] = ()
    rare_rocks: tuple[str, ...] = ()
    common_weight: float = 0.0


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
    deep = position_of(columns, "deep", "medium", "shallow")
    return Contrasts(
        position_of(columns, "gamma", "gamma_kt"),
        None if density is None or neutron is None else (neutron, density),
        None if density is None or sonic is None else (density, sonic),
        marked_from=()
        if density is None or len(columns) < FEWEST_TO_MARK
        else tuple(at for at in (density, neutron, sonic, deep) if at is not None),
    )


def _density_porosity(density: Floats) -> Floats:
    return (MATRIX_DENSITY - density) / (MATRIX_DENSITY - FLUID_DENSITY)


def _separation(well: Sampled, pair: tuple[int, int] | None) -> Floats:
    if pair is None:
        return np.full(len(well.depth_m), np.nan)
    return well.values[:, pair[0]] - _density_porosity(well.values[:, pair[1]])


def _metres(wells: list[Sampled], found: Callable[[Sampled], Bools | bool]) -> float:
    """The length of the fitted rows in which something is found."""
    return sum(float((well.base_m - well.top_m)[well.complete_in_zone & found(well)].sum()) for well in wells)


def rare_metres(wells: list[Sampled]) -> dict[str, float]:
    """How much of each of the `RARE` rocks the fitted rows hold."""

    def holds(at: int, well: Sampled) -> Bools | bool:
        return well.rare is not None and well.rare[:, at] == 1

    return {rock: _metres(wells, partial(holds, at)) for at, rock in enumerate(RARE)}


def _is_not_clastic(well: Sampled) -> Bools | bool:
    return well.rock is not None and np.isin(well.rock, [ROCKS.index(each) for each in NOT_CLASTIC])


def fit_contrasts(wells: list[Sampled], columns: tuple[FeatureCurve, ...], settings: FeatureSettings) -> Contrasts:
    """The contrasts that the settings ask for, with the fitted wells' usual shale."""
    found = replace(possible_contrasts(columns), separations=settings.separations)
    whole_m = _metres(wells, lambda _: True)
    if found.marked_from and settings.rare_rocks:
        rare = (
            rock for rock, metres in rare_metres(wells).items() if LEAST_RARE_M <= metres <= MOST_RARE_SHARE * whole_m
        )
        found = replace(found, rare_rocks=tuple(rare))
    mixed = (
        float(np.interp(_metres(wells, _is_not_clastic) / (whole_m or 1), MIXED_SHARES, (0, 1)))
        if settings.mixed_rocks
        else 0.0
    )
    if found.marked_from:
        found = replace(found, common_weight=COMMON_WEIGHT * mixed)
    if found.gamma is None or not settings.shale_line:
        return replace(found, gamma=None)
    curves = [(well.depth_m, well.values[:, found.gamma], _separation(well, found.neutron_density)) for well in wells]
    shale = usual_shale(curves)
    if shale is None:
        return replace(found, gamma=None)
    return replace(found, shale=replace(shale, mixed=mixed if found.neutron_density else 0.0))


def describe(contrasts: Contrasts, columns: tuple[FeatureCurve, ...]) -> list[Contrast]:
    """The derived columns, in the order of `derive`."""
    made = []
    if contrasts.gamma is not None and contrasts.shale:
        name, weight = f"{columns[contrasts.gamma].name}/shale", 2 - contrasts.shale.mixed
        made.append(Contrast(name, (contrasts.gamma,), weight, least_spread=0.15))
    for pair in (contrasts.neutron_density, contrasts.density_sonic):
        if pair and contrasts.separations:
            made.append(Contrast(f"{columns[pair[0]].name}-{columns[pair[1]].name}", pair, weight=1, least_spread=0.05))
    if contrasts.common_weight:
        made += [Contrast(f"{rock}-like", contrasts.marked_from, contrasts.common_weight, 0.3) for rock in COMMON_ROCKS]
    return made + [Contrast(f"{rock}-like", contrasts.marked_from, RARE_WEIGHT, 0.025) for rock in contrasts.rare_rocks]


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
    if contrasts.common_weight:
        traits = np.zeros((len(well.depth_m), len(TRAITS))) if well.traits is None else np.nan_to_num(well.traits)
        derived += [traits[:, TRAITS.index(rock)] for rock in COMMON_ROCKS]
    marks = np.zeros((len(well.depth_m), len(RARE))) if well.rare is None else well.rare
    return derived + [marks[:, RARE.index(rock)] for rock in contrasts.rare_rocks]
