"""The one way in which a study is edited: the edit leaves a study that works, or is refused with the reason."""

from collections.abc import Iterator
from contextlib import suppress

from core.base.errors import InputError
from core.base.notes import Note
from core.engine.engine import Engine
from core.engine.reads import FACIES
from core.facies.rules import require_rules_apply
from core.models.fit import require_fittable
from core.models.registry import ALGORITHMS
from core.models.settings import MOST_FACIES
from core.prepare.zone import OutsideZone
from core.study.schema import Study
from core.study.top_edits import require_in_hole


def checked_edit(engine: Engine, before: Study, after: Study) -> Study:
    """The edited study, resolved. Raises `InputError` if the edit would break something that worked.

    A study that has a fault already can be edited, since that is how it is mended. New files and answers about them
    are always taken, because what they lack can only be given once they are in the study.

    Parameters
    ----------
    before, after
        The resolved study as it is, and the valid study that the edit would make of it.
    """
    after = engine.resolve(after)
    if _brings_data(before, after) or engine.keys.key(after, FACIES) == engine.keys.key(before, FACIES):
        return after
    _require_tops_in_holes(engine, before, after)
    _require_curves_kept(engine, before, after)
    if faults := _well_faults(engine, after):
        for well in sorted(faults.keys() - _well_faults(engine, before).keys()):
            raise InputError("That would leave the well no facies: ", faults[well])
    if (fault := _study_fault(engine, after)) and not _study_fault(engine, before):
        raise InputError("That would leave no facies: ", fault)
    return after


def _brings_data(before: Study, after: Study) -> bool:
    def uses(study: Study) -> set[tuple[str | None, str, str]]:
        return {(entry.id, kind, path) for entry in study.wells for kind, path in entry.files()}

    read_otherwise = any(after.imports.get(path) != before.imports.get(path) for _, _, path in uses(after))
    return read_otherwise or not uses(after) <= uses(before)


def _require_tops_in_holes(engine: Engine, before: Study, after: Study) -> None:
    earlier = {entry.id: entry.top_picks for entry in before.wells}
    for name, entry in zip(after.names, after.wells, strict=True):
        for pick in entry.top_picks:
            if pick not in earlier[entry.id]:
                require_in_hole(engine.loaded(after, name), pick)


def _created(study: Study) -> set[str]:
    return {name.upper() for step in study.prepare.steps if step.enabled for name in step.created_curves()}


def _readers(study: Study) -> Iterator[tuple[str, str, str]]:
    """Each curve that the study names, with what names it and how to release it."""
    for name in study.features.curves or ():
        yield name, "is clustered", "Take it out of the curves"
    for number, step in enumerate(study.prepare.steps, start=1):
        for name in step.named_curves() if step.enabled else ():
            yield name, f"is used by step {number}", "Switch that step off"
    for number, rule in enumerate(study.scheme.rules, start=1):
        for name in rule.named_curves() if rule.enabled else ():
            yield name, f"is used by rule {number}", "Turn that rule off"


def _require_curves_kept(engine: Engine, before: Study, after: Study) -> None:
    """Refuse the loss of a computed curve that is in use, even where another of its family could stand in."""
    lost = _created(before) - _created(after)
    for name, use, remedy in _readers(after):
        wells = (engine.whole(after, well) for well in after.names)
        if name.upper() in lost and not any(name.upper() in map(str.upper, well.logs.curves) for well in wells):
            raise InputError(f"{name} {use}, so the step that creates it is needed. {remedy} first.")


def _well_faults(engine: Engine, study: Study) -> dict[str, Note]:
    """Why each well that cannot be prepared cannot, by its id. To lie outside the zone is no fault."""
    faults = {}
    for name, note in engine.troubles(study).items():
        try:
            with suppress(OutsideZone):
                engine.require_sound(study, name)
        except InputError:
            faults[study.entry(name).id or name] = note
    return faults


def _study_fault(engine: Engine, study: Study) -> Note | None:
    """Why the study has no facies, if it has none.

    A clustering is fitted, and the results then find it in the cache. Training is slow and cannot fail on sound
    labels, so only those are checked.
    """
    try:
        if ALGORITHMS[study.model.algorithm].needs_labels and 2 <= len(engine.labels(study).classes) <= MOST_FACIES:
            require_fittable(engine.features(study).samples, 2)
            require_rules_apply((engine.whole(study, name).logs for name in study.names), study.scheme.rules)
        else:
            engine.legend(study)
    except InputError as error:
        return error.note
    return None
