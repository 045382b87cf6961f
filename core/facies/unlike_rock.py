"""Rock that a facies must not stand for: what its core class is never like, and what the model never saw."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from core.base.arrays import Bools, Ints
from core.facies.coring import CoreRows
from core.facies.legend import Facies, Legend
from core.facies.rock_colours import free_shade, kind_colour
from core.petrophysics.rock import kinds
from core.petrophysics.rock.kinds import CEMENTED, FAMILIES, FAMILY_OF, KINDS
from core.prepare.recipe.contrasts import LEAST_RARE_M
from core.prepare.recipe.features import Features, Transform, WellFeatures
from core.wells.lithology import rock_kind

FIRST_CODE = 901
"""A rock that has a facies of its own has the same code in every study and well: this and its place in `KINDS`."""
LEAST_SHARE = 0.25
"""A core class can be of a family if the logs are sure that this share of it is."""


def barred_families(features: Features, core: CoreRows) -> dict[str, tuple[int, ...]]:
    """For each core class, the `FAMILIES` that its cored rock is seldom of, and that its name does not tell of."""
    metres = features.at_fitted_rows("base_m") - features.at_fitted_rows("top_m")
    table = kinds.metres_by_family(features.at_fitted_rows("sure"), core.codes, metres, len(core.classes))
    barred = kinds.barred_classes(table, LEAST_SHARE, np.inf)
    found = {}
    for at, label in enumerate(core.classes):
        own = {
            FAMILY_OF[n] for n, kind in enumerate(KINDS) if kind != CEMENTED and kinds.could_be(rock_kind(label), kind)
        }
        found[label] = tuple(family for family, classes in enumerate(barred) if at in classes and family not in own)
    return found


def contradicted(features: Features, labels: Ints, count: int, classes: Ints, core: CoreRows) -> Bools:
    """Which of `count` clusters are mostly of rock that their core class, a place in `core.classes` or −1, is not."""
    if not (classes >= 0).any():
        return np.zeros(count, dtype=bool)
    barred, families = barred_families(features, core), FAMILY_OF[features.at_fitted_rows("sure")]
    return np.array(
        [
            at >= 0 and np.isin(families[labels == n], barred[core.classes[at]]).mean() > 0.5
            for n, at in enumerate(classes)
        ]
    )


def with_barred(legend: Legend, features: Features, core: CoreRows) -> Legend:
    """The legend with, for each facies that core names, the families in which that name does not hold."""
    barred = barred_families(features, core) if core.classes else {}
    return replace(legend, facies=tuple(replace(each, barred=barred.get(each.lithology, ())) for each in legend.facies))


def unlike_core(legend: Legend, numbers: Ints, sure: Ints) -> Bools:
    """The rows whose facies has a core class that their own rock, which the logs are `sure` of, contradicts."""
    table = np.zeros((len(legend.facies) + 1, len(FAMILIES) + 1), dtype=bool)
    for facies in legend.facies:
        table[facies.number, list(facies.barred)] = True
    return table[numbers, FAMILY_OF[sure]]


def unseen_kinds(model: object, transform: Transform) -> list[int]:
    """The places in `KINDS` of the rocks that no class of the model can stand for."""
    if (families := getattr(model, "unseen", None)) is None:
        return [KINDS.index(rock) for rock in transform.unseen]
    return [kind for kind in range(len(KINDS)) if FAMILY_OF[kind] in families]


def kinds_met(unseen: Iterable[int], wells: Sequence[WellFeatures]) -> list[int]:
    """Those of these kinds that some well holds a bed of."""
    return [
        kind
        for kind in unseen
        if any(
            (well.base_m - well.top_m)[well.sure == kind].sum() >= LEAST_RARE_M
            for well in wells
            if well.sure is not None
        )
    ]


def with_own_facies(legend: Legend, met: Iterable[int], *, coded: bool = True) -> Legend:
    """The legend with a facies for each of these kinds: one that is named as that rock, or else a new one."""
    facies, numbers = list(legend.facies), list(legend.rock_numbers or [0] * len(KINDS))
    for kind in (each for each in met if not numbers[each]):
        title, pattern = kinds.title_of(KINDS[kind]), kinds.pattern_of(KINDS[kind])
        named = [each for each in facies if each.name.casefold() == title.casefold()]
        if not named and KINDS[kind] not in (CEMENTED, "sandstone", "mudstone"):
            named = [each for each in facies if each.pattern == pattern or rock_kind(each.name) == pattern]
        if not named:
            colour = free_shade(kind_colour(pattern), [each.colour.lower() for each in facies])
            code = next(n for n in range(FIRST_CODE + kind, 10**6, 1000) if all(n != each.code for each in facies))
            named = [Facies(len(facies) + 1, title, colour, "", 0.0, f"rock-{kind}", code, coded, from_logs=True)]
            facies += named
        numbers[kind] = max(named, key=lambda each: (each.in_scheme, each.share)).number
    return replace(legend, facies=tuple(facies), rock_numbers=tuple(numbers) if any(numbers) else ())
