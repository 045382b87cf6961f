"""The study's `[vsp]` table."""

from pydantic import Field

from core.section import Section


class VspSettings(Section):
    """How picks become attributes."""

    window_m: float = Field(300.0, gt=0)
