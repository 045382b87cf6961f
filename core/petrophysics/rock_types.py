"""Rock types from plugs: classes of flow zone indicator or of Winland's pore-throat radius."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from core.base.arrays import Floats, Ints
from core.base.settings import Section
from core.petrophysics.plug_transforms import flow_zone_indicator, winland_radius
from core.petrophysics.plugs import plug_spans, plug_values
from core.wells.lithology import MOST_ROCK_TYPES, rock_type_name
from core.wells.runs import touching
from core.wells.well import CurveSet, Intervals

Indicator = Literal["fzi", "winland"]
INDICATORS: dict[Indicator, str] = {"fzi": "Flow zone indicator", "winland": "Winland R35"}
LOWEST_POROSITY = 0.01
"""Both indicators divide by porosity, and laboratories write a very small one as zero."""
TRIMMED_PERCENT = 2
MOST_ROUNDS = 100

Limits = Annotated[
    tuple[Annotated[float, Field(ge=1e-4, le=1e4)], ...], Field(min_length=1, max_length=MOST_ROCK_TYPES - 1)
]


class RockTypeSettings(Section):
    """The study's `[prepare.rock_types]` table. With it, each well's core is the rock types of its plugs."""

    by: Indicator = Field("fzi", title="Class plugs by")
    fzi_um: Limits = Field((0.3, 1.0, 3.0, 10.0), title="Limits of the flow zone indicator")
    winland_um: Limits = Field((0.1, 0.5, 2.0, 10.0), title="Limits of Winland's R35")

    @property
    def limits_um(self) -> Floats:
        """Those of the indicator in use, rising. They may be given in any order."""
        return np.unique(self.fzi_um if self.by == "fzi" else self.winland_um)

    def types_of(self, porosity: Floats, permeability_md: Floats) -> Ints:
        """Each plug's rock type, from 0 for the poorest, or -1. A plug on a limit has the better type."""
        values = indicator_um(self.by, porosity, permeability_md)
        return np.where(np.isnan(values), -1, np.searchsorted(self.limits_um, values, side="right"))


def indicator_um(by: Indicator, porosity: Floats, permeability_md: Floats) -> Floats:
    """Each plug's indicator in µm; NaN where it lacks a porosity or a permeability.

    A plug with next to no pores is taken at `LOWEST_POROSITY`.
    """
    k, held = np.where(permeability_md > 0, permeability_md, np.nan), np.maximum(porosity, LOWEST_POROSITY)
    return flow_zone_indicator(held, k) if by == "fzi" else winland_radius(held, k)


def suggested_limits(values_um: Floats, count: int) -> tuple[float, ...]:
    """The limits, to two figures, that part the logarithms into `count` tight groups by k-means.

    There are fewer where the values are too alike, and none if they are all equal.

    >>> suggested_limits(np.repeat([0.1, 1.0, 10.0], [50, 10, 20]), 3)
    (0.32, 3.2)
    """
    logs = np.log10(values_um[np.isfinite(values_um)])
    if not len(logs):
        return ()
    logs = np.clip(logs, *np.percentile(logs, [TRIMMED_PERCENT, 100 - TRIMMED_PERCENT]))
    limits = np.linspace(logs.min(), logs.max(), count + 1)[1:-1]
    for _ in range(MOST_ROUNDS):
        groups = np.unique(np.searchsorted(limits, logs), return_inverse=True)[1]
        centres = np.bincount(groups, logs) / np.bincount(groups)
        limits = (centres[1:] + centres[:-1]) / 2
    return tuple(dict.fromkeys(float(f"{each:.2g}") for each in 10 ** np.clip(limits, -4, 4)))


def rock_type_beds(plugs: CurveSet | None, settings: RockTypeSettings) -> Intervals | None:
    """The plugs as a core description, in which neighbours of one type form a bed. None if no plug has a type."""
    if plugs is None or not (known := (types := settings.types_of(*plug_values(plugs))) >= 0).any():
        return None
    (top, base), types = plug_spans(plugs.depth_m[known]), types[known]
    starts = np.r_[True, ~touching(top, base) | (np.diff(types) != 0)]
    return Intervals(top[starts], base[np.r_[starts[1:], True]], tuple(map(rock_type_name, types[starts].tolist())))


@dataclass(frozen=True)
class Lorenz:
    """The shares of storage capacity, φh, and of flow capacity, kh, from the base of a well up to each plug's top.

    Both begin at 0, so they have one value more than `rows`, which are the plugs' places in that order.
    """

    rows: Ints
    storage: Floats
    flow: Floats

    @property
    def coefficient(self) -> float:
        """The Lorenz coefficient: 0 for uniform rock, and near 1 where a little of the rock takes all of the flow."""
        storage, flow = np.diff(self.storage), np.diff(self.flow)
        order = np.argsort(-np.arctan2(flow, storage))
        return float(2 * storage[order] @ (np.cumsum(flow[order]) - flow[order] / 2) - 1)


def stratigraphic_lorenz(depth_m: Floats, porosity: Floats, permeability_md: Floats) -> Lorenz | None:
    """Of one well's plugs in order of depth. None if they hold no pores or no permeability."""
    rows = np.flatnonzero(np.isfinite(porosity) & (permeability_md > 0))
    if not porosity[rows].any():
        return None
    top, base = plug_spans(depth_m[rows])
    storage, flow = (np.r_[0, np.cumsum(((base - top) * each[rows])[::-1])] for each in (porosity, permeability_md))
    return Lorenz(rows[::-1], storage / storage[-1], flow / flow[-1])
