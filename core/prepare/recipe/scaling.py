"""The recipe: how sampled curves are scaled and weighted into the matrix that is clustered."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats
from core.base.errors import InputError
from core.base.settings import nearest
from core.prepare.recipe.contrasts import Contrast, Contrasts, derive, describe, fit_contrasts, possible_contrasts
from core.prepare.recipe.positions import position_of
from core.prepare.recipe.sampling import Sampled
from core.prepare.recipe.selection import FeatureCurve
from core.prepare.recipe.settings import FeatureSettings
from core.prepare.recipe.stacking import stacked
from core.vsp.result import ANGLES, VELOCITIES

LIMIT = 5.0
"""Standard deviations from the mean at which a scaled value is held."""

REPLACED_WEIGHT = 0.5
"""The weight left to gamma ray as logged, beside its ratio to the shale line. It keeps a thick hot shale distinct."""


@dataclass(frozen=True)
class Scaling:
    """What was learned from the fitted wells, as plain numbers.

    `names` are those of the scaled matrix's columns: the sampled ones in their order, then the contrasts.
    """

    names: tuple[str, ...]
    centre: Floats
    spread: Floats
    weight: Floats
    contrasts: Contrasts
    limit: float | None


@dataclass(frozen=True)
class Step:
    """A step of the recipe for the page to list. `key` is its switch in `[features]`."""

    key: str
    title: str
    help: str


def washout_column(columns: tuple[FeatureCurve, ...]) -> int | None:
    """The density column, if there are curves enough to do without it."""
    return position_of(columns, "density") if len(columns) > 2 else None


def recipe_steps(columns: tuple[FeatureCurve, ...]) -> list[Step]:
    """The steps of the "auto" recipe that bear on these columns, in the order in which they act."""
    contrasts = possible_contrasts(columns)
    has_vsp = any(column.from_vsp for column in columns)
    steps = {
        Step("logarithm", "Logarithm of resistivity", "Resistivity and permeability span decades."): any(
            column.unit in ("ohm·m", "mD") for column in columns
        ),
        Step("detrend", "Remove the angles' trend", "Inclination falls with depth even in uniform rock."): has_vsp,
        Step(
            "separations",
            "Add porosity separations",
            "Neutron against density, and density against sonic, follow the minerals more than the burial.",
        ): bool(contrasts.neutron_density or contrasts.density_sonic),
        Step(
            "shale_line",
            "Read against the shale line",
            "Gamma ray as a share of the nearby shale's, so that tools and casing matter less.",
        ): contrasts.gamma is not None,
        Step(
            "mixed_rocks",
            "Allow for carbonates",
            "Where much of the rock is carbonate, evaporite or basement, the rock that the logs read as counts too.",
        ): bool(contrasts.marked_from),
        Step(
            "rare_rocks",
            "Set rare rocks apart",
            "Coal, anhydrite and halite are marked from their logs, so that they do not join a reservoir facies.",
        ): bool(contrasts.marked_from),
        Step(
            "washouts",
            "Ignore density in washouts",
            "Where the hole has caved and density reads its mud, the facies come from the other curves.",
        ): washout_column(columns) is not None,
        Step(
            "limit_extremes",
            "Limit extreme values",
            f"Values are held at {LIMIT:g} standard deviations, so that a spike does not take a facies.",
        ): True,
        Step("balance", "Equal weight by family", "Many angle columns would otherwise outvote the sonic."): has_vsp,
        Step("incomplete", "Classify with missing curves", "Depths that lack a curve get a marked facies."): True,
    }
    return [step for step, applies in steps.items() if applies]


def _weights(
    columns: tuple[FeatureCurve, ...], derived: list[Contrast], gamma: int | None, settings: FeatureSettings
) -> Floats:
    """Each column's weight. The user's weights, and the balance between families, are shares of variance."""
    known = sorted({"logs", "sonic", ANGLES, VELOCITIES, *(column.group for column in columns)})
    for group in settings.weights:
        if group not in known:
            raise InputError(f"features.weights: there is no family '{group}'. {nearest(group, known)}")
    groups = [column.group for column in columns]
    # A contrast between two families goes with the lighter, so that a family of no weight has no effect.
    groups += [min((groups[at] for at in each.sources), key=lambda g: settings.weights.get(g, 1)) for each in derived]
    own = np.array(
        [*(REPLACED_WEIGHT if at == gamma else 1 for at in range(len(columns))), *(c.weight for c in derived)]
    )
    totals = Counter[str]()
    for group, weight in zip(groups, own, strict=True):
        totals[group] += weight**2
    balanced = settings.balance and any(column.from_vsp for column in columns)
    share = np.array([settings.weights.get(group, 1) / (totals[group] if balanced else 1) for group in groups])
    if not share.any():
        raise InputError("Every family of curves has a weight of zero. Raise at least one.")
    return own * np.sqrt(share / share.mean())


def _with_contrasts(well: Sampled, contrasts: Contrasts) -> Floats:
    """A new table, which the caller may change."""
    return np.column_stack([well.values, *derive(well, contrasts)])


def fit_scaling(wells: list[Sampled], columns: tuple[FeatureCurve, ...], settings: FeatureSettings) -> Scaling:
    """Learn the scaling from the fitted wells, which have at least two complete rows between them."""
    auto = settings.recipe == "auto"
    contrasts = fit_contrasts(wells, columns, settings) if auto else Contrasts()
    derived = describe(contrasts, columns)
    chosen = [well.complete_in_zone for well in wells]
    complete = stacked(lambda at: _with_contrasts(wells[at], contrasts), chosen, len(columns) + len(derived))
    centre = complete.mean(axis=0)
    complete -= centre
    spread = np.sqrt(np.einsum("ij,ij->j", complete, complete) / len(complete))
    spread = np.maximum(spread, [0] * len(columns) + [each.least_spread for each in derived])
    spread = np.where(spread > 1e-12 * np.abs(centre), spread, 1)
    weight = _weights(columns, derived, contrasts.gamma, settings) if auto else np.ones(len(columns))
    names = (*(column.label for column in columns), *(each.name for each in derived))
    return Scaling(names, centre, spread, weight, contrasts, LIMIT if auto and settings.limit_extremes else None)


def scale(well: Sampled, scaling: Scaling) -> Floats:
    """Any well's scaled matrix, a row per depth. A row is free of NaN exactly when its sampled row is."""
    scaled = _with_contrasts(well, scaling.contrasts)
    scaled -= scaling.centre
    scaled /= scaling.spread
    if scaling.limit is not None:
        measured = scaled[:, : scaled.shape[1] - len(scaling.contrasts.rare_rocks)]
        np.clip(measured, -scaling.limit, scaling.limit, out=measured)
    scaled *= scaling.weight
    return scaled
