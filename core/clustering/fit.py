"""Fitting any algorithm."""

import numpy as np

from core.cache import Cache
from core.clustering.base import Fit, Samples
from core.clustering.registry import ALGORITHMS
from core.clustering.settings import ModelSettings
from core.errors import InputError


def fit(samples: Samples, settings: ModelSettings, cache: Cache) -> Fit:
    """Exactly `settings.k` facies, none of them empty, or an `InputError` that says why there cannot be."""
    module = ALGORITHMS[settings.algorithm].load()

    def compute() -> Fit:
        if len(np.unique(samples.matrix[:2000], axis=0)) < settings.k:
            raise InputError(f"Too few distinct samples for {settings.k} facies. Lower k or widen the interval.")
        return module.fit(samples, settings, cache)

    return cache.get("fit", (samples.key, settings.in_effect()), Fit[module.MODEL], compute)  # type: ignore[name-defined]
