"""The VSP page."""

TABS = {"survey": "Survey", "inversion": "Velocity and anisotropy", "model": "Velocity model"}
