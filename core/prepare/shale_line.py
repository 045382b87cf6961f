"""The shale line: what gamma ray and neutron–density separation read in the shale near each depth of a well.

Tools, mud, casing and clay mineralogy move it, between wells and along one. Logs read against it mean the same
everywhere. There is no sand line, so no amount of normalising can stretch a shale into a sand.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats

WINDOW_M = 300.0
QUANTILE = 0.9
KNOT_SPACING_M = 15.0
PICKS = 400
REFERENCE_QUANTILE = 0.75

# Doubt that a window's line is the fitted wells' shale rises from 0 to 1 over these ranges.
UNLIKE_SEPARATION = (0.06, 0.12)
GAMMA_FACTOR_IF_UNLIKE = (1.25, 1.67)
GAMMA_FACTOR_IF_UNKNOWN = (1.5, 2.0)
GAMMA_FACTOR_ALWAYS = (3.0, 4.0)


@dataclass(frozen=True)
class Shale:
    """The fitted wells' usual shale line: gamma ray in its own unit, and separation in v/v if they have one."""

    gamma: float
    separation: float | None


def _knots(depth_m: Floats) -> Floats:
    """Depths of the well about `KNOT_SPACING_M` apart, from its first to its last."""
    stretch = (depth_m - depth_m[0] + 1e-6) // KNOT_SPACING_M
    return np.unique(np.r_[depth_m[np.diff(stretch, prepend=-1) > 0], depth_m[-1]])


def _running_top(depth_m: Floats, values: Floats, knots: Floats) -> Floats:
    """The upper quantile of the window about each knot; NaN where it holds no value.

    At the ends of the log the window stops moving and keeps its length, so a short log has one level throughout.
    """
    valid = np.isfinite(values)
    depth_m, values = depth_m[valid], values[valid]
    if not len(values):
        return np.full(len(knots), np.nan)
    half = WINDOW_M / 2 + 1e-6
    centre = np.maximum(np.minimum(knots, depth_m[-1] - WINDOW_M / 2), depth_m[0] + WINDOW_M / 2)
    start, stop = np.searchsorted(depth_m, centre - half), np.searchsorted(depth_m, centre + half)
    picks = start[:, None] + (stop - start)[:, None] * np.arange(1, 2 * PICKS, 2) // (2 * PICKS)
    top = np.sort(values[np.minimum(picks, len(values) - 1)], axis=1)[:, int(QUANTILE * PICKS)]
    near = np.searchsorted(depth_m, knots + half) > np.searchsorted(depth_m, knots - half)
    return np.where(near, top, np.nan)


def usual_shale(wells: list[tuple[Floats, Floats, Floats]]) -> Shale | None:
    """The upper quartile of the wells' lines, from each well's depths, gamma ray and separation (NaN if it has none).

    None if the gamma ray is not positive, so that a ratio to it means nothing.
    """
    lines = np.hstack(
        [[_running_top(depth, curve, _knots(depth)) for curve in curves] for depth, *curves in wells if len(depth)]
    )
    gamma, separation = (
        float(np.nanquantile(line, REFERENCE_QUANTILE)) if np.isfinite(line).any() else None for line in lines
    )
    return Shale(gamma, separation) if gamma is not None and gamma > 0 else None


def _ramp(values: Floats, ends: tuple[float, float]) -> Floats:
    return np.interp(values, ends, (0, 1))


def shale_lines(depth_m: Floats, gamma: Floats, separation: Floats, usual: Shale) -> tuple[Floats, Floats]:
    """The gamma ray and the separation of the nearby shale, at each depth.

    The top of a window that holds no shale is not a shale line. It shows in being far from `usual`, and the line
    then falls back to `usual`, so that a clean well stays clean. Separation does not depend on the gamma tool, and
    tells a badly calibrated shale from another rock.
    """
    if not len(depth_m):
        return gamma, separation
    knots = _knots(depth_m)
    usual_separation = np.nan if usual.separation is None else usual.separation
    gamma_top, separation_top = _running_top(depth_m, gamma, knots), _running_top(depth_m, separation, knots)

    ratio = np.maximum(np.nan_to_num(gamma_top) / usual.gamma, 1e-6)
    factor = np.maximum(ratio, 1 / ratio)
    unlike = _ramp(np.abs(separation_top - usual_separation), UNLIKE_SEPARATION)
    doubt = np.where(
        np.isnan(unlike),
        _ramp(factor, GAMMA_FACTOR_IF_UNKNOWN),
        np.maximum(unlike * _ramp(factor, GAMMA_FACTOR_IF_UNLIKE), _ramp(factor, GAMMA_FACTOR_ALWAYS)),
    )

    def line(top: Floats, fallback: float) -> Floats:
        return np.interp(depth_m, knots, np.where(np.isnan(top), fallback, top + doubt * (fallback - top)))

    return line(gamma_top, usual.gamma), line(separation_top, usual_separation)
