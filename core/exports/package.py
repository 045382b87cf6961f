"""What a geomodeller is handed: core, tops and plugs at log depth, properties, sums, codes, and a LAS for each well."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from core.analysis.reservoir.pay import summed_pay, well_properties
from core.base.lengths import in_unit
from core.engine.engine import Engine
from core.exports.package_las import package_las
from core.exports.reservoir import properties_csv, reservoir_notes, reservoir_tables, wants_reservoir, zones_csv
from core.exports.samples import DEPTH_DECIMALS
from core.exports.text import delimited, file_stems
from core.study.schema import Study
from core.wells.well import CurveSet, Intervals

Files = Iterator[tuple[str, bytes | Iterable[bytes]]]
SUMMARY_FILES = {"Permeability methods": "permeability.csv", "Plugs by facies": "transforms.csv"}


def _intervals(name: str, intervals: Intervals) -> pd.DataFrame:
    ends = {"top_m": intervals.top_m, "base_m": np.where(np.isfinite(intervals.base_m), intervals.base_m, np.nan)}
    return pd.DataFrame({"well": name, "label": intervals.labels, **ends}).round(DEPTH_DECIMALS)


def _plugs(name: str, plugs: CurveSet) -> pd.DataFrame:
    """A measurement's heading gives its unit, so that the file can be read back."""
    columns: dict[str, object] = {"well": name, "depth_m": plugs.depth_m.round(DEPTH_DECIMALS)}
    for mnemonic, curve in plugs.curves.items():
        title = f"{mnemonic} ({curve.unit})" if curve.unit else mnemonic
        words = (
            np.array([*curve.classes, ""])[np.nan_to_num(curve.values, nan=-1).astype(int)] if curve.classes else None
        )
        columns[f"{title} (file)" if title in columns else title] = curve.values.round(10) if words is None else words
    return pd.DataFrame(columns)


def prepared_files(engine: Engine, study: Study, unit: str = "m") -> Files:
    """The core, tops and plugs of all wells, at log depth. A file is left out if no well has its rows."""
    parts: dict[str, list[pd.DataFrame]] = {"core": [], "tops": [], "plugs": []}
    for name in study.names:
        well = engine.whole(study, name)
        if well.core:
            core = _intervals(name, well.core).rename(columns={"label": "lithology"})
            parts["core"].append(core[["well", "top_m", "base_m", "lithology"]])
        if well.tops:
            parts["tops"].append(_intervals(name, well.tops).rename(columns={"label": "formation"}))
        if well.plugs:
            parts["plugs"].append(_plugs(name, well.plugs))
    for kind, tables in parts.items():
        if tables:
            yield f"prepared/{kind}.csv", delimited(in_unit(pd.concat(tables), unit)).encode()


def _code_table(engine: Engine, study: Study) -> pd.DataFrame:
    rows = [
        (facies.code, facies.name, facies.colour, int(facies.net) if facies.in_scheme else None)
        for facies in engine.legend(study).facies
        if facies.coded
    ]
    return pd.DataFrame(rows, columns=["code", "name", "colour", "net"], dtype=object)


def reservoir_files(engine: Engine, study: Study) -> Files:
    """What `run` writes: the package if the study has `[pay]` or `[permeability]`, and else the prepared tables."""
    return package_files(engine, study) if wants_reservoir(study) else prepared_files(engine, study)


def package_files(engine: Engine, study: Study, depth_unit: str | None = None) -> Files:
    """The whole package. Net, pay and permeability are in it only if the study asks for them and can give them.

    With no `depth_unit`, the tables are in metres and each LAS file is in the unit of its well's logs.
    """
    unit = depth_unit or "m"
    yield from prepared_files(engine, study, unit)
    yield "properties.csv", properties_csv(engine, study, unit)
    if summed_pay(engine, study):
        yield "zones.csv", zones_csv(engine, study, unit)
    yield "package/codes.csv", delimited(_code_table(engine, study)).encode()
    tables = reservoir_tables(engine, study)
    for title, file in SUMMARY_FILES.items():
        if title in tables:
            yield f"package/{file}", delimited(tables[title]).encode()
    notes = [note.text(unit) for note in reservoir_notes(engine, study)]
    notes += [
        f"{name}: There is no TVDSS, since the well's elevation is not known."
        for name in study.names
        if np.isnan(well_properties(engine, study, name).tvdss_m).all()
    ]
    yield "package/notes.csv", delimited(pd.DataFrame({"note": notes})).encode()
    for name, stem in file_stems(study.names).items():
        if las := package_las(engine, study, name, depth_unit):
            yield f"package/{stem}.las", las
