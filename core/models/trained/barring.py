"""Keeping a class from rock that contradicts its labels, such as a clean sand from plain mud.

Core is cut in reservoirs, so it shows few of a well's rocks, and the learners can only guess at the others.
"""

import numpy as np

from core.base.arrays import Floats, Ints
from core.models.trained.constants import Constants
from core.models.trained.context import Windows
from core.petrophysics.rock.kinds import FAMILY_OF, barred_classes
from core.prepare.recipe.samples import WellRows

LEAST_SHARE = 0.25
LEARNED_M = 50.0
"""A class with this share, or this length, of a family among its labels is left to the learners there."""
SEEN_M = 10.0
"""A family that no class stands for is unseen, unless the labels hold this much of it."""


def sure_beds(well: WellRows, constants: Constants) -> Ints:
    """The kind of rock that the logs are sure of at each row, or −1 where they are not or it is a mere streak."""
    if well.sure is None:
        return np.full(len(well.depth_m), -1)
    families, half_m = FAMILY_OF[well.sure], constants.sure_bed_m / 2
    present = np.unique(families)
    around = Windows(well.depth_m, well.starts, (families[:, None] == present).astype(float)).mean(half_m, half_m)
    share = around[np.arange(len(families)), np.searchsorted(present, families)]
    return np.where(share >= constants.sure_bed_share, well.sure, -1)


def learn_barring(metres: Floats) -> tuple[tuple[tuple[int, ...], ...], tuple[int, ...]]:
    """From `metres_by_family`: the classes that each family is never given, and the families that no label has seen.

    Classes are barred only where the others hold most of the family's labels, and so can be trusted with the rest.

    >>> from core.petrophysics.rock.kinds import FAMILIES
    >>> table = np.zeros((len(FAMILIES) + 1, 2))
    >>> table[:2] = [[90, 0], [5, 40]]
    >>> barred, unseen = learn_barring(table)
    >>> barred[:3], FAMILIES[unseen[0]]
    (((1,), (0,), ()), 'carbonate')
    """
    barred, unseen = [], []
    for family, classes in enumerate(barred_classes(metres, LEAST_SHARE, LEARNED_M)):
        own = metres[family]
        barred.append(classes if 2 * own[list(classes)].sum() < own.sum() else ())
        if len(classes) == np.count_nonzero(metres.sum(axis=0)) and own.sum() < SEEN_M:
            unseen.append(family)
    return tuple(barred), tuple(unseen)


def held_below(scores: Floats, prior: Floats, barred: Ints, margin: float) -> Floats:
    """Log scores (rows, classes) in which no `barred` class beats the best other, whatever weight rare classes get."""
    others = np.delete(np.arange(len(prior)), barred)
    best = others[scores[:, others].argmax(axis=1)]
    most = scores[np.arange(len(scores)), best, None] + np.minimum(prior[barred] - prior[best, None], 0) - margin
    held = scores.copy()
    held[:, barred] = np.minimum(scores[:, barred], most)
    return held
