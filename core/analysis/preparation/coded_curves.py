"""The curves of a well that could stand in for its core."""

import numpy as np

from core.base.errors import InputError
from core.engine.reads import LOADED
from core.engine.stages import stage
from core.engine.wells import WellEngine
from core.files.tables.coded import MOST_CLASSES
from core.study.schema import Study
from core.wells.resample import holds_codes


@stage(LOADED, one_well=True)
def coded_curves(engine: WellEngine, study: Study, name: str) -> list[str]:
    """The well's curves of codes that have values, and few enough different ones to be the classes of a core."""
    try:
        curves = engine.loaded(study, name).logs.curves
    except InputError:
        return []
    coded = {mnemonic: curve.values for mnemonic, curve in curves.items() if holds_codes(curve)}
    return [key for key, values in coded.items() if 0 < len(np.unique(values[np.isfinite(values)])) <= MOST_CLASSES]
