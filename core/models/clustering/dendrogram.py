"""The top of a tree, laid out for drawing."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import Cache
from core.models.fit import require_fittable
from core.models.registry import ALGORITHMS
from core.models.settings import MOST_FACIES, ModelSettings
from core.prepare.recipe.samples import Samples


@dataclass(frozen=True)
class Dendrogram:
    """Branch i stands at x = i and holds `sizes[i]` samples, of which fitted row `branch_rows[i]` is one.

    Each link is a ∩ through the four points (`x`, `y`), shape (links, 4), over fitted row `link_rows` among others.
    Link 0 is the root: at k facies the first k − 1 links are cut, and any other lies within the facies of its row.
    `cuts` gives the height at which to draw the cut for each k.
    """

    x: Floats
    y: Floats
    link_rows: Ints
    sizes: Ints
    branch_rows: Ints
    cuts: dict[int, float]
    notes: tuple[str, ...]

    def k_at(self, height: float) -> int:
        """The number of facies that a cut at this height leaves, within the range on offer."""
        return int(np.clip(1 + (self.y[:, 1] > height).sum(), min(self.cuts), max(self.cuts)))


def dendrogram(samples: Samples, settings: ModelSettings, cache: Cache, *, branches: int = 60) -> Dendrogram:
    """The last merges of the tree of an algorithm that `has_tree`, down to this many branches."""
    require_fittable(samples, 2)
    tree = cache.call(ALGORITHMS[settings.algorithm].load().tree, samples, **settings.options())
    leaves = len(tree.merges) + 1
    children, shown = tree.merges[:, :2].astype(int).tolist(), min(max(branches, 2), leaves)
    sizes = np.bincount(tree.leaves).tolist()
    rows = np.unique(tree.leaves, return_index=True)[1].tolist()
    for one, other in children:
        sizes.append(sizes[one] + sizes[other])
        rows.append(min(rows[one], rows[other]))

    first_shown, order = 2 * leaves - shown, []
    x, y = np.empty((shown - 1, 4)), np.empty((shown - 1, 4))

    def place(node: int) -> tuple[float, float]:
        if node < first_shown:
            order.append(node)
            return len(order) - 1, 0.0
        (left, left_foot), (right, right_foot) = map(place, sorted(children[node - leaves], key=rows.__getitem__))
        link, height = 2 * leaves - 2 - node, float(tree.merges[node - leaves, 2])
        x[link], y[link] = (left, left, right, right), (left_foot, height, height, right_foot)
        return (left + right) / 2, height

    place(2 * leaves - 2)
    heights = np.r_[tree.merges[::-1, 2][:MOST_FACIES], 0.0]
    cuts = {k: float(heights[k - 2] + heights[k - 1]) / 2 for k in range(2, min(MOST_FACIES, shown) + 1)}
    link_rows = np.array(rows[first_shown:][::-1])
    return Dendrogram(x, y, link_rows, np.array(sizes)[order], np.array(rows)[order], cuts, tree.notes)
