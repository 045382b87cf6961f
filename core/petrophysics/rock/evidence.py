"""How well each state explains each depth's logs, and how likely it is once the rock nearby is taken into account."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.threads import blocks, check_cancelled
from core.petrophysics.rock.catalogue import COMPONENTS, ROCKS, SOLIDS, Catalogue
from core.petrophysics.rock.states import FLUIDS, States

BLOCK_ROWS = 1024
"""So many rows' residuals stay in the processor's cache."""


@dataclass(frozen=True)
class Evidence:
    """One well as the model takes it.

    Attributes
    ----------
    logs
        On the model's scale, shape (logs, depths), with NaN for a missing value.
    caving
        The odds, from the caliper and the density correction alone, that the pad tools have left the wall.
    odds
        A factor on each rock's odds, shape (rocks, depths). Zero rules a rock out.
    """

    depth_m: Floats
    logs: Floats
    caving: Floats
    odds: Floats

    def only(self, rows: Ints) -> "Evidence":
        return Evidence(self.depth_m[rows], self.logs[:, rows], self.caving[rows], self.odds[:, rows])


@dataclass(frozen=True)
class Fit:
    """The states against the depths that have one set of logs.

    Attributes
    ----------
    inputs
        Those logs, the drifts and a row of ones, shape (inputs, depths).
    whitening
        From the inputs to independent standard residuals, shape (logs × states, inputs).
    slopes, links
        Those of the `States`, whitened likewise: shapes (logs × states, drifts) and (logs × states, answers).
    """

    rows: Ints
    inputs: Floats
    whitening: Floats
    slopes: Floats
    links: Floats
    log_scale: Floats

    @property
    def count(self) -> int:
        """The number of logs."""
        return len(self.whitening) // len(self.log_scale)

    def residuals(self) -> Iterator[tuple[Ints, Floats]]:
        """Some rows at a time, with their residuals, shape (logs, states, rows)."""
        for part in blocks(len(self.rows), BLOCK_ROWS):
            check_cancelled()
            yield self.rows[part], (self.whitening @ self.inputs[:, part]).reshape(self.count, len(self.log_scale), -1)


def _by_log(values: Floats) -> Floats:
    """From shape (states, logs, n) to (logs × states, n)."""
    return values.transpose(1, 0, 2).reshape(-1, values.shape[2]).astype(np.float32)


@lru_cache(maxsize=512)
def _whitened(states: States, logs: tuple[int, ...], doubt: float) -> tuple[Floats, Floats, Floats, Floats]:
    """The parts of a `Fit` that all wells with these logs share."""
    have = np.array(logs)
    slopes = states.slopes[:, have]
    covariance = states.covariance[:, have[:, None], have] + doubt * slopes @ slopes.transpose(0, 2, 1)
    root = np.linalg.inv(np.linalg.cholesky(covariance))
    whitening = np.concatenate([root, -root @ slopes, -root @ states.mean[:, have, None]], axis=2)
    scale = np.log(np.einsum("sii->si", root)).sum(axis=1).astype(np.float32)
    return _by_log(whitening), _by_log(root @ slopes), _by_log(root @ states.links[:, have]), scale


def fits_of(states: States, logs: Floats, drift: Floats, doubt: float) -> list[Fit]:
    """A `Fit` for each set of logs that some depth has.

    Parameters
    ----------
    drift
        Each drift in units of its spread, shape (drifts, depths).
    doubt
        The variance that is left in each drift, in the same units: 1 before anything is known of the well.
    """
    codes, fits = (1 << np.arange(len(logs))) @ np.isfinite(logs), []
    for code in np.flatnonzero(np.bincount(codes)[1:]) + 1:
        rows, have = np.flatnonzero(codes == code), np.flatnonzero(code >> np.arange(len(logs)) & 1)
        inputs = np.vstack([logs[have[:, None], rows], drift[:, rows], np.ones(len(rows))], dtype=np.float32)
        fits.append(Fit(rows, inputs, *_whitened(states, tuple(have.tolist()), doubt)))
    return fits


def likelihoods(fits: list[Fit], shape: tuple[int, int], tail: float) -> tuple[Floats, Floats]:
    """Each state's likelihood over the likeliest's, shape (states, depths); and the best state's misfit.

    Errors follow Student's t with `tail` degrees of freedom, so that one wild log does not decide alone. The misfit is
    the root mean square of the standard residuals, about 1 for rock that the model knows, and NaN with no log.
    """
    found, misfit = np.ones(shape, dtype=np.float32), np.full(shape[1], np.nan)
    for fit in fits:
        for rows, residuals in fit.residuals():
            squares = np.einsum("lsn,lsn->sn", residuals, residuals)
            misfit[rows] = np.sqrt(squares.min(axis=0) / fit.count)
            scores = np.log(squares + np.float32(tail)) * np.float32(-(tail + fit.count) / 2) + fit.log_scale[:, None]
            found[:, rows] = np.exp(np.maximum(scores - scores.max(axis=0), -40))
    return found, misfit


def mean_within(depth_m: Floats, values: Floats, reach_m: float) -> Floats:
    """The mean of each row of `values`, shape (rows, depths), within so far of each depth."""
    first, stop = np.searchsorted(depth_m, depth_m - reach_m - 1e-6), np.searchsorted(depth_m, depth_m + reach_m + 1e-6)
    sums = np.zeros((len(values), len(depth_m) + 1))
    np.cumsum(values, axis=1, out=sums[:, 1:])
    return (sums.take(stop, axis=1) - sums.take(first, axis=1)) / (stop - first)


def _compacted_alike(states: States, depth_m: Floats, likelihood: Floats, numbers: dict[str, float]) -> None:
    """Lower the likelihood of sand far tighter or looser than the mud about it, with which it was buried."""
    sand, mud = (states.rock == ROCKS.index(rock) for rock in ("sandstone", "mudstone"))
    pores = states.answers[:, SOLIDS : len(COMPONENTS)].sum(axis=1)
    weighed = (np.array([mud * pores, mud, np.ones(len(mud))]) * states.odds).astype(np.float32) @ likelihood
    in_mud, share = mean_within(depth_m, weighed[:2] / weighed[2], numbers["compaction_m"])
    # Where there is little mud to judge by, the difference shrinks to nothing.
    tighter = (in_mud / (share + 0.02)).astype(np.float32) - np.outer(pores[sand], share / (share + 0.02)).astype(
        np.float32
    )
    beyond = (
        np.maximum(tighter - numbers["usual_tighter"], -tighter - numbers["usual_looser"])
        / numbers["beyond_compaction"]
    )
    likelihood[sand] *= np.exp(np.clip(beyond, 0, 1) * math.log(numbers["out_of_step_odds"]))


def chances_of(states: States, well: Evidence, likelihood: Floats, catalogue: Catalogue) -> Floats:
    """The probability of each state, shape (states, depths). It is worked out in `likelihood`'s own memory.

    A rock is likelier where the rock about it is the same: in its own bed, and less so in its formation. So are the
    fluids. That is what tells a clean rock with one log missing, and keeps a thick bed from speckling.
    """
    numbers = catalogue.numbers
    kinds, kind_of = np.unique(states.rock * len(FLUIDS) + states.fluid, return_inverse=True)
    members = (kind_of == np.arange(len(kinds))[:, None]) * states.odds
    usual = members[:, ~states.washed].sum(axis=1, keepdims=True)
    likelihood[states.washed] *= well.caving.astype(np.float32)
    _compacted_alike(states, well.depth_m, likelihood, numbers)
    evidence = (members / usual).astype(np.float32) @ likelihood + 1e-30
    allowed = well.odds[kinds // len(FLUIDS)]
    tempered, usual = evidence ** numbers["trust"], usual / usual.sum()

    def given(prior: Floats) -> Floats:
        chances = tempered * prior * allowed
        return chances / chances.sum(axis=0)

    chances = given(usual)
    for _ in range(int(numbers["rounds"])):
        place = usual + numbers["formation_weight"] * (
            mean_within(well.depth_m, chances, numbers["formation_m"]) - usual
        )
        bed = mean_within(well.depth_m, given(place), numbers["bed_m"])
        chances = given(place + numbers["bed_weight"] * (bed - place))
    likelihood *= (states.odds / (members[:, ~states.washed].sum(axis=1))[kind_of]).astype(np.float32)[:, None]
    likelihood *= (chances / evidence).astype(np.float32)[kind_of]
    return likelihood
