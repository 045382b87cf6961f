"""Setting the density log aside where its pad has left the wall, so that no facies is spent on the hole."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Bools
from core.base.cache import recent
from core.base.notes import Length, Note
from core.petrophysics.gauge import gauge
from core.prepare.recipe.rare_rocks import Tools, marked
from core.prepare.recipe.sampling import Sampled
from core.wells.running import KEPT, running_median

GAUGE_ROWS = 1500
WASHOUT_IN = 1.0
REFERENCE_M = 300.0
LIGHTER_G_CM3 = 0.15


_gauge = recent(KEPT)(gauge)


def washed_out(well: Sampled, density: int) -> Bools:
    """Where the hole is enlarged and density also reads well below that of the hole in gauge nearby."""
    depth, caliper, values = well.depth_m, well.caliper_in, well.values[:, density]
    if caliper is None or not len(depth):
        return np.zeros(len(depth), dtype=bool)
    # The gauge changes seldom, so a few of the rows are enough to find it.
    stride = len(depth) // GAUGE_ROWS + 1
    sizes = _gauge(depth[::stride], caliper[::stride])
    enlarged = caliper - np.repeat(sizes, stride)[: len(depth)] > WASHOUT_IN
    usual = running_median(depth, np.where(enlarged, np.nan, values), REFERENCE_M)
    return enlarged & (values < usual - LIGHTER_G_CM3)


def without_washouts(well: Sampled, density: int, tools: Tools | None) -> Sampled:
    """The well with no density in its washouts, and a note of how much that is. Coal caves too, and keeps its own."""
    bad = washed_out(well, density)
    if bad.any() and tools:
        bad &= marked(well, tools, "coal") != 1
    if not bad.any():
        return well
    values = well.values.copy()
    values[bad, density] = np.nan
    shown = bad & well.zone.holds(well.depth_m) if well.zone else bad
    note = Note.of(
        "density is set aside over ",
        Length((well.base_m - well.top_m)[shown].sum()),
        " of washed-out hole, where the facies come from the other curves.",
        well=well.name,
    )
    return replace(well, values=values, notes=(*well.notes, note) if shown.any() else well.notes)
