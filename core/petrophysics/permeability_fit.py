"""Permeability predicted from logs: three ways of learning it from plugs, and the choice between them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.errors import InputError
from core.petrophysics.permeability_model import (
    FITTED,
    HIGHEST_LOG_MD,
    SHALE_LOG_MD,
    Mixture,
    PermeabilityMethod,
    PermeabilityModel,
    Predictor,
    Scatter,
    Score,
    column_places,
)
from core.petrophysics.plug_transforms import fit_transforms
from core.stats.regression import fit_ridge, fit_robust_ridge, held_out, r_squared

METHOD_TITLES: dict[PermeabilityMethod, str] = {
    "line": "Line on density",
    "transforms": "Facies transforms",
    "regression": "Regression on logs",
}
PENALTY = 0.05
FEWEST_PLUGS = 10
PLUGS_PER_COLUMN = 4
LEAST_COVER = 0.8
"""The regression takes the logs that this share of the plugs have."""
LEAST_GAIN = 0.05
"""What a method must add to the regression's R² in the median held-out group. Less is mostly chance."""
SHALY = (0.6, 0.8)
"""The limits of the shale volume above which rock is taken to be muddier than the plugs."""
OPTIONAL_LOGS = ((), ("sonic",), ("separation",), ("sonic", "separation"))
"""The regression is also fitted without each of these, for depths that lack a sonic or a neutron log."""
LEAST_NET_FRACTION = 0.05
"""Plugs in rock with less sand than this are of mud, and teach nothing of the sand."""
SCATTER_KNOTS = 7
SCATTER_WIDTH = 0.5
"""The scatter at a knot is that of the plugs around it, within about this many deviations of the predictions."""
LEANING_PLUGS = 10
"""All the plugs together count for this many at each knot, so a knot with few has the common scatter."""


class TooFewPlugs(InputError):
    """There are not enough plugs to learn permeability from."""


@dataclass(frozen=True)
class Plugs:
    """Plugs beside the logs. `codes` are facies codes, or -1; each of the `groups` is held out whole."""

    log_k: Floats
    porosity: Floats
    columns: Floats
    codes: Ints
    groups: Ints

    def only(self, rows: Bools) -> "Plugs":
        return Plugs(self.log_k[rows], self.porosity[rows], self.columns[rows], self.codes[rows], self.groups[rows])


def _fit_logs(method: PermeabilityMethod, plugs: Plugs, names: tuple[str, ...]) -> Predictor | None:
    columns = plugs.columns[:, column_places(names)]
    rows = np.isfinite(columns).all(axis=1)
    if rows.sum() < PLUGS_PER_COLUMN * len(names):
        return None
    fit = fit_robust_ridge if method == "regression" else fit_ridge
    return Predictor(method, names, fit(columns[rows], plugs.log_k[rows], PENALTY + len(names) / rows.sum()))


def _fit_transforms(plugs: Plugs, line: Predictor) -> Predictor | None:
    """Each facies' transform, fed with the plug porosity that the log predicts."""
    found, rows = fit_transforms(plugs.porosity, plugs.log_k, plugs.codes), np.isfinite(plugs.porosity)
    if found is None:
        return None
    porosity = fit_ridge(plugs.columns[rows][:, column_places(line.columns)], plugs.porosity[rows])
    pooled, *own = (
        replace(line.line, intercept=t.intercept + t.slope * porosity.intercept, slopes=(t.slope * porosity.slopes[0],))
        for t in (found[0], *found[1].values())
    )
    return Predictor("transforms", line.columns, pooled, tuple(zip(found[1], own, strict=True)))


def _of_sand(plugs: Plugs) -> Plugs:
    """The plugs that tell of the sand, each with the permeability that its sand must have for the mixture to match."""
    net = Mixture().net_fraction(plugs.columns)
    sandy = net >= LEAST_NET_FRACTION
    if sandy.sum() < FEWEST_PLUGS:
        return plugs
    return replace(plugs.only(sandy), log_k=plugs.log_k[sandy] - np.log10(net[sandy]))


def _fit_regressions(plugs: Plugs, base: str) -> list[Predictor]:
    """The regression on every log that most plugs have, and then those on fewer."""
    covered = np.isfinite(plugs.columns).mean(axis=0) >= LEAST_COVER
    others = [name for name, has in zip(FITTED, covered, strict=False) if has and name != base]
    choices = ((base, *(name for name in others if not name.startswith(lacking))) for lacking in OPTIONAL_LOGS)
    return [found for names in dict.fromkeys(choices) if (found := _fit_logs("regression", plugs, names))]


def _knots(predicted: Floats) -> Floats:
    """Logarithms that span the predictions."""
    low, high = np.percentile(predicted, [2, 98])
    return np.unique(np.linspace(low, high, SCATTER_KNOTS))


def _weights(predicted: Floats, at: Floats) -> Floats:
    """Each plug's weight at each knot, shape (knots, plugs)."""
    apart = (predicted - at[:, None]) / (SCATTER_WIDTH * predicted.std() + 1e-9)
    return np.exp(-0.5 * apart**2) + LEANING_PLUGS / len(predicted) / SCATTER_KNOTS


def _margins(errors: Floats, weights: Floats) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """How far P10 lies below the prediction and P90 above it, under each row of weights."""
    ends = np.array([np.percentile(errors, [10, 90], weights=each, method="inverted_cdf") for each in weights])
    return tuple(np.maximum(-ends[:, 0], 0).tolist()), tuple(np.maximum(ends[:, 1], 0).tolist())


def _to_mean(model: PermeabilityModel, plugs: Plugs, sand: Floats, at: Floats) -> Floats:
    """What to add at each knot to the sand's logarithm, for the predictions to sum to the plugs' own kh."""
    measured, weights = 10**plugs.log_k, _weights(sand, at)
    gain = np.log10(weights @ measured / (weights @ model.mixture.mixed(plugs.columns, sand)))
    mean = model.mixture.mixed(plugs.columns, np.minimum(sand + np.interp(sand, at, gain), model.highest))
    return gain + np.log10(measured.sum() / mean.sum())


def _with_scatter(model: PermeabilityModel, predictor: Predictor, plugs: Plugs, blind: Floats | None) -> Predictor:
    """The predictor with its mean, P10 and P90. `blind` is each plug's held-out logarithm, if there is one.

    The mean serves wells with plugs and without, so it lies half-way between those of the fitted and held-out values.
    """
    sand = np.clip(predictor.predict(plugs.columns, plugs.codes)[0], model.lowest, model.highest)
    rows = np.isfinite(sand)
    plugs, sand, at = plugs.only(rows), sand[rows], _knots(sand[rows])
    fitted = np.log10(model.mixture.mixed(plugs.columns, sand))
    unseen = 0 if blind is None else np.nan_to_num(blind[rows] - fitted)
    to_mean = np.mean([_to_mean(model, plugs, each, at) for each in (sand, sand + unseen)], axis=0)
    margins = _margins(plugs.log_k - fitted - unseen, _weights(sand, at))
    return replace(predictor, scatter=Scatter(tuple(at.tolist()), *margins, tuple(to_mean.tolist())))


def _fit(
    method: PermeabilityMethod, plugs: Plugs, base: str, blind: Mapping[PermeabilityMethod, Floats] | None = None
) -> PermeabilityModel | None:
    """One method's model, with the line behind it for depths that lack its other logs.

    `blind` holds each method's held-out logarithm at each plug.
    """
    of_sand = _of_sand(plugs)
    line = _fit_logs("line", of_sand, (base,))
    if line is None:
        return None
    first = [line]
    if method == "transforms":
        first = list(filter(None, [_fit_transforms(of_sand, line)]))
    elif method == "regression":
        first = _fit_regressions(of_sand, base)
    if not first:
        return None
    vsh = plugs.columns[:, FITTED.index("vsh")]
    shaliest = float(np.clip(np.nanpercentile(np.r_[vsh, 0], 98), *SHALY))
    ends = min(float(plugs.log_k.min()), SHALE_LOG_MD), min(float(plugs.log_k.max()), HIGHEST_LOG_MD)
    model = PermeabilityModel(
        tuple(dict.fromkeys([*first, line])), *ends, shaliest, tuple(np.unique(plugs.codes).tolist())
    )
    # Held-out errors are those of a method's first predictor. The regressions on fewer logs take their own misfit.
    errors = dict(blind or {})
    predictors = (_with_scatter(model, each, plugs, errors.pop(each.method, None)) for each in model.predictors)
    return replace(model, predictors=tuple(predictors))


def _held_out(method: PermeabilityMethod, plugs: Plugs, base: str) -> tuple[Floats, Floats]:
    """Each plug's logarithm and mean permeability, from a model that was fitted without its group."""
    mean = np.full(len(plugs.log_k), np.nan)

    def predict(seen: Bools, unseen: Bools) -> Floats:
        model = _fit(method, plugs.only(seen), base) or _fit("line", plugs.only(seen), base)
        if model is None:
            return np.full(unseen.sum(), np.nan)
        found = model.estimate(plugs.columns[unseen], plugs.codes[unseen])
        mean[unseen] = found.mean
        return np.log10(found.value)

    return held_out(plugs.groups, predict), mean


def _score(method: PermeabilityMethod, plugs: Plugs, blind: Floats, mean: Floats) -> Score:
    """Each group is tried against the margins that the other groups' errors give."""
    fit, rows = r_squared(plugs.log_k, blind), np.isfinite(blind)
    if np.isnan(fit):
        return Score(method, None, None)
    plugs, blind, mean = plugs.only(rows), blind[rows], mean[rows]
    errors = plugs.log_k - blind

    def inside(seen: Bools, unseen: Bools) -> Floats:
        at = _knots(blind[seen])
        margins = _margins(errors[seen], _weights(blind[seen], at))
        below, above = (np.interp(blind[unseen], at, each) for each in margins)
        return 1.0 * ((errors[unseen] >= -below) & (errors[unseen] <= above))

    within, groups = float(held_out(plugs.groups, inside).mean()), np.unique(plugs.groups, return_inverse=True)[1]
    ratios = np.bincount(groups, mean) / np.bincount(groups, 10**plugs.log_k)
    return Score(method, fit, None if np.isnan(within) else within, float(np.median(ratios)))


def _best(plugs: Plugs, blind: Mapping[PermeabilityMethod, Floats]) -> PermeabilityMethod:
    """The regression, or the line if there is none, unless another method clearly does better in most groups."""
    usual: PermeabilityMethod = "regression" if "regression" in blind else "line"
    groups = np.unique(plugs.groups, return_inverse=True)[1]

    def gain(method: PermeabilityMethod) -> float:
        saved = np.nan_to_num((plugs.log_k - blind[usual]) ** 2 - (plugs.log_k - blind[method]) ** 2)
        return float(np.median(np.bincount(groups, saved) / np.bincount(groups)))

    rival = max(blind, key=gain)
    return rival if gain(rival) > LEAST_GAIN * plugs.log_k.var() else usual


def learn_permeability(plugs: Plugs, wanted: PermeabilityMethod | None = None) -> tuple[PermeabilityModel, Floats]:
    """The wanted method's model or else the best on held-out groups, and each plug's held-out logarithm.

    The line is on density, or on porosity where most plugs have no density beside them.
    """
    known = np.isfinite(plugs.log_k)
    counts = {name: (known & np.isfinite(plugs.columns[:, FITTED.index(name)])) for name in ("density", "porosity")}
    base = "density" if 2 * counts["density"].sum() >= counts["porosity"].sum() else "porosity"
    rows = counts[base]
    if rows.sum() < FEWEST_PLUGS:
        raise TooFewPlugs(
            f"Permeability needs {FEWEST_PLUGS} plugs with a permeability beside a density or porosity log, and the "
            f"fitted wells have {rows.sum()} in the zone. Add plugs, widen the zone, or name a curve of your own."
        )
    plugs = plugs.only(rows)
    methods = [method for method in METHOD_TITLES if _fit(method, plugs, base)]
    if wanted and wanted not in methods:
        lacking = "plugs with a porosity" if wanted == "transforms" else "plugs"
        raise TooFewPlugs(f"{METHOD_TITLES[wanted]}: there are too few {lacking}. Let the method be chosen for you.")
    tried = {method: _held_out(method, plugs, base) for method in methods}
    scores = {method: _score(method, plugs, *each) for method, each in tried.items()}
    best = wanted or _best(plugs, {method: blind for method, (blind, _) in tried.items()})
    model = _fit(best, plugs, base, {method: blind for method, (blind, _) in tried.items()})
    assert model is not None
    predicted = np.full(len(rows), np.nan)
    predicted[rows] = tried[best][0]
    return replace(model, scores=tuple(scores.values())), predicted
