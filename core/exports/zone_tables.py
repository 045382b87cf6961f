"""The sums by zone as the well sheet and the report's first page print them."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from core.analysis.reservoir.pay import ZoneRow, well_properties
from core.analysis.reservoir.ranges import HIGH, LOW, ZoneRange, study_ranges
from core.engine.engine import Engine
from core.petrophysics.pay import ZoneCells
from core.study.schema import Study
from core.wells.formations import formation_key

ROWS_ON_FIRST_PAGE = 14
MAIN_SHARE = 0.05
"""A formation is a main one if, in some well, it has this share of the best zone's pay or, with no pay, net."""
NOTABLE_UNKNOWN = 0.02
SAME_ROCK = 0.9
"""A group is not listed beside its formations if they hold this share of its net."""


def reader_sums(rows: Sequence[ZoneRow]) -> pd.DataFrame:
    """Every sum that is signed for. A column that is empty throughout is left out."""
    parted = any(row.gas_pay_m > 0 for row in rows)
    records = [
        {"Zone": row.title, "Top MD, m": row.top_m, "Base MD, m": row.base_m}
        | {"Gross, m": along.gross_m, "Unknown, m": along.unknown_m, "Net, m": along.net_m, "N/G": along.net_to_gross}
        | {"Porosity": along.porosity, "Sw": along.sw, "kh, mD·m": along.kh_md_m, "Pay, m": along.pay_m}
        | ({"Gas pay, m": row.gas_pay_m, "Oil pay, m": row.oil_pay_m} if parted else {})
        | {"HCPT, m": along.hydrocarbon_m, "Vertical gross, m": vertical.gross_m}
        | {"Vertical net, m": vertical.net_m, "Vertical pay, m": vertical.pay_m}
        for row in rows
        for along, vertical in [(row.along, row.vertical)]
    ]
    return pd.DataFrame(records).dropna(axis="columns", how="all")


def _without_groups(formations: Sequence[tuple[ZoneRange, ZoneCells]]) -> Iterator[ZoneRange]:
    """Of two units that span the same depths, the later is taken as the part."""
    ranked = [((round(cells.gross_m, 2), -at), zone, cells) for at, (zone, cells) in enumerate(formations)]
    for rank, zone, cells in ranked:
        parts = [part.row.along.net_m for other, part, own in ranked if other < rank and own.lies_within(cells)]
        if not parts or np.nansum(parts) < SAME_ROCK * zone.row.along.net_m:
            yield zone


def listed_zones(engine: Engine, study: Study, names: Sequence[str]) -> list[ZoneRange]:
    """The formations whose net is known, without the groups that repeat them. A well with no tops is one zone."""
    found = []
    for name in names:
        zones = list(zip(study_ranges(engine, study, [name]), well_properties(engine, study, name).zones, strict=True))
        found += [*_without_groups(zones[1:])] or [zone for zone, _ in zones[:1]]
    return [each for each in found if np.isfinite(each.row.along.net_m)]


def worth(zone: ZoneRange) -> tuple[float, float]:
    """What zones are ranked by: their pay, and then their net."""
    return float(np.nan_to_num(zone.row.along.pay_m)), float(np.nan_to_num(zone.row.along.net_m))


def first_page_zones(zones: Sequence[ZoneRange]) -> pd.DataFrame:
    """The zones in their own order. Of many, those of the main formations that have most pay, and then most net."""
    kept = list(range(len(zones)))
    if len(zones) > ROWS_ON_FIRST_PAGE:
        best = max(map(worth, zones))
        measure = 0 if best[0] else 1
        main = {formation_key(each.row.zone) for each in zones if worth(each)[measure] >= MAIN_SHARE * best[measure]}
        kept = [at for at in kept if formation_key(zones[at].row.zone) in main]
        kept = sorted(sorted(kept, key=lambda at: worth(zones[at]), reverse=True)[:ROWS_ON_FIRST_PAGE])
    undecided = any(zones[at].row.along.unknown_m > NOTABLE_UNKNOWN * zones[at].row.along.gross_m for at in kept)
    records = [
        {"Well": row.well, "Zone": row.title, "Gross, m": along.gross_m}
        | ({"Unknown, m": along.unknown_m} if undecided else {})
        | {"Net, m": along.net_m, "N/G": along.net_to_gross, "Porosity": along.porosity, "Sw": along.sw}
        | {f"Pay {LOW}, m": pay.low, "Pay, m": pay.base, f"Pay {HIGH}, m": pay.high}
        | {"Vertical pay, m": row.vertical.pay_m, "HCPT, m": along.hydrocarbon_m}
        for zone in map(zones.__getitem__, kept)
        for row, along, pay in [(zone.row, zone.row.along, zone.spread("pay_m"))]
    ]
    return pd.DataFrame(records).dropna(axis="columns", how="all")
