"""One well's facies, depth by depth."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.facies.beds import Beds, absorb_thin_beds, find_beds
from core.facies.legend import Legend
from core.models.classify import classes_of, memberships_of
from core.models.interface import DepthModel, Model
from core.prepare.recipe.features import WellFeatures
from core.wells.runs import cells_at

SOURCES = ("", "model", "rule", "hand")
MODEL, RULE, HAND = 1, 2, 3


@dataclass(frozen=True)
class FaciesLog:
    """A row per depth, standing for the rock from `top_m` to `base_m`.

    Attributes
    ----------
    numbers
        The facies, from 1; 0 where there is none.
    probability
        The row's membership of that facies, or NaN; 1 where a rule or a pick gives it.
    incomplete
        Rows classified without some of the curves.
    unthinned
        The facies before thin beds were absorbed.
    ruled, picked
        The rows at which a rule holds, and those that a pick covers. None stands for no row.
    unpicked, unpicked_probability
        Where there are picks, `numbers` and `probability` as they were without them.
    by_rock
        The rows whose rock the model never saw, which have the facies that the logs name.
    taught
        Whether the model may have learned from this well's core, so that agreeing with it proves nothing.
    """

    name: str
    fitted: bool
    depth_m: Floats
    top_m: Floats
    base_m: Floats
    numbers: Ints
    probability: Floats
    incomplete: Bools
    unthinned: Ints
    ruled: Bools | None = None
    picked: Bools | None = None
    unpicked: Ints | None = None
    unpicked_probability: Floats | None = None
    taught: bool = False
    by_rock: Bools | None = None

    @property
    def source(self) -> Ints:
        """What gave each row its facies, as an index into `SOURCES`."""
        source = np.where(self.numbers > 0, MODEL, 0)
        for rows, code in ((self.ruled, RULE), (self.picked, HAND)):
            if rows is not None:
                source[rows] = code
        return source

    @property
    def partial(self) -> Bools:
        """The rows whose facies the model gave without some of the curves."""
        return self.incomplete if self.picked is None else self.incomplete & ~self.picked

    def with_picks(self, picked: Ints) -> "FaciesLog":
        """This automatic log under the facies numbers that picks give its rows, which are 0 where they give none."""
        rows = picked > 0
        if not rows.any():
            return self
        return replace(
            self,
            numbers=np.where(rows, picked, self.numbers),
            probability=np.where(rows, 1, self.probability),
            picked=rows,
            unpicked=self.numbers,
            unpicked_probability=self.probability,
        )

    def without_picks(self) -> "FaciesLog":
        """The automatic log: what the rules and the model give."""
        if self.unpicked is None or self.unpicked_probability is None:
            return self
        plain: dict[str, Any] = {"picked": None, "unpicked": None, "unpicked_probability": None}
        return replace(self, numbers=self.unpicked, probability=self.unpicked_probability, **plain)

    def beds(self) -> Beds:
        return find_beds(self.top_m, self.base_m, self.numbers)

    def rows_at(self, depth_m: Floats) -> Ints:
        """The row that holds each of these depths, or -1."""
        return cells_at(self.top_m, self.base_m, depth_m)

    def numbers_at(self, depth_m: Floats) -> Ints:
        """The facies at any depths, such as those of the logs or plugs; 0 where there is none."""
        return np.r_[self.numbers, 0][self.rows_at(depth_m)]


def by_facies(memberships: Floats, legend: Legend) -> Floats:
    """Cluster memberships summed into a column per facies, in the legend's order."""
    return memberships @ (legend.numbers[:, None] == np.arange(1, len(legend.facies) + 1))


def label_well(
    well: WellFeatures, model: Model, legend: Legend, thinnest_m: float, ruled: Ints | None = None
) -> FaciesLog:
    """The automatic log of a well, whether fitted or not. `ruled` is the code that a rule gives each row, or -1.

    The beds of a rule, and of a rock that the model never saw, are never absorbed, however thin, and absorb no others.
    """
    memberships = memberships_of(model, well, len(legend.numbers))
    by_rule = np.zeros(len(well.depth_m), dtype=np.int16) if ruled is None else legend.numbers_of(ruled)
    by_rock = np.zeros_like(by_rule)
    if legend.rock_numbers and well.sure is not None:
        by_rock = np.where(by_rule == 0, np.array([*legend.rock_numbers, 0], dtype=np.int16)[well.sure], 0)
    modelled = (well.present > 0) & (by_rule + by_rock == 0)
    unthinned = np.where(modelled, legend.numbers[classes_of(model, memberships)], 0).astype(np.int16)
    memberships = by_facies(memberships, legend)
    numbers = absorb_thin_beds(well.top_m, well.base_m, unthinned, memberships, thinnest_m) if thinnest_m else unthinned
    probability = np.where(modelled, memberships[np.arange(len(numbers)), numbers - 1], np.nan)
    probability[by_rule + by_rock > 0] = 1
    return FaciesLog(
        well.name,
        well.fitted,
        well.depth_m,
        well.top_m,
        well.base_m,
        numbers + by_rule + by_rock,
        probability,
        incomplete=modelled & (well.present < 1),
        unthinned=unthinned + by_rule + by_rock,
        ruled=by_rule > 0,
        by_rock=by_rock > 0,
        taught=well.fitted and isinstance(model, DepthModel),
    )
