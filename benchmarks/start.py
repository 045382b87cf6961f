"""From the command to the first facies on screen, beside a bare Dash app: ``python -m benchmarks.start``.

The browser is already running, and has none of the page's scripts. It goes to the address as soon as that is printed.
The clock stops after the frame that shows the facies column, or the peer's line.
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from statistics import median

from benchmarks.dashboard import at_most, dashboard, force_files, served, settle
from benchmarks.numerics import Row, show
from tests.browser.driver import Browser
from tests.browser.launch import start_chromium

LAPS = 5
PATIENCE_S = 120
PEER = "a bare Dash app with one line"
CLOCK = """
const facies = () => window.dash_clientside?.facieslab?.plots?.get("tracks")?.painted?.some(
    (shape) => shape.painted === "stripes" && shape.colours.length);
const logs = () => document.querySelector("#plot-tracks[data-drawn]");
const afterFrame = new MessageChannel();
afterFrame.port1.onmessage = () => { window.shownAt = Date.now() / 1000 };
const shown = () => facies() || document.querySelector(".js-line");
const check = () => {
    if (logs() || shown()) window.logsAt ??= Date.now() / 1000;
    shown() ? afterFrame.port2.postMessage(0) : requestAnimationFrame(check);
};
requestAnimationFrame(check);
"""
Command = Callable[[], AbstractContextManager[tuple[str, int]]]


def saved(browser: Browser, home: str, *files: Path) -> Command:
    """The command for a study that has been opened once in this home."""
    with dashboard(*files, home=home) as (address, _):
        browser.visit(address)
        settle(browser)
    return lambda: dashboard(*files, home=home)


@contextmanager
def clocked_browser() -> Iterator[Browser]:
    browser = Browser(start_chromium(watched=False), None, "", PATIENCE_S)
    try:
        browser.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": CLOCK})
        yield browser
    finally:
        browser.driver.quit()


def moments(browser: Browser, command: Command) -> tuple[float, float]:
    """The seconds until the first logs are on screen, and until the facies are."""
    browser.driver.get("about:blank")
    time.sleep(0.5)
    start = time.time()
    with command() as (address, _):
        browser.driver.get(address)
        shown = browser.until(lambda: browser.driver.execute_script("return window.shownAt"))
        return browser.driver.execute_script("return window.logsAt") - start, shown - start


def rows() -> list[Row]:
    files = force_files()
    with clocked_browser() as browser, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        jobs = {
            "Command to first facies, the demo with an empty cache": (1.5, dashboard),
            "The same, the demo again": (None, saved(browser, home)),
        }
        if files:
            jobs["The same, one FORCE well"] = 1.5, lambda: dashboard(files[1])
            jobs["The same, a saved study of 20 FORCE wells"] = 1.3, saved(browser, home, *files)
        commands = [lambda: served(Path(__file__).with_name("bare_app.py")), *(job for _, job in jobs.values())]
        laps = [[moments(browser, command)[1] for command in commands] for _ in range(LAPS)]
    peer, *ours = map(median, zip(*laps, strict=True))
    return [at_most(job, PEER, jobs[job][0], taken, peer, "s") for job, taken in zip(jobs, ours, strict=True)]


if __name__ == "__main__":
    for line in rows():
        show(line)
