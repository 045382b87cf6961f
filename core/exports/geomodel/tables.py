"""The well heads, the paths and the tops as tables, from which each program's layout is written."""

import numpy as np
import pandas as pd

from core.analysis.field.tops import common_tops, study_tops
from core.engine.engine import Engine
from core.engine.paths import path_of
from core.exports.geomodel.holes import DECIMALS, grid_xy, stations, study_grid, total_depth
from core.exports.plain import plain_text
from core.study.schema import Study
from core.wells.well import Intervals


def head_table(engine: Engine, study: Study) -> pd.DataFrame:
    """A row for each well. `ascii_name` is its name in the LAS files."""
    grid, rows = study_grid(engine, study), []
    for name in study.names:
        path, (x, y) = path_of(engine, study, name), grid_xy(engine, study, name, np.zeros(1))[0]
        rows.append(
            {
                "well": name,
                "ascii_name": plain_text(name),
                "uwi": engine.loaded_or_empty(study, name).site.uwi or None,
                "x": x,
                "y": y,
                "xy_unit": grid.unit,
                "crs": grid.name or None,
                "elevation_m": 0.0 - float(path.tvdss(0.0)),
                "total_depth_m": total_depth(engine, study, name),
                "path_from": path.source or "assumed vertical",
            }
        )
    return pd.DataFrame(rows).round(DECIMALS)


def _placed(engine: Engine, study: Study, name: str, depth_m: np.ndarray) -> dict[str, object]:
    path, (x, y) = path_of(engine, study, name), grid_xy(engine, study, name, depth_m).T
    return {"depth_m": depth_m, "x": x, "y": y, "tvd_m": path.tvd(depth_m), "tvdss_m": path.tvdss(depth_m)}


def path_table(engine: Engine, study: Study, name: str) -> pd.DataFrame:
    """A row for each station of one well, from its head down."""
    return pd.DataFrame({"well": name, **_placed(engine, study, name, stations(engine, study, name))}).round(DECIMALS)


def model_tops(engine: Engine, study: Study, name: str, formations: list[str]) -> Intervals | None:
    """A well's tops, spelled as in `formations`, so that one formation is one surface in all wells."""
    return common_tops([engine.whole(study, name).tops], formations)[0]


def top_table(engine: Engine, study: Study) -> pd.DataFrame:
    """Every top with its place. The deepest unit ends at the well's total depth."""
    formations, parts = study_tops(engine, study), []
    for name in study.names:
        if (tops := model_tops(engine, study, name, formations)) and tops.labels:
            base = np.where(np.isfinite(tops.base_m), tops.base_m, total_depth(engine, study, name))
            ends = {"base_m": base}
            own = {"well": name, "formation": tops.labels} | _placed(engine, study, name, tops.top_m) | ends
            parts.append(pd.DataFrame(own))
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()
