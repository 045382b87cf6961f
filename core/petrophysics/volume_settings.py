"""The study's `[prepare.volumes]` table: the parameters of shale volume, porosity and saturation."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from core.base.settings import Section
from core.wells.lookup import ABOVE_LIMESTONE
from core.wells.names import same_well

ShaleMethod = Literal["model", "combined", "linear", "larionov_tertiary", "larionov_older", "neutron_density", "least"]
PorosityMethod = Literal["model", "density", "neutron_density", "sonic"]
SaturationMethod = Literal["archie", "simandoux", "indonesia"]
OwnCurve = Literal["vsh", "porosity", "sw"]
OWN_CURVES: tuple[OwnCurve, ...] = ("vsh", "porosity", "sw")

Gamma = Annotated[float, Field(ge=0, le=2000)]
Density = Annotated[float, Field(ge=0.01, le=5)]
Neutron = Annotated[float, Field(ge=-0.15, le=1)]
Slowness = Annotated[float, Field(ge=35, le=700)]
Resistivity = Annotated[float, Field(ge=0.001, le=1000)]
Exponent = Annotated[float, Field(ge=1, le=5)]
Celsius = Annotated[float, Field(ge=-5, le=350)]

CLASSICAL = {
    "shale_method": ("combined", {"clean_gr", "shale_gr", "clean_density", "clean_neutron", "shale_neutron"}),
    "porosity_method": ("density", {"matrix_density", "fluid_density", "shale_density"}),
}
"""For each method, the classical one that is meant by giving any of these parameters."""
DEFAULTS = {
    "saturation_method": "archie",
    "matrix_density": 2.65,
    "fluid_density": 1.0,
    "matrix_neutron": -ABOVE_LIMESTONE["sandstone"],
    "matrix_slowness": 55.5,
    "fluid_slowness": 189.0,
    "a": 1.0,
    "m": 2.0,
    "n": 2.0,
}
"""Quartz sandstone and fresh mud filtrate. The shale's readings are picked in each well, and Rw has no default."""

ORDERED = (
    ("clean_gr", "shale_gr", "the clean gamma ray ({:g}) must be less than the shale's ({:g})"),
    ("fluid_density", "matrix_density", "the fluid's density ({:g}) must be less than the matrix's ({:g})"),
    ("matrix_slowness", "fluid_slowness", "the matrix's slowness ({:g}) must be less than the fluid's ({:g})"),
)


class Parameters(Section):
    """What the templates need, in the units of prepared curves. One left out is picked, or takes its default."""

    shale_method: ShaleMethod | None = Field(None, title="Shale volume from")
    clean_gr: Gamma | None = Field(None, title="Clean GR")
    shale_gr: Gamma | None = Field(None, title="Shale GR")
    clean_density: Density | None = None
    clean_neutron: Neutron | None = None
    shale_density: Density | None = None
    shale_neutron: Neutron | None = None
    shale_slowness: Slowness | None = None
    shale_resistivity: Resistivity | None = None
    porosity_method: PorosityMethod | None = Field(None, title="Porosity from")
    matrix_density: Density | None = None
    fluid_density: Density | None = None
    matrix_neutron: Neutron | None = None
    matrix_slowness: Slowness | None = None
    fluid_slowness: Slowness | None = None
    saturation_method: SaturationMethod | None = Field(None, title="Saturation by")
    rw: Resistivity | None = Field(None, title="Rw")
    rw_temperature_c: Celsius | None = Field(None, title="Rw measured at")
    temperature_c: Celsius | None = Field(None, title="Formation temperature")
    surface_temperature_c: Celsius | None = Field(None, title="Surface temperature")
    ground_depth_m: float | None = Field(None, ge=-100, le=5000, title="Depth of the ground or sea bed")
    gradient_c_km: float | None = Field(None, ge=0, le=200, title="Temperature gradient")
    a: float | None = Field(None, ge=0.1, le=5, title="Tortuosity a")
    m: Exponent | None = Field(None, title="Cementation m")
    n: Exponent | None = Field(None, title="Saturation n")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        for lesser, greater, complaint in ORDERED:
            low, high = getattr(self, lesser), getattr(self, greater)
            if low is not None and high is not None and low >= high:
                raise ValueError(complaint.format(low, high))
        return self


class LocalParameters(Parameters):
    """Parameters that hold only in a well, a formation, a facies, or where several of those meet."""

    well: str | None = None
    formation: str | None = None
    facies: int | None = None

    def is_for(self, well: str) -> bool:
        return self.well is None or same_well(self.well, well)


class VolumeSettings(Parameters):
    """The parameters of the whole study, and exceptions to them, of which a later one wins."""

    local: tuple[LocalParameters, ...] = Field((), max_length=2000)


def given_values(parameters: Parameters) -> dict[str, Any]:
    """The parameters that have a value."""
    return parameters.model_dump(include=set(Parameters.model_fields), exclude_none=True)


def with_methods(given: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters with both methods named: the rock model, unless a parameter of a classical method is given."""
    implied = {method: usual if given.keys() & keys else "model" for method, (usual, keys) in CLASSICAL.items()}
    return implied | dict(given)


def overlaid(given: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """Some parameters under an exception's. Its Rw does not take the temperature of the Rw that it replaces."""
    return {key: value for key, value in given.items() if not (key == "rw_temperature_c" and "rw" in own)} | dict(own)


def well_exceptions(exceptions: Iterable[LocalParameters], well: str) -> dict[str, Any]:
    """The values of those exceptions that hold in the whole of this well."""
    whole = (each for each in exceptions if each.formation is None and each.facies is None)
    return reduce(overlaid, (given_values(each) for each in whole if each.is_for(well)), {})
