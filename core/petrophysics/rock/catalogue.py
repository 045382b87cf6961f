"""What is known of rocks before any well is seen. It is plain data, so that a saved model holds its own copy."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

import msgspec

RockName = Literal[
    "sandstone", "mudstone", "marl", "limestone", "dolomite", "anhydrite", "halite", "coal", "crystalline"
]
ROCKS: tuple[RockName, ...] = get_args(RockName)
PoreFluid = Literal["water", "oil", "gas"]
Component = Literal["quartz", "clay", "calcite", "dolomite", "anhydrite", "halite", "coal", "water", "oil", "gas"]
COMPONENTS: tuple[Component, ...] = get_args(Component)
SOLIDS = 7
"""So many of the `COMPONENTS` come before the fluids."""
LOGS = ("gamma", "density", "neutron", "sonic", "deep", "photoelectric", "shear")
Range = tuple[float, float]


class EndPoint(msgspec.Struct, frozen=True):
    """The logs of one pure component, in gAPI, g/cm³, v/v on a limestone scale, µs/ft and b/e."""

    gamma: float
    density: float
    neutron: float
    sonic: float
    photoelectric: float


class Mixture(msgspec.Struct, frozen=True):
    """One variety of a rock. Each range is drawn from evenly.

    Attributes
    ----------
    odds
        How common it is, beside the others.
    shale, shale_porosity
        The share of the bulk that is shale, and that shale's bound water.
    porosity, grains
        Of the rest: its pores, and the share of each mineral in its solids. The first mineral makes up the balance.
    softness
        How much slower it is than Wyllie's time average, in µs/ft for each unit of total porosity squared.
    radioactivity, heavier
        A factor on its gamma ray, and g/cm³ to add to its density, for minerals that have no end point.
    resistivity
        The log10 of its resistivity, if its pores do not decide that.
    sonic_noise
        A factor on the error of the sonic, which is small in rock with no pores.
    washed
        The hole has caved, so the pad tools read partly mud.
    """

    rock: RockName
    odds: float
    grains: dict[Component, Range]
    porosity: Range = (0.0, 0.0)
    shale: Range = (0.0, 0.0)
    shale_porosity: Range = (0.05, 0.2)
    fluid: PoreFluid = "water"
    softness: Range = (0.0, 0.0)
    radioactivity: Range = (1.0, 1.0)
    heavier: Range = (0.0, 0.0)
    resistivity: Range | None = None
    sonic_noise: float = 1.0
    washed: bool = False


class Drift(msgspec.Struct, frozen=True):
    """Something that differs between wells and moves slowly along one. Its unit is that of `responses`.

    Attributes
    ----------
    spread, length_m
        Its standard deviation among all wells, and the length of hole over which it changes.
    scatter
        Its standard deviation from bed to bed, about the level of the place.
    shared
        How far it is alike in a study's wells, from 0 to 1.
    """

    spread: float
    length_m: float
    scatter: float
    shared: float = 0.0


class Catalogue(msgspec.Struct, frozen=True):
    """The rocks, and the numbers that weigh them. `catalogue.toml` explains each."""

    end_points: dict[Component, EndPoint]
    mixtures: tuple[Mixture, ...]
    drifts: dict[str, Drift]
    noise: dict[str, float]
    numbers: dict[str, float]


@cache
def standard_catalogue() -> Catalogue:
    """The catalogue that new studies use."""
    return msgspec.convert(tomllib.loads(files(__package__).joinpath("catalogue.toml").read_text("utf-8")), Catalogue)
