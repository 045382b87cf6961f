"""The size that the hole was drilled at, where no bit size says so."""

import numpy as np
import pandas as pd

from core.base.arrays import Floats
from core.wells.runs import usual_step

REACH_M = 300.0


def gauge(depth_m: Floats, caliper: Floats) -> Floats:
    """The hole's size from the caliper's low readings above and below each depth.

    The larger of the two holds, so that the wider hole above a change of bit is no washout.
    """
    rows = max(round(REACH_M / usual_step(depth_m)), 1) if len(depth_m) > 1 else 1
    above, below = (
        pd.Series(values).rolling(rows, min_periods=1).quantile(0.1).to_numpy() for values in (caliper, caliper[::-1])
    )
    return np.fmax(above, below[::-1])
