"""A well's core as a track, with each rock drawn alike in every well and page."""

from collections.abc import Iterable
from contextlib import suppress

from core.base.errors import InputError
from core.drawing.tracks.classes import Classes
from core.drawing.tracks.standard import core_track
from core.engine.engine import Engine
from core.engine.reads import LOADED, reads
from core.engine.stages import stage
from core.facies.rock_colours import plainest_first
from core.facies.scheme_legend import core_colours
from core.study.schema import Study
from core.wells.well import Intervals


def _plainest_first(cores: Iterable[Intervals | None]) -> tuple[str, ...]:
    return plainest_first(label for core in cores if core for label in core.classes)


@stage(LOADED | reads("wells.role"))
def _fitted_rocks(engine: Engine, study: Study) -> tuple[str, ...]:
    cored = (each.name or "" for each in study.wells if each.role == "fit" and each.is_described)
    return _plainest_first(engine.loaded(study, name).core for name in cored)


def study_rocks(engine: Engine, study: Study, *cores: Intervals | None) -> dict[str, str]:
    """The colour of each of the fitted wells' core classes, and then of any others of these cores."""
    known: tuple[str, ...] = ()
    # Another well's unreadable file is reported where it matters, and must not keep this core from being drawn.
    with suppress(InputError):
        known = _fitted_rocks(engine, study)
    return core_colours(tuple(dict.fromkeys([*known, *_plainest_first(cores)])), study.scheme)


def core_tracks(engine: Engine, study: Study, core: Intervals | None, title: str = "Lithology") -> list[Classes]:
    """The core's track, or none if there is no core."""
    return [core_track(core, study_rocks(engine, study, core), title)] if core and core.labels else []
