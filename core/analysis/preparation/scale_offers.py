"""Logs that seem to be on the wrong scale, by physics or beside the other wells', each with its factor."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from core.base.errors import InputError
from core.base.notes import FOOT_M, Note, warning
from core.engine.reads import LOADED
from core.engine.stages import stage
from core.engine.wells import WellEngine
from core.files.contents import factor_key
from core.files.read import NO_ANSWERS
from core.study.schema import Study
from core.wells.lookup import curve_of_family, curves_of_family
from core.wells.names import same_well
from core.wells.reconcile import judged_values, reconciled
from core.wells.scale_errors import FEWEST_VALUES, ScaleError, suits_density

FACTORS = {
    "sonic": (1 / FOOT_M, FOOT_M),
    "shear": (1 / FOOT_M, FOOT_M),
    "neutron": (100.0,),
    "potassium": (100.0, 0.01),
}
"""What a conversion too many or too few does to each family's logs, where the result could still be some rock's."""

FEWEST_OTHERS = 2
MOST_OTHERS = 0.75
"""A log is in doubt if it lies wholly apart from this share of the other wells', and among them once multiplied."""


@dataclass(frozen=True)
class ScaleOffer:
    """One curve of one file. `key` names it among the file's `factors`. `applied` says that it is corrected already."""

    well: str
    path: str
    key: str
    mnemonic: str
    factor: float
    evidence: str
    applied: bool = False
    by_other_wells: bool = False

    @property
    def note(self) -> Note:
        remedy = "Say whether it does under Data, Quality (in a study file, with factors under [imports])."
        said = f"{self.mnemonic} {self.evidence}. It may need multiplying by {self.factor:.5g}. {remedy}"
        return Note.of(warning(said), well=self.well)


@dataclass(frozen=True)
class _Level:
    """A curve's 10th, 50th and 90th percentiles. `vouched` says that the user or the density confirms its scale."""

    path: str
    key: str
    mnemonic: str
    family: str
    percentiles: tuple[float, ...]
    vouched: bool
    error: ScaleError | None


def _levels_in(engine: WellEngine, study: Study, name: str, path: str) -> Iterator[_Level]:
    wells = engine.contents(study, "logs", path).wells
    for well in (each for each in wells if len(wells) == 1 or same_well(each.name, name)):
        logs, _, errors = reconciled(well.logs)
        density = curve_of_family(logs, "density")
        judged = {curve.mnemonic: key for key in FACTORS for curve in curves_of_family(logs, key)[:1]}
        for mnemonic, family in (dict.fromkeys(errors, "") | judged).items():
            curve, key = logs.curves[mnemonic], mnemonic if len(wells) == 1 else factor_key(mnemonic, well.name)
            if len(values := judged_values(curve)) >= FEWEST_VALUES:
                confirmed = family == "sonic" and density is not None and suits_density(curve.values, density.values)
                spread = tuple(np.percentile(values, [10, 50, 90]).tolist())
                yield _Level(
                    path, key, mnemonic, family, spread, curve.unit_answered or confirmed, errors.get(mnemonic)
                )


@stage(LOADED, one_well=True)
def _levels(engine: WellEngine, study: Study, name: str) -> list[_Level]:
    found: list[_Level] = []
    for path in study.entry(name).logs:
        with suppress(InputError):
            found += _levels_in(engine, study, name, path)
    return found


def _factor_to_the_others(own: _Level, others: np.ndarray) -> float | None:
    """`others` holds the other wells' percentiles, shape (wells, 3)."""
    low, median, high = own.percentiles
    for factor in FACTORS.get(own.family, ()) if len(others) >= FEWEST_OTHERS else ():
        apart = high < others[:, 0] if factor > 1 else low > others[:, 2]
        among = (median * factor > 0.8 * others[:, 0]) & (median * factor < 1.25 * others[:, 2])
        if np.mean(apart & among) >= MOST_OTHERS:
            return factor
    return None


@stage(LOADED)
def scale_offers(engine: WellEngine, study: Study) -> list[ScaleOffer]:
    """Each log that was corrected, that was set aside, or that is used although it is unlike the other wells'."""
    levels = [(name, level) for name in study.names for level in _levels(engine, study, name)]
    sound = [(name, each) for name, each in levels if not each.error or each.error.certain]
    owners, families = np.array([name for name, _ in sound]), np.array([each.family for _, each in sound])
    spreads, offers = np.array([each.percentiles for _, each in sound]).reshape(-1, 3), []
    for name, level in levels:
        about = name, level.path, level.key, level.mnemonic
        if level.error:
            offers.append(ScaleOffer(*about, level.error.factor, level.error.evidence, applied=level.error.certain))
        elif not level.vouched:
            others = spreads[(families == level.family) & (owners != name)]
            if factor := _factor_to_the_others(level, others):
                evidence = (
                    f"has a median of {level.percentiles[1]:.3g}, and the other wells' {np.median(others[:, 1]):.3g}"
                )
                offers.append(ScaleOffer(*about, factor, evidence, by_other_wells=True))
    return offers


def scale_notes(engine: WellEngine, study: Study) -> list[Note]:
    """A note on each log that only the other wells put in doubt. The rest are among their own wells' notes."""
    return [offer.note for offer in scale_offers(engine, study) if offer.by_other_wells]


def with_factor(study: Study, offer: ScaleOffer, factor: float) -> Study:
    """The study with the user's answer to an offer. A factor of 1 says that the curve is right as it was logged."""
    answers = study.imports.get(offer.path, NO_ANSWERS).with_answer(f"factors.{offer.key}", float(f"{factor:.9g}"))
    return study.model_copy(update={"imports": study.imports | {offer.path: answers}})
