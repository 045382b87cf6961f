"""No tab cuts off its text, or writes over it, on a laptop's screen."""

import re
import time
from pathlib import Path

import pytest

from components.pages import PAGES
from components.shared.tour.guide import TOURS
from core.study.scenarios import pin
from tests.browser.gestures import settle
from tests.wells import planted_logs, write_las

SIZES = ((1280, 800), (1366, 768))
GLIDE_S = 1.5
FINDER = Path(__file__).with_name("clipped_text.js").read_text("utf-8")
QUICK = {"model.algorithm": "kmeans", "display.also_show": [], "scan": {"k_max": 4}}
STUDIES = {"a": QUICK | {"wells.0.top_m": 2800, "wells.0.base_m": 3200}, "b": QUICK}


def clipped(browser, sizes=SIZES):
    """What is cut off at any of these sizes. The window is left at the last, which is the usual one."""
    found, look = [], f"{FINDER}; return clippedText()"
    for width, height in sizes:
        browser.driver.resize(width, height)
        settle(browser)
        if browser.run(look):
            # A flow diagram's labels glide to their places after a change of size.
            time.sleep(GLIDE_S)
            found += [f"{width}: {each}" for each in browser.run(look)]
    return found


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.key)
@pytest.mark.thorough
def test_no_tab_clips_its_text(browser, page):
    demo = "a" if page.needs else "b"
    saved = browser.open(demo=demo, page=page.key, changes=STUDIES[demo])
    pinned = pin(saved.study, "A scenario with a long name").model_dump(mode="json")["scenarios"]
    browser.run("lab.setValue('scenarios', arguments[0]); lab.setValue('model.k', 5)", pinned)
    found = {}
    for tab in page.tabs:
        if len(page.tabs) > 1:
            browser.click(f'[data-page="{page.key}/{tab}"]')
            browser.find(f'[data-page="{page.key}/{tab}"][aria-current="page"]')
        found[tab] = clipped(browser)
    assert found == {tab: [] for tab in page.tabs}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.key)
@pytest.mark.thorough
def test_no_tab_clips_its_text_when_it_is_presented(browser, page):
    browser.open(page=page.key, changes=STUDIES["a"])
    browser.run("lab.present(); document.getElementById('messages').replaceChildren()")
    found = {}
    for tab in page.tabs:
        browser.go(f"{page.key}/{tab}" if len(page.tabs) > 1 else page.key)
        found[tab] = clipped(browser, SIZES[-1:])
    assert found == {tab: [] for tab in page.tabs}


def test_presentation_mode_shows_the_whole_legend(browser):
    browser.open(demo="b", changes=QUICK | {"model.k": 16})
    browser.run("lab.present()")
    browser.shows('[data-control="legend"]', "F16")
    assert not clipped(browser)
    scrolls = (
        "return [...document.querySelectorAll('.sidebar, .sidebar *')].some(e => e.scrollHeight > e.clientHeight + 4)"
    )
    assert not browser.run(scrolls)


@pytest.mark.thorough
def test_the_long_names_of_real_wells_are_whole(browser, real_data):
    logs = [real_data / "force" / "las" / name for name in ("16_2-16.las", "25_11-24.las")]
    changes = QUICK | {"wells.0.core_curve": "FORCE_2020_LITHOFACIES_LITHOLOGY"}
    browser.open(*logs, real_data / "force" / "tops.csv", page="data/files", changes=changes)
    assert not clipped(browser)
    browser.go("field/section")
    browser.shows(".top-names", "INTRA DRAUPNE FM SS")
    assert not clipped(browser)


SMALLEST_TYPE = """return Math.min(...[...document.querySelectorAll('.track-header div')]
    .filter(e => e.innerText && !e.matches('.waiting')).map(e => parseFloat(getComputedStyle(e).fontSize)))"""
LEGEND_FITS = """return [...document.querySelectorAll('#facies-legend > div')].filter(e => e.checkVisibility())
    .every(e => e.getBoundingClientRect().bottom <= e.closest('.sidebar').getBoundingClientRect().bottom)"""


@pytest.mark.parametrize("key", TOURS)
@pytest.mark.thorough
def test_every_stop_of_a_tour_can_be_read_plain_and_presented(browser, key):
    browser.open(demo="b", page="data/files")
    browser.click("#view-open")
    browser.click(f"[data-tour={key}]")
    for number, stop in enumerate(TOURS[key], start=1):
        browser.shows("#tour", f"{number} of ")
        if "view.grid-ks" in stop.changes:
            browser.shows("#grid-progress", "32 fitted")
        for smallest in (8.8, 12):
            settle(browser)
            time.sleep(GLIDE_S / 3)
            assert (number, browser.run(f"{FINDER}; return clippedText()")) == (number, [])
            assert browser.run(LEGEND_FITS)
            assert (browser.run(SMALLEST_TYPE) or smallest) >= smallest
            browser.run("lab.present(); document.getElementById('messages').replaceChildren()")
        if number < len(TOURS[key]):
            browser.click("#tour-next")


def test_twelve_wells_keep_their_names_whole_and_the_table_tells_of_its_other_rows(browser, tmp_path):
    names, logs = [f"NO 25/11-{n} S" for n in range(10, 22)], planted_logs(rows=300)[0]
    files = [write_las(tmp_path / f"{n}.las", logs, name) for n, name in enumerate(names)]
    tops = "".join(f"{name},KROSSFJORD {'ABCDEFGHIJKL'[n]} FM,{1002 + n / 2}\n" for n, name in enumerate(names))
    (tmp_path / "tops.csv").write_text(f"well,formation,top_m\n{tops}")
    changes = QUICK | {"model.k": 3, "field.wells_at_a_time": 12}
    browser.open(*files, tmp_path / "tops.csv", page="field/section", changes=changes)
    browser.shows(".top-names", "KROSSFJORD A FM")
    assert not clipped(browser)
    lines = """return [...document.querySelectorAll('.top-names span')].map(e => {
        const range = document.createRange(); range.selectNodeContents(e); return range.getClientRects().length })"""
    assert len(counts := browser.run(lines)) == 12 and max(counts) <= 2

    tools, scroller = (browser.find(f'[data-table="wells"] .table-{part}') for part in ("tools", "scroll"))
    browser.until(lambda: re.fullmatch(r"↓ (8|9|10) more rows", tools.get_attribute("data-more") or ""))
    browser.run("arguments[0].style.width = '400px'; arguments[0].scrollTop = 9999", scroller)
    browser.until(lambda: re.fullmatch(r"↑ \d+ more rows → \d+ more columns", tools.get_attribute("data-more")))


def test_the_check_finds_each_way_of_clipping(browser):
    browser.open(demo="b", page="statistics/ranking", changes=QUICK)
    planted = """document.querySelector('.sidebar').insertAdjacentHTML('afterbegin', `<div id="planted">
        <p style="width: 30px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis">too wide a line</p>
        <p style="width: 30px; height: 12px; overflow: hidden">too tall a text</p>
        <p style="width: 30px; height: 12px; overflow: auto">this one scrolls</p>
        <svg width="20" height="20"><text y="15">an axis title</text></svg>
        <p><span>one word</span><span style="margin-left: -20px">another</span></p>
        <input style="width: 30px" value="a long choice"></div>`)"""
    browser.run(planted)
    found = {each.split(": ")[-1] for each in clipped(browser) if "planted" in each}
    assert found == {"too wide a line", "too tall a text", "an axis title", "a long choice", "another over one word"}
