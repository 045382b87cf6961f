"""The study's `[permeability]` and `[pay]` tables."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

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


class PermeabilitySettings(Section):
    """How permeability is predicted from the fitted wells' plugs. `curve` is the user's own log, in its place."""

    method: Literal["auto"] | PermeabilityMethod = Field("auto", title="Permeability from")
    plugs: CurveName | None = Field(None, title="Plug measurement")
    curve: CurveName | None = Field(None, title="Own permeability curve")


class PaySettings(Section):
    """What counts as net and pay. `porosity`, `vsh` and `sw` name the user's own curves, in place of computed ones."""

    porosity: CurveName | None = Field(None, title="Porosity curve")
    vsh: CurveName | None = Field(None, title="Shale volume curve")
    sw: CurveName | None = Field(None, title="Saturation curve")
    net_from: Literal["cutoffs", "facies"] = "cutoffs"
    porosity_above: CutOff = Field(0.10, title="Porosity above")
    vsh_below: CutOff = Field(0.40, title="Shale volume below")
    sw_below: CutOff = Field(0.50, title="Water saturation below")

    def own_curves(self) -> dict[OwnCurve, str]:
        return {key: name for key in OWN_CURVES if (name := getattr(self, key))}
