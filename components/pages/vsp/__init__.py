"""The VSP page."""
