"""Permeability predicted from logs: three ways of learning it from plugs, and the choice between them."""

from dataclasses import dataclass, replace

import numpy as np

from core.base.arrays import Bools, Floats, Ints
from core.base.errors import InputError
from core.petrophysics.permeability_model import (
    FITTED,
    HIGHEST_LOG_MD,
    SHALE_LOG_MD,
    PermeabilityMethod,
    PermeabilityModel,
    Predictor,
    Score,
    column_places,
)
from core.petrophysics.plug_transforms import fit_transforms
from core.stats.regression import fit_ridge, held_out, r_squared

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
LEAST_GAIN = 0.01
"""What a method must add to the held-out R² of the line, to be chosen over it."""
SHALY = (0.6, 0.8)
"""The limits of the shale volume above which rock is taken to be muddier than the plugs."""
TIGHT_VSH = 0.9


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
    return Predictor(method, names, fit_ridge(columns[rows], plugs.log_k[rows], PENALTY + len(names) / rows.sum()))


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


def _fit(method: PermeabilityMethod, plugs: Plugs, base: str) -> PermeabilityModel | None:
    """One method's model, with the line behind it for depths that lack its other logs."""
    line = _fit_logs("line", plugs, (base,))
    if line is None:
        return None
    first: Predictor | None = line
    if method == "transforms":
        first = _fit_transforms(plugs, line)
    elif method == "regression":
        covered = np.isfinite(plugs.columns).mean(axis=0) >= LEAST_COVER
        others = (name for name, has in zip(FITTED, covered, strict=False) if has and name != base)
        first = _fit_logs(
            method, plugs, (base, *(name for name in others if base == "porosity" or "porosity" not in name))
        )
    if first is None:
        return None
    vsh = plugs.columns[:, FITTED.index("vsh")]
    shaliest = float(np.clip(np.nanpercentile(np.r_[vsh, 0], 98), *SHALY))
    ends = min(float(plugs.log_k.min()), SHALE_LOG_MD), min(float(plugs.log_k.max()), HIGHEST_LOG_MD)
    return PermeabilityModel(
        tuple(dict.fromkeys([first, line])), *ends, shaliest, tuple(np.unique(plugs.codes).tolist()), tight=TIGHT_VSH
    )


def _blind(method: PermeabilityMethod, plugs: Plugs, base: str) -> Floats:
    def predict(seen: Bools, unseen: Bools) -> Floats:
        model = _fit(method, plugs.only(seen), base) or _fit("line", plugs.only(seen), base)
        if model is None:
            return np.full(unseen.sum(), np.nan)
        return np.log10(model.estimate(plugs.columns[unseen], plugs.codes[unseen]).value)

    return held_out(plugs.groups, predict)


def _margins(errors: Floats) -> tuple[float, float]:
    low, high = np.nanpercentile(errors, [10, 90]) if np.isfinite(errors).any() else (np.nan, np.nan)
    return max(-float(low), 0.0), max(float(high), 0.0)


def _score(method: PermeabilityMethod, plugs: Plugs, blind: Floats) -> Score:
    """Each group is tried against the margins that the other groups' errors give."""
    errors = plugs.log_k - blind

    def inside(seen: Bools, unseen: Bools) -> Floats:
        below, above = _margins(errors[seen])
        return 1.0 * ((errors[unseen] >= -below) & (errors[unseen] <= above))

    fit = r_squared(plugs.log_k, blind)
    if np.isnan(fit):
        return Score(method, None, None)
    return Score(method, fit, float(held_out(plugs.groups, inside)[np.isfinite(errors)].mean()))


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
    models = {method: model for method in METHOD_TITLES if (model := _fit(method, plugs, base))}
    if wanted and wanted not in models:
        lacking = "plugs with a porosity" if wanted == "transforms" else "plugs"
        raise TooFewPlugs(f"{METHOD_TITLES[wanted]}: there are too few {lacking}. Let the method be chosen for you.")
    blind = {method: _blind(method, plugs, base) for method in models}
    scores = {method: _score(method, plugs, each) for method, each in blind.items()}
    best = wanted or max(scores, key=lambda method: (scores[method].r_squared or 0) - LEAST_GAIN * (method != "line"))

    def with_margins(predictor: Predictor) -> Predictor:
        tried = blind[predictor.method]
        fitted = tried if np.isfinite(tried).any() else predictor.predict(plugs.columns, plugs.codes)[0]
        below, above = _margins(plugs.log_k - fitted)
        return replace(predictor, below=below, above=above)

    model = replace(models[best], predictors=tuple(map(with_margins, models[best].predictors)))
    predicted = np.full(len(rows), np.nan)
    predicted[rows] = blind[best]
    return replace(model, scores=tuple(scores.values())), predicted
