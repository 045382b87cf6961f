"""Core photographs on the page, with a synthetic well and synthetic boxes."""

import pytest

from tests.photos.synthetic import box, colour_at, save, strip
from tests.wells import planted_logs, write_las

PICTURE = "figure.data.find((shape) => shape.painted === 'picture')?.x[0]"


def test_dropped_boxes_lie_beside_the_facies_and_are_described(browser, tmp_path):
    browser.open(write_las(tmp_path / "A.las", planted_logs(rows=400)[0], "A"), changes={"model.k": 3})
    names = [save(tmp_path / f"A {top}.jpg", box(strip(top, top + 12), 3)) for top in (1000, 1012)]
    (tmp_path / "broken.jpg").write_bytes((tmp_path / names[0]).read_bytes()[:900])
    browser.upload(*(tmp_path / name for name in (*names, "broken.jpg")))
    browser.shows("#messages", "broken.jpg")
    x = browser.until(lambda: browser.figure("tracks", PICTURE)) + 0.7
    painted = browser.until(lambda: browser.painted_colour("tracks", x, 1015))
    assert list(bytes.fromhex(painted[1:])) == pytest.approx(colour_at(1015).tolist(), abs=10)
    browser.pointer("tracks", (0.5, 1015))
    browser.find(".readout .rock-photo[src]:not([hidden])")

    browser.go("data/photos")
    browser.type("photo-top-edge", 10)
    browser.until(lambda: [(each["crop"] or [0, 0])[1] for each in browser.study()["wells"][0]["photos"]] == [0.1] * 2)
    browser.until(lambda: browser.find("[data-control=photo-top-edge] input").get_attribute("value") == "10")
    browser.type("photo-rock", "limestone")
    x = browser.figure("photo-tracks", PICTURE) + 0.7
    browser.pointer("photo-tracks", (x, 1011), (x, 1019))
    (bed,) = browser.until(lambda: browser.study()["wells"][0]["described"])
    assert bed == {"top_m": pytest.approx(1011, abs=0.1), "base_m": pytest.approx(1019, abs=0.1), "rock": "limestone"}
