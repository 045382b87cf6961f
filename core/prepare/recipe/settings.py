"""The study's `[features]` and `[resolution]` tables."""

from typing import Annotated, Literal

from pydantic import Field

from core.base.settings import Section


class FeatureSettings(Section):
    """Which curves are clustered, and how they are scaled. With no curves named, they are chosen by family.

    The switches belong to the "auto" recipe; "published" z-scores complete rows and ignores them. `components`
    clusters that many principal components in place of the curves, under either recipe.
    """

    curves: tuple[str, ...] | None = None
    recipe: Literal["auto", "published"] = "auto"
    components: int | None = Field(None, ge=1, title="Principal components")
    fluid: Literal["remove", "keep"] = Field("remove", title="Hydrocarbon")
    logarithm: bool = True
    detrend: bool = True
    separations: bool = True
    shale_line: bool = True
    mixed_rocks: bool = True
    rare_rocks: bool = True
    washouts: bool = True
    limit_extremes: bool = True
    balance: bool = True
    weights: dict[str, Annotated[float, Field(ge=0, le=100)]] = Field(default_factory=dict)
    incomplete: bool = True

    @property
    def removes_fluid(self) -> bool:
        """Whether hydrocarbon is taken out of the logs before they are clustered."""
        return self.recipe == "auto" and self.fluid == "remove"


class ResolutionSettings(Section):
    """The depths at which facies are found. Smoothing belongs to the "log" path, the rest to "vsp"."""

    path: Literal["log", "vsp"] = Field("log", title="Resolution")
    smoothing_m: float = Field(1.0, ge=0, le=500, title="Smoothing window")
    step_m: float = Field(15.0, ge=0.1, le=500, title="Coarse step")
    wavelength_m: float = Field(60.0, ge=0.1, le=1000)
    upscaling: Literal["mean", "backus", "block"] = "mean"

    def in_use(self) -> dict[str, object]:
        """The settings that bear on the chosen path."""
        return (
            self.model_dump(include={"smoothing_m"}) if self.path == "log" else self.model_dump(exclude={"smoothing_m"})
        )
