"""The Quality tab's offer of a factor for each log that seems to be on the wrong scale."""

from typing import Any

from dash import html

from components.framework import controls
from components.server.lab import Scene
from core.analysis.preparation.scale_offers import ScaleOffer, scale_offers, with_factor

MOST_OFFERS = 20


def _choice(scene: Scene, offer: ScaleOffer, factor: float, label: str, help_line: str) -> html.Button:
    imports = with_factor(scene.study, offer, factor).model_dump(mode="json", include={"imports"})
    return controls.link(label, f"{help_line} Undo takes this back.", sets=imports)


def _line(scene: Scene, offer: ScaleOffer) -> html.P:
    factor = f"{offer.factor:.5g}"
    state = f"It was multiplied by {factor}." if offer.applied else "" if offer.by_other_wells else "It is set aside."
    parts: list[Any] = [f"{offer.well}: {offer.mnemonic} {offer.evidence}. {state} "]
    if not scene.lab.visitor:
        accept = "That is right" if offer.applied else f"Multiply by {factor}"
        parts += [
            _choice(
                scene, offer, offer.factor, accept, "Its unit was converted wrongly: keep this factor in the study."
            ),
            " · ",
            _choice(scene, offer, 1, "Use it as logged", "The values in the file are right."),
        ]
    return html.P(parts, className="finding warning")


def offers(scene: Scene) -> list[html.P]:
    """A line for each, the well on show first."""
    found = sorted(scale_offers(scene.engine, scene.study), key=lambda each: (each.applied, each.well != scene.well))
    return [_line(scene, offer) for offer in found[:MOST_OFFERS]]
