"""Ward's tree in linear memory, and cutting any tree.

A tree is SciPy's linkage matrix, (m − 1, 4): the two nodes that merge, the height, and the size of the result.
"""

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.threads import blocks, in_parallel
from core.models.clustering.distances import BLOCK_CELLS, left_factor, median_point, right_factor

QUERIES = 64
CLOSE_BY = 64
FEW_CLUSTERS = 1024
TABLE_CELLS = 2**17


def _partners_among_all(centres: Floats, sizes: Floats | Ints, asking: Ints) -> Ints:
    """For each of `asking`, the cluster whose merger with it adds least to the SSE."""
    left, right, inverse = left_factor(centres.take(asking, axis=0)), right_factor(centres), 1 / sizes
    # A product adds each pair of inverses sooner than broadcasting does.
    addends = np.ones((2, len(inverse)))
    addends[0] = inverse
    partners = np.empty(len(asking), dtype=np.intp)

    def search(part: slice) -> None:
        rows, table = asking[part], left[part] @ right
        table /= addends[::-1, rows].T @ addends
        table[np.arange(len(rows)), rows] = np.inf
        table.argmin(axis=1, out=partners[part])

    in_parallel(search, blocks(len(asking), TABLE_CELLS // len(centres)))
    return partners


def _partners_close_by(centres: Floats, sizes: Floats | Ints, asking: Ints) -> Ints:
    """The same among many clusters, most of which can be ruled out unmeasured.

    `centres` are roughly in the order of their first coordinate. A look at the clusters close by in that order
    bounds the cost, and so how far along that coordinate a better partner can lie.
    """
    left, right, inverse = left_factor(centres[asking]), right_factor(centres), 1 / sizes
    rising = np.maximum.accumulate(centres[:, 0])
    falling = np.minimum.accumulate(centres[::-1, 0])[::-1]
    largest_inverse = inverse.max()
    all_alike = largest_inverse == inverse.min()

    def search(part: slice) -> Ints:
        rows = asking[part]
        across = np.arange(len(rows))
        partners, costs = np.zeros(len(rows), dtype=np.intp), np.full(len(rows), np.inf)

        def look(start: int, stop: int) -> None:
            for first in range(start, stop, BLOCK_CELLS // QUERIES // 4):
                last = min(first + BLOCK_CELLS // QUERIES // 4, stop)
                table = left[part] @ right[:, first:last]
                if not all_alike:
                    table /= inverse[rows, None] + inverse[first:last]
                own = (rows >= first) & (rows < last)
                table[across[own], rows[own] - first] = np.inf
                best = table.argmin(axis=1)
                found = table[across, best] / (2 * largest_inverse if all_alike else 1)
                partners[found < costs] = first + best[found < costs]
                np.minimum(costs, found, out=costs)

        start, stop = max(rows[0] - CLOSE_BY, 0), min(rows[-1] + CLOSE_BY + 1, len(centres))
        look(start, stop)
        reach = np.sqrt(np.maximum(costs, 0) * (inverse[rows] + largest_inverse))
        look(int(np.searchsorted(rising, (centres[rows, 0] - reach).min())), start)
        look(stop, int(np.searchsorted(falling, (centres[rows, 0] + reach).max(), side="right")))
        return partners

    return np.concatenate(in_parallel(search, blocks(len(asking), QUERIES)))


def ward_tree(points: Floats, sizes: Floats | Ints) -> Floats:
    """Ward's tree of points (m, d) that stand for `sizes` rows each. A height is √(2 × the rise in SSE).

    Two clusters that are each other's cheapest partner merge in Ward's tree whatever happens elsewhere. So each
    round merges all such pairs, and looks again only for the clusters that lost their partner.
    """
    count = len(points)
    centred = points - median_point(points)
    centres = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    nodes = np.argsort(centres[:, 0], kind="stable")
    centres, sizes, heights = centres[nodes], sizes[nodes].astype(float), np.zeros(count)
    partners, asking = np.zeros(count, dtype=np.intp), np.arange(count)
    merges, made = np.empty((count - 1, 4)), 0
    while len(nodes) > 1:
        search = _partners_among_all if len(nodes) <= FEW_CLUSTERS else _partners_close_by
        partners[asking] = search(centres, sizes, asking)
        one, other = _pairs(partners)
        own, joining = sizes[one], sizes[other]
        total, step = own + joining, centres[other] - centres[one]
        height = np.sqrt(2 * own * joining / total * np.einsum("ij,ij->i", step, step))
        # Rounding must not put a node below its own branches.
        heights[one] = height = np.maximum(height, np.maximum(heights[one], heights[other]))
        merges.T[:, made : made + len(one)] = nodes[one], nodes[other], height, total
        centres[one] += step * (joining / total)[:, None]
        sizes[one], nodes[one] = total, np.arange(count + made, count + made + len(one))
        made += len(one)

        merged, stays = np.zeros(len(nodes), dtype=bool), np.ones(len(nodes), dtype=bool)
        merged[one] = merged[other] = True
        stays[other] = False
        kept = stays.nonzero()[0]
        partners = partners[kept]
        asking = (merged[kept] | merged[partners]).nonzero()[0]
        partners = stays.cumsum()[partners] - 1
        centres, sizes, nodes, heights = centres.take(kept, axis=0), sizes[kept], nodes[kept], heights[kept]
    order = np.argsort(merges[:, 2], kind="stable")
    renumbered = np.r_[np.arange(count), count + np.argsort(order)]
    merges = merges[order]
    merges[:, :2] = np.sort(renumbered[merges[:, :2].astype(np.intp)], axis=1)
    return merges


def _pairs(partners: Ints) -> tuple[Ints, Ints]:
    """The clusters that chose each other. Ties can leave only longer rings of choices: then one link of a ring."""
    index = np.arange(len(partners))
    one: Ints = ((partners[partners] == index) & (index < partners)).nonzero()[0]
    if not len(one):
        one = index[:1]
        for _ in index:
            one = partners[one]
    return one, partners[one]


def cut(tree: Floats, k: int) -> Ints:
    """The label, 0…k−1, of each leaf when the last k − 1 merges are undone.

    >>> cut(ward_tree(np.array([[0.0], [10.0], [1.0], [12.0]]), np.ones(4)), 2).tolist()
    [0, 1, 0, 1]
    """
    leaves = len(tree) + 1
    above = np.arange(2 * leaves - k)
    above[tree[: leaves - k, :2].astype(np.intp)] = above[leaves:, None].copy()
    while not np.array_equal(further := above[above], above):
        above = further
    roots = above == np.arange(len(above))
    return (roots.cumsum(dtype=np.int32) - 1)[above[:leaves]]
