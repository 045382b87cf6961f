"""The Scorecard tab's tracks: the core beside the rock that the facies stand for, and the algorithms' consensus."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from components.server.lab import Scene
from core.analysis.scoring.blind import blind_logs, blind_trials
from core.analysis.scoring.scorecard import scored_rocks
from core.analysis.scoring.scored_rocks import rock_named
from core.drawing.tracks.classes import Classes
from core.drawing.tracks.core import study_rocks
from core.drawing.tracks.standard import core_track, facies_track
from core.drawing.tracks.track import Track
from core.drawing.tracks.well import facies_columns, measured_tracks, variants
from core.engine.engine import Engine
from core.engine.reads import FACIES, reads
from core.engine.stages import job
from core.facies.log import FaciesLog
from core.study.schema import Study
from core.wells.well import Intervals


def _named_track(engine: Engine, study: Study, column: FaciesLog, colours: dict[str, str]) -> list[Classes]:
    """The column drawn as lithology, each facies as the rock that the legend says it is; none if it names no rock."""
    scored, classes, rocks = scored_rocks(engine, study), list(colours), [0]
    for facies in engine.legend(study).facies:
        own = [label for label, title in scored.items() if title == rock_named(facies, scored, study.scheme)]
        label = facies.lithology if facies.lithology in own else next(iter(own), None)
        rocks.append(classes.index(label) + 1 if label in classes else 0)
    if not any(rocks):
        return []
    beds = replace(column, numbers=np.array(rocks)[column.without_picks().numbers]).beds()
    named = Intervals(beds.top_m, beds.base_m, tuple(classes[number - 1] for number in beds.number))
    meaning, subtitle = "Each facies drawn as the rock that it stands for.", "in-sample" if column.fitted else "blind"
    return [replace(core_track(named, colours, "Named"), subtitle=subtitle, help=meaning)]


@job(FACIES | reads("display.also_show"))
def consensus_tracks(engine: Engine, study: Study, name: str) -> Iterator[list[Track]]:
    """Fits the further algorithms. The one item is the tracks of their consensus."""
    yield facies_columns(engine, study, name)[len(variants(study)) :]


@job(FACIES)
def blind_track(engine: Engine, study: Study, name: str) -> Iterator[list[Track]]:
    """Refits a trained model. The one item is the column that a fitted well gets when its core is held out."""
    if engine.facies_log(study, name).taught and engine.prepared(study, name).core:
        trials = [
            replace(each, held={name: each.held[name]}) for each in blind_trials(engine, study)[1] if name in each.held
        ]
        meaning = "The facies given by a model that did not learn from this core."
        logs = blind_logs(engine, study, trials).values()
        yield [facies_track(log, engine.legend(study), "Held out", "blind", help_line=meaning) for log in logs]


def own_tracks(scene: Scene) -> list[Track]:
    """The core or, with none, the first log; the facies as named rocks, if they have names; and the facies."""
    engine, study = scene.engine, scene.study
    core, legend = engine.prepared(study, scene.well).core, engine.legend(study)
    column, colours = engine.facies_log(study, scene.well), study_rocks(engine, study, core)
    return [
        *(
            [core_track(core, colours, "Core")]
            if core and core.labels
            else measured_tracks(engine, study, scene.well)[:1]
        ),
        *_named_track(engine, study, column, colours),
        facies_track(column, legend, "Facies", "in-sample" if column.taught and core else ""),
    ]
