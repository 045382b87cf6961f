"""The tour of the two-well demo."""

import numpy as np

from components.shared.tour.stop import Stop, verdict
from core.analysis.scoring.transfer import standing
from core.analysis.statistics.fitted import study_components
from core.analysis.statistics.separability import separability
from core.engine.engine import Engine
from core.facies.legend import Facies
from core.study.schema import Study

WARD = {"model.algorithm": "ward", "model.k": 3}
MAP = {"model.algorithm": "som", "model.k": 3}
GAS_BEARING_SW = 0.7


def _components(engine: Engine, study: Study) -> str:
    found = study_components(engine, study, standardise=True)
    return (
        "Two synthetic wells of thin-bedded sandstone and claystone. The first, which is fitted, holds gas. Of its "
        f"{len(found.names)} logs the Kaiser rule keeps {found.kaiser_count} components, with "
        f"{found.percent[: found.kaiser_count].sum():.0f}% of the variance."
    )


def _driest(engine: Engine, study: Study) -> tuple[Facies, float]:
    """The facies of the first well with the lowest median water saturation, and that median."""
    logs, facies = engine.prepared(study, study.names[0]).logs, engine.legend(study).facies
    numbers = engine.facies_log(study, study.names[0]).numbers_at(logs.depth_m)
    saturation = logs.curves["SW"].values
    medians = [np.nanmedian(saturation[numbers == each.number]) if each.number in numbers else 1 for each in facies]
    return facies[int(np.argmin(medians))], float(min(medians))


def _profiles(engine: Engine, study: Study) -> str:
    facies, saturation = _driest(engine, study)
    return (
        "Each facies is described by curves that took no part in the clustering. "
        f"{facies.title} has the lowest water saturation, a median of {saturation:.2f}."
    )


def _separable(engine: Engine, study: Study) -> str:
    test = separability(engine, study).test
    return (
        f"Discriminant analysis puts {test.trace() / max(test.sum(), 1):.0%} of the held-out samples back in their "
        "facies. That shows that the facies are separable, not that they are true: both come from the same logs."
    )


def _conclusion(engine: Engine, study: Study) -> str:
    (gas, saturation), other = _driest(engine, study), standing(engine, study, study.names[-1])
    return (
        f"The paper found that one of three facies marks the gas: {verdict(saturation < GAS_BEARING_SW)}, by "
        f"{gas.title}. And that this facies all but vanishes when the map predicts the second well, which has only "
        f"traces: {verdict(gas.number in other.vanished)}, as it goes from {gas.share:.0%} to "
        f"{other.shares[gas.number - 1]:.1%}. "
        "These wells are synthetic, so they illustrate the paper and cannot test it."
    )


TOUR = (
    Stop("statistics/principal", _components, WARD),
    Stop(
        "statistics/tree",
        "Ward's method joins samples into ever larger groups. "
        "The paper cut its tree into three; click to cut it elsewhere.",
        WARD,
    ),
    Stop("statistics/profiles", _profiles, WARD),
    Stop("statistics/discriminant", _separable, WARD),
    Stop(
        "statistics/kohonen",
        "A Kohonen map lays the samples out on a grid, like beside like, and groups its nodes into three facies.",
        MAP,
    ),
    Stop("field/prediction", _conclusion, MAP),
)
