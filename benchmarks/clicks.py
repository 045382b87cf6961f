"""Click to paint, beside an empty Dash callback in the same browser: ``python -m benchmarks.clicks``.

The clock runs inside the page, from the key press or click until the end of the frame that shows its result. The
dashboard is the real command, in a process of its own with an empty cache, on the demo (12,751 rows of 45 features)
and, with FACIESLAB_DATA, on a FORCE well.
"""

import json
import tempfile
import threading
import time
from statistics import median

from dash import Dash, Input, Output, html
from selenium.webdriver import Keys
from waitress import create_server

from benchmarks.dashboard import PAUSE_S, at_most, dashboard, force_files, settle
from benchmarks.numerics import Row, show
from tests.browser.driver import Browser
from tests.browser.gestures import settle as at_rest
from tests.browser.launch import start_chromium

LAPS = 9
RECOLOURED = "column() !== before"
WINDOW_BOX = '[data-control="resolution.smoothing_m"] input'
TIMER = """
const [done] = arguments, lab = window.dash_clientside?.facieslab;
const key = (key) => new KeyboardEvent("keydown", {key, bubbles: true});
const press = (name, which) =>
    document.querySelector(`[data-control="${name}"] [role=slider]`).dispatchEvent(key(which));
const pick = (words) => [...document.querySelectorAll('[data-control="model.algorithm"] [role=option]')]
    .find((option) => option.textContent === words).click();
const facies = () => lab.plots.get("tracks")?.painted.find((trace) => trace.painted === "stripes");
const column = () => JSON.stringify(facies());
const shapes = (name) => lab?.plots?.get(name)?.painted, paid = shapes("pay-tracks");
const before = lab?.plots ? column() : document.body.textContent;
const start = performance.now();
const afterFrame = new MessageChannel();
afterFrame.port1.onmessage = () => done(performance.now() - start);
const check = () => (SHOWN) ? afterFrame.port2.postMessage(0) : requestAnimationFrame(check);
GESTURE;
requestAnimationFrame(check);
"""


def milliseconds(browser: Browser, gesture: str, shown: str) -> float:
    """Make a gesture, and time it until the JavaScript condition `shown` holds and that frame is painted."""
    time.sleep(PAUSE_S)
    script = TIMER.replace("GESTURE", gesture).replace("SHOWN", shown)
    return float(browser.driver.execute_async_script(script))


def empty_callback(browser: Browser) -> float:
    app = Dash("empty", update_title=None, assets_folder=tempfile.mkdtemp())
    app.layout = html.Div([html.Button("Go", id="go"), html.Div(id="count")])
    app.callback(Output("count", "children"), Input("go", "n_clicks"))(str)
    server = create_server(app.server, host="127.0.0.1", port=0, threads=8)
    threading.Thread(target=server.run, daemon=True).start()
    browser.driver.get(f"http://127.0.0.1:{server.effective_port}/")
    browser.shows("#count", "None")
    click, changed = "document.getElementById('go').click()", "document.body.textContent !== before"
    return median(milliseconds(browser, click, changed) for _ in range(15))


def cached_k(browser: Browser) -> float:
    times = []
    for lap in range(3):
        for key, step in [("ArrowRight", 1)] * 4 + [("ArrowLeft", -1)] * 4:
            k = browser.study()["model"]["k"] + step
            times.append(milliseconds(browser, f"press('model.k', '{key}')", f"facies().colours.length === {k}"))
            if not lap:
                settle(browser)
    return median(times[8:])


def cached_algorithm(browser: Browser) -> float:
    times = []
    for title in ("Mixture", "BIRCH", "Spectral", "k-means") * 3:
        browser.click('[data-control="model.algorithm"] input')
        times.append(milliseconds(browser, f"pick('{title}')", f"facies().meta === '{title}'"))
        settle(browser)
    return median(times[4:])


def new_window(browser: Browser) -> float:
    """A typed window, which nothing has computed ahead, while the idle work for the one before goes on."""
    times = []
    for window in (2.2, 3.3, 4.4, 6.1, 8.3, 12.5, 18, 25, 38, 55, 70):
        settle(browser)
        browser.find(WINDOW_BOX).send_keys(Keys.CONTROL + "a" + Keys.NULL, str(window))
        enter = f"document.querySelector('{WINDOW_BOX}').dispatchEvent(key('Enter'))"
        times.append(milliseconds(browser, enter, RECOLOURED))
    return median(times)


def next_window(browser: Browser) -> float:
    """The slider's next stop, which was fetched ahead."""
    times = []
    for _ in range(7):
        settle(browser)
        gesture = "press('resolution.smoothing_m', 'ArrowLeft')"
        times.append(milliseconds(browser, gesture, RECOLOURED))
    return median(times)


def _open_dialog(browser: Browser, name: str, button: str, **request: float) -> None:
    browser.until(lambda: not browser.all(".mantine-Modal-content"))
    settle(browser)
    browser.run("lab.askDialog(arguments[0])", {"dialog": name, "request": json.dumps({"do": "open"} | request)})
    browser.find(button)


def pick(browser: Browser) -> float:
    """From the dialog's button, with a new interval each time."""
    top, base = browser.figure("tracks", "figure.depth.home")
    times, step = [], (base - top) / (LAPS + 1)
    for lap in range(LAPS):
        _open_dialog(browser, "picks", "#picks-save", top_m=top + lap * step, base_m=top + (lap + 0.5) * step)
        if not lap:
            browser.find('[aria-label="Name of a new facies"]').send_keys("Picked")
        times.append(milliseconds(browser, "document.getElementById('picks-save').click()", RECOLOURED))
    return median(times)


def scheme_edit(browser: Browser) -> float:
    """From Apply, with a new colour for a facies each time."""
    times = []
    for lap in range(LAPS):
        _open_dialog(browser, "facies", "#facies-apply")
        box = json.loads(browser.find("""input[id*='"field":"colour"']""").get_attribute("id"))
        browser.run("window.dash_clientside.set_props(arguments[0], {value: arguments[1]})", box, f"#8040{lap}0")
        times.append(milliseconds(browser, "document.getElementById('facies-apply').click()", RECOLOURED))
    return median(times)


def cut_off(browser: Browser) -> float:
    """A step of the porosity slider to a value that it has not had, until the tracks show it."""
    browser.go("reservoir/pay")
    browser.find('[data-control="pay.porosity_above"]')
    gesture, times = "press('pay.porosity_above', 'ArrowRight')", []
    for _ in range(LAPS):
        at_rest(browser)
        times.append(milliseconds(browser, gesture, "shapes('pay-tracks') !== paid"))
    return median(times)


JOBS = {
    "A cached k": (2.5, cached_k),
    "A cached algorithm": (2.5, cached_algorithm),
    "A new smoothing window": (8, new_window),
    "The smoothing slider's next stop": (None, next_window),
    "A pick": (4, pick),
    "A scheme edit": (4, scheme_edit),
    "A cut-off": (4, cut_off),
}


def rows() -> list[Row]:
    """The peer's quickest round counts. In some it just misses a frame and takes twice as long, which would flatter."""
    browser, timed = Browser(start_chromium(watched=False), None, ""), []
    studies = {"demo": []} | {f"FORCE {path.stem}": [path] for path in force_files()[1:2]}
    try:
        peers = [empty_callback(browser) for _ in range(2)]
        for title, files in studies.items():
            with dashboard(*files) as (address, _):
                browser.visit(address)
                settle(browser)
                timed += [(f"{job}, click to paint, {title}", most, how(browser)) for job, (most, how) in JOBS.items()]
            peers.append(empty_callback(browser))
    finally:
        browser.driver.quit()
    return [at_most(job, "an empty Dash callback", most, taken, min(peers), "ms") for job, most, taken in timed]


if __name__ == "__main__":
    for line in rows():
        show(line)
