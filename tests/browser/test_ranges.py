from selenium.webdriver.common.keys import Keys

from tests.reservoir.test_grid import four_wells


def test_cells_typed_in_a_row_all_reach_the_study_and_the_ranges_and_can_be_cleared_and_undone(browser, tmp_path):
    def typed():
        return {
            (each["well"], each["formation"]): each["rw"] for each in browser.study()["prepare"]["volumes"]["local"]
        }

    def box(words):
        return browser.find(f'.parameter-grid input[aria-label$="{words}"]')

    browser.open(four_wells(tmp_path), page="reservoir/grid")
    browser.shows("#grid-unlike", "gamma ray in D")
    box("in A, whole well").send_keys("0,02", Keys.TAB, "0.03", Keys.ENTER)
    both = {("A", None): 0.02, ("A", "Brent Gp"): 0.03}
    browser.until(lambda: typed() == both)
    browser.until(lambda: box("in A, Ness Fm").get_attribute("placeholder") == "0.03")
    box("in A, Brent Gp").send_keys(Keys.CONTROL + "a" + Keys.NULL, Keys.DELETE, Keys.ENTER)
    browser.until(lambda: box("in A, Ness Fm").get_attribute("placeholder") == "0.02")
    browser.click("#undo")
    browser.until(lambda: box("in A, Brent Gp").get_attribute("value") == "0.03")
    box("in B, whole well").send_keys("-1", Keys.ENTER)
    browser.shows("#messages", "0.001")
    browser.until(lambda: box("in B, whole well").get_attribute("value") == "")
    assert typed() == both

    browser.go("reservoir/ranges")
    browser.shows("#ranges-table", "Pay low (P10), m")
    assert "Rw ×/÷ 1.25" in browser.figure("ranges-tornado", "figure.layout.yaxis.ticktext")
    browser.type("pay.uncertainty.rw_percent", 50)
    browser.until(lambda: "Rw ×/÷ 1.5" in browser.figure("ranges-tornado", "figure.layout.yaxis.ticktext"))
