"""The Reservoir page."""

TABS = {
    "volumes": "Volumes",
    "grid": "Parameters",
    "rock": "Rock and fluid",
    "plugs": "Plugs",
    "rock_types": "Rock types",
    "permeability": "Permeability",
    "pay": "Net and pay",
    "ranges": "Low, base and high",
    "rebuild": "Rebuild a log",
}
