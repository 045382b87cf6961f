"""Classifying one well with any fitted model."""

import numpy as np

from core.base.arrays import Floats, Ints, row_counts
from core.models.by_zone import memberships_in
from core.models.interface import DepthModel, Model
from core.prepare.recipe.features import WellFeatures


def memberships_of(model: Model, well: WellFeatures, k: int) -> Floats:
    """Each row's membership of each of the model's k classes, shape (rows, k); zero where a row has no curves."""
    rows = well.present > 0
    memberships = np.zeros((len(rows), k))
    if not rows.any():
        return memberships
    known = well.known_rows()
    if isinstance(model, DepthModel):
        memberships[rows] = model.along_depth(known)
    else:
        # Principal components hide a missing curve from the model, so the uncertainty is added here.
        trust = np.where(row_counts(np.isnan(known.matrix)) > 0, 1, known.present)[:, None]
        zones = None if well.zones is None else well.zones[rows]
        found = memberships_in(model, known.matrix, known.starts, zones).astype(float, copy=False)
        found *= trust
        found += (1 - trust) / k
        memberships[rows] = found
    return memberships


def classes_of(model: Model | DepthModel, memberships: Floats) -> Ints:
    """The class that the model gives each row: the likeliest, once any weights for rare classes are applied."""
    return (memberships * model.weights if isinstance(model, DepthModel) else memberships).argmax(axis=1)
