"""Numbers, colours and names for a model's classes, before any scheme."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Floats, Ints
from core.facies.colours import PALETTE, UNLIKE_ROCKS
from core.facies.coring import CoreRows, represented_rocks
from core.facies.descriptions import profile_names
from core.facies.legend import Facies, Legend
from core.facies.rock_colours import free_shade, plainest_first, rock_styles
from core.facies.settings import FaciesSettings
from core.models.interface import Fit
from core.prepare.recipe.features import Features
from core.stats.agreement import contingency
from core.wells.lithology import rock_kind, rock_title

ORDERING_FAMILIES = ("gamma", "gamma_kt", "sonic")
LEAST_SHARE = 0.4
NEARLY = 0.75
FAMILY_OF_KIND = {
    **dict.fromkeys(("sand", "silt", "shale", "mixed", "marly"), "clastic"),
    **dict.fromkeys(("marl", "limestone", "chalk", "dolomite"), "carbonate"),
}


def _ordering_column(features: Features) -> int:
    if features.transform.projection is None:
        for family in ORDERING_FAMILIES:
            for column in features.transform.columns:
                if column.family == family and column.label in features.names:
                    return features.names.index(column.label)
    return 0


def rising_order(features: Features, labels: Ints, count: int) -> Ints:
    """The classes of the fitted rows by rising mean of gamma ray, or of the first feature. Empty ones come last."""
    sizes = np.bincount(labels, minlength=count)
    totals = np.bincount(labels, features.samples.matrix[:, _ordering_column(features)], minlength=count)
    return np.argsort(np.where(sizes > 0, totals / np.maximum(sizes, 1), np.inf), kind="stable")


def _coloured(facies: list[Facies], slots: list[int], classes: tuple[str, ...]) -> list[Facies]:
    """Named facies in shades of their rocks, and the others in colours that no rock has. Low slots pick first."""
    rocks = plainest_first(classes)
    of_rock = dict(zip(rocks, rock_styles(rocks)[0], strict=True))
    colours: dict[int, str] = {}
    firsts = {facies[index].lithology: index for index in np.argsort(slots)[::-1].tolist()}
    for index in sorted(range(len(facies)), key=lambda index: (index not in firsts.values(), slots[index])):
        if facies[index].lithology:
            colours[index] = free_shade(of_rock[facies[index].lithology], list(colours.values()))
    if not colours:
        return facies
    kept = {each.colour for each in facies if not each.lithology and each.colour in UNLIKE_ROCKS}
    spare = (colour for colour in UNLIKE_ROCKS if colour not in kept)
    for index in np.argsort(slots).tolist():
        if index not in colours:
            own = facies[index].colour
            colours[index] = own if own in kept else next(spare, own)
    return [replace(each, colour=colours[index]) for index, each in enumerate(facies)]


def _mixture(counts: Ints, everywhere: Ints, classes: tuple[str, ...]) -> str:
    """The name of a facies with these counts of cored rows, if its commonest rock would mislead; or else "".

    It would where a rock of another family is nearly as common there, and rarer `everywhere`.

    >>> _mixture(np.array([35, 33, 32]), np.array([900, 40, 900]), ("sandstone", "limestone", "shale"))
    'Mixed: sandstone, limestone'
    >>> _mixture(np.array([35, 33, 32]), np.array([40, 900, 900]), ("coal", "sandstone", "shale"))
    ''
    """
    families = [FAMILY_OF_KIND.get(rock_kind(each), rock_kind(each) or each) for each in classes]
    first, *rest = np.argsort(-counts, kind="stable")
    for rival in rest if counts[first] < LEAST_SHARE * counts.sum() else ():
        close = counts[rival] >= NEARLY * counts[first] and everywhere[rival] < everywhere[first]
        if close and families[rival] != families[first]:
            return f"Mixed: {rock_title(classes[first])}, {rock_title(classes[rival])}"
    return ""


def name_classes(features: Features, fit: Fit, slots: Ints, core: CoreRows, settings: FaciesSettings) -> Legend:
    """A facies for each class, in `rising_order`.

    It is named after the rock that a trained model learned, or that the core represents; a mixture is named
    as one, and has no rock. Failing that, its logs describe it.
    """
    order, sizes = rising_order(features, fit.labels, fit.k), np.bincount(fit.labels, minlength=fit.k)
    numbers = (np.argsort(order) + 1).astype(np.int16)
    labels, mixtures = numbers[fit.labels] - 1, [""] * fit.k
    shares: Floats
    if fit.classes:
        rocks, shares = [fit.classes[n] if fit.classes[n] in core.classes else "" for n in order], np.ones(fit.k)
    else:
        found, shares = represented_rocks(features.samples.matrix, labels, fit.k, core.codes, len(core.classes))
        counts = contingency(labels, core.codes, (fit.k, len(core.classes)))
        mixtures = [
            _mixture(own, counts.sum(axis=0), core.classes) if n >= 0 else ""
            for own, n in zip(counts, found, strict=True)
        ]
        rocks = [core.classes[n] if n >= 0 and not mixed else "" for n, mixed in zip(found, mixtures, strict=True)]
    families, readings = {column.name: column.family for column in features.transform.columns}, features.readings
    named = [n for n, rock in enumerate(rocks) if settings.name_from_core and (rock or mixtures[n])]
    described = profile_names(readings.curves, labels[:: readings.stride], fit.k, families, brief=True, named=named)

    facies, own_slots = [], [int(slots[cluster]) for cluster in order]
    for index, (cluster, rock, slot) in enumerate(zip(order, rocks, own_slots, strict=True)):
        name = (settings.name_from_core and (rock_title(rock) or mixtures[index])) or described[index]
        if rock and settings.name_from_core and shares[index] < LEAST_SHARE:
            name += "?"
        share, colour = float(sizes[cluster] / len(labels)), PALETTE[slot % len(PALETTE)]
        facies.append(Facies(index + 1, name, colour, rock, share, f"facies-{slot}", core=(rock,) if rock else ()))
    if settings.name_from_core:
        facies = _coloured(facies, own_slots, core.classes)
    return Legend(tuple(facies), numbers, f"by rising {features.names[_ordering_column(features)]}")
