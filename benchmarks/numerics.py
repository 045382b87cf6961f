"""What the clustering and growth benchmarks share: their matrices, clocks and memory gauge."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import Cache, code_version
from core.models.metrics import scatter

Result = TypeVar("Result")
Row = dict[str, Any]

KS = range(2, 31)
FORCE_CURVES = ["GR", "RHOB", "NPHI", "DTC", "RDEP"]


@cache
def paper_a() -> dict[str, Floats]:
    """The synthetic demo's features under the published recipe, by resolution path: "log" is 12,751 × 45."""
    # Imported here, so that a process whose memory is measured does not load what it does not use.
    from core.commands.demo.paper_a import write
    from core.engine.engine import Engine
    from core.workspace.study_file import read_study

    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder))
        engine = Engine(Cache(), Path(folder))
        study = engine.resolve(read_study(Path(folder) / "paper_a_published.toml"))
        return {
            path: engine.features(study.updated({"resolution.path": path})).samples.matrix for path in ("log", "vsp")
        }


@cache
def force_wells() -> dict[str, Floats]:
    """Each FORCE well's complete rows of five logs, with resistivity as its logarithm. Empty without FACIESLAB_DATA."""
    from core.files.read import read_file

    folder, wells = os.environ.get("FACIESLAB_DATA"), {}
    for path in sorted(Path(folder).glob("force/las/*.las")) if folder else []:
        curves = read_file(path).wells[0].logs.curves
        matrix = np.column_stack([curves[name].values for name in FORCE_CURVES]).astype(float)
        matrix[:, -1] = np.log10(matrix[:, -1])
        wells[path.stem] = matrix[np.isfinite(matrix).all(axis=1)]
    return wells


def z_scores(matrix: Floats) -> Floats:
    return (matrix - matrix.mean(axis=0)) / matrix.std(axis=0)


def sse(matrix: Floats, labels: Ints) -> float:
    used, labels = np.unique(labels, return_inverse=True)
    return scatter(matrix, labels, len(used)).sse


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """Wall-clock seconds, and the result."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


@contextmanager
def empty_cache() -> Iterator[Cache]:
    """A cache on disk, as the application has, with nothing in it."""
    code_version()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Cache(Path(folder))


def timed_cold(work: Callable[[Cache], Result], repeats: int = 3) -> tuple[float, Result]:
    """The median time of several runs, each with an empty cache."""
    runs = []
    for _ in range(repeats):
        with empty_cache() as store:
            runs.append(timed(lambda: work(store)))
    return float(np.median([seconds for seconds, _ in runs])), runs[0][1]


def peak_megabytes(process: int | str = "self") -> float:
    """A process's peak resident memory. Unlike ru_maxrss it is not inherited from the parent. NaN but on Linux."""
    status = Path(f"/proc/{process}/status")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6 if status.exists() else np.nan


def _with_peak(work: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    return work(*arguments), peak_megabytes()


def in_fresh_process(work: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    """The result, and the peak resident memory in MB of a process that did nothing else."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_with_peak, work, *arguments).result()


def row(job: str, peer: str, target: float | None, ratio: float | None, quality: str) -> Row:
    """A line of the table. A ratio at or above its target meets it; a row with no target is for information."""
    return {"job": job, "peer": peer, "target": target, "ratio": ratio, "quality": quality}


def show(line: Row) -> None:
    ratio = "" if line["ratio"] is None else f" {line['ratio']:.1f}×"
    target = "" if line["target"] is None else f" (target {line['target']:g}×)"
    print(f"{line['job']}:{ratio} against {line['peer']}{target}; {line['quality']}", flush=True)
