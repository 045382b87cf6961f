"""Writing LAS beside lasio's writer, on the synthetic demo: ``python -m benchmarks.writing``.

lasio is given the same curves as arrays, with its quickest layout. Our time also covers gathering them.
"""

import io
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import lasio

from benchmarks.numerics import Row, row, show
from core.base.cache import Cache
from core.commands.demo import paper_a
from core.engine.engine import Engine
from core.exports.las import las_file
from core.exports.package_las import package_las
from core.workspace.study_file import read_study

REPEATS = 5


def _cpu_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _row(title: str, write: Callable[[], bytes], cell_format: str) -> Row:
    las = lasio.read(io.StringIO(write().decode("utf-8-sig")))
    ours = _cpu_seconds(write)
    theirs = _cpu_seconds(lambda: las.write(io.StringIO(), fmt=cell_format, len_numeric_field=-1))
    quality = f"{len(las.index):,} × {len(las.curves)}; {ours:.3f} s against {theirs:.3f} s of CPU time"
    return row(f"Writing {title} as LAS", "lasio", None, theirs / ours, quality)


def rows() -> list[Row]:
    """The measured rows. None has a target."""
    with tempfile.TemporaryDirectory() as folder:
        engine = Engine(Cache(), Path(folder))
        study = engine.resolve(read_study(paper_a.write(Path(folder))))
        asked = engine, study, study.names[0]
        return [
            _row("a well's facies", partial(las_file, *asked), "%.4f"),
            _row("a well of the geomodeller's package", partial(package_las, *asked), "%.8g"),
        ]


if __name__ == "__main__":
    for line in rows():
        show(line)
