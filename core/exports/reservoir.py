"""Reservoir properties, net and pay as files and as titled tables."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from core.analysis.preparation.core_shifts import off_depth_notes
from core.analysis.reservoir.flow_capacity import FLOW_TITLES, flow_table, zone_flows
from core.analysis.reservoir.pay import (
    ZoneRow,
    left_out_notes,
    open_units,
    study_zones,
    summed_pay,
    well_pay_notes,
    well_properties,
)
from core.analysis.reservoir.permeability import learned_permeability, method_table, permeability_model
from core.analysis.reservoir.plugs import plug_classes, plugs_as_measured, pooled_plugs, transform_table
from core.analysis.reservoir.ranges import ZoneRange, range_method, range_table, study_ranges
from core.analysis.reservoir.rock_types import rock_type_table
from core.analysis.reservoir.volumes import check_volumes
from core.base.notes import Note
from core.engine.engine import Engine
from core.exports.references import with_reference
from core.exports.table_output import Sheets, Table
from core.petrophysics.uncertainty import HIGH_PERCENTILE, LOW_PERCENTILE, QUANTITIES
from core.petrophysics.volume_settings import given_values, well_exceptions
from core.study.schema import Study
from core.wells.formations import top_depth

ZONE_COLUMNS = (
    *("well", "zone", "top_m", "base_m", "gross_m", "net_m", "pay_m", "net_to_gross", "porosity", "sw", "kh_md_m"),
    *("gross_vertical_m", "net_vertical_m", "pay_vertical_m", "net_to_gross_vertical", "porosity_vertical"),
    *("sw_vertical", "kh_vertical_md_m", "unknown_m", "pay_unknown_m", "pay_porosity", "pay_sw"),
    *("core_m", "core_net_to_gross", "cored_net_to_gross", "incomplete_m", "unbounded"),
    *("net_low_m", "net_high_m", "pay_low_m", "pay_high_m", "hydrocarbon_m", "hydrocarbon_low_m", "hydrocarbon_high_m"),
    *("net_vertical_low_m", "net_vertical_high_m", "pay_vertical_low_m", "pay_vertical_high_m"),
    *("hydrocarbon_vertical_m", "hydrocarbon_vertical_low_m", "hydrocarbon_vertical_high_m"),
    *("low_percentile", "high_percentile", "gas_pay_m", "oil_pay_m"),
)
SUM_TITLES = {
    **{"gross_m": "Gross, m", "net_m": "Net, m", "pay_m": "Pay, m", "unknown_m": "Unknown, m"},
    **{"net_to_gross": "N/G", "porosity": "Porosity", "sw": "Sw", "kh_md_m": "kh, mD·m"},
}
TOP = "Top MD, m"
DECIMALS = 6
_PERCENTILES: dict[str, Any] = {"low_percentile": LOW_PERCENTILE, "high_percentile": HIGH_PERCENTILE}


def _properties(engine: Engine, study: Study, name: str) -> pd.DataFrame:
    found = well_properties(engine, study, name)
    rows, volumes, k = found.in_zone, found.volumes, found.permeability
    net, pay = found.flags(summed_pay(engine, study))
    values = {"depth_m": found.depth_m, "tvd_m": found.tvd_m, "tvdss_m": found.tvdss_m}
    values |= {"vsh": volumes.vsh, "porosity": volumes.porosity, "sw": volumes.sw}
    values |= {"permeability_md": k.value, "permeability_p10_md": k.p10, "permeability_p90_md": k.p90}
    flags = {"net": net, "pay": pay, "extrapolated": k.extrapolated}
    return pd.DataFrame(
        {"well": name}
        | {key: each[rows].round(DECIMALS) for key, each in values.items()}
        | {key: pd.array(each[rows], dtype="Int8") for key, each in flags.items()}
        | {"permeability_mean_md": k.mean[rows].round(DECIMALS), "net_fraction": k.net_fraction[rows].round(DECIMALS)}
    )


def _range_columns(zone: ZoneRange) -> dict[str, float]:
    return _PERCENTILES | {
        f"{key.removesuffix('_m')}{measure}_{case}_m": getattr(zone.spread(key, vertical=bool(measure)), case)
        for key in QUANTITIES
        for measure in ("", "_vertical")
        for case in ("low", "high")
    }


def _zone_records(ranges: Sequence[ZoneRange]) -> list[dict[str, Any]]:
    """A row for each, by the names of `ZONE_COLUMNS`."""
    return [
        {"well": row.well, "zone": row.zone, "top_m": row.top_m, "base_m": row.base_m}
        | vars(row.along)
        | {f"{key}_vertical_m": getattr(row.vertical, f"{key}_m") for key in ("gross", "net", "pay", "hydrocarbon")}
        | {f"{key}_vertical": getattr(row.vertical, key) for key in ("net_to_gross", "porosity", "sw")}
        | {"kh_vertical_md_m": row.vertical.kh_md_m, "core_m": row.core.length_m}
        | {"core_net_to_gross": row.core.net_to_gross, "cored_net_to_gross": row.core.log_net_to_gross}
        | {"unbounded": int(row.unbounded), "gas_pay_m": row.gas_pay_m, "oil_pay_m": row.oil_pay_m}
        | _range_columns(zone)
        for zone in ranges
        for row in [zone.row]
    ]


def sums_table(rows: Sequence[ZoneRow], *, vertical: bool = False) -> pd.DataFrame:
    """The sums under headings for a reader. A column that is empty throughout is left out."""
    parted = any(row.gas_pay_m > 0 for row in rows)
    records = [
        {"Well": row.well, "Zone": row.title, TOP: row.top_m}
        | {title: getattr(row.vertical if vertical else row.along, key) for key, title in SUM_TITLES.items()}
        | ({"Gas pay, m": row.gas_pay_m, "Oil pay, m": row.oil_pay_m} if parted and not vertical else {})
        for row in rows
    ]
    return pd.DataFrame(records).dropna(axis="columns", how="all")


def core_table(rows: Sequence[ZoneRow]) -> pd.DataFrame:
    """The core's own net-to-gross in each row, beside that of the logs over the same depths."""
    records = [(r.well, r.title, r.core.length_m or np.nan, r.core.net_to_gross, r.core.log_net_to_gross) for r in rows]
    return pd.DataFrame(records, columns=["Well", "Zone", "Core, m", "Core N/G", "Log N/G there"])


def _zones(engine: Engine, study: Study, name: str) -> pd.DataFrame:
    """One well's formations or, if it has none, the whole well. A unit with no rock of its own has no sums."""
    ranges = study_ranges(engine, study, [name])
    records, found = _zone_records(ranges[1:] or ranges), well_properties(engine, study, name)
    for unit in open_units(found):
        if found.zone(unit) is None:
            top_m = top_depth(found.tops, unit) or 0.0
            place = sum(record["top_m"] < top_m for record in records)
            records.insert(place, {"well": name, "zone": unit, "top_m": top_m, "unbounded": 1} | _PERCENTILES)
    return pd.DataFrame(records, columns=list(ZONE_COLUMNS)).round(DECIMALS)


def reservoir_notes(engine: Engine, study: Study) -> list[Note]:
    """What the reader of the properties and sums should know."""
    notes = [*left_out_notes(engine, study), *check_volumes(engine, study)]
    if permeability_model(engine, study):
        notes += off_depth_notes(engine, study, pooled_plugs(engine, study))
    engine.work_ahead("Summing net and pay", partial(well_pay_notes, engine), study, study.names)
    return [*notes, *(note for name in study.names for note in well_pay_notes(engine, study, name))]


def _picks_table(engine: Engine, study: Study) -> pd.DataFrame:
    """The parameters that were read from each well's logs, rather than given by the study or an exception."""
    settings, rows = study.prepare.volumes, []
    for name in study.names:
        given = given_values(settings) | well_exceptions(settings.local, name)
        picks = well_properties(engine, study, name).volumes.picks
        rows.append({"well": name} | {key: picks[key] for key in picks if key not in given})
    return pd.DataFrame(rows)


def _kh_table(engine: Engine, study: Study, rows: Sequence[ZoneRow]) -> pd.DataFrame:
    """The zones that have plugs or thin sand."""
    zones = pd.DataFrame([(r.well, r.title, r.along.kh_md_m) for r in rows], columns=["Well", "Zone", "kh, mD·m"])
    return zones.join(flow_table(engine, study).dropna(how="all"), how="inner")


def _kh(engine: Engine, study: Study, name: str) -> pd.DataFrame:
    """The whole well and each formation, where they have plugs or thin sand."""
    records = [
        {"well": name, "zone": row.zone, "top_m": row.top_m, "base_m": row.base_m, "kh_md_m": row.along.kh_md_m}
        | vars(flow)
        for row, flow in zip(study_zones(engine, study, [name]), zone_flows(engine, study, name), strict=True)
        if flow.plugged_m or flow.thin_sand_m > 0
    ]
    return pd.DataFrame(records, columns=["well", "zone", "top_m", "base_m", "kh_md_m", *FLOW_TITLES]).round(DECIMALS)


def plug_tables(engine: Engine, study: Study) -> dict[str, pd.DataFrame]:
    """What was learned from the plugs, by title."""
    tables = {}
    if permeability_model(engine, study):
        tables["Permeability methods"] = method_table(learned_permeability(engine, study))
    tables["Plugs by facies"] = transform_table(pooled_plugs(engine, study), *plug_classes(engine, study, "facies"))
    if study.prepare.rock_types:
        tables["Rock types"] = rock_type_table(plugs_as_measured(engine, study), study.prepare.rock_types)
    return tables


def reservoir_tables(engine: Engine, study: Study) -> dict[str, pd.DataFrame]:
    """Those that have rows, by a title short enough for a sheet."""
    tables = {}
    if summed_pay(engine, study):
        rows = study_zones(engine, study)
        tables["Net and pay"] = with_reference(sums_table(rows), engine, study, TOP)
        tables["Net and pay, vertical"] = sums_table(rows, vertical=True)
        ranges = study_ranges(engine, study)
        tables["Low, base and high"] = range_table(ranges)
        tables["Low, base and high, vertical"] = range_table(ranges, vertical=True)
        tables["How low and high were made"] = pd.DataFrame({"Method": [range_method(study)]})
        tables["Net against core"] = core_table(rows).dropna(subset="Core N/G")
        tables["kh against core"] = _kh_table(engine, study, rows)
    tables |= plug_tables(engine, study)
    tables["Picked parameters"] = _picks_table(engine, study)
    return {title: table for title, table in tables.items() if len(table)}


RESERVOIR_SHEETS = Sheets(name="reservoir", title="Reservoir", make=reservoir_tables)
PROPERTIES = Table(
    name="properties",
    title="Properties",
    of_well=_properties,
    in_package=True,
    applied=True,
    is_sheet=False,
)
KH = Table(
    name="kh",
    title="kh and thin sands",
    of_well=_kh,
    ahead=zone_flows,
    when=lambda request: summed_pay(request.engine, request.study),
    lacking="No zone has plugs with a permeability, or thin sands.",
    in_package=True,
    is_sheet=False,
)
ZONES = Table(
    name="zones",
    title="Zones",
    of_well=_zones,
    when=lambda request: summed_pay(request.engine, request.study),
    in_package=True,
    applied=True,
    summed=True,
    is_sheet=False,
)
