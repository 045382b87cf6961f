"""What the dashboard gains by writing its cache after it answers: ``python -m benchmarks.caching``.

The times are the engine's CPU time for one well's facies after a change, with a cache on disk.
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.dashboard import force_files
from benchmarks.numerics import Row, row, show
from core.base.cache import Cache
from core.commands.demo import paper_a
from core.engine.engine import Engine
from core.study.schema import Study, parse_study
from core.workspace.study_file import read_study

CHANGES = {"resolution.smoothing_m": (2.2, 3.3, 4.4, 6.1, 8.3, 12.5, 18), "model.k": (3, 4, 5, 6, 9, 10, 11)}


def milliseconds(study: Study, root: Path, key: str, *, write_behind: bool) -> float:
    """The median over the key's new values."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        engine, times = Engine(Cache(Path(folder), write_behind=write_behind), root), []
        study = engine.resolve(study)
        for each in (study, *(study.updated({key: value}) for value in CHANGES[key])):
            start = time.process_time()
            engine.facies_log(each, study.names[0])
            times.append(time.process_time() - start)
            # A person pauses between clicks, which is when the cache is written.
            engine.cache.close()
    return 1000 * median(times[1:])


def measure() -> Iterator[Row]:
    """The rows, as they are measured."""
    with tempfile.TemporaryDirectory() as folder:
        studies = {"demo": read_study(paper_a.write(Path(folder)))}
        if wells := [{"logs": str(path.resolve())} for path in force_files()]:
            studies["one FORCE well"] = parse_study({"format": 2, "wells": wells[1:2]})
            studies[f"{len(wells)} FORCE wells"] = parse_study({"format": 2, "wells": wells})
        for title, study in studies.items():
            for key in CHANGES:
                ours, peer = (milliseconds(study, Path(folder), key, write_behind=each) for each in (True, False))
                quality = f"{ours:.0f} ms against {peer:.0f} ms"
                yield row(f"A new `{key}`, {title}", "writing the cache before answering", None, peer / ours, quality)


def rows() -> list[Row]:
    """The measured rows. None has a target."""
    return list(measure())


if __name__ == "__main__":
    for line in measure():
        show(line)
