"""The Scorecard tab's figures in words: its tiles and tables."""

from typing import Any

import pandas as pd
from dash import html

from components.framework import controls
from components.framework.widgets import note
from components.pages.compare.scorecard_figures import normalised
from components.server.lab import Scene
from core.analysis.reservoir.plugs import PlugScore
from core.analysis.scheme.notes import rocks_without_facies
from core.analysis.scoring.scorecard import Scorecard
from core.base.text import listed
from core.facies.legend import Legend
from core.models.stability import Stability
from core.wells.lithology import rock_title

NONE = "–"
MOST_NAMED = 4
MOST_ROCKS = 8
HELP = {
    "kappa": "How far the named facies beat chance: 0 is always guessing the commonest rock, 1 is perfect.",
    "accuracy": "The share of cored samples whose facies is named after their rock.",
    "ari": "Adjusted Rand index: whether facies and core group the depths alike. 0 is chance, 1 is the same. It needs "
    "no names, and falls when one rock is split into several facies.",
    "nmi": "Normalised mutual information: how well the facies predict the rock, from 0 to 1. It needs no names.",
    "boundary": "The median distance from a boundary in the core to the nearest between facies, and back again. "
    "Speckle makes the first small and the second large.",
    "beds": "Beds of one facies within the cored rock, and the core's own beds at the step of the logs.",
    "recall": "The mean, over the rocks, of the share of each that is found. A rare rock counts as much as any.",
    "calibration": "The mean gap between the probability given to a facies and how often it is right. 0 is perfect.",
    "coverage": "The share of cored samples that have a facies.",
    "stability": "The mean ARI between these facies and those found again with a third of the depth blocks left out.",
}


def _tile(key: str, title: str, value: str, beside: str) -> html.Div:
    parts = [
        html.Span(title, className="field-label"),
        html.B(value),
        html.Span(beside, className="note"),
    ]
    return html.Div(parts, className="score-tile", tabIndex=0, **{"data-help": HELP[key], "data-score": key})


def _figure(value: float | None, form: str = ".2f") -> str:
    return NONE if value is None else format(value, form)


def _basis(card: Scorecard) -> str:
    if not card.held_out and card.trained:
        return "The core is too short to hold any of it out, so there is no blind score. Add core, or another well."
    if not card.held_out:
        return "No fitted well has core, so the facies have no names to score. Fit a cored well."
    words = f"{'These scores' if card.trained else 'Kappa, accuracy and recall'} come from {card.held_out.basis}."
    if (alone := card.predicted) and alone.samples < card.held_out.samples:
        words += f" The predicted wells alone score kappa {_figure(alone.kappa)} on {alone.samples:,} samples."
    if added := card.incomplete:
        words += (
            f" The {added.samples:,} samples that lack a curve score kappa {_figure(added.kappa)} and accuracy "
            f"{added.accuracy:.0%} (always {rock_title(added.commonest)}: {added.commonest_accuracy:.0%})."
        )
    return words


def core_tiles(scene: Scene, card: Scorecard) -> list[Any]:
    """The main scores, each beside what it should be read against."""
    held, own, edges = card.held_out, card.in_sample, card.boundaries
    there, back = (NONE if m is None else scene.length(m) for m in (edges.core_to_facies_m, edges.facies_to_core_m))
    guess = f"{held.commonest_accuracy:.0%} if all {rock_title(held.commonest)}" if held else ""
    one_rock = "the core is one rock" if card.table.any() else ""
    grouping = [
        _tile("ari", "ARI", _figure(card.ari), one_rock if card.ari is None else "0 is chance"),
        _tile("nmi", "NMI", _figure(card.nmi), one_rock if card.nmi is None else "1 is perfect"),
    ]
    if card.trained:
        grouping = [
            _tile("recall", "Mean recall", _figure(held.mean_recall if held else None), "over the rocks"),
            _tile("calibration", "Calibration", _figure(card.calibration_error), "0 is perfect"),
        ]
    tiles = [
        _tile(
            "kappa",
            "Held-out kappa",
            _figure(held.kappa if held else None),
            f"in-sample {_figure(own.kappa if own else None)}",
        ),
        _tile("accuracy", "Held-out accuracy", _figure(held.accuracy if held else None, ".0%"), guess),
        *grouping,
        _tile("boundary", "Boundary error", there, f"{back} back"),
        _tile("beds", "Beds", f"{edges.facies_beds:,}", f"{edges.core_beds:,} in the core"),
        _tile("coverage", "Classified", f"{card.coverage:.1%}", f"{card.table.sum():,} scored"),
    ]
    rocks = rocks_without_facies(scene.engine, scene.study)
    lacking = f" In the core, but with no facies: {listed(rocks, MOST_ROCKS)}." if rocks else ""
    return [html.Div(tiles, className="score-tiles"), note(_basis(card) + lacking)]


def unshifted(wells: list[str]) -> html.P | None:
    """A warning, if these wells' core clearly lies off the logs' depths."""
    named = listed(wells, MOST_NAMED)
    link = controls.link("Match it", page="data/core_match")
    words = f"The core is off the logs' depths in {named}, which lowers these scores."
    return html.P([words, link], className="note warning") if wells else None


def stability_tiles(found: Stability) -> list[Any]:
    """What can be said without core."""
    tile = _tile(
        "stability", "Stability", f"{found.mean:.2f}", f"the worst of {found.refits} refits: {found.least:.2f}"
    )
    words = (
        "No depth with a facies has described core, so the facies are tested for stability: whether they return when "
        "a third of the rock is left out. Stable is not the same as true. To score them, drop a core description on "
        "the page, or choose a lithology curve as the core under Data, Files."
    )
    return [html.Div([tile, note(words)], className="score-tiles alone")]


def plug_line(score: PlugScore | None) -> list[html.P]:
    """What the plugs say of the facies, if there are enough of them."""
    link = controls.link("Plugs", page="reservoir/plugs")
    return [note(f"{score.sentence()} ", link)] if score else []


def contingency_table(card: Scorecard, legend: Legend, how: str) -> pd.DataFrame:
    """Facies by every rock."""
    frame = pd.DataFrame(normalised(card, how), columns=[rock_title(label) for label in card.classes])
    frame.insert(0, "Facies", [facies.title for facies in legend.facies], allow_duplicates=True)
    return frame


def wells_table(scene: Scene, card: Scorecard) -> pd.DataFrame:
    """Each cored well's scores, with the blind wells first."""
    frame = pd.DataFrame(
        {
            "Well": well.name,
            "Score is": "blind" if well.blind else "in-sample",
            "Kappa": well.kappa,
            "Accuracy": well.accuracy,
            "ARI": well.ari,
            "NMI": well.nmi,
            "Error": well.boundaries.core_to_facies_m,
            "Beds": well.boundaries.facies_beds,
            "Core beds": well.boundaries.core_beds,
            "Samples": well.samples,
        }
        for well in sorted(card.wells, key=lambda well: not well.blind)
    ).astype(dict.fromkeys(("Kappa", "Accuracy", "ARI", "NMI", "Error"), float))
    frame["Error"] *= scene.per_metre
    return frame.round(3).rename(columns={"Error": f"Boundary error ({scene.unit})"})
