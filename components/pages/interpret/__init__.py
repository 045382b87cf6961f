"""The Interpret page."""

TABS = {"page": "Interpret"}
