"""The study's `[facies]` table: what is done to the clusters before any scheme."""

from pydantic import Field

from core.base.settings import Section


class FaciesSettings(Section):
    """Bed thinning and naming."""

    thinnest_bed_m: float = Field(0.0, ge=0, le=500)
    name_from_core: bool = True
