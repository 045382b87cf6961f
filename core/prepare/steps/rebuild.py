"""A missing or washed-out log, predicted from the others."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Bools, Floats
from core.base.errors import InputError
from core.base.expressions import LONGEST, quoted
from core.prepare.steps.outliers import even_scale, is_logarithmic
from core.stats.regression import Linear, fit_ridge, held_out, r_squared
from core.wells.families import family_of
from core.wells.lookup import curve_family, curve_of_family, find_curve
from core.wells.repeats import repeat_groups
from core.wells.runs import usual_step
from core.wells.well import Curve, CurveSet

SOURCES = ("sonic", "gamma", "deep", "density", "neutron")
FEWEST_ROWS = 100
MOST_ROWS_OF_A_WELL = 5000
LEAST_COVER = 0.5
"""A log is used if it has values at this share of the depths to learn from, and of those to fill."""
BLOCKS = 5
PENALTY = 0.01
LEAST_GAIN = 0.02
WIDEST_DEVIATIONS = 2.5
GAP_M = 10.0
TIE_M = 15.0
TOOL_STRING_M = 50.0
APART_M = 1e5


@dataclass(frozen=True)
class Trial:
    """How a rebuilt log did on values that were hidden from it.

    `error` is a root mean square, in the curve's unit or, for a logarithmic one, in decades.
    """

    r_squared: float
    error: float


@dataclass(frozen=True)
class Rebuilding:
    """The formula, and how it does in gaps of `GAP_M` and far from any measured value.

    For the second, whole wells are hidden if `by_well`, and otherwise fifths of the one well.
    """

    expression: str
    near: Trial
    far: Trial
    by_well: bool


@dataclass(frozen=True)
class _Surface:
    """A polynomial of some logs, held within `ends`. With `limits` it is quadratic, in logs held within those."""

    line: Linear
    ends: tuple[float, float]
    centre: Floats
    limits: Floats | None

    def predict(self, x: Floats) -> Floats:
        columns = x if self.limits is None else _quadratic(np.clip(x, *self.limits) - self.centre)
        return np.clip(self.line.predict(columns), *self.ends)

    def expression(self, names: Sequence[str]) -> str:
        """The same as a formula, in which each log's products are gathered in a bracket."""
        count, slopes = len(names), np.array(self.line.slopes)
        if self.limits is None:
            total = _sum(self.line.intercept, slopes, names)
        else:
            held = [f"clip({name},{low:.4g},{high:.4g})" for name, low, high in zip(names, *self.limits, strict=True)]
            pairs, centre = np.zeros((count, count)), self.centre
            pairs[np.triu_indices(count)] = slopes[count:]
            first = slopes[:count] - (pairs + pairs.T) @ centre
            brackets = (f" + {held[n]} * ({_sum(first[n], pairs[n, n:], held[n:])})" for n in range(count))
            total = f"{self.line.intercept - slopes[:count] @ centre + centre @ pairs @ centre:.5g}{''.join(brackets)}"
        return f"clip({total}, {self.ends[0]:.5g}, {self.ends[1]:.5g})"


def _sum(constant: float, slopes: Floats, names: Sequence[str]) -> str:
    terms = (
        f" {'-' if slope < 0 else '+'} {abs(slope):.5g} * {name}" for slope, name in zip(slopes, names, strict=True)
    )
    return f"{constant:.5g}{''.join(terms)}"


def _quadratic(x: Floats) -> Floats:
    first, second = np.triu_indices(x.shape[1])
    return np.hstack([x, x[:, first] * x[:, second]])


def _fit_surface(x: Floats, y: Floats, *, curved: bool) -> _Surface:
    centre = x.mean(axis=0)
    limits = centre + np.outer([-1, 1], WIDEST_DEVIATIONS * x.std(axis=0)) if curved else None
    columns = x if limits is None else _quadratic(np.clip(x, *limits) - centre)
    return _Surface(fit_ridge(columns, y, PENALTY), (y.min(), y.max()), centre, limits)


def _trial(measured: Floats, rebuilt: Floats) -> Trial:
    return Trial(r_squared(measured, rebuilt), float(np.sqrt(np.mean((measured - rebuilt) ** 2))))


def _offsets(depth_m: Floats, misfit: Floats, at_m: Floats) -> Floats:
    """The mean of the known misfits within `TIE_M` of each depth. It fades to 0 as they become few."""
    known = np.isfinite(misfit)
    total, count = np.r_[0, np.cumsum(np.where(known, misfit, 0))], np.r_[0, np.cumsum(known)]
    start, stop = np.searchsorted(depth_m, at_m - TIE_M), np.searchsorted(depth_m, at_m + TIE_M)
    fewest = TIE_M / 4 / (usual_step(depth_m) or 1)
    return (total[stop] - total[start]) / np.maximum(count[stop] - count[start], fewest)


def is_synthetic(logs: CurveSet, name: str) -> Bools:
    """Where a curve's values were rebuilt."""
    flag = logs.curves.get(f"{name}_SYN_FLAG")
    return flag.values == 1 if flag else np.zeros(len(logs.depth_m), dtype=bool)


def _term(curve: Curve) -> str:
    name = quoted(curve.mnemonic)
    return f"log10({name})" if is_logarithmic(curve) else name


def _measured(logs: CurveSet, curve: Curve | None) -> Floats:
    """A curve's values on an even scale, without any that are synthetic."""
    if curve is None or curve.classes:
        return np.full(len(logs.depth_m), np.nan)
    return np.where(is_synthetic(logs, curve.mnemonic), np.nan, even_scale(curve))


def _usable(logs: CurveSet, name: str, *, shared: bool) -> list[str]:
    """The families of `SOURCES` that a well has in most of a curve's gaps.

    Tools start and stop at different depths. A formula that is `shared` by several wells ignores such short ends.
    """
    present = {key: np.isfinite(_measured(logs, curve_of_family(logs, key))) for key in SOURCES}
    # Gaps with one log alone, such as gamma ray in casing, are not worth a poorer formula everywhere else.
    gaps = np.isnan(_measured(logs, find_curve(logs, name))) & (np.sum(list(present.values()), axis=0) >= 2)
    measured = logs.depth_m[np.isfinite(_measured(logs, find_curve(logs, name)))]
    for end in (logs.depth_m < measured[0], logs.depth_m > measured[-1]) if shared and len(measured) else ():
        if (gaps & end).sum() * usual_step(logs.depth_m) < TOOL_STRING_M:
            gaps &= ~end
    return [key for key, has in present.items() if has.any() and has[gaps].sum() >= LEAST_COVER * gaps.sum()]


def fit_rebuilding(wells: Sequence[CurveSet], name: str, needing: CurveSet, *, may_curve: bool = True) -> Rebuilding:
    """Regress a curve, in these wells, on the logs that the well `needing` it has where it lacks the curve.

    The logs' squares and products join in only if they do better on hidden wells.
    """
    targets = [find_curve(logs, name) for logs in wells]
    example = next(filter(None, targets), None)
    if example is None:
        raise InputError(f"there is no curve '{name}' to learn from.")
    own = curve_family(example)
    keys = [key for key in _usable(needing, name, shared=len(wells) > 1) if not own or key != own.key]
    curves = {key: [curve_of_family(logs, key) for logs in wells] for key in keys}
    target = np.concatenate(list(map(_measured, wells, targets)))
    columns = {key: np.concatenate(list(map(_measured, wells, each))) for key, each in curves.items()}
    known = np.isfinite(target)
    keys = [key for key, values in columns.items() if np.isfinite(values[known]).sum() > LEAST_COVER * known.sum()]
    matrix = np.column_stack([target, *(columns[key] for key in keys)])
    rows = np.flatnonzero(np.isfinite(matrix).all(axis=1))
    if not keys or len(rows) < FEWEST_ROWS:
        raise InputError(f"{name} has fewer than {FEWEST_ROWS} values beside other logs that could predict it.")
    rows = rows[:: 1 + len(rows) // (MOST_ROWS_OF_A_WELL * len(wells))]
    places = np.repeat(np.arange(len(wells)), [len(logs.depth_m) for logs in wells])[rows]
    # The wells are laid end to end, far enough apart that none is tied to another.
    depth = np.concatenate([logs.depth_m for logs in wells])[rows] + APART_M * places
    own_rows = np.split(matrix, np.cumsum([len(logs.depth_m) for logs in wells])[:-1])
    groups = repeat_groups([(logs.depth_m, each) for logs, each in zip(wells, own_rows, strict=True)])[places]
    y, x, by_well = matrix[rows, 0], matrix[rows, 1:], bool(np.ptp(groups))
    depth_rank = np.argsort(np.argsort(depth - APART_M * places))

    names = [_term(next(filter(None, curves[key]))) for key in keys]

    def tried(*, curved: bool) -> Rebuilding:
        def untied(seen: Bools, unseen: Bools) -> Floats:
            return _fit_surface(x[seen], y[seen], curved=curved).predict(x[unseen])

        def tied(seen: Bools, unseen: Bools) -> Floats:
            everywhere = _fit_surface(x[seen], y[seen], curved=curved).predict(x)
            return everywhere[unseen] + _offsets(depth, np.where(seen, y - everywhere, np.nan), depth[unseen])

        near = held_out((depth // GAP_M).astype(int) % BLOCKS, tied)
        far = held_out(groups if by_well else depth_rank * BLOCKS // len(rows), untied)
        expression = _fit_surface(x, y, curved=curved).expression(names)
        expression = f"10 ^ {expression}" if is_logarithmic(example) else expression
        return Rebuilding(expression, _trial(y, near), _trial(y, far), by_well)

    plane = tried(curved=False)
    if not (may_curve and by_well):
        return plane
    curved = tried(curved=True)
    better = curved.far.r_squared >= plane.far.r_squared + LEAST_GAIN
    return curved if better and len(curved.expression) <= LONGEST else plane


def filled(logs: CurveSet, name: str, predicted: Floats) -> list[Curve]:
    """The curve with its gaps filled, the synthetic curve whole, and a flag that is 1 where the one took the other.

    The prediction is first tied to the measured values nearby, so that a filled gap has their level.
    """
    family = family_of(name, "")
    old = find_curve(logs, name) or Curve(name, family.unit if family else "", np.full(len(predicted), np.nan))
    even = even_scale(replace(old, values=predicted))
    even = even + _offsets(logs.depth_m, _measured(logs, old) - even, logs.depth_m)
    synthetic = 10**even if is_logarithmic(old) else even
    taken = np.isnan(old.values) & np.isfinite(synthetic)
    values, name = np.where(taken, synthetic, old.values), old.mnemonic
    flag = np.where(np.isfinite(values), taken | is_synthetic(logs, name), np.nan)
    marked = f"{old.description} (synthetic where {name}_SYN_FLAG is 1)".strip()
    return [
        replace(old, values=values, description=marked if taken.any() else old.description),
        Curve(f"{name}_SYN", old.unit, synthetic, f"Synthetic {name}, predicted from other logs", family=""),
        Curve(f"{name}_SYN_FLAG", "", flag, f"1 where {name} is synthetic"),
    ]
