"""Links, and the browser's Back and Forward."""

import pytest

from tests.browser.gestures import settle
from tests.wells import planted_logs, write_las


def follow_link(browser, holding):
    """Open the address afresh, once it holds these words."""
    link = browser.until(lambda: holding in browser.driver.current_url and browser.driver.current_url)
    browser.driver.get("about:blank")
    browser.visit(link)


def test_a_link_and_back_keep_the_depth_that_was_clicked_in_the_vsp(browser):
    browser.open(page="vsp/inversion")
    browser.shows("#vsp-depth", "m")
    browser.click_at("vsp-tracks", 1, 3300)
    browser.shows("#vsp-depth", "3300 m")
    follow_link(browser, "vsp-level")
    browser.shows("#vsp-depth", "3300 m")
    browser.go("data")
    browser.driver.back()
    browser.shows("#vsp-depth", "3300 m")
    assert not browser.find("#undo").is_enabled()


def test_a_link_holds_a_crossplots_lasso_and_zoom(browser, tmp_path):
    browser.open(write_las(tmp_path / "A.las", planted_logs()[0], "A"), page="statistics/crossplots")
    settle(browser)
    (left, right), (low, high) = home = [browser.figure("cross", f"lab.frameOf(graph).{side}.range") for side in "xy"]
    corners = (0.02, 0.02), (0.5, 0.02), (0.5, 0.98), (0.02, 0.98)
    browser.pointer("cross", *((left + x * (right - left), low + y * (high - low)) for x, y in corners))
    browser.shows("#cross-hint", " lit")
    lit, zoom = browser.text("#cross-hint"), [left, (left + right) / 2]
    browser.figure(
        "cross", f"void Plotly.relayout(graph, {{'xaxis.range[0]': {zoom[0]}, 'xaxis.range[1]': {zoom[1]}}})"
    )
    browser.until(lambda: browser.driver.current_url.count("x%22%3A%5B") == 2)
    follow_link(browser, "lasso")
    browser.until(lambda: browser.text("#cross-hint") == lit)
    assert browser.figure("cross", "lab.frameOf(graph).x.range") == pytest.approx(zoom)
    browser.run("lab.plots.get('cross').graph.dispatchEvent(new Event('facieslab:double'))")
    browser.until(lambda: browser.figure("cross", "lab.frameOf(graph).x.range") == pytest.approx(home[0]))
    browser.shows("#cross-hint", "lasso to find")


def test_a_study_that_is_renamed_and_opened_at_once_has_its_new_title_and_back_returns(browser, tmp_path):
    logs = write_las(tmp_path / "A.las", planted_logs()[0], "A")
    other, own = (browser.open(logs, page="data/quality", changes={"title": title}) for title in ("Other", "Own"))
    count = len(browser.lab.library.listing())
    browser.click("#studies-open")
    for study, verb in ((own, "Duplicate"), (other, "Open")):
        row = f'.study-row[data-study="{study.id}"]'
        browser.until(lambda row=row: browser.find(f"{row} input").send_keys(" renamed") is None)
        browser.click(f"{row} button", verb)
        browser.until(lambda: len(browser.all(".study-row")) in (0, count + 1))
    browser.shows("#study-title", "Other renamed")
    browser.type("model.k", 4)
    browser.until(lambda: browser.lab.library.open(other.id).study.model.k == 4)
    titles = [each.title for each in browser.lab.library.listing()]
    assert (len(titles), titles[:3]) == (count + 1, ["Other renamed", "Own renamed (copy)", "Own renamed"])
    browser.driver.back()
    browser.shows("#study-title", "Own renamed")
    browser.find('[data-page="data/quality"][aria-current="page"]')
