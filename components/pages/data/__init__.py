"""The Data page."""

TABS = {
    "files": "Files",
    "quality": "Quality",
    "preparation": "Preparation",
    "photos": "Photographs",
    "core_match": "Core match",
}
