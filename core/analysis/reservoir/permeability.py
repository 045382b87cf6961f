"""The study's permeability model, learned from the fitted wells' plugs, and each well's permeability log."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.analysis.reservoir.plugs import pooled_plugs, wells_of
from core.analysis.reservoir.volumes import VOLUMES, facies_codes, well_volumes
from core.analysis.scoring.blind import blind_logs, blind_trials
from core.base.arrays import Bools, Floats
from core.base.notes import Note, warning
from core.base.threads import in_parallel
from core.engine.engine import Engine
from core.engine.reads import reads
from core.engine.stages import stage
from core.facies.log import FaciesLog
from core.models.registry import ALGORITHMS
from core.petrophysics.own_curves import own_curve
from core.petrophysics.permeability_fit import METHOD_TITLES, Plugs, TooFewPlugs, learn_permeability
from core.petrophysics.permeability_model import COLUMNS, Estimate, PermeabilityModel, log_columns
from core.study.schema import Study
from core.wells.resample import resample

PERMEABILITY = VOLUMES | reads("permeability")
POOR_FIT = 0.2


@dataclass(frozen=True)
class Learned:
    """The model, each pooled plug's held-out log10 k or NaN, and what was left out in turn, such as "well"."""

    model: PermeabilityModel
    blind: Floats
    held_out: str


def _columns(engine: Engine, study: Study, name: str) -> tuple[Floats, Floats]:
    logs, volumes = engine.whole(study, name).logs, well_volumes(engine, study, name)
    return logs.depth_m, log_columns(logs, volumes)


def _held_out_facies(engine: Engine, study: Study) -> dict[str, FaciesLog]:
    """Where the model is trained on rock types, the facies that it gives to core that it has not seen.

    Its own facies have learned each plug's permeability, so transforms by them would promise more than they can give.
    """
    if not (study.prepare.rock_types and ALGORITHMS[study.model.algorithm].needs_labels):
        return {}
    return blind_logs(engine, study, blind_trials(engine, study)[1])


@stage(PERMEABILITY)
def learned_permeability(engine: Engine, study: Study) -> Learned:
    """A predicted well's plugs take no part, so they are a blind test of it."""
    plugs = pooled_plugs(engine, study)
    used = plugs.fitted & np.isfinite(plugs.log_k)
    columns, codes = np.full((len(used), len(COLUMNS)), np.nan), np.full(len(used), -1)

    held_facies = _held_out_facies(engine, study)

    def read_at_plugs(well: tuple[str, Bools]) -> None:
        name, rows = well
        depth, logs = _columns(engine, study, name)
        columns[rows] = np.column_stack([resample(depth, log, plugs.depth_m[rows]) for log in logs.T])
        codes[rows] = facies_codes(engine, study, name, plugs.depth_m[rows])
        if name in held_facies:
            exported = np.array([-1 if code is None else code for code in engine.legend(study).exported_codes()])
            codes[rows] = exported[held_facies[name].numbers_at(plugs.depth_m[rows])]

    in_parallel(read_at_plugs, wells_of(plugs, study, used))
    groups, held_out = plugs.groups(used)
    method = study.permeability.method if study.permeability else "auto"
    beside = Plugs(plugs.log_k[used], plugs.porosity[used], columns[used], codes[used], groups)
    blind = np.full(len(used), np.nan)
    model, blind[used] = learn_permeability(beside, None if method == "auto" else method)
    return Learned(model, blind, held_out)


@stage(PERMEABILITY)
def permeability_outcome(engine: Engine, study: Study) -> tuple[PermeabilityModel | None, tuple[Note, ...]]:
    """The model, if the study asks for a predicted permeability; and why it is poor or missing."""
    if not study.permeability or study.permeability.curve:
        return None, ()
    try:
        model = learned_permeability(engine, study).model
    except TooFewPlugs as error:
        return None, (warning("There is no permeability or kh. ", *error.note.parts),)
    return model, poor_fit_notes(model)


def permeability_model(engine: Engine, study: Study) -> PermeabilityModel | None:
    """The model, if the study asks for a predicted permeability and has the plugs for one."""
    return permeability_outcome(engine, study)[0]


def permeability_log(
    engine: Engine, study: Study, name: str, model: PermeabilityModel | None
) -> tuple[Estimate, list[Note]]:
    """At every depth of the whole well: by the model, or else the user's own curve, or else nothing."""
    logs = engine.whole(study, name).logs
    if model is not None:
        depth, columns = _columns(engine, study, name)
        return model.estimate(columns, facies_codes(engine, study, name, depth)), []
    nothing = np.full(len(logs.depth_m), np.nan)
    curve = study.permeability.curve if study.permeability else None
    values, notes = own_curve(logs, curve, "permeability") if curve and logs.curves else (nothing, [])
    return Estimate(values, nothing, nothing, nothing, values, nothing), [Note.of(note, well=name) for note in notes]


def poor_fit_notes(model: PermeabilityModel) -> tuple[Note, ...]:
    """A warning if the method in use hardly beats the plugs' mean on those held out."""
    used = next((score.r_squared for score in model.scores if score.method == model.method), None)
    return (warning("The logs tell little of the plugs' permeability, or of kh."),) if (used or 0) < POOR_FIT else ()


def method_table(learned: Learned) -> pd.DataFrame:
    """Each method's score on held-out plugs."""
    model = learned.model
    titles = METHOD_TITLES | {"line": f"Line on {model.predictors[-1].columns[0]}"}
    rows = [
        (
            f"{titles[score.method]} (used)" if score.method == model.method else titles[score.method],
            np.nan if score.r_squared is None else score.r_squared,
            np.nan if score.within is None else 100 * score.within,
            np.nan if score.kh_ratio is None else score.kh_ratio,
        )
        for score in model.scores
    ]
    return pd.DataFrame(rows, columns=["Method", "Held-out R²", "In P10–P90, %", "kh / core"])
