"""The rows that a model is fitted on."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.cache import Keyed, digest
from core.prepare.recipe.zone_rows import ZoneRows
from core.wells.well import Intervals

USUAL_STEP_M = 0.1524


@dataclass(frozen=True)
class WellRows:
    """All the rows of one well that can be classified. `present` is the share of the curves that each has.

    `sure` is the place in `KINDS` of the rock that the logs are sure of, or −1. None stands for no row. `traits`
    are as in `Sampled`.
    """

    depth_m: Floats
    matrix: Floats
    starts: Ints
    present: Floats
    tops: Intervals | None = None
    sure: Ints | None = None
    traits: Floats | None = None

    @staticmethod
    def evenly_spaced(matrix: Floats, starts: Ints) -> "WellRows":
        """Rows of unknown depth, taken to lie at the usual step of a log."""
        return WellRows(USUAL_STEP_M * np.arange(len(matrix)), matrix, starts, np.isfinite(matrix).mean(axis=1))


@dataclass(frozen=True)
class FittedWell:
    """A fitted well, whole. `zone_row` is each row's place in the zone, or -1; `fitted` marks those in `Samples`."""

    name: str
    rows: WellRows
    zone_row: Ints
    fitted: Bools


@dataclass(frozen=True)
class Samples(Keyed):
    """The rows to cluster, in depth order within each well.

    `matrix` is (n, d), scaled and finite. `starts` holds the first row of each run that is unbroken in depth.
    `key` stands for both in the cache; left empty, it becomes a hash of their content. `wells` are where the
    rows come from, for a model that reads the rock around them.
    """

    matrix: Floats
    starts: Ints = field(default_factory=lambda: np.zeros(1, dtype=np.int64))
    key: str = ""
    wells: tuple[FittedWell, ...] = ()
    zones: ZoneRows | None = None

    def __post_init__(self) -> None:
        if not self.key:
            object.__setattr__(self, "key", digest(self.matrix, self.starts, self.zones))

    @cached_property
    def keyed_by_wells(self) -> "Samples":
        """The same, under a key that stands for `wells` too."""
        return replace(self, key=digest(self.key, [digest(well) for well in self.wells]))


@dataclass(frozen=True)
class Labels:
    """What is known of the fitted wells.

    `by_well` holds a code for every row of each one's zone, complete or not: an index into `classes`, or -1.
    """

    classes: tuple[str, ...]
    by_well: dict[str, Ints]

    def along(self, well: FittedWell) -> Ints:
        """The code of each of the well's `rows`."""
        return np.r_[self.by_well[well.name], -1][well.zone_row]

    def has_labels(self, samples: Samples) -> bool:
        """Whether any row of these samples' wells has a label."""
        return any((self.along(well) >= 0).any() for well in samples.wells)
