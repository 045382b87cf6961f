"""A study of 200 synthetic wells and 3 million samples in the dashboard: ``python -m benchmarks.basin``."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.dashboard import dashboard, redraw, visit
from benchmarks.numerics import Row, peak_megabytes, row, show, timed
from benchmarks.synthetic_field import MANY, write_study
from tests.browser.driver import Browser
from tests.browser.launch import start_chromium

LIMIT_MB = 4000
PATIENCE_S = 600


def _use(browser: Browser, address: str) -> dict[str, float]:
    """Seconds for each thing that a user does, in turn."""
    visited, redrawn = partial(visit, browser), partial(redraw, browser)

    def new_k_while_busy() -> None:
        browser.type("model.k", 9)
        browser.until(lambda: browser.study()["model"]["k"] == 9)

    steps = {
        "first facies": lambda: (browser.visit(address), browser.shows("#status", f"of {MANY} wells")),
        "scan": lambda: browser.shows("#scan-progress", "click to set k"),
        "new k": lambda: redrawn("tracks", lambda: browser.type("model.k", 12)),
        "another well": lambda: (browser.choose("well", "Synthetic 150"), browser.shows("#status", "samples")),
        "Field page": lambda: visited("field", "field"),
        "next wells": lambda: redrawn("field", lambda: browser.click("#field-on")),
        "to the dendrogram's sign of progress": lambda: (
            browser.go("statistics/tree"),
            browser.find(".card[aria-busy]"),
        ),
        "a new k meanwhile": new_k_while_busy,
        "leaving it": lambda: visited("statistics/principal", "scree"),
        "trained model": lambda: (
            browser.run("lab.setValue('model.algorithm', 'trained')"),
            visited("statistics/thickness", "thickness"),
        ),
        "profiles": lambda: visited("statistics/profiles", "profiles"),
        "discriminant analysis": lambda: visited("statistics/discriminant", "canonical"),
        "permeability": lambda: visited("reservoir/permeability", "permeability-blind"),
        "net and pay": lambda: visited("reservoir/pay", "pay-tracks"),
    }
    return {name: timed(step)[0] for name, step in steps.items()}


def rows() -> list[Row]:
    driver = start_chromium(watched=False)
    try:
        with tempfile.TemporaryDirectory() as folder, dashboard(write_study(Path(folder))) as (address, process_id):
            seconds = _use(Browser(driver, None, address, PATIENCE_S), address)
            peak = peak_megabytes(process_id)
    finally:
        driver.quit()
    quality = f"{peak:,.0f} MB; " + ", ".join(f"{name} {taken:.1f} s" for name, taken in seconds.items())
    return [row("200 wells in the dashboard, the server's peak memory", "4 GB", 1, LIMIT_MB / peak, quality)]


if __name__ == "__main__":
    for line in rows():
        show(line)
