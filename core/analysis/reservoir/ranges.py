"""Low, base and high net, pay and hydrocarbon pore thickness by zone, and which error moves them most."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd

from core.analysis.reservoir.pay import SUMS, Properties, ZoneRow, pay_settings, well_properties, zone_rows
from core.analysis.reservoir.volumes import facies_codes
from core.base.arrays import Floats
from core.engine.engine import Engine
from core.engine.stages import stage
from core.petrophysics.contacts import WATER
from core.petrophysics.pay_settings import Uncertainty
from core.petrophysics.uncertainty import (
    HIGH_PERCENTILE,
    LOW_PERCENTILE,
    QUANTITIES,
    SATURATION_METHODS,
    SOURCES,
    Saturation,
    Spread,
    case_sums,
    drawn_cases,
    low_and_high,
    one_at_a_time,
    spread,
)
from core.petrophysics.volumes import exception_rows, readings
from core.study.schema import Study

LOW, HIGH = f"low (P{LOW_PERCENTILE})", f"high (P{HIGH_PERCENTILE})"
PERCENTILES = (
    f"Low is the {LOW_PERCENTILE}th percentile of the cases (P{LOW_PERCENTILE} here, which reserves reports call "
    f"P{100 - LOW_PERCENTILE}), and high is the {HIGH_PERCENTILE}th."
)
QUANTITY_TITLES = dict(zip(QUANTITIES, ("Net", "Pay", "Hydrocarbon pore thickness"), strict=True))
SOURCE_TITLES = {key: str(Uncertainty.model_fields[key].title) for key in SOURCES}


@dataclass(frozen=True)
class Swing:
    """A sum with one source of error alone at its 10th percentile (`lowered`), and at its 90th (`raised`)."""

    source: str
    lowered: float
    raised: float


@dataclass(frozen=True)
class ZoneRange:
    """One zone's sums under the errors: `cases` has shape (2, quantities, cases), along the hole and then vertically.

    The first cases are those of `one_at_a_time`, and the rest are drawn.
    """

    row: ZoneRow
    cases: Floats

    def _sums(self, quantity: str, vertical: bool) -> tuple[float, Floats]:
        base = getattr(self.row.vertical if vertical else self.row.along, quantity)
        return base, self.cases[int(vertical), QUANTITIES.index(quantity)]

    def drawn(self, quantity: str, *, vertical: bool = False) -> Floats:
        """One of the `QUANTITIES` in each drawn case."""
        return self._sums(quantity, vertical)[1][2 * len(SOURCES) :]

    @cached_property
    def _percentiles(self) -> Floats:
        return low_and_high(self.cases[:, :, 2 * len(SOURCES) :])

    def spread(self, quantity: str, *, vertical: bool = False) -> Spread:
        """The low, base and high value of one of the `QUANTITIES`."""
        low, high = self._percentiles[:, int(vertical), QUANTITIES.index(quantity)]
        return spread(low, self._sums(quantity, vertical)[0], high)

    def tornado(self, quantity: str, *, vertical: bool = False) -> list[Swing]:
        """The sources that move one of the `QUANTITIES`, the one that moves it most first."""
        base, sums = self._sums(quantity, vertical)
        swings = [Swing(key, float(sums[at]), float(sums[at + len(SOURCES)])) for at, key in enumerate(SOURCES)]
        widths = {each: float(np.ptp([each.lowered, base, each.raised])) for each in swings}
        return sorted((each for each in swings if widths[each] > 1e-6), key=lambda each: -widths[each])


def _saturation(engine: Engine, study: Study, found: Properties) -> Saturation:
    """The user's own saturation curve is moved as Archie's equation would move it."""
    well, volumes, settings = engine.whole(study, found.name), found.volumes, study.prepare.volumes
    a, m, n, shale = (volumes.used(key) for key in ("a", "m", "n", "shale_resistivity"))
    method, fixed = np.zeros(len(a), dtype=np.int8), (found.legs == WATER) | ~(volumes.porosity > 0)
    rt: Floats
    if pay_settings(engine, study).sw:
        fixed |= ~(volumes.sw > 0)
        rt = a / np.where(fixed, np.nan, volumes.porosity**m * volumes.sw**n)
        return Saturation(method, rt, np.ones(len(a)), a, m, n, shale, fixed)
    method[:] = SATURATION_METHODS.index(settings.saturation_method or "archie")
    for local in settings.local:
        if local.saturation_method:
            codes = None if local.facies is None else facies_codes(engine, study, found.name, found.depth_m)
            method[exception_rows(local, well, codes)] = SATURATION_METHODS.index(local.saturation_method)
    rt = readings(well.logs).get("deep", np.full(len(a), np.nan))
    return Saturation(method, rt, volumes.rw, a, m, n, shale, fixed)


@stage(SUMS)
def _cases(engine: Engine, study: Study, name: str) -> Floats:
    found, settings = well_properties(engine, study, name), pay_settings(engine, study)
    cases = np.vstack([one_at_a_time(settings.uncertainty), drawn_cases(settings.uncertainty)])
    return case_sums(found.zones, found.rock, _saturation(engine, study, found), settings, cases)


def _well_ranges(engine: Engine, study: Study, name: str) -> list[ZoneRange]:
    rows = zone_rows(engine, study, name)
    return [ZoneRange(*each) for each in zip(rows, _cases(engine, study, name), strict=True)] if rows else []


def study_ranges(engine: Engine, study: Study, names: Sequence[str] | None = None) -> list[ZoneRange]:
    """A range for each row of `study_zones`: of these wells, by default all."""
    engine.work_ahead("Working out low and high", partial(_well_ranges, engine), study, names or study.names)
    return [each for name in names or study.names for each in _well_ranges(engine, study, name)]


def range_table(ranges: Sequence[ZoneRange], *, vertical: bool = False) -> pd.DataFrame:
    """Low, base and high under headings for a reader. A quantity that no zone has is left out."""
    records = [
        {"Well": each.row.well, "Zone": each.row.title}
        | {
            f"{title} {case}, m": value
            for key, title in zip(QUANTITIES, ("Net", "Pay", "HCPT"), strict=True)
            for case, value in zip((LOW, "base", HIGH), vars(each.spread(key, vertical=vertical)).values(), strict=True)
        }
        for each in ranges
    ]
    return pd.DataFrame(records).dropna(axis="columns", how="all")


def stated_words(stated: Uncertainty, source: str) -> str:
    """A source and its stated error.

    >>> stated_words(Uncertainty(), "m"), stated_words(Uncertainty(), "rw_percent")
    ('Cementation m ± 0.15', 'Rw ×/÷ 1.25')
    """
    size = f"×/÷ {1 + stated.rw_percent / 100:g}" if source == "rw_percent" else f"± {getattr(stated, source):g}"
    return f"{SOURCE_TITLES[source]} {size}"


def range_method(study: Study) -> str:
    """How low and high were made, with every stated error, to be written beside them."""
    stated = study.pay.uncertainty
    errors = "; ".join(stated_words(stated, key) for key in SOURCES)
    return (
        f"{PERCENTILES} There are {stated.draws} cases (seed {stated.seed}), and in each an error holds along the "
        f"whole well. The errors at those percentiles are: {errors}."
    )
