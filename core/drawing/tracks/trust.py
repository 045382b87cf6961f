"""A well's facies, with tracks of their probabilities and of unfamiliar rock."""

import numpy as np

from core.drawing.style import MARK
from core.drawing.tracks.classes import Classes, spans_of
from core.drawing.tracks.stack import Stack
from core.drawing.tracks.standard import facies_track
from core.engine.engine import Engine
from core.study.schema import Study


def given_facies(engine: Engine, study: Study, name: str) -> Classes:
    """The well's facies under the study's model, titled by the well's role."""
    column = engine.facies_log(study, name)
    title, meaning = (
        ("Fitted", "The model was fitted on this well.")
        if column.fitted
        else ("Predicted", "The model never saw this well.")
    )
    return facies_track(column, engine.legend(study), title, help_line=meaning, strong=True)


def probabilities(engine: Engine, study: Study, name: str, title: str = "Probability") -> Stack:
    """Each facies' membership, stacked."""
    column, legend = engine.facies_log(study, name), engine.legend(study)
    fractions = np.where(column.numbers[:, None] > 0, engine.memberships(study, name), np.nan)
    titles, colours = zip(*((facies.title, facies.colour) for facies in legend.facies), strict=True)
    meaning = "The probability of each facies, stacked. It is calibrated only for a trained model."
    return Stack(title, column.depth_m, fractions, titles, colours, help=meaning)


def unfamiliar(engine: Engine, study: Study, name: str, title: str = "Unfamiliar", width: float = 0.9) -> Classes:
    """Marks where the well is unlike anything fitted."""
    column = engine.facies_log(study, name)
    spans = spans_of(column.top_m, column.base_m, engine.unfamiliar(study, name) & (column.numbers > 0))
    meaning = "Orange depths are unlike anything fitted. They get the nearest facies, which may be far off."
    codes = np.zeros(len(spans.top_m), dtype=int)
    return Classes(
        title, spans.top_m, spans.base_m, codes, ("unlike anything fitted",), (MARK,), help=meaning, width=width
    )
