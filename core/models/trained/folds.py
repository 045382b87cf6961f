"""Cross-validation folds: the labels that are held out together, by well or by block of depth."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Bools, Floats, Ints

MARGIN_M = 2.0
BED_MARGIN_M = 30.0


@dataclass(frozen=True)
class Fold:
    """Among some labelled rows, those that are `held` out and those to `learn` from."""

    held: Bools
    learn: Bools


def _block(depth_m: Floats, codes: Ints, held: Bools) -> Fold:
    """Hold out a block. Rows beside it, and the rest of a bed that it cuts, would leak it and are not learned."""
    top, base = depth_m[held][[0, -1]]
    away = np.maximum(top - depth_m, depth_m - base)
    bed = np.cumsum(np.diff(codes, prepend=codes[0]) != 0)
    margin = np.where(np.isin(bed, bed[held]), BED_MARGIN_M, min(MARGIN_M, (base - top) / 2))
    return Fold(held, away > margin)


def hold_out(wells: Ints, depth_m: Floats, codes: Ints, most: int) -> list[Fold]:
    """At most `most` folds of labelled rows, each with its well's number. Wells that repeat each other share one.

    Wells are dealt into the folds in turn. One well alone is cut into blocks of depth.

    >>> [fold.held.tolist() for fold in hold_out(np.array([3, 5, 8]), np.zeros(3), np.zeros(3, dtype=int), 2)]
    [[True, False, True], [False, True, False]]
    """
    names, position = np.unique(wells, return_inverse=True)
    if len(names) != 1:
        return [Fold(position % most == fold, position % most != fold) for fold in range(min(most, len(names)))]
    order = np.argsort(depth_m, kind="stable")
    block, rank = np.arange(len(wells)) * most // len(wells), np.argsort(order)
    folds = (_block(depth_m[order], codes[order], block == each) for each in np.unique(block))
    return [Fold(fold.held[rank], fold.learn[rank]) for fold in folds]
