import errno
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import requests
from selenium.webdriver import ActionChains, Keys

from components.server.access import PASS_HEADER, Access
from components.server.factory import create_app
from components.server.lab import Lab
from core.commands.opening import open_paths
from tests.browser.driver import Browser
from tests.serving import on_loopback
from tests.wells import planted_logs, write_core, write_las

APP = Path(__file__).parents[2] / "app.py"


@pytest.fixture
def files(tmp_path):
    return write_las(tmp_path / "a.las", planted_logs()[0], "A"), write_core(tmp_path / "a_core.csv")


def set_k(browser, k):
    browser.type("model.k", k)
    shows_k(browser, k)
    browser.until(lambda: browser.text("#save-status") == "saved")


def shows_k(browser, k):
    browser.until(lambda: len(browser.all("#facies-legend > div")) == k)


@contextmanager
def second_tab(browser):
    first = browser.driver.current_window_handle
    browser.driver.switch_to.new_window("tab")
    try:
        yield first, browser.driver.current_window_handle
    finally:
        (second,) = set(browser.driver.window_handles) - {first}
        browser.driver.switch_to.window(second)
        browser.driver.close()
        browser.driver.switch_to.window(first)


@contextmanager
def running(*arguments):
    """The real command, which is killed without warning afterwards."""
    command = [sys.executable, APP, *arguments, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


@contextmanager
def another_account(port=0):
    """A server on loopback that is not FaciesLab: its address, and the headers of each request that it gets."""
    heard = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(self.headers)
            self.send_response(200 if self.path == "/" else 404)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", port), Listener) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", heard
        server.shutdown()


def lets_in(address, heard):
    """Whether any credentials that were overheard open the dashboard."""
    with requests.Session() as script:
        script.trust_env = False
        shown = [{name: each.get(name, "") for name in ("Cookie", PASS_HEADER)} for each in heard]
        return any(script.get(f"{address}api/open", headers=each, timeout=60).ok for each in shown)


def drawn_k(browser):
    return browser.figure("tracks", "figure.data.findLast(trace => trace.painted === 'stripes').colours.length")


def test_work_survives_a_kill_and_the_loss_of_its_files_and_no_other_server_gets_a_way_in(driver, files):
    with running(*files, "--port", "0") as address:
        browser = Browser(driver, None, address)
        browser.visit(address)
        set_k(browser, 5)
        with another_account() as (elsewhere, heard), second_tab(browser):
            driver.get(elsewhere)
        driver.requests()
        assert heard and not lets_in(browser.address, heard)
    for file in files:
        file.unlink()
    # No neighbour of the present settings, which the page would have fetched ahead.
    browser.run("lab.setValue('model.k', 2); lab.setValue('model.algorithm', 'gmm')")
    browser.shows("#save-status", "not saved: FaciesLab is not answering")
    browser.shows("#messages", "may be out of date")
    port = re.search(r":(\d+)/", address)[1]
    with another_account(int(port)) as (_, heard):
        browser.until(lambda: any(PASS_HEADER in each for each in heard))
    with running("--port", port):
        assert not lets_in(browser.address, heard)
        browser.until(lambda: browser.text("#save-status") == "saved" and drawn_k(browser) == 2)
        shows_k(browser, 2)
        browser.shows(".heads", "Mixture")
        assert not browser.text("#messages")
        driver.errors()
        driver.refresh()
        browser.shows(".rock-legend", "limestone")
        browser.until(lambda: browser.run("lab.undo(); return lab.state.study.model.k") != 2)
        browser.finish()


def test_a_changed_original_is_offered_at_the_start(driver, files):
    with running(*files, "--port", "0") as address:
        browser = Browser(driver, None, address)
        browser.visit(address)
        set_k(browser, 5)
        browser.finish()
    write_las(files[0], planted_logs(seed=4)[0], "A")
    with running(*files, "--port", "0") as address:
        browser = Browser(driver, None, address)
        browser.visit(address)
        before = browser.study()["wells"][0]["logs"]
        browser.click(".files-choice", "Update the file")
        browser.until(lambda: browser.study()["wells"][0]["logs"] != before)
        assert browser.study()["model"]["k"] == 5
        browser.finish()


def test_undo_and_redo_outlast_a_reload_and_a_full_disk_loses_nothing(browser, files, monkeypatch):
    saved = browser.open(*files)
    set_k(browser, 4)
    browser.choose("model.algorithm", "Mixture")
    browser.until(lambda: browser.lab.library.open(saved.id).study.model.algorithm == "gmm")
    for press, times, expected in (("#undo", 2, (8, "kmeans")), ("#redo", 1, (4, "kmeans")), ("#redo", 1, (4, "gmm"))):
        browser.driver.refresh()
        browser.find(f"{press}:enabled")
        (browser.double_click if times == 2 else browser.click)(press)
        browser.until(lambda e=expected: ((m := browser.lab.library.open(saved.id).study.model).k, m.algorithm) == e)
    browser.find("#redo:disabled")

    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        browser.type("model.k", 3)
        browser.shows("#messages", "The disk is full")
        browser.shows("#save-status", "not saved")
    browser.until(lambda: browser.text("#save-status") == "saved" and not browser.text("#messages"))
    assert browser.lab.library.open(saved.id).study.model.k == 3


def test_a_guest_tries_a_what_if_and_sees_no_other_study(driver, files, tmp_path):
    lab = Lab(tmp_path / "owner")
    study = open_paths(files, lab.library.files, lab.engine)
    lab.library.create(study.updated({"title": "Tight hole"}))
    app = create_app(lab, study, Access(key="this run's"))
    port, own = on_loopback(app), lab.library.resume(study)
    link = app.server.extensions["gate"].shared_link("127.0.0.1", port, own.id, None)
    guest = Browser(driver, None, link)
    driver.get(guest.address)
    assert "use the whole address" in guest.find(".signed-out").text
    guest.visit(link)
    set_k(guest, 4)
    driver.refresh()
    shows_k(guest, 4)
    guest.upload(files[1])
    guest.shows("#messages", "no files can be added")
    guest.click("#export-open")
    guest.shows(".export-well", "A")
    assert not guest.find('[data-export="bundle.zip"]').is_displayed()
    guest.click("#export-open")
    guest.click("#studies-open")
    guest.click("#studies-list button", "Duplicate")
    guest.until(lambda: len(guest.all(".study-row")) == 2)
    assert [box.get_attribute("value") for box in guest.all(".study-row input")] == ["A (copy)", "A"]
    assert (lab.library.open(own.id), len(lab.library.listing())) == (own, 2)
    guest.finish()


def test_a_link_opens_the_same_settings_and_zoom_and_two_users_overwrite_nothing(browser, files):
    browser.open(*files)
    set_k(browser, 4)
    browser.pointer("tracks", (1, 1020), (1, 1030), (1, 1040))
    link = browser.until(lambda: "depths=" in browser.driver.current_url and browser.driver.current_url)
    zoom = browser.figure("tracks", "lab.frameOf(graph).y.range")
    with second_tab(browser) as (first, second):
        browser.visit(link)
        shows_k(browser, 4)
        assert browser.figure("tracks", "lab.frameOf(graph).y.range") == pytest.approx(zoom, abs=0.01)
        set_k(browser, 6)
        browser.driver.switch_to.window(first)
        set_k(browser, 3)
        browser.shows("#messages", "A (copy)")
        for tab, k in ((first, 3), (second, 6)):
            browser.driver.switch_to.window(tab)
            browser.driver.refresh()
            shows_k(browser, k)


def test_undo_redo_and_the_list_of_studies(browser, files):
    saved = browser.open(*files)
    set_k(browser, 4)
    browser.click("#undo")
    shows_k(browser, 8)
    browser.click("#redo")
    shows_k(browser, 4)

    row = f'[data-study="{saved.id}"]'
    browser.click("#studies-open")
    browser.until(lambda: browser.find(f"{row} input").send_keys(Keys.END, " kept", Keys.ENTER) is None)
    browser.until(lambda: browser.lab.library.open(saved.id).study.title == "A kept")
    for press, title in (("#undo", "A"), ("#redo", "A kept")):
        browser.until(lambda: browser.text("#save-status") == "saved")
        browser.driver.refresh()
        shows_k(browser, 4)
        browser.click(f"{press}:enabled")
        browser.until(lambda title=title: browser.lab.library.open(saved.id).study.title == title)
        shows_k(browser, 4)
    browser.click("#studies-open")
    count = len(browser.lab.library.listing())
    browser.double_click(f"{row} button", "Duplicate")
    copy = browser.until(
        lambda: next((each for each in browser.lab.library.listing() if each.title == "A kept (copy)"), None)
    )
    browser.click(f'[data-study="{copy.id}"] button', "Open")
    browser.shows("#study-title", "A kept (copy)")
    shows_k(browser, 4)
    browser.click("#studies-open")
    browser.double_click(f"{row} button", "Delete")
    browser.shows(row, "For good?")
    assert len(browser.lab.library.listing()) == count + 1
    browser.double_click(f"{row} button", "Yes, delete")
    browser.until(lambda: not browser.all(row))
    assert (len(browser.lab.library.listing()), "For good?" in browser.text("#studies-list")) == (count, False)
    ActionChains(browser.driver).send_keys(Keys.ESCAPE).perform()
    browser.until(lambda: not any(each.is_displayed() for each in browser.all("#studies-list")))
    browser.click("#studies-open")
    browser.click(f'[data-study="{copy.id}"] button', "Duplicate")
    browser.until(lambda: len(browser.lab.library.listing()) == count + 1)


def test_scenarios_are_pinned_compared_and_restored(browser, files):
    browser.open(*files, changes={"model.k": 3})
    browser.click("#pin-open")
    browser.type("pin-name", "<b>three</b>")
    browser.shows("#messages", "Pinned")
    set_k(browser, 2)
    browser.go("compare/scenarios")
    browser.shows("#scenario-settings", "Number of facies, k\t3\t2")
    browser.shows("#scenario-scores", "<b>three</b>\t3")
    # Two of the three equally thick rocks become one facies, so a third of the well differs.
    assert re.search(r"Differs\s+3[2-4]%", browser.until(lambda: browser.text(".heads")))
    flows = browser.figure("scenario-flow", "figure.data[0].link.value")
    assert sorted(flows)[-3:] == pytest.approx([30] * 3, abs=1)
    browser.click("#scenario-list button", "Go back to it")
    browser.shows("#scenario-list", "Before going back")
    assert [each["model"]["k"] for each in (browser.study(), *browser.study()["scenarios"])] == [3, 3, 2]
    browser.shows("#messages", "The settings are now those of")
    browser.click("#undo")
    browser.until(lambda: browser.study()["model"]["k"] == 2)
    assert not browser.text("#messages")


def test_presentation_mode_and_the_dark_theme(browser, files):
    def style(selector, name):
        return browser.find(selector).value_of_css_property(name)

    browser.open(*files)
    small, light = style(".track-header", "font-size"), style("body", "background-color")
    for item in ("switchTheme", "present"):
        browser.until(lambda: not browser.all("[role=menu]"))
        browser.click("#view-open")
        browser.click(f"[data-do={item}]")
    assert not browser.find('[data-control="model.k"]').is_displayed()
    assert browser.find("#facies-legend").is_displayed()
    assert float(style(".track-header", "font-size")[:-2]) > 1.3 * float(small[:-2])
    assert style("body", "background-color") != light
    ActionChains(browser.driver).send_keys(Keys.ARROW_LEFT).perform()
    shows_k(browser, 7)
    browser.run("lab.switchTheme()")


def test_a_value_that_cannot_be_saved_is_taken_back_and_an_old_link_offers_the_latest(browser, files):
    saved = browser.open(*files)
    browser.type("model.k", 99)
    browser.shows("#messages", "taken back")
    set_k(browser, 4)
    assert browser.lab.library.open(saved.id).study.model.k == 4
    browser.visit(f"{browser.address}?study={saved.id}&version={saved.version}")
    shows_k(browser, 8)
    browser.driver.refresh()
    shows_k(browser, 8)
    browser.click("#messages a", "Open the latest")
    shows_k(browser, 4)


def test_a_late_edit_from_the_server_undoes_nothing(browser, files):
    browser.open(*files)
    revision = browser.run("return lab.state.revision")
    set_k(browser, 4)
    for key in ("k", "seed"):
        browser.run("lab.editArrived(arguments[0])", {"changes": [[["model", key], 6]], "revision": revision})
    browser.shows("#messages", "left out")
    assert [browser.study()["model"][key] for key in ("k", "seed")] == [4, 6]


@pytest.mark.thorough
def test_a_tour_runs_on_a_demo_of_its_own_to_the_papers_conclusion(browser, files):
    own = browser.open(*files)
    browser.click("#view-open")
    browser.click("[data-tour=b]")
    for stop in range(1, 6):
        browser.shows("#tour", f"{stop} of 6")
        browser.click("#tour-next")
    browser.shows("#tour", "vanishes")
    browser.find('[data-page="field/prediction"][aria-current="page"]')
    assert "not borne out" not in browser.text("#tour")
    assert browser.lab.library.open(own.id) == own
