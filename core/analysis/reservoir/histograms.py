"""Each log's histogram in every well, to show a well that is off scale."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Bools, Floats
from core.engine.engine import Engine
from core.engine.reads import PREPARED
from core.engine.stages import stage
from core.petrophysics.volumes import readings
from core.stats.outliers import unlike_the_others
from core.study.schema import Study
from core.wells.formations import in_formations

LOGS = {
    "gamma": ("Gamma ray, gAPI", 8.0),
    "density": ("Density, g/cm³", 0.04),
    "neutron": ("Neutron, v/v of limestone", 0.025),
    "sonic": ("Sonic, µs/ft", 5.0),
    "deep": ("Resistivity, ohm·m", 0.15),
}
"""Each log's title, and by how much the wells' medians may differ with nothing amiss. Resistivity is in decades."""
BINS = 40
FEWEST_SAMPLES = 20


@dataclass(frozen=True)
class Histograms:
    """One log in the wells that have it. `shares` has shape (wells, bins), and an `outlier` is one by its median."""

    log: str
    wells: tuple[str, ...]
    centres: Floats
    shares: Floats
    outlier: Bools


def _samples(engine: Engine, study: Study, name: str, formation: str | None) -> dict[str, Floats]:
    well = engine.prepared(study, name)
    if formation and not well.tops:
        return {}
    rows = in_formations(well.logs.depth_m, well.tops, (formation,)) if formation and well.tops else slice(None)
    logs = {key: values[rows] for key, values in readings(well.logs).items()}
    logs = {key: np.log10(each[each > 0]) if key == "deep" else each[np.isfinite(each)] for key, each in logs.items()}
    return {key: values for key, values in logs.items() if len(values) >= FEWEST_SAMPLES}


@stage(PREPARED)
def log_histograms(engine: Engine, study: Study, formation: str | None = None) -> list[Histograms]:
    """The `LOGS` within the study's zone, and within one formation if it is named."""
    samples, found = {name: _samples(engine, study, name, formation) for name in study.names}, []
    for log, (_, usual_spread) in LOGS.items():
        if own := {name: each[log] for name, each in samples.items() if log in each}:
            low, middle, high = np.array([np.percentile(each, (1, 50, 99)) for each in own.values()]).T
            edges = np.linspace(low.min() - usual_spread, high.max() + usual_spread, BINS + 1)
            shares = np.array([np.histogram(each, edges)[0] / len(each) for each in own.values()])
            centres = (edges[:-1] + edges[1:]) / 2
            outlier = unlike_the_others(middle, usual_spread)
            found.append(Histograms(log, tuple(own), 10**centres if log == "deep" else centres, shares, outlier))
    return found
