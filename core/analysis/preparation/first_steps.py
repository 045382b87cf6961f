"""What would most improve a study that has just been opened, apart from core shifts."""

import numpy as np

from core.engine.engine import Engine
from core.engine.reads import FEATURES
from core.engine.stages import stage
from core.prepare.core_match.shift import cored_runs
from core.prepare.steps.curve_edits import NotApplicable, edit
from core.prepare.steps.settings import BadHole
from core.study.schema import Study
from core.wells.lookup import curve_family


@stage(FEATURES)
def share_around_core(engine: Engine, study: Study) -> float | None:
    """The share of the fitted depths that the zone around the core would keep; None if it would lose most wells."""
    wells = [engine.prepared(study, name) for name in study.fitted]
    kept = []
    for well in wells:
        if runs := cored_runs(well):
            top, base = runs[0][0] - study.zone.margin_m, runs[-1][1] + study.zone.margin_m
            kept.append(int(np.count_nonzero((well.logs.depth_m >= top) & (well.logs.depth_m <= base))))
    if 2 * np.count_nonzero(kept) <= len(wells):
        return None
    return sum(kept) / sum(len(well.logs.depth_m) for well in wells)


@stage(FEATURES)
def bad_hole_share(engine: Engine, study: Study) -> float:
    """The share of the fitted wells' clustered pad readings that a `bad_hole` step would mask."""
    families = {column.family for column in engine.clustered_curves(study)}
    logged = masked = 0
    for name in study.fitted:
        well = engine.prepared(study, name)
        try:
            after = edit(well, BadHole())[0] if well.logs.curves else []
        except NotApplicable:
            continue
        for curve in after:
            if (family := curve_family(curve)) and family.key in families:
                before = int(np.isfinite(well.logs.curves[curve.mnemonic].values).sum())
                logged, masked = logged + before, masked + before - int(np.isfinite(curve.values).sum())
    return masked / max(logged, 1)
