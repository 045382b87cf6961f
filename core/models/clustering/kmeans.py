"""k-means. Restarts run on a few hundred subclusters, and only the best is polished on the rows themselves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import cached
from core.base.errors import InputError
from core.base.threads import in_parallel
from core.models.clustering.distances import group_means, left_factor, median_point, nearest
from core.models.clustering.lloyd import best_of
from core.models.clustering.merging import cut, ward_tree
from core.models.clustering.polish import polish
from core.models.clustering.prototypes import Prototypes, prototypes
from core.models.clustering.starts import Weighted, relocations, seeds
from core.models.clustering.subclusters import SAMPLED_PER_SUBCLUSTER, sample_notes, sample_rows, spread_out
from core.models.interface import Fit
from core.models.settings import MOST_FACIES
from core.prepare.recipe.samples import Samples

SUBCLUSTERS = 768
RESTARTS = 3
ESCAPES = 2
JUMPS = 4
MOST_ROWS = 50_000
TOLERANCE = 5e-5
SEARCH_THREADS = 2


@dataclass(frozen=True)
class Search:
    """What the fits at every k share: subclusters about `origin`, their Ward tree, and k-means++ seeds among them."""

    origin: Floats
    among: Weighted
    tree: Floats
    seeds: Ints


def plan_search(points: Floats, sizes: Floats, seed: int) -> Search:
    """Prepare to cluster a few hundred or thousand weighted points at any k."""
    origin = median_point(points)
    among = Weighted(points - origin, sizes)
    return Search(origin, among, ward_tree(among.points, sizes), seeds(among, MOST_FACIES, RESTARTS, seed))


def _first_starts(search: Search, k: int) -> Floats:
    among = search.among
    starts = among.points[search.seeds[:, :k]]
    if k > len(among.points):
        return starts
    by_ward, _ = group_means(among.points, cut(search.tree, k), k, among.sizes)
    return np.concatenate([by_ward[None], starts])


def search_centres(search: Search, ks: Sequence[int]) -> list[Floats]:
    """For each k the best centres (k, d), about the search's origin, from k-means++ starts and the cut of Ward's tree.

    The best is then shaken out of its local optimum a few times, which gains more than further restarts do.
    """
    among, randoms = search.among, [np.random.default_rng(search.seeds[0]) for _ in ks]
    found = best_of(among, [_first_starts(search, k) for k in ks])
    for _ in range(ESCAPES):
        jumps = [relocations(among, centres, JUMPS, random) for centres, random in zip(found, randoms, strict=True)]
        found = best_of(
            among, [np.concatenate([centres[None], own]) for centres, own in zip(found, jumps, strict=True)]
        )
    return found


def assign(matrix: Floats, centres: Floats) -> tuple[Floats, Ints]:
    """Centres and the rows' labels. A centre with no rows moves to the row farthest from its own."""
    centres = centres.copy()
    for _ in range(2 * len(centres)):
        labels, squared = nearest(matrix, centres)
        sizes = np.bincount(labels, minlength=len(centres))
        if sizes.all():
            return centres, labels
        centres[sizes.argmin()] = matrix[squared.argmax()]
    raise InputError(f"The samples are too alike to form {len(centres)} facies. Lower k, or add curves that vary.")


@cached
def _search(samples: Samples, seed: int) -> Search:
    sample = samples.matrix[sample_rows(len(samples.matrix), SAMPLED_PER_SUBCLUSTER * SUBCLUSTERS, seed)]
    groups = spread_out(sample, SUBCLUSTERS, seed)
    return plan_search(groups.centres, groups.sizes, seed)


def _partitions(samples: Samples, ks: Sequence[int], seed: int) -> Callable[[int], tuple[Floats, Ints]]:
    """Search at all of `ks` together. The function that is returned finishes the `partition` at one of them."""
    matrix, search = samples.matrix, _search(samples, seed)
    centred = matrix[sample_rows(len(matrix), MOST_ROWS, seed)] - search.origin
    lifted = left_factor(centred, np.float32)
    shares = [ks[first::SEARCH_THREADS] for first in range(min(SEARCH_THREADS, len(ks)))]
    found = {len(centres): centres for part in in_parallel(partial(search_centres, search), shares) for centres in part}
    return lambda k: assign(matrix, polish(centred, lifted, found[k], TOLERANCE) + search.origin)


def partition(samples: Samples, k: int, seed: int) -> tuple[Floats, Ints]:
    """The k centres, and the label of each row's nearest."""
    return _partitions(samples, [k], seed)(k)


def fit_together(samples: Samples, *, ks: Sequence[int], seed: int) -> Callable[[int], Fit[Prototypes]]:
    """A function that gives the `fit` at any of `ks`, once the work that they share is done."""
    partition_at = _partitions(samples, ks, seed)

    def fit_at(k: int) -> Fit[Prototypes]:
        centres, labels = partition_at(k)
        model = prototypes(centres, np.arange(k), samples.matrix, labels)
        return Fit(labels, model, sample_notes(len(labels), MOST_ROWS, "k-means was fitted"))

    return fit_at


def fit(samples: Samples, *, k: int, seed: int) -> Fit[Prototypes]:
    """Each row takes the label of the nearest of k centres."""
    return fit_together(samples, ks=[k], seed=seed)(k)
