"""A well's parts as columns by heading, in a form that the readers take back."""

from typing import Any

import numpy as np

from core.wells.well import CurveSet, Intervals, Well

Columns = dict[str, Any]
DEPTH_DECIMALS = 6


def _ends(intervals: Intervals) -> Columns:
    bases = np.where(np.isfinite(intervals.base_m), intervals.base_m, np.nan)
    return {"top_m": intervals.top_m.round(DEPTH_DECIMALS), "base_m": bases.round(DEPTH_DECIMALS)}


def core_columns(well: Well) -> Columns | None:
    return _ends(well.core) | {"lithology": well.core.labels} if well.core else None


def top_columns(well: Well) -> Columns | None:
    return {"formation": well.tops.labels} | _ends(well.tops) if well.tops else None


def sample_columns(samples: CurveSet | None) -> Columns | None:
    """Measurements at depths, such as plugs. Each heading gives its unit."""
    if samples is None:
        return None
    columns: Columns = {"depth_m": samples.depth_m.round(DEPTH_DECIMALS)}
    for mnemonic, curve in samples.curves.items():
        title = f"{mnemonic} ({curve.unit})" if curve.unit else mnemonic
        codes = np.nan_to_num(curve.values, nan=-1).astype(int) if curve.classes else None
        values = curve.values.round(10) if codes is None else np.array([*curve.classes, ""])[codes]
        columns[f"{title} (file)" if title in ("well", *columns) else title] = values
    return columns
