"""Numbers, colours and names for a model's classes, before any scheme."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Floats, Ints
from core.facies.colours import PALETTE, UNLIKE_ROCKS
from core.facies.coring import CoreRows, represented_rocks
from core.facies.descriptions import profile_names
from core.facies.legend import Facies, Legend
from core.facies.rock_colours import free_shade, kind_colour, plainest_first, rock_styles
from core.facies.rock_names import names_from_rock
from core.facies.settings import FaciesSettings
from core.facies.unlike_rock import contradicted
from core.models.interface import Fit
from core.petrophysics.rock.kinds import pattern_of
from core.prepare.recipe.features import Features
from core.prepare.recipe.sampling import TRAITS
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


def _coloured(facies: list[Facies], slots: list[int], bases: list[str]) -> list[Facies]:
    """Facies in shades of their `bases`, and those with none in colours that no rock has. Low slots pick first."""
    colours: dict[int, str] = {}
    firsts = {bases[index]: index for index in np.argsort(slots)[::-1].tolist()}
    for index in sorted(range(len(facies)), key=lambda index: (index not in firsts.values(), slots[index])):
        if bases[index]:
            colours[index] = free_shade(bases[index], list(colours.values()))
    if not colours:
        return facies
    kept = {each.colour for each, base in zip(facies, bases, strict=True) if not base and each.colour in UNLIKE_ROCKS}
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
    as one, and has no rock. Failing that, it is named after the rock that its logs read as or, if they name
    none, described by them.
    """
    order, sizes = rising_order(features, fit.labels, fit.k), np.bincount(fit.labels, minlength=fit.k)
    numbers = (np.argsort(order) + 1).astype(np.int16)
    labels, mixtures = numbers[fit.labels] - 1, [""] * fit.k
    shares: Floats
    if fit.classes:
        rocks, shares = [fit.classes[n] if fit.classes[n] in core.classes else "" for n in order], np.ones(fit.k)
    else:
        found, shares = represented_rocks(features.samples.matrix, labels, fit.k, core.codes, len(core.classes))
        found = np.where(contradicted(features, labels, fit.k, found, core), -1, found)
        counts = contingency(labels, core.codes, (fit.k, len(core.classes)))
        mixtures = [
            _mixture(own, counts.sum(axis=0), core.classes) if n >= 0 else ""
            for own, n in zip(counts, found, strict=True)
        ]
        rocks = [core.classes[n] if n >= 0 and not mixed else "" for n, mixed in zip(found, mixtures, strict=True)]
    families, readings = {column.name: column.family for column in features.transform.columns}, features.readings
    of_core = [
        (rock_title(rock) or mixed) if settings.name_from_core else ""
        for rock, mixed in zip(rocks, mixtures, strict=True)
    ]
    rock, traits = (features.at_fitted_rows(name)[:: readings.stride] for name in ("rock", "traits"))
    if not features.transform.as_logged:
        traits[:, TRAITS.index("hydrocarbon")] = 0
    gamma = next((readings.curves[name] for name, family in families.items() if family == "gamma"), None)
    read, given = names_from_rock(labels[:: readings.stride], fit.k, rock, traits, gamma)
    named = [n for n, name in enumerate(of_core) if name]
    described = profile_names(
        readings.curves, labels[:: readings.stride], fit.k, families, brief=True, named=named, given=given
    )
    classes = plainest_first(core.classes)
    of_class = dict(zip(classes, rock_styles(classes)[0], strict=True))
    facies, bases, own_slots = [], [], [int(slots[cluster]) for cluster in order]
    for index, (cluster, own, slot) in enumerate(zip(order, rocks, own_slots, strict=True)):
        name, from_logs = of_core[index] or described[index], bool(read[index]) and not of_core[index]
        if own and of_core[index] and shares[index] < LEAST_SHARE:
            name += "?"
        share, colour = float(sizes[cluster] / len(labels)), PALETTE[slot % len(PALETTE)]
        facies.append(
            Facies(
                index + 1, name, colour, own, share, f"facies-{slot}", core=(own,) if own else (), from_logs=from_logs
            )
        )
        bases.append(
            kind_colour(pattern_of(read[index])) if from_logs else of_class.get(own, "") if of_core[index] else ""
        )
    order_words = f"by rising {features.names[_ordering_column(features)]}"
    return Legend(tuple(_coloured(facies, own_slots, bases)), numbers, order_words)
