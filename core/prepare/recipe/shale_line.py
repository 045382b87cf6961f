"""The shale line: what gamma ray and neutron–density separation read in the shale near each depth of a well.

Tools, mud, casing and clay mineralogy move it, between wells and along one. Logs read against it mean the same
everywhere. There is no sand line, so no amount of normalising can stretch a shale into a sand.
"""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats
from core.base.cache import recent
from core.base.threads import in_parallel
from core.wells.running import KEPT, knots_along, window_quantile

REFERENCE_QUANTILE = 0.75

Span = tuple[float, float]


@dataclass(frozen=True)
class LineRules:
    """How a well's shale line is drawn. A saved model holds its own, so changing `LINE_RULES` alters no saved model.

    The line is a `quantile` of `picks` values in a window about each knot. Doubt that it is the fitted wells' shale
    rises from 0 to 1 over each of the spans.
    """

    window_m: float
    quantile: float
    knot_spacing_m: float
    picks: int
    leeway: float
    unlike_separation: Span
    gamma_factor_if_unlike: Span
    gamma_factor_if_unknown: Span
    gamma_factor_always: Span

    def __post_init__(self) -> None:
        if not (self.window_m > 0 and self.knot_spacing_m >= 1 and 0 < self.quantile < 1 and 0 < self.picks <= 10_000):
            raise ValueError("the shale line's rules are out of range")


LINE_RULES = LineRules(200.0, 0.9, 20.0, 400, 1.2, (0.06, 0.12), (1.25, 1.67), (2.25, 3.0), (3.0, 4.0))


@dataclass(frozen=True)
class Shale:
    """The fitted wells' usual shale line: gamma ray in its own unit, and separation in v/v.

    With no separation nothing tells a moving line from a change of rock, so each well then has one level.
    `mixed` is 0 among sand and shale, and 1 where much of the rock is carbonate, evaporite or basement.
    """

    gamma: float
    separation: float | None
    mixed: float
    rules: LineRules


def _top(depth_m: Floats, values: Floats, knots: Floats, rules: LineRules, leeway: Floats | float = 1.0) -> Floats:
    """The top of the window about each knot, but no more than `leeway` times that of the window above or below it.

    A hot shale therefore cannot lift the line far over the ordinary shale beside it, and make that look clean.
    """
    above, about, below = (
        window_quantile(depth_m, values, knots + side * rules.window_m / 2, rules.window_m, rules.quantile, rules.picks)
        for side in (-1, 0, 1)
    )
    return np.where(np.isnan(about), np.nan, np.fmin(about, leeway * np.fmin(above, below)))


@recent(KEPT)
def _tops(
    depth_m: Floats, gamma: Floats, separation: Floats, rules: LineRules, *, running: bool
) -> tuple[Floats, Floats, Floats]:
    """Knots, and the tops of gamma ray and of separation at each; NaN far from any value.

    Gamma ray has its leeway, which keeps the line up in a sandy stretch, only where separation can check it.
    """
    knots = knots_along(depth_m, rules.knot_spacing_m)
    separation_top = _top(depth_m, separation, knots, rules)
    if running:
        return (
            knots,
            _top(depth_m, gamma, knots, rules, np.where(np.isnan(separation_top), 1, rules.leeway)),
            separation_top,
        )
    level = np.nanquantile(gamma, rules.quantile) if np.isfinite(gamma).any() else np.nan
    return knots, np.full(len(knots), level), separation_top


def usual_shale(wells: list[tuple[Floats, Floats, Floats]]) -> Shale | None:
    """The upper quartile of the wells' lines, from each well's depths, gamma ray and separation (NaN if it has none).

    None if the gamma ray is not positive, so that a ratio to it means nothing.
    """
    running = any(np.isfinite(separation).any() for _, _, separation in wells)
    logged = [well for well in wells if len(well[0])]
    lines = np.hstack(in_parallel(lambda well: _tops(*well, LINE_RULES, running=running)[1:], logged))
    gamma = float(np.nanquantile(lines[0], REFERENCE_QUANTILE))
    separation = float(np.nanquantile(lines[1], REFERENCE_QUANTILE)) if running else None
    return Shale(gamma, separation, 0.0, LINE_RULES) if gamma > 0 else None


def _ramp(values: Floats, ends: tuple[float, float]) -> Floats:
    return np.interp(values, ends, (0, 1))


def shale_lines(depth_m: Floats, gamma: Floats, separation: Floats, usual: Shale) -> tuple[Floats, Floats]:
    """The gamma ray and the separation of the nearby shale, at each depth.

    The top of a window that holds no shale is not a shale line. It shows in being far from `usual`, and the line
    then falls back to `usual`, so that a clean well stays clean. Separation does not depend on the gamma tool, and
    tells a badly calibrated shale from another rock; but not among `mixed` rocks, as dolomite separates like shale.
    """
    if not len(depth_m):
        return gamma, separation
    rules = usual.rules
    knots, gamma_top, separation_top = _tops(depth_m, gamma, separation, rules, running=usual.separation is not None)
    ratio = np.maximum(np.nan_to_num(gamma_top) / usual.gamma, 1e-6)
    factor = np.maximum(ratio, 1 / ratio)

    def line(top: Floats, fallback: float, doubt: Floats) -> Floats:
        return np.interp(depth_m, knots, np.where(np.isnan(top), fallback, top + doubt * (fallback - top)))

    if usual.separation is None:
        return line(gamma_top, usual.gamma, _ramp(factor, rules.gamma_factor_if_unlike)), separation
    unlike = _ramp(np.abs(separation_top - usual.separation), rules.unlike_separation)
    doubt = np.where(
        np.isnan(unlike),
        _ramp(factor, rules.gamma_factor_if_unknown),
        np.maximum(unlike * _ramp(factor, rules.gamma_factor_if_unlike), _ramp(factor, rules.gamma_factor_always)),
    )
    doubt = np.maximum(doubt, usual.mixed * _ramp(factor, rules.gamma_factor_if_unlike))
    return line(gamma_top, usual.gamma, doubt), line(separation_top, usual.separation, doubt)
