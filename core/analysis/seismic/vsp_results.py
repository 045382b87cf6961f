"""The VSP's results for a study, through the engine's cache, and as tables."""

import numpy as np
import pandas as pd

from core.base.lengths import velocity_unit
from core.engine.engine import Engine
from core.engine.reads import FACIES
from core.engine.stages import stage
from core.facies.beds import absorb_thin_beds, find_beds
from core.study.schema import Study
from core.vsp.gather import Gather
from core.vsp.velocity_model import VelocityModel, build_model

VSP_COLUMNS = {"vp_zero_offset": "VP_ZO", "vp0": "VP0", "delta": "DELTA", "eta": "ETA"}
SD_COLUMNS = {"vp0_sd": "VP0", "delta_sd": "DELTA", "eta_sd": "ETA"}
LAYER_COLUMNS = ("top_m", "base_m", "vertical_top_m", "vertical_base_m", "facies", "name", "vp", "vs", "delta", "eta")


@stage(FACIES)
def velocity_model(engine: Engine, study: Study, name: str) -> VelocityModel | None:
    """The layered model of the well's facies, or None if it has no VSP."""
    vsp = engine.vsp(study, name)
    if vsp is None:
        return None
    column, memberships = engine.facies_log(study, name), engine.memberships(study, name)
    numbers = absorb_thin_beds(column.top_m, column.base_m, column.numbers, memberships, study.vsp.thinnest_layer_m)
    beds = find_beds(column.top_m, column.base_m, numbers)
    return build_model(engine.prepared(study, name), vsp, beds.top_m, beds.base_m, beds.number, study.vsp.window_m)


def _stack(parts: list[pd.DataFrame], columns: list[str]) -> pd.DataFrame:
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=columns)


def vsp_table(engine: Engine, study: Study, names: list[str] | None = None) -> pd.DataFrame:
    """A row per receiver of these wells, by default all. Velocities are in m/s; what was not measured is NaN."""
    parts = []
    for name in names or study.names:
        if vsp := engine.vsp(study, name):
            values = {key: curve.values for key, curve in vsp.curves.curves.items()}
            columns = {column: values.get(key, np.nan) for column, key in VSP_COLUMNS.items()}
            columns |= {column: vsp.sd.get(key, np.nan) for column, key in SD_COLUMNS.items()}
            parts.append(pd.DataFrame({"well": name, "depth_m": vsp.curves.depth_m, **columns}))
    return _stack(parts, ["well", "depth_m", *VSP_COLUMNS, *SD_COLUMNS])


def velocity_table(engine: Engine, study: Study, names: list[str] | None = None) -> pd.DataFrame:
    """A row per layer of the velocity model of these wells, by default every well with a VSP."""
    parts = []
    for name in names or study.names:
        if model := velocity_model(engine, study, name):
            titles, layers = [engine.legend(study).facies[number - 1].name for number in model.facies], model.layers
            codes = engine.legend(study).exported_codes()
            depths = model.top_m, model.base_m, layers.top_m, model.vertical_base_m
            values = (
                *depths,
                pd.array([codes[number] for number in model.facies], dtype="Int64"),
                titles,
                layers.vp,
                layers.vs,
                layers.delta,
                layers.eta,
            )
            parts.append(pd.DataFrame({"well": name, **dict(zip(LAYER_COLUMNS, values, strict=True))}))
    decimals = dict.fromkeys(LAYER_COLUMNS[:4], 3) | {"vp": 1, "vs": 1, "delta": 4, "eta": 4}
    return _stack(parts, ["well", *LAYER_COLUMNS]).round(decimals)


def shot_table(gather: Gather) -> pd.DataFrame:
    """Each shot's offset, mean inclination, number of timed picks and pick errors."""
    return pd.DataFrame(
        {
            "shot": gather.shots,
            "offset_m": gather.offset_m,
            "mean_inclination_deg": pd.DataFrame(gather.inclination_deg).mean(axis=1),
            "picks": np.isfinite(gather.time_s).sum(axis=1),
            "time_error_ms": 1000 * gather.time_error_s,
            "angle_error_deg": gather.angle_error_deg,
        }
    )


def range_table(engine: Engine, study: Study, name: str) -> pd.DataFrame:
    """The range of each VSP attribute and each clustered log before scaling, with the angles on one row."""
    vsp, logs = engine.vsp(study, name), engine.curves(study, name)
    clustered = [column.name for column in engine.clustered_curves(study)]
    seismic = vsp.curves.curves if vsp else {}
    angles = [key for key in seismic if vsp and key in vsp.detrended]
    groups = [(f"Inclination, {len(angles)} shots", [seismic[key] for key in angles])] if angles else []
    groups += [(key, [curve]) for key, curve in seismic.items() if key not in angles]
    groups += [(key, [logs.curves[key]]) for key in clustered if key in logs.curves and key not in seismic]
    rows = []
    for title, curves in groups:
        values = pd.Series(np.concatenate([curve.values for curve in curves]))
        used = any(curve.mnemonic in clustered for curve in curves)
        unit, factor = velocity_unit(curves[0].unit, study.display.depth_unit)
        rows.append((title, unit, factor * values.min(), factor * values.max(), used))
    return pd.DataFrame(rows, columns=["feature", "unit", "minimum", "maximum", "clustered"])
