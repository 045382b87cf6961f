import pytest

from tests.browser.gestures import settle
from tests.reservoir.test_rock_types import with_plug_curves
from tests.wells import write_las


def test_plugs_are_classed_used_as_core_and_trained_on(browser, tmp_path):
    def limits():
        return (browser.study()["prepare"].get("rock_types") or {}).get("fzi_um")

    browser.open(write_las(tmp_path / "A.las", with_plug_curves()[0], "A"), page="reservoir/rock_types")
    browser.choose("rock-types-count", "3")
    browser.shows("#rock-types-lorenz-hint", "Lorenz coefficient")
    browser.click("#rock-types-use")
    assert browser.until(limits) == pytest.approx([0.32, 3.2], rel=0.1)
    browser.type("prepare.rock_types.fzi_um.0", 0.25)
    browser.shows("#rock-types-table", "0.25")
    settle(browser)
    browser.click_at("rock-types", 0.65, 5)
    browser.until(lambda: limits() == pytest.approx([0.25, 4.5], rel=0.1))
    browser.click(".link", "Train the model on them")
    browser.shows("#rock-types-controls", "Use their transforms")
    browser.shows("#rock-types-score", "Blind kappa is")
