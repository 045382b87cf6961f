"""The Field page."""
