"""Every feature through every interface, on a study and on ten times its rows: ``python -m benchmarks.features``.

Further rows set the slowest features against the least that their libraries take for the same output.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import floors, interfaces
from benchmarks.full_study import write_study
from benchmarks.numerics import Row, row, show

WELLS, ROWS = 2, 5000
SIZES = {"small": (WELLS, ROWS), "more": (10 * WELLS, ROWS), "longer": (WELLS, 10 * ROWS)}
ALLOWED_GROWTH = 15
INTERFACES = {"On the page": interfaces.page, "Commands": interfaces.commands, "In a notebook": interfaces.notebook}


def _growth(job: str, small: float, more: float, longer: float) -> Row:
    quality = f"{small:.2f} s; {more:.2f} s in more wells, and {longer:.2f} s in longer wells"
    return row(job, "a tenth of the rows", ALLOWED_GROWTH, max(more, longer) / small, quality) | {"at_most": True}


def measure() -> Iterator[Row]:
    """The rows, as they are measured."""
    with tempfile.TemporaryDirectory() as folder:
        studies = {name: write_study(Path(tempfile.mkdtemp(dir=folder)), *size) for name, size in SIZES.items()}
        for title, seconds_of in INTERFACES.items():
            times = [seconds_of(study) for study in studies.values()]
            yield from (_growth(f"{title}: {job}", *(each[job] for each in times)) for job in times[0])
        yield from floors.measure(studies["more"])


def rows() -> list[Row]:
    return list(measure())


if __name__ == "__main__":
    for line in measure():
        show(line)
