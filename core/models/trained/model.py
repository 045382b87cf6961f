"""The trained model: all that it has learned, as numbers, and how it classifies a well."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.models.clustering.gaussians import normalise
from core.models.trained.balance import lean, probe_rows
from core.models.trained.barring import held_below, sure_beds
from core.models.trained.blend import Blend
from core.models.trained.context import ALL, VIEWS, Standard, with_context
from core.models.trained.formations import formation_scores
from core.petrophysics.rock.kinds import FAMILIES, FAMILY_OF
from core.prepare.recipe.samples import WellRows
from core.wells.well import Intervals


@dataclass(frozen=True)
class Trained:
    """Several blends, and what turns their scores into probabilities.

    Attributes
    ----------
    shares
        Each class's share of the labels. One with none is never given.
    formations
        The labelled metres of each class, by formation.
    power
        Probabilities are raised to this, which held-out rows chose. Below 1 they become less sure.
    weights
        A row takes the class whose probability times this is largest.
    barred, unseen
        The classes that each of the rock `FAMILIES` is never given; and the families that contradict all the labels,
        and so get a facies of their own.
    usual
        Each class's mean probability over the whole of the fitted wells.
    """

    standard: Standard
    blends: tuple[Blend, ...]
    shares: Floats
    formations: dict[str, Floats]
    power: float
    weights: Floats
    barred: tuple[tuple[int, ...], ...]
    unseen: tuple[int, ...]
    usual: Floats

    def __post_init__(self) -> None:
        if not self.blends:
            raise ValueError("there is no blend")
        parts = self.weights, self.usual, *self.formations.values()
        if any(each.shape != self.shares.shape for each in parts):
            raise ValueError("the parts differ in their number of classes")
        if len(self.barred) != len(FAMILIES) or not all(
            set(each) < set(range(len(self.shares))) for each in self.barred
        ):
            raise ValueError("the barred classes are not some of the classes")
        if not set(self.unseen) <= set(range(len(FAMILIES))):
            raise ValueError("the unseen families are not of the rocks")
        if any(
            blend.forest and (blend.forest.column >= VIEWS * len(self.standard.centre)).any() for blend in self.blends
        ):
            raise ValueError("a tree reads a column that there is not")

    @property
    def _prior(self) -> Floats:
        return np.log(np.maximum(self.shares, 1e-12)).astype(np.float32)

    def scores(self, views: Floats, present: Floats, tops: Intervals | None, depth_m: Floats) -> Floats:
        """What the logs and tops say of some of one well's rows: log scores, shape (n, classes)."""
        constants = self.standard.constants
        scores = np.mean([blend.scores(views, constants.doubt) for blend in self.blends], axis=0)
        scores -= self._prior
        scores *= present.astype(np.float32)[:, None] ** constants.missing_doubt
        scores += self._prior
        if tops and self.formations:
            scores += formation_scores(self.formations, self.shares, tops, depth_m, constants)
        scores[:, self.shares <= 0] = -np.inf
        return scores

    def chances(self, scores: Floats, sure: Ints | None = None) -> Floats:
        """The probabilities of rows with these scores, and these `sure_beds`."""
        chances = np.array(scores.T, dtype=float, order="C")
        for family, barred in enumerate(self.barred):
            if barred and sure is not None:
                rows, margin = FAMILY_OF[sure] == family, self.standard.constants.barred_margin
                chances.T[rows] = held_below(scores[rows], self._prior, np.array(barred), margin)
        chances *= self.power
        normalise(chances)
        chances[self.shares <= 0] = 0
        return chances.T

    def along_depth(self, well: WellRows, rows: Ints | None = None, views: Floats | None = None) -> Floats:
        """Each class's probability at each row of a well, or at these increasing rows of it.

        `views` is the whole well `with_context`, if that is at hand.
        """
        constants = self.standard.constants
        probes = probe_rows(well.depth_m, constants.probe_m)
        at = ALL if rows is None else np.union1d(rows, probes)
        depth_m = well.depth_m[at]
        views = with_context(well, self.standard, at) if views is None else views[at]
        scores = self.scores(views, well.present[at], well.tops, depth_m)
        scores -= lean(self.chances(scores[np.searchsorted(depth_m, well.depth_m[probes])]), self.usual, constants)
        chances = self.chances(scores, sure_beds(well, constants)[at])
        return chances if rows is None else chances[np.searchsorted(depth_m, well.depth_m[rows])]

    def memberships(self, matrix: Floats, starts: Ints) -> Floats:
        """The same for rows whose depths are not known."""
        return self.along_depth(WellRows.evenly_spaced(matrix, starts))
