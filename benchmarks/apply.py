"""`facieslab apply` on synthetic wells: speed, cores, memory and resuming: ``python -m benchmarks.apply``."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import lasio
import psutil
from sklearn.cluster import KMeans
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.numerics import Row, row, show
from benchmarks.synthetic_field import MANY, ROWS, K, write_wells
from core.base.cache import Cache
from core.base.threads import CORES
from core.engine.engine import Engine
from core.exports.model_file import model_text
from core.study.schema import parse_study

APP = Path(__file__).parent.parent / "app.py"
FEW, PEER_WELLS = 20, 5


def applied(model: Path, wells: list[Path], out: Path, *options: str) -> tuple[float, float]:
    """The whole command's seconds, and the peak megabytes of it and its workers together."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, APP, "apply", model, *wells, "--out", out, *options]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
            time.sleep(0.1)
        if process.returncode:
            raise RuntimeError(f"apply exited with {process.returncode}")
    return time.perf_counter() - start, peak / 1e6


def peer_seconds(wells: list[Path], out: Path) -> float:
    """Seconds a well for the usual script: lasio in, scikit-learn's k-means, one facies curve out through lasio."""
    model = make_pipeline(StandardScaler(), KMeans(K, n_init=1, random_state=0)).fit(lasio.read(wells[0]).data[:, 1:])
    start = time.perf_counter()
    for path in wells:
        logs, facies = lasio.read(path), lasio.LASFile()
        facies.append_curve("DEPT", logs.index, "m")
        facies.append_curve("FACIES", model.predict(logs.data[:, 1:]))
        facies.write(str(out))
    return (time.perf_counter() - start) / len(wells)


def measure() -> Iterator[Row]:
    """The rows, as they are measured."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        wells, model, engine = write_wells(folder), folder / "model.json", Engine(Cache(), folder)
        study = engine.resolve(parse_study({"format": 2, "wells": [{"logs": wells[0].name}], "model": {"k": K}}))
        model.write_bytes(model_text(engine, study))
        _, few_mb = applied(model, wells[:FEW], folder / "few")
        seconds, many_mb = applied(model, wells, folder / "many")
        again, _ = applied(model, wells, folder / "many")
        alone, _ = applied(model, wells, folder / "alone", "--jobs", "1")
        peer = MANY * peer_seconds(wells[:PEER_WELLS], folder / "peer.las")
        same = (folder / "many/facies.csv").read_bytes() == (folder / "alone/facies.csv").read_bytes()
    job = f"Applying a model to {MANY} wells of {ROWS:,} rows"
    yield row(
        job,
        "a lasio and scikit-learn loop",
        None,
        peer / seconds,
        f"{seconds:.0f} s; the peer timed on {PEER_WELLS} wells",
    )
    yield row(
        f"The same on {CORES} cores", "one process", None, alone / seconds, "identical" if same else "DIFFERENT facies"
    )
    yield row("The same, resumed when all are done", "the first run", None, seconds / again, f"{again:.1f} s")
    yield row(
        "Its peak memory, with the workers",
        f"{FEW} wells",
        None,
        many_mb / few_mb,
        f"{many_mb:.0f} MB against {few_mb:.0f} MB",
    )


def rows() -> list[Row]:
    """The measured rows: job, peer, target, ratio and quality. None has a target."""
    return list(measure())


if __name__ == "__main__":
    for line in measure():
        show(line)
