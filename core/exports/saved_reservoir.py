"""What `model.json` holds of the reservoir, and how `apply` finds the zone to sum in a well."""

from pydantic import Field

from core.analysis.reservoir.permeability import permeability_model
from core.base.settings import Section
from core.engine.engine import Engine
from core.files.tables.coded import lithology_curve
from core.petrophysics.pay_settings import PaySettings, PermeabilitySettings
from core.petrophysics.permeability_model import PermeabilityModel
from core.prepare.steps.settings import CoreShift, Shift
from core.prepare.zone_settings import ZoneSettings
from core.study.schema import Study


class SummedWell(Section):
    """What the study set for one of its wells that bears on the sums, and not on the facies."""

    name: str
    top_m: float | None = None
    base_m: float | None = None
    core_shift_m: Shift = 0.0
    core_curve: str | None = None


class SavedReservoir(Section):
    """The study's two tables, what was learned from its plugs, and over which rock and core it summed."""

    pay: PaySettings = PaySettings()
    permeability: PermeabilitySettings = PermeabilitySettings()
    model: PermeabilityModel | None = None
    zone: ZoneSettings = Field(default_factory=ZoneSettings)
    wells: tuple[SummedWell, ...] = ()
    core_shifts: tuple[CoreShift, ...] = ()


def saved_reservoir(engine: Engine, study: Study) -> SavedReservoir:
    return SavedReservoir(
        pay=study.pay,
        permeability=study.permeability,
        model=permeability_model(engine, study),
        zone=study.zone,
        wells=tuple(SummedWell(**entry.model_dump(include=set(SummedWell.model_fields))) for entry in study.wells),
        core_shifts=tuple(step for step in study.prepare.steps if isinstance(step, CoreShift) and step.enabled),
    )


def as_summed(engine: Engine, study: Study, name: str, saved: SavedReservoir) -> Study:
    """The well with the interval, zone and core shifts of the model's study. What its own entry gives comes first."""
    entry, well = study.entry(name), engine.loaded(study, name)
    known = next((each for each in saved.wells if each.name == name), SummedWell(name=name))
    coded = known.core_curve if known.core_curve in well.logs.curves else lithology_curve(well.logs)
    given = {"core_shift_m": entry.core_shift_m or known.core_shift_m}
    given |= known.model_dump(include={"top_m", "base_m"}) if entry.top_m is None and entry.base_m is None else {}
    entry = entry.model_copy(update=given | ({} if entry.is_described else {"core_curve": coded}))
    shifts = saved.core_shifts if entry.is_described or well.plugs else ()
    return study.updated_unchecked(
        {"wells": (entry,), "zone": saved.zone, "prepare.steps": (*study.prepare.steps, *shifts)}
    )
