"""Net, pay and hydrocarbon pore thickness under errors in the parameters, each of which holds along the whole well."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import get_args

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.petrophysics import equations
from core.petrophysics.pay import Rock, ZoneCells
from core.petrophysics.pay_settings import PaySettings, Uncertainty
from core.petrophysics.volume_settings import SaturationMethod

LOW_PERCENTILE, HIGH_PERCENTILE = 10, 90
SOURCES = ("vsh", "porosity", "rw_percent", "m", "n", "porosity_above", "vsh_below", "sw_below")
"""The keys of `Uncertainty` that state an error. A case is a row of errors in this order."""
QUANTITIES = ("net_m", "pay_m", "hydrocarbon_m")
SATURATION_METHODS: tuple[SaturationMethod, ...] = get_args(SaturationMethod)
ROWS_AT_A_TIME = 256
LEAST_EXPONENT = 1.0
LEAST_GRAINS = 0.05


@dataclass(frozen=True)
class Saturation:
    """What gave the saturation at each depth, so that it can be worked out again.

    `method` is a place in `SATURATION_METHODS`. Where `fixed`, as below a water contact, no error changes it.
    """

    method: Ints
    rt: Floats
    rw: Floats
    a: Floats
    m: Floats
    n: Floats
    shale_resistivity: Floats
    fixed: Bools


def stated_errors(stated: Uncertainty) -> Floats:
    """Each source's error at its 90th percentile. That of Rw is the logarithm of a factor."""
    return np.array(
        [np.log1p(stated.rw_percent / 100) if key == "rw_percent" else getattr(stated, key) for key in SOURCES]
    )


def drawn_cases(stated: Uncertainty) -> Floats:
    """A Latin hypercube of independent normal errors, shape (draws, sources). Every well gets the same cases."""
    errors = NormalDist(sigma=1 / NormalDist().inv_cdf(HIGH_PERCENTILE / 100))
    normal = [errors.inv_cdf((case + 0.5) / stated.draws) for case in range(stated.draws)]
    shuffled = np.random.default_rng(stated.seed).permuted(np.tile(normal, (len(SOURCES), 1)), axis=1)
    return shuffled.T * stated_errors(stated)


def one_at_a_time(stated: Uncertainty) -> Floats:
    """Each source alone at its 10th percentile, and then each alone at its 90th: shape (2 × sources, sources)."""
    return np.vstack([-np.diag(stated_errors(stated)), np.diag(stated_errors(stated))])


def _saturation(given: Saturation, rows: Ints, porosity: Floats, vsh: Floats, errors: dict[str, Floats]) -> Floats:
    """Sw in each case at these rows of the well. It has the shape of `porosity` and `vsh`: (cases, rows)."""
    sw, methods = np.empty(porosity.shape), given.method[rows]
    for number in np.unique(methods):
        method, own = SATURATION_METHODS[number], methods == number
        at, places = rows[own], slice(None) if own.all() else own
        m, n = (np.maximum(getattr(given, key)[at] + errors[key], LEAST_EXPONENT) for key in "mn")
        electrical = equations.Electrical(given.rw[at] * np.exp(errors["rw_percent"]), given.a[at], m, n)
        shale = () if method == "archie" else (vsh[:, places], given.shale_resistivity[at])
        sw[:, places] = getattr(equations, method)(given.rt[at], porosity[:, places], *shale, electrical)
    return sw


def _flags(rock: Rock, given: Saturation, settings: PaySettings, cases: Floats, rows: Ints) -> Floats:
    """Net, pay and hydrocarbon per metre at these rows, shape (quantities, cases, rows)."""
    error = dict(zip(SOURCES, cases.T[:, :, None], strict=True))
    base_vsh, base_porosity = rock.vsh[rows], rock.porosity[rows]
    vsh, porosity = np.clip(base_vsh + error["vsh"], 0, 1), base_porosity
    if settings.porosity is None:
        # Shale takes the place of grains and their pores alike.
        porosity = porosity * (
            1 - np.where(np.isnan(base_vsh), 0, vsh - base_vsh) / np.fmax(1 - base_vsh, LEAST_GRAINS)
        )
    # Rock with no porosity, such as salt, gets none from an error.
    porosity = np.clip(porosity + error["porosity"] * (base_porosity > 0), 0, 1)
    porosity_above, vsh_below, sw_below = (
        np.clip(getattr(settings, key) + error[key], 0, 1) for key in ("porosity_above", "vsh_below", "sw_below")
    )
    found = np.zeros((len(QUANTITIES), len(cases), len(rows)))
    found[0] = net = (porosity > porosity_above) & (vsh < vsh_below) if settings.by_cut_offs else True
    if (known := np.isfinite(rock.sw[rows])).any():
        sw = np.where(porosity > 0, _saturation(given, rows, porosity, vsh, error).round(12), 1)
        sw = np.where(given.fixed[rows], rock.sw[rows], sw)
        found[1] = pay = net & known & (sw < sw_below)
        found[2] = np.where(pay & np.isfinite(porosity), porosity * (1 - sw), 0)
    return found


def case_sums(
    zones: Sequence[ZoneCells], rock: Rock, given: Saturation, settings: PaySettings, cases: Floats
) -> Floats:
    """The `QUANTITIES` of each zone in each case, shape (zones, 2, quantities, cases): along the hole, and vertically.

    `rock` and `given` are of the whole well. `cases` has shape (cases, sources), in the units of `stated_errors`.
    """
    thickness = np.zeros((len(zones), 2, len(rock.vsh)))
    for own, zone in zip(thickness, zones, strict=True):
        own[:, zone.rows] = zone.along_m, zone.vertical_m
    leeway = np.abs(cases[:, [SOURCES.index("vsh"), SOURCES.index("vsh_below")]]).sum(axis=1).max()
    could_be_net = (rock.porosity > 0) & (rock.vsh <= settings.vsh_below + leeway)
    counted = np.flatnonzero((could_be_net if settings.by_cut_offs else rock.net_facies == 1) & thickness.any((0, 1)))
    sums = np.zeros((len(zones), 2, len(QUANTITIES), len(cases)))
    for first in range(0, len(counted), ROWS_AT_A_TIME):
        rows = counted[first : first + ROWS_AT_A_TIME]
        here = np.flatnonzero(thickness[:, 0, rows].any(axis=1))
        flags = _flags(rock, given, settings, cases, rows)
        sums[here] += np.tensordot(thickness[:, :, rows][here], flags, (2, 2))
    return sums


@dataclass(frozen=True)
class Spread:
    """The sum with no error, between the 10th and the 90th percentile of the cases. NaN if there is no such sum."""

    low: float
    base: float
    high: float


def low_and_high(sums: Floats) -> Floats:
    """The two percentiles of sums whose last axis is the cases. They take the first axis of the result."""
    return np.percentile(sums, (LOW_PERCENTILE, HIGH_PERCENTILE), axis=-1)


def spread(low: float, base: float, high: float) -> Spread:
    """A percentile that falls on the wrong side of the base, as when any error loses pay, is moved to the base.

    >>> spread(10, 50, 90), spread(10, 95, 90).high
    (Spread(low=10.0, base=50, high=90.0), 95.0)
    """
    return Spread(float(np.minimum(low, base)), base, float(np.maximum(high, base)))
