"""The choices that the map and the section share. They are the study's `[field]` table."""

from collections.abc import Sequence

from core.analysis.field.tops import study_tops
from core.engine.engine import Engine
from core.engine.reads import PREPARED, reads
from core.engine.stages import stage
from core.study.field_settings import MOST_AT_A_TIME
from core.study.schema import Study
from core.wells.formations import formation_key, unknown_formations

COUNTS = (2, 3, 4, 6, 8, MOST_AT_A_TIME)
USUAL_COUNT = 4
MOST_NAMED = 3


def spelled_formation(engine: Engine, study: Study, name: str | None) -> str:
    """A formation's name as the study's tops spell it, or "" if they lack it."""
    spelled = {formation_key(label): label for label in study_tops(engine, study)} if name else {}
    return spelled.get(formation_key(name or ""), "")


def chosen_formation(engine: Engine, study: Study) -> str:
    """The zone on show, or "" for none. Until one is chosen, it is the one formation that the study is cut to."""
    only = study.zone.formations if study.zone.kind == "formations" else ()
    return spelled_formation(engine, study, study.field.zone or (only[0] if len(only) == 1 else ""))


def chosen_route(study: Study) -> list[str]:
    """The wells that were picked for the section, in their order."""
    names = {entry.id: entry.name or "" for entry in study.wells}
    return [names[each] for each in dict.fromkeys(study.field.route) if each in names]


@stage(PREPARED | reads("vsp"))
def _usual_route(engine: Engine, study: Study, zone: str) -> list[str]:
    troubles = engine.troubles(study)
    names = [name for name in study.names if name not in troubles]
    return [name for name in names if not (zone and unknown_formations(engine.whole(study, name).tops, (zone,)))]


def section_route(engine: Engine, study: Study) -> list[str]:
    """The wells of the section: those picked, or else all that have the chosen zone."""
    return chosen_route(study) or _usual_route(engine, study, chosen_formation(engine, study)) or study.names


def section_window(study: Study, route: Sequence[str]) -> tuple[int, int]:
    """The place in the route of the first well on show, and how many are shown at a time.

    Unless a number is chosen, a route that was picked is shown whole if it can be.
    """
    fitting = next((each for each in COUNTS if each >= len(route)), COUNTS[-1])
    count = study.field.wells_at_a_time or (fitting if chosen_route(study) else USUAL_COUNT)
    return max(min(study.field.first_well, len(route) - count), 0), count
