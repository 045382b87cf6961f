"""Where a well's picks lie."""

from collections.abc import Iterable

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.facies.rules import NO_CODE
from core.facies.scheme import Pick
from core.prepare.zone import ROUNDING_M


def covers(pick: Pick, depth_m: Floats) -> Bools:
    """The depths that a pick covers."""
    return (depth_m >= pick.top_m - ROUNDING_M) & (depth_m < pick.base_m - ROUNDING_M)


def picked_codes(picks: Iterable[Pick], depth_m: Floats, *, teaching: bool = False) -> Ints:
    """The code that the last pick at each depth gives, or -1. With `teaching`, one not used in training gives -1.

    >>> picks = Pick(top_m=1, base_m=4, facies=10), Pick(top_m=3, base_m=5, facies=20)
    >>> picked_codes(picks, np.arange(6.0)).tolist()
    [-1, 10, 10, 20, 20, -1]
    """
    codes = np.full(len(depth_m), NO_CODE)
    for pick in picks:
        codes[covers(pick, depth_m)] = pick.facies if pick.teaches or not teaching else NO_CODE
    return codes
