"""An edit that would leave no facies is taken back, with the reason."""

from tests.wells import planted_logs, write_las


def test_switching_off_a_clustered_formula_is_taken_back(browser, tmp_path):
    step = {"kind": "formula", "name": "AI", "expression": "RHOB * 304800 / DTC"}
    changes = {"prepare.steps": [step], "features.curves": ["GR", "AI"]}
    browser.open(write_las(tmp_path / "a.las", planted_logs()[0]), page="data/preparation", changes=changes)
    browser.click("#step-list .mantine-Switch-track")
    browser.shows("#messages", "AI is clustered")
    browser.until(lambda: browser.find("#step-list input").is_selected() and browser.text("#save-status") == "saved")
    assert browser.study()["prepare"]["steps"][0]["enabled"]
    assert "taken back" in browser.text("#messages")
    browser.run("lab.setValue('model.k', 4); lab.setValue('features.components', 12)")
    browser.shows("#messages", "12 principal components")
    browser.until(lambda: browser.study()["features"]["components"] is None and browser.text("#save-status") == "saved")
    assert browser.study()["model"]["k"] == 4
