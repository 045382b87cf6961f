"""Our side of the benchmarks whose memory is measured. It imports no peer."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.numerics import KS, empty_cache, timed, timed_cold
from core.base.arrays import Floats
from core.base.cache import Cache
from core.models.fit import fit
from core.models.scan import scan_rows
from core.models.settings import ModelSettings
from core.prepare.recipe.samples import Samples

PAPER_ALGORITHMS = ("birch", "gmm", "kmeans", "spectral")
PAPER_KS = (4, 8, 12, 16)
WELL_ROWS = 15_000


def _load(algorithm: str) -> None:
    """Import all that an algorithm needs, as the peers have, by a small fit."""
    matrix = np.random.default_rng(0).normal(size=(200, 3))
    fit(Samples(matrix), ModelSettings(algorithm=algorithm, k=2), Cache())


def paper_a_in_full(matrices: list[Floats]) -> float:
    """Seconds for four algorithms at four values of k, and the k-means scan, on each matrix."""

    def work(cache: Cache) -> None:
        for samples in map(Samples, matrices):
            list(scan_rows(samples, ModelSettings(algorithm="kmeans"), KS, cache))
            for algorithm in PAPER_ALGORITHMS:
                for k in PAPER_KS:
                    fit(samples, ModelSettings(algorithm=algorithm, k=k), cache)

    # Pickling, which brought them to this process, leaves a dtype that NumPy's `add.at` takes a slow path for.
    matrices = [matrix.astype(float) for matrix in matrices]
    for algorithm in PAPER_ALGORITHMS:
        _load(algorithm)
    return timed_cold(work, repeats=1)[0]


def seconds_for(job: str, matrix: Floats, repeats: int) -> float:
    """Seconds for an algorithm's fit at k = 8, or for the k-means "scan"."""
    samples = Samples(matrix, np.arange(0, len(matrix), WELL_ROWS))
    settings = ModelSettings(algorithm="kmeans" if job == "scan" else job, k=8)
    _load(settings.algorithm)
    if job == "scan":
        return timed_cold(lambda cache: list(scan_rows(samples, settings, KS, cache)), repeats)[0]
    return timed_cold(lambda cache: fit(samples, settings, cache), repeats)[0]


def noisy_copies(matrix: Floats, rows: int) -> Floats:
    """A synthetic field: the matrix over and over, each copy with its own offsets and noise."""
    random, grown = np.random.default_rng(0), np.empty((rows, matrix.shape[1]))
    for start in range(0, rows, len(matrix)):
        part = matrix[: rows - start]
        grown[start : start + len(part)] = (
            part + random.normal(0, 0.1, part.shape[1]) + random.normal(0, 0.02, part.shape)
        )
    return grown


def seconds_at_size(jobs: list[str], matrix: Floats, rows: int, repeats: int = 1) -> dict[str, float]:
    """`seconds_for` each job, on `noisy_copies` of the matrix."""
    grown = noisy_copies(matrix, rows)
    return {job: seconds_for(job, grown, repeats) for job in jobs}


def seconds_for_study(path: Path) -> dict[str, float]:
    """Seconds for each part of the work on a study with core and plugs, in turn, from an empty cache."""
    # Imported here, so that the other workloads' memory does not count them.
    from core.analysis.reservoir.pay import study_zones
    from core.analysis.reservoir.permeability import permeability_log, permeability_model
    from core.analysis.statistics.tables import statistics_tables
    from core.engine.engine import Engine
    from core.exports.summary import summary
    from core.workspace.study_file import read_study

    with empty_cache() as cache:
        engine = Engine(cache, path.parent)
        study = engine.resolve(read_study(path).updated({"model.algorithm": "trained", "permeability": {}, "pay": {}}))
        parts: dict[str, Callable[[], object]] = {
            "reading and preparing": lambda: engine.features(study),
            "the trained model": lambda: engine.facies(study),
            "permeability": lambda: [
                permeability_log(engine, study, name, permeability_model(engine, study)) for name in study.names
            ],
            "net and pay by zone": lambda: study_zones(engine, study),
            "the summary and statistics": lambda: (summary(engine, study), statistics_tables(engine, study)),
        }
        return {name: timed(part)[0] for name, part in parts.items()}


def seconds_for_studies(paths: list[Path], rounds: int = 3) -> list[dict[str, float]]:
    """`seconds_for_study` of each, the least of some rounds: imports or one garbage collection outlast a short part."""
    tries = [[seconds_for_study(path) for _ in range(rounds)] for path in paths]
    return [{part: min(each[part] for each in times) for part in times[0]} for times in tries]
