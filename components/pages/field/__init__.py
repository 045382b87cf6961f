"""The Field page."""

TABS = {"section": "Well section", "prediction": "Prediction"}
