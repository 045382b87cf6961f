"""The study's `[features]` and `[resolution]` tables."""

from typing import Literal

from pydantic import Field

from core.section import Section


class FeatureSettings(Section):
    """Which curves are clustered, and how they are scaled. With no curves named, they are chosen by family."""

    curves: tuple[str, ...] | None = None
    recipe: Literal["auto", "published"] = "auto"


class ResolutionSettings(Section):
    """The depths at which facies are found."""

    path: Literal["log", "vsp"] = "log"
    smoothing_m: float = Field(1.0, ge=0, le=500)
    step_m: float = Field(15.0, ge=0.1, le=500)
    wavelength_m: float = Field(60.0, ge=0.1, le=1000)
    upscaling: Literal["mean", "backus", "block"] = "mean"
