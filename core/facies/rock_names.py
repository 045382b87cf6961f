"""A name for each facies from the rock that its logs read as, with the words that tell it from its siblings."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from core.base.arrays import Floats, Ints
from core.petrophysics.rock.catalogue import ROCKS
from core.petrophysics.rock.kinds import FAMILY_OF, title_of

MIXED_SHARE = 0.35
"""A rock of another family that has this share of a facies is in its name."""


def _word(value: float, *scale: str | float) -> str:
    """The word of a value, on a scale of words with the limits between them; "" for NaN."""
    return "" if np.isnan(value) else str(scale[::2][int(np.searchsorted(np.array(scale[1::2], dtype=float), value))])


def _words(rock: str, traits: Floats, gamma: float) -> list[str]:
    """What could be said of a facies with these median traits, the most telling first. `gamma` is over mud's."""
    shale, porosity, total, hydrocarbon, *_ = traits
    if rock in ("mudstone", "marl"):
        firmness = _word(total, "hard", 0.13, "compacted", 0.22, "firm", 0.31, "soft", 0.4, "very soft")
        grain = _word(shale, "sandy", 0.62, "silty", 0.8, "clay-rich") if rock == "mudstone" else ""
        return [firmness, grain, _word(gamma, "low-GR", 0.75, "", 1.2, "high-GR", 1.6, "hot")]
    if rock not in ("sandstone", "limestone", "dolomite"):
        return [_word(shale, "", 0.15, "impure")]
    pores = _word(porosity, "tight", 0.07, "low-porosity", 0.14, "porous", 0.28, "very porous")
    clay = _word(shale, "clean", 0.18, "shaly" if rock == "sandstone" else "argillaceous")
    return [_word(hydrocarbon, "", 0.4, "hydrocarbon-bearing"), clay, pores]


def _telling(own: list[str], siblings: list[list[str]]) -> list[str]:
    """The fewest of a facies' words that set it apart from as many of its siblings as all its words do."""

    def apart(places: tuple[int, ...]) -> int:
        return sum(any(own[at] != other[at] for at in places) for other in siblings)

    spoken = tuple(at for at, word in enumerate(own) if word)
    choices = (places for size in range(len(spoken) + 1) for places in combinations(spoken, size))
    return [own[at] for at in next(places for places in choices if apart(places) == apart(spoken))]


def _median(values: Floats) -> float:
    known = values[np.isfinite(values)]
    return float(np.median(known)) if 2 * len(known) > len(values) else np.nan


def names_from_rock(
    labels: Ints, count: int, rock: Ints, traits: Floats, gamma: Floats | None
) -> tuple[list[str], list[str]]:
    """Each facies' rock, one of `ROCKS`, and its name. Both are "" where the logs name under half of its samples.

    Two facies may still share a name.

    Parameters
    ----------
    labels, rock, traits
        Each sample's facies, from 0 to `count` − 1, and its rock and traits as in `Sampled`.
    gamma
        Each sample's gamma ray, if that is clustered.
    """
    mud = np.nan if gamma is None else _median(gamma[rock == ROCKS.index("mudstone")])
    rocks, nouns, words = [""] * count, [""] * count, defaultdict[int, list[str]](list)
    for facies in range(count):
        rows = labels == facies
        counts = np.bincount(rock[rows & (rock >= 0)], minlength=len(ROCKS))
        if 2 * counts.sum() <= rows.sum():
            continue
        first = int(counts.argmax())
        others = np.where(FAMILY_OF[: len(ROCKS)] == FAMILY_OF[first], 0, counts)
        rocks[facies], nouns[facies] = ROCKS[first], title_of(ROCKS[first]).lower()
        if others.max() >= MIXED_SHARE * counts.sum():
            nouns[facies] += f" and {ROCKS[others.argmax()]}"
        own = rows & (rock == first)
        hot = np.nan if gamma is None or not mud > 0 else _median(gamma[own]) / mud
        words[facies] = _words(ROCKS[first], np.array([_median(each) for each in traits[own].T]), hot)
    names = []
    for facies, noun in enumerate(nouns):
        siblings = [words[other] for other in range(count) if other != facies and nouns[other] == noun]
        name = f"{', '.join(_telling(words[facies], siblings))} {noun}".strip()
        names.append(name[:1].upper() + name[1:])
    return rocks, names
