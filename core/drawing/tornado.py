"""A tornado chart of one zone's sum, for the page and for paper."""

from dataclasses import dataclass

import numpy as np

from core.analysis.reservoir.ranges import HIGH, LOW, QUANTITY_TITLES, ZoneRange, stated_words
from core.base.notes import metres_in
from core.petrophysics.uncertainty import Spread
from core.study.schema import Study

ENDS = {"Value lowered": "#1c7ed6", "Value raised": "#f08c00"}
"""What a source's two bars mean, and their colours."""


@dataclass(frozen=True)
class Tornado:
    """In the study's depth unit. Each of the `labels` has a bar from the base to each of its two `ends`."""

    labels: list[str]
    ends: dict[str, list[float]]
    spread: Spread
    axis_title: str
    summary: str


def tornado(zone: ZoneRange, study: Study, quantity: str, *, vertical: bool = False) -> Tornado | None:
    """None if the zone has no such sum."""
    unit, swings = study.display.depth_unit, zone.tornado(quantity, vertical=vertical)
    found = Spread(*(each / metres_in(unit) for each in vars(zone.spread(quantity, vertical=vertical)).values()))
    if np.isnan(found.base):
        return None
    lowered, raised = ([getattr(each, end) / metres_in(unit) for each in swings] for end in ("lowered", "raised"))
    digits = 2 if quantity == "hydrocarbon_m" else 1
    low, base, high = (f"{each:,.{digits}f}" for each in vars(found).values())
    return Tornado(
        [stated_words(study.pay.uncertainty, each.source) for each in swings],
        dict(zip(ENDS, (lowered, raised), strict=True)),
        found,
        f"{QUANTITY_TITLES[quantity]}, {'vertical' if vertical else 'along the hole'}, {unit}",
        f"{LOW} {low}, base {base}, {HIGH} {high} {unit}",
    )
