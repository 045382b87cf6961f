"""Reservoir properties, net and pay as files and as titled tables."""

from collections.abc import Iterator, Sequence
from itertools import repeat

import numpy as np
import pandas as pd

from core.analysis.preparation.core_shifts import off_depth_note
from core.analysis.reservoir.pay import (
    Properties,
    ZoneRow,
    left_out_notes,
    pay_notes,
    study_zones,
    summed_pay,
    well_properties,
    zone_rows,
)
from core.analysis.reservoir.permeability import learned_permeability, method_table, permeability_model
from core.analysis.reservoir.plugs import plug_classes, pooled_plugs, transform_table
from core.analysis.reservoir.volumes import check_volumes
from core.base.arrays import Floats
from core.base.lengths import heading_in, in_unit
from core.base.notes import Note, metres_in
from core.engine.engine import Engine
from core.exports.field import with_reference
from core.exports.samples import DEPTH_DECIMALS
from core.exports.text import delimited, heading, lines, number_cells, text_cell
from core.petrophysics.pay_settings import PaySettings
from core.petrophysics.volume_settings import given_values, well_exceptions
from core.study.schema import Study

PROPERTY_COLUMNS = (
    *("well", "depth_m", "tvd_m", "tvdss_m", "vsh", "porosity", "sw"),
    *("permeability_md", "permeability_p10_md", "permeability_p90_md", "net", "pay", "extrapolated"),
)
ZONE_COLUMNS = (
    *("well", "zone", "top_m", "base_m", "gross_m", "net_m", "pay_m", "net_to_gross", "porosity", "sw", "kh_md_m"),
    *("gross_vertical_m", "net_vertical_m", "pay_vertical_m", "net_to_gross_vertical", "porosity_vertical"),
    *("sw_vertical", "kh_vertical_md_m", "unknown_m", "pay_unknown_m", "pay_porosity", "pay_sw"),
    *("core_m", "core_net_to_gross", "cored_net_to_gross", "incomplete_m", "unbounded"),
)
SUM_TITLES = {
    **{"gross_m": "Gross, m", "net_m": "Net, m", "pay_m": "Pay, m", "unknown_m": "Unknown, m"},
    **{"net_to_gross": "N/G", "porosity": "Porosity", "sw": "Sw", "kh_md_m": "kh, mD·m"},
}
TOP = "Top MD, m"
DECIMALS = 6


def wants_reservoir(study: Study) -> bool:
    return study.pay is not None or study.permeability is not None


def _flag_cells(flags: Floats) -> list[bytes]:
    return np.array([b"0", b"1", b""], dtype=object)[np.nan_to_num(flags, nan=2).astype(int)].tolist()


def property_rows(found: Properties, settings: PaySettings | None, unit: str = "m") -> bytes:
    """A well's rows of `properties.csv`."""
    rows, volumes, k = found.in_zone, found.volumes, found.permeability
    depths = (np.array([found.depth_m, found.tvd_m, found.tvdss_m])[:, rows] / metres_in(unit)).round(DEPTH_DECIMALS)
    values = (each[rows].round(DECIMALS) for each in (volumes.vsh, volumes.porosity, volumes.sw, k.value, k.p10, k.p90))
    marks = (_flag_cells(each[rows]) for each in (*found.flags(settings), k.extrapolated))
    return lines([repeat(text_cell(found.name)), *map(number_cells, (*depths, *values)), *marks])


def _zone_table(rows: Sequence[ZoneRow]) -> pd.DataFrame:
    """A row for each, under `ZONE_COLUMNS`."""
    records = [
        {"well": row.well, "zone": row.zone, "top_m": row.top_m, "base_m": row.base_m}
        | vars(row.along)
        | {f"{key}_vertical_m": getattr(row.vertical, f"{key}_m") for key in ("gross", "net", "pay")}
        | {f"{key}_vertical": getattr(row.vertical, key) for key in ("net_to_gross", "porosity", "sw")}
        | {"kh_vertical_md_m": row.vertical.kh_md_m, "core_m": row.core.length_m}
        | {"core_net_to_gross": row.core.net_to_gross, "cored_net_to_gross": row.core.log_net_to_gross}
        | {"unbounded": int(row.unbounded)}
        for row in rows
    ]
    return pd.DataFrame(records, columns=list(ZONE_COLUMNS)).round(DECIMALS)


def sums_table(rows: Sequence[ZoneRow], *, vertical: bool = False) -> pd.DataFrame:
    """The sums under headings for a reader. A column that is empty throughout is left out."""
    records = [
        {"Well": row.well, "Zone": row.title, TOP: row.top_m}
        | {title: getattr(row.vertical if vertical else row.along, key) for key, title in SUM_TITLES.items()}
        for row in rows
    ]
    return pd.DataFrame(records).dropna(axis="columns", how="all")


def core_table(rows: Sequence[ZoneRow]) -> pd.DataFrame:
    """The core's own net-to-gross in each row, beside that of the logs over the same depths."""
    records = [(r.well, r.title, r.core.length_m or np.nan, r.core.net_to_gross, r.core.log_net_to_gross) for r in rows]
    return pd.DataFrame(records, columns=["Well", "Zone", "Core, m", "Core N/G", "Log N/G there"])


def zone_lines(rows: Sequence[ZoneRow], unit: str = "m") -> bytes:
    """One well's rows of `zones.csv`: its formations or, if it has none, the whole well."""
    return delimited(in_unit(_zone_table(rows[1:] or rows), unit)).partition("\n")[2].encode()


def properties_csv(engine: Engine, study: Study, unit: str) -> Iterator[bytes]:
    yield heading(heading_in(name, unit) for name in PROPERTY_COLUMNS)
    pay = summed_pay(engine, study)
    yield from (property_rows(well_properties(engine, study, name), pay, unit) for name in study.names)


def zones_csv(engine: Engine, study: Study, unit: str) -> Iterator[bytes]:
    yield heading(heading_in(name, unit) for name in ZONE_COLUMNS)
    yield from (zone_lines(study_zones(engine, study, [name]), unit) for name in study.names)


def reservoir_notes(engine: Engine, study: Study) -> list[Note]:
    """What the reader of the properties and sums should know."""
    if not wants_reservoir(study):
        return []
    notes, pay = [*left_out_notes(engine, study), *check_volumes(engine, study)], summed_pay(engine, study)
    if permeability_model(engine, study) and (off_depth := off_depth_note(engine, study, pooled_plugs(engine, study))):
        notes.append(off_depth)
    for name in study.names:
        found = well_properties(engine, study, name)
        notes += pay_notes(found, zone_rows(engine, study, found) if pay else [])
    return notes


def _picks_table(engine: Engine, study: Study) -> pd.DataFrame:
    """The parameters that were read from each well's logs, rather than given by the study or an exception."""
    settings, rows = study.prepare.volumes, []
    for name in study.names:
        given = given_values(settings) | well_exceptions(settings.local, name)
        picks = well_properties(engine, study, name).volumes.picks
        rows.append({"well": name} | {key: picks[key] for key in picks if key not in given})
    return pd.DataFrame(rows)


def reservoir_tables(engine: Engine, study: Study) -> dict[str, pd.DataFrame]:
    """Those that the study asks for, by a title short enough for a sheet."""
    if not wants_reservoir(study):
        return {}
    tables = {}
    if summed_pay(engine, study):
        rows = study_zones(engine, study)
        tables["Net and pay"] = with_reference(sums_table(rows), engine, study, TOP)
        tables["Net and pay, vertical"] = sums_table(rows, vertical=True)
        tables["Net against core"] = core_table(rows).dropna(subset="Core N/G")
    if permeability_model(engine, study):
        tables["Permeability methods"] = method_table(learned_permeability(engine, study))
    tables["Plugs by facies"] = transform_table(pooled_plugs(engine, study), *plug_classes(engine, study, "facies"))
    tables["Picked parameters"] = _picks_table(engine, study)
    return {title: table for title, table in tables.items() if len(table)}
