"""What `model.json` holds of the reservoir, and what `apply` makes of it for a well."""

from dataclasses import replace

from pydantic import Field

from core.analysis.reservoir.pay import pay_notes, properties_with, summed_pay, well_zones, zone_rows
from core.analysis.reservoir.permeability import permeability_model, poor_fit_notes
from core.base.errors import InputError
from core.base.notes import Length, Note, warning
from core.base.settings import Section
from core.engine.engine import Engine
from core.exports.reservoir import property_rows, wants_reservoir, zone_lines
from core.files.tables.coded import lithology_curve
from core.petrophysics.pay import STUDY_ZONE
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

    pay: PaySettings | None
    permeability: PermeabilitySettings | None
    model: PermeabilityModel | None
    zone: ZoneSettings = Field(default_factory=ZoneSettings)
    wells: tuple[SummedWell, ...] = ()
    core_shifts: tuple[CoreShift, ...] = ()


def saved_reservoir(engine: Engine, study: Study) -> SavedReservoir | None:
    """None for a study that has neither table."""
    if not wants_reservoir(study):
        return None
    return SavedReservoir(
        pay=study.pay,
        permeability=study.permeability,
        model=permeability_model(engine, study),
        zone=study.zone,
        wells=tuple(SummedWell(**entry.model_dump(include=set(SummedWell.model_fields))) for entry in study.wells),
        core_shifts=tuple(step for step in study.prepare.steps if isinstance(step, CoreShift) and step.enabled),
    )


def _as_summed(engine: Engine, study: Study, name: str, saved: SavedReservoir) -> Study:
    """The well with the interval, zone and core shifts of the model's study. What its own entry gives comes first."""
    entry, well = study.entry(name), engine.loaded(study, name)
    known = next((each for each in saved.wells if each.name == name), SummedWell(name=name))
    coded = known.core_curve if known.core_curve in well.logs.curves else lithology_curve(well.logs)
    given = {"core_shift_m": entry.core_shift_m or known.core_shift_m}
    given |= known.model_dump(include={"top_m", "base_m"}) if entry.top_m is None and entry.base_m is None else {}
    entry = entry.model_copy(update=given | ({} if entry.core or entry.core_curve else {"core_curve": coded}))
    shifts = saved.core_shifts if entry.core or entry.core_curve or entry.plugs else ()
    return study.updated_unchecked(
        {"wells": (entry,), "zone": saved.zone, "prepare.steps": (*study.prepare.steps, *shifts)}
    )


def applied_reservoir(
    engine: Engine, study: Study, name: str, saved: SavedReservoir | None
) -> tuple[bytes, bytes, list[Note]]:
    """A well's rows of `properties.csv` and `zones.csv`, and the notes on them.

    The properties cover all that is labelled. The sums cover the zone of the model's study, as that study's own do,
    so a well in which the zone cannot be found has none.
    """
    if saved is None:
        return b"", b"", []
    study = study.updated_unchecked({"pay": saved.pay, "permeability": saved.permeability})
    found = properties_with(engine, study, name, saved.model)
    if saved.permeability and not saved.permeability.curve and saved.model is None:
        lacking = warning("There is no permeability or kh, since the model's study had too few plugs.")
        found = replace(found, notes=(lacking, *found.notes))
    if saved.model:
        found = replace(found, notes=(*poor_fit_notes(saved.model), *found.notes))
    properties = property_rows(found, summed_pay(engine, study))
    if saved.pay is None:
        return properties, b"", pay_notes(found, [])
    try:
        summed = _as_summed(engine, study, name, saved)
        rows = zone_rows(engine, summed, replace(found, zones=well_zones(engine, summed, name)))
    except InputError as error:
        refused = Note.of(warning("Net and pay are not summed: ", *error.note.parts), well=name)
        return properties, b"", [*pay_notes(found, []), refused]
    notes = pay_notes(found, rows)
    if rows and rows[0].zone == STUDY_ZONE:
        span = Length(rows[0].top_m), " to ", Length(rows[0].base_m)
        notes.append(Note.of("Net and pay are summed in the zone of the model's study, from ", *span, ".", well=name))
    return properties, zone_lines(rows), notes
