"""Fitting any algorithm."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from core.base.cache import Cache, cached
from core.base.errors import InputError
from core.base.threads import blocks, check_cancelled
from core.models.by_zone import fit_by_zone
from core.models.interface import Fit, Model
from core.models.registry import ALGORITHMS
from core.models.settings import MOST_FACIES, ModelSettings
from core.prepare.recipe.samples import Labels, Samples

LARGEST = 1e8


def fit(samples: Samples, settings: ModelSettings, cache: Cache, labels: Labels | None = None) -> Fit:
    """A model, or an `InputError` that says why there cannot be one.

    It has `settings.k` classes unless the algorithm chooses its own number. Only one that needs `labels` sees them.
    """
    algorithm, arguments = ALGORITHMS[settings.algorithm], settings.arguments()
    if samples.zones and not algorithm.needs_labels:
        return fit_by_zone(samples, samples.zones, lambda own, k: fit(own, settings.at(k or settings.k), cache))
    if algorithm.needs_labels:
        if labels is None or not labels.has_labels(samples):
            raise InputError(
                f"{algorithm.title} learns from core and picks, and no fitted depth has either. Add a core "
                "description, or pick a few beds."
            )
        samples = samples.keyed_by_wells
        arguments["labels"] = labels
    with cache.in_use():
        require_fittable(samples, arguments.get("k", 2))
    return cache.call(algorithm.load().fit, samples, **arguments)


def fit_together(samples: Samples, settings: ModelSettings, ks: Sequence[int], cache: Cache) -> Callable[[int], Fit]:
    """A function that gives `fit` at any of `ks`. An algorithm that has a `fit_together` shares work among them."""
    module = ALGORITHMS[settings.algorithm].load()
    if samples.zones or not hasattr(module, "fit_together"):
        return lambda k: fit(samples, settings.at(k), cache)
    with cache.in_use():
        fittable = [k for k in ks if _is_fittable(samples, k)]
        finish = module.fit_together(samples, ks=fittable, **settings.options()) if fittable else None

    def fit_at(k: int) -> Fit:
        if finish is None or k not in fittable:
            return fit(samples, settings.at(k), cache)
        return cache.call_by(partial(finish, k), module.fit, samples, **settings.at(k).arguments())

    return fit_at


def retrain(samples: Samples, settings: ModelSettings, cache: Cache, labels: Labels) -> Model:
    """A model trained on other labels. An algorithm that has a `train` gives it without classifying the samples."""
    train = getattr(ALGORITHMS[settings.algorithm].load(), "train", None)
    if train is None:
        return fit(samples, settings, cache, labels).model
    return cache.call(train, samples.keyed_by_wells, labels=labels, **settings.arguments())


@cached
def _survey(samples: Samples) -> tuple[float, int]:
    """The largest magnitude, and the number of different rows, counted no further than `MOST_FACIES`."""
    matrix = samples.matrix
    seen, count = matrix[:0], len(set(matrix[:: max(len(matrix) // 256, 1), 0].tolist()))
    for rows in blocks(len(matrix), 4096):
        if count >= MOST_FACIES:
            break
        seen = np.unique(np.vstack([seen, matrix[rows]]), axis=0)
        count = len(seen)
    return float(max(matrix.max(), -matrix.min())), min(count, MOST_FACIES)


def _is_fittable(samples: Samples, k: int) -> bool:
    try:
        require_fittable(samples, k)
    except InputError:
        return False
    return True


def require_fittable(samples: Samples, k: int) -> None:
    """Refuse samples with fewer than k different rows, or with values so large that distances lose the rest."""
    check_cancelled()
    matrix = samples.matrix
    if len(matrix) < k:
        raise InputError(f"{k} facies need {k} samples, and there are {len(matrix)}. Lower k or widen the interval.")
    largest, different = _survey(samples)
    if not largest < LARGEST:
        raise InputError(
            f"A scaled value reaches {largest:.3g}, which no rock gives. Look for a null that the file does not "
            "declare, and mask it."
        )
    if different == 1:
        raise InputError("All samples have the same values, so they form no facies. Choose curves that vary.")
    if different < k:
        raise InputError(
            f"{k} facies need {k} different samples, and there are {different}. Lower k, or add curves that vary."
        )
