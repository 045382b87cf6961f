"""Numbers, colours and names for a model's classes, before any scheme."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Floats, Ints
from core.facies.colours import PALETTE, UNLIKE_ROCKS
from core.facies.coring import CoreRows, represented_rocks
from core.facies.descriptions import profile_names
from core.facies.legend import Facies, Legend
from core.facies.rock_colours import free_shade, plainest_first, rock_styles
from core.facies.settings import Anchor, FaciesEdit, FaciesSettings
from core.models.interface import Fit
from core.prepare.recipe.features import Features
from core.stats.agreement import contingency
from core.wells.lithology import rock_kind, rock_title
from core.wells.runs import cells_at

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


def _cluster_at(features: Features, labels: Ints, anchor: Anchor) -> int | None:
    """The cluster of the fitted row that holds this depth."""
    if anchor.well not in features.fitted_rows:
        return None
    well = features.well(anchor.well)
    (row,) = cells_at(well.top_m[well.complete], well.base_m[well.complete], np.array([anchor.depth_m]))
    return None if row < 0 else int(labels[features.fitted_rows[anchor.well]][row])


def _grouped(features: Features, fit: Fit, edits: tuple[FaciesEdit, ...]) -> list[tuple[list[int], FaciesEdit | None]]:
    """The clusters of each facies and its edit, in the legend's order. Of two edits at one cluster, the first holds."""
    groups: list[tuple[list[int], FaciesEdit | None]] = []
    taken = set[int]()
    for edit in edits:
        hit = [_cluster_at(features, fit.labels, anchor) for anchor in edit.at]
        if clusters := list(dict.fromkeys(each for each in hit if each is not None and each not in taken)):
            taken.update(clusters)
            groups.append((clusters, edit))
    groups += [([cluster], None) for cluster in range(fit.k) if cluster not in taken]

    sizes = np.bincount(fit.labels, minlength=fit.k)
    totals = np.bincount(fit.labels, features.samples.matrix[:, _ordering_column(features)], minlength=fit.k)
    placed = sorted((edit.position, index) for index, (_, edit) in enumerate(groups) if edit and edit.position)
    means = [
        totals[clusters].sum() / sizes[clusters].sum() if sizes[clusters].any() else np.inf for clusters, _ in groups
    ]
    order = sorted(set(range(len(groups))) - {index for _, index in placed}, key=means.__getitem__)
    for position, index in placed:
        order.insert(position - 1, index)
    return [groups[index] for index in order]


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
    """A facies for each class, by rising mean of one curve, with the saved edits applied.

    It is named after the rock that a trained model learned, or that the core represents; a mixture is named
    as one, and has no rock. Failing that, its logs describe it.
    """
    groups, sizes = _grouped(features, fit, settings.edits), np.bincount(fit.labels, minlength=fit.k)
    numbers = np.zeros(fit.k, dtype=np.int16)
    for number, (clusters, _) in enumerate(groups, start=1):
        numbers[clusters] = number
    labels, largest = numbers[fit.labels] - 1, [max(clusters, key=sizes.__getitem__) for clusters, _ in groups]
    shares: Floats
    mixtures = [""] * len(groups)
    if fit.classes:
        rocks, shares = (
            [fit.classes[n] if fit.classes[n] in core.classes else "" for n in largest],
            np.ones(len(groups)),
        )
    else:
        found, shares = represented_rocks(features.samples.matrix, labels, len(groups), core.codes, len(core.classes))
        counts = contingency(labels, core.codes, (len(groups), len(core.classes)))
        mixtures = [
            _mixture(own, counts.sum(axis=0), core.classes) if n >= 0 else ""
            for own, n in zip(counts, found, strict=True)
        ]
        rocks = [core.classes[n] if n >= 0 and not mixed else "" for n, mixed in zip(found, mixtures, strict=True)]
    families, readings = {column.name: column.family for column in features.transform.columns}, features.readings
    named = [n for n, rock in enumerate(rocks) if settings.name_from_core and (rock or mixtures[n])]
    described = profile_names(
        readings.curves, labels[:: readings.stride], len(groups), families, brief=True, named=named
    )

    facies, own_slots = [], [int(slots[cluster]) for cluster in largest]
    for index, ((clusters, _), rock, slot) in enumerate(zip(groups, rocks, own_slots, strict=True)):
        name = (settings.name_from_core and (rock_title(rock) or mixtures[index])) or described[index]
        if rock and settings.name_from_core and shares[index] < LEAST_SHARE:
            name += "?"
        share, colour = float(sizes[clusters].sum() / len(labels)), PALETTE[slot % len(PALETTE)]
        facies.append(Facies(index + 1, name, colour, rock, share, f"facies-{slot}", core=(rock,) if rock else ()))
    # Saved edits were made among the palette's colours, and keep them.
    if settings.name_from_core and not settings.edits:
        facies = _coloured(facies, own_slots, core.classes)
    edited = tuple(
        replace(each, name=edit.name or each.name, colour=edit.colour or each.colour) if edit else each
        for each, (_, edit) in zip(facies, groups, strict=True)
    )
    ordered = any(edit and edit.position for _, edit in groups)
    rising = f"by rising {features.names[_ordering_column(features)]}"
    return Legend(edited, numbers, "as you ordered them" if ordered else rising)
