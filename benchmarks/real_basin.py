"""A basin of real wells, and a well of a million rows, opened and run: ``python -m benchmarks.real_basin``.

Every command starts with an empty cache. It needs FACIESLAB_DATA, Linux, and 3 GB of scratch space.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import real_field
from benchmarks.dashboard import APP, at_most, dashboard, settle
from benchmarks.numerics import Row, peak_megabytes, row, show, timed
from benchmarks.start import clocked_browser, moments
from tests.browser.driver import Browser

OPENED, RUN, LONG_ROWS, LAPS = 100, 140, 10**6, 3
MOST_MB = 800


def _megabytes(paths: list[Path]) -> float:
    return sum(each.stat().st_size for each in paths if each.is_file()) / 1e6


def _run(study: Path, cores: int) -> tuple[float, float, float]:
    """The seconds of `run --no-report` on so many cores, the megabytes of its cache, and those of its peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        chosen = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
        command = ["taskset", "-c", chosen, sys.executable, APP, "run", study, "--no-report", "--out", f"{folder}/out"]
        settings = os.environ | {"FACIESLAB_HOME": f"{folder}/home"}
        with subprocess.Popen(command, env=settings, stdout=subprocess.DEVNULL) as process:
            seconds, (_, status, usage) = timed(partial(os.wait4, process.pid, 0))
        if status:
            raise RuntimeError(f"run ended with status {status}")
        return seconds, _megabytes(list(Path(folder, "home").rglob("*"))), usage.ru_maxrss * 1024 / 1e6


def _opening(browser: Browser, wells: list[Path]) -> Iterator[Row]:
    def parse() -> float:
        return timed(lambda: [len(real_field.parsed(each)) for each in wells])[0]

    laps = [(parse(), *moments(browser, partial(dashboard, *wells))) for _ in range(LAPS)]
    peer, logs, facies = map(median, zip(*laps, strict=True))
    yield at_most(f"Command to first facies, {len(wells)} real wells", "pandas parsing them", 4, facies, peer, "s")
    yield at_most("The same, to the first well's logs", "pandas parsing them", None, logs, peer, "s")


def _running(wells: list[Path]) -> Iterator[Row]:
    study = real_field.write_study(wells[0].with_name("basin.toml"), wells)
    laps = [(*_run(study, 2), _run(study, 1)[0]) for _ in range(LAPS)]
    two, cache, peak, one = map(median, zip(*laps, strict=True))
    figures = f"{two:.1f} s against {one:.1f} s, in {peak:,.0f} MB"
    yield row(f"`run --no-report` on {len(wells)} real wells and two cores", "itself on one", 1.6, one / two, figures)
    yield at_most("The cache after that", "the files", 1, cache, _megabytes(wells), "MB")


def _long_well(browser: Browser, folder: Path) -> Iterator[Row]:
    well = real_field.write_long_well(folder, LONG_ROWS)
    with dashboard(well) as (address, process_id):
        browser.visit(address)
        settle(browser)
        peaks = {"in the dashboard, with its scan": peak_megabytes(process_id)}
    peaks["through `run --no-report`"] = _run(real_field.write_study(folder / "long.toml", [well]), 2)[2]
    for how, peak in peaks.items():
        yield at_most(f"Peak memory for a million rows of 19 curves, {how}", "0.8 GB", 1, peak, MOST_MB, "MB")


def rows() -> Iterator[Row]:
    if not real_field.real_files():
        return
    with tempfile.TemporaryDirectory() as folder:
        wells = real_field.write_wells(Path(folder), RUN)
        with clocked_browser() as browser:
            yield from _opening(browser, wells[:OPENED])
            yield from _long_well(browser, Path(folder))
        yield from _running(wells)


if __name__ == "__main__":
    for line in rows():
        show(line)
