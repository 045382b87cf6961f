"""The kinds of rock that facies are held to. The logs can be sure of a family where they are not of its members."""

import numpy as np

from core.base.arrays import Floats, Ints
from core.petrophysics.rock.catalogue import ROCKS

CEMENTED = "cemented sandstone"
KINDS = (*ROCKS, CEMENTED)
FAMILIES = ("sandstone", "mud", "carbonate", "anhydrite", "halite", "coal", "crystalline", CEMENTED)
FAMILY_OF = np.array([0, 1, 1, 2, 2, 3, 4, 5, 6, 7, -1])
"""By place in `KINDS`. Its last entry makes an unknown kind, −1, of no family."""
MUD = FAMILIES.index("mud")
RARE = ("coal", "anhydrite", "halite")
_PATTERNS = {"sandstone": "sand", CEMENTED: "sand", "mudstone": "shale", "halite": "salt", "crystalline": "basement"}


def pattern_of(kind: str) -> str:
    """What `core.wells.lithology.rock_kind` calls one of `KINDS`, which gives its colour and its pattern."""
    return _PATTERNS.get(kind, kind)


def could_be(pattern: str, kind: str) -> bool:
    """Whether a name that tells of this kind of rock, as `rock_kind` has it, could be of one of `KINDS`."""
    return {"chalk": "limestone", "marly": "marl", "silt": "shale"}.get(pattern, pattern) == pattern_of(kind)


def title_of(kind: str) -> str:
    """What a facies of this kind is called.

    >>> title_of("halite"), title_of("crystalline")
    ('Halite', 'Crystalline rock')
    """
    return "Crystalline rock" if kind == "crystalline" else kind.capitalize()


def barred_classes(metres: Floats, least_share: float, enough_m: float) -> tuple[tuple[int, ...], ...]:
    """For each family, the classes that are seldom of it.

    Parameters
    ----------
    metres
        How much of each class the logs are sure is of each family, shape (families + 1, classes). The last row is
        the rock that they are not sure of.
    least_share, enough_m
        A class that has this share, or this length, of a family can be of it.

    >>> barred_classes(np.array([[9.0, 0], [1, 5], [0, 0]]), 0.25, 50)
    ((1,), (0,))
    """
    seldom = (metres < least_share * metres.sum(axis=0)) & (metres < enough_m)
    return tuple(tuple(np.flatnonzero(row).tolist()) for row in seldom[:-1])


def metres_by_family(sure: Ints, codes: Ints, metres: Floats, classes: int) -> Floats:
    """What `barred_classes` takes, from each row's sure kind, class and length. Rows of class −1 are left out."""
    table, known = np.zeros((len(FAMILIES) + 1, classes)), codes >= 0
    np.add.at(table, (FAMILY_OF[sure[known]], codes[known]), metres[known])
    return table
