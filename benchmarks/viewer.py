"""The demo's viewer: its size, and how soon it is on screen in Chromium: ``python -m benchmarks.viewer``."""

import statistics
import tempfile
from pathlib import Path

from plotly.offline import get_plotlyjs

import facieslab
from benchmarks.dashboard import at_most
from benchmarks.numerics import Row, row, show
from tests.browser.launch import start_chromium

REPEATS = 5
WATCH = """window.shown = {};
new MutationObserver((changes) => changes.forEach(({target}) =>
  requestAnimationFrame(() => setTimeout(() => shown[target.id] ??= performance.now()))
)).observe(document, {subtree: true, attributeFilter: ["data-drawn"]});"""
WAIT = """const done = arguments[0];
(function look() { shown["plot-biplot"] ? done(shown) : setTimeout(look, 50); })();"""
BARE_PAGE = """<meta charset="utf-8"><div id="plot-biplot"></div><script>%s</script>
<script>Plotly.newPlot("plot-biplot", [{y: [1, 2]}]).then((graph) => graph.setAttribute("data-drawn", 1))</script>"""


def _opening_ms(path: Path) -> dict[str, float]:
    """When each plot was first on screen, in a new browser."""
    driver = start_chromium(watched=False)
    try:
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": WATCH})
        driver.get(path.as_uri())
        return driver.execute_async_script(WAIT)
    finally:
        driver.quit()


def rows() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "viewer.html")
        facieslab.demo("a").save_viewer(path)
        size, times = f"{path.stat().st_size / 1e6:.1f} MB", [_opening_ms(path) for _ in range(REPEATS)]
        path.write_text(BARE_PAGE % get_plotlyjs(), "utf-8")
        bare = statistics.median(_opening_ms(path)["plot-biplot"] for _ in range(REPEATS))
    tracks, biplot = (statistics.median(each[f"plot-{name}"] for each in times) for name in ("tracks", "biplot"))
    quality = f"{size}; the tracks after {tracks:.0f} ms, and the biplot after {biplot:.0f} ms"
    return [
        row("Opening the demo's viewer", "one second", 1, 1000 / tracks, quality),
        at_most("The viewer's biplot", "a page with one Plotly line", None, biplot / 1000, bare / 1000, "s"),
    ]


if __name__ == "__main__":
    for line in rows():
        show(line)
