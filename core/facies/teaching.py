"""What a trained model learns from: the core, under the scheme, and the picks over it."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.base.errors import InputError
from core.base.text import listed
from core.facies.coring import CoreRows, core_classes, core_codes
from core.facies.picks import picked_codes
from core.facies.rules import NO_CODE
from core.facies.scheme import Pick, Scheme, core_key, core_keys
from core.prepare.recipe.features import Features
from core.prepare.recipe.samples import Labels
from core.wells.lithology import rock_title
from core.wells.well import Intervals


def class_of(code: int) -> str:
    """What `Labels` and a `Fit` call a facies of the scheme. It is not its name, so renaming refits nothing."""
    return f"facies {code}"


def training_class(scheme: Scheme, core_class: str) -> str | None:
    """The label that a core class gives in training: the facies that lists it, or None.

    If no facies lists any core class, it gives the facies of its own name or, failing that, itself.
    """
    if not scheme.stands_for_core:
        namesakes = (each.code for each in scheme.facies if core_key(each.name) in core_keys(core_class))
        return next(map(class_of, namesakes), core_class)
    code = scheme.facies_of(core_class)
    return None if code is None else class_of(code)


def labels_of(
    features: Features, cores: dict[str, Intervals | None], picks: Mapping[str, Sequence[Pick]], scheme: Scheme
) -> Labels:
    """The class of each row of the fitted wells. A rule's rows have none, and a class with no row is left out."""
    rocks = core_classes(cores)
    taught = [training_class(scheme, rock) for rock in rocks]
    # The order of the classes steers the model's random draws, so it must not follow their codes.
    by_hand = (class_of(pick.facies) for name in features.fitted_rows for pick in picks[name])
    classes = list(dict.fromkeys([*filter(None, taught), *by_hand]))
    of_rock = np.array([*(-1 if each is None else classes.index(each) for each in taught), -1], dtype=np.int32)
    wells, by_well = [features.well(name) for name in features.fitted_rows], {}
    for well in wells:
        codes = of_rock[core_codes(well, cores[well.name], rocks)]
        picked = picked_codes(picks[well.name], well.depth_m, teaching=True)
        for code in np.unique(picked[picked != NO_CODE]).tolist():
            codes[picked == code] = classes.index(class_of(code))
        by_well[well.name] = codes if well.left_out is None else np.where(well.left_out, -1, codes)

    seen = np.unique(np.concatenate([by_well[well.name][well.present > 0] for well in wells]))
    seen, place = seen[seen >= 0], np.full(len(classes) + 1, -1, dtype=np.int32)
    place[seen] = np.arange(len(seen))
    by_well = {name: place[codes] for name, codes in by_well.items()}
    return Labels(classes=tuple(classes[index] for index in seen), by_well=by_well)


def require_teachable(labels: Labels, core: CoreRows, scheme: Scheme) -> None:
    """Raise if the labels hold one class, or hold none because the scheme lists none of the core's classes."""
    if len(labels.classes) > 1:
        return
    if unlisted := [rock_title(rock) for rock in core.classes if training_class(scheme, rock) is None]:
        raise InputError(
            f"There are not two facies to learn, since no facies of the scheme stands for {listed(unlisted)}. Add "
            "those core classes to its facies, or pick a few beds."
        )
    if labels.classes:
        raise InputError("The core and picks show only one facies, and two are needed. Pick some beds of another.")
