"""Reading LAS: speed beside lasio on a 10 MB file, and peak memory on a 200 MB one. Both files are synthetic.

python -m benchmarks.reading
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lasio
import numpy as np

from core.files.read import read_file

CURVES = ("GR.gAPI", "RHOB.g/cm3", "NPHI.v/v", "DTC.us/ft", "RDEP.ohm.m", *(f"LOG{n}." for n in range(14)))
FIELD = 11
BLOCK_ROWS = 20_000
REPEATS = 5

# The whole process is measured, with Python and the libraries, as a task manager would show it.
_PEAK = """
import resource, sys
from pathlib import Path
from core.base.cache import Cache
from core.engine.engine import Engine
from core.study.schema import parse_study
path = Path(sys.argv[1])
engine = Engine(Cache(path.parent / "cache"), path.parent)
study = engine.resolve(parse_study({"format": 2, "wells": [{"logs": path.name}]}))
rows = len(engine.loaded(study, study.names[0]).logs.depth_m)
print(rows, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def write_las(path: Path, megabytes: int) -> int:
    """Write a LAS 2.0 file of 20 columns, with 5% nulls and a name outside Latin-1. Returns its rows."""
    rows = megabytes * 10**6 // (FIELD * (len(CURVES) + 1))
    rng = np.random.default_rng(0)
    values = np.where(rng.random((BLOCK_ROWS, len(CURVES))) < 0.05, -999.25, rng.uniform(1, 150, (BLOCK_ROWS, 1)))
    values = np.where(values > 0, values * rng.uniform(0.5, 2, values.shape), values)
    lines = ["".join(f"{value:{FIELD}.4f}" for value in row) for row in values]
    with path.open("w", encoding="utf-8") as stream:
        stream.write("~Version\nVERS. 2.0 :\nWRAP. NO :\n~Well\nNULL. -999.25 :\nWELL. Synthetic Ł-1 :\n~Curve\n")
        stream.write("".join(f"{curve} :\n" for curve in ("DEPT.m", *CURVES)) + "~A\n")
        stream.writelines(f"{100 + 0.005 * row:10.4f}{lines[row % BLOCK_ROWS]}\n" for row in range(rows))
    return rows


def _fastest(job: Callable[[], Any]) -> tuple[float, Any]:
    seconds = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        result = job()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def _speed(path: Path) -> dict[str, Any]:
    def peer() -> lasio.LASFile:
        with path.open(encoding="utf-8") as stream:
            return lasio.read(stream)

    write_las(path, 10)
    (theirs, las), (ours, contents) = _fastest(peer), _fastest(lambda: read_file(path))
    logs = contents.wells[0].logs
    matrix = np.column_stack([logs.depth_m, *(curve.values for curve in logs.curves.values())])
    same = np.array_equal(matrix, las.data, equal_nan=True)
    return {
        "job": "Reading a 10 MB LAS file",
        "peer": "lasio",
        "target": 5.0,
        "ratio": theirs / ours,
        "quality": f"{'the same' if same else 'DIFFERENT'} values; {ours:.3f} s against {theirs:.3f} s",
    }


def _memory(path: Path) -> dict[str, Any]:
    written = write_las(path, 200)
    # A process inherits its parent's peak, so a small one stands between.
    between = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"
    command = [sys.executable, "-c", between, sys.executable, "-c", _PEAK, str(path)]
    output = subprocess.run(command, capture_output=True, text=True, check=True, cwd=Path(__file__).parent.parent)
    read, peak = map(int, output.stdout.split())
    size = path.stat().st_size
    return {
        "job": "Loading a 200 MB LAS file, peak memory",
        "peer": "four times the file's size",
        "target": 1.0,
        "ratio": 4 * size / peak,
        "quality": f"{read:,} of {written:,} rows; {peak / 1e6:.0f} MB, or {peak / size:.1f} times its size",
    }


def rows() -> list[dict[str, Any]]:
    """The measured rows. A ratio above its target meets it."""
    with tempfile.TemporaryDirectory() as folder:
        return [_speed(Path(folder) / "small.las"), _memory(Path(folder) / "large.las")]


if __name__ == "__main__":
    for row in rows():
        print(f"{row['job']}: {row['ratio']:.1f}× {row['peer']} (target {row['target']:g}×); {row['quality']}")
