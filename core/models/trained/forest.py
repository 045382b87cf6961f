"""Extremely randomised trees, grown by scikit-learn and kept as plain arrays."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.libraries import sklearn_tree
from core.base.threads import blocks, check_cancelled, in_parallel

LARGEST_LEAF = 10
LEAVES_WANTED = 300
"""With few rows, leaves are made small enough for a tree to have this many."""

DEEPEST = 14
BLOCK_ROWS = 2048


@dataclass(frozen=True)
class Forest:
    """All the trees' splits in one list, and their leaves in another.

    Split i sends a row to `children[i, 0]` if its `column` is at most `threshold`, and else to `children[i, 1]`.
    A child, like one of the `roots`, is a later split or, if negative, the leaf `~child`. `leaves` holds each
    leaf's shares of the classes, in thousandths.
    """

    roots: Ints
    column: Ints
    threshold: Floats
    children: Ints
    leaves: Ints

    def __post_init__(self) -> None:
        splits, children = len(self.column), self.children.reshape(-1, 2)
        nodes = np.r_[self.roots, children.ravel()]
        if len(children) != splits or len(self.threshold) != splits:
            raise ValueError("the splits' lists differ in length")
        if nodes.max() >= splits or -nodes.min() > len(self.leaves):
            raise ValueError("a branch leads nowhere")
        if ((children >= 0) & (children <= np.arange(splits)[:, None])).any():
            raise ValueError("a branch leads back to an earlier split")

    def chances(self, matrix: Floats) -> Floats:
        """The mean of the leaves that each row reaches, shape (n, classes)."""
        children, width = self.children.ravel(), matrix.shape[1]

        def descend(rows: slice) -> Floats:
            values, count = matrix[rows].ravel(), rows.stop - rows.start
            node, offset = np.repeat(self.roots, count), np.tile(np.arange(count) * width, len(self.roots))
            moving = np.flatnonzero(node >= 0)
            while len(moving):
                at = node[moving]
                node[moving] = at = children[2 * at + (values[offset[moving] + self.column[at]] > self.threshold[at])]
                moving = moving[at >= 0]
            return self.leaves[~node].reshape(len(self.roots), count, -1).sum(axis=0)

        totals = np.vstack([self.leaves[:0], *in_parallel(descend, blocks(len(matrix), BLOCK_ROWS))])
        return totals / totals.sum(axis=1, keepdims=True)


def grow_forest(matrix: Floats, codes: Ints, classes: int, trees: int, random: np.random.Generator) -> Forest:
    """Learn `codes`, which are below `classes`, from finite rows."""
    check_cancelled()
    matrix, leaf_rows = matrix.astype(np.float32), int(np.clip(len(codes) // LEAVES_WANTED, 1, LARGEST_LEAF))
    # ExtraTreesClassifier resets the process's warning filters as it works, which is not safe among threads.
    learner = partial(sklearn_tree.ExtraTreeClassifier, max_depth=DEEPEST, min_samples_leaf=leaf_rows)
    seeds = random.integers(2**31, size=trees)
    grown = [learner(random_state=seed).fit(matrix, codes, check_input=False).tree_ for seed in seeds]
    roots = np.cumsum([0, *(tree.node_count for tree in grown[:-1])])
    split = np.concatenate([tree.children_left >= 0 for tree in grown])
    children = [np.c_[tree.children_left, tree.children_right] + root for tree, root in zip(grown, roots, strict=True)]
    number = np.where(split, np.cumsum(split) - 1, -np.cumsum(~split, dtype=np.int64))
    leaves = np.zeros((np.count_nonzero(~split), classes), dtype=np.int16)
    leaves[:, np.unique(codes)] = np.round(1000 * np.vstack([tree.value[:, 0] for tree in grown])[~split])
    return Forest(
        roots=number[roots],
        column=np.concatenate([tree.feature for tree in grown])[split],
        threshold=np.concatenate([tree.threshold for tree in grown])[split].round(4),
        children=number[np.vstack(children)[split]],
        leaves=leaves,
    )
