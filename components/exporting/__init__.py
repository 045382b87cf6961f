"""Exports that hold figures, and the ways to ask for any export: the page and `facieslab run`."""
