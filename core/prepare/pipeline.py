"""From a loaded well to a prepared one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from core.base.errors import InputError
from core.base.notes import Length, Note, warning
from core.petrophysics.rock.catalogue import Catalogue, standard_catalogue
from core.petrophysics.rock.levels import Levels
from core.petrophysics.rock.reading import RockModel, RockReading, read_rock
from core.petrophysics.rock_types import rock_type_beds
from core.prepare.core_match.shift import cored_runs, shift_core
from core.prepare.masks import masked_logs, masked_plugs
from core.prepare.steps.curve_edits import NotApplicable, add_volumes, edit
from core.prepare.steps.settings import AddVolumes, CoreShift, CurveStep, PrepareSettings
from core.wells.path import WellPath, well_path
from core.wells.reconcile import reconcile
from core.wells.splice import copied_from, run_copy
from core.wells.well import Curve, CurveSet, Well

VERTICAL_DEPTH = "TVD"


def prepare_well(
    well: Well, settings: PrepareSettings, core_shift_m: float = 0.0, catalogue: Catalogue | None = None
) -> Well:
    """The whole well with units reconciled, steps applied and core shifted. What was done is appended to its notes."""
    logs, converted = reconcile(well.logs if settings.splice_runs else _unspliced(well.logs))
    logs, masked = masked_logs(logs) if settings.mask_impossible else (logs, [])
    plugs, plug_notes = reconcile(well.plugs) if well.plugs else (None, [])
    plugs, flagged = masked_plugs(plugs) if plugs else (None, [])
    notes = [*converted, *masked, *(Note.of("Plugs: ", note) for note in plug_notes), *flagged]
    path = well_path(well)
    notes += path.notes
    well = replace(well, logs=logs, plugs=plugs)
    if settings.vertical_depth and well.survey is not None:
        well = _with_vertical_depth(well, path)
    acting = settings.for_well(well.name).steps
    # A step sees one well, and so cannot take the levels that the wells share.
    read = partial(
        read_rock, model=RockModel(catalogue or standard_catalogue(), Levels()), settings=settings.rock, tops=None
    )
    for step in acting:
        try:
            well, done = _apply(well, step, read)
            notes.append(Note.of(done, "."))
        except InputError as error:
            if step.well or not isinstance(error, NotApplicable):
                raise InputError(error.note, well=well.name, place=f"{step.kind} step") from None
            notes.append(warning(f"The {step.kind} step was skipped: ", error.note))
    well, shifted = shift_core(well, core_shift_m, [step for step in acting if isinstance(step, CoreShift)])
    if settings.rock_types:
        well = replace(well, core=rock_type_beds(well.plugs, settings.rock_types))
    curves = {name: each for name, each in well.logs.curves.items() if not (settings.splice_runs and copied_from(name))}
    return replace(well, logs=replace(logs, curves=curves), notes=(*well.notes, *notes, *shifted))


def _apply(well: Well, step: CurveStep | CoreShift, read: Callable[[Well], RockReading]) -> tuple[Well, str | Note]:
    """The well after one step, and what the step did."""
    if isinstance(step, CoreShift):
        if not cored_runs(well):
            return well, warning("The shift of a cored run was skipped: the well has no core or plugs")
        top, base = -np.inf if step.top_m is None else step.top_m, np.inf if step.base_m is None else step.base_m
        if not any(start < base and stop > top for start, stop in cored_runs(well)):
            raise InputError("there is no core between its top and base, which are core depths before any shift.")
        return well, Note.of("Moved a cored run by ", Length(step.shift_m, "+.4g"))
    changed, done = add_volumes(well, step, read(well)) if isinstance(step, AddVolumes) else edit(well, step)
    curves = well.logs.curves | {curve.mnemonic: curve for curve in changed}
    return replace(well, logs=replace(well.logs, curves=curves)), done


def _unspliced(logs: CurveSet) -> CurveSet:
    """Each spliced curve holds its first run alone, and the later runs stay beside it."""
    curves = dict(logs.curves)
    for name in logs.curves:
        if numbers := [origin[1] for each in logs.curves if (origin := copied_from(each)) and origin[0] == name]:
            first = curves.pop(run_copy(name, min(numbers)))
            curves[name] = replace(curves[name], values=first.values, classes=first.classes)
    return replace(logs, curves=curves)


def _with_vertical_depth(well: Well, path: WellPath) -> Well:
    name = f"{VERTICAL_DEPTH}_SURVEY" if VERTICAL_DEPTH in well.logs.curves else VERTICAL_DEPTH
    curve = Curve(name, "m", path.vertical(well.logs.depth_m), "By minimum curvature")
    return replace(well, logs=replace(well.logs, curves=well.logs.curves | {name: curve}))
