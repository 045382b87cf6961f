"""The seconds that each feature takes on one study, through each interface. Each begins with an empty cache.

Within an interface the steps follow one another as a user's would, so a step pays only for what is new to it.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping
from functools import partial
from io import BytesIO
from pathlib import Path

import facieslab
from benchmarks.apply import applied
from benchmarks.dashboard import APP, dashboard, redraw, settle, visit
from benchmarks.numerics import in_fresh_process, timed
from tests.browser.driver import Browser
from tests.browser.launch import start_chromium

Seconds = dict[str, float]
PATIENCE_S = 180
QUARTZ_DENSITY = "prepare.rock.end_points.quartz.density"


def _in_turn(steps: Mapping[str, Callable[[], object]]) -> Seconds:
    return {name: timed(step)[0] for name, step in steps.items()}


def _page_steps(browser: Browser) -> dict[str, Callable[[], object]]:
    visited, second_well = partial(visit, browser), browser.study()["wells"][1]["name"]

    def changed(plot: str, key: str, value: object) -> None:
        redraw(browser, plot, lambda: browser.run("lab.setValue(...arguments)", key, value))

    def for_all_wells(table: str) -> None:
        browser.choose(table, "All wells")
        browser.shows(f"#{table}", second_well)

    def exported(key: str) -> None:
        browser.run("lab.exportFile({export: arguments[0]})", key)
        browser.shows("#messages", "Downloaded")

    return {
        "the rock tab": lambda: visited("reservoir/rock", "rock-tracks"),
        "an end point": lambda: changed("rock-tracks", QUARTZ_DENSITY, 2.66),
        "net and pay": lambda: visited("reservoir/pay", "pay-sensitivity"),
        "a new Rw": lambda: changed("pay-sensitivity", "prepare.volumes.rw", 0.04),
        "net and pay of all wells": lambda: for_all_wells("pay-table"),
        "ranges": lambda: visited("reservoir/ranges", "ranges-tornado"),
        "ranges of all wells": lambda: for_all_wells("ranges-table"),
        "the map": lambda: visited("field/map", "well-map"),
        "pay on the map": lambda: changed("well-map", "field.map_shows", "pay_vertical_m"),
        "the section": lambda: visited("field/section", "field"),
        "photographs": lambda: visited("data/photos", "photo-tracks"),
        "one sheet": lambda: exported("sheet.pdf"),
        "the report": lambda: exported("report.html"),
        "rock types": lambda: visited("reservoir/rock_types", "rock-types"),
        "rock types as core": lambda: redraw(browser, "rock-types", lambda: browser.click("#rock-types-use")),
    }


def page(study: Path) -> Seconds:
    """In Chromium, from each gesture to its plot, table or download, to the nearest tenth of a second."""
    driver = start_chromium(watched=False)
    try:
        with tempfile.TemporaryDirectory() as downloads, dashboard(study) as (address, _):
            driver.downloads(Path(downloads))
            browser = Browser(driver, None, address, PATIENCE_S)
            browser.visit(address)
            settle(browser)
            return _in_turn(_page_steps(browser))
    finally:
        driver.quit()


def commands(study: Path) -> Seconds:
    """The stages that `run` reports; then `run` again for the viewer, and `apply` of its model to the same wells."""
    with tempfile.TemporaryDirectory() as folder:
        out, environment = Path(folder, "out"), os.environ | {"FACIESLAB_HOME": str(Path(folder, "home"))}

        def run(*options: str) -> Seconds:
            command = [sys.executable, APP, "run", study, "--out", out, *options]
            subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
            return json.loads((out / "summary.json").read_text())["seconds"]

        stages = run("--report")
        data = [path for path in study.parent.iterdir() if path.suffix in (".las", ".csv")]
        return {
            "`run`, the rock model and features": stages["features"],
            "`run`, pay and the scores": stages["scores"],
            "`run`, ranges and the tables": stages["files"],
            "`run`, sheets, figures and the report": stages["report"],
            "`run --viewer`, with the tables": run("--no-report", "--viewer")["files"],
            "`apply`, with the rock model and ranges": applied(out / "model.json", data, Path(folder, "applied"))[0],
        }


def _notebook(path: Path, home: str) -> Seconds:
    os.environ["FACIESLAB_HOME"] = home
    study = facieslab.open_study(path)

    def drawn(name: str) -> None:
        study.figure(name).savefig(BytesIO(), format="png")

    steps = {
        "the rock model": lambda: study.table("rock"),
        "facies": lambda: study.table("facies"),
        "net and pay": lambda: study.table("properties"),
        "ranges": lambda: study.table("zones"),
        "tracks with photographs": lambda: drawn("tracks"),
        "the map": lambda: drawn("map"),
        "the section": lambda: drawn("section"),
        "the viewer": lambda: study.save_viewer(Path(home, "viewer.html")),
        "rock types": lambda: study.updated({"prepare.rock_types": {}}).table("Rock types"),
    }
    return _in_turn(steps)


def notebook(study: Path) -> Seconds:
    """Through `import facieslab`, in a process of its own."""
    with tempfile.TemporaryDirectory() as home:
        return in_fresh_process(_notebook, study, home)[0]
