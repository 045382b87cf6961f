"""A grid of models of one study: algorithms × k × resolution."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from core.analysis.scoring.checks import Checks, checks
from core.analysis.scoring.scorecard import headline
from core.base.errors import InputError
from core.base.notes import Note
from core.engine.engine import Engine
from core.facies.legend import Legend
from core.facies.log import FaciesLog
from core.models.registry import ALGORITHMS
from core.study.schema import Study

PAPER_ALGORITHMS = ("birch", "gmm", "kmeans", "spectral")
PAPER_KS = (4, 8, 12, 16)
PATHS = ("vsp", "log")
MOST_MODELS = 64
PAPER_MODELS = {
    "view.grid-algorithms": list(PAPER_ALGORITHMS),
    "view.grid-ks": [str(k) for k in PAPER_KS],
    "view.grid-paths": list(PATHS),
}
"""The changes to a study that make the Grid tab show paper A's 32 models."""


@dataclass(frozen=True)
class Cell:
    """One model's place in the grid. `k` is 0 for an algorithm that takes none."""

    path: str
    k: int
    algorithm: str

    @property
    def changes(self) -> dict[str, object]:
        """What turns a study into this model, for `Study.varied`."""
        chosen: dict[str, object] = {"resolution.path": self.path, "model.algorithm": self.algorithm}
        return chosen | ({"model.k": self.k} if self.k else {})


@dataclass(frozen=True)
class Outcome:
    """A model's facies in one well, and how they fare. `agreement` is the ARI against core, if there is core."""

    column: FaciesLog
    legend: Legend
    agreement: float | None
    checks: Checks


def grid_cells(algorithms: Sequence[str], ks: Sequence[int], paths: Sequence[str]) -> list[Cell]:
    """Every combination, with the coarse and so quick resolution first.

    >>> len(grid_cells(PAPER_ALGORITHMS, PAPER_KS, PATHS))
    32
    """
    ordered = [path for path in PATHS if path in paths]
    every = (Cell(*each) for each in itertools.product(ordered, [0, *sorted(ks)], algorithms))
    cells = [cell for cell in every if ALGORITHMS[cell.algorithm].chooses_k == (cell.k == 0)]
    if len(cells) > MOST_MODELS:
        raise InputError(f"That grid has {len(cells)} models, and {MOST_MODELS} fit. Take away an algorithm or a k.")
    return cells


def outcome(engine: Engine, study: Study, name: str, cell: Cell) -> Outcome | Note:
    """Fit one model of the grid and judge it in a well, or say why it cannot be fitted."""
    try:
        # A job on the grid sees no k of the study's own, and a model that takes none must still have the key.
        variant = study.updated_unchecked({"model.k": 2} | cell.changes)
        column = engine.facies_log(variant, name)
        agreement = headline(column.without_picks(), engine.prepared(variant, name), variant.scheme)
        return Outcome(column, engine.legend(variant), agreement, checks(engine, variant, name))
    except InputError as error:
        return error.note
