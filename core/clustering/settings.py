"""The study's `[model]` and `[scan]` tables."""

from pydantic import Field

from core.section import Section

MOST_FACIES = 30


class ModelSettings(Section):
    """The algorithm and its options."""

    algorithm: str = "kmeans"
    k: int = Field(8, ge=2, le=MOST_FACIES)
    seed: int = Field(0, ge=0, lt=2**31)


class ScanSettings(Section):
    """How far the scan over k goes."""

    k_max: int = Field(MOST_FACIES, ge=2, le=MOST_FACIES)
