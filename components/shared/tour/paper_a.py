"""The tour of the walkaway VSP demo."""

import numpy as np

from components.shared.tour.stop import Stop, verdict
from core.analysis.scoring.checks import checks
from core.analysis.scoring.grid import (
    PAPER_ALGORITHMS,
    PAPER_KS,
    PAPER_MODELS,
    PATHS,
    Cell,
    Outcome,
    grid_cells,
    outcome,
)
from core.analysis.seismic.vsp_results import velocity_model
from core.engine.engine import Engine
from core.models.registry import ALGORITHMS
from core.study.schema import Study

DEFAULT = {"features.recipe": "auto", "resolution.path": "log", "model.algorithm": "kmeans", "model.k": 8}
PUBLISHED = DEFAULT | {"features.recipe": "published"}
COARSE = DEFAULT | {"resolution.path": "vsp", "model.algorithm": "gmm"}


def _depth_slices(engine: Engine, study: Study) -> str:
    published, default = (checks(engine, study.updated(each), study.names[0]) for each in (PUBLISHED, DEFAULT))
    return (
        "This is the recipe as published. Inclination falls with depth even in uniform rock, and 31 angles outvote "
        f"the sonic: depth alone explains {published.depth_share:.0%} of these facies. The default recipe removes "
        f"that trend, and depth then explains {default.depth_share:.0%}."
    )


def _velocity(engine: Engine, study: Study) -> str:
    model = velocity_model(engine, study, study.names[0])
    words = (
        "The paper's aim: each bed of a mixture with k = 8, at the VSP's scale, becomes a layer of a velocity model."
    )
    if not (model and model.misfit and model.initial_misfit):
        return words
    misfits = (
        f"{model.misfit.within_rms_ms:.1f} ms, and the initial model by {model.initial_misfit.within_rms_ms:.1f} ms"
    )
    return f"{words} Along the receivers it misses the picked times by {misfits}."


def _conclusion(engine: Engine, study: Study) -> str:
    cells = grid_cells(PAPER_ALGORITHMS, PAPER_KS, PATHS)
    results = {cell: outcome(engine, study, study.names[0], cell) for cell in cells}
    models = {cell: result for cell, result in results.items() if isinstance(result, Outcome)}
    found = {cell: sum(target.found for target in model.checks.targets) for cell, model in models.items()}
    targets = max((len(model.checks.targets) for model in models.values()), default=0)
    at_four = max((count for cell, count in found.items() if cell.k == min(PAPER_KS)), default=0)
    fine = found.get(Cell("log", max(PAPER_KS), "kmeans"), 0)
    agreement = {
        key: np.mean([model.agreement or 0 for cell, model in models.items() if cell.algorithm == key])
        for key in PAPER_ALGORITHMS
    }
    worst = min(agreement, key=lambda key: agreement[key])
    return (
        f"The paper concluded that four facies miss the thin saturated beds: {verdict(at_four == 0)}, where the best "
        f"such model finds {at_four} of {targets}. That k-means with k = 16 at log scale picks them out: "
        f"{verdict(fine == targets > 0)}, with {fine} of {targets}. And that BIRCH does worst: "
        f"{verdict(worst == 'birch')}, where {ALGORITHMS[worst].title} agrees least with the core. "
        "This well is synthetic, so it illustrates the paper and cannot test it."
    )


TOUR = (
    Stop(
        "interpret",
        "A synthetic well of Silurian claystone, mudstone and marl, with two thin saturated beds (orange in the "
        "lithology). Sonic logs and a walkaway VSP are clustered together. Hover over the tracks, or click "
        "under Choosing k to try another k.",
        DEFAULT,
    ),
    Stop(
        "vsp/survey", "The VSP: 31 shots heard by 96 receivers. Each pick is a time and the angle of the first motion."
    ),
    Stop(
        "vsp/inversion",
        "Vertical slowness against angle gives Vp and the anisotropy, δ and η, in a sliding window. The bands are "
        "their uncertainty. With the angles and ten sonic attributes they make the paper's 45 features.",
    ),
    Stop("interpret", _depth_slices, PUBLISHED),
    Stop("vsp/model", _velocity, COARSE),
    Stop(
        "compare/grid",
        "Back on the default recipe: four algorithms at both resolutions. Under each, ✓ and ✗ say whether it found "
        "each saturated bed. Next fits the paper's 32 models, with four values of k.",
        DEFAULT,
    ),
    Stop("compare/grid", _conclusion, DEFAULT | PAPER_MODELS),
)
