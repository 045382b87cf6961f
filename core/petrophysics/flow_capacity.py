"""kh beyond the sum over net rock: that of the core's own plugs, and that of thin sands in mud."""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Bools, Floats
from core.petrophysics.pay import ZoneCells
from core.petrophysics.permeability_model import Estimate
from core.petrophysics.plugs import plug_spans
from core.wells.runs import cells, thickness_above

LEAST_THIN_SAND_MD = 1.0
"""Laminae that are tighter than this do not count as thin sand."""


@dataclass(frozen=True)
class ZoneFlow:
    """Sums along the hole, in m and mD·m. What nothing is known of is NaN.

    Attributes
    ----------
    plugged_m, core_kh_md_m
        The rock that plugs with a permeability stand for, and their kh.
    cored_kh_md_m
        The log's kh over the same depths, in net rock and thin sand.
    thin_sand_m, thin_sand_kh_md_m
        The laminae of sand in rock that is too shaly to be net.
    """

    plugged_m: float
    core_kh_md_m: float
    cored_kh_md_m: float
    thin_sand_m: float
    thin_sand_kh_md_m: float


def has_thin_sand(k: Estimate, too_shaly: Bools) -> Bools:
    """Where rock that is too shaly to be net holds laminae that can flow.

    It must be like rock that was plugged: soft, silty mud far above the reservoir reads much like laminae.
    """
    flows = (k.net_fraction > 0) & (k.mean >= LEAST_THIN_SAND_MD * k.net_fraction)
    return too_shaly & flows & (k.extrapolated == 0)


def zone_flow(
    zone: ZoneCells, depth_m: Floats, k: Estimate, net: Bools, thin: Bools, plugs: tuple[Floats, Floats]
) -> ZoneFlow:
    """One zone's sums. `net` and `thin` mark depths of the whole well; `plugs` are sorted depths and their mD."""
    at, measured = (each[plugs[1] > 0] for each in plugs)
    top, base = (np.clip(edge, zone.top_m[:, None], zone.base_m[:, None]) for edge in plug_spans(at))
    lengths, flowing = (base - top).sum(axis=0), np.nan_to_num(np.where(net | thin, k.mean, 0))
    core_kh = cored_kh = thin_m = thin_kh = np.nan
    if lengths.any():
        core_kh = float(lengths @ measured)
    if lengths.any() and np.isfinite(k.mean[zone.rows]).any():
        upper, lower = cells(depth_m)
        above = thickness_above(upper, lower, flowing * (lower - upper), np.stack([top, base]))
        cored_kh = float(np.sum(above[1] - above[0]))
    if np.isfinite(k.net_fraction[zone.rows]).any():
        thin_m, thin_kh = (
            float(np.where(thin, each, 0)[zone.rows] @ zone.along_m) for each in (k.net_fraction, k.mean)
        )
    return ZoneFlow(float(lengths.sum()), core_kh, cored_kh, thin_m, thin_kh)
