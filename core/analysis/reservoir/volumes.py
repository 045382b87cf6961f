"""Each well's shale volume, porosity and saturation: computed, or the user's own curves."""

from dataclasses import replace

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.errors import InputError
from core.base.notes import Note, warning
from core.base.settings import nearest
from core.engine.engine import Engine
from core.engine.reads import FACIES, reads
from core.engine.stages import stage
from core.petrophysics.own_curves import own_curve
from core.petrophysics.volume_settings import OWN_CURVES
from core.petrophysics.volumes import Volumes, compute_volumes
from core.prepare.steps.rebuild import is_synthetic
from core.study.schema import Study
from core.wells.formations import unknown_formations
from core.wells.ranks import unbounded_notes

VOLUMES = FACIES | reads(*(f"pay.{key}" for key in OWN_CURVES))


def facies_codes(engine: Engine, study: Study, name: str, depth_m: Floats) -> Ints:
    """The code of the facies at each depth, or -1."""
    codes = [-1 if code is None else code for code in engine.legend(study).exported_codes()]
    return np.array(codes)[engine.facies_log(study, name).numbers_at(depth_m)]


def require_curve(engine: Engine, study: Study, curve: str, setting: str) -> None:
    """Refuse the name of a curve that no well has."""
    held: dict[str, None] = {}
    for name in study.names:
        held |= dict.fromkeys(engine.whole(study, name).logs.curves)
        if curve.upper() in map(str.upper, held):
            return
    raise InputError(f"no well has a curve '{curve}'. {nearest(curve, list(held))}", setting=setting)


@stage(VOLUMES | reads("permeability.curve"))
def check_volumes(engine: Engine, study: Study) -> tuple[Note, ...]:
    """Refuse a curve that no well has, and warn of local parameters that hold nowhere."""
    for key, curve in study.pay.own_curves().items():
        require_curve(engine, study, curve, f"pay.{key}")
    if study.permeability.curve:
        require_curve(engine, study, study.permeability.curve, "permeability.curve")
    notes = []
    for number, local in enumerate(study.prepare.volumes.local, start=1):
        names = [name for name in study.names if local.is_for(name)]
        tops = (engine.whole(study, name).tops for name in names)
        if not names:
            lacking = f"the study has no well '{local.well}'"
        elif local.formation and all(unknown_formations(each, (local.formation,)) for each in tops):
            lacking = f"there is no formation '{local.formation}'"
        elif local.facies is not None and local.facies not in engine.legend(study).exported_codes():
            lacking = f"no facies has the code {local.facies}"
        else:
            if local.facies is not None and any(
                step.kind == "volumes" and step.enabled for step in study.prepare.steps
            ):
                curves = "The curves VSH_CALC to SW_CALC come before the facies"
                notes.append(warning(f"{curves}, so they lack exception {number}. This page and the package have it."))
            continue
        note = warning(f"Exception {number} to the volumes' parameters holds nowhere: {lacking}.")
        notes.append(replace(note, well=names[0] if local.well and names else "", of_several=not names))
    return tuple(notes)


@stage(VOLUMES, quick=True)
def well_volumes(engine: Engine, study: Study, name: str) -> Volumes:
    """The volumes at every depth of the whole well, so that the zone changes none."""
    well, settings = engine.whole(study, name), study.prepare.volumes
    own = {key: own_curve(well.logs, curve, key) for key, curve in study.pay.own_curves().items()}
    by_facies = any(local.facies is not None for local in settings.local)
    codes = facies_codes(engine, study, name, well.logs.depth_m) if by_facies else None
    found = compute_volumes(
        well, engine.rock(study, name), settings, codes, {key: values for key, (values, _) in own.items()}
    )
    notes = [*(note for _, said in own.values() for note in said), *found.notes] if well.logs.curves else []
    excepted = [each.formation for each in settings.local if each.formation and each.is_for(name)]
    notes += unbounded_notes(well.tops, excepted)
    if excepted and well.logs.curves and well.tops is None:
        formations = " or ".join(dict.fromkeys(excepted))
        notes.append(warning(f"There are no tops, so no exception for {formations} is used. Add the well's tops."))
    notes += [
        Note.of(f"{curve} is synthetic at {count:,} depths, and so is whatever is computed from it there.")
        for curve in well.logs.curves
        if (count := int(is_synthetic(well.logs, curve).sum()))
    ]
    return replace(found, notes=tuple(Note.of(note, well=name) for note in notes))
