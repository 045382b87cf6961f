"""Tables of where wells and their tops are, and of time against depth."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from core.analysis.field.depths import well_times
from core.analysis.seismic.vsp_results import velocity_table, vsp_table
from core.base.notes import FOOT_M
from core.engine.engine import Engine
from core.engine.paths import path_of
from core.exports.output import Request
from core.exports.references import DECIMALS, values_in
from core.exports.table_output import Table
from core.study.schema import Study
from core.vsp.sonic import p_slowness
from core.vsp.time_depth import corrected_slowness
from core.wells.depth_axis import Reference

TIME_COLUMNS = ["well", "depth_m", "tvd_m", "tvdss_m", "twt_ms"]
SONIC_COLUMNS = ["well", "depth_m", "twt_ms", "sonic_us_ft", "corrected_sonic_us_ft"]
TOP_COLUMNS = ["well", "formation", "top_m", "base_m", "top_tvd_m", "top_tvdss_m", "top_twt_ms", "x_m", "y_m", "source"]
POSITION_COLUMNS = [
    "well",
    "elevation_m",
    "elevation_from",
    "trajectory_from",
    "x_m",
    "y_m",
    "latitude",
    "longitude",
    "ground_m",
]


def _stacked(parts: Iterable[Sequence[object]], columns: list[str]) -> pd.DataFrame:
    frames = [pd.DataFrame(dict(zip(columns, part, strict=True))) for part in parts]
    return pd.concat(frames, ignore_index=True).round(DECIMALS) if frames else pd.DataFrame(columns=columns)


def time_depth_table(engine: Engine, study: Study, names: Sequence[str] | None = None) -> pd.DataFrame:
    """A row for each checkshot level and log depth of the wells that have times, down to the last level or sonic."""
    parts = []
    for name in names or study.names:
        if times := well_times(engine, study, name):
            depth = np.unique(np.r_[times.levels_m, engine.whole(study, name).logs.depth_m].round(DECIMALS))
            depth, path = depth[depth <= round(times.deepest_m, DECIMALS)], path_of(engine, study, name)
            parts.append((name, depth, path.tvd(depth), path.tvdss(depth), times.at(depth)))
    return _stacked(parts, TIME_COLUMNS)


def corrected_sonic_table(engine: Engine, study: Study, names: Sequence[str] | None = None) -> pd.DataFrame:
    """A row for each sonic sample of the wells that have times: as logged, and corrected for drift."""
    parts = []
    for name in names or study.names:
        times = well_times(engine, study, name)
        if times and (vsp := engine.vsp(study, name)):
            well = engine.whole(study, name)
            logged, corrected = p_slowness(well.logs), corrected_slowness(well, vsp, study.vsp.window_m)
            if logged is not None and corrected is not None:
                rows = np.isfinite(logged)
                depth = well.logs.depth_m[rows]
                parts.append(
                    (name, depth, times.at(depth), *(1e6 * FOOT_M * each[rows] for each in (logged, corrected)))
                )
    return _stacked(parts, SONIC_COLUMNS)


def tops_table(engine: Engine, study: Study, names: Sequence[str] | None = None) -> pd.DataFrame:
    """Each top as the interpreter has it, in every reference. Its `source` is "file" or "picked"."""
    parts = []
    for name in names or study.names:
        if tops := engine.whole(study, name).tops:
            others: tuple[Reference, ...] = ("tvd", "tvdss", "twt")
            picked = np.isin(tops.top_m, [pick.top_m for pick in study.entry(name).top_picks if pick.top_m is not None])
            ends = tops.top_m, np.where(np.isfinite(tops.base_m), tops.base_m, np.nan)
            values = [values_in(engine, study, name, each, tops.top_m) for each in others]
            place = path_of(engine, study, name).xy(tops.top_m).round(2).T
            parts.append((name, tops.labels, *ends, *values, *place, np.where(picked, "picked", "file")))
    return _stacked(parts, TOP_COLUMNS)


def position_table(engine: Engine, study: Study) -> pd.DataFrame:
    """Each well's elevation and head, and what gave them."""
    rows = []
    for name in study.names:
        path = path_of(engine, study, name)
        height = np.nan if path.elevation_m is None else round(path.elevation_m, 2)
        sources = path.elevation_source or "missing", path.source or "missing: taken as vertical"
        place = *np.round(path.xy_m or (np.nan, np.nan), 2), *(path.lon_lat or (np.nan, np.nan))[::-1]
        rows.append((name, height, *sources, *place, np.nan if path.ground_m is None else round(path.ground_m, 2)))
    return pd.DataFrame(rows, columns=POSITION_COLUMNS)


TOPS = Table(
    name="tops",
    title="Tops",
    help="Every top as you have it, in measured and vertical depth and in time.",
    make=tops_table,
    folder=None,
    lacking="No well has tops. Drop a table of them, or pick them on the tracks.",
)
POSITIONS = Table(name="positions", title="Positions", make=position_table, folder=None)


def _has_vsp(request: Request) -> bool:
    return any(entry.vsp for entry in request.study.wells)


SEISMIC_TABLES = (
    Table(name="vsp", title="VSP", make=vsp_table, when=_has_vsp),
    Table(
        name="velocity_model", title="Velocity model", make=velocity_table, when=_has_vsp, depths=("top_m", "base_m")
    ),
    Table(
        name="time_depth",
        title="Time and depth",
        make=time_depth_table,
        when=_has_vsp,
        is_sheet=False,
        lacking="No well has a checkshot. Drop a table of depth and time.",
    ),
    Table(
        name="corrected_sonic",
        title="Corrected sonic",
        make=corrected_sonic_table,
        when=_has_vsp,
        is_sheet=False,
        lacking="No well has both a checkshot and a sonic log.",
    ),
)
