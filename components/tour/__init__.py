"""Guided tours of the demos. Every figure and verdict in them is computed from the study on show."""
