"""What the benchmarks in a browser share: the real command in a process of its own, and the rows that they give."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.numerics import Row, row
from core.base.digits import significant
from tests.browser.driver import Browser

APP = Path(__file__).parents[1] / "app.py"
PAUSE_S = 0.7
"""Between gestures, as a person would leave to look at the result."""


@contextmanager
def served(*command: str | Path, home: str = "") -> Iterator[tuple[str, int]]:
    """The address that a Python program prints, and its process id."""
    # Installed libraries come compiled to bytecode, and so are our modules after a first run.
    settings = os.environ | {"FACIESLAB_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True, env=settings) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0], process.pid
        finally:
            process.kill()


@contextmanager
def dashboard(*arguments: str | Path, home: str = "") -> Iterator[tuple[str, int]]:
    """The dashboard's address and process id. With no `home`, its cache is empty."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty,
        served(APP, *arguments, "--no-browser", "--port", "0", home=home or empty) as running,
    ):
        yield running


def force_files() -> list[Path]:
    """The 20 FORCE wells, or none without FACIESLAB_DATA."""
    folder = os.environ.get("FACIESLAB_DATA")
    return sorted(Path(folder).glob("force/las/*.las")) if folder else []


def settle(browser: Browser) -> None:
    """Wait until every column and the scan are drawn on the Interpret page."""
    time.sleep(PAUSE_S)
    browser.until(lambda: "working" not in browser.text(".heads") and "click" in browser.text("#scan-progress"))


def visit(browser: Browser, page: str, plot: str) -> None:
    """Go to a page, and wait until this plot of it is drawn."""
    browser.go(page)
    browser.find(f"#plot-{plot}[data-drawn]")


def redraw(browser: Browser, plot: str, gesture: Callable[[], object]) -> None:
    """Make a gesture, and wait until this plot is drawn again."""
    before = browser.find(f"#plot-{plot}[data-drawn]").get_attribute("data-drawn")
    gesture()
    browser.until(lambda: browser.find(f"#plot-{plot}").get_attribute("data-drawn") != before)


def at_most(job: str, peer: str, most: float | None, ours: float, theirs: float, unit: str) -> Row:
    """A row whose ratio is our time over the peer's."""
    figures = f"{significant(ours, 3)} {unit} against {significant(theirs, 3)} {unit}"
    return row(job, peer, most, ours / theirs, figures) | {"at_most": True}
