from selenium.webdriver.support.select import Select

from tests.exports.commands import two_wells

NAME = "<img src=x> B"


def test_the_viewer_is_exported_as_the_dialog_says_and_its_controls_work_from_a_file(browser, tmp_path):
    folder = browser.driver.downloads(tmp_path / "downloads")
    tables = {"title": "Synthetic", "scan": {"k_max": 4}, "display": {"also_show": ["ward"], "tracks": ["GR"]}}
    scenario = {"format": 2, "title": "Two", "wells": [{"logs": ["A.las"]}], "model": {"k": 2}}
    browser.open(two_wells(tmp_path, predicted={"name": NAME}, scenarios=[scenario], **tables))
    browser.click("#export-open")
    browser.click('[data-export="viewer.html"]')
    browser.shows(".viewer-export .wells", "1000 to 1090 m: GR")
    browser.click(".viewer-export .link", "This well only")
    browser.shows(".viewer-export .wells", "left out")
    browser.click(".viewer-export .link", "All wells")
    browser.click(".viewer-export .save:enabled")
    file = folder / "Synthetic viewer.html"
    browser.until(lambda: file.exists() and file.stat().st_size)
    browser.finish()

    browser.driver.get(file.as_uri())

    def headings():
        return browser.figure("tracks", "figure.depth.tracks.map(t => t.title).filter(Boolean)")

    def pick(control, words):
        Select(browser.find(f"#{control}")).select_by_visible_text(words)

    assert headings() == ["Lithology", "k-means", "Ward", "Methods agree"]
    left = browser.figure("tracks", "figure.depth.tracks.find(t => t.title === 'Ward').left") + 0.3
    assert len({browser.painted_colour("tracks", left, depth) for depth in (1005, 1015, 1025)} - {None}) == 3
    browser.pointer("tracks", (left, 1005))
    browser.shows("#plot-tracks .readout", "F1 sandstone")

    xs, ys = browser.figure("biplot", "[[...painted[0].x], [...painted[0].y]]")
    (x0, x1), (y0, y1) = ((min(each) - 0.1, max(each) + 0.1) for each in (xs, ys))
    browser.pointer("biplot", (x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0 + 0.02))
    browser.shows("#lit", " lit")
    lit = browser.run("return lab.plots.get('tracks').lit")
    for depth, inside in ((1005, True), (1035, True), (1015, False), (1025, False)):
        assert any(top < depth < base for top, base in zip(lit["top_m"], lit["base_m"], strict=True)) == inside

    browser.pointer("tracks", (left, 1010), (left, 1030))
    browser.until(lambda: browser.run("return lab.zooms.get('A')?.map(Math.round)") == [1010, 1030])
    browser.click_at("scan", 4, -2)
    browser.until(lambda: len(browser.all("#facies-legend > div")) == 4)
    pick("algorithm", "Ward")
    browser.click("#also input")
    browser.until(lambda: headings() == ["Lithology", "Ward"])
    pick("path", "Seismic scale")
    browser.until(lambda: browser.figure("biplot", "painted.reduce((sum, t) => sum + t.x.length, 0)") < 10)
    pick("well", NAME)
    browser.until(lambda: browser.figure("tracks", "figure.depth.view") == NAME)
    pick("scenario", "Two")
    browser.shows("#plot-tracks", "nothing of this well")
    pick("well", "A")
    browser.until(lambda: len(browser.all("#facies-legend > div")) == 2)
    assert not browser.all("img")
