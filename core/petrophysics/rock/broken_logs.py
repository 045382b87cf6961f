"""Finding a log that is wrong over a long stretch of hole, such as a neutron that reads nothing in mud.

No drift is so large, and the log would make the rock something that it is not. It is broken where the other logs agree
on a rock, and a random number would foretell its readings better than that rock does.
"""

import math

import numpy as np

from core.base.arrays import Floats, Ints
from core.base.cache import recent
from core.base.notes import Length, Note, warning
from core.petrophysics.rock import responses as r
from core.petrophysics.rock.calibration import first_rows
from core.petrophysics.rock.catalogue import LOGS, Catalogue
from core.petrophysics.rock.evidence import fits_of
from core.petrophysics.rock.states import States, states_of
from core.wells.families import FAMILIES
from core.wells.runs import usual_step
from core.wells.windows import DepthWindows

SPANS = {r.DENSITY: 1.4, r.NEUTRON: 0.7, r.SONIC: 1.4, r.DEEP: 4.0, r.PHOTOELECTRIC: 8.0, r.SHEAR: 1.8}
"""The range, on the model's scale, over which each log would lie if it were random. Gamma ray is never set aside."""


def _log_density(states: States, logs: Floats, tail: float) -> tuple[Floats, Floats]:
    """The logarithm of the density of each depth's logs among all rocks, with no drift known; and the least misfit."""
    found, misfit, odds = (
        np.zeros(logs.shape[1]),
        np.zeros(logs.shape[1]),
        states.odds * np.where(states.washed, 0.1, 1),
    )
    for fit in fits_of(states, logs, np.zeros((states.slopes.shape[2], logs.shape[1])), 1):
        half = (tail + fit.count) / 2
        constant = math.lgamma(half) - math.lgamma(tail / 2) - fit.count / 2 * math.log(tail * math.pi)
        for rows, residuals in fit.residuals():
            squares = np.einsum("lsn,lsn->sn", residuals, residuals, dtype=float)
            found[rows] = constant + np.log(odds * np.exp(fit.log_scale) / odds.sum() @ (1 + squares / tail) ** -half)
            misfit[rows] = np.sqrt(squares.min(axis=0) / fit.count)
    return found, misfit


@recent(256)
def broken_logs(catalogue: Catalogue, depth_m: Floats, logs: Floats) -> Ints:
    """At each depth, the place in `LOGS` of the one log that is broken there, or −1."""
    states, numbers = states_of(catalogue), catalogue.numbers
    rows = first_rows(depth_m, numbers["broken_probe_m"])
    depth, some, reach_m = depth_m[rows], logs[:, rows], numbers["broken_m"] / 2
    windows = DepthWindows.about(depth, reach_m)
    (whole, misfit), has = _log_density(states, some, numbers["tail"]), np.isfinite(some)
    if not (windows.means(misfit[None]) > numbers["good_misfit"]).any():
        return np.full(len(depth_m), -1, dtype=np.int8)
    gains = np.zeros(some.shape)
    for log, span in SPANS.items():
        if (judged := has[log] & (has.sum(axis=0) > 3)).any():
            others, misfit = _log_density(
                states, np.where(np.arange(len(some))[:, None] == log, np.nan, some), numbers["tail"]
            )
            gain = np.where(misfit < numbers["good_misfit"], others - math.log(span) - whole, 0)
            share, mean = windows.means(np.array([judged, judged * np.clip(gain, -3, 3)]))
            count = np.searchsorted(depth, depth + reach_m) - np.searchsorted(depth, depth - reach_m)
            long = share * count * numbers["broken_probe_m"] >= reach_m
            gains[log] = np.where(long, mean / np.maximum(share, 1e-9), 0)
    worst = np.where(gains.max(axis=0) > numbers["broken_gain"], gains.argmax(axis=0), -1)
    broken = np.repeat(worst, np.diff(rows, append=len(depth_m)))
    return np.where(np.isfinite(logs[broken, np.arange(len(broken))]), broken, -1).astype(np.int8)


def broken_notes(depth_m: Floats, broken: Ints) -> list[Note]:
    """A warning for each log that `broken_logs` sets aside."""
    notes = []
    for log in np.unique(broken[broken >= 0]).tolist():
        ends = [Length(each, ".0f") for each in depth_m[broken == log][[0, -1]]]
        why = f"{FAMILIES[LOGS[log]].title} contradicts the other logs in places from "
        note = warning(why, ends[0], " to ", ends[1], ", so the rock there is read without it.")
        notes.append(
            note.affecting(float((broken == log).sum() * usual_step(depth_m)), between=(ends[0].metres, ends[1].metres))
        )
    return notes
