"""The study's `[prepare]` table: masks, shifts and corrections."""

from core.section import Section


class PrepareSettings(Section):
    """How loaded curves are prepared."""

    mask_impossible: bool = True
