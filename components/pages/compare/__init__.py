"""The Compare page."""

TABS = {"grid": "Grid", "scenarios": "Scenarios", "scorecard": "Scorecard"}
