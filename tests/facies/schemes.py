"""Editing a scheme as the dialog does."""

import numpy as np

from core.analysis.scheme.editing import applied, draft_of
from tests.wells import planted_logs

SAND, LIME, SHALE = 1005.0, 1015.0, 1025.0


def facies_at(engine, study, *depths, well="A"):
    numbers = engine.facies_log(study, well).numbers_at(np.array(depths))
    return [engine.legend(study).facies[number - 1] for number in numbers]


def row_at(engine, study, draft, depth):
    return draft.row(facies_at(engine, study, depth)[0].number)


def edited(engine, study, depth, **fields):
    """The study after these fields are typed in the row of the facies at this depth."""
    draft = draft_of(engine, study)
    row_at(engine, study, draft, depth).fields |= fields
    return applied(engine, study, draft)


def merged(engine, study, depth, into):
    """The study after the clusters at one depth are dragged to the facies at another."""
    draft = draft_of(engine, study)
    for cluster in list(row_at(engine, study, draft, depth).clusters):
        draft.move(cluster, row_at(engine, study, draft, into).key)
    return applied(engine, study, draft)


def coaly_logs(seed=0):
    """The planted logs with two seams of coal, each 1 m thick, in the shales."""
    logs, _ = planted_logs(seed)
    logs.loc[[*range(240, 250), *range(540, 550)], ["GR", "RHOB", "NPHI", "DTC", "RDEP"]] = 60, 1.5, 0.55, 130, 80
    return logs
