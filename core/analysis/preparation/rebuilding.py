"""A formula for a missing or washed-out log, learned from the fitted wells that have it."""

from core.engine.engine import Engine
from core.engine.reads import WHOLE_WELL, reads
from core.engine.stages import stage
from core.prepare.steps.rebuild import Rebuilding, fit_rebuilding
from core.study.schema import Study
from core.wells.lookup import curve_of_family

MOST_WELLS = 30
REBUILT = ("density", "neutron", "sonic", "shear", "gamma", "deep", "photoelectric")


def _training_wells(study: Study) -> list[str]:
    return study.fitted[:: 1 + len(study.fitted) // MOST_WELLS]


@stage(WHOLE_WELL | reads("wells.role"))
def rebuilding(engine: Engine, study: Study, curve: str, name: str) -> Rebuilding:
    """A formula from the logs that this well has. Values that are already synthetic are not used in the fit."""
    own = engine.whole(study, name).logs
    return fit_rebuilding([engine.whole(study, each).logs for each in _training_wells(study)], curve, own)


@stage(WHOLE_WELL | reads("wells.role"))
def rebuildable(engine: Engine, study: Study) -> tuple[str, ...]:
    """The name of a log of each family in `REBUILT` that a fitted well has."""
    wells = [engine.whole(study, name).logs for name in _training_wells(study)]
    found = (next(filter(None, (curve_of_family(logs, key) for logs in wells)), None) for key in REBUILT)
    return tuple(curve.mnemonic for curve in found if curve)
