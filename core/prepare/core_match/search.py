"""The shift that puts a core at log depth.

The core, as its gamma ray, the share of each rock class or else the colour of its photographs, is
 blurred to the logs' resolution and slid along
them. A log's fit at a shift is the share of its variance over the cored depths that the core explains. The plugs'
porosity is slid along the density in the same way, and counts beside that.
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.libraries import linalg, ndimage, signal
from core.base.notes import metres_in
from core.prepare.core_match.shift import RUN_GAP_M, cored_runs
from core.prepare.steps.outliers import even_scale
from core.wells.families import family_of
from core.wells.lookup import curve_of_family
from core.wells.resample import resample, within
from core.wells.well import Curve, CurveSet, Intervals, Well

REACH_M = 10.0
STEP_M = 0.05
REACH = round(REACH_M / STEP_M)
BLUR_M = 0.2
"""The deviation of the Gaussian that stands for a logging tool's vertical response."""

PIECE_M = 30.0
"""Means are removed from pieces no longer than this, so that compaction and fluid contacts do not count as fit."""

WEIGHTS = {"gamma": 3.0, "density": 1.0, "neutron": 1.0, "sonic": 1.0, "deep": 1.0, "photoelectric": 1.0}
"""The logs that are matched to lithology. Gamma ray responds to little else, and counts most."""

POROSITY_LOGS = {"density": -1, "sonic": 1, "neutron": 1}
"""The plugs are matched to the first of these that the well has. Each rises or falls with porosity."""
FEWEST_PLUGS = 12
PLUGS_FOR_HALF = 20
"""So many plugs count as much as the description or the core gamma."""
PLUG_STANDS_FOR_M = 0.3

MOST_POINTS = 3000
SHORTEST_CORE_M = 2.0
SAME_SHIFT_M = 0.75

# A shift's score is -ln(1 - fit). The best is clear if it passes all of these, which were set on planted shifts and
# on cores laid against the wrong rock (benchmarks/core_match.py).
CLOSEST_RIVAL = 0.6
"""The most that another peak may score, as a share of the best."""
BROADEST_PEAK = 0.8
"""The most that any shift further off than `SAME_SHIFT_M` may score, as a share of the best."""
WEAKEST_FIT = 0.1
GOOD_FIT = 0.3
"""Plugs alone must fit this well: one log against one measurement meets a lesser fit by chance."""
LEAST_LEAD_M = 5.0
"""The least lead in score over the next peak, times the length of core: a short core fits somewhere by chance."""
LEAST_RUN_SHARE = 0.15
"""A run with this share of the core, and a shift of its own, puts another shift for the whole well in doubt."""

Method = str
"""What was matched: "core gamma", "lithology", "photograph", "plug porosity", or one of the first "with the plugs"."""

Doubt = Literal["", "weak", "rival", "broad", "edge", "runs"]


@dataclass(frozen=True)
class CoreMatch:
    """How well the core fits the logs at each shift. Shifts are added to the core depths of the well given.

    Attributes
    ----------
    fit, by_curve
        Shares of variance explained at each of `shifts_m`: over all the logs, and for each.
    rival_m
        The best other peak of the fit, if there is one; or the shift of a run that disagrees.
    doubt
        Why the best shift cannot be trusted; empty if it can.
    """

    method: Method
    shifts_m: Floats
    fit: Floats
    by_curve: dict[str, Floats]
    shift_m: float
    rival_m: float | None
    doubt: Doubt

    @property
    def doubtful(self) -> bool:
        return bool(self.doubt)

    def verdict(self, unit: Literal["m", "ft"] = "m") -> str:
        """The result in a sentence or two."""

        def shift(shift_m: float) -> str:
            return f"{round(shift_m / metres_in(unit), 2) + 0.0:+.2f} {unit}"

        best = f"{shift(self.shift_m)}, where the {self.method} explains {self.fit.max():.0%} of the logs' variance"
        if not self.doubt:
            return f"Clear: the best core shift is {best}."
        reason = {
            "weak": "With this length of core, that could be chance.",
            "rival": f"{shift(self.rival_m or 0)} fits nearly as well.",
            "broad": "The peak is broad: the core has few bed boundaries, or its runs need different shifts.",
            "runs": f"One cored run needs {shift(self.rival_m or 0)} instead: shift each run by itself.",
            "edge": "That is the end of the range searched, so the true shift may lie beyond it.",
        }[self.doubt]
        favoured = {name: float(self.shifts_m[np.argmax(fit)]) for name, fit in self.by_curve.items()}
        others = [f"{name} {shift(at)}" for name, at in favoured.items() if abs(at - self.shift_m) > SAME_SHIFT_M]
        differing = f" Some logs favour other shifts: {', '.join(others)}." if others else ""
        return f"Doubtful: the best core shift is {best}. {reason}{differing}"


@dataclass(frozen=True)
class _Evidence:
    """What one record of the core says for each shift."""

    method: Method
    score: Floats
    by_curve: dict[str, Floats]
    cored_m: float


def match_core(well: Well, top_m: float | None = None, base_m: float | None = None) -> CoreMatch | None:
    """Match the well's core, or the part between two core depths, to its logs.

    None if there is nothing to match: no core or plugs, no log beside them, or one rock throughout.
    """
    match = _match_between(well, top_m, base_m)
    runs = cored_runs(well) if match and not match.doubt and top_m is None and base_m is None else []
    for top, base in runs:
        if match and len(runs) > 1 and base - top >= LEAST_RUN_SHARE * np.ptp(runs, axis=1).sum():
            own = _match_between(well, top, base)
            if own and abs(own.shift_m - match.shift_m) > SAME_SHIFT_M and _objects(own, match.shift_m):
                return replace(match, doubt="runs", rival_m=own.shift_m)
    return match


def _objects(run: CoreMatch, shift_m: float) -> bool:
    """Whether a run's own match is clear, or else good and far better than it is at this shift."""
    best = run.fit.max()
    return not run.doubt or (best >= GOOD_FIT and np.interp(shift_m, run.shifts_m, run.fit) < best / 3)


def _match_between(well: Well, top_m: float | None, base_m: float | None) -> CoreMatch | None:
    if len(well.logs.depth_m) < 2:
        return None
    top = max(well.logs.depth_m[0] - REACH_M, -np.inf if top_m is None else top_m)
    base = min(well.logs.depth_m[-1] + REACH_M, np.inf if base_m is None else base_m)
    by_gamma = _by_gamma(well.logs, well.core_gamma, top, base) if well.core_gamma else None
    described = by_gamma or (_by_lithology(well.logs, well.core, top, base) if well.core else None)
    photographed = _by_photograph(well.logs, well.samples["photos"], top, base) if "photos" in well.samples else None
    # A description that has only been begun says less than the photographs do.
    if photographed and (not described or described.cored_m < photographed.cored_m / 2):
        described = photographed
    plugged, plugs = _by_plugs(well.logs, well.plugs, top, base) if well.plugs else (None, 0)
    if described and plugged:
        share = plugs / (plugs + PLUGS_FOR_HALF)
        method = f"{described.method} with the plugs"
        by_curve = described.by_curve | {
            name: (1 - share) * described.by_curve.get(name, fit) + share * fit
            for name, fit in plugged.by_curve.items()
        }
        score = (1 - share) * described.score + share * plugged.score
        return _judged(method, score, by_curve, max(described.cored_m, plugged.cored_m))
    alone = described or plugged
    return _judged(alone.method, alone.score, alone.by_curve, alone.cored_m) if alone else None


def core_gamma_curve(core: CurveSet) -> Curve | None:
    """The total gamma ray among the columns of a core gamma table, whatever its unit."""
    by_name = CurveSet(core.depth_m, {name: replace(curve, unit="") for name, curve in core.curves.items()})
    families = {name: family_of(name, "") for name, curve in core.curves.items() if not curve.classes}
    unknown = (core.curves[name] for name, family in families.items() if family is None)
    found = curve_of_family(by_name, "gamma") or curve_of_family(by_name, "gamma_kt")
    return core.curves[found.mnemonic] if found else next(unknown, None)


def _in_cells(depth_m: Floats, values: Floats) -> tuple[float, Floats, Floats]:
    """Measurements at points as the start, sums and counts that `_match` takes."""
    cell = np.rint((depth_m - depth_m.min()) / STEP_M).astype(int)
    return depth_m.min(), np.bincount(cell, _clipped(values)).astype(float)[:, None], np.bincount(cell).astype(float)


def _by_gamma(logs: CurveSet, core: CurveSet, top_m: float, base_m: float) -> _Evidence | None:
    curve = core_gamma_curve(core)
    if curve is None:
        return None
    known = np.isfinite(curve.values) & within(core.depth_m, top_m, base_m)
    if not known.any():
        return None
    return _match("core gamma", logs, {"gamma": 1.0}, *_in_cells(core.depth_m[known], curve.values[known]))


def _by_photograph(logs: CurveSet, colours: CurveSet, top_m: float, base_m: float) -> _Evidence | None:
    values = np.array([curve.values for curve in colours.curves.values()])
    known = np.isfinite(values).all(axis=0) & within(colours.depth_m, top_m, base_m)
    if not known.any():
        return None
    starts, sums, counts = zip(*(_in_cells(colours.depth_m[known], each[known]) for each in values), strict=True)
    return _match("photograph", logs, WEIGHTS, starts[0], np.hstack(sums), counts[0])


def _by_plugs(logs: CurveSet, plugs: CurveSet, top_m: float, base_m: float) -> tuple[_Evidence | None, int]:
    """The evidence of the plugs' porosity, and how many plugs gave it."""
    curve = curve_of_family(plugs, "porosity")
    known = np.isfinite(curve.values) & within(plugs.depth_m, top_m, base_m) if curve else np.zeros(0, dtype=bool)
    if curve and known.sum() >= FEWEST_PLUGS:
        for key, sign in POROSITY_LOGS.items():
            cells = _in_cells(plugs.depth_m[known], sign * curve.values[known])
            if found := _match("plug porosity", logs, {key: 1.0}, *cells):
                # Sparse plugs sample little of the length that they span, and fit somewhere by chance.
                return replace(found, cored_m=min(found.cored_m, PLUG_STANDS_FOR_M * known.sum())), int(known.sum())
    return None, 0


def _by_lithology(logs: CurveSet, core: Intervals, top_m: float, base_m: float) -> _Evidence | None:
    if not core.labels:
        return None
    start = max(top_m, core.top_m[0]) + STEP_M / 2
    codes = core.codes_at(np.arange(start, min(base_m, core.base_m.max()), STEP_M), core.classes)
    shares = (codes[:, None] == np.unique(codes[codes >= 0])).astype(np.float32)
    return _match("lithology", logs, WEIGHTS, start, shares, (codes >= 0).astype(float))


def _match(
    method: Method, logs: CurveSet, weights: dict[str, float], start_m: float, sums: Floats, counts: Floats
) -> _Evidence | None:
    """`sums`, shape (cells, columns), and `counts` describe the core in cells of `STEP_M` from `start_m`."""
    grid = start_m + STEP_M * np.arange(-REACH, len(counts) + REACH)
    found = [(curve_of_family(logs, key), weight) for key, weight in weights.items()]
    beside = {
        curve.mnemonic: (_clipped(resample(logs.depth_m, even_scale(curve), grid)), weight)
        for curve, weight in found
        if curve
    }
    logged = np.any([np.isfinite(values) for values, _ in beside.values()] or [np.zeros(len(grid))], axis=0)
    cells = np.flatnonzero((counts > 0) & _within_reach(logged))
    if not len(cells) or np.ptp(cells) * STEP_M < SHORTEST_CORE_M:
        return None
    pieces = _pieces(cells)
    cored_m = float(np.minimum(np.diff(cells) * STEP_M, STEP_M if method == "lithology" else 1.0).sum())
    every = 1 + len(cells) // MOST_POINTS
    cells, starts = cells[::every], np.flatnonzero(np.diff(pieces[::every], prepend=-1))
    tallies = np.column_stack([counts, sums])
    blurred = ndimage.gaussian_filter1d(tallies, BLUR_M / STEP_M, axis=0, mode="constant")[cells]
    core = _centred(blurred[:, 1:] / blurred[:, :1], starts)
    if np.abs(core).max() < 1e-6:
        return None
    # A class of a few thin beds would fit any wiggle of the log, so only the core's main contrasts are kept.
    # Sand may be paler than mud or, stained with oil, darker. So colour, like a class, counts with either sign.
    unsigned = method in ("lithology", "photograph")
    contrasts = linalg.orth(core, rcond=0.1) if unsigned else core / np.linalg.norm(core)
    by_curve = {}
    for name, (values, _) in beside.items():
        slid = np.lib.stride_tricks.sliding_window_view(values, 2 * REACH + 1)[cells]
        if np.isfinite(slid).mean(axis=0).max() >= 0.5 and np.nanmax(slid) > np.nanmin(slid):
            slid = _centred(slid, starts)
            along = contrasts.T @ slid
            along = along if unsigned else np.maximum(along, 0)
            by_curve[name] = (along**2).sum(axis=0) / np.maximum((slid**2).sum(axis=0), 1e-12)
    if not by_curve:
        return None
    # The sum of log-likelihoods of the logs' regressions on the core, up to a factor.
    unexplained = np.maximum(1 - np.array(list(by_curve.values())), 1e-3)
    score = np.average(-np.log(unexplained), axis=0, weights=[beside[name][1] for name in by_curve])
    return _Evidence(method, score, by_curve, cored_m)


def _judged(method: Method, score: Floats, by_curve: dict[str, Floats], cored_m: float) -> CoreMatch:
    shifts, fit = np.round(STEP_M * np.arange(-REACH, REACH + 1), 2), 1 - np.exp(-score)
    best = int(np.argmax(score))
    away = np.abs(shifts - shifts[best])
    peaks = signal.find_peaks(np.r_[0, score, 0], prominence=0.02 * score[best])[0] - 1
    rival = max(peaks[away[peaks] > SAME_SHIFT_M], key=lambda peak: score[peak], default=None)
    doubt: Doubt = ""
    second = 0.0 if rival is None else score[rival]
    if second > CLOSEST_RIVAL * score[best]:
        doubt = "rival"
    elif (
        fit[best] < (GOOD_FIT if method == "plug porosity" else WEAKEST_FIT)
        or (score[best] - second) * cored_m < LEAST_LEAD_M
    ):
        doubt = "weak"
    elif abs(shifts[best]) > REACH_M - SAME_SHIFT_M:
        doubt = "edge"
    elif score[away > SAME_SHIFT_M].max() > BROADEST_PEAK * score[best]:
        doubt = "broad"
    rival_m = None if rival is None else float(shifts[rival])
    return CoreMatch(method, shifts, fit, by_curve, float(shifts[best]), rival_m, doubt)


def _clipped(values: Floats) -> Floats:
    """The values with the outermost 1% at each end drawn in, so that one spike cannot decide a match."""
    return np.clip(values, *np.nanpercentile(values, [1, 99])) if np.isfinite(values).any() else values


def _within_reach(logged: Bools) -> Bools:
    """For each cell of the core, whether some shift puts it beside a log value. `logged` has `REACH` more each end."""
    total = np.r_[0, np.cumsum(logged)]
    return total[2 * REACH + 1 :] > total[: -2 * REACH - 1]


def _pieces(cells: Ints) -> Ints:
    """A rising number for each cell: its cored run, cut into equal pieces of `PIECE_M` at most."""
    numbers: list[Ints] = []
    for run in np.split(cells, np.flatnonzero(np.diff(cells) * STEP_M > RUN_GAP_M) + 1):
        length = np.ptp(run) + 1
        first = numbers[-1][-1] + 1 if numbers else 0
        numbers.append(first + (run - run[0]) * int(np.ceil(length * STEP_M / PIECE_M)) // length)
    return np.concatenate(numbers)


def _centred(values: Floats, starts: Ints) -> Floats:
    """Each column less its mean in each piece. A missing value becomes 0, and so explains nothing."""
    known = np.isfinite(values)
    filled = np.where(known, values, 0)
    means = np.add.reduceat(filled, starts) / np.maximum(np.add.reduceat(known, starts, dtype=int), 1)
    return (filled - np.repeat(means, np.diff(starts, append=len(values)), axis=0)) * known
