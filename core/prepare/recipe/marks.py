"""What the recipe takes from the model of rock and fluid: the logs without hydrocarbon, and each row's rock."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Floats
from core.petrophysics.rock import responses
from core.petrophysics.rock.catalogue import ROCKS
from core.petrophysics.rock.kinds import CEMENTED, FAMILY_OF, KINDS, RARE
from core.petrophysics.rock.reading import UNKNOWN, RockReading
from core.prepare.recipe.sampling import Sampled
from core.wells.families import FAMILIES
from core.wells.lookup import curve_family
from core.wells.units import RESISTIVITY_TIMES_CONDUCTIVITY
from core.wells.well import CurveSet
from core.wells.windows import DepthWindows

_WETTED = {"density": 0, "neutron": 1, "sonic": 2, "deep": 3, "medium": 3, "resistivity": 3, "conductivity": 3}
"""The row of `RockReading.wetting` for each family of curves."""


def without_hydrocarbon(logs: CurveSet, reading: RockReading) -> CurveSet:
    """A whole well's logs as they would read if its pores held only water."""
    curves = dict(logs.curves)
    for name, curve in logs.curves.items():
        if (family := curve_family(curve)) and family.key in _WETTED and curve.unit == FAMILIES[family.key].unit:
            change, values = reading.wetting[_WETTED[family.key]].astype(float), curve.values
            if family.key == "conductivity":
                least = RESISTIVITY_TIMES_CONDUCTIVITY / responses.HIGHEST_OHM_M
                values = np.where(change < 0, np.maximum(values, least), values) / 10**change
            elif family.logarithmic:
                values = np.where(change < 0, np.minimum(values, responses.HIGHEST_OHM_M), values) * 10**change
            else:
                values = values * np.exp(change) if family.key == "sonic" else values + change
            curves[name] = replace(curve, values=values)
    return replace(logs, curves=curves)


def _means(windows: DepthWindows, *values: np.ndarray) -> Floats:
    """The mean of each of `values` over each window; NaN where the first is missing in half of it or more."""
    known = np.isfinite(values[0])
    table = np.vstack([*values, known])
    table[:, ~known] = 0
    sums = windows.sums(table)
    sums[:-1] /= np.where(2 * sums[-1] > windows.sizes, sums[-1], np.nan)
    return sums[:-1]


def with_rock(
    well: Sampled, reading: RockReading, numbers: dict[str, float], smoothing_m: float, wetted: Floats | None
) -> Sampled:
    """The well with each row's rock, as the logs read it over the row's cell or the middle of the smoothing window.

    `wetted` is the log10 of its clustered resistivity, if hydrocarbon was taken out of that.
    """
    reach_m = smoothing_m / 4
    ends = np.minimum(well.top_m, well.depth_m - reach_m), np.maximum(well.base_m, well.depth_m + reach_m)
    windows, wetting = DepthWindows.between(reading.depth_m, *ends), reading.wetting[_WETTED["deep"]]
    *rocks, shale, saturation, bad, plain, taken_out = _means(
        windows, *reading.chances, reading.shale, reading.saturation, reading.bad_hole, reading.plain, wetting
    )
    porosity, total = _means(windows, reading.porosity, reading.total_porosity)
    chances = np.nan_to_num(rocks)
    rock = np.where(chances.max(axis=0) >= numbers["least_chance"], chances.argmax(axis=0), UNKNOWN)
    of_family = (FAMILY_OF[: len(ROCKS), None] == FAMILY_OF[rock]) * chances
    cemented = (rock == ROCKS.index("sandstone")) & (total < numbers["cemented_porosity"])
    kind = np.where(cemented, KINDS.index(CEMENTED), rock)
    sure = (of_family.sum(axis=0) >= numbers["sure_rock"]) & (plain > 0.5)
    logged = np.full(len(rock), np.nan) if wetted is None else wetted - np.nan_to_num(taken_out)
    carbonate = rocks[ROCKS.index("limestone")] + rocks[ROCKS.index("dolomite")]
    return replace(
        well,
        rock=rock.astype(np.int8),
        sure=np.where(sure, kind, UNKNOWN).astype(np.int8),
        washed=bad > 0.5,
        rare=(rock[:, None] == [ROCKS.index(each) for each in RARE]).astype(np.float32),
        traits=np.column_stack(
            [shale, porosity, total, 1 - saturation, rocks[ROCKS.index("sandstone")], carbonate, logged]
        ).astype(np.float32),
    )
