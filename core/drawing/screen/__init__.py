"""Figures as the plain dicts that `assets/plots` paints, for the dashboard and the viewer."""
