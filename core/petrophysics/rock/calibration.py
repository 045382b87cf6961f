"""What is particular to a well and drifts along it: its tools' calibration, its mud, its shale and its water.

These are found with the rocks, by expectation and maximisation. Each round names the rocks under the present drifts,
and then moves the drifts to suit those rocks. A drift is a smooth random walk about its usual level, so where the well
has nothing to tell it by, such as the shale's gamma ray in a thick sand, it stays at that level.
"""

from dataclasses import dataclass

import numpy as np

from core.base.arrays import Floats, Ints
from core.petrophysics.rock.catalogue import Catalogue
from core.petrophysics.rock.evidence import Evidence, chances_of, fits_of, likelihoods
from core.petrophysics.rock.states import States

DOUBTS = (1.0, 0.4, 0.15)
"""The variance that each round allows in the drifts, as a share of their spread's."""


@dataclass(frozen=True)
class Drifts:
    """Each drift at some depths, in units of its spread, and the weight of the evidence there: (drifts, knots)."""

    depth_m: Floats
    values: Floats
    weights: Floats

    def at(self, depth_m: Floats, dtype: type = float) -> Floats:
        """Shape (drifts, depths)."""
        found: Floats = np.empty((len(self.values), len(depth_m)), dtype=dtype)
        for row, each in zip(found, self.values, strict=True):
            row[:] = np.interp(depth_m, self.depth_m, each)
        return found


def first_rows(depth_m: Floats, spacing_m: float) -> Ints:
    """The first row in each length of hole."""
    return np.flatnonzero(np.diff((depth_m + 1e-6) // spacing_m, prepend=-np.inf))


def _smooth_walk(information: Floats, pull: Floats, kept: Floats) -> Floats:
    """The likeliest values of first-order autoregressions of unit variance, shape (knots, drifts).

    Parameters
    ----------
    information, pull
        The evidence at each knot, as a precision matrix and that matrix times its own estimate.
    kept
        Each drift's correlation between successive knots, shape (knots − 1, drifts).
    """
    link, own = kept / (1 - kept**2), np.ones(pull.shape)
    own[:-1] += kept * link
    own[1:] += kept * link
    diagonal, pull = information + own[:, :, None] * np.eye(pull.shape[1]), pull.copy()
    for knot in range(len(pull)):
        if knot:
            carried = link[knot - 1, :, None] * diagonal[knot - 1]
            diagonal[knot] -= carried * link[knot - 1]
            pull[knot] += carried @ pull[knot - 1]
        diagonal[knot] = np.linalg.inv(diagonal[knot])
    for knot in reversed(range(len(pull))):
        pull[knot] = diagonal[knot] @ (pull[knot] + (link[knot] * pull[knot + 1] if knot < len(link) else 0))
    return pull


def probe_rows(depth_m: Floats, catalogue: Catalogue) -> Ints:
    """The rows from which the drifts are found."""
    return first_rows(depth_m, catalogue.numbers["probe_m"])


def find_drifts(states: States, probes: Evidence, usual: Floats, catalogue: Catalogue) -> Drifts:
    """The drifts of one well.

    Parameters
    ----------
    probes
        The well at its `probe_rows`.
    usual
        The level that each drift keeps to at each of those, in units of its spread, shape (drifts, probes).
    """
    numbers, count = catalogue.numbers, len(catalogue.drifts)
    starts = first_rows(probes.depth_m, numbers["knot_m"])
    sizes = np.diff(starts, append=len(probes.depth_m))
    knots, usual = np.add.reduceat(probes.depth_m, starts) / sizes, np.add.reduceat(usual, starts, axis=1) / sizes
    kept = np.exp(-np.maximum(np.diff(knots), 1)[:, None] / [each.length_m for each in catalogue.drifts.values()])
    found = Drifts(knots, usual, np.zeros_like(usual))
    for doubt in DOUBTS:
        fits = fits_of(states, probes.logs, np.repeat(found.values, sizes, axis=1), doubt)
        likelihood = likelihoods(fits, (len(states.odds), len(probes.depth_m)), numbers["tail"])[0]
        chances = chances_of(states, probes, likelihood, catalogue)
        pull, information = np.zeros((len(probes.depth_m), count)), np.zeros((len(probes.depth_m), count * count))
        for fit in fits:
            slopes = fit.slopes.reshape(fit.count, -1, count)
            squares = np.einsum("lsa,lsb->sab", slopes, slopes).reshape(-1, count * count)
            for rows, residuals in fit.residuals():
                distance = np.einsum("lsn,lsn->sn", residuals, residuals)
                weights = chances[:, rows] * (numbers["tail"] + fit.count) / (numbers["tail"] + distance)
                pull[rows] = (residuals * weights).reshape(len(fit.slopes), -1).T @ fit.slopes
                information[rows] = weights.T @ squares
        share = numbers["probe_m"] / numbers["independent_m"]
        information = share * np.add.reduceat(information, starts).reshape(-1, count, count)
        pull = share * np.add.reduceat(pull, starts) + np.einsum("kab,bk->ka", information, found.values - usual)
        found = Drifts(knots, usual + _smooth_walk(information, pull, kept).T, np.einsum("kaa->ak", information))
    return found
