"""The recipe: how sampled curves are scaled and weighted into the matrix that is clustered."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.prepare.sampling import Sampled
from core.prepare.selection import Column
from core.prepare.settings import FeatureSettings
from core.section import nearest


@dataclass(frozen=True)
class Scaling:
    """What was learned from the fitted wells, as plain numbers. `names` are those of the scaled matrix's columns."""

    names: tuple[str, ...]
    centre: Floats
    spread: Floats
    weight: Floats


@dataclass(frozen=True)
class Step:
    """A step of the recipe for the page to list. `key` is its switch in `[features]`."""

    key: str
    title: str
    help: str


def recipe_steps(columns: tuple[Column, ...]) -> list[Step]:
    """The steps of the "auto" recipe that bear on these columns."""
    steps = []
    if any(column.unit in ("ohm·m", "mD") for column in columns):
        steps.append(Step("logarithm", "Logarithm of resistivity", "Resistivity and permeability span decades."))
    if any(column.from_vsp for column in columns):
        steps += [
            Step("detrend", "Remove the angles' trend", "Inclination falls with depth even in uniform rock."),
            Step("balance", "Equal weight by family", "Many angle columns would otherwise outvote the sonic."),
        ]
    return [*steps, Step("incomplete", "Classify with missing curves", "Depths that lack a curve get a marked facies.")]


def _weights(columns: tuple[Column, ...], settings: FeatureSettings) -> Floats:
    sizes = Counter(column.group for column in columns)
    known = sorted({*sizes, "logs", "sonic"})
    for group in settings.weights:
        if group not in known and not any(column.from_vsp for column in columns):
            raise InputError(f"features.weights: there is no family '{group}'. {nearest(group, known)}")
    balanced = settings.balance and any(column.from_vsp for column in columns)
    share = np.array([settings.weights.get(c.group, 1) / (sizes[c.group] if balanced else 1) for c in columns])
    if not share.any():
        raise InputError("Every family of curves has a weight of zero. Raise at least one.")
    return np.sqrt(share / share.mean())


def fit_scaling(wells: list[Sampled], columns: tuple[Column, ...], settings: FeatureSettings) -> Scaling:
    """Learn the scaling from the fitted wells, which have at least two complete rows between them."""
    complete = np.vstack([well.values[np.isfinite(well.values).all(axis=1)] for well in wells])
    centre, spread = complete.mean(axis=0), complete.std(axis=0)
    spread = np.where(spread > 1e-12 * np.abs(centre), spread, 1)
    weight = _weights(columns, settings) if settings.recipe == "auto" else np.ones(len(columns))
    return Scaling(tuple(column.label for column in columns), centre, spread, weight)


def scale(well: Sampled, scaling: Scaling) -> Floats:
    """Any well's scaled matrix, a row per depth. A row is free of NaN exactly when its sampled row is."""
    return (well.values - scaling.centre) * (scaling.weight / scaling.spread)
