"""The Reservoir page."""

TABS = {
    "volumes": "Volumes",
    "rock": "Rock and fluid",
    "plugs": "Plugs",
    "permeability": "Permeability",
    "pay": "Net and pay",
    "rebuild": "Rebuild a log",
}
