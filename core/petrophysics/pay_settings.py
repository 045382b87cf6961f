"""The study's `[permeability]` and `[pay]` tables."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from core.base.settings import Section
from core.petrophysics.permeability_model import PermeabilityMethod
from core.petrophysics.volume_settings import OWN_CURVES, OwnCurve


def _fraction(value: float) -> float:
    if not 0 <= value <= 1:
        hint = f" For {value:g}%, write {value / 100:g}." if 1 < value <= 100 else ""
        raise ValueError(f"a cut-off is a fraction from 0 to 1.{hint}")
    return value


CutOff = Annotated[float, AfterValidator(_fraction)]
CurveName = Annotated[str, Field(min_length=1, max_length=200)]


class _Defaulted(Section):
    """A table that every study has. Clearing it gives its defaults."""

    @model_validator(mode="before")
    @classmethod
    def _cleared(cls, data: Any) -> Any:
        return {} if data is None else data


class PermeabilitySettings(_Defaulted):
    """How permeability is predicted from the fitted wells' plugs. `curve` is the user's own log, in its place."""

    method: Literal["auto"] | PermeabilityMethod = Field("auto", title="Permeability from")
    plugs: CurveName | None = Field(None, title="Plug measurement")
    curve: CurveName | None = Field(None, title="Own permeability curve")


class Uncertainty(Section):
    """How far each value may be wrong: one chance in ten that it is further off on either side.

    Rw is multiplied or divided by 1 + `rw_percent` / 100. The other errors are added, in the unit of their value.
    """

    vsh: float = Field(0.05, ge=0, le=0.5, title="Shale volume")
    porosity: float = Field(0.02, ge=0, le=0.2, title="Porosity")
    rw_percent: float = Field(25.0, ge=0, le=900, title="Rw")
    m: float = Field(0.15, ge=0, le=1, title="Cementation m")
    n: float = Field(0.2, ge=0, le=1, title="Saturation n")
    porosity_above: float = Field(0.02, ge=0, le=0.2, title="Porosity cut-off")
    vsh_below: float = Field(0.05, ge=0, le=0.5, title="Shale cut-off")
    sw_below: float = Field(0.05, ge=0, le=0.5, title="Sw cut-off")
    draws: int = Field(300, ge=50, le=5000, title="Cases")
    seed: int = Field(0, ge=0, le=2**32 - 1, title="Seed")


class PaySettings(_Defaulted):
    """What counts as net and pay. `porosity`, `vsh` and `sw` name the user's own curves, in place of computed ones.

    With no `net_from`, net is the facies that the scheme marks as net or, if it marks none, what passes the cut-offs.
    """

    porosity: CurveName | None = Field(None, title="Porosity curve")
    vsh: CurveName | None = Field(None, title="Shale volume curve")
    sw: CurveName | None = Field(None, title="Saturation curve")
    net_from: Literal["cutoffs", "facies"] | None = Field(None, title="Net from")
    porosity_above: CutOff = Field(0.10, title="Porosity above")
    vsh_below: CutOff = Field(0.40, title="Shale volume below")
    sw_below: CutOff = Field(0.50, title="Water saturation below")
    uncertainty: Uncertainty = Uncertainty()

    @property
    def by_cut_offs(self) -> bool:
        return self.net_from != "facies"

    def own_curves(self) -> dict[OwnCurve, str]:
        return {key: name for key in OWN_CURVES if (name := getattr(self, key))}
