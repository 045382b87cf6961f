"""The choices that the map and the section share. They are kept in `study.view`, so `run` draws what the page did."""

from collections.abc import Collection, Sequence

from core.analysis.field.tops import study_tops
from core.engine.engine import Engine
from core.engine.reads import PREPARED, reads
from core.engine.stages import stage
from core.study.schema import Study
from core.wells.formations import formation_key, unknown_formations

COUNTS = ("2", "3", "4", "6", "8", "12")
USUAL_COUNT = "4"
MOST_NAMED = 3


def choice(study: Study, name: str, options: Collection[str], default: str = "") -> str:
    """The option that was chosen under this name, or the default."""
    value = study.view.get(name)
    return value if isinstance(value, str) and value in options else default


def chosen_formation(engine: Engine, study: Study, name: str = "field-zone") -> str:
    """The formation that was chosen under this name, as the study now spells it, or "" for none.

    Until a zone is put on show, it is the one formation that the study is cut to, if it is.
    """
    only = study.zone.formations if study.zone.kind == "formations" and name == "field-zone" else ()
    value = study.view.get(name) or (only[0] if len(only) == 1 else "")
    spelled = {formation_key(label): label for label in study_tops(engine, study)} if value else {}
    return spelled.get(formation_key(str(value)), "")


def chosen_route(study: Study) -> list[str]:
    """The wells that were picked for the section, in their order."""
    ids, names = study.view.get("field-route"), {entry.id: entry.name or "" for entry in study.wells}
    return [names[each] for each in dict.fromkeys(ids) if each in names] if isinstance(ids, tuple) else []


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
    fitting = next((each for each in COUNTS if int(each) >= len(route)), COUNTS[-1])
    count = int(choice(study, "field-count", COUNTS, fitting if chosen_route(study) else USUAL_COUNT))
    first = study.view.get("field-first", 0)
    return max(min(int(first) if isinstance(first, float) else 0, len(route) - count), 0), count
