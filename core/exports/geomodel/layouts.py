"""Heads, paths and tops as the text files that Petrel and ResInsight import. Each is None if it would be empty."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from core.base.notes import metres_in
from core.exports.geomodel.holes import DECIMALS, lacking, study_grid
from core.exports.geomodel.tables import head_table, path_table, top_table
from core.exports.output import Request
from core.exports.plain import plain_text
from core.exports.text import delimited

NULL = "-999"


def model_name(name: str) -> str:
    """A name as all these layouts can hold it: with no double quotes and no semicolons."""
    return re.sub(r'[";]', "_", plain_text(name))


def _text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\r\n" for line in lines).encode("ascii")


def _rows(*columns: pd.Series) -> list[str]:
    """Cells between spaces, with names in quotes unless they are one plain word."""

    def cell(value: str | float) -> str:
        if isinstance(value, str):
            return value if value.isascii() and value.isalpha() else f'"{model_name(value)}"'
        return f"{value + 0.0:.{DECIMALS}f}" if np.isfinite(value) else NULL

    return [" ".join(map(cell, row)) for row in zip(*columns, strict=True)]


def _unit(request: Request) -> tuple[str, float]:
    unit = request.unit or "m"
    return unit, metres_in(unit)


def _petrel_table(request: Request, title: str, version: int, columns: dict[str, pd.Series]) -> bytes:
    grid = study_grid(request.engine, request.study)
    about = [f"# {title}", f"# Unit in X and Y direction: {grid.unit}", f"# Unit in depth: {_unit(request)[0]}"]
    if grid.name:
        about.append(f"# Coordinate reference system X, Y: {plain_text(grid.name)}")
    return _text([*about, f"VERSION {version}", "BEGIN HEADER", *columns, "END HEADER", *_rows(*columns.values())])


def petrel_heads(request: Request) -> bytes | None:
    heads, metres = head_table(request.engine, request.study).dropna(subset="x"), _unit(request)[1]
    columns = {"Name": heads.well, "UWI": heads.uwi.fillna(""), "Surface X": heads.x, "Surface Y": heads.y}
    columns |= {"Well datum value": heads.elevation_m / metres, "TD (MD)": heads.total_depth_m / metres}
    return _petrel_table(request, "Petrel well head", 1, columns) if len(heads) else None


def petrel_tops(request: Request) -> bytes | None:
    """Z is a height, and so negative below sea level."""
    tops, metres = top_table(request.engine, request.study), _unit(request)[1]
    if tops.empty:
        return None
    columns = {"X": tops.x, "Y": tops.y, "Z": -tops.tvdss_m / metres, "MD": tops.depth_m / metres}
    columns |= {"Type": pd.Series("Horizon", tops.index), "Surface": tops.formation, "Well": tops.well}
    return _petrel_table(request, "Petrel well tops", 2, columns)


def petrel_path(request: Request, name: str) -> bytes | None:
    """A well trace. Its TVD counts from the well's datum, and its Z is a height."""
    if lacking(request.engine, request.study, name):
        return None
    path, grid = path_table(request.engine, request.study, name), study_grid(request.engine, request.study)
    (unit, metres), head, rule = _unit(request), path.iloc[0], "#" + "=" * 60
    below_head = (path.tvdss_m - head.tvdss_m) / metres
    about = [
        "# WELL TRACE FROM PETREL",
        f"# WELL NAME: {model_name(name)}",
        f"# WELL HEAD X-COORDINATE: {head.x:.{DECIMALS}f} ({grid.unit})",
        f"# WELL HEAD Y-COORDINATE: {head.y:.{DECIMALS}f} ({grid.unit})",
        f"# WELL DATUM (KB, Kelly bushing, from MSL): {0.0 - head.tvdss_m / metres:.{DECIMALS}f} ({unit})",
        "# MD AND TVD ARE REFERENCED (=0) AT WELL DATUM AND INCREASE DOWNWARDS",
        f"# XYZ TRACE IS GIVEN IN COORDINATE SYSTEM {plain_text(grid.name) or '<Undefined>'}",
        f"# DEPTH (Z, tvd_z) GIVEN IN {unit}-UNITS",
        "# Written by FaciesLab",
    ]
    rows = _rows(path.depth_m / metres, path.x, path.y, -path.tvdss_m / metres, below_head)
    return _text([*about, rule, "MD X Y Z TVD", rule, *rows])


def resinsight_paths(request: Request) -> bytes | None:
    """All wells in one file: X, Y, depth below sea level and measured depth. -999 ends each well."""
    engine, study, (unit, metres), lines = request.engine, request.study, _unit(request), []
    for name in study.names:
        if not lacking(engine, study, name):
            path = path_table(engine, study, name)
            rows = _rows(path.x, path.y, path.tvdss_m / metres, path.depth_m / metres)
            lines += [f"WELLNAME: '{model_name(name)}'", *rows, NULL]
    about = f"# X and Y in {study_grid(engine, study).unit}, TVDMSL and MD in {unit}"
    return _text([about, *lines]) if lines else None


def resinsight_tops(request: Request) -> bytes | None:
    """Well picks, by measured depth. ResInsight takes the vertical depths from the path."""
    tops, metres = top_table(request.engine, request.study), _unit(request)[1]
    if tops.empty:
        return None
    names = {"Well name": tops.well.map(model_name), "Unit name": tops.formation.map(model_name)}
    depths = {"Top MD": tops.depth_m / metres, "Base MD": tops.base_m / metres}
    return delimited(pd.DataFrame(names | depths).round(DECIMALS), ";")
