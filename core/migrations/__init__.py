"""Studies and models of format 1, turned into format 2 before they are validated. No other package knows format 1."""
