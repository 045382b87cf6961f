"""The Data page."""

TABS = {"files": "Files", "quality": "Quality", "preparation": "Preparation", "core_match": "Core match"}
