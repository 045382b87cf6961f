"""Keeping plain mud from being called a clean rock.

Core is cut in reservoirs, so it shows few of a well's muds, and the learners can only guess at the others.
"""

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.models.trained.constants import Constants
from core.models.trained.context import Windows
from core.prepare.recipe.samples import WellRows

MUDDY_SHARE = 0.25
LEARNED_M = 50.0
"""A class with this much plain mud among its labels is left to the learners, however clean the rest."""

SLIGHT_M = 0.5


def mud_beds(well: WellRows, constants: Constants) -> Bools:
    """The rows that are plain mud, and no mere streak."""
    if well.mud is None:
        return np.zeros(len(well.depth_m), dtype=bool)
    beds, rows = well.mud.copy(), np.flatnonzero(well.mud)
    half_m = constants.mud_bed_m / 2
    around = Windows(well.depth_m, well.starts, well.mud[:, None].astype(float), rows).mean(half_m, half_m)
    beds[rows] = around[:, 0] >= constants.mud_bed_share
    return beds


def clean_classes(metres: Floats, mud: Bools) -> tuple[int, ...]:
    """The classes that are seldom plain mud, from the metres (rows, classes) of labelled rows.

    There are none unless the other classes hold most of the labelled mud, and so can be trusted with the rest.

    >>> clean_classes(np.array([[9.0, 0], [1, 0], [0, 5]]), np.array([False, True, True]))
    (0,)
    """
    muddy = metres[mud].sum(axis=0)
    clean = (muddy < MUDDY_SHARE * (metres.sum(axis=0) + SLIGHT_M)) & (muddy < LEARNED_M)
    return tuple(np.flatnonzero(clean).tolist()) if muddy[clean].sum() < muddy[~clean].sum() else ()


def held_below_mud(scores: Floats, prior: Floats, clean: Ints, margin: float) -> Floats:
    """Log scores (rows, classes) in which no `clean` class beats the best other, whatever weight rare classes get."""
    others = np.delete(np.arange(len(prior)), clean)
    best = others[scores[:, others].argmax(axis=1)]
    most = scores[np.arange(len(scores)), best, None] + np.minimum(prior[clean] - prior[best, None], 0) - margin
    held = scores.copy()
    held[:, clean] = np.minimum(scores[:, clean], most)
    return held
