"""What a curve reads in the rock around each depth, which `around` gives in an expression."""

import numpy as np

from core.base.arrays import Floats
from core.base.libraries import ndimage
from core.wells.runs import runs, usual_step

AROUND_M = 10.0


def around(depth_m: Floats, values: Floats) -> Floats:
    """The median over 10 m about each depth. It crosses no gap, and a bed under 5 m thick does not move it.

    >>> around(np.arange(7.0), np.array([2.4, 2.4, 1.5, 2.4, 2.4, np.nan, 2.0])).tolist()
    [2.4, 2.4, 2.4, 2.4, 2.4, nan, 2.0]
    """
    found = np.full(len(depth_m), np.nan)
    for start, stop in runs(depth_m, np.isfinite(values)):
        half = min(int(AROUND_M / 2 / (usual_step(depth_m[start:stop]) or AROUND_M)), stop - start - 1)
        found[start:stop] = ndimage.median_filter(values[start:stop], 2 * half + 1, mode="mirror")
    return found
