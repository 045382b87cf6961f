"""One well's facies set against its core.

They are compared at the depths of the logs, whatever the resolution of the facies, so that all scores of a well
rest on the same samples. A core bed that falls between two log samples is not seen.
"""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.facies.log import MODEL, FaciesLog
from core.stats.agreement import contingency, nearest_distance
from core.wells.runs import joined, usual_step
from core.wells.well import Well

BLOCK_M = 10.0
FEWEST_BLOCKS, MOST_BLOCKS = 8, 20


@dataclass(frozen=True)
class Tally:
    """Counts of samples by depth block, facies and core class, and how the boundaries compare.

    Attributes
    ----------
    complete, incomplete
        Shape (blocks, facies, classes): the samples that had all the curves, and those that lacked some.
    unclassified
        How many cored samples have no facies.
    core_to_facies_m, facies_to_core_m
        From each boundary in the core to the nearest between facies, and the other way round.
    stated
        The facies (from 0), core class and probability of each cored sample that the model classified.
    """

    name: str
    fitted: bool
    classes: tuple[str, ...]
    complete: Ints
    incomplete: Ints
    unclassified: int
    core_to_facies_m: Floats
    facies_to_core_m: Floats
    core_beds: int
    facies_beds: int
    stated: tuple[Ints, Ints, Floats]

    @property
    def table(self) -> Ints:
        """All the samples, by facies and core class."""
        return (self.complete + self.incomplete).sum(axis=0)


def depth_blocks(samples: int, thickness_m: float) -> tuple[Ints, int]:
    """Cut samples in depth order into equal blocks, `BLOCK_M` thick if they can be. Gives each one's, and a count."""
    count = int(np.clip(thickness_m // BLOCK_M, FEWEST_BLOCKS, MOST_BLOCKS))
    return np.arange(samples) * count // max(samples, 1), count


def _changes(codes: Ints, links: Bools) -> Bools:
    return links & (codes[1:] != codes[:-1]) & (codes[1:] >= 0) & (codes[:-1] >= 0)


def tally(column: FaciesLog, well: Well, facies_count: int, skipped: Bools | None = None) -> Tally | None:
    """Set a column against the core of its prepared well, but for `skipped` log samples. None if no other is cored."""
    depth = well.logs.depth_m
    if well.core is None:
        return None
    classes = well.core.classes
    rock = well.core.codes_at(depth, classes)
    if skipped is not None:
        rock = np.where(skipped, -1, rock)
    if not (rock >= 0).any():
        return None
    rows = column.rows_at(depth)
    facies, lacking = np.r_[column.numbers, 0][rows] - 1, np.r_[column.incomplete, False][rows]
    both = (rock >= 0) & (facies >= 0)
    block, blocks = depth_blocks(int(both.sum()), both.sum() * usual_step(depth))

    def count(chosen: Bools) -> Ints:
        cell = (block * facies_count + facies[both])[chosen]
        shape = blocks * facies_count, len(classes)
        return contingency(cell, rock[both][chosen], shape).reshape(blocks, facies_count, len(classes))

    links, between = joined(depth), (depth[1:] + depth[:-1]) / 2
    in_core, in_facies, inside = _changes(rock, links), _changes(facies, links), links & both[1:] & both[:-1]
    stretches = int(both.sum() - inside.sum())
    modelled = both & (np.r_[column.source, 0][rows] == MODEL)
    return Tally(
        column.name,
        column.fitted,
        classes,
        count(~lacking[both]),
        count(lacking[both]),
        int((rock >= 0).sum() - both.sum()),
        nearest_distance(between[in_core & inside], between[in_facies]),
        nearest_distance(between[in_facies & inside], between[in_core]),
        stretches + int((in_core & inside).sum()),
        stretches + int((in_facies & inside).sum()),
        (facies[modelled], rock[modelled], column.probability[rows[modelled]]),
    )
