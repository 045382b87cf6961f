from selenium.webdriver import ActionChains

from tests.browser.gestures import settle
from tests.rock.beds import UNITS, logs_of
from tests.wells import write_las


def test_a_suggested_contact_is_taken_dragged_and_undone_and_an_end_point_is_typed(browser, tmp_path):
    path = write_las(tmp_path / "a.las", logs_of("mud", "oil sand", "water sand", "mud")[0], units=UNITS)
    browser.open(path, page="reservoir/rock", changes={"wells.0.elevation_m": 25, "display.depth_unit": "ft"})

    def levels():
        return [each["tvdss_m"] for each in browser.study()["contacts"]]

    browser.shows("#rock-controls", "Use oil–water at 661")
    browser.click("#rock-controls button.link")
    (taken,) = browser.until(levels)
    settle(browser)
    browser.click(".pick-tops .link", "Pick contacts")
    ActionChains(browser.driver).drag_and_drop_by_offset(browser.find(".top-handle"), 0, -40).perform()
    browser.until(lambda: 2 < taken - levels()[0] < 12)
    browser.click("button", "Undo")
    browser.until(lambda: levels() == [taken])

    before = browser.traces("rock-tracks")
    browser.click("summary", "End points")
    browser.type("prepare.rock.end_points.quartz.density", 2.75)
    browser.until(lambda: browser.traces("rock-tracks") != before)
    browser.click("button.link", "Back to the usual model")
    browser.until(lambda: not browser.study()["prepare"]["rock"]["end_points"])
