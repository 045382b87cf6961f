"""Which changes to the study concern which panels, and all else that the browser must know of the study's keys."""

from typing import Any, Literal, get_args

from core.base.notes import FOOT_M
from core.drawing.style import BORDER, GRID, INK
from core.engine.reads import EVERYTHING, FACIES, FEATURES, LOADED, PREPARED, SCAN, Reads, reads
from core.files.limits import MOST_BYTES
from core.models.settings import MOST_FACIES

Topic = Literal["layout", "data", "features", "scan", "facies", "study", "settled", "options"]
"""Each of the first six holds those before it. "layout" also holds the page and the well on show.

"settled" is as "facies", but only once the user pauses; it is for costly side panels.
"""
TOPICS: tuple[Topic, ...] = get_args(Topic)

CHAIN: dict[Topic, Reads] = {
    "layout": (LOADED - reads("imports")) | reads("display.depth_unit", "display.depth_reference"),
    "data": PREPARED | reads("wells", "display.scales"),
    "features": FEATURES,
    "scan": SCAN,
    "facies": FACIES | reads("display.tracks", "field", "view"),
    "study": EVERYTHING,
}
OPTIONS = EVERYTHING - reads("facies", "model.k", "resolution.smoothing_m", "resolution.wavelength_m")
OPTIONS -= reads("pay.porosity_above", "pay.vsh_below", "pay.sw_below")
"""All but what a slider changes while it is dragged."""


def browser_schema() -> dict[str, Any]:
    """What `assets/state/schema.js` reads."""
    return {
        "topics": [[name, sorted(each.paths)] for name, each in CHAIN.items()],
        "options": sorted(OPTIONS.paths),
        "drawn": sorted((EVERYTHING - reads("id", "title", "scenarios", "field", "view")).paths),
        "mostFacies": MOST_FACIES,
        "largestFile": MOST_BYTES,
        "footM": FOOT_M,
        "themed": {INK: "--ink", GRID: "--grid", BORDER: "--line"},
    }
