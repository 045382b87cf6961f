"""k-means."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax
from sklearn.cluster import KMeans

from core.arrays import Floats, Ints
from core.cache import Cache
from core.clustering.base import Fit, Samples
from core.clustering.settings import ModelSettings


@dataclass(frozen=True)
class Centres:
    points: Floats
    variance: float

    def memberships(self, matrix: Floats, starts: Ints) -> Floats:
        squared = np.column_stack([np.nansum((matrix - point) ** 2, axis=1) for point in self.points])
        return softmax(-squared / (2 * self.variance), axis=1)


MODEL = Centres


def fit(samples: Samples, settings: ModelSettings, cache: Cache) -> Fit[Centres]:
    solved = KMeans(settings.k, n_init=2, random_state=settings.seed).fit(samples.matrix)
    return Fit(solved.labels_, Centres(solved.cluster_centers_, float(solved.inertia_ / samples.matrix.size + 1e-12)))
