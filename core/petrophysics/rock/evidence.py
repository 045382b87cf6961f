"""How well each state explains each depth's logs, and how likely it is once the rock nearby is taken into account."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.base.arrays import Floats, Ints, compact
from core.base.threads import blocks, check_cancelled
from core.petrophysics.rock.catalogue import COMPONENTS, ROCKS, SOLIDS, Catalogue
from core.petrophysics.rock.states import FLUIDS, States
from core.wells.windows import DepthWindows

BLOCK_ROWS = 1024
"""So many rows' residuals stay in the processor's cache."""
WIDE_BLOCK_ROWS = 4096
"""The same for one number to each state."""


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
    have
        The places of those logs in `logs`. That and `drift` are of the whole well.
    whitening
        From the inputs, which are those logs, the drifts and a one, to independent standard residuals, shape
        (logs × states, inputs).
    slopes, links
        Those of the `States`, whitened likewise: shapes (logs × states, drifts) and (logs × states, answers).
    """

    rows: Ints
    have: Ints
    logs: Floats
    drift: Floats
    whitening: Floats
    slopes: Floats
    links: Floats
    log_scale: Floats

    @property
    def count(self) -> int:
        """The number of logs."""
        return len(self.have)

    def residuals(self) -> Iterator[tuple[Ints | slice, Floats]]:
        """Some rows at a time, with their residuals, shape (logs, states, rows)."""
        for part in blocks(len(self.rows), BLOCK_ROWS):
            check_cancelled()
            rows = compact(self.rows[part])
            inputs = np.ones((self.whitening.shape[1], part.stop - part.start), dtype=np.float32)
            inputs[: self.count], inputs[self.count : -1] = self.logs[:, rows][self.have], self.drift[:, rows]
            yield rows, (self.whitening @ inputs).reshape(self.count, len(self.log_scale), -1)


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
    codes, fits = sum(np.isfinite(each) << np.uint8(place) for place, each in enumerate(logs)), []
    for code in np.flatnonzero(np.bincount(codes)[1:]) + 1:
        rows, have = np.flatnonzero(codes == code), np.flatnonzero(code >> np.arange(len(logs)) & 1)
        fits.append(Fit(rows, have, logs, drift, *_whitened(states, tuple(have.tolist()), doubt)))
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
            squares += np.float32(tail)
            scores = np.log(squares, out=squares)
            scores *= np.float32(-(tail + fit.count) / 2)
            scores += fit.log_scale[:, None]
            scores -= scores.max(axis=0)
            found[:, rows] = np.exp(scores.clip(-40, 0, out=scores), out=scores)
    return found, misfit


def _compacted_alike(states: States, depth_m: Floats, likelihood: Floats, numbers: dict[str, float]) -> None:
    """Lower the likelihood of sand far tighter or looser than the mud about it, with which it was buried."""
    sand, mud = (states.rock == ROCKS.index(rock) for rock in ("sandstone", "mudstone"))
    pores = states.answers[:, SOLIDS : len(COMPONENTS)].sum(axis=1)
    weighed = (np.array([mud * pores, mud, np.ones(len(mud))]) * states.odds).astype(np.float32) @ likelihood
    in_mud, share = DepthWindows.about(depth_m, numbers["compaction_m"]).means(weighed[:2] / weighed[2])
    for rows in blocks(len(depth_m), WIDE_BLOCK_ROWS):
        # Where there is little mud to judge by, the difference shrinks to nothing.
        softened = share[rows] + 0.02
        tighter = (in_mud[rows] / softened).astype(np.float32)
        tighter = tighter - np.outer(pores[sand], share[rows] / softened).astype(np.float32)
        beyond = np.maximum(tighter - numbers["usual_tighter"], -tighter - numbers["usual_looser"])
        beyond /= numbers["beyond_compaction"]
        likelihood[sand, rows] *= np.exp(beyond.clip(0, 1) * math.log(numbers["out_of_step_odds"]))


def _among_neighbours(
    well: Evidence, evidence: Floats, rocks: Ints, usual: Floats, numbers: dict[str, float]
) -> Floats:
    """The probability of each kind of rock and fluid, shape (kinds, depths), from its `evidence` and that about it."""
    formation, bed = (DepthWindows.about(well.depth_m, numbers[key]) for key in ("formation_m", "bed_m"))
    tempered = evidence ** numbers["trust"]

    def given(prior: Floats) -> Floats:
        """The chances under a prior, in that prior's memory."""
        for rows in blocks(len(well.depth_m), WIDE_BLOCK_ROWS):
            part = prior[:, rows]
            part *= tempered[:, rows]
            part *= well.odds[:, rows][rocks]
            part /= part.sum(axis=0)
        return prior

    def drawn(prior: Floats, towards: Floats, weight: float) -> Floats:
        """The prior moved some of the way to a mean, in that mean's memory."""
        towards -= prior
        towards *= weight
        towards += prior
        return towards

    chances, place = given(np.tile(usual, len(well.depth_m))), np.empty(evidence.shape)
    for _ in range(int(numbers["rounds"])):
        np.copyto(chances, drawn(usual, formation.means(chances, out=place), numbers["formation_weight"]))
        given(drawn(place, bed.means(given(chances), out=chances), numbers["bed_weight"]))
    return chances


def chances_of(states: States, well: Evidence, likelihood: Floats, catalogue: Catalogue) -> Floats:
    """The probability of each state, shape (states, depths). It is worked out in `likelihood`'s own memory.

    A rock is likelier where the rock about it is the same: in its own bed, and less so in its formation. So are the
    fluids. That is what tells a clean rock with one log missing, and keeps a thick bed from speckling.
    """
    numbers = catalogue.numbers
    kinds, kind_of = np.unique(states.rock * len(FLUIDS) + states.fluid, return_inverse=True)
    members = (kind_of == np.arange(len(kinds))[:, None]) * states.odds
    usual = members[:, ~states.washed].sum(axis=1, keepdims=True)
    for state in np.flatnonzero(states.washed):
        likelihood[state] *= well.caving.astype(np.float32)
    _compacted_alike(states, well.depth_m, likelihood, numbers)
    evidence = (members / usual).astype(np.float32) @ likelihood
    evidence += 1e-30
    chances = _among_neighbours(well, evidence, kinds // len(FLUIDS), usual / usual.sum(), numbers)
    within_kind = (states.odds / usual[kind_of, 0]).astype(np.float32)[:, None]
    for rows in blocks(len(well.depth_m), WIDE_BLOCK_ROWS):
        part = likelihood[:, rows]
        part *= within_kind
        part *= (chances[:, rows] / evidence[:, rows]).astype(np.float32)[kind_of]
    return likelihood
